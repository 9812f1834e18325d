"""The rows of Parquet."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import islice
from typing import Any

from gramvec.corpus.blocks import BLOCK
from gramvec.corpus.columns import NoColumnError, name_among
from gramvec.corpus.opened import Cells, Opened
from gramvec.errors import GramvecError
from gramvec.job import Job
from gramvec.room import fit

_PARQUET_PAGE = 1024  # rows that writers put in a page, however long they are


def parquet_rows(file: Opened) -> Iterator[Cells]:
    import pyarrow
    from pyarrow.parquet import ParquetFile

    with ExitStack() as stack:
        source: Any = stack.enter_context(file.path.open("rb"))
        if source.read(4) != b"PAR1":  # it is packed, and its index is at the end
            shutil.copyfileobj(file.stream, source := stack.enter_context(tempfile.TemporaryFile()))
        try:
            table = ParquetFile(source, buffer_size=BLOCK, pre_buffer=False)
            names = tuple(table.schema_arrow.names)
            if (text := name_among(names, file.text_column)) is None:
                raise NoColumnError(file.label, file.text_column, names, "column")
            wanted = list(filter(None, dict.fromkeys([text, *(name_among(names, name) for name in file.columns)])))
            size = _batch_size(table, text, file)
            for batch in table.iter_batches(size, columns=wanted, use_threads=False):
                if (errors := file.reading.encoding_errors) != "strict" and not batch.schema.types[0].num_fields:
                    cells = batch.column(0).cast(pyarrow.large_binary()).to_pylist()
                    batch = batch.set_column(
                        0, text, pyarrow.array([(cell or b"").decode(errors=errors) for cell in cells])
                    )
                if file.columns:
                    yield from (dict.fromkeys(names) | row for row in batch.to_pylist())
                else:
                    yield from ({text: cell} for cell in batch.column(0).to_pylist())
        except UnicodeError:
            raise GramvecError(f"{file.label} has a cell that is not UTF-8; set `encoding_errors` to go on") from None
        except (pyarrow.ArrowException, OSError) as error:
            raise GramvecError(f"{file.label} is not a whole Parquet file ({str(error).splitlines()[0]})") from None


def _batch_size(table: Any, column: str, file: Opened) -> int:
    """Rows that make about a block. Sizes on file count a repeated text once, so the first rows are measured too."""
    groups = map(table.metadata.row_group, range(table.num_row_groups))
    chunks = [group.column(place) for group in groups for place in range(group.num_columns)]
    sizes = [
        (chunk.total_uncompressed_size, chunk.num_values or 1) for chunk in chunks if chunk.path_in_schema == column
    ]
    if file.memory is not None:  # a page is unpacked whole, and then copied if it is a dictionary
        page = max((size * min(1, _PARQUET_PAGE / rows) for size, rows in sizes), default=0)
        fit(Job(1, file.memory), f"reading a page of {file.label}", 2 * page, advice="write it in smaller row groups")
    first = [batch.nbytes // 4 for batch in islice(table.iter_batches(4, columns=[column], use_threads=False), 1)]
    return int(min(256, 1 + BLOCK // max([1, *first, *(size // rows for size, rows in sizes)])))

"""A user's own pairs of related words."""

from pathlib import Path

from gramvec.corpus.delimited import read_rows
from gramvec.errors import GramvecError
from gramvec.knowledge.entries import Entries, Entry, table_of
from gramvec.progress import log

_HEADER = ("word", "word1", "word2", "term1", "term2", "headword", "related", "related word", "synonym")


def read_own(path: Path) -> Entries:
    """Two words or phrases a row. Columns after the second are left out, if every row has them."""
    rows = read_rows(path, 2, header=_HEADER)
    width = min(len(row.cells) for row in rows)
    for line, cells in rows:
        if len(cells) > width or not (cells[0] and cells[1]):
            shown = " | ".join(cells)[:60]
            raise GramvecError(f"{path}, line {line}: expected one pair, parted by a tab, but found {shown!r}")
    if width > 2:
        log.warning("%s has %d columns; the first two are read as pairs of related words", path, width)
    return Entries(table_of([Entry("own", cells[0], 0, "", [cells[1]]) for _, cells in rows]), {"source": path.name})

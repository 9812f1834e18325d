"""An open file of a corpus, as the readers of each format take it, and the documents that they give."""

import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gramvec.corpus.blocks import undecodable, utf8_chunks
from gramvec.errors import GramvecError
from gramvec.room import MIB, RESERVED, TooLittleMemoryError, amount
from gramvec.settings import Reading

MAX_ROW = 256 * MIB
_ROW_COPIES = 16  # bytes of memory that a character of a row may take while it is parsed

Cells = dict[str, Any]
Found = tuple[Cells, Iterable[bytes] | None]  # a document's columns, and its text if it has any, with a unit a line


@dataclass(frozen=True)
class Opened:
    path: Path
    member: str  # its name in an archive
    kind: str
    stream: io.BufferedReader
    reading: Reading
    raw: bool = False  # tokens are to be taken as they are
    columns: tuple[str, ...] = ()  # that are wanted beside the text
    memory: int | None = None

    @property
    def label(self) -> str:
        return f"{self.path}: {self.member}" if self.member else str(self.path)

    @property
    def encoding(self) -> str:
        return "utf-8" if self.kind in ("lines", "records") else self.reading.encoding

    @property
    def text_column(self) -> str:
        return self.reading.column or "text"

    @property
    def longest_row(self) -> int:
        return MAX_ROW if self.memory is None else min(MAX_ROW, max(MIB, (self.memory - RESERVED) // _ROW_COPIES))

    def row_too_long(self) -> GramvecError:
        cause = f"{self.label} has a row of over {amount(self.longest_row)}"
        if self.memory is None or self.longest_row == MAX_ROW:
            return GramvecError(f"{cause}, which is the limit")
        advice = f"a row takes up to {_ROW_COPIES} times its size, so raise memory"
        return TooLittleMemoryError(f"{cause}; {advice}", 2 * self.memory)

    def chunks(self) -> Iterator[bytes]:
        return utf8_chunks(self.stream, self.label, self.encoding, self.reading.encoding_errors)

    def lines(self, longest: int) -> Iterator[str]:
        """A line of more than `longest` characters comes in pieces."""
        text = io.TextIOWrapper(self.stream, self.encoding, self.reading.encoding_errors)
        try:
            while line := text.readline(longest):
                yield line.removeprefix("\ufeff") or "\n"
        except UnicodeError as error:
            raise undecodable(self.label, self.encoding, error) from None

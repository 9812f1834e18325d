"""A study's tables and figures, read back from the Markdown beside each .csv. Only its text is kept, never markup."""

import base64
import re
import struct
from dataclasses import dataclass, field
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from gramvec.report.cells import Record
from gramvec.report.figures import DPI
from gramvec.report.records import PUBLISHED

_PNG_SIZE = struct.Struct(">16xII")
_SCORE_AND_ASIDES = re.compile(r"(\S+)((?: ±\S+)?(?: \(<?\d+%\))?)")
_SCREEN_DPI = 104  # a figure's lettering then has about the size of the tables'
_LONGEST_LINE = 30  # letters; a longer cell may wrap
_PADDING = 3  # letters between columns


@dataclass(frozen=True)
class Grid:
    title: str
    headings: list[str]
    numeric: list[bool]
    rows: list[list[str]]

    def widths(self) -> list[int]:
        """The letters that each column needs, if headings and long cells wrap."""
        longest_words = [max(map(len, heading.split()), default=0) for heading in self.headings]
        longest_cells = [max((len(row[at]) for row in self.rows), default=0) for at in range(len(self.headings))]
        return [min(max(pair), _LONGEST_LINE) for pair in zip(longest_words, longest_cells, strict=True)]

    def letters(self) -> int:
        return sum(width + _PADDING for width in self.widths())

    def is_published(self, row: list[str]) -> bool:
        return row[0].endswith(f"({PUBLISHED})")

    def parted(self, cell: str) -> tuple[str, str]:
        """A score, and the margin and coverage that follow it."""
        match = _SCORE_AND_ASIDES.fullmatch(cell)
        return (match[1], match[2]) if match else (cell, "")


@dataclass
class Exhibit:
    name: str
    title: str
    grids: list[Grid] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    image: Record | None = None

    @property
    def label(self) -> str:
        """What stands before the title's colon, such as "Gram paper, table 1"."""
        return self.title.partition(": ")[0] if ": " in self.title else ""

    @property
    def paper(self) -> str:
        return self.label.partition(", ")[0]

    @property
    def subject(self) -> str:
        subject = self.title.partition(": ")[2]
        return subject[0].upper() + subject[1:] if subject else self.title


def read_table(name: str, path: Path) -> Exhibit:
    markdown = MarkdownIt("zero").enable(["heading", "list", "table", "escape", "entity"])
    exhibit, heading = Exhibit(name, name), ""
    for block in SyntaxTreeNode(markdown.parse(path.with_suffix(".md").read_text(encoding="utf-8"))).children:
        if block.tag == "h1":
            exhibit.title = _text(block)
        elif block.type == "heading":
            heading = _text(block)
        elif block.type == "table":
            exhibit.grids.append(_grid(heading, block))
        else:
            exhibit.notes += map(_text, block.children)
    return exhibit


def read_figure(name: str, path: Path) -> Exhibit:
    exhibit, content = read_table(name, path), path.with_suffix(".png").read_bytes()
    width, height = (pixels * _SCREEN_DPI // DPI for pixels in _PNG_SIZE.unpack_from(content))
    exhibit.image = {"base64": base64.b64encode(content).decode(), "width": width, "height": height}
    return exhibit


def _grid(title: str, table: SyntaxTreeNode) -> Grid:
    headings, *rows = (row.children for part in table.children for row in part.children)
    numeric = [cell.attrs.get("style") == "text-align:right" for cell in headings]
    return Grid(title, list(map(_text, headings)), numeric, [list(map(_text, row)) for row in rows])


def _text(block: SyntaxTreeNode) -> str:
    return "".join(node.content for node in block.walk() if node.type == "text")

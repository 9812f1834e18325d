"""Telling hard-wrapped text from text with a unit a line, and joining its lines again."""

import re
from dataclasses import dataclass
from itertools import pairwise

from gramvec.corpus.blocks import with_newlines
from gramvec.corpus.hyphens import RUNS_ON

SAMPLE = 2**16
_WIDTHS = range(25, 133)
_STOPS, _AFTER_STOPS = tuple(".!?:;…。।؟"), "\"'”’»)]_* "
_NEXT_SENTENCE = re.compile(r"[.!?](?<=\w\w.) +\w")
_BLANK_LINES = re.compile(rb"\n(?:[ \t\f]*+\n)+")
_AFTER_HYPHEN = re.compile(
    rb"\n(?<=[-\xad ]\n)(?:(?<=(?:[^\s-]-|\xc2\xad)\n)|(?<=(?:[^\s-]-|\xc2\xad) \n))[ \t]*(?=\S)"
)


@dataclass(frozen=True)
class Wrapping:
    width: int | None = None  # where no blank lines part the paragraphs, short lines do

    def undo(self, text: bytes) -> bytes:
        """One line for each paragraph, with RUNS_ON where a line ended in a hyphen."""
        if self.width:
            lines = text.decode().split("\n")
            ends = ("\n\n" if self._ends(line.rstrip(), after) else "\n" for line, after in pairwise(lines))
            text = ("".join(line + end for line, end in zip(lines, ends, strict=False)) + lines[-1]).encode()
        text = _BLANK_LINES.sub(b"\r", _AFTER_HYPHEN.sub(RUNS_ON, text))
        return text.replace(b"\n", b" ").replace(b"\r", b"\n")

    def _ends(self, line: str, after: str) -> bool:
        assert self.width
        if not after.strip():
            return False
        if _is_closed(line):
            return _reach(line, after) <= self.width or (after[0].isspace() and not line[0].isspace())
        return _reach(line, after) < 0.7 * self.width


def _is_closed(line: str) -> bool:
    return line.rstrip(_AFTER_STOPS).endswith(_STOPS)


def _reach(line: str, after: str) -> int:
    """The length that a line would have with the next word."""
    return len(line) + 1 + len(after.split(None, 1)[0])


def wrapping_of(text: bytes) -> Wrapping | None:
    """How a text is wrapped, if its lines mostly break in mid-sentence just where the next word would not fit."""
    lines = [line.rstrip() for line in text[:SAMPLE].decode(errors="ignore").strip().split("\n")]
    lengths = sorted(len(line) for line in lines if line)
    # A few lines, with URLs perhaps, may run past the width.
    if len(lengths) < 2 or (width := lengths[-1 - (len(lengths) + 12) // 20]) not in _WIDTHS:
        return None
    inner = [(line, after) for line, after in pairwise(lines) if line and after]
    reaches = [_reach(line, after) for line, after in inner if not _is_closed(line)]
    if len(reaches) <= 0.4 * len(inner) or sum(reach > 0.9 * width for reach in reaches) < 0.7 * len(reaches):
        return None
    if len(inner) >= 8 and len({len(line.split()) for line, _ in inner}) == 1:
        return None  # records of a fixed number of tokens
    if lines.count("") * 50 >= len(lines):
        return Wrapping()
    # Lines of even length are no proof by themselves: there must be sentences that run over them, or an exact fit.
    sentences = sum(bool(_NEXT_SENTENCE.search(line)) for line in lines) + _is_closed(lines[-1])
    exact = len(reaches) >= 20 and sum(reach > width for reach in reaches) >= 0.97 * len(reaches)
    return Wrapping(width) if exact or sentences * 10 >= len(lines) else None


def units_of(text: bytes, unit: str) -> bytes:
    """A whole short document, such as a cell of a table, with a line for each unit."""
    if b"\n" in (text := with_newlines(text).strip()):
        if unit == "file":
            text = Wrapping().undo(text).replace(b"\n", b" ")
        elif wrapping := Wrapping() if unit == "paragraph" else unit == "auto" and wrapping_of(text):
            text = wrapping.undo(text)
    return text

"""The records of JSON lines, or of a JSON array."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from gramvec.corpus.blocks import BLOCK
from gramvec.corpus.opened import Opened
from gramvec.errors import GramvecError

_BETWEEN_RECORDS = re.compile(r"[\s,]*")


def json_rows(file: Opened) -> Iterator[Any]:
    """Values one after another, or the items of one array. Only the record in hand is ever in memory."""
    decode, longest = json.JSONDecoder(strict=False).raw_decode, file.longest_row
    pieces = file.lines(BLOCK // 8)
    text, line = "", 1  # the line on which `text` starts
    while not text.strip() and (piece := next(pieces, "")):
        text += piece
    in_array = bool(re.match(r"\s*\[" if file.kind == "json" else r"\s*\[\s*(?:\{|$)", text))  # or a list of tokens
    at = text.index("[") + 1 if in_array else 0
    while True:
        at = _BETWEEN_RECORDS.match(text, at).end()  # type: ignore[union-attr]
        if in_array and text.startswith("]", at):
            if any(map(str.strip, chain([text[at + 1 :]], pieces))):
                raise GramvecError(f"{file.label} goes on after its array; for a value a line, set `format` to jsonl")
            return
        try:
            row, end = decode(text, at)
        except (ValueError, RecursionError) as error:
            cause, place = getattr(error, "msg", "too large or too deep"), getattr(error, "pos", at)
            is_cut = place > len(text) - 12 or cause.startswith("Unterminated")
            if is_cut and len(text) - at > longest:
                raise file.row_too_long() from None
            if not (more := _more(pieces, max(BLOCK // 8, len(text) - at)) if is_cut else ""):
                if at == len(text) and not in_array:
                    return
                line += text.count("\n", 0, min(place, len(text) - 1))
                raise GramvecError(f"{file.label}, line {line}: not valid JSON ({cause})") from None
            text, at, line = text[at:] + more, 0, line + text.count("\n", 0, at)
        else:
            at = end
            yield row


def _more(pieces: Iterator[str], size: int) -> str:
    taken = []
    while size > 0 and (piece := next(pieces, "")):
        taken.append(piece)
        size -= len(piece)
    return "".join(taken)

"""Advice for a text that the chosen word rules would serve badly, where only its owner can say what was meant."""

import re

from gramvec.modes import UNICODE_MODES, Normalization, mode_and_language

_SAMPLE = 2**16  # bytes
_TAGGED = re.compile(r"[^/|]+[/|]([A-Z][A-Za-z$]*)")
_CODE = re.compile(r"(?=.*\d)[A-Za-z][\w-]*")


def advice(block: bytes, normalization: Normalization) -> str | None:
    """Judged by the start of the text."""
    mode, language = mode_and_language(normalization)
    if mode not in UNICODE_MODES:
        return None
    text = block[:_SAMPLE].decode(errors="ignore")
    pieces = text.split()
    tagged = [piece for piece in pieces if ("/" in piece or "|" in piece) and _TAGGED.fullmatch(piece)]
    if len(tagged) > len(pieces) / 2:
        return f"Words such as {tagged[0]} are parted from their tags; to keep them whole, use --normalize none"
    if mode == "cased":
        return None
    if not language and "I" in text and text.count("\u0131") > len(pieces) / 20:
        return "The text looks Turkish, where I is the capital of \u0131; to read it so, use --language tr"
    codes = [piece for piece in pieces if not piece.isalpha() and _CODE.fullmatch(piece)]
    first_spellings: dict[str, str] = {}
    for code in codes if len(codes) > len(pieces) / 2 else ():
        if (other := first_spellings.setdefault(code.lower(), code)) != code:
            return f"Codes such as {other} and {code} become one word; to keep them apart, use --normalize none"
    return None

"""What kind of file is this? Told by its first bytes where they say, else by its name."""

import codecs
import re
from pathlib import PurePosixPath
from typing import Literal

from gramvec.errors import GramvecError

Kind = Literal["plain", "lines", "doc", "json", "csv", "parquet", "html", "vertical", "dump", "binary"]

LINES_SUFFIX = ".lines"  # clean UTF-8 with one unit a line, as gramvec writes it for itself
PACKED_SUFFIXES = (".gz", ".bz2", ".xz", ".zst")
_SUFFIXES: dict[Kind, str] = {
    "plain": "txt text md rst",
    "lines": LINES_SUFFIX[1:],
    "json": "json jsonl ndjson",
    "csv": "csv tsv",
    "parquet": "parquet pq",
    "html": "html htm xhtml",
    "vertical": "vert vrt",
    "binary": "pdf doc docx odt rtf epub xls xlsx ods ppt pptx ipynb png jpg jpeg gif svg ico mp3 mp4 wav "
    "css js 7z rar exe pyc db sqlite npy npz pickle bin vec safetensors",
}
_BY_SUFFIX = {f".{suffix}": kind for kind, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
_PROLOGUE = r"\s*+(?:<\?xml[^>]*>\s*+)?(?:<!--.*?-->\s*+)*+"
_OPENINGS: dict[Kind, str] = {
    "dump": _PROLOGUE + r"<mediawiki[\s>]",
    "html": _PROLOGUE + r"<(?:!doctype html|html)[\s>]",
    "vertical": r"\s*(?:<[^\n]*>\r?\n)+(?:[^\t\n<]+\t[^\n]+\n){2}",
    "doc": r"\s*(?-i:<doc id=)",
    "json": r'\s*\{\s*"[^"\n]*"\s*:[^\n]*(?:\}[ \r]*(?:\n|\Z)|[^\n]{2000}\Z)',
}


def check_encoding(encoding: str) -> None:
    try:
        "".encode(encoding)
        codecs.getincrementaldecoder(encoding)
    except (LookupError, ValueError):
        raise GramvecError(f"unknown encoding {encoding!r}; usual ones are utf-8, cp1252 and utf-16") from None


def kind_by_name(name: str) -> Kind | None:
    path = PurePosixPath(name.lower())
    return _BY_SUFFIX.get((path.with_suffix("") if path.suffix in PACKED_SUFFIXES else path).suffix)


def is_hidden(name: str) -> bool:
    """Whether a name within a folder or archive is, or lies below, a hidden one."""
    return any(part.startswith((".", "~$")) or part in ("__MACOSX", "__pycache__") for part in name.split("/"))


def listed(names: list[str]) -> str:
    """For messages about skipped files."""
    return ", ".join(names[:20]) + (f" and {len(names) - 20} more" if len(names) > 20 else "")


def kind_of(name: str, head: bytes, encoding: str = "utf-8") -> Kind:
    named = kind_by_name(name)
    if head.startswith(b"PAR1\x15") or named == "parquet":
        return "parquet"
    if named in ("lines", "binary"):
        return named
    # An XML parser follows a byte-order mark itself; other text with one fails later, with advice on `encoding`.
    wide = head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = head[:8192].decode("utf-16" if wide else encoding, "replace").removeprefix("\ufeff")
    if text.startswith("%PDF-") or ("\0" in text and not named):
        return "binary"
    if named != "csv":
        for kind, opening in _OPENINGS.items():
            if re.match(opening, text, re.IGNORECASE | re.DOTALL):
                return kind
    return named or "plain"

"""The format of a file: the one that the user gave, else that of its suffix, else one that it names as it begins."""

import codecs
import io
import re

from gramvec.corpus.columns import column_key
from gramvec.errors import GramvecError
from gramvec.settings import Reading
from gramvec.vectors.word2vec import begins_with_rows

Kind = str  # a value of `format`, one of _SUFFIXES or of _OPENINGS

RECORDS_SUFFIX = ".gramvec-records"  # JSON lines in UTF-8, as gramvec keeps a corpus that was given in Python
PACKED_SUFFIXES = (".gz", ".bz2", ".xz", ".zst")
TABLES = ("csv", "tsv", "json", "jsonl", "parquet", "records")
_SUFFIXES = {
    "text": "txt text md rst",
    "lines": "lines",  # clean UTF-8 with a unit a line, as gramvec writes a mix of corpora
    "records": RECORDS_SUFFIX[1:],
    "csv": "csv",
    "tsv": "tsv",
    "json": "json",
    "jsonl": "jsonl ndjson",
    "parquet": "parquet pq",
    "html": "html htm xhtml",
    "xml": "xml sgml sgm tei",
    "subtitles": "srt vtt ass ssa",
    "conllu": "conllu",
    "vertical": "vert vrt",
    "binary": "pdf doc docx odt rtf epub xls xlsx ods ppt pptx ipynb png jpg jpeg gif svg ico mp3 mp4 wav "
    "css js 7z rar exe pyc db sqlite npy npz pickle bin vec safetensors pbtxt",
}
_BY_SUFFIX = {f".{suffix}": kind for kind, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
_PROLOGUE = r"(?:<\?xml[^>]*>\s*+)?(?s:<!--.*?-->\s*+)*+"
_OPENINGS = {
    "parquet": r"PAR1\x15",
    "binary": r"%PDF-",
    "dump": _PROLOGUE + r"<mediawiki[\s>]",
    "html": _PROLOGUE + r"(?i:<!doctype html|<html)[\s>]",
    "vertical": r"(?:<.*>\r?\n)*<(?:s|p|text|doc)\b.*>\r?\n(?:[^\s<]+(?:\t\S+)+\r?\n){2}",
    "wiki": r"<doc id=",
    "jsonl": r'\{\s*"[^"\n]*"\s*:.*(?:\}[ \r]*(?:\n|\Z)|.{2000}\Z)',
    "json": r'\[\s*(?:\{\s*"[^"\n]*"\s*:|\[\s*"|"(?:[^"\\\n]|\\.)*+"\s*,\s*")',
    "subtitles": r"WEBVTT|\d+\r?\n[\d:,.]+ --> \d",
    "conllu": r"(?:#.*\n)*1(?:-\d)?(?:\t[^\t\n]+){9}\n",
    "xml": r"<\?xml ",
}
_OPENING = re.compile("|".join(f"(?P<{kind}>{opening})" for kind, opening in _OPENINGS.items()))


def check_encoding(encoding: str) -> None:
    try:
        "".encode(encoding)
        codecs.getincrementaldecoder(encoding)
    except LookupError, ValueError:
        raise GramvecError(f"unknown encoding {encoding!r}; usual ones are utf-8, cp1252 and utf-16") from None


def kind_by_name(name: str) -> Kind | None:
    stem, dot, suffix = name.lower().rpartition(".")
    return kind_by_name(stem) if dot + suffix in PACKED_SUFFIXES else _BY_SUFFIX.get(dot + suffix)


def is_hidden(name: str) -> bool:
    """Whether a name within a folder or archive is, or lies below, a hidden one."""
    return any(part.startswith((".", "~$")) or part in ("__MACOSX", "__pycache__") for part in name.split("/"))


def listed(names: list[str]) -> str:
    """For messages about skipped files."""
    return ", ".join(names[:20]) + (f" and {len(names) - 20} more" if len(names) > 20 else "")


def is_own(kind: Kind, head: bytes) -> bool:
    """Whether a file holds vectors, or is a page that gramvec made."""
    if kind == "html":
        return b'<meta name="generator" content="gramvec' in head[:2048]
    return kind == "text" and begins_with_rows(io.BytesIO(head[: head.rfind(b"\n") + 1]), binary=False)


def kind_of(name: str, head: bytes, reading: Reading) -> Kind:
    named = kind_by_name(name)
    if named in ("lines", "records", "binary"):
        return named
    if reading.format != "auto":
        return reading.format
    if named not in (None, "text", "xml"):
        return named
    # A dump's parser follows a byte-order mark itself; other text with one fails later, with advice on `encoding`.
    wide = head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = head[:8192].decode("utf-16" if wide else reading.encoding, "replace").removeprefix("\ufeff").lstrip()
    if opening := _OPENING.match(text):
        return str(opening.lastgroup)
    if "\0" in text and not named:
        return "binary"
    first_cells = re.split(r"[,;\t|]", text.partition("\n")[0]) if reading.column else []
    return "csv" if column_key(reading.column or "") in map(column_key, first_cells) else named or "text"

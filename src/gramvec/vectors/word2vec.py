"""The formats of word2vec, gensim, GloVe and fastText: binary rows, and text rows with or without a header."""

import codecs
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import IO, NamedTuple

import numpy as np
import orjson

from gramvec.errors import GramvecError
from gramvec.vectors.contents import Matrix

MAX_ROW_BYTES = 2**22

_HEADER = re.compile(rb"\s*(\d{1,18})[ \t]+(\d{1,18})\s*")
_NUMBER = re.compile(rb"[-+]?(\d+[.,]?\d*|\.\d+)(e[-+]?\d+)?|[-+]?(nan|inf|infinity)", re.IGNORECASE)
_TEXT_ROW = re.compile(rb"[^ ]*(?: -?\d+\.\d[\d.e+-]*){2,} ?\r?\n")
_NOT_TEXT = re.compile(rb"[^\t\n\r -~]")
_FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")
_WORD2VEC_CUT = 98  # word2vec.c cuts a longer word here, even inside a character
_BLOCK_NUMBERS = 2**18
_SAMPLED_ROWS = 100

Lines = Iterator[tuple[int, bytes]]


class Rows(NamedTuple):
    tokens: list[str]
    matrix: Matrix


def check_finite(rows: Rows) -> None:
    if not np.isfinite([rows.matrix.min(), rows.matrix.max()]).all():
        row = next(row for row, vector in enumerate(rows.matrix) if not np.isfinite(vector).all())
        raise GramvecError(f"the vector of {rows.tokens[row]!r} (row {row + 1:,}) is not finite")


def format_row(row: Matrix, separator: bytes) -> bytes:
    """The shortest digits that read back as the same float32; orjson finds them many times faster than str()."""
    return orjson.dumps(row, option=orjson.OPT_SERIALIZE_NUMPY)[1:-1].replace(b",", separator)


def write_text(file: IO[bytes], rows: Rows, header: bool) -> None:
    if header:
        file.write(b"%d %d\n" % rows.matrix.shape)
    for token, row in zip(*rows, strict=True):
        file.write(b"%b %b\n" % (token.encode(), format_row(row, b" ")))


def write_binary(file: IO[bytes], rows: Rows) -> None:
    file.write(b"%d %d\n" % rows.matrix.shape)
    step = _BLOCK_NUMBERS // rows.matrix.shape[1] + 1
    for first in range(0, len(rows.tokens), step):
        numbers = rows.matrix[first : first + step].astype("<f4", copy=False).view(f"V{4 * rows.matrix.shape[1]}")
        tokens = map(str.encode, rows.tokens[first : first + step])
        file.write(b"".join(map(b"%b %b\n".__mod__, zip(tokens, numbers[:, 0].tolist(), strict=True))))


def begins_with_rows(file: IO[bytes], binary: bool) -> bool:
    """Whether a file starts as vectors do. Lines of whole numbers are a corpus, such as walks on a graph."""
    if binary:
        return bool(_HEADER.fullmatch(file.readline(100))) and bool(_NOT_TEXT.search(file.read(2**12)))
    try:
        _, dim, lines = _shape(_lines(file))
        numbered = list(islice(lines, _SAMPLED_ROWS))
        values = [_split_row(line, dim, number)[1] for number, line in numbered]
        return any(b"." in row for row in values) and _parse(values, [number for number, _ in numbered]).size > 0
    except GramvecError:
        return False


def _shape(lines: Lines) -> tuple[int | None, int, Lines]:
    """The rows that a header promises, the dimensions, and the lines of the rows."""
    if (first := next(lines, None)) is None:
        raise GramvecError("is empty")
    if header := _HEADER.fullmatch(first[1]):
        promised, dim = map(int, header.groups())
    else:
        promised, dim, lines = None, _count_numbers(first[1]), chain([first], lines)
    if dim == 0:
        raise GramvecError(f"line {first[0]} is neither a header nor a token and numbers with spaces or tabs between")
    return promised, dim, lines


def read_text(file: IO[bytes]) -> Rows:
    """A first line of two whole numbers is the header, whatever the file is called."""
    promised, dim, lines = _shape(_lines(file))
    tokens: list[str] = []
    numbers = bytearray()  # grows in place, where joining blocks would need twice the memory
    while block := list(islice(lines, _BLOCK_NUMBERS // dim + 1)):
        fields = [_split_row(line, dim, number) for number, line in block]
        tokens += [token for token, _ in fields]
        numbers += _parse([values for _, values in fields], [number for number, _ in block]).data
    uncounted = tokens[-1:] == ["<unk>"]  # GloVe's header leaves out this last row
    if promised is not None and promised not in (len(tokens), len(tokens) - uncounted):
        raise GramvecError(f"its header promises {promised:,} rows, but it ends after row {len(tokens):,}")
    return Rows(_unquoted(tokens), np.frombuffer(numbers, np.float32).reshape(-1, dim))


def _unquoted(tokens: list[str]) -> list[str]:
    """R's write.table puts every token in quotes."""
    if all(len(token) > 2 and token[0] == token[-1] == '"' for token in tokens):
        return [token[1:-1].replace('\\"', '"') for token in tokens]
    return tokens


def _lines(file: IO[bytes]) -> Lines:
    """Numbered lines, without the empty ones and without white space at the end."""
    for number, line in enumerate(iter(lambda: file.readline(MAX_ROW_BYTES), b""), 1):
        if text := (line.removeprefix(codecs.BOM_UTF8) if number == 1 else line).rstrip():
            if len(line) == MAX_ROW_BYTES:
                raise GramvecError(f"line {number:,} is longer than {MAX_ROW_BYTES:,} bytes")
            if number == 1 and not line.endswith(b"\n") and b"\r" in text:
                raise GramvecError("ends its lines with a carriage return alone; save it with line feeds")
            if not line.endswith(b"\n") and (number == 1 or _may_be_cut(text)):
                raise GramvecError(f"line {number:,} has no line end, so the file seems cut short; if whole, add one")
            yield number, text


def _may_be_cut(line: bytes) -> bool:
    """Whether the last number has fewer decimals than another on its line, or there is no other to go by."""
    decimals = [len(field.partition(b".")[2]) for field in line.split()[1:]]
    return len(decimals) < 2 or decimals[-1] < max(decimals)


def _count_numbers(line: bytes) -> int:
    fields = line.partition(b"\t")[2].split() if line.count(b"\t") == 1 else line.split()[1:]
    return next((len(fields) - at for at, field in enumerate(fields) if _NUMBER.fullmatch(field)), 0)


def _split_row(line: bytes, dim: int, number: int) -> tuple[str, bytes]:
    """The token, and the last `dim` fields with one space between them. A token may hold spaces, or be one."""
    token, _, values = line.partition(b" ")
    if line.count(b" ") == dim and token and b"\t" not in line and b"  " not in line:
        return _decode(token, "line", number), values
    fields = line.rsplit(None, dim)
    if len(fields) == dim and line[:2].isspace():
        fields.insert(0, line[: -len(line.lstrip()) - 1])
    token, words = fields[0].strip() or fields[0], fields[0].split()
    # A token such as "Apollo 11" looks like one number too many, unless the line's only tab ends it.
    ends_at_tab = line.count(b"\t") == 1 and line.partition(b"\t")[0].strip() == token
    took_a_field = len(words) > 1 and (_NUMBER.fullmatch(words[-1]) or (b"\t" in token and b"\t" in line[len(token) :]))
    if len(fields) <= dim or (took_a_field and not ends_at_tab):
        hint = "; if this is a binary file, name it .bin" if b"\0" in line or not line[-dim:].isascii() else ""
        raise GramvecError(f"line {number:,} has {len(line.split()) - 1:,} fields after its token, not {dim:,}{hint}")
    return _decode(token, "line", number), b" ".join(fields[1:])


def _decode(token: bytes, unit: str, number: int) -> str:
    try:
        return codecs.utf_8_decode(token, "strict", len(token) < _WORD2VEC_CUT)[0]
    except UnicodeDecodeError:
        raise GramvecError(f"{unit} {number:,}: the token {token[:40]!r} is not UTF-8") from None


def _parse(rows: list[bytes], line_numbers: list[int]) -> Matrix:
    try:
        with np.errstate(over="ignore"):  # what overflows is refused later, with its token
            return np.loadtxt(rows, np.float32, delimiter=" ", comments=None, ndmin=2, encoding="latin-1")
    except ValueError as error:
        for number, row in zip(line_numbers, rows, strict=True):
            for field in row.split(b" "):
                if b"," in field or not _NUMBER.fullmatch(field):
                    shown = field[:40].decode(errors="replace")
                    raise GramvecError(f"line {number:,}: {shown!r} is not a number such as -0.25") from None
        raise GramvecError(f"from line {line_numbers[0]:,}: {error}") from None


def read_binary(file: IO[bytes]) -> Rows:
    """Rows may end with a line end, as word2vec.c's do, or not, as gensim's."""
    first = file.readline(100)
    if first.startswith(_FASTTEXT_MAGIC):
        raise GramvecError("is a fastText model; read the .vec file that fastText writes beside it")
    if not (header := _HEADER.fullmatch(first)):
        raise GramvecError("has no word2vec header `ROWS DIMENSIONS`; of GloVe's output, read the .txt file")
    promised, dim = map(int, header.groups())
    width = 4 * dim
    if not 0 < width < MAX_ROW_BYTES:
        raise GramvecError(f"its header gives {dim:,} dimensions")
    tokens: list[str] = []
    try:
        matrix = np.empty((promised, dim), "<f4")  # takes memory only as it is filled
    except MemoryError, ValueError:
        raise GramvecError(f"is damaged or too large for memory: its header promises {promised:,} rows") from None
    numbers, block, at = matrix.reshape(-1).view(np.uint8).data, file.read(MAX_ROW_BYTES), 0
    if _TEXT_ROW.match(block):
        raise GramvecError("holds text rows, not binary ones; name it .vec")
    while (row := len(tokens)) < promised:
        space = block.find(b" ", at)
        if space < 0 or space + 1 + width > len(block):
            more = file.read(MAX_ROW_BYTES)
            if not more or len(block) - at > MAX_ROW_BYTES:
                raise GramvecError(f"is cut short or damaged in row {row + 1:,} of {promised:,}")
            block, at = block[at:] + more, 0
            continue
        tokens.append(_decode(block[at:space].lstrip(b"\n"), "row", row + 1))
        at = space + 1 + width
        numbers[row * width : (row + 1) * width] = block[space + 1 : at]
    if (block[at:] + file.read(MAX_ROW_BYTES)).strip(b"\n"):
        raise GramvecError(f"goes on after the {promised:,} rows of {dim:,} numbers that its header promises")
    return Rows(tokens, matrix)

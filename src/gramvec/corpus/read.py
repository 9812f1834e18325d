"""Any corpus file as documents of clean text, with one unit a line."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from gramvec.corpus.account import MARKUP, SKIPPED, Account
from gramvec.corpus.archives import archive_kind, entries
from gramvec.corpus.blocks import DOCUMENT_END, gathered
from gramvec.corpus.columns import NoColumnError, name_among, value_key, value_of
from gramvec.corpus.hyphens import mend_words
from gramvec.corpus.kinds import TABLES, check_encoding, is_hidden, is_own, kind_of, listed
from gramvec.corpus.markup import strip_markup, strip_urls
from gramvec.corpus.opened import Cells, Found, Opened
from gramvec.corpus.prose import prose_documents
from gramvec.corpus.table_rows import WIKI_RECORD, table_documents
from gramvec.errors import GramvecError
from gramvec.kernels.threads import stop_if_given_up
from gramvec.progress import log
from gramvec.settings import Reading

_NAMES = {"wiki": "WikiExtractor", "lines": "text", "subtitles": "subtitle", "conllu": "CoNLL-U", "jsonl": "JSON"}


class Document(NamedTuple):
    kind: str  # "row", "article", "text" (an item of a Python iterable) or "file"
    path: Path
    label: str  # for people
    columns: dict[str, str | None]
    text: str = ""


def read_text(files: list[Path], reading: Reading, raw: bool = False) -> Iterator[bytes]:
    """Cased, valid UTF-8 with punctuation and without markup, in blocks of a few MB.

    A newline ends each unit, and some units are blank. A block ends with a unit or, inside a huge one, at a space.
    With `raw`, what looks like markup stays in plain text and tables.
    """
    return (block.replace(b"\r", b"") for block in Reader(reading, raw).blocks(files))


def read_documents(
    files: list[Path], reading: Reading, columns: Sequence[str] = (), raw: bool = False
) -> Iterator[Document]:
    """The same text, a document at a time and with these columns. They are those of `Stream.document_starts`."""
    reader = Reader(reading, raw, columns=columns)
    begun: list[bytes] = []
    for block in reader.blocks(files):
        *ends, rest = block.split(DOCUMENT_END)
        for end in ends:
            yield reader.described.popleft()._replace(text=b"".join([*begun, end]).decode().strip())
            begun = []
        begun.append(rest)


class Reader:
    """Reads files in turn, and keeps account. Given `columns`, it also describes each document that it begins."""

    def __init__(
        self, reading: Reading, raw: bool, memory: int | None = None, columns: Sequence[str] | None = None
    ) -> None:
        check_encoding(reading.encoding)
        self.account = Account()
        self.described: deque[Document] = deque()
        self._reading, self._raw, self._memory, self._columns = reading, raw, memory, columns
        self._where: dict[str, dict[str, str]] = {}  # for each column and value, the message if no document has it
        for column, _, value in (condition.partition("=") for condition in reading.where):
            column = name_among(tuple(self._where), column.strip()) or column.strip()
            message = f"no document has {column}={value}, which `where` asks for"
            self._where.setdefault(column, {})[value_key(value)] = message
            self.account.borne_out[message] = 0

    def blocks(self, files: list[Path]) -> Iterator[bytes]:
        """As `read_text` gives them, but with DOCUMENT_END after each document."""
        return gathered(block for path in files for file in self._opened(path) for block in self._file_blocks(file))

    def _opened(self, path: Path) -> Iterator[Opened]:
        skipped, wanted = [], (*(self._columns or ()), *self._where)
        for name, stream in entries(path):
            head = stream.peek()
            kind = "binary" if archive_kind(head) else kind_of(name or path.name, head, self._reading)
            file = Opened(path, name, kind, stream, self._reading, self._raw, wanted, self._memory)
            if name and (kind == "binary" or is_hidden(name) or is_own(kind, head)):
                skipped.append(name)
            elif self._reading.format == "auto" and is_own(kind, head):
                log.warning("Skipped %s, which holds vectors", path)
                self.account.left_out[SKIPPED] += 1
            elif kind == "binary":
                raise GramvecError(f"{file.label} is not a text file; convert it to plain text, or give its encoding")
            elif kind == "dump":
                raise GramvecError(f"{file.label} is a MediaWiki dump; give it as a file of its own, to be extracted")
            else:
                yield file
        if skipped:
            log.warning("Skipped in %s: %s (hidden, or not text)", path, listed(skipped))
            self.account.left_out[SKIPPED] += len(skipped)

    def _file_blocks(self, file: Opened) -> Iterator[bytes]:
        wiki = file.kind == "wiki" or (file.kind in TABLES and bool(WIKI_RECORD.match(file.stream.peek())))
        if file.kind in TABLES:
            noun, documents = "text" if file.kind == "records" else "row", table_documents(file, wiki)
        else:
            noun, documents = prose_documents(file)
        if file.kind != "records":
            name = _NAMES.get(file.kind, file.kind.upper() if len(file.kind) < 5 and file.kind != "text" else file.kind)
            self.account.files[f"{name} file{{s}}"] += 1
        if column := self._reading.column:
            message = f"`column` is {column!r}, but no file is a table with that column; set `format` if one is"
            self.account.borne_out[message] += file.kind in TABLES
        for block in gathered(self._pieces(file, noun, documents), share=0.95):
            block = block.replace(b"\0", b" ")
            if not wiki:
                block = mend_words(block, across_units=self._reading.unit != "line" and not self._raw)
            size = len(block)
            if file.kind == "html":
                block = strip_urls(block)
            elif wiki or file.kind in ("xml", "vertical") or not self._raw:
                block = strip_markup(block, wiki, tagged=file.kind == "xml")
            self.account.left_out[MARKUP] += size - len(block)
            yield block

    def _pieces(self, file: Opened, noun: str, documents: Iterable[Found]) -> Iterator[bytes]:
        read, is_examined, missing = 0, bool(self._where) or self._columns is not None, set(file.columns)
        own = _own_columns(file) if is_examined else {}
        names: Cells = {}
        for number, (cells, text) in enumerate(documents, 1):
            if number % 256 == 0:  # a long run of rows that are left out makes no block
                stop_if_given_up()
            if text is None:
                self.account.left_out[f"{noun}{{s}} without text"] += 1
                continue
            if is_examined:
                row = cells | {name: value for name, value in own.items() if name_among(tuple(cells), name) is None}
                found = {column: name_among(tuple(row), column) for column in file.columns}
                if missing:
                    missing, names = {column for column in missing if found[column] is None}, names | row
                values = {column: None if name is None else value_of(row[name]) for column, name in found.items()}
                if not self._is_selected(values):
                    self.account.left_out[f"{noun}{{s}} that `where` does not select"] += 1
                    continue
                if self._columns is not None:
                    label = own["file"] if noun == "file" else f"{own['file']}, {noun} {number:,}"
                    label = cells.get("title", label) if noun == "article" else label
                    label = f"text {number:,}" if noun == "text" else label
                    self.described.append(Document(noun, file.path, label, {key: values[key] for key in self._columns}))
            read += 1
            yield from text
            yield DOCUMENT_END
        if missing and names:
            raise NoColumnError("the corpus" if noun == "text" else file.label, min(missing), names)
        if noun != "file":
            self.account.documents[f"{noun}{{s}}"] += read

    def _is_selected(self, values: dict[str, str | None]) -> bool:
        met = [wanted.get(value_key(values[column] or "")) for column, wanted in self._where.items()]
        self.account.borne_out.update(filter(None, met))
        return all(met)


def _own_columns(file: Opened) -> dict[str, str]:
    place = (Path(file.member) if file.member else file.path.absolute()).parts
    return {"file": place[-1], "folder": place[-2] if place[1:] else file.path.name}

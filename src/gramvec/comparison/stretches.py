"""A corpus that is one file of plain text has no documents, so stretches of it stand in for them."""

import json
from collections.abc import Iterator
from pathlib import Path

from gramvec.corpus.blocks import DOCUMENT_END
from gramvec.corpus.read import Reader, read_text
from gramvec.job import Job
from gramvec.settings import Reading

# Neighbouring lines are about the same things, so single lines would count as more evidence than they are.
_STRETCHES, _LONGEST = 100, 2**17  # bytes


def is_one_document(files: list[Path], reading: Reading) -> bool:
    reader = Reader(reading, raw=True, columns=())
    for _ in reader.blocks(files):
        if len(reader.described) > 1 or any(document.kind != "file" for document in reader.described):
            return False
    return bool(reader.described)


def cut_into_stretches(out: Path, job: Job, *, file: Path, reading: Reading, raw: bool) -> None:
    """Stage: the file as records of whole lines."""

    def blocks() -> Iterator[bytes]:
        return (block.replace(DOCUMENT_END, b"") for block in read_text([file], reading, raw))

    size, rest = min(sum(map(len, blocks())) // _STRETCHES, _LONGEST), b""
    with out.open("w", encoding="utf-8") as records:
        for block in blocks():
            rest, start = rest + block, 0
            while end := rest.find(b"\n", start + size) + 1 or rest.find(b" ", start + 2 * _LONGEST) + 1:
                records.write(_record(rest[start:end]))
                start = end
            rest = rest[start:]
        records.write(_record(rest))


def _record(text: bytes) -> str:
    return json.dumps(text.decode(), ensure_ascii=False) + "\n" if text.strip() else ""

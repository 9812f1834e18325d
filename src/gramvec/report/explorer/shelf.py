"""The models that a page offers, and where each one's numbers are kept: in the page, or in a folder beside it."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from gramvec.files import own_folder, remove
from gramvec.progress import log
from gramvec.report.cells import Record
from gramvec.report.explorer.packing import MOST_TOKENS, pack, packed_bytes
from gramvec.vectors.vectors import Vectors

MOST_BYTES_IN_PAGE = 300 * 10**6  # a browser reads about 70 MB a second


class Offered(NamedTuple):
    name: str  # in links
    title: str  # as readers see it
    vectors: Vectors


def models_folder(page: Path) -> Path:
    return page.with_name(f"{page.name}.models")


def shelve(page: Path, models: Sequence[Offered], room: int | None = None) -> Record:
    """What `explorer.html` needs. Writes the models that the page has no room for; the first always has room."""
    remove(models_folder(page))
    described: list[Record] = []
    inside: dict[int, Iterator[str]] = {}
    size = 0
    for place, (name, title, vectors) in enumerate(models):
        if len(vectors) > MOST_TOKENS:
            log.warning("%s has %d tokens; the page holds the commonest %d", name, len(vectors), MOST_TOKENS)
        file = None
        if inside and size + packed_bytes(vectors) > (room or MOST_BYTES_IN_PAGE):
            file = _write_beside(page, place, vectors)
        else:
            inside[place] = pack(vectors)
            size += packed_bytes(vectors)
        described.append({"name": name, "title": title, "size": len(vectors), "file": file})
    return {"models": described, "inside": inside}


def _write_beside(page: Path, place: int, vectors: Vectors) -> str:
    """As a script, which is the one kind of file that a page on disk may load. Gives its address."""
    folder = own_folder(models_folder(page))
    with (folder / f"{place}.js").open("w", encoding="ascii", newline="") as file:
        file.write("document.currentScript.pieces = [\n")
        file.writelines(f"{json.dumps(piece)},\n" for piece in pack(vectors))
        file.write("];\n")
    return f"{quote(folder.name, errors='surrogateescape')}/{place}.js"

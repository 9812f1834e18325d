"""How a corpus is divided among jobs. No result depends on it."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from gramvec.corpus.folders import CorpusFile
from gramvec.corpus.kinds import PACKED_SUFFIXES
from gramvec.settings import Reading

PART_BYTES = 32 * 2**20  # of text; smaller files are grouped up to this
_PARTS_A_SHARD, _WORDS_A_SHARD = 16, 80_000_000
_MOST_SHARDS = 8  # each scans the whole stream, and some stages keep a file open for each


class Part(NamedTuple):
    """Files that one job reads."""

    files: list[Path]
    reading: Reading
    is_dump: bool = False  # then its one file is extracted first, and `reading` is for the extracted text


def dump_part(dump: Path, reading: Reading) -> Part:
    return Part([dump], Reading(unit=reading.unit, where=reading.where), is_dump=True)


def parts_of(files: Iterable[CorpusFile], reading: Reading) -> list[Part]:
    parts, room = [], 0
    for path, kind in files:
        if kind == "dump":
            parts.append(dump_part(path, reading))
            room = 0
            continue
        if room <= 0:
            parts.append(Part([], reading))
            room = PART_BYTES
        parts[-1].files.append(path)
        room -= path.stat().st_size * (4 if path.suffix.lower() in (*PACKED_SUFFIXES, ".zip") else 1)
    return parts


def shards_for(parts: int, max_tokens: int | None = None) -> int:
    """Counting and annotating are split into more jobs as the corpus has more parts."""
    return min(-(-parts // _PARTS_A_SHARD), -(-(max_tokens or 2**62) // _WORDS_A_SHARD), _MOST_SHARDS)

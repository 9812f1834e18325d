"""A corpus as a study names it, and the parts in which it is read."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, field_validator, model_validator

from gramvec.corpus.folders import corpus_files
from gramvec.corpus.kinds import PACKED_SUFFIXES, check_encoding
from gramvec.errors import GramvecError
from gramvec.pipeline.sources import fetch_step, source_step
from gramvec.pipeline.step import Step
from gramvec.settings import Normalization, Reading, Settings
from gramvec.sources.catalogue import WIKIPEDIA, declared
from gramvec.sources.origins import Download, Sources
from gramvec.sources.remote import Remote
from gramvec.sources.wikipedia import Dump, listing

PART_BYTES = 32 * 2**20  # of text; smaller files are grouped up to this
_ENCODE = "corpus.encode:encode_part"


class CorpusSettings(Settings):
    """Read in this order: the dump, the sources, the paths."""

    paths: tuple[Path, ...] = ()
    """Files and folders."""
    sources: tuple[str, ...] = ()
    """Corpora named in config/sources.yaml, such as `text8`."""
    wikipedia: Dump | None = None
    """A dump to download, by `wiki` and `date`."""
    max_tokens: Annotated[int, Field(ge=1)] | None = None
    """Cut the corpus after this many words."""
    unit: Literal["auto", "line", "paragraph", "file"] | None = None
    """In place of each model's `unit`."""
    encoding: str | None = None
    """In place of each model's `encoding`."""
    column: str | None = None
    """In place of each model's `column`."""

    @model_validator(mode="before")
    @classmethod
    def _bare_paths(cls, values: Any) -> Any:
        return {"paths": values} if isinstance(values, str | os.PathLike | list | tuple) else values

    @field_validator("paths", "sources", mode="before")
    @classmethod
    def _one_or_many(cls, value: Any) -> Any:
        if value == "":
            raise ValueError("the name is empty")
        return [value] if isinstance(value, str | os.PathLike) else value

    @field_validator("wikipedia", mode="before")
    @classmethod
    def _bare_wiki(cls, value: Any) -> Any:
        return {"wiki": value} if isinstance(value, str) else value


@dataclass(frozen=True)
class Part:
    """A shard: files that one job reads."""

    files: list[Step | Path]
    reading: Reading


@dataclass(frozen=True, eq=False)
class Corpus:
    settings: CorpusSettings
    sources: Sources
    max_tokens: int | None = None
    _planned: dict[Reading, list[Part]] = field(default_factory=dict, repr=False)  # a folder is walked once
    _encoded: dict[tuple[Reading, str], list[Step]] = field(default_factory=dict, repr=False)  # and its keys made once

    @classmethod
    def of(cls, settings: CorpusSettings, sources: Sources) -> "Corpus":
        if not (settings.paths or settings.sources or settings.wikipedia):
            raise GramvecError("the corpus is empty: give `paths`, `sources` or `wikipedia`")
        return cls(settings, sources, settings.max_tokens)

    @classmethod
    def of_paths(cls, paths: Iterable[Path | str], sources: Sources | None = None) -> "Corpus":
        return cls.of(CorpusSettings(paths=tuple(map(Path, paths))), sources or Sources())

    def first(self, words: int | None) -> "Corpus":
        """The same corpus, cut after at most so many words."""
        return replace(self, max_tokens=min(filter(None, (words, self.max_tokens)), default=None))

    def describe(self) -> str:
        """For the notes of tables; it names no folder of this machine."""
        names = [self.sources.note(name) for name in self.settings.sources]
        names += [path.absolute().name for path in self.settings.paths[:5]]
        if len(self.settings.paths) > 5:
            names.append(f"{len(self.settings.paths) - 5} more")
        if dump := self.settings.wikipedia:
            local = self.sources.local.get(WIKIPEDIA)
            names.insert(0, f"Wikipedia ({Path(local).name if local else f'{dump.wiki} of {listing(dump)[0]}'})")
        return "; ".join(names) + (f"; cut at {self.max_tokens:,} words" if self.max_tokens else "")

    def parts(self, reading: Reading) -> list[Part]:
        given = {name: getattr(self.settings, name, None) or getattr(reading, name) for name in Reading.model_fields}
        if (reading := Reading(**given)) not in self._planned:
            check_encoding(reading.encoding)
            parts = self._dump_parts(self.settings.wikipedia, reading) if self.settings.wikipedia else []
            for name in self.settings.sources:
                parts += self._source_parts(name, reading)
            self._planned[reading] = parts + _local_parts([path.expanduser() for path in self.settings.paths], reading)
        return self._planned[reading]

    def encoded(self, reading: Reading, normalize: Normalization) -> list[Step]:
        """Each part as ids."""
        if (reading, normalize) not in self._encoded:
            self._encoded[reading, normalize] = [
                Step(_ENCODE, {"files": part.files}, {"reading": part.reading, "normalize": normalize}, ".bin")
                for part in self.parts(reading)
            ]
        return self._encoded[reading, normalize]

    def _dump_parts(self, dump: Dump, reading: Reading) -> list[Part]:
        if WIKIPEDIA not in self.sources.local:
            remotes = listing(dump)[1]
        elif path := self.sources.path(WIKIPEDIA):
            return _local_parts([path], reading)
        else:
            remotes = [Remote(name=WIKIPEDIA, url=str(self.sources.local[WIKIPEDIA]))]
        return [_extracted(fetch_step(Download(remote)), reading) for remote in remotes]

    def _source_parts(self, name: str, reading: Reading) -> list[Part]:
        source, step = declared(name), source_step(self.sources, name)
        published = Reading(unit=reading.unit, encoding=source.encoding)
        if name in self.sources.local:  # a replacement may be in any form
            published = reading.model_copy(update={"encoding": self.settings.encoding or source.encoding})
        if isinstance(step, Path):
            return _local_parts([step], published)
        return [_extracted(step, reading) if source.dump else Part([step], published)]


def _extracted(dump: Step | Path, reading: Reading) -> Part:
    return Part(
        [Step("sources.extract:extract", {"dump": dump}, suffix=".txt")],
        Reading(unit=reading.unit, where=reading.where),
    )


def _local_parts(paths: Sequence[Path], reading: Reading) -> list[Part]:
    parts, room = [], 0
    for path, kind in corpus_files(paths, reading):
        if kind == "dump":
            parts.append(_extracted(path, reading))
            room = 0
            continue
        if room <= 0:
            parts.append(Part([], reading))
            room = PART_BYTES
        parts[-1].files.append(path)
        room -= path.stat().st_size * (4 if path.suffix.lower() in (*PACKED_SUFFIXES, ".zip") else 1)
    return parts

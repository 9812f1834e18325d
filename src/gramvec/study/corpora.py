"""A corpus as a study names it, and the parts in which it is read."""

import os
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, field_validator, model_validator

from gramvec.corpus.folders import corpus_files
from gramvec.corpus.kinds import check_encoding
from gramvec.errors import GramvecError
from gramvec.pipeline.parts import Part, dump_part, parts_of
from gramvec.settings import Reading
from gramvec.sources.catalogue import WIKIPEDIA, declared
from gramvec.sources.wikipedia import Dump
from gramvec.study.source_files import SourceFiles


class CorpusSettings(Reading):
    """Read in this order: the dump, the sources, the paths. A way of reading that is set here replaces each model's."""

    paths: tuple[Path, ...] = ()
    """Files and folders."""
    sources: tuple[str, ...] = ()
    """Corpora named in config/sources.yaml, such as `text8`."""
    wikipedia: Dump | None = None
    """A dump to download, by `wiki` and `date`."""
    max_tokens: Annotated[int, Field(ge=1)] | None = None
    """Cut the corpus after this many words."""

    @model_validator(mode="before")
    @classmethod
    def _bare_paths(cls, values: Any) -> Any:
        if isinstance(values, dict):
            return {name: value for name, value in values.items() if value is not None}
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


class Corpus:
    """Nothing is opened before `parts` is called, since a rule may have to make the files first."""

    def __init__(self, name: str, settings: CorpusSettings, files: SourceFiles) -> None:
        if not (settings.paths or settings.sources or settings.wikipedia):
            raise GramvecError("the corpus is empty: give `paths`, `sources` or `wikipedia`")
        self.name, self.settings, self._files, self.sources = name, settings, files, files.sources
        self.paths = [self._located(path) for path in settings.paths]
        self.dump = None if WIKIPEDIA in self.sources.local else settings.wikipedia  # whose parts a rule must list
        self.source_names = [WIKIPEDIA] * bool(settings.wikipedia and not self.dump) + list(settings.sources)
        self._parts: dict[Reading, list[Part]] = {}  # a folder is walked once

    def reading(self, others: Reading) -> Reading:
        """A model's way of reading, with what the corpus sets in its place."""
        own = self.settings.model_dump(include=set(Reading.model_fields), exclude_unset=True)
        return Reading.of(others.part(Reading).model_dump() | own)

    def parts(self, reading: Reading) -> list[Part]:
        listed = self._files.dump_parts(self.dump) if self.dump else {}
        return [dump_part(file, reading) for file in listed] + self.local_parts(reading)

    def local_parts(self, reading: Reading) -> list[Part]:
        """Those that are known without asking Wikimedia."""
        if reading not in self._parts:
            check_encoding(reading.encoding)
            parts = [part for name in self.source_names for part in self._source_parts(name, reading)]
            self._parts[reading] = parts + parts_of(corpus_files(self.paths, reading), reading)
        return self._parts[reading]

    def describe(self, max_tokens: int | None = None) -> str:
        """For the notes of tables; it names no folder of this machine."""
        names = [self.sources.note(name) for name in self.settings.sources]
        names += [path.absolute().name for path in self.paths[:5]]
        if len(self.paths) > 5:
            names.append(f"{len(self.paths) - 5} more")
        if self.dump:
            names.insert(0, f"Wikipedia ({self.dump.wiki} of {self._files.dump_date(self.dump)})")
        elif self.settings.wikipedia:
            names.insert(0, f"Wikipedia ({Path(self.sources.local[WIKIPEDIA]).name})")
        max_tokens = max_tokens or self.settings.max_tokens
        return "; ".join(names) + (f"; cut at {max_tokens:,} words" if max_tokens else "")

    def _source_parts(self, name: str, reading: Reading) -> list[Part]:
        if name == WIKIPEDIA:
            is_dump, published = True, reading
        else:
            source = declared(name)
            form: dict[str, Any] = {"encoding": source.encoding, "encoding_errors": source.encoding_errors}
            if name not in self.sources.local:  # a replacement may be in any form, but the published file has its own
                form |= {"format": "auto", "column": None}
            is_dump, published = source.dump, self.reading(reading.model_copy(update=form))
        if isinstance(origin := self._files.origin(name), Path):
            return parts_of(corpus_files([origin], published), published)
        file = self._files[name]
        return [dump_part(file, reading) if is_dump else Part([file], published)]

    def _located(self, path: Path) -> Path:
        if self.sources.data_folder and path.parts[:1] == ("{data}",):
            return self.sources.data_folder.joinpath(*path.parts[1:])
        return path.expanduser()

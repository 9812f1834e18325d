"""Where a study's sources lie: a local copy where it is, and any other in the study's work folder."""

import json
from collections.abc import Iterable
from pathlib import Path

from gramvec.sources.catalogue import WIKIPEDIA, catalogue
from gramvec.sources.origins import Bundle, Download, Mix, Origin, Sources
from gramvec.sources.remote import Remote
from gramvec.sources.wikipedia import Dump
from gramvec.study.wildcards import label


class SourceFiles:
    def __init__(self, sources: Sources, results: Path) -> None:
        self.sources, self._results = sources, results

    def __getitem__(self, name: str) -> Path:
        origin = self.origin(name)
        return origin if isinstance(origin, Path) else self._results / f"work/sources/{name}{origin.suffix}"

    def source_or_file(self, place: str) -> Path:
        return self[place] if place in catalogue().sources else Path(place).expanduser()

    def origin(self, name: str) -> Origin:
        if name == WIKIPEDIA:  # a replacement for the dump that a corpus names
            return self.sources.path(name) or Download(Remote(name=name, url=str(self.sources.local[name])))
        return self.sources.origin(name)

    def present(self, names: Iterable[str]) -> list[str]:
        """Those that this study can read."""
        return [name for name in names if name in self.sources.local or self.sources.available(name)]

    def files(self, names: Iterable[str]) -> list[Path]:
        return [self[name] for name in self.present(names)]

    def made_by(self, kind: type) -> list[str]:
        """The sources with one kind of origin."""
        names = self.present({**catalogue().sources, **self.sources.local})
        return [name for name in names if isinstance(self.origin(name), kind)]

    def with_parts(self, names: Iterable[str]) -> set[str]:
        """Those that are present, and the sources that they are made of."""
        found = set(self.present(names))
        for origin in map(self.origin, list(found)):
            if isinstance(origin, Bundle | Mix):
                found |= self.with_parts(origin.files.values() if isinstance(origin, Bundle) else origin.corpora)
        return found

    def dump_date(self, dump: Dump) -> str:
        return json.loads(self._listing(dump).read_bytes())["date"] if self._listing(dump).exists() else dump.date

    def dump_parts(self, dump: Dump) -> dict[Path, Remote]:
        """Each part's file and address, once the rule `list_dump` has run."""
        remotes = map(Remote.of, json.loads(self._listing(dump).read_bytes())["parts"])
        return {self._results / "work/dumps" / dump_label(dump) / remote.file_name: remote for remote in remotes}

    def _listing(self, dump: Dump) -> Path:
        return self._results / f"dumps/{dump_label(dump)}.json"


def dump_label(dump: Dump) -> str:
    return label(f"{dump.wiki}-{dump.date}", **dump.model_dump(exclude={"wiki", "date"}, exclude_defaults=True))

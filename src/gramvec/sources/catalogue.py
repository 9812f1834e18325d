"""The outside files that config/sources.yaml declares, by name."""

from functools import cache
from typing import Literal

import yaml

from gramvec.errors import GramvecError, did_you_mean
from gramvec.files import shipped
from gramvec.settings import Settings
from gramvec.sources.remote import Checksum, Pick

WIKIPEDIA = "wikipedia"  # not in the catalogue, since each dump lists its own files; a local copy replaces it too


class Package(Settings):
    file: str
    checksum: Checksum


class Packaged(Pick):
    package: str
    differs: str = ""
    """How this copy differs in content from the source; if it does, it is a stand-in."""


class Source(Settings):
    credit: str
    licence: str
    url: str | None = None
    mirrors: tuple[str, ...] = ()
    """Other URLs with the same checksum."""
    checksum: Checksum | None = None
    """If none is known, the checksum at first fetch is recorded."""
    member: str | None = None
    """The one file wanted from the archive at `url`."""
    packaged: Packaged | None = None
    bundle: dict[str, str] = {}
    """In place of a URL: file names, and the sources that make up a zip under them."""
    interleave: tuple[str, ...] = ()
    """In place of a URL: corpora that are mixed evenly."""
    encoding: str = "utf-8"
    """Of a corpus as it is published."""
    encoding_errors: Literal["strict", "replace"] = "strict"
    """`replace` for a corpus that may hold stray bytes, which its user could not mend."""
    dump: bool = False
    """A MediaWiki dump, which needs extraction."""
    dictionary: str | None = None
    """The stage that reads it into entries. With one, its name is a value of the setting `knowledge`."""
    data: str | None = None
    """Its place in a data folder."""


class Catalogue(Settings):
    packages: dict[str, Package]
    sources: dict[str, Source]


@cache
def catalogue() -> Catalogue:
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return Catalogue.of(yaml.load(shipped("config/sources.yaml").read_bytes(), loader))


def declared(name: str) -> Source:
    """The catalogue's entry, or an error with the nearest name."""
    sources = catalogue().sources
    if name not in sources:
        raise GramvecError(f"unknown source {name!r}{did_you_mean(name, [*sources, WIKIPEDIA], 0.6)}")
    return sources[name]

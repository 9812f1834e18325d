"""What to download, and what to take from it. Planning imports this without the HTTP libraries."""

from typing import Annotated, Self
from urllib.parse import urlsplit

from pydantic import Field, model_validator

from gramvec.settings import Settings

Checksum = Annotated[str, Field(pattern=r"^(sha256:[0-9a-f]{64}|sha1:[0-9a-f]{40}|md5:[0-9a-f]{32})$")]


class Remote(Settings):
    name: str
    """Of the source, for messages."""
    url: str | None = None
    file: str | None = None
    """In place of a URL, the name of an archive on the package index."""
    checksum: Checksum | None = None
    mirrors: tuple[str, ...] = ()
    """Other URLs of the same bytes, tried in order."""

    @model_validator(mode="after")
    def _mirrors_are_checked(self) -> Self:
        if self.mirrors and not self.checksum:
            raise ValueError("mirrors need a checksum, or the result would depend on which host is up")
        return self

    @property
    def file_name(self) -> str:
        return self.file or urlsplit(self.url or "").path.rpartition("/")[2] or "download"


class Pick(Settings):
    """A part of an archive; each value is a glob for the end of a member's name."""

    member: str | None = None
    """One file."""
    members: str | None = None
    """Several files, which become a zip."""
    arrays: tuple[str, str] | None = None
    """Words (Parquet) and their vectors (.npy), which become a GloVe text file."""

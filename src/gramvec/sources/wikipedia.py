"""Which files make up a Wikipedia dump. The listing is fetched once and kept, so later plans work offline.

Wikimedia publishes in two layouts. The older, deprecated one has a dumpstatus.json, and files of articles alone.
Its successor, the Content File Exports, has a SHA256SUMS, and files of all pages.
"""

import hashlib
import json
import re
from typing import Annotated, Any

from pydantic import Field, field_validator

from gramvec.errors import GramvecError
from gramvec.files import atomic, cache_folder
from gramvec.progress import log
from gramvec.settings import Settings
from gramvec.sources.catalogue import WIKIPEDIA
from gramvec.sources.remote import Remote

_JOBS = ("articlesdump", "articlesmultistreamdump")  # the same pages; either may finish first


class Dump(Settings):
    wiki: Annotated[str, Field(pattern=r"^[a-z0-9_]+$")]
    """Such as `enwiki` or `simplewiki`."""
    date: Annotated[str, Field(pattern=r"^(latest|\d{8})$")] = "latest"
    """YYYYMMDD, or `latest`: the newest finished dump at first use."""
    mirror: Annotated[str, Field(pattern=r"^https?://")] = "https://dumps.wikimedia.org"
    """The site that holds the dumps."""
    max_parts: Annotated[int, Field(ge=1)] | None = None
    """Use only the first parts."""

    @field_validator("date", mode="before")
    @classmethod
    def _as_digits(cls, date: Any) -> str:
        return str(date).replace("-", "")  # YAML reads 20240801 as a number and 2024-08-01 as a date

    @property
    def url(self) -> str:
        return f"{self.mirror.rstrip('/')}/{self.wiki}/"

    @property
    def exports_url(self) -> str:
        return f"{self.mirror.rstrip('/')}/other/mediawiki_content_current/{self.wiki}/"


def listing(dump: Dump) -> tuple[str, list[Remote]]:
    """The dump's date, and its parts in the order of their pages."""
    site = hashlib.sha256(dump.url.encode()).hexdigest()[:8]
    kept = cache_folder() / "dumps" / f"{dump.wiki}-{dump.date}-{site}.json"
    if not kept.exists():
        from filelock import FileLock

        kept.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(kept.with_suffix(".lock")):
            if not kept.exists():
                found = _look_up(dump)
                with atomic(kept) as new:
                    new.write_text(json.dumps(found, indent=1), encoding="utf-8")
                log.info("Using %s of %s; its list of files is kept in %s", dump.wiki, found["date"], kept)
    found = json.loads(kept.read_bytes())
    folder = _folder(dump, found["date"], found.get("export", False))
    parts = [Remote(name=WIKIPEDIA, url=folder + name, checksum=checksum) for name, checksum in found["files"].items()]
    return found["date"], parts[: dump.max_parts]


def _folder(dump: Dump, date: str, export: bool) -> str:
    return f"{dump.exports_url}{date[:4]}-{date[4:6]}-{date[6:]}/xml/bzip2/" if export else f"{dump.url}{date}/"


def _look_up(dump: Dump) -> dict[str, Any]:
    """The newest finished dump. Of two with one date, the older layout's is the smaller."""
    if dump.date == "latest":
        dates = {False: _dates_at(dump.url), True: _dates_at(dump.exports_url)}
    else:
        dates = {False: {dump.date}, True: {dump.date}}
    for date in sorted(dates[False] | dates[True], reverse=True):
        for export in (False, True):
            if date in dates[export] and (files := _files_at(_folder(dump, date, export), export)):
                return {"date": date, "export": export, "files": files}
    if dump.date == "latest":
        raise GramvecError(f"there is no finished dump of {dump.wiki} at {dump.mirror}; check the wiki's name")
    raise GramvecError(
        f"there is no finished dump of {dump.wiki} at {dump.mirror} for {dump.date}; "
        "old dumps are removed, so try `date: latest`"
    )


def _dates_at(url: str) -> set[str]:
    from gramvec.sources.connection import page

    links = re.findall(r"(\d{4})-?(\d\d)-?(\d\d)/?[\"']", (page(WIKIPEDIA, url) or b"").decode("latin-1"))
    return set(map("".join, links))


def _files_at(folder: str, export: bool) -> dict[str, str | None]:
    from gramvec.sources.connection import DownloadError, page

    url = folder + ("SHA256SUMS" if export else "dumpstatus.json")
    if not (content := page(WIKIPEDIA, url)):
        return {}
    try:
        return _exported_files(content.decode()) if export else article_files(json.loads(content))
    except ValueError, AttributeError:
        raise DownloadError(WIKIPEDIA, url, "this is not a dump's list of files") from None


def _exported_files(sums: str) -> dict[str, str | None]:
    """Name and checksum of each file in a SHA256SUMS, which an export has only once it is finished."""
    checksums = {}
    for line in filter(str.strip, sums.splitlines()):
        if not (match := re.fullmatch(r"([0-9a-f]{64})\s+\*?(\S+)", line.strip())):
            raise ValueError(line)
        checksums[match[2].removeprefix("./")] = f"sha256:{match[1]}"
    return {name: checksums[name] for name in sorted(checksums, key=_numbers) if ".xml" in name}


def article_files(status: dict[str, Any]) -> dict[str, str | None]:
    """Name and checksum of each file of articles in a dumpstatus.json; none if they are unfinished."""
    for job in (status.get("jobs", {}).get(name, {}) for name in _JOBS):
        if job.get("status") == "done" and (files := job.get("files")):
            names = sorted((name for name in files if ".xml" in name), key=_numbers)
            return {name: files[name].get("sha1") and f"sha1:{files[name]['sha1']}" for name in names}
    return {}


def _numbers(name: str) -> list[int]:
    return [int(digits) for digits in re.findall(r"\d+", name)]

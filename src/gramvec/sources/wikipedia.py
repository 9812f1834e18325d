"""Which files make up a Wikipedia dump. The listing is fetched once and kept, so later plans work offline."""

import hashlib
import json
import re
from typing import Annotated, Any

from pydantic import Field, field_validator

from gramvec.errors import GramvecError
from gramvec.files import atomic, cache_folder
from gramvec.progress import log
from gramvec.settings import Settings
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
    parts = [
        Remote(name="wikipedia", url=f"{dump.url}{found['date']}/{name}", checksum=checksum)
        for name, checksum in found["files"].items()
    ]
    return found["date"], parts[: dump.max_parts]


def _look_up(dump: Dump) -> dict[str, Any]:
    from gramvec.sources.transfer import DownloadError, page

    url, dates = dump.url, [dump.date]
    try:
        if dump.date == "latest":
            dates = sorted(
                set(re.findall(r"(\d{8})/?[\"']", (page("wikipedia", url) or b"").decode("latin-1"))), reverse=True
            )
        for date in dates:
            url = f"{dump.url}{date}/dumpstatus.json"
            if files := article_files(json.loads(page("wikipedia", url) or "{}")):
                return {"date": date, "files": files}
    except (ValueError, AttributeError):
        raise DownloadError("wikipedia", url, "this is not a dump's status file") from None
    advice = "check the wiki's name" if dump.date == "latest" else "old dumps are removed, so try `date: latest`"
    raise GramvecError(f"there is no finished dump of {dump.wiki} at {url}; {advice}")


def article_files(status: dict[str, Any]) -> dict[str, str | None]:
    """Name and checksum of each file of articles in a dumpstatus.json; none if they are unfinished."""
    for job in (status.get("jobs", {}).get(name, {}) for name in _JOBS):
        if job.get("status") == "done" and (files := job.get("files")):
            names = sorted((name for name in files if ".xml" in name), key=_numbers)
            return {name: files[name].get("sha1") and f"sha1:{files[name]['sha1']}" for name in names}
    return {}


def _numbers(name: str) -> list[int]:
    return [int(digits) for digits in re.findall(r"\d+", name)]

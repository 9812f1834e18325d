"""Asking a server politely: we say who we are, open few connections, and wait when it tells us to."""

import hashlib
import os
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import cycle
from urllib.parse import quote, urlsplit

import requests
import urllib3
from filelock import FileLock, Timeout

from gramvec import __version__
from gramvec.errors import GramvecError
from gramvec.files import cache_folder
from gramvec.progress import log

CONNECTIONS = 3  # to one host; Wikimedia allows no more from one address
PAUSES = (0.5, 2.0, 8.0, 30.0)  # seconds before each new try; a try that gains bytes starts the list again
PATIENCE = 3600  # seconds of waiting for a server that says it is busy
TIMEOUT = (10, 60)  # seconds to connect, and of silence
_TEMPORARY = {408, 429, 500, 502, 503, 504}


class DownloadError(GramvecError):
    def __init__(self, name: str, url: str, reason: str) -> None:
        super().__init__(
            f"cannot download {name} from {without_password(url)}: {reason}. To use a local copy, "
            f"give it as `--source {name}=PATH`, or in a study as `sources: {{{name}: PATH}}`"
        )
        self.url, self.reason = without_password(url), reason


def headers() -> dict[str, str]:
    """Wikimedia asks for a version and a contact. Without `identity`, ranges would count compressed bytes."""
    contact = quote(os.environ.get("GRAMVEC_CONTACT", ""), safe=" @:/+;")
    agent = f"gramvec/{__version__} ({contact or 'word vector toolkit'}) requests/{requests.__version__}"
    return {"User-Agent": agent, "Accept-Encoding": "identity"}


def page(name: str, url: str) -> bytes | None:
    """A small listing, or None if the server has no such page."""

    def get() -> bytes | None:
        response = requests.get(url, headers=headers(), timeout=TIMEOUT)
        if response.status_code == requests.codes.not_found:
            return None
        response.raise_for_status()
        return response.content

    return retried(name, url, get)


def retried[Result](name: str, url: str, attempt: Callable[[], Result], gained: Callable[[], int] = int) -> Result:
    """Repeat a request while there is hope. `gained` gives the bytes that have come so far."""
    failures, waited, most = 0, 0.0, gained()
    with _turn_at(url):
        while True:
            try:
                return attempt()
            except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
                if gained() > most:
                    failures, waited, most = 0, 0.0, gained()
                if (pause := _pause_asked(error)) is not None:
                    waited += pause
                    if waited > PATIENCE:
                        raise DownloadError(name, url, "the server is busy, and asks us to come back later") from None
                    log.info("%s is busy; trying again in %.0f s", urlsplit(url).hostname, pause)
                elif failures < _retries_for(error, most):
                    pause = PAUSES[failures]
                    failures += 1
                else:
                    raise DownloadError(name, url, _reason(error)) from None
                time.sleep(pause)


def without_password(url: str) -> str:
    return re.sub(r"//[^/]*@", "//", url, count=1)


@contextmanager
def _turn_at(url: str) -> Iterator[None]:
    """Hold one of a host's CONNECTIONS locks, which all jobs that share the cache compete for."""
    folder = cache_folder() / "connections"
    folder.mkdir(parents=True, exist_ok=True)
    host = hashlib.sha256(str(urlsplit(url).hostname).encode()).hexdigest()[:12]
    for lock in cycle(FileLock(folder / f"{host}-{number}.lock") for number in range(CONNECTIONS)):
        with suppress(Timeout):
            lock.acquire(timeout=0.05)
            break
    try:
        yield
    finally:
        lock.release()


def _pause_asked(error: Exception) -> float | None:
    """The seconds to wait, if the server says that it is busy."""
    if not isinstance(error, requests.HTTPError) or error.response is None or _status(error) not in _TEMPORARY:
        return None
    with suppress(KeyError, urllib3.exceptions.InvalidHeader):
        return max(1.0, urllib3.Retry().parse_retry_after(error.response.headers["Retry-After"]))
    return max(1.0, PAUSES[-1]) if _status(error) == requests.codes.too_many_requests else None


def _retries_for(error: Exception, gained: int) -> int:
    if (status := _status(error)) and status not in _TEMPORARY:
        return 0
    return 1 if _never_connected(error) and not gained else len(PAUSES)


def _status(error: Exception) -> int:
    return error.response.status_code if isinstance(error, requests.HTTPError) and error.response is not None else 0


def _reason(error: Exception) -> str:
    """A few words in place of the HTTP library's chain of causes."""
    if _status(error) == requests.codes.forbidden and not os.environ.get("GRAMVEC_CONTACT"):
        return "the server answered with status 403 (Wikimedia may want your e-mail address, in GRAMVEC_CONTACT)"
    if status := _status(error):
        return f"the server answered with status {status}"
    if isinstance(error, requests.exceptions.SSLError):
        return "no secure connection could be made"
    return "the host cannot be reached" if _never_connected(error) else "the connection keeps breaking"


def _never_connected(error: Exception) -> bool:
    return isinstance(error, requests.ConnectionError) and isinstance(error.args[0], urllib3.exceptions.MaxRetryError)

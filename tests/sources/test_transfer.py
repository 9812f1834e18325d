import hashlib
import json
import random
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from email.utils import formatdate
from types import SimpleNamespace

import pytest

from gramvec import __version__
from gramvec.errors import GramvecError
from gramvec.sources import connection
from gramvec.sources.remote import Remote
from gramvec.sources.transfer import download

CONTENT = random.Random(1).randbytes(2**21)
CHECKSUM = f"sha256:{hashlib.sha256(CONTENT).hexdigest()}"


@pytest.fixture
def remote(site):
    site.files["/a.bin"] = CONTENT
    return Remote(name="text8", url=f"{site.url}/a.bin", checksum=CHECKSUM)


def unchecked(remote):
    return remote.model_copy(update={"checksum": None})


def test_a_cached_file_needs_no_request_unless_it_is_spoilt(site, remote):
    path = download(remote)
    assert download(remote) == path and len(site.requests) == 1
    path.write_bytes(b"spoilt")
    assert download(remote).read_bytes() == CONTENT


@pytest.mark.parametrize("form", [lambda remote: remote, unchecked])
def test_dropped_connections_resume_for_as_long_as_they_gain(site, remote, form):
    site.faults = ["drop"] * 5
    assert download(form(remote)).read_bytes() == CONTENT
    starts = [start for _, start in site.requests]
    assert len(starts) == 6 and starts == sorted(set(starts))


@pytest.mark.parametrize("faults", [["wrong"], ["drop", "wrong"], [503, 502, "drop"]])
@pytest.mark.parametrize("ranges", [True, False])
def test_passing_faults_are_overcome(site, remote, faults, ranges):
    site.faults, site.ranges = list(faults), ranges
    assert download(remote).read_bytes() == CONTENT


@pytest.mark.parametrize(
    ("faults", "reason", "tries"), [(["wrong"] * 9, "its checksum is", 2), ([503] * 9, "503", 4), ([403], "403", 1)]
)
def test_lasting_faults_leave_no_file(site, remote, tmp_path, faults, reason, tries):
    site.faults = list(faults)
    with pytest.raises(GramvecError, match=reason):
        download(remote)
    assert len(site.requests) == tries and not list(tmp_path.rglob("a.bin"))


def test_a_later_run_resumes(site, remote):
    site.faults = ["drop", 403]
    with pytest.raises(GramvecError):
        download(remote)
    assert download(remote).read_bytes() == CONTENT and site.requests[-1][1] == len(CONTENT) // 2


def test_a_run_killed_just_before_renaming_is_finished(site, remote):
    path = download(remote)
    path.rename(f"{path}.partial")
    assert download(remote).read_bytes() == CONTENT and site.requests[-1][1] == len(CONTENT)


def test_two_versions_are_never_spliced(site, remote):
    site.faults = ["drop", 403]
    with pytest.raises(GramvecError):
        download(unchecked(remote))
    site.files["/a.bin"] = CONTENT[::-1]
    assert download(unchecked(remote)).read_bytes() == CONTENT[::-1]


def test_the_first_fetch_sets_the_checksum(site, remote):
    path = download(unchecked(remote))
    [record] = path.parent.glob("*.json")
    assert json.loads(record.read_text())["checksum"] == CHECKSUM
    path.unlink()
    site.files["/a.bin"] = b"another file"
    with pytest.raises(GramvecError, match="as at first fetch"):
        download(unchecked(remote))
    record.unlink()
    assert download(unchecked(remote)).read_bytes() == b"another file"


def test_a_sign_in_page_is_not_recorded_as_the_file(site, remote):
    site.files["/a.bin"] = b"<html>Sign in</html>"
    with pytest.raises(GramvecError, match="web page"):
        download(unchecked(remote))


def test_without_a_network_the_error_says_what_to_do(site, monkeypatch):
    monkeypatch.setattr("gramvec.sources.transfer.TIMEOUT", 1)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{deaf.getsockname()[1]}/text8.zip"
        with pytest.raises(GramvecError) as error:
            download(Remote(name="text8", url=f"http://me:secret@{place}"))
    assert f"text8 from http://{place}: the host cannot be reached" in str(error.value)
    assert "sources: {text8: PATH}" in str(error.value)


@pytest.fixture
def pauses(monkeypatch):
    monkeypatch.setattr(connection, "time", SimpleNamespace(sleep=(pauses := []).append))
    return pauses


@pytest.mark.parametrize("as_date", [False, True])
@pytest.mark.parametrize("status", [429, 503])
def test_a_busy_server_is_given_the_time_it_asks(site, remote, pauses, status, as_date):
    site.faults, site.retry_after = [status] * 8, formatdate(time.time() + 120, usegmt=True) if as_date else "120"
    assert download(remote).read_bytes() == CONTENT
    assert len(pauses) == 8 and all(90 < pause <= 120 for pause in pauses)


@pytest.mark.parametrize("retry_after", [None, "soon"])
def test_too_many_requests_is_no_failure(site, remote, pauses, retry_after):
    site.faults, site.retry_after = [429] * 8, retry_after
    assert download(remote).read_bytes() == CONTENT and len(pauses) == 8


def test_a_server_that_stays_busy_is_given_up(site, remote, pauses):
    site.faults, site.retry_after = [429] * 9, "1500"
    with pytest.raises(GramvecError, match="server is busy"):
        download(remote)
    assert pauses == [1500, 1500]


def test_a_host_gets_three_connections_at_most(site):
    site.files |= {f"/{number}": b"x" for number in range(6)}
    release = threading.Event()
    site.on_request = lambda: release.wait(60)
    with ThreadPoolExecutor(6) as pool:
        files = [pool.submit(download, Remote(name="wikipedia", url=site.url + path)) for path in site.files]
        deadline = time.monotonic() + 30
        while len(site.requests) < 3 and time.monotonic() < deadline:
            time.sleep(0.01)
        time.sleep(0.3)
        at_once = len(site.requests)
        release.set()
    assert at_once == 3 and [file.result().read_bytes() for file in files] == [b"x"] * 6


def test_the_agent_has_a_version_and_the_contact(site, remote, monkeypatch):
    monkeypatch.setenv("GRAMVEC_CONTACT", "zoë@example.org")
    download(remote)
    assert site.agents[0].startswith(f"gramvec/{__version__} (zo%C3%AB@example.org)")


def test_mirrors_are_tried_until_one_has_the_right_bytes(site, remote):
    site.files["/other.bin"] = CONTENT[::-1]
    mirrors = (f"{site.url}/other.bin", remote.url, f"{site.url}/unasked.bin")
    assert (
        download(Remote(name="a", url=f"{site.url}/gone", mirrors=mirrors, checksum=CHECKSUM)).read_bytes() == CONTENT
    )
    assert [path for path, _ in site.requests] == ["/gone", "/other.bin", "/other.bin", "/a.bin"]
    with pytest.raises(GramvecError, match="mirrors need a checksum"):
        Remote.of({"name": "a", "url": remote.url, "mirrors": mirrors})


@pytest.mark.slow
def test_processes_at_once_share_one_download(site, remote):
    site.faults = ["drop"]
    code = f"from gramvec.sources.transfer import *; print(download(Remote(**{remote.model_dump()!r})).stat().st_size)"
    runs = [subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) for _ in range(3)]
    assert [int(run.communicate()[0]) for run in runs] == [len(CONTENT)] * 3
    assert [start for _, start in site.requests] == [0, len(CONTENT) // 2]

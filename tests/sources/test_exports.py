"""Wikimedia's Content File Exports, alone and beside the older dumps."""

import hashlib
import json

import pytest

from gramvec.errors import GramvecError
from gramvec.sources.transfer import download
from gramvec.sources.wikipedia import Dump, listing

ROOT = "/other/mediawiki_content_current/xxwiki/"


def publish_export(site, date, finished=True):
    folder, sums = f"{ROOT}{date}/xml/bzip2/", ""
    for pages in "p100p999", "p9p99":
        name = f"xxwiki-{date}-{pages}.xml.bz2"
        site.files[folder + name] = pages.encode()
        sums += f"{hashlib.sha256(pages.encode()).hexdigest()}  {name}\n"
    if finished:
        site.files[folder + "SHA256SUMS"] = sums.encode()
    site.files[ROOT] = site.files.get(ROOT, b"<html>") + f'<a href="{date}/">{date}/</a>'.encode()


def publish_older_dump(site, date):
    job = {"status": "done", "files": {"old.xml.bz2": {"sha1": "0" * 40}}}
    site.files[f"/xxwiki/{date}/dumpstatus.json"] = json.dumps({"jobs": {"articlesdump": job}}).encode()
    site.files["/xxwiki/"] = f'<html><a href="{date}/">'.encode()


@pytest.mark.parametrize("date", ["latest", 20261001, "2026-10-01"])
def test_a_finished_export_comes_in_page_order(site, date):
    publish_older_dump(site, "20260801")
    publish_export(site, "2026-10-01")
    publish_export(site, "2026-11-01", finished=False)
    found, parts = listing(Dump.of({"wiki": "xxwiki", "date": date, "mirror": site.url}))
    assert found == "20261001" and [download(part).read_bytes() for part in parts] == [b"p9p99", b"p100p999"]


def test_of_one_date_the_smaller_layout_is_taken_and_an_outage_changes_no_choice(site):
    publish_older_dump(site, "20261001")
    publish_export(site, "2026-10-01")
    dump = Dump(wiki="xxwiki", date="20261001", mirror=site.url)
    site.faults = [503] * 4
    with pytest.raises(GramvecError, match="503"):
        listing(dump)
    assert [part.file_name for part in listing(dump)[1]] == ["old.xml.bz2"]


def test_a_web_page_is_not_taken_for_the_list(site):
    publish_export(site, "2026-10-01")
    site.files[f"{ROOT}2026-10-01/xml/bzip2/SHA256SUMS"] = b"<html>Sign in</html>"
    with pytest.raises(GramvecError, match="not a dump's list of files"):
        listing(Dump(wiki="xxwiki", mirror=site.url))

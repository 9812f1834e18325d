import bz2
import hashlib
import io
import json
import lzma
import zipfile

import numpy as np
import pytest
from mirror import dump_of
from stages import stage

from gramvec.corpus.archives import members
from gramvec.corpus.read import read_text
from gramvec.errors import GramvecError
from gramvec.job import Job
from gramvec.settings import Reading
from gramvec.sources.catalogue import Catalogue, catalogue
from gramvec.sources.download import download
from gramvec.sources.extract import extract
from gramvec.sources.obtain import source_file
from gramvec.sources.origins import Sources
from gramvec.sources.remote import Pick
from gramvec.sources.unpack import unpack
from gramvec.sources.wikipedia import Dump, article_files, listing


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def text_of(*files):
    return b"".join(read_text(list(files), Reading())).decode()


@pytest.fixture
def small_catalogue(site, monkeypatch):
    wheel = "sets-1.0-py3-none-any.whl"
    content = zipped({"x/same.txt": "same", "x/near.txt": "near", "x/a.txt": "a\n" * 64, "x/b.txt": "b\n" * 128})
    site.files |= {"/simple/sets/": f'<html><a href="/{wheel}">{wheel}</a>'.encode(), f"/{wheel}": content}
    site.files |= {"/near.txt": b"real", "/only.txt": b"only", "/big.zip": zipped({"v.1.txt": "1", "v.2.txt": "2"})}
    entries = {
        "same": {"url": f"{site.url}/same.txt", "packaged": {"package": "sets", "member": "same.txt"}},
        "near": {
            "url": f"{site.url}/near.txt",
            "data": "eval/near.txt",
            "packaged": {"package": "sets", "member": "near.txt", "differs": "one score"},
        },
        "only": {"url": f"{site.url}/only.txt"},
        "big": {"url": f"{site.url}/big.zip", "member": "v.2.txt"},
        "both": {"bundle": {"n.txt": "near", "o.txt": "only"}},
        "a": {"packaged": {"package": "sets", "members": "a.txt"}},
        "b": {"packaged": {"package": "sets", "member": "b.txt"}},
        "mix": {"interleave": ["a", "b"]},
    }
    small = Catalogue.of(
        {
            "packages": {"sets": {"file": wheel, "checksum": f"sha256:{hashlib.sha256(content).hexdigest()}"}},
            "sources": {name: {"credit": "Us", "licence": "MIT", **entry} for name, entry in entries.items()},
        }
    )
    monkeypatch.setattr("gramvec.sources.catalogue.catalogue", lambda: small)
    monkeypatch.setattr("gramvec.sources.origins.catalogue", lambda: small)


def test_every_shipped_source_can_be_planned_without_a_network():
    home, packaged = Sources(), Sources(packaged=True)
    assert [name for name in catalogue().sources if not home.available(name)] == ["ukwac"]
    assert all(home.origin(name).suffix for name in catalogue().sources if name != "ukwac")
    assert all(packaged.origin(name).remote.url is None for name in ("sst", "gcide", "tagger", "men"))
    assert [home.origin(name).suffix for name in ("westbury", "gcide", "text8", "men-dev", "glove-6b-100d")] == [
        ".txt.bz2",
        ".tar.xz",
        ".zip",
        ".dev",
        ".txt",
    ]
    assert not packaged.available("yp-130") and "two classes" in packaged.note("sst") and not home.differs("sst")


def test_checksums_are_those_of_the_real_files(data):
    checked = {
        name: source.checksum == f"sha256:{hashlib.sha256((data / source.data).read_bytes()).hexdigest()}"
        for name, source in catalogue().sources.items()
        if source.checksum and (source.data or "").startswith("eval/")
    }
    assert len(checked) == 20 and all(checked.values())


@pytest.mark.usefixtures("small_catalogue")
class TestChoice:
    def test_a_packaged_copy_is_used_unasked_only_if_it_is_the_same(self, tmp_path):
        assert [source_file(Sources(), name, tmp_path).read_text() for name in ("same", "near", "big")] == [
            "same",
            "real",
            "2",
        ]
        assert source_file(Sources(packaged=True), "near", tmp_path).read_text() == "near"
        assert dict(members(source_file(Sources(), "both", tmp_path), "*")) == {"n.txt": b"real", "o.txt": b"only"}
        with pytest.raises(GramvecError, match="only has no copy on the package index"):
            Sources(packaged=True).origin("only")

    def test_outside_a_study_the_choice_does_not_depend_on_hosts(self, site, tmp_path, monkeypatch):
        monkeypatch.delenv("GRAMVEC_DATA", raising=False)
        chosen = Sources.outside_study()
        assert source_file(chosen, "near", tmp_path).read_text() == "near" and "/near.txt" not in dict(site.requests)
        assert chosen.note("near") == "Us (stand-in: one score)"
        assert source_file(chosen, "only", tmp_path).read_text() == "only"
        del site.files["/near.txt"]
        with pytest.raises(GramvecError, match="cannot download near"):
            source_file(Sources.outside_study(originals=True), "near", tmp_path)

    def test_replacements_come_first(self, site, tmp_path):
        (tmp_path / "eval").mkdir()
        (tmp_path / "eval/near.txt").write_text("in the folder")
        (tmp_path / "mine.zip").write_bytes(zipped({"v.2.txt": "mine"}))
        chosen = Sources({"big": tmp_path / "mine.zip", "same": f"{site.url}/only.txt"}, True, tmp_path)
        texts = [source_file(chosen, name, tmp_path).read_text() for name in ("near", "big", "same")]
        assert texts == ["in the folder", "mine", "only"] and not chosen.differs("near")
        assert chosen.note("big") == "Us (replaced by mine.zip)"

    def test_slips_are_named(self, tmp_path):
        with pytest.raises(GramvecError, match="did you mean 'near'"):
            Sources({"naer": tmp_path})
        with pytest.raises(GramvecError, match=r"local copy of near, .*gone, does not exist"):
            Sources({"near": tmp_path / "gone"}).origin("near")

    def test_each_half_of_a_mix_has_its_share(self, tmp_path):
        units = text_of(source_file(Sources(), "mix", tmp_path)).split()
        assert (len(units), units[:96].count("a"), units.count("a")) == (192, 32, 64)


def test_arrays_become_glove_text(tmp_path):
    import pyarrow.parquet

    pyarrow.parquet.write_table(pyarrow.table({"word": ["the", "100%"]}), tmp_path / "w.parquet")
    np.save(tmp_path / "v.npy", np.array([[0.418, -1.2e-05], [1, 0.123456]], np.float32))
    unpack(tmp_path / "out", Job(), archive=tmp_path, pick=Pick(arrays=("w.parquet", "v.npy")))
    assert (tmp_path / "out").read_text() == "the 0.418 -1.2e-05\n100% 1 0.12346\n"


def publish_dump(site, date, status="done"):
    files = {}
    for number in (10, 2):
        name = f"xxwiki-{date}-pages-articles{number}.xml-p{number}p99.bz2"
        content = bz2.compress(dump_of([(f"Part{number}", 0, "Some text.")]).encode())
        site.files[f"/xxwiki/{date}/{name}"] = content
        files[name] = {"sha1": hashlib.sha1(content).hexdigest()}
    jobs = {"articlesdump": {"status": status, "files": files}, "other": {"status": "waiting"}}
    site.files[f"/xxwiki/{date}/dumpstatus.json"] = json.dumps({"jobs": jobs}).encode()
    site.files["/xxwiki/"] = site.files.get("/xxwiki/", b"<html>") + f'<a href="{date}/">{date}/</a>'.encode()


def test_the_latest_finished_dump_is_read_in_page_order_and_stays(site, tmp_path):
    for date, status in ("20240701", "done"), ("20240801", "done"), ("20240901", "in-progress"):
        publish_dump(site, date, status)
    site.faults = ["drop", 503]
    date, parts = listing(dump := Dump(wiki="xxwiki", mirror=site.url))
    texts = [stage(extract, tmp_path, dump=stage(download, tmp_path, remote=part)) for part in parts]
    assert (date, text_of(*texts).split()) == ("20240801", ["Part2", "Some", "text.", "Part10", "Some", "text."])
    site.files.clear()
    assert listing(dump) == (date, parts)


def test_a_removed_dump_is_explained(site):
    with pytest.raises(GramvecError, match=r"no finished dump of xxwiki at .*20200101.*date: latest"):
        listing(Dump.of({"wiki": "xxwiki", "date": 20200101, "mirror": site.url}))


def test_a_real_status_file(data):
    files = article_files(json.loads(lzma.decompress((data / "dumps/enwiki-20240801-dumpstatus.json.xz").read_bytes())))
    first_pages = [int(name.split("-p")[-1].split("p")[0]) for name in files]
    assert len(files) == 67 and first_pages == sorted(first_pages)
    assert next(iter(files.values())) == "sha1:878ff941109da4dbb8246fd2e24f416de3ea243c"

import bz2
import gzip
import io
import lzma
import tarfile
import zipfile

import pytest
from units import TEXT, UNITS, units_in
from xopen import xopen

from gramvec.corpus.archives import members
from gramvec.errors import GramvecError


@pytest.mark.parametrize("packing", ["gz", "bz2", "xz", "zst"])
def test_compression_is_told_by_content_and_must_be_whole(units, tmp_path, packing):
    with xopen(path := tmp_path / f"a.{packing}", "w", threads=0) as file:
        file.write(TEXT)
    assert units(path.read_bytes(), "misnamed.txt") == units(TEXT, f"unpacked.{packing}") == UNITS
    with pytest.raises(GramvecError, match=r"cut\.txt is damaged or cut short"):
        units(path.read_bytes()[:-6], "cut.txt")


def test_archives(tmp_path, caplog):
    files = {"d/a.txt": UNITS[0].encode(), "d/b.txt.gz": gzip.compress(UNITS[1].encode()), "d/.x": b"x", "c.pdf": b"y"}
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive, tarfile.open(tmp_path / "a.tgz", "w:gz") as tar:
        for name, content in reversed(files.items()):
            archive.writestr(name, content)
        for name, content in files.items():
            (item := tarfile.TarInfo(f"./{name}")).size = len(content)
            tar.addfile(item, io.BytesIO(content))
    for path in tmp_path / "a.zip", tmp_path / "a.tgz":
        assert units_in(path) == UNITS and "c.pdf" in caplog.messages[-1] and "d/.x" in caplog.messages[-1]
        assert list(members(path, "?.*")) == [
            ("c.pdf", b"y"),
            ("d/a.txt", UNITS[0].encode()),
            ("d/b.txt.gz", UNITS[1].encode()),
        ]
        path.write_bytes(path.read_bytes()[:-9])
        with pytest.raises(GramvecError, match="cut short"):
            units_in(path)


def test_expansion_has_a_limit(units, monkeypatch):
    monkeypatch.setattr("gramvec.expansion.EXPANSION_ALLOWANCE", 10**5)
    with zipfile.ZipFile(zipped := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", b"a " * 10**6)
    for content in gzip.compress(b"a " * 10**6), zipped.getvalue():
        with pytest.raises(GramvecError, match="unpacks to over 200 times"):
            units(content)


@pytest.mark.parametrize(("pack", "place"), [(lzma.compress, 30), (bz2.compress, 5), (gzip.compress, 20)])
def test_every_stream_of_a_packed_file_is_read_or_refused(units, pack, place):
    one = pack(f"{TEXT}\n".encode())
    assert units(one * 3) == UNITS * 3
    (damaged := bytearray(one * 3))[len(one) + place] ^= 255
    with pytest.raises(GramvecError, match="damaged"):
        units(bytes(damaged))


def test_a_tar_is_read_to_its_end_or_refused(units):
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w", format=tarfile.GNU_FORMAT) as tar:
        for number, unit in enumerate(UNITS):
            (item := tarfile.TarInfo(f"{number}.txt")).size = len(unit.encode())
            tar.addfile(item, io.BytesIO(unit.encode()))
    whole = buffer.getvalue()
    assert units(whole) == UNITS
    cut, flipped, zeroed = whole[:1100], whole[:1027] + b"?" + whole[1028:], whole[:1024] + bytes(512) + whole[1536:]
    for damaged in whole[:1024], cut, flipped, zeroed:
        with pytest.raises(GramvecError, match="damaged or cut short"):
            units(damaged)

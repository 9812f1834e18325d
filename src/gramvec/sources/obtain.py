"""A source's file, for the commands and Python. In a study, rules make these files."""

import hashlib
from pathlib import Path

from gramvec.files import atomic
from gramvec.job import Job
from gramvec.progress import log
from gramvec.sources.origins import Bundle, Download, Member, Mix, Sources


def source_file(sources: Sources, name: str, folder: Path) -> Path:
    """A local copy as it is, or else a file in `folder`, which later calls reuse while its origin stays the same."""
    origin = sources.origin(name)
    if isinstance(origin, Path):
        return origin
    if difference := sources.differs(name):
        log.info("Using the package index's copy of %s: %s", name, difference)
    match origin:
        case Download():
            inputs = []
        case Member(archive):
            inputs = [archive]
        case Bundle(files):
            inputs = [source_file(sources, part, folder) for part in files.values()]
        case Mix(corpora):
            inputs = [source_file(sources, part, folder) for part in corpora]
    versions = [(path.stat().st_size, path.stat().st_mtime_ns) for path in inputs]
    digest = hashlib.sha256(repr((origin, versions)).encode()).hexdigest()[:8]
    path = folder / f"{name}-{digest}{origin.suffix}"
    if not path.exists():
        with atomic(path) as new:
            _make(new, origin, inputs)
    return path


def _make(out: Path, origin: Download | Member | Bundle | Mix, inputs: list[Path]) -> None:
    from gramvec.sources.download import download
    from gramvec.sources.mix import interleave
    from gramvec.sources.unpack import bundle, unpack

    match origin:
        case Download(remote, pick):
            download(out, Job(), remote=remote, pick=pick)
        case Member(archive, pick):
            unpack(out, Job(), archive=archive, pick=pick)
        case Bundle(files):
            bundle(out, Job(), files=dict(zip(files, inputs, strict=True)))
        case Mix():
            interleave(out, Job(), corpora=inputs)

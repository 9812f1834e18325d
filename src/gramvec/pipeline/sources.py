"""The steps that make a source's file."""

from pathlib import Path

from gramvec.pipeline.step import Step
from gramvec.sources.origins import Bundle, Download, Member, Mix, Sources


def fetch_step(download: Download) -> Step:
    params = {"remote": download.remote, "pick": download.pick}
    return Step("sources.download:fetch", params=params, suffix=download.suffix)


def source_step(sources: Sources, name: str) -> Step | Path:
    match origin := sources.origin(name):
        case Download():
            return fetch_step(origin)
        case Member(archive, pick):
            return Step("sources.unpack:unpack", {"archive": archive}, {"pick": pick}, origin.suffix)
        case Bundle(files):
            parts = {file: source_step(sources, part) for file, part in files.items()}
            return Step("sources.unpack:bundle", {"files": parts}, {}, origin.suffix)
        case Mix(corpora):
            mixed = [source_step(sources, part) for part in corpora]
            return Step("sources.mix:interleave", {"corpora": mixed}, {}, origin.suffix)
        case Path():
            return origin

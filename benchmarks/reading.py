"""Files to clean text: plain, `<doc>` and compressed text beside a loop over lines, and extraction of a dump."""

import lzma
import re
import sys
import tempfile
from functools import partial
from html import unescape
from pathlib import Path

from benchmarks.harness import THREADS, Report, data_folder, timed, timed_command
from gramvec.corpus.extract import extract
from gramvec.corpus.read import read_text
from gramvec.job import Job
from gramvec.settings import Reading

DUMP = "dumps/enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2"


def ours(files: list[Path]) -> int:
    return sum(map(len, read_text(files, Reading())))


def line_by_line(files: list[Path]) -> int:
    """The usual script: decode each line, resolve its entities and cut its tags."""
    tag, size = re.compile(r"<[^>]*>"), 0
    for path in files:
        with (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8") as lines:
            size += sum(len(tag.sub(" ", unescape(line)).encode()) for line in lines)
    return size


def main() -> None:
    report, packed = Report("reading"), sorted(data_folder().glob("corpora/enwiki-2015/*.xz"))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with (folder / "doc.txt").open("wb") as doc, (folder / "plain.txt").open("wb") as plain:
            for part in packed:
                doc.write(text := lzma.decompress(part.read_bytes()))
                plain.write(re.sub(rb"</?doc[^\n]*\n", b"", text))
        del text
        tasks = {"plain text": [folder / "plain.txt"], "<doc> text": [folder / "doc.txt"], "<doc> text, xz": packed[:2]}
        for task, files in tasks.items():
            timing, theirs = timed(partial(ours, files)), timed(partial(line_by_line, files))
            report.add(f"read {task}", timing, "Python, line by line", theirs, f"{timing.value / 1e6:.0f} MB, 1 thread")
        dump = data_folder() / DUMP
        timing = timed(lambda: extract(folder / "out.txt", Job(threads=THREADS), dump=dump))
        command = "-m", "wikiextractor.WikiExtractor", "--no-templates", "--processes", THREADS, "-o", "-"
        theirs = timed_command(sys.executable, *command, dump)
        report.add("check and extract a dump", timing, "WikiExtractor alone", theirs, "106 articles")


if __name__ == "__main__":
    main()

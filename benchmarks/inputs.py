"""What features are timed on. No setting or kernel was tuned on these corpora."""

import gzip
import re
from functools import cached_property
from pathlib import Path

import numpy as np

import gramvec
from benchmarks.harness import THREADS, data_folder
from benchmarks.texts import clean_text
from gramvec.corpus.read import read_text
from gramvec.settings import Reading
from gramvec.sources.obtain import source_file
from gramvec.sources.origins import Sources

SIZES = ["small", "large"]
_SMALL_WORDS = 1_000_000
_DUMP_COPIES = {"small": 1, "large": 12}
_RANDOM_ROWS = {"small": 5000, "large": 100_000}


class Inputs:
    def __init__(self, size: str, folder: Path) -> None:
        self.size, self.folder = size, folder
        self.sources = Sources(data_folder=data_folder())

    @cached_property
    def text(self) -> Path:
        """As people have it, with capitals and punctuation: State of the Union speeches, or Simple Wikipedia."""
        path = self.folder / "text.txt"
        if self.size == "large":
            path.write_bytes(b"".join(read_text(sorted(data_folder().glob("corpora/simplewiki-2017/*")), Reading())))
        else:
            speeches = source_file(self.sources, "speeches", self.folder / "sources")
            lines = b"".join(read_text([speeches], Reading())).splitlines(keepends=True)
            words = np.cumsum([len(line.split()) for line in lines])
            path.write_bytes(b"".join(lines[: np.searchsorted(words, _SMALL_WORDS)]))
        return path

    @cached_property
    def clean(self) -> Path:
        return clean_text(self.text, self.folder)

    @cached_property
    def dump(self) -> Path:
        """Pages of the Italian Wikipedia; in the large one, each several times."""
        xml = gzip.decompress((data_folder() / "dumps/itwiki-small.xml.gz").read_bytes())
        head, pages, tail = re.fullmatch(rb"(.*?)( *<page>.*</page>\n)(.*)", xml, re.DOTALL).groups()
        (path := self.folder / "dump.xml.gz").write_bytes(
            gzip.compress(head + pages * _DUMP_COPIES[self.size] + tail, 3)
        )
        return path

    @cached_property
    def model(self) -> Path:
        gramvec.train(self.text, epochs=2, threads=THREADS).save(path := self.folder / "model.safetensors")
        return path

    @cached_property
    def random_vectors(self) -> gramvec.Vectors:
        matrix = np.random.default_rng(1).standard_normal((rows := _RANDOM_ROWS[self.size], 300), np.float32)
        return gramvec.Vectors([f"w{row}" if row % 3 else f"w{row} x" for row in range(rows)], matrix)

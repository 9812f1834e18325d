"""The corpora that comparisons are measured on, and their groups."""

from pathlib import Path

import gramvec
from benchmarks.harness import THREADS, data_folder

FILES = {"sotu": "addresses.csv.xz", "un-debates": "speeches.csv.xz", "coha-usages": "sentences.csv.xz"}
GROUPS = {
    "sotu": {"by": "year", "breaks": "1860,1920,1970"},
    "un-debates": {"by": "year", "breaks": "1970,1990,2005"},
    "coha-usages": {"by": "period"},
}


def corpus_file(name: str) -> Path:
    return data_folder() / "corpora" / name / FILES[name]


def compared(name: str, work: Path) -> gramvec.Comparison:
    return gramvec.compare(corpus_file(name), work_folder=work, threads=THREADS, **GROUPS[name])

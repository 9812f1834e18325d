"""Mixing small corpora, so that any first part of the mix has its share of each."""

from fractions import Fraction
from pathlib import Path

from gramvec.corpus.folders import corpus_files
from gramvec.corpus.read import read_text
from gramvec.job import Job
from gramvec.room import fit
from gramvec.settings import Reading

_RUN = 32  # units that stay together


def interleave(out: Path, job: Job, *, corpora: list[Path]) -> None:
    """Each corpus keeps its order. The texts are held in memory."""
    fit(job, "mixing corpora", 6 * sum(corpus.stat().st_size for corpus in corpora))
    runs = []
    for corpus in corpora:
        units = b"".join(read_text([file.path for file in corpus_files([corpus], Reading())], Reading())).split(b"\n")
        units = [unit + b"\n" for unit in units if unit.strip()]
        runs += [(Fraction(start, len(units)), units[start : start + _RUN]) for start in range(0, len(units), _RUN)]
    with out.open("wb") as file:
        for _, run in sorted(runs, key=lambda run: run[0]):
            file.writelines(run)

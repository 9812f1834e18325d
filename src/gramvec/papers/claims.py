"""Which of the papers' claims hold in a study."""

from collections.abc import Mapping
from pathlib import Path

from gramvec.papers.gram import gram_claims
from gramvec.papers.salience import salience_claims
from gramvec.report.records import read_scores
from gramvec.report.verdicts import Claim

PAPERS = {"Gram paper": gram_claims.CLAIMS, "Salience paper": salience_claims.CLAIMS}


def judge_claims(tables: Mapping[str, Path], figures: Mapping[str, Path]) -> list[Claim]:
    """From the .csv files, by name. A claim whose table or figure the study does not make is left out."""
    files = {f"tables/{name}": path for name, path in tables.items()}
    files |= {f"figures/{name}": path for name, path in figures.items()}
    return [
        Claim(paper, statement, source, *judge(read_scores(files[source])))
        for paper, claims in PAPERS.items()
        for statement, source, judge in claims
        if source in files
    ]

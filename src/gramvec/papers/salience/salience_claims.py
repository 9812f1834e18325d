"""The salience paper's claims, each judged by a study's own table or figure."""

import math
from collections.abc import Callable
from functools import partial

from gramvec.papers.salience.sweep import BASELINE, MEN, MEN_DEV, MEN_TEST, MODELS, SETS, WORDSIM
from gramvec.report.cells import Record
from gramvec.report.records import FEW_PAIRS, first, select
from gramvec.report.verdicts import TOO_LITTLE, Finding, Score, Verdict, beats


def pairs_help(knowledge: str, name: str, records: list[Record]) -> Finding:
    """At the rate picked on MEN's dev split where the study has it, since one picked on the test set flatters."""
    rows, test = select(records, origin="measured", picked_on=MEN_DEV), MEN_TEST if name == MEN else name
    how = f"ρ on {SETS[test]}, at the rate picked on MEN dev"
    if not rows:
        rows, test, how = select(records, origin="measured"), name, "ρ at the best rate, which flatters"
    joint, plain = (first(rows, model=MODELS[kind], set=test) for kind in (knowledge, BASELINE))
    return beats(how, _score("with them", joint), _score("without", plain), joint.get("margin"), 3)


def high_rate_harms(records: list[Record]) -> Finding:
    highest = max(select(records, knowledge="gcide"), key=lambda row: row["rate"], default={})
    plain = _score("without definitions", first(records, knowledge=BASELINE))
    joint = _score(f"with them at rate {highest.get('rate')}", highest)
    return beats(f"ρ on {SETS[WORDSIM]}", plain, joint, highest.get("margin"), 3)


def dimensions_help(records: list[Record]) -> Finding:
    rows = sorted(select(records, knowledge="gcide"), key=lambda row: row["dim"])
    if not rows or any(row["margin"] is None for row in rows):
        return TOO_LITTLE
    if len(rows) == 1:
        return Verdict.UNTESTED, "The study trains these vectors at one size only."
    smallest, *_, largest = (_score(f"at {row['dim']}d", row) for row in rows)
    margin = math.hypot(rows[0]["margin"], rows[-1]["margin"])  # each is against the baseline
    return beats(f"ρ on {SETS[WORDSIM]}", largest, smallest, margin, 3)


_TABLE = "tables/salience-2-similarity"
CLAIMS: list[tuple[str, str, Callable[[list[Record]], Finding]]] = [
    ("Definitions and synonyms improve WordSim-353", _TABLE, partial(pairs_help, "gcide", WORDSIM)),
    ("Definitions and synonyms improve MEN", _TABLE, partial(pairs_help, "gcide", MEN)),
    ("Lists improve WordSim-353", _TABLE, partial(pairs_help, "lists", WORDSIM)),
    ("Lists improve MEN", _TABLE, partial(pairs_help, "lists", MEN)),
    ("Too high a rate for the pairs is worse than none", "figures/salience-2-wordsim", high_rate_harms),
    ("More dimensions improve word similarity", "figures/salience-1-dimension", dimensions_help),
]


def _score(label: str, row: Record) -> Score:
    return Score(label, row["rho"] if (row.get("coverage") or 0) >= FEW_PAIRS else None)

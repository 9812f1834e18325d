"""A paper's claim, and whether a study's own measurements bear it out."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from gramvec.report.cells import Record, mean_and_spread, number

FALSE_DISCOVERIES = 0.05  # the rate at which a comparison's shifts count
Z = 1.96  # standard errors in the margin of a 95% interval
_T = 2.093  # the same, where the error is estimated from the jackknife's 20 parts

Partial = Sequence[float | None]  # a score with each part of the pairs left out


class Verdict(Enum):
    HOLDS = "Holds"
    FAILS = "Does not hold"
    UNCLEAR = "Too close to call"
    UNTESTED = "Not tested"


@dataclass(frozen=True)
class Claim:
    paper: str
    statement: str
    source: str  # the table or figure, as in tables/gram-1-analogy
    verdict: Verdict
    evidence: str


class Score(NamedTuple):
    label: str
    value: float | None


Finding = tuple[Verdict, str]
TOO_LITTLE: Finding = Verdict.UNTESTED, "The study lacks the test, or its vocabulary covers too little of it."


def beats(test: str, score: Score, control: Score, margin: float | None, digits: int, allowance: float = 0) -> Finding:
    """Whether a score is above its control, or at most `allowance` below, by more than their difference's margin."""
    if score.value is None or control.value is None or margin is None:
        return TOO_LITTLE
    lead = score.value - control.value + allowance
    verdict = Verdict.HOLDS if lead > margin else Verdict.FAILS if lead < -margin else Verdict.UNCLEAR
    ours, theirs, noise = (number(value, digits) for value in (score.value, control.value, margin))
    return verdict, f"{test}: {ours} {score.label}, {theirs} {control.label}; margin ±{noise}."


def accuracy_margin(percent: float, trials: int) -> float:
    """Agresti and Coull's, which stays sound near 0 and 100%."""
    share = (percent / 100 * trials + Z**2 / 2) / (trials + Z**2)
    return 100 * Z * math.sqrt(share * (1 - share) / (trials + Z**2))


def margin_of_lead(ours: Sequence[Partial], theirs: Sequence[Partial]) -> float | None:
    """The 95% margin of the difference of two mean scores, from each score's jackknife.

    Both leave out the same pairs, so what is merely hard for both cancels. This is far narrower than their intervals.
    """
    means = [[mean_and_spread(part)[0] for part in zip(*scores, strict=True)] for scores in (ours, theirs)]
    leads = [one - other for one, other in zip(*means, strict=False) if one is not None and other is not None]
    if not leads or len(leads) < len(means[0]):
        return None
    return _T * math.sqrt((len(leads) - 1) * statistics.pvariance(leads))


def margin_of_mean_lead(ours: Sequence[Record], theirs: Sequence[Record], sets: Sequence[str]) -> float | None:
    """The same for two models' means over similarity sets, from a measurement for each seed."""
    return margin_of_lead(*([run["jackknife"][name] for run in runs for name in sets] for runs in (ours, theirs)))

"""Ranks a study's models by their mean on the word similarity sets."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from gramvec.report.cells import Record, mean_and_spread
from gramvec.report.records import FEW_PAIRS, POOLED, coverage, first, scored_by_all
from gramvec.report.verdicts import margin_of_mean_lead


@dataclass(frozen=True)
class Standing:
    similarity: float | None = None
    coverage: float | None = None
    found: float | None = None
    analogies: float | None = None
    analogy_coverage: float | None = None

    @property
    def is_ranked(self) -> bool:
        """A score on a few easy pairs does not compare with one on all."""
        return self.similarity is not None and (self.coverage or 0) >= FEW_PAIRS


@dataclass(frozen=True)
class Standings:
    by_model: dict[str, Standing]  # the best first, and the unranked last
    sets: int
    ranked: list[str]
    has_clear_leader: bool


def rank(scores: Mapping[str, Sequence[Record]]) -> Standings:
    """`scores` holds, for each model, one measurement for each seed."""
    # A model that knows too few of the words would otherwise take sets out of every model's mean.
    able = [run for runs in scores.values() for run in runs if _covers_enough(run)]
    sets = scored_by_all(able) if able else []
    standings = {name: _standing(runs, sets) for name, runs in scores.items()}
    order = sorted(standings, key=lambda name: -(standings[name].similarity or 0) if standings[name].is_ranked else 1)
    ranked, is_clear = [name for name in order if standings[name].is_ranked], False
    if len(ranked) > 1:
        best, second = (standings[name].similarity or 0 for name in ranked[:2])
        margin = margin_of_mean_lead(scores[ranked[0]], scores[ranked[1]], sets)
        is_clear = margin is not None and best - second > margin
    return Standings({name: standings[name] for name in order}, len(sets), ranked, is_clear)


def _covers_enough(run: Record) -> bool:
    return (mean_and_spread(map(coverage, run["similarity"]))[0] or 0) >= FEW_PAIRS


def _standing(runs: Sequence[Record], sets: list[str]) -> Standing:
    if not runs or not sets:
        return Standing()
    scores = [first(run["similarity"], set=name) for run in runs for name in sets]
    totals = [first(run["analogies"], section="total") for run in runs]
    return Standing(
        similarity=mean_and_spread(score.get("rho") for score in scores)[0],
        coverage=mean_and_spread(map(coverage, scores))[0],
        found=mean_and_spread(first(run["found"], set=POOLED).get("found") for run in runs)[0],
        analogies=mean_and_spread(total.get("top1") for total in totals)[0],
        analogy_coverage=coverage(totals[0]),
    )

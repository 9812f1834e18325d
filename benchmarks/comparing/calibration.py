"""Whether p-values and intervals mean what they say, on real text. Each corpus is trained on once."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.comparing.corpora import FILES, compared
from benchmarks.harness import THREADS
from gramvec.comparison.cosines import Sums, by_group, cosine
from gramvec.comparison.shifts import LEVEL, finding_of, scale_of, shifts_table, sizes_of
from gramvec.comparison.state import State
from gramvec.comparison.survey import Survey, group_means, needed_units
from gramvec.comparison.uses import GroupedText, Units
from gramvec.job import Job
from gramvec.kernels.random import random_key

SPLITS = 20
BANDS = {"under 100": 0, "100 to 299": 100, "300 to 999": 300, "1,000 or more": 1000}  # uses
PAIRS = 40  # whose similarity is tested in each split
CONTRASTS = {  # the side of each of a corpus's four periods
    "sotu": {"before and since 1920": [0, 0, 1, 1], "1920-1969 and since": [-1, -1, 0, 1]},
    "un-debates": {"first and last period": [0, -1, -1, 1], "last two periods": [-1, -1, 0, 1]},
}
DRAWN = [(10, 10), (30, 30), (10, 100), (100, 100)]  # documents of each side
DRAWS, TERMS = 40, 4000
POPULATION = 20  # so many documents of each side must use a term


def halves(work: Path) -> Iterator[dict]:
    """Between random parts of a corpus, every true shift is 0."""
    for name in FILES:
        state = State((comparison := compared(name, work)).folder)
        for split, share in {"even": 1 / 2, "1 to 10": 1 / 11}.items():
            found = [_one_split(state, share, seed) for seed in range(SPLITS)]
            table = pd.concat([shifts for shifts, _ in found])
            bands = table.groupby(pd.cut(table["uses"], [*BANDS.values(), np.inf], right=False, labels=list(BANDS)))
            covered = bands["low"].apply(lambda low: _percent(low == 0))
            yield {
                "corpus": name,
                "split": split,
                "terms": len(table) // SPLITS,
                **{f"p < .05, {band}": _percent(rows["p"] < LEVEL) for band, rows in bands},
                "p < .001": round(100 * float((table["p"] < 0.001).mean()), 3),
                "splits with q < .05": sum(bool((shifts["q"] < LEVEL).any()) for shifts, _ in found),
                "covered": _percent(table["low"] == 0),
                "covered, by band": f"{covered.min()} to {covered.max()}",
                "similarity p < .05": _percent(pd.concat([tests for _, tests in found]).dropna() < LEVEL),
            }
        del comparison


def _percent(hits: pd.Series) -> float:
    return round(100 * float(hits.mean()), 1)


def _one_split(state: State, share: float, seed: int) -> tuple[pd.DataFrame, pd.Series]:
    """The table of shifts, and the p-values of some random pairs' similarities."""
    rng, units = np.random.default_rng(seed), state.text.units
    groups = (rng.permutation(len(units.of_document)) < share * len(units.of_document)).astype(int)
    text = replace(state.text, units=Units.of(groups, units.clusters[units.of_document]))
    needed, grams = needed_units(text.units.sizes, None), state.grams(state.model.tokens)
    grams = grams[(text.tally(grams).units >= needed).all(axis=1)]
    survey, job = Survey(text, state.contexts, grams, needed), Job(THREADS)
    terms = {place: term for place, term in enumerate(survey.terms(False, job)) if term.finding}
    findings = survey.settled({place: term.finding for place, term in terms.items()}, False, job)
    table = shifts_table(findings, scale_of(findings), ordered=False)
    table["uses"] = pd.Series([term.counts.sum() for term in terms.values()])
    return table, _similarity_tests(state, text, rng.choice(grams, 2 * PAIRS, replace=False), needed)


def _similarity_tests(state: State, text: GroupedText, grams: np.ndarray, needed: np.ndarray) -> pd.Series:
    mapping = state.mapping._replace(offsets=np.tile(state.mapping.offsets.mean(axis=0), (2, 1)))
    uses = text.uses(grams, text.tally(grams).sampled, 2**28)
    sums = [Sums.of(state.contexts.sample(text, *each), mapping, needed) for each in zip(grams, uses, strict=True)]
    pairs = zip(sums[::2], sums[1::2], strict=True)
    return pd.Series([by_group(cosine(*pair), ["a", "b"], "cosine")["p"][0] for pair in pairs])


def coverage(work: Path) -> Iterator[dict]:
    """Where the shift is not 0. The speeches of two real groups stand for two populations, whose shifts are known."""
    for name, contrasts in CONTRASTS.items():
        state = State((comparison := compared(name, work)).folder)
        for contrast, sides in contrasts.items():
            for row in _coverage_between(state, comparison.shifts()["term"].tolist(), np.array(sides)):
                yield {"corpus": name, "groups": contrast} | row


def _coverage_between(state: State, terms: list[str], sides: np.ndarray) -> Iterator[dict]:
    """Documents are drawn with replacement, so they are independent. `sides` gives each period's side, or -1."""
    rng, units = np.random.default_rng(1), state.text.units
    populations = []
    for sample in state.samples(rng.permutation(terms)[:TERMS].tolist()):
        sample = sample._replace(groups=sides[sample.groups].astype(np.int32))
        if np.bincount(sample.groups + 1, minlength=3)[1:].min() >= POPULATION:
            populations.append(state.contexts.reduced(sample.rows(sample.groups >= 0)))
    truths = [(np.diff(group_means(sample, 2), axis=0) ** 2).sum() for sample in populations]

    for sizes in map(np.array, DRAWN):
        needed, findings, known = needed_units(sizes, None), [], []
        for _ in range(DRAWS):
            drawn = [rng.choice(units.clusters[sides[units.groups] == side], size) for side, size in enumerate(sizes)]
            times = np.bincount(np.concatenate(drawn), minlength=units.clusters.max() + 1)
            for place in rng.permutation(len(populations))[: TERMS // DRAWS].tolist():
                population = populations[place]
                sample = population.rows(np.repeat(np.arange(len(population.groups)), times[population.clusters]))
                if (np.bincount(sample.groups, minlength=2) >= needed).all():
                    sample = sample._replace(clusters=np.arange(len(sample.groups), dtype=np.int32))
                    findings.append(finding_of(sample, sizes, False, random_key(len(findings))))
                    known.append(truths[place])
        table = sizes_of(findings, 1.0)
        yield {
            "documents": " and ".join(map(str, sizes)),
            "intervals": len(table),
            "covered": _percent((table["low"] <= known) & (known <= table["high"])),
            "too low": _percent(table["high"] < known),
            "too high": _percent(table["low"] > known),
        }

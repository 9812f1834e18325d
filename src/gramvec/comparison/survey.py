"""One pass over all terms: each group's mean context, and the shift of those that every group uses enough."""

from collections.abc import Iterator, Mapping
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from gramvec.comparison.algebra import Doubles
from gramvec.comparison.contexts import TESTED, Contexts, Sample
from gramvec.comparison.permutations import USUAL, Effort
from gramvec.comparison.shifts import Finding, close_calls, finding_of
from gramvec.comparison.uses import MOST_UNITS, USE_BYTES, GroupedText, Uses
from gramvec.corpus.positions import Offsets, runs
from gramvec.corpus.stream import Ids
from gramvec.job import Job
from gramvec.kernels.jit import kernel
from gramvec.kernels.lanes import Floats
from gramvec.kernels.random import random_key
from gramvec.kernels.threads import in_order
from gramvec.progress import progress
from gramvec.room import fit
from gramvec.settings.grouping import FEWEST_DOCUMENTS

# A thread takes terms by the batch. One with all the commonest words would keep the others waiting for their turn.
_BATCH_USES, _USES_A_TERM = 128_000, 2_000  # the latter for the work on a term, however rare
_USUAL_DOCUMENTS = 10


class Term(NamedTuple):
    gram: int
    counts: Offsets  # in each group
    units: Offsets  # in each group, that use it; 0 where they are too few
    means: Floats  # in each group
    finding: Finding | None


def needed_units(sizes: Offsets, min_documents: int | None) -> Offsets:
    """In how many of each group's units a term must be used."""
    if min_documents:
        return np.full(len(sizes), min_documents)
    return np.clip(sizes // 20, FEWEST_DOCUMENTS, _USUAL_DOCUMENTS)


def group_means(sample: Sample, size: int) -> Floats:
    """Zeros for a group without units."""
    means = np.zeros((size, sample.means.shape[1]), np.float32)
    _add_to_means(np.ascontiguousarray(sample.means), sample.weights, sample.groups, np.zeros(size), means)
    return means


@kernel
def _add_to_means(rows: Floats, weights: Doubles, groups: Ids, totals: Doubles, means: Floats) -> None:
    for unit in range(len(rows)):
        totals[groups[unit]] += weights[unit]
    for unit in range(len(rows)):
        share, row, mean = np.float32(weights[unit] / totals[groups[unit]]), rows[unit], means[groups[unit]]
        for k in range(len(row)):
            mean[k] += share * row[k]


class Survey:
    """Of the grams that some group uses in as many units as it needs."""

    def __init__(self, text: GroupedText, contexts: Contexts, grams: Offsets, needed: Offsets) -> None:
        self._text, self._contexts, self._needed = text, contexts, needed
        tally = text.tally(grams)
        common = (tally.units >= needed).any(axis=1)
        self.grams, self._counts, self._sampled = grams[common], tally.counts[common], tally.sampled[common]
        self._most_units = int(np.minimum(tally.units, MOST_UNITS).sum(axis=1).max(initial=0))

    def terms(self, ordered: bool, job: Job) -> Iterator[Term]:
        with progress("Comparing", len(self.grams), "terms") as bar:
            for batch in self._batches(np.arange(len(self.grams)), ordered, USUAL, job):
                yield from batch
                bar.update(len(batch))

    def settled(self, findings: Mapping[int, Finding], ordered: bool, job: Job) -> list[Finding]:
        """The findings, which are given by their terms' places, after more deals for the close calls."""
        places, results = np.array(list(findings)), dict(findings)
        for name in ("p", "trend_p") if ordered else ("p",):
            close, effort = close_calls(np.array([getattr(finding, name) for finding in results.values()]))
            terms = chain.from_iterable(self._batches(places[close], ordered, effort, job)) if len(close) else ()
            for place, term in zip(places[close].tolist(), terms, strict=True):
                results[place] = results[place]._replace(**{name: getattr(term.finding, name)})
        return list(results.values())

    def _batches(self, places: Offsets, ordered: bool, effort: Effort, job: Job) -> Iterator[list[Term]]:
        a_thread = 4 * self._most_units * (self._contexts.table.shape[1] + 6 * TESTED)
        job = fit(job, "comparing the groups", 2 * USE_BYTES * int(self._sampled.max(initial=0)), a_thread)
        sizes = self._text.units.sizes

        def measured(place: int, uses: Uses) -> Term:
            gram = int(self.grams[place])
            sample = self._contexts.sample(self._text, gram, uses)
            units = np.bincount(sample.groups, minlength=len(sizes))
            enough, finding = units >= self._needed, None
            if enough.all():
                finding = finding_of(self._contexts.reduced(sample), sizes, ordered, random_key("deal", gram), effort)
            return Term(gram, self._counts[place], units * enough, group_means(sample, len(sizes)), finding)

        # Threads may still hold the uses of one run of terms while those of the next are listed.
        uses = self._text.uses(self.grams[places], self._sampled[places], job.memory // (job.threads + 4))
        listed = zip(places.tolist(), uses, strict=True)
        sizes_of_batches = (run.stop - run.start for run in runs(self._sampled[places] + _USES_A_TERM, _BATCH_USES))
        batches = (list(islice(listed, size)) for size in sizes_of_batches)
        return in_order(lambda batch: [measured(*each) for each in batch], batches, job.threads)

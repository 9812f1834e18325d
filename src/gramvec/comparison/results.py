"""A finished comparison, and the questions that it answers."""

import os
import shutil
import tempfile
import weakref
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from gramvec.comparison.cosines import Estimate, Sums, by_group, cosine, effect_size, position
from gramvec.comparison.gains import filler_of, gains
from gramvec.comparison.groups import place_among
from gramvec.comparison.passages import Passage, telling_uses
from gramvec.comparison.shifts import shifts_from_first
from gramvec.comparison.state import State
from gramvec.comparison.stored import SHIFT_ROWS, VECTORS, copy_parts, file_names
from gramvec.errors import GramvecError
from gramvec.progress import log
from gramvec.vectors.formats import load
from gramvec.vectors.vectors import Vectors

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Place = str | os.PathLike[str]
Terms = str | Iterable[str]


class Comparison:
    """How groups of documents use each term. `Comparison(folder)` opens one that was saved.

    A cell is empty (NaN) where a group uses a term too seldom to tell.
    """

    def __init__(self, folder: Place) -> None:
        self.folder = Path(folder).expanduser().absolute()
        self._state = State(self.folder)
        about = self._state.about
        self.groups: list[str] = about["groups"]
        self.by: str = about["by"]
        self.unit: str = about["unit"]
        self.ordered: bool = about["ordered"]
        self.notes: list[str] = about["notes"]
        self._vectors: dict[int, Vectors] = {}

    def __repr__(self) -> str:
        return f"<Comparison by {self.by}: {', '.join(self.groups)}>"

    def __iter__(self) -> Iterator[str]:
        return iter(self.groups)

    def __len__(self) -> int:
        return len(self.groups)

    def __getitem__(self, group: str | int) -> Vectors:
        """A group's vectors, of the terms that it uses enough. All groups' lie in the space of `model`."""
        if (place := place_among(self.groups, group, self.by)) not in self._vectors:
            self._vectors[place] = load(self.folder / VECTORS / file_names(self.groups)[place])
        return self._vectors[place]

    @property
    def model(self) -> Vectors:
        """Trained on all the text."""
        return self._state.model

    def sizes(self) -> pd.DataFrame:
        """Each group's documents, the independent units that they make, and its words."""
        units = self._state.text.units
        documents = np.bincount(units.groups[units.of_document[units.of_document >= 0]])
        columns = {"documents": documents, "units": units.sizes, "words": self._state.about["words"]}
        return pd.DataFrame({"group": self.groups, **columns})

    def shifts(self) -> pd.DataFrame:
        """The table of shifts.csv: each term that is common enough in every group, the best-supported change first."""
        return self._shifts.copy()

    @cached_property
    def _shifts(self) -> pd.DataFrame:
        return pd.read_parquet(self._state.folder / SHIFT_ROWS)

    def course(self, terms: Terms) -> pd.DataFrame:
        """Each group's shift from the first that uses the term enough, with its interval, and how often it is used."""
        state, terms = self._state, self._spelled(terms)
        counts = state.text.tally(state.grams(terms)).counts
        samples = map(state.contexts.reduced, state.samples(terms))
        table = shifts_from_first(samples, state.text.units.sizes, state.needed, state.about["scale"])
        table.insert(0, "term", np.repeat(terms, len(self)))
        table.insert(1, "group", self.groups * len(terms))
        rates = counts * 1e6 / np.maximum(state.about["words"], 1)
        return table.assign(count=counts.ravel(), per_million=rates.ravel().round(1))

    def neighbors(self, terms: Terms, n: int = 10) -> pd.DataFrame:
        """The `n` nearest terms in each group."""
        rows = [
            (term, group, *neighbor)
            for term in self._spelled(terms)
            for group in self.groups
            if term in self[group].index
            for neighbor in self[group].neighbors(term, n)
        ]
        return pd.DataFrame(rows, columns=["term", "group", "neighbor", "similarity"]).round(3)

    def changes(self, terms: Terms, n: int = 10) -> pd.DataFrame:
        """For each group, the `n` neighbours that are nearer there than `elsewhere` by the most.

        Over periods, the last one's are those that the term gained, and the first one's are those that it lost.
        """
        terms, rows = self._spelled(terms), []
        for group in self.groups:
            others = [self[other] for other in self.groups if other != group]
            found = gains(terms, self[group], others, filler_of(self.model), _at_least_one(n))
            rows += [(term, group, *rest) for term, *rest in found]
        places = {term: place for place, term in enumerate(terms)}
        rows.sort(key=lambda row: places[row[0]])
        table = pd.DataFrame(rows, columns=["term", "group", "neighbor", "similarity", "elsewhere"])
        return table.assign(gain=table["similarity"] - table["elsewhere"]).round(3)

    def examples(self, terms: Terms, n: int = 3) -> pd.DataFrame:
        """From each group, the `n` passages that best show how it uses a term. Each is from another document."""
        state, terms, wanted = self._state, self._spelled(terms), []
        for term, (gram, uses) in zip(terms, state.uses(terms), strict=True):
            chosen = telling_uses(state.text, state.contexts, gram, uses, _at_least_one(n))
            length = int(state.text.lengths[gram])
            wanted += [(term, group, at, length) for group, own in zip(self.groups, chosen, strict=True) for at in own]
        passages = {
            (term, at): state.texts.passage(*state.text.words_before(at), term, length)
            for term, _, at, length in sorted(wanted, key=lambda use: use[2])  # so that a document is read once
        }
        rows = [(term, group, *passages[term, at]) for term, group, at, _ in wanted]
        return pd.DataFrame(rows, columns=["term", "group", *Passage._fields])

    def similarity(self, first: str, second: Terms) -> pd.DataFrame:
        """The cosine of two terms in each group, corrected for noise, with a 95% interval.

        `difference` is from the first group, and `p` tests whether all groups are equal. `second` may be several terms.
        """
        (first,), others = self._spelled([first]), self._spelled(second)
        (own,), tables = self._sums([first]), []
        for other, sums in zip(others, self._sums(others), strict=True):
            tables.append(self._table(cosine(own, sums), "similarity", limit=1, term=first, other=other))
        return pd.concat(tables, ignore_index=True)

    def axis(self, positive: Terms, negative: Terms, terms: Terms) -> pd.DataFrame:
        """Each term's mean cosine with the `positive` terms less that with the `negative`, as `similarity` gives it."""
        near, far = self._sets(positive=positive, negative=negative)
        terms = self._spelled(terms, lenient="terms")
        tables = [
            self._table(position(sums, near, far), "position", limit=2, term=term)
            for term, sums in zip(terms, self._sums(terms), strict=True)
        ]
        return pd.concat(tables, ignore_index=True)

    def weat(self, first: Terms, second: Terms, positive: Terms, negative: Terms) -> pd.DataFrame:
        """WEAT's effect size in each group: how much further toward `positive` `first` lies than `second`."""
        *targets, near, far = self._sets(first=first, second=second, positive=positive, negative=negative)
        if sum(map(len, targets)) < 3:
            raise GramvecError("an effect size needs three terms or more in `first` and `second` together; try `axis`")
        positions = ([position(sums, near, far) for sums in terms] for terms in targets)
        return self._table(effect_size(*positions), "effect")

    def plot(self, term: str, path: Place | None = None, near: Terms | None = None) -> "Figure":
        """A figure of a term's similarity to the `near` terms in each group and, over periods, of its shift.

        By default, `near` is the neighbours that change most. `path` ends in .png, .pdf or .svg.
        """
        from gramvec.comparison.drawing import draw_term, telling_neighbors

        (term,) = self._spelled([term])
        course = self.course(term)
        if len(groups := course.dropna(subset="shift")["group"].tolist()) < 2:
            raise GramvecError(f"{term!r} is too rare to compare: fewer than two groups use it often enough")
        changes = self.changes(term, n=40)
        if near is None:
            near = telling_neighbors(changes, {group: self[group] for group in groups}, self.ordered)
        if not (near := [near] if isinstance(near, str) else list(near)):
            raise GramvecError(f"no neighbour of {term!r} is common in all groups; name some terms with `near`")
        return draw_term(
            course, changes, self.similarity(term, near), self.ordered, None if path is None else Path(path)
        )

    def save(self, folder: Place) -> None:
        """Write what `gramvec compare` writes: shifts.csv, vectors/, report.html and state/."""
        from gramvec.comparison.publishing import publish

        publish(self.folder, self, Path(folder).expanduser())

    def detached(self) -> "Comparison":
        """A copy in a temporary folder, which lasts as long as the copy does."""
        folder = Path(tempfile.mkdtemp(prefix="gramvec-"))
        try:
            copy_parts(self.folder, folder)
            copy = Comparison(folder)
        except BaseException:
            shutil.rmtree(folder)
            raise
        weakref.finalize(copy, _remove_own, folder, os.getpid())
        return copy

    def _spelled(self, terms: Terms, lenient: str = "") -> list[str]:
        """As the model spells them, without repeats. From a list that is `lenient`, unknown terms are left out."""
        terms = [terms] if isinstance(terms, str) else list(terms)
        if not terms:
            raise GramvecError(f"{lenient and f'`{lenient}`: '}no terms were given")
        if lenient and (known := [term for term in terms if term in self.model]):
            if unknown := [term for term in terms if term not in known]:
                log.warning("Left out of `%s`, as not in the vocabulary: %s", lenient, ", ".join(map(repr, unknown)))
            terms = known
        return list(dict.fromkeys(self.model.tokens[self.model.row(term)] for term in terms))

    def _sums(self, terms: list[str]) -> Iterator[Sums]:
        return (Sums.of(sample, self._state.mapping, self._state.needed) for sample in self._state.samples(terms))

    def _sets(self, **given: Terms) -> list[list[Sums]]:
        """Every group must be measured with the same terms, so one that a group lacks is left out for all."""
        sets = {name: self._spelled(terms, lenient=name) for name, terms in given.items()}
        every = list(dict.fromkeys(term for terms in sets.values() for term in terms))
        sums = dict(zip(every, self._sums(every), strict=True))
        groups = np.all([np.any([sums[term].known for term in terms], axis=0) for terms in sets.values()], axis=0)
        for name, terms in sets.items():
            common = [term for term in terms if sums[term].known[groups].all()]
            if common and len(common) < len(terms):
                rare = [term for term in terms if term not in common]
                log.warning("Left out of `%s`, as too rare in some group: %s", name, ", ".join(map(repr, rare)))
                sets[name] = common
        return [[sums[term] for term in terms] for terms in sets.values()]

    def _table(self, estimate: Estimate, measure: str, limit: float = np.inf, **labels: str) -> pd.DataFrame:
        table = by_group(estimate, self.groups, measure, limit)
        return table.assign(**labels)[[*labels, *table.columns]]


def _remove_own(folder: Path, process: int) -> None:
    if os.getpid() == process:  # not in a forked worker
        shutil.rmtree(folder, ignore_errors=True)


def _at_least_one(n: int) -> int:
    if n < 1:
        raise GramvecError(f"n must be at least 1, not {n}")
    return n

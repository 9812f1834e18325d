"""From a column's values to the groups that are compared."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gramvec.comparison.periods import NOT_KNOWN, cut, ranks_of
from gramvec.comparison.uses import Units
from gramvec.corpus.columns import value_key
from gramvec.corpus.positions import Offsets
from gramvec.errors import GramvecError, did_you_mean
from gramvec.settings.grouping import FEWEST_DOCUMENTS, Grouping

MOST_GROUPS = 100
_LISTED = 8


class Groups(NamedTuple):
    names: list[str]
    of_document: Offsets  # -1 for a document in none
    ordered: bool
    notes: list[str]  # on what is left out


def groups_of(values: Sequence[str | None], codes: Offsets, clusters: Offsets, grouping: Grouping) -> Groups:
    """Document i has the value `values[codes[i]]`, and a cluster or -1. Without `by`, values are corpora's names."""
    column = grouping.by or "corpus"
    of_value, names, ordered = _all_groups(values, np.bincount(codes, minlength=len(values)), grouping)
    groups, notes = of_value[codes], []
    for name, missing in ((column, groups < 0), (grouping.cluster, clusters < 0)):
        if missing.all():
            raise GramvecError(f"no document has a value for {name!r}")
        if missing.any():
            notes.append(f"Left out {_amount(int(missing.sum()), 'document')} with no {name}.")
    groups = np.where(clusters < 0, -1, groups)

    sizes = (
        np.bincount(Units.of(groups, clusters).groups, minlength=len(names)) if groups.max() >= 0 else [0] * len(names)
    )
    chosen = _chosen(names, grouping.groups, column) if grouping.groups else list(range(len(names)))
    fewest, unit = (
        grouping.min_documents or FEWEST_DOCUMENTS,
        f"{grouping.cluster} value" if grouping.cluster else "different document",
    )
    if small := [group for group in chosen if sizes[group] < fewest]:
        listing = _listed([f"{names[group]} has {sizes[group]}" for group in small])
        chosen = [group for group in chosen if sizes[group] >= fewest]
        if grouping.groups or grouping.breaks or not grouping.by or len(chosen) < 2:
            advice = "; `breaks` joins values into periods" if ordered and grouping.by and not grouping.breaks else ""
            raise GramvecError(f"a group needs {_amount(fewest, unit)} or more, but {listing}{advice}")
        notes.append(f"Left out groups with fewer than {_amount(fewest, unit)}: {listing}.")
    if len(chosen) < 2:
        raise GramvecError(f"a comparison needs two groups or more, but every document's {column} is {names[0]!r}")
    if len(chosen) > MOST_GROUPS:
        raise GramvecError(
            f"{column!r} has {len(chosen):,} groups, and at most {MOST_GROUPS} can be compared; "
            "choose some with `groups`, or cut numbers and dates with `breaks`"
        )
    numbers = np.full(len(names) + 1, -1)
    numbers[chosen] = np.arange(len(chosen))
    ordered = ordered if grouping.ordered is None else grouping.ordered
    return Groups([names[group] for group in chosen], numbers[groups], ordered, notes)


def _all_groups(values: Sequence[str | None], counts: Offsets, grouping: Grouping) -> tuple[Offsets, list[str], bool]:
    """Each value's group or -1, the groups' names, and whether they follow one another."""
    keys = [value_key(value or "") for value in values]
    spellings: dict[str, Counter[str]] = {}
    for key, value, count in zip(keys, values, counts.tolist(), strict=True):
        if key and value:
            spellings.setdefault(key, Counter())[" ".join(value.split())] += count
    names = {key: found.most_common(1)[0][0] for key, found in spellings.items()}
    known = [key for key in names if key not in NOT_KNOWN]
    ordered = False
    if not grouping.by or not known:
        order = list(names)
    elif grouping.breaks:
        periods, period_names = cut([names[key] for key in known], grouping.breaks, grouping.by)
        numbers = dict(zip(known, periods.tolist(), strict=True))
        return np.array([numbers.get(key, -1) for key in keys]), period_names, True
    elif (ranks := ranks_of([names[key] for key in known])) is not None:
        order, ordered = [known[place] for place in np.argsort(ranks, kind="stable")], True
    else:
        order = sorted(names, key=_natural)
        if grouping.ordered and not grouping.groups and not _are_numbered(known):
            raise GramvecError(
                f"the values of {grouping.by!r} do not show their order ({_listed([names[key] for key in order])}); "
                "list them in order with `groups`"
            )
    numbers = {key: number for number, key in enumerate(order)}
    return np.array([numbers.get(key, -1) for key in keys]), [names[key] for key in order], ordered


def _natural(key: str) -> list[str]:
    """So that "wave 2" comes before "wave 10"."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", key)]


def _are_numbered(keys: list[str]) -> bool:
    """Whether they differ in one number alone, as "wave 2" and "wave 10" do, or in several that begin with a year."""
    if len({re.sub(r"\d+", "0", key) for key in keys}) > 1:
        return False
    numbers = zip(*(re.findall(r"\d+", key) for key in keys), strict=True)
    varying = [column for column in numbers if len(set(column)) > 1]
    return len(varying) <= 1 or all(len(number) == len("2001") for number in varying[0])


def place_among(names: Sequence[str], wanted: object, column: str) -> int:
    """The group of this name, in any case and spacing."""
    keys = [value_key(name) for name in names]
    if (key := value_key(str(wanted))) in keys:
        return keys.index(key)
    advice = did_you_mean(str(wanted), names)
    raise GramvecError(f"{column!r} has no group {wanted!r}; it has {_listed(list(map(repr, names)))}{advice}")


def _chosen(names: list[str], wanted: Sequence[str], column: str) -> list[int]:
    places = [place_among(names, name, column) for name in wanted]
    if repeated := [place for place, count in Counter(places).items() if count > 1]:
        raise GramvecError(f"`groups` names {names[repeated[0]]!r} twice")
    return places


def _amount(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _listed(items: list[str]) -> str:
    return ", ".join(items[:_LISTED]) + (f" and {len(items) - _LISTED:,} more" if items[_LISTED:] else "")

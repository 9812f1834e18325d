"""One model from the start and from what training made of it on the new text."""

import hashlib
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gramvec.job import Job
from gramvec.kernels.lanes import Floats
from gramvec.kernels.rows import scale_to_unit
from gramvec.progress import log
from gramvec.room import fit, require_disk
from gramvec.training.continuing.start import Numbers, matching_rows, unit_copy, weighted_mean
from gramvec.vectors.formats import load
from gramvec.vectors.spelling import JOINER
from gramvec.vectors.vectors import Vectors

_ATTESTED = 100  # uses at which a vector has half the say of a very common word's
_RARE_ROWS = 1000
_CACHED_NUMBERS = 2**16


def merge_with_start(out: Path, job: Job, *, trained: Path, start: Path, name: str, drift: float) -> None:
    """Stage: the start's tokens, of which those in the new text have moved, and the new tokens."""
    old, new = load(start, mapped=True), load(trained, mapped=True)
    work = f"merging {len(new):,} vectors with {len(old):,}"
    require_disk(out, work, old.matrix.nbytes + new.matrix.nbytes)
    fit(job, work, 2 * old.matrix.nbytes + 8 * new.matrix.nbytes + 400 * (len(old) + len(new)))
    assert new.counts is not None

    places, rows = matching_rows(old, new.tokens)
    say_of_new = _say(new.counts[places])
    say_of_old = np.ones(len(rows)) if old.counts is None else _say(old.counts[rows])
    before = old.matrix[rows]
    learned = _in_space_of(before, new.matrix, places, say_of_new * say_of_old)
    shares = (drift * say_of_new / (drift * say_of_new + (1 - drift) * say_of_old)).astype(np.float32)
    moved = _moved(before, learned[places], shares[:, None]) if drift else before
    learned *= np.float32(np.median(_lengths(old.matrix[-_RARE_ROWS:]))) or 1
    learned[places] = moved

    merged = _merged(old, new, learned, places, rows)
    merged.meta = new.meta | _record(old, new, name, drift)
    merged.save(out)
    joined = len(merged) - len(old)
    log.info("%s", f"The text has {len(set(rows.tolist())):,} of the start's {len(old):,} tokens, and {joined:,} more")


def _say(counts: NDArray[np.int64]) -> NDArray[np.float64]:
    return (counts + 1) / (counts + 1 + _ATTESTED)


def _lengths(rows: Floats) -> Floats:
    blocks = np.array_split(rows, 1 + rows.size // _CACHED_NUMBERS)
    return np.sqrt(np.concatenate([(block * block).sum(axis=1) for block in blocks]))


def _moved(before: Floats, toward: Floats, shares: Floats) -> Floats:
    """Each row turned by its share of the way, at its old length. Spoils `toward`."""
    moved = unit_copy(before)
    moved *= 1 - shares
    toward *= shares
    moved += toward
    scale_to_unit(moved, 0.0)
    moved *= _lengths(before)[:, None]
    return moved


def _in_space_of(before: Floats, trained: Floats, places: Numbers, weights: NDArray[np.float64]) -> Floats:
    """Rows of length 1. Training keeps the start's axes but not its centre, which the shared tokens give back."""
    unit, shared = unit_copy(trained), unit_copy(before)
    wanted_centre = weighted_mean(shared, weights)
    unit -= weighted_mean(unit[places], weights)
    shared -= wanted_centre
    spread = float((_lengths(unit)[places] * weights).sum())
    if spread > 0 and (wanted_spread := float((_lengths(shared) * weights).sum())) > 0:
        unit *= wanted_spread / spread
    unit += wanted_centre
    scale_to_unit(unit, 0.0)
    return unit


def _merged(old: Vectors, new: Vectors, learned: Floats, places: Numbers, rows: Numbers) -> Vectors:
    """Commonest first if the start has counts. A token that the start has only in another case gets its own row too."""
    assert new.counts is not None and len(learned) == len(new)
    targets = np.full(len(new), -1)  # each new token's row in the result
    is_free = np.ones(len(old), bool)
    for place, row in zip(places.tolist(), rows.tolist(), strict=True):
        token, own = new.tokens[place], old.tokens[row]
        if token == own or (token.replace(JOINER, " ") == own.replace(JOINER, " ") and own not in new.index):
            targets[place] = row
            is_free[row] = False
    added = np.flatnonzero(targets < 0)
    targets[added] = len(old) + np.arange(len(added))

    matrix = np.concatenate([old.matrix, learned[added]])
    in_other_case = np.flatnonzero(is_free[rows])
    firsts = in_other_case[np.unique(rows[in_other_case], return_index=True)[1]]
    matrix[rows[firsts]] = learned[places[firsts]]
    matrix[targets] = learned
    tokens = [*old.tokens, *(new.tokens[place] for place in added.tolist())]
    kinds = np.concatenate([old.kinds, new.kinds[added]])
    if old.counts is None:
        return Vectors(tokens, matrix, kinds)

    counts = np.pad(old.counts, (0, len(added)))
    np.add.at(counts, targets, new.counts)
    scores = np.full(len(tokens), np.nan)
    if new.scores is not None:
        scores[targets] = new.scores
    if old.scores is not None:
        scores[: len(old)] = old.scores
    order = np.argsort(-counts, kind="stable")
    return Vectors([tokens[row] for row in order.tolist()], matrix[order], kinds[order], counts[order], scores[order])


def _record(old: Vectors, new: Vectors, name: str, drift: float) -> dict[str, Any]:
    """The start's own record goes inside ours, so a model that was continued twice shows both steps."""
    checksum = hashlib.sha256("\n".join(old.tokens).encode())
    checksum.update(old.matrix.data)
    kept = [*old.meta.get("phrases", {}).get("kept", ()), *new.meta["phrases"].get("kept", ())]
    return {
        "init": {"name": name, "checksum": checksum.hexdigest(), "tokens": len(old), "meta": old.meta},
        "settings": new.meta["settings"] | {"drift": drift},
        "phrases": new.meta["phrases"] | ({"kept": sorted(set(map(tuple, kept)))} if kept else {}),
        "any_case": old.matches_any_case,
    }

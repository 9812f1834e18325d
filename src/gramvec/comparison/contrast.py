"""The second stage of a comparison: the table of shifts, each group's vectors, and what later questions need."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from gramvec.comparison.algebra import sums_by
from gramvec.comparison.contexts import Contexts
from gramvec.comparison.mapping import Mapping
from gramvec.comparison.shifts import LEVEL, scale_of, shifts_table
from gramvec.comparison.stored import (
    ABOUT,
    DOCUMENTS,
    FORMAT_VERSION,
    GRAMS,
    IDS,
    MODEL,
    SHIFT_ROWS,
    SPACE,
    STATE,
    TEXTS,
    VECTORS,
    file_names,
    load_arrays,
    save_arrays,
)
from gramvec.comparison.survey import Survey, needed_units
from gramvec.comparison.uses import GroupedText, Units
from gramvec.corpus.positions import Offsets
from gramvec.corpus.stream import Stream
from gramvec.errors import GramvecError
from gramvec.files import own_folder
from gramvec.grams.lattice import Lattice
from gramvec.job import Job
from gramvec.kernels.lanes import Floats
from gramvec.kernels.rows import scale_to_unit
from gramvec.progress import log
from gramvec.report.tables import write_csv
from gramvec.room import RESERVED, fit, require_disk
from gramvec.vectors.formats import load
from gramvec.vectors.vectors import Vectors

_WORK = "comparing the groups"
_FEW_TERMS = 20  # the mean of fewer says more of them than of their group
_LIBRARIES = 64 * 2**20  # pandas and pyarrow, which training does without


def compare_groups(out: Path, job: Job, *, documents: Path, stream: Path, grams: Path, vectors: Path) -> None:
    """Stage: `out` is shifts.csv. The folders of vectors and of state are its siblings."""
    about = json.loads((documents / ABOUT).read_text(encoding="utf-8"))
    model, lattice, starts = load(vectors, mapped=True), Lattice(grams), Stream(stream).document_starts
    size = len(about["groups"])
    copied = {TEXTS: documents / TEXTS, IDS: lattice.ids_file, MODEL: vectors}
    require_disk(out, _WORK, sum(file.stat().st_size for file in copied.values()) + model.matrix.nbytes)
    needed = _LIBRARIES + 4 * model.matrix.nbytes + (900 + 40 * size) * len(model) + 80 * len(starts)
    left = fit(job, _WORK, needed + 40 * model.dim**2, advice="lower dim or max_vocabulary").memory

    groups, clusters, offsets = load_arrays(documents / DOCUMENTS, "groups", "clusters", "offsets")
    groups, clusters = groups[: len(starts) - 1], clusters[: len(starts) - 1]  # `max_tokens` may end the text early
    if missing := sorted(set(range(size)) - set(np.unique(groups).tolist())):
        raise GramvecError(f"`max_tokens` leaves no document of {about['groups'][missing[0]]!r}")
    text = GroupedText(lattice.ids, lattice.lengths, lattice.shorter, starts, Units.of(groups, clusters))
    rows = np.array([model.index.get(token, -1) for token in lattice.tokens])
    contexts = Contexts.of(model.matrix, rows, lattice.shorter, lattice.counts)
    least = needed_units(text.units.sizes, about.pop("min_documents"))
    survey = Survey(text, contexts, np.flatnonzero(rows >= 0), least)
    if not len(survey.grams):
        raise _too_little(about, least)

    state = own_folder(out.with_name(STATE))
    shape = len(survey.grams), size, contexts.table.shape[1]
    require_disk(out, _WORK, 8 * shape[0] * shape[1] * shape[2])
    means = np.memmap(state / ".means", np.float32, "w+", shape=shape)
    counts, units, tested = np.zeros(shape[:2], np.int64), np.zeros(shape[:2], np.int64), {}
    surveying = about["ordered"], Job(job.threads, RESERVED + left)
    for place, term in enumerate(survey.terms(*surveying)):
        means[place], counts[place], units[place] = term.means, term.counts, term.units
        if term.finding:
            tested[place] = term.finding
    if not tested:
        raise _too_little(about, least)
    findings = survey.settled(tested, *surveying)

    term_rows, scale = rows[survey.grams], scale_of(findings)
    table = shifts_table(findings, scale, about["ordered"])
    places = np.array(list(tested))[table.index]
    table.insert(0, "term", [model.tokens[row] for row in term_rows[places]])
    table = table.assign(**{f"count_{name}": counts[places, group] for group, name in enumerate(about["groups"])})
    write_frame(out, table)
    table.to_parquet(state / SHIFT_ROWS, index=False)
    mapping = _mapping(means, units, model.matrix[term_rows])
    folder = own_folder(out.with_name(VECTORS))
    for group, name in enumerate(file_names(about["groups"])):
        kept = np.flatnonzero(units[:, group])
        vectors_of_group = _group_vectors(
            model, term_rows[kept], mapping(means[kept, group], group), counts[kept, group]
        )
        vectors_of_group.meta["group"] = {about["by"]: about["groups"][group]}
        vectors_of_group.save(folder / name)
    del means
    (state / ".means").unlink()

    for name, file in copied.items():
        shutil.copyfile(file, state / name)
    save_arrays(state / DOCUMENTS, starts=starts, offsets=offsets, **text.units._asdict())
    save_arrays(state / GRAMS, lengths=lattice.lengths, shorter=lattice.shorter, rows=rows, words=contexts.words)
    save_arrays(state / SPACE, table=contexts.table, directions=contexts.directions, **mapping._asdict())
    about["notes"] += _narrowing_note(about["groups"], units)
    about |= {"format_version": FORMAT_VERSION, "scale": scale, "needed": least.tolist(), "words": text.words.tolist()}
    about["files"] = {
        file.relative_to(state).as_posix(): file.stat().st_size for file in sorted(state.rglob("[!.]*.*"))
    }
    (state / ABOUT).write_text(json.dumps(about, indent=1), encoding="utf-8")
    log.info("%s", f"Of {len(table):,} terms, {(table['q'] < LEVEL).sum():,} shift at a false discovery rate of 5%")


def write_frame(path: Path, table: pd.DataFrame) -> None:
    write_csv(path, [{str(name): cell for name, cell in row.items()} for row in table.to_dict("records")])


def _too_little(about: dict[str, Any], least: Offsets) -> GramvecError:
    return GramvecError(
        f"no term is used by enough of every group ({least.max()} × {about['unit']}); "
        "give more text, fewer groups or a lower `min_documents`"
    )


def _mapping(means: Floats, units: Offsets, vectors: Floats) -> Mapping:
    """Fitted on each term's mean over the groups, so that it favours none of them."""
    totals = units.sum(axis=1)
    terms, weights = np.repeat(np.arange(len(units)), units.shape[1]), units / np.maximum(totals, 1)[:, None]
    pooled = sums_by(terms, len(units), means.reshape(len(terms), -1), weights.ravel())
    shared = units.all(axis=1) / (units.all(axis=1).sum() + _FEW_TERMS)
    groups = np.tile(np.arange(units.shape[1]), len(units))
    drifts = sums_by(groups, units.shape[1], means.reshape(len(terms), -1), shared[terms])
    drifts -= sums_by(np.zeros(len(units), np.int32), 1, pooled, shared)
    scale_to_unit(vectors, 0.0)
    return Mapping.fitted(pooled, vectors, totals / (totals + 100), drifts)  # the mean of few units is mostly noise


def _group_vectors(model: Vectors, rows: Offsets, matrix: Floats, counts: Offsets) -> Vectors:
    order = np.argsort(-counts, kind="stable")
    rows, matrix = rows[order], matrix[order]
    scale_to_unit(matrix, 0.0)
    scores = None if model.scores is None else model.scores[rows]
    tokens = [model.tokens[row] for row in rows.tolist()]
    return Vectors(tokens, matrix, model.kinds[rows], counts[order], scores, dict(model.meta))


def _narrowing_note(names: list[str], units: Offsets) -> list[str]:
    """Of many groups, a small one can keep most terms out of the table."""
    sizes = np.count_nonzero(units, axis=0)
    tested, possible = (
        int(units.all(axis=1).sum()),
        int(units[:, np.argsort(sizes, kind="stable")[-2:]].all(axis=1).sum()),
    )
    if 3 * tested >= possible:
        return []
    note = (
        f"Only {tested:,} terms are common enough in every group, and the fewest in {names[sizes.argmin()]}. "
        f"The two largest groups share {possible:,}; `groups` chooses which to compare."
    )
    log.warning("%s", note)
    return [note]

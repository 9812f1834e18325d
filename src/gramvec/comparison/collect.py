"""The first stage of a comparison: each document's group, cluster and text. It needs no model, so faults show early."""

import hashlib
import json
from array import array
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import numpy as np

from gramvec.comparison.groups import groups_of
from gramvec.comparison.stored import ABOUT, DOCUMENTS, TEXTS, save_arrays
from gramvec.corpus.columns import value_key
from gramvec.corpus.read import read_documents
from gramvec.errors import GramvecError
from gramvec.job import Job
from gramvec.modes import Normalization
from gramvec.progress import log
from gramvec.room import fit
from gramvec.settings import Reading
from gramvec.settings.grouping import Grouping

_A_DOCUMENT = 160  # bytes, at the peak of grouping


def collect_documents(
    out: Path,
    job: Job,
    *,
    files: list[Path],
    readings: list[Reading],
    normalize: Normalization,
    grouping: Grouping,
    corpora: Sequence[str] = (),
    notes: Sequence[str] = (),
) -> None:
    """Stage: the documents of these files. Each file has a reading and, unless a column groups them, a corpus."""
    columns = [column for column in (grouping.by, grouping.cluster) if column]
    values: dict[str | None, int] = {name: code for code, name in enumerate(dict.fromkeys(corpora))}
    cluster_codes: dict[str, int] = {"": -1}
    codes, clusters, offsets = array("q"), array("q"), array("q", [0])
    out.mkdir()
    with (out / TEXTS).open("wb") as texts:
        sources = zip(files, readings, corpora or [""] * len(files), strict=True)
        for (reading, corpus), run in groupby(sources, lambda source: source[1:]):
            for document in read_documents([file for file, *_ in run], reading, columns, raw=normalize == "none"):
                value, text = document.columns[grouping.by] if grouping.by else corpus, document.text.encode()
                codes.append(values.setdefault(value, len(values)))
                if grouping.cluster:
                    cluster = value_key(document.columns[grouping.cluster] or "")
                    clusters.append(cluster_codes.setdefault(cluster, len(cluster_codes) - 1))
                else:  # copies of a text are no new evidence
                    clusters.frombytes(hashlib.sha256(text).digest()[:8])
                label = " ".join(document.label.split()).encode(errors="replace")
                offsets.append(offsets[-1] + texts.write(b"%b\n%b\n" % (label, text)))
                if len(codes) % 2**16 == 0:
                    needed = _A_DOCUMENT * (len(codes) + len(values) + len(cluster_codes))
                    fit(job, f"grouping over {len(codes):,} documents", needed)
    if not codes:
        raise GramvecError("the corpus has no documents" + " that `where` selects" * any(r.where for r in readings))

    cluster_of = np.array(clusters) if grouping.cluster else np.unique(clusters, return_inverse=True)[1]
    groups = groups_of(list(values), np.array(codes), cluster_of, grouping)
    groups.notes.extend(notes)
    if not grouping.cluster and (copies := len(codes) - 1 - int(cluster_of.max())):
        groups.notes.append(f"Documents with the same text count as one; {copies:,} repeat an earlier one.")
    for note in groups.notes:
        log.warning("%s", note)
    save_arrays(out / DOCUMENTS, groups=groups.of_document, clusters=cluster_of, offsets=np.array(offsets))
    about = {"by": grouping.by or "corpus", "unit": grouping.cluster or "document", "groups": groups.names}
    about_groups = {"ordered": groups.ordered, "notes": groups.notes, "min_documents": grouping.min_documents}
    (out / ABOUT).write_text(json.dumps(about | about_groups), encoding="utf-8")

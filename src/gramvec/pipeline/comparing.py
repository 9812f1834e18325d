"""From text to a comparison: the stages of workflow/rules/comparisons.smk, around those of training."""

from collections.abc import Mapping
from pathlib import Path

from gramvec.comparison.collect import collect_documents
from gramvec.comparison.contrast import compare_groups
from gramvec.comparison.stretches import cut_into_stretches, is_one_document
from gramvec.corpus.folders import corpus_files
from gramvec.corpus.given import for_corpus
from gramvec.corpus.kinds import RECORDS_SUFFIX
from gramvec.errors import GramvecError
from gramvec.pipeline import chain, starts
from gramvec.pipeline.parts import shards_for
from gramvec.pipeline.work import Work
from gramvec.settings import Model, Reading
from gramvec.settings.grouping import Grouping
from gramvec.sources.origins import Sources

Corpora = list[Path] | Mapping[str, list[Path]]  # one whose documents have the column `by`, or one for each group


def compare_corpora(work: Work, corpora: Corpora, grouping: Grouping, model: Model, sources: Sources) -> Path:
    """The file shifts.csv, beside the comparison's other files."""
    if isinstance(corpora, Mapping) and grouping.by:
        raise GramvecError("groups come from separate corpora or from the column `by`, not from both")
    if not grouping.by and not (isinstance(corpora, Mapping) and len(corpora) > 1):
        raise GramvecError("name the column that holds the groups with `by`, or give a corpus for each group")
    paths = [path for own in corpora.values() for path in own] if isinstance(corpora, Mapping) else corpora
    model = starts.following_file(for_corpus(model, paths))
    names: list[str] = []
    notes: list[str] = []
    if isinstance(corpora, Mapping):
        paths, names, notes = _separate(work, corpora, model)

    parts = chain.text_parts(work, paths, model)
    documents = work.make(
        collect_documents,
        files=[file for part in parts for file in part.files],
        readings=[part.reading for part in parts for _ in part.files],
        normalize=model.normalization,
        grouping=grouping,
        corpora=names,
        notes=notes,
    )
    vectors = chain.train_model(work, paths, model, sources)
    stream = chain.token_stream(work, parts, model)
    grams = chain.lattice(work, stream, model, shards_for(len(parts)))
    return work.make(compare_groups, ".csv", documents=documents, stream=stream, grams=grams, vectors=vectors)


def _separate(work: Work, corpora: Mapping[str, list[Path]], model: Model) -> tuple[list[Path], list[str], list[str]]:
    """The paths to read, the corpus of each file in them, and notes on those that are cut into stretches."""
    reading, paths, notes = model.part(Reading), [], []
    owners: dict[Path, str] = {}
    for name, own in corpora.items():
        found = corpus_files(own := [path.expanduser() for path in own], reading)
        files = [file.path for file in found]
        if len(own) == 1 and own[0].is_file() and found[0].kind != "dump" and is_one_document(files, reading):
            raw = model.normalization == "none"
            own = files = [work.make(cut_into_stretches, RECORDS_SUFFIX, file=files[0], reading=reading, raw=raw)]
            notes.append(
                f"{name} is one file, so its documents are stretches of it; findings hold for this text alone."
            )
        for file in files:
            if owners.setdefault(file.resolve(), name) != name:
                raise GramvecError(f"{owners[file.resolve()]} and {name} hold the same text; groups may not overlap")
        paths += own
    return paths, list(owners.values()), notes

"""From text to a model: the stages of the workflow's rules, called in order.

A stage is imported where it is needed, since a command should not wait for the libraries of the others.
"""

from collections.abc import Sequence
from pathlib import Path
from pkgutil import resolve_name

from gramvec.corpus.encode import encode_part
from gramvec.corpus.folders import corpus_files
from gramvec.corpus.gather import gather_stream
from gramvec.corpus.kinds import check_encoding
from gramvec.errors import GramvecError
from gramvec.files import own_folder
from gramvec.grams.choose import choose_grams
from gramvec.grams.count import count_grams
from gramvec.methods import METHODS
from gramvec.papers.recipe import Features
from gramvec.pipeline import portions, starts
from gramvec.pipeline.parts import Part, parts_of, shards_for
from gramvec.pipeline.stage import stamps
from gramvec.pipeline.work import Work
from gramvec.settings import Model, Reading
from gramvec.sources.origins import Sources


def train_model(work: Work, paths: list[Path], model: Model, sources: Sources) -> Path:
    """The file of a model's finished vectors."""
    model = starts.following_file(model)
    start = start_file(work, model, sources)
    portions.check_knowledge(model)
    stamps(portions.files_named_in(model))  # a missing list of words shows before any work
    skipped: list[Path] = []
    parts = text_parts(work, paths, model, skipped)
    shards = shards_for(len(parts))
    stream = token_stream(work, parts, model, skipped=skipped)
    grams = lattice(work, stream, model, shards)
    if METHODS[model.method].on_counts:
        trained = on_counts(work, tokenized(work, grams, model), model, shards, start)
    else:
        pairs = [related_pairs(work, name, parts, model, sources) for name in portions.knowledge_of(model)]
        trained = on_text(work, grams, pairs, model, start)
    if not (model.init and start):
        return trained
    from gramvec.training.continuing.merge import merge_with_start

    name = starts.recorded_name(model.init)
    return work.make(merge_with_start, ".safetensors", trained=trained, start=start, name=name, drift=model.drift)


def start_file(work: Work, model: Model, sources: Sources) -> Path | None:
    """What `init` names, in our format."""
    if model.init is None:
        return None
    from gramvec.training.continuing.start import read_start

    file, member = starts.file_and_member(model.init)
    if starts.is_source(model.init):
        file = _source(work, sources, model.init)
    starts.require_file(file)
    if starts.is_ours(model.init):
        return file
    return work.make(read_start, ".safetensors", vectors=file, member=member, dim=starts.dim_asked(model))


def train_combined(work: Work, paths: list[Path], model: Model, features: Features, sources: Sources) -> Path:
    """The file of a GloVe model with words, phrases, tags and synsets in one space."""
    from gramvec.annotation.combine import combine_signals
    from gramvec.grams.choose import commonest_grams

    if not METHODS[model.method].on_counts:
        raise GramvecError(f"combined features need a method that trains on counts, such as glove, not {model.method}")
    parts = text_parts(work, paths, model)
    shards = shards_for(len(parts))
    stream = token_stream(work, parts, model)
    counts = gram_counts(work, stream, model, shards)
    sizes = {"total": features.total, "words": features.words, "phrases": features.phrases}
    grams = work.make(commonest_grams, stream=stream, counts=counts, longest=model.phrase_length, **sizes)
    senses = annotations(work, stream, features.disambiguator, sources, shards)
    signals = work.make(combine_signals, grams=grams, annotations=senses, synsets=features.synsets)
    return on_counts(work, signals, model, shards)


def text_parts(work: Work, paths: list[Path], model: Model, skipped: list[Path] | None = None) -> list[Part]:
    """The corpus in parts, with each dump replaced by its text. Files that are left out go to `skipped`."""
    check_encoding((reading := model.part(Reading)).encoding)
    parts = parts_of(corpus_files([path.expanduser() for path in paths], reading, skipped), reading)
    if not (dumps := [{"dump": part.files[0]} for part in parts if part.is_dump]):
        return parts
    from gramvec.sources.extract import extract

    texts = iter(work.make_each(extract, ".txt", dumps))
    return [Part([next(texts)], part.reading) if part.is_dump else part for part in parts]


def token_stream(
    work: Work, parts: list[Part], model: Model, max_tokens: int | None = None, skipped: Sequence[Path] = ()
) -> Path:
    normalize = model.normalization
    calls = [{"files": part.files, "reading": part.reading, "normalize": normalize} for part in parts]
    encoded = work.make_each(encode_part, ".bin", calls)
    return work.make(gather_stream, parts=encoded, normalize=normalize, max_tokens=max_tokens, skipped=skipped)


def gram_counts(work: Work, stream: Path, model: Model, shards: int = 1) -> list[Path]:
    common = {"stream": stream, "longest": model.phrase_length, "shards": shards}
    return work.make_each(count_grams, ".int64", [common | {"shard": shard} for shard in range(shards)])


def lattice(work: Work, stream: Path, model: Model, shards: int = 1) -> Path:
    counts = gram_counts(work, stream, model, shards) if model.phrases else []
    return work.make(choose_grams, stream=stream, counts=counts, phrasing=portions.phrasing_of(model))


def tokenized(work: Work, grams: Path, model: Model) -> Path:
    from gramvec.grams.tokenize import tokenize

    return work.make(tokenize, grams=grams, seed=portions.tokenizing_seed(model))


def annotations(work: Work, stream: Path, disambiguator: str, sources: Sources, shards: int = 1) -> list[Path]:
    from gramvec.annotation.annotate import annotate

    common = {name: _source(work, sources, name) for name in ("tagger", "wordnet")}
    calls = [
        {"stream": stream, "disambiguator": disambiguator, "shard": shard, "shards": shards} for shard in range(shards)
    ]
    return work.make_each(annotate, "", [common | call for call in calls])


def cooccurrence(work: Work, signals: Path, model: Model, bands: int = 1) -> list[Path]:
    from gramvec.training.glove.cooccurrence import count_cooccurrence

    common = {"signals": signals, "window": model.effective_window, "bands": bands}
    return work.make_each(count_cooccurrence, "", [common | {"band": band} for band in range(bands)])


def related_pairs(work: Work, name: str | Path, parts: list[Part], model: Model, sources: Sources) -> Path:
    """The file that training reads for one source of knowledge."""
    if isinstance(name, Path):
        return name
    from gramvec.knowledge.numbering import number_terms

    if name == portions.LISTS:
        entries = lists(work, parts, sources)
    else:
        read = resolve_name(portions.dictionaries()[name])
        entries = work.make(read, ".parquet", dictionary=_source(work, sources, name))
    return work.make(number_terms, ".terms", entries=entries, normalize=model.normalization)


def lists(work: Work, parts: list[Part], sources: Sources) -> Path:
    """The lists of all of UKWaC if the user has it, and otherwise of the corpus."""
    from gramvec.knowledge.join_lists import gather_lists
    from gramvec.knowledge.lists import extract_lists, extract_tagged_lists
    from gramvec.sources.catalogue import declared

    if has_ukwac := sources.available("ukwac"):
        ukwac = _source(work, sources, "ukwac")
        found = [work.make(extract_tagged_lists, ".parquet", corpus=ukwac, encoding=declared("ukwac").encoding)]
    else:
        common = {"tagger": _source(work, sources, "tagger"), "max_tokens": None}
        calls = [common | {"files": part.files, "reading": part.reading} for part in parts]
        found = work.make_each(extract_lists, ".parquet", calls)
    corpus = "ukwac" if has_ukwac else "the corpus"
    return work.make(gather_lists, ".parquet", parts=found, corpus=corpus, max_tokens=None)


def on_counts(work: Work, signals: Path, model: Model, bands: int, start: Path | None = None) -> Path:
    from gramvec.training.glove.fit import train_glove

    counts = cooccurrence(work, signals, model, bands)
    plain = portions.training_of(model)
    return work.make(train_glove, ".safetensors", signals=signals, bands=counts, model=plain, start=start)


def on_text(work: Work, grams: Path, pairs: list[Path], model: Model, start: Path | None = None) -> Path:
    from gramvec.training.word2vec.joint import train_word2vec

    plain, keep_outputs = portions.training_of(model), bool(model.output_mix)
    trained = work.make(
        train_word2vec, ".safetensors", grams=grams, pairs=pairs, model=plain, keep_outputs=keep_outputs, start=start
    )
    if not portions.is_refined(model):
        return trained
    from gramvec.training.refining.refine import refine_vectors

    return work.make(refine_vectors, ".safetensors", trained=trained, grams=grams, pairs=pairs, model=model)


def _source(work: Work, sources: Sources, name: str) -> Path:
    from gramvec.sources.obtain import source_file

    return source_file(sources, name, own_folder(work.folder / "gramvec-sources"))

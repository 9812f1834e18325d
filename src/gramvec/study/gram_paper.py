"""Sections 2 and 3 of the gram paper: tables 1 to 3, and figures 1 and 2."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from gramvec.errors import GramvecError
from gramvec.pipeline.models import grams_step, model_step
from gramvec.pipeline.recipes import GRAM, GRAM_AS_CODED, WORDS_ONLY
from gramvec.pipeline.sources import source_step
from gramvec.pipeline.step import Step
from gramvec.settings import Model
from gramvec.sources.catalogue import catalogue
from gramvec.study.evidence import (
    SIMILARITY_SETS,
    artefact,
    citation,
    corpus_note,
    data_notes,
    located,
    measure_step,
    published,
    set_titles,
)
from gramvec.study.study import Study

# File name, then label in the tables and settings.
VARIANTS = {
    "gram": ("Gram", GRAM),
    "gram-as-coded": ("Gram, as coded", GRAM_AS_CODED),
    "words-only": ("Words only", WORDS_ONLY),
}
QUESTIONS = ("google-analogies", "phrase-analogies")
VARIANTS_NOTE = (
    "Gram follows the paper's text: phrases ranked by importance, and the target log(X+1). "
    "As coded, it follows the authors' code: grams ranked by frequency, and log X. "
    "Words only is Gram without phrases, the control that the paper lacks. Each is one seed."
)


def _model(study: Study, variant: str, dim: int | None = None) -> Model:
    """By default, at the largest dimension."""
    paper, recipe = study.settings.gram, VARIANTS[variant][1]
    own = {key: value for key, value in recipe.items() if GRAM.get(key) != value}  # no override may blur the variants
    return Model.of(recipe | paper.model | own | {"dim": dim or paper.dims[-1], "seed": study.seeds[0]})


def vectors_step(study: Study, variant: str, dim: int | None = None) -> Step:
    return model_step(study.corpus, _model(study, variant, dim))


def models(study: Study) -> dict[str, Step]:
    dims = study.settings.gram.dims
    return {f"{variant}-{dim}d": vectors_step(study, variant, dim) for variant in VARIANTS for dim in dims}


def _outside(study: Study) -> dict[str, Step | Path]:
    """By label. A source that the study cannot reach is left out, and the notes say so."""
    files = {label: located(study.sources, place) for label, place in study.settings.gram.outside.items()}
    if missing := [file for file in files.values() if isinstance(file, Path) and not file.exists()]:
        raise GramvecError(f"gram.outside: '{missing[0]}' is neither a file nor a source in config/sources.yaml")
    return {label: file for label, file in files.items() if file}


def _notes(study: Study, *sources: str) -> list[str]:
    outside = [place for place in study.settings.gram.outside.values() if place in catalogue().sources]
    return [citation("gram"), corpus_note(study.corpus), *data_notes(study.sources, [*sources, *outside])]


def _scores_table(study: Study, stage: str, sources: Sequence[str], **params: Any) -> Step:
    """Tables 1 and 2 share their rows, and one scoring job for each."""
    rows: list[tuple[str, str, Step | Path]] = [
        (label, "measured", vectors_step(study, variant, dim))
        for variant, (label, _) in VARIANTS.items()
        for dim in study.settings.gram.dims
    ]
    rows += [(label, "outside", file) for label, file in _outside(study).items()]
    scores = [
        measure_step(study.sources, vectors, sets=SIMILARITY_SETS, questions=QUESTIONS, phrases=["bird"])
        for _, _, vectors in rows
    ]
    return artefact(
        stage,
        {"scores": scores},
        rows=[{"model": label, "origin": origin} for label, origin, _ in rows],
        notes=[VARIANTS_NOTE, *_notes(study, *sources)],
        **params,
    )


def analogy(study: Study) -> Step:
    figures = {key: published("gram")[key] for key in ("analogy", "phrases")}
    return _scores_table(study, "papers.gram.analogy_tables:gram_analogy", QUESTIONS, published=figures)


def similarity(study: Study) -> Step:
    params = {"published": published("gram")["similarity"], "titles": set_titles(study.sources)}
    return _scores_table(study, "papers.gram.similarity_table:gram_similarity", [*SIMILARITY_SETS, "bird"], **params)


def sentiment(study: Study) -> Step:
    paper, grams = study.settings.gram, grams_step(study.corpus, _model(study, "gram"))
    rows, scores = [], []

    def add(label: str, origin: str, vectors: Step | Path | None, grams: Step | None, **size: int) -> None:
        if study.sources.available("sst"):
            inputs = {"sentences": source_step(study.sources, "sst"), "vectors": vectors, "grams": grams}
            seeds = [study.seeds[0] + run for run in range(paper.sentiment_seeds)]
            scores.append(Step("evaluation.sentiment:score_sentiment", inputs, {"seeds": seeds, **size}, ".csv"))
            rows.append({"model": label, "origin": origin, "tokenization": "gram" if grams else "word"})

    for dim in paper.dims:
        add("Random", "measured", None, None, dim=dim)
        add("Random", "measured", None, grams, dim=dim)
        add("Gram", "measured", vectors_step(study, "gram", dim), grams)
    for label, file in _outside(study).items():
        add(label, "outside", file, None)
    return artefact(
        "papers.gram.sentiment_table:gram_sentiment",
        {"scores": scores},
        rows=rows,
        published=published("gram")["sentiment"],
        notes=_notes(study, "sst"),
    )


def tokenization(study: Study) -> Step:
    return artefact(
        "papers.gram.tokenization_figure:gram_tokenization",
        {"grams": grams_step(study.corpus, _model(study, "gram"))},
        sentence=study.settings.gram.sentence,
        notes=[corpus_note(study.corpus)],
    )


def phrase_pca(study: Study) -> Step:
    return artefact(
        "papers.gram.phrase_pca:phrase_pca",
        {"vectors": {VARIANTS[variant][0]: vectors_step(study, variant) for variant in ("gram", "gram-as-coded")}},
        center=study.settings.gram.center,
        synonyms=study.settings.gram.synonyms,
        notes=[
            "The model is Gram, unless the variant that the authors coded has more of these terms.",
            corpus_note(study.corpus),
        ],
    )

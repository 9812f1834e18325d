"""The gram paper's appendices: tables 4 and 5, figure 3, and two tables that go beyond them."""

from typing import Any

from gramvec.pipeline.combined import COMBINED, Vocabulary, combined_step, disambiguation_step
from gramvec.pipeline.corpora import Corpus
from gramvec.pipeline.models import cooccurrence_steps, model_step, tokens_step
from gramvec.pipeline.sources import source_step
from gramvec.pipeline.step import Step
from gramvec.settings import Model
from gramvec.study import gram_paper
from gramvec.study.evidence import artefact, citation, corpus_note, data_notes, measure_step, present, published
from gramvec.study.study import Study

LABELS: dict[Vocabulary, str] = {"combined": "Combined", "combined-s": "Combined-S"}
QUESTIONS = ["google-analogies"]
ANNOTATION = ["wordnet", "tagger"]
WORDS = {"phrases": False, "min_count": 5}  # gives the paper's 71,290 words on text8
COMBINED_NOTE = (
    "RATIO and GloVe read the same counts of words alone. As printed, RATIO is the paper's quotient of four counts; "
    "as coded, the difference of counts that gave its published row. Combined and Combined-S add n-grams, tags and "
    "synsets. Rows with different coverage answer different questions."
)


def _corpus(study: Study) -> Corpus:
    return study.corpus_for("appendix").first(study.settings.gram.appendix.max_tokens)


def _model(study: Study, dim: int, **recipe: Any) -> Model:
    return Model.of(COMBINED | recipe | study.settings.gram.appendix.model | {"dim": dim, "seed": study.seeds[0]})


def _words_model(study: Study) -> Model:
    return _model(study, study.settings.gram.appendix.dims[0], **WORDS)


def _combined_step(study: Study, vocabulary: Vocabulary = "combined", dim: int | None = None) -> Step:
    """By default, the model of the paper's table 5."""
    appendix = study.settings.gram.appendix
    model = _model(study, dim or appendix.dims[-1])
    return combined_step(_corpus(study), vocabulary, model, appendix.disambiguator, appendix.sizes)


def _rows(study: Study) -> dict[str, tuple[str, Step]]:
    """By file name, each model's label and step."""
    words = _words_model(study)
    rows = {f"appendix-glove-{words.dim}d": ("GloVe", model_step(_corpus(study), words))}
    for dim in study.settings.gram.appendix.dims:
        rows |= {f"{name}-{dim}d": (label, _combined_step(study, name, dim)) for name, label in LABELS.items()}
    return rows


def models(study: Study) -> dict[str, Step]:
    return {name: step for name, (_, step) in _rows(study).items()}


def _notes(study: Study, *sources: str) -> list[str]:
    return [citation("gram"), corpus_note(_corpus(study)), *_annotation_notes(study, *sources)]


def _annotation_notes(study: Study, *sources: str) -> list[str]:
    by_lesk = study.settings.gram.appendix.disambiguator == "lesk"
    method = "Lesk, as in the paper" if by_lesk else "sense order and wide glosses, not by Lesk as in the paper"
    return [f"Senses are chosen by {method}.", *data_notes(study.sources, [*sources, *ANNOTATION])]


def combined(study: Study) -> Step:
    words, rows = _words_model(study), _rows(study).values()
    signals = tokens_step(_corpus(study), words)
    bands = cooccurrence_steps(_corpus(study), words, signals)
    ratio = Step(
        "evaluation.ratio:score_ratio",
        {"signals": signals, "bands": bands, "questions": present(study.sources, QUESTIONS)},
        {"normalize": words.normalization},
        ".csv",
    )
    return artefact(
        "papers.gram.analogy_tables:combined_analogy",
        {"ratio": ratio, "scores": [measure_step(study.sources, step, questions=QUESTIONS) for _, step in rows]},
        rows=[{"model": label, "origin": "measured"} for label, _ in rows],
        published=published("gram")["combined"],
        notes=[COMBINED_NOTE, *_notes(study, *QUESTIONS)],
    )


def neighbors(study: Study) -> Step:
    return artefact(
        "papers.gram.neighbors_table:gram_neighbors",
        {"vectors": _combined_step(study), "wordnet": source_step(study.sources, "wordnet")},
        terms=study.settings.gram.appendix.neighbors,
        published=published("gram")["neighbors"],
        notes=_notes(study),
    )


def signals(study: Study) -> Step:
    return artefact(
        "papers.gram.signals_figure:gram_signals",
        {name: source_step(study.sources, name) for name in ANNOTATION},
        sentence=study.settings.gram.appendix.sentence,
        focus=study.settings.gram.appendix.focus,
        disambiguator=study.settings.gram.appendix.disambiguator,
        notes=_annotation_notes(study),
    )


def senses(study: Study) -> Step:
    return artefact(
        "papers.gram.sense_tables:senses",
        {"scores": disambiguation_step(study.sources) if study.sources.available("wsd") else None},
        notes=data_notes(study.sources, ["wsd", "wordnet"]),
    )


def largest_models(study: Study) -> dict[str, Step]:
    return {"Combined": _combined_step(study), "Gram": gram_paper.vectors_step(study, "gram")}


GUESSING_NOTE = (
    "On RW-STANFORD; low and high bound a 95% interval of Spearman's ρ. An unknown word's vector is guessed from its "
    "synsets, if the model has them, or their definitions. Combined is trained on the appendix's corpus."
)

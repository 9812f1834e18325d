"""Every table and figure, by name, with the function that plans it. A new one takes one line here."""

from collections.abc import Callable

from gramvec.pipeline.step import Step
from gramvec.study import gram_appendix, gram_paper, salience_paper
from gramvec.study.evaluation import Evaluation
from gramvec.study.scores import scores
from gramvec.study.study import Study

TABLES: dict[str, Callable[[Study], Step]] = {
    "scores": scores,
    "gram-1-analogy": gram_paper.analogy,
    "gram-2-similarity": gram_paper.similarity,
    "gram-3-sentiment": gram_paper.sentiment,
    "gram-4-combined": gram_appendix.combined,
    "gram-5-neighbors": gram_appendix.neighbors,
    "salience-1-lists": salience_paper.lists,
    "salience-2-similarity": salience_paper.similarity,
    "senses": gram_appendix.senses,
    "unknown-words": Evaluation(
        "evaluation.guesses:score_unknown_words",
        "Vectors for unknown words",
        ["rw-stanford", "wordnet"],
        gram_appendix.GUESSING_NOTE,
        gram_appendix.largest_models,
    ),
}
FIGURES: dict[str, Callable[[Study], Step]] = {
    "gram-1-tokenization": gram_paper.tokenization,
    "gram-2-phrase-pca": gram_paper.phrase_pca,
    "gram-3-signals": gram_appendix.signals,
    "salience-1-dimension": salience_paper.dimension,
    "salience-2-wordsim": salience_paper.wordsim,
    "salience-3-men": salience_paper.men,
}
GRAM_PAPER = tuple(name for name in (*TABLES, *FIGURES) if name.startswith("gram-"))
SALIENCE_PAPER = tuple(name for name in (*TABLES, *FIGURES) if name.startswith("salience-"))


def models(study: Study) -> dict[str, Step]:
    """The papers' models that have a name under `vectors/`."""
    return gram_paper.models(study) | gram_appendix.models(study) | salience_paper.models(study)

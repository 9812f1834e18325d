"""The steps from a corpus to combined-feature vectors: words, phrases, tags and synsets in one space."""

from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from pydantic import Field

from gramvec.errors import GramvecError
from gramvec.pipeline.corpora import Corpus
from gramvec.pipeline.models import glove_step, gram_count_steps, stream_step
from gramvec.pipeline.sources import Sources
from gramvec.pipeline.step import Step
from gramvec.settings import MAX_VOCABULARY, Model, Settings

Vocabulary = Literal["combined", "combined-s"]
Disambiguator = Literal["wide", "lesk"]

COMBINED: dict[str, Any] = {"method": "glove", "normalize": "letters", "window": 15, "x_max": 100}


class Sizes(Settings):
    grams: Annotated[int, Field(ge=2, le=MAX_VOCABULARY)] = 60_000
    """Combined: the commonest grams to keep, words and phrases alike."""
    words: Annotated[int, Field(ge=2, le=MAX_VOCABULARY)] = 60_000
    """Combined-S: the commonest words to keep."""
    phrases: Annotated[int, Field(ge=0, le=MAX_VOCABULARY)] = 20_000
    """Combined-S: the commonest phrases to keep."""
    synsets: Annotated[int, Field(ge=0)] = 20_000
    """Both: the commonest synsets to keep."""


def annotation_step(corpus: Corpus, model: Model, disambiguator: Disambiguator = "wide") -> Step:
    _require("disambiguator", disambiguator, Disambiguator)
    lexicons = {name: corpus.sources.step(name) for name in ("tagger", "wordnet")}
    inputs = {"stream": stream_step(corpus, model), **lexicons}
    return Step("signals.annotate:annotate", inputs, {"disambiguator": disambiguator})


def signals_step(
    corpus: Corpus,
    vocabulary: Vocabulary,
    model: Model,
    disambiguator: Disambiguator = "wide",
    sizes: Sizes | None = None,
) -> Step:
    _require("vocabulary", vocabulary, Vocabulary)
    sizes, stream = sizes or Sizes(), stream_step(corpus, model)
    wanted = {"total": sizes.grams} if vocabulary == "combined" else {"words": sizes.words, "phrases": sizes.phrases}
    counts = gram_count_steps(stream, model.phrase_length)
    grams = Step("grams.choose:write_grams", {"stream": stream, "counts": counts}, wanted)
    inputs = {"grams": grams, "annotation": annotation_step(corpus, model, disambiguator)}
    return Step("signals.combine:write_signals", inputs, {"synsets": sizes.synsets})


def combined_step(
    corpus: Corpus,
    vocabulary: Vocabulary,
    model: Model,
    disambiguator: Disambiguator = "wide",
    sizes: Sizes | None = None,
) -> Step:
    """The finished vectors."""
    if model.method != "glove":
        raise GramvecError(f"combined features need the method glove, not {model.method}")
    return glove_step(signals_step(corpus, vocabulary, model, disambiguator, sizes), model)


def disambiguation_step(sources: Sources) -> Step:
    """F1 of both disambiguators and of the first-sense baseline."""
    inputs = {"wordnet": sources.step("wordnet"), "instances": sources.step("wsd")}
    return Step("evaluation.senses:score_disambiguation", inputs, suffix=".csv")


def unknown_words_step(sources: Sources, vectors: Step | Path) -> Step:
    """A model's coverage and score on rare words, with and without guessed vectors."""
    sets = {"rw-stanford": sources.step("rw-stanford")}
    inputs = {"vectors": vectors, "wordnet": sources.step("wordnet")}
    return Step("evaluation.senses:score_unknown_words", {**inputs, "sets": sets}, suffix=".csv")


def _require(name: str, value: str, choices: Any) -> None:
    if value not in get_args(choices):
        raise GramvecError(f"unknown {name} {value!r}; choose {' or '.join(get_args(choices))}")

"""The steps from a corpus to combined-feature vectors: words, phrases, tags and synsets in one space."""

from typing import Annotated, Any, Literal, get_args

from pydantic import Field

from gramvec.errors import GramvecError
from gramvec.methods import METHODS
from gramvec.pipeline.corpora import Corpus
from gramvec.pipeline.models import gram_count_steps, shards_of, step_on_counts, stream_step
from gramvec.pipeline.sources import source_step
from gramvec.pipeline.step import Input, Step
from gramvec.settings import MAX_VOCABULARY, Model, Settings
from gramvec.sources.origins import Sources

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


def annotation_steps(corpus: Corpus, model: Model, disambiguator: Disambiguator = "wide") -> list[Step]:
    _require("disambiguator", disambiguator, Disambiguator)
    lexicons = {name: source_step(corpus.sources, name) for name in ("tagger", "wordnet")}
    inputs = {"stream": stream_step(corpus, model), **lexicons}
    shards = shards_of(corpus, model)
    params = [{"disambiguator": disambiguator, "shard": shard, "shards": shards} for shard in range(shards)]
    return [Step("annotation.annotate:annotate", inputs, each) for each in params]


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
    counts, wanted["longest"] = gram_count_steps(corpus, model), model.phrase_length
    grams = Step("grams.choose:write_grams", {"stream": stream, "counts": counts}, wanted)
    inputs: dict[str, Input] = {"grams": grams, "annotations": annotation_steps(corpus, model, disambiguator)}
    return Step("annotation.combine:write_signals", inputs, {"synsets": sizes.synsets})


def combined_step(
    corpus: Corpus,
    vocabulary: Vocabulary,
    model: Model,
    disambiguator: Disambiguator = "wide",
    sizes: Sizes | None = None,
) -> Step:
    """The finished vectors."""
    if not METHODS[model.method].on_counts:
        raise GramvecError(f"combined features need a method that trains on counts, such as glove, not {model.method}")
    return step_on_counts(corpus, model, signals_step(corpus, vocabulary, model, disambiguator, sizes))


def disambiguation_step(sources: Sources) -> Step:
    """F1 of both disambiguators and of the first-sense baseline."""
    inputs = {"wordnet": source_step(sources, "wordnet"), "instances": source_step(sources, "wsd")}
    return Step("evaluation.disambiguation:score_disambiguation", inputs, suffix=".csv")


def _require(name: str, value: str, choices: Any) -> None:
    if value not in get_args(choices):
        raise GramvecError(f"unknown {name} {value!r}; choose {' or '.join(get_args(choices))}")

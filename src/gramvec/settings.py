"""Typed settings: the only home of each default.

A stage takes the smallest group that it needs, so that models share whatever they can.
"""

from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, NonNegativeFloat, ValidationError, model_validator

from gramvec.errors import GramvecError, did_you_mean
from gramvec.methods import METHODS

Normalization = Literal["letters", "words", "none"]
PairKind = Literal["definitions", "synonyms", "lists", "own"]
Group = TypeVar("Group", bound="Settings")

MAX_DIM = 4096
MAX_VOCABULARY = 30_000_000


class Settings(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, use_attribute_docstrings=True, allow_inf_nan=False, defer_build=True
    )

    @model_validator(mode="before")
    @classmethod
    def _suggest_nearest_key(cls, values: Any) -> Any:
        for key in values if isinstance(values, dict) else ():
            if key not in cls.model_fields:
                raise ValueError(f"unknown setting {key!r}{did_you_mean(str(key), cls.model_fields)}")
        return values

    @classmethod
    def of(cls, values: Any) -> Self:
        """Validate what a user wrote; the first fault becomes a one-line error."""
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            fault = error.errors()[0]
            place = ".".join(map(str, fault["loc"]))
            message = fault["msg"].removeprefix("Value error, ")
            raise GramvecError(f"{place}: {message}" if place else message) from None

    def part(self, group: type[Group]) -> Group:
        """Just the settings of one group."""
        return group(**{name: getattr(self, name) for name in group.model_fields})


class Reading(Settings):
    unit: Literal["auto", "line", "paragraph", "file"] = "auto"
    """What a window never crosses. `auto` is the line, or the paragraph in a hard-wrapped file."""
    encoding: str = "utf-8"
    """Encoding of the text files."""
    column: str | None = None
    """The column that holds the text, in CSV, JSON lines or Parquet."""


class Normalizing(Settings):
    normalize: Normalization = "words"
    """`letters`: lower case, letters only. `words`: also digits and forms like covid-19. `none`: split on spaces."""


class Phrasing(Settings):
    min_count: Annotated[int, Field(ge=1)] | None = None
    """Rarer words are left out. By default 2 to 10, by the size of the corpus."""
    max_vocabulary: Annotated[int, Field(ge=2, le=MAX_VOCABULARY)] = 1_000_000
    """The most words and phrases to keep."""
    phrases: bool = True
    """Learn vectors for phrases as well as words."""
    phrase_length: Annotated[int, Field(ge=2, le=8)] = 3
    """The most words in a phrase that is found in the text."""
    ranking: Literal["association", "importance", "frequency"] = "association"
    """How phrases are chosen: by association and without filler, or as the gram paper's text or its code does."""
    phrase_share: Annotated[float, Field(gt=0, lt=1)] = 0.45
    """The largest share of the vocabulary that phrases take, unless they are ranked by frequency."""
    keep_phrases: Path | None = None
    """A file of phrases, one a line, of any length, that are always joined."""
    stop_words: Path | None = None
    """A file of words, one a line, that no phrase may begin or end with."""


class Training(Settings):
    method: Literal[*METHODS] = "cbow"  # type: ignore[valid-type]
    """The training method."""
    dim: Annotated[int, Field(ge=1, le=MAX_DIM)] = 200
    """Numbers in a vector."""
    window: Annotated[int, Field(ge=1, le=100)] | None = None
    """Tokens of context on each side. By default 10 for GloVe and 8 otherwise."""
    epochs: Annotated[int, Field(ge=1)] | None = None
    """Passes over the data. By default more for a smaller corpus."""
    rate: Annotated[float, Field(gt=0)] | None = None
    """The starting learning rate. The default depends on the method."""
    seed: Annotated[int, Field(ge=0, lt=2**63)] = 1
    """The same seed gives the same bytes."""
    negatives: Annotated[int, Field(ge=1, le=100)] | None = None
    """Noise words for each target. By default 10 for CBOW and 5 for skip-gram."""
    sample: Annotated[float, Field(ge=0, lt=1)] | None = None
    """CBOW and skip-gram: words above this share of the text are thinned out; 0 keeps all."""
    x_max: Annotated[float, Field(gt=0)] | None = None
    """GloVe: counts from this size up have full weight."""
    target: Literal["log1p", "log"] = "log1p"
    """GloVe: fit log(X+1), as the gram paper says, or log X, as GloVe does."""

    @property
    def effective_window(self) -> int:
        return self.window or METHODS[self.method].window


class Knowledge(Settings):
    knowledge: tuple[str, ...] = ()
    """Related words to train on too: `gcide`, `wordnet`, `english` (both), `lists` or a two-column file."""
    pair_rate: NonNegativeFloat = 0.05
    """The starting learning rate of pairs."""
    pair_rates: dict[PairKind, NonNegativeFloat] = {}
    """Rates by kind of pair (`definitions`, `synonyms`, `lists`, `own`), in place of `pair_rate`."""
    pair_shares: dict[PairKind, NonNegativeFloat] = {}
    """Pair updates for each text update, by kind of pair. By default 0.3 for definitions, 0.2 for lists, else 0.05."""
    pair_scoring: Literal["output", "input"] = "output"
    """Score a word against the related word's output vector or, as the salience paper does, its input vector."""
    weigh_pairs: bool = True
    """Favour first senses and rarer words, and train definitions both ways. The salience paper does not."""

    def pair_share(self, kind: PairKind) -> float:
        return self.pair_shares.get(kind, {"definitions": 0.3, "lists": 0.2}.get(kind, 0.05))


class Refining(Settings):
    """What is done to CBOW's and skip-gram's vectors after training."""

    output_mix: NonNegativeFloat = 0.4
    """CBOW and skip-gram: add this much of each token's output vector to its input vector."""
    whiten: bool = True
    """CBOW and skip-gram: centre the vectors and damp their strongest common directions."""
    spelling_mix: NonNegativeFloat = 0.8
    """CBOW and skip-gram: how far rarer words lean on words spelled alike, and rare phrases on their words."""
    definition_mix: NonNegativeFloat = 0.3
    """After training, add this much of the direction of a word's defining words."""
    synonym_mix: NonNegativeFloat = 0.35
    """After training, add this much of the direction of a word's synonyms."""


UNREFINED = dict.fromkeys(Refining.model_fields, 0.0) | {"whiten": False}


class Model(Refining, Knowledge, Training, Phrasing, Normalizing, Reading):
    """Everything that decides the bytes of a model, apart from its corpus."""

"""The `gram:` and `salience:` sections of a study. The defaults are the papers' own."""

from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, Field, PositiveFloat, PositiveInt

from gramvec.errors import GramvecError
from gramvec.pipeline.combined import Disambiguator, Sizes
from gramvec.settings import MAX_DIM, Model, Settings

Item = TypeVar("Item")


def _checked(overrides: dict[str, Any]) -> dict[str, Any]:
    if set_elsewhere := sorted({"dim", "seed", "method", "knowledge", "pair_rate"} & overrides.keys()):
        raise ValueError(f"{set_elsewhere[0]!r} differs between the paper's models, so it cannot be set here")
    try:
        Model.of(overrides)
    except GramvecError as error:
        raise ValueError(str(error)) from None
    return overrides


Overrides = Annotated[dict[str, Any], AfterValidator(_checked)]
Dim = Annotated[int, Field(ge=2, le=MAX_DIM)]
Ascending = Annotated[tuple[Item, ...], Field(min_length=1), AfterValidator(lambda items: tuple(sorted(set(items))))]
Text = Annotated[str, Field(min_length=1, max_length=300)]


class Appendix(Settings):
    max_tokens: PositiveInt | None = 17_005_207
    """Words to take from the start of the corpus. The default is the length of text8."""
    dims: Ascending[Dim] = (50, 200)
    """Sizes of the Combined and Combined-S vectors. The GloVe beside RATIO has the smallest."""
    model: Overrides = {}
    """Model settings that replace the appendix's."""
    sizes: Sizes = Sizes()
    """How many words, phrases and synsets Combined and Combined-S keep."""
    disambiguator: Disambiguator = "lesk"
    """`lesk` as in the paper, or `wide`, which uses sense order and wider glosses and is right more often."""
    sentence: Text = "Dust can cause stalling engines"
    """The sentence that `gram-3-signals` annotates."""
    focus: Text = "engines"
    """The word of that sentence whose co-occurrences with a neighbouring word's signals are drawn."""
    neighbors: Annotated[tuple[Text, ...], Field(min_length=1)] = ("acids", "central bank")
    """The terms whose neighbours `gram-5-neighbors` lists."""


class GramPaper(Settings):
    dims: Ascending[Dim] = (100, 300)
    """Sizes of the gram vectors, of the variant that the authors' code ran and of the words-only control."""
    model: Overrides = {}
    """Model settings that replace the paper's, such as `epochs` or `max_vocabulary`."""
    outside: dict[Text, str] = {}
    """Vectors to score beside ours: a label for each, and a source's name or a file's path."""
    sentence: Text = "According to the president of the United States"
    """The sentence that `gram-1-tokenization` splits."""
    center: Text = "give up"
    """The phrase in the middle of `gram-2-phrase-pca`."""
    synonyms: Annotated[tuple[Text, ...], Field(max_length=100)] = (
        "quit",
        "back down",
        "step down",
        "pull out",
        "drop out",
    )
    """The terms plotted around it."""
    sentiment_seeds: Annotated[int, Field(ge=1, le=100)] = 5
    """Runs of the sentiment network for each row of `gram-3-sentiment`."""
    appendix: Appendix = Appendix()
    """Synset and tag vectors, and RATIO."""


class SaliencePaper(Settings):
    max_tokens: PositiveInt | None = None
    """Words to take from the start of the corpus."""
    model: Overrides = {}
    """Model settings that replace the paper's, such as `min_count`."""
    dim: Dim = 200
    """Size of the vectors in the sweep of rates."""
    rates: Ascending[PositiveFloat] = (0.001, 0.002, 0.005, 0.01, 0.02, 0.04, 0.1)
    """Learning rates of the pairs in that sweep."""
    dims: Ascending[Dim] = tuple(range(50, 501, 50))
    """Sizes of the vectors in the sweep of dimensions."""
    rate: PositiveFloat = 0.01
    """Learning rate of the pairs in that sweep."""

"""The `gram:` section of a study. The defaults are the paper's own."""

from typing import Annotated, Literal

from pydantic import Field, PositiveInt

from gramvec.papers.overrides import Ascending, Dim, GloveOverrides, Text
from gramvec.settings import MAX_VOCABULARY, Settings


class Sizes(Settings):
    grams: Annotated[int, Field(ge=2, le=MAX_VOCABULARY)] = 60_000
    """Combined: the commonest grams to keep, words and phrases alike."""
    words: Annotated[int, Field(ge=2, le=MAX_VOCABULARY)] = 60_000
    """Combined-S: the commonest words to keep."""
    phrases: Annotated[int, Field(ge=0, le=MAX_VOCABULARY)] = 20_000
    """Combined-S: the commonest phrases to keep."""
    synsets: Annotated[int, Field(ge=0)] = 20_000
    """Both: the commonest synsets to keep."""


class Appendix(Settings):
    max_tokens: PositiveInt | None = 17_005_207
    """Words to take from the start of the corpus. The default is the length of text8."""
    dims: Ascending[Dim] = (50, 200)
    """Sizes of the Combined and Combined-S vectors. The GloVe beside RATIO has the smallest."""
    model: GloveOverrides = {}
    """Model settings that replace the appendix's, but for how the GloVe beside RATIO is trained."""
    sizes: Sizes = Sizes()
    """How many words, phrases and synsets Combined and Combined-S keep."""
    disambiguator: Literal["wide", "lesk"] = "lesk"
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
    model: GloveOverrides = {}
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

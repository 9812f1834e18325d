"""A study's tables and figures by name, and those of its own models. Each has a rule in workflow/rules/."""

from collections.abc import Collection, Sequence

from gramvec.errors import GramvecError, did_you_mean
from gramvec.papers.evidence import SIMILARITY_SETS, Tests

TABLES = (
    "scores",
    "gram-1-analogy",
    "gram-2-similarity",
    "gram-3-sentiment",
    "gram-4-combined",
    "gram-5-neighbors",
    "salience-1-lists",
    "salience-2-similarity",
    "senses",
    "unknown-words",
    "quoted-figures",
)
FIGURES = (
    "gram-1-tokenization",
    "gram-2-phrase-pca",
    "gram-3-signals",
    "salience-1-dimension",
    "salience-2-wordsim",
    "salience-3-men",
)
GRAM_PAPER = tuple(name for name in (*TABLES, *FIGURES) if name.startswith("gram-"))
SALIENCE_PAPER = tuple(name for name in (*TABLES, *FIGURES) if name.startswith("salience-"))

STANDARD_TESTS = Tests((*SIMILARITY_SETS, "men-test"), ("google-analogies",), ("bird",), restrict=30_000)


def chosen(key: str, known: Sequence[str], names: Collection[str] | None) -> list[str]:
    """Those that a study asks for under `key`; by default, all."""
    for name in names or ():
        if name not in known:
            raise GramvecError(f"{key}: there is no {name!r}{did_you_mean(name, known, cutoff=0)}")
    return [name for name in known if names is None or name in names]

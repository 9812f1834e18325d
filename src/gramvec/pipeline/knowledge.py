"""Steps for pairs of related words: from dictionaries, from a corpus's lists, and from users' files."""

import difflib
from pathlib import Path

from gramvec.errors import GramvecError
from gramvec.pipeline.corpora import Corpus
from gramvec.pipeline.sources import Sources, declared
from gramvec.pipeline.step import Step
from gramvec.settings import Model, Reading

DICTIONARIES = {"gcide": "knowledge.gcide:write_gcide", "wordnet": "knowledge.glosses:write_wordnet"}
_MEANINGS = {"english": tuple(DICTIONARIES), **{name: (name,) for name in (*DICTIONARIES, "lists")}}


def dictionary_step(sources: Sources, name: str) -> Step:
    """A dictionary's entries."""
    return Step(DICTIONARIES[name], inputs={"dictionary": sources.step(name)}, suffix=".parquet")


def lists_corpus(corpus: Corpus) -> str:
    """Names the text that lists come from."""
    return "ukwac" if corpus.sources.available("ukwac") else corpus.describe()


def lists_step(corpus: Corpus, reading: Reading) -> Step:
    """The lists of all of UKWaC if the user has it, and otherwise of the corpus."""
    if corpus.sources.available("ukwac"):
        max_tokens, encoding = None, corpus.settings.encoding or declared("ukwac").encoding
        inputs = {"corpus": corpus.sources.step("ukwac")}
        parts = [Step("knowledge.lists:extract_vertical", inputs, {"encoding": encoding}, suffix=".parquet")]
    else:
        max_tokens = corpus.max_tokens
        parts = [
            Step(
                "knowledge.lists:extract_part",
                inputs={"files": part.files, "tagger": corpus.sources.step("tagger")},
                params={"reading": part.reading, "max_tokens": max_tokens},
                suffix=".parquet",
            )
            for part in corpus.parts(reading.part(Reading))
        ]
    params = {"corpus": lists_corpus(corpus), "max_tokens": max_tokens}
    return Step("knowledge.gather:gather_lists", {"parts": parts}, params, suffix=".parquet")


def pair_steps(corpus: Corpus, model: Model) -> list[Step | Path]:
    """The files that `knowledge.pairs` reads for a model."""
    steps: list[Step | Path] = []
    for name in _expanded(model.knowledge):
        if isinstance(name, Path):
            steps.append(name)
        else:
            entries = lists_step(corpus, model) if name == "lists" else dictionary_step(corpus.sources, name)
            params = {"normalize": model.normalize}
            steps.append(Step("knowledge.numbering:write_terms", {"entries": entries}, params, suffix=".terms"))
    return steps


def needed_sources(knowledge: tuple[str, ...]) -> list[str]:
    """The named sources that this knowledge reads."""
    return ["tagger" if name == "lists" else name for name in _expanded(knowledge) if isinstance(name, str)]


def _expanded(knowledge: tuple[str, ...]) -> list[str | Path]:
    """Each source once: the built-in ones in a fixed order, then users' files."""
    named = {part for name in knowledge for part in _MEANINGS.get(name.lower(), ())}
    files = [Path(name).expanduser() for name in knowledge if name.lower() not in _MEANINGS]
    for file in files:
        if not file.is_file():
            near = difflib.get_close_matches(str(file).lower(), _MEANINGS, n=1)
            hint = f"did you mean {near[0]!r}?" if near else f"use {', '.join(_MEANINGS)} or a file of pairs"
            raise GramvecError(f"knowledge: {file} is not a file; {hint}")
    return [*(name for name in _MEANINGS if name in named), *dict.fromkeys(map(Path.resolve, files))]

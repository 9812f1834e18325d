"""Steps for pairs of related words: from dictionaries, from a corpus's lists, and from users' files."""

from pathlib import Path

from gramvec.errors import GramvecError, did_you_mean
from gramvec.pipeline.corpora import Corpus
from gramvec.pipeline.sources import source_step
from gramvec.pipeline.step import Step
from gramvec.settings import Model, Reading
from gramvec.sources.catalogue import catalogue, declared
from gramvec.sources.origins import Sources


def dictionaries() -> dict[str, str]:
    """The sources that are dictionaries, and the stage that reads each."""
    return {name: source.dictionary for name, source in sorted(catalogue().sources.items()) if source.dictionary}


def dictionary_step(sources: Sources, name: str) -> Step:
    """A dictionary's entries."""
    return Step(dictionaries()[name], inputs={"dictionary": source_step(sources, name)}, suffix=".parquet")


def lists_corpus(corpus: Corpus) -> str:
    """Names the text that lists come from."""
    return "ukwac" if corpus.sources.available("ukwac") else corpus.describe()


def lists_step(corpus: Corpus, reading: Reading) -> Step:
    """The lists of all of UKWaC if the user has it, and otherwise of the corpus."""
    if corpus.sources.available("ukwac"):
        max_tokens, encoding = None, corpus.settings.encoding or declared("ukwac").encoding
        inputs = {"corpus": source_step(corpus.sources, "ukwac")}
        parts = [Step("knowledge.lists:extract_vertical", inputs, {"encoding": encoding}, suffix=".parquet")]
    else:
        max_tokens = corpus.max_tokens
        parts = [
            Step(
                "knowledge.lists:extract_part",
                inputs={"files": part.files, "tagger": source_step(corpus.sources, "tagger")},
                params={"reading": part.reading, "max_tokens": max_tokens},
                suffix=".parquet",
            )
            for part in corpus.parts(reading.part(Reading))
        ]
    params = {"corpus": lists_corpus(corpus), "max_tokens": max_tokens}
    return Step("knowledge.join_lists:gather_lists", {"parts": parts}, params, suffix=".parquet")


def pair_steps(corpus: Corpus, model: Model) -> list[Step | Path]:
    """The files that `knowledge.pairs` reads for a model."""
    steps: list[Step | Path] = []
    for name in _expanded(model.knowledge):
        if isinstance(name, Path):
            steps.append(name)
        else:
            entries = lists_step(corpus, model) if name == "lists" else dictionary_step(corpus.sources, name)
            params = {"normalize": model.normalization}
            steps.append(Step("knowledge.numbering:write_terms", {"entries": entries}, params, suffix=".terms"))
    return steps


def _expanded(knowledge: tuple[str, ...]) -> list[str | Path]:
    """Each source once: the built-in ones in a fixed order, then users' files."""
    if not knowledge:
        return []
    meanings = {"english": ("gcide", "wordnet"), **{name: (name,) for name in (*dictionaries(), "lists")}}
    named = {part for name in knowledge for part in meanings.get(name.lower(), ())}
    files = [Path(name).expanduser() for name in knowledge if name.lower() not in meanings]
    for file in files:
        if not file.is_file():
            hint = did_you_mean(str(file), meanings, 0.6) or f"; use {', '.join(meanings)} or a file of pairs"
            raise GramvecError(f"knowledge: {file} is not a file{hint}")
    return [*(name for name in meanings if name in named), *dict.fromkeys(map(Path.resolve, files))]

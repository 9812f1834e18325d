"""Scores for word sense disambiguation."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np
import pandas as pd

from gramvec.annotation.senses import NO_SENSE, Disambiguator, Entry
from gramvec.annotation.wordnet import WordNet
from gramvec.corpus.archives import members
from gramvec.corpus.stream import END, Ids
from gramvec.errors import GramvecError
from gramvec.evaluation.table import write_scores
from gramvec.job import Job
from gramvec.room import MIB, fit
from gramvec.text.normalize import words

_PARTS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}


class Instance(NamedTuple):
    place: int  # among the words of its document
    entry: Entry  # the lemma and part of speech, which the set gives
    answers: frozenset[int]  # synsets, any of which is right


class Document(NamedTuple):
    words: list[str]
    instances: list[Instance]


def read_documents(path: Path, wordnet: WordNet) -> list[Document]:
    """A folder or archive in the format of Raganato et al. (2017): `*.data.xml` and `*.gold.key.txt`."""
    texts, keys = (list(members(path, pattern)) for pattern in ("*.data.xml", "*.gold.key.txt"))
    if len(texts) != 1 or len(keys) != 1:
        raise GramvecError(f"{path} must hold one *.data.xml and one *.gold.key.txt, not {len(texts)} and {len(keys)}")
    synsets = {key: synset for key, synset, _ in wordnet.sense_keys()}
    try:
        corpus = ElementTree.fromstring(texts[0][1])
        gold = {row[0]: row[1:] for row in map(str.split, keys[0][1].decode("utf-8-sig").splitlines()) if row}
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise GramvecError(f"{path}: the instances or their keys cannot be read ({error})") from None

    def instance(token: ElementTree.Element, place: int) -> Instance:
        name, lemma, pos = token.get("id", ""), token.get("lemma"), _PARTS.get(token.get("pos", ""))
        if not (lemma and pos and gold.get(name)):
            raise GramvecError(f"{path}: instance {name!r} lacks a lemma, a part of speech or a gold key")
        if unknown := [key for key in gold[name] if key.lower() not in synsets]:
            raise GramvecError(f"{path}: this WordNet has no sense key {unknown[0]!r}; the keys must be of its version")
        return Instance(place, (lemma.lower(), pos), frozenset(synsets[key.lower()] for key in gold[name]))

    documents = []
    for text in corpus.iter("text"):
        documents.append(document := Document([], []))
        for token in text.iterfind("sentence/*"):
            found = words(token.text or "", "letters")
            if token.tag == "instance":
                document.instances.append(instance(token, len(document.words)))
                found = found or [token.text or ""]
            document.words.extend(found)
    if not any(document.instances for document in documents):
        raise GramvecError(f"{path} has no instances")
    return documents


class Task:
    """Documents as a token stream, each one a unit."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self.instances = [instance for document in documents for instance in document.instances]
        self.tokens = list(dict.fromkeys(word for document in documents for word in document.words))
        self.entries = [instance.entry for instance in self.instances]
        index = {token: number for number, token in enumerate(self.tokens)}
        ids: list[int] = []
        self._places: list[int] = []
        for document in documents:
            self._places += [len(ids) + instance.place for instance in document.instances]
            ids += [*map(index.__getitem__, document.words), END]
        self._ids = np.array(ids, np.int32)

    def choices(self, disambiguator: Disambiguator) -> Ids:
        entries = np.full(len(self._ids), -1, np.int32)
        entries[self._places] = np.arange(len(self._places))
        return disambiguator.choose(self._ids, entries)[self._places]

    def score(self, choices: Sequence[int] | Ids) -> dict[str, float]:
        """Precision over the instances answered, recall over all, and F1, in percent."""
        total, answered = len(self.instances), sum(1 for choice in choices if choice != NO_SENSE)
        right = sum(choice in instance.answers for choice, instance in zip(choices, self.instances, strict=True))
        shares = {"precision": right / (answered or 1), "recall": right / total, "f1": 2 * right / (answered + total)}
        return {"instances": total, "answered": answered} | {k: round(100 * v, 2) for k, v in shares.items()}


def disambiguation(wordnet: WordNet, documents: Sequence[Document]) -> pd.DataFrame:
    """A row for the first-sense baseline and for each disambiguator."""
    task = Task(documents)
    first = [(wordnet.lemma_senses(*entry) or [NO_SENSE])[0] for entry in task.entries]
    rows = [{"method": "first sense", **task.score(first)}]
    for method in ("lesk", "wide"):
        disambiguator = Disambiguator(wordnet, method, task.tokens, task.entries, lemmatized=True)
        rows.append({"method": method, **task.score(task.choices(disambiguator))})
    return pd.DataFrame(rows)


def score_disambiguation(out: Path, job: Job, *, wordnet: Path, instances: Path) -> None:
    """Stage: `disambiguation` as CSV."""
    fit(job, "scoring disambiguation", 300 * MIB)
    lexicon = WordNet.load(wordnet)
    write_scores(disambiguation(lexicon, read_documents(instances, lexicon)), out)

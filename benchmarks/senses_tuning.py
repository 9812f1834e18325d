"""How the wide disambiguator's settings fare on SemCor, the only data that they are chosen on.

WordNet's sense order and counts come from SemCor itself, so they are remade here without the files being scored.
"""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from benchmarks.harness import data_folder
from gramvec.annotation.senses import WIDE, Disambiguator
from gramvec.annotation.wordnet import WordNet
from gramvec.corpus.archives import members
from gramvec.evaluation.disambiguation import Document, Instance, Task
from gramvec.text.normalize import words

EVERY = 5  # one file in this many is held out and scored
TRIALS = {"near": (3, 8), "near_gain": (0, 3, 8, 12), "far": (30, 60, 200), "far_gain": (0, 4, 8)}


class Forgetful(WordNet):
    """WordNet as if the held-out uses had never been tagged."""

    counts: Counter[tuple[str, int]] = Counter()

    def forget(self, documents: list[Document]) -> None:
        self.counts = Counter({(key.partition("%")[0], sense): count for key, sense, count in super().sense_keys()})
        self.counts -= Counter((i.entry[0], sense) for d in documents for i in d.instances for sense in i.answers)

    def sense_keys(self) -> Iterator[tuple[str, int, int]]:
        return ((key, sense, self.counts[key.partition("%")[0], sense]) for key, sense, _ in super().sense_keys())

    def lemma_senses(self, lemma: str, pos: str) -> list[int]:
        return sorted(super().lemma_senses(lemma, pos), key=lambda sense: (-self.counts[lemma, sense], sense))


def read_semcor(path: Path, wordnet: WordNet) -> list[Document]:
    """Some of the files in which all words are tagged. Names of people and places are not instances."""
    synsets = {key: synset for key, synset, _ in wordnet.sense_keys()}
    documents = []
    for _, xml in list(members(path, "brown[12]/tagfiles/*.xml"))[::EVERY]:
        documents.append(document := Document([], []))
        for token in ElementTree.fromstring(xml).iter("wf"):
            lemma, found = token.get("lemma", ""), words(token.text or "", "letters")
            keys = [f"{lemma}%{sense}" for sense in token.get("lexsn", "").split(";")]
            if found and "pn" not in token.attrib and (answers := [synsets[key] for key in keys if key in synsets]):
                pos = wordnet.pos(answers[0]).replace("s", "a")
                document.instances.append(Instance(len(document.words), (lemma, pos), frozenset(answers)))
            document.words.extend(found)
    return documents


def main() -> None:
    wordnet = Forgetful.load(data_folder() / "lexical/wordnet.zip")
    documents = read_semcor(data_folder() / "lexical/semcor.zip", wordnet)
    wordnet.forget(documents)
    task = Task(documents)
    print("first sense", task.score([wordnet.lemma_senses(*entry)[0] for entry in task.entries]))
    disambiguator = Disambiguator(wordnet, "wide", task.tokens, task.entries, lemmatized=True)
    for change in [{}, *({name: value} for name, values in TRIALS.items() for value in values)]:
        disambiguator.weighing = WIDE._replace(**change)
        print(change or WIDE, task.score(task.choices(disambiguator))["f1"])


if __name__ == "__main__":
    main()

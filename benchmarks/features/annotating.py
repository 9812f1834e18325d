"""Tags, senses, combined features and the sentiment network. NLTK gets a slice of the work, and its time is scaled."""

import shutil
import warnings
from collections.abc import Iterator
from itertools import islice

import nltk
import numpy as np
from nltk.corpus.reader.wordnet import WordNetCorpusReader
from nltk.tag.perceptron import PerceptronTagger
from nltk.wsd import lesk

from benchmarks.features.training import stage_alone
from benchmarks.harness import data_folder, timed
from benchmarks.inputs import Inputs
from benchmarks.interfaces import Peer, Row, by_python, by_workflow
from benchmarks.texts import JOB, stream_of
from gramvec.annotation.annotate import PART_OF_TAG, Annotation
from gramvec.annotation.perceptron import read_perceptron
from gramvec.annotation.senses import LESK, NO_SENSE, Disambiguator
from gramvec.annotation.tagger import NO_TAG, Tagger
from gramvec.annotation.wordnet import WordNet
from gramvec.corpus.read import read_text
from gramvec.corpus.stream import END, PUNCTUATION, Stream
from gramvec.evaluation.sentiment import score_sentiment
from gramvec.knowledge.sentences import sentences
from gramvec.papers.gram.gram_recipes import COMBINED
from gramvec.papers.recipe import Features
from gramvec.pipeline import chain
from gramvec.pipeline.parts import Part
from gramvec.pipeline.work import Work
from gramvec.settings import Model, Reading

MODEL = Model.of({**COMBINED, "dim": 50, "epochs": 2})
SIGNALS = Features("lesk", synsets=20_000, total=60_000)
NLTK_SENTENCES, NLTK_WORDS, MOST_BLOCKS = 5000, 50_000, 15


class NltkWordNet(WordNetCorpusReader):
    def map_wn(self, version: str = "wordnet") -> None:
        """NLTK would map to an installed copy, which is not needed."""


def tags(inputs: Inputs) -> Iterator[Row]:
    model = read_perceptron(inputs.sources.path("tagger"))
    tagger, theirs = Tagger(model), PerceptronTagger(load=False)
    theirs.decode_json_params(model)
    text = b"".join(sentences(islice(read_text([inputs.text], Reading()), MOST_BLOCKS)))
    split = [line.split(" ")[:-1] for line in text.decode().split("\n")[:-1]]
    peer = timed(lambda: [[tag for _, tag in theirs.tag(sentence)] for sentence in split[:NLTK_SENTENCES]])
    ours, tokens = by_python(lambda: tagger.tag(split)), sum(map(len, split))
    assert ours.value[:NLTK_SENTENCES] == peer.value
    peer = peer.scaled(tokens / sum(map(len, peer.value)))
    yield Row("Tagging, one thread", Peer.of("NLTK", peer), ours, note=f"{tokens:,} tokens; the same tags")
    parts = [Part([inputs.text], Reading())]
    yield Row("Finding lists", python=stage_alone(inputs, lambda work: chain.lists(work, parts, inputs.sources)))


def senses(inputs: Inputs) -> Iterator[Row]:
    """Both get the same words and tags. Our time includes building the tables; NLTK's cache is warm."""
    work, wordnet = inputs.folder / "senses", WordNet.load(inputs.sources.path("wordnet"))
    stream = Stream(stream_of(Work(work, JOB), inputs.text, MODEL))
    annotation = Annotation(chain.annotations(Work(work, JOB), stream.folder, "lesk", inputs.sources)[0])
    kept, names = stream.ids != PUNCTUATION, annotation.tables["tag_names"]
    ids, tokens, part_of_tag = stream.ids[kept], stream.tokens, np.full(NO_TAG + 1, -1)
    part_of_tag[: len(names)] = ["nvar".find(PART_OF_TAG.get(name[1:3], "-")) for name in names]
    parts = part_of_tag[annotation.tags[kept]]
    codes, wanted = np.unique(np.where(parts < 0, -1, ids * 4 + parts), return_inverse=True)
    entries, wanted = [(tokens[code // 4], "nvar"[code % 4]) for code in codes[1:].tolist()], np.int32(wanted - 1)
    shutil.unpack_archive(inputs.sources.path("wordnet"), work)
    nltk.data.path.append(str(work))
    with warnings.catch_warnings(action="ignore"):
        theirs = NltkWordNet(str(work / "wordnet"), None)
    size = NLTK_WORDS + int(np.argmax(ids[NLTK_WORDS:] == END)) + 1

    def by_nltk() -> list[str | None]:
        chosen = []
        for unit in np.split(np.arange(size), np.flatnonzero(ids[:size] == END) + 1)[:-1]:
            words = [tokens[word] for word in ids[unit[:-1]].tolist()]
            for at, entry in enumerate(wanted[unit].tolist()):
                context = words[max(0, at - LESK.near) : at + LESK.near + 1]
                sense = lesk(context, *entries[entry], theirs.synsets(words[at])) if entry >= 0 else None
                chosen.append(sense and sense.name())
        return chosen

    by_nltk()
    peer, ours = timed(by_nltk), by_python(lambda: Disambiguator(wordnet, "lesk", tokens, entries).choose(ids, wanted))
    assert [None if sense == NO_SENSE else wordnet.name(sense) for sense in ours.value[:size].tolist()] == peer.value
    yield Row("Lesk, one thread", Peer.of("NLTK", peer.scaled(len(ids) / size)), ours, note="the same senses")


def combined(inputs: Inputs) -> Iterator[Row]:
    appendix = {"max_tokens": None, "dims": [MODEL.dim], "model": {"epochs": MODEL.epochs}}
    study = {"corpus": str(inputs.text), "gram": {"appendix": appendix}}
    yield Row(
        "Combined features, 50d, 2 epochs",
        python=stage_alone(
            inputs, lambda work: chain.train_combined(work, [inputs.text], MODEL, SIGNALS, inputs.sources)
        ),
        workflow=by_workflow(inputs.folder, study, "vectors/combined-50d.safetensors"),
    )


def sentiment(inputs: Inputs) -> Iterator[Row]:
    arguments = {"sentences": data_folder() / "eval/sst/trainDevTestTrees_PTB.zip", "vectors": inputs.model}
    yield Row(
        "The sentiment network", python=by_python(lambda: score_sentiment(inputs.folder / "s.csv", JOB, **arguments))
    )


FEATURES = [tags, senses, combined, sentiment]

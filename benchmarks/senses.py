"""WordNet and Lesk beside NLTK; the disambiguators' F1; tagging without case; text to combined-feature vectors.

The last takes minutes and gigabytes of disk. `--words` sets its size, and 0 skips it.
"""

import argparse
import shutil
import tempfile
import warnings
from functools import partial
from pathlib import Path

import nltk
import numpy as np
from nltk.corpus.reader.wordnet import WordNetCorpusReader
from nltk.wsd import lesk

from benchmarks.harness import THREADS, Report, Timing, data_folder, timed
from gramvec.corpus.stream import END, PUNCTUATION, Stream
from gramvec.evaluation.senses import disambiguation, read_documents
from gramvec.job import Job
from gramvec.pipeline.combined import COMBINED, annotation_step, combined_step
from gramvec.pipeline.corpora import Corpus
from gramvec.pipeline.models import stream_step
from gramvec.pipeline.run import run
from gramvec.pipeline.sources import Sources
from gramvec.pipeline.step import in_dependency_order
from gramvec.settings import Model
from gramvec.signals.annotate import PART_OF_TAG, Annotation
from gramvec.signals.senses import LESK, NO_SENSE, Disambiguator
from gramvec.signals.tagger import NO_TAG, Tagger
from gramvec.signals.tagging import restore_case
from gramvec.signals.wordnet import WordNet

MODEL = Model.of({**COMBINED, "dim": 50})
LESK_WORDS, NLTK_WORDS = 17_000_000, 100_000
WORDS_A_PART = 8_000_000  # a little less than each part of the Wikipedia sample has


class NltkWordNet(WordNetCorpusReader):
    def map_wn(self, version: str = "wordnet") -> None:
        """NLTK would map to an installed copy, which is not needed."""


def wikipedia(words: int) -> Corpus:
    parts = sorted((data_folder() / "corpora/enwiki-2015").glob("*.xz"))[: -(-words // WORDS_A_PART)]
    return Corpus.of_paths(parts, Sources(data_folder=data_folder())).first(words)


def compare_lesk(report: Report, work: Path, wordnet: WordNet, theirs: NltkWordNet, tagger: Tagger) -> None:
    """Both get the same words and tags, on one thread. Our time includes building the tables; NLTK's cache is warm."""
    corpus, job = wikipedia(LESK_WORDS), Job(THREADS)
    stream = Stream(run(stream_step(corpus, MODEL), work, job))
    kept = stream.ids != PUNCTUATION
    ids, tokens = stream.ids[kept], stream.tokens
    part_of_tag = np.full(NO_TAG + 1, -1)
    part_of_tag[: len(tagger.tags)] = ["nvar".find(PART_OF_TAG.get(tag[:2], "-")) for tag in tagger.tags]
    parts = part_of_tag[Annotation(run(annotation_step(corpus, MODEL, "lesk"), work, job)).tags[kept]]
    codes, wanted = np.unique(np.where(parts < 0, -1, ids * 4 + parts), return_inverse=True)
    entries = [(tokens[code // 4], "nvar"[code % 4]) for code in codes[1:].tolist()]
    wanted = (wanted - 1).astype(np.int32)

    def nltk_lesk() -> list[str | None]:
        names = []
        for unit in np.split(np.arange(size), np.flatnonzero(ids[:size] == END) + 1)[:-1]:
            words = [tokens[word] for word in ids[unit[:-1]].tolist()]
            for at, entry in enumerate(wanted[unit].tolist()):
                context = words[max(0, at - LESK.near) : at + LESK.near + 1]
                sense = lesk(context, *entries[entry], theirs.synsets(words[at])) if entry >= 0 else None
                names.append(sense and sense.name())
        return names

    size = NLTK_WORDS + int(np.argmax(ids[NLTK_WORDS:] == END)) + 1
    nltk_lesk()
    peer = timed(nltk_lesk)
    building = timed(lambda: Disambiguator(wordnet, "lesk", tokens, entries))
    choosing = timed(lambda: building.value.choose(ids, wanted))
    names = [None if sense == NO_SENSE else wordnet.name(sense) for sense in choosing.value[:size].tolist()]
    note = f"{sum(a != b for a, b in zip(names, peer.value, strict=True))} of NLTK's {size:,} choices differ"
    peer = peer.scaled(len(ids) / size)
    report.add(f"Lesk, {LESK_WORDS:,} words", building + choosing, "NLTK", peer, note)
    report.add(f"Lesk, {LESK_WORDS:,} words, tables built", choosing, "NLTK", peer)


def tagging_accuracy(wordnet: WordNet, tagger: Tagger) -> None:
    """On EWT's test words that are not punctuation, with its own tokens."""
    lines = (data_folder() / "eval/ud-ewt/en_ewt-ud-test.conllu").read_text(encoding="utf-8").split("\n")
    rows = [fields for fields in (line.split("\t") for line in lines) if fields[0].isdigit() or fields == [""]]
    cased = [row[1] if row[0] else "" for row in rows]
    is_word = np.array([any(map(str.isalnum, token)) for token in cased])
    gold = [row[4] for row, word in zip(rows, is_word, strict=True) if word]
    lower = [token.lower() for token in cased]
    restored = [restore_case(token, tagger, wordnet) for token in lower]
    places = np.arange(len(rows), dtype=np.int32)
    for name, tokens, ids in [
        ("cased, with punctuation", cased, np.where([bool(token) for token in cased], places, END)),
        ("lower case, breaks", lower, np.where(is_word, places, END)),
        ("capitals restored, breaks", restored, np.where(is_word, places, END)),
        ("lower case, no breaks", lower, places[is_word]),
        ("capitals restored, no breaks", restored, places[is_word]),
    ]:
        tags = [tagger.tags[tag] for tag in tagger.tag_ids(ids, tokens)[(ids >= 0) & is_word[ids]]]
        pairs = list(zip(tags, gold, strict=True))
        coarse = np.mean([PART_OF_TAG.get(tag[:2]) == PART_OF_TAG.get(right[:2]) for tag, right in pairs])
        print(f"{name}: tag {np.mean([tag == right for tag, right in pairs]):.1%}, WordNet's part {coarse:.1%}")


def end_to_end(report: Report, work: Path, words: int, epochs: int) -> None:
    corpus, job, total = wikipedia(words), Job(THREADS), Timing(0, 0)
    for step in in_dependency_order(
        [combined_step(corpus, "combined", MODEL.model_copy(update={"epochs": epochs}), "lesk")]
    ):
        total += (timing := timed(partial(run, step, work, job)))
        if step.stage.startswith(("signals", "training")):
            report.add(f"{step.stage.partition(':')[2]}, {words:,} words", timing)
    report.add(f"text to Combined vectors, 50d, {epochs} epochs, {words:,} words", total)
    report.add(f"annotate with wide, {words:,} words", timed(lambda: run(annotation_step(corpus, MODEL), work, job)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=17_000_000)
    parser.add_argument("--epochs", type=int, default=25)
    options, report, lexical = parser.parse_args(), Report("senses"), data_folder() / "lexical"
    tagger = Tagger.load(lexical / "averaged_perceptron_tagger_eng.zip")
    with tempfile.TemporaryDirectory() as name, warnings.catch_warnings(action="ignore"):
        work = Path(name)
        shutil.unpack_archive(lexical / "wordnet.zip", work)
        nltk.data.path.append(name)
        ours = timed(lambda: WordNet.load(work / "wordnet"))
        theirs = timed(lambda: NltkWordNet(str(work / "wordnet"), None))
        report.add("open WordNet", ours, "NLTK", theirs)
        compare_lesk(report, work / "lesk", ours.value, theirs.value, tagger)
        print(disambiguation(ours.value, read_documents(data_folder() / "eval/wsd", ours.value)).to_string(index=False))
        tagging_accuracy(ours.value, tagger)
        if options.words:
            end_to_end(report, work / "vectors", options.words, options.epochs)


if __name__ == "__main__":
    main()

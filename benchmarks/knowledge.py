"""The tagger beside NLTK's, list extraction over the Wikipedia sample, and reading both dictionaries."""

import tempfile
from functools import partial
from itertools import islice
from pathlib import Path

from nltk.tag.perceptron import PerceptronTagger

from benchmarks.harness import THREADS, Report, data_folder, timed
from gramvec.corpus.intern import Interner
from gramvec.corpus.read import read_text
from gramvec.job import Job
from gramvec.knowledge.entries import read_entries
from gramvec.knowledge.lists import extract
from gramvec.knowledge.pairs import pair_ids
from gramvec.knowledge.sentences import sentences
from gramvec.knowledge.tagged import through_tagger
from gramvec.knowledge.terms import Terms
from gramvec.pipeline.corpora import Corpus
from gramvec.pipeline.knowledge import DICTIONARIES, dictionary_step, lists_step, pair_steps
from gramvec.pipeline.run import run
from gramvec.pipeline.sources import Sources
from gramvec.settings import Model, Reading
from gramvec.signals.perceptron import read_perceptron
from gramvec.signals.tagger import Tagger

PEER_SENTENCES = 10_000


def tagging(report: Report, data: Path) -> None:
    model = read_perceptron(data / "lexical/averaged_perceptron_tagger_eng.zip")
    ours, nltk = Tagger(model), PerceptronTagger(load=False)
    nltk.decode_json_params(model)
    extract(through_tagger([b"Compile cats and dogs.\n"], ours))
    text = b"".join(sentences(islice(read_text([data / "corpora/enwiki-2015/part-00.txt.xz"], Reading()), 6)))
    split = [line.split(" ")[:-1] for line in text.decode().split("\n")[:-1]]
    tokens, sample = sum(map(len, split)), split[:PEER_SENTENCES]
    theirs = timed(lambda: [[tag for _, tag in nltk.tag(sentence)] for sentence in sample])
    from_strings = timed(lambda: ours.tag(split))
    if from_strings.value[:PEER_SENTENCES] != theirs.value:
        raise SystemExit("The tags differ from NLTK's.")
    note = f"{tokens:,} tokens, one thread; NLTK on the first {sum(map(len, sample)):,}, scaled; the same tags"
    theirs = theirs.scaled(tokens / sum(map(len, sample)))
    report.add("tag lists of strings", from_strings, "NLTK", theirs, note)
    interner = Interner()
    ids, spelling = interner.add(text), interner.spelling().decode().split("\n")[:-1]
    report.add("tag ids", timed(lambda: ours.tag_ids(ids, spelling)), "NLTK", theirs, note)


def pairs(report: Report, data: Path, folder: Path) -> None:
    corpus = Corpus.of_paths([data / "corpora/enwiki-2015"], Sources(data_folder=data))
    make = partial(run, folder=folder, job=Job(threads=THREADS))
    lists = timed(lambda: make(lists_step(corpus, Reading())))
    report.add("extract lists", lists, note="{lists:,} from {words:,} words".format(**read_entries(lists.value).facts))
    for name in DICTIONARIES:
        parsed = timed(partial(make, dictionary_step(corpus.sources, name)))
        note = "{definitions:,} definitions, {synonyms:,} synonym entries".format(**read_entries(parsed.value).facts)
        report.add(f"read {name}", parsed, note=note)
    numbered = timed(lambda: [make(step) for step in pair_steps(corpus, Model(knowledge=("english",)))])
    report.add("normalise all three", numbered)
    words = dict.fromkeys(word for file in numbered.value for terms in Terms.read(file) for word in terms.spelling)
    index = {word: number for number, word in enumerate(words) if " " not in word}
    found = timed(lambda: pair_ids(numbered.value, index, "words"))
    report.add("look up pairs", found, note=f"{sum(map(len, found.value.values())):,} pairs")


if __name__ == "__main__":
    results = Report("knowledge")
    tagging(results, data_folder())
    with tempfile.TemporaryDirectory() as scratch:
        pairs(results, data_folder(), Path(scratch))

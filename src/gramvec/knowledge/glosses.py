"""WordNet as a dictionary: each lemma's glosses, and the other lemmas of its synsets."""

from functools import cache
from pathlib import Path

from gramvec.annotation.wordnet import WordNet
from gramvec.job import Job
from gramvec.knowledge.entries import Entries, Entry, table_of, without_collection
from gramvec.room import MIB, fit


def write_wordnet(out: Path, job: Job, *, dictionary: Path) -> None:
    """Stage: WordNet as entries."""
    fit(job, "reading WordNet", 200 * MIB)
    wordnet_entries(WordNet.load(dictionary)).write(out)


@without_collection()
def wordnet_entries(wordnet: WordNet) -> Entries:
    """Senses are numbered within a part of speech, which is the label. The counts in `facts` are of synsets."""
    senses_of = cache(wordnet.lemma_senses)
    rows: list[Entry] = []
    with_synonyms = 0
    for number in range(len(wordnet)):
        pos, definition = wordnet.pos(number).replace("s", "a"), [wordnet.definition(number)]
        words = [lemma.replace("_", " ") for lemma in wordnet.lemmas(number)]
        with_synonyms += len(words) > 1
        for place, word in enumerate(words):
            senses = senses_of(word.lower().replace(" ", "_"), pos)
            sense = senses.index(number) + 1 if number in senses else len(senses) + 1
            rows.append(Entry("definitions", word, sense, pos, definition))
            if len(words) > 1:
                rows.append(Entry("synonyms", word, sense, pos, words[:place] + words[place + 1 :]))
    facts = {"source": "wordnet", "form": "database", "definitions": len(wordnet), "synonyms": with_synonyms}
    return Entries(table_of(rows), facts)

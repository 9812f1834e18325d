"""How often the disambiguators and the tagger are right, the tagger also on text without case or punctuation."""

import numpy as np

from benchmarks.harness import data_folder
from gramvec.annotation.annotate import PART_OF_TAG
from gramvec.annotation.tagger import Tagger
from gramvec.annotation.tagging import restore_case
from gramvec.annotation.wordnet import WordNet
from gramvec.corpus.stream import END
from gramvec.evaluation.disambiguation import disambiguation, read_documents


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


def main() -> None:
    wordnet = WordNet.load(data_folder() / "lexical/wordnet.zip")
    print(disambiguation(wordnet, read_documents(data_folder() / "eval/wsd", wordnet)).to_string(index=False))
    tagging_accuracy(wordnet, Tagger.load(data_folder() / "lexical/averaged_perceptron_tagger_eng.zip"))


if __name__ == "__main__":
    main()

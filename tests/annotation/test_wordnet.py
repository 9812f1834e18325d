import shutil

import pytest
from annotation.toy_lexicon import WORDS, all_synsets, nltk_wordnet, write_wordnet

from gramvec.annotation.wordnet import ALSO_SEE, HYPERNYM, SIMILAR_TO, WordNet
from gramvec.errors import GramvecError


@pytest.fixture
def folder(tmp_path):
    return write_wordnet(tmp_path / "WordNet-3.0" / "dict")


def assert_equals_nltk(ours, theirs, numbers, words):
    for number in numbers:
        synset = ours.synset(number)
        other = theirs.synset(synset.name)
        assert synset == (other.name(), other.pos(), other.lemma_names(), other.definition(), other.examples())
        assert ours.number(synset.name) == number
        related = {ours.name(to) for to in ours.related(number, HYPERNYM, SIMILAR_TO, ALSO_SEE)}
        assert related == {to.name() for to in other.hypernyms() + other.similar_tos() + other.also_sees()}
    for word in words:
        assert [ours.name(sense) for sense in ours.senses(word)] == [sense.name() for sense in theirs.synsets(word)]
        assert [ours.base_forms(word, pos) for pos in "nvar"] == [theirs._morphy(word, pos) for pos in "nvar"]


def test_equals_nltk(folder):
    ours = WordNet.load(folder)
    assert_equals_nltk(ours, nltk_wordnet(folder), range(len(ours)), [*WORDS, "drier", "motor_units", "Paris", "s", ""])
    assert ours.gloss("stall.v.02") == "cause an engine to stop"
    assert [synset.name for synset in all_synsets(ours) if synset.pos == "s"] == ["icy.s.01", "cold.s.02"]


@pytest.mark.slow
def test_equals_nltk_on_real_wordnet(data, tmp_path):
    shutil.unpack_archive(data / "lexical/wordnet.zip", tmp_path)
    ours, theirs = WordNet.load(data / "lexical/wordnet.zip"), nltk_wordnet(tmp_path / "wordnet")
    assert len({synset.name for synset in all_synsets(ours)}) == 117_659
    exceptions = [line.split()[0] for file in tmp_path.rglob("*.exc") for line in file.read_text().splitlines()]
    words = (data / "eval/similarity/EN-RW-STANFORD.txt").read_text().split()
    assert_equals_nltk(ours, theirs, range(0, len(ours), 11), words + sorted(exceptions)[::2])
    for key, number, _ in list(ours.sense_keys())[::997]:
        assert ours.name(number) == theirs.synset_from_sense_key(key).name()


@pytest.mark.parametrize("form", ["zip", "bztar", "crlf"])
def test_each_published_form_reads_alike(folder, tmp_path, form):
    expected, path = WordNet.load(folder), tmp_path / "WordNet-3.0"
    if form == "crlf":
        for file in folder.iterdir():
            file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    else:
        path = tmp_path / shutil.make_archive(tmp_path / "packed", form, tmp_path, "WordNet-3.0")
    found = WordNet.load(path)
    assert all_synsets(found) == all_synsets(expected)
    assert list(found.sense_keys()) == list(expected.sense_keys())
    assert found.senses("geese") == expected.senses("goose") != []


def test_missing_files_are_named(folder):
    (folder / "index.sense").unlink()
    with pytest.raises(GramvecError, match=r"no index\.sense"):
        list(WordNet.load(folder).sense_keys())
    (folder / "verb.exc").unlink()
    with pytest.raises(GramvecError, match=r"no verb\.exc"):
        WordNet.load(folder)


@pytest.mark.parametrize("name", ["data.noun", "index.noun"])
@pytest.mark.parametrize("cut", [lambda text: text[:-9], lambda text: text[: text.rindex("\n", 0, -1) + 1]])
def test_a_file_cut_short_is_refused(folder, name, cut):
    (folder / name).write_text(cut((folder / name).read_text()))
    with pytest.raises(GramvecError, match="damaged"):
        wordnet = WordNet.load(folder)
        [wordnet.senses(lemma) for synset in all_synsets(wordnet) for lemma in [*synset.lemmas, "paris"]]


@pytest.mark.parametrize("name", ["stall.v.03", "stall.v.00", "stall.n.01", "stall", "dry.s.01"])
def test_an_unknown_synset_is_an_error(folder, name):
    with pytest.raises(GramvecError, match="no synset"):
        WordNet.load(folder).gloss(name)

import gzip
import json
import random
import re
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from stages import stage

from gramvec.annotation.perceptron import Perceptron
from gramvec.annotation.tagger import Tagger
from gramvec.errors import GramvecError
from gramvec.job import Job
from gramvec.knowledge import tagged
from gramvec.knowledge.entries import read_entries
from gramvec.knowledge.join_lists import gather_lists
from gramvec.knowledge.lists import extract, extract_lists
from gramvec.knowledge.pairs import pair_tables
from gramvec.knowledge.sentences import MAX_SENTENCE, sentences
from gramvec.pipeline import chain, portions
from gramvec.pipeline.work import Work
from gramvec.settings import Model, Reading
from gramvec.sources.origins import Sources

TAGS = {"VBD": "saw fled were left", "JJ": "red blue social legal big", "IN": "In in to", "PRP": "We", "RB": "quickly"}
# Every other word is a noun.
MODEL = Perceptron({"bias": {"NN": 1.0}}, {word: tag for tag in TAGS for word in TAGS[tag].split()}, ["NN", *TAGS])


def found(entries):
    return [f"{row['label']}: {' | '.join(row['items'])}" for row in entries.table.to_pylist()]


def lists_in(*blocks):
    with tempfile.TemporaryDirectory() as folder:
        extract(
            out := Path(folder) / "lists", tagged.through_tagger([block.encode() for block in blocks], Tagger(MODEL))
        )
        return found(read_entries(out))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We saw banking, loans, credit cards, pensions.", "commas: banking | loans | credit cards | pensions"),
        ("We saw France, the Low Countries, and Éire.", "commas: France | Low Countries | Éire"),
        ('We saw “cats” and "dogs".', "and: cats | dogs"),
        ("We were red or blue.", "or: red | blue"),
        ("Pets include cats and guinea pigs.", "include: cats | guinea pigs"),
        ("We saw pets like cats, dogs, mice.", "like: cats | dogs | mice"),
        ("We saw pets, such as cats or dogs.", "such as: cats | dogs"),
        ("We saw social, legal and red issues.", "commas: social | legal | red"),
        ("We saw philosophers Plato and Zeno.", "and: Plato | Zeno"),
        ("In Europe, France and Spain were big.", "and: France | Spain"),
        ("We saw cats, dogs, mice and other pets.", "commas: cats | dogs | mice"),
        ("We saw Wales, Fife, Kent and the Isle of Man.", "commas: Wales | Fife | Kent"),
        ("We saw cats, dogs.", None),
        ("We left to Springfield, Illinois, America.", None),
        ("We saw the war and the king fled.", None),
        ("We saw, fled and left quickly.", None),
        ("We saw cats, city bus route map makers, dogs.", None),
        ("We saw cats, city bus route maps, dogs.", None),
        ("We saw cats. And dogs.", None),
        ("cats\nand dogs", None),
        ("", None),
    ],
)
def test_rules(text, expected):
    assert lists_in(text + "\n") == ([expected] if expected else [])


def test_an_endless_run_is_cut_into_lists():
    assert [text.count("|") + 1 for text in lists_in("cat, dog, " * 60 + "\n")] == [50, 50, 20]


def naive_sentences(text):
    word = r"[^\W_]+(?:(?:[-.]|'(?!s(?![^\W_]))|(?<=\d),(?=\d))[^\W_]+)*"
    rest, result = text.replace("’", "'"), [[]]
    while rest := rest.lstrip(' "“\xa0'):
        token = re.match(rf"{word}|'s(?![^\W_])|[\s\S]", rest)[0]
        token += "." * bool(rest.startswith(token + ".") and re.fullmatch(r"[A-Z]|Dr|.+\.[A-Za-z]", token))
        rest = rest[len(token) :]
        result[-1] += [token] * (token != "\n")
        if token in ("\n", ".", "?"):
            result.append([])
    return [sentence for sentence in result if sentence]


def split(blocks):
    return [line.split() for line in b"".join(sentences(blocks)).decode().split("\n")[:-1]]


@given(st.lists(st.sampled_from([*"asU1é.,-'’\"“—«?( \n\xa0", "Dr", "dog", " "]), min_size=30, max_size=200))
def test_sentences_equal_a_naive_version_wherever_blocks_end(pieces):
    text = "".join(pieces) + "\n"
    assert split([text.encode()]) == naive_sentences(text)
    assert split(re.findall(rb"[^ \n]*[ \n]", text.encode())) == naive_sentences(text)


def test_an_endless_line_is_cut_into_sentences():
    assert list(map(len, split([b"word " * 700] * 3))) == [MAX_SENTENCE, MAX_SENTENCE, 2100 - 2 * MAX_SENTENCE]


def test_a_lexicon_that_starts_afresh_changes_nothing(monkeypatch):
    blocks = [f"We saw cat{n}, dog{n} and mice.\n" for n in range(6)]
    monkeypatch.setattr(tagged, "_MAX_TOKENS", 8)
    assert lists_in(*blocks) == [f"commas: cat{n} | dog{n} | mice" for n in range(6)]


@pytest.fixture
def sources(tmp_path):
    (folder := tmp_path / "tagger").mkdir()
    for part, value in MODEL._asdict().items():
        (folder / f"averaged_perceptron_tagger_eng.{part}.json").write_text(json.dumps(value))
    return Sources(local={"tagger": folder})


@pytest.mark.parametrize(("max_tokens", "lists"), [(None, 90), (6 * 40, 40), (6 * 40 - 1, 39), (3, 0)])
def test_shards_and_threads_change_no_byte(tmp_path, sources, monkeypatch, max_tokens, lists):
    monkeypatch.setattr("gramvec.knowledge.entries.BLOCK_ROWS", 7)
    rng, files = random.Random(1), [tmp_path / f"{n}.txt" for n in range(3)]
    for file in files:
        file.write_text("".join(f"We saw cat{rng.randrange(99)}, dogs and mice.\n" for _ in range(30)))
    common, results = {"tagger": sources.path("tagger"), "reading": Reading(), "max_tokens": max_tokens}, []
    for threads, shards in ((1, [files]), (3, [[file] for file in files])):
        parts = [stage(extract_lists, tmp_path, Job(threads), files=shard, **common) for shard in shards]
        results.append(stage(gather_lists, tmp_path, parts=parts, corpus="three files", max_tokens=max_tokens))
    assert results[0] != results[1] and results[0].read_bytes() == results[1].read_bytes()
    facts = read_entries(results[0]).facts
    assert (facts["lists"], facts["words"], facts["corpus"]) == (lists, max_tokens or 540, "three files")


@pytest.mark.parametrize(
    "line", ["{word}\t{tag}\t{word}\n", "{word}\t{word}\t{tag}\t1\t0\tROOT\r\n", "{word}\t{tag}\n"]
)
@pytest.mark.parametrize("block_bytes", [2**22, 300])
def test_lists_come_from_ukwac_when_it_is_given(tmp_path, monkeypatch, line, block_bytes):
    monkeypatch.setattr(tagged, "_BLOCK_BYTES", block_bytes)
    tokens = re.findall(r"(\S+)/(\S+)", "We/PP saw/VVD Essex/NP ,/, Orléans/NP and/CC Kent/NP")
    sentence = "<s>\n" + "".join(line.format(word=word, tag=tag) for word, tag in tokens) + "</s>\n"
    text = f'<text id="ukwac:a NN b">\n{sentence * 9}</text>\n'
    (tmp_path / "ukwac.xml.gz").write_bytes(gzip.compress(text.encode("latin-1")))
    sources = Sources(local={"ukwac": tmp_path / "ukwac.xml.gz"})
    entries = read_entries(chain.lists(Work(tmp_path / "work", Job(threads=2)), [], sources))
    assert found(entries) == ["commas: Essex | Orléans | Kent"] * 9
    assert (entries.facts["corpus"], entries.facts["words"]) == ("ukwac", 54)


def test_untagged_text_is_not_taken_for_ukwac(tmp_path):
    (tmp_path / "plain.txt").write_text("We saw cats and dogs.\n")
    with pytest.raises(GramvecError, match="not a tagged corpus"):
        list(tagged.from_vertical(tmp_path / "plain.txt", "utf-8"))


def test_from_settings_to_pairs(tmp_path, sources):
    (tmp_path / "text.txt").write_text("We saw cats and dogs.\n")
    (own := tmp_path / "own.tsv").write_text("cats\tmice\n")
    work, model = Work(tmp_path / "work", Job()), Model(knowledge=(str(own), "lists", "Lists"))
    parts = chain.text_parts(work, [tmp_path / "text.txt"], model)
    lists, file = (chain.related_pairs(work, name, parts, model, sources) for name in portions.knowledge_of(model))
    pairs = pair_tables([lists, file], {"cats": 0, "dogs": 1, "mice": 2}, "words")
    assert {table.kind: table.ids.tolist() for table in pairs} == {"lists": [[0, 1], [1, 0]], "own": [[0, 2], [2, 0]]}
    with pytest.raises(GramvecError, match="did you mean 'english'"):
        portions.check_knowledge(Model(knowledge=("englsh",)))

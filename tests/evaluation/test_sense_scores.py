import numpy as np
import pandas as pd
import pytest
from annotation.toy_lexicon import write_wordnet

from gramvec.errors import GramvecError
from gramvec.evaluation.disambiguation import score_disambiguation
from gramvec.evaluation.guesses import score_unknown_words
from gramvec.job import Job
from gramvec.vectors.vectors import Vectors

TEXT = """<corpus><text><sentence>
<wf>River</wf><wf>,</wf><instance id="1" lemma="bank" pos="NOUN">banks</instance></sentence></text>
<text><sentence><instance id="2" lemma="bank" pos="NOUN">bank</instance>
<instance id="3" lemma="icy" pos="ADJ">icy</instance><instance id="4" lemma="stall" pos="VERB">stalls</instance>
</sentence></text></corpus>"""
KEYS = "1 bank%1:00:02::\n2 bank%1:00:02::\n3 icy%5:00:01::\n4 stall%2:00:02:: stall%2:00:01::\n"


def scored(folder, text=TEXT, keys=KEYS):
    (folder / "set").mkdir()
    (folder / "set/toy.data.xml").write_text(text)
    (folder / "set/toy.gold.key.txt").write_bytes(keys.encode())
    score_disambiguation(folder / "out.csv", Job(), wordnet=write_wordnet(folder / "wn"), instances=folder / "set")
    return pd.read_csv(folder / "out.csv", index_col="method")


@pytest.mark.parametrize("keys", [KEYS, "\ufeff" + KEYS.upper().replace("\n", "\r\n\r\n").replace(" ", "\t")])
def test_scores_by_hand(tmp_path, keys):
    table = scored(tmp_path, keys=keys)
    assert table.loc["first sense"].tolist() == [4, 4, 50, 50, 50]
    assert table.loc["lesk"].tolist() == [4, 3, 66.67, 50, 57.14]  # it has no answer for a satellite


@pytest.mark.parametrize(
    ("text", "keys", "message"),
    [
        (TEXT[:-20], KEYS, "cannot be read"),
        (TEXT, KEYS.replace("3 icy", "5 icy"), "instance '3' lacks"),
        (TEXT, KEYS.replace("icy%5", "icy%9"), "no sense key 'icy%9"),
        ("<corpus/>", KEYS, "no instances"),
    ],
)
def test_a_faulty_set_is_refused(tmp_path, text, keys, message):
    with pytest.raises(GramvecError, match=message):
        scored(tmp_path, text, keys)


@pytest.mark.slow
def test_wide_beats_the_first_sense_on_real_text(data, tmp_path):
    score_disambiguation(tmp_path / "out.csv", Job(), wordnet=data / "lexical/wordnet.zip", instances=data / "eval/wsd")
    f1 = pd.read_csv(tmp_path / "out.csv", index_col="method").f1
    assert round(f1["first sense"], 1) == 65.2
    assert f1["wide"] > f1["first sense"] + 1 > f1["lesk"]


def test_guessing_widens_coverage(tmp_path):
    rows = {"money": [1, 0, 0], "water": [0, 1, 0], "river": [0.1, 1, 0], "car": [0.5, 0, 1]}
    Vectors(list(rows), np.array(list(rows.values()))).save(model := tmp_path / "model.safetensors")
    pairs = "water river 9\nmoney car 4\nwater car 1\ncash money 10\ncash river 2\nzork car 5\n"
    (tmp_path / "pairs.txt").write_text(pairs)
    data = {"wordnet": write_wordnet(tmp_path / "wn"), "rw-stanford": tmp_path / "pairs.txt"}
    score_unknown_words(tmp_path / "out.csv", Job(), vectors=model, data=data)
    table = pd.read_csv(tmp_path / "out.csv")[["unknown_words", "pairs", "covered", "rho"]]
    assert table.to_numpy().tolist() == [["skipped", 6, 3, 1], ["guessed", 6, 5, 1]]

import gc
import random
import shutil

import numpy as np
import pandas as pd
import pytest
from speeches import SMALL, TOPICS, speeches

import gramvec
from gramvec import Comparison, GramvecError
from gramvec.comparison.passages import Texts
from gramvec.text.normalize import words


def contents(folder):
    return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_the_planted_shift_comes_first_and_little_else_is_found(parties):
    shifts = parties.shifts()
    assert list(shifts) == ["term", "shift", "low", "high", "p", "q", "count_Democratic", "count_Republican"]
    assert shifts["term"][0] == "immigration" and shifts["low"][0] > 0.5 and shifts["q"][0] < 1e-4
    assert shifts["shift"][1:].max() < 0.05
    assert ((shifts["low"] >= 0) & (shifts["low"] <= shifts["shift"]) & (shifts["shift"] <= shifts["high"])).all()


def test_counts_are_those_of_the_text(parties, table):
    words = table["text"].str.lower().str.findall(r"\w+")
    counted = words.map(lambda text: text.count("oil")).groupby(table["party"]).sum()
    assert parties.shifts().set_index("term").loc["oil"].iloc[-2:].tolist() == counted.tolist()
    assert parties.sizes().to_numpy().tolist() == [[party, 80, 80, 80 * 240] for party in parties]


def test_random_halves_do_not_differ(compared, table):
    halves = table.assign(half=np.random.default_rng(0).permutation(len(table)) % 2)
    assert compared(halves, by="half").shifts()["q"].min() > 0.05


def test_periods_get_a_trend_and_a_course(periods):
    assert periods.groups == ["1790-1859", "1860-1919", "1920-1969", "1971-2018"]
    first = periods.shifts().iloc[0]
    assert first["term"] == "energy" and first["trend"] > first["shift"] and first["trend_q"] < 0.001
    course = periods.course("Energy")
    assert course["shift"][0] == 0 and course["high"][1] < 0.2 and (course["low"][2:] > 0.5).all()


def test_all_groups_vectors_lie_in_the_models_space(parties):
    left, right = parties["democratic"], parties[" Republican"]
    assert left["oil"] @ right["oil"] > 0.9 and left["oil"] @ parties.model["oil"] > 0.8
    assert left["immigration"] @ right["immigration"] < 0.3
    with pytest.raises(GramvecError, match="no group 'Whig'"):
        parties["Whig"]


def test_neighbours_are_gained_and_lost(periods):
    for table in (periods.changes("energy", 5), periods.neighbors("energy", 5)):
        found = table.groupby("group")["neighbor"].apply(set)
        assert found.iloc[0] <= set(TOPICS[1]) and found.iloc[-1] <= set(TOPICS[0]) and len(table) == 20


def test_similarities_and_axes_differ_where_the_text_does(parties):
    similarity = parties.similarity("immigration", ["crime", "oil"])
    assert similarity["difference_low"][1] > 0.5 and similarity["p"][0] < 1e-4 and similarity["p"][2] > 0.01
    axis = parties.axis(["rich", "wealthy", "xyzzy"], ["poor", "needy"], ["immigration", "bank"])
    assert (axis["position"] > 0).tolist() == [True, False, True, True] and axis["p"][0] < 1e-4
    to_poles = parties.similarity("bank", ["rich", "wealthy", "poor", "needy"])["similarity"].to_numpy()
    assert axis["position"][2] == pytest.approx(to_poles[::2] @ [0.5, 0.5, -0.5, -0.5], abs=0.02)


def test_weat_is_the_gap_between_positions_in_standard_deviations(parties):
    poles, terms = (["rich", "wealthy"], ["poor", "needy"]), ["immigration", "bank", "police", "oil"]
    positions = parties.axis(*poles, terms)["position"].to_numpy().reshape(4, 2)
    expected = (positions[:2].mean(axis=0) - positions[2:].mean(axis=0)) / positions.std(axis=0, ddof=1)
    np.testing.assert_allclose(parties.weat(terms[:2], terms[2:], *poles)["effect"], expected, atol=1e-3)


@pytest.fixture(scope="module")
def odd(compared, table, tmp_path_factory):
    """With a term of one party, a kept phrase, and text that a spreadsheet or a browser would run."""
    phrases = tmp_path_factory.mktemp("odd") / "phrases.txt"
    phrases.write_text("house of lords\n")
    opening = np.where(table["party"] == "Democratic", "“Tariff” oil: ", "")
    text = opening + "The HOUSE of Lords’ <script> oil, don't — coal.\n— —\n" + table["text"]
    party = table["party"].replace({"Republican": "=1+1/x"})
    return compared(table.assign(text=text, party=party), by="party", keep_phrases=phrases)


def test_passages_are_the_text_as_it_was_written(odd, table):
    examples = odd.examples(["tariff", "house of lords", "immigration", "coal"], n=2)
    assert examples["match"][:4].tolist() == ["Tariff", "Tariff", "HOUSE of Lords", "HOUSE of Lords"]
    assert examples["before"][0] == "“" and examples["after"][0].startswith("” oil: The HOUSE")
    assert (examples["match"].str.lower() == examples["term"]).all() and len(examples) == 14
    assert not examples.duplicated(["term", "document"]).any()
    for example in examples[examples["term"] == "immigration"].itertuples():
        text = table["text"][int(example.document.split()[-1]) - 1].replace("\n", " ")
        assert example.match + example.after.rstrip("…") in text


def test_a_term_that_a_group_lacks_gets_empty_cells(odd):
    assert odd.groups == ["=1+1/x", "Democratic"]
    assert "tariff" in odd["Democratic"] and "tariff" not in odd["=1+1/x"] and "tariff" not in set(odd.shifts()["term"])
    similarity = odd.similarity("tariff", "oil")
    assert similarity["similarity"].isna().tolist() == [True, False] and similarity["p"].isna().all()
    assert odd.course("tariff")["shift"].isna().tolist() == [True, False]
    with pytest.raises(GramvecError, match="too rare to compare"):
        odd.plot("tariff")
    with pytest.raises(GramvecError, match="tarif"):
        odd.similarity("tarif", "oil")


def test_clusters_keep_one_speakers_habit_from_passing_for_a_partys(compared, table):
    rows = table[table["party"] == "Democratic"].reset_index(drop=True)
    speaker = np.where(rows.index < 30, "talker", rows.index.astype(str))  # all of whose speeches are early
    rows = rows.assign(speaker=speaker, side=np.where((rows.index < 30) | (rows.index % 2 == 0), "a", "b"))
    rows = pd.concat([rows[:30], rows[rows["year"] >= 1920]])
    alone, clustered = (compared(rows, by="side", cluster=cluster) for cluster in (None, "speaker"))
    assert alone.course("energy")["p"][1] < 0.001 and clustered.course("energy")["p"][1] > 0.05
    assert clustered.sizes()["units"][0] == clustered.sizes()["documents"][0] - 29


def test_copies_of_a_text_are_no_evidence(compared, table):
    with pytest.raises(GramvecError, match="needs 5 different documents or more, but Democratic has 4"):
        compared(pd.concat([table[:8]] * 10), by="party")


def test_separate_corpora_give_what_a_column_gives(compared, table, tmp_path):
    table = table.sort_values("party", kind="stable")
    for row in table.itertuples():
        (tmp_path / row.party).mkdir(exist_ok=True)
        (tmp_path / row.party / f"{row.Index:03}.txt").write_text(row.text)
    expected = compared(table, by="party", unit="line").shifts()
    texts = {party: rows["text"].tolist() for party, rows in table.groupby("party")}
    for found in (
        compared(texts, unit="line"),
        compared({party: tmp_path / party for party in texts}, unit="line"),
        compared(tmp_path, by="folder", unit="line"),
    ):
        pd.testing.assert_frame_equal(found.shifts(), expected)
    with pytest.raises(GramvecError, match="may not overlap"):
        compared({"all": tmp_path, "some": tmp_path / "Republican"})
    with pytest.raises(GramvecError, match="give a corpus for each group"):
        compared(tmp_path)


def test_a_single_file_is_cut_into_stretches(compared, table, tmp_path):
    for party, rows in table.groupby("party"):
        (tmp_path / f"{party}.txt").write_text("\n".join(rows["text"]).replace("oil", "pétrole"), encoding="latin-1")
    files = {file.stem: file for file in sorted(tmp_path.iterdir())}
    comparison = compared(files, encoding="latin-1", format="text")
    assert (
        comparison.sizes()["words"].tolist() == [80 * 240] * 2
        and comparison.sizes()["documents"].between(90, 101).all()
    )
    assert comparison.shifts()["term"][0] == "immigration" and "pétrole" in comparison.model
    assert "Democratic is one file" in comparison.notes[0]


def test_a_wrong_column_shows_before_any_training(table, tmp_path):
    with pytest.raises(GramvecError, match="no column 'partie'"):
        gramvec.compare(table, by="partie", work_folder=tmp_path)
    assert not list(tmp_path.glob("training*"))


def test_the_bytes_do_not_depend_on_threads_or_memory(periods, table, tmp_path):
    settings = {"by": "year", "breaks": "1860,1920,1970", "threads": 1, "memory": "400M", **SMALL}
    gramvec.compare(table, **settings).save(tmp_path / "one")
    periods.save(tmp_path / "all")
    assert contents(tmp_path / "one") == contents(tmp_path / "all")


def test_a_saved_comparison_answers_as_before_and_replaces_nothing_else(odd, tmp_path):
    odd.save(folder := tmp_path / "out")
    (folder / "figure.png").write_text("mine")
    Comparison(folder).save(folder)
    names = {path.name for path in folder.glob("[!.]*")}
    assert names == {"shifts.csv", "vectors", "report.html", "state", "figure.png"}
    pd.testing.assert_frame_equal(Comparison(folder).similarity("oil", "coal"), odd.similarity("oil", "coal"))
    pd.testing.assert_frame_equal(pd.read_csv(folder / "shifts.csv"), odd.shifts())
    assert gramvec.load(folder / "vectors/=1+1_x.safetensors").tokens == odd["=1+1/x"].tokens

    (tmp_path / "vectors").mkdir()
    with pytest.raises(GramvecError, match="holds other files"):
        odd.save(tmp_path)
    with pytest.raises(GramvecError, match="not a folder that `gramvec compare` wrote"):
        Comparison(tmp_path)
    shutil.copy(folder / "shifts.csv", folder / "state/ids.int32")
    with pytest.raises(GramvecError, match=r"ids\.int32 is missing or damaged"):
        Comparison(folder)


def test_an_unsaved_comparison_leaves_no_copy_of_the_text(compared):
    folder = compared(speeches(24), by="party", method="glove").folder
    gc.collect()
    assert not folder.exists()


def test_a_figure_shows_the_tables_numbers(parties, periods, tmp_path):
    course, lines = periods.plot("energy", tmp_path / "energy.pdf", near=["oil", "zeal"]).axes
    assert course.lines[0].get_ydata().tolist() == periods.course("energy")["shift"].tolist()
    assert lines.lines[1].get_ydata().tolist() == periods.similarity("energy", "zeal")["similarity"].tolist()
    assert (tmp_path / "energy.pdf").read_bytes().startswith(b"%PDF")
    figure = parties.plot("immigration")
    assert [text.get_text() for text in figure.axes[0].get_legend().get_texts()] == parties.groups
    assert figure._repr_png_().startswith(b"\x89PNG")
    with pytest.raises(GramvecError, match=r"ends in \.png"):
        parties.plot("immigration", tmp_path / "figure.doc")


@pytest.mark.parametrize("mode", ["words", "cased", "letters", "none"])
def test_passages_count_the_words_of_each_piece_as_reading_does(tmp_path, mode):
    draw = random.Random(1)
    text = "".join(draw.choices([*"abZ1é(\".,;:!?)-'#+", " ", " ", " \n", "\t"], k=5000))
    (file := tmp_path / "texts.txt").write_text(f"label\n{text}\n", encoding="utf-8")
    found = Texts(file, np.array([0, file.stat().st_size]), mode)._read(0)
    assert np.diff(found.words, prepend=0).tolist() == [len(words(piece, mode)) for piece in text.split()]
    assert [found.text[start:].split()[0].decode() for start in found.starts[:-1]] == text.split()

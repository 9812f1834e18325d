import tracemalloc
from collections import Counter

import numpy as np
import pytest
from stages import files_of, in_small_runs, lattice_of, name, spelled, stage, stream_of, tokens_of, topical_text

from gramvec.errors import GramvecError
from gramvec.grams.candidates import Candidates
from gramvec.grams.count import count_grams
from gramvec.grams.kept import Kept
from gramvec.grams.surroundings import SAMPLE, surroundings
from gramvec.grams.tokenize import RandomTokenizer
from gramvec.job import Job

TEXT = topical_text(600, words=80).replace(" wa ", ", wa ")


def phrases(lattice):
    return {token for token in lattice.tokens if " " in token}


@pytest.mark.parametrize("longest", [2, 3, 5])
def test_counts_equal_a_naive_counter(tmp_path, longest):
    stream = stream_of(tmp_path, TEXT)
    naive = Counter(
        tuple(unit[at : at + n])
        for unit in spelled(stream)
        for n in range(2, longest + 1)
        for at in range(len(unit) - n + 1)
    )
    shards = [stage(count_grams, tmp_path, stream=stream.folder, longest=longest, shard=i, shards=3) for i in range(3)]
    found = Candidates.read(Job(), shards, longest, stream.counts)
    grams = [tuple(stream.tokens[word] for word in gram if word >= 0) for gram in found.grams]
    assert dict(zip(grams, found.counts, strict=True)) == {g: n for g, n in naive.items() if n >= 3 and "" not in g}
    counts = dict(zip(stream.tokens, stream.counts, strict=True))
    assert found.importance == pytest.approx([naive[gram] / min(map(counts.get, gram)) for gram in grams])


@pytest.mark.parametrize("ranking", ["importance", "frequency", "association"])
def test_same_bytes_at_any_shards_threads_and_bands(tmp_path, ranking):
    with in_small_runs("gramvec.grams.count", 300):
        small = lattice_of(tmp_path, TEXT, 4, Job(threads=1), ranking=ranking)
    assert files_of(small.folder) == files_of(lattice_of(tmp_path, TEXT, ranking=ranking).folder)


def test_importance_and_frequency_choose_differently(tmp_path):
    text = "of the\n" * 30 + "the of\n" * 20 + "of, the, a, b\n" * 50 + "hong kong\n" * 10
    assert phrases(lattice_of(tmp_path, text, ranking="importance", phrase_share=0.15)) == {"hong kong"}
    assert phrases(lattice_of(tmp_path, text, ranking="frequency", max_vocabulary=5)) == {"of the"}


def test_lengths_are_drawn_as_the_paper_says(tmp_path):
    text = "a b c\n" * 2000 + "a b\n" * 3000 + "a\n" * 40_000
    weights = np.array([45_000, 5000 * 10, 2000 * 13])
    signals = tokens_of(tmp_path, text, ranking="frequency", phrase_share=0.5)
    firsts = Counter(unit[0] for unit in spelled(signals)[:2000])
    assert [firsts[gram] / 2000 for gram in ("a", "a b", "a b c")] == pytest.approx(weights / weights.sum(), abs=0.03)
    assert [" ".join(unit) for unit in spelled(signals)] == text.splitlines()
    tokenizer = RandomTokenizer(lattice_of(tmp_path, text, ranking="frequency", phrase_share=0.5).folder)
    assert [chance for _, _, chance in tokenizer.choices("A b c")[0]] == pytest.approx(weights / weights.sum())
    splits = Counter(tokenizer.split("a b c zzz", seed)[0] for seed in range(2000))
    assert splits["a b c"] / 2000 == pytest.approx(weights[2] / weights.sum(), abs=0.03)


def background(lines=3000):
    """Text in which "of the" stands between random words."""
    words = np.array([f"n{number}" for number in range(2000)])[np.random.default_rng(0).integers(2000, size=(lines, 6))]
    return "".join("{} {} of the {}, the {}, {} of {}\n".format(*line) for line in words)


def test_default_ranking_keeps_names_and_verbs_but_no_filler(tmp_path):
    text = background() + "bank of england\n" * 12 + "give up\n" * 12 + "world war ii\n" * 12
    assert phrases(lattice_of(tmp_path, text)) == {"bank of england", "give up", "world war ii"}
    (stop := tmp_path / "stop.txt").write_text("UP\r\nOf\r\n")
    assert phrases(lattice_of(tmp_path, text, stop_words=stop)) == {"bank of england", "world war ii"}


def english(lines=6000):
    """Sentences in which names and compounds follow "the" and verbs follow "we"."""
    rng = np.random.default_rng(0)
    pairs = [f"{name(n + 5000)} {name(n + 6000)}" for n in range(150)]
    terms = [*pairs, *["civil war", "secretary of state", "monty python flying circus", "war", "state"] * 5]
    verbs = ["give up", "set up", "pick up", "rely on", "give", "set", "pick", *(name(n + 7000) for n in range(250))]

    def noun():
        return terms[rng.integers(len(terms))] if rng.random() < 0.4 else name(rng.integers(3000))

    def sentence():
        verb = verbs[rng.integers(len(verbs))]
        ending = "" if verb.endswith("up") and rng.random() < 0.5 else f" the {noun()}"
        ending += f" on {noun()}" * (rng.random() < 0.1)
        return f"{rng.choice(['of', 'in'])} the {noun()}, we {verb}{ending}.\n"

    return "".join(sentence() for _ in range(lines))


def test_default_ranking_learns_where_terms_stand(tmp_path):
    chosen = phrases(lattice_of(tmp_path, english()))
    assert {"civil war", "secretary of state", "give up", "rely on"} <= chosen
    assert not {"python flying circus", "flying circus", "secretary of", "of state"} & chosen
    assert not [phrase for phrase in chosen if {"the", "we"} & set(phrase.split())]


def test_numeric_ids_form_no_phrases(tmp_path):
    assert not phrases(
        lattice_of(tmp_path, "".join(f"{node} {node + 1} {node + 7}\n" for node in range(100, 400)) * 20)
    )


def test_surroundings_equal_a_naive_sample(tmp_path):
    stream = stream_of(tmp_path, TEXT)
    shard = stage(count_grams, tmp_path, stream=stream.folder, longest=3, shard=0, shards=1)
    found, ids = Candidates.read(Job(), [shard], 3, stream.counts)[::7], stream.ids.tolist()
    around = surroundings(stream.ids, found, 2)
    assert found.counts.min() < SAMPLE < found.counts.max()
    for gram, before, after in list(zip(found.grams.tolist(), *around, strict=True))[::5]:
        gram = [word for word in gram if word >= 0]
        places = [at for at in range(len(ids)) if ids[at : at + len(gram)] == gram]
        size = min(SAMPLE, len(places))
        sampled = {nth * size // len(places): at for nth, at in enumerate(places)}.values()
        assert before[:size].tolist() == [max(ids[at - 1], -1) for at in sampled]
        assert after[:size].tolist() == [max(ids[at + len(gram)], -1) for at in sampled]


@pytest.mark.parametrize("text", ["hello world\n" * 4, "a b\n" * 4 + "c d\n" * 5, "a b c d e\n"])
def test_a_text_with_hardly_any_grams(tmp_path, text):
    assert set(text.split()) <= set(lattice_of(tmp_path, text).tokens)


def test_one_long_kept_phrase_does_not_widen_the_others(tmp_path, monkeypatch):
    entries = [(name(first), name(second)) for first in range(60) for second in range(60)]
    entries.append(tuple(map(name, range(60))) * 70)
    monkeypatch.setattr("gramvec.grams.kept.read_entries", lambda *_: entries)
    stream = stream_of(tmp_path, TEXT)
    assert Kept.find(tmp_path, stream).patterns  # compiles
    tracemalloc.start()
    Kept.find(tmp_path, stream)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 20 << 20  # as a table, they would take 120 MB


def test_kept_phrases_are_always_joined(tmp_path, caplog):
    (keep := tmp_path / "keep.txt").write_text("York Minster\nSt. Louis\nto be or not to be\nnever seen\n")
    text = "new york\n" * 50 + "new york minster\n" * 20 + "in St. Louis to be or not to be in\n"
    units = spelled(tokens_of(tmp_path, text, keep_phrases=keep, ranking="frequency", min_count=2))
    assert units[50:70] == [["new", "york minster"]] * 20
    assert units[70] == ["in", "st louis", "to be or not to be", "in"]
    assert "'never seen'" in caplog.text


def test_too_few_words(tmp_path):
    with pytest.raises(GramvecError, match="min_count"):
        lattice_of(tmp_path, "two words\n", min_count=5)

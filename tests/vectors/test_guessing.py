import random
import tracemalloc
from collections import Counter

import numba
import numpy as np
import pytest

from gramvec import GramvecError, Vectors
from gramvec.vectors.guessing import QUICK
from gramvec.vectors.letter_runs import add_edits, index_of, letters_of, look_up, room_for_keys, span, word_at

WORDS = [
    "the",
    "immigration",
    "friendly",
    "steam",
    "driven",
    "café",
    "правительство",
    "東京",
    "大学",
    "give up",
    "give",
]


def model(tokens=WORDS, dim=64, ours=True):
    matrix = np.random.default_rng(1).normal(size=(len(tokens), dim)) * 3
    return Vectors(tokens, matrix, meta={"settings": {"normalize": "words", "language": None}} if ours else None)


def random_words(count, letters="abc", lengths=(1, 7)):
    draw = random.Random(1)
    return list(dict.fromkeys("".join(draw.choices(letters, k=draw.randint(*lengths))) for _ in range(count)))


def unit(vector):
    return vector / np.linalg.norm(vector)


def within_one_edit(word, letters="abc"):
    splits = [(word[:at], word[at:]) for at in range(len(word) + 1)]
    swapped = {head + tail[1::-1] + tail[2:] for head, tail in splits}
    return swapped | {head + new + tail[cut:] for head, tail in splits for new in ["", *letters] for cut in (0, 1)}


@numba.njit
def mark_edits(index, letters, keys, marks):
    for word in range(len(marks)):
        count = add_edits(letters.points[span(letters, word)], keys, 0)
        look_up(index, keys, count)
        for key in range(count):
            for entry in range(keys.starts[key], keys.starts[key] + keys.sizes[key]):
                marks[word, word_at(index, entry)] = True


def test_the_index_finds_exactly_the_words_one_edit_away():
    words = random_words(400)
    marks = np.zeros((len(words[1::2]), len(words[::2])), bool)
    mark_edits(index_of(letters_of(words[::2]), len(words)), letters_of(words[1::2]), room_for_keys(), marks)
    pairs = np.argwhere(marks)
    expected = {(word, near) for word in words[1::2] for near in within_one_edit(word) & set(words[::2])}
    assert {(words[1::2][a], words[::2][b]) for a, b in pairs} == expected and len(expected) > 300


@pytest.mark.parametrize("threads", [1, 3])
def test_the_index_is_sorted_and_the_same_on_any_threads(threads):
    letters = letters_of(random_words(6000, "abcdefgh", (1, 12)))
    index = index_of(letters, 4000, threads)
    assert np.array_equal(index.entries, np.sort(index_of(letters, 4000).entries))
    assert np.array_equal(index.directory, (index.entries >> index.shift).searchsorted(np.arange(len(index.directory))))


def test_a_guess_depends_neither_on_threads_nor_on_the_other_words():
    words = random_words(900, "abcde", (6, 9))
    vectors, asked = model(words[:600]), words[600:]
    together = vectors._composer.guess(asked, threads=3)
    assert len(together) > 200 and all((vectors.vector(word) == guess).all() for word, guess in together.items())


def test_a_guess_by_runs_is_the_naive_sum():
    def runs(word):
        return [f"<{word}>"[at : at + size] for size in range(3, 8) for at in range(len(word) + 3 - size)]

    words = random_words(60, "abcde", (4, 8))
    vectors, uses = model(words), Counter(run for word in words for run in runs(word))
    for asked in (words[at] + words[at + 1] for at in range(20)):
        shared = [sum(uses[run] ** -0.25 for run in runs(asked) for own in runs(word) if own == run) for word in words]
        weights = np.array(shared) ** 2 / [len(word) ** 3 for word in words]
        kinds = [
            sum(len(run) * uses[run] ** -0.75 * runs(word).count(run) for run in runs(asked) if uses[run])
            for word in words
        ]
        expected = unit((weights * (weights >= 0.02 * weights.max())) @ vectors.unit) + unit(kinds @ vectors.unit) / 2
        assert unit(vectors.vector(asked)) == pytest.approx(unit(expected), abs=1e-5)
        quick = vectors._composer.guesses([asked], QUICK._replace(breadth=len(words)))[0]
        assert quick == pytest.approx(unit((weights * (weights >= 0.08 * weights.max())) @ vectors.unit), abs=1e-5)


@pytest.mark.parametrize("ours", [True, False])
@pytest.mark.parametrize(
    ("text", "nearest"),
    [
        ("imigration", ["immigration"]),
        ("Immgiration", ["immigration"]),
        ("unfriendliness", ["friendly"]),
        ("cafe", ["café"]),
        ("правительствами", ["правительство"]),
        ("steam-driven", ["driven", "steam"]),
        ("the steem", ["steam"]),
        ("friendly_imigration", ["friendly", "immigration"]),
        ("東京大学", ["大学", "東京"]),
        ("京都", ["東京"]),
    ],
)
def test_a_guess_lies_near_what_it_is_made_of(text, nearest, ours):
    vectors = model(ours=ours)
    guess = vectors.vector(text)
    assert sorted(token for token, _ in vectors.neighbors(guess, len(nearest))) == nearest
    assert guess.dtype == np.float32 and np.linalg.norm(guess) == pytest.approx(np.median(vectors.norms))
    assert text not in vectors


def test_a_known_term_keeps_its_own_vector():
    vectors = model()
    assert (vectors.vector("Give Up") == vectors["give up"]).all() and vectors.guesses(["give", "xyzzy"]) == {}


@pytest.mark.parametrize("text", ["xyzzy", "", "?!", "the xyzzy", "ρθψ", "x" * 10_000, "a\nb"])
def test_nothing_to_go_on_is_an_error(text):
    with pytest.raises(GramvecError, match="no known word is spelled enough like it"):
        model().vector(text)


def test_a_chance_likeness_to_one_rare_word_is_nothing_to_go_on():
    vectors = model([*random_words(12_000, "abcdefgh", (8, 9)), "kunst", "vorwerk"], dim=4)
    assert list(vectors.guesses(["kuzst", "vorwxqzjy", "vorzerk", "kunstlos"])) == ["vorzerk", "kunstlos"]
    assert list(model(["kunst"]).guesses(["kuzst"])) == ["kuzst"]


@pytest.mark.parametrize("tokens", [[], ["give up"], ["x" * 100]])
def test_a_model_without_usable_words_guesses_nothing(tokens):
    assert model(tokens).guesses(["giving", "steam-driven"]) == {}


def test_neighbors_guess_only_when_asked():
    vectors = model()
    assert vectors.neighbors("imigration", 1, guess=True)[0].token == "immigration"
    with pytest.raises(KeyError):
        vectors.neighbors("imigration")


def test_guessing_copies_no_matrix():
    model().vector("imigration")
    vectors = model([*WORDS, *random_words(4000, "abcdefgh", (5, 9))], dim=2000)
    tracemalloc.start()
    vectors.vector("imigration")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < vectors.matrix.nbytes / 4

import random
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gramvec.text import normalize, unspaced
from gramvec.text.boundaries import unicode_words
from gramvec.text.normalize import phrase_pattern, single_breaks, words, words_of_pieces
from gramvec.text.segment import Segmenter


@pytest.mark.parametrize(
    ("text", "mode", "expected"),
    [
        ("Don't stop: covid-19, p53!", "letters", "don t stop covid p"),
        ("Straße İzmir ΟΔΟΣ Привет हिन्दी l'eau 東京都に", "letters", "straße izmir οδος привет हिन्दी l eau 東京都に"),
        ("<unk> A\u00a0B c++", "none", "<unk> A\u00a0B c++"),
        ("Don’t stop: COVID-19, p53!", "words", "don't stop covid-19 p53"),
        ("John's 3.14 and 1,000, or 7.", "words", "john 3.14 and 1,000 or 7"),
        ("cafe\u0301 ﬁne co\u00adoperate a\u00a0b Windows™", "words", "café fine cooperate a b windows"),
        ("new_york walk_VERB SHOE_101 _very_", "words", "new_york walk_verb shoe_101 very"),
        ("the U.S., U.S and U.S.'s end. т.е. so", "words", "the u.s. u.s. and u.s. end т.е. so"),
        ("C++, C# or C. a+b 1+1 node.js", "words", "c++ c# or c a b 1 1 node.js"),
        ("(#MeToo) @sam_cooks #1 me@home", "words", "#metoo @sam_cooks 1 me home"),
        ("so😂😂 ❤️ ❤ 👍🏽 👨‍👩‍👧 🇩🇪🇫🇷 ©", "words", "so 😂 😂 ❤ ❤ 👍🏽 👨‍👩‍👧 🇩🇪 🇫🇷"),
        ("L’eau qu'il dell'arte c'è aujourd'hui", "words", "l eau qu il dell arte c è aujourd'hui"),
        ("don't o'clock c'mon chef-d'œuvre", "words", "don't o'clock c'mon chef-d'œuvre"),
        ("cut\ud83d short", "words", "cut short"),
        ("d'Artagnan", "words-en", "d'artagnan"),
        ("كتـــاب كِتَاب كتاب", "words", "كتاب كتاب كتاب"),
        ("сім'я сім’я сімʼя за\u0301мок ѓ й", "words", "сім'я сім'я сім'я замок ѓ й"),
        ("کتاب\u200c کتاب\u200cها", "words", "کتاب کتاب\u200cها"),
        ('צה"ל צה״ל שָׁלוֹם', "words", 'צה"ל צה"ל שלום'),
        ("Işık ışık SINIR sinir İzmir'de", "words-tr", "ışık ışık sınır sinir izmir"),
        ("The US's İzmir, L'Eau U.S.", "cased", "The US İzmir L Eau U.S."),
        ("私は東京に行きます。", "words", "私 は 東京 に 行き ます"),
        ("我喜欢北京，2020年用Python写 #北京大学", "words", "我 喜欢 北京 2020 年 用 python 写 #北京大学"),
        ("ฉันชอบกินข้าว และดื่มน้ำทุกวัน", "words", "ฉัน ชอบ กิน ข้าว และ ดื่ม น้ำ ทุก วัน"),
        ("你好 我是一个学生 很高兴认识你", "words", "你好 我是 一个 学生 很 高兴 认识 你"),
        ("東京都 の 国立大学 で Tシャツ を 食べられる 。", "words", "東京都 の 国立大学 で tシャツ を 食べられる"),
        ("北京大学 ， 清华大学", "words", "北京大学 清华大学"),
        ("l'eau new_york U.S. 東京都に C++", "alphanumeric", "l'eau new york u s 東京都に c"),
    ],
)
def test_words(text, mode, expected):
    assert words(text, mode) == expected.split(" ")


def test_a_few_letters_beyond_ascii_in_a_long_text():
    pieces = ["José’s", *["a, U.S. b"] * 100, "l’été\nc++", "“so”", "end—here"]
    assert words(" ".join(pieces), "words") == [word for piece in pieces for word in words(piece, "words")]


def test_no_phrase_is_cut_by_an_elision_or_by_initials():
    assert phrase_pattern("coup d'état, U.S. Army", "words") == ("coup", "d", "état", "", "u.s.", "army")


@given(st.text("aSs19'-.,;_ \n\x1c", max_size=30), st.sampled_from(["letters", "alphanumeric"]), st.booleans())
def test_ascii_letters_are_split_as_any_others(text, mode, line_ends):
    assert [*words_of_pieces(text, mode, line_ends), "é"] == words_of_pieces(f"{text} é", mode, line_ends)


@pytest.mark.parametrize("language", ["", "tr"])
def test_the_ascii_path_agrees_with_icu(language):
    draw = random.Random(1)
    marks = "aaalSs19''-..,;:__#@++  \n"
    every = [chr(code) for code in range(128)]
    texts = [f"{a}{mark}{b}" for a in "a1" for b in "a1" for mark in every]
    texts += ["".join(draw.choices(marks, k=draw.randint(1, 12))) for _ in range(10_000)]
    for text in texts:
        fast, by_icu = (single_breaks(unicode_words(text, language, True, by_icu), "a") for by_icu in (False, True))
        assert fast == by_icu, text


def test_blocks_of_bytes_get_the_same_spaces_as_text():
    letters = [letter for letter in map(chr, range(0xE00, 0x32000)) if unspaced._RUN.match(letter)]
    for letter in letters[:900] + letters[900::50]:
        text = f"é — a\nx{letter}x\nplain\n{letter}"
        assert unspaced.spaced_block(text.encode()).decode() == unspaced.spaced(text) != text


def test_longest_phrase_wins_and_punctuation_parts():
    segmenter = Segmenter(["new york", "new york city", "give up"], "words")
    assert segmenter.split("New York City will give, up") == ["new york city", "will", "give", "up"]


def test_kept_phrases_come_before_others():
    kept = [phrase_pattern("york minster", "words"), phrase_pattern("St. Louis.", "words")]
    segmenter = Segmenter(["new york", "york minster", "st louis"], "words", kept)
    assert segmenter.split("new York Minster, St. Louis") == ["new", "york minster", "st louis"]


@given(st.lists(st.sampled_from(["a", "b", "c", "a,", ", ,"]), max_size=30), st.integers(1, 9))
def test_a_text_in_stretches_is_split_as_a_whole(pieces, stretch):
    segmenter = Segmenter(["a b", "a b c", "c a", "b b b b"], "words", [("a", "", "c"), ("b", "c")])
    whole = segmenter.split(" ".join(pieces))
    with mock.patch.object(normalize, "_STRETCH", stretch):
        assert segmenter.split(" ".join(pieces)) == whole

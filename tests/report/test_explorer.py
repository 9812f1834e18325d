"""The explorer, in a browser."""

import random
from xml.etree import ElementTree

import numpy as np
import pytest
from browsing import ODD

import gramvec
from gramvec.report.explorer import packing, shelf
from gramvec.report.explorer.standalone import write_explorer
from gramvec.vectors.kinship import are_kin, words_of
from gramvec.vectors.vectors import Vectors

pytestmark = pytest.mark.slow

WORDS = ["man", "king", "woman", "senator", "senators", "sense", "give up", "give in", "i've seen", "ёж", "東京 大学"]
TOKENS = [*WORDS, "US", "us", "Paris", "new_york", "__proto__", "c", "🙂", "x" * 300, *ODD, *map(str, range(60))]
LISTS_OF_TERMS = """async (terms) => {
    const lists = [];
    for (const term of terms) {
        location.hash = "explore?" + new URLSearchParams({ term });
        do await new Promise((resume) => setTimeout(resume));
        while (document.querySelector("#question bdi").textContent !== term);
        lists.push([...document.querySelectorAll(".ranked a")].map((link) => link.text));
    }
    return lists;
}"""


def exactly_packed(tokens):
    """Whole numbers that packing keeps as they are, so that even near ties come in the command's order."""
    matrix = np.random.default_rng(len(tokens)).normal(size=(len(tokens), 7))
    return Vectors(tokens, np.rint(2047 * matrix / np.abs(matrix).max(axis=1, keepdims=True)))


MODELS = {"first": exactly_packed(TOKENS), ODD[1]: exactly_packed(TOKENS[1:])}


def tokens_of(neighbors):
    return [neighbor.token for neighbor in neighbors]


def expected(term):
    return [tokens_of(model.neighbors(term)) if term in model else [] for model in MODELS.values()]


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    path = tmp_path_factory.mktemp("explorer") / "page.html"
    write_explorer(path, MODELS)
    return path


def share_like_the_command(model, visit, path, count):
    write_explorer(path, {"model": model})
    terms = random.Random(0).sample(model.tokens, count)
    shown = visit(path).page.evaluate(LISTS_OF_TERMS, terms)
    commands = [tokens_of(model.neighbors(term)) for term in terms]
    pairs = zip(shown, commands, strict=True)
    return np.mean([ours[0] == theirs[0] and len(set(ours) & set(theirs)) >= 9 for ours, theirs in pairs])


def test_lists_are_the_commands_on_real_text(data, visit, tmp_path):
    model = gramvec.train(data / "corpora/sotu/addresses.csv.xz", dim=50, epochs=4)
    assert share_like_the_command(model, visit, tmp_path / "page.html", 300) >= 0.99


def test_lists_are_the_commands_where_all_vectors_are_alike(visit, tmp_path, monkeypatch):
    """The coarse letters alone cannot rank these."""
    monkeypatch.setattr(packing, "_NUMBERS_IN_BLOCK", 30_011)
    draw = np.random.default_rng(0)
    model = Vectors(list(map(str, range(3001))), 8 + draw.normal(size=(3001, 30)))
    assert share_like_the_command(model, visit, tmp_path / "page.html", 40) >= 0.9


def test_forms_are_told_as_the_command_tells_them(visit, page):
    words = ["city", "cities", "Cité", "iran", "iraq", "run", "runner", "runnings", "1990", "1991", "sku101", "𠮷野家"]
    tokens = [
        *words,
        "𠮷野家の",
        "new_city",
        "big-cities",
        "the city hall",
        "run up",
        "running up",
        "-",
        "ёлка",
        "елки",
    ]
    ours = """async (tokens) => {
        const { areKin, wordsOf } = await import("kinship.js");
        return tokens.map((one) => tokens.map((other) => areKin(wordsOf(one), wordsOf(other))));
    }"""
    kin = [[are_kin(words_of(one), words_of(other)) for other in tokens] for one in tokens]
    assert visit(page).page.evaluate(ours, tokens) == kin


def test_terms_are_found_as_people_type_them(visit, page):
    shown = visit(page)
    typed = {" Give_UP ": "give up", "I’ve seen": "i've seen", "ЁЖ": "ёж", "東京大学": "東京 大学", "ｍａｎ": "man"}
    typed |= {"paris": "Paris", "new york": "new_york", "senator’s": "senator", "king.": "king"}
    for text, token in [*typed.items(), *((token, token) for token in ["US", "us", "__proto__", "🙂", *ODD])]:
        shown.look_up(text)
        assert shown.texts("#question bdi")[0] == token
        assert shown.lists() == expected(token)
    shown.look_up("c++")
    assert shown.texts("#question bdi") == ["c", "c++"]
    assert shown.texts(".column h4") == list(MODELS)


@pytest.mark.parametrize(("typo", "meant"), [("senatro", "senator"), ("womn", "woman"), ("king xyzzy", "king")])
def test_an_unknown_term_gets_suggestions(visit, page, typo, meant):
    shown = visit(page)
    shown.look_up(typo)
    assert f"not among the {len(TOKENS)} tokens" in shown.texts(".unknown")[0]
    shown.click(".suggestions a")
    assert shown.lists() == expected(meant)


def test_completion_by_keyboard_and_by_mouse(visit, page):
    shown = visit(page)
    shown.page.fill("[name=term]", "Sen")
    assert shown.texts("[role=option]") == ["senator", "senators", "sense"]
    for key in ("ArrowUp", "ArrowUp", "Enter"):
        shown.page.keyboard.press(key)
    shown.settle()
    assert (shown.lists(), shown.texts("[role=option]")) == (expected("senators"), [])
    shown.page.fill("[name=term]", "give ")
    shown.click("[role=option]")
    assert shown.lists() == expected("give up")
    shown.page.locator(".ranked a").first.press("Enter")
    shown.settle()
    assert shown.page.evaluate("document.activeElement.id") == "question"


def test_analogies_are_the_commands(visit, page):
    shown, first = visit(page), MODELS["first"]
    shown.click("#analogy-tab")
    assert shown.lists() == [tokens_of(first.analogy("man", "king", "woman")), []]
    shown.page.fill("[name=a]", "Give up")
    shown.click("#analogy-form button")
    assert shown.lists() == [tokens_of(model.analogy("give up", "king", "woman")) for model in MODELS.values()]


def test_reload_and_back_keep_a_view(visit, page):
    shown = visit(page)
    shown.look_up(ODD[0])
    shown.click("#choices input")
    shown.click(".ranked a")
    neighbor = expected(ODD[0])[1][0]
    shown.page.reload()
    shown.settle()
    assert (shown.page.input_value("[name=term]"), shown.lists()) == (neighbor, expected(neighbor)[1:])
    for lists in (expected(ODD[0])[1:], expected(ODD[0])):
        shown.page.go_back()
        shown.settle()
        assert (shown.page.input_value("[name=term]"), shown.lists()) == (ODD[0], lists)


def test_the_map_zooms_and_is_saved(visit, page):
    shown = visit(page, color_scheme="dark")
    shown.look_up(ODD[1])

    def spread():
        places = shown.page.locator(".map circle").evaluate_all("dots => dots.map((dot) => dot.cx.baseVal.value)")
        return max(places) - min(places)

    def saved(label):
        with shown.page.expect_download() as download:
            shown.page.get_by_label(label).click()
        return download.value.path().read_bytes()

    labels = ElementTree.fromstring(saved("Save as SVG")).findall("{*}text")
    assert [label.text for label in labels] == shown.texts(".map text:not(.crowded)")
    assert len(labels) > 30
    assert labels[0].get("fill") == "rgb(29, 33, 40)"
    assert saved("Save as PNG").startswith(b"\x89PNG")
    before = spread()
    shown.page.get_by_label("Zoom in").click()
    shown.page.press(".map", "+")
    assert spread() == pytest.approx(2.25 * before, rel=0.01)


def test_nothing_overflows(visit, page):
    shown = visit(page)
    for view in ({"term": "x" * 300, "more": 1}, {"term": "y" * 300}, {"view": "analogy"}):
        shown.go(**view)
        assert shown.overflow_on_a_phone() == []


def test_models_beside_the_page(visit, tmp_path, monkeypatch):
    monkeypatch.setattr(shelf, "MOST_BYTES_IN_PAGE", 1)
    write_explorer(path := tmp_path / "a #1 é.html", MODELS)
    shown = visit(path)
    shown.look_up("king")
    assert shown.lists() == expected("king")
    (shelf.models_folder(path) / "1.js").unlink()
    shown = visit(path)
    assert "a #1 é.html.models/1.js, which must lie beside the page" in shown.texts(".unknown")[0]
    assert "ERR_FILE_NOT_FOUND" in shown.faults.pop()


def test_models_of_one_token_and_of_none(visit, tmp_path):
    write_explorer(tmp_path / "page.html", {"lone": Vectors(["a"], [[0.0]]), "empty": Vectors([], np.empty((0, 2)))})
    shown = visit(tmp_path / "page.html")
    assert (shown.texts("#question bdi"), shown.lists()) == (["a"], [[], []])
    assert "not among the 0 tokens" in shown.texts(".unknown")[0]

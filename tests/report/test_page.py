import json
import re
import shutil

import numpy as np
import pytest

from gramvec.files import shipped
from gramvec.job import Job
from gramvec.report import page_models
from gramvec.report.figures import new_figure, write_figure
from gramvec.report.page import write_page
from gramvec.report.page_costs import duration, stage_costs
from gramvec.report.page_models import loss_curve, neighbor_index
from gramvec.report.tables import Panel, write_table
from gramvec.vectors.vectors import Vectors

ODD = [
    "</script><script>document.title='ran'</script>",
    "<img src=x onerror=document.title='ran'>",
    "<!-- <b>",
    "[a](b.html)",
    "*a* `b` &amp;",
    "{{ 7 * 7 }}",
    "=1+1",
    "a|b",
    "a\\|b",
    "100%",
    "$x$",
]
TOKENS = [*ODD, "__proto__", "constructor", "give up", "give in", "quit", "ёж"]


def write_timing(path, seconds, memory):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"s\th:m:s\tmax_rss\tmax_vms\n{seconds}\t0:00:00\t{memory}\t9999\n")
    return path


def model(seed):
    meta = {"settings": {"method": "cbow", "knowledge": ODD}, "losses": [3.0, 2.0, 1.5]}
    return Vectors(TOKENS, np.random.default_rng(seed).normal(size=(len(TOKENS), 6)), meta=meta)


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    write_table(folder / "t.csv", ODD[0], [Panel(ODD[1], [{"Token": text, "N": "1"} for text in ODD])], ODD, [])
    with new_figure(3, 1) as figure:
        figure.subplots()
        write_figure(folder / "f.csv", figure, '" onload="x', ["A caption."], [])
    models = {name: folder / f"{name}.safetensors" for name in ("first", "second")}
    for seed, path in enumerate(models.values()):
        model(seed).save(path)
    write_page(
        folder / "report.html",
        Job(),
        tables={"t": folder / "t.csv"},
        figures={"f": folder / "f.csv"},
        models=models,
        template=shipped("src/gramvec/report/page_template"),
        study={"name": "odd", "corpus": ODD[1], "settings": {"corpus": ODD}, "sources": []},
        benchmarks={"training.glove.fit:train_glove": [write_timing(folder / "1.tsv", 75, 120.4)]},
    )
    return folder / "report.html"


def test_no_text_becomes_markup(report):
    page = report.read_text(encoding="utf-8")
    assert (page.count("<script"), page.count("<img"), page.count("<b>"), page.count("<!--")) == (2, 1, 0, 0)
    assert all(target.startswith(("#", "data:")) for target in re.findall(r'(?:src|href)="([^"]*)"', page))
    lookups = json.loads(re.search(r'type="application/json">(.*?)</script>', page)[1])
    assert sorted(lookups[0]["tokens"]) == sorted(TOKENS)


def test_neighbours_equal_the_models_own(monkeypatch):
    monkeypatch.setattr(page_models, "QUERIES", {"word": 3, "phrase": 1})
    random = np.random.default_rng(0)
    tokens = [f"w{n}" for n in range(40)] + ["a b", "c d"]
    vectors = Vectors(tokens, random.normal(size=(42, 5)), counts=np.arange(42))
    index = neighbor_index(vectors)
    assert index["tokens"][: len(index["near"])] == ["w39", "w38", "w37", "c d"]
    for token, near, cosines in zip(index["tokens"], index["near"], index["cosines"], strict=False):
        expected = [(name, round(100 * cosine)) for name, cosine in vectors.neighbors(token)]
        assert [(index["tokens"][place], cosine) for place, cosine in zip(near, cosines, strict=True)] == expected


def test_a_lone_token_has_no_neighbours():
    assert neighbor_index(Vectors(["a"], [[1.0]]))["near"] == [[]]


def test_loss_curves():
    assert loss_curve([4, 2, 3])["points"] == [(0, 0), (0.5, 1), (1, 0.5)]
    assert loss_curve([4])["points"] == [(0.5, 0.5)]
    assert loss_curve([]) is None


def test_costs_sum_time_and_take_the_largest_memory(tmp_path):
    runs = [(1, 50), (2.5, 80), (0.5, "NA"), (9, "-")]
    files = [write_timing(tmp_path / f"{n}.tsv", *timing) for n, timing in enumerate(runs)]
    costs = stage_costs({"quick": files[:3], "slow": files[3:], "never ran": [tmp_path / "none.tsv"]})
    assert [tuple(cost.values()) for cost in costs] == [("slow", 1, 9, 9, None), ("quick", 3, 4, 2.5, 80)]
    assert list(map(duration, (0.34, 59.97, 75, 7500))) == ["0.3 s", "1 min 00 s", "1 min 15 s", "2 h 05 min"]


@pytest.mark.slow
def test_in_a_browser(report):
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not on the PATH")
    with playwright.sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=chromium).new_page(offline=True)
        faults, requests = [], []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(report.as_uri())

        def texts(selector):
            return page.locator(selector).all_text_contents()

        def neighbours(seed, token):
            return [name for name, _ in model(seed).neighbors(token)]

        assert texts("#tables td:first-child") == texts("#tables li") == ODD
        assert texts("#tables h3, #tables h4") == ODD[:2]
        assert page.locator("#figures img").evaluate("image => image.naturalWidth") > 0
        assert texts("#costs tbody td.number") == ["1", "1 min 15 s", "1 min 15 s", "120 MiB"]
        assert page.locator("#losses polyline").count() == 2

        for typed, token in [*zip(TOKENS, TOKENS, strict=True), (" Give_UP ", "give up"), ("ЁЖ", "ёж")]:
            page.fill("#query", typed)
            assert texts("#found .token") == neighbours(0, token)
        page.fill("#query", "giv")
        assert "not among" in page.text_content("#status")
        assert (texts("#found li"), texts("#suggestions button")) == ([], ["give up", "give in"])
        page.click("#suggestions button")
        page.select_option("#model", "second")
        page.press("#query", "Enter")
        assert texts("#found .token") == neighbours(1, "give up")
        page.click("#found button")
        assert page.input_value("#query") == neighbours(1, "give up")[0]

        page.set_viewport_size({"width": 380, "height": 700})
        assert page.evaluate("document.documentElement.scrollWidth") <= 380
        assert page.title() == "odd: gramvec report"
        assert faults == []
        assert [url for url in requests if not url.startswith("data:")] == [report.as_uri()]

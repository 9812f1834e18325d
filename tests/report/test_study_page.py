import json
import re
import shutil
import subprocess

import numpy as np
import pytest
from browsing import ODD, PHONE

from gramvec.job import Job
from gramvec.report.cells import covered_share, duration
from gramvec.report.figures import new_figure, write_figure
from gramvec.report.study_page.assemble import ModelFiles, write_report
from gramvec.report.study_page.costs import JobFiles, cost_of_model, costs_by_rule, read_costs
from gramvec.report.study_page.model_facts import loss_curve
from gramvec.report.study_page.standings import rank
from gramvec.report.tables import Panel, write_csv, write_table
from gramvec.report.verdicts import Claim, Verdict
from gramvec.vectors.vectors import Vectors

TOKENS = [*ODD, "give up", "quit"]
STUDY = {"name": "odd", "settings": {"corpus": ODD}, "sources": []}
WIDE = {"Model": "Definitions and synonyms"} | {f"Total {n}": f"{100 + n}.25 ±0.01 (96%)" for n in range(9)}


def measurement(rho, covered=90, noise=0.0):
    partial = (rho + noise * np.random.default_rng(0).normal(size=20)).tolist()
    scores = [{"set": "men", "pairs": 100, "covered": covered, "rho": rho}]
    return {"similarity": scores, "jackknife": {"men": partial}, "found": [], "analogies": []}


def job_files(folder, rule, seconds, memory, *models):
    benchmark, log = (folder / f"{rule}-{seconds}{suffix}" for suffix in (".tsv", ".log"))
    benchmark.write_text(f"s\th:m:s\tmax_rss\n{seconds}\t0:00:00\t2.0\n")
    log.write_text(f"DEBUG Used {memory} MiB of 9000 MiB of memory\n" if memory else "")
    return JobFiles(rule, benchmark, [log], models)


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    write_table(folder / "odd.csv", ODD[0], [Panel(ODD[1], [{"Token": text, "N": "1"} for text in ODD])], ODD, [])
    write_table(folder / "wide.csv", "Gram paper, table 1: analogies", [Panel("Wide", [WIDE])], [], [])
    write_table(folder / "empty.csv", "Empty", [Panel("None", [])], ["Absent."], [])
    with new_figure(8, 1) as figure:
        figure.subplots()
        write_figure(folder / "f.csv", figure, '" onload="x', ["A caption."], [])
    models = {}
    for name, title, rho in [("worse", ODD[1], 0.3), ("better", "Gram, 6d", 0.6)]:
        meta = {"settings": {"method": "cbow", "knowledge": ODD}, "losses": [3, 2, 1.5], "corpus": {"words": 1234}}
        models[name] = ModelFiles(title, ODD[0], folder / f"{name}.safetensors", [folder / f"{name}.json"])
        Vectors(TOKENS, np.random.default_rng(0).normal(size=(len(TOKENS), 6)), meta=meta).save(models[name].vectors)
        models[name].scores[0].write_text(json.dumps(measurement(rho)))
    write_csv(folder / "shifts.csv", [{"term": ODD[1], "q": 0.01}, {"term": "chance", "q": 0.5}])
    write_report(
        folder / "report.html",
        Job(),
        study=STUDY,
        models=models,
        tables={name: folder / f"{name}.csv" for name in ("odd", "wide", "empty")},
        figures={"f": folder / "f.csv"},
        comparisons={"parties": folder / "shifts.csv"},
        claims=[Claim("Gram paper", "It is so", "tables/wide", verdict, ODD[1]) for verdict in Verdict],
        jobs=[job_files(folder, "train_glove", 75, 22, "better")],
    )
    return folder / "report.html"


def test_the_page_needs_no_other_file_and_has_no_broken_link(report):
    page = report.read_text(encoding="utf-8")
    targets = re.findall(r'(?:src|href)="(?!data:|comparisons/parties/report.html)([^"]*)"', page)
    assert set(targets) <= {f"#{name}" for name in re.findall(r' id="([^"]*)"', page)}
    assert "#tables-wide" in targets
    assert "tables-empty" not in page
    assert (page.count("<img"), page.count("<b>")) == (1, 0)


def test_a_section_with_nothing_in_it_is_left_out(tmp_path):
    nothing = {"models": {}, "tables": {}, "figures": {}, "comparisons": {}, "claims": [], "jobs": []}
    write_report(tmp_path / "report.html", Job(), study=STUDY, **nothing)
    assert re.findall(r'<section id="(\w+)"', (tmp_path / "report.html").read_text(encoding="utf-8")) == ["provenance"]


def test_ranking_averages_seeds_and_sets_aside_a_model_that_covers_little():
    scores = {"few": [measurement(0.9, 20)], "b": [measurement(0.4)], "a": [measurement(0.3), measurement(0.7)]}
    standings = rank(scores)
    assert (list(standings.by_model), standings.ranked) == (["a", "b", "few"], ["a", "b"])
    assert (standings.by_model["a"].similarity, standings.has_clear_leader) == (0.5, True)
    assert not rank({"a": [measurement(0.5, noise=0.05)], "b": [measurement(0.4)]}).has_clear_leader
    assert rank({"few": scores["few"]}).ranked == []


def test_a_model_costs_all_the_jobs_that_it_needs(tmp_path):
    jobs = [("read", 1, 50, "a", "b"), ("train", 2.5, 80, "a"), ("train", 9, None, "b")]
    never_ran = JobFiles("plot", tmp_path / "none.tsv", [tmp_path / "none.log"])
    costs = read_costs([*(job_files(tmp_path, *job) for job in jobs), never_ran])
    assert cost_of_model(costs, "a") == {"jobs": 2, "seconds": 3.5, "longest": 2.5, "memory": 80, "own": 2.5}
    assert cost_of_model(costs, "c") is None
    assert [tuple(row.values()) for row in costs_by_rule(costs)] == [("Train", 2, 11.5, 9, 80), ("Read", 1, 1, 1, 50)]


def test_times_and_shares_are_rounded_as_a_reader_would():
    assert list(map(duration, (0.34, 59.97, 75, 7500))) == ["0.3 s", "1 min 00 s", "1 min 15 s", "2 h 05 min"]
    assert list(map(covered_share, (95.97, 99.8, 100, 0.2, 0))) == ["96%", "99%", "100%", "<1%", "0%"]


def test_loss_curves():
    assert loss_curve([4, 2, 3])["points"] == [(0, 0), (0.5, 1), (1, 0.5)]
    assert loss_curve([4])["points"] == [(0.5, 0.5)]
    assert loss_curve([]) is None


@pytest.mark.slow
def test_it_opens_with_the_answers_and_calls_a_model_by_one_name(visit, report):
    shown = visit(report)
    lead = " ".join(shown.texts(".lead")[0].split())
    assert "2 models, trained on 1.23K words" in lead
    assert f"is Gram, 6d (ρ 0.60), ahead of {ODD[1]} (ρ 0.30)" in lead
    assert "3 claims that it could test, 1 holds, 1 does not and 1 is too close to call." in lead
    assert shown.texts("h2")[:4] == ["Corpus", "Models", "The papers’ claims", "Explore"]
    for names in (
        ".column h4",
        "#choices span",
        "#phrases td:first-child",
        "#losses figcaption",
        "#provenance summary",
    ):
        assert shown.texts(names) == ["Gram, 6d", ODD[1]]
    assert shown.texts("#model-costs td:not(.bars)") == ["Gram, 6d", "1 min 15 s", "22 MiB"]
    assert shown.texts("#comparisons a") == ["parties", ODD[1]]
    assert shown.texts("#tables-odd td:first-child") == ODD
    assert shown.texts("#tables-odd p.note, #tables-odd li")[:-1] == ODD
    assert shown.texts("#tables-odd h3, #tables-odd h4") == ODD[:2]


@pytest.mark.slow
def test_on_a_phone(visit, report):
    shown = visit(report, viewport=PHONE)
    assert shown.overflow_on_a_phone() == []
    assert shown.page.locator("img").bounding_box()["width"] > 500
    shown.look_up("quit")
    shown.click("nav button")
    shown.click("#menu >> text=Analogies")
    shown.page.locator("#tables-wide td").last.scroll_into_view_if_needed()
    name = shown.page.locator("#tables-wide td").first.bounding_box()
    assert 0 < name["x"] < 20
    assert 0 < name["y"] < PHONE["height"]
    shown.page.reload()
    shown.settle()
    assert shown.texts("#question bdi") == ["quit"]


@pytest.mark.slow
def test_on_paper(visit, report, tmp_path):
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext, of Poppler, is not on the PATH")
    shown = visit(report)
    shown.page.pdf(path=tmp_path / "report.pdf", format="A4")
    printed = subprocess.run(["pdftotext", tmp_path / "report.pdf", "-"], capture_output=True, check=True, text=True)
    assert all(f"{100 + n}.25" in printed.stdout for n in range(9))
    assert "method: cbow" in printed.stdout
    assert shown.overflow_on_paper() == []

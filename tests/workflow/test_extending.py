"""The examples of docs/extending.md: each is one new file and one line, and together they run as a study."""

import re

import pytest

import gramvec
from gramvec.files import shipped

pytestmark = pytest.mark.slow


def test_a_new_method_dictionary_and_evaluation(folder, tmp_path):
    checkout, page = folder.use_own_copy(tmp_path / "checkout"), shipped("docs/extending.md").read_text("utf-8")
    files = re.findall(r"^Write `(\S+)`:\n\n```py\n(.*?)^```", page, re.M | re.S)
    lines = re.findall(r"^Add a line under `(\w+)` in `(\S+)`:\n\n```\w+\n(.*\n)```", page, re.M)
    assert len(files) == len(lines) == 3
    for name, code in files:
        (checkout / name).write_text(code, "utf-8")
    for heading, name, line in lines:
        text = (checkout / name).read_text("utf-8")
        end = re.search(rf"^{heading}\b.*\n", text, re.M).end()
        (checkout / name).write_text(text[:end] + line + text[end:], "utf-8")

    (folder.path / "thesaurus.txt").write_text("dog: cat, wolf\ncar: truck\n")
    (folder.path / "groups.txt").write_text("dog cat horse bread\ncar truck bus cheese\nbank loan tax zebra\n")
    models = {"counted": {"method": "projection", "dim": 64}, "taught": {"dim": 16, "knowledge": ["thesaurus"]}}
    folder.write_study(models=models, sources={"thesaurus": "thesaurus.txt"}, tables=["odd-one-out"]).run()

    results = folder.path / "results/tiny"
    assert gramvec.load(results / "vectors/counted.safetensors").meta["settings"]["method"] == "projection"
    assert "6 pairs (synonyms)" in next(results.glob("logs/*train_joint/*.log")).read_text()
    scores = (results / "tables/odd-one-out.csv").read_text().split()
    assert scores == ["model,groups,covered,right", "counted,3,2,2", "taught,3,2,2"]
    assert "Odd one out" in (results / "report.html").read_text("utf-8")

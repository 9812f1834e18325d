import importlib
import inspect
import re
from pathlib import Path

import pytest
import yaml

from gramvec.errors import GramvecError
from gramvec.files import shipped
from gramvec.study.plan import Plan
from gramvec.study.settings import StudySettings
from gramvec.study.study import Study


def config(name):
    return yaml.safe_load(shipped(f"config/{name}.yaml").read_bytes())


@pytest.fixture
def plan(tmp_path):
    (tmp_path / "text.txt").write_text("some words\n")
    return lambda **changes: Plan(Study(StudySettings.of(config("mine") | {"corpus": str(tmp_path)} | changes)))


@pytest.mark.parametrize("name", ["demo", "mine", "papers", "sample", "simplewiki"])
def test_shipped_studies_are_valid(name, tmp_path, monkeypatch):
    monkeypatch.setenv("GRAMVEC_DATA", str(tmp_path))
    assert StudySettings.of(config(name)).name == name


def test_every_step_of_the_demo_fits_its_stage_and_has_a_line_in_the_rules():
    rules = "".join(file.read_text(encoding="utf-8") for file in shipped("workflow/rules").iterdir())
    declared = re.findall(r'^stage\(\s*"\w+",\s*"(.+?)"', rules, re.MULTILINE)
    stages = {
        name: getattr(importlib.import_module(f"gramvec.{name.split(':')[0]}"), name.split(":")[1]) for name in declared
    }
    for step in Plan(Study(StudySettings.of(config("demo")))).steps.values():
        inspect.signature(stages[step.stage]).bind("out", "job", **step.inputs, **step.params)


def test_a_study_wants_the_papers_models_only_for_the_papers_tables(plan):
    assert plan().vector_files() == [Path("results/mine/vectors/default.safetensors")]
    assert "gram-300d" in plan(tables="gram-2-similarity").wanted_models


def test_a_model_has_the_first_seed_unless_it_names_one(plan):
    models = plan(seeds=[7, 8], models={"a": None, "b": {"seed": 3}}).models
    assert [models[name].params["model"].seed for name in "ab"] == [7, 3]


def test_the_data_folder_starts_a_path(plan, tmp_path):
    study = plan(data=str(tmp_path), corpus="{data}/text.txt").study
    assert study.corpus_for("salience").settings.paths == (tmp_path / "text.txt",)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"model": {}}, "did you mean 'models'"),
        ({"models": {"a": {"dims": 3}}}, "models.a: unknown setting 'dims'; did you mean 'dim'"),
        ({"models": {"gram-300d": {}}}, "one of the papers' models"),
        ({"tables": ["gram-2-similar"]}, "did you mean 'gram-2-similarity'"),
        ({"name": "../up"}, "becomes a file name"),
        ({"memory": 4000}, "memory: '4000' is not an amount"),
        ({"data": "$NO_SUCH_VARIABLE"}, "--config data=FOLDER"),
        ({"seeds": []}, "seeds"),
        ({"corpus": "no-such-folder"}, "no-such-folder"),
    ],
)
def test_faults_name_their_cause(plan, changes, message):
    with pytest.raises(GramvecError, match=re.escape(message)):
        plan(**changes)

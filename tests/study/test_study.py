import re
from pathlib import Path

import pytest
import yaml

from gramvec.errors import GramvecError
from gramvec.files import shipped
from gramvec.settings import Reading
from gramvec.study.keys import StudySettings
from gramvec.study.study import Study
from gramvec.study.wildcards import label


def config(name):
    return yaml.safe_load(shipped(f"config/{name}.yaml").read_bytes())


@pytest.fixture
def study(tmp_path, monkeypatch):
    monkeypatch.delenv("GRAMVEC_DATA", raising=False)
    (tmp_path / "text.txt").write_text("some words\n")
    return lambda **changes: Study(StudySettings.of(config("mine") | {"corpus": str(tmp_path)} | changes))


@pytest.mark.parametrize("name", ["ablation", "demo", "mine", "papers", "sample", "simplewiki"])
def test_shipped_studies_are_valid(name, tmp_path, monkeypatch):
    monkeypatch.setenv("GRAMVEC_DATA", str(tmp_path))
    assert Study(StudySettings.of(config(name))).folder == Path("results", name)


def test_the_default_study_is_the_demo():
    assert config("config") == config("demo")


def test_a_study_wants_the_papers_models_only_for_the_papers_tables(study):
    assert study().wanted_models == ["default"]
    assert "gram-300d" in study(tables="gram-2-similarity").wanted_models


def test_a_model_has_each_seed_unless_it_names_one(study):
    runs = study(seeds=[7, 8], models={"a": None, "b": {"seed": 3}}).runs
    assert {name: run.model.seed for name, run in runs.items() if run.own} == {"a": 7, "a.seed-8": 8, "b": 3}


def test_the_data_folder_comes_from_the_environment_unless_the_study_is_packaged(study, tmp_path, monkeypatch):
    monkeypatch.setenv("GRAMVEC_DATA", str(tmp_path))
    assert study(corpus="{data}/text.txt").runs["salience-baseline"].corpus.paths == [tmp_path / "text.txt"]
    assert study(packaged=True).sources.data_folder is None


def test_a_model_may_have_its_own_corpus(study):
    made = study(corpus="old/text", models={"old": {}, "new": {"corpus": "new/text"}, "same": {"corpus": "old/text"}})
    assert [made.runs[name].wildcards["corpus"] for name in ("old", "new", "same")] == ["text", "text-2", "text"]
    assert "Corpus of new: text." in made.scores_notes()


def test_models_share_their_work_up_to_where_they_differ(study):
    made = study(models={"a": {}, "b": {"dim": 9, "seed": 2}, "c": {"min_count": 3}, "d": {"whiten": False}})
    wildcards = [tuple(made.runs[name].wildcards[key] for key in ("text", "phrasing", "signals")) for name in "abc"]
    assert wildcards == [
        ("words", "default", "seed-1"),
        ("words", "default", "seed-2"),
        ("words", "min-count-3", "seed-1"),
    ]
    assert [made.trainer_of(name).name for name in "abcd"] == ["a", "b", "c", "a"]


def test_labels_are_short_and_safe_and_keep_unequal_settings_apart():
    assert label("importance", max_vocabulary=400_000, phrases=False) == "importance_max-vocabulary-400k_no-phrases"
    odd = [Path("a/stop.txt"), Path("b/stop.txt"), "Text", "text", "a b", "a/b", "{x}", "語", "x" * 99, "x" * 98]
    found = [label(column=value) for value in odd]
    assert len(set(found)) == len(odd) and all(re.fullmatch(r"[a-z0-9_.-]{1,56}", each) for each in found)


def test_small_files_are_grouped_and_dumps_stand_alone(study, tmp_path, monkeypatch):
    monkeypatch.setattr("gramvec.pipeline.parts.PART_BYTES", 10)
    for name in "a.txt", "b.txt", "c.txt":
        (tmp_path / name).write_text("words\n")
    (tmp_path / "d.xml").write_text('<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/"></mediawiki>')
    parts = study(corpus={"paths": str(tmp_path), "encoding": "cp1252"}, models={"m": {"unit": "file"}}).runs["m"].parts
    assert [[file.name for file in part.files] for part in parts] == [
        ["a.txt", "b.txt"],
        ["c.txt"],
        ["d.xml"],
        ["text.txt"],
    ]
    assert (parts[0].reading, parts[2].reading) == (Reading(unit="file", encoding="cp1252"), Reading(unit="file"))


def test_the_corpus_may_say_how_a_source_is_read(study):
    def reading(**corpus):
        return study(corpus={"sources": "westbury", **corpus}).runs["default"].parts[0].reading

    assert (reading().encoding_errors, reading(encoding_errors="ignore").encoding_errors) == ("replace", "ignore")
    assert (reading().encoding, reading(encoding="cp1252").encoding) == ("utf-8", "cp1252")


def test_only_the_sources_that_are_used_are_credited(study):
    credits = {source["name"]: source["credit"] for source in study(packaged=True).about()["sources"]}
    assert "stand-in" in credits["men"] and not credits.keys() & {"sst", "wordnet", "yp-130"}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"model": {}}, "did you mean 'models'"),
        ({"models": {"a": {"dims": 3}}}, "models.a: unknown setting 'dims'; did you mean 'dim'"),
        ({"models": {"gram-300d": {}}}, "one of the papers' models"),
        ({"models": {"a": {"knowledge": ["englsh"]}}}, "did you mean 'english'"),
        ({"models": {"a": {"stop_words": "nowhere.txt"}}}, "cannot read nowhere.txt"),
        ({"tables": ["gram-2-similar"]}, "did you mean 'gram-2-similarity'"),
        ({"name": "../up"}, "becomes a file name"),
        ({"name": 2024_01}, "name: this name was read as the value 202401"),
        ({"models": {1.10: {}}}, "read as the value 1.1"),
        ({"memory": 4000}, "memory: '4000' is not an amount"),
        ({"data": "$NO_SUCH_VARIABLE"}, "--config data=FOLDER"),
        ({"seeds": []}, "seeds"),
        ({"corpus": "no-such-folder"}, "no-such-folder"),
        ({"gram": {"model": {"epocs": 3}}}, "gram.model: unknown setting 'epocs'; did you mean 'epochs'"),
        ({"gram": {"model": {"dim": 3}}}, "'dim' differs between the paper's models"),
        ({"gram": {"outside": {"Mine": "nowhere.bin"}}}, "'nowhere.bin' is neither a file nor a source"),
        ({"salience": {"rates": []}}, "salience.rates"),
    ],
)
def test_faults_name_their_cause(study, changes, message):
    with pytest.raises(GramvecError, match=re.escape(message)):
        study(**changes).check_files(is_made=lambda path: False)

"""Models of a study that start from other vectors."""

import pytest
import standins

import gramvec
from gramvec import GramvecError
from gramvec.study.keys import StudySettings
from gramvec.study.study import Study


def study_of(models, tmp_path):
    (tmp_path / "a.txt").write_text("some words\n")
    return Study(StudySettings.of({"name": "a", "corpus": tmp_path / "a.txt", "models": models}))


def test_a_model_follows_the_settings_of_its_start(tmp_path):
    models = {"late": {"init": "early"}, "early": {"method": "glove", "dim": 8, "normalize": "cased"}}
    model = study_of(models, tmp_path).runs["late"].model
    assert (model.method, model.dim, model.normalize) == ("glove", 8, "cased")


@pytest.mark.parametrize(
    ("models", "message"),
    [
        ({"a": {"init": "b"}, "b": {"init": "a"}}, "a starts from b starts from a, which is a circle"),
        ({"early": {"dim": 8}, "b": {"init": "early", "dim": 9}}, "early has 8 dimensions, not 9"),
        ({"early": {}, "b": {"init": "erly"}}, "erly is not a file; did you mean 'early'"),
    ],
)
def test_slips_are_named(models, message, tmp_path):
    with pytest.raises(GramvecError, match=message):
        study_of(models, tmp_path).check_files(lambda file: False)


@pytest.mark.slow
def test_a_study_has_the_bytes_of_the_library(folder, tmp_path):
    (later := folder.path / "later.txt").write_text("\n".join(list(standins.paragraphs(700))[500:]))
    models = {
        "early": {"dim": 16, "epochs": 3},
        "late": {"init": "early", "corpus": "later.txt", "epochs": 3},
        "adapted": {"init": "outside.vec", "method": "glove", "epochs": 3, "drift": 0.3},
    }
    folder.write_study(models=models)
    early = gramvec.train(folder.path / "text", dim=16, epochs=3)
    early.save(tmp_path / "early.safetensors")
    early.save(outside := folder.path / "outside.vec")
    gramvec.train(later, init=tmp_path / "early.safetensors", epochs=3).save(tmp_path / "late.safetensors")
    gramvec.train(folder.path / "text", init=outside, method="glove", epochs=3, drift=0.3).save(
        tmp_path / "adapted.safetensors"
    )
    folder.run()
    assert folder.vectors() == {file.name: file.read_bytes() for file in tmp_path.glob("*.safetensors")}
    models["adapted"]["drift"] = 0.5
    assert folder.write_study(models=models).rules_run("vectors") == {"merge_with_start", "publish_vectors"}

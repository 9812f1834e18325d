import sys
from types import SimpleNamespace

import pytest

from gramvec.files import shipped
from gramvec.workflow.launch import launch


def test_shipped_configs_and_profiles_are_found_unless_the_folder_has_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "config").mkdir()
    (tmp_path / "config/mine.yaml").touch()
    monkeypatch.setenv("GRAMVEC_FORK_JOBS", "0")
    monkeypatch.setitem(sys.modules, "snakemake.cli", SimpleNamespace(main=sys.exit))
    with pytest.raises(SystemExit) as stop:
        launch(["--profile=profiles/slurm", "--configfile", "config/papers.yaml", "config/mine.yaml", "config/no.yaml"])
    assert stop.value.code[:5] == [
        f"--profile={shipped('profiles/slurm')}",
        "--configfile",
        str(shipped("config/papers.yaml")),
        "config/mine.yaml",
        "config/no.yaml",
    ]

import os
import sys

import pytest

from gramvec.files import shipped
from gramvec.workflow.launch import launch


@pytest.mark.skipif(os.name != "posix", reason="elsewhere Snakemake is a child process")
def test_shipped_configs_and_profiles_are_found_unless_the_folder_has_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "config").mkdir()
    (tmp_path / "config/mine.yaml").touch()
    monkeypatch.setattr(os, "execv", lambda program, command: sys.exit(command))
    with pytest.raises(SystemExit) as stop:
        launch(["--profile=profiles/slurm", "--configfile", "config/papers.yaml", "config/mine.yaml", "config/no.yaml"])
    assert stop.value.code[3:8] == [
        f"--profile={shipped('profiles/slurm')}",
        "--configfile",
        str(shipped("config/papers.yaml")),
        "config/mine.yaml",
        "config/no.yaml",
    ]

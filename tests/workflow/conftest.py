import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

import pytest
import standins
import yaml

from gramvec.files import shipped

TINY = {
    "name": "tiny",
    "corpus": "text",
    "models": {"glove": {"method": "glove", "dim": 16, "epochs": 3}, "cbow": {"dim": 16, "epochs": 3}},
    "tables": [],
    "figures": [],
}


@dataclass
class Folder:
    """A user's folder, in which `gramvec run` is typed."""

    path: Path
    environment: dict = field(default_factory=lambda: dict(os.environ))

    def write_study(self, paragraphs=500, **changes):
        """A study of generated text that downloads nothing."""
        if not (self.path / "text").exists():
            (self.path / "text").mkdir(parents=True)
            (self.path / "text/a.txt").write_text("\n".join(standins.paragraphs(paragraphs)))
        (self.path / "study.yaml").write_text(yaml.safe_dump(TINY | changes))
        return self

    def use_own_copy(self, checkout):
        """Run a copy of the project, which the test may change."""
        for name in ("src", "config", "profiles", "workflow"):
            shutil.copytree(shipped(name), checkout / name)
        for name in ("Snakefile", "environment.yml"):
            shutil.copy(shipped(name), checkout)
        self.environment["PYTHONPATH"] = str(checkout / "src")
        return checkout

    def start(self, *arguments, wrapper=()):
        study = ["--configfile", "study.yaml"] if (self.path / "study.yaml").exists() else []
        command = [*wrapper, sys.executable, "-m", "gramvec", "run", *arguments, *study]
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True, "start_new_session": True}
        return subprocess.Popen(command, cwd=self.path, env=self.environment, **options)

    def run(self, *arguments, status=0, wrapper=()):
        with self.start(*arguments, wrapper=wrapper) as process:
            output = process.communicate()[0]
        assert process.returncode == status, output[-6000:]
        assert "resource_tracker" not in output, output[-6000:]
        return output

    def rules_run(self, *arguments):
        """The rules in Snakemake's table of jobs, and those that a checkpoint adds."""
        output = self.run(*arguments)
        names = re.findall(r"^(\w+) +\d+$", output, re.MULTILINE) + re.findall(
            r"^\[\d+/\d+\] (\w+)", output, re.MULTILINE
        )
        return set(names) - {"total", "all", "vectors", "sources"}

    def vectors(self):
        return {file.name: file.read_bytes() for file in self.path.glob("results/*/vectors/[!.]*")}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "user").mkdir()
    return Folder(tmp_path / "user")


@pytest.fixture
def other_folder(tmp_path):
    return Folder(tmp_path / "other")

"""Running the workflow that comes with the package, in any folder."""

import os
import subprocess
import sys
from pathlib import Path

from gramvec.files import shipped


def launch(arguments: list[str]) -> int:
    """Run Snakemake with these arguments, and give its exit status."""
    command = [sys.executable, "-m", "snakemake", *map(_located, arguments), "--snakefile", str(shipped("Snakefile"))]
    if os.name == "posix":
        os.execv(command[0], command)  # so that a signal sent to this process reaches Snakemake
    return subprocess.call(command)


def _located(argument: str) -> str:
    """`config/papers.yaml` and `profiles/slurm` are the package's, unless the folder has its own."""
    option, equals, path = argument.rpartition("=") if argument.startswith("--") else ("", "", argument)
    if path.startswith(("config/", "profiles/")) and not Path(path).exists() and shipped(path).exists():
        return f"{option}{equals}{shipped(path)}"
    return argument

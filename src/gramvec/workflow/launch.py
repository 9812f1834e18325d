"""Running the workflow that comes with the package, in any folder."""

from pathlib import Path

from gramvec.files import shipped
from gramvec.workflow import forking


def launch(arguments: list[str]) -> None:
    """Run Snakemake with these arguments in this process, which then exits with its status."""
    forking.start_server()
    from snakemake.cli import main  # takes a second, in which the server gets ready

    main([*map(_located, arguments), "--snakefile", str(shipped("Snakefile"))])


def _located(argument: str) -> str:
    """`config/papers.yaml` and `profiles/slurm` are the package's, unless the folder has its own."""
    option, equals, path = argument.rpartition("=") if argument.startswith("--") else ("", "", argument)
    if path.startswith(("config/", "profiles/")) and not Path(path).exists() and shipped(path).exists():
        return f"{option}{equals}{shipped(path)}"
    return argument

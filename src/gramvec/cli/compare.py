"""`gramvec compare` and `gramvec align`."""

from pathlib import Path
from typing import Any

import click

from gramvec.cli.modelling import ModelCommand, as_file, check_spares_inputs, settings_of, work_folder
from gramvec.cli.options import PATH, memory_option, originals_option, quiet_option, source_options, threads_option

_SHOWN = 10  # rows of the table


class _CompareCommand(ModelCommand):
    common = ("out", "by", "groups", "breaks", "ordered", "cluster", "min_documents", "where", "column", "threads")


@click.command(cls=_CompareCommand)
@click.argument("corpus", nargs=-1, required=True, type=PATH)
@click.option("-o", "--out", required=True, type=PATH, metavar="FOLDER", help="For the table, vectors and report.")
@click.option("--by", metavar="COLUMN", help="Names each document's group. Every document has `file` and `folder`.")
@click.option("--groups", multiple=True, metavar="A,B", help="Only these, in this order. Or repeat it, one a group.")
@click.option("--breaks", multiple=True, metavar="X,Y", help="Numbers or dates that each begin a period.")
@click.option(
    "--ordered/--unordered", default=None, help="Whether groups get a trend. By default, numbers and dates do."
)
@click.option("--cluster", metavar="COLUMN", help="Count documents with the same value, such as a speaker, as one.")
@click.option("--min-documents", metavar="N", help="How many of each group must use a term. By default 5 to 10.")
@threads_option
@memory_option
@source_options
@originals_option
@quiet_option
def compare(
    corpus: tuple[Path, ...],
    out: Path,
    threads: int | None,
    memory: str | None,
    sources: dict[str, str],
    data: Path | None,
    originals: bool,
    **settings: Any,
) -> None:
    """Find the terms that groups or periods use differently.

    \b
      gramvec compare speeches.csv --by party -o parties/
      gramvec compare speeches.csv --by year --breaks 1900,1950 -o periods/
      gramvec compare old/ new/ -o change/

    Without --by, each CORPUS is a group. It takes all the settings of `gramvec train`.
    """
    from gramvec.api import compare_in, job_of, sources_of
    from gramvec.comparison.publishing import check_folder
    from gramvec.progress import log, messages_above_bars
    from gramvec.settings import Model
    from gramvec.settings.grouping import Grouping

    chosen = {name: settings.pop(name) for name in Grouping.model_fields}
    chosen["breaks"] = ",".join(chosen["breaks"])
    if len(chosen["groups"]) == 1:  # given several times, it may name groups that have commas
        chosen["groups"] = chosen["groups"][0]
    grouping, model, job = settings_of(Grouping, chosen), settings_of(Model, settings), job_of(threads, memory)
    out, names = out.expanduser(), [] if grouping.by else _names(corpus)
    check_folder(out)
    check_spares_inputs(out, corpus, model)
    with messages_above_bars(), work_folder(out.resolve()) as folder:
        paths = [as_file(path, folder) for path in corpus]
        corpora = paths if grouping.by else {name: [path] for name, path in zip(names, paths, strict=True)}
        comparison = compare_in(folder, corpora, grouping, model, job, sources_of(sources, data, originals))
        comparison.save(out)
        shifts = comparison.shifts()
    click.echo(shifts.head(_SHOWN)[["term", "shift", "low", "high", "p", "q"]].to_string(index=False, float_format=str))
    log.info("Wrote %s; open %s", out / "shifts.csv", out / "report.html")


def _names(paths: tuple[Path, ...]) -> list[str]:
    """The shortest that tell the corpora apart."""
    from gramvec.corpus.columns import value_key

    stems = [path.resolve().name if path.is_dir() else path.name.split(".")[0] for path in paths]
    for names in (stems, [path.name for path in paths], [path.as_posix() for path in paths]):
        if all(names) and len(set(map(value_key, names))) == len(paths):
            return names
    raise click.UsageError("The same corpus is given twice.")


@click.command()
@click.argument("reference", metavar="A", type=PATH)
@click.argument("other", metavar="B", type=PATH)
@click.option("-o", "--out", required=True, type=PATH, metavar="FILE", help="Ends in .safetensors, .bin, .vec or .txt.")
@threads_option
@quiet_option
def align(reference: Path, other: Path, out: Path, threads: int | None) -> None:
    """Turn the vectors B to lie in the space of A.

    Both are finished models, from any tool. No cosine within B changes. What still differs between them is largely
    the noise of training; where you have the text, `gramvec compare` tells change from noise.
    """
    from gramvec.comparison import alignment
    from gramvec.errors import GramvecError
    from gramvec.vectors.formats import load
    from gramvec.vectors.saving import check_output

    check_output(out := out.expanduser())
    if out.resolve() == reference.expanduser().resolve():
        raise GramvecError(f"{out}: is also A, which the turned B would replace")
    alignment.align(load(reference, mapped=True), load(other), threads=threads).save(out)

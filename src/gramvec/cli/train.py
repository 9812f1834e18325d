"""`gramvec train`."""

from pathlib import Path
from typing import Any

import click

from gramvec.cli.modelling import ModelCommand, as_file, check_spares_inputs, settings_of, work_folder
from gramvec.cli.options import (
    PATH,
    memory_option,
    originals_option,
    quiet_option,
    source_options,
    threads_option,
)


class _TrainCommand(ModelCommand):
    common = (
        *("out", "method", "dim", "window", "epochs", "min_count", "phrases", "keep_phrases", "stop_words"),
        *("init", "knowledge", "normalize", "language", "column", "where", "seed", "threads", "memory"),
    )


@click.command(cls=_TrainCommand)
@click.argument("corpus", nargs=-1, required=True, type=PATH)
@click.option("-o", "--out", required=True, type=PATH, metavar="FILE", help="Ends in .safetensors, .bin, .vec or .txt.")
@threads_option
@memory_option
@source_options
@originals_option
@quiet_option
def train(
    corpus: tuple[Path, ...],
    out: Path,
    threads: int | None,
    memory: str | None,
    sources: dict[str, str],
    data: Path | None,
    originals: bool,
    **settings: Any,
) -> None:
    """Learn vectors for the words and phrases of a corpus.

    CORPUS is files or folders of text, compressed or not; tables; Wikipedia dumps; or - for standard input.
    If training is stopped, the same command goes on from its last checkpoint.
    """
    from gramvec.api import job_of, sources_of, train_in
    from gramvec.progress import log, messages_above_bars
    from gramvec.settings import Model
    from gramvec.vectors.saving import check_output

    model, job = settings_of(Model, settings), job_of(threads, memory)
    out = out.expanduser()
    check_output(out)
    check_spares_inputs(out, corpus, model)
    with messages_above_bars(), work_folder(out) as folder:
        paths = [as_file(path, folder) for path in corpus]
        contents = _deliver(train_in(folder, paths, model, job, sources_of(sources, data, originals)), out)
    log.info("Wrote %s: %s", out, contents)


def _deliver(trained: Path, out: Path) -> str:
    """Make `out` of the work folder's file, and say what it holds."""
    from gramvec.vectors.formats import load
    from gramvec.vectors.saving import check_output
    from gramvec.vectors.suffixes import NATIVE, format_of

    vectors = load(trained, mapped=True)
    phrases = int((vectors.kinds == "phrase").sum())
    contents = f"{len(vectors) - phrases:,} words and {phrases:,} phrases in {vectors.dim} dimensions"
    if format_of(out) == NATIVE:
        del vectors  # Windows cannot move a mapped file
        check_output(out)  # something else may have taken the name during training
        trained.replace(out)
    else:
        vectors.save(out)
    return contents

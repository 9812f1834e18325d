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
    from tqdm.contrib.logging import logging_redirect_tqdm

    from gramvec.api import job_of, sources_of, train_in
    from gramvec.progress import log
    from gramvec.settings import Model
    from gramvec.vectors.saving import check_output

    model, job = settings_of(Model, settings), job_of(threads, memory)
    out = out.expanduser()
    check_output(out)
    check_spares_inputs(out, corpus, model)
    with logging_redirect_tqdm([log]), work_folder(out) as folder:  # a message must not land inside a bar
        paths = [as_file(path, folder) for path in corpus]
        vectors = train_in(folder, paths, model, job, sources_of(sources, data, originals))
        vectors.save(out)
    phrases = int((vectors.kinds == "phrase").sum())
    log.info("%s", f"Wrote {out}: {len(vectors) - phrases:,} words and {phrases:,} phrases in {vectors.dim} dimensions")

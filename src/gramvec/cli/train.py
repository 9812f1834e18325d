"""`gramvec train`."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from gramvec.cli.options import (
    PATH,
    flag_of,
    originals_option,
    quiet_option,
    setting_option,
    source_options,
    threads_option,
)
from gramvec.errors import GramvecError

if TYPE_CHECKING:
    from gramvec.settings import Model

_COMMON = (
    *("out", "method", "dim", "window", "epochs", "min_count", "phrases", "keep_phrases", "stop_words"),
    *("knowledge", "normalize", "language", "column", "where", "seed", "threads", "memory"),
)
_WORTH_KEEPING = 16 * 2**20  # bytes of work; less is quickly done again


class _TrainCommand(click.Command):
    """Adds an option for each setting, but only once this command is chosen: the settings are slow to import."""

    @cached_property
    def _setting_options(self) -> list[click.Parameter]:
        from gramvec.settings import Model

        return [setting_option(name, field) for name, field in Model.model_fields.items()]

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        return [*self._setting_options, *super().get_params(ctx)]

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        options = [option for option in self.get_params(ctx) if isinstance(option, click.Option)]
        records = {option.name: record for option in options if (record := option.get_help_record(ctx))}
        with formatter.section("Common options"):
            formatter.write_dl([records.pop(name) for name in _COMMON], col_max=26)
        with formatter.section("Other options"):
            formatter.write_dl(list(records.values()), col_max=26)


@click.command(cls=_TrainCommand)
@click.argument("corpus", nargs=-1, required=True, type=PATH)
@click.option("-o", "--out", required=True, type=PATH, metavar="FILE", help="Ends in .safetensors, .bin, .vec or .txt.")
@threads_option
@click.option("--memory", metavar="SIZE", help="The most memory to use, such as 4G. Changes no result.")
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
    from gramvec.vectors.saving import check_output

    model, job = _model(settings), job_of(threads, memory)
    out = out.expanduser()
    check_output(out)
    _check_spares_inputs(out, corpus, model)
    with logging_redirect_tqdm([log]), _work_folder(out) as folder:  # a message must not land inside a bar
        paths = [_as_file(path, folder) for path in corpus]
        vectors = train_in(folder, paths, model, job, sources_of(sources, data, originals))
        vectors.save(out)
    phrases = int((vectors.kinds == "phrase").sum())
    log.info("%s", f"Wrote {out}: {len(vectors) - phrases:,} words and {phrases:,} phrases in {vectors.dim} dimensions")


def _model(settings: dict[str, Any]) -> "Model":
    from gramvec.settings import Model

    try:
        return Model.of({name: value for name, value in settings.items() if value not in (None, (), {})})
    except GramvecError as error:
        raise GramvecError(re.sub(r"^(\w+)\S*(?=: )", lambda place: flag_of(place[1]), str(error))) from None


def _check_spares_inputs(out: Path, corpus: tuple[Path, ...], model: "Model") -> None:
    lists = [value for _, value in model if isinstance(value, Path)]
    for path in [*corpus, *lists, *map(Path, model.knowledge)]:
        if path.expanduser().resolve() == out.resolve():
            raise GramvecError(f"{out}: is also an input, which the vectors would replace")


def _as_file(path: Path, folder: Path) -> Path:
    """Stages read a corpus more than once, so what comes through a pipe is kept in a file."""
    from gramvec.corpus.given import spooled

    if str(path) != "-" and not path.is_fifo() and not path.is_char_device():
        return path.expanduser()
    with click.open_file(str(path), "rb") as stream:
        return spooled(iter(partial(stream.read, 2**20), b""), folder, "stdin")


@contextmanager
def _work_folder(out: Path) -> Iterator[Path]:
    """Hidden, so that no corpus takes it in. It outlives a run that is stopped, or that fails after much work."""
    from filelock import FileLock, Timeout

    from gramvec.files import remove_partials
    from gramvec.progress import log

    folder = out.with_name(f".{out.name}.work")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / "lock").acquire(timeout=0)
    except Timeout:
        raise GramvecError(f"{out}: another gramvec is training this file") from None
    try:
        with lock:
            remove_partials(out)
            yield folder
    except (GramvecError, OSError, KeyboardInterrupt) as error:
        size = sum(path.lstat().st_size for path in folder.rglob("*"))
        if size < _WORTH_KEEPING and not isinstance(error, KeyboardInterrupt):
            shutil.rmtree(folder, ignore_errors=True)
        else:
            log.info("The work so far is in %s, for the same command to go on from", folder)
        raise
    shutil.rmtree(folder, ignore_errors=True)

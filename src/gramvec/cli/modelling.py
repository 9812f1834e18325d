"""What the commands that train a model share."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from gramvec.cli.options import (
    flag_of,
    setting_option,
)
from gramvec.errors import GramvecError

if TYPE_CHECKING:
    from gramvec.settings import Model
    from gramvec.settings.base import Settings

_WORTH_KEEPING = 16 * 2**20  # bytes of work; less is quickly done again


class ModelCommand(click.Command):
    """Adds an option for each setting, but only once this command is chosen: the settings are slow to import."""

    common: tuple[str, ...] = ()  # the options that help lists first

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
            formatter.write_dl([records.pop(name) for name in self.common], col_max=26)
        with formatter.section("Other options"):
            formatter.write_dl(list(records.values()), col_max=26)


def settings_of[Group: Settings](group: type[Group], settings: dict[str, Any]) -> Group:
    """From the options that were given. A fault is named by its option."""
    try:
        return group.of({name: value for name, value in settings.items() if value not in (None, (), {})})
    except GramvecError as error:
        raise GramvecError(re.sub(r"^(\w+)\S*(?=: )", lambda place: flag_of(place[1]), str(error))) from None


def check_spares_inputs(out: Path, corpus: tuple[Path, ...], model: Model) -> None:
    lists = [value for _, value in model if isinstance(value, Path)]
    start = [Path(model.init)] if model.init else []
    for path in [*corpus, *lists, *start, *map(Path, model.knowledge)]:
        if path.expanduser().resolve() == out.resolve():
            raise GramvecError(f"{out}: is also an input, which the vectors would replace")


def as_file(path: Path, folder: Path) -> Path:
    """Stages read a corpus more than once, so what comes through a pipe is kept in a file."""
    from gramvec.corpus.given import spooled

    if str(path) != "-" and not path.is_fifo() and not path.is_char_device():
        return path.expanduser()
    with click.open_file(str(path), "rb") as stream:
        return spooled(iter(partial(stream.read, 2**20), b""), folder, "stdin")


@contextmanager
def work_folder(out: Path) -> Iterator[Path]:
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

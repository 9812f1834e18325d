"""Options that several commands share, and options derived from the settings."""

import logging
from collections.abc import Callable
from pathlib import Path
from types import NoneType
from typing import TYPE_CHECKING, Annotated, Any, Literal, Union, get_args, get_origin

import click

from gramvec.vectors.spelling import JOINER

if TYPE_CHECKING:
    from pydantic.fields import FieldInfo


PATH = click.Path(path_type=Path)
_METAVARS = {int: "N", float: "X", Path: "FILE"}


def _assignments(context: click.Context, option: click.Parameter, values: tuple[str, ...]) -> dict[str, str]:
    assigned = {}
    for text in values:
        name, _, value = text.partition("=")
        if not name or not value:
            raise click.BadParameter(f"expected {option.metavar}, not {text!r}.")
        assigned[name] = value
    return assigned


def _quieten(context: click.Context, option: click.Parameter, quiet: bool) -> None:
    if quiet:
        logging.getLogger("gramvec").setLevel(logging.WARNING)


vectors_argument = click.argument("path", metavar="VECTORS", type=PATH)
joiner_option = click.option(
    "--joiner", default=JOINER, show_default=True, help="What stands between the words of a phrase."
)
quiet_option = click.option(
    "-q", "--quiet", is_flag=True, expose_value=False, callback=_quieten, help="Print only warnings and errors."
)
threads_option = click.option(
    "--threads", type=int, metavar="N", help="The most to use; by default, one for each CPU. Changes no result."
)
memory_option = click.option("--memory", metavar="SIZE", help="The most memory to use, such as 4G. Changes no result.")
originals_option = click.option(
    "--originals", is_flag=True, help="Download from the makers' sites what the package index has only in another form."
)


def guess_options[Command: Callable[..., Any]](command: Command) -> Command:
    by_spelling = click.option(
        "--guess-unknown", is_flag=True, help="Guess the vector of an unknown term from its spelling and its words."
    )
    by_wordnet = click.option(
        "--guess-with-wordnet", is_flag=True, help="Guess unknown English words from WordNet, which is downloaded once."
    )
    return by_spelling(by_wordnet(command))


def source_options[Command: Callable[..., Any]](command: Command) -> Command:
    """Local copies, in place of downloads."""
    folder = click.option(
        "--data", type=PATH, metavar="FOLDER", help="A folder of such copies. By default, $GRAMVEC_DATA."
    )
    single = click.option(
        "--source",
        "sources",
        multiple=True,
        metavar="NAME=PATH",
        callback=_assignments,
        help="A local copy of a dictionary or test set, in place of its download. Repeatable.",
    )
    return single(folder(command))


def flag_of(setting: str) -> str:
    return "--" + setting.replace("_", "-")


def plain_type(annotation: Any) -> Any:
    """A setting's type without its bounds, and without the None that stands for an automatic value."""
    if get_origin(annotation) in (Union, Annotated):
        return plain_type(next(part for part in get_args(annotation) if part is not NoneType))
    return annotation


def setting_option(name: str, field: FieldInfo) -> click.Option:
    """The option for a setting. It only collects text: the settings hold the default, and check the value."""
    kind, flag = plain_type(field.annotation), flag_of(name)
    described = " ".join((field.description or "").split())
    extra: dict[str, Any] = {"metavar": "COLUMN=VALUE" if name == "where" else _METAVARS.get(kind, "NAME")}
    if kind is bool:
        flag, extra = f"{flag}/--no-{flag[2:]}", {"default": None}
        described += f"  [default: {'on' if field.default else 'off'}]"
    elif get_origin(kind) is dict:
        extra = {"multiple": True, "metavar": "KIND=X", "callback": _assignments}
    elif get_origin(kind) in (tuple, list):
        extra["multiple"] = True
    elif field.default is not None:
        described += f"  [default: {field.default}]"
    if get_origin(kind) is Literal:
        extra["metavar"] = "|".join(map(str, get_args(kind)))
    return click.Option([flag, name], help=described + " Repeatable." * ("multiple" in extra), **extra)

"""`gramvec neighbors` and `gramvec analogy`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from gramvec.cli.options import Command, guess_option, source_options
from gramvec.vectors.spelling import KINDS

if TYPE_CHECKING:
    from gramvec.vectors.vectors import Neighbor

from gramvec.cli.options import vectors_argument


def _listing_options(command: Command) -> Command:
    count = click.option("-n", type=int, default=10, show_default=True, metavar="N", help="How many to list.")
    kind = click.option("--kind", type=click.Choice(KINDS), multiple=True, help="List only this kind. Repeatable.")
    return count(kind(click.option("--json", "as_json", is_flag=True, help="Print JSON.")(command)))


def _print_neighbors(found: list["Neighbor"], as_json: bool) -> None:
    if as_json:
        rows = [{"token": token, "similarity": round(cosine, 4)} for token, cosine in found]
        click.echo(json.dumps(rows, ensure_ascii=False))
    else:
        click.echo("".join(f"{token}\t{cosine:.4f}\n" for token, cosine in found), nl=False)


@click.command()
@vectors_argument
@click.argument("token")
@_listing_options
@guess_option
@source_options
def neighbors(
    path: Path,
    token: str,
    n: int,
    kind: tuple[str, ...],
    as_json: bool,
    guess_unknown: bool,
    sources: dict[str, str],
    data: Path | None,
) -> None:
    """List the tokens nearest to a word or a phrase."""
    from gramvec.vectors.formats import load

    vectors = load(path, mapped=True)
    if guess_unknown and token not in vectors:
        from gramvec import api

        vectors = api.guess_unknown(vectors, [token], sources=sources, data=data)
    _print_neighbors(vectors.neighbors(token, n, kind or None), as_json)


@click.command()
@vectors_argument
@click.argument("a")
@click.argument("b")
@click.argument("c")
@_listing_options
def analogy(path: Path, a: str, b: str, c: str, n: int, kind: tuple[str, ...], as_json: bool) -> None:
    """A is to B as C is to what?

    \b
      gramvec analogy vectors.safetensors man king woman
    """
    from gramvec.vectors.formats import load

    _print_neighbors(load(path, mapped=True).analogy(a, b, c, n, kind or None), as_json)

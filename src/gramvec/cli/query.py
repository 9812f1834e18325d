"""`gramvec neighbors` and `gramvec analogy`."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from gramvec.cli.options import guess_options, quiet_option, source_options, vectors_argument
from gramvec.progress import log
from gramvec.vectors.spelling import KINDS

if TYPE_CHECKING:
    from gramvec.vectors.nearest import Neighbor


def _listing_options[Command: Callable[..., Any]](command: Command) -> Command:
    count = click.option("-n", type=int, default=10, show_default=True, metavar="N", help="How many to list.")
    kind = click.option("--kind", type=click.Choice(KINDS), multiple=True, help="List only this kind. Repeatable.")
    return count(kind(click.option("--json", "as_json", is_flag=True, help="Print JSON.")(command)))


def _print_neighbors(lists: dict[str, list[Neighbor]], as_json: bool) -> None:
    """With several lists, each row begins with its term."""
    rows = [
        ({"term": term} if len(lists) > 1 else {}) | {"token": token, "similarity": round(cosine, 4)}
        for term, found in lists.items()
        for token, cosine in found
    ]
    if as_json:
        click.echo(json.dumps(rows, ensure_ascii=False))
    else:
        for *names, cosine in map(dict.values, rows):
            click.echo("\t".join([*map(str, names), f"{cosine:.4f}"]))


@click.command()
@vectors_argument
@click.argument("terms", metavar="TERM...", nargs=-1, required=True)
@_listing_options
@click.option("--mix-forms", is_flag=True, help="List a term's forms, and the phrases that hold it, among the others.")
@click.option("--together", is_flag=True, help="Make one list, around the mean of the terms.")
@guess_options
@source_options
@quiet_option
def neighbors(
    path: Path,
    terms: tuple[str, ...],
    n: int,
    kind: tuple[str, ...],
    as_json: bool,
    mix_forms: bool,
    together: bool,
    guess_unknown: bool,
    guess_with_wordnet: bool,
    sources: dict[str, str],
    data: Path | None,
) -> None:
    """List the tokens nearest to each of some words or phrases.

    A term's own forms, and the phrases that hold it, are named apart on standard error.
    """
    from gramvec.vectors.formats import load

    vectors = load(path, mapped=True)
    if guess_with_wordnet and (unknown := [term for term in terms if term not in vectors]):
        from gramvec import api

        vectors = api.guess_unknown(vectors, unknown, sources=sources, data=data)
    for term in terms:
        if guess_unknown and term not in vectors:
            log.info("%r is not in the vocabulary, so its vector is a guess", term)
    queries = {", ".join(terms): terms} if together else {term: (term,) for term in terms}
    if mix_forms:
        lists = {
            name: vectors.neighbors(query, n, kind or None, mix_forms, guess_unknown) for name, query in queries.items()
        }
        _print_neighbors(lists, as_json)
        return
    around = {name: vectors.neighborhood(query, n, kind or None, guess_unknown) for name, query in queries.items()}
    _print_neighbors({name: found.others for name, found in around.items()}, as_json)
    for name, (_, forms) in around.items():
        if forms:
            named = ", ".join(f"{token} ({cosine:.2f})" for token, cosine in forms[:n])
            more = f" and {len(forms) - n} more" if len(forms) > n else ""
            log.info("Forms and phrases of %r: %s%s", name, named, more)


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

    _print_neighbors({c: load(path, mapped=True).analogy(a, b, c, n, kind or None)}, as_json)

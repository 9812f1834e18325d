"""`gramvec finding`: questions to a saved comparison, answered as CSV."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from gramvec.cli.options import PATH

if TYPE_CHECKING:
    import pandas as pd

    from gramvec.comparison.results import Comparison


def _listed(context: click.Context, option: click.Parameter, text: str | None) -> list[str] | None:
    return None if text is None else [term.strip() for term in text.split(",") if term.strip()]


_folder = click.argument("folder", type=PATH)
_terms = click.argument("terms", nargs=-1, required=True)
_positive = click.option("--positive", required=True, callback=_listed, metavar="A,B", help="The terms of one pole.")
_negative = click.option("--negative", required=True, callback=_listed, metavar="C,D", help="The terms of the other.")


def _opened(folder: Path) -> Comparison:
    from gramvec.comparison.results import Comparison

    return Comparison(folder)


def _print(table: pd.DataFrame) -> None:
    import csv

    from gramvec.report.tables import csv_cell

    rows = [tuple(table.columns), *table.itertuples(index=False, name=None)]
    csv.writer(sys.stdout, lineterminator="\n").writerows(map(csv_cell, row) for row in rows)


@click.group()
def finding() -> None:
    """Ask a comparison about some terms; prints CSV.

    FOLDER is one that `gramvec compare` wrote. A cell is empty where a group uses a term too seldom to tell.
    """


@finding.command()
@_folder
@_terms
def course(folder: Path, terms: tuple[str, ...]) -> None:
    """Each group's shift from the first, and how often it uses the terms."""
    _print(_opened(folder).course(terms))


@finding.command()
@_folder
@_terms
@click.option("-n", default=10, show_default=True, help="How many for each group.")
def neighbors(folder: Path, terms: tuple[str, ...], n: int) -> None:
    """The nearest terms in each group."""
    _print(_opened(folder).neighbors(terms, n))


@finding.command()
@_folder
@_terms
@click.option("-n", default=10, show_default=True, help="How many for each group.")
def changes(folder: Path, terms: tuple[str, ...], n: int) -> None:
    """The neighbours that are nearer in one group than in the others."""
    _print(_opened(folder).changes(terms, n))


@finding.command()
@_folder
@_terms
@click.option("-n", default=3, show_default=True, help="How many for each group.")
def examples(folder: Path, terms: tuple[str, ...], n: int) -> None:
    """Passages that show how each group uses the terms."""
    _print(_opened(folder).examples(terms, n))


@finding.command()
@_folder
@click.argument("term")
@click.argument("others", nargs=-1, required=True)
def similarity(folder: Path, term: str, others: tuple[str, ...]) -> None:
    """The cosine of a term with others in each group, and a test."""
    _print(_opened(folder).similarity(term, others))


@finding.command()
@_folder
@_terms
@_positive
@_negative
def axis(folder: Path, terms: tuple[str, ...], positive: list[str], negative: list[str]) -> None:
    """Where terms lie between two poles in each group, and a test."""
    _print(_opened(folder).axis(positive, negative, terms))


@finding.command()
@_folder
@click.argument("first", callback=_listed)
@click.argument("second", callback=_listed)
@_positive
@_negative
def weat(folder: Path, first: list[str], second: list[str], positive: list[str], negative: list[str]) -> None:
    """WEAT's effect size in each group, for two lists with commas."""
    _print(_opened(folder).weat(first, second, positive, negative))


@finding.command()
@_folder
@click.argument("term")
@click.option("--near", callback=_listed, metavar="A,B", help="By default, the neighbours that change most.")
@click.option("-o", "--out", required=True, type=PATH, metavar="FILE", help="Ends in .png, .pdf or .svg.")
def plot(folder: Path, term: str, near: list[str] | None, out: Path) -> None:
    """Draw a term's similarity to others in each group."""
    _opened(folder).plot(term, out, near)

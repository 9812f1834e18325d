"""`gramvec plot`."""

from pathlib import Path

import click

from gramvec.cli.options import PATH, vectors_argument


@click.command()
@vectors_argument
@click.argument("tokens", nargs=-1, required=True)
@click.option("-o", "--out", required=True, type=PATH, metavar="FILE", help="Ends in .png, .pdf or .svg.")
def plot(path: Path, tokens: tuple[str, ...], out: Path) -> None:
    """Draw words and phrases on their first two principal components.

    The first of TOKENS is the centre. A phrase is drawn with its words, their sum and their average.
    """
    from gramvec.papers.gram.phrase_pca import plot_phrases
    from gramvec.progress import log
    from gramvec.vectors.formats import load

    if missing := plot_phrases(load(path, mapped=True), tokens[0], tokens[1:], out):
        log.warning("Not in the vocabulary, so not drawn: %s", ", ".join(map(repr, missing)))

"""The commands that use finished vectors."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from gramvec.cli.options import PATH, Command, guess_option, source_options
from gramvec.errors import GramvecError
from gramvec.vectors.spelling import JOINER, KINDS

if TYPE_CHECKING:
    from gramvec.vectors.vectors import Neighbor

vectors_argument = click.argument("path", metavar="VECTORS", type=PATH)
joiner_option = click.option(
    "--joiner", default=JOINER, show_default=True, help="What stands between the words of a phrase."
)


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

    vectors = load(path)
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

    _print_neighbors(load(path).analogy(a, b, c, n, kind or None), as_json)


@click.command()
@vectors_argument
@click.argument("tokens", nargs=-1, required=True)
@click.option("-o", "--out", required=True, type=PATH, metavar="FILE", help="Ends in .png, .pdf or .svg.")
def plot(path: Path, tokens: tuple[str, ...], out: Path) -> None:
    """Draw words and phrases on their first two principal components.

    The first of TOKENS is the centre. A phrase is drawn with its words, their sum and their average.
    """
    from gramvec.progress import log
    from gramvec.reporting.phrase_pca import plot_phrases
    from gramvec.vectors.formats import load

    if missing := plot_phrases(load(path), tokens[0], tokens[1:], out):
        log.warning("Not in the vocabulary, so not drawn: %s", ", ".join(map(repr, missing)))


@click.command()
@vectors_argument
@joiner_option
def tokenize(path: Path, joiner: str) -> None:
    """Split standard input into the model's words and phrases."""
    from gramvec.vectors.formats import load

    vectors, out = load(path), sys.stdout.buffer
    interactive = out.isatty()
    for number, line in enumerate(sys.stdin.buffer, 1):
        try:
            tokens = vectors.tokenize(line.decode("utf-8-sig"))
        except UnicodeDecodeError:
            raise GramvecError(f"standard input, line {number:,}: not UTF-8 text") from None
        out.write(" ".join(token.replace(" ", joiner) for token in tokens).encode() + b"\n")
        if interactive:
            out.flush()
    out.flush()


@click.command()
@click.argument("source", metavar="IN", type=PATH)
@click.argument("out", type=PATH)
@joiner_option
@click.option("--projector", is_flag=True, help="Write OUT as a folder for TensorBoard's projector.")
def convert(source: Path, out: Path, joiner: str, projector: bool) -> None:
    """Write vectors in another format.

    The suffix picks the format: .safetensors (gramvec), .bin (word2vec binary), .vec (word2vec text) or .txt (GloVe
    text). All but the first may be compressed, as in .vec.gz.
    """
    from gramvec.vectors.formats import check_output, load

    if projector:
        load(source, joiner).to_projector(out)
    else:
        check_output(out)
        load(source, joiner).save(out, joiner)

"""`gramvec tokenize`."""

import sys
from pathlib import Path

import click

from gramvec.cli.options import joiner_option, vectors_argument
from gramvec.errors import GramvecError


@click.command()
@vectors_argument
@joiner_option
def tokenize(path: Path, joiner: str) -> None:
    """Split standard input into the model's words and phrases."""
    from gramvec.vectors.formats import load

    vectors, out = load(path, mapped=True), sys.stdout.buffer
    interactive = out.isatty()
    for number, line in enumerate(sys.stdin.buffer, 1):
        try:
            text = line.decode("utf-8-sig").rstrip("\r\n")
        except UnicodeDecodeError:
            raise GramvecError(f"standard input, line {number:,}: not UTF-8 text") from None
        for at, tokens in enumerate(filter(None, vectors.token_batches(text))):
            out.write(b" " * bool(at) + " ".join([token.replace(" ", joiner) for token in tokens]).encode())
        out.write(b"\n")
        if interactive:
            out.flush()
    out.flush()

"""The entry point: results go to stdout, messages to stderr, and a failure is one line."""

import gc
import io
import logging
import os
import sys
from typing import NoReturn

import click

from gramvec import __version__
from gramvec.cli.articles import extract
from gramvec.cli.compare import align, compare
from gramvec.cli.convert import convert
from gramvec.cli.evaluate import evaluate
from gramvec.cli.explore import explore
from gramvec.cli.finding import finding
from gramvec.cli.options import flag_of
from gramvec.cli.plot import plot
from gramvec.cli.query import analogy, neighbors
from gramvec.cli.split import tokenize
from gramvec.cli.train import train
from gramvec.errors import GramvecError
from gramvec.job import require_address_space

INTERRUPTED = 130  # as shells report SIGINT


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)  # in order of use, not by the alphabet


@click.command(
    add_help_option=False, context_settings={"ignore_unknown_options": True, "allow_interspersed_args": False}
)
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def run(arguments: tuple[str, ...]) -> None:
    """Run the packaged workflow here; takes Snakemake's arguments."""
    from gramvec.workflow.launch import launch

    launch(list(arguments))


@click.group(
    cls=_Commands,
    commands=[
        train,
        evaluate,
        neighbors,
        analogy,
        explore,
        plot,
        compare,
        finding,
        align,
        tokenize,
        convert,
        extract,
        run,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@click.version_option(__version__, message="gramvec %(version)s")
def gramvec() -> None:
    """Vectors for words and phrases, from your own text.

    \b
      gramvec train my-text/ -o vectors.safetensors
      gramvec neighbors vectors.safetensors "give up"
    """


def main(arguments: list[str] | None = None) -> NoReturn:
    gc.set_threshold(200_000)  # importing numba and pandas makes many objects and no garbage
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    log, handler = logging.getLogger("gramvec"), logging.StreamHandler()
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        require_address_space()
        sys.exit(gramvec.main(arguments, "gramvec", standalone_mode=False) or 0)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(error.exit_code)
    except click.UsageError as error:
        _fail(f"{_usage_message(error)} See `{error.ctx.command_path if error.ctx else 'gramvec'} --help`.", 2)
    except click.Abort, KeyboardInterrupt:
        _fail("interrupted", INTERRUPTED)
    except GramvecError as error:
        _fail(str(error))
    except MemoryError:
        _fail("out of memory")
    except OSError as error:
        _drop_unwritten_results()
        _fail(f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error))
    finally:
        log.removeHandler(handler)
        log.setLevel(logging.NOTSET)
        gc.freeze()  # or Python would search them all once more as it exits


def _usage_message(error: click.UsageError) -> str:
    """An option of `train` may be another tool's name for one of ours."""
    if isinstance(error, click.NoSuchOption) and error.ctx and error.ctx.command is train:
        from gramvec.settings.other_names import our_name, why_no_setting

        name = error.option_name.lstrip("-").replace("-", "_")
        if ours := our_name(name):
            return f"No such option {error.option_name}. Did you mean {flag_of(ours)}?"
        if reason := why_no_setting(name):
            return f"No such option {error.option_name}; {reason}."
    return error.format_message()


def _fail(message: str, status: int = 1) -> NoReturn:
    click.echo(f"gramvec: {' '.join(message.splitlines())}", err=True)
    sys.exit(status)


def _drop_unwritten_results() -> None:
    """Python would otherwise try a full stdout again as it exits, and report that too."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

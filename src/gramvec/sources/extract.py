"""Article text from a MediaWiki dump, by WikiExtractor.

WikiExtractor is under the AGPL, so it runs as a program and is never imported. It reads XML line by line and
takes a file that is cut short for a whole one, so a real parser feeds it the articles in the layout it expects.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import IO
from xml.etree import ElementTree
from xml.sax.saxutils import escape

import psutil
from xopen import xopen

from gramvec.corpus.archives import entries
from gramvec.corpus.folders import corpus_files
from gramvec.corpus.kinds import is_hidden
from gramvec.corpus.read import read_documents
from gramvec.errors import GramvecError
from gramvec.files import atomic
from gramvec.job import Job
from gramvec.kernels.threads import stop_if_given_up
from gramvec.progress import log
from gramvec.room import MIB, fit, require_disk
from gramvec.settings import Reading

# A part holds few of the templates that its pages use, so expanding them would make the text depend on the parting.
_COMMAND = ("-m", "wikiextractor.WikiExtractor", "--no-templates", "--quiet", "--output", "-")
# A template that holds no other. WikiExtractor would spend a quarter of its time on finding that it has none of
# them, and would put the day's date for CURRENTYEAR and its like. Functions such as formatnum: are left to it.
_TEMPLATE = re.compile(r"\{\{(?<!\{\{\{)(?!!|(?:FULL)?PAGENAME)[^{}:|]*+(?:\|[^{}]*+)?\}\}")
STALL_SECONDS = 300.0


def extract(out: Path, job: Job, *, dump: Path, max_tokens: int | None = None) -> None:
    """Stage: `<doc>` text, one paragraph a line, without lists, tables and templates. Ends after `max_tokens`."""
    work = f"extracting {dump.resolve().name}"
    processes = fit(job, work, a_thread=48 * MIB).threads
    whole = dump.stat().st_size // (2 if dump.resolve().suffix == ".bz2" else 10)
    require_disk(out, work, min(whole, 5 * max_tokens) if max_tokens else whole)
    command = [sys.executable, *_COMMAND, "--processes", str(processes), "/dev/stdin"]
    environment = {**os.environ, "PYTHONIOENCODING": "utf-8", "PYTHONHASHSEED": "0"}
    with out.open("wb") as text, tempfile.TemporaryFile(dir=out.parent) as messages, ThreadPoolExecutor(1) as pool:
        process = psutil.Popen(command, stdin=subprocess.PIPE, stdout=text, stderr=messages, env=environment)
        fed = pool.submit(_feed, _until_enough(_elements(dump), out, max_tokens), process.stdin)
        status = _await(process, out)
        messages.seek(0)
        last = messages.read().decode(errors="replace").strip().rpartition("\n")[2]
    with out.open("rb") as written:
        expected, found = fed.result(), sum(line.startswith(b"</doc>") for line in written)
    if status or found < expected:
        cause = last or "one of its processes was stopped, perhaps for lack of memory"
        raise GramvecError(f"WikiExtractor gave up after {found:,} articles of {dump.resolve()}: {cause}")
    if not expected:
        raise GramvecError(f"{dump.resolve()} holds no articles")
    log.info("Extracted %s articles from %s", f"{found:,}", dump.resolve().name)


def write_articles(out: Path, job: Job, dumps: list[Path]) -> None:
    """The text that training would read, with a blank line after each article."""
    files = corpus_files(dumps, Reading())
    if others := [file.path for file in files if file.kind != "dump"]:
        raise GramvecError(f"{others[0]} is not a MediaWiki dump")
    with atomic(out) as partial, xopen(partial, "wb", threads=0) as text:
        for file in files:
            extract(extracted := partial.with_name(f"{out.name}.extracted"), job, dump=file.path)
            for article in read_documents([extracted], Reading()):
                lines = filter(None, (" ".join(line.split()) for line in article.text.split("\n")))
                text.write("\n".join([*lines, "\n"]).encode())
            extracted.unlink()


def least_words(lines: Iterable[bytes]) -> int:
    """The pieces of extracted text that are letters alone. Each is a word or more, however the text is normalised."""
    texts = (line.decode(errors="ignore") for line in lines if not line.startswith((b"<doc", b"</doc")))
    return sum(sum(map(str.isalpha, text.split())) for text in texts)


def _until_enough(
    elements: Iterator[ElementTree.Element], out: Path, max_tokens: int | None
) -> Iterator[ElementTree.Element]:
    """Watches the text as it is written. What is under way when it has enough words is still extracted."""
    words = 0
    with out.open("rb") as written:
        for element in elements:
            if max_tokens and (words := words + least_words(written)) >= max_tokens:
                return
            yield element


def _await(process: psutil.Popen, out: Path) -> int:
    """The exit status. WikiExtractor waits for ever on a worker that has died, so a stall ends it."""
    try:
        size, grown = -1, time.monotonic()
        while time.monotonic() < grown + STALL_SECONDS:
            with suppress(psutil.TimeoutExpired):
                return int(process.wait(0.25))
            stop_if_given_up()
            if size < (size := out.stat().st_size):
                grown = time.monotonic()
        return 1
    finally:
        if process.is_running():
            for member in (*process.children(recursive=True), process):
                with suppress(psutil.NoSuchProcess):
                    member.kill()
            process.wait()


def _feed(elements: Iterator[ElementTree.Element], pipe: IO[bytes]) -> int:
    """Gives the number of articles sent, or begun when the extractor died."""
    count, namespaces = 0, []
    with suppress(BrokenPipeError), pipe:
        for element in elements:
            if element.tag.endswith("siteinfo"):
                namespaces = [name.text for name in element.iterfind(".//{*}namespace") if name.text]
                continue
            title, revisions = element.findtext("{*}title", ""), element.findall("{*}revision")
            in_other_namespace = ":" in title and title.partition(":")[0] in namespaces  # before schema 0.6, no <ns>
            main = element.findtext("{*}ns", "other" if in_other_namespace else "0").strip() == "0"
            text = revisions[-1].findtext("{*}text", "") if revisions else ""
            if main and title and text.strip() and element.find("{*}redirect") is None:
                count += 1
                opening = _site_info(namespaces) if count == 1 else ""
                pipe.write((opening + _page(count, title, _TEMPLATE.sub("", _TEMPLATE.sub("", text)))).encode())
    return count


def _page(number: int, title: str, text: str) -> str:
    head = f"<title>{_escaped(title)}</title>\n<ns>0</ns>\n<id>{number}</id>"
    return f'<page>\n{head}\n<text xml:space="preserve">{_escaped(text)}</text>\n</page>\n'


def _site_info(namespaces: list[str]) -> str:
    # WikiExtractor drops each title that starts as namespace 10 does; the colon spares "Template method".
    known = "".join(f"<namespace>{_escaped(name)}</namespace>\n" for name in namespaces)
    return f'<siteinfo>\n{known}<namespace key="10">Template:</namespace>\n</siteinfo>\n'


def _escaped(text: str) -> str:
    return escape(text, {'"': "&quot;"})


def _elements(dump: Path) -> Iterator[ElementTree.Element]:
    """The site's description and each page, one in memory at a time."""
    for _, stream in entries(dump, lambda name: not is_hidden(name)):
        try:
            events = ElementTree.iterparse(stream, ("start", "end"))
            root = next(events)[1]
            for event, element in events:
                if event == "end" and element.tag.rpartition("}")[2] in ("page", "siteinfo"):
                    yield element
                    root.clear()
        except ElementTree.ParseError as error:
            raise GramvecError(f"the dump {dump.resolve()} is cut short or damaged ({error})") from None

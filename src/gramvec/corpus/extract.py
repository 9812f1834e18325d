"""Article text from a MediaWiki dump, by WikiExtractor.

WikiExtractor is under the AGPL, so it runs as a program and is never imported. It reads XML line by line and
takes a file that is cut short for a whole one, so a real parser first copies the articles into the layout it expects.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO
from xml.etree import ElementTree
from xml.sax.saxutils import escape

import psutil

from gramvec.corpus.archives import entries
from gramvec.corpus.kinds import is_hidden
from gramvec.errors import GramvecError
from gramvec.job import Job
from gramvec.progress import log

# A part holds few of the templates that its pages use, so expanding them would make the text depend on the parting.
_COMMAND = ("-m", "wikiextractor.WikiExtractor", "--no-templates", "--quiet", "--output", "-")
STALL_SECONDS = 300.0
_PROCESS_MEMORY = 128 * 2**20


def extract(out: Path, job: Job, *, dump: Path) -> None:
    """Writes `<doc>` text: one paragraph a line, without lists, tables and templates."""
    with tempfile.TemporaryDirectory(dir=out.parent) as folder:
        articles = Path(folder) / "articles.xml"
        with articles.open("w", encoding="utf-8", newline="") as file:
            expected = _copy_articles(dump, file)
        log.info("Extracting %d articles from %s", expected, dump.resolve().name)
        processes = max(1, min(job.threads, job.memory // _PROCESS_MEMORY - 2))
        messages = Path(folder) / "messages"
        status = _run([sys.executable, *_COMMAND, "--processes", str(processes), str(articles)], out, messages)
        last = messages.read_text("utf-8", "replace").strip().rpartition("\n")[2]
    with out.open("rb") as written:
        found = sum(line.startswith(b"</doc>") for line in written)
    if status or found < expected:
        cause = last or "one of its processes was stopped, perhaps for lack of memory"
        raise GramvecError(f"WikiExtractor gave {found} of the {expected} articles in {dump.resolve()}: {cause}")


def _run(command: list[str], out: Path, messages: Path) -> int:
    """The exit status. WikiExtractor waits for ever on a worker that has died, so a stall ends it."""
    with out.open("wb") as text, messages.open("wb") as errors:
        environment = {**os.environ, "PYTHONIOENCODING": "utf-8", "PYTHONHASHSEED": "0"}
        process = psutil.Popen(command, stdin=subprocess.DEVNULL, stdout=text, stderr=errors, env=environment)
    try:
        size = -1
        while size < (size := out.stat().st_size):
            with suppress(psutil.TimeoutExpired):
                return int(process.wait(STALL_SECONDS))
        return 1
    finally:
        if process.is_running():
            for member in (*process.children(recursive=True), process):
                with suppress(psutil.NoSuchProcess):
                    member.kill()
            process.wait()


def _copy_articles(dump: Path, file: IO[str]) -> int:
    count, namespaces = 0, []
    for element in _elements(dump):
        if element.tag.endswith("siteinfo"):
            namespaces = [name.text for name in element.iterfind(".//{*}namespace") if name.text]
            continue
        title, revisions = element.findtext("{*}title", ""), element.findall("{*}revision")
        in_other_namespace = ":" in title and title.partition(":")[0] in namespaces  # before schema 0.6, no <ns>
        main = element.findtext("{*}ns", "other" if in_other_namespace else "0").strip() == "0"
        text = revisions[-1].findtext("{*}text", "") if revisions else ""
        if main and title and text.strip() and element.find("{*}redirect") is None:
            if not count:
                file.write(_site_info(namespaces))
            count += 1
            file.write(f"<page>\n<title>{_escaped(title)}</title>\n<ns>0</ns>\n<id>{count}</id>\n")
            file.write(f'<text xml:space="preserve">{_escaped(text)}</text>\n</page>\n')
    if not count:
        raise GramvecError(f"{dump.resolve()} holds no articles")
    return count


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

"""The examples in the docs run, their links lead somewhere, and the settings page matches the settings."""

import re
import runpy
import shlex
from itertools import pairwise
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from gramvec.cli.options import flag_of
from gramvec.settings import Model

ROOT = Path(__file__).resolve().parents[2]
PAGES = [
    "README.md",
    *(f"docs/{name}.md" for name in ("tutorial", "exploring", "adapting", "switching")),
    *(f"docs/reference/{name}.md" for name in ("interfaces", "formats", "evaluation")),
]
DOWNLOADS = re.compile(r"english|guess_unknown|wordnet|gramvec evaluate (?!.*--(similarity|analogy))")
LARGE_LIBRARIES = ("sentence_transformers", "torch", "spacy")


def examples(page):
    """Each Python block, and each `gramvec` line of the shell blocks. Whole studies have tests of their own."""
    for language, block in re.findall(r"^```(\w*)\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.M | re.S):
        if language == "python":
            yield language, block
        elif language == "sh":
            lines = block.replace("\\\n", " ").splitlines()
            yield from ((language, line) for line in lines if re.match(r"gramvec (?!run)", line))


def run_examples(page, command, wanted, with_large=False):
    namespace, ran = {}, 0
    for language, code in examples(page):
        if not wanted(code) or (not with_large and any(library in code for library in LARGE_LIBRARIES)):
            continue
        if "gensim" in code:
            pytest.importorskip("gensim", reason="`make gensim` installs it")
        ran += 1
        if language == "python":
            exec(code, namespace)
            continue
        words, stdin = shlex.split(code, comments=True)[1:], b""
        if "<" in words:
            words, stdin = words[:-2], Path(words[-1]).read_bytes()
        result = command(*words, stdin=stdin)
        assert result.status == 0, f"{code}\n{result.err}"
    assert ran


@pytest.mark.parametrize("page", PAGES)
def test_examples_run(page, command):
    run_examples(page, command, lambda code: not DOWNLOADS.search(code))


@pytest.mark.slow
@pytest.mark.parametrize("page", [page for page in PAGES if any(DOWNLOADS.search(code) for _, code in examples(page))])
def test_examples_that_need_sources_run(page, data, command, monkeypatch):
    monkeypatch.setenv("GRAMVEC_DATA", str(data))
    run_examples(page, command, lambda code: True)


@pytest.mark.slow
@pytest.mark.parametrize("library", LARGE_LIBRARIES)
def test_recipes_for_large_libraries_run(library, command):
    pytest.importorskip(library, reason=f"{library} is too large for the development requirements")
    others = set(LARGE_LIBRARIES) - {library}
    assert any(library in code for _, code in examples("docs/switching.md"))
    run_examples("docs/switching.md", command, lambda code: not any(other in code for other in others), with_large=True)


def test_the_switching_table_names_only_real_options():
    named = set(re.findall(r"`(--[\w-]+)", (ROOT / "docs/switching.md").read_text("utf-8")))
    assert named - set(map(flag_of, Model.model_fields)) == {"--threads", "--memory", "--no-phrases"}


def links_and_anchors(page):
    """A page's links to files and headings, and the anchors that GitHub gives its own headings."""
    links, anchors = [], set()
    for before, token in pairwise(MarkdownIt().enable("table").parse(page.read_text("utf-8"))):
        parts = token.children or []
        links += [part.attrs.get("href") or part.attrs["src"] for part in parts if part.type in ("link_open", "image")]
        if before.type == "heading_open":
            anchors.add(re.sub(r"[^\w -]", "", "".join(part.content for part in parts).lower()).replace(" ", "-"))
    return [link for link in links if "://" not in link], anchors


def test_every_link_leads_to_a_file_and_a_heading():
    pages = {
        page: links_and_anchors(page)
        for pattern in ("*.md", "config/*.md", "docs/**/*.md")
        for page in ROOT.glob(pattern)
    }
    broken = []
    for page, (links, _) in pages.items():
        for link in links:
            path, _, anchor = link.partition("#")
            target = (page.parent / path).resolve() if path else page
            if not target.exists() or (anchor and anchor not in pages[target][1]):
                broken.append(f"{page.relative_to(ROOT)}: {link}")
    assert pages[ROOT / "README.md"][0] and not broken


def test_the_settings_page_is_current():
    script = runpy.run_path(str(ROOT / "docs/write_settings.py"))
    assert script["PAGE"].read_text("utf-8") == script["page"](), "repair it with: python docs/write_settings.py"

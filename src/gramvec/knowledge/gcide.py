"""GCIDE's definitions and synonyms: from the tagged files of GNU or Debian, or from their conversion to JSON."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from gramvec.corpus.archives import members
from gramvec.errors import GramvecError
from gramvec.job import Job
from gramvec.knowledge import webster
from gramvec.knowledge.entries import Entries, Entry, table_of, without_collection
from gramvec.room import MIB, fit

_COMMENT = re.compile(r"<!?--.*?-->", re.DOTALL)
_FIELD = re.compile(
    r"<(?:(p|cs|/cs)>|(ent|hw|def|cd|col|syn|wordforms)>([^<]*+(?:<(?!/\2>|p>)[^<]*+)*+)</\2>(?:\s*<mark>([^<]*))?)"
)
_OBSOLETE, _RARE = re.compile(r"\b(?:obs|archaic)\b", re.IGNORECASE), re.compile(r"\b(?:R\.|[Rr]are)")
_UNTAGGED_COLLOCATION = re.compile(r"([A-Z][\w' -]*?) ?(?:\([^)]*\))?, (.*)")


class _Field(NamedTuple):
    kind: str
    heads: list[str]
    text: str
    mark: str = ""
    of_all_senses: bool = False  # as Webster's synonyms are, in a paragraph of their own


def write_gcide(out: Path, job: Job, *, dictionary: Path) -> None:
    """Stage: GCIDE as entries."""
    fit(job, "reading GCIDE", 200 * MIB)
    read_gcide(dictionary).write(out)


@without_collection()
def read_gcide(path: Path) -> Entries:
    """The counts in `facts` are of fields; a field under two spellings of a headword makes two entries."""
    # The files are ASCII but for a few stray bytes.
    form, fields = "tagged", [field for _, data in members(path, "CIDE.?") for field in _tagged(data.decode("latin-1"))]
    if not fields:
        form, fields = "json", [field for member in members(path, "words_?.json") for field in _converted(*member)]
    if not fields:
        raise GramvecError(f"{path} is not GCIDE in tagged form: it has no entries in files CIDE.A to CIDE.Z")
    spelt = list(dict.fromkeys(head for field in fields for head in field.heads))
    headword = dict(zip(spelt, webster.headwords(spelt), strict=True))
    definitions = iter(webster.definitions(field.text for field in fields if field.kind == "definitions"))
    synonyms = iter(webster.synonyms(field.text for field in fields if field.kind == "synonyms"))
    rows: list[Entry] = []
    senses: Counter[str] = Counter()
    counts = {"definitions": 0, "synonyms": 0}
    for kind, heads, _, mark, of_all_senses in fields:
        label = mark and ("obsolete" if _OBSOLETE.search(mark) else "rare" if _RARE.search(mark) else "")
        if kind == "synonyms":
            items = next(synonyms)
        else:
            text = next(definitions)
            if (other := webster.referred_to(text)) is not None:
                text, label = other, label or "reference"
            items = [text] if text else []
        # An affix such as -ant would pass for a word once its hyphen is gone.
        words = [word for word in dict.fromkeys(map(headword.get, heads)) if word and "-" not in (word[0], word[-1])]
        if items and words:
            counts[kind] += 1
            for word in words:
                senses[key := word.lower()] += kind == "definitions"
                rows.append(Entry(kind, word, 1 if of_all_senses else max(senses[key], 1), label, items))
    return Entries(table_of(rows), {"source": "gcide", "form": form, **counts})


def _tagged(text: str) -> Iterator[_Field]:
    """A headword holds until the next one, over any number of paragraphs. A collocation heads its own senses."""
    heads: list[str] = []
    collocations: list[str] = []
    previous, plain_heads, among_collocations = "", False, False
    for bare, tag, content, mark in _FIELD.findall(_COMMENT.sub("", text)):
        if tag in ("ent", "hw"):
            if previous not in ("ent", "hw"):
                heads, collocations, plain_heads, among_collocations = [], [], tag == "ent", False
            if tag == "ent" or not plain_heads:  # <ent> spells the word plainly, but a few entries have <hw> alone
                heads.append(content)
        elif tag == "col":
            collocations = [*collocations, content] if previous == "col" else [content]
        elif tag in ("def", "cd"):
            of_collocation = collocations and (tag == "cd" or among_collocations)
            yield _Field("definitions", collocations if of_collocation else heads, content, mark)
        elif tag == "syn":
            yield _Field("synonyms", heads, content, of_all_senses=previous == "p")
        elif bare in ("cs", "/cs"):
            among_collocations = bare == "cs"
        previous = bare or tag


def _converted(name: str, data: bytes) -> Iterator[_Field]:
    """The conversion cut some texts short, and left the end of a source note in them."""
    try:
        for word, entry in json.loads(data.replace(b"1913 Webster]", b"")).items():
            for part in entry["pos"]:
                for definition in part["definitions"]:
                    yield _Field("definitions", [word], definition["text"] or "")
                for collocation in part.get("cs", "").split(". -- "):
                    if found := _UNTAGGED_COLLOCATION.match(collocation):
                        yield _Field("definitions", [found[1]], found[2])
                if part.get("syn"):
                    yield _Field("synonyms", [word], part["syn"], of_all_senses=True)
    except ValueError, KeyError, TypeError, AttributeError:
        raise GramvecError(f"{PurePosixPath(name).name} is damaged, or is not GCIDE as JSON") from None

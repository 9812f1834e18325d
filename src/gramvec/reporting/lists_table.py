"""The salience paper's table I: extracted lists, and how much each source of pairs yields."""

from pathlib import Path

import pyarrow.compute as pc

from gramvec.job import Job
from gramvec.knowledge.entries import read_entries
from gramvec.reporting.cells import Record, number
from gramvec.reporting.records import PUBLISHED
from gramvec.reporting.tables import Panel, write_table

EXAMPLES = {"commas": 6, "such as": 2, "include": 2, "like": 1, "and": 2, "or": 1}  # by the rule that found the list
ENTRIES = {"definitions": "GCIDE definitions", "synonyms": "GCIDE synonym entries", "lists": "Lists"}


def salience_lists(
    out: Path, job: Job, *, lists: Path, dictionary: Path, published: dict[str, int], notes: list[str]
) -> None:
    found = read_entries(lists)
    counts = {**read_entries(dictionary).facts, "lists": found.facts["lists"]}
    examples: list[Record] = []
    by_rule = {}
    for rule, wanted in EXAMPLES.items():
        items = found.table.filter(pc.field("label") == rule)["items"]
        by_rule[rule] = len(items)
        for place in evenly_spaced(len(items), wanted):
            examples.append(
                {"entry": "example", "origin": "measured", "rule": rule, "items": ", ".join(items[place].as_py())}
            )
    totals = [
        {"Entries": title, "Measured": number(counts[name]), "Published": number(published[name])}
        for name, title in ENTRIES.items()
    ]
    totals += [{"Entries": f"Lists by the rule “{rule}”", "Measured": number(count)} for rule, count in by_rule.items()]
    panels = [
        Panel("Examples", [{"Rule": example["rule"], "List": example["items"]} for example in examples]),
        Panel("Counts", totals),
    ]
    records = [
        *examples,
        *({"entry": name, "origin": "measured", "count": counts[name]} for name in ENTRIES),
        *({"entry": "lists by rule", "origin": "measured", "rule": rule, "count": n} for rule, n in by_rule.items()),
        *({"entry": name, "origin": PUBLISHED, "count": published[name]} for name in ENTRIES),
    ]
    how = (
        f"The examples are taken at even steps through each rule's lists, with no regard to quality. "
        f"The text has {found.facts['words']:,} words."
        if examples
        else "No list was found. The rules need English text with punctuation."
    )
    write_table(out, "Salience paper, table I: extracted lists", panels, [how, *notes], records)


def evenly_spaced(total: int, wanted: int) -> list[int]:
    """The middle place of each of `wanted` equal stretches."""
    wanted = min(total, wanted)
    return [(2 * stretch + 1) * total // (2 * wanted) for stretch in range(wanted)]

"""The salience paper's table I: extracted lists, and how much each source of pairs yields."""

from collections import Counter
from pathlib import Path

import pyarrow.compute as pc

from gramvec.job import Job
from gramvec.knowledge.entries import read_blocks, read_facts
from gramvec.report.cells import Record, number
from gramvec.report.records import PUBLISHED
from gramvec.report.tables import Panel, write_table
from gramvec.room import MIB, fit

EXAMPLES = {"commas": 6, "such as": 2, "include": 2, "like": 1, "and": 2, "or": 1}  # by the rule that found the list
ENTRIES = {"definitions": "GCIDE definitions", "synonyms": "GCIDE synonym entries", "lists": "Lists"}


def table_lists(
    out: Path, job: Job, *, lists: Path, dictionary: Path, published: dict[str, int], notes: list[str]
) -> None:
    fit(job, "the table of lists", min(12 * lists.stat().st_size, 100 * MIB))
    facts, by_rule = read_facts(lists), Counter(dict.fromkeys(EXAMPLES, 0))
    counts = {**read_facts(dictionary), "lists": facts["lists"]}
    for block in read_blocks(lists):
        by_rule.update({count["values"]: count["counts"] for count in block["label"].value_counts().to_pylist()})
    examples: list[Record] = [
        {"entry": "example", "origin": "measured", "rule": rule, "items": ", ".join(items)}
        for rule, found in _examples(lists, by_rule).items()
        for items in found
    ]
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
        f"The text has {facts['words']:,} words."
        if examples
        else "No list was found. The rules need English text with punctuation."
    )
    write_table(out, "Salience paper, table I: extracted lists", panels, [how, *notes], records)


def _examples(lists: Path, by_rule: Counter[str]) -> dict[str, list[list[str]]]:
    places = {rule: evenly_spaced(by_rule[rule], wanted) for rule, wanted in EXAMPLES.items()}
    found: dict[str, list[list[str]]] = {rule: [] for rule in EXAMPLES}
    for block in read_blocks(lists):
        for rule in EXAMPLES:
            items = block.filter(pc.field("label") == rule)["items"]
            found[rule] += [items[place].as_py() for place in places[rule] if 0 <= place < len(items)]
            places[rule] = [place - len(items) for place in places[rule]]
    return found


def evenly_spaced(total: int, wanted: int) -> list[int]:
    """The middle place of each of `wanted` equal stretches."""
    wanted = min(total, wanted)
    return [(2 * stretch + 1) * total // (2 * wanted) for stretch in range(wanted)]

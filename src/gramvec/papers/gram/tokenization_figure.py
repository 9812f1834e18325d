"""The gram paper's figure 1: the grams that start at each word of a sentence, and the likeliest tokenizations."""

import heapq
from collections.abc import Sequence
from pathlib import Path

from gramvec.corpus.stream import Stream
from gramvec.grams.tokenize import RandomTokenizer
from gramvec.job import Job
from gramvec.papers.gram import boxes
from gramvec.papers.gram.boxes import Box, Diagram
from gramvec.report import figures
from gramvec.room import fit

SHOWN = 5
Choices = Sequence[Sequence[tuple[str, int, float]]]  # for each word: (gram, count, chance)
HOW = (
    "At each word that it reaches, the tokenizer takes one of the grams that start there, with a chance in proportion "
    "to its count times 1, 10 or 13, by its length. A tokenization's chance is the product of those of its grams."
)


def likeliest(choices: Choices, wanted: int) -> list[tuple[float, list[str]]]:
    """The likeliest tokenizations with their exact chances, found from the last word backwards."""
    after: dict[int, list[tuple[float, list[str]]]] = {len(choices): [(1.0, [])]}
    for at in reversed(range(len(choices))):
        paths = [
            (chance * rest, [gram, *tokens])
            for gram, _, chance in choices[at]
            for rest, tokens in after[at + _length(gram)]
            if chance > 0
        ]
        after[at] = heapq.nlargest(wanted, paths)
    return after[0]


def _length(gram: str) -> int:
    return gram.count(" ") + 1


def _box(start: int, gram: str, detail: str = "", known: bool = True) -> Box:
    fill = boxes.PHRASE if " " in gram else boxes.WORD
    return Box(start, _length(gram), gram, fill if known else boxes.UNKNOWN, detail, dashed=not known)


def _percent(chance: float) -> str:
    return f"{chance:.1%}" if chance >= 0.0005 else "<0.1%"


def figure_tokenization(out: Path, job: Job, *, grams: Path, sentence: str, notes: list[str]) -> None:
    fit(job, "tokenizing a sentence", 200 * len(Stream(grams).counts))
    choices = RandomTokenizer(grams).choices(sentence)
    candidates = [(start, *choice) for start, options in enumerate(choices) for choice in options]
    unknown = list(dict.fromkeys(gram for _, gram, count, _ in candidates if not count))
    records = [
        {"row": "candidate", "start": start, "tokens": gram, "count": count, "chance": chance}
        for start, gram, count, chance in candidates
    ]
    drawn = [
        _box(start, gram, f"n = {count:,}\n{_percent(chance)}" if count else "unknown\n ", count > 0)
        for start, gram, count, chance in candidates
    ]
    bands = [
        ("Words" if length == 1 else f"{length}-word grams", [box for box in drawn if box.length == length])
        for length in sorted({box.length for box in drawn})
    ]
    for rank, (chance, tokens) in enumerate(likeliest(choices, SHOWN) if choices else [], 1):
        starts = [sum(map(_length, tokens[:at])) for at in range(len(tokens))]
        row = [_box(start, gram, known=gram not in unknown) for start, gram in zip(starts, tokens, strict=True)]
        bands.append((f"Result {rank}: {_percent(chance)}", row))
        records.append({"row": f"result {rank}", "tokens": " ".join(f"[{gram}]" for gram in tokens), "chance": chance})
    remarks = [f"Not in the vocabulary: {', '.join(unknown)}."] if unknown else []
    if all(box.length == 1 for box in drawn):
        remarks.append("The vocabulary has no phrase of this sentence. The setting gram.sentence names another.")
    with figures.new_figure(1, 1) as figure:
        diagram = Diagram(figure, "Grams with their counts and chances, and the likeliest tokenizations", bands, 0.06)
        diagram.footnote("\n".join(remarks))
        title = "Gram paper, figure 1: tokenization"
        figures.write_figure(out, figure, title, [f"Sentence: {sentence}", HOW, *remarks, *notes], records)

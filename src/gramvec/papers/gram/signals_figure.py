"""The gram paper's figure 3: a sentence's words, n-grams, tags and synsets, and some of their co-occurrences."""

import textwrap
from pathlib import Path

from gramvec.annotation.sentence import Signal, sentence_signals
from gramvec.annotation.tagger import Tagger
from gramvec.annotation.wordnet import WordNet
from gramvec.job import Job
from gramvec.papers.gram import boxes
from gramvec.papers.gram.boxes import Box, Diagram
from gramvec.report import figures
from gramvec.room import MIB, fit

FILLS = {"tag": boxes.TAG, "word": boxes.WORD, "phrase": boxes.PHRASE, "synset": boxes.SYNSET}
BANDS = {  # by kind, length and weight
    "3-word grams": ("phrase", 3, 1),
    "2-word grams": ("phrase", 2, 1),
    "Tags": ("tag", 1, 1),
    "Words": ("word", 1, 1),
    "Synsets": ("synset", 1, 1),
    "Related synsets,\nat weight 0.5": ("synset", 1, 0.5),
}
LINE = "#1f62c9"
RELATED_SHOWN = 3  # for one word; an adjective can have dozens
HOW = (
    "The sentence is annotated by the code that annotates the corpus, and its choices are shown, right or wrong. "
    "Related synsets are hypernyms, similar-to and also-see. All n-grams are shown; a model counts those it keeps."
)


def figure_signals(
    out: Path, job: Job, *, wordnet: Path, tagger: Path, sentence: str, focus: str, disambiguator: str, notes: list[str]
) -> None:
    fit(job, "annotating a sentence", (100 if disambiguator == "lesk" else 300) * MIB)
    signals = sentence_signals(sentence, WordNet.load(wordnet), Tagger.load(tagger), disambiguator=disambiguator)
    words = [signal for signal in signals if signal.kind == "word"]
    source = next((word for word in words if word.token == focus.lower()), words[len(words) // 2])
    beside = source.start + (1 if source is not words[-1] else -1)
    related = [signal for signal in signals if signal.weight < 1]
    hidden = [signal for word in words for signal in [s for s in related if s.start == word.start][RELATED_SHOWN:]]
    shown = {signal: _box(signal) for signal in signals if signal not in hidden}
    targets = [signal for signal in shown if (signal.start, signal.length) == (beside, 1)]
    bands = [
        (name, [box for signal, box in shown.items() if (signal.kind, signal.length, signal.weight) == traits])
        for name, traits in BANDS.items()
    ]
    remarks = [f"Blue lines: co-occurrences of “{source.token}” with the signals of the word beside it."] * bool(
        targets
    )
    if source.token != focus.lower():
        remarks.append(f"“{focus}” is not a word of the sentence.")
    if hidden:
        remarks.append(f"{len(hidden)} more related synsets are not drawn.")
    with figures.new_figure(1, 1) as figure:
        diagram = Diagram(figure, "The signals of a sentence", bands, 0.3)
        for target in targets:
            _link(diagram, shown[source], shown[target])
        diagram.footnote("\n".join(remarks))
        records = [signal._asdict() | {"linked": signal in targets} for signal in signals]
        figures.write_figure(out, figure, "Gram paper, figure 3: synsets and tags as signals", [HOW, *notes], records)


def _box(signal: Signal) -> Box:
    gloss = textwrap.fill(signal.gloss, 20, max_lines=3, placeholder=" ...")
    return Box(signal.start, signal.length, signal.token, FILLS[signal.kind], gloss, dashed=signal.weight < 1)


def _link(diagram: Diagram, source: Box, target: Box) -> None:
    """A line through the gutter between two neighbouring words."""
    first, second = sorted((source, target), key=lambda box: box.start)
    (_, right, first_height), (left, _, second_height) = diagram.places[first], diagram.places[second]
    diagram.axes.plot([right, left], [first_height, second_height], color=LINE, linewidth=1.1, marker="o", markersize=3)

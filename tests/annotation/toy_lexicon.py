"""A small WordNet and tagger in their real file formats, and NLTK's reader as the oracle."""

import json
import random
import warnings
from pathlib import Path

import numpy as np

from gramvec.corpus.stream import END, PUNCTUATION, Stream

# Label: part of speech, lemmas, pointers, gloss. A lemma's senses are in the order of this table.
SYNSETS = {
    "thing": ("n", "thing", "", "whatever there is"),
    "firm": ("n", "bank depository", "@ thing", 'a firm that keeps money and gives loans; "she robbed a bank"'),
    "shore": ("n", "bank riverside", "@ thing + tilt", "land beside a river or other water"),
    "river": ("n", "river", "@ thing", "water that flows to the sea; fish live in it"),
    "money": ("n", "money cash", "@ thing", "what pays for a thing"),
    "engine": ("n", "engine motor_unit", "@ thing", "what moves a car"),
    "goose": ("n", "goose", "@ thing", "a bird of the water"),
    "glasses": ("n", "glasses", "@ thing", "lenses for the eyes"),
    "glass": ("n", "glass", "@ thing", "a cup for water"),
    "paris": ("n", "Paris", "@i thing", "a city on a river"),
    "stop": ("v", "stop halt", "", "cause to end"),
    "delay": ("v", "stall delay", "", 'play for time; "they stall"; "stop stalling"'),
    "stall": ("v", "stall", "@ stop ^ delay", "cause an engine to stop"),
    "tilt": ("v", "bank tilt", "+ shore", "lean in a turn"),
    "cold": ("a", "cold", "& icy ^ dry", "without heat"),
    "icy": ("s", "icy(p) cold", "& cold", "like frozen water"),
    "aloof": ("s", "cold aloof", "& dry", "without love or money"),
    "dry": ("a", "dry", "& aloof", "without water"),
    "coldly": ("r", "coldly", "", "in a cold way"),
}
EXCEPTIONS = {"noun": "geese goose\n", "verb": "stopped stop\n", "adj": "drier dry\n", "adv": ""}
FILE_OF = {"n": "noun", "v": "verb", "a": "adj", "s": "adj", "r": "adv"}
HEADER = "  1 WordNet 3.0 Copyright line, as in the real files  \n"
WORDS = [
    "the",
    "a",
    "of",
    "in",
    "to",
    "bank",
    "banks",
    "river",
    "water",
    "money",
    "loans",
    "engine",
    "engines",
    "geese",
    "glasses",
    "paris",
    "stall",
    "stalling",
    "stopped",
    "cold",
    "colder",
    "dry",
    "coldly",
    "fish",
    "land",
    "car",
    "zork",
]


def write_wordnet(folder: Path) -> Path:
    def line(label, offsets):
        pos, lemmas, pointers, gloss = SYNSETS[label]
        links = [
            f"{symbol} {offsets[to]:08} {SYNSETS[to][0].replace('s', 'a')} {'0101' if symbol == '+' else '0000'}"
            for symbol, to in zip(pointers.split()[::2], pointers.split()[1::2], strict=True)
        ]
        names = [f"{lemma} 0" for lemma in lemmas.split()]
        return " ".join(
            [f"{offsets[label]:08} 00 {pos} {len(names):02x}", *names, f"{len(links):03}", *links, f"| {gloss}  \n"]
        )

    files = {f"{kind}.{part}": HEADER for part in EXCEPTIONS for kind in ("data", "index")}
    offsets, sizes, senses = dict.fromkeys(SYNSETS, 0), dict.fromkeys(EXCEPTIONS, len(HEADER)), {}
    for label, (pos, lemmas, _, _) in SYNSETS.items():
        offsets[label] = sizes[FILE_OF[pos]]
        sizes[FILE_OF[pos]] += len(line(label, offsets))
        for lemma in lemmas.lower().replace("(p)", "").split():
            senses.setdefault((lemma, pos.replace("s", "a")), []).append(label)
    for label, (pos, *_) in SYNSETS.items():
        files[f"data.{FILE_OF[pos]}"] += line(label, offsets)
    files |= {f"{part}.exc": text for part, text in EXCEPTIONS.items()} | {"lexnames": "00 all 1\n", "index.sense": ""}
    for (lemma, pos), labels in sorted(senses.items()):
        places = " ".join(f"{offsets[label]:08}" for label in labels)
        files[f"index.{FILE_OF[pos]}"] += f"{lemma} {pos} {len(labels)} 1 @ {len(labels)} 0 {places}  \n"
        for place, label in enumerate(labels, 1):
            key = f"{lemma}%{'nvars'.index(SYNSETS[label][0]) + 1}:00:{place:02}::"
            files["index.sense"] += f"{key} {offsets[label]:08} {place} {30 if label == 'glass' else 0}\n"
    folder.mkdir(parents=True)
    for name, text in files.items():
        (folder / name).write_bytes(text.encode())
    return folder


def write_tagger(folder: Path) -> Path:
    """Weights under which "bank" and "stall" are verbs or nouns by the tag before them."""
    fixed = {"DT": "the a", "IN": "of in", "TO": "to", "JJ": "cold colder dry", "RB": "coldly", "VBG": "stalling"}
    weights = {
        "bias": {"NN": 1.0},
        "i pref1 P": {"NNP": 9.0},
        "i word stopped": {"VB": 5.0},
        "i word bank": {"VB": 0.5},
        "i word stall": {"VB": 0.5},
        "i-1 tag TO": {"VB": 2.0},
        "i-1 tag NN": {"VB": 0.75},
        "i+2 word river": {"NN": 3.0},
    }
    tagdict = {word: tag for tag, words in fixed.items() for word in words.split()}
    folder.mkdir(parents=True)
    for name, value in {"weights": weights, "tagdict": tagdict, "classes": [*fixed, "NN", "NNP", "VB", "UH"]}.items():
        (folder / f"averaged_perceptron_tagger_eng.{name}.json").write_text(json.dumps(value))
    return folder


def random_ids(seed, size, ends=0.02, marks=0.1):
    """A stream over WORDS; as in a real one, no break follows another."""
    draw, ids = random.Random(seed), []
    while len(ids) < size:
        ids.append(draw.randrange(len(WORDS)))
        if (chance := draw.random()) < ends + marks and len(ids) < size:
            ids.append(END if chance < ends else PUNCTUATION)
    return np.array([*ids[: size - 1], 0, END], np.int32)


def write_stream(folder: Path, ids) -> Path:
    stream = Stream(folder)
    stream.write_vocabulary(WORDS, counts=np.bincount(ids[ids >= 0], minlength=len(WORDS)))
    ids.tofile(stream.ids_file)
    return folder


def nltk_wordnet(folder: Path):
    import nltk
    from nltk.corpus.reader.wordnet import WordNetCorpusReader

    class Reader(WordNetCorpusReader):
        def map_wn(self, version="wordnet"):  # it would look for an installed copy
            return None

    nltk.data.path.append(str(folder))
    with warnings.catch_warnings(action="ignore"):
        return Reader(str(folder), None)


def all_synsets(wordnet):
    return list(map(wordnet.synset, range(len(wordnet))))

"""Texts for the tests of corpus files, and the units that a file gives."""

from gramvec.corpus.given import as_paths
from gramvec.corpus.read import read_text
from gramvec.settings import Model, Reading

UNITS = ["The café, they said, is open.", 'R&D says "no" if a < b.']
TEXT = "\n".join(UNITS)
PARAGRAPHS = [
    "A river leaves the hills and slows down on the well-watered plain, where it drops the sand that it has "
    "carried. Farmers there have always known which fields will flood in spring and which will stay dry.",
    "Short one.",
    "Further on, the town has walls on both banks, and a café stands on each of its seven old bridges. Nobody "
    "remembers who built the first of them, though many families say that it was one of their own.",
] * 4


def units_in(path, raw=False, **reading):
    text = b"".join(read_text([path], Reading(**reading), raw)).decode()
    assert text.endswith("\n") or not text
    return [" ".join(line.split()) for line in text.split("\n") if line.strip()]


def spool_texts(texts, folder):
    return as_paths(texts, folder, Model())[0]

"""WordNet 3.0 from Princeton's database files, with NLTK's synset names, base forms and sense order."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import NamedTuple, Self

from gramvec.corpus.archives import members
from gramvec.errors import GramvecError

PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
HYPERNYM, SIMILAR_TO, ALSO_SEE = "@", "&", "^"  # WordNet's own pointer symbols

_FILES = [form.format(part) for part in PARTS.values() for form in ("data.{}", "index.{}", "{}.exc")]
_ENDINGS = {
    part: [tuple(rule.split(">")) for rule in rules.split()]
    for part, rules in {
        "n": "s> ses>s ves>f xes>x zes>z ches>ch shes>sh men>man ies>y",
        "v": "s> ies>y es>e es> ed>e ed> ing>e ing>",
        "a": "er> est> er>e est>e",
        "r": "",
    }.items()
}
_INFLECTED = {part: tuple(ending for ending, _ in rules) for part, rules in _ENDINGS.items()}
_PART_IN_KEY = dict(zip("12345", "nvara", strict=True))
_SYNSET_LINE = re.compile(r"\d{8} \d\d [nvasr] (?!00)[\da-f]{2} [^|]+\|")
_QUOTED = re.compile(r'"([^"]*)"')


class Synset(NamedTuple):
    name: str  # such as stall.v.07
    pos: str  # n, v, a, r, or s for an adjective satellite
    lemmas: list[str]  # in their own case, with `_` between words
    definition: str
    examples: list[str]


class WordNet:
    """Synsets are numbered from 0 in file order, and parsed only when asked for."""

    def __init__(self, files: dict[str, bytes], origin: str) -> None:
        self._files, self._origin = files, origin
        self._lines: list[str] = []
        self._numbers: dict[str, dict[str, int]] = {}  # by part of speech and offset
        self._index: dict[str, dict[str, str]] = {}
        self._exceptions: dict[str, dict[str, list[str]]] = {}
        with self._checked():
            for pos, part in PARTS.items():
                lines = self._read(f"data.{part}")
                if not (all(map(_SYNSET_LINE.match, lines)) and files[f"data.{part}"].endswith(b"\n")):
                    raise self._damaged()
                # An offset serves as a label, not a position, so line ends do not matter.
                self._numbers[pos] = {line[:8]: number for number, line in enumerate(lines, len(self._lines))}
                self._lines += lines
                self._index[pos] = dict(line.split(" ", 1) for line in self._read(f"index.{part}"))
                self._exceptions[pos] = {row[0]: row[1:] for row in map(str.split, self._read(f"{part}.exc"))}
        self._numbers["s"] = self._numbers["a"]

    @classmethod
    def load(cls, path: Path) -> Self:
        """Read a folder, zip or tar that holds the database files at any depth."""
        folders: dict[PurePosixPath, dict[str, bytes]] = {}
        for name, content in members(path, "*"):
            member = PurePosixPath(name)
            if member.name in (*_FILES, "index.sense"):
                folders.setdefault(member.parent, {})[member.name] = content
        files = max(folders.values(), key=len, default={})
        if missing := [name for name in _FILES if name not in files]:
            raise GramvecError(f"{path} is not a WordNet database: it has no {missing[0]}")
        return cls(files, str(path))

    def __len__(self) -> int:
        return len(self._lines)

    def synset(self, number: int) -> Synset:
        examples = _QUOTED.findall(self.full_gloss(number))
        return Synset(self.name(number), self.pos(number), self.lemmas(number), self.definition(number), examples)

    def name(self, number: int) -> str:
        lemma, pos = self.lemmas(number)[0].lower(), self.pos(number)
        if number not in (senses := self._numbered(lemma, pos)):
            raise self._damaged()
        return f"{lemma}.{pos}.{senses.index(number) + 1:02}"

    def pos(self, number: int) -> str:
        return self._lines[number][12]

    def lemmas(self, number: int) -> list[str]:
        line = self._lines[number]
        size = 2 * int(line[14:16], 16)
        return [lemma.partition("(")[0] for lemma in line[17:].split(" ", size)[:size:2]]  # without marks like (ip)

    def definition(self, number: int) -> str:
        return _QUOTED.sub("", self.full_gloss(number)).strip().strip("; ")

    def full_gloss(self, number: int) -> str:
        """The definition and the quoted examples."""
        return self._lines[number].partition("|")[2]

    def number(self, name: str) -> int:
        """The number of a synset such as `stall.v.07`."""
        if found := re.fullmatch(r"(.+)\.([nvasr])\.(\d{1,3})", name.lower()):
            senses, place = self._numbered(found[1], found[2]), int(found[3])
            if 1 <= place <= len(senses):
                return senses[place - 1]
        raise GramvecError(f"WordNet has no synset {name!r}")

    def gloss(self, name: str) -> str:
        """The definition of a synset such as `stall.v.07`."""
        return self.definition(self.number(name))

    def pointers(self, number: int) -> list[tuple[str, int, bool]]:
        """Each link from a synset: its symbol, its target, and whether it joins whole synsets, not single lemmas."""
        fields = self._lines[number].partition("|")[0].split()
        try:
            start = 5 + 2 * int(fields[3], 16)
            return [
                (fields[at], self._numbers[fields[at + 2]][fields[at + 1]], fields[at + 3] == "0000")
                for at in range(start, start + 4 * int(fields[start - 1]), 4)
            ]
        except ValueError, LookupError:
            raise self._damaged() from None

    def related(self, number: int, *symbols: str) -> list[int]:
        """The synsets that these kinds of pointer reach from a whole synset, each once."""
        return list(dict.fromkeys(to for symbol, to, whole in self.pointers(number) if whole and symbol in symbols))

    def base_forms(self, word: str, pos: str) -> list[str]:
        """WordNet's morphy: the lemmas of which a lower-case word may be a form, itself first."""
        index, forms = self._index[pos], self._exceptions[pos].get(word)
        if forms is None:
            if not word.endswith(_INFLECTED[pos]):  # most words; worth a short cut
                return [word] if word in index else []
            forms = [word[: -len(ending)] + base for ending, base in _ENDINGS[pos] if word.endswith(ending)]
        return [form for form in dict.fromkeys([word, *forms]) if form in index]

    def lemma_senses(self, lemma: str, pos: str) -> list[int]:
        """The synsets of exactly this lower-case lemma, commonest first. `a` includes satellites."""
        if lemma not in self._index[pos]:
            return []
        fields, numbers = self._index[pos][lemma].split(), self._numbers[pos]
        try:
            return [numbers[offset] for offset in fields[-int(fields[1]) :]]
        except ValueError, LookupError:
            raise self._damaged() from None

    def senses(self, word: str, parts: str = "nvar") -> list[int]:
        """The synsets of each base form of a word or phrase, as NLTK's `synsets` lists them."""
        word = word.lower().replace(" ", "_")
        return [sense for pos in parts for form in self.base_forms(word, pos) for sense in self.lemma_senses(form, pos)]

    def sense_keys(self) -> Iterator[tuple[str, int, int]]:
        """Each key such as `art%1:09:00::`, its synset, and how often WordNet's own tagged texts use it."""
        if "index.sense" not in self._files:
            raise GramvecError(f"{self._origin} has no index.sense, which holds WordNet's sense keys and counts")
        with self._checked():
            for key, offset, _, count in map(str.split, self._read("index.sense")):
                yield key, self._numbers[_PART_IN_KEY[key[key.index("%") + 1]]][offset], int(count)

    def _numbered(self, lemma: str, pos: str) -> list[int]:
        """The senses that a name's number counts. NLTK counts satellites among themselves."""
        if pos == "s":
            return [sense for sense in self.lemma_senses(lemma, "a") if self.pos(sense) == "s"]
        return self.lemma_senses(lemma, pos)

    def _read(self, name: str) -> list[str]:
        """Lines without the licence, which is indented."""
        return [line for line in self._files[name].decode("utf-8-sig").splitlines() if line[:1].strip()]

    @contextmanager
    def _checked(self) -> Iterator[None]:
        try:
            yield
        except ValueError, LookupError:
            raise self._damaged() from None

    def _damaged(self) -> GramvecError:
        return GramvecError(f"{self._origin} is damaged: its files are cut short or do not belong together")

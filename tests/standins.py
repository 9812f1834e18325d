"""A small generated language, written in the real format of each source of the papers study."""

import bz2
import hashlib
import itertools
import json
import random
import re
import zipfile

TOPICS = {
    "animals": "dog cat horse cow sheep goat tiger lion wolf bird",
    "vehicles": "car truck engine train boat bus wheel road ship plane",
    "food": "bread cheese apple rice soup milk sugar butter meat acids",
    "money": "bank loan price market coin tax debt trade profit wage",
}
NOUNS = {noun: topic for topic, nouns in TOPICS.items() for noun in nouns.split()}
VERBS = ["give up", "quit", "step down", "pull out", "drop out", "back down", "see", "need", "find", "like"]
FORMS = [
    "The {0} and the {1} {verb} near the {2}.",
    "We saw a {0}, a {1}, a {2} and a {3}.",
    "Things such as {0}, {1} and {2} {verb} in the cold.",
    "According to the president of the United States, the {0} engines {verb} with the {1}.",
    "The central bank kept stalling the {0} or {1}.",
]


def paragraphs(count, seed=0):
    rng = random.Random(seed)
    for _ in range(count):
        nouns = rng.choice(list(TOPICS.values())).split()
        yield " ".join(rng.choice(FORMS).format(*rng.sample(nouns, 4), verb=rng.choice(VERBS)) for _ in range(4))


def write_site(site):
    """Fill a web server's folder. Returns each source's path in it."""
    _write_dump(site / "enwiki/20240801")
    westbury = "".join(f"Title.\n{text}\n\n---END.OF.DOCUMENT---\n\n" for text in paragraphs(1500, seed=4))
    (site / "WestburyLab.wikicorp.201004.txt.bz2").write_bytes(bz2.compress(westbury.encode()))
    _zip(site / "text8.zip", {"text8": " " + " ".join(re.findall("[a-z]+", " ".join(paragraphs(1000, 5)).lower()))})
    (site / "UKWAC-1.xml.bz2").write_bytes(bz2.compress(_vertical().encode("latin-1")))
    _zip(site / "glove.6B.zip", {f"glove.6B.{dim}d.txt": _glove(dim) for dim in (50, 100, 300)})
    _zip(site / "glove.840B.300d.zip", {"glove.840B.300d.txt": _glove(300)})
    _zip(site / "trees.zip", {f"trees/{split}.txt": _trees(split) for split in ("train", "dev", "test")})
    pairs = [(a, b, 1 + 8 * (NOUNS[a] == NOUNS[b])) for a, b in list(itertools.combinations(NOUNS, 2))[::7]]
    (site / "pairs.txt").write_text("".join(f"{a}\t{b}\t{score}\n" for a, b, score in pairs))
    bird = "".join(f"central bank\t{noun}\t{0.1 + 0.8 * (topic == 'money')}\n" for noun, topic in NOUNS.items())
    (site / "BiRD.txt").write_text("term1\tterm2\trelatedness score\n" + bird)
    (site / "questions.txt").write_text(": family\ndog cat car truck\n: gram1-plural\nbread rice coin loan\n")

    similarity = "mc-30 men men-dev men-test mturk-287 mturk-771 rg-65 rw-stanford simlex-999 verb-143 yp-130"
    return {
        **dict.fromkeys([*similarity.split(), "ws-353-all", "ws-353-rel", "ws-353-sim"], "pairs.txt"),
        **dict.fromkeys(["google-analogies", "phrase-analogies", "msr-analogies"], "questions.txt"),
        **dict.fromkeys(["glove-6b-50d", "glove-6b-100d", "glove-6b-300d"], "glove.6B.zip"),
        "glove-840b-300d": "glove.840B.300d.zip",
        "bird": "BiRD.txt",
        "sst": "trees.zip",
        "text8": "text8.zip",
        "ukwac": "UKWAC-1.xml.bz2",
        "westbury": "WestburyLab.wikicorp.201004.txt.bz2",
    }


def _write_dump(folder):
    folder.mkdir(parents=True)
    files = {}
    for part in (1, 2, 3):
        pages = "".join(
            f"  <page>\n    <title>Page {page}</title>\n    <ns>0</ns>\n    <id>{page}</id>\n    <revision>\n"
            f'      <id>1</id>\n      <text xml:space="preserve">{{{{stub}}}}\n{text.replace("dog", "[[Dog|dog]]")}'
            "</text>\n    </revision>\n  </page>\n"
            for page, text in enumerate(paragraphs(500, seed=part), start=500 * part)
        )
        xml = (
            '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">\n'
            "  <siteinfo>\n    <dbname>enwiki</dbname>\n    <base>https://example.org/wiki/Main_Page</base>\n"
            f"  </siteinfo>\n{pages}</mediawiki>\n"
        )
        name = f"enwiki-20240801-pages-articles{part}.xml-p{500 * part}p{500 * part + 499}.bz2"
        (folder / name).write_bytes(packed := bz2.compress(xml.encode()))
        files[name] = {"size": len(packed), "url": f"/enwiki/20240801/{name}", "sha1": hashlib.sha1(packed).hexdigest()}
    status = {"version": "0.8", "jobs": {"articlesdump": {"status": "done", "files": files}}}
    (folder / "dumpstatus.json").write_text(json.dumps(status))


def _vertical():
    tags = {",": ",", ".": "SENT", "and": "CC", "or": "CC", "a": "DT", "the": "DT", "such": "JJ", "as": "IN"}
    lines = []
    for number, text in enumerate(paragraphs(300, seed=6)):
        lines.append(f'<text id="ukwac:page{number}">')
        for sentence in re.findall(r"[^.]+\.", text):
            words = re.findall(r"\w+|[,.]", sentence)
            rows = (f"{word}\t{'NN' if word in NOUNS else tags.get(word.lower(), 'VV')}\t{word}" for word in words)
            lines += ["<s>", *rows, "</s>"]
        lines.append("</text>")
    return "\n".join(lines) + "\n"


def _glove(dim):
    """Nouns of one topic lie together."""
    rng = random.Random(dim)
    centers = {topic: [rng.gauss(0, 1) for _ in range(dim)] for topic in TOPICS}
    rows = ([noun, *(f"{x + rng.gauss(0, 0.3):.4f}" for x in centers[topic])] for noun, topic in NOUNS.items())
    return "".join(" ".join(row) + "\n" for row in rows)


def _trees(split):
    rng = random.Random(split)
    labelled = ((list(TOPICS).index(NOUNS[noun]), noun) for noun in rng.choices(list(NOUNS), k=60))
    return "".join(f"({label} (2 the) ({label} {noun}))\n" for label, noun in labelled)


def _zip(path, members):
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)

"""Time and memory of reading the same English text in each format, at two sizes, and beside another checkout."""

import argparse
import html
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pandas as pd

from benchmarks.harness import data_folder, scratch, write_rows
from gramvec.corpus.read import read_documents
from gramvec.settings import Reading

# Runs in a process of its own, on whichever gramvec is first on the path. The first reading loads the kernels.
_READ = """
import sys, tempfile, time
from pathlib import Path
from gramvec.corpus.encode import encode_part
from gramvec.corpus.folders import corpus_files
from gramvec.corpus.gather import gather_stream
from gramvec.job import Job
from gramvec.room import watching_memory
from gramvec.settings import Reading

def read(corpus):
    with tempfile.TemporaryDirectory(dir=corpus.parent) as folder:
        part, job, began = Path(folder, "part"), Job(1, 450 << 20), time.perf_counter()
        files = [file.path for file in corpus_files([corpus], Reading())]
        encode_part(part, job, files=files, reading=Reading(), normalize="words")
        gather_stream(Path(folder, "stream"), job, parts=[part], normalize="words", max_tokens=None)
        return time.perf_counter() - began

with watching_memory() as usage:
    read(Path(sys.argv[1]))
    print(min(read(Path(sys.argv[2])) for _ in range(2)), usage.peak >> 20)
"""
_LINE = re.compile(r"(.{1,72})(?:(?<=\w-)| +|$)")


def write_formats(articles: list[str], folder: Path) -> dict[str, Path]:
    """A table has a paragraph a row, and a folder an article a file."""
    paragraphs = [line for article in articles for line in article.split("\n") if line.strip()]
    table = pd.DataFrame({"id": range(len(paragraphs)), "text": paragraphs})
    texts = {
        "plain.txt": "\n".join(paragraphs),
        "wrapped.txt": "\n".join(_LINE.sub("\\1\n", line) for line in paragraphs),
        "wiki_00": "".join(f'<doc id="1" url="u" title="t">\n{article}\n</doc>\n' for article in articles),
        "table.csv": table.to_csv(index=False),
        "lines.jsonl": table.to_json(orient="records", lines=True),
        "array.json": json.dumps(table.to_dict("records"), indent=1),
        "page.html": "".join(f"<p>{html.escape(line, quote=False)}</p>\n" for line in paragraphs),
        **{f"folder/{number}.txt": article for number, article in enumerate(articles)},
    }
    (folder / "folder").mkdir(parents=True)
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")
    table.to_parquet(folder / "table.parquet")
    return {path.name: path for path in sorted(folder.iterdir())}


def measure(first: Path, corpus: Path, source: Path | None = None) -> tuple[float, int]:
    environment = {**os.environ, "PYTHONPATH": str(source)} if source else None
    printed = subprocess.check_output([sys.executable, "-c", _READ, first, corpus], env=environment).split()
    return round(float(printed[0]), 2), int(printed[1])


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.reading", description=__doc__)
    parser.add_argument("--against", type=Path, metavar="SRC", help="the src folder of another checkout")
    against = parser.parse_args().against
    articles = [
        found.text for found in read_documents([data_folder() / "corpora/enwiki-2015/part-00.txt.xz"], Reading())
    ]
    rows = []
    with scratch() as folder:
        first, small, large = (write_formats(articles[::step], folder / str(step)) for step in (1000, 10, 1))
        for name in large:
            measured = {"0.8M": measure(first[name], small[name]), "8M": measure(first[name], large[name])}
            if against:
                measured["8M, other"] = measure(first[name], large[name], against)
            rows.append({"format": name})
            for size, (seconds, peak) in measured.items():
                rows[-1] |= {f"{size} s": seconds, f"{size} MiB": peak}
    write_rows("reading", rows)


if __name__ == "__main__":
    main()

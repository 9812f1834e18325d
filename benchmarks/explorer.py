"""How soon a report opens in Chromium, and how soon the explorer answers on 400,000 vectors of 300 dimensions."""

import argparse
import shutil
import statistics
import sys
from pathlib import Path
from typing import Any

import numpy as np
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.harness import scratch, timed_command, write_rows
from gramvec.vectors.vectors import Vectors

TOKENS, DIM, TOPICS = 400_000, 300, 2000
_ANSWERED = """async () => {
    do await new Promise(requestAnimationFrame);
    while (document.querySelector("#explorer[aria-busy=false]") === null);
    await new Promise((resume) => setTimeout(resume)); // after that frame is painted
    return performance.now() / 1000;
}"""
_ASK = f"""async (query) => {{
    const began = performance.now() / 1000;
    location.hash = "explore?" + new URLSearchParams(query);
    await new Promise((resume) => addEventListener("hashchange", resume, {{ once: true }}));
    return await ({_ANSWERED})() - began;
}}"""


def generated_model() -> Vectors:
    """Made-up words around topics, so that near neighbours are as crowded as in a trained model."""
    random = np.random.default_rng(0)
    matrix = random.standard_normal((TOKENS, DIM), np.float32)
    matrix += random.standard_normal((TOPICS, DIM), np.float32)[random.integers(TOPICS, size=TOKENS)]
    letters = random.integers(ord("a"), ord("z") + 1, (2 * TOKENS, 8), np.uint8)
    return Vectors(list(dict.fromkeys(row.tobytes().decode() for row in letters))[:TOKENS], matrix)


def opened(browser: Browser, path: Path) -> tuple[Page, float]:
    """A new tab, and the seconds until the whole file is read and the explorer shows its first answer."""
    page = browser.new_page(offline=True)
    page.goto(path.absolute().as_uri(), timeout=0)
    return page, page.evaluate(_ANSWERED)


def summary(task: str, seconds: list[float], path: Path) -> dict[str, Any]:
    times = {"median_s": round(statistics.median(seconds), 3), "slowest_s": round(max(seconds), 3)}
    return {"task": task, "runs": len(seconds), **times, "page_mb": round(path.stat().st_size / 1e6)}


def report_row(browser: Browser, report: Path) -> dict[str, Any]:
    seconds = []
    for _ in range(5):
        page, taken = opened(browser, report)
        seconds.append(taken)
        page.close()
    return summary("open the report", seconds, report)


def large_rows(browser: Browser, folder: Path) -> list[dict[str, Any]]:
    model, file, path = generated_model(), folder / "large.safetensors", folder / "large.html"
    model.save(file)
    writing = timed_command(sys.executable, "-m", "gramvec", "explore", file, "-o", path)
    page, opening = opened(browser, path)
    terms = model.tokens[1000::20_000]
    queries = {
        "neighbours and map": [{"term": term} for term in terms],
        "analogy": [{"view": "analogy", "a": terms[0], "b": terms[1], "c": term} for term in terms[2:12]],
        "suggestions for a typo": [{"term": f"{term}x"} for term in terms[:10]],
    }
    return [
        summary("write the large page", [writing.seconds], path),
        summary("open the large page", [opening], path),
        *(summary(task, [page.evaluate(_ASK, query) for query in some], path) for task, some in queries.items()),
    ]


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.explorer", description=__doc__)
    parser.add_argument("report", nargs="?", type=Path, default=Path("results/demo/report.html"))
    report, chromium = parser.parse_args().report, shutil.which("chromium") or shutil.which("chromium-browser")
    if not report.is_file() or not chromium:
        sys.exit(f"This needs Chromium on the PATH, and {report}, which `make` writes.")
    with sync_playwright() as driver, scratch() as folder:
        browser = driver.chromium.launch(executable_path=chromium)
        write_rows("explorer", [report_row(browser, report), *large_rows(browser, folder)])


if __name__ == "__main__":
    main()

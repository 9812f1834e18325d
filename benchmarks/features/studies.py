"""Whole studies. The small one is the demo, and the large one both papers on 65M words."""

import os
import shutil
from collections.abc import Iterator

from benchmarks.harness import GRAMVEC, RESULTS, THREADS, Timing, timed_command
from benchmarks.inputs import Inputs
from benchmarks.interfaces import Row
from gramvec.files import cache_folder


def study(inputs: Inputs) -> Iterator[Row]:
    name, cache = "demo" if inputs.size == "small" else "sample", inputs.folder / "cache"
    shutil.copytree(cache_folder() / "downloads", cache / "downloads")

    def run(*targets: str) -> Timing:
        options = ["--cores", THREADS, "--configfile", f"config/{name}.yaml"]
        environment = os.environ | {"GRAMVEC_CACHE": str(cache)}
        return timed_command(GRAMVEC, "run", *targets, *options, cwd=inputs.folder, env=environment)

    run("sources")
    whole, results = run(), inputs.folder / "results" / name
    disk = sum(file.stat().st_size for file in results.rglob("*"))
    note = f"with compiling; {whole.peak_mib / 1024:.1f} GiB of memory, {disk / 2**30:.1f} GiB of disk"
    yield Row(f"The study `{name}`", workflow=whole, note=note)
    yield Row("The same, with nothing to do", workflow=run())
    shutil.copytree(results, RESULTS / name, ignore=shutil.ignore_patterns("work", "vectors"), dirs_exist_ok=True)
    shutil.rmtree(results)


FEATURES = [study]

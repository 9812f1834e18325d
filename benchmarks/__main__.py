"""Time every feature through each interface, beside its fastest peer, and write them into docs/performance.md."""

import argparse
import csv

from benchmarks.features import annotating, reusing, studies, training, using
from benchmarks.harness import RESULTS, scratch, write_rows
from benchmarks.inputs import SIZES, Inputs
from benchmarks.page import write_page

FEATURES = {
    feature.__name__: feature
    for module in (training, using, reusing, annotating, studies)
    for feature in module.FEATURES
}


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=FEATURES, help="the other rows stay as they were last measured")
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=SIZES)
    options, rows = parser.parse_args(), []
    if (kept := RESULTS / "features.csv").exists() and (options.only or options.sizes != SIZES):
        rows = list(csv.DictReader(kept.read_text(encoding="utf-8").splitlines()))
    for size in options.sizes:
        with scratch() as folder:
            inputs = Inputs(size, folder)
            for name in options.only or FEATURES:
                new = [{"feature": name, "size": size, **row.record()} for row in FEATURES[name](inputs)]
                rows = [row for row in rows if (row["feature"], row["size"]) != (name, size)] + new
                rows.sort(key=lambda row: (SIZES.index(row["size"]), list(FEATURES).index(row["feature"])))
                write_rows("features", rows, shown=new)
    if {(row["feature"], row["size"]) for row in rows} >= {(name, size) for name in FEATURES for size in SIZES}:
        write_page(rows)


if __name__ == "__main__":
    main()

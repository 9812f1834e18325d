"""Time every feature through each interface, beside its fastest peer, and write them into docs/performance.md."""

import argparse

from benchmarks.features import annotating, reusing, studies, training, using
from benchmarks.harness import processor, scratch, show_rows
from benchmarks.inputs import SIZES, Inputs
from benchmarks.page import read_figures, write_page

FEATURES = {
    feature.__name__: feature
    for module in (training, using, reusing, annotating, studies)
    for feature in module.FEATURES
}


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=FEATURES, help="the other rows stay as they were last measured")
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=SIZES)
    options, rows = parser.parse_args(), read_figures()
    for size in options.sizes:
        with scratch() as folder:
            inputs = Inputs(size, folder)
            for name in options.only or FEATURES:
                context = {"feature": name, "size": size, "processor": processor()}
                show_rows(new := [context | row.record() for row in FEATURES[name](inputs)])
                rows = list({(row["task"], row["size"]): row for row in rows + new}.values())
                rows.sort(key=lambda row: (list(FEATURES).index(row["feature"]), row["size"]))
                write_page(rows)


if __name__ == "__main__":
    main()

"""Measure comparisons: whether their uncertainty is honest, what they find, and what they cost."""

import argparse
from pathlib import Path

from benchmarks.comparing import calibration, costs, detection
from benchmarks.harness import scratch, write_rows

PARTS = {
    "halves": calibration.halves,
    "coverage": calibration.coverage,
    "planted": detection.planted,
    "ratings": detection.ratings,
    "speed": costs.speed,
    "growth": costs.growth,
}


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.comparing", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--work", type=Path, help="a folder that keeps the trained models from run to run")
    options = parser.parse_args()
    with scratch() as folder:
        for name in options.only:
            write_rows(f"comparing-{name}", list(PARTS[name](options.work or folder)))


if __name__ == "__main__":
    main()

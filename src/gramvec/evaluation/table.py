"""Writing a table of scores."""

from pathlib import Path

import pandas as pd


def write_scores(table: pd.DataFrame, out: Path) -> None:
    """The same bytes on any system."""
    table.round(6).to_csv(out, index=False, lineterminator="\n", encoding="utf-8")

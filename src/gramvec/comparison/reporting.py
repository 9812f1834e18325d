"""The last stage of a comparison in a study."""

from pathlib import Path

from gramvec.comparison.results import Comparison
from gramvec.job import Job
from gramvec.report.comparison_page import write_comparison_page


def report_comparison(out: Path, job: Job, *, state: Path) -> None:
    """Stage: report.html."""
    write_comparison_page(Comparison(state.parent), out)

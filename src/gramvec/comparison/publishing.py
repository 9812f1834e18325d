"""A comparison's report, and its copy in the folder that a user names."""

from pathlib import Path

from gramvec.comparison.contrast import write_frame
from gramvec.comparison.stored import ABOUT, REPORT, SHIFTS, STATE, copy_parts
from gramvec.errors import GramvecError
from gramvec.files import OWN_MARK, atomic, own_folder, remove, remove_partials
from gramvec.report.comparison_page import Compared, write_comparison_page


def check_folder(folder: Path) -> None:
    """Only an earlier comparison may be replaced."""
    if folder.exists() and not folder.is_dir():
        raise GramvecError(f"{folder} is a file, but a comparison is written to a folder")
    if folder.is_dir() and not (folder / STATE / ABOUT).exists():
        others = [path.name for path in folder.iterdir() if not path.name.startswith(".")]
        if others and not (folder / STATE / OWN_MARK).exists():
            raise GramvecError(f"{folder} holds other files, such as {min(others)}; name a new or empty folder")


def publish(source: Path, comparison: Compared, folder: Path) -> None:
    check_folder(folder)
    remove_partials(own_folder(folder) / SHIFTS)
    with atomic(folder / SHIFTS) as shifts:
        write_frame(shifts, comparison.shifts())
        copy_parts(source, shifts.parent)
        write_comparison_page(comparison, shifts.with_name(REPORT))
        remove(folder / f"{REPORT}.models")  # an earlier, larger comparison's

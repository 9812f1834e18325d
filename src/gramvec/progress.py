"""Messages and progress bars, both on stderr."""

import logging
from typing import Any, NoReturn

from tqdm import tqdm

log = logging.getLogger("gramvec")


def progress(description: str, total: float | None, unit: str) -> "tqdm[NoReturn]":
    """A bar that shows only on a terminal, and only when messages are wanted."""
    options: dict[str, Any] = {"disable": None if log.isEnabledFor(logging.INFO) else True}
    return tqdm(desc=description, total=total, unit=f" {unit}", unit_scale=True, leave=False, **options)

"""Messages and progress bars, both on stderr."""

import logging
import sys
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Any, NoReturn

if TYPE_CHECKING:
    from tqdm import tqdm

log = logging.getLogger("gramvec")


def progress(description: str, total: float | None, unit: str) -> "tqdm[NoReturn]":
    """A bar that shows only on a terminal, and only when messages are wanted."""
    from tqdm import tqdm  # slow to import, and most commands draw no bar

    options: dict[str, Any] = {"disable": None if log.isEnabledFor(logging.INFO) else True}
    return tqdm(desc=description, total=total, unit=f" {unit}", unit_scale=True, leave=False, **options)


def messages_above_bars() -> AbstractContextManager[None]:
    """Keeps a message from landing inside a bar."""
    if not (sys.stderr and sys.stderr.isatty()):
        return nullcontext()
    from tqdm.contrib.logging import logging_redirect_tqdm  # slow to import

    return logging_redirect_tqdm([log])

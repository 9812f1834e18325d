"""Messages and progress bars, both on stderr."""

import logging
import sys
import threading
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from typing import TYPE_CHECKING, Any, NoReturn

if TYPE_CHECKING:
    from tqdm import tqdm

log = logging.getLogger("gramvec")


def progress(description: str, total: float | None, unit: str) -> tqdm[NoReturn]:
    """A bar that shows only on a terminal, and only when messages are wanted."""
    options: dict[str, Any] = {"disable": None if log.isEnabledFor(logging.INFO) else True}
    return _bar_class()(desc=description, total=total, unit=f" {unit}", unit_scale=True, leave=False, **options)


@cache
def _bar_class() -> type[tqdm[NoReturn]]:
    """tqdm's own lock is one between processes, for which Python starts a helper process."""
    from tqdm import tqdm  # slow to import, and most commands draw no bar

    class Bar(tqdm):
        pass

    Bar.set_lock(threading.RLock())
    return Bar


def messages_above_bars() -> AbstractContextManager[None]:
    """Keeps a message from landing inside a bar."""
    if not (sys.stderr and sys.stderr.isatty()):
        return nullcontext()
    from tqdm.contrib.logging import logging_redirect_tqdm  # slow to import

    return logging_redirect_tqdm([log], _bar_class())

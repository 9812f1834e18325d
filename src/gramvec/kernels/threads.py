"""Running kernels on several threads."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor

_worker = threading.local()  # `given_up`: an event for each `in_order` that this thread works for


def stop_if_given_up() -> None:
    """Ctrl-C reaches only the main thread. Long work on any other calls this, to end when nobody waits for it."""
    if any(event.is_set() for event in getattr(_worker, "given_up", ())):
        raise CancelledError


def in_order[Item, Result](work: Callable[[Item], Result], items: Iterable[Item], threads: int) -> Iterator[Result]:
    """Map over items on threads, in order, with only a few results waiting in memory."""
    events = (*getattr(_worker, "given_up", ()), threading.Event())
    pool = ThreadPoolExecutor(threads, initializer=setattr, initargs=(_worker, "given_up", events))
    try:
        waiting: deque[Future[Result]] = deque()
        for item in items:
            stop_if_given_up()
            waiting.append(pool.submit(work, item))
            if len(waiting) > threads + 1:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        events[-1].set()
        pool.shutdown(cancel_futures=True)


def in_slices(work: Callable[[slice], object], count: int, size: int, threads: int) -> None:
    """Work on `count` places in slices of `size`, on threads."""
    deque(in_order(work, (slice(first, first + size) for first in range(0, count, size)), threads), maxlen=0)


class Team:
    """Threads that keep their numbers from call to call, and so their cores' caches. The caller is number 0."""

    def __init__(self, size: int) -> None:
        self._others = [ThreadPoolExecutor(1) for _ in range(size - 1)]

    def __enter__(self) -> Team:
        return self

    def __exit__(self, *_: object) -> None:
        for other in self._others:
            other.shutdown()

    def each[Item, Result](self, work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
        """Work on all items at the same time; there is at most one for each thread."""
        started = [self._others[thread].submit(work, item) for thread, item in enumerate(items[1:])]
        return [work(items[0]), *(other.result() for other in started)]

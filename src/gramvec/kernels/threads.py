"""Running kernels on several threads."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def in_order(work: Callable[[Item], Result], items: Iterable[Item], threads: int) -> Iterator[Result]:
    """Map over items on threads, in order, with only a few results waiting in memory."""
    with ThreadPoolExecutor(threads) as pool:
        waiting: deque[Future[Result]] = deque()
        for item in items:
            waiting.append(pool.submit(work, item))
            if len(waiting) > threads + 1:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


def together(pool: ThreadPoolExecutor, work: Callable[[int], object], threads: int) -> None:
    """Call `work(thread)` on this thread and on others of the pool, and wait for them all."""
    others = [pool.submit(work, thread) for thread in range(1, threads)]
    work(0)
    for other in others:
        other.result()

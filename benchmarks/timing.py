"""How every benchmark is timed and reported."""

import time
from collections.abc import Callable
from typing import NamedTuple


class Row(NamedTuple):
    """One line of the table. ``ours`` and ``theirs`` are in ``unit``; less is better."""

    work: str
    unit: str
    ours: float
    peer: str = ""
    theirs: float | None = None


def seconds(work: Callable[[], object], repeats: int = 3, *, warm_up: bool = True) -> float:
    """The best wall time of a few runs."""
    if warm_up:
        work()
    timings = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        timings.append(time.perf_counter() - started)
    return min(timings)

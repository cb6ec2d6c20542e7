"""How every benchmark is timed and reported."""

import time
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple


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


def print_table(caption: str | None, rows: Iterable[dict[str, Any]]) -> None:
    """Print rows as a Markdown table, as they come."""
    print(f"\n{caption}\n")
    for position, row in enumerate(rows):
        if not position:
            print(f"| {' | '.join(row)} |\n|---|{'--:|' * (len(row) - 1)}")
        print(f"| {' | '.join(map(str, row.values()))} |", flush=True)

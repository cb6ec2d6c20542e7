"""Runs independent tasks on threads or on any executor, with a progress bar and a prompt Ctrl-C."""

import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from itertools import islice
from typing import Any, TypeVar

from ..checks import whole
from ..errors import InputError

T = TypeVar("T")
QUIET_SECONDS = 2.0
EXECUTOR_BACKLOG = 256

_current = threading.local()


class _Task:
    def __init__(self, stop: threading.Event) -> None:
        self.stop, self.done = stop, 0.0

    def run(self, work: Callable[[], T]) -> T:
        _current.task = self
        return work()


def checkpoint(done: float) -> None:
    """Call from a long task a few times a second, with the share of it that is done. Ends it after Ctrl-C."""
    if task := getattr(_current, "task", None):
        if task.stop.is_set():
            raise CancelledError
        task.done = done


def run_tasks(
    tasks: Iterable[Callable[[], T]], count: int, *, threads: int | None, executor: Any, label: str
) -> Iterator[T]:
    """Yield each task's result, in order. Only a few tasks are made and held at a time.

    Tasks must pickle, and must be cut and seeded without regard to ``threads``, so that results do not depend on it.
    """
    from tqdm import tqdm

    if hasattr(executor, "get_executor"):  # a Dask client
        executor = executor.get_executor(pure=False)
    if not isinstance(executor, Executor | None):
        raise InputError(f"executor must be a concurrent.futures executor or a Dask client; found {executor!r:.80}.")
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    workers = cores if threads is None else whole(threads, "threads", 1, 1024)
    stop = threading.Event()
    running: deque[tuple[Future[T], _Task]] = deque()
    shape = "{desc} {percentage:3.0f}%|{bar}| {elapsed}<{remaining}"
    with ExitStack() as stack:
        pool = executor or ThreadPoolExecutor(workers)
        if not executor:
            stack.callback(pool.shutdown, wait=False)  # after Ctrl-C, a thread may still be compiling
        bar = stack.enter_context(
            tqdm(
                total=count,
                desc=label,
                delay=QUIET_SECONDS,
                leave=False,
                bar_format=shape,
                miniters=0,
                mininterval=0.25 if sys.stderr and sys.stderr.isatty() else QUIET_SECONDS,
                file=sys.stderr,
            )
        )
        backlog, waiting, finished = EXECUTOR_BACKLOG if executor else 4 * workers, iter(tasks), 0
        try:
            while True:
                for work in islice(waiting, backlog - len(running)):
                    task = _Task(stop)
                    running.append((pool.submit(work) if executor else pool.submit(task.run, work), task))
                if not running:
                    return
                if wait([running[0][0]], timeout=0.1).done:
                    finished += 1
                    yield running.popleft()[0].result()
                bar.update(min(count, finished + sum(task.done for _, task in running)) - bar.n)
        finally:
            stop.set()
            for future, _ in running:
                future.cancel()

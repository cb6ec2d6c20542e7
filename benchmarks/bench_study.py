"""A mail study in a file, on simulated frames of six columns, with 24 strata and six offers.

Each size runs in a new process, after a small warm-up. Memory is that process's peak, the frame included. The budget
grows with the frame, so that about a fifth of it is invited. Where a figure stands beside a frame a tenth the size, a
ratio of 0.1 is linear growth.
"""

import multiprocessing
import resource
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import surveybandit as sb

from .timing import Row, seconds
from .worlds import WORLDS

SIZES = (100_000, 1_000_000, 10_000_000)


def run(size: int) -> dict[str, float]:
    world, rng, found = replace(WORLDS["Mail, promised"], budget=size / 4, waves=4), np.random.default_rng(1), {}

    def timed(work: str, call: Any, *arguments: Any) -> Any:
        result = []
        found[work] = seconds(lambda: result.append(call(*arguments)), 1, warm_up=False)
        return result[0]

    cells = world.targets.cells
    frame = cells.drop(columns="share").take(rng.choice(len(cells), size, p=cells["share"])).reset_index(drop=True)
    numbers = pd.Series(np.arange(size), dtype="int64[pyarrow]").astype("string[pyarrow]").astype("str")
    frame = frame.assign(id="V" + numbers, name="Person " + numbers, zip=rng.integers(99_999, size=size))
    with tempfile.TemporaryDirectory() as folder:
        path, answered = Path(folder) / "poll.db", []
        study = timed("`create`", sb.Study.create, path, world.design(), frame)
        for wave in range(1, 5):
            sent = pd.Timestamp("2027-01-01") + pd.Timedelta(days=30 * wave)
            who = timed("`invite`", study.invite, wave, sent)[["id"]].sample(frac=0.05, random_state=wave)
            answered.append(who.assign(status="complete", date=sent, approve=rng.random(len(who))))
            timed("`record`", study.record, pd.concat(answered), sent + pd.Timedelta(days=29))
        del study
        study = timed("`open`", sb.Study.open, path)
        timed("`status`", study.status)
        timed("`estimate`", study.estimate, "approve")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return found | {"Peak memory": peak / (1e9 if sys.platform == "darwin" else 1e6)}


def warm_run(size: int) -> dict[str, float]:
    run(40_000)
    return run(size)


def rows() -> Iterator[Row]:
    found = []
    for size in SIZES:
        with ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn")) as pool:
            found.append(pool.submit(warm_run, size).result())
    for work in found[0]:
        for size, larger, smaller in zip(SIZES[1:], found[1:], found, strict=False):
            unit = "GB" if work == "Peak memory" else "s"
            yield Row(f"{work}, {size:,} people", unit, larger[work], "a tenth the size", smaller[work])

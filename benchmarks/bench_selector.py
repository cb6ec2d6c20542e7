"""A day is 1,000 simulated cases, 20 picks and their findings, through `Selector` in memory, on one thread.

The 1,105 columns are 12 factors of 5 levels and their interactions, averaged over 150 days, in the best of three runs.
The plain LinUCB keeps a dense inverse by Woodbury's identity and refits scikit-learn's logistic regression from a warm
start. The 37 variables are 30 factors of 2 to 19 levels and 7 numbers, with all their interactions, on the day after
2,000 findings; memory is the peak of what that day allocates. The year-old file holds 365 days.
"""

import tempfile
import time
import tracemalloc
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

import surveybandit as sb

from .timing import Row, seconds

FACTORS = [f"f{f}" for f in range(12)]
SIZES = [2, 3, 4, 5, 7, 8, 9, 12, 16, 19] * 3


def cases(day: int, sizes: list[int], numbers: int = 0, count: int = 1000) -> pd.DataFrame:
    rng = np.random.default_rng(day)
    codes = rng.integers(sizes, size=(count, len(sizes)))
    table = pd.DataFrame(np.array(list("abcdefghijklmnopqrs"))[codes]).add_prefix("f")
    table = table.assign(**{f"x{j}": rng.lognormal(size=count) for j in range(numbers)})
    index = -2.5 + (codes[:, 0] == 1) + (codes[:, 1] == 2) * (1 + (codes[:, 2] == 3))
    return table.assign(id=day * 10**6 + np.arange(count), outcome=(rng.random(count) < expit(index)).astype(int))


class PlainLinUCB:
    def __init__(self) -> None:
        self.inverse, self.beta = np.eye(1105), np.zeros(1105)
        self.rows, self.outcomes = sparse.csr_array((0, 1105)), []
        self.model = LogisticRegression(C=0.5, fit_intercept=False, warm_start=True)
        self.first, self.second = np.array(list(combinations(range(12), 2))).T

    def select(self, table: pd.DataFrame, n: int, batch: int) -> pd.DataFrame:
        level = table[FACTORS].to_numpy("U1").view(np.int32) - ord("a")
        first, second = level[:, self.first], level[:, self.second]
        products = np.where(first * second > 0, 44 + 16 * np.arange(66) + 4 * first + second, -1)
        slots = np.column_stack([0 * level[:, 0], np.where(level > 0, 4 * np.arange(12) + level, -1), products])
        starts = np.append(0, (slots >= 0).sum(axis=1).cumsum())
        z = sparse.csr_array((np.ones(starts[-1]), slots[slots >= 0], starts.astype(np.int32)), (len(table), 1105))
        reach = z @ self.inverse
        best = np.argsort(expit(z @ self.beta) + np.sqrt(z.multiply(reach).sum(axis=1)))[-n:]
        self.inverse -= reach[best].T @ np.linalg.solve(np.eye(n) + z[best] @ reach[best].T, reach[best])
        self.rows = sparse.vstack([self.rows, z[best]], format="csr")
        return table.iloc[best]

    def record(self, findings: pd.DataFrame) -> None:
        self.outcomes += findings["outcome"].tolist()
        if len(set(self.outcomes)) > 1:
            self.beta = self.model.fit(self.rows, self.outcomes).coef_[0]


def ms_a_day(selector: Any, days: range, sizes: list[int], numbers: int = 0, count: int = 1000) -> float:
    spent = 0.0
    for day in days:
        table = cases(day, sizes, numbers, count)
        started = time.perf_counter()
        selector.record(selector.select(table, 20, day))
        spent += time.perf_counter() - started
    return 1000 * spent / len(days)


def rows() -> Iterator[Row]:
    policies = [sb.LinUCB(), sb.SelectLinUCB(), sb.SparseUCB()]
    plain = min(ms_a_day(PlainLinUCB(), range(150), [5] * 12) for _ in range(3))
    for policy in policies:
        fresh = (sb.Selector.create(None, FACTORS, interactions=True, policy=policy, seed=1) for _ in range(3))
        ours = min(ms_a_day(selector, range(150), [5] * 12) for selector in fresh)
        yield Row(f"{policy!r}, 1,105 columns", "ms a day", ours, "plain LinUCB", plain)
    history = cases(0, SIZES, 7, 2000)
    for policy in policies:
        selector = sb.Selector.create(None, list(history)[:-2], interactions=True, policy=policy, seed=1)
        selector.learn(history)
        tracemalloc.start()
        ms_a_day(selector, range(1, 2), SIZES, 7)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        work = f"{policy!r}, all interactions of 37 variables"
        yield Row(work, "ms a day", ms_a_day(selector, range(2, 4), SIZES, 7))
        yield Row(work, "MB", peak / 1e6)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "year.db"
        ms_a_day(sb.Selector.create(path, FACTORS, seed=1), range(365), [5] * 12, count=100)
        yield Row("Open a year-old selector", "ms", 1000 * seconds(lambda: sb.Selector.open(path)))
        today = cases(365, [5] * 12)
        yield Row("Open it and score a day", "ms", 1000 * seconds(lambda: sb.Selector.open(path).predict(today)))

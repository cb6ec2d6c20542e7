"""What replay and the simulated worlds share: a policy that picks and learns with no ledger, and its results."""

import os
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..checks import one_of
from ..linear.models import Model
from ..linear.rows import Rows

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_RESULT_ROWS = 10_000_000


class Player:
    """Picks as a selector does, and is told the findings before its next batch."""

    def __init__(self, model: Model, rng: np.random.Generator) -> None:
        self.model, self.rng = model, rng
        self.checked, self.outcomes = Rows.stack([]), np.zeros(0)
        self.start: Any = None

    def pick(self, candidates: Rows, count: int) -> NDArray:
        fit = self.model.fit(Rows.stack([self.checked, candidates]), self.outcomes, self.rng, self.start, count)
        self.start = fit.start
        return fit.ranking(self.rng)[:count]

    def learn(self, cases: Rows, outcomes: NDArray) -> None:
        self.checked, self.outcomes = Rows.stack([self.checked, cases]), np.concatenate([self.outcomes, outcomes])


@dataclass(frozen=True, repr=False)
class Replay:
    """A backtest. ``days`` has a row for each ``policy``, ``rep`` and ``day``: the cases ``checked``, and ``hits``."""

    days: pd.DataFrame

    def summary(self) -> pd.DataFrame:
        """Compare the policies.

        Returns:
            A row a policy: the cases ``checked`` and the ``hits`` in a run (the total outcome, if it is a number), the
            ``hit_rate``, its ``std_error`` from day-to-day variation, and the ``lift``: its ratio to random picks'.
        """
        days = self.days.groupby(["policy", "day"], sort=False)[["checked", "hits"]].mean()
        table = days.groupby("policy", sort=False).sum()
        table["hit_rate"] = table["hits"] / table["checked"]
        misses = days["hits"] - days["checked"].mul(table["hit_rate"], level="policy")
        by_policy = misses.groupby("policy", sort=False)
        table["std_error"] = by_policy.std() * by_policy.size() ** 0.5 / table["checked"]
        table["lift"] = table["hit_rate"] / table["hit_rate"]["random"]
        return table.reset_index()

    def plot(self, kind: str = "hits", path: str | os.PathLike[str] | None = None) -> "Figure":
        """Plot each policy over time.

        Args:
            kind: ``"hits"`` for the hits so far, or ``"rate"`` for the hit rate so far.
            path: A file to save the plot in, such as ``replay.png``.

        Returns:
            The figure.
        """
        from ..report import selection_plots, style

        return style.finish(selection_plots.replay(self.days, one_of(kind, "kind", ["hits", "rate"]) == "rate"), path)

    def __repr__(self) -> str:
        return f"A backtest over {self.days['day'].max():,} days\n{self.summary().round(3).to_string(index=False)}"


@dataclass(frozen=True, repr=False)
class SelectionSimulation:
    """Runs in simulated worlds.

    ``days`` has a row for each ``world``, ``policy``, ``alpha``, ``rep`` and ``day``: the cases ``checked``, the
    expected ``hits`` among them, and the ``regret``: how many more the true model's picks would expect.
    """

    days: pd.DataFrame

    def summary(self) -> pd.DataFrame:
        """Compare the algorithms.

        Returns:
            A row for each ``world``, ``policy`` and ``alpha``: the ``hit_rate``, the cumulative ``regret``, and its
            Monte Carlo ``std_error``.
        """
        keys = ["world", "policy", "alpha"]
        runs = self.days.groupby([*keys, "rep"], sort=False, dropna=False)[["checked", "hits", "regret"]].sum()
        runs = runs.assign(rate=runs["hits"] / runs["checked"]).reset_index().groupby(keys, sort=False, dropna=False)
        return runs.agg(hit_rate=("rate", "mean"), regret=("regret", "mean"), std_error=("regret", "sem")).reset_index()

    def plot(self, kind: str = "sensitivity", path: str | os.PathLike[str] | None = None) -> "Figure":
        """Plot the regret, with a panel a world.

        Args:
            kind: ``"sensitivity"`` for the final regret against alpha, or ``"regret"`` for its growth over time at
                the alpha nearest to 1.
            path: A file to save the plot in, such as ``alpha.png``.

        Returns:
            The figure.
        """
        from ..report import selection_plots, style

        if one_of(kind, "kind", ["sensitivity", "regret"]) == "regret":
            return style.finish(selection_plots.regret(self.days), path)
        return style.finish(selection_plots.sensitivity(self.summary()), path)

    def __repr__(self) -> str:
        table = self.summary().round({"hit_rate": 3, "regret": 1, "std_error": 1}).to_string(index=False, na_rep="")
        return f"{self.days['rep'].max():,} simulated runs of {self.days['day'].max():,} days\n{table}"

"""Boils batches of simulated surveys down to tables, whose size does not depend on the number of pulls."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pandas as pd

from ..checks import one_of
from ..design.setting import Setting
from ..kernels.rules import markup_base
from ..money import UNIT
from .batch import MOST_LINES, Batch
from .summary import summarise

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MEASURES = ["invited", "completes", "spent", "effective_n", "regret", "largest_gap"]


@dataclass(frozen=True, repr=False, eq=False)
class Simulation:
    """The results of ``simulate``.

    Attributes:
        runs: A row a policy and replicate: ``invited``, ``completes``, ``spent``, ``effective_n``, ``regret`` (expected
            completes forgone, against sending only the best arm) and ``largest_gap`` (between a level's share of the
            completes and its target).
        strata: ``invited`` and ``completes`` in each stratum of each run.
        arms: Mean ``invited`` and ``completes`` for each policy, stratum and offer.
        paths: The curves that ``plot`` draws: means over the runs, in which one that has ended stays as it was.
        budget: The design's budget.
        seed: The seed that repeats these results.
    """

    runs: pd.DataFrame
    strata: pd.DataFrame
    arms: pd.DataFrame
    paths: pd.DataFrame
    budget: float | None
    seed: int

    def summary(self) -> pd.DataFrame:
        """A row a policy: means with Monte Carlo standard errors (``_se``), and the share of runs that overspent."""
        runs = self.runs.assign(overspent=self.runs["spent"] > (self.budget or np.inf))
        return summarise(runs, "policy", [*MEASURES, "overspent"])

    def plot(self, kind: str = "completes", path: Any = None) -> "Figure":
        """Draw the results, and save the plot to ``path`` if given.

        ``kind`` is ``"completes"`` (cumulative), ``"pulls"`` (by arm), ``"costs"`` (``BudgetedThompson``'s markup on
        each stratum), ``"shares"`` (of the completes, over time) or ``"effective_n"`` (its spread over runs).
        """
        from ..report import simulation_plots

        return simulation_plots.draw(self.runs, self.paths, one_of(kind, "kind", simulation_plots.KINDS), path)

    def __repr__(self) -> str:
        shown = ["policy", "invited", "completes", "spent", "effective_n", "effective_n_se"]
        table = self.summary()[shown].to_string(index=False, float_format="{:,.1f}".format)
        return f"Means of {self.runs['rep'].max():,} simulated surveys a policy (seed {self.seed})\n{table}"


class Digest(NamedTuple):
    """A batch without its replicate-by-arm detail."""

    by_run: tuple[np.ndarray, ...]  # invited and completes by stratum, spent, regret
    sums: tuple[np.ndarray, ...]  # invited and completes by arm, then the trace


def digest(batch: Batch, setting: Setting, rates: np.ndarray) -> Digest:
    prices = setting.prices
    most = np.full(rates.shape, min(setting.design.pulls or np.inf, float(setting.people.sum())))
    if setting.budget is not None:
        cost = prices.upfront.min(axis=0) + rates * prices.on_completion.min(axis=0)
        most = np.minimum(most, setting.budget / np.maximum(cost, 1 / UNIT))
    regret = (rates * most)[:, setting.people > 0].max(axis=(1, 2), initial=0) - (rates * batch.invited).sum(
        axis=(1, 2)
    )
    by_run = batch.invited.sum(axis=2), batch.completes.sum(axis=2), batch.spent, regret
    return Digest(by_run, (batch.invited.sum(axis=0), batch.completes.sum(axis=0), *batch.trace[1:]))


def collect(digests: Iterable[Digest], policies: dict[str, Any], setting: Setting, reps: int, seed: int) -> Simulation:
    """``digests`` cycles through the policies."""
    by_run: list[list[tuple[np.ndarray, ...]]] = [[] for _ in policies]
    sums: dict[int, tuple[np.ndarray, ...]] = {}
    for position, found in enumerate(digests):
        policy = position % len(policies)
        by_run[policy].append(found.by_run)
        sums[policy] = tuple(map(np.add, sums[policy], found.sums)) if policy in sums else found.sums
    invited, completes, spent, regret = map(np.concatenate, zip(*(x for runs in by_run for x in runs), strict=True))

    levels = setting.levels.table
    names, rep = pd.array(list(policies), "str"), np.tile(np.arange(1, reps + 1), len(policies))
    runs = {
        "policy": names.repeat(reps),
        "rep": rep,
        "invited": invited.sum(axis=1),
        "completes": completes.sum(axis=1),
        "spent": spent,
        "effective_n": setting.effective_n(completes),
        "regret": regret,
        "largest_gap": np.abs(setting.levels.shares(completes) - levels["target"].to_numpy()).max(axis=1),
    }
    strata = {"policy": names.repeat(reps * setting.strata), "rep": rep.repeat(setting.strata)}
    strata |= _tiled(setting.cells, len(rep)) | {"invited": invited.ravel(), "completes": completes.ravel()}
    arm_table = setting.arm_table()
    arms = {"policy": names.repeat(len(arm_table))} | _tiled(arm_table, len(policies))
    for position, name in enumerate(("invited", "completes")):
        arms[name] = np.concatenate([totals[position].ravel() for totals in sums.values()]) / reps

    curves = []
    for position, (name, policy) in enumerate(policies.items()):
        along, lines = _curves(policy, setting, *(total / reps for total in sums[position][2:]))
        curves += [(name, *line, along) for line in lines]
    tables = {"runs": runs, "strata": strata, "arms": arms, "paths": _long(curves)}
    return Simulation(
        **{name: pd.DataFrame(x, copy=False) for name, x in tables.items()}, budget=setting.design.budget, seed=seed
    )


def _tiled(table: pd.DataFrame, times: int) -> dict[str, Any]:
    return {name: table[name].array.take(np.tile(np.arange(len(table)), times)) for name in table}


def _curves(
    policy: Any, setting: Setting, progress: np.ndarray, pulls: np.ndarray, completes: np.ndarray
) -> tuple[np.ndarray, list[tuple[str, str, float, np.ndarray]]]:
    """From a mean trace: invitations at each point, and each line's measure, name, target and values."""
    last, shown = pulls[-1], np.diff(pulls.sum(axis=1), prepend=-1) > 0
    progress, pulls, completes = progress[shown], pulls[shown], completes[shown]
    strata = [", ".join(cell) for cell in setting.cells.to_numpy(str)[:MOST_LINES]]
    by_arm = pulls.shape[1] > setting.offers
    arms = [f"{cell}: {label}" for cell in strata for label in setting.labels] if by_arm else setting.labels
    lines = [("completes", "", np.nan, completes.sum(axis=1))]
    lines += [("pulls", arms[arm], np.nan, pulls[:, arm]) for arm in np.sort(np.argsort(-last)[:MOST_LINES])]
    if setting.strata > 1:
        shares = setting.levels.shares(completes)
        for position, (variable, level, target) in enumerate(setting.levels.table.to_numpy()[: 2 * MOST_LINES]):
            lines.append(("shares", f"{variable}: {level}", target, shares[:, position]))
        if hasattr(policy, "gamma"):
            shares = np.nan_to_num(completes / np.maximum(completes.sum(axis=1, keepdims=True), 1e-300))
            shares[~completes.any(axis=1)] = setting.share
            markup = markup_base.py_func(progress[:, None], shares, setting.share) ** policy.gamma  # type: ignore[attr-defined]
            lines += [("costs", cell, 1.0, markup[:, position]) for position, cell in enumerate(strata)]
    return pulls.sum(axis=1), lines


def _long(curves: list[tuple[Any, ...]]) -> dict[str, Any]:
    policy, measure, line, target, values, along = zip(*curves, strict=True)
    curve = np.repeat(np.arange(len(curves)), [len(x) for x in along])
    named = {"policy": policy, "measure": measure, "line": line}
    return {name: pd.array(labels, "str").take(curve) for name, labels in named.items()} | {
        "invited": np.concatenate(along),
        "value": np.concatenate(values),
        "target": np.array(target)[curve],
    }

"""What budget do I need for an effective sample of 1,000?"""

import dataclasses
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ..checks import number, seed_or_fresh
from ..design.design import Design, check_design
from ..errors import InputError
from .results import MEASURES
from .simulate import simulate
from .summary import summarise

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclasses.dataclass(frozen=True, repr=False, eq=False)
class Sweep:
    """The results of ``sweep``.

    Attributes:
        runs: As in a ``Simulation``, with the columns ``design`` and ``budget`` in front.
        seed: The seed that repeats these results.
    """

    runs: pd.DataFrame
    seed: int

    def summary(self) -> pd.DataFrame:
        """A row a design, budget and policy: means, with Monte Carlo standard errors (``_se``)."""
        return summarise(self.runs, ["design", "budget", "policy"], MEASURES)

    def budget_for(self, effective_n: float, chance: float | None = None) -> pd.DataFrame:
        """The budget that each design and policy needs, read between those swept; missing if outside them.

        Args:
            effective_n: The effective sample size wanted.
            chance: The chance of reaching it, such as 0.9. By default it is reached on average.
        """
        wanted = number(effective_n, "effective_n", 0, strict=True)
        sizes = self.runs.groupby(["design", "policy", "budget"], sort=False)["effective_n"]
        reached = sizes.mean() if chance is None else sizes.quantile(1 - number(chance, "chance", 0, 1, strict=True))
        rows = []
        for key, curve in reached.groupby(["design", "policy"], sort=False):
            budgets, size = curve.index.get_level_values("budget").to_numpy(), curve.to_numpy()
            first = int(np.argmax(size >= wanted))
            if size.max() < wanted or (size[0] > wanted):
                rows.append((*key, np.nan, "sweep larger budgets" if size.max() < wanted else "sweep smaller budgets"))
            else:
                between = slice(max(first - 1, 0), first + 1)
                rows.append((*key, np.interp(wanted, size[between], budgets[between]), ""))
        return pd.DataFrame(rows, columns=["design", "policy", "budget", "note"])

    def plot(self, effective_n: float | None = None, path: Any = None) -> "Figure":
        """Draw the effective sample against the budget, marking ``effective_n``; save it to ``path``."""
        from ..report.simulation_plots import draw_sweep

        needed = None if effective_n is None else self.budget_for(effective_n).assign(effective_n=effective_n)
        return draw_sweep(self.runs, needed, path)

    def __repr__(self) -> str:
        shown = self.summary()[["design", "budget", "policy", "completes", "effective_n", "effective_n_se"]]
        table = shown.to_string(index=False, float_format="{:,.1f}".format)
        return f"Means of simulated surveys (seed {self.seed})\n{table}"


def sweep(
    designs: Any,
    policies: Any,
    rates: Any,
    budgets: Any = None,
    reps: int = 200,
    seed: int | None = None,
    frame: Any = None,
    threads: int | None = None,
    executor: Any = None,
    delay: float | None = None,
    wave_days: float = 7,
    recode: Any = None,
) -> Sweep:
    """Run ``simulate`` over several budgets, several designs, or both.

    Args:
        designs: A design, a list of them, or a dict from name to design.
        policies: As in ``simulate``.
        rates: As in ``simulate``.
        budgets: The budgets to try in each design; by default its own.
        reps: As in ``simulate``.
        seed: As in ``simulate``. Every design and budget meets the same worlds.
        frame: As in ``simulate``.
        threads: As in ``simulate``.
        executor: As in ``simulate``.
        delay: As in ``simulate``.
        wave_days: As in ``simulate``.
        recode: As in ``simulate``.

    Returns:
        A ``Sweep``, with ``runs``, ``summary()``, ``budget_for()`` and ``plot()``.
    """
    if not isinstance(designs, Mapping):
        listed = designs if isinstance(designs, list | tuple) else [designs]
        designs = {f"design {position + 1}": design for position, design in enumerate(listed)}
    cases: list[tuple[str, Design]] = []
    for name, design in designs.items():
        amounts = [check_design(design).budget] if budgets is None else np.atleast_1d(budgets).tolist()
        tried = sorted({number(amount, "budgets", 0, strict=True) for amount in amounts})
        cases += [(str(name), dataclasses.replace(check_design(design), budget=amount)) for amount in tried]
    if not cases:
        raise InputError("There is nothing to sweep. Give at least one design and one budget.")
    seed, tables = seed_or_fresh(seed), []
    for name, design in cases:
        runs = simulate(design, policies, rates, reps, seed, frame, threads, executor, delay, wave_days, recode).runs
        tables.append(runs.assign(design=name, budget=design.budget)[["design", "budget", *runs]])
    return Sweep(pd.concat(tables, ignore_index=True), seed)

"""Simulating an experiment before fielding it: what does each budget buy, under each policy?"""

from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from ..analysis.arm_intervals import intervals
from ..analysis.arms import row_labels, with_contrasts
from ..checks import number, one_of, seed_or_fresh, whole, within_limit
from ..design.pilot import MAX_BATCHES, MAX_OUTCOME, MAX_PEOPLE, PilotDesign, by_arm, named_values
from ..errors import InputError
from ..kernels.pilot_estimates import PEOPLE, SUMS
from ..kernels.pilot_rules import Rule
from ..kernels.pilot_runs import NORMAL, SKEWED, YES_NO, World, run_experiments
from ..money import UNIT, to_units
from ..policies.bandits import Random
from ..policies.base import named_policies
from ..policies.pilot import TopTwoThompson, pilot_rule, require_flat_prior
from ..tables.cells import as_series
from .runner import run_tasks
from .summary import summarise

MAX_RESULT_ROWS = 20_000_000
TASK_WORK = 2_000_000  # in simulated people: a few hundredths of a second
MEASURES = ("picked_best", "regret", "cumulative_regret", "error", "coverage", "width")


@dataclass(frozen=True, repr=False)
class ExperimentSimulation:
    """Simulated experiments.

    Attributes:
        runs: A row a policy, ``budget`` and ``rep``: the ``people`` and money ``spent``; the arm ``picked``;
            whether it ``picked_best``; its ``regret`` (the best arm's true value less its own); the
            ``cumulative_regret`` over everyone assigned; and, averaged over the arms with an estimate, the absolute
            ``error``, the intervals' ``coverage`` and their ``width``.
        arms: A row a run and arm or contrast: its ``truth``, ``n``, ``estimate``, ``conf_low`` and ``conf_high``.
        level: The confidence level.
        seed: The seed that repeats it.
    """

    runs: pd.DataFrame
    arms: pd.DataFrame
    level: float
    seed: int

    def summary(self, by_arm: bool = False) -> pd.DataFrame:
        """Means by policy and budget, each with its Monte Carlo standard error as ``_se``.

        Args:
            by_arm: Give a row an arm or contrast, with its ``n``, how often its estimate was ``available``, and
                that estimate's ``bias``, absolute ``error``, ``coverage`` and ``width``.
        """
        if not by_arm:
            return summarise(self.runs, ["policy", "budget"], [*MEASURES, "people", "spent"])
        arms = self.arms
        scores = _scores(*(arms[name].to_numpy() for name in ("truth", "estimate", "conf_low", "conf_high")))
        scored = arms.assign(available=arms["estimate"].notna(), bias=arms["estimate"] - arms["truth"], **scores)
        return summarise(scored, ["policy", "budget", "arm", "truth"], ["n", "available", "bias", *scores])

    def budget_for(self, chance: float = 0.95) -> pd.DataFrame:
        """The ``budget`` at which each ``policy`` picks the best arm with this chance.

        It is interpolated between the budgets simulated, and is missing unless they lie on both sides of it.
        """
        chance = number(chance, "chance", 0, 1, strict=True)
        rows = []
        for policy, curve in summarise(self.runs, ["policy", "budget"], ["picked_best"]).groupby("policy", sort=False):
            rising = np.maximum.accumulate(curve["picked_best"].to_numpy())
            rows.append((policy, np.interp(chance, rising, curve["budget"], left=np.nan, right=np.nan)))
        return pd.DataFrame(rows, columns=["policy", "budget"])

    def plot(self, kind: str = "all", path: Any = None) -> Any:
        """Draw the results against the budget, a line a policy.

        Args:
            kind: ``"all"``, or one of ``"picked_best"``, ``"regret"``, ``"cumulative_regret"``, ``"error"``,
                ``"coverage"`` and ``"width"``.
            path: A file to save the plot in.

        Returns:
            A Matplotlib figure.
        """
        from ..report import pilot_plots, style

        measures = MEASURES if one_of(kind, "kind", ["all", *MEASURES]) == "all" else [kind]
        return style.finish(pilot_plots.simulated(self.summary(), measures, self.level), path)

    def __repr__(self) -> str:
        means = self.summary()[["policy", "budget", *MEASURES]]
        shown = means.to_string(index=False, float_format="{:.4g}".format, formatters={"budget": "{:,.15g}".format})
        return f"Means of {self.runs['rep'].max():,} simulated experiments each (seed {self.seed})\n{shown}"


def simulate_experiment(
    rates: Any,
    budgets: Any,
    policies: Any = None,
    *,
    costs: Any = None,
    batches: int = 10,
    delay: int = 0,
    sd: Any = None,
    skewed: bool = False,
    control: Any = None,
    control_share: float | None = None,
    floor: float | None = None,
    goal: str = "best",
    level: float = 0.95,
    reps: int = 1000,
    seed: int | None = None,
    threads: int | None = None,
    executor: Any = None,
) -> ExperimentSimulation:
    """Simulate an ``Experiment`` many times, for each policy and budget.

    Args:
        rates: Each arm's true success rate, or its mean if ``sd`` is given: a dict by label, a table with the columns
            ``arm`` and ``rate``, or a list, whose arms are labelled 1, 2 and so on.
        budgets: One budget or several. Without ``costs`` they count people.
        policies: A policy, a list, or a dict by name. The default compares ``TopTwoThompson()`` with ``Random()``.
        costs: What one person costs in each arm, as in ``Experiment.create``.
        batches: The number of batches, among which the budget is divided evenly.
        delay: How many more batches are assigned before a batch's outcomes arrive.
        sd: The standard deviation of a numeric outcome: one number, or one an arm. Without it, outcomes are yes/no.
        skewed: Whether a numeric outcome has a long right tail (lognormal, with skewness 6) rather than being normal.
        control: The control arm's label.
        control_share: Its share, as in ``Experiment.create``.
        floor: The probability floor, as in ``Experiment.create``.
        goal: ``"best"`` or ``"per_dollar"``.
        level: The confidence level.
        reps: The number of experiments for each policy and budget.
        seed: Gives the same results on any number of threads or workers. By default a fresh one is drawn.
        threads: The number of threads. The default is one a core.
        executor: A ``concurrent.futures`` executor or a Dask client to run on instead.

    Returns:
        The tables ``runs`` and ``arms``, with the methods ``summary``, ``budget_for`` and ``plot``.
    """
    names, means = named_values(rates, "rates", "rate")
    design = PilotDesign.checked(names or range(1, len(means) + 1), costs, control, control_share, floor, goal)
    named = named_policies([TopTwoThompson(), Random()] if policies is None else policies, "pilot")
    if sd is not None:
        for policy in named.values():
            require_flat_prior(policy)
    worlds = _worlds(design, means, sd, skewed, budgets, whole(batches, "batches", 1, MAX_BATCHES), delay)
    reps, seed, level = whole(reps, "reps", 1), seed_or_fresh(seed), number(level, "level", 0, 1, strict=True)
    labels = row_labels(design.arms, design.control_position)
    remedy = "Ask for fewer reps, budgets or policies."
    within_limit(len(named) * len(worlds) * reps * len(labels), MAX_RESULT_ROWS, "rows of results", remedy)

    tasks = []
    for rule, world in product([pilot_rule(policy, design) for policy in named.values()], worlds):
        step = min(max(TASK_WORK // (world.most_people + 100 * world.batches * len(means)), 1), 250)
        tasks += [partial(_run, world, rule, level, seed, at, min(step, reps - at)) for at in range(0, reps, step)]
    parts = list(run_tasks(tasks, len(tasks), threads=threads, executor=executor, label="Simulating"))

    keys = pd.MultiIndex.from_product(
        [list(named), [world.budget / UNIT for world in worlds], range(1, reps + 1)], names=["policy", "budget", "rep"]
    ).to_frame(index=False)
    runs, arms = (
        {name: np.concatenate([part[table][name].ravel() for part in parts]) for name in parts[0][table]}
        for table in (0, 1)
    )
    text, row = pd.array(labels, dtype="str"), np.arange(len(keys) * len(labels))
    return ExperimentSimulation(
        runs=keys.assign(**runs | {"picked": text.take(runs["picked"])}),
        arms=keys.take(row // len(labels)).reset_index(drop=True).assign(arm=text.take(row % len(labels)), **arms),
        level=level,
        seed=seed,
    )


def _worlds(
    design: PilotDesign, means: list[Any], sd: Any, skewed: bool, budgets: Any, batches: int, delay: int
) -> list[World]:
    """One world a budget, smallest first."""
    if sd is None:
        if skewed:
            raise InputError("skewed applies to numeric outcomes. Give their standard deviation as sd=.")
        shape, spread = YES_NO, np.zeros(len(means))
        mean = np.array([number(rate, "Without sd, each of rates", 0, 1) for rate in means])
    else:
        shape = SKEWED if skewed else NORMAL
        spread = np.array([number(value, "sd", 0, MAX_OUTCOME) for value in by_arm(sd, design.arms, "sd", "sd")])
        mean = np.array([number(value, "rates", -MAX_OUTCOME, MAX_OUTCOME) for value in means])
    cost = design.units
    if not all(cost):
        raise InputError("A simulation needs a cost above zero for every arm, or the budget would never run out.")
    amounts = sorted({to_units(budget, "budgets") for budget in as_series(budgets, "budgets").tolist()})
    if not amounts or amounts[0] < max(cost):
        raise InputError(f"budgets must each cover one person in the dearest arm; found {budgets!r:.80}.")
    within_limit(amounts[-1] // min(cost), MAX_PEOPLE, "people that the budget could buy", "Check budgets and costs.")
    delay = whole(delay, "delay", 0, MAX_BATCHES)
    return [World(shape, mean, spread, np.array(cost), money, batches, delay, money // min(cost)) for money in amounts]


def _scores(truth: np.ndarray, estimate: np.ndarray, low: np.ndarray, high: np.ndarray) -> dict[str, np.ndarray]:
    covered = np.where(np.isnan(estimate), np.nan, (low <= truth) & (truth <= high))
    return {"error": np.abs(estimate - truth), "coverage": covered, "width": high - low}


def _run(world: World, rule: Rule, level: float, seed: int, first: int, reps: int) -> list[dict[str, np.ndarray]]:
    """The columns of ``runs`` and of ``arms``, for some reps."""
    arms = len(world.mean)
    sums, picked = np.zeros((reps, SUMS, arms)), np.empty(reps, np.int64)
    run_experiments(np.random.default_rng([seed, first]), world, rule, sums, picked)
    estimate, _, low, high = intervals(sums.transpose(1, 0, 2), world.shape == YES_NO, level, rule.control)
    people = sums[:, PEOPLE].astype(np.int64)
    value = world.mean / rule.divisor
    shortfall = value.max() - value
    runs = {
        "people": people.sum(axis=1),
        "spent": people @ world.cost / UNIT,
        "picked": picked,
        "picked_best": shortfall[picked] <= 1e-12 * np.abs(value).max(),
        "regret": shortfall[picked],
        "cumulative_regret": (people * (shortfall * rule.divisor)).sum(axis=1),
    }
    for name, score in _scores(world.mean, estimate[:, :arms], low[:, :arms], high[:, :arms]).items():
        runs[name] = np.ma.masked_invalid(score).mean(axis=1).filled(np.nan)
    truth = np.broadcast_to(with_contrasts(world.mean, rule.control, np.subtract), estimate.shape)
    n = with_contrasts(people, rule.control, np.add)
    return [runs, {"truth": truth, "n": n, "estimate": estimate, "conf_low": low, "conf_high": high}]

"""The simulations of Egami, Ferrali and Imai (2016): how much does variable selection matter, at each alpha?"""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..checks import number, one_of, seed_or_fresh, whole, within_limit
from ..errors import InputError
from ..linear.lasso import LassoModel
from ..linear.models import Model
from ..linear.ridge import RidgeModel
from ..linear.rows import Rows
from ..linear.sparse import SparseModel
from ..linear.terms import Terms
from ..tables.cells import as_series
from .backtest import MAX_RESULT_ROWS, Player, SelectionSimulation
from .runner import checkpoint, run_tasks
from .selection_worlds import WORLDS, World

ALGORITHMS = ("full", "oracle", "select", "late_oracle", "sparse")
MAX_ARRIVE = 100_000


def simulate_selection(
    worlds: Any = ("factorial", "covariates"),
    algorithms: Any = ALGORITHMS,
    alphas: Any = (0.01, 0.1, 0.5, 1, 2),
    *,
    days: int = 150,
    arrive: int = 1000,
    check: int = 20,
    at: int = 500,
    reps: int = 5,
    seed: int | None = None,
    threads: int | None = None,
    executor: Any = None,
) -> SelectionSimulation:
    """Compare selection algorithms in simulated worlds whose true model is known.

    Args:
        worlds: Any of ``"factorial"`` (12 factors of 5 levels; 44 of 1,105 coefficients are not zero),
            ``"covariates"`` (20 of 1,500 yes/no covariates matter), and ``"dense_factorial"`` and
            ``"dense_covariates"``, in which everything matters a little.
        algorithms: Any of ``"full"`` (``LinUCB`` on all columns), ``"oracle"`` (on the true columns), ``"select"``
            (a lasso after ``at`` findings), ``"late_oracle"`` (the true columns after ``at`` findings) and
            ``"sparse"`` (``SparseUCB``, which has no alpha).
        alphas: The weights on exploration to try.
        days: How many batches a run has.
        arrive: How many cases arrive each day.
        check: How many are picked each day.
        at: The number of findings after which variables are selected.
        reps: How many runs, each with new true coefficients. Within a run every algorithm meets the same cases.
        seed: Fixes the results, on any number of threads or workers.
        threads: How many runs to do at once; by default, one a core.
        executor: A ``concurrent.futures`` executor or a Dask client to do the runs on.

    Returns:
        The results by day, with ``summary()`` and ``plot()``.
    """
    worlds = [one_of(world, "worlds", WORLDS) for world in as_series(worlds, "worlds")]
    algorithms = [one_of(name, "algorithms", ALGORITHMS) for name in as_series(algorithms, "algorithms")]
    alphas = sorted({number(alpha, "alphas", 0) for alpha in as_series(alphas, "alphas")})
    if not (worlds and algorithms and alphas):
        raise InputError("worlds, algorithms and alphas each need at least one value.")
    days, arrive, reps = whole(days, "days", 1), whole(arrive, "arrive", 1, MAX_ARRIVE), whole(reps, "reps", 1)
    check, at, seed = whole(check, "check", 1, arrive), whole(at, "at", 1), seed_or_fresh(seed)
    entrants = [(name, a) for name in dict.fromkeys(algorithms) for a in ([np.nan] if name == "sparse" else alphas)]
    within_limit(len(worlds) * len(entrants) * reps * days, MAX_RESULT_ROWS, "days in all runs", "Use fewer reps.")
    runs = [
        (world, *entrant, rep) for world in dict.fromkeys(worlds) for entrant in entrants for rep in range(1, reps + 1)
    ]
    tasks = (partial(_run, *run, days, arrive, check, at, seed) for run in runs)
    results = np.vstack(list(run_tasks(tasks, len(runs), threads=threads, executor=executor, label="Simulating")))
    labels = pd.DataFrame(runs, columns=["world", "policy", "alpha", "rep"])
    labels = labels.merge(pd.DataFrame({"day": range(1, days + 1)}), how="cross")
    return SelectionSimulation(labels.assign(checked=check, hits=results[:, 0], regret=results[:, 1]))


class _Oracle(RidgeModel):
    """LinUCB that is told the true columns once it has ``at`` findings."""

    def __init__(self, world: World, alpha: float, at: int) -> None:
        super().__init__(world.vocabulary, world.pairs, True, alpha, 1.0)
        self.at, self.true_keys = at, np.append(0, Terms.key(*world.true_terms.T))

    def narrowed(self, terms: Terms, cases: Rows, outcomes: NDArray) -> Terms:
        return terms.only(np.isin(terms.keys(), self.true_keys)) if len(outcomes) >= self.at else terms


def _model(algorithm: str, world: World, alpha: float, at: int) -> Model:
    if algorithm == "sparse":
        return SparseModel(world.vocabulary, world.pairs, True)
    if algorithm == "select":
        return LassoModel(world.vocabulary, world.pairs, True, alpha, 1.0, at)
    if algorithm == "full":
        return RidgeModel(world.vocabulary, world.pairs, True, alpha, 1.0)
    return _Oracle(world, alpha, at if algorithm == "late_oracle" else 0)


def _run(
    name: str, algorithm: str, alpha: float, rep: int, days: int, arrive: int, check: int, at: int, seed: int
) -> NDArray:
    """The expected hits and the regret, by day."""
    nature = np.random.default_rng([seed, rep, 0])
    world, results = WORLDS[name](nature), np.zeros((days, 2))
    player = Player(_model(algorithm, world, alpha, at), np.random.default_rng([seed, rep, 1]))
    for day in range(days):
        checkpoint(day / days)
        cases, chance = world.draw(nature, arrive)
        picked = player.pick(cases, check)
        player.learn(cases.take(picked), (nature.random(arrive) < chance)[picked])
        results[day] = chance[picked].sum(), (np.sort(chance)[-check:] - np.sort(chance[picked])).sum()
    return results

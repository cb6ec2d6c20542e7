"""A backtest of selection policies on cases whose outcomes are all known."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..checks import seed_or_fresh, whole, within_limit
from ..errors import InputError, some
from ..linear.models import model_for
from ..linear.reading import read_cases
from ..linear.rows import Rows
from ..linear.settings import column_names, feature_settings, pairs_of, read_outcomes
from ..linear.terms import Pairs
from ..linear.vocabulary import Vocabulary
from ..policies.base import named_policies
from ..policies.linear import SparseUCB
from ..tables.read import find_column, read_table, require_columns
from ..tables.values import as_outcomes
from .backtest import MAX_RESULT_ROWS, Player, Replay
from .runner import checkpoint, run_tasks


def replay(
    history: Any,
    policies: Any = None,
    outcome: str = "outcome",
    arrive: int = 1000,
    check: int = 20,
    *,
    features: Any = None,
    interactions: Any = None,
    categories: Any = None,
    id: str | None = None,
    expert: str | None = None,
    batch: str | None = None,
    days: int | None = None,
    reps: int = 1,
    seed: int | None = None,
    threads: int | None = None,
    executor: Any = None,
) -> Replay:
    """Find how many hits each policy would have had on past cases, beside random picks and any experts' picks.

    Every day some cases arrive, each policy picks a few, and it learns the outcomes of its own picks only.

    Args:
        history: A table or file of cases, with a known outcome for every one.
        policies: A policy, a list of them, or a dictionary from name to policy; ``SparseUCB()`` by default. To vary
            the variables too, give a dictionary such as ``{"policy": LinUCB(), "features": [...],
            "interactions": True}`` in a named policy's place.
        outcome: The outcome's column: yes or no, or a number of which more is better.
        arrive: How many cases arrive each day. They come in the order of the rows, once each.
        check: How many are picked each day.
        features: The columns that describe a case; by default, all that no other argument names. Leave out any that
            was filled in after the check.
        interactions: True to let every pair of features interact, false for none, or a list of pairs. By default
            ``SparseUCB`` considers all pairs when there are at most 40 features, and the other policies none.
        categories: Features whose numbers are codes, such as postcodes.
        id: The column of ids, which is not a feature; by default ``id``, if there is one.
        expert: A column that marks the cases that experts picked, with 1 or yes.
        batch: A column, such as a date, whose values are the days in order of first appearance. Replaces ``arrive``.
        days: Run for this many days instead, drawing each day's cases at random from those not yet checked.
        reps: How many times to run each policy.
        seed: Fixes the results, on any number of threads or workers.
        threads: How many runs to do at once; by default, one a core.
        executor: A ``concurrent.futures`` executor or a Dask client to do the runs on.

    Returns:
        The results by day, with ``summary()`` and ``plot()``. Random picks are given at their expected value.
    """
    table = read_table(history, "history")
    id = find_column(table, "id") if id is None else id
    roles = column_names(
        [outcome, *(name for name in (id, expert, batch) if name is not None)], "outcome, id, expert and batch"
    )
    table = require_columns(table, roles, "history")
    outcomes = read_outcomes(table[outcome], False, f"{outcome!r} in history")
    if not len(table) or np.isnan(outcomes).any():
        where = f"{outcome!r} is empty in row {np.isnan(outcomes).argmax() + 1:,}" if len(table) else "it has no rows"
        raise InputError(f"A backtest needs an outcome for every case in history, but {where}.")
    if days is not None and batch is not None:
        raise InputError("Give batch to replay the real days, or days to draw them at random, but not both.")
    arrive, check, reps, seed = (
        whole(arrive, "arrive", 1),
        whole(check, "check", 1),
        whole(reps, "reps", 1),
        seed_or_fresh(seed),
    )
    day = np.arange(len(table)) // arrive if batch is None else pd.factorize(table[batch], use_na_sentinel=False)[0]
    count = day.max() + 1 if days is None else whole(days, "days", 1, -(-len(table) // min(check, arrive)))
    supply = _Supply(outcomes, day if days is None else None, count, arrive, check)
    shared = {"features": [name for name in table if name not in roles] if features is None else features}
    shared |= {"interactions": interactions, "categories": categories}
    entrants: dict[str, Any] = _entrants(table, SparseUCB() if policies is None else policies, shared, roles)
    if expert is not None:
        marks = np.nan_to_num(as_outcomes(table[expert], f"{expert!r} in history"))
        if (odd := ~np.isin(marks, (0, 1))).any() or not marks.any():
            found = f"{marks[odd][0]:g} in row {odd.argmax() + 1:,}" if odd.any() else "no pick"
            raise InputError(f"{expert!r} in history must mark the experts' picks with 1 or yes; found {found}.")
        entrants["experts"] = marks > 0
    entrants["random"] = None
    runs = [(name, rep) for name in entrants for rep in range(1, reps + 1)]
    within_limit(len(runs) * count, MAX_RESULT_ROWS, "days in all runs", "Use fewer reps or policies.")
    tasks: Iterator[Callable[[], NDArray]] = (partial(_run, supply, entrants[name], seed, rep) for name, rep in runs)
    results = np.vstack(list(run_tasks(tasks, len(runs), threads=threads, executor=executor, label="Replaying")))
    labels = pd.DataFrame(
        [(*run, day) for run in runs for day in range(1, count + 1)], columns=["policy", "rep", "day"]
    )
    return Replay(labels.assign(checked=results[:, 0].astype(int), hits=results[:, 1]))


@dataclass(frozen=True)
class _Supply:
    outcomes: NDArray
    day: NDArray | None  # each case's, unless days are drawn at random
    days: int
    arrive: int
    check: int

    def arrivals(self, rng: np.random.Generator, unchecked: NDArray) -> Iterator[NDArray]:
        """Each day's rows. Random days follow one shuffle for all policies, so that they see nearly the same cases."""
        if self.day is not None:
            yield from np.split(np.argsort(self.day, kind="stable"), np.bincount(self.day).cumsum()[:-1])
            return
        size = min(len(unchecked), self.arrive + self.days * self.check)
        for _ in range(self.days):
            drawn = rng.choice(len(unchecked), size, replace=False)
            yield drawn[unchecked[drawn]][: self.arrive]


@dataclass(frozen=True)
class _Entrant:
    policy: Any
    vocabulary: Vocabulary
    pairs: Pairs
    cases: Rows


def _entrants(table: pd.DataFrame, policies: Any, shared: dict[str, Any], roles: list[str]) -> dict[str, _Entrant]:
    own = {}
    if isinstance(policies, Mapping):
        own = {str(name): dict(given) for name, given in policies.items() if isinstance(given, Mapping)}
        policies = {
            name: own[str(name)].pop("policy", SparseUCB()) if str(name) in own else p for name, p in policies.items()
        }
    entrants = {}
    for name, policy in named_policies(policies, "selection").items():
        if name in ("random", "experts"):
            raise InputError(f"The name {name!r} is kept for a comparison that replay adds. Rename that policy.")
        if unknown := set(own.get(name, ())) - set(shared):
            raise InputError(f"policies sets {some(sorted(unknown))} for {name!r}, but may set policy, {some(shared)}.")
        given = shared | own.get(name, {})
        if "features" in own.get(name, ()) and given["categories"] is not None:
            features = column_names(given["features"], "features")
            given["categories"] = [c for c in column_names(given["categories"], "categories") if c in features]
        settings = feature_settings(**given, reserved=roles[:1])
        vocabulary, columns = Vocabulary(settings["features"]), require_columns(table, settings["features"], "history")
        cases, vocabulary.kinds = read_cases(columns, vocabulary, settings["categories"], "history")
        entrants[name] = _Entrant(policy, vocabulary, pairs_of(settings), cases)
    return entrants


def _run(supply: _Supply, entrant: _Entrant | NDArray | None, seed: int, rep: int) -> NDArray:
    """The cases checked and the hits, by day, for a policy, for the experts' marks, or for random picks (None)."""
    outcomes, unchecked = supply.outcomes, np.ones(len(supply.outcomes), bool)
    rng, results = np.random.default_rng([seed, rep, 1]), np.zeros((supply.days, 2))
    if isinstance(entrant, _Entrant):
        binary = bool(np.isin(outcomes, (0, 1)).all())
        player = Player(model_for(entrant.policy, entrant.vocabulary, entrant.pairs, binary), rng)
    for day, rows in enumerate(supply.arrivals(np.random.default_rng([seed, rep, 0]), unchecked)):
        checkpoint(day / supply.days)
        if entrant is None:
            picked = rng.permutation(rows)[: supply.check]
        elif isinstance(entrant, _Entrant):
            picked = rows[player.pick(entrant.cases.take(rows), supply.check)]
            player.learn(entrant.cases.take(picked), outcomes[picked])
        else:
            picked = rows[entrant[rows]]
        unchecked[picked] = False
        results[day] = len(picked), len(picked) * outcomes[rows].mean() if entrant is None else outcomes[picked].sum()
    return results

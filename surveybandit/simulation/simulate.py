"""What will this budget buy, under each policy?"""

import json
import numbers
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from ..checks import number, seed_or_fresh, whole, within_limit
from ..design.design import MOST_PULLS, Design, check_design
from ..design.setting import Setting, strata_of
from ..errors import InputError
from ..money import UNIT
from ..policies.base import named_policies
from ..policies.lanes import offers_used
from ..tables.read import read_table
from ..waves.wave import Strategy
from .by_pull import run_by_pull
from .by_wave import MOST_TICKS, TICKS, Timing, run_by_wave
from .rates import Rates
from .results import Digest, Simulation, collect, digest
from .runner import run_tasks

MOST_RESULT_ROWS = 50_000_000
PLANNER_WAVES = 30  # for a design without waves: refitting after every invitation would gain nothing


def simulate(
    design: Design,
    policies: Any,
    rates: Any,
    reps: int = 1000,
    seed: int | None = None,
    frame: Any = None,
    threads: int | None = None,
    executor: Any = None,
    delay: float | None = None,
    wave_days: float = 7,
    recode: Any = None,
) -> Simulation:
    """Simulate a survey many times under each policy.

    Args:
        design: The design. Without ``waves``, policies learn after every invitation; the planner uses 30 waves.
        policies: A policy, a list of them, or a dict from name to policy.
        rates: The true response rates: one an offer; or a table of the stratum variables, ``offer`` and ``rate``; or a
            function of a NumPy ``Generator`` that returns either, for a new world in each replicate.
        reps: How many times to run each policy.
        seed: Gives the same result on any number of threads or workers. By default a fresh one, kept in the result.
        frame: The people who can be invited: a table with the stratum variables, or just their number. By default
            they never run out.
        threads: How many cores to use; by default all.
        executor: A ``concurrent.futures`` executor or a Dask client to run on instead.
        delay: The median number of days that a response takes. By default all arrive before the next wave.
        wave_days: The days between waves, where there is a delay.
        recode: Maps the frame's codes to the targets' levels, as in ``{"sex": {"M": "male"}}``.

    Returns:
        A ``Simulation``, with the tables ``runs``, ``strata`` and ``arms``, ``summary()`` and ``plot()``.
    """
    named, reps, seed = named_policies(policies, "survey"), whole(reps, "reps", 1), seed_or_fresh(seed)
    setting = Setting(check_design(design), _listed(design, frame, recode))
    within_limit(len(named) * reps * setting.strata, MOST_RESULT_ROWS, "rows of results", "Use fewer replicates.")
    strategies = [Strategy(policy, setting) for policy in named.values()]
    worlds, timing = Rates(rates, setting, seed), _timing(design, delay, wave_days)
    size = _batch_size(setting, reps)
    starts = range(0, reps, size)

    def tasks() -> Iterator[Callable[[], Digest]]:
        for start in starts:
            world = worlds.of(range(start, min(start + size, reps)))
            for strategy in strategies:
                _check_it_ends(strategy, world)
                # Keyed by the policy itself, so that adding another to the list changes nothing.
                key = [seed, 1, start, zlib.crc32(json.dumps(strategy.policy.to_json()).encode())]
                yield partial(_run, strategy, timing, world, key)

    count = len(starts) * len(named)
    done = run_tasks(tasks(), count, threads=threads, executor=executor, label="Simulating")
    return collect(done, named, setting, reps, seed)


def _run(strategy: Strategy, timing: Timing | None, rates: np.ndarray, seed: list[int]) -> Digest:
    setting = strategy.setting
    if setting.design.waves or strategy.plans:
        batch = run_by_wave(strategy, setting.design.waves or PLANNER_WAVES, timing, rates, seed)
    else:
        batch = run_by_pull(strategy.policy, setting, rates, seed)
    return digest(batch, setting, rates)


def _batch_size(setting: Setting, reps: int) -> int:
    """Wide enough to fill vectors and hide Python's overhead, yet leaving several batches to share out."""
    arms = setting.strata * setting.offers
    if arms > 2048:
        return 16 if arms <= 8192 else 1
    return 64 * int(np.clip(reps // 2048, 1, max(64 // arms, 1)))


def _listed(design: Design, frame: Any, recode: Any) -> np.ndarray | None:
    if frame is None:
        return None
    if isinstance(frame, numbers.Real):
        reached = Setting(design, None).share.cumsum() * whole(frame, "frame", 1, MOST_PULLS)
        return np.diff(np.rint(reached).astype(np.int64), prepend=0)
    table = read_table(frame, "frame")
    if not len(table):
        raise InputError("frame has no rows. Give it a row for each person who can be invited.")
    return np.bincount(strata_of(design, table, recode), minlength=len(design._strata()))


def _timing(design: Design, delay: Any, wave_days: Any) -> Timing | None:
    if delay is None or number(delay, "delay", 0) == 0:
        return None
    if design.waves is None:
        raise InputError("delay needs a design with waves. Set waves= in the design, or leave delay out.")
    timing = Timing(float(delay), number(wave_days, "wave_days", 0, strict=True), design.response_days)
    ticks = min(timing.window / timing.wave_days, design.waves) * TICKS
    within_limit(ticks, MOST_TICKS, "steps in a response window", "Space the waves further apart.")
    return timing


def _check_it_ends(strategy: Strategy, rates: np.ndarray) -> None:
    setting = strategy.setting
    if setting.design.pulls or setting.listed is not None:
        return
    remedy = "Set pulls= in the design, or give a frame."
    if setting.budget is None:
        raise InputError("This design could never end: it has no budget. Set budget= or pulls= in it, or give a frame.")
    used = np.outer(setting.people > 0, offers_used(strategy.policy, setting))
    upfront, on_completion = setting.prices.upfront[:, used], setting.prices.on_completion[:, used]
    if not (upfront + on_completion).all():
        raise InputError(f"This design could never end: an offer costs nothing. {remedy}")
    dearest = (upfront.max(axis=0) + rates[:, used] * on_completion.max(axis=0)).max(axis=1).min()
    if not dearest:
        raise InputError(f"This design could never end: nobody responds, so nothing is ever paid. {remedy}")
    what = f"invitations in a run (the budget buys that many at ${dearest / UNIT:g} each)"
    within_limit(setting.budget / dearest, MOST_PULLS, what, remedy)

"""Turns one of the paper's policies into the arrays that the pull kernel runs."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from ..design.lookup import rows_by_arm
from ..design.setting import UNLIMITED, Setting
from ..errors import InputError, some
from ..kernels import rules
from ..kernels.pulls import Pace, Trace, advance
from ..kernels.rules import Arms, Lanes, Rule, Scratch
from ..kernels.sampling import VECTOR, aligned, new_source, padded
from ..money import UNIT
from ..tables.values import level_key
from .bandits import UCB, BudgetedThompson, EpsilonFirst, EpsilonGreedy, Greedy, Kube, Random, Stratified, Thompson

NO_BUDGET = 2**62
SLICE_WORK = 20_000_000  # arm scores between two returns to Python, where Ctrl-C is noticed


def rule_and_arms(policy: Any, setting: Setting, wave: int = 1) -> tuple[Rule, Arms]:
    """A policy's rule, and the arms as it sees them in a wave."""
    row = setting.prices.row(wave)
    upfront, on_completion = setting.prices.upfront[row], setting.prices.on_completion[row]
    face = upfront + on_completion
    weight, prior = np.ones(face.shape), np.zeros((2, *face.shape))
    if isinstance(policy, Thompson | BudgetedThompson):
        prior = _prior(policy.prior, setting)
    if isinstance(policy, Kube | BudgetedThompson):
        weight = _per_dollar(policy, face, setting)
    match policy:
        case Random():
            rule = Rule(rules.EQUAL)
        case Greedy():
            rule = Rule(rules.MEAN, warm_up=min(policy.m, UNLIMITED))
        case EpsilonFirst():
            rule = Rule(rules.MEAN, explore_until=policy.epsilon)
        case EpsilonGreedy():
            rule = Rule(rules.MEAN, explore_chance=policy.epsilon)
        case UCB() | Kube():
            rule = Rule(rules.BOUND)
        case Thompson() | BudgetedThompson():
            gamma = getattr(policy, "gamma", 0.0) * (setting.strata > 1)
            rule = Rule(rules.DRAW, gamma=gamma, small_shapes=bool(prior.min() < 1))
        case Stratified():
            rule, weight = Rule(rules.FEWEST), weight * setting.share[:, None]
            face = np.where(offers_used(policy, setting), face, NO_BUDGET + 1)
    if setting.budget is None:
        upfront, on_completion = np.zeros_like(upfront), np.zeros_like(upfront)
    face, upfront, on_completion = (np.array(x, np.int64).ravel() for x in (face, upfront, on_completion))
    alpha, beta, target = (np.array(x, np.float32).ravel() for x in (*prior, setting.share))
    return rule, Arms(weight.astype(np.float32).ravel(), face, upfront, on_completion, alpha, beta, target)


def offers_used(policy: Any, setting: Setting) -> np.ndarray:
    """Which offers a policy may make."""
    if not isinstance(policy, Stratified) or policy.offer is None:
        return np.ones(setting.offers, bool)
    used = np.array([level_key(label) == level_key(policy.offer) for label in setting.labels])
    if not used.any():
        raise InputError(f"Stratified's offer {policy.offer!r} is not one of {some(setting.labels, 20)}.")
    return used


def _per_dollar(policy: Any, face: np.ndarray, setting: Setting) -> np.ndarray:
    if not face.all():
        free = setting.labels[np.argwhere(face == 0)[0, 1]]
        raise InputError(
            f"{policy!r} divides by cost, and the offer {free!r} costs nothing."
            " Give the cost of an invitation as contact=, or use Planner()."
        )
    return UNIT / face


def _prior(prior: Any, setting: Setting) -> np.ndarray:
    if not isinstance(prior, dict):
        return np.multiply.outer(prior, np.ones((setting.strata, setting.offers)))
    table = pd.DataFrame(prior)
    rows = rows_by_arm(table, ("alpha", "beta"), setting.cells, setting.labels, "prior")[0]
    return table[["alpha", "beta"]].to_numpy(float).T[:, rows]


def fresh_lanes(setting: Setting, arms: Arms, count: int) -> Lanes:
    """Lanes at the start of a study. Idle ones fill out the last vector."""
    width = count if count <= VECTOR // 4 else padded(count, VECTOR)
    by_arm, by_stratum = (len(arms.face), width), (setting.strata, width)
    return Lanes(
        alpha=aligned(by_arm, np.float32, arms.prior_alpha[:, None]).ravel(),
        beta=aligned(by_arm, np.float32, arms.prior_beta[:, None]).ravel(),
        pulls=aligned(by_arm, np.int32),
        wins=aligned(by_arm, np.int32),
        rate=aligned(by_arm, np.float32),
        people=aligned(by_stratum, np.int32, setting.people[:, None]),
        completes=aligned(by_stratum, np.float64),
        all_pulls=aligned((width,), np.int32),
        all_completes=aligned((width,), np.float64),
        money=aligned((width,), np.int64, NO_BUDGET if setting.budget is None else setting.budget),
        progress=aligned((width,), np.float32),
        least_money=np.zeros(width, np.int64),
        useful_money=np.zeros(width, np.int64),
        most_pulls=np.full(width, setting.design.pulls or UNLIMITED, np.int32),
        running=np.arange(width) < count,
    )


def new_trace(at: np.ndarray, lines: int, strata: int) -> Trace:
    return Trace(at, np.zeros(len(at)), np.zeros((len(at), lines), np.int64), np.zeros((len(at), strata), np.int64))


def run_lanes(
    rule: Rule,
    arms: Arms,
    lanes: Lanes,
    setting: Setting,
    rng: np.random.Generator,
    *,
    trace: Trace | None,
    between_slices: Callable[[float], None],
) -> tuple[np.ndarray, np.ndarray]:
    """Run every lane to its end; returns pulls and wins by lane and arm. Without a trace the pulls are virtual."""
    learn, trace = trace is not None, trace or new_trace(np.zeros(0, np.int64), 1, setting.strata)
    if setting.budget is None:
        pace = Pace(0.0, 1 / (setting.design.pulls or float(setting.people.sum()) or 1.0), 0.0)
    else:
        pace = Pace(1.0, 0.0, 1 / max(setting.budget, 1))
    stratum_of = np.repeat(np.arange(setting.strata, dtype=np.uint32), setting.offers)
    source, scratch, step = new_source(rng), _scratch(lanes, rng), 0
    pulls, wins = np.zeros((2, *lanes.pulls.T.shape), np.int64)
    places = np.arange(len(lanes.running))
    while True:
        pulls[places], wins[places] = lanes.pulls.T, lanes.wins.T
        running = int(lanes.running.sum())
        if padded(running, VECTOR) < len(places):
            kept, ended = np.split(np.argsort(~lanes.running, kind="stable"), [padded(running, VECTOR)])
            _hold(trace, step, lanes, ended)
            if not running:
                return pulls, wins
            lanes, places = _narrowed(lanes, kept), places[kept]
            scratch = _scratch(lanes, rng)
        last_step, enough_left = step + 1 + SLICE_WORK // lanes.pulls.size, padded(running, VECTOR) - VECTOR
        step = advance(rule, arms, lanes, scratch, source, pace, trace, stratum_of, learn, step, last_step, enough_left)
        between_slices(float(lanes.progress[lanes.running].min(initial=1)))


def _hold(trace: Trace, step: int, lanes: Lanes, ended: np.ndarray) -> None:
    """Carry the last values of lanes that are being dropped through the rest of the trace."""
    later = slice(np.searchsorted(trace.at, step), None)
    trace.progress[later] += lanes.progress[ended].sum()
    trace.pulls[later] += lanes.pulls[:, ended].reshape(-1, trace.pulls.shape[1], len(ended)).sum(axis=(0, 2))
    trace.completes[later] += lanes.completes[:, ended].sum(axis=1).astype(np.int64)


def _scratch(lanes: Lanes, rng: np.random.Generator) -> Scratch:
    width, slots = len(lanes.running), lanes.pulls.size
    luck = aligned((padded(slots + width),), np.float32, 1 - rng.random(padded(slots + width), np.float32))
    coin, *by_lane = aligned((6, padded(width)), np.float32)
    relief, bonus, top, top_luck, heed = (row[:width] for row in by_lane)
    index, chosen = aligned((slots,), np.float32), aligned((width,), np.int32)
    return Scratch(index, luck, relief, coin, bonus, top, top_luck, heed, chosen)


def _narrowed(lanes: Lanes, kept: np.ndarray) -> Lanes:
    """Drop lanes that have ended, so that no vector is spent on them."""
    width, arrays = len(lanes.running), []
    for array in lanes:
        part = array.reshape(-1, width)[:, kept]
        arrays.append(aligned(part.shape, part.dtype, part).reshape(-1 if array.ndim == 1 else part.shape))
    return Lanes(*arrays)

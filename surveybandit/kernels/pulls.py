"""The loop that picks an arm, pulls it and keeps the books: for real in a simulation, virtually to build a wave."""

from typing import NamedTuple

import numpy as np
from numpy import float32 as f32
from numpy import uint64 as u64

from .compile import hot_inline, hot_kernel
from .rules import NONE, Arms, Lanes, Rule, Scratch, choose
from .sampling import Source, fill_uniform


class Pace(NamedTuple):
    """How far through the study a lane is: ``start + per_pull * pulls - per_unit * money``."""

    start: float
    per_pull: float
    per_unit: float


class Trace(NamedTuple):
    """Sums over lanes, at a few hundred numbers of steps. A lane that has ended keeps its last values."""

    at: np.ndarray
    progress: np.ndarray
    pulls: np.ndarray  # by arm, or by offer if there are fewer columns than arms
    completes: np.ndarray  # by stratum


@hot_inline
def _pull(arms: Arms, lanes: Lanes, scratch: Scratch, stratum_of: np.ndarray, learn: bool) -> int:
    """Pull each running lane's chosen arm; returns how many still run. A virtual pull wins its expectation."""
    width, running = len(lanes.running), 0
    for lane in range(width):
        if not lanes.running[lane]:
            continue
        if scratch.chosen[lane] == NONE:
            lanes.running[lane] = False
            continue
        arm = u64(scratch.chosen[lane])
        rate, stratum = lanes.rate[arm, lane], stratum_of[arm]
        if learn:
            won = np.int32(scratch.coin[lane] <= rate)
            gain, money = float(won), lanes.money[lane] - arms.upfront[arm] - won * arms.on_completion[arm]
            wins, slot = lanes.wins[arm, lane] + won, arm * u64(width) + u64(lane)
            lanes.wins[arm, lane] = wins
            lanes.alpha[slot] = arms.prior_alpha[arm] + f32(wins)
            lanes.beta[slot] = arms.prior_beta[arm] + f32(lanes.pulls[arm, lane] + 1 - wins)
        else:
            gain = float(rate)
            money = lanes.money[lane] - arms.upfront[arm] - np.int64(gain * arms.on_completion[arm])
            if money < lanes.least_money[lane]:
                lanes.running[lane] = False
                continue
        lanes.pulls[arm, lane] += 1
        lanes.people[stratum, lane] -= 1
        lanes.completes[stratum, lane] += gain
        lanes.all_completes[lane] += gain
        lanes.all_pulls[lane] += 1
        lanes.money[lane] = money
        goes_on = (money >= lanes.useful_money[lane]) & (lanes.all_pulls[lane] < lanes.most_pulls[lane])
        lanes.running[lane] = goes_on
        running += goes_on
    return running


@hot_inline
def _note(trace: Trace, point: int, lanes: Lanes) -> None:
    width = len(lanes.running)
    for lane in range(width):
        trace.progress[point] += lanes.progress[lane]
    for arm in range(len(lanes.pulls)):
        pulls, total = lanes.pulls[arm], 0
        for lane in range(width):
            total += pulls[lane]
        trace.pulls[point, arm % trace.pulls.shape[1]] += total
    for stratum in range(len(lanes.completes)):
        completes, wins = lanes.completes[stratum], np.int64(0)
        for lane in range(width):
            wins += np.int64(completes[lane])
        trace.completes[point, stratum] += wins


@hot_kernel
def advance(
    rule: Rule,
    arms: Arms,
    lanes: Lanes,
    scratch: Scratch,
    source: Source,
    pace: Pace,
    trace: Trace,
    stratum_of: np.ndarray,
    learn: bool,
    step: int,
    last_step: int,
    enough_left: int,
) -> int:
    """Pull from ``step`` until ``last_step``, or until only ``enough_left`` lanes run. Returns the step reached."""
    point = 0
    while point < len(trace.at) and trace.at[point] < step:
        point += 1
    while step < last_step:
        for lane in range(len(lanes.running)):
            lanes.progress[lane] = (
                pace.start + pace.per_pull * lanes.all_pulls[lane] - pace.per_unit * lanes.money[lane]
            )
        if point < len(trace.at) and trace.at[point] == step:
            _note(trace, point, lanes)
            point += 1
        choose(rule, arms, lanes, scratch, source)
        fill_uniform(source.state, scratch.coin, len(lanes.running))
        step += 1
        if _pull(arms, lanes, scratch, stratum_of, learn) <= enough_left:
            break
    return step

"""The rules of Lal (2022): each picks one arm in every lane.

A lane is one replicate, or a study in the field. Lanes are the last axis of every array, so that the inner loops
run across them in vector registers. An arm is an offer in a stratum, numbered ``stratum * offers + offer``.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy import float32 as f32

from .compile import hot_inline
from .elementary import exp32, log32
from .sampling import Source, fill_beta, fill_uniform

EQUAL, MEAN, BOUND, DRAW, FEWEST = range(5)
NONE = -1
RICHEST = 2**63 - 1
UNTRIED, CEILING = f32(1e30), f32(1e23)  # untried arms all reach the ceiling, so they tie whatever they cost


class Rule(NamedTuple):
    """A policy, as an index and what modifies it."""

    score: int
    warm_up: int = 1  # pulls of each arm before MEAN or BOUND is trusted
    explore_until: float = 0.0  # share of the study in which every pick is uniform
    explore_chance: float = 0.0
    gamma: float = 0.0
    small_shapes: bool = False


class Arms(NamedTuple):
    """What is the same in every lane. Money is in exact units."""

    weight: np.ndarray  # multiplies the index: 1, or 1 / face cost
    face: np.ndarray
    upfront: np.ndarray
    on_completion: np.ndarray
    prior_alpha: np.ndarray
    prior_beta: np.ndarray
    target: np.ndarray  # by stratum


class Lanes(NamedTuple):
    """What differs between lanes."""

    alpha: np.ndarray  # by arm: successes, with the prior's
    beta: np.ndarray
    pulls: np.ndarray
    wins: np.ndarray
    rate: np.ndarray
    people: np.ndarray  # by stratum: who can still be invited
    completes: np.ndarray
    all_pulls: np.ndarray  # by lane
    all_completes: np.ndarray
    money: np.ndarray
    progress: np.ndarray  # the share of the budget, or of the pulls, that has gone
    least_money: np.ndarray  # the lane ends rather than go below this
    useful_money: np.ndarray  # below this it ends, since no arm it can afford would ever spend anything
    most_pulls: np.ndarray
    running: np.ndarray


class Scratch(NamedTuple):
    indices: np.ndarray  # by arm and lane, flat
    luck: np.ndarray
    relief: np.ndarray  # by lane
    coin: np.ndarray
    bonus: np.ndarray
    top: np.ndarray
    top_luck: np.ndarray
    heed: np.ndarray  # 0 in a lane that is exploring, which makes all its arms tie
    chosen: np.ndarray


@hot_inline
def markup_base(progress: Any, share: Any, target: Any) -> Any:
    """The paper's 1 + s psi. A stratum's costs are ranked as if multiplied by this to the power gamma."""
    return f32(1) + progress * (share - target)


@hot_inline
def _fill_index(rule: Rule, lanes: Lanes, scratch: Scratch, source: Source) -> None:
    arms, width = lanes.pulls.shape
    if rule.score == DRAW:
        fill_beta(source, lanes.alpha, lanes.beta, scratch.indices, rule.small_shapes)
    elif rule.score == EQUAL:
        for slot in range(arms * width):
            scratch.indices[slot] = 0
    else:
        bonus, warm_up = scratch.bonus, np.int32(rule.warm_up)
        for lane in range(width):
            bonus[lane] = f32(2 * (rule.score == BOUND)) * log32(f32(max(lanes.all_pulls[lane], 1)))
        for arm in range(arms):
            index, pulls = scratch.indices[arm * width :], lanes.pulls[arm]
            alpha, beta = lanes.alpha[arm * width :], lanes.beta[arm * width :]
            if rule.score == FEWEST:
                for lane in range(width):
                    index[lane] = f32(1) / (f32(pulls[lane]) + f32(0.5))
            else:
                for lane in range(width):
                    bound = alpha[lane] / (alpha[lane] + beta[lane]) + np.sqrt(bonus[lane] / f32(pulls[lane]))
                    index[lane] = UNTRIED if pulls[lane] < warm_up else bound


@hot_inline
def _fill_relief(rule: Rule, arms: Arms, lanes: Lanes, scratch: Scratch, stratum: int) -> None:
    """What a stratum's indices are multiplied by: one over its markup, or NaN, which never wins, if nobody is left."""
    relief, heed, people = scratch.relief, scratch.heed, lanes.people[stratum]
    for lane in range(len(relief)):
        relief[lane] = heed[lane] if people[lane] > 0 else f32(np.nan)
    if rule.gamma:
        completes, everyone, progress = lanes.completes[stratum], lanes.all_completes, lanes.progress
        target, gamma, power = arms.target[stratum], f32(rule.gamma), scratch.bonus
        for lane in range(len(relief)):
            power[lane] = f32(completes[lane]) / f32(everyone[lane]) if everyone[lane] > 0 else target
        for lane in range(len(relief)):
            power[lane] = -gamma * log32(markup_base(progress[lane], power[lane], target))
        for lane in range(len(relief)):
            relief[lane] *= exp32(power[lane])


@hot_inline
def choose(rule: Rule, arms: Arms, lanes: Lanes, scratch: Scratch, source: Source) -> None:
    """Fill ``scratch.chosen`` with each lane's best available arm, or NONE. Ties break at random."""
    count, width = lanes.pulls.shape
    offers = count // len(arms.target)
    _fill_index(rule, lanes, scratch, source)
    top, top_luck, chosen, relief, money = scratch.top, scratch.top_luck, scratch.chosen, scratch.relief, lanes.money
    if rule.score != DRAW or rule.small_shapes:  # other draws tie only by rounding, for which old luck will do
        fill_uniform(source.state, scratch.luck, (count + 1) * width)
    coins, chance, until = scratch.luck[count * width :], f32(rule.explore_chance), f32(rule.explore_until)
    for lane in range(width):
        scratch.heed[lane] = (coins[lane] > chance) & (lanes.progress[lane] >= until)
        top[lane], chosen[lane] = f32(-1), NONE
    poorest = RICHEST
    for lane in range(width):
        poorest = min(poorest, money[lane] | (RICHEST * (not lanes.running[lane])))
    for stratum in range(len(arms.target)):
        _fill_relief(rule, arms, lanes, scratch, stratum)
        for arm in range(stratum * offers, (stratum + 1) * offers):
            index, luck = scratch.indices[arm * width :], scratch.luck[arm * width :]
            weight, face = arms.weight[arm], arms.face[arm]
            if face > poorest:
                for lane in range(width):
                    index[lane] = f32(np.nan) if face > money[lane] else index[lane]
            for lane in range(width):
                value = index[lane] * (weight * relief[lane])
                value = CEILING if value > CEILING else value
                best, best_luck, best_arm, own_luck = top[lane], top_luck[lane], chosen[lane], luck[lane]
                better = (value > best) | ((value == best) & (own_luck > best_luck))
                top[lane] = value if better else best
                top_luck[lane] = own_luck if better else best_luck
                chosen[lane] = np.int32(arm) if better else best_arm

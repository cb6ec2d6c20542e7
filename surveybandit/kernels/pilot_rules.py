"""The pilot policies, and the lottery that turns their probabilities into arms. Fieldwork and simulation share them."""

import math
from typing import NamedTuple

import numpy as np

from .compile import helper, kernel
from .pilot_best import best_chances

RANDOM, THOMPSON, EXPLORATION, TOP_TWO, NORMAL_UCB = range(5)
COUNT, MEAN, SQUARES, ASSIGNED = range(4)  # the rows of a tally, which has a column an arm
BORROWED_OUTCOMES = 10.0  # how many outcomes' worth of the pooled variance an arm's own is mixed with
FLOOR_DECAY = 0.7
UCB_STEPS = 300  # a larger batch is played out in this many equal parts, plus one an arm
NO_BUDGET = -1


class Rule(NamedTuple):
    """A policy and the experiment it serves, with an entry an arm in each array."""

    policy: int
    prior_alpha: np.ndarray
    prior_beta: np.ndarray
    price: np.ndarray  # what the policy takes a person to cost
    divisor: np.ndarray  # the best arm has the highest mean / divisor
    floor: float
    control: int  # -1 for none
    control_share: float


@kernel
def add_outcomes(tally: np.ndarray, arm: np.ndarray, outcome: np.ndarray) -> None:
    """Update each arm's count, mean and sum of squared deviations."""
    for t in range(arm.size):
        k = arm[t]
        gap = outcome[t] - tally[MEAN, k]
        tally[COUNT, k] += 1
        tally[MEAN, k] += gap / tally[COUNT, k]
        tally[SQUARES, k] += gap * (outcome[t] - tally[MEAN, k])


@kernel
def posteriors(tally: np.ndarray, binary: bool, rule: Rule) -> np.ndarray:
    """Four rows: the two parameters that ``best_chances`` takes, then the mean and variance, over the divisor."""
    arms = tally.shape[1]
    people, overall, within, between, freedom = 0.0, 0.0, 0.0, 0.0, 0.0
    for k in range(arms):
        people += tally[COUNT, k]
        overall += tally[COUNT, k] * tally[MEAN, k]
        within += tally[SQUARES, k]
        freedom += max(tally[COUNT, k] - 1, 0.0)
    overall /= max(people, 1.0)
    for k in range(arms):
        between += tally[COUNT, k] * (tally[MEAN, k] - overall) ** 2
    spread = (within + between) / max(people - 1, 1.0)
    if spread <= 1e-24 * overall * overall:  # no two outcomes differ yet, so any scale will do
        spread = 1.0
    pooled = (within + spread) / (freedom + 1)

    found = np.empty((4, arms))
    for k in range(arms):
        count = tally[COUNT, k]
        if binary:
            successes = math.floor(count * tally[MEAN, k] + 0.5)
            first, second = rule.prior_alpha[k] + successes, rule.prior_beta[k] + (count - successes)
            mean = first / (first + second)
            variance = mean * (1 - mean) / (first + second + 1)
        else:
            mean, variance = overall, 2 * spread
            if count:
                squares = tally[SQUARES, k] + BORROWED_OUTCOMES * pooled
                mean, variance = tally[MEAN, k], squares / (count - 1 + BORROWED_OUTCOMES) / count
            first, second = mean, math.sqrt(variance)
        found[0, k], found[1, k] = first, second
        found[2, k], found[3, k] = mean / rule.divisor[k], variance / rule.divisor[k] ** 2
    return found


@helper
def _keep_challengers(chance: np.ndarray, mean: np.ndarray, variance: np.ndarray) -> None:
    """Once the leader is all but certain, the others' chances round to 0. Rank them by their normal tails instead."""
    leader, nearest = 0, math.inf
    for k in range(chance.size):
        if chance[k] > chance[leader]:
            leader = k
    distance = np.empty(chance.size)
    for k in range(chance.size):
        distance[k] = math.inf if k == leader else (mean[leader] - mean[k]) ** 2 / (variance[leader] + variance[k])
        nearest = min(nearest, distance[k])
    for k in range(chance.size):
        chance[k] += 1e-9 * math.exp((nearest - distance[k]) / 2)


@helper
def _top_two(chance: np.ndarray, variance: np.ndarray, price: np.ndarray, share: np.ndarray) -> None:
    """Draw a leader, then a different challenger; each is chosen in proportion to what a dollar spent on it teaches."""
    for leader in range(chance.size):
        others = 0.0
        for k in range(chance.size):
            others += chance[k] if k != leader else 0.0
        for challenger in range(chance.size):
            if challenger != leader:
                pair = chance[leader] * chance[challenger] / others
                lead, challenge = variance[leader] / price[leader], variance[challenger] / price[challenger]
                share[leader] += pair * lead / (lead + challenge)
                share[challenger] += pair * challenge / (lead + challenge)


@helper
def _normal_ucb(tally: np.ndarray, divisor: np.ndarray, rivals: np.ndarray, size: int, share: np.ndarray) -> None:
    """Play the batch out with virtual pulls, which add to an arm's count alone. Tied arms share a pull."""
    steps = min(size, UCB_STEPS + rivals.size)
    index, pulls = np.empty(rivals.size), 0.0
    for k in rivals:
        pulls += tally[ASSIGNED, k]
    for _ in range(steps):
        needed, fewest = max(2.0, 8 * math.log(pulls + 1)), math.inf
        for i, k in enumerate(rivals):
            count = tally[ASSIGNED, k] + share[i]
            if count < needed or tally[COUNT, k] < 2:
                fewest = min(fewest, count)
                index[i] = -count
            else:
                index[i] = -math.inf
        highest, tied, boldness = -math.inf, 0, 16 * math.log(pulls)
        for i, k in enumerate(rivals):
            if fewest == math.inf:
                variance, count = tally[SQUARES, k] / tally[COUNT, k], tally[ASSIGNED, k] + share[i]
                index[i] = (tally[MEAN, k] + math.sqrt(boldness * variance / (count - 1))) / divisor[k]
            if index[i] > highest:
                highest, tied = index[i], 0
            tied += index[i] == highest
        for i in range(rivals.size):
            if index[i] == highest:
                share[i] += size / steps / tied
        pulls += size / steps


@helper
def _raise_to_floor(share: np.ndarray, floor: float, total: float) -> None:
    """Scale shares to ``total``, lift the low ones to ``floor``, and take the difference from what lies above it."""
    scale, above = 0.0, 0.0
    for k in range(share.size):
        scale += share[k]
    floor = min(floor, total / share.size)
    for k in range(share.size):
        share[k] = max(share[k] * total / scale - floor, 0.0)
        above += share[k]
    room = max(total - floor * share.size, 0.0)
    for k in range(share.size):
        share[k] = floor + (room * share[k] / above if above > 0 else 0.0)


@kernel
def next_probabilities(tally: np.ndarray, binary: bool, rule: Rule, size: int, probability: np.ndarray) -> None:
    """Fill ``probability`` with each arm's chance in a batch of ``size``. The control stays out of the contest."""
    arms = probability.size
    count = arms - (rule.control >= 0)
    rivals, share, chance = np.empty(count, np.int64), np.empty(count), np.empty(count)
    posterior, rival = posteriors(tally, binary, rule), np.empty((6, count))
    for i in range(count):
        k = i + (0 <= rule.control <= i)
        rivals[i], share[i] = k, 0.0
        for row in range(4):
            rival[row, i] = posterior[row, k]
        rival[4, i], rival[5, i] = rule.divisor[k], rule.price[k]

    if rule.policy == RANDOM or count == 1:
        for i in range(count):
            share[i] = 1.0
    elif rule.policy == NORMAL_UCB:
        _normal_ucb(tally, rule.divisor, rivals, size, share)
    else:
        best_chances(rival[0], rival[1], binary, rival[4], chance)
        if rule.policy != THOMPSON:
            _keep_challengers(chance, rival[2], rival[3])
        if rule.policy == TOP_TWO:
            _top_two(chance, rival[3], rival[5], share)
        else:
            total = 0.0
            for i in range(count):
                total += chance[i]
            for i in range(count):
                share[i] = chance[i] * (total - chance[i] if rule.policy == EXPLORATION else 1.0)

    floor, assigned = rule.floor, 0.0
    for k in range(arms):
        assigned += tally[ASSIGNED, k]
    if floor > 0 and assigned > 0:  # higher for the first few people, whose outcomes say little
        floor = max(floor, (assigned + 1) ** -FLOOR_DECAY / arms)
    _raise_to_floor(share, floor, 1 - rule.control_share)
    for i in range(count):
        probability[rivals[i]] = share[i]
    if rule.control >= 0:
        probability[rule.control] = rule.control_share


@kernel
def draw_arms(rng: np.random.Generator, probability: np.ndarray, cost: np.ndarray, money: int, arm: np.ndarray) -> int:
    """Fill ``arm`` for as many people as ``money`` allows, and return how many.

    Each round takes only people who could all be given the dearest arm, so the budget never bends anyone's chances.
    Within a round, each arm's count is within one of its expectation.
    """
    dearest, last = 0, 0
    for k in range(cost.size):
        dearest = max(dearest, cost[k])
        if probability[k] > 0:
            last = k
    limited, done = money != NO_BUDGET and dearest > 0, 0
    while True:
        size = min(arm.size - done, money // dearest) if limited else arm.size - done
        if size <= 0:
            return done
        offset, k, reached = rng.random(), 0, probability[0]
        for i in range(size):
            while k < last and (i + offset) >= reached * size:
                k += 1
                reached += probability[k]
            place = done + int(rng.random() * (i + 1))  # shuffled as it is filled
            arm[done + i] = arm[place]
            arm[place] = k
            if limited:
                money -= cost[k]
        done += size

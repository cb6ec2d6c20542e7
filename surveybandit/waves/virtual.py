"""A wave under one of the paper's policies: the pull kernel runs with each outcome replaced by its expectation."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..design.setting import UNLIMITED
from ..kernels.rules import DRAW
from ..policies.lanes import fresh_lanes, rule_and_arms, run_lanes
from .tally import Tally


def virtual_wave(
    policy: Any,
    tally: Tally,
    rate: np.ndarray,
    reserved: np.ndarray,
    wave: int,
    waves_left: int,
    rng: np.random.Generator,
    between_slices: Callable[[float], None],
) -> np.ndarray:
    """Invitations by replicate, stratum and offer, for an even share of the money available."""
    setting, reps = tally.setting, len(rate)
    rule, arms = rule_and_arms(policy, setting, wave)
    lanes = fresh_lanes(setting, arms, reps)

    def fill(array: np.ndarray, values: np.ndarray) -> None:
        array.reshape(-1, len(lanes.running))[:, :reps] = values.reshape(reps, -1).T

    invited, trials, wins = (
        setting.by_offer(x).reshape(reps, -1) for x in (tally.invited, tally.trials, tally.completes)
    )
    if rule.score == DRAW:
        fill(lanes.alpha, arms.prior_alpha + wins)
        fill(lanes.beta, arms.prior_beta + trials - wins)
    else:
        # An arm with nothing to go on yet is taken to be like the rest, not to have been refused.
        pooled = (wins.sum(axis=1, keepdims=True) + 0.5) / (trials.sum(axis=1, keepdims=True) + 1)
        fill(lanes.alpha, np.where(trials > 0, wins, pooled))
        fill(lanes.beta, np.where(trials > 0, trials - wins, 1 - pooled))
    expected = (tally.completes + rate * tally.undecided).sum(axis=2)
    sent = invited.sum(axis=1)
    fill(lanes.pulls, invited)
    fill(lanes.rate, rate[:, :, setting.treatments_in(wave)])
    fill(lanes.people, tally.people)
    fill(lanes.completes, expected)
    fill(lanes.all_completes, expected.sum(axis=1))
    fill(lanes.all_pulls, sent)

    room = np.full(reps, UNLIMITED) - sent
    if setting.design.pulls:
        room = -((sent - setting.design.pulls) // waves_left)
    if setting.budget is None or not arms.face.all():
        room = np.minimum(room, -(-tally.people.sum(axis=1) // waves_left))
    fill(lanes.most_pulls, sent + room)
    lanes.running[:reps] = room > 0
    if setting.budget is not None:
        available = np.maximum(tally.money - reserved, 0)
        fill(lanes.money, available)
        fill(lanes.least_money, available - available // waves_left)
    pulls, _ = run_lanes(rule, arms, lanes, setting, rng, trace=None, between_slices=between_slices)
    return (pulls[:reps] - invited).reshape(reps, setting.strata, setting.offers)

"""Surveys that learn after every invitation, as in Lal (2022)."""

from typing import Any

import numpy as np

from ..design.design import MOST_PULLS
from ..design.setting import UNLIMITED, Setting
from ..errors import InputError
from ..money import UNIT
from ..policies.lanes import NO_BUDGET, fresh_lanes, rule_and_arms, run_lanes
from .batch import Batch, trace_for
from .runner import checkpoint

# Twelve points for each doubling, since a run's length is not known until it ends.
TRACE_AT = np.unique(np.r_[0, 2 ** np.linspace(0, 31, 31 * 12 + 1)].astype(np.int64))


def run_by_pull(policy: Any, setting: Setting, rates: np.ndarray, seed: list[int]) -> Batch:
    reps = len(rates)
    rule, arms = rule_and_arms(policy, setting)
    lanes = fresh_lanes(setting, arms, reps)
    lanes.rate[:, :reps] = rates.reshape(reps, -1).T
    if setting.budget is not None and setting.listed is None and setting.design.pulls is None:
        spends = (arms.upfront[:, None] > 0) | (lanes.rate > 0)
        spends &= np.repeat(setting.people > 0, setting.offers)[:, None]
        lanes.useful_money[:] = np.where(spends, arms.face[:, None], NO_BUDGET).min(axis=0)
    trace = trace_for(setting, TRACE_AT)
    found = run_lanes(rule, arms, lanes, setting, np.random.default_rng(seed), trace=trace, between_slices=checkpoint)
    invited, completes = (counts[:reps] for counts in found)
    if invited.sum(axis=1).max() >= UNLIMITED:
        raise InputError(f"A run passed the limit of {MOST_PULLS:,} invitations. Set pulls=, or give a frame.")
    kind = float if setting.budget is None else np.int64  # without a budget, the sum could overflow
    upfront, on_completion = (x[0].ravel().astype(kind) for x in (setting.prices.upfront, setting.prices.on_completion))
    spent = ((invited * upfront).sum(axis=1) + (completes * on_completion).sum(axis=1)) / UNIT
    return Batch(invited.reshape(rates.shape), completes.reshape(rates.shape), spent, trace)

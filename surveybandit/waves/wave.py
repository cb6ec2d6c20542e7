"""From a tally to the whole numbers of invitations that a wave sends, under any policy."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from ..design.setting import Setting
from ..policies.bandits import BudgetedThompson
from ..policies.lanes import rule_and_arms
from ..policies.planner import Oracle, Planner
from . import planning
from .features import Features
from .model import Posterior, fit
from .prior import features_for
from .reserve import Reserve
from .tally import Tally
from .virtual import virtual_wave

HALVINGS = 14


class Strategy:
    """A policy in a setting. Making one checks that they suit each other."""

    def __init__(self, policy: Any, setting: Setting) -> None:
        self.policy, self.setting = policy, setting
        self.plans = isinstance(policy, Planner | Oracle)
        if not self.plans:
            for wave in range(1, len(setting.prices.upfront) + 1):
                rule_and_arms(policy, setting, wave)

    @cached_property
    def features(self) -> Features:
        return features_for(self.setting, self.policy.prior if isinstance(self.policy, Planner) else None)


class Outlook:
    """What a strategy makes of a tally. ``truth`` is the real response rates, which only the oracle reads."""

    def __init__(
        self,
        strategy: Strategy,
        tally: Tally,
        risk: float,
        truth: np.ndarray | None = None,
        between_slices: Callable[[float], None] = lambda _: None,
    ) -> None:
        self.strategy, self.tally, self.setting, self.between_slices = strategy, tally, tally.setting, between_slices
        self.truth = truth if isinstance(strategy.policy, Oracle) else None
        self.promises = self.setting.budget is not None and bool(self.setting.prices.on_completion.any())
        posterior = self.posterior if self.promises and risk > 0 else None
        self.reserve = Reserve(tally, posterior, risk, certain=self.truth is not None)

    @cached_property
    def posterior(self) -> Posterior:
        if self.truth is not None:
            return Posterior.known(self.truth)
        return fit(self.strategy.features, self.tally.trials, self.tally.completes)

    def wanted(self, wave: int, waves_left: int, rng: np.random.Generator) -> np.ndarray:
        """The invitations that the policy asks for, by replicate, stratum and offer; not yet whole or affordable."""
        policy, tally = self.strategy.policy, self.tally
        if not self.strategy.plans:
            needs_rates = self.promises or (isinstance(policy, BudgetedThompson) and policy.gamma > 0)
            rate = self.posterior.mean_rate() if needs_rates else np.zeros(tally.invited.shape)
            return virtual_wave(policy, tally, rate, self.reserve.needed(), wave, waves_left, rng, self.between_slices)
        learning = self.truth is None
        boldness = planning.BOLDNESS * learning * min(1, (waves_left - 1) / 4 + 0.25)
        rest = planning.plan_rest(tally, self.posterior, wave, policy.goal, boldness, rng)
        plan = rest * planning.share_of_rest(self.setting, wave, len(tally.waves), waves_left)
        return planning.with_every_offer(plan) if learning else plan

    def wave(self, wave: int, waves_left: int, rng: np.random.Generator, cap: float = np.inf) -> np.ndarray:
        """The wave to send: what the policy wants, rounded at random, and cut back until the money covers it."""
        wanted = self.wanted(wave, waves_left, rng)
        room = np.minimum(cap, (self.setting.design.pulls or np.inf) - self.tally.invited.sum(axis=(1, 2)))
        scale = np.minimum(1, room / np.maximum(wanted.sum(axis=(1, 2)), 1e-9))
        start = rng.uniform(1e-6, 1 - 1e-6, len(wanted))
        counts = _rounded(wanted * scale[:, None, None], start, self.tally.people)
        fits = self._affordable(counts, wave)
        if fits.all():
            return counts
        counts[~fits] = 0
        low, high = scale * fits, scale
        for _ in range(HALVINGS):
            middle = (low + high) / 2
            trial = _rounded(wanted * middle[:, None, None], start, self.tally.people)
            fits = self._affordable(trial, wave)
            counts[fits] = trial[fits]
            low, high = np.where(fits, middle, low), np.where(fits, high, middle)
        return counts

    def _affordable(self, counts: np.ndarray, wave: int) -> np.ndarray:
        setting, money = self.setting, self.tally.money
        if setting.budget is None:
            return np.ones(len(counts), bool)
        upfront = setting.prices.upfront[setting.prices.row(wave)]
        new = np.zeros(self.tally.invited.shape, np.int64)
        new[:, :, setting.treatments_in(wave)] = counts
        no_overflow = (counts * upfront.astype(float)).sum(axis=(1, 2)) < 2.0**61
        return no_overflow & ((counts * upfront).sum(axis=(1, 2)) + self.reserve.needed(new) <= money)


def _rounded(plan: np.ndarray, start: np.ndarray, people: np.ndarray) -> np.ndarray:
    """Systematic rounding, offer by offer: unbiased for each arm, and within one of the plan for each offer."""
    reps, strata, offers = plan.shape
    reached = np.floor(plan.swapaxes(1, 2).reshape(reps, -1).cumsum(axis=1) + start[:, None]).astype(np.int64)
    counts = np.diff(reached, axis=1, prepend=0).reshape(reps, offers, strata).swapaxes(1, 2).copy()
    while len((over := np.nonzero(counts.sum(axis=2) > people))[0]):
        counts[(*over, counts[over].argmax(axis=1))] -= 1
    return counts

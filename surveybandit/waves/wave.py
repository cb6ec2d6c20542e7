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

HALVINGS = 24
REPLAN = 1.1  # the cheaper offers need less in reserve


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

    def wanted(self, wave: int, waves_left: int, rng: np.random.Generator, usable: Any = 1.0) -> np.ndarray:
        """The invitations that the policy asks for, by replicate, stratum and offer; not yet whole or affordable.

        A planner takes it that only the share ``usable`` of the money left can be spent.
        """
        policy, tally = self.strategy.policy, self.tally
        if not self.strategy.plans:
            needs_rates = self.promises or (isinstance(policy, BudgetedThompson) and policy.gamma > 0)
            rate = self.posterior.mean_rate if needs_rates else np.zeros(tally.invited.shape)
            return virtual_wave(policy, tally, rate, self.reserve.needed(), wave, waves_left, rng, self.between_slices)
        boldness = planning.boldness_at(len(tally.waves), waves_left) if self.truth is None else 0
        loading = planning.loading(self.reserve.excess() if self.promises else np.zeros(len(tally.money)), waves_left)
        rest = planning.plan_rest(tally, self.posterior, wave, policy.goal, boldness, loading, usable, rng)
        return rest * planning.share_of_rest(self.setting, policy.goal, wave, len(tally.waves), waves_left)

    def wave(self, wave: int, waves_left: int, rng: np.random.Generator, cap: float = np.inf) -> np.ndarray:
        """The wave to send: what the policy wants, rounded at random, and cut back until the money covers it."""
        counts, kept = self._cut(self.wanted(wave, waves_left, rng), wave, cap, rng)
        if self.strategy.plans and self.promises and waves_left == 1:
            # With less to spend than it seemed, cheaper offers to everyone beat leaving scarce people out.
            counts, _ = self._cut(self.wanted(wave, 1, rng, np.minimum(kept * REPLAN, 1)), wave, cap, rng)
        return counts

    def _cut(
        self, wanted: np.ndarray, wave: int, cap: float, rng: np.random.Generator
    ) -> tuple[np.ndarray, np.ndarray]:
        """Whole numbers within every limit, and the share of them that the money allowed."""
        room = np.minimum(cap, (self.setting.design.pulls or np.inf) - self.tally.invited.sum(axis=(1, 2)))
        wanted = wanted * np.minimum(1, room / np.maximum(wanted.sum(axis=(1, 2)), 1e-9))[:, None, None]
        start = rng.uniform(1e-6, 1 - 1e-6, len(wanted))
        counts, low, high = np.zeros(wanted.shape, np.int64), np.zeros(len(wanted)), np.ones(len(wanted))
        share = high
        for _ in range(HALVINGS):
            plan = wanted * share[:, None, None]
            plan = (
                planning.with_every_offer(plan, self.setting, wave)
                if isinstance(self.strategy.policy, Planner)
                else plan
            )
            trial = _rounded(plan, start, self.tally.people)
            fits = self._affordable(trial, wave)
            counts[fits] = trial[fits]
            low, high = np.where(fits, share, low), np.where(fits, high, share)
            if ((high - low) * wanted.sum(axis=(1, 2)) < 0.25).all():
                break
            share = (low + high) / 2
        return counts, low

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
    last_person = np.nonzero((plan.sum(axis=2) > people - 1e-3) & (counts.sum(axis=2) < people))
    counts[(*last_person, plan[last_person].argmax(axis=1))] += (people - counts.sum(axis=2))[last_person]
    while len((over := np.nonzero(counts.sum(axis=2) > people))[0]):
        counts[(*over, counts[over].argmax(axis=1))] -= 1
    return counts

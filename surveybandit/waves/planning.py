"""The planner's wave: the best use of all the money left, of which this wave sends its part."""

import numpy as np

from ..design.setting import Setting
from ..kernels.allocation import FIELDS, allocate
from .model import Posterior, expit
from .tally import Tally

DRAWS = 16
BOLDNESS = 0.8  # how much of the posterior's spread the draws get while there is time to learn
GROWTH = 1.3
LAST_WAVE = 0.25
OFFER_FLOOR = 0.002


def share_of_rest(setting: Setting, wave: int, waves_sent: int, waves_left: int) -> float:
    """Waves grow as knowledge does; a small last one evens out the strata and uses up the reserve."""
    count = waves_sent + waves_left
    size = GROWTH ** (np.arange(count) * min(1, 10 / count) * max(1, 10 / count) ** 0.7)
    if count > 2:
        size[-1] = size[-2] * LAST_WAVE
    prices = setting.prices
    level = (prices.upfront + 0.1 * prices.on_completion).mean(axis=(1, 2))[prices.row(wave + np.arange(waves_left))]
    size = size[waves_sent:] * ((level.min() + 1) / (level + 1)) ** 2  # a cheaper wave gets more
    return float(size[0] / size.sum())


def plan_rest(
    tally: Tally, posterior: Posterior, wave: int, goal: str, boldness: float, rng: np.random.Generator
) -> np.ndarray:
    """Invitations, by replicate, stratum and offer, that would best spend all the money left at this wave's prices."""
    setting, rate = tally.setting, posterior.mean_rate()
    prices, treatments, reps = setting.prices, setting.treatments_in(wave), len(rate)
    late = rate * tally.undecided
    money = tally.money - (late * setting.by_treatment(prices.on_completion)).sum(axis=(1, 2))
    invitations = (setting.design.pulls or np.inf) - tally.invited.sum(axis=(1, 2))
    rates = rate[:, :, treatments, None]
    if boldness:
        rates = expit(np.log(rates / (1 - rates)) + boldness * posterior.deviations(DRAWS, rng, treatments))
    plans = np.zeros((reps, setting.strata, setting.offers))
    allocate(
        np.ascontiguousarray(np.moveaxis(rates, -1, 1)),
        prices.upfront[prices.row(wave)].astype(float),
        prices.on_completion[prices.row(wave)].astype(float),
        np.array(setting.share),
        (tally.completes + late).sum(axis=2),
        tally.people.astype(float),
        np.full(reps, np.inf) if setting.budget is None else money,
        invitations.astype(float),
        goal == "quotas",
        plans,
        np.empty((FIELDS, plans[0].size)),
        *np.empty((2, setting.strata, setting.offers)),
    )
    return plans


def with_every_offer(plan: np.ndarray) -> np.ndarray:
    """Move a few of each stratum's invitations to each offer: at least one an offer, unless the wave is tiny."""
    offers = plan.shape[2]
    size = np.maximum(plan.sum(axis=(1, 2), keepdims=True), 1)
    floor = np.minimum(np.maximum(OFFER_FLOOR, 1.001 / size), 0.25 / offers)
    return plan * (1 - offers * floor) + floor * plan.sum(axis=2, keepdims=True)

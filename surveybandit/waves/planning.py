"""The planner's wave: the best use of all the money left, of which this wave sends its part."""

from typing import Any

import numpy as np

from ..design.balance import sum_by
from ..design.setting import Setting
from ..kernels.allocation import FIELDS, allocate
from .model import Posterior, expit
from .tally import Tally

DRAWS = 16
BOLD_FIRST, BOLD_LAST = 0.7, 0.1
GROWTH = 1.08, 1.28  # from wave to wave of ten, as the budget rises from few to many of the largest promise
FEW_PROMISES, MANY_PROMISES = 40, 300
FIRST_WAVE, SECOND_LAST, LAST_WAVE = 0.6, 0.33, 0.3
PEAK, DECLINE = 0.45, 0.6  # for quotas
SWEEPS = 30
OFFER_FLOOR = 0.0005
DEAR = 0.007  # of the budget


def share_of_rest(setting: Setting, goal: str, wave: int, waves_sent: int, waves_left: int) -> float:
    """Waves grow as knowledge does, then taper, to even out the strata and leave few promises open at the end."""
    count = waves_sent + waves_left
    promises = (setting.budget or np.inf) / max(setting.prices.on_completion.max(), 1)
    size = np.interp(promises, [FEW_PROMISES, MANY_PROMISES], GROWTH) ** (np.arange(count) * 10 / max(count, 5))
    size[0] *= FIRST_WAVE
    if goal == "quotas" and count > 3:  # what is still open at the end can no longer be put right
        peak = round(PEAK * (count - 1))
        size[peak:] = size[peak] * DECLINE ** (np.arange(count - peak) * 10 / max(count, 10))
    elif count > 2:
        size[-2] *= SECOND_LAST if count > 4 else 1
        size[-1] = size[-2] * LAST_WAVE
    prices = setting.prices
    level = (prices.upfront + 0.1 * prices.on_completion).mean(axis=(1, 2))[prices.row(wave + np.arange(waves_left))]
    size = size[waves_sent:] * ((level.min() + 1) / (level + 1)) ** 2  # a cheaper wave gets more
    return float(size[0] / size.sum())


def boldness_at(waves_sent: int, waves_left: int) -> float:
    """How much of the posterior's spread the draws get. Exploring pays less as the end nears."""
    return BOLD_LAST + (BOLD_FIRST - BOLD_LAST) * ((waves_left - 1) / (waves_sent + waves_left)) ** 2


def loading(excess: np.ndarray, waves_left: int) -> np.ndarray:
    """What a promised dollar really costs: one still open at the end ties up a reserve that is never spent."""
    return 1 + np.clip(excess, 0, 2) * 0.5**waves_left


def plan_rest(
    tally: Tally,
    posterior: Posterior,
    wave: int,
    goal: str,
    boldness: float,
    loading: np.ndarray,
    usable: Any,
    rng: np.random.Generator,
) -> np.ndarray:
    """Invitations, by replicate, stratum and offer, that would best spend all the money left at this wave's prices."""
    setting, treatments = tally.setting, tally.setting.treatments_in(wave)
    prices, rate, late = setting.prices, posterior.mean_rate[:, :, treatments], posterior.mean_rate * tally.undecided
    have = (tally.completes + late).sum(axis=2)
    money = (tally.money - (late * setting.by_treatment(prices.on_completion)).sum(axis=(1, 2))) * usable
    upfront, promised = (x[prices.row(wave)].astype(float, order="C") for x in (prices.upfront, prices.on_completion))

    def best(rates: np.ndarray, share: np.ndarray) -> np.ndarray:
        plans = np.zeros(rate.shape)
        allocate(
            np.ascontiguousarray(np.moveaxis(rates, -1, 1)),
            upfront,
            promised * loading[:, None, None],
            np.ascontiguousarray(upfront + rate * promised),
            share,
            have,
            tally.people.astype(float),
            np.full(len(rate), np.inf) if setting.budget is None else money,
            ((setting.design.pulls or np.inf) - tally.invited.sum(axis=(1, 2))).astype(float),
            goal == "quotas",
            plans,
            np.empty((FIELDS, plans[0].size)),
            *np.empty((2, setting.strata, setting.offers)),
        )
        return plans

    rates, share = rate[..., None], np.tile(setting.share, (len(rate), 1))
    if goal == "quotas" and setting.cells.shape[1] > 1:
        final = have + (best(rates, share) * rate).sum(axis=2)
        share = _aim_at_margins(setting, final.sum(axis=1, keepdims=True), have, have + tally.people * rate.max(axis=2))
    if boldness:
        rates = expit(np.log(rates / (1 - rates)) + boldness * posterior.deviations(DRAWS, rng, treatments))
    return best(rates, share)


def _aim_at_margins(setting: Setting, size: np.ndarray, least: np.ndarray, most: np.ndarray) -> np.ndarray:
    """Shares of strata that make the margins right, although some strata are already over or will run out."""
    aim = setting.share * np.maximum(size, 1)
    wanted = [(code, size * sum_by(code, setting.share) + 1e-9) for code in setting.levels.codes]
    for _ in range(SWEEPS):
        for code, totals in wanted:
            aim *= np.clip(totals / (sum_by(code, np.clip(aim, least, most)) + 1e-9), 0.9, 1.1)[:, code]
    return aim / aim.sum(axis=1, keepdims=True)


def with_every_offer(plan: np.ndarray, setting: Setting, wave: int) -> np.ndarray:
    """Move a few of each stratum's invitations to each offer.

    That is at least one an offer, unless the wave is tiny or one would take much of the budget; then it is a chance.
    """
    face = (setting.prices.upfront + setting.prices.on_completion)[setting.prices.row(wave)].max(axis=0)
    least = np.minimum(DEAR * (setting.budget or np.inf) / np.maximum(face, 1), 1.001) ** 2
    size = np.maximum(plan.sum(axis=(1, 2), keepdims=True), 1)
    floor = np.minimum(np.maximum(OFFER_FLOOR, least / size), 0.5 / setting.offers)
    return plan * (1 - floor.sum(axis=2, keepdims=True)) + floor * plan.sum(axis=2, keepdims=True)

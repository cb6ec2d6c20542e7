"""The terms of the response model, and their priors. Scales are on the log-odds, and are only starting points."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

TYPICAL_RATE = 0.2
LEVEL, SLOPE_MEAN, SLOPE = 2.0, 0.4, 0.35
GROUP_LEVEL, GROUP_SLOPE = 0.37, 0.1
CURVE, BEND, OFFER, MODE = 0.06, 0.1, 0.04, 0.5
CELL_LEVEL, CELL_SLOPE, ARM = 0.18, 0.04, 0.03
UNITS = 30  # in the largest offer
FIXED, USUAL, LOOSE = 1e12, 3.0, 1.0  # firmness
MOST_KNOTS, MOST_SHARED = 8, 60


@dataclass(frozen=True)
class Features:
    """Log-odds are ``offset + shared @ beta``, plus a stratum's own line in ``money``, plus noise for each arm."""

    offset: np.ndarray  # by stratum and treatment, as is money
    money: np.ndarray
    shared: np.ndarray  # by stratum, treatment and term
    group: np.ndarray  # terms in a group have one prior scale
    scale: np.ndarray  # by group; the last three are a stratum's level, its slope, and an arm's noise
    firmness: np.ndarray  # by group: the starting scale counts as this many observed effects


def build_features(
    cells: pd.DataFrame, prepaid: np.ndarray, promised: np.ndarray, offer: np.ndarray, rate: float | None
) -> Features:
    """``prepaid`` and ``promised`` are by stratum and treatment; ``offer`` is each treatment's; ``rate`` a guess."""
    strata, treatments = prepaid.shape
    groups: list[tuple[list[np.ndarray], float, float]] = []

    def add(terms: list[np.ndarray], scale: float, firmness: float = USUAL) -> None:
        if terms:
            groups.append(([np.broadcast_to(term, prepaid.shape) for term in terms], scale, firmness))

    money = _log_amount(prepaid + promised)
    add([np.ones(1)], LEVEL, FIXED)
    kinds = [_log_amount(kind) for kind in (prepaid, promised) if np.ptp(kind) > 0]
    add([*kinds, money] if len(kinds) > 1 else kinds, SLOPE, FIXED)
    for kind in kinds:
        add([kind**2], CURVE)
        add(_ramps(kind), BEND, LOOSE)

    codes = [pd.factorize(cells[variable])[0] for variable in cells]
    pooled = [code for code in codes if 0 < code.max() < min(MOST_SHARED, strata - 1)]
    levels = [(code == level)[:, None] * 1.0 for code in pooled for level in range(code.max() + 1)]
    add(levels, GROUP_LEVEL)
    add([level * kind for level in levels for kind in kinds], GROUP_SLOPE)

    # Offers with the same incentive must differ in something else, such as the mode, which may matter a lot.
    alike = len(np.unique(np.vstack([prepaid, promised]), axis=1).T) < treatments
    offer_scale, few_offers = MODE if alike else OFFER, offer.max() < MOST_SHARED
    add([(offer == k) * 1.0 for k in range(offer.max() + 1)] if few_offers else [], offer_scale)

    unpooled = strata > 1 and (not pooled or len(pooled) < sum(code.max() > 0 for code in codes))
    local = [np.hypot(CELL_LEVEL, GROUP_LEVEL * unpooled), np.hypot(CELL_SLOPE, GROUP_SLOPE * unpooled)]
    local += [max(ARM, offer_scale / 3 if few_offers else offer_scale)]
    guess = rate or TYPICAL_RATE
    return Features(
        offset=np.log(guess / (1 - guess)) + SLOPE_MEAN * (money - money.mean()),
        money=money,
        shared=np.stack([term for terms, _, _ in groups for term in terms], axis=-1),
        group=np.repeat(np.arange(len(groups)), [len(terms) for terms, _, _ in groups]),
        scale=np.array([scale for _, scale, _ in groups] + local),
        firmness=np.array([firmness for _, _, firmness in groups] + [USUAL, USUAL, LOOSE]),
    )


def _log_amount(amount: np.ndarray) -> np.ndarray:
    """log(1 + amount), centred, in a unit that depends on the largest offer and not on the currency."""
    logged = np.log1p(UNITS * amount / (amount.max() or 1))
    return logged - logged.mean()


def _ramps(kind: np.ndarray) -> list[np.ndarray]:
    """Steps between neighbouring amounts. Their sum is a random walk, so the curve can have thresholds and plateaus."""
    knots = np.unique(kind)
    if len(knots) > MOST_KNOTS:
        knots = np.quantile(knots, np.linspace(0, 1, MOST_KNOTS))
    widths = np.diff(knots)
    return [(np.clip((kind - low) / width, 0, 1) - 0.5) * width**0.5 for low, width in zip(knots, widths, strict=False)]

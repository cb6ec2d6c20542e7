"""The random worlds of Lal (2022)."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..checks import one_of, seed_or_fresh, whole
from ..design.costs import MOST_OFFERS, Costs

PAYMENTS = ("prepaid", "promised")


class World(NamedTuple):
    """Simulated ``costs`` and true response ``rates``, for ``Design`` and ``simulate``."""

    costs: Costs
    rates: pd.DataFrame


def paper_world(arms: int = 10, pay: str = "prepaid", seed: int | None = None) -> World:
    """Offers of $2, $5, $10 or $20, whose response rates tend to rise with the amount (equations 3.1 and 3.2).

    ``arms`` is the number of offers. ``pay`` is ``"prepaid"`` or ``"promised"``. ``seed`` repeats a world.
    """
    rng = np.random.default_rng(seed_or_fresh(seed))
    amounts = rng.choice([2.0, 5.0, 10.0, 20.0], whole(arms, "arms", 1, MOST_OFFERS))
    costs = _costs(amounts, pay)
    return World(costs, pd.DataFrame({"offer": costs.labels, "rate": _draw_rates(amounts, rng)}))


def two_group_world(pay: str = "prepaid", seed: int | None = None) -> World:
    """Five offers to groups E and F, where F responds less, above all to small amounts. The paper targets half of each.

    ``pay`` is ``"prepaid"`` or ``"promised"``. ``seed`` repeats a world. The stratum variable is ``group``.
    """
    amounts = np.array([2.0, 5.0, 7.0, 10.0, 20.0])
    eager, costs = _draw_rates(amounts, np.random.default_rng(seed_or_fresh(seed))), _costs(amounts, pay)
    rates = np.r_[eager, eager * [0.4, 0.5, 0.6, 0.7, 0.8]]
    return World(costs, pd.DataFrame({"group": np.repeat(["E", "F"], 5), "offer": costs.labels * 2, "rate": rates}))


def _costs(amounts: np.ndarray, pay: Any) -> Costs:
    return Costs(**{one_of(pay, "pay", PAYMENTS): amounts})


def _draw_rates(amounts: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    return rng.beta(np.maximum(amounts / 5, 1), 10 / amounts)

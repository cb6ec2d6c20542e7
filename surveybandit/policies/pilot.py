"""The policies of an ``Experiment``. Their rules are in ``kernels/pilot_rules.py``."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..design.pilot import PilotDesign, by_arm
from ..errors import InputError, some
from ..kernels import pilot_rules as rules
from .bandits import Random, Thompson
from .base import Policy

FLAT_PRIOR = (1.0, 1.0)


@dataclass(frozen=True, repr=False)
class TopTwoThompson(Policy):
    """Splits effort between a likely leader and its challenger (Russo 2016). The default in an experiment.

    Of the two, more people go to the arm where a dollar removes more uncertainty, so cheap arms get more.
    With ``use_costs=False`` the split ignores costs; the budget is still charged for them.
    """

    jobs = ("pilot",)
    use_costs: bool = True

    def __post_init__(self) -> None:
        if not isinstance(self.use_costs, bool):
            raise InputError(f"use_costs must be True or False; found {self.use_costs!r:.80}.")


@dataclass(frozen=True, repr=False)
class ExplorationSampling(Policy):
    """Assigns in proportion to p(1 - p), where p is an arm's chance of being best (Kasy and Sautmann 2021)."""

    jobs = ("pilot",)


@dataclass(frozen=True, repr=False)
class NormalUCB(Policy):
    """The highest upper confidence bound on the mean, with forced pulls of neglected arms (Auer et al. 2002).

    The rule itself leaves nothing to chance, so its estimates rest on the experiment's probability floor.
    """

    jobs = ("pilot",)


_RULES = {
    Random: rules.RANDOM,
    Thompson: rules.THOMPSON,
    ExplorationSampling: rules.EXPLORATION,
    TopTwoThompson: rules.TOP_TWO,
    NormalUCB: rules.NORMAL_UCB,
}


def pilot_rule(policy: Policy, design: PilotDesign) -> rules.Rule:
    """The policy, as the kernels take it."""
    arms = len(design.arms)
    price = np.array(design.units, float)
    if getattr(policy, "use_costs", False) and price.any():
        # A free arm still uses up people, so it counts as cheap rather than as costless.
        price[price == 0] = price[price > 0].min() / 4
    else:
        price[:] = 1
    alpha, beta = (np.array(shapes, float) for shapes in _prior(getattr(policy, "prior", FLAT_PRIOR), design.arms))
    return rules.Rule(
        policy=_RULES[type(policy)],
        prior_alpha=np.resize(alpha, arms),
        prior_beta=np.resize(beta, arms),
        price=price / price.min(),
        divisor=np.array(design.divisors(design.goal)),
        floor=float(design.floor),
        control=design.control_position,
        control_share=float(design.control_share),
    )


def require_flat_prior(policy: Policy) -> None:
    """A Beta prior has no meaning for numeric outcomes."""
    if getattr(policy, "prior", FLAT_PRIOR) != FLAT_PRIOR:
        raise InputError(
            f"{policy!r} has a Beta prior, which suits yes/no outcomes only, and these outcomes are numeric."
            " Code them as 0 and 1, or use a policy without a prior."
        )


def _prior(prior: Any, labels: list[str]) -> list[Any]:
    if isinstance(prior, tuple):
        return list(prior)
    table = pd.DataFrame(prior)
    if table.shape[1] > 3:
        raise InputError(f"In an experiment, prior has the columns arm, alpha and beta; found {some(table.columns)}.")
    return [by_arm(table, labels, "prior", shape) for shape in ("alpha", "beta")]

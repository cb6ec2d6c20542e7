"""The paper's policies as one plain Numba loop: the baseline for speed, and the tests' reference for results."""

from typing import Any

import numba
import numpy as np

RANDOM, GREEDY, EPSILON_FIRST, EPSILON_GREEDY, UCB, KUBE, THOMPSON, BUDGETED = range(8)
TEN_COSTS = np.array([20.0, 20, 10, 5, 2, 2, 2, 5, 20, 5])  # the arms of the paper's Figure 2
TEN_RATES = np.array([[0.41, 0.89, 0.53, 0, 0.21, 0.18, 0.11, 0.43, 0.92, 0.16]])
GROUP_COSTS = np.array([2.0, 5, 7, 10, 20])
GROUP_RATES = np.array([0.17, 0.33, 0.5, 0.67, 0.89]) * np.array([[1] * 5, [0.4, 0.5, 0.6, 0.7, 0.8]])


@numba.njit(error_model="numpy")
def plain_run(
    rng: Any,
    policy: int,
    setting: float,
    rates: Any,
    upfront: Any,
    promised: Any,
    target: Any,
    budget: float,
    pulls: float,
) -> Any:
    """Invitations and completes by stratum and offer. ``setting`` is the policy's m, epsilon or gamma."""
    strata, offers = rates.shape
    n, wins, completes = np.zeros((strata, offers)), np.zeros((strata, offers)), np.zeros(strata)
    spent, t, total = 0.0, 0, 0.0
    while t < pulls:
        gone = spent / budget if budget < np.inf else t / pulls
        uniform = policy == RANDOM or (policy == EPSILON_FIRST and gone < setting)
        uniform = uniform or (policy == EPSILON_GREEDY and rng.random() < setting)
        bonus = 2 * np.log(max(t, 1)) if policy in (UCB, KUBE) else 0.0
        top, ties, best_stratum, best_offer = -1.0, 0, 0, 0
        for s in range(strata):
            markup = 1.0
            if policy == BUDGETED and setting and total:
                markup = (1 + gone * (completes[s] / total - target[s])) ** setting
            for k in range(offers):
                face = upfront[k] + promised[k]
                if spent + face > budget:
                    continue
                if uniform:
                    value = 0.0
                elif policy >= THOMPSON:
                    value = rng.beta(1 + wins[s, k], 1 + n[s, k] - wins[s, k])
                elif n[s, k] < (setting if policy == GREEDY else 1):
                    value = np.inf
                else:
                    value = wins[s, k] / n[s, k] + np.sqrt(bonus / n[s, k])
                if policy in (KUBE, BUDGETED):
                    value /= face * markup
                if value >= top:
                    ties = ties + 1 if value == top else 1
                    if ties == 1 or rng.random() * ties < 1:
                        top, best_stratum, best_offer = value, s, k
        if not ties:
            break
        won = rng.random() < rates[best_stratum, best_offer]
        n[best_stratum, best_offer] += 1
        wins[best_stratum, best_offer] += won
        completes[best_stratum] += won
        spent += upfront[best_offer] + won * promised[best_offer]
        t, total = t + 1, total + won
    return n, wins

"""Each arm's chance of being best, by integrating its density against the others' distribution functions.

One sweep of Gauss-Legendre panels serves all arms. A panel is as wide as the narrowest posterior there allows, so the
cost and the accuracy do not depend on the sample sizes. Beta posteriors are integrated over the log-odds, where they
are smooth whatever their shapes.
"""

import math

import numpy as np
from numpy.polynomial import legendre

from .compile import helper, kernel

ORDER = 6
TAIL = 18.0  # a posterior ends where its log density has fallen by this much
PANEL = 1.2  # in standard deviations


def _panel_rule() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Nodes and weights on [0, 1], and the weights that integrate from 0 up to each node."""
    nodes, weights = legendre.leggauss(ORDER)
    antiderivatives = legendre.legint(np.linalg.inv(legendre.legvander(nodes, ORDER - 1)), lbnd=-1)
    return (nodes + 1) / 2, weights / 2, legendre.legvander(nodes, ORDER) @ antiderivatives / 2


NODES, WEIGHTS, UP_TO_NODE = _panel_rule()


@helper
def _softplus(x: float) -> float:
    return (x if x > 0 else 0.0) + math.log1p(math.exp(-abs(x)))


@helper
def _beta_end(a: float, b: float, side: float) -> float:
    """The log-odds at which one tail of a Beta ends, by Newton's method."""
    mode = math.log(a / b)
    level = a * mode - (a + b) * _softplus(mode) - TAIL
    end = mode + side * math.sqrt(2 * TAIL * (1 / a + 1 / b))
    for _ in range(100):
        soft = _softplus(end)
        excess = a * end - (a + b) * soft - level
        if abs(excess) < 0.5:
            break
        end -= excess / (a - (a + b) * math.exp(end - soft))
    return end


@helper
def _to_common(own: float, ratio: float) -> float:
    """From an arm's log-odds to those of the cheapest arm, at the same outcome per dollar."""
    if ratio == 1:
        return own
    own = min(own, 30.0)
    return own - math.log(ratio + (ratio - 1) * math.exp(own))


@helper
def _to_own(common: float, ratio: float) -> tuple[float, float]:
    """The inverse of ``_to_common``, and its derivative."""
    slope = 1 / max(1 - (ratio - 1) * math.exp(common), 1e-16)
    return common + math.log(ratio * slope), slope


@helper
def _beta_panel_end(start: float, size: float, ratio: float) -> float:
    own = start if ratio == 1 else _to_own(start, ratio)[0]
    odds = math.exp(-abs(own))
    curvature = math.sqrt(size * odds) / (1 + odds)
    straight = 2.0 + max(0.0, abs(own) - math.log(2 + size)) / 2  # far out, the log density is a straight line
    return _to_common(own + min(PANEL / curvature, straight), ratio)


@kernel
def best_chances(first: np.ndarray, second: np.ndarray, binary: bool, divisor: np.ndarray, chance: np.ndarray) -> float:
    """Fill ``chance`` with each arm's chance of having the highest mean / ``divisor``; return the expected highest.

    The posteriors are Beta(first, second) if ``binary``, and otherwise normal with that mean and standard deviation.
    """
    arms = first.size
    least, centre = math.inf, -math.inf
    for k in range(arms):
        least, centre = min(least, divisor[k]), max(centre, first[k] / divisor[k])
    low, high, constant = np.empty(arms), np.empty(arms), np.empty(arms)
    surely_exceeded = -math.inf
    for k in range(arms):
        a, b, ratio = first[k], second[k], divisor[k] / least
        if binary:
            low[k], high[k] = _to_common(_beta_end(a, b, -1.0), ratio), _to_common(_beta_end(a, b, 1.0), ratio)
            constant[k] = math.lgamma(a + b) - math.lgamma(a) - math.lgamma(b)
        else:
            middle, reach = a / divisor[k] - centre, math.sqrt(2 * TAIL) * b / divisor[k]
            low[k], high[k] = middle - reach, middle + reach
            constant[k] = -math.log(math.sqrt(2 * math.pi) * b / divisor[k])
        surely_exceeded = max(surely_exceeded, low[k])

    start, below = math.inf, np.empty(arms)  # each arm's distribution function at the start of the panel
    for k in range(arms):
        chance[k], below[k] = 0.0, 0.0
        if high[k] < surely_exceeded:
            high[k], below[k] = -math.inf, 1.0
        else:
            start = min(start, low[k])

    density, hazard = np.empty(ORDER), np.empty((arms, ORDER))
    node, soft, all_below = np.empty(ORDER), np.empty(ORDER), np.empty(ORDER)
    total, expected = 0.0, 0.0
    while True:
        end = math.inf
        for k in range(arms):
            if start < low[k] <= high[k]:
                end = min(end, low[k])
            elif start < high[k]:
                if binary:
                    limit = _beta_panel_end(start, first[k] + second[k], divisor[k] / least)
                else:
                    limit = start + PANEL * second[k] / divisor[k]
                end = min(end, limit if start < limit < high[k] else high[k])
        if end == math.inf:
            break
        width = end - start
        for i in range(ORDER):
            node[i] = start + width * NODES[i]
            soft[i], all_below[i] = _softplus(node[i]), 1.0
        for k in range(arms):
            a, b, ratio = first[k], second[k], divisor[k] / least
            if not low[k] <= start < high[k]:
                for i in range(ORDER):
                    all_below[i] *= below[k]
                    hazard[k, i] = 0.0
                continue
            for i in range(ORDER):
                if not binary:
                    z = (node[i] - (a / divisor[k] - centre)) * divisor[k] / b
                    density[i] = width * math.exp(constant[k] - z * z / 2)
                elif ratio == 1:
                    density[i] = width * math.exp(constant[k] + a * node[i] - (a + b) * soft[i])
                else:
                    own, slope = _to_own(node[i], ratio)
                    density[i] = width * slope * math.exp(constant[k] + a * own - (a + b) * _softplus(own))
            for i in range(ORDER):
                reached = below[k]
                for j in range(ORDER):
                    reached += UP_TO_NODE[i, j] * density[j]
                reached = max(reached, 1e-30)
                all_below[i] *= reached
                hazard[k, i] = density[i] / reached
            for i in range(ORDER):
                below[k] += WEIGHTS[i] * density[i]
        for i in range(ORDER):
            value = math.exp(node[i] - soft[i]) / least if binary else node[i] + centre
            for k in range(arms):
                mass = WEIGHTS[i] * all_below[i] * hazard[k, i]
                chance[k] += mass
                total += mass
                expected += mass * value
        start = end
    for k in range(arms):
        chance[k] /= total
    return expected / total

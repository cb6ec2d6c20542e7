"""The raking solver: weights of the form base * exp(an effect for each level), held within any bounds."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from .indicators import Indicators, Regression, patterns

SWEEPS = 30
NEWTON_STEPS = 100
AIM = 1e-12  # the relative gap from a target at which to stop
LONGEST_STEP = 4.0  # on the log scale


def solve(
    codes: Sequence[np.ndarray], shares: Sequence[np.ndarray], base: np.ndarray, bounds: tuple[float, float] | None
) -> tuple[np.ndarray, list[np.ndarray]]:
    """Weights with mean 1, and the share that they reach in each level. A base of zero stays zero."""
    # People who must get the same adjustment are solved for once.
    unit, examples = patterns([*codes, pd.factorize(base)[0]] if bounds else codes)
    mass = np.bincount(unit, base)
    live = mass > 0
    people = np.bincount(unit)[live].astype(float)
    x = Indicators([column[examples[live]] for column in codes], [len(margin) for margin in shares])
    wanted = len(base) * np.concatenate(shares)
    totals = _sweep(x, mass[live], wanted)
    if bounds or _gap(x.totals(totals), wanted) > AIM:
        totals = people * _newton(x, totals / people, people, wanted, bounds or (0.0, np.inf))
    factor = np.zeros(len(mass))
    factor[live] = totals / mass[live]
    weights = base * factor[unit]
    if bounds:
        np.clip(weights, *bounds, out=weights, where=base > 0)
    return weights, x.split(x.totals(totals) / len(base))


def _gap(held: np.ndarray, wanted: np.ndarray) -> float:
    return float(np.max(np.abs(held - wanted) / np.where(wanted > 0, wanted, 1)))


def _sweep(x: Indicators, mass: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """Match each margin in turn. This settles most problems, but crawls when margins are closely related."""
    for _ in range(SWEEPS):
        worst = 0.0
        for codes, margin in zip(x.codes, x.split(wanted), strict=True):
            held = np.bincount(codes, mass, len(margin))
            worst = max(worst, _gap(held, margin))
            mass = mass * np.divide(margin, held, out=np.ones(len(held)), where=held > 1e-290)[codes]
        if worst < AIM:
            break
    return mass


def _newton(
    x: Indicators, start: np.ndarray, people: np.ndarray, wanted: np.ndarray, bounds: tuple[float, float]
) -> np.ndarray:
    """Minimise the convex function of the effects whose gradient is the gap from the targets."""
    low, high = np.log(np.clip(bounds, 1e-200, 1e200))

    def evaluate(logs: np.ndarray) -> tuple[np.ndarray, float]:
        bounded = np.clip(logs, low, high)
        weights = np.exp(bounded)
        return weights, float(people @ (weights * (1 + logs - bounded)))

    logs = np.log(np.maximum(start, 1e-200))
    weights, value = evaluate(logs)
    for _ in range(NEWTON_STEPS):
        held = x.totals(people * weights)
        gap = _gap(held, wanted)
        if gap < AIM:
            break
        # Weights at a bound have no curvature; a little keeps the step finite when a whole level is there.
        curvature = np.where((low < logs) & (logs < high), 1, np.clip(gap, 1e-7, 0.1))
        effects = Regression(x, people * weights * curvature).solve(wanted - held)
        change = x.expand(effects)
        step = min(1.0, LONGEST_STEP / max(np.abs(change).max(), 1e-300))
        while (trial := evaluate(logs + step * change))[1] - step * (wanted @ effects) > value + 1e-13 * abs(value):
            step /= 2
        if step * np.abs(change).max() < 1e-14:
            break
        logs = logs + step * change
        weights, value = trial
    return weights

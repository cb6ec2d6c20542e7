"""Score intervals for arms and contrasts: a mean is kept if the estimate is plausible under that mean's own variance.

Arrays end in an axis of arms, so one call serves one experiment or thousands of simulated ones.
"""

import math
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from ..kernels import pilot_estimates as rows

BORROWING = 2.0  # outcomes' worth of the pooled shape, for each unit of pooled kurtosis
SEQUENCE_PEOPLE = 100.0  # a confidence sequence is tightest at about eight times this many people


class Intervals(NamedTuple):
    """The arms, then any contrasts with the control. An arm with no valid estimate is NaN throughout."""

    estimate: np.ndarray
    std_error: np.ndarray
    conf_low: np.ndarray
    conf_high: np.ndarray


def sequence_level(level: float, people: int) -> float:
    """The level for one look that makes all looks hold at once: Robbins's normal-mixture boundary."""
    growth = 1 + max(people, 1) / SEQUENCE_PEOPLE
    quantile = math.sqrt(growth / (growth - 1) * math.log(growth / (1 - level) ** 2))
    return min(math.erf(quantile / math.sqrt(2)), 1 - 1e-15)


def intervals(sums: np.ndarray, binary: bool, level: float, control: int) -> Intervals:
    """Estimates and intervals from the kernels' ``sums``, whose first axis is the kind of sum."""
    tail = max((1 - level) / 2, 1e-15)
    with np.errstate(divide="ignore", invalid="ignore"):
        low, high = _rate_interval(sums, tail) if binary else _mean_interval(sums, tail)
        valid = (sums[rows.LOWEST] > 0) & (sums[rows.PEOPLE] > 0) & np.isfinite(high - low)
        low, high = np.where(high - low > 1e-14 * np.abs(high), [low, high], np.nan)  # no spread has been seen yet
        arms = np.where(valid, [sums[rows.ESTIMATE], np.sqrt(sums[rows.VARIANCE]), low, high], np.nan)
        if control < 0:
            return Intervals(*arms)
        contrasts = _contrasts(Intervals(*arms), sums[rows.COVARIANCE], control)
    return Intervals(*np.concatenate([arms, np.delete(contrasts, control, axis=-1)], axis=-1))


def _reach(quantile: np.ndarray | float, variance: np.ndarray, slope: np.ndarray, curve: np.ndarray) -> np.ndarray:
    """The distance d at which d = quantile * sqrt(variance + slope d + curve d^2)."""
    a, half_b = quantile**-2 - curve, slope / 2
    return (half_b + np.sqrt(half_b**2 + a * np.maximum(variance, 0))) / a


def _rate_interval(sums: np.ndarray, tail: float) -> tuple[np.ndarray, np.ndarray]:
    """Wilson's interval, with the variance that the weights imply."""
    estimate, scale = sums[rows.ESTIMATE], sums[rows.SCALE]
    side = np.array([-1.0, 1.0]).reshape(2, *[1] * estimate.ndim)
    # Wilson's coverage dips where a success or two are expected. Allow half a success there, fading to a quarter.
    rate = np.clip(estimate, 0, 1)
    continuity = 0.25 + 0.25 / np.maximum(np.minimum(rate, 1 - rate) / scale, 1)
    start = np.clip(rate + side * continuity * scale, 0, 1)
    moved = start - estimate
    extra = sums[rows.EXTRA] + moved * (sums[rows.EXTRA_SLOPE] + moved * sums[rows.EXTRA_CURVE])
    slope = scale * (1 - 2 * start) + sums[rows.EXTRA_SLOPE] + 2 * moved * sums[rows.EXTRA_CURVE]
    variance, curve = scale * start * (1 - start) + extra, np.minimum(sums[rows.EXTRA_CURVE] - scale, 0)
    low, high = np.clip(start + side * _reach(-NormalDist().inv_cdf(tail), variance, side * slope, curve), 0, 1)
    return low, high


def _mean_interval(sums: np.ndarray, tail: float) -> tuple[np.ndarray, np.ndarray]:
    """Student's interval, stretched toward the long tail.

    A small arm that has missed its rare large outcomes looks both low and steady, so its variance and skew are
    raised toward those of all the arms together. They are never lowered.
    """
    from scipy.special import stdtrit

    people, scale = sums[rows.PEOPLE], sums[rows.SCALE]
    freedom = np.maximum(people - 1, 0)
    second, third, fourth, pooled_freedom = (
        values.sum(axis=-1, keepdims=True)
        for values in (sums[rows.SECOND], sums[rows.THIRD], sums[rows.FOURTH], freedom)
    )
    kurtosis = np.nan_to_num(people.sum(axis=-1, keepdims=True) * (fourth / second) / second, nan=3.0)
    borrowed = np.minimum(BORROWING * kurtosis / pooled_freedom, 1)  # as a share of all the outcomes
    mixed_second, mixed_freedom = sums[rows.SECOND] + borrowed * second, freedom + borrowed * pooled_freedom
    spread = np.maximum(sums[rows.SECOND] / freedom, mixed_second / mixed_freedom)
    variance = np.maximum(sums[rows.VARIANCE], scale * spread + sums[rows.EXTRA])
    # Tilting a distribution to move its mean changes its variance at the rate third moment / second moment.
    tilts = np.nan_to_num([sums[rows.THIRD] / sums[rows.SECOND], (sums[rows.THIRD] + borrowed * third) / mixed_second])
    quantile, flat = -stdtrit(freedom, tail), np.zeros_like(scale)
    down = _reach(quantile, variance, scale * np.maximum(-tilts.min(axis=0), 0), flat)
    up = _reach(quantile, variance, scale * np.maximum(tilts.max(axis=0), 0), flat)
    return sums[rows.ESTIMATE] - down, sums[rows.ESTIMATE] + up


def _contrasts(arms: Intervals, covariance: np.ndarray, control: int) -> np.ndarray:
    """Each arm less the control, with limits combined from the two arms' own (Newcombe's method)."""
    base = Intervals(*(values[..., control, None] for values in arms))
    difference = arms.estimate - base.estimate
    std_error = np.sqrt(np.maximum(arms.std_error**2 + base.std_error**2 - 2 * covariance, 0))
    correlation = np.clip(np.nan_to_num(covariance / (arms.std_error * base.std_error)), -1, 0)

    def combined(one: np.ndarray, other: np.ndarray) -> np.ndarray:
        return np.sqrt(one**2 + other**2 - 2 * correlation * one * other)

    down = combined(arms.estimate - arms.conf_low, base.conf_high - base.estimate)
    up = combined(arms.conf_high - arms.estimate, base.estimate - base.conf_low)
    return np.array([difference, std_error, difference - down, difference + up])

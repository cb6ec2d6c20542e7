"""What share of a wave's responses has arrived by now, learned from when earlier ones came."""

from collections.abc import Callable

import numpy as np

RECENT = 2 / 3  # how fast responses still come is read from the ages above this share of the oldest
CAUTION = 1.0  # standard errors
HANDFUL = 4
SLOWEST_GROWTH = 0.1  # allows for a reminder that stirs up responses after they have died down
LIKELY_GROWTH = 0.45  # growth slows with age: the share of the recent exponent expected from here on


def share_arrived(ages: np.ndarray, window: float, arrived_by: Callable[[float], np.ndarray]) -> np.ndarray:
    """The likely share and a cautiously low one, each by replicate and wave.

    ``ages`` is how long each wave has been watched, in days. ``arrived_by(days)`` counts, by replicate and wave, the
    completes that took less than that long. Young waves cannot show long delays, so the curve is built backwards from
    the oldest age, as a product of ratios among the waves old enough for each (the Lynden-Bell estimator).
    """
    ages = np.minimum(ages, window)
    oldest = float(ages.max(initial=0))
    seen = arrived_by(oldest)
    shares = np.zeros((2, *seen.shape))
    if oldest <= 0:
        return shares
    likely, cautious = _beyond_oldest(oldest, window, seen, arrived_by, ages >= oldest)
    variance, older = np.zeros(len(seen)), oldest
    for age in np.unique(ages[ages > 0])[::-1]:
        if age < older:
            watched, sooner = ages >= older, arrived_by(age)
            total = seen[:, watched].sum(axis=1) + 1
            ratio = (sooner[:, watched].sum(axis=1) + age / older) / total
            likely, cautious, variance = likely * ratio, cautious * ratio, variance + (1 - ratio) / (ratio * total)
            seen, older = sooner, age
        shares[:, :, ages == age] = np.array([likely, cautious * np.exp(-CAUTION * np.sqrt(variance))])[:, :, None]
    return shares


def _beyond_oldest(
    oldest: float, window: float, seen: np.ndarray, arrived_by: Callable[[float], np.ndarray], watched: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Until a wave has run its whole window, the rest of the curve is extended as a power of age."""
    if oldest >= window:
        return np.ones(len(seen)), np.ones(len(seen))
    total = seen[:, watched].sum(axis=1)
    ratio = (arrived_by(RECENT * oldest)[:, watched].sum(axis=1) + RECENT) / (total + 1)
    error = np.sqrt((1 - ratio) / (ratio * (total + 1)))
    growth = np.log(ratio) / np.log(RECENT)
    fastest = growth - CAUTION * error / np.log(RECENT)
    # Arrivals that are still speeding up must peak inside the window; a handful of them shows nothing.
    fastest = np.maximum(np.minimum(fastest, 0.25 + 0.75 * fastest), SLOWEST_GROWTH) + HANDFUL / np.maximum(total, 0.1)
    return (oldest / window) ** np.minimum(LIKELY_GROWTH * growth, 1), (oldest / window) ** fastest

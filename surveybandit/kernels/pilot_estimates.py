"""Adaptively weighted means. Each kernel fills a column of sums an arm, from which the intervals are made."""

import math

import numpy as np

from .compile import kernel

STABILISED, UNIFORM, PROPENSITY, CONSTANT_ALLOCATION, TWO_POINT = range(5)

# Were the arm's mean ESTIMATE + d and its outcomes' variance v, the estimate's variance would be
# SCALE v + EXTRA + EXTRA_SLOPE d + EXTRA_CURVE d^2. VARIANCE and COVARIANCE (with the control) are as observed.
ESTIMATE, VARIANCE, COVARIANCE, SCALE, EXTRA, EXTRA_SLOPE, EXTRA_CURVE = range(7)
# The arm's outcomes, unweighted: their count, mean, and sums of powers of deviations. Then its lowest probability.
PEOPLE, AVERAGE, SECOND, THIRD, FOURTH, LOWEST = range(7, 13)
SUMS = 13


@kernel
def describe_arms(
    arm: np.ndarray, outcome: np.ndarray, row: np.ndarray, probability: np.ndarray, sums: np.ndarray
) -> None:
    """Fill the unweighted rows of ``sums``, which starts at zero. Person t faced ``probability[row[t]]``."""
    arms = sums.shape[1]
    for k in range(arms):
        sums[LOWEST, k] = 1.0
    for t in range(arm.size):
        sums[PEOPLE, arm[t]] += 1
        sums[AVERAGE, arm[t]] += outcome[t]
        if t == 0 or row[t] != row[t - 1]:
            for k in range(arms):
                sums[LOWEST, k] = min(sums[LOWEST, k], probability[row[t], k])
    for k in range(arms):
        sums[AVERAGE, k] /= sums[PEOPLE, k]
    for t in range(arm.size):
        gap = outcome[t] - sums[AVERAGE, arm[t]]
        sums[SECOND, arm[t]] += gap * gap
        sums[THIRD, arm[t]] += gap * gap * gap
        sums[FOURTH, arm[t]] += gap * gap * gap * gap


@kernel
def stabilised_means(
    arm: np.ndarray, outcome: np.ndarray, row: np.ndarray, probability: np.ndarray, sums: np.ndarray
) -> None:
    """Weight each outcome by 1 / sqrt(its probability), so that everyone adds the same variance to every arm's sum."""
    total = np.zeros(sums.shape[1])
    for t in range(arm.size):
        weight = 1 / math.sqrt(probability[row[t], arm[t]])
        total[arm[t]] += weight
        sums[ESTIMATE, arm[t]] += weight * outcome[t]
    for k in range(total.size):
        sums[ESTIMATE, k] /= total[k]
    for t in range(arm.size):
        k = arm[t]
        squared_weight = 1 / (probability[row[t], k] * total[k] * total[k])
        sums[SCALE, k] += squared_weight
        sums[VARIANCE, k] += squared_weight * (outcome[t] - sums[ESTIMATE, k]) ** 2


@kernel
def augmented_means(
    arm: np.ndarray,
    outcome: np.ndarray,
    row: np.ndarray,
    probability: np.ndarray,
    known_from: np.ndarray,
    method: int,
    decay: float,
    control: int,
    sums: np.ndarray,
) -> None:
    """The estimators of Hadad et al. (2021). Outcome t enters the running mean from person ``known_from[t]`` on."""
    people, arms = arm.size, sums.shape[1]
    weight, earlier, score, chance = np.empty(people), np.empty(people), np.empty(people), np.empty(people)
    arriving, fading, control_residual = np.empty((people + 1, 2)), np.empty(people), np.zeros(people)
    for t in range(people):
        power = (t + 1.0) ** -decay
        fading[t] = power / (power + (people ** (1 - decay) - (t + 1) * power) / (1 - decay))
    for turn in range(arms):
        k = (turn + max(control, 0)) % arms  # the control goes first
        for t in range(people + 1):
            arriving[t, 0], arriving[t, 1] = 0.0, 0.0
        count, running, unspent, total, estimate = 0.0, 0.0, 1.0, 0.0, 0.0
        for t in range(people):
            count += arriving[t, 0]
            running += arriving[t, 1]
            e = chance[t] = probability[row[t], k]
            score[t] = earlier[t] = running / count if count else 0.0
            if arm[t] == k:
                score[t] += (outcome[t] - earlier[t]) / e
                arriving[known_from[t], 0] += 1
                arriving[known_from[t], 1] += outcome[t]
            if method == TWO_POINT:
                spent = min(max(e / (people - t) + (1 - e) * fading[t], 0.0), 1.0)
                weight[t] = math.sqrt(e * spent * unspent)
                unspent *= 1 - spent
            else:
                weight[t] = 1.0 if method == UNIFORM else e if method == PROPENSITY else math.sqrt(e)
            total += weight[t]
            estimate += weight[t] * score[t]
        estimate /= total
        variance = covariance = scale = extra = slope = curve = 0.0
        for t in range(people):
            u = weight[t] / total
            residual = u * (score[t] - estimate)
            if k == control:
                control_residual[t] = residual
            variance += residual * residual
            covariance += residual * control_residual[t]
            scale += u * u / chance[t]
            lottery, miss = u * u * (1 / chance[t] - 1), estimate - earlier[t]
            extra += lottery * miss * miss
            slope += 2 * lottery * miss
            curve += lottery
        sums[ESTIMATE, k], sums[VARIANCE, k], sums[COVARIANCE, k], sums[SCALE, k] = (
            estimate,
            variance,
            covariance,
            scale,
        )
        sums[EXTRA, k], sums[EXTRA_SLOPE, k], sums[EXTRA_CURVE, k] = extra, slope, curve

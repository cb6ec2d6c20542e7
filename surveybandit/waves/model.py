"""One Bayesian logistic regression over all strata and offers, with a Laplace posterior and learned prior scales.

A stratum's own terms and each arm's noise are integrated out block by block, so work grows linearly with strata.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .features import Features

FIXED_STEPS, LEARNING_STEPS = 2, 4
LONGEST_STEP = 2.0


def expit(x: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-np.clip(x, -30, 30)))


@dataclass(frozen=True)
class Posterior:
    """Log-odds by replicate, stratum and treatment: ``centre`` plus three independent standard normal parts."""

    centre: np.ndarray
    shared: np.ndarray  # loadings on terms common to all strata
    local: np.ndarray  # loadings on two terms for each stratum
    noise: np.ndarray  # the standard deviation of each arm's own term

    @classmethod
    def known(cls, rates: np.ndarray) -> "Posterior":
        rates = np.clip(rates, 1e-12, 1 - 1e-12)
        none = np.zeros((*rates.shape, 1))
        return cls(np.log(rates / (1 - rates)), none, none, np.zeros(rates.shape))

    def variance(self) -> np.ndarray:
        return _squares(self.shared) + _squares(self.local) + self.noise**2

    @cached_property
    def mean_rate(self) -> np.ndarray:
        """The mean of a logistic normal, by three-point Gauss-Hermite quadrature."""
        reach = np.sqrt(3 * self.variance())
        return (4 * expit(self.centre) + expit(self.centre - reach) + expit(self.centre + reach)) / 6

    def variance_of_sum(self, weight: np.ndarray) -> np.ndarray:
        """The variance of the weighted sum of all log-odds."""
        reps = len(weight)
        shared = weight.reshape(reps, 1, -1) @ self.shared.reshape(reps, weight[0].size, -1)
        local = weight[..., None, :] @ self.local
        return _squares(np.hstack([part.reshape(reps, -1) for part in (shared, local, weight * self.noise)]))

    def deviations(self, draws: int, rng: np.random.Generator, treatments: np.ndarray | slice) -> np.ndarray:
        """Draws less the centre, in mirrored pairs; the last axis runs over draws."""
        shared, local, noise = self.shared[:, :, treatments], self.local[:, :, treatments], self.noise[:, :, treatments]
        reps, strata, _, terms = shared.shape
        half = noise[..., None] * rng.standard_normal((*noise.shape, draws // 2))
        half += local @ rng.standard_normal((reps, strata, local.shape[-1], draws // 2))
        half += (shared.reshape(reps, -1, terms) @ rng.standard_normal((reps, terms, draws // 2))).reshape(half.shape)
        return np.concatenate([half, -half], axis=-1)


def _squares(loadings: np.ndarray) -> np.ndarray:
    return np.einsum("...i,...i->...", loadings, loadings)


def fit(features: Features, trials: np.ndarray, completes: np.ndarray) -> Posterior:
    """Newton steps towards the mode, with MacKay's update of the prior variances between them."""
    reps = len(trials)
    start = (completes.sum(axis=(1, 2), keepdims=True) + 0.5) / (trials.sum(axis=(1, 2), keepdims=True) + 1)
    centre = np.log((completes + start) / (trials - completes + 1 - start))
    variances = np.tile(features.scale**2, (reps, 1))
    for step in range(FIXED_STEPS + LEARNING_STEPS if trials.any() else 1):
        rate = expit(centre)
        weight = trials * rate * (1 - rate)
        pull = weight * (centre - features.offset) + completes - trials * rate
        solved = _Step(features, variances, weight, pull)
        centre += np.clip(features.offset + solved.fitted - centre, -LONGEST_STEP, LONGEST_STEP)
        if step >= FIXED_STEPS - 1:
            variances = solved.revised_variances()
    return solved.posterior()


class _Step:
    """The posterior given Gaussian evidence on each arm: precision ``weight``, and ``pull`` = weight times value."""

    def __init__(self, features: Features, variances: np.ndarray, weight: np.ndarray, pull: np.ndarray) -> None:
        self.features, self.variances = features, variances
        reps, terms = len(weight), features.shared.shape[-1]
        self.noise_variance = variances[:, -1, None, None]
        self.kept = 1 / (1 + weight * self.noise_variance)
        self.weight, pull = weight * self.kept, pull * self.kept

        line = np.stack([np.ones_like(features.money), features.money], axis=-1)
        weighted_line = (line * self.weight[..., None]).swapaxes(-1, -2)
        self.line_root = _inverse_root(weighted_line @ line, 1 / variances[:, None, -3:-1])
        self.local = line @ self.line_root
        # What each stratum's own line absorbs of the shared terms, and of the evidence.
        self.absorbed = (self.line_root.swapaxes(-1, -2) @ weighted_line) @ features.shared
        own = (pull[..., None, :] @ self.local)[..., 0, :]

        flat, absorbed = features.shared.reshape(-1, terms), self.absorbed.reshape(reps, -1, terms)
        precision = (flat.T * self.weight.reshape(reps, 1, -1)) @ flat - absorbed.swapaxes(1, 2) @ absorbed
        precision[:, range(terms), range(terms)] += 1 / variances[:, features.group]
        self.covariance = np.linalg.inv(precision)
        target = pull.reshape(reps, 1, -1) @ flat - own.reshape(reps, 1, -1) @ absorbed
        self.beta = (target @ self.covariance)[:, 0]
        own -= (absorbed @ self.beta[..., None]).reshape(own.shape)

        self.line_effects = (self.line_root @ own[..., None])[..., 0]
        smooth = (self.beta[:, None] @ flat.T).reshape(weight.shape) + (self.local @ own[..., None])[..., 0]
        self.arm_effects = self.noise_variance * (pull - self.weight * smooth)
        self.fitted = smooth + self.arm_effects

    def revised_variances(self) -> np.ndarray:
        """Each group's sum of squared effects, over the number of them that the data determine."""
        features, variances, covariance = self.features, self.variances, self.covariance
        reps, terms = self.beta.shape
        members = np.eye(features.group.max() + 1)[features.group]
        shared_count = 1 - np.diagonal(covariance, axis1=1, axis2=2) / variances[:, features.group]
        through_shared = (self.line_root @ self.absorbed).reshape(reps, -1, terms)
        line_variance = np.einsum("rit,rit->ri", through_shared @ covariance, through_shared).reshape(reps, -1, 2)
        line_count = (1 - (line_variance + _squares(self.line_root)) / variances[:, None, -3:-1]).sum(axis=1)
        # The smooth terms' leverage is spread evenly over the arms, which saves a pass over all of them.
        leverage = shared_count.sum(axis=1) + line_count.sum(axis=1)
        informed = self.weight.sum(axis=(1, 2)) ** 2 / (_squares(self.weight).sum(axis=1) + 1e-12)
        arm_count = variances[:, -1] * self.weight.sum(axis=(1, 2)) * np.maximum(1 - leverage / (informed + 1), 0)
        counts = np.column_stack([shared_count @ members, line_count, arm_count])
        squares = [self.beta**2 @ members, (self.line_effects**2).sum(axis=1), _squares(self.arm_effects).sum(axis=1)]
        return (np.column_stack(squares) + features.firmness * features.scale**2) / (counts + features.firmness)

    def posterior(self) -> Posterior:
        remainder = (self.features.shared - self.local @ self.absorbed) * self.kept[..., None]
        root = np.linalg.cholesky((self.covariance + self.covariance.swapaxes(1, 2)) / 2)
        shared = (remainder.reshape(len(root), -1, root.shape[-1]) @ root).reshape(remainder.shape)
        noise = np.sqrt(self.noise_variance * self.kept)
        return Posterior(self.features.offset + self.fitted, shared, self.local * self.kept[..., None], noise)


def _inverse_root(information: np.ndarray, prior: np.ndarray) -> np.ndarray:
    """R with R R' the inverse of each 2 by 2 matrix ``information + diag(prior)``."""
    first, cross = information[..., 0, 0] + prior[..., 0], information[..., 0, 1]
    root = np.zeros_like(information)
    root[..., 0, 0] = first**-0.5
    root[..., 1, 1] = (information[..., 1, 1] + prior[..., 1] - cross**2 / first) ** -0.5
    root[..., 0, 1] = -cross / first * root[..., 1, 1]
    return root

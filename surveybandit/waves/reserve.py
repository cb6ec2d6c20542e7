"""Money set aside for promises that may yet be claimed."""

from statistics import NormalDist

import numpy as np

from .model import Posterior
from .tally import Tally

LAST_WAVE_RISK, EARLIER_RISK = 0.6, 0.25
DRIFT = 0.02  # the standard deviation of a proportional change in response between past waves and open ones


def risk_of_wave(risk_left: float, waves_left: int) -> float:
    """A wave's part of the study's risk. The last gets most, as it spends to the limit; some stays for added waves."""
    return risk_left * (LAST_WAVE_RISK if waves_left <= 1 else EARLIER_RISK / waves_left)


class Reserve:
    """A high quantile of what open and new invitations will claim, and never more than all of it.

    It is the larger of two forecasts: the response model's, and one from each offer's own record with a flat prior,
    which holds if the model is wrong and reserves an untried offer in full. ``posterior`` is ``None`` where nothing is
    promised or no risk is allowed; ``certain`` says that its rates are the true ones.
    """

    def __init__(self, tally: Tally, posterior: Posterior | None, risk: float, *, certain: bool = False) -> None:
        self.tally, self.posterior, self.certain = tally, posterior if risk > 0 else None, certain
        self.owed = tally.setting.by_treatment(tally.setting.prices.on_completion)
        if posterior is None or risk <= 0:
            return
        self.z = -NormalDist().inv_cdf(risk)
        self.rate = np.minimum(posterior.mean_rate() * (1 if certain else tally.slowness[:, None, None]), 1)
        self.offer_trials = tally.trials_if_slow.sum(axis=1) + 2
        self.offer_rate = (tally.completes.sum(axis=1) + 1) / self.offer_trials

    def in_full(self, new: np.ndarray | int = 0) -> np.ndarray:
        """Every open promise, as floats; ``needed`` is exact."""
        return ((self.tally.all_pending + new) * self.owed.astype(float)).sum(axis=(1, 2))

    def needed(self, new: np.ndarray | int = 0) -> np.ndarray:
        """The reserve in exact units, with ``new`` invitations by replicate, stratum and treatment."""
        ceiling = 2**62
        exact = ((self.tally.all_pending + new) * self.owed).sum(axis=(1, 2))
        full = np.where(self.in_full(new) < ceiling, exact, ceiling)
        if self.posterior is None:
            return full
        people, owed = self.tally.undecided_if_slow + new, self.owed.astype(float)
        claims = people * owed
        rate = self.rate
        quantile = self._quantile(people, rate, self.posterior.variance_of_sum(claims * rate * (1 - rate)))
        if not self.certain:
            rate = self.offer_rate
            doubt = (claims.sum(axis=1) ** 2 * rate * (1 - rate) / (self.offer_trials + 1)).sum(axis=1)
            quantile = np.maximum(quantile, self._quantile(people, rate[:, None], doubt))
            quantile[self.offer_trials.max(axis=1) <= 2] = np.inf
        return np.minimum(full, np.ceil(np.minimum(quantile, ceiling)).astype(np.int64))

    def _quantile(self, people: np.ndarray, rate: np.ndarray, doubt: np.ndarray) -> np.ndarray:
        """Cornish and Fisher's expansion for binomial claims whose mean has a lognormal error of variance ``doubt``."""
        owed = self.owed.astype(float)
        expected = people * rate * owed
        chance = expected * (1 - rate) * owed
        mean, luck, skew = (x.sum(axis=(1, 2)) + 1e-9 for x in (expected, chance, chance * owed))
        doubt = doubt + (DRIFT * mean) ** 2 * (not self.certain)
        third = skew + 3 * doubt * (doubt + luck) / mean
        return mean + self.z * np.sqrt(luck + doubt) + max(self.z**2 - 1, 0) / 6 * third / (luck + doubt)

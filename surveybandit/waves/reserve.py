"""Money set aside for promises that may yet be claimed."""

from statistics import NormalDist

import numpy as np

from .model import Posterior
from .tally import Tally

LAST_WAVE_RISK, EARLIER_RISK = 0.6, 0.25
DRIFT = 0.02  # the standard deviation of a proportional change in response between past waves and open ones
TRUST = 5  # in the second forecast, the model counts as this many completes
CEILING = 2**62


def risk_of_wave(risk_left: float, waves_left: int) -> float:
    """A wave's part of the study's risk. The last gets most, as it spends to the limit; some stays for added waves."""
    return risk_left * (LAST_WAVE_RISK if waves_left <= 1 else EARLIER_RISK / waves_left)


def _own_record(completes: np.ndarray, expected: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """What to multiply a rate by, and on the evidence of how many completes. A surprise costs the model its trust."""
    trust = TRUST / (1 + np.maximum(completes - expected, 0) ** 2 / (expected + 1)) ** 3
    return (completes + trust) / (expected + trust), completes + trust


class Reserve:
    """A high quantile of what open and new invitations will claim, and never more than all of it.

    It is the larger of two forecasts: the response model's, and one that lets each offer's and each arm's own record
    overrule the model. Before there is any record, it is all of it. ``posterior`` is ``None`` where nothing is promised
    or no risk is allowed; ``certain`` says that its rates are the true ones.
    """

    def __init__(self, tally: Tally, posterior: Posterior | None, risk: float, *, certain: bool = False) -> None:
        self.tally, self.posterior, self.certain = tally, posterior if risk > 0 else None, certain
        self.owed = tally.setting.by_treatment(tally.setting.prices.on_completion)
        if posterior is None or risk <= 0:
            return
        self.z, self.rate, self.level_doubt = -NormalDist().inv_cdf(risk), posterior.mean_rate, np.zeros(1)
        if certain:
            return
        trials, completes = tally.trials_if_slow, tally.completes
        self.rate = np.minimum(self.rate * tally.slowness[:, None, None], 1)
        self.blind = trials.sum(axis=(1, 2)) < 1
        # Part-trials say less than whole ones when rates are high, which the model does not allow for.
        still_open = tally.undecided_if_slow.sum(axis=(1, 2)) / (tally.invited.sum(axis=(1, 2)) + 1)
        self.level_doubt = DRIFT**2 + 4 * still_open / (trials.sum(axis=(1, 2)) + 1)

        ratio, self.offer_evidence = _own_record(completes.sum(axis=1), (trials * self.rate).sum(axis=1))
        by_offer = self.rate * ratio[:, None]
        ratio, self.arm_evidence = _own_record(completes, trials * by_offer)
        self.own_rate = np.minimum(by_offer * ratio, 1)

    def needed(self, new: np.ndarray | int = 0) -> np.ndarray:
        """The reserve in exact units, with ``new`` invitations by replicate, stratum and treatment."""
        everyone, owed = self.tally.all_pending + new, self.owed.astype(float)
        full = np.where((everyone * owed).sum(axis=(1, 2)) < CEILING, (everyone * self.owed).sum(axis=(1, 2)), CEILING)
        if self.posterior is None:
            return full
        people = self.tally.undecided_if_slow + new
        claims = people * owed
        quantile = self._quantile(
            claims, self.rate, self.posterior.variance_of_sum(claims * self.rate * (1 - self.rate))
        )
        if not self.certain:
            spread = claims * self.own_rate * np.sqrt(1 - self.own_rate)
            by_offer = (spread.sum(axis=1) ** 2 / self.offer_evidence).sum(axis=1)
            by_arm = (spread**2 / self.arm_evidence).sum(axis=(1, 2))
            quantile = np.maximum(quantile, self._quantile(claims, self.own_rate, np.maximum(by_offer, by_arm)))
            quantile[self.blind] = CEILING
        return np.minimum(full, np.ceil(np.minimum(quantile, CEILING)).astype(np.int64))

    def excess(self) -> np.ndarray:
        """How far the reserve exceeds what open promises are likely to claim, as a proportion."""
        if self.posterior is None:
            return np.zeros(len(self.tally.money))
        return self.needed() / ((self.posterior.mean_rate * self.tally.undecided * self.owed).sum(axis=(1, 2)) + 1) - 1

    def _quantile(self, claims: np.ndarray, rate: np.ndarray, doubt: np.ndarray) -> np.ndarray:
        """Cornish and Fisher's expansion for binomial claims whose mean has a lognormal error of variance ``doubt``."""
        expected = claims * rate
        chance = expected * (1 - rate) * self.owed
        mean, luck, skew = (x.sum(axis=(1, 2)) + 1e-9 for x in (expected, chance, chance * self.owed))
        doubt = doubt + self.level_doubt * mean**2
        third = skew + 3 * doubt * (doubt + luck) / mean
        stretch = max((self.z**2 - 1) / 6, 1)  # at least one claim, since claims come whole
        return mean + self.z * np.sqrt(luck + doubt) + stretch * third / (luck + doubt)

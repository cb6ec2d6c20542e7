"""Where a study stands before a wave."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..design.setting import Setting
from .delay import share_arrived


class OpenWave(NamedTuple):
    """A wave still inside its window, by replicate, stratum and offer."""

    pending: np.ndarray
    completes: np.ndarray


@dataclass
class Tally:
    """Counts are by replicate, stratum and treatment."""

    setting: Setting
    invited: np.ndarray
    completes: np.ndarray
    people: np.ndarray  # by replicate and stratum: who can still be invited
    money: np.ndarray  # by replicate: the budget less what is spent, in exact units; unused without a budget
    waves: np.ndarray  # the numbers of the waves sent
    ages: np.ndarray  # and how many days each has been watched
    open_waves: dict[int, OpenWave]  # by position in ``waves``
    arrived_by: Callable[[float], np.ndarray]  # as in ``share_arrived``

    def _over_open_waves(self, part: Callable[[int, OpenWave, np.ndarray], np.ndarray]) -> np.ndarray:
        """The sum by treatment of ``part(position, wave, the wave's treatments)``."""
        total = np.zeros(self.invited.shape)
        for position, wave in self.open_waves.items():
            treatments = self.setting.treatments_in(self.waves[position])
            total[..., treatments] += part(position, wave, treatments)
        return total

    @cached_property
    def all_pending(self) -> np.ndarray:
        return self._over_open_waves(lambda _, wave, __: wave.pending).astype(np.int64)

    @cached_property
    def _undecided(self) -> tuple[np.ndarray, np.ndarray]:
        if not self.open_waves:
            return np.zeros(self.invited.shape), np.zeros(self.invited.shape)
        likely, cautious = share_arrived(self.ages, self.setting.design.response_days, self.arrived_by)
        return self._as_good_as_new(likely), self._as_good_as_new(cautious)

    def _as_good_as_new(self, arrived: np.ndarray) -> np.ndarray:
        """Someone silent when a share F of responses is in responds with chance p (1 - F) / (1 - p F)."""
        share = arrived[:, :, None, None]
        tried = self.invited - self._over_open_waves(lambda at, wave, _: sum(wave) * (1 - share[:, at]))
        pooled = (self.completes.sum(axis=1, keepdims=True) + 0.5) / (tried.sum(axis=1, keepdims=True) + 1)
        rate = np.minimum((self.completes + 10 * pooled) / (tried + 10), 0.99)
        return self._over_open_waves(
            lambda at, wave, used: wave.pending * (1 - share[:, at]) / (1 - rate[..., used] * share[:, at])
        )

    @property
    def undecided(self) -> np.ndarray:
        """Pending invitations, as the number of fresh ones that would bring as many completes."""
        return self._undecided[0]

    @property
    def undecided_if_slow(self) -> np.ndarray:
        """The same, if responses are as slow as the evidence allows."""
        return self._undecided[1]

    @property
    def trials(self) -> np.ndarray:
        """The invitations that count as evidence. A pending one is part of a trial, not a refusal."""
        return np.maximum(self.invited - self.undecided, self.completes)

    @property
    def trials_if_slow(self) -> np.ndarray:
        return np.maximum(self.invited - self.undecided_if_slow, self.completes)

    @property
    def slowness(self) -> np.ndarray:
        """By replicate, how many times higher the rates would be if responses are slow."""
        return (self.trials.sum(axis=(1, 2)) + 1) / (self.trials_if_slow.sum(axis=(1, 2)) + 1)

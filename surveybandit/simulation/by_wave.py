"""Surveys sent in waves, planned exactly as a ``Study`` plans them, with responses that may take time."""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from ..money import UNIT
from ..waves.reserve import risk_of_wave
from ..waves.tally import OpenWave, Tally
from ..waves.wave import Outlook, Strategy
from .batch import Batch, trace_for
from .runner import checkpoint

DELAY_SPREAD = 0.6  # of the log of the delay
TICKS = 3  # arrivals are drawn this many times between waves, which is as finely as the delay curve is read
MOST_TICKS = 3_000


@dataclass(frozen=True)
class Timing:
    """Waves go ``wave_days`` apart. Delays are lognormal with median ``delay``, and end with the response window."""

    delay: float
    wave_days: float
    window: float

    def arrived(self, ticks: int) -> float:
        days = ticks * self.wave_days / TICKS
        if days >= self.window:
            return 1.0
        return NormalDist(np.log(self.delay), DELAY_SPREAD).cdf(np.log(days)) if days else 0.0


class _Field:
    """The books of a batch of surveys, and the responses still on their way."""

    def __init__(self, strategy: Strategy, reps: int, timing: Timing | None, rng: np.random.Generator) -> None:
        self.setting, self.timing, self.rng = strategy.setting, timing, rng
        setting = self.setting
        self.invited, self.completes = np.zeros((2, reps, setting.strata, len(setting.treatments[1])), np.int64)
        self.spent = np.zeros(reps, float if setting.budget is None else np.int64)
        self.open: dict[int, OpenWave] = {}
        self.coming: dict[int, np.ndarray] = {}
        self.arrivals: list[list[np.ndarray]] = []  # for each wave, its completes so far at each tick

    def send(self, counts: np.ndarray, rates: np.ndarray) -> np.ndarray:
        """Send a wave; returns the completes that it will bring."""
        position, prices = len(self.arrivals), self.setting.prices
        self.invited[:, :, self.setting.treatments_in(position + 1)] += counts
        self._pay(counts, prices.upfront[prices.row(position + 1)])
        responses = self.rng.binomial(counts, rates)
        self.open[position], self.coming[position] = OpenWave(counts.copy(), np.zeros_like(counts)), responses.copy()
        self.arrivals.append([np.zeros(len(counts), np.int64)])
        return responses

    def _pay(self, counts: np.ndarray, price: np.ndarray) -> None:
        self.spent += (counts * price.astype(self.spent.dtype)).sum(axis=(1, 2))

    def wait(self, *, to_the_end: bool) -> None:
        """Let the time until the next wave pass."""
        timing, prices = self.timing, self.setting.prices
        for position in list(self.open):
            seen, closed = self.arrivals[position], False
            for _ in range(TICKS):
                ticks = len(seen)
                closed = timing is None or to_the_end or ticks * timing.wave_days / TICKS >= timing.window
                arriving = self.coming[position]
                if timing is not None and not closed:
                    before = timing.arrived(ticks - 1)
                    arriving = self.rng.binomial(arriving, (timing.arrived(ticks) - before) / max(1 - before, 1e-300))
                self.completes[:, :, self.setting.treatments_in(position + 1)] += arriving
                self._pay(arriving, prices.on_completion[prices.row(position + 1)])
                seen.append(seen[-1] + arriving.sum(axis=(1, 2)))
                if closed:
                    del self.open[position], self.coming[position]
                    break
                self.open[position].pending[:] -= arriving
                self.open[position].completes[:] += arriving
                self.coming[position] -= arriving

    def tally(self) -> Tally:
        setting, timing, sent = self.setting, self.timing, len(self.arrivals)
        gap = timing.wave_days if timing else np.inf

        def arrived_by(days: float) -> np.ndarray:
            tick = int(np.ceil(days / gap * TICKS - 1e-9))
            return np.column_stack([seen[min(tick, len(seen) - 1)] for seen in self.arrivals])

        people, money = setting.people - self.invited.sum(axis=2), (setting.budget or 0) - self.spent
        waves = np.arange(1, sent + 1)
        return Tally(
            setting, self.invited, self.completes, people, money, waves, gap * waves[::-1], self.open, arrived_by
        )


def run_by_wave(strategy: Strategy, waves: int, timing: Timing | None, rates: np.ndarray, seed: list[int]) -> Batch:
    setting, reps, rng = strategy.setting, len(rates), np.random.default_rng(seed)
    field = _Field(strategy, reps, timing, rng)
    truth = rates[:, :, setting.treatments[1][:, 1]]
    trace, risk_left = trace_for(setting, np.arange(waves + 1)), setting.design.overspend_risk
    for wave in range(1, waves + 1):
        risk_left -= (risk := risk_of_wave(risk_left, waves - wave + 1))
        outlook = Outlook(strategy, field.tally(), risk, truth, lambda _, done=(wave - 1) / waves: checkpoint(done))  # type: ignore[misc]
        counts = outlook.wave(wave, waves - wave + 1, rng)
        responses = field.send(counts, rates)
        field.wait(to_the_end=wave == waves)
        trace.pulls[wave:] += counts.reshape(-1, trace.pulls.shape[1]).sum(axis=0)
        trace.completes[wave:] += responses.sum(axis=(0, 2))
        trace.progress[wave] = reps * wave / waves if setting.budget is None else (field.spent / setting.budget).sum()
        checkpoint(wave / waves)
    return Batch(setting.by_offer(field.invited), setting.by_offer(field.completes), field.spent / UNIT, trace)

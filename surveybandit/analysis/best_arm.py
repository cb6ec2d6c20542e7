"""Which arm is best, how sure that is, and what stopping now would cost."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..checks import number, within_limit
from ..design.pilot import MAX_ARMS
from ..errors import InputError
from ..kernels.pilot_best import best_chances
from ..kernels.pilot_rules import COUNT, Rule, posteriors
from ..tables.cells import as_series
from ..tables.values import as_numbers

MAX_TRIALS = 1e10


def prob_best(successes: Any, trials: Any, prior: Any = (1, 1)) -> np.ndarray:
    """Each arm's posterior probability of having the highest success rate.

    Args:
        successes: The number of successes in each arm.
        trials: The number of people in each arm, or one number for all.
        prior: The shapes (alpha, beta) of every arm's Beta prior. The default is flat.

    Returns:
        One probability an arm, in the order given. They sum to one.
    """
    wins, people = _numbers(successes, "successes"), _numbers(trials, "trials")
    within_limit(len(wins), MAX_ARMS, "arms", "Compare the arms in groups.")
    if not len(wins) or len(people) not in (1, len(wins)):
        raise InputError(f"successes has {len(wins):,} values and trials has {len(people):,}. Give one of each an arm.")
    people = np.resize(people, len(wins))
    if len(faulty := np.flatnonzero(~((wins >= 0) & (wins <= people)))):
        at = faulty[0]
        raise InputError(
            f"Row {at + 1:,} has {wins[at]:g} successes in {people[at]:g} trials. Successes run from 0 to the trials."
        )
    within_limit(people.max(), MAX_TRIALS, "trials in one arm", "Check the counts.")
    shapes = [number(shape, "prior", 0.001, 1e9) for shape in _numbers(prior, "prior").tolist()]
    if len(shapes) != 2:
        raise InputError(f"prior must be a pair (alpha, beta); found {prior!r:.80}.")
    chance = np.empty(len(wins))
    best_chances(shapes[0] + wins, shapes[1] + (people - wins), True, np.ones(len(wins)), chance)
    return chance


def _numbers(values: Any, name: str) -> np.ndarray:
    return as_numbers(as_series(values, name).infer_objects(), name)


@dataclass(frozen=True, repr=False)
class Recommendation:
    """The arm to choose if the experiment stopped now.

    Attributes:
        arm: The arm with the least expected loss.
        goal: ``"best"`` or ``"per_dollar"``.
        prob_best: The posterior probability that it is the best.
        expected_loss: How far it is expected to fall short of the true best, in the outcome's units (a dollar, if
            that is the goal). Further data can gain no more than this.
        arms: A row an arm: ``arm``, ``n``, ``value`` (the posterior mean), ``prob_best`` and ``expected_loss``.
    """

    arm: str
    goal: str
    prob_best: float
    expected_loss: float
    arms: pd.DataFrame

    def __repr__(self) -> str:
        unit = " per dollar" if self.goal == "per_dollar" else ""
        return (
            f"Choose {self.arm!r}: it is the best{unit} with probability {self.prob_best:.3f}, and stopping now is"
            f" expected to lose {self.expected_loss:.2g}{unit}.\n"
            + self.arms.to_string(index=False, max_rows=30, float_format="{:.4f}".format)
        )


def rank_arms(tally: np.ndarray, binary: bool, rule: Rule) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each arm's posterior mean over its divisor, its chance of being best, and the expected loss from choosing it."""
    first, second, value, _ = posteriors(tally, binary, rule)
    chance = np.empty(len(value))
    highest = best_chances(first, second, binary, rule.divisor, chance)
    return value, chance, np.maximum(highest - value, 0)


def recommend(labels: list[str], tally: np.ndarray, binary: bool, rule: Rule, goal: str) -> Recommendation:
    if not tally[COUNT].any():
        raise InputError("No outcomes have been recorded, so there is nothing to recommend. Call record first.")
    value, chance, loss = rank_arms(tally, binary, rule)
    best = int(value.argmax())
    columns = {"n": tally[COUNT].astype(int), "value": value, "prob_best": chance, "expected_loss": loss}
    arms = pd.DataFrame({"arm": labels, **columns})
    return Recommendation(labels[best], goal, float(chance[best]), float(loss[best]), arms)

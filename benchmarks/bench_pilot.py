"""Experiments, on one core, with simulated outcomes. Each figure is the best of three runs after a warm-up.
The baselines are what an analyst would write in NumPy: 10,000 posterior draws for the chance of being best (whose
error is about 0.005, against our 0.00001), and 1,000 draws a batch inside a simulation, which estimates nothing.
"""

from collections.abc import Iterator
from itertools import count

import numpy as np
import pandas as pd

import surveybandit as sb

from .timing import Row, seconds


def _drawn_chances(rng: np.random.Generator, successes: np.ndarray, trials: np.ndarray, draws: int) -> np.ndarray:
    winners = rng.beta(1 + successes, 1 + trials - successes, (draws, len(trials))).argmax(axis=1)
    return np.bincount(winners, minlength=len(trials)) / draws


def _plain_experiment(rng: np.random.Generator, rates: np.ndarray) -> None:
    successes, trials = np.zeros((2, len(rates)), int)
    for _ in range(10):
        people = rng.multinomial(100, _drawn_chances(rng, successes, trials, 1000))
        successes += rng.binomial(people, rates)
        trials += people


def _assigning(rng: np.random.Generator, arms: int) -> Iterator[Row]:
    rates, batches = rng.uniform(0.05, 0.3, arms), count(1)
    pilot = sb.Experiment.create(None, range(arms), seed=1)
    first = pilot.assign(np.arange(20 * arms))
    pilot.record(first.assign(outcome=rng.random(len(first)) < rates[first["arm"].astype(int)]))
    took = seconds(lambda: pilot.assign(np.arange(1000) + 10**6 * next(batches)))
    yield Row(f"Assign 1,000 people among {arms:,} arms", "ms", 1e3 * took)
    trials = rng.integers(10, 5000, arms)
    successes = rng.binomial(trials, rates)
    ours, theirs = (
        seconds(lambda: sb.prob_best(successes, trials)),
        seconds(lambda: _drawn_chances(rng, successes, trials, 10_000)),
    )
    yield Row(f"prob_best, {arms:,} arms", "ms", 1e3 * ours, "NumPy draws", 1e3 * theirs)


def _estimating(rng: np.random.Generator, arms: int, people: int = 10**6) -> Iterator[Row]:
    chances = pd.DataFrame(rng.dirichlet(np.full(arms, 5), people)).add_prefix("arm ")
    drawn = (chances.to_numpy().cumsum(axis=1)[:, :-1] < rng.random((people, 1))).sum(axis=1)
    arm, outcome = pd.Series(chances.columns[drawn]), rng.random(people) < 0.2
    took = seconds(lambda: sb.estimate_arms(arm, outcome, chances, control="arm 0"))
    yield Row(f"estimate_arms, a million rows, {arms} arms", "ms", 1e3 * took)
    pilot = sb.Experiment.create(None, chances.columns, seed=1)
    pilot.record(pilot.assign(np.arange(people)).assign(outcome=outcome))
    yield Row(f"Experiment.estimate, a million people, {arms} arms", "ms", 1e3 * seconds(pilot.estimate))


def rows() -> Iterator[Row]:
    rng, rates = np.random.default_rng(1), np.array([0.2] + [0.1] * 8)
    for arms in (3, 200, 1000):
        yield from _assigning(rng, arms)
    for arms in (3, 10):
        yield from _estimating(rng, arms)
    ours = seconds(lambda: sb.simulate_experiment(rates, 1000, sb.Thompson(), reps=2000, seed=1, threads=1)) / 2000
    theirs = seconds(lambda: [_plain_experiment(rng, rates) for _ in range(50)]) / 50
    yield Row("A simulated experiment: 9 arms, 10 batches of 100", "ms", 1e3 * ours, "NumPy draws", 1e3 * theirs)

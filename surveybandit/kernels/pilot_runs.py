"""Whole simulated experiments, made of the same steps as real ones."""

import math
from typing import NamedTuple

import numpy as np

from .compile import helper, kernel
from .pilot_estimates import describe_arms, stabilised_means
from .pilot_rules import ASSIGNED, Rule, add_outcomes, draw_arms, next_probabilities, posteriors

YES_NO, NORMAL, SKEWED = range(3)
LOGNORMAL_MEAN, LOGNORMAL_SD = math.exp(0.5), math.sqrt((math.e - 1) * math.e)


class World(NamedTuple):
    """The truth, and how the experiment is run in it. Money is in exact units."""

    shape: int
    mean: np.ndarray
    sd: np.ndarray
    cost: np.ndarray
    budget: int
    batches: int
    delay: int  # how many more batches are assigned before a batch's outcomes arrive
    most_people: int


@helper
def _draw_outcomes(rng: np.random.Generator, world: World, arm: np.ndarray, outcome: np.ndarray) -> None:
    shape, mean, sd = world.shape, world.mean, world.sd
    for t in range(arm.size):
        if shape == YES_NO:
            outcome[t] = rng.random() < mean[arm[t]]
        else:
            noise = rng.standard_normal()
            if shape == SKEWED:
                noise = (math.exp(noise) - LOGNORMAL_MEAN) / LOGNORMAL_SD
            outcome[t] = mean[arm[t]] + sd[arm[t]] * noise


@kernel
def run_experiments(rng: np.random.Generator, world: World, rule: Rule, sums: np.ndarray, picked: np.ndarray) -> None:
    """For each run, fill its ``sums`` (zero to start with) and the arm that it recommends."""
    arms, binary, cost = world.mean.size, world.shape == YES_NO, world.cost
    arm, row = np.empty(world.most_people, np.int64), np.empty(world.most_people, np.int64)
    outcome, probability = np.empty(world.most_people), np.empty((world.batches, arms))
    starts, even_cost = np.empty(world.batches + 1, np.int64), 0.0
    for k in range(arms):
        even_cost += cost[k] / arms
    for run in range(picked.size):
        tally = np.zeros((4, arms))
        money, people, known, usual_cost = world.budget, 0, 0, even_cost
        for batch in range(world.batches):
            starts[batch] = people
            arrived = starts[max(batch - world.delay, 0)]
            add_outcomes(tally, arm[known:arrived], outcome[known:arrived])
            known, allowance = arrived, money / (world.batches - batch)
            next_probabilities(tally, binary, rule, max(int(allowance / usual_cost + 0.5), 1), probability[batch])
            usual_cost = 0.0
            for k in range(arms):
                usual_cost += probability[batch, k] * cost[k]
            end = people + int(allowance / usual_cost + 0.5) if batch < world.batches - 1 else world.most_people
            people += draw_arms(rng, probability[batch], cost, money, arm[people:end])
            _draw_outcomes(rng, world, arm[starts[batch] : people], outcome[starts[batch] : people])
            for t in range(starts[batch], people):
                row[t] = batch
                tally[ASSIGNED, arm[t]] += 1
                money -= cost[arm[t]]
        add_outcomes(tally, arm[known:people], outcome[known:people])
        describe_arms(arm[:people], outcome[:people], row[:people], probability, sums[run])
        stabilised_means(arm[:people], outcome[:people], row[:people], probability, sums[run])

        value, highest, tied = posteriors(tally, binary, rule)[2], -math.inf, 0
        for k in range(arms):
            if value[k] > highest:
                highest, tied = value[k], 0
            if value[k] == highest:
                tied += 1
                if rng.random() * tied < 1:
                    picked[run] = k

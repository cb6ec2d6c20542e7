"""Gibbs sampling of a weighted linear model whose groups of coefficients are each off, or at one of a few scales.

The design is stored by column, sorted by group. No row is in two columns of a group, so a whole group is integrated
out in closed form, together with the intercept. ``pull`` holds each row's weight times its residual, intercept aside.
Nothing here calls BLAS or reorders a sum, so a seed gives the same chain on any number of threads.
"""

import math

import numpy as np
from numpy.typing import NDArray

from .compile import helper, kernel
from .linear_ridge import sparse_dot

STATES = 4  # off, then three scales
MATTERS = 2  # from this state up, a variable makes its interactions likelier
MAIN, SHAPE, PAIR = 0, 1, 2  # families; a pair's is PAIR plus the number of its two variables that matter
FAMILIES = 5
INTERCEPT_PRECISION = 0.1


@helper
def _move(rows: NDArray, values: NDArray, low: int, high: int, change: float, weights: NDArray, pull: NDArray) -> None:
    for k in range(np.uint64(low), np.uint64(high)):
        pull[rows[k]] -= change * values[k] * weights[rows[k]]


@helper
def _family(group: int, parents: NDArray, kinds: NDArray, state: NDArray) -> int:
    if kinds[group] != PAIR:
        return kinds[group]
    return PAIR + (state[parents[group, 0]] >= MATTERS) + (state[parents[group, 1]] >= MATTERS)


@kernel
def prepare(design: tuple, bounds: NDArray, scales: NDArray, stretch: NDArray, data: tuple) -> None:
    """Fill in what stays fixed while the weights and each effect's ``stretch`` of its prior variance do.

    ``total`` and ``squares`` are a column's weighted sums. For each state, ``spread`` is its conditional variance,
    ``slack`` the intercept's precision once a group is integrated out, and ``log_norm`` that integral's constant.
    """
    starts, rows, values, ones = design
    weights, _, total, squares, spread, log_norm, slack = data
    all_weight = INTERCEPT_PRECISION
    for weight in weights:
        all_weight += weight
    for g in range(len(bounds) - 1):
        for j in range(bounds[g], bounds[g + 1]):
            total[j] = squares[j] = sparse_dot(rows, values, starts[j], starts[j + 1], ones[j], weights)
            if not ones[j]:
                squares[j] = 0.0
                for k in range(starts[j], starts[j + 1]):
                    squares[j] += weights[rows[k]] * values[k] * values[k]
        for s in range(STATES):
            left, logged, product = all_weight, 0.0, 1.0
            for j in range(bounds[g], bounds[g + 1]):
                variance = scales[s] * scales[s] * stretch[j]
                spread[j, s] = variance / (1 + variance * squares[j])
                left -= total[j] * total[j] * spread[j, s]
                product *= 1 + variance * squares[j]
                if product > 1e200:
                    logged, product = logged + math.log(product), 1.0
            slack[g, s], log_norm[g, s] = left, -(logged + math.log(product * left)) / 2


@kernel
def draw_together(
    design: tuple, chosen: NDArray, precision: NDArray, noise: NDArray, weights: NDArray, pull: NDArray, beta: NDArray
) -> float:
    """Draw the chosen coefficients and the intercept jointly, given the rest, and return the intercept.

    One at a time they would barely move, because the cases that a bandit picks resemble each other.
    """
    starts, rows, values, ones = design
    size, cases = len(chosen) + 1, len(weights)
    ends = np.zeros(cases + 1, np.int64)
    for j in chosen:
        for k in range(starts[j], starts[j + 1]):
            ends[rows[k] + 1] += 1
    for row in range(cases):
        ends[row + 1] += ends[row]
    begins = ends.copy()
    places, entries = np.empty(ends[cases], np.uint32), np.empty(ends[cases])
    factor, step = np.zeros((size, size)), np.zeros(size)
    factor[0, 0] = INTERCEPT_PRECISION
    for row in range(cases):
        factor[0, 0] += weights[row]
        step[0] += pull[row]
    for a in range(1, size):
        j, line = chosen[a - 1], factor[a]
        line[a] = precision[j]
        step[a] = sparse_dot(rows, values, starts[j], starts[j + 1], ones[j], pull) - precision[j] * beta[j]
        for k in range(starts[j], starts[j + 1]):
            row = rows[k]
            weighted = weights[row] * values[k]
            places[ends[row]], entries[ends[row]] = a, values[k]
            ends[row] += 1
            line[0] += weighted
            for other in range(np.uint64(begins[row]), np.uint64(ends[row])):
                line[places[other]] += weighted * entries[other]
    for a in range(size):  # Cholesky, and the forward solve
        for b in range(a + 1):
            rest = factor[a, b]
            for c in range(np.uint64(b)):
                rest -= factor[a, c] * factor[b, c]
            factor[a, b] = rest / factor[b, b] if b < a else math.sqrt(rest)
        for b in range(a):
            step[a] -= factor[a, b] * step[b]
        step[a] /= factor[a, a]
    for a in range(size):
        step[a] += noise[a]
    for a in range(size - 1, 0, -1):
        step[a] /= factor[a, a]
        for b in range(a):
            step[b] -= factor[a, b] * step[a]
        j = chosen[a - 1]
        beta[j] += step[a]
        _move(rows, values, starts[j], starts[j + 1], step[a], weights, pull)
    return step[0] / factor[0, 0]


@helper
def _draw_shares(rng: np.random.Generator, counts: NDArray, prior: tuple, odds: NDArray, log_share: NDArray) -> None:
    """Metropolis steps on ``odds[family, s]``, the log odds of state s against any lower one.

    ``prior`` is the mean of each of those, and each family's standard deviation about it.
    """
    for family in range(FAMILIES):
        left, log_left = 0.0, 0.0
        for s in range(STATES):
            left += counts[family, s]
        for s in range(STATES - 1, 0, -1):
            here, centre, spread = counts[family, s], prior[0][family, s], prior[1][family]
            for _ in range(3):
                old = odds[family, s]
                new = old + 2 * rng.standard_normal() / math.sqrt(1 + here * (left - here) / (left + 1))
                gain = here * (new - old) - left * math.log((1 + math.exp(new)) / (1 + math.exp(old)))
                gain -= ((new - centre) ** 2 - (old - centre) ** 2) / (2 * spread * spread)
                if math.log(rng.random()) < gain:
                    odds[family, s] = new
            log_left -= math.log(1 + math.exp(odds[family, s]))
            log_share[family, s] = log_left + odds[family, s]
            left -= here
        log_share[family, 0] = log_left


@kernel
def sweep(
    rng: np.random.Generator, design: tuple, groups: tuple, data: tuple, chain: tuple, moments: tuple, draws: NDArray
) -> None:
    """Draw every group's state and coefficients once for each row of ``draws``, whose last column is the intercept.

    ``moments`` gains each coefficient's conditional mean and mean square, and each group's chance of each state.
    """
    starts, rows, values, ones = design
    bounds, kinds, parents, child_starts, children, prior = groups
    weights, pull, total, squares, spread, log_norm, slack = data
    state, beta, odds = chain
    mean, square, chance = moments
    slope, counts, log_share = np.empty(len(beta)), np.empty((FAMILIES, STATES)), np.empty((FAMILIES, STATES))
    evidence, centre = np.empty(STATES), np.empty(STATES)
    for draw in draws:
        for family in range(FAMILIES):
            for s in range(STATES):
                counts[family, s] = 0
        for g in range(len(state)):
            counts[_family(g, parents, kinds, state), state[g]] += 1
        _draw_shares(rng, counts, prior, odds, log_share)
        all_pull = 0.0
        for row in range(len(pull)):
            all_pull += pull[row]
        for g in range(len(state)):
            low, high, family = bounds[g], bounds[g + 1], _family(g, parents, kinds, state)
            for j in range(low, high):
                slope[j] = sparse_dot(rows, values, starts[j], starts[j + 1], ones[j], pull) + squares[j] * beta[j]
                all_pull += total[j] * beta[j]
            heredity = 0.0
            for child in children[child_starts[g] : child_starts[g + 1]]:
                without = PAIR + (state[parents[child, 0] + parents[child, 1] - g] >= MATTERS)
                heredity += log_share[without + 1, state[child]] - log_share[without, state[child]]
            best = -np.inf
            for s in range(STATES):
                fit, rest = 0.0, all_pull
                for j in range(low, high):
                    fit += slope[j] * slope[j] * spread[j, s]
                    rest -= total[j] * slope[j] * spread[j, s]
                centre[s] = rest / slack[g, s]
                evidence[s] = log_share[family, s] + log_norm[g, s] + (fit + rest * centre[s]) / 2
                evidence[s] += heredity * (s >= MATTERS)
                best = max(best, evidence[s])
            mass = 0.0
            for s in range(STATES):
                evidence[s] = math.exp(evidence[s] - best)
                mass += evidence[s]
            luck, new = rng.random(), 0
            for s in range(STATES):
                share = evidence[s] / mass
                chance[g, s] += share
                new, luck = (s if luck >= 0 else new), luck - share
                for j in range(low, high if s and share > 1e-6 else low):
                    expected = (slope[j] - total[j] * centre[s]) * spread[j, s]
                    mean[j] += share * expected
                    square[j] += share * (expected**2 + spread[j, s] + (total[j] * spread[j, s]) ** 2 / slack[g, s])
            if new or state[g]:
                intercept = centre[new] + rng.standard_normal() / math.sqrt(slack[g, new])
                for j in range(low, high):
                    drawn = (slope[j] - total[j] * intercept) * spread[j, new]
                    drawn += rng.standard_normal() * math.sqrt(spread[j, new])
                    _move(rows, values, starts[j], starts[j + 1], drawn - beta[j], weights, pull)
                    all_pull -= total[j] * drawn
                    beta[j] = draw[j] = drawn
                state[g] = new
        draw[-1] = all_pull / slack[0, 0] + rng.standard_normal() / math.sqrt(slack[0, 0])

"""The inner loops of LinUCB, over sparse rows. Indices are unsigned, which spares Numba's check for negatives."""

import math

import numpy as np
from numpy.typing import NDArray

from .compile import helper, inline, kernel


@inline
def sparse_dot(places: NDArray, values: NDArray, low: int, high: int, ones: bool, vector: NDArray) -> float:
    """The sum of ``values[k] * vector[places[k]]`` from ``low`` to ``high``. ``ones`` says that all values are 1."""
    a = b = c = d = 0.0
    k, end, one, four = np.uint64(low), np.uint64(high), np.uint64(1), np.uint64(4)
    while ones and k + four <= end:
        a += vector[places[k]]
        b += vector[places[k + one]]
        c += vector[places[k + one + one]]
        d += vector[places[k + four - one]]
        k += four
    while k < end:
        a += vector[places[k]] * (1.0 if ones else values[k])
        k += one
    return (a + b) + (c + d)


@kernel
def times(design: tuple, vector: NDArray, product: NDArray) -> None:
    """Each row times a vector."""
    starts, columns, values, ones = design
    for row in range(len(product)):
        product[row] = sparse_dot(columns, values, starts[row], starts[row + 1], ones, vector)


@helper
def _slopes(index: float, outcome: float, binary: bool) -> tuple[float, float]:
    """A case's loss falls at the first rate as its index rises, and curves at the second."""
    if not binary:
        return 2 * (outcome - index), 2.0
    rate = 1 / (1 + math.exp(-index))
    return outcome - rate, rate * (1 - rate)


@kernel
def descend(
    design: tuple, outcomes: NDArray, binary: bool, ridge: float, direction: NDArray, step: float, state: tuple
) -> None:
    """Move the coefficients along ``direction``, by ``step`` or, if that is NaN, to the lowest penalised loss.

    ``state`` is the coefficients, each case's index and two slopes, and the direction of steepest descent.
    """
    starts, columns, values, ones = design
    beta, index, pull, weights, descent = state
    change = np.empty(len(index))
    times(design, direction, change)
    along = length = 0.0
    for j in range(len(beta)):
        along += 2 * ridge * direction[j] * beta[j]
        length += 2 * ridge * direction[j] * direction[j]
    searching, low, high = step != step, -np.inf, np.inf
    step = 0.0 if searching else step
    for attempt in range(60):
        if searching:  # Newton's method, kept within what is known to bracket the answer
            slope, curve = -along - step * length, length
            for row in range(len(index)):
                slope += pull[row] * change[row]
                curve += weights[row] * change[row] * change[row]
            if attempt and abs(slope) <= 0.02 * abs(step) * curve:
                break
            low, high = (step, high) if slope > 0 else (low, step)
            step = step + slope / curve if low <= step + slope / curve <= high else (low + high) / 2
        for row in range(len(index)):
            pull[row], weights[row] = _slopes(index[row] + step * change[row], outcomes[row], binary)
        if not searching:
            break
    for j in range(len(beta)):
        beta[j] += step * direction[j]
        descent[j] = -2 * ridge * beta[j]
    for row in range(len(index)):
        index[row] += step * change[row]
        k, end, force, one, four = (
            np.uint64(starts[row]),
            np.uint64(starts[row + 1]),
            pull[row],
            np.uint64(1),
            np.uint64(4),
        )
        while ones and k + four <= end:
            descent[columns[k]] += force
            descent[columns[k + one]] += force
            descent[columns[k + one + one]] += force
            descent[columns[k + four - one]] += force
            k += four
        while k < end:
            descent[columns[k]] += force * (1.0 if ones else values[k])
            k += one


@kernel
def conjugate_step(
    design: tuple, outcomes: NDArray, binary: bool, ridge: float, search: NDArray, state: tuple
) -> float:
    """One step of Polak and Ribiere's method; returns the squared length of the gradient after it.

    The rows of ``search`` are the preconditioned descent, the last step's, and that step's descent and direction.
    """
    steered, before, last_descent, direction = search[0], search[1], search[2], search[3]
    descent, gain, fall, length = state[-1], 0.0, 0.0, 0.0
    for j in range(len(descent)):
        gain += descent[j] * (steered[j] - before[j])
        fall += last_descent[j] * before[j]
    kept = max(gain / fall, 0.0) if fall else 0.0
    for j in range(len(descent)):
        before[j], last_descent[j], direction[j] = steered[j], descent[j], steered[j] + kept * direction[j]
    descend(design, outcomes, binary, ridge, direction, np.nan, state)
    for force in descent:
        length += force * force
    return length


@kernel
def quadratic_forms(design: tuple, matrix: NDArray, forms: NDArray) -> None:
    """Add z'Mz to ``forms`` for each row z.

    It reads the lower triangle of the symmetric M a row at a time, so that the scattered reads stay in the cache.
    """
    starts, columns, values, ones = design
    width = len(matrix)
    ends = np.zeros(width + 1, np.int64)
    for k in range(len(columns)):
        ends[columns[k] + 1] += 1
    for j in range(width):
        ends[j + 1] += ends[j]
    owner, size = np.empty(len(columns), np.uint32), np.empty(0 if ones else len(columns))
    for row in range(len(forms)):
        for k in range(np.uint64(starts[row]), np.uint64(starts[row + 1])):
            place = np.uint64(ends[columns[k]])
            owner[place] = row
            ends[columns[k]] += 1
            if not ones:
                size[place] = values[k]
    # Each row's columns so far. Three spare places a row point at a zero, so that sums go in whole fours.
    seen = np.full(len(columns) + 3 * len(forms), width, np.uint16)
    sizes, count = np.zeros(0 if ones else len(seen)), np.zeros(len(forms), np.int64)
    line = np.zeros(width + 1)
    for j in range(width):
        for i in range(np.uint64(j + 1)):
            line[i] = matrix[j, i]
        for at in range(np.uint64(ends[j - 1] if j else 0), np.uint64(ends[j])):
            row, value = owner[at], 1.0 if ones else size[at]
            low = starts[row] + 3 * row
            total = sparse_dot(seen, sizes, low, low + ((count[row] + 3) & -4), ones, line)
            forms[row] += value * (2 * total + value * line[j])
            seen[low + count[row]] = j
            if not ones:
                sizes[low + count[row]] = value
            count[row] += 1


@kernel
def times_symmetric(rows: NDArray, matrix: NDArray, product: NDArray) -> None:
    """``rows`` times M, skipping zeros. M's side is a multiple of four, and its lower triangle is read in bands."""
    width, count = len(matrix), np.zeros(len(rows), np.int64)
    seen, sizes = np.empty(rows.shape, np.uint16), np.empty_like(rows)
    for band in range(0, width, 4):
        top, second, third, fourth = matrix[band], matrix[band + 1], matrix[band + 2], matrix[band + 3]
        for row in range(len(rows)):
            a = b = c = d = matrix.dtype.type(0)
            for k in range(np.uint64(count[row])):
                at, size = seen[row, k], sizes[row, k]
                a, b, c, d = a + size * top[at], b + size * second[at], c + size * third[at], d + size * fourth[at]
            product[row, band], product[row, band + 1], product[row, band + 2], product[row, band + 3] = a, b, c, d
            for j in range(band, band + 4):
                value = rows[row, j]
                if value != 0:
                    into, line = product[row], matrix[j]
                    for i in range(j + 1):
                        into[i] += value * line[i]
                    for below in range(j + 1, band + 4):
                        product[row, below] += value * matrix[below, j]
                    seen[row, count[row]] = j
                    sizes[row, count[row]] = value
                    count[row] += 1

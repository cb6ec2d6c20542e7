"""The two inner loops of LinUCB, over sparse rows. Indices are unsigned, which spares Numba's check for negatives."""

import numpy as np
from numpy.typing import NDArray

from .compile import summing_kernel


@summing_kernel
def conjugate_gradient(
    starts: NDArray,
    columns: NDArray,
    values: NDArray,
    weights: NDArray,
    penalty: float,
    target: NDArray,
    tolerance: float,
    solution: NDArray,
) -> None:
    """Solve (Z'WZ + penalty I) solution = target, from zero, until the residual's length is within ``tolerance``.

    An empty ``values`` means that every entry is 1.
    """
    width, ones = len(target), len(values) == 0
    residual, direction, product = target.copy(), target.copy(), np.empty(width)
    length = 0.0
    for j in range(width):
        length += residual[j] * residual[j]
    for _ in range(10 * width + 100):
        if length <= tolerance * tolerance:
            return
        for j in range(width):
            product[j] = penalty * direction[j]
        for row in range(len(weights)):
            low, high, total = np.uint64(starts[row]), np.uint64(starts[row + 1]), 0.0
            if ones:
                for k in range(low, high):
                    total += direction[columns[k]]
                total *= weights[row]
                for k in range(low, high):
                    product[columns[k]] += total
            else:
                for k in range(low, high):
                    total += direction[columns[k]] * values[k]
                total *= weights[row]
                for k in range(low, high):
                    product[columns[k]] += total * values[k]
        curvature = 0.0
        for j in range(width):
            curvature += direction[j] * product[j]
        step, before, length = length / curvature, length, 0.0
        for j in range(width):
            solution[j] += step * direction[j]
            residual[j] -= step * product[j]
            length += residual[j] * residual[j]
        for j in range(width):
            direction[j] = residual[j] + length / before * direction[j]


@summing_kernel
def quadratic_forms(starts: NDArray, columns: NDArray, values: NDArray, matrix: NDArray, forms: NDArray) -> None:
    """Add z'Mz to ``forms`` for each row z and a symmetric M.

    It goes through M a row at a time, so that the scattered reads all fall within the fastest cache.
    """
    width = len(matrix)
    ends = np.zeros(width + 1, np.int64)
    for k in range(len(columns)):
        ends[columns[k] + 1] += 1
    for j in range(width):
        ends[j + 1] += ends[j]
    entry, owner = np.empty(len(columns), np.uint32), np.empty(len(columns), np.uint32)
    for row in range(len(forms)):
        for k in range(starts[row], starts[row + 1]):
            at = ends[columns[k]]
            entry[at], owner[at] = k, row
            ends[columns[k]] = at + 1
    for at in range(len(columns)):
        k, row = entry[at], owner[at]
        line, total = matrix[columns[k]], 0.0
        for other in range(np.uint64(starts[row]), np.uint64(k)):
            total += line[columns[other]] * values[other]
        forms[row] += values[k] * (2 * total + values[k] * line[columns[k]])

"""Finds the terms that explain a pick."""

import numpy as np
from numpy.typing import NDArray

from .compile import kernel


@kernel
def largest_lifts(design: tuple, beta: NDArray, picks: NDArray, usual: NDArray, found: NDArray) -> None:
    """Find each pick's entries that most raise its index above the average row's; ``usual`` becomes that row.

    ``found`` has a row of -1 for each pick. Lifts are compared to three digits, so that rounding error decides nothing.
    """
    starts, columns, values, _ = design
    for k in range(len(columns)):
        usual[columns[k]] += values[k]
    for j in range(len(usual)):
        usual[j] /= max(len(starts) - 1, 1)
    largest, sizes = 0.0, np.empty(found.shape[1])
    for row in picks:
        for k in range(starts[row], starts[row + 1]):
            largest = max(largest, abs(beta[columns[k]] * (values[k] - usual[columns[k]])))
    for pick, row in enumerate(picks):
        for place in range(len(sizes)):
            sizes[place] = 9  # thousandths of the largest lift, which are too few to mention
        for k in range(starts[row], starts[row + 1]):
            size, entry = np.rint(1000 * beta[columns[k]] * (values[k] - usual[columns[k]]) / largest), k
            for place in range(len(sizes)):
                if size > sizes[place] or entry != k:
                    size, sizes[place], entry, found[pick, place] = sizes[place], size, found[pick, place], entry

"""Linear algebra on the indicator columns of several margins, without ever building those columns."""

from collections.abc import Sequence

import numpy as np
import pandas as pd


def patterns(columns: Sequence[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """Number the distinct rows of some columns of codes: each row's number, and one row for each number."""
    key, size = np.zeros(len(columns[0]), np.int64), 1
    for codes in columns:
        levels = int(codes.max(initial=0)) + 1
        if size * levels >= 2**62:
            key, size = pd.factorize(key)[0], len(key)
        key *= levels
        key += codes
        size *= levels
    numbers, seen = pd.factorize(key)
    examples = np.empty(len(seen), np.int64)
    examples[numbers] = np.arange(len(numbers))
    return numbers, examples


class Indicators:
    """The matrix X with a column for each level of each margin. ``codes`` holds each row's level in each."""

    def __init__(self, codes: Sequence[np.ndarray], sizes: Sequence[int]) -> None:
        self.codes, self.sizes = [np.asarray(column, np.intp) for column in codes], list(sizes)
        self.starts = np.cumsum([0, *sizes])

    def totals(self, values: np.ndarray) -> np.ndarray:
        """X'values: the total in each level."""
        return np.concatenate([np.bincount(c, values, size) for c, size in zip(self.codes, self.sizes, strict=True)])

    def expand(self, effects: np.ndarray) -> np.ndarray:
        """X effects: the sum of the effects of each row's levels."""
        return np.sum([part[c] for c, part in zip(self.codes, self.split(effects), strict=True)], axis=0)

    def split(self, by_level: np.ndarray) -> list[np.ndarray]:
        """A value for each level, as one array for each margin."""
        return np.split(by_level, self.starts[1:-1])


class Regression:
    """Weighted least squares on indicators.

    The largest margin is swept out by its group means, so only the others' levels enter a matrix inverse.
    """

    def __init__(self, x: Indicators, weights: np.ndarray) -> None:
        largest = int(np.argmax(x.sizes))
        others = [margin for margin in range(len(x.sizes)) if margin != largest]
        self._swept = np.zeros(x.starts[-1], bool)
        self._swept[x.starts[largest] : x.starts[largest + 1]] = True
        starts = np.cumsum([0, *(x.sizes[margin] for margin in others)])
        self._group, groups, size = x.codes[largest], x.sizes[largest], starts[-1]
        self._columns = [x.codes[margin] + start for margin, start in zip(others, starts, strict=False)]

        def crossed(rows: np.ndarray, height: int) -> np.ndarray:
            table = np.zeros(height * size)
            for column in self._columns:
                table += np.bincount(rows * size + column, weights, height * size)
            return table.reshape(height, size)

        self._per_weight = _reciprocal(np.bincount(self._group, weights, groups))
        between = crossed(self._group, groups)
        self._means = between * self._per_weight[:, None]
        gram = sum((crossed(column, size) for column in self._columns), np.zeros((size, size)))
        # Scaled first, so that a rare level is not mistaken for a redundant one.
        scale = np.sqrt(_reciprocal(np.diag(gram)))
        values, vectors = np.linalg.eigh((gram - between.T @ self._means) * np.outer(scale, scale))
        kept = values > 1e-11
        vectors = vectors[:, kept] * scale[:, None]
        self._inverse = vectors / values[kept] @ vectors.T

    def solve(self, totals: np.ndarray) -> np.ndarray:
        """Effects b with X'WX b = totals."""
        effects = np.empty(len(totals))
        swept = totals[self._swept]
        effects[~self._swept] = rest = self._inverse @ (totals[~self._swept] - swept @ self._means)
        effects[self._swept] = swept * self._per_weight - self._means @ rest
        return effects

    def leverage(self) -> np.ndarray:
        """Each row's pull on its own fitted value, per unit of its weight."""
        projected = self._means @ self._inverse
        pull = (self._per_weight + (projected * self._means).sum(axis=1))[self._group]
        for column in self._columns:
            pull += sum(self._inverse[column, other] for other in self._columns) - 2 * projected[self._group, column]
        return pull


def _reciprocal(values: np.ndarray) -> np.ndarray:
    return np.divide(1, values, out=np.zeros(len(values)), where=values > 1e-290)

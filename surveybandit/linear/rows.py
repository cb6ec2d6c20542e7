"""Sparse rows, lighter than SciPy's and ready for the kernels."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..kernels.linear_ridge import times


@dataclass(frozen=True)
class Rows:
    """Row ``i`` has ``values`` in ``columns``, both from ``starts[i]`` to ``starts[i + 1]``."""

    starts: NDArray[np.int64]
    columns: NDArray[np.int32]
    values: NDArray[np.float64]

    @staticmethod
    def of_lengths(lengths: NDArray, columns: NDArray, values: NDArray) -> "Rows":
        starts = np.zeros(len(lengths) + 1, np.int64)
        np.cumsum(lengths, out=starts[1:])
        return Rows(starts, columns.astype(np.int32, copy=False), values.astype(float, copy=False))

    @staticmethod
    def stack(blocks: Sequence["Rows"]) -> "Rows":
        blocks = blocks or [Rows(np.zeros(1, np.int64), np.zeros(0, np.int32), np.zeros(0))]
        pieces = zip(*((block.lengths, block.columns, block.values) for block in blocks), strict=True)
        return Rows.of_lengths(*map(np.concatenate, pieces))

    def __len__(self) -> int:
        return len(self.starts) - 1

    @property
    def lengths(self) -> NDArray[np.int64]:
        return self.starts[1:] - self.starts[:-1]

    @cached_property
    def owners(self) -> NDArray[np.int64]:
        """The row of each entry."""
        return np.repeat(np.arange(len(self)), self.lengths)

    def between(self, low: int, high: int) -> "Rows":
        entries = slice(self.starts[low], self.starts[high])
        return Rows(self.starts[low : high + 1] - self.starts[low], self.columns[entries], self.values[entries])

    def take(self, rows: NDArray) -> "Rows":
        lengths = self.lengths[rows]
        entries = np.arange(lengths.sum()) + np.repeat(self.starts[rows] - lengths.cumsum() + lengths, lengths)
        return Rows.of_lengths(lengths, self.columns[entries], self.values[entries])

    def where(self, kept: NDArray[np.bool_]) -> "Rows":
        """Only these entries."""
        entries = np.flatnonzero(kept)
        return Rows(np.searchsorted(entries, self.starts), self.columns[entries], self.values[entries])

    def beside(self, other: "Rows") -> "Rows":
        """Each row followed by the same row of ``other``."""
        both = Rows.stack([self, other]).take(np.arange(2 * len(self)).reshape(2, -1).T.ravel())
        return Rows(self.starts + other.starts, both.columns, both.values)

    def begins_with(self, other: "Rows") -> bool:
        if len(other) > len(self):
            return False
        head = self.between(0, len(other))
        return all(
            np.array_equal(getattr(head, name), getattr(other, name)) for name in ("starts", "columns", "values")
        )

    @cached_property
    def design(self) -> tuple[NDArray, NDArray, NDArray, bool]:
        """As the kernels take it, with whether every value is 1."""
        return self.starts, self.columns.view(np.uint32), self.values, bool((self.values == 1).all())

    def times(self, vector: NDArray) -> NDArray:
        product = np.empty(len(self))
        times(self.design, vector, product)
        return product

    def matrix(self, width: int) -> Any:
        from scipy.sparse import csr_array

        return csr_array((self.values, self.columns, self.starts.astype(np.int32)), shape=(len(self), width))

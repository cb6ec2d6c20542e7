"""Simulated supplies of cases with a known probit model: the two of Egami, Ferrali and Imai (2016), and dense ones."""

from collections.abc import Callable
from functools import partial
from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr

from ..linear.rows import Rows
from ..linear.vocabulary import Vocabulary

FACTORS, LEVELS = 12, "abcde"
PREVALENCE = 0.1


class Factorial:
    """12 factors of 5 levels. Of the main effects and interactions of ``active`` factors, ``effects`` are not zero."""

    pairs = True

    def __init__(self, rng: np.random.Generator, active: int, effects: int, size: float) -> None:
        self.vocabulary = Vocabulary([f"factor{f + 1}" for f in range(FACTORS)])
        self.vocabulary.kinds = dict.fromkeys(range(FACTORS), LEVELS[0])
        self._atoms = np.array([self.vocabulary.atoms(f, LEVELS) for f in range(FACTORS)])
        used = self._atoms[np.sort(rng.choice(FACTORS, active, replace=False)), 1:]
        possible = [(-1, atom) for atom in used.flat]
        possible += [(a, b) for ours, theirs in combinations(used, 2) for a in ours for b in theirs]
        self.true_terms = rng.permutation(possible)[:effects]
        self._effects = np.zeros((self._atoms.max() + 1,) * 2)
        low, high = self.true_terms.T
        self._effects[np.where(low < 0, high, low), high] = rng.normal(0, size, effects)

    def draw(self, rng: np.random.Generator, count: int) -> tuple[Rows, NDArray]:
        """Cases, and each one's true chance of a hit."""
        atoms = self._atoms[np.arange(FACTORS), rng.integers(len(LEVELS), size=(count, FACTORS))]
        first, second = np.triu_indices(FACTORS)
        index = self._effects[atoms[:, first], atoms[:, second]].sum(axis=1)
        return Rows.of_lengths(np.full(count, FACTORS), atoms.ravel(), np.ones(atoms.size)), ndtr(index - 1.5)


class Covariates:
    """``width`` independent yes/no covariates, of which ``effects`` matter."""

    pairs = False

    def __init__(self, rng: np.random.Generator, width: int, effects: int, size: float) -> None:
        self.vocabulary = Vocabulary([f"x{j + 1}" for j in range(width)])
        used = rng.choice(width, effects, replace=False)
        self.true_terms = np.column_stack([np.full(effects, -1), used])
        self._effects = np.zeros(width)
        self._effects[used] = rng.normal(0, size, effects)

    def draw(self, rng: np.random.Generator, count: int) -> tuple[Rows, NDArray]:
        """Cases, and each one's true chance of a hit."""
        width = len(self._effects)
        cells = np.flatnonzero(rng.integers(2**16, size=count * width, dtype=np.uint16) < PREVALENCE * 2**16)
        starts = np.searchsorted(cells, width * np.arange(count + 1))
        cases = Rows(starts, cells.astype(np.int32) % width, np.ones(len(cells)))
        return cases, ndtr(cases.matrix(width) @ self._effects - 1.8)


World = Factorial | Covariates
WORLDS: dict[str, Callable[[np.random.Generator], World]] = {
    "factorial": partial(Factorial, active=3, effects=43, size=0.4),
    "covariates": partial(Covariates, width=1500, effects=20, size=0.5),
    "dense_factorial": partial(Factorial, active=12, effects=1104, size=0.08),
    "dense_covariates": partial(Covariates, width=300, effects=300, size=0.12),
}

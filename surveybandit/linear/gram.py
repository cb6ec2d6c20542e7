"""Work with (Z'Z + ridge I)^-1 for a sparse Z, through a dense matrix as large as Z's width or as its length."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import blas, cholesky, lapack, solve_triangular

from ..kernels.linear_ridge import quadratic_forms, times_symmetric
from .rows import Rows

BLOCK = 1000


def _products(left: Any, right: Any) -> NDArray:
    """The dense product of ``left`` and the transpose of ``right``. Full columns go through BLAS."""
    full = np.bincount(right.indices, minlength=right.shape[1]) > right.shape[0] / 25
    dense, thin = np.flatnonzero(full), np.flatnonzero(~full)
    product = np.zeros((left.shape[0], right.shape[0]))
    for low in range(0, len(dense), BLOCK):
        ours = left[:, dense[low : low + BLOCK]].toarray()
        product += ours @ (ours if left is right else right[:, dense[low : low + BLOCK]].toarray()).T
    left, right = left[:, thin], right[:, thin].T.tocsr()
    for low in range(0, len(product), BLOCK):
        product[low : low + BLOCK] += (left[low : low + BLOCK] @ right).toarray()
    return product


def _factor(matrix: Any, ridge: float) -> NDArray:
    """The upper Cholesky factor of MM' + ridge I."""
    square = _products(matrix, matrix)
    square[np.diag_indices_from(square)] += ridge
    return cholesky(square.T, overwrite_a=True, check_finite=False)


def forms_by_case(history: Any, candidates: Any, ridge: float) -> NDArray:
    """z'(Z'Z + ridge I)^-1 z for each candidate, by Woodbury's identity."""
    forms = candidates.multiply(candidates).sum(axis=1)
    if history.shape[0]:
        factor = _factor(history, ridge)
        for low in range(0, len(forms), 4 * BLOCK):
            shared = _products(candidates[low : low + 4 * BLOCK], history).T
            solved = solve_triangular(factor, shared, trans="T", overwrite_b=True, check_finite=False)
            forms[low : low + 4 * BLOCK] -= np.einsum("ij,ij->j", solved, solved)
    return np.maximum(forms, 0) / ridge


class Inverse:
    """(Z'Z + ridge I)^-1, kept in a lower triangle and updated as Z gains rows and columns."""

    def __init__(self, history: Any, ridge: float, dtype: type = np.float64) -> None:
        self.ridge = ridge
        self.matrix: NDArray = np.zeros((0, 0), dtype)
        self._syrk, self._symv = blas.get_blas_funcs(["syrk", "symv"], dtype=dtype)
        self.widen(width := history.shape[1])
        if history.shape[0]:
            self.matrix[:width, :width] = lapack.dpotri(_factor(history.T.tocsr(), ridge), overwrite_c=True)[0].T

    def widen(self, width: int) -> int:
        """Make room for at least this many columns, and return the matrix's side."""
        if (old := len(self.matrix)) < width:
            grown = np.diag(np.full(width + -width % 4, 1 / self.ridge, self.matrix.dtype))
            grown[:old, :old] = self.matrix
            self.matrix = grown
        return len(self.matrix)

    def add(self, rows: Rows, width: int, weights: NDArray | None = None) -> None:
        self.widen(width)
        if len(rows):
            new, reach = np.zeros((2, len(rows), len(self.matrix)), self.matrix.dtype)
            new[rows.owners, rows.columns] = rows.values
            times_symmetric(new, self.matrix, reach)
            inner = new @ reach.T + np.diag(np.ones(len(rows)) if weights is None else 1 / weights)
            half = lapack.dtrtri(lapack.dpotrf(inner, lower=True)[0], lower=True)[0].astype(reach.dtype) @ reach
            self._syrk(-1.0, half.T, 1.0, self.matrix.T, overwrite_c=True)

    def times(self, vector: NDArray) -> NDArray:
        return self._symv(1.0, self.matrix.T, vector)

    def forms(self, candidates: Rows) -> NDArray:
        forms = np.zeros(len(candidates))
        quadratic_forms(candidates.design, self.matrix, forms)
        return np.maximum(forms, 0)

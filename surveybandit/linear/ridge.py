"""LinUCB's model: a ridge regression, and the width sqrt(z'(Z'Z + ridge I)^-1 z), on all columns or a lasso's."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import blas, cholesky, lapack, solve_triangular
from scipy.special import expit

from ..checks import within_limit
from ..kernels.linear_ridge import conjugate_gradient, quadratic_forms
from .fit import Fit
from .rows import Rows
from .terms import Pairs, Terms, make_terms
from .vocabulary import Vocabulary

MAX_SQUARE = 12_000  # the side of the one dense matrix: the fewer of the columns and the checked cases
ALWAYS_BY_COLUMN = 2_000
TOLERANCE = 2e-8  # on the coefficients
RIDGES, FOLDS = (300.0, 100.0, 30.0, 10.0, 3.0, 1.0, 0.3, 0.1), 5
BLOCK = 1000


class RidgeModel:
    """Its fit is the unique optimum, so what it remembers of the last one saves time and changes nothing."""

    def __init__(self, vocabulary: Vocabulary, pairs: Pairs, binary: bool, alpha: float, ridge: float | str) -> None:
        self.vocabulary, self.pairs, self.binary, self.alpha, self.ridge = vocabulary, pairs, binary, alpha, ridge
        self._beta, self._inverse = np.zeros(0), _Inverse()
        self._validated: tuple[Rows, NDArray, float] | None = None

    def terms(self, cases: Rows, checked: int) -> Terms:
        return make_terms(cases, checked, self.vocabulary, self.pairs)

    def narrowed(self, terms: Terms, cases: Rows, outcomes: NDArray) -> Terms:
        """The columns to fit."""
        return terms

    def fit(
        self, cases: Rows, outcomes: NDArray, rng: np.random.Generator, start: Any = None, *, report: bool = False
    ) -> Fit:
        terms = self.narrowed(self.terms(cases, len(outcomes)), cases, outcomes)
        history, candidates, width = terms.history, terms.candidates, terms.width
        within_limit(
            min(width, len(history)), MAX_SQUARE, "checked cases and columns for LinUCB (the fewer of the two)",
            "Use SparseUCB or SelectLinUCB, or fewer interactions.",
        )  # fmt: skip
        ridge = self._cross_validated(history, outcomes) if isinstance(self.ridge, str) else self.ridge
        guess = np.zeros(width)
        guess[: len(self._beta)] = self._beta[:width]
        beta = fit_ridge(history, outcomes, ridge, self.binary, guess)
        self._beta = beta
        index = candidates.matrix(width) @ beta
        predicted = expit(index) if self.binary else index
        if report:
            errors = _standard_errors(history, outcomes, beta, ridge, self.binary)
            return Fit(terms, beta, predicted, predicted, details={"std_error": errors})
        if width <= max(len(history), ALWAYS_BY_COLUMN):
            forms = self._inverse.forms(history, candidates, width, ridge)
        else:
            forms = _forms_by_case(history.matrix(width), candidates.matrix(width), ridge)
        return Fit(terms, beta, predicted, predicted + self.alpha * np.sqrt(forms))

    def _cross_validated(self, history: Rows, outcomes: NDArray) -> float:
        """The best of ``RIDGES`` on the first 50, 100, 200, 400... outcomes, so it is redone only as they double."""
        if len(outcomes) < 50:
            return 1.0
        count = 50 << ((len(outcomes) // 50).bit_length() - 1)
        rows, outcomes, last = history.between(0, count), outcomes[:count], self._validated
        if last and np.array_equal(last[1], outcomes) and rows.begins_with(last[0]):
            return last[2]
        loss, fold, width = np.zeros(len(RIDGES)), np.arange(count) % FOLDS, rows.columns.max() + 1
        for held in range(FOLDS):
            train, test = rows.take(np.flatnonzero(fold != held)), rows.take(np.flatnonzero(fold == held))
            beta = np.zeros(width)
            for k, ridge in enumerate(RIDGES):
                beta = fit_ridge(train, outcomes[fold != held], ridge, self.binary, beta, 1e-3)
                loss[k] += _loss(test.matrix(width) @ beta, outcomes[fold == held], self.binary)
        self._validated = (rows, outcomes, RIDGES[loss.argmin()])
        return self._validated[2]


def _loss(index: NDArray, outcomes: NDArray, binary: bool) -> float:
    return float(np.logaddexp(0, (1 - 2 * outcomes) * index).sum() if binary else ((outcomes - index) ** 2).sum())


def fit_ridge(
    rows: Rows, outcomes: NDArray, ridge: float, binary: bool, beta: NDArray, tolerance: float = TOLERANCE
) -> NDArray:
    """Minimise the logistic or squared loss + ridge |beta|^2 by Newton's method, from ``beta``."""
    matrix = rows.matrix(len(beta))
    transposed, columns = matrix.T, rows.columns.view(np.uint32)
    values = rows.values if (rows.values != 1).any() else np.zeros(0)
    index = matrix @ beta
    # The gradient's length over the least curvature bounds the error. Rounding sets a floor for very large outcomes.
    enough = max(2 * ridge * tolerance, 1e-14 * np.abs(outcomes).sum())
    for _ in range(200):
        fitted = expit(index) if binary else index
        descent = transposed @ ((outcomes - fitted) * (1 if binary else 2)) - 2 * ridge * beta
        length = float(np.sqrt((descent**2).sum()))
        if length <= enough:
            break
        weights = fitted * (1 - fitted) if binary else np.full(len(index), 2.0)
        aim = max(enough / 2, length * min(0.03, 0.01 * length) * binary)
        step = np.zeros(len(beta))
        conjugate_gradient(rows.starts, columns, values, weights, 2.0 * ridge, descent, aim, step)
        change = matrix @ step
        if binary and np.abs(change).max(initial=0) > 0.5:  # shorter Newton steps always improve the fit
            before = _loss(index, outcomes, binary) + ridge * (beta**2).sum()
            while _loss(index + change, outcomes, binary) + ridge * ((beta + step) ** 2).sum() > before:
                step, change = step / 2, change / 2
        beta, index = beta + step, index + change
    return beta


def _products(left: Any, right: Any) -> NDArray:
    """The dense product of ``left`` and the transpose of ``right``. Full columns go through BLAS."""
    full = np.bincount(right.indices, minlength=right.shape[1]) > right.shape[0] / 25
    dense, thin = np.flatnonzero(full), np.flatnonzero(~full)
    product = np.zeros((left.shape[0], right.shape[0]))
    for low in range(0, len(dense), BLOCK):
        product += left[:, dense[low : low + BLOCK]].toarray() @ right[:, dense[low : low + BLOCK]].toarray().T
    left, right = left[:, thin], right[:, thin].T.tocsr()
    for low in range(0, len(product), BLOCK):
        product[low : low + BLOCK] += (left[low : low + BLOCK] @ right).toarray()
    return product


def _factor(matrix: Any, ridge: float) -> NDArray:
    """The lower Cholesky factor of MM' + ridge I."""
    square = _products(matrix, matrix)
    square[np.diag_indices_from(square)] += ridge
    return cholesky(square.T, lower=True, overwrite_a=True, check_finite=False)


def _inverse_by_column(history: Any, ridge: float) -> NDArray:
    lower = lapack.dpotri(_factor(history.T.tocsr(), ridge), lower=True, overwrite_c=True)[0]
    return np.ascontiguousarray(lower + np.tril(lower, -1).T)


def _forms_by_case(history: Any, candidates: Any, ridge: float) -> NDArray:
    """z'(Z'Z + ridge I)^-1 z by Woodbury's identity, which needs a matrix only as large as the history is long."""
    forms = candidates.multiply(candidates).sum(axis=1)
    if history.shape[0]:
        factor = _factor(history, ridge)
        for low in range(0, len(forms), 4 * BLOCK):
            shared = _products(candidates[low : low + 4 * BLOCK], history).T
            solved = solve_triangular(factor, shared, lower=True, overwrite_b=True, check_finite=False)
            forms[low : low + 4 * BLOCK] -= np.einsum("ij,ij->j", solved, solved)
    return np.maximum(forms, 0) / ridge


def _standard_errors(history: Rows, outcomes: NDArray, beta: NDArray, ridge: float, binary: bool) -> NDArray:
    """Posterior standard deviations, taking the penalty as a normal prior."""
    from scipy.sparse import diags_array, eye_array

    matrix = history.matrix(len(beta))
    index = matrix @ beta
    if binary:
        matrix, ridge, noise = (diags_array(np.sqrt(expit(index) * expit(-index))) @ matrix).tocsr(), 2 * ridge, 1.0
    else:
        noise = (_loss(index, outcomes, binary) + ridge * (beta**2).sum()) / len(index) if len(index) else np.nan
    if len(beta) <= len(index):
        return np.sqrt(noise * _inverse_by_column(matrix, ridge).diagonal())
    return np.sqrt(noise * _forms_by_case(matrix, eye_array(len(beta), format="csr"), ridge))


class _Inverse:
    """(Z'Z + ridge I)^-1, updated while Z only gains rows, and otherwise made afresh."""

    def __init__(self) -> None:
        self.made_from: tuple[Rows, float] | None = None
        self.matrix = np.zeros((0, 0))

    def forms(self, history: Rows, candidates: Rows, width: int, ridge: float) -> NDArray:
        last, self.made_from = self.made_from, None  # an interrupted update must not be trusted
        if last and last[1] == ridge and len(history) - len(last[0]) <= width / 2 and history.begins_with(last[0]):
            self._add(history.between(len(last[0]), len(history)), width, ridge)
        else:
            self.matrix = _inverse_by_column(history.matrix(width), ridge)
        self.made_from = (history, ridge)
        forms = np.zeros(len(candidates))
        quadratic_forms(candidates.starts, candidates.columns.view(np.uint32), candidates.values, self.matrix, forms)
        return np.maximum(forms, 0)

    def _add(self, rows: Rows, width: int, ridge: float) -> None:
        if (old := len(self.matrix)) < width:
            grown = np.eye(width) / ridge
            grown[:old, :old] = self.matrix
            self.matrix = grown
        if len(rows):
            new = rows.matrix(len(self.matrix))
            reach = new @ self.matrix
            half = np.linalg.inv(np.linalg.cholesky(np.eye(len(rows)) + new @ reach.T)) @ reach
            blas.dgemm(-1.0, half.T, half.T, 1.0, self.matrix.T, trans_b=True, overwrite_c=True)

"""LinUCB's model: a ridge regression, and the width sqrt(z'(Z'Z + ridge I)^-1 z), on all columns or a lasso's."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from ..checks import within_limit
from ..kernels.linear_ridge import conjugate_step, descend
from .fit import Fit
from .gram import Inverse, forms_by_case
from .rows import Rows
from .terms import Pairs, Terms, make_terms
from .vocabulary import Vocabulary

MAX_SQUARE = 12_000  # the side of the one dense matrix: the fewer of the columns and the checked cases
ALWAYS_BY_COLUMN = 2_000
HINT_FROM = 200  # columns, from which an approximate inverse Hessian repays its upkeep
CLOSE, EXACT = 3e-6, 1e-10  # bounds on the length of the coefficients' error
MOST_STEPS = 100_000
RIDGES, FOLDS = (300.0, 100.0, 30.0, 10.0, 3.0, 1.0, 0.3, 0.1), 5


class RidgeModel:
    """Its fit is the unique optimum, so what it remembers of the last one saves time and changes no pick."""

    def __init__(self, vocabulary: Vocabulary, pairs: Pairs, binary: bool, alpha: float, ridge: float | str) -> None:
        self.vocabulary, self.pairs, self.binary, self.alpha, self.ridge = vocabulary, pairs, binary, alpha, ridge
        self._beta = np.zeros(0)
        self._last: tuple[Rows, Inverse, Inverse | None] | None = None
        self._validated: tuple[Rows, NDArray, float] | None = None

    def terms(self, cases: Rows, checked: int) -> Terms:
        return make_terms(cases, checked, self.vocabulary, self.pairs)

    def narrowed(self, terms: Terms, cases: Rows, outcomes: NDArray) -> Terms:
        """The columns to fit."""
        return terms

    def fit(self, cases: Rows, outcomes: NDArray, rng: np.random.Generator, start: Any, picks: int | None) -> Fit:
        """Fit the cases that have outcomes, and score the rest: for ranking ``picks`` of them, or else for a report."""
        terms = self.narrowed(self.terms(cases, len(outcomes)), cases, outcomes)
        history, candidates, width = terms.history, terms.candidates, terms.width
        check_square(terms)
        ridge = self._cross_validated(history, outcomes) if isinstance(self.ridge, str) else self.ridge
        beta = np.zeros(width)
        beta[: len(self._beta)] = self._beta[:width]
        if picks is None:
            beta = fit_ridge(history, outcomes, ridge, self.binary, beta, EXACT)
            predicted, errors = self._mean(candidates.times(beta)), self._errors(history, outcomes, beta, ridge)
            return Fit(terms, beta, predicted, predicted, details={"std_error": errors})
        new, inverse, hint = self._inverses(history, width, ridge)
        if inverse:
            forms = inverse.forms(candidates)
        else:
            forms = forms_by_case(history.matrix(width), candidates.matrix(width), ridge)
        for tolerance in (CLOSE, EXACT) if self.binary and width >= HINT_FROM else (EXACT,):
            beta = fit_ridge(history, outcomes, ridge, self.binary, beta, tolerance, hint if self.binary else inverse)
            predicted = self._mean(candidates.times(beta))
            score = predicted + self.alpha * np.sqrt(forms)
            # Go on only if the error that is left could change the order of the picks.
            gaps = np.diff(np.sort(score)[-picks - 1 :])
            if not ((gaps > 0) & (gaps < CLOSE / 3)).any():
                break
        if hint and new:
            hint.add(new, width, _weights(new.times(beta)))
        elif new is not None and not hint and self.binary and width >= HINT_FROM and ridge >= 0.1:
            hint = Inverse(_weighted(history, beta), 2 * ridge, np.float32)  # single precision needs a fair ridge
        self._beta, self._last = beta, (history, inverse, hint) if inverse else None
        return Fit(terms, beta, predicted, score)

    def _mean(self, index: NDArray) -> NDArray:
        return expit(index) if self.binary else index

    def _inverses(self, history: Rows, width: int, ridge: float) -> tuple[Rows | None, Inverse | None, Inverse | None]:
        """The rows added since the last fit, (Z'Z + ridge I)^-1, and a hint: nearly the inverse Hessian of that fit.

        There are no rows and no hint if Z has changed otherwise, and no inverse if Z is too wide for one.
        """
        last, self._last = self._last, None  # an interrupted update is not trusted
        if width > max(len(history), ALWAYS_BY_COLUMN):
            return None, None, None
        if (
            last
            and last[1].ridge == ridge
            and len(history) - len(last[0]) <= width / 2
            and history.begins_with(last[0])
        ):
            new = history.between(len(last[0]), len(history))
            last[1].add(new, width)
            return new, last[1], last[2]
        return None if len(history) else history, Inverse(history.matrix(width), ridge), None

    def _errors(self, history: Rows, outcomes: NDArray, beta: NDArray, ridge: float) -> NDArray:
        """Posterior standard deviations, taking the penalty as a normal prior."""
        from scipy.sparse import eye_array

        if self.binary:
            matrix, ridge, noise = _weighted(history, beta), 2 * ridge, 1.0
        else:
            misfit = _loss(history.times(beta), outcomes, False) + ridge * (beta**2).sum()
            matrix, noise = history.matrix(len(beta)), misfit / len(history) if len(history) else np.nan
        if len(beta) <= len(history):
            return np.sqrt(noise * Inverse(matrix, ridge).matrix.diagonal()[: len(beta)])
        return np.sqrt(noise * forms_by_case(matrix, eye_array(len(beta), format="csr"), ridge))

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
                loss[k] += _loss(test.times(beta), outcomes[fold == held], self.binary)
        self._validated = (rows, outcomes, RIDGES[loss.argmin()])
        return self._validated[2]


def check_square(terms: Terms) -> None:
    what = "checked cases and columns for LinUCB (the fewer of the two)"
    within_limit(min(terms.width, terms.checked), MAX_SQUARE, what, "Use SparseUCB or SelectLinUCB, or fewer columns.")


def _loss(index: NDArray, outcomes: NDArray, binary: bool) -> float:
    return float(np.logaddexp(0, (1 - 2 * outcomes) * index).sum() if binary else ((outcomes - index) ** 2).sum())


def _weights(index: NDArray) -> NDArray:
    return expit(index) * expit(-index) + 1e-12


def _weighted(rows: Rows, beta: NDArray) -> Any:
    """The matrix whose Gram matrix is the Hessian of the logistic loss."""
    roots = np.sqrt(_weights(rows.times(beta)))
    return Rows(rows.starts, rows.columns, rows.values * roots[rows.owners]).matrix(len(beta))


def fit_ridge(
    rows: Rows,
    outcomes: NDArray,
    ridge: float,
    binary: bool,
    guess: NDArray,
    tolerance: float,
    hint: Inverse | None = None,
) -> NDArray:
    """Minimise the logistic or squared loss + ridge |beta|^2 by conjugate gradients, preconditioned by ``hint``."""
    width = len(guess)
    (beta, descent, start), search = np.zeros((3, side := hint.widen(width) if hint else width)), np.zeros((4, side))
    start[:width] = guess
    state = (beta, *np.zeros((3, len(rows))), descent)
    descend(rows.design, outcomes, binary, ridge, start, 1.0, state)
    # The gradient's length over the least curvature bounds the error. Rounding sets a floor.
    enough = max(2 * ridge * tolerance, 1e-14 * (np.abs(outcomes).sum() + len(rows)))
    left = float(descent @ descent)
    for _ in range(MOST_STEPS):
        if left <= enough**2:
            break
        search[0] = hint.times(descent) if hint else descent
        left = conjugate_step(rows.design, outcomes, binary, ridge, search, state)
    return beta[:width]

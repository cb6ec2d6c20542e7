"""SelectLinUCB's model: LinUCB on the columns that a lasso keeps."""

import threading
import warnings

import numpy as np
from numpy.typing import NDArray

from .ridge import RidgeModel
from .rows import Rows
from .terms import Pairs, Terms
from .vocabulary import Vocabulary

STRICTNESS = 0.6  # the penalty, as a share of the largest score that noise alone would give
RARITY = 5.0  # added to a column's sum of squares, so that one lucky case does not select a rare column
_LIBLINEAR = threading.Lock()  # it has one random generator for the whole process


class LassoModel(RidgeModel):
    """Selects on the first ``at`` outcomes, or on all of them. Until a lasso keeps something, all columns are used."""

    def __init__(
        self, vocabulary: Vocabulary, pairs: Pairs, binary: bool, alpha: float, ridge: float | str, at: int | None
    ) -> None:
        super().__init__(vocabulary, pairs, binary, alpha, ridge)
        self.at = at
        self._selected: tuple[NDArray, NDArray] | None = None

    def narrowed(self, terms: Terms, cases: Rows, outcomes: NDArray) -> Terms:
        if len(outcomes) < (self.at or 1):
            return terms
        if self.at is None:
            kept = lasso_keys(terms, outcomes, self.binary)
        else:
            early = outcomes[: self.at]
            if self._selected is None or not np.array_equal(self._selected[0], early):
                then = self.terms(cases.between(0, self.at), self.at)
                self._selected = (early, lasso_keys(then, early, self.binary))
            kept = self._selected[1]
        return terms.only(np.isin(terms.keys(), [0, *kept])) if len(kept) else terms


def lasso_keys(terms: Terms, outcomes: NDArray, binary: bool) -> NDArray:
    """The keys of the columns with a non-zero lasso coefficient, at a penalty set by theory."""
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.linear_model import Lasso, LogisticRegression

    history, count = terms.history, len(outcomes)
    width = history.columns.max() + 1
    if width == 1 or outcomes.min() == outcomes.max():
        return np.zeros(0, np.int64)
    sums, squares = (np.bincount(history.columns, history.values**power) for power in (1, 2))
    size = np.sqrt((squares - sums**2 / count + RARITY) / count)
    matrix = Rows(history.starts, history.columns, history.values / size[history.columns]).matrix(width)[:, 1:]
    penalty = STRICTNESS * outcomes.std() * np.sqrt(2 * np.log(width) * count)
    if binary:
        lasso = LogisticRegression(
            C=1 / penalty, l1_ratio=1, solver="liblinear", intercept_scaling=100, tol=1e-3, random_state=0
        )
    else:
        lasso = Lasso(alpha=penalty / count)
    with _LIBLINEAR, warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        lasso.fit(matrix, outcomes)
    return terms.keys()[1 + np.flatnonzero(lasso.coef_)]

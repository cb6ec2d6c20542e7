"""Weighted means and proportions, with standard errors that allow for the calibration."""

from typing import Any

import numpy as np
import pandas as pd

from ..checks import number, within_limit
from ..errors import InputError
from ..tables.read import require_columns
from ..tables.values import as_outcomes, looks_numeric
from .groups import categories_of, split_groups
from .indicators import Indicators, Regression, patterns
from .weights import Calibration

COLUMNS = ["estimate", "std_error", "conf_low", "conf_high", "n"]
MAX_ESTIMATES = 20_000
FEW_ANSWERS = 10
ALONE = 1e-6  # less of a residual than this is rounding error


def estimate(
    table: pd.DataFrame,
    calibration: Calibration,
    variable: str,
    by: Any = None,
    level: float = 0.95,
    *,
    categories: bool = False,
) -> pd.DataFrame:
    """The mean of a numeric or true/false column, or the proportion in each category of any other.

    The result has the ``by`` columns, ``level`` for a category, then ``COLUMNS``. People who did not answer are
    left out, and ``n`` counts those who did. ``categories`` treats numbers as codes.
    """
    level = number(level, "level", 0, 1, strict=True)
    if len(table) != len(calibration.weights):
        raise InputError(f"The table has {len(table):,} rows, but there are {len(calibration.weights):,} weights.")
    if not isinstance(variable, str):
        raise InputError(f"variable must be the name of one column; found {variable!r:.80}.")
    column = require_columns(table, [variable], "The table of answers")[variable]
    codes, answers = categories_of(column)
    logical = answers.dtype == "str" and answers.str.lower().isin(["true", "false"]).all()
    numeric = (logical or looks_numeric(column)) and not (categories or isinstance(column.dtype, pd.CategoricalDtype))
    values = as_outcomes(column, f"Column {variable!r}") if numeric else np.where(codes < 0, np.nan, codes)
    answered = ~np.isnan(values) & (calibration.weights > 0)
    if not answered.any():
        raise InputError(f"Nobody has answered {variable!r}. Check the column's name.")
    group, labels = split_groups(table, by, COLUMNS if numeric else [*COLUMNS, "level"])
    each = 1 if numeric else len(answers)
    within_limit(len(labels) * each, MAX_ESTIMATES, "groups and categories", "Merge some of them first.")

    variance = _Variance(calibration)
    proportion = not numeric or np.isin(values[answered], (0, 1)).all()
    rows = []
    ordered = np.flatnonzero(answered)[np.argsort(group[answered], kind="stable")]
    for members in np.split(ordered, np.searchsorted(group[ordered], np.arange(1, len(labels)))):
        for answer in range(each):
            outcome = values[members] if numeric else (values[members] == answer).astype(float)
            rows.append(variance.summarise(members, outcome, bool(proportion)))
    mean, error, cautious, freedom, size, n = np.array(rows).T
    low, high = _interval(mean, cautious, freedom, size if proportion else None, level)
    result = labels.loc[labels.index.repeat(each)].reset_index(drop=True)
    if not numeric:
        result["level"] = pd.concat([answers] * len(labels), ignore_index=True)
    return result.assign(**dict(zip(COLUMNS, (mean, error, low, high, n.astype(np.int64)), strict=True)))


class _Variance:
    """Linearised variances, from residuals on the calibration's margins, as in R's ``survey::calibrate``.

    People outside a group have a residual too, but it is the same for all who share their levels. They are
    summed by that pattern, so a group costs its own size, not the sample's.
    """

    def __init__(self, calibration: Calibration) -> None:
        self.weights, self.base = calibration.weights, calibration.base
        self.pattern, examples = patterns(calibration.codes)
        self.x = Indicators([codes[examples] for codes in calibration.codes], [len(m) for m in calibration.margins])
        self.regression = Regression(self.x, np.bincount(self.pattern, self.base))
        # A residual shrinks by as much as its owner pulls the fit.
        self.left = 1 - self.base * self.regression.leverage()[self.pattern]
        restored = np.divide(self.weights**2, self.left, out=np.zeros(len(self.left)), where=self.left > ALONE)
        self.terms = np.array([self.weights, self.weights**2, restored])
        self.sums = self._by_pattern(self.pattern, self.terms)

    def _by_pattern(self, pattern: np.ndarray, rows: np.ndarray) -> np.ndarray:
        return np.array([np.bincount(pattern, row, len(self.x.codes[0])) for row in rows])

    def summarise(self, members: np.ndarray, outcome: np.ndarray, proportion: bool) -> tuple[float, ...]:
        """A group's mean, its standard error, a more cautious one with its degrees of freedom, and its sizes."""
        if not len(members):
            return np.nan, np.nan, np.nan, np.nan, np.nan, 0
        pattern, total = self.pattern[members], self.weights[members].sum()
        share = self.weights[members] / total
        mean = outcome[0] + share @ (outcome - outcome[0])  # exact when all answers agree
        n, kish, centred = len(self.weights), 1 / (share @ share), outcome - mean
        (explained,) = self._by_pattern(pattern, (self.base[members] * centred)[None, :])
        fitted = self.x.expand(self.regression.solve(self.x.totals(explained)))
        scores, outside = share * (centred - fitted[pattern]), -fitted / total
        weight, square, restored = self.sums - self._by_pattern(pattern, self.terms[:, members])
        squares = scores @ scores + square @ outside**2 - (scores.sum() + weight @ outside) ** 2 / n
        error = np.sqrt(max(squares, 0) * n / (n - 1)) if n > 1 else np.nan
        if len(members) == 1:
            return mean, error, np.nan, np.nan, 1, 1

        # Someone alone in a cell has no residual left, and borrows the group's spread.
        left = self.left[members] * (1 - share * (1 - len(members) / n))
        spread = share @ centred**2 * kish / max(kish - 1, 1e-9)
        inside = np.divide(scores**2, left, out=spread * share**2, where=left > ALONE)
        cautious = np.sqrt(inside.sum() + max(restored @ outside**2, 0))
        freedom = max((share @ share) ** 2 / (share**4).sum() - 1, 1)
        size = _effective_size(mean, cautious, kish) if proportion else kish
        return mean, error, cautious, freedom, size, len(members)


def _effective_size(proportion: float, error: float, kish: float) -> float:
    """The size of a simple random sample with the same error.

    A rare answer that the heavily weighted people happen not to give looks more precise than it is, so the
    fewer who give it, the less is believed of any gain over Kish's size.
    """
    spread = proportion * (1 - proportion)
    if spread <= 0:
        return kish
    doubt = 1 / (1 + (kish * min(proportion, 1 - proportion) / FEW_ANSWERS) ** 2)
    measured = error**2 / spread
    return 1 / (measured + doubt * max(1 / kish - measured, 0))


def _interval(
    mean: np.ndarray, error: np.ndarray, freedom: np.ndarray, size: np.ndarray | None, level: float
) -> tuple[np.ndarray, np.ndarray]:
    """Student's interval for a mean, or Wilson's for a proportion of ``size`` effective people."""
    from scipy.special import ndtri, stdtrit

    if size is None:
        reach = stdtrit(freedom, (1 + level) / 2) * error
        return mean - reach, mean + reach
    pull = ndtri((1 + level) / 2) ** 2 / size
    centre = (mean + pull / 2) / (1 + pull)
    reach = np.sqrt(pull * np.abs(mean * (1 - mean)) + pull**2 / 4) / (1 + pull)
    return np.clip(centre - reach, 0, mean), np.clip(centre + reach, mean, 1)

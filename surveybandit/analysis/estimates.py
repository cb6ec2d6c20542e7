"""Weighted means and proportions, with standard errors that allow for the calibration."""

from typing import Any

import numpy as np
import pandas as pd

from ..checks import number, within_limit
from ..errors import InputError
from ..tables.read import require_columns
from ..tables.values import as_outcomes, looks_numeric
from .groups import categories_of, split_groups
from .indicators import Indicators, Regression
from .weights import Calibration

COLUMNS = ["estimate", "std_error", "conf_low", "conf_high", "n"]
MAX_ESTIMATES = 20_000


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
    for at in range(len(labels)):
        members = np.flatnonzero(answered & (group == at))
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
    """Linearised variances, from residuals on the calibration's margins, as in R's ``survey::calibrate``."""

    def __init__(self, calibration: Calibration) -> None:
        self.weights, self.base = calibration.weights, calibration.base
        self.x = Indicators(calibration.codes, [len(margin) for margin in calibration.margins])
        self.regression = Regression(self.x, self.base)
        self.leverage = self.base * self.regression.leverage()

    def summarise(self, members: np.ndarray, outcome: np.ndarray, proportion: bool) -> tuple[float, ...]:
        """A group's mean, its standard error, a more cautious one with its degrees of freedom, and its sizes."""
        if not len(members):
            return np.nan, np.nan, np.nan, np.nan, np.nan, 0
        total = self.weights[members].sum()
        share = self.weights[members] / total
        mean = outcome[0] + share @ (outcome - outcome[0])  # exact when all answers agree
        n, kish = len(self.weights), 1 / (share @ share)
        centred = np.zeros(n)
        centred[members] = outcome - mean
        residual = centred - self.x.expand(self.regression.solve(self.x.totals(self.base * centred)))
        scores = self.weights * residual / total
        error = np.sqrt(n * scores.var(ddof=1)) if n > 1 else np.nan
        if len(members) == 1:
            return mean, error, np.nan, np.nan, 1, 1

        # A residual shrinks by as much as its owner pulls the fit. Someone alone in a cell has none left,
        # and borrows the group's spread.
        left = 1 - self.leverage
        left[members] *= 1 - share * (1 - len(members) / n)
        alone = left < 1e-6
        squares = np.divide(scores**2, left, out=np.zeros(n), where=~alone)
        spread = share @ (outcome - mean) ** 2 * kish / max(kish - 1, 1e-9)
        cautious = np.sqrt(squares.sum() + spread * (share[alone[members]] ** 2).sum())
        freedom = max((share @ share) ** 2 / (share**4).sum() - 1, 1)
        size = mean * (1 - mean) / cautious**2 if proportion and cautious > 1e-12 else kish
        return mean, error, cautious, freedom, size, len(members)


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

"""What a selector has learned: its coefficients, and the rate among all cases from its random picks."""

from collections.abc import Mapping
from statistics import NormalDist

import numpy as np
import pandas as pd

from ..checks import number
from ..errors import InputError
from ..linear.fit import Fit


def _tail(level: float) -> float:
    return (1 + number(level, "level", 0, 1, strict=True)) / 2


def coefficient_table(fit: Fit, level: float) -> pd.DataFrame:
    terms, error = fit.terms, fit.details["std_error"]
    margin = NormalDist().inv_cdf(_tail(level)) * error
    table = pd.DataFrame(
        {
            "term": [terms.name(column) for column in range(terms.width)],
            "estimate": fit.beta,
            "std_error": error,
            "conf_low": fit.beta - margin,
            "conf_high": fit.beta + margin,
            "cases": np.bincount(terms.history.columns, minlength=terms.width),
            **fit.details,
        }
    )
    order = 1 + np.argsort(-np.abs(fit.beta[1:]).round(6), kind="stable")
    return table.iloc[[0, *order]].reset_index(drop=True)


def overall_rate(picks: pd.DataFrame, offered: Mapping[str, int], binary: bool, level: float) -> pd.DataFrame:
    """Each batch's random picks stand for all of its candidates. A rate's interval is Wilson's, at Kish's size."""
    from scipy.special import stdtrit

    tail = _tail(level)
    sample = picks[picks["random"] & picks["outcome"].notna()]
    if sample.empty:
        raise InputError(
            "No random pick has a finding yet. The other picks were chosen for being unusual, so they cannot show the"
            " rate among all cases. Create the selector with a random_share, such as 0.1, and record its findings."
        )
    weights = (sample["batch"].map(offered) / sample.groupby("batch")["id"].transform("size")).to_numpy(float)
    shares, outcomes, count = weights / weights.sum(), sample["outcome"].to_numpy(), len(sample)
    estimate, size = shares @ outcomes, 1 / (shares @ shares)
    error = np.sqrt(((shares * (outcomes - estimate)) ** 2).sum() * count / (count - 1)) if count > 1 else np.nan
    if binary:
        pull = NormalDist().inv_cdf(tail) ** 2 / size
        centre = (estimate + pull / 2) / (1 + pull)
        margin = np.sqrt(max(pull * estimate * (1 - estimate), 0) + pull**2 / 4) / (1 + pull)
    else:
        centre, margin = estimate, stdtrit(max(size - 1, 1), tail) * error
    row = {"estimate": estimate, "std_error": error, "conf_low": centre - margin, "conf_high": centre + margin}
    return pd.DataFrame([row | {"n": count, "cases": round(weights.sum())}])

"""Means over simulated runs, with their Monte Carlo standard errors."""

from collections.abc import Sequence

import pandas as pd


def summarise(runs: pd.DataFrame, by: str | Sequence[str], columns: Sequence[str]) -> pd.DataFrame:
    """A row a group, in order of appearance: each column's mean, and its standard error as ``<column>_se``.

    Missing values are left out of both.
    """
    keys = [by] if isinstance(by, str) else list(by)
    values = runs[[*keys, *columns]].astype(dict.fromkeys(columns, float))
    groups = values.groupby(keys, sort=False, observed=True, dropna=False)
    both = groups.mean().join(groups.sem().add_suffix("_se"))
    return both[[name for column in columns for name in (column, f"{column}_se")]].reset_index()

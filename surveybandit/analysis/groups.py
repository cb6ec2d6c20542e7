"""Splitting a table's rows into groups for a summary."""

from typing import Any

import numpy as np
import pandas as pd

from ..errors import InputError, some
from ..tables.cells import Distinct
from ..tables.read import column_names, require_columns
from ..tables.values import level_key
from .indicators import patterns


def categories_of(column: pd.Series) -> tuple[np.ndarray, pd.Series]:
    """Each row's category (-1 if empty) and the categories in order, regardless of case and stray spaces."""
    if column.dtype.kind in "biufM" or isinstance(column.dtype, pd.CategoricalDtype):
        codes, values = pd.factorize(column, sort=True)
        return codes, pd.Series(np.asarray(values))
    found = Distinct.of(column, f"Column {column.name!r}")
    keys = [level_key(text) for text in found.texts.tolist()]
    spelled = dict(zip(keys[::-1], found.texts.tolist()[::-1], strict=True))
    spelled.pop("", None)
    # Numbers go by size, so that $5 comes before $10.
    order = pd.DataFrame({"key": pd.Series(list(spelled), dtype="str")})
    order["size"] = order["key"].str.extract(r"^\$?(-?[0-9]+(?:\.[0-9]+)?)")[0].astype(float)
    ordered = pd.Index(order.sort_values(["size", "key"])["key"])
    return found.spread(ordered.get_indexer(keys), -1), pd.Series([spelled[key] for key in ordered], dtype="str")


def split_groups(table: pd.DataFrame, by: Any, reserved: list[str]) -> tuple[np.ndarray, pd.DataFrame]:
    """Each row's group, and a row of labels for each group. An empty label is a group too, and comes last."""
    names = column_names(by, "by")
    if not names:
        return np.zeros(len(table), np.intp), pd.DataFrame(index=range(1))
    if clash := [name for name in names if name in reserved]:
        raise InputError(f"by names {some(clash)}, as a column of the result is named. Rename that column first.")
    table = require_columns(table, names, "The table")
    codes, labels = zip(*(categories_of(table[name]) for name in names), strict=True)
    ranks = [column % (len(values) + 1) for column, values in zip(codes, labels, strict=True)]
    group, examples = patterns(ranks)
    order = np.lexsort([rank[examples] for rank in reversed(ranks)])
    columns = zip(names, labels, ranks, strict=True)
    return np.argsort(order)[group], pd.DataFrame({n: v.reindex(rank[examples[order]]).array for n, v, rank in columns})

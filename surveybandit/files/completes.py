"""The user's own rule for what counts as a complete."""

import operator
import re
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from ..errors import InputError
from ..tables.cells import Distinct
from ..tables.read import require_columns
from ..tables.values import as_numbers, level_key
from .platforms import FALSE, TRUE

_COMPARISONS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}
_SAME_TRUTH = dict.fromkeys(TRUE, "1") | dict.fromkeys(FALSE, "0")


def meets_rule(table: pd.DataFrame, rule: Any, name: str) -> np.ndarray:
    """Which rows count as complete. ``read_outcomes`` describes the forms that ``rule`` can take."""
    if rule is True:
        return np.ones(len(table), bool)
    if callable(rule):
        verdict = pd.Series(rule(table.copy(deep=False))).convert_dtypes()
        if len(verdict) != len(table) or (verdict.notna().any() and verdict.dtype != "boolean"):
            raise InputError("complete must return true or false for each row of the table that it is given.")
        return verdict.to_numpy(bool, na_value=False)
    columns = [rule] if isinstance(rule, str) else rule
    if not (isinstance(columns, list | tuple | Mapping) and columns and all(isinstance(c, str) for c in columns)):
        raise InputError(
            "complete must name a column that completes have answered, or give the answers that count, "
            f"as in {{'consent': 'Yes'}}; found {rule!r:.80}."
        )
    table = require_columns(table, columns, name)
    found = [Distinct.of(table[column], f"{name} column {column!r}") for column in columns]
    if isinstance(rule, Mapping):
        return np.all([_has_answer(each, wanted) for each, wanted in zip(found, rule.values(), strict=True)], axis=0)
    return np.all([_answered(each) for each in found], axis=0)


def _answered(found: Distinct) -> np.ndarray:
    """Any answer counts, except in a column of true and false."""
    keys, column = found.texts.str.lower(), found.column.name
    if not keys.isin([*TRUE, *FALSE, ""]).all():
        return found.spread((keys != "").to_numpy(), False)
    if (keys == "0").any() and level_key(column) not in {"finished", "complete", "completed"}:
        found.refuse(
            keys == "0",
            f"could be an answer or mean 'not complete'. Use complete={{{column!r}: 1}}, or {{{column!r}: [0, 1]}}.",
        )
    return found.spread(keys.isin(TRUE).to_numpy(), False)


def _has_answer(found: Distinct, wanted: Any) -> np.ndarray:
    keys = [_SAME_TRUTH.get(key, key) for key in map(level_key, found.texts)]
    accepted = {_SAME_TRUTH.get(key, key) for key in map(level_key, Distinct.of(wanted, "complete").texts)}
    bound = re.fullmatch(r"([<>]=?) ?(-?[0-9]+(?:\.[0-9]+)?)", wanted.strip()) if isinstance(wanted, str) else None
    if bound and not accepted.intersection(keys):
        return _COMPARISONS[bound[1]](as_numbers(found.column, found.name), float(bound[2]))
    return found.spread(np.array([key in accepted for key in keys], bool), False)

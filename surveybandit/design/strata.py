"""Placing people in the targets' cells."""

import math
import re
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from ..errors import InputError, some
from ..tables.cells import row_number
from ..tables.read import require_columns
from ..tables.values import level_key, match_levels
from .targets import Targets

OLDEST = 125  # a greater age is a birth year, or a code such as 999


def assign_strata(frame: pd.DataFrame, targets: Targets, recode: Any = None, name: str = "frame") -> np.ndarray:
    """Each person's row in ``targets.cells``."""
    return cell_rows(level_codes(frame, targets, recode, name), targets.cells, targets, name)


def cell_shares(targets: Targets, listed: np.ndarray) -> np.ndarray:
    """The share to aim at in each row of ``targets.cells``, given the number of people listed in each.

    Joint targets are taken as they are. Margins alone could be filled from a few cheap cells, so the frame's
    own joint distribution is raked to them; a level with nobody in it yields its share to the others.
    """
    if len(targets.margins) > 1 and (shares := targets._raked(targets.cells, listed)).any():
        return shares
    return targets.cells["share"].to_numpy(copy=True)


def level_codes(table: pd.DataFrame, targets: Targets, recode: Any, name: str) -> pd.DataFrame:
    """A column for each of the targets' variables, holding each person's position among its levels."""
    table = require_columns(table, targets.variables, name)
    recodes = recodes_by_variable(recode, targets.variables, table.columns.tolist())
    codes = {
        variable: match_levels(
            table[variable],
            levels,
            f"{name} column {variable!r}",
            recodes.get(variable),
            band_up_to=OLDEST if re.search(r"(?<![a-z])age", variable.lower()) else math.inf,
            remedy=(
                f"Give each value a level, as in recode={{{variable!r}: {{'value': {levels[0]!r}}}}}, where '' stands "
                "for an empty cell; or add the level to the targets; or remove people who are outside the population."
            ),
        )
        for variable, levels in targets.levels.items()
    }
    return pd.DataFrame(codes, index=table.index, copy=False)


def cell_rows(codes: pd.DataFrame, cells: pd.DataFrame, targets: Targets, name: str) -> np.ndarray:
    """The row of ``cells``, a margin or all the cells, that each row of level codes falls in."""
    variables = cells.columns.tolist()[:-1]
    people, known, size = np.zeros(len(codes), np.int64), np.zeros(len(cells), np.int64), 1
    for variable in variables:
        levels = {label: at for at, label in enumerate(targets.levels[variable])}
        people = people * len(levels) + codes[variable].to_numpy()
        known = known * len(levels) + np.array([levels[label] for label in cells[variable].tolist()], np.int64)
        size *= len(levels)
        if size > 4 * len(cells):  # most combinations do not occur: number those that do, with 0 for the rest
            known, seen = pd.factorize(known)
            people, known, size = pd.Index(seen).get_indexer(people) + 1, known + 1, len(seen) + 1
    lookup = np.full(size, -1, np.int32)
    lookup[known] = np.arange(len(cells))
    rows = lookup[people]
    if len(rows) and rows.min() < 0:
        at = int(rows.argmin())
        cell = ", ".join(f"{v} {targets.levels[v][codes[v].iloc[at]]!r}" for v in variables)
        raise InputError(
            f"Row {row_number(codes[variables[0]], at):,} of {name} has {cell}, a combination with no target. "
            "Add that cell to the targets, or remove people who are outside the population."
        )
    return rows


def recodes_by_variable(recode: Any, variables: tuple[str, ...], others: list[str]) -> dict[str, Mapping[Any, Any]]:
    """The recode for each of ``variables``. One for ``others`` is harmless; one for neither is a slip."""
    if recode is None:
        return {}
    if not isinstance(recode, Mapping) or not all(isinstance(codes, Mapping) for codes in recode.values()):
        raise InputError(f"recode must look like {{'sex': {{'M': 'male', 'F': 'female'}}}}; found {recode!r:.80}.")
    names = {level_key(variable): variable for variable in (*others, *variables)}
    unknown = [variable for variable in recode if level_key(variable) not in names]
    if unknown:
        raise InputError(f"recode names {some(unknown)}, but the targets' variables are {some(variables, 20)}.")
    return {names[level_key(variable)]: codes for variable, codes in recode.items()}

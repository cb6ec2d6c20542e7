"""Spreads a table keyed by stratum, offer and wave (costs, rates or priors) over every arm."""

from collections.abc import Collection, Sequence

import numpy as np
import pandas as pd

from ..errors import InputError, some
from ..tables.read import find_column
from ..tables.values import level_key, match_levels

TIED = -2


def rows_by_arm(
    table: pd.DataFrame, values: Collection[str], cells: pd.DataFrame, labels: Sequence[str], name: str, waves: int = 1
) -> np.ndarray:
    """The row of ``table`` that applies in each wave, stratum and offer.

    Every column but ``values`` is a key. A blank key means any, and the row with the most keys filled in wins.
    """
    shape = (waves, len(cells), len(labels))
    axes = {"wave": (0, pd.Series(np.arange(1, waves + 1))), "offer": (2, pd.Series(labels))}
    axes |= {variable: (1, cells[variable]) for variable in cells}
    found = {column: key for key in axes if (column := find_column(table, key)) is not None}
    if unknown := [column for column in table if column not in found and column not in values]:
        raise InputError(
            f"{name} has the column {some(unknown)}, which is not one of {some([*values, *axes], 20)}."
            " Remove it, or add that variable to the targets."
        )
    row_codes, arm_codes = np.full((len(table), len(found)), -1), []
    for position, (column, key) in enumerate(found.items()):
        axis, labelled = axes[key]
        codes, levels = pd.factorize(labelled)
        given = (table[column].notna() & (table[column].astype(str).str.strip() != "")).to_numpy()
        row_codes[given, position] = match_levels(table[column][given], [str(x) for x in levels], f"{name}'s {column}")
        arm_codes.append(np.expand_dims(codes, [other for other in range(3) if other != axis]))

    rows, keys_used = np.full(shape, -1), np.full(shape, -1)
    for pattern in sorted({tuple(filled) for filled in (row_codes >= 0).tolist()}, key=sum):
        members = np.flatnonzero(((row_codes >= 0) == pattern).all(axis=1))
        row_key, arm_key = np.zeros(len(members), np.int64), np.zeros(shape, np.int64)
        for position in np.flatnonzero(pattern).tolist():
            size = arm_codes[position].max() + 1
            row_key, arm_key = row_key * size + row_codes[members, position], arm_key * size + arm_codes[position]
        index = pd.Index(row_key)
        if index.has_duplicates:
            repeat = members[index.duplicated()][0]
            raise InputError(f"Row {repeat + 1} of {name} repeats an earlier row's {some(found) or 'keys'}. Keep one.")
        match = index.get_indexer(arm_key.ravel()).reshape(shape)
        applies = match >= 0
        rows[applies] = np.where(keys_used[applies] == sum(pattern), TIED, members[match[applies]])
        keys_used[applies] = sum(pattern)
    if (rows < 0).any():
        wave, stratum, offer = np.argwhere(rows < 0)[0]
        where = [f"offer {labels[offer]!r}", *(f"{key} {level!r}" for key, level in cells.iloc[stratum].items())]
        arm = ", ".join(where + [f"wave {wave + 1}"] * (waves > 1))
        if rows[wave, stratum, offer] == TIED:
            raise InputError(f"In {name}, two rows apply equally to {arm}. Add a row for just that case.")
        raise InputError(f"{name} has no row for {arm}. Add one; a blank cell stands for any level.")
    return rows


def without_total_row(table: pd.DataFrame) -> pd.DataFrame:
    """A spreadsheet's closing row of totals would otherwise pass for one more offer or stratum."""
    return table.iloc[:-1] if len(table) > 1 and {"total", "totals"} & set(map(level_key, table.iloc[-1])) else table

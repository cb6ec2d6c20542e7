"""Reading the ways that people write targets into margins: tables of variables and ``share``."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from ..checks import within_limit
from ..errors import InputError, some, warn
from ..tables.read import find_column, is_path, read_table
from ..tables.values import as_numbers, cell_text, level_key

MAX_CELLS = 1_000_000
MAX_MARGINS = 100
EXAMPLE = {"sex": {"female": 0.5, "male": 0.5}}
ROUNDING = 0.02  # how far rounded shares may sum from one
SHARE_COLUMNS = ("share", "proportion", "prop", "percent", "percentage", "pct", "%", "target")
COUNT_COLUMNS = ("count", "freq", "frequency", "n", "population", "pop", "total")

Variables = dict[str, list[Any]]
Part = tuple[Variables, pd.Series, bool]
"""A margin as given: each row's levels, its amounts, and whether those are called counts."""


def as_margins(spec: Any) -> list[pd.DataFrame]:
    """The margins in ``spec``, each summing to one, with every variable and level spelled one way."""
    parts = _parts(spec)
    if not parts:
        raise InputError(f"targets is empty. Give at least one variable, as in {EXAMPLE}.")
    within_limit(len(parts), MAX_MARGINS, "margins in targets", "Keep the variables that matter most.")
    names: dict[str, str] = {}
    spellings: dict[str, dict[str, str]] = {}
    margins, totals = [], {}
    for given, amounts, counted in parts:
        cells = {names.setdefault(level_key(name), name.strip()): levels for name, levels in given.items()}
        title = " by ".join(cells)
        if title in totals or len(cells) < len(given) or "share" in cells or "" in cells:
            raise InputError(f"targets for {title!r}: give each margin once, and each variable a name of its own.")
        rows = _checked_rows(cells, amounts, title, spellings)
        totals[title] = (np.array(list(rows.values())), counted)
        margins.append({name: pd.array([cell[at] for cell in rows], dtype="str") for at, name in enumerate(cells)})
    _check_totals(totals)
    shares = [amounts / amounts.sum() for amounts, _ in totals.values()]
    return [pd.DataFrame(cells | {"share": share}) for cells, share in zip(margins, shares, strict=True)]


def _parts(spec: Any) -> list[Part]:
    if isinstance(spec, list | tuple):
        return [part for item in spec for part in _parts(item)]
    if isinstance(spec, pd.Series):
        return _table_parts(spec.to_frame(spec.name if spec.name in COUNT_COLUMNS else "share"))
    if isinstance(spec, Mapping) and all(isinstance(v, Mapping | pd.Series | pd.DataFrame) for v in spec.values()):
        return [_named_part(str(variable), shares) for variable, shares in spec.items()]
    if is_path(spec) or isinstance(spec, pd.DataFrame | Mapping):
        return _table_parts(spec)
    raise InputError(f"targets must be a table, a file, or margins such as {EXAMPLE}; found {spec!r:.80}.")


def _named_part(variable: str, shares: Any) -> Part:
    if isinstance(shares, pd.DataFrame):
        cells, amounts, counted = _split(read_table(shares, "targets"))
        return (
            ({variable: cells.iloc[:, 0].tolist()} if cells.shape[1] == 1 else cells.to_dict("list")),
            amounts,
            counted,
        )
    shares = dict(shares)
    return {variable: list(shares)}, pd.Series(list(shares.values()), dtype=object), False


def _table_parts(source: Any) -> list[Part]:
    cells, amounts, counted = _split(read_table(source, "targets"))
    variable = find_column(cells, "variable")
    level = find_column(cells, "level") or find_column(cells, "category")
    if variable is None or level is None:
        return [(cells.to_dict("list"), amounts, counted)]
    names = cells[variable].map(cell_text).ffill()
    keys = names.map(level_key)
    within_limit(keys.nunique(), MAX_MARGINS, "margins in targets", "Keep the variables that matter most.")
    # Read together, so that every row helps to tell a decimal comma from a thousands separator.
    amounts = pd.Series(as_numbers(amounts, f"targets column {amounts.name!r}", counts=counted))
    return [
        ({names[rows.index[0]]: rows.tolist()}, amounts[rows.index], counted)
        for _, rows in cells[level].groupby(keys, sort=False)
    ]


def _split(table: pd.DataFrame) -> tuple[pd.DataFrame, pd.Series, bool]:
    found = [label for name in SHARE_COLUMNS + COUNT_COLUMNS if (label := find_column(table, name))]
    row_names = [label for label in table.columns[:1] if label in {"column 1", "Unnamed: 0"}]  # from R or pandas
    cells = table.drop(columns=found + row_names)
    if not found or not cells.shape[1]:
        raise InputError(
            f"A table of targets needs a column for each variable, and one named 'share' or 'count'. "
            f"Its columns are {some(table.columns, 20) or 'none'}. "
            "A census download must hold the estimates of table B01001 or B15001, and is read by read_targets."
        )
    return cells, table[found[0]], level_key(found[0]) in COUNT_COLUMNS


def _checked_rows(
    cells: Variables, amounts: pd.Series, title: str, spellings: dict[str, dict[str, str]]
) -> dict[tuple[str, ...], float]:
    """The amount in each cell, without any rows of totals."""
    within_limit(len(amounts), MAX_CELLS, f"cells in the targets for {title}", "Merge some levels.")
    values = as_numbers(amounts, f"The target for {title}", counts=level_key(amounts.name) in COUNT_COLUMNS)
    columns = []
    for variable, given in cells.items():
        labels, spelled = [cell_text(value).strip() for value in given], spellings.setdefault(variable, {})
        usual = {label: spelled.setdefault(level_key(label), label) for label in dict.fromkeys(labels)}
        columns.append([usual[label] for label in labels])
    rows: dict[tuple[str, ...], float] = {}
    for cell, value in zip(zip(*columns, strict=True), values.tolist(), strict=True):
        if any(label.lower() in {"total", "total:"} for label in cell):
            continue
        if "" in cell:
            problem = "has an empty level. Name it, or remove the row"
        elif not value >= 0:
            problem = "is missing or negative. Give a share or count of 0 or more"
        elif cell in rows:
            problem = "appears twice. Give each cell one row"
        else:
            rows[cell] = value
            continue
        raise InputError(f"The target for {title} {some(cell)} ({value:g}) {problem}.")
    return rows


def _check_totals(margins: dict[str, tuple[np.ndarray, bool]]) -> None:
    """Shares sum to 1 and percentages to 100. Anything else must be believable as counts."""
    with np.errstate(over="ignore"):
        totals = {title: float(values.sum()) for title, (values, _) in margins.items()}
    counts = {}
    for title, (values, counted) in margins.items():
        total = totals[title]
        if min(abs(total - 1), abs(total / 100 - 1)) <= ROUNDING + 1e-12:
            continue
        # Whole numbers that sum to somewhere near 100 are more likely percentages with a slip.
        agreed = len(totals) > 1 and len(set(totals.values())) == 1
        whole = (values == np.round(values)).all() and (counted or agreed or total < 50)
        if not (1 < total < np.inf and (total > 150 or whole or (counted and values.max() > 1))):
            raise InputError(
                f"The targets for {title} sum to {total:.6g}. Shares must sum to 1 and percentages to 100: "
                "check for a level that is missing or mistyped. If they are counts, put them in a column named 'count'."
            )
        counts[title] = total
    if counts and max(counts.values()) > (1 + ROUNDING) * min(counts.values()):
        sums = ", ".join(f"{total:,.0f} for {title}" for title, total in counts.items())
        warn(
            f"The targets count different totals: {sums}. Each was turned into shares; check that no level is missing."
        )

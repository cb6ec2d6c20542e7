"""American Community Survey tables B01001 and B15001, in the layouts that they are downloaded in."""

import re
from typing import Any

import numpy as np
import pandas as pd

from ..errors import InputError, some
from ..tables.read import find_column
from ..tables.values import as_numbers, cell_text, level_key

_AGES = (0, 5, 10, 15, 18, 20, 21, 22, 25, 30, 35, 40, 45, 50, 55, 60, 62, 65, 67, 70, 75, 80, 85)
_SCHOOLING = {
    "less than 9th": "No HS", "9th to 12th": "No HS", "high school": "HS", "some college": "Some college",
    "associate": "Some college", "bachelor": "4-Year College", "graduate": "Post-grad",
}  # fmt: skip
_CODE = r"([A-Z]{1,2}\d{1,5}[A-Z]{0,2})_(?:C\d\d_)?(\d{3,4})[EN]?"


def _lines(table: str) -> pd.DataFrame:
    """A table's lines, numbered from 1: how each label starts, and what the cell counts. Subtotals have no sex."""
    lines: list[dict[str, Any]] = [{"label": "total"}]
    for sex in ("male", "female"):
        lines.append({"label": sex})
        if table == "B01001":
            lines += [{"label": f"{age or 'under'} ", "age": age, "sex": sex} for age in _AGES]
            continue
        for age in (18, 25, 35, 45, 65):
            lines.append({"label": f"{age} "})
            lines += [{"label": label, "age": age, "sex": sex, "educ": educ} for label, educ in _SCHOOLING.items()]
    return pd.DataFrame(lines, index=range(1, len(lines) + 1))


def read_counts(table: pd.DataFrame, geography: Any, name: str) -> tuple[pd.DataFrame, str, str] | None:
    """The counts by age, sex and any education, the place and the table's code; None if it is no census table."""
    long = _from_codes(table, name) if (label := _label_column(table)) is None else _from_view(table, label, name)
    if long is None:
        return None
    codes = [code for code in long["table"].unique() if code in ("B01001", "B15001")]
    if not codes:
        raise InputError(
            f"{name} is census table {some(long['table'].unique())}, which is not a population count by age and sex. "
            "Download B01001 (age and sex) or B15001 (with education)."
        )
    code = max(codes)
    chosen, place = _choose(long[long["table"] == code], geography, name)
    if chosen.duplicated(["geoid", "place", "line"]).any():
        raise InputError(f"{name} has {place} more than once, perhaps for several years. Keep one.")
    texts = chosen["value"].map(cell_text).mask(lambda text: text.str.strip().isin(["-", "N", "(X)", "*****"]))
    values = pd.Series(as_numbers(texts.reset_index(drop=True), f"An estimate in {name}", counts=True))
    # Negative numbers, such as -555555555, are the Census Bureau's codes for no estimate.
    by_line = values.where(values >= 0).groupby(chosen["line"].to_numpy())
    totals = by_line.sum().where(by_line.count() == len(chosen[["geoid", "place"]].drop_duplicates()))
    lines = _lines(code).assign(count=totals)
    cells = lines.dropna(subset="sex").drop(columns="label").astype({"age": int})
    if abs(cells["count"].sum(skipna=False) - lines["count"].iloc[0]) > 1e-3 * lines["count"].iloc[0]:
        raise InputError(f"The lines of {name} do not add up to its total. Download it again, and leave it unedited.")
    cells.index = [f"{code}_{line:03}" for line in cells.index]
    return cells, place, code


def _label_column(table: pd.DataFrame) -> str | None:
    label = find_column(table, "Label (Grouping)")
    bare = find_column(table, "Estimate") and not find_column(table, "variable")  # as in the Excel download
    return label or (find_column(table, "Label") if bare else None)


def _from_view(table: pd.DataFrame, label: str, name: str) -> pd.DataFrame:
    """The indented table, which has no codes, so it is known by its labels."""
    labels = [level_key(text) for text in table[label]]
    estimates = [column for column in table.columns if level_key(column).rsplit("!!", 1)[-1] == "estimate"]
    for code in ("B01001", "B15001"):
        starts = _lines(code)["label"].tolist()
        if estimates and len(labels) >= len(starts) and all(map(str.startswith, labels, starts)):
            values = table[estimates].iloc[: len(starts)]
            places = [column.rpartition("!!")[0] for column in estimates]
            return _long(
                code,
                np.tile(np.arange(len(starts)) + 1, len(places)),
                "",
                np.repeat(places, len(starts)),
                values.to_numpy(object).T.ravel(),
            )
    raise InputError(
        f"{name}, whose rows begin {some([cell_text(text).strip() for text in table[label][:3]])}, is not the whole "
        "of the population counts B01001 (age and sex) or B15001 (with education). Download one of those."
    )


def _from_codes(table: pd.DataFrame, name: str) -> pd.DataFrame | None:
    """A row for each place and a column for each code, or tidycensus' row for each place and code."""

    def texts(*labels: str) -> np.ndarray:
        found = [
            table[column].map(cell_text).astype("str") for label in labels if (column := find_column(table, label))
        ]
        return (found[0].str.strip() if found else pd.Series([""] * len(table))).to_numpy(object)

    def split(codes: Any) -> pd.DataFrame:
        return pd.Series(codes, dtype="str").str.upper().str.extract(f"^{_CODE}$", flags=re.ASCII).dropna()

    value = find_column(table, "estimate") or find_column(table, "value")
    if value and len(codes := split(texts("variable"))):
        rows = codes.index.to_numpy()
        return _long(
            codes[0].array, codes[1].array, texts("GEOID")[rows], texts("NAME")[rows], table[value].array[rows]
        )
    if not len(codes := split(table.columns.str.strip())):
        return None
    table = table[table.iloc[:, codes.index].notna().any(axis=1)]  # notes below the table
    if len(table) and level_key(table.iloc[0, codes.index[0]]).startswith(("estimate", "!!", "total")):
        table = table.iloc[1:]
    if not len(table):
        raise InputError(f"{name} has a census table's header, but no estimates. Download it again.")
    geoid = texts("GEO_ID", "GEOID", "ucgid")
    if not geoid.any():  # the API names a place by its state, county and so on, after the estimates
        parts = [texts(column) for column in table.columns[codes.index[-1] + 1 :] if "_" not in column]
        geoid = np.sum([geoid, *parts], axis=0)
    places = (np.repeat(column, len(codes)) for column in (geoid, texts("NAME")))
    values = table.iloc[:, codes.index].to_numpy(object).ravel()
    return _long(np.tile(codes[0], len(table)), np.tile(codes[1], len(table)), *places, values)


def _long(*columns: Any) -> pd.DataFrame:
    names = ["table", "line", "geoid", "place", "value"]
    return pd.DataFrame(dict(zip(names, columns, strict=True))).astype({"line": int})


def _choose(long: pd.DataFrame, geography: Any, name: str) -> tuple[pd.DataFrame, str]:
    """The rows of the places asked for, and their names."""
    places = long[["geoid", "place"]].drop_duplicates()
    titles = places["place"].where(places["place"] != "", places["geoid"])
    if geography is None:
        if len(places) > 1:
            raise InputError(f"{name} covers {len(places):,} places: {some(titles)}. Choose with geography=.")
        return long, titles.iloc[0]
    spellings = [places["place"], places["geoid"], places["geoid"].str.replace(r"^\w+US", "", regex=True)]
    keys = pd.concat([column.map(level_key).str.lstrip("0") for column in spellings], axis=1)
    chosen = pd.Series(False, places.index)
    for wanted in geography if isinstance(geography, list | tuple) else [geography]:
        matches = (keys == (level_key(wanted).lstrip("0") or None)).any(axis=1)
        if matches.sum() != 1:
            near = titles[titles.str.lower().str.contains(level_key(wanted), regex=False)]
            raise InputError(
                f"geography {wanted!r:.80} matches {matches.sum()} of the places in {name}, which include "
                f"{some(near if len(near) else titles)}. Give one place's full name, or its GEOID."
            )
        chosen |= matches
    return long.merge(places[chosen]), " and ".join(titles[chosen])

"""Stata and SPSS files, whose codes carry labels."""

from pathlib import Path

import pandas as pd

from ..errors import InputError
from .grid import check_size
from .values import cell_text


def read_labelled(path: Path, name: str) -> pd.DataFrame:
    """The table, with labels in place of their codes. A user-defined missing code is missing."""
    import pyreadstat

    read = pyreadstat.read_dta if path.suffix.lower() == ".dta" else pyreadstat.read_sav
    try:
        _, about = read(str(path), metadataonly=True)
        check_size(about.number_rows or 0, about.number_columns or 0, name)
        table, about = read(str(path), dates_as_pandas_datetime=True)
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError, OverflowError) as error:
        raise InputError(f"{name} could not be read as Stata or SPSS ({error}). Save it again, or as CSV.") from None
    for variable in table.columns:
        column, labels = table[variable], about.variable_value_labels.get(variable, {})
        if column.dtype == "str":
            column = column.mask(column == "")
        if labels and column.isin(list(labels)).any():
            texts = {code: labels.get(code) or cell_text(code) for code in column.dropna().unique()}
            column = column.map(texts).astype("str")
        table[variable] = column
    return table

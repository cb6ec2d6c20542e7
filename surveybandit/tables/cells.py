"""Single cells as text, and columns as their distinct values."""

import unicodedata
from dataclasses import dataclass
from typing import Any, NoReturn

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..errors import InputError

NO_VALUE = ["", "na", "n/a", "nan", "nat", "null", "#n/a", "<na>", "."]
"""How R, Stata and spreadsheets write a missing number or date."""

_DASHES = dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-") | {0x2019: "'", 0x200B: None, 0xFEFF: None}


def cell_text(value: Any) -> str:
    """A value as a person would type it: 3.0 is ``3``, and a missing value is empty."""
    if isinstance(value, str):
        return value
    if isinstance(value, float | np.floating) and value == value:
        # Spreadsheets keep 15 digits, so a longer number must not pass for an exact one.
        return str(int(value)) if value.is_integer() and abs(float(value)) < 1e15 else f"{value:.15g}"
    return "" if pd.isna(value) is True else str(value)


def level_key(text: Any) -> str:
    """Text with its case, spacing and kind of dash folded, for matching."""
    text = cell_text(text)
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_DASHES)
    return " ".join(text.casefold().split())


def as_series(column: Any, name: str) -> pd.Series:
    """A column, a list or a single value, as a Series."""
    if isinstance(column, pd.Series):
        return column
    if not pd.api.types.is_list_like(column):
        column = [column]
    elif getattr(column, "ndim", 1) != 1 or isinstance(column, dict | set | frozenset):
        raise InputError(f"{name} must be one column or a list of values; found a {type(column).__name__}.")
    # Left to infer, pandas would round long whole numbers that stand beside a float.
    return pd.Series(column, copy=False) if hasattr(column, "dtype") else pd.Series(list(column), dtype=object)


def row_number(column: pd.Series, position: int) -> int:
    """The row to name in a message: counted from 1 below the header, and before any rows were set aside."""
    return int(column.index[position] if column.index.dtype.kind == "i" else position) + 1


@dataclass(frozen=True)
class Distinct:
    """A column as its distinct texts, trimmed, so that each is parsed once. Missing cells have the code -1."""

    column: pd.Series
    name: str
    codes: np.ndarray
    texts: pd.Series

    @classmethod
    def of(cls, column: Any, name: str) -> "Distinct":
        column = as_series(column, name)
        try:
            codes, values = pd.factorize(column)
        except TypeError:
            raise InputError(f"{name} holds lists or tables. Give one value a row.") from None
        texts = pa.array(values.array if values.dtype == "str" else list(map(cell_text, values)), pa.large_string())
        return cls(column, name, codes, pd.Series(pc.utf8_trim_whitespace(texts), dtype="str"))

    def spread(self, values: np.ndarray, missing: Any) -> np.ndarray:
        """One result for each distinct text, laid out by row."""
        return np.append(values, np.array([missing], values.dtype))[self.codes]

    def refuse(self, faulty: Any, problem: str) -> NoReturn:
        """Raise for the first row whose text is marked in ``faulty``."""
        position = int(self.spread(np.asarray(faulty, bool), False).argmax())
        found = self.texts.iloc[self.codes[position]][:80]
        where = f" in row {row_number(self.column, position):,}" if self.column.name or len(self.codes) > 1 else ""
        raise InputError(f"{self.name} has {found!r}{where}, which {problem}")

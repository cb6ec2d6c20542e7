"""Numbers as people type them."""

from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from ..errors import InputError
from .cells import NO_VALUE, Distinct, as_series

_SPACES = " '\u2019"
_EXPONENT = "(e[+-]?[0-9]+)?"
_GROUPED = "[1-9][0-9]{0,2}"
_POINT = (
    rf"[+-]?(([0-9]+|{_GROUPED}((,[0-9][0-9])*(,[0-9]{{3}})+|([{_SPACES}][0-9]{{3}})+))(\.[0-9]*)?|\.[0-9]+){_EXPONENT}"
)
_COMMA = rf"[+-]?(([0-9]+|{_GROUPED}([.{_SPACES}][0-9]{{3}})+)(,[0-9]+)?|,[0-9]+){_EXPONENT}"
_CURRENCY = r" *(us\$|[$€£¥]|usd|eur|gbp) *"
_YES_NO = dict.fromkeys(["true", "t", "yes", "y"], "1") | dict.fromkeys(["false", "f", "no", "n"], "0")


def as_numbers(column: Any, name: str, *, counts: bool = False) -> np.ndarray:
    """A column as floats, with NaN for empty cells and ``NA``. ``5%`` is 0.05.

    The column as a whole shows whether commas mark decimals or thousands. Where it cannot, ``1,234`` is
    refused, unless ``counts`` says that the values are whole.
    """
    column = as_series(column, name)
    numbers = _plain(column)
    return _parse(Distinct.of(column, name), counts) if numbers is None else numbers


def as_outcomes(column: Any, name: str) -> np.ndarray:
    """A column as floats, where yes and true are 1, and no and false are 0."""
    column = as_series(column, name)
    numbers = _plain(column)
    if numbers is not None:
        return numbers
    found = Distinct.of(column, name)
    texts = found.texts.str.lower().map(_YES_NO).astype("str").fillna(found.texts)
    return _parse(Distinct(column, name, found.codes, texts), counts=False)


def looks_numeric(column: Any) -> bool:
    """Whether a column holds numbers, as such or as text, and nothing else but missing values."""
    column = as_series(column, "column")
    if column.dtype.kind in "biuf":
        return True
    # A few rows settle most columns of words.
    for part in (column.iloc[:50], column):
        try:
            digits, empty = _digits(Distinct.of(part, "column").texts)
        except InputError:
            return False
        if not (empty | digits.str.fullmatch(f"(?:{_POINT}|{_COMMA})").to_numpy()).all():
            return False
    return not empty.all()


def _plain(column: pd.Series) -> np.ndarray | None:
    """The numbers, if they need no cleaning."""
    numbers = None
    if column.dtype.kind in "biuf" or pd.api.types.infer_dtype(column) in (
        "floating",
        "mixed-integer-float",
        "integer",
    ):
        with suppress(OverflowError):
            numbers = column.to_numpy(dtype=np.float64, na_value=np.nan, copy=True)
    elif column.dtype == "str" and not column.attrs.get("decimal_commas_likely"):
        with suppress(pa.ArrowInvalid):
            numbers = np.array(pa.array(column.array).cast(pa.float64()))
    return None if numbers is None or np.isinf(numbers).any() else numbers


def _digits(texts: pd.Series) -> tuple[pd.Series, np.ndarray]:
    """The texts without their units, and which of them are missing."""
    lowered = texts.str.lower()
    if not lowered.str.isascii().all():
        lowered = lowered.str.normalize("NFKC")
    digits = lowered.str.replace(f"^([+-]?){_CURRENCY}|{_CURRENCY}$| *%$", r"\1", regex=True)
    digits = digits.str.replace("\u2212", "-").str.replace(r"^\((.+)\)$", r"-\1", regex=True)
    return digits, lowered.isin(NO_VALUE).to_numpy()


def _parse(found: Distinct, counts: bool) -> np.ndarray:
    digits, empty = _digits(found.texts)
    digits = digits.mask(empty, "0")
    point, comma = digits.str.fullmatch(_POINT), digits.str.fullmatch(_COMMA)
    if not (point | comma).all():
        found.refuse(~(point | comma), "is not a number. Correct it, or leave the cell empty.")
    if not (point.all() or comma.all()):
        found.refuse(~point, "has a decimal comma, while other rows have a decimal point. Use one or the other.")
    decimal_comma = not point.all() or (comma.all() and _commas_are_decimal(found, digits, counts))
    digits = digits.str.replace(f"[{'.' if decimal_comma else ','}{_SPACES}]", "", regex=True).str.replace(",", ".")
    numbers = np.array(pa.array(digits.array).cast(pa.float64()))
    if np.isinf(numbers).any():
        found.refuse(np.isinf(numbers), "is too large to be a number. Correct it.")
    numbers[found.texts.str.endswith("%").to_numpy()] /= 100
    numbers[empty] = np.nan
    return found.spread(numbers, np.nan)


def _commas_are_decimal(found: Distinct, digits: pd.Series, counts: bool) -> bool:
    """Settle a column that reads both ways: each mark in it has three digits after it."""
    commas, points = digits.str.contains(",", regex=False), digits.str.contains(".", regex=False)
    if counts and not (commas.any() and points.any()):
        return bool(points.any())
    european = found.column.attrs.get("decimal_commas_likely") or found.texts.str.contains("€").any()
    unclear = (commas | points) if european else commas & ~found.texts.str.contains("[$£]")
    if unclear.any():
        found.refuse(unclear, "could have a decimal mark or a thousands separator. Write it as 1234, or as 1.2340.")
    return False

"""R's vectors as pandas columns, and back, with every kind of missing value intact."""

import datetime as dt
import zoneinfo
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..tables.values import cell_text
from . import wire
from .wire import NA_INTEGER, Value

EXACT = 2**53  # a double holds every whole number up to this
NA_INTEGER64 = -(2**63)
MICROSECONDS_A_DAY = 86_400e6
DAYS = "M8[s]"  # pandas has no dates. Its times are finer by default, so midnights in seconds can stand for them.


def text_from_r(data: np.ndarray) -> list[str]:
    """Strings that each end in a NUL, as R's ``writeBin`` leaves them."""
    return str(data.data, "utf-8").split("\0")[:-1]


def _text_column(data: np.ndarray, missing: np.ndarray) -> Any:
    ends = np.flatnonzero(data == 0)
    offsets, valid = np.zeros(len(ends) + 1, np.int64), np.ones(len(ends), bool)
    offsets[1:] = ends - np.arange(len(ends))
    valid[missing - 1] = False
    buffers = [np.packbits(valid, bitorder="little"), offsets, data[data != 0]]
    return pd.array(pa.Array.from_buffers(pa.large_string(), len(ends), list(map(pa.py_buffer, buffers))), "str")


def _microseconds(seconds: np.ndarray, unit: str) -> np.ndarray:
    known = np.isfinite(seconds)
    return np.where(known, np.rint(np.where(known, seconds, 0) * 1e6).astype(np.int64), NA_INTEGER64).view(unit)


def _zone(name: str) -> dt.tzinfo:
    try:
        return zoneinfo.ZoneInfo(name)
    except (KeyError, ValueError, OSError):  # R allows names such as "UTC+3"; the instants are the same in UTC
        return dt.UTC


def column_from_r(kind: str, values: np.ndarray, *more: Any) -> Any:
    """An array, from what ``wire_column`` in R made of a vector."""
    match kind:
        case "character":
            return _text_column(values, *more)
        case "double":
            return np.where(np.isnan(values), np.nan, values)  # R's NA is a signalling NaN, of which NumPy warns
        case "integer" | "logical":
            missing, plain = values == NA_INTEGER, values.astype(np.int64 if kind == "integer" else bool)
            masked = pd.arrays.IntegerArray if kind == "integer" else pd.arrays.BooleanArray
            return masked(plain, missing) if missing.any() else plain
        case "factor" | "ordered":
            levels = pd.Index(text_from_r(more[0]), dtype="str")
            return pd.Categorical.from_codes(np.maximum(values, 0) - 1, levels, ordered=kind == "ordered")
        case "integer64":
            whole = values.view(np.int64).copy()
            return pd.arrays.ArrowExtensionArray(pa.array(whole, mask=whole == NA_INTEGER64))
        case "Date":
            return np.where(values == NA_INTEGER, NA_INTEGER64, values.astype(np.int64)).view("M8[D]").astype(DAYS)
        case "POSIXct":
            return pd.array(_microseconds(values, "M8[us]")).tz_localize("UTC").tz_convert(_zone(more[0]))
        case _:
            return _microseconds(values, "m8[us]")


def values_from_r(kind: str, values: np.ndarray, *more: Any) -> list[Any]:
    """A vector that is an argument, as plain values. Whole numbers become integers, and a time span becomes days."""
    if kind == "character":
        texts: list[Any] = text_from_r(values)
        for position in more[0].tolist():
            texts[position - 1] = None
        return texts
    if kind in ("double", "difftime"):
        found = [None if x != x else x / (1 if kind == "double" else 86_400) for x in values.tolist()]
        whole = all(x is None or (x.is_integer() and abs(x) < EXACT) for x in found)
        return [None if x is None else int(x) for x in found] if whole else found
    if kind in ("integer", "logical"):
        return [None if x == NA_INTEGER else x if kind == "integer" else bool(x) for x in values.tolist()]
    if kind == "Date":
        return column_from_r(kind, values).astype("M8[D]").tolist()
    return pd.Series(column_from_r(kind, values, *more)).to_numpy(object, na_value=None).tolist()


def table_from_r(rows: np.ndarray, names: np.ndarray, columns: list[Any]) -> pd.DataFrame:
    arrays = {at: column_from_r(*column) for at, column in enumerate(columns)}
    table = pd.DataFrame(arrays, pd.RangeIndex(rows[0]), copy=False)
    table.columns = pd.Index(text_from_r(names), dtype="str")
    return table


def _doubles(values: np.ndarray, attributes: dict[str, Value]) -> Value:
    bits = np.where(np.isnan(values), wire.NA_DOUBLE_BITS, values.astype(float, copy=False).view(np.int64))
    return wire.numbers(wire.DOUBLE, bits.view(float), attributes)


def _arrow(values: Any) -> pa.Array:
    try:
        array = pa.array(values, from_pandas=True)
    except (pa.ArrowException, OverflowError):  # a mix of types
        array = pa.array([None if pd.isna(value) else cell_text(value) for value in values], pa.string())
    return array.combine_chunks() if isinstance(array, pa.ChunkedArray) else array


def _as_floats(array: pa.Array) -> np.ndarray:
    return array.cast(pa.float64(), safe=False).to_numpy(zero_copy_only=False)


def column_to_r(values: Any, attributes: dict[str, Value] | None = None) -> Value:
    """An array or a list of single values, as an R vector."""
    attributes = attributes or {}
    if isinstance(values, pd.arrays.NumpyExtensionArray):
        values = np.asarray(values)
    if isinstance(values, np.ndarray) and values.dtype.kind == "f":
        return _doubles(values, attributes)
    if isinstance(values, pd.Categorical):
        attributes["levels"] = wire.strings([cell_text(level) for level in values.categories.tolist()])
        attributes["class"] = wire.strings(["ordered", "factor"] if values.ordered else ["factor"])
        codes = values.codes.astype(np.int32)
        return wire.numbers(wire.INTEGER, np.where(codes < 0, NA_INTEGER, codes + 1), attributes)
    array = _arrow(values)
    kind, types = array.type, pa.types
    if types.is_integer(kind):
        return _integers(array, isinstance(getattr(values, "dtype", None), pd.ArrowDtype), attributes)
    if types.is_boolean(kind) or types.is_null(kind):
        return wire.numbers(wire.LOGICAL, array.cast(pa.int32()).fill_null(NA_INTEGER), attributes)
    if types.is_floating(kind) or types.is_decimal(kind):
        return _doubles(_as_floats(array), attributes)
    if types.is_date(kind) or (
        kind == pa.timestamp("s") and not np.nansum(_as_floats(array.cast(pa.int64())) % 86_400)
    ):
        days = _as_floats(array.cast(pa.date32()).cast(pa.int32()))
        return _doubles(days, attributes | {"class": wire.strings(["Date"])})
    if types.is_timestamp(kind):
        seconds = _as_floats(array.cast(pa.timestamp("us", kind.tz), safe=False).cast(pa.int64())) / 1e6
        zone = kind.tz if kind.tz and kind.tz[0].isalpha() else "UTC"
        return _doubles(
            seconds, attributes | {"class": wire.strings(["POSIXct", "POSIXt"]), "tzone": wire.strings([zone])}
        )
    if types.is_duration(kind):
        days = _as_floats(array.cast(pa.duration("us"), safe=False).cast(pa.int64())) / MICROSECONDS_A_DAY
        return _doubles(days, attributes | {"class": wire.strings(["difftime"]), "units": wire.strings(["days"])})
    return wire.string_column(array.cast(pa.large_string()), attributes)


def _integers(array: pa.Array, from_bit64: bool, attributes: dict[str, Value]) -> Value:
    """R's integers end at 2^31. Larger ones are doubles while that is exact, and then text."""
    largest = max(abs(end or 0) for end in pc.min_max(array).as_py().values())
    if largest < 2**31:
        return wire.numbers(wire.INTEGER, array.cast(pa.int32()).fill_null(NA_INTEGER), attributes)
    if from_bit64:
        bits = array.cast(pa.int64()).fill_null(NA_INTEGER64).to_numpy().view(float)
        return wire.numbers(wire.DOUBLE, bits, attributes | {"class": wire.strings(["integer64"])})
    if largest <= EXACT:
        return _doubles(_as_floats(array), attributes)
    return wire.string_column(array.cast(pa.large_string()), attributes)


def table_to_r(table: pd.DataFrame) -> Value:
    attributes = {
        "names": wire.strings([str(name) for name in table.columns.tolist()]),
        "class": wire.strings(["data.frame"]),
        "row.names": wire.numbers(wire.INTEGER, [NA_INTEGER, -len(table)] if len(table) else []),
    }
    return wire.listed((column_to_r(column.array) for _, column in table.items()), attributes)

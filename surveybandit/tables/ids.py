"""Ids: always text, and the same text however a spreadsheet stored them."""

from typing import Any, NoReturn

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..errors import InputError, some, warn
from .cells import as_series, cell_text, row_number

_TEXT = pa.large_string()
_SCIENTIFIC = r"^\d([.,]\d+[eE]\+?|[eE]\+)\d+$"
_ROUND_IN_R = r"^\d(\.\d)?e\+0\d$"  # R writes 100000 as 1e+05, and loses nothing
_ROUNDED = "has lost digits by being stored as a number. Export the file again with the ids as text."


def as_ids(column: Any, name: str, unique: bool = False) -> pd.Series:
    """A column or list of ids as text: 123, 123.0 and " 123 " are all "123", and "08540" stays as it is."""
    column = as_series(column, name)
    return pd.Series(pd.array(id_array(column, name, unique), dtype="str"), name=column.name, copy=False)


def id_array(column: pd.Series, name: str, unique: bool = False) -> pa.Array:
    """``as_ids`` as an Arrow array, which is quicker to make and to match."""
    ids = _text(column, name)
    if ids.null_count or (column.dtype.kind not in "iuf" and pc.min(pc.binary_length(ids)).as_py() == 0):
        empty = pc.equal(ids, "").fill_null(True)
        raise InputError(
            f"{name} is empty in {pc.sum(empty).as_py():,} of its rows, first in row "
            f"{row_number(column, pc.index(empty, True).as_py()):,}. Give every row an id, or remove those rows."
        )
    if unique and len(pc.unique(ids)) < len(ids):
        repeated = ids.to_pandas().duplicated().to_numpy()
        raise InputError(
            f"{name} has duplicates: {some(ids.filter(repeated).unique())}, first in row "
            f"{row_number(column, int(repeated.argmax())):,}. Each id may appear only once."
        )
    return ids


def match_ids(
    ids: pd.Series | pa.Array, known: pd.Series | pa.Array, name: str, *, any_case: bool = False
) -> np.ndarray:
    """Each id's position in ``known``, or -1.

    An id that lost its leading zeros, on either side, matches if it can be only one person. With ``any_case``,
    so does one in another letter case, as when people type in a code from a letter.
    """
    wanted, listed = _arrow(ids), _arrow(known)
    positions = _positions(wanted, listed)
    if (positions < 0).any() and len(listed):
        if any(pc.any(pc.starts_with(side, "0")).as_py() for side in (wanted, listed)):
            _match_loosely(
                wanted, listed, positions, _without_zeros, f"{name} differ by leading zeros, which were lost"
            )
        if any_case:
            _match_loosely(wanted, listed, positions, pc.utf8_lower, f"{name} differ in letter case")
    return positions


def _arrow(column: Any) -> pa.Array:
    array = pa.array(column.array if isinstance(column, pd.Series) else column, _TEXT)
    if isinstance(array, pa.ChunkedArray):
        return array.chunk(0) if array.num_chunks == 1 else array.combine_chunks()
    return array


def _refuse(column: pd.Series, name: str, faulty: Any, problem: str) -> NoReturn:
    at = int(np.asarray(faulty).argmax())
    raise InputError(f"{name} has {str(column.iloc[at])[:80]!r} in row {row_number(column, at):,}, which {problem}")


def _text(column: pd.Series, name: str) -> pa.Array:
    if isinstance(column.dtype, pd.CategoricalDtype):
        column = column.astype(object)
    if column.dtype.kind in "iu":
        return _arrow(pa.array(column.values).cast(_TEXT))
    if column.dtype.kind == "f":
        numbers = column.to_numpy(na_value=np.nan)
        missing = np.isnan(numbers)
        if (rounded := np.abs(numbers) >= 2.0 ** (np.finfo(numbers.dtype).nmant + 1)).any():
            _refuse(column, name, rounded, _ROUNDED)
        if (fractional := (numbers != np.floor(numbers)) & ~missing).any():
            _refuse(column, name, fractional, "is not a whole number. Check the column, or give the ids as text.")
        return pa.array(np.where(missing, 0, numbers).astype(np.int64), mask=missing).cast(_TEXT)
    kind = "string" if isinstance(column.dtype, pd.StringDtype) else pd.api.types.infer_dtype(column, skipna=False)
    if kind != "string" and not all(map(pd.api.types.is_scalar, column)):
        raise InputError(f"{name} holds lists or tables. Give one id a row.")
    ids = _arrow(column if kind == "string" else [cell_text(value) for value in column.tolist()])
    return _cleaned(ids, column, name) if _may_need_cleaning(ids) else ids


def _may_need_cleaning(ids: pa.Array) -> bool:
    """One look at the raw bytes spares most columns the patterns: all that is cleaned sorts before "0"."""
    if not len(ids):
        return False
    _, offsets, data = ids.buffers()
    start, end = np.frombuffer(offsets, np.int64, len(ids) + 1, 8 * ids.offset)[[0, -1]]
    characters = np.frombuffer(data or b"", np.int8, end - start, start)  # signed, so non-ASCII sorts first
    return bool(((characters < ord("0")) & (characters != ord("-"))).any())


def _cleaned(ids: pa.Array, column: pd.Series, name: str) -> pa.Array:
    ids = pc.utf8_trim_whitespace(ids)
    if not pc.any(pc.match_substring_regex(ids, r"^(['=]|-?\d+[.,]|\d[eE])")).as_py():
        return ids
    # Spreadsheets are made to keep a number as text by ="0123" or '0123.
    ids = pc.replace_substring_regex(ids, r"""^(?:="(.*)"|'(\d+)|(-?\d+)(?:\.0+|,00?))$""", r"\1\2\3")
    exact = pc.match_substring_regex(ids, _ROUND_IN_R).fill_null(False)
    ids = pc.replace_with_mask(
        ids, exact, ids.filter(exact).cast(pa.float64()).cast(pa.int64(), safe=False).cast(_TEXT)
    )
    ruined = pc.match_substring_regex(ids, _SCIENTIFIC).fill_null(False)
    if pc.any(ruined).as_py():
        _refuse(column, name, ruined, _ROUNDED)
    return ids


def _positions(wanted: pa.Array, listed: pa.Array) -> np.ndarray:
    if 4 * len(wanted) < len(listed):  # hashing the short side is several times quicker
        present = np.flatnonzero(np.asarray(pc.is_in(listed, wanted)))
        return np.append(present, -1)[np.asarray(pc.index_in(wanted, listed.take(present)).fill_null(-1))]
    return np.asarray(pc.index_in(wanted, listed).fill_null(-1)).astype(np.int64)


def _without_zeros(ids: pa.Array) -> pa.Array:
    return pc.if_else(pc.ascii_is_decimal(ids), pc.ascii_ltrim(ids, "0"), ids)


def _match_loosely(wanted: pa.Array, listed: pa.Array, positions: np.ndarray, fold: Any, difference: str) -> None:
    """Fill in the positions of ids that, once folded, have one spelling on each side."""
    keys, listed_keys = fold(wanted), fold(listed)
    near = np.flatnonzero(np.asarray(pc.is_in(listed_keys, keys.filter(positions < 0))))
    if not len(near):
        return
    theirs = pd.DataFrame({"key": listed_keys.take(near).to_pandas(), "position": near})
    ours = pd.DataFrame({"key": keys.to_pandas(), "id": wanted.to_pandas()})
    single = ours.drop_duplicates().drop_duplicates("key", keep=False).merge(theirs.drop_duplicates("key", keep=False))
    found = np.append(single["position"], -1)[_positions(wanted, _arrow(single["id"]))]
    repaired = np.flatnonzero((positions < 0) & (found >= 0))
    if len(repaired):
        positions[repaired] = found[repaired]
        example = f"{wanted[repaired[0]].as_py()!r} is {listed[found[repaired[0]]].as_py()!r}"
        warn(f"{len(repaired):,} of the ids in {difference}. They were matched all the same: {example}.")

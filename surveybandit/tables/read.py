"""The one way that a table gets in, and how its columns are found."""

import csv
import os
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pandas as pd

from ..checks import within_limit
from ..errors import InputError, some
from .delimited import MAX_FILE_BYTES, read_delimited
from .grid import Grid, check_size, refuse_repeats
from .labelled import read_labelled
from .values import level_key
from .workbook import read_workbook


def read_table(source: Any, name: str = "table") -> pd.DataFrame:
    """Read a table from a file, as every function of the package does.

    The separator and encoding are detected, and a title above the header and empty rows are skipped.
    Cells of text files and workbooks stay text, as typed, so ``08540`` keeps its zero and ``NA`` is an
    answer; only an empty cell is missing. Stata and SPSS codes are replaced by their labels.

    Args:
        source: The path of a CSV or TSV file (which may end in .gz), an Excel workbook, or a Stata or SPSS
            file. A data frame, or a dictionary of columns, is checked and passed through.
        name: What to call the table in error messages.

    Returns:
        A data frame with a row for each row of data.
    """
    if is_path(source):
        return read_grid(source, name).named(name)
    table = _from_columns(source, name) if isinstance(source, Mapping) else source
    if not isinstance(table, pd.DataFrame):
        raise InputError(f"{name} must be a data frame or the path of a file; found {source!r:.80}.")
    check_size(len(table), table.shape[1], name)
    if table.columns.inferred_type != "string":
        table = table.set_axis([str(label) for label in table.columns], axis=1)
    if not table.columns.is_unique:
        refuse_repeats(table.columns.tolist(), name)
    # Labels kept in a named index, as set_index and groupby leave them, are data.
    labelled = all(isinstance(label, str) and label not in table.columns for label in table.index.names)
    return table.reset_index(drop=not labelled)


def is_path(source: Any) -> bool:
    """Whether an argument names a file."""
    return isinstance(source, str | os.PathLike)


@contextmanager
def opening(source: Any, name: str) -> Iterator[tuple[Path, str]]:
    """A file's path and its name for messages. A failure to read it becomes an InputError."""
    path = Path(os.path.expanduser(source))
    name = f"{name} ({path.name[:80]})"
    try:
        if not path.is_file():
            raise InputError(f"There is no file for {name} at {str(path.absolute())!r:.300}. Check the path.")
        within_limit(path.stat().st_size, MAX_FILE_BYTES, f"bytes in {name}", "Keep only the columns that you need.")
        yield path, name
    except (OSError, EOFError, UnicodeError, zlib.error, zipfile.BadZipFile, NotImplementedError, csv.Error) as error:
        raise InputError(f"{name} could not be read: {error}. Check the file, or export it again.") from None
    except MemoryError:
        raise InputError(f"{name} does not fit in memory. Keep only the rows and columns that you need.") from None


def read_grid(source: Any, name: str) -> Grid:
    """A file's header and cells, for formats whose header has more than one row."""
    with opening(source, name) as (path, name):
        suffix = path.suffix.lower()
        if suffix in {".dta", ".sav", ".zsav"}:
            return as_grid(read_labelled(path, name))
        if suffix in {".zip", ".rds", ".rdata", ".parquet", ".pdf"}:
            remedy = "Unzip it first." if suffix == ".zip" else "Load it and pass the data frame, or save it as CSV."
            raise InputError(f"{name} is a {suffix} file, which is not read. {remedy}")
        return (read_workbook if suffix in {".xlsx", ".xlsm", ".xls", ".ods"} else read_delimited)(path, name)


def as_grid(table: pd.DataFrame) -> Grid:
    """A table with its names set apart from its cells."""
    return Grid(table.columns.tolist(), table.set_axis(range(table.shape[1]), axis=1))


def column_names(names: Any, argument: str) -> list[str]:
    """An argument that names no column, one or several, as a list without repeats."""
    listed = [] if names is None else list(names) if pd.api.types.is_list_like(names) else [names]
    if not all(isinstance(name, str) for name in listed):
        raise InputError(f"{argument} must name columns; found {names!r:.80}.")
    return list(dict.fromkeys(listed))


def column_key(label: str) -> str:
    """A column's name without its case and spaces, for matching."""
    return level_key(label).replace(" ", "")


def find_column(table: pd.DataFrame, name: str) -> str | None:
    """The column called ``name``, regardless of case and stray spaces, or None."""
    return _find_columns(table, [name])[name]


def _find_columns(table: pd.DataFrame, names: Iterable[str]) -> dict[str, str | None]:
    found: dict[str, str | None] = {}
    by_key: dict[str, list[str]] = {}
    for name in names:
        if not isinstance(name, str):
            raise InputError(f"A column is named by text; found {name!r:.80}.")
        if name in table.columns:
            found[name] = name
            continue
        for label in () if by_key else table.columns.tolist():
            by_key.setdefault(column_key(label), []).append(label)
        labels = by_key.get(column_key(name), [])
        if len(labels) > 1:
            raise InputError(f"The columns {some(labels)} could each be {name!r}. Rename or remove all but one.")
        found[name] = labels[0] if labels else None
    return found


def require_columns(table: pd.DataFrame, names: Iterable[str], name: str) -> pd.DataFrame:
    """The table, with the columns that match ``names`` spelled as ``names`` spells them."""
    found = _find_columns(table, names)
    absent = [wanted for wanted, label in found.items() if label is None]
    if absent:
        raise InputError(
            f"{name} has no column {some(absent)}. Its columns are {some(table.columns, 30) or 'none'}. "
            "Check the spelling, or rename the column."
        )
    renamed = {label: wanted for wanted, label in found.items() if label != wanted}
    if len(set(found.values())) < len(found):
        raise InputError(f"Two of {some(found, 30)} name the same column of {name}. Give each a column of its own.")
    return table.rename(columns=renamed) if renamed else table


def _from_columns(columns: Mapping[Any, Any], name: str) -> pd.DataFrame:
    try:
        single = all(pd.api.types.is_scalar(column) for column in columns.values())
        return pd.DataFrame([columns] if single and columns else dict(columns))
    except (ValueError, TypeError) as error:
        raise InputError(f"The columns of {name} do not make a table: {error}.") from None

"""Finding the table in a grid of text cells: past any title, without empty rows, within the limits."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..checks import within_limit
from ..errors import InputError, some

MAX_ROWS = 50_000_000
MAX_COLUMNS = 20_000
SAMPLE_ROWS = 60

FORMULA_START = r"'*\s*[=+\-@]"
"""Text that a spreadsheet may run. Writers put an apostrophe before it, and the reader takes that off."""


@dataclass(frozen=True)
class Grid:
    """A file's header, whose names may be blank or repeated, and the cells under it, in columns 0, 1, ..."""

    header: list[str]
    cells: pd.DataFrame

    def named(self, name: str) -> pd.DataFrame:
        """The cells as a table. A column with no name is dropped if empty, and otherwise named by position."""
        kept = [at for at, label in enumerate(self.header) if label or self.cells[at].notna().any()]
        names = [self.header[at] or f"column {at + 1}" for at in kept]
        refuse_repeats(names, name)
        return (self.cells if len(kept) == len(self.header) else self.cells[kept]).set_axis(names, axis=1)


def refuse_repeats(names: Sequence[str], name: str) -> None:
    """Refuse a header that names two columns alike."""
    repeated = [label for label, count in Counter(names).items() if count > 1]
    if repeated:
        raise InputError(f"{name} has more than one column named {some(repeated)}. Rename or remove the extras.")


def check_size(rows: int, columns: int, name: str) -> None:
    """Refuse a table past the limits."""
    within_limit(rows, MAX_ROWS, f"rows in {name}", "Use a random sample of the rows.")
    within_limit(columns, MAX_COLUMNS, f"columns in {name}", "Keep only the columns that you need.")


def extent(row: Sequence[str]) -> int:
    """The position of a row's last filled cell, counting from 1."""
    return next((at for at in range(len(row), 0, -1) if row[at - 1].strip()), 0)


def find_header(rows: Sequence[Sequence[str]], name: str) -> int:
    """The position of the header among a file's first rows."""
    extents = [extent(row) for row in rows]
    filled = [at for at, reach in enumerate(extents) if reach]
    if not filled:
        raise InputError(f"{name} is empty. It needs at least a row of column names.")
    widest = max(extents)
    first_full = extents.index(widest)
    # Rows of two cells are notes such as "Exported:, Monday" only if a wider table follows, not one stray row.
    later = [extents[at] for at in filled if at > first_full]
    set_apart = 0 in extents[filled[0] : first_full] or (widest > 3 and bool(later))
    notes = set_apart and 2 * sum(reach > 2 for reach in later) >= len(later)
    for at, below in pairwise(filled):
        title = sum(bool(cell.strip()) for cell in rows[at]) == 1
        if at == first_full or not (title or (notes and extents[at] == 2 and rows[below][0].strip())):
            return at
    return filled[-1]


def tidy(header: Sequence[str], columns: Sequence[pa.ChunkedArray], name: str) -> Grid:
    """The grid without its empty rows and repeats of the header, as left by pasting files together."""
    names = [cell.strip() for cell in header]
    table = pa.table([_unescaped(column) for column in columns], names=[str(at) for at in range(len(names))])
    check_size(table.num_rows, table.num_columns, name)
    for unwanted in ([""] * len(names), names):
        matches = None
        for column, label in zip(table.columns, unwanted, strict=True):
            same = pc.equal(pc.utf8_trim_whitespace(column), label).fill_null(not label)
            matches = same if matches is None else pc.and_(matches, same)
            if not pc.any(matches).as_py():
                break
        else:
            table = table.filter(pc.invert(matches))
    text = pd.api.types.pandas_dtype("str")
    cells = {at: pd.array(column, dtype=text) for at, column in enumerate(table.columns)}
    return Grid(
        [_unescaped(pa.array([label]))[0].as_py() if label[:1] == "'" else label for label in names],
        pd.DataFrame(cells, copy=False),
    )


def as_columns(rows: Sequence[Sequence[str]], width: int) -> list[pa.Array]:
    """Rows of equal length as columns, with empty cells missing."""
    columns = zip(*rows, strict=True) if rows else [()] * width
    return [pa.array([cell or None for cell in column], pa.large_string()) for column in columns]


def _unescaped(column: pa.ChunkedArray) -> pa.ChunkedArray:
    if not pc.any(pc.starts_with(column, "'")).as_py():
        return column
    return pc.replace_substring_regex(column, f"^'({FORMULA_START})", r"\1", max_replacements=1)

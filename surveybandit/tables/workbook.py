"""Excel workbooks. Cells become text, so that a sheet reads as its CSV would."""

import re
import warnings
import zipfile
from pathlib import Path

import pyarrow as pa

from ..checks import within_limit
from ..errors import InputError, some, warn
from .delimited import check_unpacked
from .grid import SAMPLE_ROWS, Grid, as_columns, find_header, tidy
from .values import cell_text

MAX_SHEET_CELLS = 100_000_000


def read_workbook(path: Path, name: str) -> Grid:
    """The header and cells of the sheet called "Data", or else of the first that holds a table."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    if zipfile.is_zipfile(path):
        _check_size(path, name)
    try:
        with CalamineWorkbook.from_path(path) as book:
            visible = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
            titles = [title for title in visible if title.lower() == "data"] or visible
            # calamine announces a new default for merged cells, which are not used here.
            with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
                sheets = [sheet for sheet in map(book.get_sheet_by_name, titles) if sheet.height]
            sheets.sort(key=lambda sheet: sheet.width < 2)  # a cover sheet of notes is not the table
            rows = [[cell_text(cell) for cell in row] for row in sheets[0].to_python()] if sheets else []
    except CalamineError as error:
        raise InputError(f"{name} is not a workbook that can be read ({error}). Save it again, or as CSV.") from None
    if len(sheets) > 1:
        warn(f"Read the sheet {sheets[0].name!r} of {name}, and not {some(sheet.name for sheet in sheets[1:])}.")
    above = find_header(rows[:SAMPLE_ROWS], name)
    columns = as_columns(rows[above + 1 :], len(rows[above]))
    return tidy(rows[above], [pa.chunked_array([column]) for column in columns], name)


def _check_size(path: Path, name: str) -> None:
    """A sheet is loaded as a full rectangle, so one stray cell in a far corner can exhaust the memory."""
    with zipfile.ZipFile(path) as archive:
        check_unpacked(sum(part.file_size for part in archive.infolist()), path, name)
        for part in archive.namelist():
            with archive.open(part) as content:
                corner = re.search(rb'<dimension ref="\w+:([A-Z]{1,3})(\d{1,9})"', content.read(4096))
            if corner:
                width = sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(corner[1][::-1]))
                remedy = "Delete the unused rows and columns, or save it as CSV."
                within_limit(width * int(corner[2]), MAX_SHEET_CELLS, f"cells in a sheet of {name}", remedy)

"""Writing lists of people for a mail house, for Qualtrics or for payment."""

import codecs
import io
import re
from typing import IO, Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..checks import one_of, within_limit
from ..errors import InputError, some, warn
from ..tables.grid import FORMULA_START
from ..tables.ids import as_ids
from ..tables.read import column_names, read_table, require_columns
from ..tables.values import cell_text
from .whole import output_path, writing_whole

EXCEL_ROWS, EXCEL_COLUMNS, EXCEL_CHARACTERS = 1_048_575, 16_384, 32_767
_ID_NAME = re.compile(r"(^|[\W_])id$", re.IGNORECASE)
_CONTACT_FIELDS = {
    "FirstName": ("firstname", "first", "givenname"),
    "LastName": ("lastname", "last", "surname"),
    "Email": ("email", "emailaddress"),
    "Phone": ("phone", "phonenumber"),
}


def write_list(
    table: Any, path: Any, layout: str = "mail", id: str | None = None, email: str | None = None, columns: Any = None
) -> str:
    """Write a wave of invitations, or a list of payments, as a CSV or xlsx file.

    The file is written whole or not at all, and only its owner can read it. No cell can run as a formula: in a
    CSV file, text that starts with ``=``, ``+``, ``-`` or ``@`` and is not a plain number gets an apostrophe
    before it, which this package's readers take off again. In an xlsx file it is simply stored as text.

    Args:
        table: The people, as ``invite`` or ``payments`` returns them.
        path: The file to write, ending in .csv or .xlsx. A file already there is replaced.
        layout: ``"mail"`` writes the columns as they are. ``"qualtrics"`` writes a contact list, with the id as
            ``ExternalDataReference``, so that it comes back in the export; other columns become embedded data.
        id: The column of ids, if it is not called ``id`` or the only one with a name like ``voter_id``.
        email: For Qualtrics, the column of addresses, if it is not called ``email``.
        columns: The columns to include, if not all. A contact list always has the id and the address.

    Returns:
        The path written.
    """
    one_of(layout, "layout", ("mail", "qualtrics"))
    target = output_path(path, ".csv", ".xlsx")
    kept = None if columns is None else column_names(columns, "columns")
    named = column_names([name for name in (id, email) if name is not None], "id and email")
    table = require_columns(read_table(table), named + (kept or []), "table")
    for label in table.columns:
        if label == id or (_ID_NAME.search(label) and table[label].dtype.kind in "iuf"):
            table[label] = table[label].astype(object).map(cell_text)
    if layout == "qualtrics":
        table = _contact_list(table, id, email, kept)
    elif kept is not None:
        table = table[kept]
    if not table.shape[1]:
        raise InputError("table has no columns to write.")

    with writing_whole(target) as file:
        if target.suffix.lower() == ".xlsx":
            _write_xlsx(table, file)
        else:
            write_csv(table, file, for_excel=layout == "mail")
    return str(target)


def _contact_list(table: pd.DataFrame, id: str | None, email: str | None, kept: list[str] | None) -> pd.DataFrame:
    plain = {re.sub(r"[\W_]", "", label.lower()): label for label in reversed(table.columns)}
    found = {field: next((plain[key] for key in keys if key in plain), None) for field, keys in _CONTACT_FIELDS.items()}
    found["Email"] = email or found["Email"]
    found["ExternalDataReference"] = id or plain.get("id") or plain.get("externaldatareference")
    if found["ExternalDataReference"] is None and len(named := list(filter(_ID_NAME.search, table.columns))) == 1:
        found["ExternalDataReference"] = named[0]
    required = {"Email": "email", "ExternalDataReference": "id"}
    for field, argument in required.items():
        if found[field] is None:
            raise InputError(
                f"A Qualtrics contact list needs {field}. Use {argument}= to name its column. "
                f"The columns are {some(table.columns, 30)}."
            )
    shown = table.columns.tolist() if kept is None else kept
    fields = {field: table[label] for field, label in found.items() if field in required or label in shown}
    fields["ExternalDataReference"] = as_ids(fields["ExternalDataReference"], "The id", unique=True)
    if blank := int((fields["Email"].map(cell_text).astype("str").str.strip() == "").sum()):
        warn(f"{blank:,} of the people in the contact list have no email address, so Qualtrics cannot write to them.")
    return pd.DataFrame(fields | {label: table[label] for label in shown if label not in {*found.values(), *fields}})


def _text(column: pd.Series) -> pa.Array:
    if column.dtype == "str" or column.dtype.kind in "iuM":
        return pa.array(column.astype("str").array, pa.large_string())
    codes, values = pd.factorize(column.map(cell_text) if column.dtype == object else column)
    return pa.array([cell_text(value) for value in values], pa.large_string()).take(pa.array(codes, mask=codes < 0))


def _inert(texts: pa.Array) -> pa.Array:
    risky = pc.match_substring_regex(texts, f"^{FORMULA_START}")
    if not pc.any(risky).as_py():
        return texts
    number = pc.match_substring_regex(texts, r"^[+-]?\d+(\.\d+)?(e[+-]\d+)?$")
    return pc.if_else(pc.and_not(risky, number), pc.utf8_replace_slice(texts, 0, 0, "'"), texts)


def write_csv(table: pd.DataFrame, file: IO[bytes], for_excel: bool) -> None:
    from pyarrow import csv

    names = _inert(pa.array(table.columns.tolist())).to_pylist()
    if for_excel:
        file.write(codecs.BOM_UTF8)  # without it, Excel garbles accents
    csv.write_csv(pa.table([_inert(_text(table[label])) for label in table.columns], names=names), file)


def _write_xlsx(table: pd.DataFrame, file: IO[bytes]) -> None:
    import xlsxwriter

    within_limit(len(table), EXCEL_ROWS, "rows for an Excel sheet", "Write a CSV file.")
    within_limit(table.shape[1], EXCEL_COLUMNS, "columns for an Excel sheet", "Write a CSV file.")
    packed = io.BytesIO()
    book = xlsxwriter.Workbook(packed, {"in_memory": True})
    sheet = book.add_worksheet()
    bold, as_text = book.add_format({"bold": True}), book.add_format({"num_format": "@"})
    sheet.freeze_panes(1, 0)
    for at, label in enumerate(table.columns):
        column, texts = table[label], _text(table[label])
        texts = pc.if_else(pc.starts_with(texts, "'"), _inert(texts), texts)  # the reader takes one apostrophe off
        longest = max(len(label), pc.max(pc.utf8_length(texts)).as_py() or 0)
        within_limit(longest, EXCEL_CHARACTERS, f"characters in a cell of {label!r}", "Write a CSV file.")
        sheet.set_column(at, at, min(longest + 2, 40))
        sheet.write_string(0, at, label, bold)
        # Excel shows longer numbers, such as phone numbers, in scientific notation, and saves them so.
        numeric = column.dtype.kind in "iuf" and not (column.abs() >= 1e9).any()
        for row, text in enumerate(texts.to_pylist(), 1):
            if text and numeric:
                sheet.write_number(row, at, float(text))
            elif text:
                sheet.write_string(row, at, text, as_text)
    book.close()
    file.write(packed.getbuffer())

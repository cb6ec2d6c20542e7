"""Changes made by hand to a study in the field. Each appends nothing if it has been made already."""

import dataclasses
from typing import Any

import numpy as np
import pandas as pd

from ...analysis.response_rates import STATUSES
from ...checks import within_limit
from ...errors import InputError, some
from ...tables.ids import as_ids, match_ids
from ...tables.read import find_column, is_path, read_table, require_columns
from ..ledger import Transaction
from .books import PENDING, Books
from .roster import MOST_PEOPLE, STRATUM

TABLE_FILES = (".csv", ".tsv", ".txt", ".gz", ".xlsx", ".dta", ".sav")


def named_ids(books: Books, ids: Any) -> pd.Series:
    """Ids given as such, or as a table or file that holds them."""
    if isinstance(ids, pd.DataFrame) or (is_path(ids) and str(ids).lower().endswith(TABLE_FILES)):
        table = read_table(ids, "ids")
        name = "id" if find_column(table, books.id) is None else books.id
        ids = require_columns(table, [name], "ids")[name]
    return as_ids(ids, "ids")


def _invited_rows(books: Books, ids: Any) -> np.ndarray:
    named = named_ids(books, ids)
    rows = books.rows_of(match_ids(named, books.roster.ids, "ids", any_case=True))
    if (rows < 0).any():
        raise InputError(f"These ids were never invited: {some(named[rows < 0])}. Check them against the invitations.")
    return np.unique(rows)


def _people(books: Books, rows: np.ndarray) -> pd.DataFrame:
    person = books.invitations["person"][rows]
    return pd.DataFrame({"id": books.roster.ids.array.take(person), "person": person})


def correct(books: Books, ledger: Transaction, ids: Any, status: str) -> None:
    rows = _invited_rows(books, ids)
    held = books.invitations[rows]
    changed = (held["status"] != STATUSES.index(status)) | (held["by_hand"] != (status != "pending"))
    if changed.any():
        ledger.append("correct", {"status": status}, _people(books, rows[changed]))


def mark_paid(books: Books, ledger: Transaction, ids: Any, units: int | None) -> None:
    rows = _invited_rows(books, ids)
    before = books.invitations["paid"][rows]
    paid = np.maximum(books.earned()[rows], before) if units is None else np.full(len(rows), units)
    if (changed := paid != before).any():
        ledger.append("pay", {}, _people(books, rows[changed]).assign(paid=paid[changed]))


def cancel(books: Books, ledger: Transaction, wave: int) -> None:
    if wave >= books.next_wave:
        raise InputError(f"There is no wave {wave} to cancel: {books.next_wave - 1} have been drawn.")
    rows = books.invitations[books.invitations["wave"] == wave]
    if (rows["status"] != PENDING).any() or rows["paid"].any():
        raise InputError(f"Wave {wave} has outcomes, so it was sent and cannot be cancelled.")
    if wave not in books.cancelled:
        ledger.append("cancel", {"wave": wave})


def extend(books: Books, ledger: Transaction, asked: dict[str, Any]) -> None:
    checked, changes = dataclasses.replace(books.design, **asked), {}
    for name in asked:
        new, now = getattr(checked, name), getattr(books.design, name)
        if now is not None and new > now:
            changes[name] = new
        elif new not in [getattr(design, name) for design in (*books.earlier_designs, books.design)]:
            standing = "unlimited" if now is None else f"{now:,.15g}"
            raise InputError(f"{name} is {standing} and can only be raised; found {new:,.15g}. Give the new total.")
    if changes:
        ledger.append("extend", changes)


def add_people(books: Books, ledger: Transaction, people: pd.DataFrame) -> int:
    ids, roster = people[books.id], books.roster
    found = match_ids(ids, roster.ids, "frame")
    if (moved := (found >= 0) & (roster.stratum[found] != people[STRATUM].to_numpy())).any():
        raise InputError(f"These ids are already on the frame, in another stratum: {some(ids[moved])}. Remove them.")
    new = people[found < 0]
    within_limit(len(roster.ids) + len(new), MOST_PEOPLE, "people on the frame", "Add a random sample of them.")
    if len(new):
        ledger.append("add_people", {}, new)
        refusers = np.flatnonzero(match_ids(new[books.id], books.opted_out, "frame", any_case=True) >= 0)
        if len(refusers):
            gone = {"id": new[books.id].array.take(refusers), "person": len(roster.ids) + refusers}
            ledger.append("opt_out", {}, pd.DataFrame(gone))
    return len(new)


def opt_out(books: Books, ledger: Transaction, ids: Any) -> pd.Series:
    """Returns the ids that are not on the frame."""
    named = named_ids(books, ids).drop_duplicates()
    named = named[~named.isin(books.opted_out)]
    person = match_ids(named, books.roster.ids, "ids", any_case=True)
    if len(named):
        ledger.append("opt_out", {}, pd.DataFrame({"id": named.array, "person": person}))
    return named[person < 0]

"""Decides what an export changes. The decision goes in the ledger with it, so history never depends on later rules."""

import hashlib
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ...analysis.response_rates import status_codes
from ...errors import InputError, some
from ...money import UNIT, to_units
from ...tables.ids import match_ids
from .books import COMPLETE, PARTIAL, PENDING, REJECTED, UNKNOWN, Books

OWN_COLUMNS = ["id", "status", "date", "paid", ".person", ".status", ".paid", ".applied", ".by_hand"]


@dataclass(frozen=True, repr=False)
class Receipt:
    """What ``record`` did.

    Attributes:
        rows: The people in the export.
        changed: How many of their statuses changed.
        new_completes: How many of those became complete.
        kept: The ids whose new status was passed over for a correction, a newer export or an earlier complete.
        unmatched: The ids that were never invited. They are kept in the ledger, and neither counted nor paid.
        as_of: When the export was taken.
    """

    rows: int
    changed: int
    new_completes: int
    kept: list[str]
    unmatched: list[str]
    as_of: pd.Timestamp

    def __repr__(self) -> str:
        lines = [
            f"Read {self.rows:,} outcomes as of {self.as_of:%Y-%m-%d %H:%M}: {self.changed:,} changed,"
            f" with {self.new_completes:,} new completes."
        ]
        lines += [f"Kept a correction or a better record for {some(self.kept)}."] if self.kept else []
        lines += [f"Never invited, so not counted: {some(self.unmatched)}."] if self.unmatched else []
        return "\n".join(lines)


def fingerprint(outcomes: pd.DataFrame) -> str:
    """The same for the same rows in any order."""
    columns = sorted(outcomes.columns)
    as_text = {name: "str" for name in columns if outcomes[name].dtype == object}
    rows = np.sort(
        pd.util.hash_pandas_object(outcomes[columns].astype(as_text), index=False, categorize=False).to_numpy()
    )
    return hashlib.sha256(repr(columns).encode() + rows.tobytes()).hexdigest()


def review(
    books: Books, outcomes: pd.DataFrame, as_of: pd.Timestamp | None, now: pd.Timestamp
) -> tuple[Receipt, dict[str, Any] | None, pd.DataFrame]:
    """The receipt, and the ledger's details and table; no details if this export is already there."""
    person = match_ids(outcomes["id"], books.roster.ids, "outcomes", any_case=True)
    status, date = status_codes(outcomes["status"], "status"), outcomes["date"].to_numpy("M8[us]")
    rows = books.rows_of(person)
    invited, ids = rows >= 0, outcomes["id"]
    held = books.invitations[rows] if len(books.invitations) else np.zeros(len(rows), books.invitations.dtype)
    # One person under two spellings of an id counts once, by their best status.
    order = np.argsort(status, kind="stable")
    invited_once = invited.copy()
    invited_once[order] &= ~pd.Index(rows[order]).duplicated()

    mark = fingerprint(outcomes)
    earlier = [entry.details for entry in books.exports]
    repeats = [pd.Timestamp(details["as_of"]) for details in earlier if details["fingerprint"] == mark]
    undated = as_of is None and np.isnat(date).all()
    if as_of is None:
        as_of = max(repeats) if repeats else now if undated else outcomes["date"].max()
    # Without any date, a table is the latest word.
    rank = max([as_of, *(pd.Timestamp(details["rank"]) for details in earlier if undated)])

    was_complete, silent = held["status"] == COMPLETE, np.isin(status, (PENDING, UNKNOWN))
    undoes = was_complete & (status != COMPLETE) & ~silent
    # Platforms give dates and answers. A bare status that takes a complete back is a correction.
    bare = np.isnat(date) | (outcomes.columns.isin(OWN_COLUMNS).all() & (status != PARTIAL))
    by_hand = (status == REJECTED) | (undoes & bare)
    # Otherwise the first complete stands against the same person's other attempts.
    another_attempt = was_complete & ~by_hand & ((date > held["date"]) | (undoes & (date != held["date"])))
    newest = ~(held["as_of"] > rank.to_datetime64())
    allowed = (newest | (status == REJECTED)) & ~held["by_hand"] & ~another_attempt & ~(was_complete & silent)
    applied = invited_once & allowed & (as_of not in repeats)

    differs = invited_once & (status != held["status"])
    changed = applied & differs
    kept, unmatched = ids[differs & ~allowed].tolist(), ids[~invited].tolist()
    receipt = Receipt(len(ids), int(changed.sum()), int((changed & (status == COMPLETE)).sum()), kept, unmatched, as_of)
    if as_of in repeats:
        return receipt, None, outcomes
    # A list of corrections says nothing about who else has responded, so it closes nobody's window.
    export = not (undated and len(ids) and by_hand.all())
    details = {"as_of": as_of.isoformat(), "rank": rank.isoformat(), "export": export, "fingerprint": mark}
    decided = {
        ".person": person,
        ".status": status.astype(np.int8),
        ".paid": _paid(books, outcomes, rows),
        ".applied": applied,
        ".by_hand": by_hand,
    }
    return receipt, details | {"rows": len(ids), "changed": receipt.changed}, outcomes.assign(date=date, **decided)


def _paid(books: Books, outcomes: pd.DataFrame, rows: np.ndarray) -> np.ndarray:
    """``paid`` is an amount, or yes for the amount promised."""
    if "paid" not in outcomes:
        return np.zeros(len(rows), np.int64)
    paid = outcomes["paid"]
    promised = np.r_[books.price("promised"), 0][rows]
    if pd.api.types.is_bool_dtype(paid):
        return promised * paid.fillna(False).to_numpy(bool)
    amounts, position = np.unique(paid.fillna(0).to_numpy(float), return_inverse=True)
    if amounts.max(initial=0) == 1 and np.isin(amounts, (0, 1)).all() and (promised[paid == 1] > UNIT).any():
        raise InputError("paid holds only 0 and 1, which could be dollars or no and yes. Write amounts, or yes and no.")
    return np.array([to_units(amount, "paid") for amount in amounts.tolist()], np.int64)[position]


def answers_of(books: Books) -> pd.DataFrame:
    """The latest answers, indexed by person. An export that lacks a question leaves its earlier answer alone."""
    found: dict[str, list[pd.Series]] = {}
    for entry in reversed(books.exports):
        table = entry.table()
        table = table[table[".applied"]].set_index(".person")
        for name in table.columns.difference(OWN_COLUMNS, sort=False):
            pieces = found.setdefault(name, [])
            fresh = table[name]
            for piece in pieces:
                fresh = fresh[~fresh.index.isin(piece.index)]
            if len(fresh) or not pieces:
                pieces.append(fresh)
    return pd.DataFrame({name: pd.concat([x for x in pieces if len(x)] or pieces) for name, pieces in found.items()})

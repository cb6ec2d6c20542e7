"""Checks a table of outcomes against an experiment's books, and says what is new in it."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from ..analysis.arms import checked_outcomes, is_yes_no
from ..checks import whole, within_limit
from ..design.pilot import MAX_PEOPLE
from ..errors import InputError, some
from ..tables.cells import row_number
from ..tables.ids import as_ids, match_ids
from ..tables.read import find_column, read_table, require_columns
from ..tables.values import as_numbers, match_levels
from .experiment_books import Books

DRAWS = 1_000_000  # cut-points divide the whole numbers from 1 to this


class News(NamedTuple):
    """The tables of the ``enrol`` and ``record`` entries; either may be absent."""

    enrolled: pa.Table | None
    outcomes: pa.Table | None


def read_pilot_outcomes(source: Any, id: str | None, outcome: str) -> pd.DataFrame:
    """A table with the columns ``id`` and ``outcome``, and whatever else the source holds."""
    table = require_columns(read_table(source, "outcomes"), [id or "id", outcome], "outcomes")
    within_limit(len(table), MAX_PEOPLE, "rows of outcomes", "Record them in parts.")
    return table


def find_news(books: Books, table: pd.DataFrame, id: str, outcome: str, batch: Any, correct: bool) -> News:
    """Raise on anything doubtful, before a single row is kept."""
    values = checked_outcomes(table[outcome], outcome)
    arm_column = find_column(table, "arm")
    stated = np.zeros(len(table), bool) if arm_column is None else _filled(table[arm_column])
    if not (useful := stated | ~np.isnan(values)).all():  # the others left before there was anything to record
        table, values, stated = table[useful], values[useful], stated[useful]
    column = table[id]

    def refuse(faulty: np.ndarray, problem: Callable[[int], str]) -> None:
        if faulty.any():
            at = int(faulty.argmax())
            others = f" The same goes for {faulty.sum() - 1:,} more." if faulty.sum() > 1 else ""
            raise InputError(f"In row {row_number(column, at):,} of outcomes, {ids[at]!r} {problem(at)}{others}")

    text = as_ids(column, id)
    ids = text.tolist()
    who = books.find(ids)
    if (who < 0).any() and books.ids:
        who = match_ids(text, pd.Series(books.ids, dtype="str"), "outcomes")
    new = who < 0
    arm = np.full(len(ids), -1)
    if stated.any():
        arm[stated] = match_levels(table[arm_column][stated], books.design.arms, "arm")
    hint = "If cut-points assigned this person, add the column arm." if books.handouts else "Check the ids."
    refuse(new & ~(stated & bool(books.handouts)), lambda _: f"was never assigned. {hint}")

    enrolled, arms = None, books.design.arms
    assigned = np.empty(len(ids), np.int64)
    assigned[~new] = books.people["arm"][who[~new]]
    if new.any():
        number = _batches(books, table, batch, new, refuse)
        refuse(_off_the_cuts(books, table, number, arm, new), lambda at: _wrong_draw(books, number[at], arm[at]))
        codes, distinct = pd.factorize(text[new])
        first = np.flatnonzero(new)[np.unique(codes, return_index=True)[1]]
        within_limit(len(books.ids) + len(first), MAX_PEOPLE, "people", "Start another experiment.")
        who[new], assigned[new] = len(books.ids) + codes, arm[first][codes]
        enrolled = pa.table(
            {"id": distinct.tolist(), "arm": arm[first].astype(np.int32), "batch": number[first].astype(np.int32)}
        )
    refuse(stated & (arm != assigned), lambda at: f"has the arm {arms[arm[at]]!r}, but got {arms[assigned[at]]!r}.")

    answered = np.flatnonzero(~np.isnan(values))
    _, first, group = np.unique(who[answered], return_index=True, return_inverse=True)
    fresh, clash = np.zeros(len(ids), bool), np.zeros(len(ids), bool)
    fresh[answered[first]], clash[answered] = True, values[answered] != values[answered[first]][group]
    refuse(clash, lambda _: "appears again with a different outcome. Keep the row that is right.")

    before = np.full(len(ids), np.nan)
    before[~new] = books.people["outcome"][who[~new]]
    fresh &= values != before
    if not correct:
        for at in np.flatnonzero(fresh & ~np.isnan(before)).tolist():
            fresh[at] = (who[at], values[at]) not in books.superseded  # an old export never undoes a correction
        remedy = "To replace it, record with correct=True."
        refuse(fresh & ~np.isnan(before), lambda at: f"has {values[at]:g}, but {before[at]:g} is recorded. {remedy}")
    if not fresh.any():
        return News(enrolled, None)
    stored = [ids[at] if new[at] else books.ids[who[at]] for at in np.flatnonzero(fresh).tolist()]
    return News(enrolled, pa.table({"id": pa.array(stored, pa.string()), "outcome": values[fresh]}))


def first_numeric(outcomes: pa.Table) -> str | None:
    """The first outcome that is not yes/no, described for a message."""
    values = outcomes["outcome"].to_numpy()
    if is_yes_no(values):
        return None
    at = int(((values != 0) & (values != 1)).argmax())
    return f"{outcomes['id'][at].as_py()!r} has the outcome {values[at]:g}"


def whole_draws(probability: np.ndarray) -> np.ndarray:
    """How many of the draws each arm gets. No arm that has a chance loses it to rounding."""
    draws = np.ceil(probability * DRAWS - 1e-6).astype(np.int64)
    draws[draws.argmax()] += DRAWS - draws.sum()
    return draws


def _filled(column: pd.Series) -> np.ndarray:
    return (column.notna() & (column.astype("str").str.strip() != "")).to_numpy()


def _batches(books: Books, table: pd.DataFrame, batch: Any, new: np.ndarray, refuse: Any) -> np.ndarray:
    """The batch whose cut-points each new person faced."""
    known, column = list(books.handouts), find_column(table, "batch")
    number = np.full(len(table), np.nan)
    if column is not None:
        number[new] = as_numbers(table[column][new], "batch")
    if batch is not None or len(known) == 1:
        number[np.isnan(number)] = known[0] if batch is None else whole(batch, "batch", 1)
    remedy = "Add the column batch, or pass batch= if all the new people are from one."
    refuse(new & np.isnan(number), lambda _: f"could be from any of the batches {some(known)}. {remedy}")
    refuse(new & ~np.isin(number, known), lambda at: f"is in batch {number[at]:g}, but cut-points exist for {known}.")
    return np.where(new, number, known[0]).astype(np.int64)


def _off_the_cuts(books: Books, table: pd.DataFrame, batch: np.ndarray, arm: np.ndarray, new: np.ndarray) -> np.ndarray:
    """Who got an arm that their batch's cut-points could not have given them."""
    faulty = new & (books.probabilities[batch - 1, arm] == 0)
    if (column := find_column(table, "draw")) is not None:
        draw, rows, arms = as_numbers(table[column][new], "draw", counts=True), batch[new] - 1, arm[new]
        draws = np.rint(books.probabilities * DRAWS)
        upper = draws.cumsum(axis=1)[rows, arms]
        faulty[new] |= (draw > upper) | (draw <= upper - draws[rows, arms])
    return faulty


def _wrong_draw(books: Books, batch: int, arm: int) -> str:
    cause = "its probability was zero" if books.probabilities[batch - 1, arm] == 0 else "the draw belongs to another"
    return f"has the arm {books.design.arms[arm]!r}, but in batch {batch} {cause}. Check the survey flow and the batch."

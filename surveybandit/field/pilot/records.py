"""Checks a table of outcomes against an experiment's books, and says what is new in it."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from ...analysis.arms import checked_outcomes, is_yes_no
from ...checks import whole, within_limit
from ...design.pilot import MAX_PEOPLE
from ...errors import InputError, some
from ...files.outcomes import read_outcomes
from ...files.platforms import recognise
from ...tables.cells import row_number
from ...tables.ids import as_ids, match_ids
from ...tables.read import as_grid, find_column, is_path, read_grid, read_table, require_columns
from ...tables.values import as_numbers, level_key, match_levels
from .books import Books

DRAWS = 1_000_000  # cut-points divide the whole numbers from 1 to this


class Returns(NamedTuple):
    """What came back from the field: the table, its column of ids, and each row's outcome or NaN."""

    table: pd.DataFrame
    id: str
    outcome: np.ndarray


class News(NamedTuple):
    """The tables of the ``enrol`` and ``record`` entries; either may be absent."""

    enrolled: pa.Table | None
    outcomes: pa.Table | None


def read_pilot_outcomes(source: Any, id: str | None, outcome: str) -> Returns:
    """A plain table or a platform's export. Rejected and ineligible responses have no outcome."""
    name = "outcomes"
    table = None if is_path(source) else read_table(source, name)
    grid = read_grid(source, name) if table is None else as_grid(table)
    if export := recognise(grid, name):
        table, id = read_outcomes(export.table, id, complete=True if export.status is None else None), None
    elif table is None:
        table = grid.named(name)
    within_limit(len(table), MAX_PEOPLE, "rows of outcomes", "Record them in parts.")
    status = table.get("status")
    if status is not None and level_key(outcome) == "finished" and find_column(table, outcome) is None:
        table = table.assign(**{outcome: (status == "complete").astype(float).mask(status == "pending")})
    table = require_columns(table, [id or "id", outcome], name)
    values = checked_outcomes(table[outcome], outcome)
    if status is not None:
        values[status.isin(["rejected", "ineligible"])] = np.nan
    return Returns(table, id or "id", values)


def find_news(books: Books, returns: Returns, batch: Any, correct: bool) -> News:
    """Raise on anything doubtful, before a single row is kept."""
    table, id, values = returns
    arm_column = find_column(table, "arm")
    stated = np.zeros(len(table), bool) if arm_column is None else _filled(table[arm_column])
    useful = stated | ~np.isnan(values)
    if arm_column is not None and books.handouts:  # a stranger with no arm or success left before the draw
        unsure = useful & ~stated & (values == 0)
        useful[unsure] = books.find(as_ids(table[id][unsure], id).tolist()) >= 0
    if not useful.all():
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

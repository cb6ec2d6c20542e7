"""The tables and summaries that an experiment shows of its books."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from ...kernels.pilot_rules import ASSIGNED, COUNT
from ...money import UNIT, format_money
from .books import Books
from .records import DRAWS


@dataclass(frozen=True, repr=False)
class ExperimentStatus:
    """Where an experiment stands. Without costs, the amounts count people.

    Attributes:
        budget: The limit, or ``None``.
        spent: The cost of everyone assigned.
        reserved: What is held back for the unfilled places of cut-point batches.
        available: What is left for new batches, or ``None`` without a budget.
        batches: The number of batches so far.
        assigned: The people assigned.
        recorded: Those with an outcome.
        pending: Those without one, whom the estimates leave out.
        arms: A row an arm: ``arm``, ``cost``, ``assigned``, ``recorded``, ``pending`` and ``spent``.
        summary: The same in words.
    """

    budget: float | None
    spent: float
    reserved: float
    available: float | None
    batches: int
    assigned: int
    recorded: int
    pending: int
    arms: pd.DataFrame = field(compare=False)
    summary: str

    def __repr__(self) -> str:
        return f"{self.summary}\n{self.arms.to_string(index=False, max_rows=30)}"


def money_text(books: Books) -> str:
    def amount(units: int) -> str:
        return format_money(units / UNIT) if books.design.costs else f"{units / UNIT:,.15g}"

    limit = "" if books.budget is None else f" of {amount(books.budget)}"
    held = f", {amount(books.reserved)} held back" if books.reserved else ""
    return f"{amount(books.spent)}{limit} {'spent' if books.design.costs else 'places used'}{held}"


def status_of(books: Books) -> ExperimentStatus:
    assigned, recorded = books.tally[[ASSIGNED, COUNT]].astype(np.int64)
    units, people, known = books.design.units, len(books.ids), int(recorded.sum())
    arms = {
        "arm": books.design.arms,
        "cost": [cost / UNIT for cost in units],
        "assigned": assigned,
        "recorded": recorded,
        "pending": assigned - recorded,
        "spent": [count * cost / UNIT for count, cost in zip(assigned.tolist(), units, strict=True)],
    }
    return ExperimentStatus(
        budget=None if books.budget is None else books.budget / UNIT,
        spent=books.spent / UNIT,
        reserved=books.reserved / UNIT,
        available=None if books.available is None else books.available / UNIT,
        batches=books.batches,
        assigned=people,
        recorded=known,
        pending=people - known,
        arms=pd.DataFrame(arms),
        summary=f"Batches: {books.batches:,}. People: {people:,} assigned, {known:,} with an outcome,"
        f" {people - known:,} pending. So far: {money_text(books)}.",
    )


def assignment_table(books: Books, who: np.ndarray) -> dict[str, Any]:
    arm, batch = books.people["arm"][who], books.people["batch"][who]
    return {"arm": books.labels(arm), "probability": books.probabilities[batch - 1, arm], "batch": batch}


def batch_table(books: Books) -> pd.DataFrame:
    people, arms = books.people, len(books.design.arms)
    cell, cells = (people["batch"] - 1) * arms + people["arm"], np.arange(books.batches * arms)
    return pd.DataFrame(
        {
            "batch": cells // arms + 1,
            "arm": books.labels(cells % arms),
            "probability": books.probabilities.ravel(),
            "assigned": np.bincount(cell, minlength=len(cells)),
            "recorded": np.bincount(cell[~np.isnan(people["outcome"])], minlength=len(cells)),
        }
    )


def cut_point_table(books: Books, batch: int) -> pd.DataFrame:
    probability = books.probabilities[batch - 1]
    draws = np.rint(probability * DRAWS).astype(np.int64)
    upper = draws.cumsum()
    return pd.DataFrame(
        {
            "batch": batch,
            "arm": books.design.arms,
            "probability": probability,
            "cumulative": upper / DRAWS,
            "draw_from": upper - draws + 1,
            "draw_to": upper,
            "quota": books.handouts[batch].quota,
        }
    )

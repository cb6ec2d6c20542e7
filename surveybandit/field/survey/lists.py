"""The tables of people that a study hands back."""

import numpy as np
import pandas as pd

from ...analysis.response_rates import STATUSES
from ...money import UNIT
from .books import Books


def terms(books: Books) -> pd.DataFrame:
    """What each invitation offered, and with what chance."""
    rows = books.invitations
    return pd.DataFrame(
        {
            "wave": rows["wave"],
            "offer": pd.array(books.setting.labels, "str").take(rows["offer"]),
            "prepaid": books.price("prepaid") / UNIT,
            "promised": books.price("promised") / UNIT,
            "p_select": rows["p_select"],
            "p_offer": rows["p_offer"],
        }
    )


def outcomes(books: Books) -> pd.DataFrame:
    """``terms``, and what became of each invitation."""
    rows = books.invitations
    status = pd.array(STATUSES, "str").take(books.statuses())
    return terms(books).assign(sent=books.of_wave("date"), status=status, date=rows["date"], paid=rows["paid"] / UNIT)


def strata(books: Books) -> pd.DataFrame:
    """Each invitation's stratum, under the targets' labels."""
    return books.setting.cells.iloc[books.invitations["stratum"]].reset_index(drop=True)


def with_people(books: Books, table: pd.DataFrame, chosen: np.ndarray, *, with_id: bool = True) -> pd.DataFrame:
    """The frame's columns beside ``table``, for the chosen invitations. One whose name is taken is renamed."""
    people = books.roster.rows(books.invitations["person"][chosen])
    needs_id = with_id and books.id != "id"
    ids = people[books.id]
    taken = {*table.columns, *["id"] * needs_id}
    names = {}
    for name in taken.intersection(people.columns):
        names[name] = f"frame_{name}"
        while names[name] in people:
            names[name] = f"frame_{names[name]}"
    front = [ids.rename("id")] if needs_id else []
    return pd.concat([*front, people.rename(columns=names), table[chosen].reset_index(drop=True)], axis=1)


def payments(books: Books) -> pd.DataFrame:
    owed = books.earned() - books.invitations["paid"]
    table = outcomes(books)[["wave", "offer", "date", "promised", "paid"]].assign(owed=owed / UNIT)
    return with_people(books, table, owed > 0)

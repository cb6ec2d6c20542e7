"""From the books to the next wave."""

from typing import Any

import numpy as np
import pandas as pd

from ...money import UNIT
from ...waves.reserve import risk_of_wave
from ...waves.tally import OpenWave, Tally
from ...waves.wave import Outlook
from .books import COMPLETE, DAY, Books
from .roster import draw

DEEPEST_DEBT = -(2**62)


def total(units: np.ndarray) -> int:
    """An exact sum, however large."""
    high, low = np.divmod(units, 2**31)
    return int(high.sum()) * 2**31 + int(low.sum())


def tally_of(books: Books, candidates: np.ndarray) -> Tally:
    setting, rows = books.setting, books.invitations
    numbers = np.array(list(books.waves), np.int64)
    position, complete = np.searchsorted(numbers, rows["wave"]), rows["status"] == COMPLETE
    treatment = setting.treatments[0][setting.prices.row(rows["wave"]), rows["offer"]]

    def count(chosen: np.ndarray | slice, column: np.ndarray, columns: int) -> np.ndarray:
        cell = rows["stratum"][chosen] * columns + column[chosen]
        return np.bincount(cell, minlength=setting.strata * columns).reshape(1, setting.strata, columns)

    waiting, treatments = books.may_yet_respond(), len(setting.treatments[1])
    delay, wave_of_complete = rows["delay"][complete], position[complete]
    return Tally(
        setting,
        invited=count(slice(None), treatment, treatments),
        completes=count(complete, treatment, treatments),
        people=np.bincount(books.roster.stratum[candidates], minlength=setting.strata)[None],
        money=np.array([max((setting.budget or 0) - total(books.spending()), DEEPEST_DEBT)]),
        waves=numbers,
        ages=np.array([(wave.watched_until - wave.date) / DAY for wave in books.waves.values()]),
        open_waves={
            int(wave): OpenWave(
                *(count(x & (position == wave), rows["offer"], setting.offers) for x in (waiting, complete))
            )
            for wave in np.unique(position[waiting])
        },
        arrived_by=lambda days: np.bincount(wave_of_complete[delay < days], minlength=len(numbers))[None],
    )


def next_risk(books: Books) -> float:
    return risk_of_wave(books.design.overspend_risk - sum(wave.risk for wave in books.waves.values()), books.waves_left)


def next_wave(books: Books, cap: int | None) -> tuple[dict[str, Any], pd.DataFrame]:
    """The ledger's details and table for the next wave."""
    wave, risk = books.next_wave, next_risk(books)
    seed = [books.seed, wave]
    rng, (people, sizes) = np.random.default_rng(seed), books.candidates()
    outlook = Outlook(books.strategy, tally_of(books, people), risk)
    counts = outlook.wave(wave, books.waves_left, rng, np.inf if cap is None else cap)[0]
    drawn = draw(books.roster.stratum[people], counts, rng)
    person, size = people[drawn["candidate"]], sizes[drawn["candidate"]]
    table = {
        "id": books.roster.ids.array.take(person),
        "person": person,
        "stratum": drawn["stratum"].to_numpy(),
        "offer": drawn["offer"].to_numpy(),
        "household_size": size,
        "p_select": drawn["p_stratum"].to_numpy() / size,
        "p_offer": drawn["p_offer"].to_numpy(),
    }
    return {"wave": wave, "seed": seed, "risk": risk, "cap": cap, "invited": len(person)}, pd.DataFrame(table)


def evidence(books: Books) -> pd.DataFrame:
    """Trials and completes by stratum and incentive."""
    setting, tally = books.setting, tally_of(books, np.zeros(0, np.int64))
    table = setting.cells.iloc[np.repeat(np.arange(setting.strata), tally.invited.shape[2])].assign(
        prepaid=setting.by_treatment(setting.prices.prepaid).ravel() / UNIT,
        promised=setting.by_treatment(setting.prices.promised).ravel() / UNIT,
        invited=tally.trials.ravel(),
        completes=tally.completes.ravel(),
    )
    return table[table["invited"] > 0]

"""A study's state, as its ledger's entries build it up."""

import dataclasses
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ...analysis.response_rates import STATUSES
from ...design.costs import with_fee
from ...design.design import Design
from ...design.setting import Setting
from ...policies.base import policy_from_json
from ...waves.wave import Strategy
from ..ledger import Entry
from .roster import Roster

COMPLETE, PARTIAL, REJECTED, UNKNOWN, PENDING = map(
    STATUSES.index, ("complete", "partial", "rejected", "unknown", "pending")
)
NEVER = np.datetime64("NaT", "us")
DAY = np.timedelta64(1, "D")

# A row an invitation. From status onwards, the columns change as outcomes come in.
INVITATION = np.dtype(
    [
        *((name, np.int64) for name in ("person", "wave", "stratum", "offer", "household_size")),
        *((name, float) for name in ("p_select", "p_offer")),
        ("status", np.int8),
        ("date", "M8[us]"),
        ("as_of", "M8[us]"),  # of the export that the status came from
        ("by_hand", bool),
        ("delay", float),  # days to respond
        ("paid", np.int64),
    ]
)


@dataclasses.dataclass
class Wave:
    date: np.datetime64
    risk: float
    watched_until: np.datetime64  # the latest export recorded since it was sent
    drawn: np.ndarray  # by stratum, the share of the candidates that it took


class Books:
    """Changed only by ``apply``."""

    def __init__(self, settings: dict[str, Any], first: Entry, seed: int) -> None:
        self.design, self.policy = Design.from_json(settings["design"]), policy_from_json(settings["policy"])
        self.id, self.household, self.recode = settings["id"], settings["household"], settings["recode"]
        self.seed = seed
        self.roster = Roster([first.arrow()], [1], self.id, seed)
        self.invitations = np.zeros(0, INVITATION)
        self.waves: dict[int, Wave] = {}
        self.cancelled: set[int] = set()
        self.earlier_designs: list[Design] = []
        self.opted_out = pd.Series([], dtype="str")
        self.opted_out_people = np.zeros(0, np.int64)
        self.volunteers = np.zeros(0, np.int64)  # people on the frame who answered without being invited
        self.unmatched: dict[str, None] = {}
        self.exports: list[Entry] = []

    @cached_property
    def strategy(self) -> Strategy:
        listed = np.bincount(self.roster.stratum, minlength=len(self.design._strata()))
        return Strategy(self.policy, Setting(self.design, listed))

    @property
    def setting(self) -> Setting:
        return self.strategy.setting

    @property
    def next_wave(self) -> int:
        return len(self.waves) + len(self.cancelled) + 1

    @property
    def waves_left(self) -> int:
        return (self.design.waves or 0) - len(self.waves)

    def rows_of(self, people: np.ndarray) -> np.ndarray:
        """Each person's row among the invitations, or -1."""
        return pd.Index(self.invitations["person"]).get_indexer(people)

    def candidates(self) -> tuple[np.ndarray, np.ndarray]:
        barred = (self.setting.share == 0)[self.roster.stratum]
        barred[self.opted_out_people] = True
        return self.roster.candidates(barred, np.r_[self.invitations["person"], self.volunteers])

    def of_wave(self, field: str, dtype: Any = "M8[us]") -> np.ndarray:
        """A wave's attribute, for each invitation."""
        values = np.zeros(self.next_wave, dtype)
        values[list(self.waves)] = [getattr(wave, field) for wave in self.waves.values()]
        return values[self.invitations["wave"]]

    def price(self, kind: str) -> np.ndarray:
        """One of the ``Prices``, for each invitation."""
        prices, rows = self.setting.prices, self.invitations
        return getattr(prices, kind)[prices.row(rows["wave"]), rows["stratum"], rows["offer"]]

    def in_window(self) -> np.ndarray:
        return (self.of_wave("watched_until") - self.of_wave("date")) / DAY < self.design.response_days

    def may_yet_respond(self) -> np.ndarray:
        return self.in_window() & np.isin(self.invitations["status"], (PENDING, UNKNOWN, PARTIAL))

    def statuses(self) -> np.ndarray:
        status = self.invitations["status"]
        return np.where((status == PENDING) & ~self.in_window(), UNKNOWN, status)

    def earned(self) -> np.ndarray:
        """The promise that each person has earned, without the fee."""
        return self.price("promised") * (self.invitations["status"] == COMPLETE)

    def spending(self) -> np.ndarray:
        """What each invitation has cost. Money paid beyond what was earned is gone too."""
        paid, cost = self.invitations["paid"], self.price("on_completion") * (self.invitations["status"] == COMPLETE)
        extra = np.flatnonzero(paid > self.earned())
        cost[extra] = list(map(with_fee, paid[extra].tolist(), self.price("fee")[extra].tolist()))
        return cost + self.price("upfront")

    def apply(self, entry: Entry) -> None:
        getattr(self, f"_{entry.action}")(entry, **entry.details)

    def _invite(self, entry: Entry, wave: int, date: str, risk: float, **_: Any) -> None:
        table = entry.arrow()
        rows = np.zeros(len(table), INVITATION)
        for name in ("person", "stratum", "offer", "household_size", "p_select", "p_offer"):
            rows[name] = table[name].to_numpy()
        rows["wave"], rows["status"], rows["date"], rows["as_of"], rows["delay"] = wave, PENDING, NEVER, NEVER, np.nan
        drawn = np.zeros(self.setting.strata)
        drawn[rows["stratum"]] = rows["p_select"] * rows["household_size"]
        self.waves[wave] = Wave(np.datetime64(date, "us"), risk, np.datetime64(date, "us"), drawn)
        self.invitations = np.concatenate([self.invitations, rows])

    def _cancel(self, entry: Entry, wave: int) -> None:
        del self.waves[wave]
        self.cancelled.add(wave)
        self.invitations = self.invitations[self.invitations["wave"] != wave]

    def _record(self, entry: Entry, as_of: str, rank: str, export: bool, **_: Any) -> None:
        table, book, taken = entry.arrow(), self.invitations, np.datetime64(as_of, "us")
        person, status, date, paid, applied, by_hand = (
            table[name].to_numpy() for name in (".person", ".status", "date", ".paid", ".applied", ".by_hand")
        )
        rows = self.rows_of(person)
        np.maximum.at(book["paid"], rows[rows >= 0], paid[rows >= 0])
        self.unmatched |= dict.fromkeys(table["id"].filter(rows < 0).to_pylist())
        self.volunteers = np.union1d(self.volunteers, person[(rows < 0) & (person >= 0) & (status <= PARTIAL)])

        rows, status, date = rows[applied], status[applied], date[applied]
        sent, before = self.of_wave("date")[rows], self.of_wave("watched_until")[rows]
        # An undated response came some time since the export before; such responses are spread evenly over that time.
        guess = (before - sent) / DAY + (rows * 0.6180339887 % 1) * ((taken - before) / DAY)
        known = np.where(book["status"][rows] == COMPLETE, book["delay"][rows], guess)
        book["delay"][rows] = np.maximum(np.where(np.isnat(date), known, (date - sent) / DAY), 0)
        book["date"][rows] = np.where(np.isnat(date), book["date"][rows], date)
        book["status"][rows], book["by_hand"][rows], book["as_of"][rows] = status, by_hand[applied], np.datetime64(rank)
        for wave in self.waves.values() if export else ():
            wave.watched_until = max(wave.watched_until, taken)
        self.exports.append(entry)

    def _correct(self, entry: Entry, status: str) -> None:
        rows = self.rows_of(entry.arrow()["person"].to_numpy())
        self.invitations["status"][rows] = STATUSES.index(status)
        self.invitations["by_hand"][rows] = status != "pending"

    def _pay(self, entry: Entry) -> None:
        table = entry.arrow()
        self.invitations["paid"][self.rows_of(table["person"].to_numpy())] = table["paid"].to_numpy()

    def _opt_out(self, entry: Entry) -> None:
        table = entry.table()
        self.opted_out = pd.concat([self.opted_out, table["id"]], ignore_index=True)
        self.opted_out_people = np.union1d(self.opted_out_people, table["person"][table["person"] >= 0])

    def _add_people(self, entry: Entry) -> None:
        old = self.roster
        self.roster = Roster([*old.parts, entry.arrow()], [*old.first_wave, self.next_wave], self.id, self.seed)
        self.__dict__.pop("strategy", None)

    def _extend(self, entry: Entry, **changes: Any) -> None:
        self.earlier_designs.append(self.design)
        self.design = dataclasses.replace(self.design, **changes)
        self.__dict__.pop("strategy", None)

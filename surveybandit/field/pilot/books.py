"""An experiment's state, as a replay of the entries listed in docs/pilot.md. Nothing here draws at random."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ...analysis.arms import Log, is_yes_no
from ...design.pilot import PilotDesign
from ...kernels.pilot_rules import ASSIGNED, add_outcomes
from ..ledger import Entry

_PERSON = np.dtype([("arm", np.int64), ("batch", np.int64), ("outcome", float), ("known_after", np.int64)])


@dataclass
class Handout:
    """A batch that a survey platform assigns, by cut-points."""

    size: int
    quota: int
    enrolled: int = 0
    closed: bool = False

    @property
    def places(self) -> int:
        return 0 if self.closed else max(self.quota - self.enrolled, 0)


class Books:
    """Who got which arm, with what chances, at what cost and with what outcome. Batches count from 1."""

    def __init__(self, design: PilotDesign, budget: int | None) -> None:
        self.design, self.budget = design, budget
        self.ids: list[str] = []
        self.positions: dict[str, int] = {}
        self.handouts: dict[int, Handout] = {}
        self.superseded: set[tuple[int, float]] = set()  # outcomes that were corrected, by person
        self.tally = np.zeros((4, len(design.arms)))
        self.binary, self.spent, self.batches = True, 0, 0
        self._people, self._probabilities = np.empty(0, _PERSON), np.empty((0, len(design.arms)))

    @property
    def people(self) -> np.ndarray:
        return self._people[: len(self.ids)]

    @property
    def probabilities(self) -> np.ndarray:
        """A row a batch."""
        return self._probabilities[: self.batches]

    @cached_property
    def dearest(self) -> int:
        return max(self.design.units)

    @property
    def reserved(self) -> int:
        return self.dearest * sum(handout.places for handout in self.handouts.values())

    @property
    def available(self) -> int | None:
        return None if self.budget is None else max(self.budget - self.spent - self.reserved, 0)

    def find(self, ids: list[str]) -> np.ndarray:
        """Each id's position among the people, or -1."""
        return np.array([self.positions.get(person, -1) for person in ids], np.int64)

    def labels(self, arm: np.ndarray) -> pd.api.extensions.ExtensionArray:
        return self._labels.take(arm)

    @cached_property
    def _labels(self) -> pd.api.extensions.ExtensionArray:
        return pd.array(self.design.arms, dtype="str")

    def log(self) -> Log:
        """The people who have an outcome."""
        people = self.people[~np.isnan(self.people["outcome"])]
        if self.handouts:
            people = people[np.argsort(people["batch"], kind="stable")]
        known_from = np.searchsorted(people["batch"], people["known_after"], side="right")
        return Log(people["arm"].copy(), people["outcome"].copy(), people["batch"] - 1, self.probabilities, known_from)

    def apply(self, entry: Entry) -> None:
        details = entry.details
        if entry.action in ("assign", "cut_points"):
            self._probabilities = _with_room(self._probabilities, self.batches + 1)
            self._probabilities[self.batches] = details["probabilities"]
            self.batches += 1
        if entry.action == "cut_points":
            self.handouts[self.batches] = Handout(details["size"], details["quota"])
        elif entry.action == "close":
            self.handouts[details["batch"]].closed = True
        else:
            table = entry.arrow()
            ids = table["id"].to_pylist()
            if entry.action == "record":
                self._record(self.find(ids), np.array(table["outcome"]))
            elif entry.action == "assign":
                self._add(ids, table["arm"].to_numpy(), self.batches)
            else:
                batch = table["batch"].to_numpy()
                self._add(ids, table["arm"].to_numpy(), batch)
                for number, count in zip(*np.unique(batch, return_counts=True), strict=True):
                    self.handouts[number].enrolled += int(count)

    def _add(self, ids: list[str], arm: np.ndarray, batch: np.ndarray | int) -> None:
        start, end = len(self.ids), len(self.ids) + len(ids)
        self._people = _with_room(self._people, end)
        new = self._people[start:end]
        new["arm"], new["batch"], new["outcome"] = arm, batch, np.nan
        self.ids += ids
        self.positions.update(zip(ids, range(start, end), strict=True))
        counts = np.bincount(arm, minlength=len(self.design.arms))
        self.tally[ASSIGNED] += counts
        self.spent += sum(count * cost for count, cost in zip(counts.tolist(), self.design.units, strict=True))

    def _record(self, who: np.ndarray, outcome: np.ndarray) -> None:
        people = self.people
        before = people["outcome"][who]
        corrected = ~np.isnan(before)
        people["outcome"][who] = outcome
        people["known_after"][who[~corrected]] = self.batches
        if corrected.any():
            self.superseded.update(zip(who[corrected].tolist(), before[corrected].tolist(), strict=True))
            self.tally[:ASSIGNED], self.binary = 0, True
            who = np.flatnonzero(~np.isnan(people["outcome"]))
            outcome = people["outcome"][who]
        add_outcomes(self.tally, people["arm"][who], outcome)
        self.binary = self.binary and is_yes_no(outcome)


def _with_room(array: np.ndarray, rows: int) -> np.ndarray:
    """The array, doubled if it is too short, so that many small batches cost no more than one large one."""
    if rows <= len(array):
        return array
    grown = np.empty((max(rows, 2 * len(array)), *array.shape[1:]), array.dtype)
    grown[: len(array)] = array
    return grown

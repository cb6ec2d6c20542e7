"""A selector's state: the cases picked or learned from, and their findings, folded from the ledger."""

import math
from array import array
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from ..errors import InputError, some
from ..linear.reading import cases_from_arrow
from ..linear.rows import Rows
from ..linear.vocabulary import Vocabulary
from ..tables.ids import match_ids
from .ledger import Entry

FEW = 200  # ids, for which a dictionary is quicker than a join


class Batch(NamedTuple):
    first: int  # its first pick's position among the cases
    asked: int
    offered: int  # the candidates that could be picked
    picks: pa.Table


class Casebook:
    """Cases are numbered in the order that they were picked or learned from."""

    def __init__(self, features: list[str]) -> None:
        self.vocabulary = Vocabulary(features)
        self.kinds: dict[int, str | None] = {}
        self.position: dict[str, int] = {}
        self.outcomes = array("d")  # NaN until a case's finding arrives
        self._arrived = array("q")
        self.superseded: set[tuple[int, float]] = set()
        self.batches: dict[str, Batch] = {}
        self.start: Any = None
        self._listed: list[str] = []
        self._unread: list[pa.Table] = []
        self._ids, self._cases = pa.array([], pa.large_string()), Rows.stack([])  # each caught up when it is needed

    def apply(self, entry: Entry) -> None:
        details, table = entry.details, entry.arrow()
        ids, first = table["id"].to_pylist(), len(self.position)
        if entry.action in ("select", "learn"):
            self.position.update(zip(ids, range(first, first + len(ids)), strict=True))
            self.outcomes.extend([math.nan] * len(ids))
            self.kinds.update(details["kinds"])
            self._listed += ids
            self._unread.append(table.select(["features", "values", "levels"]))
        if entry.action == "select":
            self.batches[details["batch"]] = Batch(first, details["n"], details["offered"], table)
            self.start = details["start"]
        else:
            for case, outcome in zip(map(self.position.__getitem__, ids), table["outcome"].to_pylist(), strict=True):
                if math.isnan(self.outcomes[case]):
                    self._arrived.append(case)
                else:
                    self.superseded.add((case, self.outcomes[case]))
                self.outcomes[case] = outcome

    @property
    def cases(self) -> Rows:
        if self._unread:
            added = cases_from_arrow(pa.concat_tables(self._unread), self.vocabulary)
            self._cases, self._unread = Rows.stack([self._cases, added]), []
        return self._cases

    def find(self, ids: pa.Array, name: str) -> NDArray:
        """Each id's case, or -1."""
        if len(ids) <= FEW and None not in (exact := [self.position.get(case) for case in ids.tolist()]):
            return np.array(exact, np.int64)
        if len(self._ids) < len(self._listed):
            self._ids = pa.concat_arrays([self._ids, pa.array(self._listed[len(self._ids) :], pa.large_string())])
        return match_ids(ids, self._ids, name)

    def checked(self, by_arrival: bool) -> tuple[Rows, NDArray]:
        """The cases that have a finding, and those findings."""
        cases = np.array(self._arrived) if by_arrival else np.sort(self._arrived)
        in_order = np.array_equal(cases, np.arange(len(cases)))
        rows = self.cases.between(0, len(cases)) if in_order else self.cases.take(cases)
        return rows, np.array(self.outcomes)[cases]

    def news(self, ids: pa.Array, cases: NDArray, outcomes: NDArray, correct: bool, name: str) -> pa.Table:
        """The findings that change something. One that was corrected is old news, so a rerun does not undo that."""
        given: dict[int, float] = {}
        rows, twice, changed = [], [], []
        for row, (case, outcome) in enumerate(zip(cases.tolist(), outcomes.tolist(), strict=True)):
            if case < 0 or math.isnan(outcome) or given.get(case) == outcome:
                continue
            twice += [row] if case in given else []
            given[case] = outcome
            if math.isnan(self.outcomes[case]) or (correct and self.outcomes[case] != outcome):
                rows.append(row)
            elif self.outcomes[case] != outcome and (case, outcome) not in self.superseded:
                changed.append(row)
        if twice:
            raise InputError(f"{name} gives two different outcomes for {some(ids.take(twice))}. Keep one for each id.")
        if changed:
            raise InputError(
                f"{name} has an outcome for {some(ids.take(changed))} that differs from the one recorded."
                " If the new one is right, pass it to record with correct set to true."
            )
        return pa.table(
            {
                "id": pa.array([self._listed[case] for case in cases[rows].tolist()], pa.large_string()),
                "outcome": outcomes[rows],
            }
        )

    def picks(self) -> pd.DataFrame:
        columns = {"id": "str", "predicted": float, "score": float, "reasons": "str", "random": bool}
        tables = [batch.picks.select(list(columns)) for batch in self.batches.values()]
        picks = pa.concat_tables(tables).to_pandas() if tables else pd.DataFrame(columns=list(columns)).astype(columns)
        picks.insert(1, "batch", pd.array(np.repeat(list(self.batches), [len(table) for table in tables]), "str"))
        picks["outcome"] = np.array([self.outcomes[self.position[case]] for case in picks["id"]], float)
        return picks

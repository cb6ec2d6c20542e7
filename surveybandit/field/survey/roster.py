"""The frame: who is listed, who can still be invited, and drawing them."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from ...checks import within_limit
from ...design.design import Design
from ...design.setting import strata_of
from ...errors import InputError, some
from ...tables.ids import as_ids
from ...tables.read import find_column, read_table, require_columns

MOST_PEOPLE = 50_000_000
MOST_COLUMNS = 2_000
STRATUM, HOUSEHOLD = ".stratum", ".household"


def checked_frame(frame: Any, design: Design, id: str, household: list[str], recode: Any, rename: Any) -> pd.DataFrame:
    """A frame as the ledger keeps it: ids as text, and with each person's stratum and household added."""
    frame = read_table(frame, "frame")
    within_limit(len(frame), MOST_PEOPLE, "people on the frame", "Draw a random sample of the list first.")
    within_limit(
        frame.shape[1], MOST_COLUMNS, "columns in the frame", "Keep those that you need for mailing and weights."
    )
    if rename is not None and not (isinstance(rename, Mapping) and all(isinstance(x, str) for x in rename.values())):
        raise InputError(f"rename must look like {{'Gender': 'sex'}}; found {rename!r:.80}.")
    if rename:
        frame = read_table(require_columns(frame, rename, "frame").rename(columns=rename), "frame, once renamed,")
    if absent := [name for name in design._strata() if find_column(frame, name) is None]:
        raise InputError(
            f"frame has no column {some(absent)}, which the targets use. Its columns are {some(frame.columns, 30)}."
            f" If it has another name there, say so, as in rename={{'Its name': {absent[0]!r}}}."
        )
    frame = require_columns(frame, dict.fromkeys([id, *household]), "frame")
    if taken := {STRATUM, HOUSEHOLD}.intersection(frame.columns):
        raise InputError(f"The frame has a column named {some(taken)}, which a study uses itself. Rename it.")
    added = {
        id: as_ids(frame[id], f"frame column {id!r}", unique=True).array,
        STRATUM: strata_of(design, frame, recode),
    }
    if household:
        parts = [_plain(frame[name]) for name in household]
        key = parts[0].str.cat(parts[1:], sep="|") if parts[1:] else parts[0]
        added[HOUSEHOLD] = key.where(key.str.strip("|") != "").array
    return frame.assign(**added)


def _plain(column: pd.Series) -> pd.Series:
    """Text in which case, spacing, and how a spreadsheet stored a number make no difference."""
    text = column.astype("str").fillna("").str.strip().str.lower().str.replace(r"\s+", " ", regex=True)
    return text.str.replace(r"^0*([0-9]+)(\.0+)?$", r"\1", regex=True)


def same_frame(first: pa.Table, second: pa.Table) -> bool:
    """Whether two frames have the same columns and cells. How a column is stored makes no difference."""
    return set(first.column_names) == set(second.column_names) and all(
        first[name].equals(second[name]) or _plain(first[name].to_pandas()).equals(_plain(second[name].to_pandas()))
        for name in first.column_names
    )


class Roster:
    """Everyone listed, in the order added. A person is a position in that order."""

    def __init__(self, parts: list[pa.Table], first_wave: list[int], id: str, seed: int) -> None:
        """``first_wave`` is, for each part, the number of the first wave that could draw from it."""
        self.parts, self.first_wave, self.id, self._seed = parts, first_wave, id, seed
        self.starts = np.cumsum([0, *map(len, parts)])
        self.ids = self._column(id)
        self.stratum = self._column(STRATUM).to_numpy()

    def _column(self, name: str) -> pd.Series:
        return pd.concat([part.select([name]).to_pandas()[name] for part in self.parts], ignore_index=True)

    def rows(self, people: np.ndarray) -> pd.DataFrame:
        """The user's columns for some people."""
        part_of = np.searchsorted(self.starts, people, "right") - 1
        pieces = []
        for number, part in enumerate(self.parts):
            own = np.flatnonzero(part_of == number)
            if len(own) or not number:
                piece = _take(part, people[own] - self.starts[number]).to_pandas(use_threads=False)
                pieces.append(piece.set_axis(own))
        table = pd.concat(pieces).sort_index() if len(pieces) > 1 else pieces[0]
        return table.drop(columns=[STRATUM, HOUSEHOLD], errors="ignore").reset_index(drop=True)

    @cached_property
    def _households(self) -> tuple[np.ndarray, np.ndarray] | None:
        """Each person's household, and a fixed lot. Someone with no household given lives alone."""
        if HOUSEHOLD not in self.parts[0].column_names:
            return None
        household = pd.factorize(self._column(HOUSEHOLD))[0]
        alone = household < 0
        household[alone] = household.max() + 1 + np.arange(alone.sum())
        return household, np.random.default_rng([self._seed, 0]).random(len(household))

    def candidates(self, barred: np.ndarray, used: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Who can be invited, and how many people each stands for.

        ``barred`` marks people, and ``used`` lists those whose whole household is done. The lot picks one member to
        stand for each household, so everyone's chance of inclusion is known exactly.
        """
        free = ~barred
        if self._households is None:
            free[used] = False
            people = np.flatnonzero(free)
            return people, np.broadcast_to(1, len(people))
        household, lot = self._households
        done, best = np.zeros(household.max() + 1, bool), np.full(household.max() + 1, np.inf)
        done[household[used]] = True
        members = np.flatnonzero(free & ~done[household])
        np.minimum.at(best, household[members], lot[members])
        people = members[lot[members] == best[household[members]]]
        return people, np.bincount(household[members], minlength=len(done))[household[people]]


def _take(table: pa.Table, rows: np.ndarray) -> pa.Table:
    """Rows in the order given. Filtering first avoids joining a large table's chunks, which would copy them all."""
    wanted = np.zeros(len(table), bool)
    wanted[rows] = True
    return table.filter(wanted).take(np.argsort(np.argsort(rows)))


def draw(strata: np.ndarray, counts: np.ndarray, rng: np.random.Generator) -> pd.DataFrame:
    """Draw candidates at random within ``strata``, and shuffle the offers in ``counts`` among them."""
    listed, wanted = np.bincount(strata, minlength=len(counts)), counts.sum(axis=1)
    by_stratum, starts = np.argsort(strata.astype(np.uint16), kind="stable"), np.cumsum(listed) - listed
    drawn = [starts[s] + rng.choice(listed[s], wanted[s], replace=False) for s in np.flatnonzero(wanted)]
    candidate = by_stratum[np.concatenate([np.zeros(0, np.int64), *drawn])]
    stratum, offer = np.divmod(np.repeat(np.arange(counts.size), counts.ravel()), counts.shape[1])
    chances = {"p_stratum": wanted[stratum] / listed[stratum], "p_offer": counts[stratum, offer] / wanted[stratum]}
    table = pd.DataFrame({"candidate": candidate, "stratum": stratum, "offer": offer, **chances})
    return table.iloc[np.argsort(candidate)]

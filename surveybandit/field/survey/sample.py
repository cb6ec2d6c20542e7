"""The completes, with their answers and weights."""

from typing import Any

import numpy as np
import pandas as pd

from ...analysis.weights import Calibration, calibrate
from ...design.targets import Targets
from ...errors import InputError
from ...tables.values import level_key
from . import lists
from .books import COMPLETE, Books
from .recording import answers_of


def base_weights(books: Books) -> np.ndarray:
    """One over each invitee's chance of having been invited by now.

    That is listed / invited in a stratum; it is lower in a larger household, and for someone added after some waves.
    """
    roster, rows = books.roster, books.invitations
    missed = np.ones((len(roster.parts), books.setting.strata))
    for number, wave in books.waves.items():
        missed[np.array(roster.first_wave) <= number] *= 1 - wave.drawn
    part = np.searchsorted(roster.starts, rows["person"], "right") - 1
    return rows["household_size"] / (1 - missed[part, rows["stratum"]])


class Sample:
    """``shown`` is what ``weights`` returns; ``table`` adds the frame's other columns and the offer, for analysis."""

    def __init__(self, books: Books, targets: Any, bounds: Any, recode: Any) -> None:
        self.rows = np.flatnonzero(books.invitations["status"] == COMPLETE)
        if not len(self.rows):
            raise InputError("There are no completes yet, so there is nothing to weight. Record an export first.")
        person = books.invitations["person"][self.rows]
        frame, strata = books.roster.rows(person), lists.strata(books).iloc[self.rows].reset_index(drop=True)
        answers = answers_of(books).reindex(person).reset_index(drop=True)
        taken = {level_key(name) for name in (*strata, "weight")}
        answers = answers.rename(columns={name: f"{name}_answer" for name in answers if level_key(name) in taken})
        terms = lists.terms(books)[["wave", "offer"]].iloc[self.rows].reset_index(drop=True)
        self.table = _side_by_side(frame[books.id].to_frame("id"), strata, answers, terms, frame)

        weighted = self.table
        if targets is None:
            targets, recode = books.design.targets, None
        else:
            targets, recode = Targets(targets), dict(recode or {})
            own = books.design.targets.levels if books.design.targets else {}
            # Where the levels are not the study's own, such as other age bands, the frame's raw values are needed.
            raw = [name for name in own if set(targets.levels.get(name, own[name])) != set(own[name])]
            weighted = _side_by_side(strata.drop(columns=raw), answers, frame)
        self.calibration: Calibration = calibrate(weighted, targets, base_weights(books)[self.rows], bounds, recode)
        self.shown = self.table[["id", *strata, *answers]]
        self.shown.insert(1, "weight", self.calibration.weights)


def _side_by_side(*tables: pd.DataFrame) -> pd.DataFrame:
    """Where names clash, in any letter case, the first table's column stays."""
    joined = pd.concat(tables, axis=1)
    source = pd.Series(np.repeat(np.arange(len(tables)), [table.shape[1] for table in tables]))
    first = source.groupby([level_key(name) for name in joined.columns]).transform("min")
    return joined.loc[:, (source == first).to_numpy()]

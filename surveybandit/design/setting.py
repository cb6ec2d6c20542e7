"""A design laid out as arrays, for a given frame."""

from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ..errors import InputError
from ..money import to_units
from .balance import Levels, sum_by
from .design import Design
from .strata import assign_strata, cell_shares

UNLIMITED = 2**31 - 1


def strata_of(design: Design, frame: pd.DataFrame, recode: Any, name: str = "frame") -> np.ndarray:
    """Each person's stratum."""
    if design.targets is None:
        if recode:
            raise InputError("recode maps codes to the targets' levels, but the design has no targets. Add them.")
        return np.zeros(len(frame), np.int32)
    return assign_strata(frame, design.targets, recode=recode, name=name)


class Setting:
    """``listed`` counts the frame's people in each stratum; ``None`` means that they never run out."""

    def __init__(self, design: Design, listed: np.ndarray | None) -> None:
        self.design, self.labels, self.cells = design, design.costs.labels, design._strata()
        self.strata, self.offers = len(self.cells), len(self.labels)
        self.prices = design.costs._prices(self.cells, design.waves)
        self.budget = None if design.budget is None else to_units(design.budget, "budget")
        self.listed = listed
        if design.targets is None:
            self.share = np.ones(1)
        elif listed is None:
            self.share = design.targets.cells["share"].to_numpy(float)
        else:
            self.share = cell_shares(design.targets, listed)
        # Someone in a stratum with no target would get no weight, so is never invited.
        self.people = np.where(self.share > 0, UNLIMITED if listed is None else listed, 0)

    @cached_property
    def levels(self) -> Levels:
        return Levels(self.design.targets)

    @cached_property
    def treatments(self) -> tuple[np.ndarray, np.ndarray]:
        """An offer whose incentive changes between waves is a new treatment.

        Returns the treatment of each (price row, offer), and the first (price row, offer) of each treatment.
        """
        numbers: dict[tuple[int, bytes], int] = {}
        amounts = np.stack([self.prices.prepaid, self.prices.promised, self.prices.on_completion])
        treatment = np.array(
            [
                [numbers.setdefault((k, amounts[:, row, :, k].tobytes()), len(numbers)) for k in range(self.offers)]
                for row in range(amounts.shape[1])
            ]
        )
        first = np.unique(treatment, return_index=True)[1]
        return treatment, np.column_stack(np.unravel_index(first, treatment.shape))

    def treatments_in(self, wave: Any) -> np.ndarray:
        return self.treatments[0][self.prices.row(wave)]

    def by_treatment(self, price: np.ndarray) -> np.ndarray:
        """A price array, by stratum and treatment."""
        row, offer = self.treatments[1].T
        return price[row, :, offer].T

    def by_offer(self, counts: np.ndarray) -> np.ndarray:
        """Sum the last axis from treatments to offers."""
        if counts.shape[-1] == self.offers:
            return counts
        return sum_by(self.treatments[1][:, 1], counts)

    def effective_n(self, completes: np.ndarray) -> np.ndarray:
        """Kish's effective size after weighting strata (the last axis) to their shares. An empty one counts as half."""
        size = 1 / (self.share**2 / np.maximum(completes, 0.5)).sum(axis=-1)
        return np.minimum(size, completes.sum(axis=-1))

    def arm_table(self) -> pd.DataFrame:
        """The stratum variables and ``offer``, a row an arm."""
        arms = self.cells.iloc[np.repeat(np.arange(self.strata), self.offers)].reset_index(drop=True)
        return arms.assign(offer=self.labels * self.strata)

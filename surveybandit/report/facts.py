"""What a study's plots and report are made from. Nothing here is about one person."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd


@dataclass(frozen=True)
class Facts:
    design: Any
    policy: Any
    status: Any
    listed: int
    by_household: bool
    own_targets: bool  # whether the weights are for the design's targets
    waves: pd.DataFrame  # wave, sent, invited, completes, upfront, promised
    overall: pd.Series  # AAPOR's rates
    by_offer: pd.DataFrame
    margins: pd.DataFrame  # the status's, with the weighted share
    weights: np.ndarray  # sorted; empty if there are none
    weighted_on: list[str]
    bounds: tuple[float, float] | None
    notes: tuple[str, ...]

    @property
    def kish(self) -> float:
        return float(self.weights.sum() ** 2 / (self.weights**2).sum())

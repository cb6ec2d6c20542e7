"""The response model for a setting, centred on a guess or on an earlier study."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ..design.setting import Setting
from ..money import UNIT
from ..policies.planner import EVIDENCE
from ..tables.read import find_column
from ..tables.values import level_key
from .features import Features, build_features
from .model import fit

CARRIED_OVER = 0.6  # an earlier study shrinks the prior scales to this share, but not the overall level's
MOST_EARLIER_AMOUNTS = 40


def features_for(setting: Setting, prior: Any) -> Features:
    prepaid, promised = (setting.by_treatment(x) / UNIT for x in (setting.prices.prepaid, setting.prices.promised))
    offer = setting.treatments[1][:, 1]
    if not isinstance(prior, dict):
        return build_features(setting.cells, prepaid, promised, offer, prior)

    earlier = pd.DataFrame(prior)
    amounts, counts = _on_these_strata(earlier, setting.cells)
    both = [
        np.hstack([now, np.tile(then, (setting.strata, 1))])
        for now, then in zip((prepaid, promised), amounts.T, strict=True)
    ]
    joint = build_features(setting.cells, both[0], both[1], np.r_[offer, np.full(len(amounts), -1)], None)
    invited, completes = np.pad(counts, [(0, 0), (0, 0), (len(offer), 0)])[:, None]
    centre = fit(joint, invited, completes).centre[0, :, : len(offer)]
    plain = build_features(setting.cells, prepaid, promised, offer, None)
    return replace(plain, offset=centre, scale=np.r_[plain.scale[0], CARRIED_OVER * plain.scale[1:]])


def _on_these_strata(earlier: pd.DataFrame, cells: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """The earlier (prepaid, promised) amounts, and invited and completes by stratum and amount.

    A row is split evenly among the strata that it could belong to; a level that these strata lack fits any.
    """
    amounts, position = np.unique(earlier[["prepaid", "promised"]].to_numpy(float), axis=0, return_inverse=True)
    keys = [
        (cells[variable].map(level_key).to_numpy(), earlier[column].map(level_key).to_numpy())
        for variable in cells
        if (column := find_column(earlier.drop(columns=list(EVIDENCE)), variable)) is not None
    ]
    counts = np.zeros((2, len(cells), len(amounts)))
    for row, found in enumerate(earlier[["invited", "completes"]].to_numpy(float)):
        fits = np.ones(len(cells), bool)
        for here, there in keys:
            narrower = fits & (here == there[row])
            fits = narrower if narrower.any() else fits
        counts[:, fits, position[row]] += found[:, None] / fits.sum()
    busiest = np.argsort(-counts[0].sum(axis=0), kind="stable")[:MOST_EARLIER_AMOUNTS]
    return amounts[busiest], counts[:, :, busiest]

"""What a batch of simulated surveys returns."""

from typing import NamedTuple

import numpy as np

from ..design.setting import Setting
from ..kernels.pulls import Trace
from ..policies.lanes import new_trace

MOST_LINES = 12


class Batch(NamedTuple):
    invited: np.ndarray  # by replicate, stratum and offer
    completes: np.ndarray
    spent: np.ndarray  # by replicate
    trace: Trace


def trace_for(setting: Setting, at: np.ndarray) -> Trace:
    """A trace that follows each arm, or each offer if there are too many arms to draw."""
    arms = setting.strata * setting.offers
    return new_trace(at, arms if arms <= MOST_LINES else setting.offers, setting.strata)

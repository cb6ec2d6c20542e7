"""What became of each invitation, and AAPOR's response rates."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from ..checks import number
from ..tables.read import is_path, read_table, require_columns
from ..tables.values import level_key, match_levels
from .groups import split_groups

STATUSES = ("complete", "partial", "refused", "noncontact", "other", "ineligible", "rejected", "unknown", "pending")
RATES = ["RR1", "RR2", "RR3", "RR4", "RR5", "RR6"]
_SPELLINGS = {"completed": "complete", "refusal": "refused", "non-contact": "noncontact", "non contact": "noncontact"}


def status_codes(statuses: Any, name: str) -> np.ndarray:
    """Each status as its position in ``STATUSES``."""
    return match_levels(statuses, STATUSES, name, _SPELLINGS, remedy="Give each row one of those statuses.")


def response_rates(statuses: Any, e: float | None = None) -> pd.Series:
    """The six response rates of the American Association for Public Opinion Research.

    Args:
        statuses: The status of everyone invited, including those who never answered, whose status is ``unknown``
            or ``pending``. The others are ``complete``, ``partial``, ``refused``, ``noncontact``, ``other``,
            ``ineligible`` and ``rejected``. A table with a ``status`` column, or a count for each status, also works.
        e: The share of the people of unknown eligibility who are eligible. By default, the share among the rest.

    Returns:
        RR1 to RR6, as proportions. The even ones count partial responses too. RR1 and RR2 take all unknown cases
        as eligible, RR3 and RR4 a share ``e`` of them, and RR5 and RR6 none. A rate of nobody is missing.
    """
    if isinstance(statuses, pd.Series) and statuses.dtype.kind in "iuf" and statuses.index.dtype.kind == "O":
        statuses = statuses.to_dict()
    counts = None
    if isinstance(statuses, Mapping) and "status" not in statuses:
        counts = [number(count, f"The count of {status!r}", 0) for status, count in statuses.items()]
        statuses = list(statuses)
    elif isinstance(statuses, pd.DataFrame | Mapping) or (is_path(statuses) and level_key(statuses) not in STATUSES):
        statuses = require_columns(read_table(statuses, "statuses"), ["status"], "statuses")["status"]
    tally = np.bincount(status_codes(statuses, "statuses"), counts, len(STATUSES))
    return pd.Series(_rates(tally[None, :], e)[0], RATES, name="response_rate")


def response_rate_table(table: pd.DataFrame, by: Any = None, e: float | None = None) -> pd.DataFrame:
    """A row for each group of a table with a ``status``: the ``by`` columns, invited, completes, and RR1 to RR6."""
    table = require_columns(table, ["status"], "The table")
    group, labels = split_groups(table, by, ["invited", "completes", *RATES])
    cell = group * len(STATUSES) + status_codes(table["status"], "status")
    tally = np.bincount(cell, minlength=len(labels) * len(STATUSES)).reshape(-1, len(STATUSES))
    rates = dict(zip(RATES, _rates(tally, e).T, strict=True))
    return labels.assign(invited=tally.sum(axis=1), completes=tally[:, 0], **rates)


def _rates(tally: np.ndarray, e: float | None) -> np.ndarray:
    count = dict(zip(STATUSES, tally.T.astype(float), strict=True))
    unknown = count["unknown"] + count["pending"]
    known = tally.sum(axis=1) - unknown
    eligible = known - count["ineligible"]
    share = np.divide(eligible, known, out=np.ones(len(known)), where=known > 0) if e is None else number(e, "e", 0, 1)
    below = np.repeat([eligible + unknown, eligible + share * unknown, eligible], 2, axis=0)
    above = np.tile([count["complete"], count["complete"] + count["partial"]], (3, 1))
    return np.divide(above, below, out=np.full(above.shape, np.nan), where=below > 0).T

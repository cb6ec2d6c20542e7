"""The planner, and the oracle that it is measured against. Their method is in ``waves``."""

import numbers
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..checks import number, one_of
from ..design.lookup import without_total_row
from ..errors import InputError
from ..tables.read import find_column, read_table, require_columns
from ..tables.values import as_numbers, cell_text
from .base import Policy

GOALS = ("effective_n", "quotas")
EVIDENCE = ("prepaid", "promised", "invited", "completes")


@dataclass(frozen=True, repr=False)
class Planner(Policy):
    """Learns response rates across all strata and offers at once, and buys the best sample the money allows.

    ``goal`` is ``"effective_n"``, the largest effective sample after weighting, or ``"quotas"``, completes in
    proportion to the targets. ``prior`` is optional: a guess at the response rate, an earlier ``Study``, or a table of
    earlier results with ``invited``, ``completes``, and any of ``prepaid``, ``promised`` and the stratum variables.
    """

    jobs = ("survey",)
    goal: str = "effective_n"
    prior: Any = None

    def __post_init__(self) -> None:
        self._settle(goal=one_of(self.goal, "goal", GOALS), prior=_checked_prior(self.prior))


@dataclass(frozen=True, repr=False)
class Oracle(Policy):
    """The planner, given the true response rates. It exists only in simulations, as a ceiling.

    ``goal`` is as in ``Planner``.
    """

    jobs = ("survey",)
    goal: str = "effective_n"

    def __post_init__(self) -> None:
        one_of(self.goal, "goal", GOALS)


def _checked_prior(prior: Any) -> Any:
    if prior is None:
        return None
    if isinstance(prior, numbers.Real):
        return number(prior, "prior (a response rate, such as 0.05)", 0, 1, strict=True)
    if getattr(prior, "kind", None) == "study":
        prior = prior._evidence()
    table = without_total_row(read_table(prior, "prior"))
    present = [name for name in EVIDENCE if name in EVIDENCE[2:] or find_column(table, name) is not None]
    table = require_columns(table, present, "prior")
    columns: dict[str, list[Any]] = {
        name: [cell_text(x) for x in table[name]] for name in table if name not in EVIDENCE
    }
    for name in EVIDENCE:
        values = as_numbers(table[name], name) if name in table else np.zeros(len(table))
        columns[name] = [number(value, f"prior's {name}", 0) for value in values.tolist()]
    if np.greater(columns["completes"], columns["invited"]).any():
        raise InputError("A row of prior has more completes than invited. Check those two columns.")
    return columns

"""A survey's design: its costs, budget, targets and timing."""

import json
from dataclasses import dataclass, fields
from typing import Any, Self

import pandas as pd

from ..checks import number, whole, within_limit
from ..errors import InputError, some
from ..money import MOST_MONEY, format_money
from .costs import KINDS, MOST_WAVES, Costs
from .targets import Targets

MOST_PULLS = 2_000_000_000
MOST_STRATA = 10_000
MOST_ARMS = 100_000
# Results put these beside the stratum variables.
RESULT_COLUMNS = {"id", "policy", "rep", "wave", "offer", "invited", "completes", "status", "weight", "rate", *KINDS}


@dataclass(frozen=True, repr=False)
class Design:
    """What a survey may spend, on whom, and when.

    Args:
        costs: The offers, from ``Costs``.
        budget: All the money there is. By default there is no limit.
        targets: The population to match. Without it there is one stratum.
        waves: The number of mailings. Without it a simulation learns after every invitation; a study needs it.
        pulls: The most invitations to send.
        response_days: The days after which silence counts as nonresponse.
        overspend_risk: The chance, over the whole study, that promises claimed within those days exceed the budget.
            0 reserves every promise in full.
    """

    costs: Costs
    budget: float | None = None
    targets: Targets | None = None
    waves: int | None = None
    pulls: int | None = None
    response_days: float = 28
    overspend_risk: float = 0.001

    def __post_init__(self) -> None:
        if not isinstance(self.costs, Costs):
            raise InputError(f"costs must be made by Costs(), as in Costs(promised=[0, 5]); found {self.costs!r:.80}.")
        checked: dict[str, Any] = {
            "response_days": number(self.response_days, "response_days", 0, 3650, strict=True),
            "overspend_risk": number(self.overspend_risk, "overspend_risk", 0, 0.5),
        }
        if self.budget is not None:
            checked["budget"] = number(self.budget, "budget", 0, MOST_MONEY + 1, strict=True)
        if self.waves is not None:
            checked["waves"] = whole(self.waves, "waves", 1, MOST_WAVES)
        if self.pulls is not None:
            checked["pulls"] = whole(self.pulls, "pulls", 1, MOST_PULLS)
        if not isinstance(self.targets, Targets | None):
            checked["targets"] = Targets(self.targets)
        for name, value in checked.items():
            object.__setattr__(self, name, value)
        strata = self._strata()
        if taken := RESULT_COLUMNS.intersection(strata.columns):
            raise InputError(f"The targets use {some(taken)}, which is also a column of the results. Rename it.")
        within_limit(len(strata), MOST_STRATA, "strata", "Stratify on fewer variables, and weight on the rest.")
        within_limit(len(strata) * len(self.costs.labels), MOST_ARMS, "arms (strata times offers)", "Use fewer.")
        self.costs._prices(strata, self.waves)

    def _strata(self) -> pd.DataFrame:
        """The stratum variables, a row a stratum."""
        return pd.DataFrame(index=[0]) if self.targets is None else self.targets.cells[list(self.targets.variables)]

    def to_json(self) -> dict[str, Any]:
        """The design as plain data."""
        plain = {field.name: getattr(self, field.name) for field in fields(self)}
        return plain | {"costs": self.costs.to_json(), "targets": self.targets and json.loads(self.targets.to_json())}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        """The design that ``to_json`` described."""
        targets = stored["targets"] and Targets.from_json(json.dumps(stored["targets"]))
        parts: dict[str, Any] = {"costs": Costs.from_json(stored["costs"]), "targets": targets}
        return cls(**stored | parts)

    def __repr__(self) -> str:
        limits = ["no budget" if self.budget is None else f"a budget of {format_money(self.budget)}"]
        limits += [f"at most {self.pulls:,} invitations"] if self.pulls else []
        limits += [f"{self.waves} wave{'s' * (self.waves > 1)}" if self.waves else "one invitation at a time"]
        strata = f"{len(self._strata()):,}, by {', '.join(self.targets.variables)}" if self.targets else "1"
        return (
            f"Design with {', '.join(limits)}\n  Offers: {some(self.costs.labels, 12)}\n  Strata: {strata}\n"
            f"  Response window: {self.response_days:g} days; risk of overspending: {self.overspend_risk:g}"
        )


def check_design(design: Any) -> Design:
    if not isinstance(design, Design):
        raise InputError(f"design must be made by Design(); found {design!r:.80}.")
    return design

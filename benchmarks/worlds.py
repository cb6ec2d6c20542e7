"""Simulated surveys of US adults, for measuring the planner."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit, logit

import surveybandit as sb

MAIL = sb.Costs(promised=[0, 2, 5, 10, 20, 40], contact=0.85)
PANEL = sb.Costs(promised=[1, 2, 4, 8, 16])


def census(*variables: str, age: tuple[int, ...] = (18, 40, 60), degrees: bool = True) -> sb.Targets:
    merged = dict.fromkeys(["No HS", "HS", "Some college"], "no degree") | dict.fromkeys(
        ["4-Year College", "Post-grad"], "degree"
    )
    return sb.census_targets(
        *variables, age=list(age), recode={"educ": merged} if degrees and "educ" in variables else None
    )


@dataclass(frozen=True)
class World:
    """Groups differ at random in how much they respond, and in how much money moves them."""

    costs: sb.Costs = field(default_factory=lambda: MAIL)
    budget: float = 40_000
    people: int = 200_000
    waves: int = 10
    delay: float = 8
    window: int = 28
    unpaid_rate: float = 0.02
    effect: Callable[[Any, Any], Any] = lambda prepaid, promised: 0.4 * np.log1p(prepaid + promised)
    targets: sb.Targets = field(default_factory=lambda: census("age", "educ", "eth"))

    def design(self, **changes: Any) -> sb.Design:
        return sb.Design(self.costs, self.budget, self.targets, self.waves, response_days=self.window, **changes)

    def rates(self, rng: np.random.Generator) -> np.ndarray:
        cells, offers = self.targets.cells, self.costs.table
        level, response = (
            logit(self.unpaid_rate) + rng.normal(0, 0.15, len(cells)),
            np.full(len(cells), rng.normal(0, 0.3)),
        )
        for variable in self.targets.variables:
            codes = pd.factorize(cells[variable])[0]
            effects = rng.normal(0, [0.4, 0.25], (codes.max() + 1, 2))[codes]
            level, response = level + effects[:, 0], response + effects[:, 1]
        money = np.asarray(self.effect(offers["prepaid"], offers["promised"]), float)
        return expit(level[:, None] + np.outer(np.exp(response), money))

    def simulate(self, policies: Any, reps: int, seed: int = 1, threads: int | None = None, **changes: Any) -> Any:
        return sb.simulate(
            self.design(**changes), policies, self.rates, reps, seed, self.people, threads, delay=self.delay
        )


def _scaled(slope: float) -> Callable[[Any, Any], Any]:
    return lambda prepaid, promised: slope * np.log1p(prepaid + promised)


_mail = World()
_panel = World(PANEL, 10_000, 8_000, 8, 1, 7, 0.08, _scaled(0.7))
WORLDS = {
    "Mail, promised": _mail,
    "Text message": World(sb.Costs([0, 2, 5, 10, 20], contact=0.08), 15_000, 100_000, 10, 0.5, 7, 0.006, _scaled(0.45)),
    "Small panel": _panel,
    "Mail, prepaid": World(
        sb.Costs(prepaid=[0, 1, 2, 5, 10], contact=1.5), 30_000, 100_000, 8, 8, 28, 0.05, _scaled(0.65)
    ),
    "Nothing below $10 works": replace(_mail, effect=lambda _, promised: promised >= 10),
    "$2 puts people off": replace(_mail, effect=lambda _, promised: 0.4 * np.log1p(promised) - 0.9 * (promised == 2)),
    "Money does nothing": replace(_mail, unpaid_rate=0.04, effect=_scaled(0)),
    "Prepaid mixed with promised": replace(
        _mail,
        costs=sb.Costs([0, 0, 0, 5, 20, 10], [0, 1, 2, 0, 0, 2], 0.85),
        effect=lambda prepaid, promised: 0.8 * np.log1p(prepaid) + 0.2 * np.log1p(promised),
    ),
    "Rates near 50%": replace(_panel, people=20_000, unpaid_rate=0.3, effect=_scaled(0.5)),
    "$1,500, panel": replace(_panel, budget=1_500, people=3_000, waves=5, targets=census("age", "educ")),
    "$1,500, mail": replace(_mail, budget=1_500, unpaid_rate=0.04, targets=census("age")),
    "200 strata": replace(_mail, targets=census("age", "educ", "eth", "sex", age=(18, 30, 40, 50, 60), degrees=False)),
    "Mail in four waves": replace(_mail, waves=4),
}

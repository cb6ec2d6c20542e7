"""The statistical tables of docs/planner.md, from simulated surveys: ``python -m benchmarks.study_planner [TABLE]``."""

import dataclasses
import sys
import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

import surveybandit as sb

from .timing import print_table
from .worlds import WORLDS, census

Rows = Iterator[dict[str, Any]]


def scores() -> Rows:
    """Mean effective sample size, as a share of the oracle's in the same world (200 worlds a row)."""
    for name, world in WORLDS.items():
        flat = {label: sb.Stratified(label) for label in world.costs.labels}
        adaptive = {"oracle": sb.Oracle(), "planner": sb.Planner(), "paper": sb.BudgetedThompson()}
        sizes = world.simulate(adaptive | flat, 200).runs.pivot(index="rep", columns="policy", values="effective_n")
        shares = sizes.div(sizes["oracle"], axis=0)
        best = shares[list(flat)].mean().idxmax()
        found = {
            "`Planner()`": shares["planner"],
            "`BudgetedThompson()`": shares["paper"],
            "Middle flat offer": shares[list(flat)[len(flat) // 2]],
            "Best flat offer": shares[best],
        }
        beaten = f"{(shares[list(flat)].max(axis=1) > shares['planner']).mean():.0%}"
        yield {"World": name} | {key: f"{x.mean():.2f}" for key, x in found.items()} | {"A flat offer wins": beaten}


def overspending() -> Rows:
    """Studies that overspent, over all the worlds with promises."""
    promising = [world for world in WORLDS.values() if world.costs.table["promised"].any()]
    for policy, reps in ((sb.Planner(), 1000), (sb.BudgetedThompson(), 100), (sb.Random(), 100)):
        row = {"Policy": f"`{policy!r}`", "Studies at each risk": f"{reps * len(promising):,}"}
        for risk in (0, 0.001, 0.05):
            over = [
                (w.simulate(policy, reps, 2, overspend_risk=risk).runs["spent"] > w.budget).sum() for w in promising
            ]
            row[f"Risk {risk}"] = f"{sum(over)} ({sum(over) / reps / len(promising):.2%})"
        yield row


def quotas() -> Rows:
    """With goal="quotas", the mean of the largest gap between a final share and its margin (1,000 worlds a row)."""
    margins = sb.census_targets("age", "educ", "eth", age=[18, 40, 60], margins=True)
    for name in ("Mail, promised", "Text message", "Small panel", "Mail, prepaid"):
        world = dataclasses.replace(WORLDS[name], people=5_000_000, targets=margins)
        gap = world.simulate(sb.Planner("quotas"), 1000).runs["largest_gap"].mean()
        yield {"World": name, "Largest gap, in points": f"{100 * gap:.2f}"}


def covered(seed: int, household: str | None) -> list[bool]:
    """Field one adaptive study; do its intervals cover the population's mean and proportion?"""
    world = dataclasses.replace(
        WORLDS["Mail, promised"], budget=6_000, waves=4, unpaid_rate=0.05, targets=census("age", "educ")
    )
    rng, cells = np.random.default_rng(seed), world.targets.cells
    rates, stratum = world.rates(rng), rng.integers(len(cells), size=40_000)
    home = np.arange(len(stratum)) // np.repeat([1, 3], len(stratum) // 2) + np.repeat(
        [0, len(stratum)], len(stratum) // 2
    )
    score = stratum / 2 + (home >= len(stratum)) + rng.normal(size=len(stratum))
    answers = pd.DataFrame({"score": score, "high": score > 3})
    frame = cells.iloc[stratum].reset_index(drop=True).assign(id=np.arange(len(stratum)), home=home)
    study = sb.Study.create(None, world.design(), frame, household=household, seed=seed)
    for wave in range(1, 5):
        sent = pd.Timestamp("2027-01-01") + pd.Timedelta(days=30 * wave)
        letters = study.invite(wave, sent)
        person, offer = letters["id"].astype(int).to_numpy(), pd.Index(world.costs.labels).get_indexer(letters["offer"])
        person = person[rng.random(len(person)) < rates[stratum[person], offer]]
        study.record(answers.iloc[person].assign(id=person, status="complete"), sent + pd.Timedelta(days=29))
    truth = cells["share"].to_numpy() @ answers.groupby(stratum).mean()
    found = {name: study.estimate(name).iloc[0] for name in answers}
    return [row["conf_low"] <= truth[name] <= row["conf_high"] for name, row in found.items()]


def coverage() -> Rows:
    """Coverage of 95% intervals from `study.estimate()` (1,000 adaptive studies a row)."""
    warnings.simplefilter("ignore", sb.SurveyBanditWarning)
    for label, household in {"Anyone": None, "One to a household": "home"}.items():
        mean, proportion = np.mean([covered(seed, household) for seed in range(1000)], axis=0)
        yield {"Invited": label, "A mean": f"{mean:.1%}", "A proportion": f"{proportion:.1%}"}


if __name__ == "__main__":
    for table in (scores, overspending, quotas, coverage):
        if table.__name__ in sys.argv[1:] or not sys.argv[1:]:
            print_table(table.__doc__, table())

"""The statistical tables of docs/pilot.md, from simulated experiments: ``python -m benchmarks.study_pilot``."""

import sys
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

import surveybandit as sb

POLICIES = [sb.TopTwoThompson(), sb.ExplorationSampling(), sb.Thompson(), sb.NormalUCB(), sb.Random()]
NINE_ARMS = [0.2] + [0.1] * 8
Rows = Iterator[dict[str, Any]]


def budgets() -> Rows:
    """People needed for a 95% chance of picking the best arm (10,000 runs a budget)."""
    worlds = {
        "0.20 and eight at 0.10": (NINE_ARMS, [700, 800, 900, 1000, 1150, 1300, 1450]),
        "0.40, 0.50, 0.55, 0.60": ([0.4, 0.5, 0.55, 0.6], [1000, 1150, 1300, 1500, 1900, 2300]),
        "ten from 0.05 to 0.50": (np.linspace(0.05, 0.5, 10), [1100, 1400, 1700, 2200, 3200, 4800, 6400]),
    }
    for name, (rates, amounts) in worlds.items():
        needed = sb.simulate_experiment(rates, amounts, POLICIES, reps=10_000, seed=1).budget_for(0.95)
        yield {"Rates": name} | {f"`{row.policy}`": f"{round(row.budget, -1):,.0f}" for row in needed.itertuples()}


def costs() -> Rows:
    """Chance of picking the best of nine arms (the first), with unequal costs (20,000 runs)."""
    policies = {"Default": sb.TopTwoThompson(), "Blind to costs": sb.TopTwoThompson(False), "Even split": sb.Random()}
    for cost in ([1] * 5 + [4] * 4, [4] + [1] * 5 + [4] * 3, [5] + [1] * 8, [1] + [5] * 8):
        budget = round(600 * np.mean(cost), -2)
        summary = sb.simulate_experiment(NINE_ARMS, budget, policies, costs=cost, reps=20_000, seed=1).summary()
        chances = {row.policy: f"{row.picked_best:.1%}" for row in summary.itertuples()}
        yield {"Costs": " ".join(map(str, cost)), "Budget": f"{budget:,.0f}"} | chances


def coverage() -> Rows:
    """Coverage and mean width of 95% intervals under the default policy (2,000 runs)."""
    low = [0.05, 0.1, 0.2]
    worlds: list[tuple[str, int, dict[str, Any]]] = [
        *(("0.05, 0.10, 0.20", people, {"rates": low}) for people in (300, 2000)),
        *((f"Three at {rate:.2f}", people, {"rates": [rate] * 3}) for rate in (*low, 0.5) for people in (300, 2000)),
        *(("0.30, 0.50, 0.70", people, {"rates": [0.3, 0.5, 0.7]}) for people in (300, 2000)),
        ("0.05, 0.10, 0.20; first is the control", 300, {"rates": low, "control": 1}),
        ("0.05, 0.10, 0.20; one person a batch", 300, {"rates": low, "batches": 300}),
        ("0.05, 0.10, 0.20; three batches late", 300, {"rates": low, "delay": 3}),
        ("Normal: 50, 52, 55 with SD 10", 300, {"rates": [50, 52, 55], "sd": 10}),
        ("Lognormal: 1, 1.3, 2", 300, {"rates": [1, 1.3, 2], "sd": [1.3, 1.7, 2.6], "skewed": True}),
    ]
    for name, people, world in worlds:
        summary = sb.simulate_experiment(budgets=people, reps=2000, seed=1, **world).summary(by_arm=True)
        default, even = (rows for _, rows in summary.groupby("policy", sort=False))
        yield {
            "Arms": name,
            "People": f"{people:,}",
            "Lowest coverage": f"{default['coverage'].min():.1%}",
            "Widths": _listed(default["width"].head(3)),
            "Widths, even split": _listed(even["width"].head(3)),
        }


def stopping(runs: int = 2000) -> Rows:
    """Three arms, ten batches of 60. Lowest coverage over the arms, and their mean width (2,000 runs)."""
    for rates in (np.array([0.3, 0.3, 0.3]), np.array([0.2, 0.3, 0.35])):
        found: dict[str, list[np.ndarray]] = {}
        for seed in range(runs):
            for name, scores in _looks(rates, seed).items():
                found.setdefault(name, []).append(scores)
        for name, scores in found.items():
            covered, width = np.mean(scores, axis=0)
            shown = {"Lowest coverage": f"{covered.min():.1%}", "Width": f"{width.mean():.3f}"}
            yield {"Rates": _listed(rates, 2), "Analysis": name} | shown


def _looks(rates: np.ndarray, seed: int) -> dict[str, np.ndarray]:
    def score(table: pd.DataFrame) -> np.ndarray:
        low, high = table["conf_low"].to_numpy(), table["conf_high"].to_numpy()
        return np.array([(low <= rates) & (rates <= high), high - low])

    rng, pilot = np.random.default_rng(seed), sb.Experiment.create(None, ["0", "1", "2"], seed=seed)
    usual, wide, sure = [], [], []
    for batch in range(10):
        people = pilot.assign(np.arange(60) + 60 * batch)
        pilot.record({"id": people["id"], "outcome": rng.random(60) < rates[people["arm"].astype(int)]})
        usual.append(score(table := pilot.estimate()))
        wide.append(score(pilot.estimate(sequential=True)))
        sure.append(table["prob_best"].max() >= 0.95 or batch == 9)
    log = pilot.assignments()
    return {
        "At the planned end": usual[-1],
        'The same, `method="two_point"`': score(pilot.estimate(method="two_point")),
        "The same, `estimate_arms`": score(sb.estimate_arms(log["arm"], log["outcome"], pilot.probabilities())),
        "Stop once `prob_best` reaches 0.95": usual[sure.index(True)],
        "All ten looks at once": np.array([np.min(usual, axis=0)[0], usual[-1][1]]),
        "All ten looks, `sequential=True`": np.array([np.min(wide, axis=0)[0], wide[-1][1]]),
    }


def _listed(values: Any, digits: int = 3) -> str:
    return ", ".join(f"{value:.{digits}f}" for value in values)


def main() -> None:
    for table in (budgets, costs, coverage, stopping):
        if table.__name__ in (sys.argv[1:] or [table.__name__]):
            rows = list(table())
            print(f"\n{table.__doc__}\n")
            for cells in (rows[0], ["---"] * len(rows[0]), *(row.values() for row in rows)):
                print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()

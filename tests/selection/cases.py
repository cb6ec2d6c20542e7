"""Simulated claims for the selector's tests."""

import numpy as np
import pandas as pd
from scipy.special import expit

FEATURES = ["region", "kind", "amount", "urgent"]


def claims(day, count=200):
    """A day's claims, with each one's true ``chance`` and its ``outcome``. Large, urgent, western ones are risky."""
    rng = np.random.default_rng([day, 7])
    table = pd.DataFrame(
        {
            "id": [f"{day}-{row}" for row in range(count)],
            "region": rng.choice(["east", "north", "south", "west"], count),
            "kind": rng.choice(["car", "health", "home"], count),
            "amount": rng.normal(5000, 1000, count).round(2),
            "urgent": rng.integers(2, size=count),
        }
    )
    chance = expit(-3 + 2 * (table["region"] == "west") + (table["amount"] - 5000) / 1000 + table["urgent"])
    return table.assign(chance=chance, outcome=(rng.random(count) < chance).astype(int))


def play(selector, days, n=10):
    """Select and record for each day, and return all the picks."""
    picks = []
    for day in days:
        picks.append(selector.select(claims(day), n, batch=day))
        selector.record(picks[-1])
    return pd.concat(picks, ignore_index=True)

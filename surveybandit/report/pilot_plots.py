"""Plots of an experiment and of its simulation, drawn from their tables."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.ticker import MaxNLocator, PercentFormatter, StrMethodFormatter

from .style import COLOURS, colour, literal, new_figure

MOST_ROWS = 40
TITLES = {
    "picked_best": "Chance of picking the best arm",
    "regret": "Shortfall of the arm picked",
    "cumulative_regret": "Outcomes forgone in the pilot",
    "error": "Mean error of an arm's estimate",
    "coverage": "Coverage of the intervals",
    "width": "Width of the intervals",
}


def _short(label: object) -> str:
    text = str(label)
    return literal(text if len(text) <= 40 else f"{text[:24]}...{text[-13:]}")


def estimates(table: pd.DataFrame) -> Any:
    """The arms, and beside them any contrasts, which are the rows without a ``prob_best``."""
    contrast = table["prob_best"].isna()
    parts = [part for part in (table[~contrast], table[contrast]) if len(part)]
    height = 1.6 + 0.3 * min(len(parts[0]), MOST_ROWS)
    figure, axes = new_figure(len(parts), size=(2 + 5 * len(parts), height))
    for axis, part, title in zip(axes, parts, ("Mean outcome", "Difference from the control"), strict=False):
        cut = f" (highest {MOST_ROWS} of {len(part):,})" if len(part) > MOST_ROWS else ""
        shown = part.sort_values("estimate", ascending=False).head(MOST_ROWS)
        rows = np.arange(len(shown))
        axis.hlines(rows, shown["conf_low"], shown["conf_high"], color=colour(0), linewidth=2)
        axis.plot(shown["estimate"], rows, "o", color=colour(0))
        for row in rows[shown["estimate"].isna()]:
            axis.text(0.02, row, "unavailable", va="center", color="grey", transform=axis.get_yaxis_transform())
        axis.set_yticks(rows, [f"{_short(arm)} (n = {n:,})" for arm, n in zip(shown["arm"], shown["n"], strict=True)])
        axis.set(ylim=(len(shown) - 0.5, -0.5), title=title + cut, xlabel="Estimate and 95% interval")
    if len(parts) > 1:
        axes[1].axvline(0, color="black", linewidth=0.8)
    return figure


def probabilities(batches: pd.DataFrame) -> Any:
    """Each batch's probabilities, stacked. Arms beyond the palette are merged."""
    figure, (axis,) = new_figure()
    shares = batches.pivot(index="batch", columns="arm", values="probability")[batches["arm"].unique()]
    layers = [(_short(arm), shares[arm]) for arm in shares]
    if len(layers) > len(COLOURS):
        leading = shares.sum().nlargest(len(COLOURS) - 1).index
        layers = [(_short(arm), shares[arm]) for arm in leading]
        layers.append(("All other arms", shares.drop(columns=leading).sum(axis=1)))
    edges, below, drawn = np.arange(len(shares) + 1) + 0.5, np.zeros(len(shares)), []
    for index, (_, share) in enumerate(layers):
        drawn.append(axis.stairs(below + share, edges, baseline=below, fill=True, color=colour(index)))
        below = below + share.to_numpy()
    axis.set(xlabel="Batch", ylim=(0, 1), xlim=(0.5, max(len(shares), 1) + 0.5), title="Probability of each arm")
    axis.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axis.yaxis.set_major_formatter(PercentFormatter(1))
    if drawn:
        figure.legend(drawn[::-1], [name for name, _ in layers[::-1]], loc="outside right center", frameon=False)
    return figure


def simulated(summary: pd.DataFrame, measures: Sequence[str], level: float) -> Any:
    """Each measure against the budget, with bars of two Monte Carlo standard errors."""
    figure, axes = new_figure(len(measures))
    policies = summary.groupby("policy", sort=False)
    for axis, measure in zip(axes, measures, strict=True):
        lines = [
            axis.errorbar(
                rows["budget"], rows[measure], 2 * rows[f"{measure}_se"], marker="o", markersize=4, color=colour(index)
            )
            for index, (_, rows) in enumerate(policies)
        ]
        axis.set(title=TITLES[measure], xlabel="Budget")
        axis.xaxis.set_major_locator(MaxNLocator(5))
        axis.xaxis.set_major_formatter(StrMethodFormatter("{x:,.10g}"))
        if measure in ("picked_best", "coverage"):
            axis.yaxis.set_major_formatter(PercentFormatter(1))
        else:
            axis.set_ylim(bottom=0)
        if measure == "coverage":
            axis.axhline(level, color="black", linewidth=0.8, linestyle="--")
            axis.set_ylim(min(level - 0.1, axis.get_ylim()[0]), 1.002)
    names = [_short(name) for name, _ in policies]
    figure.legend(lines, names, loc="outside lower center", ncols=min(len(names), 2 + len(axes) // 2), frameon=False)
    figure.suptitle("Simulated experiments")
    return figure

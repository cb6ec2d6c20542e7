"""Plots of a selector, a backtest and the simulated worlds."""

from textwrap import shorten
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, NullLocator

from ..errors import InputError
from .style import colour, literal, new_figure

TERMS_SHOWN = 20
ALGORITHMS = {
    "full": "All columns",
    "oracle": "True columns",
    "select": "Lasso, once",
    "late_oracle": "True columns, late",
    "sparse": "SparseUCB",
}


def hits(picks: pd.DataFrame, binary: bool) -> Figure:
    """The total so far and the recent rate, for the model's picks and for any random ones."""
    picks = picks.assign(number=pd.factorize(picks["batch"])[0] + 1).dropna(subset="outcome")
    if picks.empty:
        raise InputError("No pick has a finding yet, so there is nothing to plot. Record some first.")
    figure, (total, rate) = new_figure(2, size=(8.6, 3.8))
    window = max(1, picks["number"].nunique() // 8)
    for random, part in picks.groupby("random"):
        batches = part.groupby("number")["outcome"].agg(["sum", "size"])
        line = {"color": colour(7 if random else 0), "marker": "o" if len(batches) < 15 else None}
        total.plot(batches["sum"].cumsum(), label="Random picks" if random else "The model's picks", **line)
        recent = batches.rolling(window, min_periods=1).sum()
        rate.plot(recent["sum"] / recent["size"], **line)
    name = "Hit rate" if binary else "Mean outcome"
    total.set_ylabel("Hits so far" if binary else "Total outcome so far")
    rate.set_ylabel(f"{name}, last {window} batches" if window > 1 else name)
    for axis in (total, rate):
        axis.set_xlabel("Batch")
        axis.xaxis.set_major_locator(MaxNLocator(integer=True))
        axis.set_ylim(bottom=0 if binary else None)
    total.legend(frameon=False)
    return figure


def coefficients(table: pd.DataFrame, binary: bool) -> Figure:
    shown = table.iloc[1 : TERMS_SHOWN + 1].iloc[::-1]
    if shown.empty:
        raise InputError("The model has no terms yet, so there is nothing to plot. Record some findings first.")
    figure, (axis,) = new_figure(size=(8.0, 1.2 + 0.26 * len(shown)))
    rows = np.arange(len(shown))
    axis.axvline(0, color=colour(7), linewidth=1)
    axis.hlines(rows, shown["conf_low"], shown["conf_high"], color=colour(0))
    axis.plot(shown["estimate"], rows, "o", color=colour(0))
    axis.set_yticks(rows, [literal(shorten(term, 64, placeholder="...")) for term in shown["term"]], fontsize=9)
    axis.set_xlabel(f"Coefficient{' in log odds' if binary else ''}, with 95% interval")
    return figure


def replay(days: pd.DataFrame, as_rate: bool) -> Figure:
    figure, (axis,) = new_figure()
    lines = []
    for index, (policy, part) in enumerate(days.groupby("policy", sort=False)):
        so_far = part.groupby("day")[["checked", "hits"]].mean().cumsum()
        style = {"random": {"color": colour(7), "linestyle": ":"}, "experts": {"color": colour(6), "linestyle": "--"}}
        shown = so_far["hits"] / so_far["checked"] if as_rate else so_far["hits"]
        lines += axis.plot(shown, **style.get(str(policy), {"color": colour(index)}))
    axis.set(xlabel="Day", ylabel="Hit rate so far" if as_rate else "Hits so far")
    axis.xaxis.set_major_locator(MaxNLocator(integer=True))
    axis.legend(lines, [literal(policy) for policy in days["policy"].unique()], frameon=False)
    return figure


def _by_world(table: pd.DataFrame, xlabel: str) -> tuple[Figure, list[tuple[Any, pd.DataFrame, dict[str, Any]]]]:
    """A panel a world; and for each algorithm in it, the panel, its rows and its line's style."""
    worlds = table["world"].unique()
    size = (9.0, 0.6 + 3.2 * -(-len(worlds) // 2)) if len(worlds) > 1 else None
    figure, axes = new_figure(len(worlds), columns=2, size=size)
    lines = []
    for axis, world in zip(axes, worlds, strict=True):
        axis.set(title=world.replace("_", " ").capitalize(), xlabel=xlabel, ylabel="Cumulative regret (hits missed)")
        for name, part in table[table["world"] == world].groupby("policy", sort=False):
            style = {"label": ALGORITHMS[str(name)], "color": colour(list(ALGORITHMS).index(str(name)))}
            lines.append((axis, part, style))
    return figure, lines


def _with_legend(figure: Figure) -> Figure:
    for axis in figure.axes:
        axis.set_ylim(bottom=0)
    entries, across = figure.axes[0].get_legend_handles_labels(), 5 if len(figure.axes) > 1 else 3
    figure.legend(*entries, loc="outside lower center", ncols=across, frameon=False)
    return figure


def sensitivity(summary: pd.DataFrame) -> Figure:
    figure, lines = _by_world(summary, "alpha")
    for axis, part, style in lines:
        if part["alpha"].isna().all():
            axis.axhline(part["regret"].iloc[0], linestyle="--", **style)
            continue
        axis.plot(part["alpha"], part["regret"], marker="o", **style)
        low, high = part["regret"] - part["std_error"], part["regret"] + part["std_error"]
        axis.fill_between(part["alpha"], low, high, color=style["color"], alpha=0.12, linewidth=0)
        axis.set_xscale("log" if part["alpha"].min() > 0 else "linear")
        axis.set_xticks(part["alpha"], [f"{alpha:g}" for alpha in part["alpha"]])
        axis.xaxis.set_minor_locator(NullLocator())
    return _with_legend(figure)


def regret(days: pd.DataFrame) -> Figure:
    alpha = min(days["alpha"].dropna().unique(), key=lambda alpha: abs(alpha - 1), default=None)
    shown = days[days["alpha"].isna() | (days["alpha"] == alpha)]
    figure, lines = _by_world(shown, "Cases checked" + ("" if alpha is None else f", at alpha = {alpha:g}"))
    for axis, part, style in lines:
        so_far = part.groupby("day")[["checked", "regret"]].mean().cumsum()
        axis.plot(so_far["checked"], so_far["regret"], **style)
    return _with_legend(figure)

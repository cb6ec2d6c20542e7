"""The plots of Lal (2022), and the spread of what each policy buys."""

from typing import Any

import pandas as pd

from ..errors import InputError
from .style import colour, finish, literal, new_figure

KINDS = ("completes", "pulls", "costs", "shares", "effective_n")
_Y_LABELS = {"pulls": "Invitations to the arm", "costs": "Adjusted cost / real cost", "shares": "Share of completes"}
_NEEDS = {"costs": "BudgetedThompson and targets", "shares": "a design with targets"}


def draw(runs: pd.DataFrame, paths: pd.DataFrame, kind: str, path: Any) -> Any:
    if kind == "effective_n":
        return finish(_spread(runs), path)
    curves = paths[paths["measure"] == kind]
    if curves.empty:
        raise InputError(f"The plot of {kind} needs {_NEEDS[kind]}. Simulate with that, or choose another kind.")
    return finish(_completes(curves) if kind == "completes" else _panels(curves, kind), path)


def _completes(curves: pd.DataFrame) -> Any:
    figure, (axis,) = new_figure(size=(8, 4.2))
    for index, (policy, curve) in enumerate(curves.groupby("policy", sort=False)):
        axis.plot(curve["invited"], curve["value"], "-o", markevery=[-1], color=colour(index), label=literal(policy))
    axis.set(xlabel="Invitations", ylabel="Completes", xlim=(0, None), ylim=(0, None))
    axis.set_title("Mean simulated completes; a dot marks the end", loc="left")
    figure.legend(loc="outside right center", frameon=False)
    return figure


def _panels(curves: pd.DataFrame, kind: str) -> Any:
    policies, lines = curves["policy"].unique(), list(curves["line"].unique())
    across = min(len(policies), 3 if len(policies) != 4 else 2)
    size = (max(7.5, 2.4 + 3 * across), max(0.6 + 2.8 * -(-len(policies) // across), 0.25 * len(lines) + 0.5))
    figure, axes = new_figure(len(policies), columns=across, size=size, sharey=kind != "pulls")
    handles = {}
    for axis, policy in zip(axes, policies, strict=True):
        for line, curve in curves[curves["policy"] == policy].groupby("line", sort=False):
            index = lines.index(line)
            style = {"color": colour(index), "linestyle": "-" if index < 12 else "-."}
            (handles[line],) = axis.plot(curve["invited"], curve["value"], **style)
            if kind != "pulls":
                shade = colour(index) if kind == "shares" else "grey"
                axis.axhline(curve["target"].iloc[0], color=shade, linestyle=":", linewidth=1)
        axis.set_title(literal(policy), loc="left", fontsize=10)
        axis.locator_params(axis="x", nbins=4)
    figure.supxlabel("Invitations (simulated)" + "; dotted lines are the targets" * (kind == "shares"), fontsize=10)
    figure.supylabel(_Y_LABELS[kind], fontsize=10)
    figure.legend(handles.values(), map(literal, handles), loc="outside right center", frameon=False)
    return figure


def _spread(runs: pd.DataFrame) -> Any:
    sizes = runs.groupby("policy", sort=False)["effective_n"]
    low, middle, high = sizes.quantile(0.05), sizes.mean(), sizes.quantile(0.95)
    figure, (axis,) = new_figure(size=(7, 1.3 + 0.38 * len(middle)))
    place = range(0, -len(middle), -1)
    axis.barh(place, middle, 0.6, color=colour(5))
    axis.hlines(place, low, high, color="black")
    axis.set_yticks(place, map(literal, middle.index))
    axis.set_xlabel("Effective sample size: mean, and the middle 90% of simulated runs")
    axis.grid(axis="y", visible=False)
    return figure


def draw_sweep(runs: pd.DataFrame, needed: pd.DataFrame | None, path: Any) -> Any:
    figure, (axis,) = new_figure(size=(8, 4.2))
    several = runs["design"].nunique() > 1
    for index, ((design, policy), own) in enumerate(runs.groupby(["design", "policy"], sort=False)):
        sizes = own.groupby("budget")["effective_n"]
        mean, label = sizes.mean(), f"{design}: {policy}" if several else policy
        if needed is not None and not pd.isna(budget := needed["budget"].iloc[index]):
            axis.vlines(budget, 0, needed["effective_n"].iloc[0], color=colour(index), linestyle=":")
            label = f"{label}\nneeds ${budget:,.0f}"
        axis.plot(mean.index, mean, "-o", color=colour(index), label=literal(label))
        axis.fill_between(mean.index, sizes.quantile(0.05), sizes.quantile(0.95), color=colour(index), alpha=0.15, lw=0)
    if needed is not None:
        axis.axhline(needed["effective_n"].iloc[0], color="black", linestyle=":")
    axis.set(xlabel="Budget", ylabel="Effective sample size", ylim=(0, None))
    axis.set_title("Mean, and the middle 90% of simulated runs", loc="left")
    axis.xaxis.set_major_formatter(lambda amount, _: literal(f"${amount:,.10g}"))
    axis.locator_params(axis="x", nbins=6)
    figure.legend(loc="outside right center", frameon=False)
    return finish(figure, path)

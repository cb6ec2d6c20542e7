"""A study's spending, shares, response and weights."""

from typing import Any

import numpy as np

from .facts import Facts
from .style import colour, finish, literal, new_figure

KINDS = ("overview", "spending", "shares", "response", "weights")
MOST_LEVELS = 40


def draw(facts: Facts, kind: str, path: Any) -> Any:
    panels = {"spending": _spending, "shares": _shares, "response": _response, "weights": _weights}
    if kind == "overview":
        figure, axes = new_figure(4, columns=2, size=(11, 7.5))
        for axis, (name, panel) in zip(axes, panels.items(), strict=True):
            panel(axis, facts)
            axis.set_title(name.capitalize(), loc="left", fontweight="bold")
    else:
        height = max(2.2, 1.1 + 0.26 * min(len(facts.margins), MOST_LEVELS)) if kind == "shares" else 3.2
        figure, (axis,) = new_figure(size=(7, height))
        panels[kind](axis, facts)
    return finish(figure, path)


def _spending(axis: Any, facts: Facts) -> None:
    waves = facts.waves
    upfront = waves["upfront"].cumsum()
    axis.bar(waves["wave"], upfront, color=colour(0), label="Contact and prepaid")
    axis.bar(waves["wave"], waves["promised"].cumsum(), bottom=upfront, color=colour(5), label="Promises earned")
    if facts.design.budget:
        axis.axhline(facts.design.budget, color=colour(1), linestyle="--", label="Budget")
    axis.set(xlabel="Wave", ylabel="Cumulative cost")
    axis.locator_params(axis="x", integer=True, min_n_ticks=1, nbins=12)
    axis.yaxis.set_major_formatter(lambda amount, _: literal(f"${amount:,.10g}"))
    axis.grid(axis="x", visible=False)
    axis.legend(loc="upper left", bbox_to_anchor=(0, 0.93), frameon=False)


def _shares(axis: Any, facts: Facts) -> None:
    margins = facts.margins.head(MOST_LEVELS)
    place = -np.arange(len(margins)) - 0.5 * (margins["variable"] != margins["variable"].shift()).cumsum()
    axis.barh(place, margins["sample"], 0.65, color=colour(5), label="Completes, unweighted")
    axis.plot(margins["target"], place, "|", color="black", markersize=14, markeredgewidth=2, label="Target")
    axis.set_yticks(
        place, [literal(f"{name}: {level}"[:40]) for name, level in margins[["variable", "level"]].to_numpy()]
    )
    axis.xaxis.set_major_formatter(_percent)
    axis.grid(axis="y", visible=False)
    axis.legend(loc="upper center", bbox_to_anchor=(0.5, -0.09), ncols=2, frameon=False)


def _response(axis: Any, facts: Facts) -> None:
    rates = facts.status.rates
    place = np.arange(len(rates))
    axis.vlines(place, rates["conf_low"], rates["conf_high"], color=colour(0), linewidth=2)
    axis.plot(place, rates["rate"], "o", color=colour(0))
    step = -(-len(rates) // 12)
    labels = [literal(f"{offer[:14]}\nn = {invited:,}") for offer, invited in rates[["offer", "invited"]].to_numpy()]
    axis.set_xticks(place[::step], labels[::step], fontsize=9 if len(rates) < 8 else 7)
    axis.set(ylabel="Response rate (95% interval)", ylim=(0, None), xlim=(-0.5, len(rates) - 0.5))
    axis.yaxis.set_major_formatter(_percent)
    axis.grid(axis="x", visible=False)


def _weights(axis: Any, facts: Facts) -> None:
    if not len(facts.weights):
        axis.text(0.5, 0.5, "No weights yet", ha="center", color="grey", transform=axis.transAxes)
        axis.set(xticks=[], yticks=[])
        return
    axis.hist(facts.weights, np.linspace(0, max(2, facts.weights.max() * 1.02), 41), color=colour(0))
    axis.set(xlabel="Weight", ylabel="Completes")


def _percent(share: float, _: int) -> str:
    return f"{100 * share:.3g}%"

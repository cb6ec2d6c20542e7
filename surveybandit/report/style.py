"""The look that all plots share."""

import os
from typing import TYPE_CHECKING, Any

from ..errors import InputError

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Okabe and Ito's palette, which colour-blind readers can tell apart, then four darker extras.
COLOURS = (
    *("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#999999"),
    *("#882255", "#999933", "#332288", "#663300"),
)


def colour(index: int) -> str:
    return COLOURS[index % len(COLOURS)]


def literal(text: object) -> str:
    """A label that Matplotlib shows as typed: two dollar signs would otherwise start a formula."""
    return str(text).replace("$", r"\$")


def new_figure(panels: int = 1, *, columns: int = 3, size: tuple[float, float] | None = None, **shared: Any) -> Any:
    """A figure and a flat list of its axes. It needs no screen, and pyplot keeps no reference to it."""
    from .figure import Plot

    across = min(panels, columns)
    down = -(-panels // across)
    width, height = size or ((7.0, 4.2) if panels == 1 else (1 + 3.4 * across, 0.8 + 2.9 * down))
    figure = Plot(figsize=(width, height), dpi=110, layout="constrained")
    axes = list(figure.subplots(down, across, squeeze=False, **shared).flat)
    for unused in axes[panels:]:
        unused.remove()
    for axis in axes[:panels]:
        axis.spines[["top", "right"]].set_visible(False)
        axis.grid(color="#E6E6E6", linewidth=0.7)
        axis.set_axisbelow(True)
    return figure, axes[:panels]


def finish(figure: "Figure", path: str | os.PathLike[str] | None) -> "Figure":
    """Save the figure if a path was given, and return it."""
    if path is not None:
        try:
            figure.savefig(os.path.expanduser(path))
        except (OSError, ValueError) as error:
            raise InputError(f"Cannot save the plot as '{path}': {error}.") from error
    return figure

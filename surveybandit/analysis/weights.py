"""Survey weights: base weights calibrated to targets, with care for empty and thin cells."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..checks import number, within_limit
from ..design.strata import cell_rows, level_codes
from ..design.targets import Targets
from ..errors import InputError, some, warn
from ..tables.read import read_table, require_columns
from ..tables.values import as_numbers
from .raking import solve

THIN = 5  # a cell with fewer people than this is thin
THIN_WEIGHT = 5.0  # the most weight that the people in a thin joint cell are asked to carry
WILD_WEIGHT = 10.0
MOVABLE_SHARE = 0.05  # the most of the population that may be moved from sparse cells to their neighbours
TOLERANCE = 1e-8
MAX_LEVELS = 2_000  # in all margins but the largest
MAX_LEVEL_PAIRS = 50_000_000


@dataclass(frozen=True, eq=False)
class Calibration:
    """Weights, and what they were calibrated to.

    Attributes:
        weights: A weight for each row, with mean 1.
        base: The base weights, with mean 1. People in a level whose target is zero have zero.
        margins: The margins that the weights match: each has its variables, and ``share``. They are the
            targets' own unless ``notes`` says otherwise.
        codes: For each margin, the row of it that each person is in.
        bounds: The lowest and highest weight allowed, if any.
        notes: What a reader of the results should be told, in sentences.
    """

    weights: np.ndarray
    base: np.ndarray
    margins: list[pd.DataFrame]
    codes: list[np.ndarray]
    bounds: tuple[float, float] | None = None
    notes: tuple[str, ...] = ()

    @property
    def effective_n(self) -> float:
        """Kish's effective sample size."""
        return float(self.weights.sum() ** 2 / (self.weights @ self.weights))

    def __repr__(self) -> str:
        spread = f"from {self.weights.min():.2f} to {self.weights.max():.2f}"
        return "\n".join(
            [f"{len(self.weights):,} weights {spread}; effective size {self.effective_n:,.0f}", *self.notes]
        )


def rake(table: Any, targets: Any, base: str | None = None, bounds: Any = None, recode: Any = None) -> pd.Series:
    """Weight a sample so that it matches targets.

    Where joint cells are empty or thin, their share goes to the cells around them, or the sample is raked to
    each variable's own shares, and a warning says which. A whole level with nobody in it is an error.

    Args:
        table: A row for each respondent, with a column for each of the targets' variables. Numeric ages are
            put in the targets' bands.
        targets: The population's shares: a ``Targets``, or anything that ``Targets`` takes.
        base: The column of base weights, such as the inverse of each person's chance of being invited.
            By default everyone starts equal.
        bounds: The lowest and highest final weight, as in ``[0.3, 5]``. One number is the highest.
        recode: The level for each of the table's other codes, by variable, as in
            ``{"sex": {"M": "male", "F": "female"}}``. The code ``""`` is an empty cell.

    Returns:
        A weight for each row, with mean 1.
    """
    people = read_table(table)
    start = None if base is None else require_columns(people, [base], "table")[base]
    weights = calibrate(people, targets, start, bounds, recode).weights
    return pd.Series(weights, table.index if isinstance(table, pd.DataFrame) else None, name="weight", copy=False)


def calibrate(table: pd.DataFrame, targets: Any, base: Any, bounds: Any = None, recode: Any = None) -> Calibration:
    """Rake ``base``, a weight for each row or None, to ``targets``. Without targets it is only rescaled."""
    if not len(table):
        raise InputError("There is nobody to weight: the table has no rows.")
    base, bounds = _checked_base(base, len(table)), _checked_bounds(bounds)
    if targets is None:
        everyone = [np.zeros(len(table), np.int32)]
        weights, reached = solve(everyone, [np.ones(1)], base, bounds)
        if abs(reached[0].sum() - 1) > TOLERANCE:
            raise InputError(f"No weights within the bounds {bounds} have a mean of 1. Widen the bounds.")
        return Calibration(weights, base, [pd.DataFrame({"share": [1.0]})], everyone, bounds)

    targets = targets if isinstance(targets, Targets) else Targets(targets)
    *smaller, largest = sorted(len(margin) for margin in targets.margins)
    limit = min(MAX_LEVELS, MAX_LEVEL_PAIRS // largest)
    within_limit(sum(smaller), limit, "levels outside the largest margin", "Merge some levels.")
    levels = level_codes(table, targets, recode, "table")
    codes = [cell_rows(levels, margin, targets, "table") for margin in targets.margins]
    notes = []
    outside = np.any([(m["share"].to_numpy() == 0)[c] for m, c in zip(targets.margins, codes, strict=True)], axis=0)
    if outside.any():
        base = np.where(outside, 0, base)
        notes.append(f"{outside.sum():,} of the respondents are in levels whose target is zero, and have no weight.")
    counts = [np.bincount(c[base > 0], minlength=len(m)) for m, c in zip(targets.margins, codes, strict=True)]

    for margins, note in _plans(targets, counts, trusted=bounds is not None):
        if note:
            codes = [cell_rows(levels, margin, targets, "table") for margin in margins]
        weights, reached = solve(codes, [margin["share"].to_numpy() for margin in margins], base, bounds)
        failure = _failure(margins, reached, bounds)
        if failure is None:
            break
    else:
        raise InputError(failure)
    notes += [note] if note else []
    if bounds is None and weights.max() > WILD_WEIGHT:
        notes.append(
            f"The largest weight is {weights.max():.1f} times the average, so a few people sway the estimates. "
            "Merging rare levels, or setting bounds, would steady them."
        )
    for sentence in notes:
        warn(sentence)
    return Calibration(weights, base, margins, codes, bounds, tuple(notes))


def _plans(targets: Targets, counts: list[np.ndarray], trusted: bool) -> Iterator[tuple[list[pd.DataFrame], str]]:
    """Margins to try, nearest to the targets first, each with a note on how it departs from them.

    A user who sets bounds is ``trusted`` to have chosen how much weight a few people may carry.
    """
    single = _single_margins(targets, counts, trusted)
    margins, sparse, moved = [], [], 0.0
    for margin, count in zip(targets.margins, counts, strict=True):
        share = margin["share"].to_numpy()
        bearable = np.where((count >= THIN) | (trusted & (count > 0)), 1, THIN_WEIGHT * count / count.sum())
        if margin.shape[1] > 2 and (share > bearable).any():
            sparse += _labels(margin[share > bearable])
            start = np.minimum(share, bearable)
            moved = max(moved, 1 - start.sum())
            own = Targets([single[variable] for variable in margin.columns[:-1]])
            margin = margin.assign(share=own._raked(margin, start))
            gaps = [margin.groupby(v)["share"].sum() - single[v].set_index(v)["share"] for v in own.variables]
            if max(gap.abs().max() for gap in gaps) > TOLERANCE or (margin["share"] > 1.5 * bearable).any():
                moved = 1.0
        margins.append(margin)
    if not sparse:
        yield margins, ""
        return
    problem = f"Too few people, or none, are in {len(sparse):,} of the targets' cells: {some(sparse, 3)}."
    if moved <= MOVABLE_SHARE:
        remedy = f"The {moved:.1%} of the population that they could not stand for went to neighbouring cells"
        yield margins, f"{problem} {remedy}, so that each variable's own shares still hold."
    yield list(single.values()), f"{problem} The weights match each variable's own shares, but not the joint cells."


def _single_margins(targets: Targets, counts: list[np.ndarray], trusted: bool) -> dict[str, pd.DataFrame]:
    """Each variable's own shares. No weighting can make up for a whole level that is empty, or nearly so."""
    single = {}
    for margin, count in zip(targets.margins, counts, strict=True):
        for variable in margin.columns[:-1]:
            codes, labels = pd.factorize(margin[variable])
            share, people = np.bincount(codes, margin["share"]), np.bincount(codes, count)
            wild = (people < THIN) & (share * people.sum() > WILD_WEIGHT * people) & (not trusted)
            for at in np.flatnonzero(((people == 0) & (share > 0)) | wild)[:1]:
                level = f"The level {labels[at]!r} of {variable} has a target of {share[at]:.1%}, but"
                remedy = "Merge it with another level in the targets, or collect more responses"
                if not people[at]:
                    raise InputError(f"{level} nobody in it. {remedy}.")
                raise InputError(
                    f"{level} only {people[at]:.0f} of the {people.sum():,.0f} respondents, who would get "
                    f"{share[at] * people.sum() / people[at]:.0f} times the average weight. {remedy}. "
                    "To accept such weights, set bounds that allow them."
                )
            single[variable] = margin if margin.shape[1] == 2 else pd.DataFrame({variable: labels, "share": share})
    return single


def _failure(margins: list[pd.DataFrame], reached: list[np.ndarray], bounds: tuple[float, float] | None) -> str | None:
    """What to tell the user if the weights miss a target."""
    gaps = [np.abs(held - margin["share"].to_numpy()) for margin, held in zip(margins, reached, strict=True)]
    missed = sorted((at for at, gap in enumerate(gaps) if not gap.max() <= TOLERANCE), key=lambda at: -gaps[at].max())
    if not missed:
        return None
    worst, row = missed[0], int(gaps[missed[0]].argmax())
    titles = [" by ".join(margin.columns[:-1]) for margin in margins]
    others = [title for at, title in enumerate(titles) if at != worst]
    return (
        f"The weights did not converge on the margin {titles[worst]}: {_labels(margins[worst].iloc[[row]])[0]!r} "
        f"reaches {reached[worst][row]:.3%}, and its target is {margins[worst]['share'].iloc[row]:.3%}. "
        + (f"Widen the bounds, now {bounds[0]:g} to {bounds[1]:g}, or merge" if bounds else "Merge")
        + " rare levels"
        + (
            f", or drop a margin that conflicts with it in this sample (the others are {some(others, 10)})."
            if others
            else "."
        )
    )


def _labels(cells: pd.DataFrame) -> list[str]:
    return [", ".join(cell) for cell in cells.iloc[:, :-1].to_numpy().tolist()]


def _checked_base(base: Any, rows: int) -> np.ndarray:
    weights = np.ones(rows) if base is None else as_numbers(base, "base")
    if len(weights) != rows:
        raise InputError(f"base has {len(weights):,} weights for {rows:,} rows. Give one for each row.")
    if not ((weights >= 0).all() and weights.any()):
        at = int((weights >= 0).argmin())
        raise InputError(f"base has {weights[at]:g} in row {at + 1:,}. Give every row a positive weight.")
    weights /= weights.max()
    return weights / weights.mean()


def _checked_bounds(bounds: Any) -> tuple[float, float] | None:
    if bounds is None:
        return None
    ends = list(bounds) if pd.api.types.is_list_like(bounds) else [bounds]
    if len(ends) not in (1, 2):
        raise InputError(f"bounds must be the lowest and highest weight, as in [0.3, 5]; found {bounds!r:.80}.")
    low, high = [None, *ends][-2:]
    return (
        0.0 if low in (None, -math.inf) else number(low, "The lower of bounds (the weights average 1)", 0, 1),
        math.inf if high in (None, math.inf) else number(high, "The upper of bounds (the weights average 1)", 1),
    )

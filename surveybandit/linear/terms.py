"""Turns cases into a model's columns: an intercept, indicators, standardised numbers, and their products.

A *part* is one factor of a column. It is an atom of the vocabulary, or a band or a single value of a number.
"""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations, pairwise

import numpy as np
from numpy.typing import NDArray

from ..checks import within_limit
from ..kernels.linear_terms import expand
from .rows import Rows
from .vocabulary import Vocabulary

MAX_COLUMNS = 1_000_000
MAX_ENTRIES = 100_000_000
BANDS = 6
MOST_VALUES = 100  # a whole number with at most this many values may be a code, such as a district's
CLIP = 4.0
AUTO_FEATURES, AUTO_LEVELS, AUTO_ALL_LEVELS, AUTO_ENTRIES = 40, 30, 400, 20_000_000
_FEWER = "Use fewer interactions or features, or drop features that have a level for nearly every case."

Pairs = bool | list[tuple[int, int]] | None  # None leaves it to the model


@dataclass(frozen=True)
class Terms:
    """The design of the checked cases, then the candidates. Column 0 is the intercept."""

    rows: Rows
    checked: int
    first: NDArray[np.int32]  # each column's parts; -1 for none
    second: NDArray[np.int32]
    feature: NDArray[np.int64]  # each part's feature
    shape: NDArray[np.int64]  # 0 for an atom, 1 for a band, 2 for a single value
    labels: dict[int, str]  # the names of the bands and single values
    units: dict[int, float]  # the standard deviation of each standardised number
    vocabulary: Vocabulary

    @property
    def width(self) -> int:
        return len(self.first)

    @cached_property
    def history(self) -> Rows:
        return self.rows.between(0, self.checked)

    @cached_property
    def candidates(self) -> Rows:
        return self.rows.between(self.checked, len(self.rows))

    def name(self, column: int, side: str = "") -> str:
        """A readable name. A number is given with its unit or, in a reason, with its ``side``: high or low."""
        first, second = self.first.item(column), self.second.item(column)
        parts = [first] if second < 0 else sorted((first, second), key=self.feature.item)
        names = []
        for part in parts if column else ():
            name = self.labels.get(part) or self.vocabulary.name(part)
            if part in self.units and not side:
                name += f" (per {self.units[part]:.4g})"
            names.append(name)
        numbers = [at for at, part in enumerate(parts) if part in self.units]
        if side and len(numbers) == 2:
            return f"{side} {' times '.join(names)}"
        if side and numbers:
            names[numbers[0]] = f"{side} {names[numbers[0]]}"
        return " & ".join(names) or "(intercept)"

    @staticmethod
    def key(first: NDArray, second: NDArray) -> NDArray[np.int64]:
        return ((np.minimum(first, second).astype(np.int64) + 1) << 32) + np.maximum(first, second) + 1

    def keys(self) -> NDArray[np.int64]:
        """A number for each column that is the same whichever cases are at hand. The intercept's is 0."""
        return self.key(self.first, self.second)

    def only(self, kept: NDArray[np.bool_]) -> "Terms":
        """The same cases with fewer columns."""
        rows = self.rows.where(kept[self.rows.columns])
        renumbered = (kept.cumsum() - 1).astype(np.int32)[rows.columns]
        return replace(self, rows=replace(rows, columns=renumbered), first=self.first[kept], second=self.second[kept])


@dataclass
class _Made:
    labels: dict[int, str] = field(default_factory=dict)
    units: dict[int, float] = field(default_factory=dict)
    added: list[tuple[int, int]] = field(default_factory=list)  # each new part's feature and shape


def make_terms(cases: Rows, checked: int, vocabulary: Vocabulary, pairs: Pairs, *, flexible: bool = False) -> Terms:
    """The first ``checked`` cases set the scale of each number.

    ``flexible`` keeps each factor's first level, limits the reach of outliers, lets a number's effect bend, and takes
    ``pairs=None`` to mean those that it can afford.
    """
    feature = np.array(vocabulary.feature_of, np.int64)
    kept = np.ones(len(feature), bool)
    if not flexible:
        kept[vocabulary.first_levels()] = False
    made = _Made()
    if pairs is None and flexible:
        pairs = _affordable_pairs(cases, feature)
    scaled = np.flatnonzero(np.bincount(cases.columns[cases.values != 1]))
    if len(scaled):
        within_limit(len(scaled) * len(cases), MAX_ENTRIES, "numbers in the model", _FEWER)
        cases = _with_numbers(cases, checked, scaled, feature, vocabulary.features, flexible, made)
    more = np.array(made.added, np.int64).reshape(-1, 2)
    shape = np.concatenate([np.zeros(len(feature), np.int64), more[:, 1]])
    feature, kept = np.concatenate([feature, more[:, 0]]), np.concatenate([kept, np.ones(len(more), bool)])
    slots, paired = _pairing(pairs, len(vocabulary.features))
    rows, first, second = _expanded(cases, kept, np.where(shape == 0, slots[feature], -1), paired)
    return Terms(rows, checked, first, second, feature, shape, made.labels, made.units, vocabulary)


def _affordable_pairs(cases: Rows, feature: NDArray) -> Pairs:
    """All pairs of the features that have few levels, unless those would make a batch slow."""
    levels = np.bincount(feature[np.bincount(cases.columns, minlength=len(feature)) > 0])
    few = np.flatnonzero((levels > 0) & (levels <= AUTO_LEVELS)).tolist()
    if len(few) > AUTO_FEATURES or len(cases) * len(few) ** 2 / 2 > AUTO_ENTRIES or levels[few].sum() > AUTO_ALL_LEVELS:
        return False
    return list(combinations(few, 2))


def _pairing(pairs: Pairs, features: int) -> tuple[NDArray, NDArray]:
    """A slot for each feature that interacts (-1 for the others), and which slots are paired."""
    if pairs is True:
        return np.arange(features), ~np.eye(features, dtype=bool)
    listed = np.array(pairs or [], np.int64).reshape(-1, 2)
    used, places = np.unique(listed, return_inverse=True)
    slots, paired = np.full(features, -1), np.zeros((len(used), len(used)), bool)
    slots[used] = np.arange(len(used))
    paired[places[:, 0], places[:, 1]] = paired[places[:, 1], places[:, 0]] = True
    return slots, paired


def _expanded(parts: Rows, kept: NDArray, slot: NDArray, paired: NDArray) -> tuple[Rows, NDArray, NDArray]:
    lengths = parts.lengths
    products = int(np.minimum(lengths * (lengths - 1) // 2, np.count_nonzero(paired) // 2).sum())
    entries = len(parts) + len(parts.columns) + products
    within_limit(entries, MAX_ENTRIES, "cases times terms", f"Offer fewer cases at a time. Or: {_FEWER}")
    product_columns = min(products, int(np.count_nonzero(slot >= 0)) ** 2 // 2, MAX_COLUMNS)
    room = min(1 + len(kept) + product_columns, MAX_COLUMNS)
    first, second = np.full(room, -1, np.int32), np.full(room, -1, np.int32)
    table = np.zeros(1 << (3 * product_columns + 3 * len(kept)).bit_length(), np.int32)
    starts, columns, values = np.zeros(len(parts) + 1, np.int64), np.empty(entries, np.int32), np.empty(entries)
    width = expand(
        parts.starts, parts.columns, parts.values, kept, slot, paired, table, starts, columns, values, first, second
    )
    if width < 0:
        within_limit(MAX_COLUMNS + 1, MAX_COLUMNS, "columns in the model (at least)", _FEWER)
    return Rows(starts, columns[: starts[-1]], values[: starts[-1]]), first[:width], second[:width]


def _with_numbers(
    cases: Rows,
    checked: int,
    scaled: NDArray,
    feature: NDArray,
    names: list[str],
    flexible: bool,
    made: _Made,
) -> Rows:
    """Standardise the ``scaled`` features. What that makes is noted in ``made``."""
    place = np.full(len(names), -1)
    place[scaled] = np.arange(len(scaled))
    places, is_number = place[feature[cases.columns]], cases.columns < len(names)
    mine = places >= 0
    numbers = np.zeros((len(scaled), len(cases)))
    numbers[places[mine], cases.owners[mine]] = np.where(is_number[mine], cases.values[mine], np.nan)
    parts, sizes = [], []
    for j, column in zip(scaled.tolist(), numbers, strict=True):
        known = ~np.isnan(column)
        sample = column[:checked][known[:checked]]
        if not len(sample) or sample.min() == sample.max():
            sample = column[known]
        spread = sample.std() if sample.min() < sample.max() else np.inf
        score = np.where(known, (column - sample.mean()) / spread, 0)
        made.units |= {j: spread} if spread < np.inf else {}
        parts.append(np.full(len(column), j))
        sizes.append(score.clip(-CLIP, CLIP) if flexible else score)
        for shape, codes, steps in _steps(column, known, sample) if flexible else ():
            start = len(feature) + len(made.added)
            made.labels.update((start + code, f"{names[j]} {step}") for code, step in enumerate(steps))
            made.added += [(j, shape)] * len(steps)
            parts.append(start + codes)
            sizes.append(known)
    dense = Rows.of_lengths(np.full(len(cases), len(parts)), np.array(parts).T.ravel(), np.array(sizes).T.ravel())
    return cases.where(~(mine & is_number)).beside(dense.where(dense.values != 0))


def _steps(column: NDArray, known: NDArray, sample: NDArray) -> list[tuple[int, NDArray, list[str]]]:
    """Ways for a number's effect to bend: each is a shape, a step for each case, and the steps' names."""
    values, found = np.unique(column[known]), []
    if len(values) > 2 * BANDS:
        ordered = np.sort(sample)
        cuts = np.unique(ordered[len(ordered) * np.arange(1, BANDS) // BANDS])
        inner = [f"above {low:.6g} to {high:.6g}" for low, high in pairwise(cuts)]
        found.append((1, np.searchsorted(cuts, column), [f"up to {cuts[0]:.6g}", *inner, f"above {cuts[-1]:.6g}"]))
    if 2 < len(values) <= (MOST_VALUES if (values % 1 == 0).all() else 2 * BANDS):
        found.append((2, np.searchsorted(values, column), [f"= {value:.15g}" for value in values]))
    return found

"""An experiment's arms, costs and safeguards, checked once for fieldwork and simulation alike."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from ..checks import number, one_of, within_limit
from ..errors import InputError, some
from ..money import UNIT, to_units
from ..tables.cells import as_series
from ..tables.read import is_path, read_table, require_columns
from ..tables.values import as_numbers, cell_text, level_key, match_levels

MAX_ARMS = 1000
MAX_PEOPLE = 10_000_000
MAX_BATCHES = 100_000
MAX_OUTCOME = 1e50  # fourth powers must stay finite
FLOOR_SHARE = 0.2  # of an even split
GOALS = ("best", "per_dollar")


@dataclass(frozen=True)
class PilotDesign:
    """Plain data, as the ledger stores it. ``costs`` are in exact units, or ``None`` if only people are counted."""

    arms: list[str]
    costs: list[int] | None
    control: str | None
    control_share: float
    floor: float
    goal: str

    @classmethod
    def checked(cls, arms: Any, costs: Any, control: Any, control_share: Any, floor: Any, goal: Any) -> "PilotDesign":
        labels = arm_labels(arms, "arms")
        even = 1 / len(labels)
        units = None if costs is None else [to_units(cost, "costs") for cost in by_arm(costs, labels, "costs", "cost")]
        if control is None:
            if control_share is not None:
                raise InputError("control_share was given without a control. Name the control arm with control=.")
            share, room = 0.0, even
        else:
            control = labels[arm_position(control, labels, "control")]
            share = even if control_share is None else number(control_share, "control_share", 0, 1, strict=True)
            room = (1 - share) / (len(labels) - 1)
        floor = FLOOR_SHARE * room if floor is None else number(floor, "floor", 0, room + 1e-12)
        design = cls(labels, units, control, share, floor, goal)
        design.divisors(goal)
        return design

    @property
    def control_position(self) -> int:
        return -1 if self.control is None else self.arms.index(self.control)

    @property
    def units(self) -> list[int]:
        """What a person takes from the budget, by arm."""
        return self.costs or [UNIT] * len(self.arms)

    def divisors(self, goal: Any) -> list[float]:
        """What each arm's mean is divided by before the arms are compared."""
        if one_of(goal, "goal", GOALS) == "best":
            return [1.0] * len(self.arms)
        if not self.costs or not all(self.costs):
            raise InputError("goal='per_dollar' needs a cost above zero for every arm. Give costs=, or use 'best'.")
        return [cost / UNIT for cost in self.costs]


def arm_labels(arms: Any, name: str) -> list[str]:
    """Two or more labels that differ by more than case and spacing."""
    given = as_series(arms, name)
    within_limit(len(given), MAX_ARMS, "arms", "Screen the arms in groups.")
    labels = [cell_text(label).strip() for label in given.tolist()]
    if len(labels) < 2 or not all(labels):
        raise InputError(f"{name} must hold two or more labels, none of them empty; found {some(labels) or 'none'}.")
    if repeated := [key for key, count in Counter(map(level_key, labels)).items() if count > 1]:
        raise InputError(f"{name} holds {some(repeated)} more than once. Give each arm its own label.")
    return labels


def arm_position(label: Any, labels: Sequence[str], name: str) -> int:
    """Where one arm stands among the labels."""
    keys = [level_key(known) for known in labels]
    if not pd.api.types.is_scalar(label) or level_key(label) not in keys:
        raise InputError(f"{name} must be one of the arms, {some(labels, 20)}; found {label!r:.80}.")
    return keys.index(level_key(label))


def named_values(values: Any, name: str, column: str) -> tuple[list[Any] | None, list[Any]]:
    """The arms and their values, from a dict or a table; or no arms, from a list or a single number."""
    if is_path(values) or isinstance(values, pd.DataFrame):
        table = require_columns(read_table(values, name), ["arm", column], name)
        return table["arm"].tolist(), as_numbers(table[column], column).tolist()
    if isinstance(values, Mapping) or (isinstance(values, pd.Series) and values.index.dtype.kind != "i"):
        return list(values.keys()), [value for _, value in values.items()]
    return None, as_series(values, name).tolist()


def by_arm(values: Any, labels: Sequence[str], name: str, column: str) -> list[Any]:
    """One value an arm, in the labels' order."""
    arms, found = named_values(values, name, column)
    if arms is None:
        if len(found) not in (1, len(labels)):
            raise InputError(f"{name} has {len(found):,} values for {len(labels):,} arms. Give one, or one an arm.")
        return found * (len(labels) // len(found))
    positions = match_levels(arms, labels, name).tolist()
    if faulty := [label for at, label in enumerate(labels) if positions.count(at) != 1]:
        raise InputError(f"{name} must list each arm exactly once, and does not for {some(faulty)}.")
    return [found[positions.index(at)] for at in range(len(labels))]

"""Estimates of arms and contrasts that allow for adaptive assignment."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..checks import number, one_of, within_limit
from ..design.pilot import MAX_OUTCOME, MAX_PEOPLE, arm_labels, arm_position
from ..errors import InputError, some, warn
from ..kernels import pilot_estimates as kernels
from ..tables.cells import as_series, row_number
from ..tables.read import read_table
from ..tables.values import as_numbers, as_outcomes, match_levels
from .arm_intervals import intervals

METHODS = {
    "two_point": kernels.TWO_POINT,
    "constant_allocation": kernels.CONSTANT_ALLOCATION,
    "propensity": kernels.PROPENSITY,
    "uniform": kernels.UNIFORM,
    "stabilised": kernels.STABILISED,
}


class Log(NamedTuple):
    """People with an outcome, in order of assignment. Person t faced ``probability[row[t]]``."""

    arm: np.ndarray
    outcome: np.ndarray
    row: np.ndarray
    probability: np.ndarray
    known_from: np.ndarray  # the first person who was assigned with this outcome known


def estimate_arms(
    arm: Any,
    outcome: Any,
    probabilities: Any,
    method: str = "two_point",
    decay: float = 0.7,
    level: float = 0.95,
    control: Any = None,
) -> pd.DataFrame:
    """Estimate each arm's mean from the log of an adaptive experiment, in order of assignment.

    Args:
        arm: The label of the arm that each person got.
        outcome: Each person's outcome: yes/no or a number. People without one are left out, with a warning.
        probabilities: A table with a row a person and a column an arm, named by its label: the chances that the
            person faced.
        method: The weights of Hadad et al. (2021): ``"two_point"``, ``"constant_allocation"``, ``"propensity"`` or
            ``"uniform"``. Or ``"stabilised"``, the weighted mean that ``Experiment.estimate`` reports, which does
            not depend on the order of the rows or on where the outcome's scale starts.
        decay: For ``"two_point"``, how fast a losing arm's probability could fall: as t to the power -decay.
        level: The confidence level.
        control: An arm to subtract from each of the others, which adds rows such as ``B - A``.

    Returns:
        A row an arm or contrast: ``arm``, ``n``, ``estimate``, ``std_error``, ``conf_low`` and ``conf_high``. The
        limits are score intervals, which hold at low rates; they are not the estimate plus or minus two standard
        errors. The estimate is missing for an arm that someone had no chance of getting, or that has no outcome
        (fewer than two, if numeric).
    """
    table = pd.DataFrame(probabilities) if getattr(probabilities, "ndim", 0) == 2 else probabilities
    given = table.columns.tolist() if isinstance(table, pd.DataFrame) else None
    table = read_table(table.reset_index(drop=True) if given else table, "probabilities")
    within_limit(len(table), MAX_PEOPLE, "people", "Estimate from part of the log.")
    labels = arm_labels(table.columns, "The header of probabilities")
    arm, outcome = (as_series(*named).reset_index(drop=True) for named in ((arm, "arm"), (outcome, "outcome")))
    if not len(arm) == len(outcome) == len(table):
        raise InputError(
            f"arm has {len(arm):,} rows, outcome {len(outcome):,} and probabilities {len(table):,}. Give each of"
            " them one row a person."
        )
    remedy = "Name each column of probabilities by its arm's label."
    position = match_levels(arm, labels, "arm", remedy=remedy).astype(np.int64)
    values, chances = checked_outcomes(outcome, "outcome"), _checked_probabilities(table, position, labels)
    row = np.flatnonzero(~np.isnan(values))
    if len(row) < len(values):
        warn(f"{len(values) - len(row):,} of the {len(values):,} people have no outcome, and were left out.")
    log = Log(position[row], values[row], row, chances, np.arange(1, len(row) + 1))
    base = -1 if control is None else arm_position(control, labels, "control")
    return pd.DataFrame(estimate_log(log, given or labels, is_yes_no(log.outcome), method, decay, level, base))


def estimate_log(
    log: Log, labels: Sequence[Any], binary: bool, method: str, decay: float, level: float, control: int
) -> dict[str, Any]:
    """The columns of an estimate. A contrast's ``n`` counts both of its arms."""
    code, level = METHODS[one_of(method, "method", METHODS)], number(level, "level", 0, 1, strict=True)
    if number(decay, "decay", 0, 1) == 1:
        raise InputError("decay must be below 1; found 1.")
    sums = np.zeros((kernels.SUMS, len(labels)))
    kernels.describe_arms(*log[:4], sums)
    if code == kernels.STABILISED:
        kernels.stabilised_means(*log[:4], sums)
    else:
        kernels.augmented_means(*log, code, float(decay), control, sums)
    if excluded := [labels[k] for k in np.flatnonzero(sums[kernels.LOWEST] == 0).tolist()]:
        warn(
            f"The estimate is unavailable for {some(excluded)}: some people had no chance of being assigned there."
            " Valid estimates need a probability floor above zero."
        )
    people = with_contrasts(sums[kernels.PEOPLE].astype(np.int64), control, np.add)
    return {"arm": row_labels(labels, control), "n": people, **intervals(sums, binary, level, control)._asdict()}


def row_labels(labels: Sequence[Any], control: int) -> list[Any]:
    """The arms, then any contrasts."""
    contrasts = (f"{label} - {labels[control]}" for k, label in enumerate(labels) if 0 <= control != k)
    return [*labels, *contrasts]


def with_contrasts(values: np.ndarray, control: int, combine: np.ufunc) -> np.ndarray:
    """Values by arm, extended to the rows of ``row_labels``."""
    if control < 0:
        return values
    return np.append(values, combine(np.delete(values, control, axis=-1), values[..., control, None]), axis=-1)


def is_yes_no(outcome: np.ndarray) -> bool:
    return bool(((outcome == 0) | (outcome == 1)).all())


def checked_outcomes(column: pd.Series, name: str) -> np.ndarray:
    """Outcomes as numbers, with NaN where there is none yet."""
    values = as_outcomes(column.infer_objects() if column.dtype == object else column, name)
    if len(huge := np.flatnonzero(np.abs(values) > MAX_OUTCOME)):
        raise InputError(
            f"{name} has {values[huge[0]]:g} in row {row_number(column, huge[0]):,}, and the limit is {MAX_OUTCOME:g}."
            " Correct it, or rescale the outcome."
        )
    return values


def _checked_probabilities(table: pd.DataFrame, arm: np.ndarray, labels: list[str]) -> np.ndarray:
    if all(dtype == np.float64 for dtype in table.dtypes):
        chances = np.array(table, order="C")
    else:
        chances = np.column_stack([as_numbers(table[name], f"probabilities' column {name!r}") for name in table])
    if chances.size and not (chances.min() >= 0 and chances.max() <= 1 + 1e-9):
        at, k = np.argwhere(~((chances >= 0) & (chances <= 1 + 1e-9)))[0]
        raise InputError(
            f"probabilities has {chances[at, k]:g} for {labels[k]!r} in row {at + 1:,}. Each must be from 0 to 1."
        )
    totals = np.einsum("ij->i", chances)
    rounding = min(0.0005 * len(labels), 0.005)  # a log may have been saved to three decimals
    if len(faulty := np.flatnonzero(np.abs(totals - 1) > rounding)):
        raise InputError(
            f"probabilities sums to {totals[faulty[0]]:g} in row {faulty[0] + 1:,}. Each row must sum to one: give a"
            " column for every arm, and no others."
        )
    if len(faulty := np.flatnonzero(chances[np.arange(len(arm)), arm] == 0)):
        raise InputError(
            f"The person in row {faulty[0] + 1:,} got the arm {labels[arm[faulty[0]]]!r}, whose probability there is"
            " zero. Check that arm and probabilities are in the same order."
        )
    return chances

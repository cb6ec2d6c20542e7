"""Checks on what a selector or a backtest is told about its features."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..checks import within_limit
from ..errors import InputError, some
from ..tables.values import as_outcomes, level_key
from .terms import Pairs

MAX_FEATURES = 10_000
MAX_INTERACTING = 300
MAX_OUTCOME = 1e100


def column_names(names: Any, what: str) -> list[str]:
    """One name or several, as a list."""
    listed = list(names) if isinstance(names, Iterable) and not isinstance(names, str) else [names]
    if isinstance(names, pd.DataFrame | Mapping | set) or not all(isinstance(name, str) and name for name in listed):
        raise InputError(f"{what} must be a list of column names; found {names!r:.80}.")
    keys = pd.Index([level_key(name) for name in listed])
    if not keys.is_unique:
        raise InputError(f"{what} lists {some(keys[keys.duplicated()].unique())} more than once. Drop the repeat.")
    return [str(name) for name in listed]


def feature_settings(features: Any, interactions: Any, categories: Any, reserved: Iterable[str]) -> dict[str, Any]:
    """The three arguments as plain data. No feature may be one of the ``reserved`` columns."""
    features = column_names(features, "features")
    if not features:
        raise InputError("features is empty. List the columns that describe a case.")
    within_limit(len(features), MAX_FEATURES, "features", "Drop the rarest.")
    taken = set(map(level_key, reserved))
    if clash := [name for name in features if level_key(name) in taken]:
        raise InputError(f"features includes {some(clash)}, which is the id or the outcome. Leave it out.")
    categories = [] if categories is None else column_names(categories, "categories")
    paired: list[str] = []
    if isinstance(interactions, bool | np.bool_):
        interactions = bool(interactions)
        within_limit(interactions * len(features), MAX_INTERACTING, "features for all interactions", "List the pairs.")
    elif interactions is not None:
        interactions = _listed_pairs(interactions)
        paired = [name for pair in interactions for name in pair]
    known = set(features)
    for what, names in (("categories", categories), ("interactions", paired)):
        if unknown := [name for name in dict.fromkeys(names) if name not in known]:
            raise InputError(f"{what} names {some(unknown)}, but the features are {some(features, 20)}.")
    return {"features": features, "interactions": interactions, "categories": sorted(categories)}


def _listed_pairs(interactions: Any) -> list[list[str]]:
    listed = interactions.to_numpy().tolist() if isinstance(interactions, pd.DataFrame) else interactions
    if isinstance(listed, list | tuple):
        listed = [listed] if listed and all(isinstance(name, str) for name in listed) else listed
        pairs = [sorted(column_names(pair, "A pair in interactions")) for pair in listed]
        if all(len(pair) == 2 for pair in pairs):
            return [list(pair) for pair in sorted(set(map(tuple, pairs)))]
    raise InputError(f"interactions must be true, false or a list of pairs of features; found {interactions!r:.80}.")


def pairs_of(settings: Mapping[str, Any]) -> Pairs:
    if isinstance(interactions := settings["interactions"], bool | None):
        return interactions
    position = {name: at for at, name in enumerate(settings["features"])}
    return [(position[first], position[second]) for first, second in interactions]


def read_outcomes(column: pd.Series, binary: bool, name: str) -> NDArray:
    """Outcomes, with NaN where there is none yet."""
    outcomes = as_outcomes(column, name)
    invalid = (outcomes != 0) & (outcomes != 1) & ~np.isnan(outcomes) if binary else np.abs(outcomes) > MAX_OUTCOME
    if invalid.any():
        remedy = "Use 1 or 0, or yes or no. For amounts or ratings, create a selector with outcome_type='number'."
        where = f"{name} has {outcomes[invalid][0]:g} in row {invalid.argmax() + 1:,}."
        raise InputError(f"{where} {remedy if binary else 'Correct it.'}")
    return outcomes

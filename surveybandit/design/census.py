"""Targets from census counts: the bundled US figures, and the banding that downloads share with them."""

from importlib import resources
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from ..checks import whole
from ..errors import InputError, some
from ..tables.values import cell_text, level_key
from .strata import recodes_by_variable
from .targets import Targets

_SYNONYMS = {"education": "educ", "ethnicity": "eth", "race": "eth", "gender": "sex"}


def census_targets(*variables: str, age: Any = None, recode: Any = None, margins: bool = False) -> Targets:
    """Targets for adult citizens of the United States.

    The figures are from the American Community Survey of 2014-2018, as tabulated for the MRP case studies of
    Lopez-Martin, Phillips and Gelman. For another place or year, use ``read_targets``.

    Args:
        variables: Any of ``"age"``, ``"sex"`` (female, male), ``"educ"`` (No HS, HS, Some college, 4-Year College,
            Post-grad) and ``"eth"`` (Black, Hispanic, Other, White). All four if none is named.
        age: The youngest age in each band, chosen from 18, 30, 40, 50, 60 and 70. ``[18, 40, 60]`` gives
            18-39, 40-59 and 60+.
        recode: New names for levels, by variable. Levels given the same name are merged, as in
            ``{"educ": {"4-Year College": "degree", "Post-grad": "degree"}}``.
        margins: Whether to keep only each variable's own shares, in place of the joint cells.

    Returns:
        The targets.
    """
    with resources.files(__package__).joinpath("us_adult_citizens.csv").open() as file:
        counts = pd.read_csv(file)
    names = [name for given in variables for name in (given if isinstance(given, list | tuple) else [given])]
    source = "American Community Survey, 2014-2018"
    return targets_from_counts(counts, names, age, recode, margins, "US citizens", source)


def targets_from_counts(
    counts: pd.DataFrame, variables: list[str], age: Any, recode: Any, margins: bool, people: str, source: str
) -> Targets:
    """Sum a table of ``count`` by ``age`` (each category's youngest) and other variables into targets."""
    available = counts.columns.drop("count").tolist()
    columns = {name: _SYNONYMS.get(level_key(name), level_key(name)) for name in map(cell_text, variables or available)}
    if not set(columns.values()) <= set(available) or len(set(columns.values())) < len(variables):
        raise InputError(f"variables must be among {some(available)}, each named once; found {some(variables)}.")
    cuts = _age_cuts(age, sorted(set(counts["age"].tolist())))
    bands = [f"{low}-{high - 1}" if high > low + 1 else str(low) for low, high in pairwise(cuts)] + [f"{cuts[-1]}+"]
    counts = counts[counts["age"] >= cuts[0]].sort_values("age", kind="stable")
    if counts["count"].isna().any():
        absent = counts.index[counts["count"].isna()]
        raise InputError(
            f"The census table has no estimate for {some(absent)}. Download it whole, or for a larger place."
        )
    counts["age"] = np.array(bands)[np.searchsorted(cuts, counts["age"], side="right") - 1]
    table = pd.DataFrame({name: counts[column] for name, column in columns.items()})
    for variable, merged in recodes_by_variable(recode, tuple(columns), []).items():
        levels = {level_key(level): level for level in table[variable].unique()}
        if unknown := [level for level in merged if level_key(level) not in levels]:
            raise InputError(f"recode names {some(unknown)}, but {variable} has {some(levels.values(), 30)}.")
        table[variable] = table[variable].replace(
            {levels[level_key(old)]: cell_text(new) for old, new in merged.items()}
        )
    ordered = [pd.Series(pd.Categorical(table[name], table[name].unique()), table.index, name=name) for name in columns]
    groups = [[variable] for variable in ordered] if margins else [ordered]
    tables = [counts["count"].groupby(group).sum().reset_index() for group in groups]
    return Targets(tables, population=f"{people} aged {cuts[0]} and over ({source})")


def _age_cuts(age: Any, starts: list[int]) -> list[int]:
    if age is None:
        return [start for start in starts if start >= 18]
    cuts = [whole(cut, "age") for cut in (age if pd.api.types.is_list_like(age) else [age])]
    if not cuts or any(low >= high for low, high in pairwise(cuts)):
        raise InputError(f"age must list the youngest age of each band, rising, as in [18, 30, 60]; found {age!r:.80}.")
    for cut in cuts:
        if cut not in starts:
            below, above = [start for start in starts if start < cut], [start for start in starts if start > cut]
            category = f"{below[-1]}{f'-{above[0] - 1}' if above else '+'}" if below else ""
            problem = f"cuts through the census category {category}" if below else "is younger than anyone counted"
            raise InputError(f"age {cut} {problem}. Bands can start at {', '.join(map(str, starts))}.")
    return cuts

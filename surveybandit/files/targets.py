"""Reading targets from a census download or a plain table."""

import json
from typing import Any

import pandas as pd

from ..design.census import targets_from_counts
from ..design.targets import Targets
from ..errors import InputError, some
from ..tables.delimited import read_utf8
from ..tables.read import column_names, is_path, opening, read_table
from ..tables.values import cell_text, level_key
from .acs import read_counts


def read_targets(
    path: Any,
    age: Any = None,
    variables: Any = None,
    geography: Any = None,
    recode: Any = None,
    margins: bool = False,
) -> Targets:
    """Read targets from an American Community Survey download, or from a plain table of cells or margins.

    Table B01001 gives ``age`` and ``sex`` for all residents, citizens or not; B15001 adds ``educ``. They can come
    from data.census.gov, in either layout, from the Census API or from tidycensus.

    Args:
        path: The file, or a data frame. A plain table is anything that ``Targets`` takes.
        age: The youngest age in each band: ``[18, 30, 45, 65]`` gives 18-29, 30-44, 45-64 and 65+. Younger
            people are left out. By default, the census table's own categories from 18 up.
        variables: The variables to keep. By default, all.
        geography: The name or GEOID of the place, if the census table has several. A list of places is summed.
        recode: New names for a census table's levels, by variable. Levels given the same name are merged.
        margins: Whether to keep only each variable's own shares, in place of the joint cells.

    Returns:
        The targets.
    """
    names = column_names(variables, "variables")
    spec, census = path, None
    if is_path(path) or isinstance(path, pd.DataFrame):
        spec = _read_api(path) if is_path(path) and _is_json(path) else read_table(path, "targets")
        census = read_counts(spec, geography, f"targets ({path})" if is_path(path) else "targets")
    if census:
        counts, place, code = census
        people = f"Residents of {place}" if place else "Residents"
        return targets_from_counts(
            counts, names, age, recode, margins, people, f"American Community Survey, table {code}"
        )
    targets = Targets(spec)
    if age is not None or geography is not None or recode is not None:
        raise InputError("age, geography and recode apply to census tables, and this is a plain table. Leave them out.")
    return _narrowed(targets, names, margins) if names or margins else targets


def _is_json(path: Any) -> bool:
    with opening(path, "targets") as (file, _), file.open("rb") as content:
        return file.suffix.lower() == ".json" or content.read(2) == b"[["


def _read_api(path: Any) -> pd.DataFrame:
    """The Census API's answer: a list of rows, of which the first is the header."""
    with opening(path, "targets") as (file, name):
        text = read_utf8(file, name)
    try:
        header, *rows = json.loads(text)
        table = pd.DataFrame([dict(zip(map(cell_text, header), map(cell_text, row), strict=True)) for row in rows])
    except (ValueError, TypeError, RecursionError) as error:
        raise InputError(f"{name} is not a list of rows from the Census API ({error}). Download it again.") from None
    return read_table(table, name)


def _narrowed(targets: Targets, names: list[str], margins: bool) -> Targets:
    """The targets for some of the variables, or for each on its own."""
    known = {level_key(variable): variable for variable in targets.variables}
    if unknown := [name for name in names if level_key(name) not in known]:
        raise InputError(f"variables names {some(unknown)}, but the targets have {some(targets.variables, 30)}.")
    kept = list(dict.fromkeys(known[level_key(name)] for name in names)) or list(targets.variables)
    tables = {}
    for margin in targets.margins:
        present = [variable for variable in kept if variable in margin]
        for group in filter(None, [[variable] for variable in present] if margins else [present]):
            tables[tuple(group)] = margin.groupby(group, sort=False, as_index=False)["share"].sum()
    return Targets(list(tables.values()), targets.population)

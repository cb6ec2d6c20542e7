"""Factorial treatments: drawing candidate profiles, and searching for the best without listing them all."""

import math
from collections.abc import Mapping
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..checks import seed_or_fresh, whole, within_limit
from ..errors import InputError, some
from ..tables.cells import as_series
from ..tables.read import is_path, read_table, require_columns
from .reading import key_of
from .vocabulary import MISSING

MAX_PROFILE_CELLS = 50_000_000
LISTED = 100_000  # up to this many profiles are simply listed
STARTS = 2000
ATTEMPTS = 200


def profiles(factors: Any, n: int = 1000, forbidden: Any = None, seed: int | None = None) -> pd.DataFrame:
    """Draw distinct profiles of a factorial or conjoint design at random, as candidates for ``Selector.select``.

    Args:
        factors: A dictionary from each factor to its levels, or a table with the columns ``factor`` and ``level``.
        n: How many profiles to draw. If the design has fewer, all are returned.
        forbidden: Combinations never to offer. Each is a dictionary such as
            ``{"job": "doctor", "education": ["none", "primary"]}``, or a row of a table in which an empty cell means
            any level.
        seed: Fixes the draw. Use a different one for each batch, such as its number, since it is part of the ids:
            a profile can then be shown again in a later batch.

    Returns:
        A data frame with ``id`` and a column a factor.
    """
    space, seed = Space(factors, forbidden), seed_or_fresh(seed)
    if "id" in space.levels:
        raise InputError("factors has a factor called 'id', which is the name of the profiles' ids. Rename it.")
    table = space.table(space.draw(np.random.default_rng(seed), whole(n, "n", 1)))
    table.insert(0, "id", [f"p{seed}-{row}" for row in range(1, len(table) + 1)])
    return table


class Space:
    """The allowed profiles. A profile is a row of level positions."""

    def __init__(self, factors: Any, forbidden: Any) -> None:
        if not isinstance(factors, Mapping):
            table = require_columns(read_table(factors, "factors"), ["factor", "level"], "factors")
            factors = dict(list(table.groupby("factor", sort=False)["level"]))
        self.levels = {
            str(name): as_series(given, f"The levels of {name!r}").tolist() for name, given in factors.items()
        }
        self._keys = {name: [key_of(level) for level in levels] for name, levels in self.levels.items()}
        if not self.levels:
            raise InputError("factors is empty. Give each factor and its levels.")
        for name, keys in self._keys.items():
            if not keys or len(set(keys)) < len(keys):
                raise InputError(
                    f"The factor {name!r} needs distinct levels; found {some(self.levels[name]) or 'none'}."
                )
        self.sizes = [len(levels) for levels in self.levels.values()]
        if is_path(forbidden) or isinstance(forbidden, pd.DataFrame):
            forbidden = read_table(forbidden, "forbidden").to_dict("records")
        listed = forbidden if isinstance(forbidden, list | tuple) else [] if forbidden is None else [forbidden]
        self._rules = [self._rule(rule) for rule in listed]

    def _rule(self, rule: Any) -> list[tuple[int, NDArray]]:
        """For each factor that a forbidden combination names, which of its levels it names."""
        found = []
        for name, levels in rule.items() if isinstance(rule, Mapping) else ():
            if name not in self.levels:
                raise InputError(f"forbidden names {name!r}, but the factors are {some(self.levels, 20)}.")
            keys = [key for level in as_series(levels, "forbidden") if (key := key_of(level)) != MISSING]
            if unknown := [key for key in keys if key not in self._keys[name]]:
                raise InputError(f"forbidden has {some(unknown)}, but {name!r} has {some(self.levels[name], 20)}.")
            found += [(list(self.levels).index(name), np.isin(self._keys[name], keys))] if keys else []
        if not found:
            raise InputError(f"Each forbidden combination must name factors and their levels; found {rule!r:.80}.")
        return found

    def allowed(self, rows: NDArray) -> NDArray[np.bool_]:
        allowed = np.ones(len(rows), bool)
        for rule in self._rules:
            allowed &= ~np.all([named[rows[:, factor]] for factor, named in rule], axis=0)
        return allowed

    def draw(self, rng: np.random.Generator, count: int) -> NDArray:
        """Up to ``count`` distinct allowed profiles, each equally likely."""
        total = math.prod(self.sizes)
        within_limit(min(count, total) * len(self.sizes), MAX_PROFILE_CELLS, "profiles times factors", "Lower n.")
        if total <= max(LISTED, 4 * count):
            rows = np.column_stack(np.unravel_index(rng.permutation(total), self.sizes))
            rows = rows[self.allowed(rows)]
        else:
            rows = np.zeros((0, len(self.sizes)), np.int64)
            for _ in range(ATTEMPTS):
                more = rng.integers(self.sizes, size=(max(count, 1000), len(self.sizes)))
                rows = pd.DataFrame(np.vstack([rows, more[self.allowed(more)]])).drop_duplicates().to_numpy()
                if len(rows) >= count:
                    break
        if not len(rows):
            raise InputError("forbidden rules out every profile, or nearly. Remove some of its combinations.")
        return rows[:count]

    def table(self, rows: NDArray) -> pd.DataFrame:
        columns = zip(self.levels.items(), rows.T, strict=True)
        return pd.DataFrame({name: pd.Series(levels).array.take(codes) for (name, levels), codes in columns})

    def probes(self, paired: bool) -> NDArray:
        """The profiles that differ from the first in at most two factors. They reveal a pairwise model in full."""
        changes = [(factor, level) for factor, size in enumerate(self.sizes) for level in range(1, size)]
        count = len(changes) ** (1 + paired) / (1 + paired)
        within_limit(count * len(self.sizes), MAX_PROFILE_CELLS, "pairs of levels times factors", "Use fewer levels.")
        moves = [(change, change) for change in changes]
        moves += [(a, b) for a, b in combinations(changes, 2) if a[0] != b[0]] if paired else []
        rows = np.zeros((1 + len(moves), len(self.sizes)), np.int64)
        for side in np.array(moves, np.int64).reshape(-1, 2, 2).transpose(1, 2, 0):
            rows[np.arange(1, len(rows)), side[0]] = side[1]
        return rows

    def best(self, probes: NDArray, index: NDArray, rng: np.random.Generator) -> NDArray:
        """The allowed profile with the highest index, given that of each probe.

        A small design is listed in full. In a large one, many random profiles each change a factor at a time until
        none gains.
        """
        offsets = np.cumsum([0, *self.sizes])
        main, pair = np.zeros(offsets[-1]), np.zeros((offsets[-1],) * 2)
        for changed in (1, 2):
            at = np.flatnonzero(np.count_nonzero(probes, axis=1) == changed)
            moved = (probes + offsets[:-1])[at][probes[at] > 0].reshape(-1, changed).T
            if changed == 1:
                main[moved[0]] = index[at] - index[0]
            else:
                pair[moved[0], moved[1]] = pair[moved[1], moved[0]] = index[at] - index[0] - main[moved].sum(axis=0)

        def gain(rows: NDArray, factor: int, share: float) -> NDArray:
            levels = rows + offsets[:-1]
            return main[levels[:, factor]] + share * pair[levels[:, [factor]], levels].sum(axis=1)

        def leader(rows: NDArray) -> NDArray:
            rows = rows[self.allowed(rows)]
            return rows[np.argmax(sum(gain(rows, factor, 0.5) for factor in range(len(self.sizes))))]

        if math.prod(self.sizes) <= LISTED:
            return leader(self.draw(rng, LISTED))
        rows, moving = self.draw(rng, STARTS).copy(), True
        while moving:
            moving = False
            for factor, level in ((f, level) for f, size in enumerate(self.sizes) for level in range(size)):
                tried = rows.copy()
                tried[:, factor] = level
                better = self.allowed(tried) & (gain(tried, factor, 1) > gain(rows, factor, 1) + 1e-12)
                rows[better], moving = tried[better], moving or better.any()
        return leader(rows)

"""The population that a sample should match."""

import json
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ..checks import within_limit
from ..errors import InputError, some
from .margins import MAX_CELLS, as_margins

SWEEPS = 500


class Targets:
    """The shares of the population that a sample should match.

    Args:
        spec: Margins, as in ``{"sex": {"female": 0.51, "male": 0.49}, "age": {...}}``; or a table (or file) of
            joint cells, with a column for each variable and one named ``share`` or ``count``; or a long table of
            margins, with the columns ``variable``, ``level`` and ``share``; or a list of tables, as R's
            ``survey::rake`` takes. Amounts can be shares, percentages or counts.
        population: Whom the figures describe, in words, for reports.

    Attributes:
        variables: The names of the variables.
        levels: The labels of each variable's levels.
        margins: A table for each margin: its variables, and ``share``. Joint cells are one margin.
        cells: A row for each combination of levels: the variables, and ``share``. Where only margins were
            given, the shares are those of independent variables.
        population: Whom the figures describe, if known.
    """

    def __init__(self, spec: Any, population: str | None = None) -> None:
        if population is not None and not isinstance(population, str):
            raise InputError(f"population must be a description, such as 'US adults'; found {population!r:.80}.")
        if isinstance(spec, Targets):
            self._hold(spec.margins, population or spec.population)
        else:
            self._hold(as_margins(spec), population)

    def _hold(self, margins: Sequence[pd.DataFrame], population: str | None) -> None:
        self.margins = list(margins)
        self.population = population
        self.levels: dict[str, list[str]] = {}
        for margin in margins:
            for variable in margin.columns.tolist()[:-1]:
                labels = list(dict.fromkeys(margin[variable].tolist()))
                differing = set(labels) ^ set(self.levels.setdefault(variable, labels))
                if differing:
                    raise InputError(f"The margins disagree on the levels of {variable}: {some(sorted(differing))}.")
        self.variables = tuple(self.levels)

    @cached_property
    def cells(self) -> pd.DataFrame:
        """A row for each combination of levels: the variables, and ``share``."""
        if len(self.margins) == 1:
            return self.margins[0].copy()
        size = 1.0
        for labels in self.levels.values():
            size *= len(labels)
        within_limit(size, MAX_CELLS, "combinations of the targets' levels", "Use fewer variables, or merge levels.")
        cells, *others = (margin.drop(columns="share") for margin in self.margins)
        for other in others:
            cells = cells.merge(other, how="inner" if set(cells) & set(other) else "cross")
        return cells.assign(share=self._raked(cells, np.ones(len(cells))))

    def _raked(self, cells: pd.DataFrame, counts: np.ndarray) -> np.ndarray:
        """Shares for ``cells`` that keep the pattern of ``counts`` and come as near the margins as it allows."""
        shares = np.array(counts, float)
        margins = []
        for margin in self.margins:
            rows = margin.drop(columns="share").assign(share=np.arange(len(margin)))  # no variable has that name
            margins.append(
                (
                    cells[list(margin.columns[:-1])].merge(rows, how="left")["share"].to_numpy(),
                    margin["share"].to_numpy(),
                )
            )
        for _ in range(SWEEPS):
            before = shares.copy()
            for codes, wanted in margins:
                held = np.bincount(codes, shares, len(wanted))
                shares *= np.divide(wanted, held, out=np.zeros(len(held)), where=held > 1e-200)[codes]
                shares /= shares.sum() or 1
            if np.abs(shares - before).max(initial=0) < 1e-13:
                break
        return shares

    def to_json(self) -> str:
        """The targets as text, which ``from_json`` reads back exactly."""
        return json.dumps(
            {"margins": [margin.to_dict("list") for margin in self.margins], "population": self.population}
        )

    @classmethod
    def from_json(cls, text: str) -> "Targets":
        """The targets that ``to_json`` wrote."""
        stored = json.loads(text)
        targets = cls.__new__(cls)
        margins = [pd.DataFrame(margin) for margin in stored["margins"]]
        targets._hold([margin[[*margin.columns.drop("share"), "share"]] for margin in margins], stored["population"])
        return targets

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Targets):
            return NotImplemented
        return (self.population, len(self.margins)) == (other.population, len(other.margins)) and all(
            ours.drop(columns="share").equals(theirs.drop(columns="share"))
            and np.allclose(ours["share"], theirs["share"], rtol=1e-12, atol=0)
            for ours, theirs in zip(self.margins, other.margins, strict=True)
        )

    def __hash__(self) -> int:
        return hash(self.variables)

    def __repr__(self) -> str:
        kinds = [
            f"{' by '.join(margin.columns[:-1])} ({len(margin):,} {'cells' if margin.shape[1] > 2 else 'levels'})"
            for margin in self.margins
        ]
        lines = [f"Targets for {', '.join(kinds)}", *([f"Population: {self.population}"] if self.population else [])]
        for variable in self.variables:
            margin = next(margin for margin in self.margins if variable in margin)
            shares = margin.groupby(variable, sort=False)["share"].sum()
            shown = ", ".join(f"{level} {share:.1%}" for level, share in shares.head(12).items())
            lines.append(f"  {variable}: {shown}{', ...' if len(shares) > 12 else ''}")
        return "\n".join(lines)

"""What every model returns."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..kernels.linear_reasons import largest_lifts
from .terms import Terms

TIE = 1e-8  # scores this close, for their size, are equal, so that rounding error never decides a pick


@dataclass(frozen=True)
class Fit:
    """Coefficients for ``terms``, and a prediction and a score for each of its candidates."""

    terms: Terms
    beta: NDArray
    predicted: NDArray
    score: NDArray
    start: dict[str, Any] | None = None  # what the next fit must be given, if it depends on this one
    details: dict[str, NDArray] = field(default_factory=dict)  # further columns for a table of coefficients

    def ranking(self, rng: np.random.Generator) -> NDArray[np.int64]:
        """The candidates from best to worst, with ties broken at random."""
        order = np.argsort(-self.score)
        ranked = self.score[order]
        rank = np.empty(len(order))
        rank[order] = (np.diff(ranked, prepend=ranked[:1]) < -TIE * np.abs(ranked).max()).cumsum()
        return np.argsort(rank + rng.random(len(rank)) / 2)

    def reasons(self, picks: NDArray, most: int = 3) -> list[str]:
        """For each pick, the terms that most raise its prediction above the average candidate's."""
        candidates, usual, found = self.terms.candidates, np.zeros(self.terms.width), np.full((len(picks), most), -1)
        largest_lifts(candidates.design, self.beta, picks, usual, found)

        @cache
        def reason(column: int, value: float) -> str:
            excess = value - usual.item(column)
            lift = float(f"{self.beta.item(column) * excess:.2g}")
            return f"{self.terms.name(column, 'high' if excess > 0 else 'low')} (+{lift:,g})"

        column, value = candidates.columns.item, candidates.values.item
        texts = ("; ".join([reason(column(k), value(k)) for k in entries if k >= 0]) for entries in found.tolist())
        return [text or "nothing stands out yet" for text in texts]

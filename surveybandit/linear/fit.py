"""What every model returns."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .terms import Terms

TIE = 1e-7  # scores this close are equal, so that rounding error never decides a pick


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
        rank[order] = (np.diff(ranked, prepend=ranked[:1]) < -TIE).cumsum()
        return np.argsort(rank + rng.random(len(rank)) / 2)

    def reasons(self, picks: NDArray, most: int = 3) -> list[str]:
        """For each pick, the terms that most raise its prediction above the average candidate's."""
        candidates = self.terms.candidates
        usual = np.bincount(candidates.columns, candidates.values, self.terms.width) / max(len(candidates), 1)
        rows = candidates.take(picks)
        lift = (self.beta[rows.columns] * (rows.values - usual[rows.columns])).round(6)
        order = np.lexsort((-lift, rows.owners))
        texts = []
        for low, high in zip(rows.starts[:-1].tolist(), rows.starts[1:].tolist(), strict=True):
            top = [k for k in order[low : min(low + most, high)].tolist() if lift[k] >= 0.005]
            named = (f"{self.terms.reason(rows.columns[k], rows.values[k])} (+{lift[k]:.2f})" for k in top)
            texts.append("; ".join(named) or "little is known about cases like this")
        return texts

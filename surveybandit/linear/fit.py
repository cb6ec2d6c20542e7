"""What every model returns."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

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
        candidates = self.terms.candidates
        usual = np.bincount(candidates.columns, candidates.values, self.terms.width) / max(len(candidates), 1)
        rows = candidates.take(picks)
        excess = rows.values - usual[rows.columns]
        lift = self.beta[rows.columns] * excess
        relative = (lift / (np.abs(lift).max(initial=0) or 1)).round(3)
        raising = np.flatnonzero(relative >= 0.01)
        order = raising[np.lexsort((-relative[raising], rows.owners[raising]))]
        owners = rows.owners[order]
        top = order[np.arange(len(order)) - np.searchsorted(owners, owners) < most]
        texts: list[list[str]] = [[] for _ in picks]
        found = (array[top].tolist() for array in (rows.owners, rows.columns, excess, lift))
        for owner, column, above, size in zip(*found, strict=True):
            texts[owner].append(
                f"{self.terms.name(column, 'high' if above > 0 else 'low')} (+{float(f'{size:.2g}'):,g})"
            )
        return ["; ".join(text) or "nothing stands out yet" for text in texts]

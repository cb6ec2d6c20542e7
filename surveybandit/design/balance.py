"""How a sample's make-up compares with the targets' margins."""

import numpy as np
import pandas as pd

from .targets import Targets


class Levels:
    """Every level of every variable. ``table`` lists them with their target shares."""

    def __init__(self, targets: Targets | None) -> None:
        rows, self.codes = [("sample", "all", 1.0)], [np.zeros(1, np.int64)]
        if targets is not None:
            rows, self.codes = [], []
            for variable, levels in targets.levels.items():
                margin, index = next(margin for margin in targets.margins if variable in margin), pd.Index(levels)
                shares = np.bincount(index.get_indexer(margin[variable]), margin["share"], len(levels))
                rows += [(variable, level, share) for level, share in zip(levels, shares, strict=True)]
                self.codes.append(index.get_indexer(targets.cells[variable]))
        self.table = pd.DataFrame(rows, columns=["variable", "level", "target"])

    def totals(self, by_stratum: np.ndarray) -> np.ndarray:
        """Sums over the last axis, from strata to levels."""
        return np.concatenate([sum_by(code, by_stratum) for code in self.codes], axis=-1)

    def shares(self, by_stratum: np.ndarray) -> np.ndarray:
        """Each level's share; NaN where there is nothing to share."""
        total = by_stratum.sum(axis=-1, keepdims=True)
        return self.totals(by_stratum) / np.where(total > 0, total, np.nan)


def sum_by(code: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Sums over the last axis within each code. Every code up to the largest occurs."""
    order = np.argsort(code, kind="stable")
    return np.add.reduceat(values[..., order], np.flatnonzero(np.diff(code[order], prepend=-1)), axis=-1)

"""How a sample's make-up compares with the targets' margins."""

import numpy as np
import pandas as pd

from .setting import Setting


def level_table(setting: Setting) -> tuple[pd.DataFrame, np.ndarray]:
    """Each level of each variable with its target share, and a matrix that sums strata to those levels."""
    targets = setting.design.targets
    if targets is None:
        return pd.DataFrame({"variable": ["sample"], "level": ["all"], "target": [1.0]}), np.ones((1, 1))
    rows, columns = [], []
    for variable, levels in targets.levels.items():
        margin = next(margin for margin in targets.margins if variable in margin)
        in_margin, in_cells, shares = margin[variable].to_numpy(), setting.cells[variable].to_numpy(), margin["share"]
        rows += [(variable, level, shares.to_numpy()[in_margin == level].sum()) for level in levels]
        columns += [in_cells == level for level in levels]
    return pd.DataFrame(rows, columns=["variable", "level", "target"]), np.column_stack(columns).astype(np.float32)


def level_shares(completes: np.ndarray, to_levels: np.ndarray) -> np.ndarray:
    """Each level's share of the completes, whose last axis is strata; NaN where there are none."""
    total = completes.sum(axis=-1, keepdims=True)
    return completes.astype(float) @ to_levels / np.where(total > 0, total, np.nan)

"""True response rates, as the user gives them to a simulation."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from ..design.lookup import rows_by_arm
from ..design.setting import Setting
from ..errors import InputError
from ..tables.read import find_column, is_path, read_table, require_columns
from ..tables.values import as_numbers


class Rates:
    """Gives each replicate's rates by stratum and offer. Every policy meets the same worlds."""

    def __init__(self, rates: Any, setting: Setting, seed: int) -> None:
        self._rates, self._setting, self._seed = rates, setting, seed
        self._keys: pd.DataFrame | None = None
        self._fixed = None if callable(rates) else self._as_array(rates)

    def of(self, reps: range) -> np.ndarray:
        if self._fixed is not None:
            return np.broadcast_to(self._fixed, (len(reps), *self._fixed.shape))
        return np.stack([self._as_array(self._rates(np.random.default_rng([self._seed, 0, rep]))) for rep in reps])

    def _as_array(self, rates: Any) -> np.ndarray:
        shape = (self._setting.strata, self._setting.offers)
        if isinstance(rates, pd.Series) and rates.index.inferred_type == "string":
            rates = rates.to_dict()
        if isinstance(rates, Mapping) and "rate" not in rates:
            rates = {"offer": list(rates), "rate": list(rates.values())}
        if is_path(rates) or isinstance(rates, pd.DataFrame | Mapping):
            values = self._from_table(require_columns(read_table(rates, "rates"), ["rate"], "rates"))
        else:
            try:
                values = np.atleast_1d(np.asarray(rates, float))
            except (TypeError, ValueError) as error:
                raise InputError(f"rates must be numbers, a table or a function; found {rates!r:.80}.") from error
            if values.shape not in (shape, shape[1:]):
                raise InputError(
                    f"rates has {values.size} values for {shape[1]} offers. Give one an offer, or a table with the"
                    " stratum variables, offer and rate."
                )
        if (outside := ~((values >= 0) & (values <= 1))).any():
            raise InputError(f"rates must lie between 0 and 1; found {values[outside][0]:g}. Write 5% as 0.05.")
        return np.broadcast_to(values, shape)

    def _from_table(self, table: pd.DataFrame) -> np.ndarray:
        setting = self._setting
        # Other columns are ignored if the rows can be told apart without them, so that a study's estimates can be used.
        keys = table[[name for key in (*setting.cells, "offer") if (name := find_column(table, key)) is not None]]
        if self._keys is None or not keys.equals(self._keys):
            self._rows = rows_by_arm(keys, (), setting.cells, setting.labels, "rates")[0]
            self._keys = keys
        return as_numbers(table["rate"], "rate")[self._rows]

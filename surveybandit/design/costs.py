"""What each offer costs."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from operator import length_hint
from typing import Any, Self

import numpy as np
import pandas as pd

from ..checks import number, whole, within_limit
from ..errors import InputError, some
from ..money import MOST_MONEY, UNIT, format_money, to_units
from ..tables.read import find_column, read_table, require_columns
from ..tables.values import as_numbers, cell_text, level_key
from .lookup import rows_by_arm, without_total_row

KINDS = ("promised", "prepaid", "contact", "fee")
MOST_OFFERS = 1_000
MOST_WAVES = 1_000
MOST_PRICES = 5_000_000
_FEWER_OFFERS = "A handful of well-spaced amounts is usually enough."


@dataclass(frozen=True)
class Prices:
    """Exact money by wave, stratum and offer. Waves past the last one listed cost the same as it."""

    prepaid: np.ndarray
    promised: np.ndarray
    upfront: np.ndarray  # contact and prepaid, with its fee
    on_completion: np.ndarray  # promised, with its fee
    fee: np.ndarray

    def row(self, wave: Any) -> Any:
        return np.minimum(wave, len(self.upfront)) - 1


class Costs:
    """The offers, and what each costs. Give one value an offer, or a single value for all.

    Args:
        promised: The incentive paid for a complete.
        prepaid: The incentive sent with every invitation.
        contact: The cost of sending an invitation, such as postage or a text message.
        fee: A proportion added to both kinds of incentive, such as 0.33 for a platform's third.
        labels: The offers' names. By default they read like ``$5``.
    """

    def __init__(self, promised: Any = 0, prepaid: Any = 0, contact: Any = 0, fee: Any = 0, labels: Any = None) -> None:
        given = {"promised": promised, "prepaid": prepaid, "contact": contact, "fee": fee}
        named = [list(value.keys()) for value in given.values() if isinstance(value, Mapping)]
        if any(names != named[0] for names in named):
            raise InputError("The costs name their offers differently. Use the same names, in the same order.")
        columns = {kind: _listed(value) for kind, value in given.items()}
        offers = _listed(labels) if labels is not None else named[0] if named else None
        count = max(map(len, columns.values())) if offers is None else len(offers)
        for kind, values in columns.items():
            if len(values) not in (1, count) or not values or not count:
                raise InputError(
                    f"{kind} has {len(values)} values for {count} offers. Give one an offer, or one for all."
                )
            columns[kind] = _checked(values, kind) * (count // len(values))
        offers = _default_labels(columns["prepaid"], columns["promised"]) if offers is None else _labels(offers)
        if repeated := [key for key, times in Counter(map(level_key, offers)).items() if times > 1]:
            raise InputError(f"labels repeats {some(repeated)}. Give each offer its own label.")
        self._keep({"offer": offers, **columns})

    @classmethod
    def from_table(cls, table: Any) -> Self:
        """Costs from a schedule, where they differ by stratum or wave.

        ``table`` has the column ``offer``, any of ``promised``, ``prepaid``, ``contact`` and ``fee``, and optionally
        stratum variables and ``wave``. A blank stratum or wave means any, and the most specific row applies.
        """
        table = without_total_row(read_table(table, "the cost table"))
        known = ["offer", *(name for name in (*KINDS, "wave") if find_column(table, name) is not None)]
        table = require_columns(table, known, "the cost table")
        if not len(table) or not set(known) & set(KINDS):
            raise InputError(f"The cost table needs a row an offer, and at least one of the columns {some(KINDS)}.")
        spelling: dict[str, str] = {}
        columns: dict[str, list[Any]] = {
            "offer": [spelling.setdefault(level_key(x), x) for x in _labels(table["offer"])]
        }
        for name in table.columns.difference(["offer", "wave", *KINDS], sort=False):
            columns[name] = [cell_text(level) or None for level in table[name]]
        if "wave" in table:
            waves = as_numbers(table["wave"], "wave")
            columns["wave"] = [None if np.isnan(x) else whole(x, "wave", 1, MOST_WAVES) for x in waves.tolist()]
        for kind in KINDS:
            values = as_numbers(table[kind], kind) if kind in table else np.zeros(len(table))
            columns[kind] = _checked(values.tolist(), kind)
        return cls.from_json(columns)

    @classmethod
    def from_json(cls, columns: Mapping[str, list[Any]]) -> Self:
        """The costs that ``to_json`` described."""
        costs = cls.__new__(cls)
        costs._keep(dict(columns))
        return costs

    def to_json(self) -> dict[str, list[Any]]:
        """The costs as plain data."""
        return {name: list(values) for name, values in self._columns.items()}

    def _keep(self, columns: dict[str, list[Any]]) -> None:
        self._columns = columns
        self.labels: list[str] = list(dict.fromkeys(columns["offer"]))
        within_limit(len(self.labels), MOST_OFFERS, "offers", _FEWER_OFFERS)

    @property
    def table(self) -> pd.DataFrame:
        """The schedule, a row an offer (and stratum or wave, where costs differ)."""
        return pd.DataFrame(self._columns)

    def _prices(self, cells: pd.DataFrame, waves: int | None) -> Prices:
        listed = [wave for wave in self._columns.get("wave", []) if wave is not None]
        if listed and waves is None:
            raise InputError("The cost table has a wave column, so the design needs waves.")
        # Where some rows are for any wave, one more wave holds their prices, for waves added later.
        count = max(*listed, (waves or 0) + (None in self._columns["wave"])) if listed else 1
        within_limit(count * len(cells) * len(self.labels), MOST_PRICES, "prices", "Use fewer strata or offers.")
        if set(self._columns) == {"offer", *KINDS} and len(self._columns["offer"]) == len(self.labels):
            rows = np.broadcast_to(np.arange(len(self.labels)), (1, len(cells), len(self.labels)))
        else:
            rows = rows_by_arm(self.table, KINDS, cells, self.labels, "the cost table", count)
        promised, prepaid, contact, fee = ([to_units(x, kind) for x in self._columns[kind]] for kind in KINDS)
        upfront = [c + with_fee(p, f) for c, p, f in zip(contact, prepaid, fee, strict=True)]
        on_completion = list(map(with_fee, promised, fee))
        return Prices(*(np.array(x, np.int64)[rows] for x in (prepaid, promised, upfront, on_completion, fee)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Costs) and self._columns == other._columns

    def __repr__(self) -> str:
        return f"Costs of {len(self.labels)} offers\n{self.table.fillna('any').to_string(index=False, max_rows=30)}"


def with_fee(units: int, fee_units: int) -> int:
    """An incentive and the fee on it."""
    return units + (units * fee_units + UNIT // 2) // UNIT


def _listed(value: Any) -> list[Any]:
    if isinstance(value, Mapping):
        return list(value.values())
    if not pd.api.types.is_list_like(value):
        return [value]
    within_limit(length_hint(value), MOST_OFFERS, "offers", _FEWER_OFFERS)
    return list(value)


def _checked(values: list[Any], kind: str) -> list[float]:
    most = 2 if kind == "fee" else MOST_MONEY / 1000
    what = "fee (a proportion: 0.2 for 20%)" if kind == "fee" else kind
    return [
        number(x, f"{what} in position {i + 1}" if len(values) > 1 else what, 0, most) for i, x in enumerate(values)
    ]


def _labels(offers: Any) -> list[str]:
    if any(pd.isna(offer) or not str(offer).strip() for offer in offers):
        raise InputError("An offer has no label. Give every offer one.")
    return [f"{offer:g}" if isinstance(offer, float) else str(offer).strip() for offer in offers]


def _default_labels(prepaid: list[float], promised: list[float]) -> list[str]:
    labels = [format_money(now + later) for now, later in zip(prepaid, promised, strict=True)]
    times, seen = Counter(labels), Counter[str]()
    for position, (now, later) in enumerate(zip(prepaid, promised, strict=True)):
        label = labels[position]
        if times[label] > 1 and now and any(promised):
            label = f"{format_money(now)} prepaid" + f" + {format_money(later)}" * bool(later)
        seen[label] += 1
        labels[position] = label if seen[label] == 1 else f"{label} ({seen[label]})"
    return labels

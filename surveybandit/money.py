"""Money is kept as whole billionths of a currency unit, so sums are exact."""

from decimal import Decimal
from typing import Any

from .checks import number

UNIT = 10**9
MOST_MONEY = 10**9  # leaves 64-bit sums room


def to_units(amount: Any, name: str) -> int:
    """An amount of money, as typed, in exact units."""
    return round(Decimal(repr(number(amount, name, 0, MOST_MONEY))) * UNIT)


def format_money(amount: float) -> str:
    """``$5``, ``$2.50``, ``$0.0079`` or ``$40,000``."""
    digits = f"{amount:,.9f}".rstrip("0").rstrip(".")
    return f"${digits}0" if digits[-2:-1] == "." else f"${digits}"

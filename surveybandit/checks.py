"""Checks on single arguments. R sends whole numbers as floats, so those are accepted."""

import math
import numbers
import secrets
from collections.abc import Collection
from decimal import Decimal
from typing import Any

from .errors import InputError, some


def number(value: Any, name: str, low: float = -math.inf, high: float = math.inf, *, strict: bool = False) -> float:
    """A finite number from ``low`` to ``high``; ``strict`` leaves the ends out."""
    if isinstance(value, numbers.Real | Decimal) and not isinstance(value, bool):
        found = float(value)
        if math.isfinite(found) and (low < found < high if strict else low <= found <= high):
            return found
    bounds = [f"{'above' if strict else 'at least'} {low:,.15g}"] if low > -math.inf else []
    bounds += [f"{'below' if strict else 'at most'} {high:,.15g}"] if high < math.inf else []
    raise InputError(f"{name} must be a number{', ' if bounds else ''}{' and '.join(bounds)}; found {value!r:.80}.")


def whole(value: Any, name: str, low: float = 0, high: float = math.inf) -> int:
    """A whole number from ``low`` to ``high``."""
    if not number(value, name, low, high).is_integer():
        raise InputError(f"{name} must be a whole number; found {value!r}.")
    return int(value)


def one_of(value: Any, name: str, options: Collection[str]) -> str:
    """One of a few named options."""
    if not isinstance(value, str) or value not in options:
        raise InputError(f"{name} must be one of {some(options, 20)}; found {value!r:.80}.")
    return value


def seed_or_fresh(seed: Any) -> int:
    """The user's seed, or a fresh one small enough for R to hold exactly."""
    return secrets.randbits(31) if seed is None else whole(seed, "seed")


def within_limit(count: float, limit: float, what: str, remedy: str) -> None:
    """Refuse input past a stated limit, before any work is done on it."""
    if count > limit:
        raise InputError(f"Too many {what}: {count:,.0f}, and the limit is {limit:,.0f}. {remedy}")


def column_names(value: Any, name: str) -> list[str]:
    """None, one name or several, as a list."""
    several = isinstance(value, Collection) and not isinstance(value, str)
    names = [] if value is None else list(value) if several else [value]
    if not all(isinstance(item, str) for item in names):
        raise InputError(f"{name} must be the name of a column, or a list of names; found {value!r:.80}.")
    return names

"""Matching a column's values to a list of levels, directly, by a recode or by bands of numbers."""

import math
import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from ..errors import InputError, some
from .cells import Distinct, cell_text, level_key, row_number

_WHOLE = r"\$?(\d{1,3}(?:,\d{3})+|\d{1,15})(?: years?(?: old)?)?"
_BETWEEN = re.compile(rf"{_WHOLE} ?(?:-|to|and) ?{_WHOLE}")
_FROM = re.compile(rf"{_WHOLE} ?(?:\+|plus|(?:and|or) (?:over|older|more|above|up))|>= ?{_WHOLE}")
_BELOW = re.compile(rf"(?:under|less than|<) ?{_WHOLE}")
_EXACTLY = re.compile(rf"{_WHOLE}(?:\.\d+|,\d\d?)?")


def match_levels(
    column: Any,
    levels: Sequence[Any],
    name: str,
    recode: Mapping[Any, Any] | None = None,
    *,
    band_up_to: float | None = None,
    remedy: str = "Correct them.",
) -> np.ndarray:
    """Each row's position in ``levels``, regardless of case and stray spaces.

    ``recode`` maps other values to levels; its key ``""`` stands for an empty cell. With ``band_up_to``,
    numbers up to it, and narrow bands, go to the level such as ``18-29`` or ``65+`` that holds them.
    """
    found = Distinct.of(column, name)
    labels = [cell_text(level) for level in levels]
    exact = {label: at for at, label in enumerate(labels)}
    position = {_key(label): at for at, label in enumerate(labels)}
    if recode is not None:
        if not isinstance(recode, Mapping):
            raise InputError(f"recode for {name} must map each code to a level, as in {{'M': 'male'}}.")
        unknown = [level for level in recode.values() if _key(level) not in position]
        if unknown:
            raise InputError(f"recode for {name} maps to {some(unknown)}, but the levels are {some(labels, 20)}.")
        position |= {_key(code): position[_key(level)] for code, level in recode.items()}
        exact = {}
    bands = _bands(labels) if band_up_to else []

    def locate(text: str) -> int:
        at = exact[text] if text in exact else position.get(_key(text), -1)
        span = band_of(text) if at < 0 and bands else None
        if span and band_up_to and span[0] <= band_up_to:
            return next((band for low, high, band in bands if low <= span[0] and span[1] <= high), -1)
        return at

    texts = found.texts.tolist()
    located = np.array([locate(text) for text in texts], np.int32)
    positions = found.spread(located, position.get("", -1))
    if len(positions) and positions.min() < 0:
        unmatched = positions < 0
        values = [text for text, at in zip(texts, located, strict=True) if at < 0 and text]
        empty = (found.spread(np.array([not text for text in texts], bool), True) & unmatched).any()
        what = " and ".join(filter(None, [some(values), "empty cells" if empty else ""]))
        raise InputError(
            f"{name} has {what} in {unmatched.sum():,} of its rows, first in row "
            f"{row_number(found.column, int(unmatched.argmax())):,}, but the levels are {some(labels, 20)}. {remedy}"
        )
    return positions


def band_of(text: str) -> tuple[float, float] | None:
    """The first and last whole number of a band such as ``18-29``, ``65 and over`` or ``21``, or None."""
    key = level_key(text)
    for pattern in (_EXACTLY, _BETWEEN, _FROM, _BELOW):
        if match := pattern.fullmatch(key):
            ends = [int(end.replace(",", "")) for end in match.groups() if end]
            if pattern is _BELOW:
                return 0, ends[0] - 1
            return ends[0], math.inf if pattern is _FROM else ends[-1]
    return None


def _bands(labels: list[str]) -> list[tuple[float, float, int]]:
    """The levels that are bands, unless they overlap or all are single numbers, which are codes."""
    bands = sorted((*span, at) for at, label in enumerate(labels) if (span := band_of(label)))
    apart = all(below[1] < above[0] for below, above in pairwise(bands))
    return bands if apart and any(low < high for low, high, _ in bands) else []


def _key(value: Any) -> str:
    """Whole numbers match however they were stored: 6, 6.0 and 06."""
    key = level_key(value)
    whole = re.fullmatch(r"(\d{1,30})(\.0+)?", key)
    return str(int(whole[1])) if whole else key

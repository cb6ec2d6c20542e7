"""Turning a column, however it was typed or stored, into numbers, times or levels."""

from .cells import cell_text, level_key
from .levels import match_levels
from .numbers import as_numbers, as_outcomes, looks_numeric
from .times import as_time, as_times

__all__ = [
    "as_numbers",
    "as_outcomes",
    "as_time",
    "as_times",
    "cell_text",
    "level_key",
    "looks_numeric",
    "match_levels",
]

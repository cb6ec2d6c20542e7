"""The package's one error and one warning."""

import warnings
from collections.abc import Iterable
from itertools import islice
from pathlib import Path


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and the remedy; nothing was changed."""


class SurveyBanditWarning(UserWarning):
    """Something the user should know about a call that succeeded."""


def warn(message: str) -> None:
    """Warn from the user's own line, however deep in the package the cause was found."""
    import inspect

    package = str(Path(__file__).parent)
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_code.co_filename.startswith(package):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, SurveyBanditWarning, stacklevel=level)


def some(values: Iterable[object], most: int = 5) -> str:
    """The first few values, quoted, for a message."""
    rest = iter(values)
    shown = ", ".join(repr(str(value)[:80]) for value in islice(rest, most))
    more = sum(1 for _ in rest)
    return f"{shown} and {more:,} more" if more else shown

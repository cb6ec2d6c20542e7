"""The one function that R calls, through reticulate or rpy2. Errors and warnings travel back as data."""

import os
import threading
import traceback
import warnings
from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np
from tqdm import tqdm

from ..errors import InputError, SurveyBanditWarning
from . import objects, wire
from .names import package
from .spelling import message_in_r
from .survey import design_parts
from .wire import Value

# R forks without telling Python, so a thread left running, or a lock shared with the children, could hang mclapply.
tqdm.monitor_interval = 0
tqdm.set_lock(threading.RLock())


def attribute(x: Any, name: str) -> Any:
    value = None if name.startswith("_") else getattr(x, name, None)
    return None if callable(value) else value


HELPERS: dict[str, Callable[..., Any]] = {"printed": objects.printed, "attribute": attribute, "svydesign": design_parts}


def call(request: Any, ask_r: Callable[[bytearray], Any]) -> bytearray:
    """Answer a request from ``call_python`` in R."""
    reader = objects.Arguments(ask_r)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", SurveyBanditWarning)
        try:
            reply = _answer(**reader.read(wire.read(request)))
        except InputError as error:
            reply = _failure("sb_input_error", message_in_r(str(error)))
        except KeyboardInterrupt:
            reply = _failure("interrupt", "Interrupted.")
        except Exception as error:
            reply = _failure(
                "sb_internal_error", f"surveybandit failed unexpectedly ({type(error).__name__}: {error})."
            )
    reply["warnings"] = wire.strings([message_in_r(str(warning.message)) for warning in caught])
    return wire.write(wire.named(reply | {"ledgers": reader.new_entries()}))


def _failure(kind: str, message: str) -> dict[str, Value]:
    return {"error": objects.to_r({"class": kind, "message": message, "traceback": traceback.format_exc()})}


def _answer(target: str, arguments: dict[str, Any], seed: int | None, pixels: list[float] | None) -> dict[str, Value]:
    arguments = dict(arguments)
    if target.startswith("."):
        function = getattr(arguments.pop("self"), target[1:])
    else:
        function = HELPERS.get(target) or reduce(getattr, target.split("."), package)
    if seed is not None and not (target.endswith(".create") and _is_started(arguments["path"])):
        arguments["seed"] = seed
    dots = arguments.pop("...", [])
    positional = [item for group in dots for item in (group if isinstance(group, list) else [group])]
    value = function(*positional, **arguments)
    if hasattr(value, "savefig"):
        return {"image": wire.NULL if pixels is None else _raster(value, pixels)}
    return {"value": objects.to_r(value)}


def _is_started(path: Any) -> bool:
    """A file that exists keeps its own seed, when the user gave none."""
    return isinstance(path, str) and os.path.isfile(path) and os.path.getsize(path) > 0


def _raster(figure: Any, pixels: list[float]) -> Value:
    """The figure, as large as fits R's graphics device."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg

    figure.set_dpi(np.clip(min(pixels / figure.get_size_inches()), 40, 300))
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    image = np.asarray(canvas.buffer_rgba())
    attributes = {"dim": wire.numbers(wire.INTEGER, image.shape[:2]), "class": wire.strings(["nativeRaster"])}
    return wire.numbers(wire.INTEGER, image.view(np.int32).ravel(), attributes)

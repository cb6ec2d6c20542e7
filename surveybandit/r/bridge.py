"""An embedded R that has the R package's own wrappers, with rpy2 in reticulate's place."""

import atexit
import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import InputError, warn
from . import entry, objects, wire

# A wheel carries a copy of the R package's code; a clone has the original.
_COPY = Path(__file__).parent / "rbridge"
R_PACKAGE = _COPY if _COPY.is_dir() else Path(__file__).resolve().parents[2] / "rbridge"

_alive: list[Any] = []

_SOURCE = """function(folder, transport) {
  wrappers <- list2env(list(.packageName = "surveybandit"), parent = .BaseNamespaceEnv)  # dispatches as a namespace
  for (file in list.files(file.path(folder, "R"), full.names = TRUE)) sys.source(file, wrappers)
  wrappers$attach_embedded(wrappers, folder, transport)
}"""


@cache
def load() -> Any:
    """Start R, with every ``sb_`` function attached, and return rpy2's ``r``. The R package need not be installed."""
    try:
        from rpy2 import rinterface, robjects
    except Exception as error:  # rpy2 raises many kinds, depending on what is wrong with R
        raise ImportError(
            f"R could not be started ({error}). Install R, check that `R` is on the PATH, and then run:"
            " pip install 'surveybandit[r]'"
        ) from error

    @rinterface.rternalize
    def transport(request: Any, ask_r: Any) -> Any:
        return _raw(entry.call(_bytes(request), _asker(ask_r)))

    rinterface.evalr(_SOURCE)(rinterface.StrSexpVector([str(R_PACKAGE)]), transport)
    # R's reference does not keep the transport alive, and rpy2 complains if it outlives rpy2 itself.
    _alive.append(transport)
    atexit.register(_alive.clear)
    return robjects.r


def _bytes(raw: Any) -> bytes:
    return np.asarray(raw).tobytes()


def _asker(ask_r: Any) -> Callable[[bytearray], bytes]:
    return lambda question: _bytes(ask_r(_raw(question)))


def _raw(data: bytearray) -> Any:
    from rpy2 import rinterface

    return rinterface.ByteSexpVector.from_memoryview(memoryview(data))


def run(code: str | os.PathLike[str], /, *, echo: bool = False, convert: bool = True, **values: Any) -> Any:
    """Run R code that may use the ``sb_`` functions, and return its last value.

    Args:
        code: R code, or the path of a script ending in .R.
        echo: Whether to print each visible result, as Rscript does.
        convert: Whether to return a Python value, such as a data frame or a ``Study``. Otherwise, and for what has no
            Python form, such as a fitted model, the result is rpy2's handle on the R object.
        values: Tables, single values, lists, and the package's objects, to put in R's workspace under these names.
    """
    if isinstance(code, os.PathLike) or (code.endswith((".R", ".r")) and "\n" not in code):
        try:
            code = Path(code).expanduser().read_text("utf-8-sig")
        except (OSError, UnicodeError) as error:
            raise InputError(f"Cannot read the R script '{code}': {error}. Check the path.") from None
    load()
    from rpy2 import rinterface, robjects

    handles = {name: value for name, value in values.items() if isinstance(value, rinterface.Sexp)}
    for name, handle in handles.items():
        rinterface.globalenv[name] = handle
    plain = {name: value for name, value in values.items() if name not in handles}
    request = {"code": code, "values": plain, "echo": echo, "convert": convert}
    message, value, ask_r = rinterface.evalr('getOption("surveybandit.run")')(_raw(wire.write(objects.to_r(request))))
    reader = objects.Arguments(_asker(ask_r))
    reply = reader.read(wire.read(_bytes(message)))
    for text in reply["warnings"]:
        warn(text)
    if reply["error"] is not None:
        raise (InputError if reply["input_error"] else RuntimeError)(reply["error"])
    return reply["value"] if reply["converted"] else robjects.conversion.get_conversion().rpy2py(value)


def as_svydesign(study: Any, targets: Any = None, bounds: Any = None, recode: Any = None) -> Any:
    """A study's completes as a calibrated design of R's ``survey`` package, to pass to ``run`` or to rpy2.

    The other arguments are as in ``Study.weights``.
    """
    given = {"study": study, "targets": targets, "bounds": bounds, "recode": recode}
    code = "local({on.exit(rm(sb_arguments, pos = 1)); do.call(sb_as_svydesign, sb_arguments)})"
    return run(code, convert=False, sb_arguments=given)

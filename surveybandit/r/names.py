"""The public Python names, and the name of each one's R twin."""

import importlib
import inspect
import re
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, get_args

package = importlib.import_module(__name__.partition(".")[0])


class Twin(NamedTuple):
    """A function, a constructor, or a method of ``owner``. ``target`` is how R asks for it."""

    r_name: str
    target: str
    function: Callable[..., Any]
    owner: type | None = None

    @property
    def parameters(self) -> list[inspect.Parameter]:
        return list(inspect.signature(self.function).parameters.values())[1 if self.owner else 0 :]


@cache
def r_name(name: str) -> str:
    """``Study.create`` is ``sb_study_create``, and ``LinUCB`` is ``sb_lin_ucb``."""
    return "sb_" + re.sub(r"(?<=[a-z0-9])(?=[A-Z])|\.", "_", name).lower()


@cache
def classes() -> dict[str, type]:
    """The public classes, and those of the results of every public function and method."""
    found: dict[str, type] = {}
    waiting = [getattr(package, name) for name in package.__all__]
    for thing in waiting:
        if inspect.isroutine(thing):
            returned = inspect.signature(thing).return_annotation
            waiting += [kind for kind in (returned, *get_args(returned)) if isinstance(kind, type)]
        elif _is_ours(thing) and thing.__name__ not in found:
            found[thing.__name__] = thing
            waiting += _methods(thing).values()
    return found


def _is_ours(thing: Any) -> bool:
    ours = isinstance(thing, type) and thing.__module__.startswith(package.__name__)
    return ours and not issubclass(thing, BaseException | tuple)


def _methods(kind: type) -> dict[str, Callable[..., Any]]:
    members = inspect.getmembers(kind, lambda member: inspect.isfunction(member) or inspect.ismethod(member))
    return {name: member for name, member in members if not name.startswith("_")}


def twins() -> list[Twin]:
    """Everything that R can call. Methods that share a name share an ``r_name``."""
    public = {name: getattr(package, name) for name in package.__all__}
    found = [Twin(r_name(name), name, thing) for name, thing in public.items() if inspect.isfunction(thing)]
    for name, kind in classes().items():
        if name in public and not hasattr(kind, "create"):
            found.append(Twin(r_name(name), name, kind))
        for method, function in _methods(kind).items():
            if inspect.ismethod(function):
                found.append(Twin(r_name(f"{name}.{method}"), f"{name}.{method}", function))
            else:
                found.append(Twin(r_name(method), f".{method}", function, kind))
    return sorted(found, key=lambda twin: (twin.r_name, twin.owner.__name__ if twin.owner else ""))

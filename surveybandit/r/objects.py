"""The package's objects in R, where they hold only plain data or a path, and so survive ``saveRDS``."""

import dataclasses
import json
import os
import uuid
from collections import deque
from collections.abc import Callable, Mapping
from functools import cache, cached_property, lru_cache, partial
from typing import Any, get_origin
from weakref import WeakValueDictionary

import numpy as np
import pandas as pd

from ..errors import InputError
from ..field.job import Job
from ..field.ledger import Entry
from ..policies.base import Policy, policy_from_json
from . import columns, wire
from .names import classes, package, r_name
from .spelling import message_in_r
from .wire import Value

# Open jobs, by path or by the token of one in memory. Any other is rebuilt from its ledger when R next uses it.
_jobs: WeakValueDictionary[str, Job] = WeakValueDictionary()
_recent: deque[Job] = deque(maxlen=8)
_results: dict[str, type] = {}  # finding a class that has not yet crossed means importing the whole package


def _keep(key: str, job: Job) -> Job:
    _jobs[key] = job
    if job in _recent:
        _recent.remove(job)
    _recent.append(job)
    return job


def to_r(value: Any) -> Value:
    """Anything that a public function returns."""
    if value is None:
        return wire.NULL
    if isinstance(value, str | os.PathLike):
        return wire.strings([os.fspath(value)])
    if isinstance(value, pd.DataFrame):
        return columns.table_to_r(value)
    if isinstance(value, pd.Series):
        labelled = value.index.inferred_type == "string"
        return columns.column_to_r(value.array, {"names": wire.strings(value.index.tolist())} if labelled else {})
    if isinstance(value, np.ndarray):
        shape = {"dim": wire.numbers(wire.INTEGER, value.shape)} if value.ndim > 1 else {}
        return columns.column_to_r(value.ravel("F"), shape)
    if isinstance(value, Mapping):
        return wire.named({str(name): _element_to_r(item) for name, item in value.items()})
    if hasattr(value, "_asdict"):
        return to_r(value._asdict())
    if isinstance(value, list | tuple):
        if not all(map(pd.api.types.is_scalar, value)):
            return wire.listed(map(to_r, value))
        return columns.column_to_r(list(value)) if value else wire.strings([])
    if isinstance(value, float):
        return columns.column_to_r(np.array([value]))
    if type(value) is int and abs(value) < 2**31:
        return wire.numbers(wire.INTEGER, [value])
    return columns.column_to_r([value]) if pd.api.types.is_scalar(value) else _object_to_r(value)


def _element_to_r(value: Any) -> Value:
    """A list of one is marked with ``I()``, so that it is still a list if it comes back."""
    if isinstance(value, list) and len(value) == 1 and isinstance(value[0], str | int | float | None):
        return columns.column_to_r(value, {"class": wire.strings(["AsIs"])})
    return to_r(value)


def _object_to_r(value: Any) -> Value:
    name = type(value).__name__
    attributes = {"python": wire.strings([name])}
    if isinstance(value, Job):
        family, fields = "sb_job", {"path": value.path, "seed": value.seed}
        key = str(value.path or uuid.uuid4())
        _keep(key, value)
        if value.path is None:
            attributes["ledger"] = wire.environment({"token": to_r(key), **_ledger_to_r(value, 0)})
    elif hasattr(value, "to_json"):
        family, fields = "sb_declaration", _attributes(value)
        attributes["json"] = to_r(json.dumps(value.to_json()))
    elif dataclasses.is_dataclass(value):
        family, fields = "sb_result", _attributes(value)
        _results[name] = type(value)
    else:
        raise InputError(
            f"R cannot hold a {name}. Give a table, a list, a single value or one of the package's objects."
        )
    attributes["class"] = wire.strings([r_name(name), family, "sb_object"])
    return wire.named({field: to_r(item) for field, item in fields.items()}, attributes)


@cache
def _properties(kind: type) -> list[str]:
    return [name for name in dir(kind) if isinstance(getattr(kind, name, None), property | cached_property)]


def _attributes(value: Any) -> dict[str, Any]:
    names = [field.name for field in dataclasses.fields(value)] if dataclasses.is_dataclass(value) else [*vars(value)]
    found = {}
    for name in (*names, *_properties(type(value))):  # type: ignore[arg-type]
        try:
            if not name.startswith("_"):
                found[name] = getattr(value, name)
        except InputError:  # such as the cells of margins with too many combinations to list
            found[name] = None
    return found


def _ledger_to_r(job: Job, after: int) -> dict[str, Value]:
    entries = [
        wire.listed([wire.raw(json.dumps([*entry[:4], entry.digest]).encode()), wire.raw(entry.payload)])
        for entry in job._entries(after)
    ]
    return {"entries": wire.listed(entries), "digest": to_r(job._digest)}


@lru_cache(maxsize=64)
def _declaration(name: str, stored: str) -> Any:
    kind = getattr(package, name)
    return (policy_from_json if issubclass(kind, Policy) else kind.from_json)(json.loads(stored))


def _result(name: str, given: dict[str, Any]) -> Any:
    kind, fields = _results.get(name) or classes()[name], {}
    for field in dataclasses.fields(kind):
        value = given.get(field.name)
        single = get_origin(field.type) in (list, tuple) and not isinstance(value, list)
        fields[field.name] = [value] if single else value
    return kind(**fields)


class _RFunction(partial):
    def __repr__(self) -> str:
        return "a function (are its brackets missing?)"


class Arguments:
    """Reads one call's values. ``ask_r`` takes a message to R and returns its answer, while the call is running."""

    def __init__(self, ask_r: Callable[[bytearray], Any]) -> None:
        self._ask_r = ask_r
        self._in_memory: dict[int, tuple[Job, int]] = {}

    def read(self, node: Any) -> Any:
        """A value, from what ``wire_value`` in R made of it."""
        match node:
            case ["vector", names, column, keep_list]:
                values = columns.values_from_r(*column)
                if names is not None:
                    return dict(zip(columns.text_from_r(names), values, strict=True))
                return values if len(values) != 1 or keep_list[0] else values[0]
            case ["list", names, items]:
                values = [self.read(item) for item in items]
                return values if names is None else dict(zip(columns.text_from_r(names), values, strict=True))
            case ["table", *parts]:
                return columns.table_from_r(*parts)
            case ["declaration", name, stored]:
                return _declaration(name, stored)
            case ["result", name, fields]:
                return _result(name, self.read(fields))
            case ["file", name, path]:
                job = _jobs.get(path)
                return _keep(path, job if type(job).__name__ == name and job else getattr(package, name).open(path))
            case ["memory", name, token, digest, slot]:
                return self._job_in_memory(name, token, digest, int(slot[0]))
            case ["function", slot]:
                return _RFunction(self._call, int(slot[0]))
        return None

    def _ask(self, slot: int, **message: Any) -> Any:
        answer = wire.read(self._ask_r(wire.write(to_r({"slot": slot, **message}))))
        if answer is None:
            raise InputError("An R function failed.")  # R raises its own error in place of this one
        return answer[0]

    def _call(self, slot: int, given: Any) -> Any:
        """An R function cannot use a NumPy generator, so it gets a seed for R's own."""
        if isinstance(given, np.random.Generator):
            return self.read(self._ask(slot, seed=int(given.integers(2**31))))
        return self.read(self._ask(slot, value=given))

    def _job_in_memory(self, name: str, token: str, digest: str, slot: int) -> Job:
        job = _jobs.get(token)
        if job is None or job._digest != digest:
            stored = [(json.loads(bytes(fields)), bytes(payload)) for fields, payload in self._ask(slot)]
            entries = (Entry(*fields[:4], payload, fields[4]) for fields, payload in stored)  # type: ignore[call-arg]
            job = getattr(package, name)._from_entries(entries)
        self._in_memory[slot] = job, job._applied
        return _keep(token, job)

    def new_entries(self) -> Value:
        """What the call added to each ledger that R holds."""
        return wire.listed(
            wire.named({"slot": to_r(slot), **_ledger_to_r(job, before)})
            for slot, (job, before) in self._in_memory.items()
            if job._applied > before
        )


def printed(value: Any) -> str:
    """What R prints."""
    return message_in_r(repr(value)) if isinstance(value, Policy) else repr(value)

"""What Study, Experiment and Selector share: state that is only ever a replay of the ledger."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, ClassVar, Self

import pandas as pd
import pyarrow as pa

from .. import __version__
from ..checks import seed_or_fresh
from ..errors import InputError
from .ledger import Entry, Ledger, Transaction

FilePath = str | os.PathLike[str]


class Job(ABC):
    """A call reads state inside ``_reading`` or ``_writing``, and changes it only by appending entries.

    So a failed call changes nothing, and an open object, a reopened one and one in memory all agree.
    """

    kind: ClassVar[str]
    seed: int

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._applied, self._digest = 0, ""

    @abstractmethod
    def _start(self, settings: dict[str, Any], entry: Entry) -> None:
        """Set up fresh state from the first entry."""

    @abstractmethod
    def _apply(self, entry: Entry) -> None:
        """Fold a later entry into the state."""

    @classmethod
    def open(cls, path: FilePath) -> Self:
        """Open a file made by ``create``."""
        if path is None:
            raise InputError(f"open needs the path of a {cls.kind} file. One kept in memory cannot be reopened.")
        job = cls(Ledger(path, cls.kind))
        with job._reading():
            return job

    @classmethod
    def _create(
        cls,
        path: FilePath | None,
        settings: Mapping[str, Any],
        seed: int | None,
        table: pd.DataFrame | pa.Table | None = None,
    ) -> Self:
        """Start a ledger, or open the one that the same arguments started. ``settings`` is plain JSON data."""
        job = cls(Ledger(path, cls.kind))
        first = {"kind": cls.kind, "version": __version__, "seed": seed_or_fresh(seed), "settings": settings}
        with job._ledger.lock, job._ledger.transaction(write=True, create=True) as ledger:
            if ledger.digest_of(1):
                job._catch_up(ledger)
                differing = [name for name, value in settings.items() if not job._same_setting(name, value)]
                differing += ["seed"] if seed not in (None, job.seed) else []
                if differing:
                    raise job._not_the_same(differing)
            else:
                ledger.append("create", first, table)
                job._catch_up(ledger)
        return job

    def _not_the_same(self, differing: list[str]) -> InputError:
        return InputError(
            f"{self._ledger.name} already holds a {self.kind} with a different {' and '.join(differing)},"
            " and create never overwrites. Open it to carry on, or choose another file name."
        )

    def _same_setting(self, name: str, value: Any) -> bool:
        return bool(self._settings.get(name) == value)

    def _catch_up(self, ledger: Transaction) -> None:
        if ledger.digest_of(self._applied) != self._digest:
            self._applied = 0  # the file was replaced, say by a backup
        for entry in ledger.entries(self._applied):
            self._applied, self._digest = 0, ""  # if this is interrupted, the next call replays from the start
            if entry.number == 1:
                first = entry.details
                if first["kind"] != self.kind:
                    raise InputError(
                        f"{self._ledger.name} is not a {self.kind} file. Open it with {first['kind'].title()}.open."
                    )
                self.seed, self._settings = first["seed"], first["settings"]
                self._start(self._settings, entry)
            else:
                self._apply(entry)
            self._applied, self._digest = entry.number, entry.digest
        if not self._applied:
            raise InputError(f"{self._ledger.name} is damaged (it has no entries). Restore it from a backup.")

    @contextmanager
    def _reading(self) -> Iterator[None]:
        """Bring the state up to date, and hold it still."""
        with self._ledger.lock:
            with self._ledger.transaction() as ledger:
                self._catch_up(ledger)
            yield

    @contextmanager
    def _writing(self) -> Iterator[Transaction]:
        """One transaction. The state is current on the way in, and includes the new entries on the way out."""
        with self._ledger.transaction(write=True) as ledger:
            self._catch_up(ledger)
            yield ledger
            # Applied before the commit, so that an entry which cannot be replayed is never kept.
            self._catch_up(ledger)

    @property
    def path(self) -> Path | None:
        """The file, or ``None`` in memory."""
        return self._ledger.path

    def history(self, entry: int | None = None) -> pd.DataFrame:
        """The ledger, a row an entry: when it was written, the action, its details and its checksum.

        Args:
            entry: An entry's number, to see instead the table that it holds.
        """
        with self._ledger.transaction() as ledger:
            rows = []
            for found in ledger.entries():
                if found.number == entry:
                    return found.table() if found.payload else pd.DataFrame()
                rows.append((found.number, found.written, found.action, found.details_json, found.digest))
        if entry is not None:
            raise InputError(f"entry must be a number from 1 to {len(rows):,}; found {entry!r:.80}.")
        return pd.DataFrame(rows, columns=["entry", "written", "action", "details", "digest"])

    def _entries(self, after: int = 0) -> list[Entry]:
        with self._ledger.transaction() as ledger:
            return list(ledger.entries(after))

    @classmethod
    def _from_entries(cls, entries: Iterable[Entry]) -> Self:
        """A copy in memory."""
        job = cls(Ledger(None, cls.kind))
        with job._ledger.transaction(write=True, create=True) as ledger:
            for entry in entries:
                ledger.copy(entry)
            job._catch_up(ledger)
        return job

    def __reduce__(self) -> tuple[Any, ...]:
        return (self._from_entries, (self._entries(),)) if self.path is None else (self.open, (self.path,))

"""The append-only SQLite file under every study, experiment and selector."""

import datetime as dt
import hashlib
import json
import os
import sqlite3
import threading
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from ..errors import InputError

FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"svyb")
LOCK_WAIT_SECONDS = 120.0
PART_BYTES = 2**26  # SQLite holds at most a gigabyte in one value

_PLAIN_OBJECTS = {"boolean", "date", "datetime", "floating", "integer", "mixed-integer-float", "string"}
_SCHEMA = [
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
    "CREATE TABLE entries (number INTEGER PRIMARY KEY, written TEXT NOT NULL, action TEXT NOT NULL,"
    " details TEXT NOT NULL, digest TEXT NOT NULL)",
    "CREATE TABLE parts (entry INTEGER NOT NULL REFERENCES entries, part INTEGER NOT NULL, arrow BLOB NOT NULL,"
    " PRIMARY KEY (entry, part))",
    *(
        f"CREATE TRIGGER {table}_no_{verb} BEFORE {verb} ON {table}"
        " BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END"
        for table in ("entries", "parts")
        for verb in ("update", "delete")
    ),
]


class Entry(NamedTuple):
    """One thing that happened: an action, its details as JSON, and optionally a table as an Arrow stream."""

    number: int
    written: str
    action: str
    details_json: str
    payload: bytes
    digest: str  # covers this entry and, through the digest before it, every earlier one

    @property
    def details(self) -> dict[str, Any]:
        return json.loads(self.details_json)

    def arrow(self) -> pa.Table:
        return pa.ipc.open_stream(self.payload, options=pa.ipc.IpcReadOptions(use_threads=False)).read_all()

    def table(self) -> pd.DataFrame:
        return self.arrow().to_pandas(use_threads=False)


def to_arrow(table: pd.DataFrame) -> pa.Table:
    """A table as the ledger keeps it. A column of anything but plain values of one type is kept as text."""
    odd = [name for name, dtype in table.dtypes.items() if dtype.kind == "c" or dtype == np.dtype(object)]
    as_text = {name: "str" for name in odd if pd.api.types.infer_dtype(table[name]) not in _PLAIN_OBJECTS}
    return pa.Table.from_pandas(table.astype(as_text) if as_text else table, preserve_index=False, nthreads=1)


def _to_bytes(table: pd.DataFrame | pa.Table | None) -> bytes:
    if table is None:
        return b""
    arrow = to_arrow(table) if isinstance(table, pd.DataFrame) else table
    options = pa.ipc.IpcWriteOptions(compression="lz4" if arrow.num_rows > 1000 else None, use_threads=False)
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, arrow.schema, options=options) as writer:
        writer.write_table(arrow)
    return sink.getvalue().to_pybytes()


def _digest(previous: str, number: int, written: str, action: str, details_json: str, payload: bytes) -> str:
    digest = hashlib.sha256("\n".join([previous, str(number), written, action, details_json, ""]).encode())
    digest.update(payload)
    return digest.hexdigest()


class Transaction:
    """The ledger, as one call sees it."""

    def __init__(self, connection: sqlite3.Connection, name: str) -> None:
        self._execute, self._name = connection.execute, name

    def digest_of(self, number: int) -> str:
        """The digest of an entry, or "" if there is none of that number."""
        row = self._execute("SELECT digest FROM entries WHERE number = ?", (number,)).fetchone()
        return row[0] if row else ""

    def entries(self, after: int = 0) -> Iterator[Entry]:
        """The entries after a number, each checked against its digest."""
        previous = self.digest_of(after)
        rows = self._execute("SELECT * FROM entries WHERE number > ? ORDER BY number", (after,)).fetchall()
        for number, written, action, details_json, digest in rows:
            parts = self._execute("SELECT CAST(arrow AS BLOB) FROM parts WHERE entry = ? ORDER BY part", (number,))
            payload = b"".join(part or b"" for (part,) in parts)
            if digest != _digest(previous, number, str(written), str(action), str(details_json), payload):
                raise _damaged(self._name, f"entry {number} does not match its checksum")
            previous = digest
            yield Entry(number, written, action, details_json, payload, digest)

    def append(self, action: str, details: Mapping[str, Any], table: pd.DataFrame | pa.Table | None = None) -> None:
        """Add an entry. It counts once the whole call has succeeded."""
        (last,) = self._execute("SELECT coalesce(max(number), 0) FROM entries").fetchone()
        written = dt.datetime.now(dt.UTC).isoformat(timespec="seconds")
        fields = (last + 1, written, action, json.dumps(details, allow_nan=False), _to_bytes(table))
        self.copy(Entry(*fields, _digest(self.digest_of(last), *fields)))

    def copy(self, entry: Entry) -> None:
        """Add an entry exactly as another ledger holds it."""
        self._execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", (*entry[:4], entry.digest))
        payload = memoryview(entry.payload)
        for part, start in enumerate(range(0, len(payload), PART_BYTES)):
            self._execute(
                "INSERT INTO parts VALUES (?, ?, ?)", (entry.number, part, payload[start : start + PART_BYTES])
            )


def _damaged(name: str, cause: str) -> InputError:
    return InputError(f"{name} is damaged ({cause}). Restore it from a backup; it has not been changed.")


class Ledger:
    """A ledger in a file, or in memory if the path is ``None``.

    A file is connected for one call at a time, so nothing stays locked between calls and a fork inherits nothing.
    """

    def __init__(self, path: str | os.PathLike[str] | None, kind: str) -> None:
        if not isinstance(path, str | os.PathLike | None):
            raise InputError(f"path must be a file name, or None to work in memory; found {path!r:.80}.")
        self.path = None if path is None else Path(path).expanduser().absolute()
        self.kind = kind
        self.name = f"The {kind}" if path is None else f"'{os.fspath(path)}'"
        self.lock = threading.RLock()
        if path is None:
            self._memory = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)

    @contextmanager
    def transaction(self, *, write: bool = False, create: bool = False) -> Iterator[Transaction]:
        """All of a call or none of it. A writer waits for its turn."""
        try:
            with self.lock, self._connection(create) as connection:
                try:
                    connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                    self._check_format(connection, create)
                    yield Transaction(connection, self.name)
                    connection.execute("COMMIT")
                finally:
                    connection.rollback()
        except sqlite3.DatabaseError as error:
            raise self._explain(error) from error
        except UnicodeDecodeError as error:  # SQLite's own message quoted damaged bytes
            raise _damaged(self.name, "its schema is unreadable") from error

    @contextmanager
    def _connection(self, create: bool) -> Iterator[sqlite3.Connection]:
        if self.path is None:
            yield self._memory
            return
        try:
            if create and not self.path.exists():
                self.path.touch(0o600)
            if create and self.path.is_file() and self.path.stat().st_size == 0:
                self.path.chmod(0o600)
            if not self.path.is_file():
                raise InputError(f"There is no {self.kind} file at '{self.path}'. Check the name and the folder.")
        except OSError as error:
            raise InputError(f"Cannot use {self.name}: {error.strerror}. Check the folder.") from error
        address = f"{self.path.as_uri()}?mode=rw"
        with closing(sqlite3.connect(address, uri=True, isolation_level=None, timeout=LOCK_WAIT_SECONDS)) as connection:
            yield connection

    def _check_format(self, connection: sqlite3.Connection, create: bool) -> None:
        application, version, schema = (
            connection.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("application_id", "user_version", "schema_version")
        )
        if create and not (application or version or schema):
            for statement in _SCHEMA:
                connection.execute(statement)
        elif application != APPLICATION_ID:
            raise self._foreign()
        elif version > FORMAT_VERSION:
            raise InputError(
                f"{self.name} was written by a newer surveybandit (file format {version}; this version reads"
                f" {FORMAT_VERSION}). Upgrade the package to open it."
            )
        elif version < 1:
            raise _damaged(self.name, "it has no format version")

    def _foreign(self) -> InputError:
        return InputError(f"{self.name} is not a surveybandit {self.kind} file, or is damaged. Check the file name.")

    def _explain(self, error: sqlite3.DatabaseError) -> InputError:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_NOTADB:
            return self._foreign()
        cause = {
            sqlite3.SQLITE_BUSY: "is locked by another program. Close that program and try again",
            sqlite3.SQLITE_FULL: "cannot be written, because the disk is full. Free some space and try again",
            sqlite3.SQLITE_READONLY: "is read-only, or is in a read-only folder. Move it somewhere you can write",
            sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check that you may read and write both it and its folder",
            sqlite3.SQLITE_IOERR: "cannot be read or written. Check that the disk is connected and not full",
        }.get(code)
        return InputError(f"{self.name} {cause}. Nothing was changed.") if cause else _damaged(self.name, str(error))

"""Writing a file whole or not at all."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from ..errors import InputError
from ..tables.read import is_path


def output_path(path: Any, *suffixes: str) -> Path:
    """A path with one of these endings. A slip therefore cannot replace a study's own file."""
    if not is_path(path) or Path(path).suffix.lower() not in suffixes:
        raise InputError(f"path must name a file that ends in {' or '.join(suffixes)}; found {path!r:.200}.")
    return Path(path).expanduser()


@contextmanager
def writing_whole(target: Path) -> Iterator[IO[bytes]]:
    """A draft that only its owner can read. It is made beside the target, so that the rename is all or nothing."""
    try:
        handle, draft = tempfile.mkstemp(dir=target.parent, prefix=".", suffix=".part")
        try:
            with os.fdopen(handle, "wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            os.replace(draft, target)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise InputError(
            f"Could not write {str(target)!r}: {error.strerror or error}. Check that the folder exists and has room, "
            "and that the file is not open in another program."
        ) from None

"""CSV and TSV files, as people and their spreadsheets save them."""

import codecs
import csv
import gzip
import io
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from ..checks import within_limit
from ..errors import InputError
from .grid import MAX_ROWS, SAMPLE_ROWS, Grid, as_columns, check_size, extent, find_header, tidy

MAX_FILE_BYTES = 16 * 2**30
MAX_EXPANSION = 200  # real tables unpack to about ten times their size
ALWAYS_UNPACKED = 2**28
SEPARATORS = "\t;|,"  # in order of preference: commas are the likeliest to be part of a value
NO_SEPARATOR = "\x1f"
BATCH_CELLS = 500_000
NUL_FREE_BYTES = 16  # binary files, and UTF-16 without its mark, have a NUL this early
MAX_CELLS_PER_BYTE = 20


def check_unpacked(size: int, path: Path, name: str) -> None:
    """Refuse a compressed file that unpacks to more than any real table would."""
    limit = min(MAX_FILE_BYTES, max(ALWAYS_UNPACKED, MAX_EXPANSION * path.stat().st_size))
    within_limit(size, limit, f"unpacked bytes in {name}", "Save it as an uncompressed CSV file.")


def read_utf8(path: Path, name: str) -> bytes:
    """A text file's contents as UTF-8, whichever usual encoding it was saved in."""
    from charset_normalizer import from_bytes

    if path.suffix.lower() == ".gz":
        unpacked = io.BytesIO()
        with gzip.open(path) as packed:
            while unpacked.write(packed.read(2**24)):
                check_unpacked(unpacked.tell(), path, name)
        data = unpacked.getvalue()
    else:
        data = path.read_bytes()
    readings = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], preemptive_behaviour=False, threshold=9)
    # Valid UTF-8 is never an accident, though in a short file another reading can score as more like language.
    text = max(readings, key=lambda reading: reading.encoding == "utf_8", default=None)
    if text is not None:
        data = data if text.encoding == "utf_8" else str(text).encode()
    if text is None or b"\0" in data[:NUL_FREE_BYTES]:
        raise InputError(f"{name} is not text that can be read. Save it as CSV (UTF-8), xlsx, Stata or SPSS.")
    return data.removeprefix(codecs.BOM_UTF8).replace(b"\0", b"")  # voter files have stray NULs, which R refuses


def read_delimited(path: Path, name: str) -> Grid:
    """The header and cells of a delimited file."""
    data = read_utf8(path, name)
    if len(data) > MAX_ROWS:
        check_size(data.count(b"\n") - SAMPLE_ROWS, 0, name)
    separator = _find_separator(data)
    sample = _first_rows(data, separator)
    above = find_header(sample, name)
    padded = len(sample[above]) > 1 and all(cell.startswith(" ") for cell in sample[above][1:])
    records = _records(data, separator, skipinitialspace=padded)
    header = next(islice(records, above, None))
    check_size(0, len(header), name)
    columns = None if padded else _read_regular(data, separator, records.line_num, len(header))
    if columns is None:
        cells = len(header) * (data.count(b"\n") or data.count(b"\r"))
        limit = max(BATCH_CELLS, MAX_CELLS_PER_BYTE * len(data))
        within_limit(cells, limit, f"cells, nearly all empty, in {name}", "Remove the unused columns.")
    if columns is None or _may_hold_rows(columns, separator, data):
        _check_quotes(data, separator, name)
    grid = tidy(header, columns or _read_ragged(records, len(header), name), name)
    if separator == ";":
        grid.cells.attrs["decimal_commas_likely"] = True
    return grid


def _records(data: bytes, separator: str, **options: Any) -> Any:
    return csv.reader(io.TextIOWrapper(io.BytesIO(data), "utf-8", newline=""), delimiter=separator, **options)


def _first_rows(data: bytes, separator: str) -> list[list[str]]:
    rows: list[list[str]] = []
    try:
        rows.extend(islice(_records(data, separator), SAMPLE_ROWS))
    except csv.Error:  # the wrong separator makes a wide row into one overlong cell
        if not rows and separator == NO_SEPARATOR:
            raise
    return rows


def _find_separator(data: bytes) -> str:
    """The separator that splits the most rows, and the most alike."""

    def score(separator: str) -> tuple[int, int]:
        widths = [len(row) for row in _first_rows(data, separator) if extent(row)]
        split = [width for width in widths if width > 1]
        if not split or 2 * len(split) < len(widths) - widths.index(split[0]):
            return 0, 0
        width, alike = Counter(split).most_common(1)[0]
        return len(split) + alike, width

    return max(NO_SEPARATOR + SEPARATORS, key=score)


def _read_regular(data: bytes, separator: str, skip_lines: int, width: int) -> list[pa.ChunkedArray] | None:
    """The columns, quickly, if every row has the header's length."""
    from pyarrow import csv as arrow_csv

    names = [str(at) for at in range(width)]
    try:
        return arrow_csv.read_csv(
            pa.BufferReader(data),
            arrow_csv.ReadOptions(column_names=names, skip_rows=skip_lines, block_size=2**23),
            arrow_csv.ParseOptions(delimiter=separator, newlines_in_values=b'"' in data),
            arrow_csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.large_string()),
                null_values=[""],
                strings_can_be_null=True,
                check_utf8=False,
            ),
        ).columns
    except pa.ArrowInvalid:
        return None


def _read_ragged(records: Any, width: int, name: str) -> list[pa.ChunkedArray]:
    """The columns, where rows may stop short or end in spare separators."""

    def rows() -> Iterator[list[str]]:
        for row in records:
            if len(row) > width and extent(row) > width:
                raise InputError(
                    f"Line {records.line_num} of {name} has {extent(row)} cells, but the header has {width}. "
                    "Put quotes around any value that holds the separator, and delete any notes above the header."
                )
            if row:
                yield row[:width] + [""] * (width - len(row))

    batches, remaining = [as_columns([], width)], rows()
    while batch := list(islice(remaining, BATCH_CELLS // width)):
        batches.append(as_columns(batch, width))
    return [pa.chunked_array(chunks) for chunks in zip(*batches, strict=True)]


def _may_hold_rows(columns: list[pa.ChunkedArray], separator: str, data: bytes) -> bool:
    """Whether some cell looks like whole rows, swallowed by a quote that was never closed."""
    if b'"' not in data:
        return False
    for column in columns:
        if any(b"\n" in (text := chunk.buffers()[2].to_pybytes()) or b"\r" in text for chunk in column.chunks):
            broken = column.filter(pc.match_substring_regex(column, r"[\r\n]"))
            if (pc.max(pc.count_substring(broken, separator)).as_py() or 0) >= len(columns) - 1:
                return True
    return False


def _check_quotes(data: bytes, separator: str, name: str) -> None:
    if b'"' not in data:
        return
    records = _records(data, separator, strict=True)
    while True:
        line = records.line_num + 1
        try:
            if next(records, None) is None:
                return
        except csv.Error as error:
            if records.line_num > line or "end of data" in str(error):
                raise InputError(
                    f"Line {line} of {name} opens a quote that is not closed. Fix that line, or export the file again."
                ) from None

"""Dates and times as people and survey platforms write them. Results are in UTC, without a zone."""

import datetime as dt
import zoneinfo
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from ..errors import InputError
from .cells import NO_VALUE, Distinct, as_series

TIME = np.dtype("datetime64[us]")
_YEAR_LAST = r"^(\d{1,2})([./-]) ?(\d{1,2})[./-] ?(\d{4}|\d\d)\b,?"
_ISO = r"\d{4}[-/.]\d\d?[-/.]\d\d?([T ]\d\d?:\d\d(:\d\d(\.\d+)?)?)?"
# Parsed in bulk; anything else is parsed one by one. Each has a pattern, a layout, and whether it names a zone.
_COMMON_LAYOUTS = (
    (_ISO, "ISO8601", False),
    (_ISO + r" ?(Z|[+-]\d\d:?\d\d)", "ISO8601", True),
    (r"[\d-]+ \d+:\d+:\d+ [AP]M", "%Y-%m-%d %I:%M:%S %p", False),
    (r"[\d-]+ \d+:\d+ [AP]M", "%Y-%m-%d %I:%M %p", False),
    (r"\w{3} \w{3} \d\d [\d:]{8} P[SD]T \d{4}", "%a %b %d %H:%M:%S %z %Y", True),
)
_ZONE_HOURS = {
    "UTC": 0, "GMT": 0, "Z": 0, "BST": 1, "CET": 1, "CEST": 2, "EST": -5, "EDT": -4, "CST": -6, "CDT": -5,
    "MST": -7, "MDT": -6, "PST": -8, "PDT": -7, "AKST": -9, "AKDT": -8, "HST": -10,
}  # fmt: skip


def as_times(column: Any, name: str, zone: str | None = None, *, day_first: bool | None = None) -> np.ndarray:
    """A column as UTC times, with NaT for empty cells. Times that name no zone are in ``zone``, or in UTC.

    The column as a whole shows whether day or month comes first. Where it cannot, ``01/02/2027`` is
    refused, unless ``day_first`` says.
    """
    column = as_series(column, name)
    if column.dtype.kind == "M":
        stamps = pa.array(column)
        times = np.array(stamps.cast(pa.timestamp("us"), safe=False))
        return times if getattr(stamps.type, "tz", None) else _to_utc(times, zone)
    if column.dtype == "str":
        with suppress(pa.ArrowInvalid):
            return _to_utc(np.array(pa.array(column.array).cast(pa.timestamp("us"))), zone)
    found = Distinct.of(column, name)
    times, zoned = _parse(found, _year_first(found, day_first))
    return found.spread(np.where(zoned, times, _to_utc(times, zone)), "NaT")


def as_time(value: Any, name: str) -> pd.Timestamp:
    """One date, time or text as a UTC time."""
    if isinstance(value, dt.date | np.datetime64) and not pd.isna(value):
        time = pd.Timestamp(value).as_unit("us")
        return time.tz_convert(None) if time.tzinfo else time
    time = pd.Timestamp(as_times([value], name)[0]) if isinstance(value, str) else pd.NaT
    if pd.isna(time):
        raise InputError(f"{name} must be one date, such as '2027-03-01'; found {value!r:.80}.")
    return time


def _to_utc(times: np.ndarray, zone: str | None) -> np.ndarray:
    if zone is None:
        return times
    try:
        place = zoneinfo.ZoneInfo(zone)
    except (KeyError, ValueError, OSError, TypeError):
        raise InputError(f"The time zone {zone!r:.80} is not known. Use a name such as 'America/Chicago'.") from None
    # The hour that repeats when the clocks go back is read as its first occurrence.
    try:
        local = pd.DatetimeIndex(times).tz_localize(place, np.ones(len(times), bool), "shift_forward")
    except (ValueError, OverflowError, NotImplementedError):
        raise InputError(f"Some dates are too far from today to place in the zone {zone!r}. Correct them.") from None
    return local.tz_convert(None).to_numpy(TIME)


def _year_first(found: Distinct, day_first: bool | None) -> pd.Series:
    """The texts, with dates such as 14/03/2027 turned round."""
    turned = found.texts.str.contains(_YEAR_LAST.replace("(", "(?:")).to_numpy()
    if not turned.any():
        return found.texts
    dates = found.texts[turned]
    first, second = (dates.str.replace(f"(?s){_YEAR_LAST}.*", part, regex=True).astype(int) for part in (r"\1", r"\3"))
    if day_first is None:
        dotted = dates.str.match(r"\d+\.").all()
        day_first = bool((first > 12).any() or (dotted and (second <= 12).all()))
        unclear = (first != second) & (first <= 12) & (second <= 12)
        if day_first == (second > 12).any() and unclear.any() | day_first:
            faulty = (second > 12) if day_first else unclear
            found.refuse(
                faulty.reindex(found.texts.index, fill_value=False),
                "leaves it unclear whether the day or the month comes first. Write dates as 2027-03-01, "
                "or use the export as it was downloaded, before a spreadsheet saved it.",
            )
    dates = dates.str.replace(_YEAR_LAST, r"\4-\3-\1" if day_first else r"\4-\1-\3", regex=True)
    dates = dates.str.replace(r"^([0-6]\d-)", r"20\1", regex=True).str.replace(r"^(\d\d-)", r"19\1", regex=True)
    return found.texts.mask(turned, dates)


def _parse(found: Distinct, texts: pd.Series) -> tuple[np.ndarray, np.ndarray]:
    """The times, and which of them named a zone."""
    times = np.full(len(texts), "NaT", TIME)
    zoned = np.zeros(len(texts), bool)
    for pattern, layout, has_zone in _COMMON_LAYOUTS:
        alike = texts.str.fullmatch(pattern).to_numpy()
        if alike.any():
            plain = texts[alike].str.replace(" PST ", " -0800 ").str.replace(" PDT ", " -0700 ")
            parsed = pd.to_datetime(plain, format=layout, utc=True, errors="coerce", cache=False)
            times[alike], zoned[alike] = parsed.dt.tz_convert(None).to_numpy(TIME), has_zone
    rest = np.flatnonzero(np.isnat(times) & ~texts.str.lower().isin(NO_VALUE).to_numpy())
    for at, text in zip(rest, texts.iloc[rest].tolist(), strict=True):
        try:
            time = _parse_words(text)
            zoned[at] = time.tzinfo is not None
            times[at] = time.astimezone(dt.UTC).replace(tzinfo=None) if zoned[at] else time
        except (ValueError, ArithmeticError, KeyError):
            found.refuse(np.arange(len(texts)) == at, "is not a full date. Write it as 2027-03-01 or 2027-03-01 14:30.")
    return times, zoned


def _parse_words(text: str) -> dt.datetime:
    from dateutil import parser

    def zone(label: str | None, offset: int | None) -> int | None:
        return offset if label is None or offset else 3600 * _ZONE_HOURS[label]

    # dateutil would read a spreadsheet's day number as a date, and GMT+1 as an hour behind.
    if len(text) > 60 or (text.replace(".", "").isdigit() and len(text) != 8):
        raise ValueError(text)
    text = text.upper().replace("GMT+", "+").replace("GMT-", "-").replace("UTC+", "+").replace("UTC-", "-")
    # It also fills gaps from a default, so a full date is one that two defaults agree on.
    one, other = (parser.parse(text, default=dt.datetime(2000 + 4 * n, 1 + 2 * n, 1 + n), tzinfos=zone) for n in (0, 1))
    if one != other or (text[:4].isdigit() and text[4:5] == "-" and one.month != int(text.split("-")[1])):
        raise ValueError(text)
    return one

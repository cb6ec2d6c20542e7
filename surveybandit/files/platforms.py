"""What each survey platform's export means: who answered, when, and how far they got."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..errors import InputError, warn
from ..tables.cells import Distinct
from ..tables.grid import Grid
from ..tables.read import column_key, find_column
from ..tables.values import cell_text, level_key, match_levels

PROLIFIC = {
    "approved": "complete", "awaiting review": "complete", "partially approved": "partial", "timed-out": "partial",
    "timed out": "partial", "returned": "refused", "rejected": "rejected", "screened out": "ineligible",
    "active": "pending", "reserved": "pending",
}  # fmt: skip
MTURK = {"submitted": "complete", "approved": "complete", "rejected": "rejected"}
# Qualtrics and Excel both translate these.
TRUE = ("1", "true", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar")
FALSE = ("0", "false", "falsch", "faux", "falso", "onwaar")

_LEGACY = [f"v{number}" for number in range(1, 11)]
_PREVIEW, _TEST, _SPAM, _SYNTHETIC = 1, 2, 8, 256  # bits of Qualtrics' response type
_LEFT_OUT = {"spam": _SPAM, "preview": _PREVIEW, "test": _TEST, "synthetic": _SYNTHETIC}


@dataclass(frozen=True)
class Export:
    """An export's real responses, and where to find things in them."""

    platform: str
    table: pd.DataFrame
    status: np.ndarray | pd.Series | None  # None if the platform does not say who finished
    ids: tuple[str, ...]  # columns that may hold the person's id, the likeliest first
    date: str | None
    used: tuple[str, ...] = ()  # columns that the status replaces
    zone: str | None = None
    day_first: bool | None = None


def recognise(grid: Grid, name: str) -> Export | None:
    """The export, if its header is a platform's."""
    if grid.header[:3] == ["id", "status", "date"]:
        return None
    keys = [column_key(label) for label in grid.header]
    if keys[:10] == _LEGACY and len(grid.cells):
        return _qualtrics(Grid([*_row(grid, 0)[:10], *grid.header[10:]], grid.cells), name)
    if "finished" in keys and {"responseid", "recordeddate", "enddate", "externalreference"}.intersection(keys):
        return _qualtrics(grid, name)
    if {"participantid", "status"} <= set(keys) and {"submissionid", "completedat"}.intersection(keys):
        return _panel("Prolific", grid, name, "Participant id", "Status", "Completed at", PROLIFIC)
    if {"workerid", "assignmentstatus"} <= set(keys):
        return _panel("MTurk", grid, name, "WorkerId", "AssignmentStatus", "SubmitTime", MTURK)
    if keys[:1] in (["respondentid"], ["respondent_id"]) and "status" not in keys:
        return _surveymonkey(grid, name)
    return None


def _row(grid: Grid, at: int) -> list[str]:
    return [cell_text(cell).strip() for cell in grid.cells.iloc[at].tolist()]


def _table(header: list[str], cells: pd.DataFrame, name: str) -> pd.DataFrame:
    """Platforms let two questions share a name, so repeats are numbered."""
    names: list[str] = []
    taken, repeats = set(header), dict.fromkeys(header, 0)
    for label in header:
        numbered = label
        while label and repeats[label] and numbered in taken:
            repeats[label] += 1
            numbered = f"{label}_{repeats[label]}"
        repeats[label] = repeats[label] or 1
        taken.add(numbered)
        names.append(numbered)
    return Grid(names, cells).named(name)


def _panel(platform: str, grid: Grid, name: str, id: str, status: str, date: str, meaning: dict[str, str]) -> Export:
    table = _table(grid.header, grid.cells, name)
    column = find_column(table, status) or status
    spellings = {label.replace(" ", "_"): label for label in meaning}
    codes = match_levels(table[column], list(meaning), f"{name} column {column!r}", spellings)
    return Export(platform, table, np.array(list(meaning.values()))[codes], (id,), find_column(table, date), (column,))


def _surveymonkey(grid: Grid, name: str) -> Export:
    header, cells = grid.header, grid.cells
    if len(cells) and not (parts := _row(grid, 0))[0]:
        header, cells, question = [], cells.iloc[1:], ""
        for label, part in zip(grid.header, parts, strict=True):
            question = label or question
            whole = level_key(part) in {"", "response", "open-ended response"}
            header.append(label if whole else f"{question} - {part}")
    table = _table(header, cells, name)
    date = find_column(table, "End Date") or find_column(table, "date_modified")
    # SurveyMonkey's own format, with seconds and AM or PM, always has the month first.
    own = date is not None and table[date].dropna().astype("str").str.fullmatch(r"\d\d/\d\d/\d{4} [\d:]{8} [AP]M").all()
    ids = ("Custom Data 1", "Custom Data", "custom_1", header[0])
    return Export("SurveyMonkey", table, None, ids, date, day_first=False if own else None)


def _qualtrics(grid: Grid, name: str) -> Export:
    keys = [column_key(label) for label in grid.header]
    finished_at = keys.index("finished") if "finished" in keys else None
    if finished_at is None:
        raise InputError(
            f"{name} has Qualtrics' columns V1 to V10, but not the row of names under them. Export it again."
        )
    # Up to two more header rows, the question text and the import ids, unless a person or R has removed them.
    skip, zone = 0, None
    for at in range(min(2, len(grid.cells))):
        row = _row(grid, at)
        imports = "importid" in row[finished_at].lower()
        dated = any(re.search(r"\d", cell) for key, cell in zip(keys, row, strict=True) if key.endswith("date"))
        if imports or not (at or dated or level_key(row[finished_at]) in (*TRUE, *FALSE, "")):
            skip = at + 1
        if imports and (found := re.search(r"""timeZone["']\s*:\s*["']([^"']+)""", " ".join(row), re.IGNORECASE)):
            zone = found[1]
    table = _real_responses(_table(grid.header, grid.cells.iloc[skip:], name), name)
    finished = grid.header[finished_at]
    truth = dict.fromkeys(TRUE, "true") | dict.fromkeys(FALSE, "false")
    done = match_levels(table[finished], ["false", "true"], f"{name} column {finished!r}", truth)
    status = np.array(["partial", "complete", "ineligible"])[done]
    if flag := find_column(table, "Q_TerminateFlag"):
        reasons = Distinct.of(table[flag], flag)
        status[reasons.spread(reasons.texts.str.contains("screen|quota", case=False).to_numpy(), False)] = "ineligible"
    date = find_column(table, "EndDate") or find_column(table, "RecordedDate")
    used = (finished, *filter(None, [_type_column(table)]))
    return Export("Qualtrics", table, status, ("ExternalReference", "ExternalDataReference", "id"), date, used, zone)


def _type_column(table: pd.DataFrame) -> str | None:
    """Qualtrics' own Status comes before any embedded data of that name."""
    return next((label for label in table.columns.tolist() if column_key(label) in ("status", "responsetype")), None)


def _real_responses(table: pd.DataFrame, name: str) -> pd.DataFrame:
    """Without previews, tests and spam, which Qualtrics marks as finished too."""
    kinds = np.zeros(len(table), np.int64)
    if channel := find_column(table, "DistributionChannel"):
        found = Distinct.of(table[channel], channel)
        kinds |= found.spread(np.array([_LEFT_OUT.get(text.lower(), 0) for text in found.texts], np.int64), 0)
    if column := _type_column(table):
        found = Distinct.of(table[column][kinds == 0], f"{name} column {column!r}")
        bits = np.array([_type_bits(text) for text in found.texts], np.int64)
        if (bits < 0).any():
            found.refuse(bits < 0, "is not a known Qualtrics response type. Export with 'Use numeric values'.")
        kinds[kinds == 0] = found.spread(bits, 0)
    left_out, real = [], np.ones(len(table), bool)
    for kind, bit in _LEFT_OUT.items():
        if count := int((real & (kinds & bit > 0)).sum()):
            left_out.append(f"{count:,} {kind}")
        real &= kinds & bit == 0
    if left_out:
        warn(f"Left out {(~real).sum():,} of the rows in {name} as not real responses: {', '.join(left_out)}.")
    return table[real] if left_out else table


def _type_bits(text: str) -> int:
    key = text.lower()
    if code := re.fullmatch(r"([0-9]{1,3})(\.0+)?", key):
        return int(code[1])
    bits = sum(bit for word, bit in _LEFT_OUT.items() if word in key)
    return bits or (0 if not key or re.search(r"\b(ip|imported|offline|ex|normal)\b", key) else -1)

"""Reading who responded, from a platform's export or a plain table."""

import re
from typing import Any

import numpy as np
import pandas as pd

from ..analysis.response_rates import STATUSES, status_codes
from ..errors import InputError, some, warn
from ..tables.cells import Distinct
from ..tables.ids import as_ids
from ..tables.read import as_grid, find_column, is_path, read_grid, read_table, require_columns
from ..tables.times import TIME
from ..tables.values import as_outcomes, as_times, level_key
from .completes import meets_rule
from .platforms import Export, recognise

METADATA_COLUMNS = frozenset(
    """
    startdate enddate recordeddate ipaddress progress durationinseconds responseid responseset name firstname lastname
    recipientlastname recipientfirstname recipientemail externalreference externaldatareference email emailaddress
    locationlatitude locationlongitude locationaccuracy distributionchannel userlanguage browser version
    operatingsystem resolution useragent referer phone phonenumber address recipientid panelid contactid answerid
    submissionid participantid prolificpid studyid sessionid customstudytncsacceptedat startedat completedat reviewedat
    archivedat timetaken completioncode totalapprovals hitid hittypeid title description keywords reward creationtime
    maxassignments requesterannotation assignmentdurationinseconds autoapprovaldelayinseconds expiration
    numberofsimilarhits lifetimeinseconds assignmentid workerid accepttime submittime autoapprovaltime approvaltime
    rejectiontime requesterfeedback worktimeinseconds lifetimeapprovalrate last30daysapprovalrate
    last7daysapprovalrate answersurveycode respondentid collectorid customdata customdata1 custom1 datecreated
    datemodified qurl qrecaptchascore qballotboxstuffing qrelevantidduplicate qrelevantidduplicatescore
    qrelevantidfraudscore qrelevantidlaststartdate qterminateflag
    """.split()  # noqa: SIM905
)
"""Platform metadata and identifiers, in lower case and without punctuation. See ``is_metadata``."""

_OWN_COLUMNS = ("id", "status", "date", "paid")
_COMPLETE, _PARTIAL, _REJECTED = (STATUSES.index(status) for status in ("complete", "partial", "rejected"))
_PRECEDENCE = ("complete", "rejected", "ineligible", "partial", "refused", "other", "noncontact", "unknown", "pending")
_STATUS_TEXT = pd.array(STATUSES, dtype="str")


def is_metadata(column: str) -> bool:
    """Whether a column, or the part of a question that it holds, is platform metadata or an identifier."""
    return re.sub(r"[^a-z0-9]", "", column.lower().rsplit(" - ", 1)[-1]) in METADATA_COLUMNS


def read_outcomes(
    path: Any, id: str | None = None, complete: Any = None, *, zone: str | None = None, day_first: bool | None = None
) -> pd.DataFrame:
    """Read an export from Qualtrics, Prolific, MTurk or SurveyMonkey, or a plain table of outcomes.

    Previews, tests and spam are left out, with a warning that counts them. A person who answered twice
    counts once, by their first complete response.

    Args:
        path: The export's file, or a data frame. A plain table has ``id`` and ``status``, and may have ``date``,
            ``paid`` and any answers.
        id: The column that identifies the person. By default the platform's own: in Qualtrics, the external
            data reference.
        complete: What counts as a complete, in place of the platform's mark; other responses become partial.
            Give a column, or a list of columns, that completes have answered; or the answers that count, as in
            ``{"Finished": True, "consent": ["Yes"], "Progress": ">= 80"}``; or ``True`` for every response.
            In Python it can also be a function from the table to true or false for each row.
        zone: The time zone of dates, such as ``"America/Chicago"``, if the file does not say. By default UTC.
        day_first: Whether 01/02/2027 is in February, if the file's other dates do not show it.

    Returns:
        A row for each person: ``id``, ``status``, ``date`` (in UTC), ``paid`` (an amount, or true or false) if
        a plain table has it, and then the answers, as they were typed.
    """
    return outcomes_table(path, id, complete, zone, day_first)


def outcomes_table(
    path: Any, id: str | None, complete: Any, zone: str | None, day_first: bool | None, likely_id: str = "id"
) -> pd.DataFrame:
    """``read_outcomes``, for a caller that knows what its own column of ids is called."""
    name = "outcomes"
    table = None if is_path(path) else read_table(path, name)
    grid = read_grid(path, name) if table is None else as_grid(table)
    export = recognise(grid, name) or _plain(grid.named(name) if table is None else table, complete, name)
    id_column = _id_column(export, id, likely_id, name)
    table = export.table
    status = _statuses(export, complete, name)
    if export.platform and id_column:
        known = _filled(table[id_column])
        if not known.all():
            warn(f"Left out {(~known).sum():,} of the responses in {name}, which have no id in {id_column!r}.")
            table, status = table[known], status[known]

    ids = as_ids(table[id_column] if id_column else [], f"{name} column {id_column!r}")
    dates = np.full(len(table), "NaT", TIME)
    if export.date:
        day_first = export.day_first if day_first is None else day_first
        dates = as_times(table[export.date], f"{name} column {export.date!r}", export.zone or zone, day_first=day_first)
    columns = {"id": ids.array, "status": _STATUS_TEXT.take(status), "date": dates}
    paid = None if export.platform else find_column(table, "paid")
    if paid:
        columns["paid"] = _paid(table[paid], f"{name} column {paid!r}")
    result = pd.DataFrame(columns, copy=False)
    answers = table.drop(columns=list({id_column, export.date, paid, *export.used} - {None}))
    if answers.shape[1]:
        answers.attrs = {}
        answers.columns = _answer_names(answers.columns.tolist())
        result = pd.concat([result, answers.reset_index(drop=True)], axis=1)
    return result if ids.is_unique else _once_each(result, status, by_hand=not export.platform, name=name)


def _plain(table: pd.DataFrame, complete: Any, name: str) -> Export:
    column = find_column(table, "status")
    if column is None and complete is None and table.shape[1]:
        raise InputError(
            f"{name} has no column 'status', and is not an export from Qualtrics, Prolific, MTurk or SurveyMonkey. "
            f"Its columns are {some(table.columns, 30)}. Add a status, or use complete= to say who counts."
        )
    status = table[column] if column else None
    return Export("", table, status, ("id",), find_column(table, "date"), (column,) if column else ())


def _paid(column: pd.Series, name: str) -> Any:
    """Amounts as numbers, or yes and no as true and false, which must not pass for one dollar and none."""
    values = as_outcomes(column, name)
    words = Distinct.of(column, name).texts.str.fullmatch("(?i)true|false|yes|no|[tfyn]").any()
    if words and not np.isin(values[~np.isnan(values)], (0, 1)).all():
        raise InputError(f"{name} mixes amounts with yes and no. Use one or the other.")
    return pd.array(values, dtype="boolean") if words else values


def _filled(column: pd.Series) -> np.ndarray:
    found = Distinct.of(column, f"Column {column.name!r}")
    return found.spread(~found.texts.isin(["", "NA"]).to_numpy(), False)  # R writes NA for an empty cell


def _id_column(export: Export, id: str | None, likely: str, name: str) -> str | None:
    """The column of ids. An export with no responses needs none."""
    table = export.table
    already_read = table.columns[:3].tolist() == ["id", "status", "date"] and table["date"].dtype == TIME
    if id is not None and table.shape[1] and not (already_read and find_column(table, id) is None):
        require_columns(table, [id], name)
        candidates: tuple[str, ...] = (id,)
    else:
        candidates = export.ids if likely == "id" else (likely, *export.ids)
    for candidate in candidates:
        column = find_column(table, candidate)
        if column and not (export.platform and len(table) and not _filled(table[column]).any()):
            return column
    if len(table):
        raise InputError(
            f"{name} has no ids in a column {candidates[0]!r}. Use id= to name the column that identifies each person. "
            f"Its columns are {some(table.columns, 40)}."
        )
    return None


def _statuses(export: Export, complete: Any, name: str) -> np.ndarray:
    if export.status is not None:
        status = status_codes(export.status, f"{name} column {export.used[0]!r}")
    elif complete is None and len(export.table):
        raise InputError(
            f"A {export.platform} export does not say who finished. Use complete= to name a question that every "
            f"complete has answered, such as the last: complete={export.table.columns[-1][:200]!r}."
        )
    else:
        status = np.full(len(export.table), _COMPLETE)
    if complete is None or not export.table.shape[1]:
        return status
    counts, judged = meets_rule(export.table, complete, name), np.isin(status, (_COMPLETE, _PARTIAL))
    if promoted := int((counts & (status == _PARTIAL)).sum()):
        warn(f"complete= counts {promoted:,} of the unfinished responses in {name} as complete.")
    if (status == _COMPLETE).any() and not counts.any():
        warn(f"No response in {name} meets complete=, so all are partial. Check the rule against the answers.")
    return np.where(judged, np.where(counts, _COMPLETE, _PARTIAL), status)


def _answer_names(labels: list[str]) -> list[str]:
    """An answer named like one of the result's own columns is kept, as ``answer_date`` for example."""
    taken, names = set(labels), []
    for label in labels:
        if level_key(label) in _OWN_COLUMNS:
            while label in taken:
                label = f"answer_{label}"
            taken.add(label)
        names.append(label)
    return names


def _once_each(outcomes: pd.DataFrame, status: np.ndarray, by_hand: bool, name: str) -> pd.DataFrame:
    """Each person's earliest row of their most final status.

    On a platform, a rejection beside a complete is of the duplicate. In a table made by hand it is a correction.
    """
    rank = np.array([_PRECEDENCE.index(label) for label in STATUSES])[status]
    rank[by_hand & (status == _REJECTED)] = -1
    order = np.lexsort((outcomes["date"].to_numpy(), rank))
    repeated = outcomes["id"].take(order).duplicated().to_numpy()
    people = outcomes["id"].take(order[repeated]).unique()
    warn(f"{len(people):,} of the people in {name} appear more than once, and count once: {some(people)}.")
    if "paid" in outcomes:
        outcomes["paid"] = outcomes["paid"].fillna(outcomes.groupby("id")["paid"].transform("max"))
    return outcomes.take(np.sort(order[~repeated])).reset_index(drop=True)

"""Whom do I invite this week, at what incentive, and what do I owe?"""

import json
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd

from ..analysis.estimates import estimate
from ..analysis.response_rates import STATUSES
from ..checks import column_names, one_of, whole
from ..design.design import Design, check_design
from ..design.setting import Setting
from ..errors import InputError, some, warn
from ..files.outcomes import outcomes_table
from ..money import to_units
from ..policies.base import check_policy
from ..policies.planner import Oracle, Planner
from ..tables.values import as_time, level_key
from ..waves.wave import Strategy
from .job import FilePath, Job
from .ledger import Entry, to_arrow
from .survey import amending, lists, publishing, recording
from .survey.books import Books
from .survey.recording import Receipt
from .survey.roster import STRATUM, checked_frame, same_frame
from .survey.sample import Sample
from .survey.sending import evidence, next_wave
from .survey.status import Status, status_of

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Study(Job):
    """A survey in the field, kept in one file. Make one with ``create``. Every call is safe to repeat."""

    kind = "study"

    @classmethod
    def create(
        cls,
        path: FilePath | None,
        design: Design,
        frame: Any,
        id: str = "id",
        household: Any = None,
        policy: Any = None,
        seed: int | None = None,
        recode: Any = None,
        rename: Any = None,
    ) -> Self:
        """Start a study. With the same arguments again it opens the file; it never overwrites one.

        Args:
            path: The study's file, which only its owner can read. ``None`` keeps the study in memory.
            design: The design, which needs ``waves``.
            frame: The people who can be invited: a table or file with an id and the targets' variables.
            id: The frame's column of ids.
            household: The frame's column, or columns, that name a household. At most one member is invited.
            policy: How to choose people and offers; by default ``Planner()``.
            seed: Makes the draws repeatable. By default a fresh one, kept in the file.
            recode: Maps the frame's codes to the targets' levels, as in ``{"sex": {"M": "male", "F": "female"}}``.
            rename: New names for the frame's columns, as in ``{"Gender": "sex"}``. Other arguments use the new names.
        """
        policy = Planner() if policy is None else check_policy(policy, "survey")
        if isinstance(policy, Oracle):
            raise InputError("Oracle() knows the true response rates, so it exists only in simulate. Use Planner().")
        if check_design(design).waves is None:
            raise InputError("A study is sent in waves. Set waves= in the design.")
        household = column_names(household, "household")
        people = checked_frame(frame, design, id, household, recode, rename)
        setting = Setting(design, np.bincount(people[STRATUM], minlength=len(design._strata())))
        if not setting.people.any():
            raise InputError("frame has nobody in the target population. Give it a row for each person to invite.")
        Strategy(policy, setting)
        codes = {name: {str(code): level for code, level in pairs.items()} for name, pairs in (recode or {}).items()}
        settings = {"design": design.to_json(), "policy": policy.to_json(), "id": id, "household": household}
        stored = to_arrow(people)
        study = cls._create(path, json.loads(json.dumps(settings | {"recode": codes}, default=str)), seed, stored)
        if not same_frame(study._books.roster.parts[0], stored):
            raise study._not_the_same(["frame (add_people adds to it)"])
        return study

    def _start(self, settings: dict[str, Any], entry: Entry) -> None:
        self._books = Books(settings, entry, self.seed)

    def _apply(self, entry: Entry) -> None:
        self._books.apply(entry)

    @property
    def design(self) -> Design:
        """The design, with any extensions."""
        with self._reading():
            return self._books.design

    def invite(self, wave: int, date: Any = None, n: int | None = None) -> pd.DataFrame:
        """Draw a wave and book its cost. The same number again returns the same list, and spends nothing.

        Args:
            wave: The wave's number, from 1.
            date: When it goes out; by default now.
            n: The most people to invite.

        Returns:
            A row a person: the frame's columns, ``wave``, ``offer``, ``prepaid``, ``promised``, ``p_select`` (the
            chance of being drawn in this wave) and ``p_offer`` (the offer's share in the stratum).
        """
        wave, cap = whole(wave, "wave", 1), None if n is None else whole(n, "n")
        sent = _now() if date is None else as_time(date, "date")
        with self._ledger.lock:
            with self._writing() as ledger:
                books = self._books
                if wave > books.next_wave:
                    raise InputError(
                        f"The next wave is number {books.next_wave}, not {wave}. Waves are numbered in order,"
                        " even after a pause."
                    )
                if wave == books.next_wave:
                    if not books.waves_left:
                        sent_all = len(books.waves)
                        raise InputError(f"All {sent_all} waves are sent. For another, extend to waves={sent_all + 1}.")
                    details, table = next_wave(books, cap)
                    ledger.append("invite", details | {"date": sent.isoformat()}, table)
            if wave in books.cancelled:
                warn(f"Wave {wave} was cancelled, so its list is empty. The next wave is number {books.next_wave}.")
            return lists.with_people(books, lists.terms(books), books.invitations["wave"] == wave, with_id=False)

    def record(
        self,
        outcomes: Any,
        as_of: Any = None,
        id: str | None = None,
        complete: Any = None,
        zone: str | None = None,
        day_first: bool | None = None,
    ) -> Receipt:
        """Record who has responded. Exports may be cumulative, repeated or out of order.

        An older export never overrides a newer one, and none overrides ``rejected`` or a correction.

        Args:
            outcomes: An export's file, or a table of ``id`` and ``status``, optionally with ``date``, ``paid`` (an
                amount, or true for the amount promised) and any answers.
            as_of: When the export was taken; silence counts only up to then. By default its latest date, or now.
            id: The column of ids, if it is neither the platform's own, nor ``id``, nor named as on the frame.
            complete: What counts as a complete, as in ``read_outcomes``.
            zone: The time zone of dates, if the file does not say. By default UTC.
            day_first: Whether 01/02/2027 is in February, if the file's other dates do not show it.

        Returns:
            A receipt, which lists any ids that were never invited.
        """
        table = outcomes_table(outcomes, id, complete, zone, day_first, self._books.id)
        taken = None if as_of is None else as_time(as_of, "as_of")
        with self._writing() as ledger:
            receipt, details, decided = recording.review(self._books, table, taken, _now())
            if details is not None:
                ledger.append("record", details, decided)
        if receipt.unmatched:
            warn(f"These ids were never invited, so they are not counted or paid: {some(receipt.unmatched, 20)}.")
        return receipt

    def correct(self, ids: Any, status: str) -> None:
        """Set people's status by hand. No export overrides it, until it is corrected to ``"pending"``.

        Args:
            ids: The people's ids.
            status: Their status, such as ``"rejected"`` for fraud or ``"complete"`` for an answer by phone.
        """
        status = one_of(level_key(status), "status", STATUSES)
        with self._writing() as ledger:
            amending.correct(self._books, ledger, ids, status)

    def mark_paid(self, ids: Any, amount: float | None = None) -> None:
        """Note that people have been paid, once the money has gone, so that ``payments`` stops listing them.

        Args:
            ids: The people's ids, or a table or file with a column of them.
            amount: What each has now had in all; by default what they earned. Anything more counts as spent.
        """
        with self._writing() as ledger:
            amending.mark_paid(self._books, ledger, ids, None if amount is None else to_units(amount, "amount"))

    def cancel(self, wave: int) -> None:
        """Withdraw a wave that was not sent, freeing its money and its people. Its replacement takes the next number.

        Args:
            wave: The wave's number.
        """
        with self._writing() as ledger:
            amending.cancel(self._books, ledger, whole(wave, "wave", 1))

    def extend(self, budget: float | None = None, waves: int | None = None, pulls: int | None = None) -> None:
        """Raise the budget, or add waves. Each is the new total, so repeating the call changes nothing.

        Args:
            budget: The new total budget.
            waves: The new total number of waves.
            pulls: The new cap on invitations.
        """
        asked = {name: x for name, x in {"budget": budget, "waves": waves, "pulls": pulls}.items() if x is not None}
        with self._writing() as ledger:
            amending.extend(self._books, ledger, asked)

    def add_people(self, frame: Any, recode: Any = None, rename: Any = None) -> int:
        """Add people to the frame, and return how many were new. Those already on it are skipped.

        Args:
            frame: A table or file like the first frame.
            recode: Maps its codes to the targets' levels; by default as for the first frame.
            rename: New names for its columns, as in ``{"Gender": "sex"}``.
        """
        first = self._books
        people = checked_frame(frame, first.design, first.id, first.household, recode or first.recode or None, rename)
        with self._writing() as ledger:
            return amending.add_people(self._books, ledger, people)

    def opt_out(self, ids: Any) -> None:
        """Never invite these people, even if they are added to the frame later. What they have earned is still owed.

        Args:
            ids: The people's ids, or a table or file with a column of them.
        """
        with self._writing() as ledger:
            unlisted = amending.opt_out(self._books, ledger, ids)
        if len(unlisted):
            warn(f"These ids are not on the frame, and will be left out if added: {some(unlisted)}.")

    def status(self) -> Status:
        """Where the study stands: money, completes against targets, rates, a forecast, and what is out of reach."""
        with self._reading():
            return status_of(self._books)

    def invitations(self) -> pd.DataFrame:
        """A row an invitation, as from ``invite``, with ``sent``, ``status``, ``date`` and ``paid``."""
        with self._reading():
            books = self._books
            return lists.with_people(books, lists.outcomes(books), np.ones(len(books.invitations), bool))

    def payments(self) -> pd.DataFrame:
        """Who is owed what: a row for each complete with some of the promise still ``owed``."""
        with self._reading():
            return lists.payments(self._books)

    def _sample(self, targets: Any = None, bounds: Any = None, recode: Any = None) -> Sample:
        with self._reading():
            return Sample(self._books, targets, bounds, recode)

    def weights(self, targets: Any = None, bounds: Any = None, recode: Any = None) -> pd.DataFrame:
        """Weight the completes: by their chance of being invited, and then to the targets.

        Args:
            targets: Other targets than the design's. They may use any column of the frame, or an answer.
            bounds: The lowest and highest weight, as in ``[0.3, 5]``.
            recode: Maps codes to the levels of those other targets.

        Returns:
            A row a complete: ``id``, ``weight`` (with mean 1), the strata and the answers.
        """
        return self._sample(targets, bounds, recode).shown

    def estimate(
        self,
        variable: str,
        by: Any = None,
        level: float = 0.95,
        targets: Any = None,
        bounds: Any = None,
        recode: Any = None,
        categories: bool = False,
    ) -> pd.DataFrame:
        """A weighted mean, or the proportion in each category, with a design-based interval.

        Args:
            variable: The answer to estimate.
            by: A column, or columns, to estimate within.
            level: The intervals' confidence level.
            targets: As in ``weights``.
            bounds: As in ``weights``.
            recode: As in ``weights``.
            categories: Treat numbers as codes, and give the proportion with each.

        Returns:
            ``estimate``, ``std_error``, ``conf_low``, ``conf_high`` and ``n``, for each group and category.
        """
        sample = self._sample(targets, bounds, recode)
        return estimate(sample.table, sample.calibration, variable, by, level, categories=categories)

    def response_rates(self, by: Any = None, e: float | None = None) -> pd.DataFrame:
        """AAPOR's RR1 to RR6.

        Args:
            by: ``"wave"``, ``"offer"``, ``"stratum"``, a stratum variable, or a list of those.
            e: The share of people of unknown eligibility who are eligible; by default, the share among the rest.
        """
        with self._reading():
            return publishing.response_rates(self._books, by, e)

    def plot(self, kind: str = "overview", path: Any = None) -> "Figure":
        """Draw the study's progress, and save the plot to ``path`` if given.

        ``kind`` is ``"spending"``, ``"shares"``, ``"response"``, ``"weights"``, or ``"overview"`` for all four.
        """
        from ..report import study_plots

        with self._reading():
            return study_plots.draw(publishing.facts(self._books), one_of(kind, "kind", study_plots.KINDS), path)

    def report(self, path: FilePath, title: str = "Survey report", targets: Any = None, bounds: Any = None) -> str:
        """Write one self-contained HTML page, with no personal data, and return its path.

        Args:
            path: The file to write.
            title: The page's heading.
            targets: As in ``weights``.
            bounds: As in ``weights``.
        """
        from ..report.page import write_report

        with self._reading():
            return write_report(publishing.facts(self._books, targets, bounds), path, str(title))

    def archive(self, path: FilePath, answers: Any = None) -> str:
        """Write a replication archive without identifiers, as a zip file, and return its path.

        It has the design, and each invitation's stratum, offer, chances, status and weight; it has no ids, dates, seed
        or other frame columns.

        Args:
            path: The file to write, ending in .zip.
            answers: The answer columns to include. None are by default, since an answer can identify someone.
        """
        with self._reading():
            return publishing.write_archive(self._books, path, answers)

    def _evidence(self) -> pd.DataFrame:
        """Trials and completes by stratum and incentive, as a later study's prior."""
        with self._reading():
            return evidence(self._books)

    def __repr__(self) -> str:
        with self._reading():
            books = self._books
            return (
                f"Study {'in memory' if self.path is None else f'in {self.path.name}'} under {books.policy!r}:"
                f" {len(books.waves)} of {books.design.waves} waves sent, to {len(books.invitations):,} of"
                f" {len(books.roster.ids):,} people. Its status has the money and the sample."
            )


def _now() -> pd.Timestamp:
    return pd.Timestamp.now("UTC").tz_localize(None).floor("s")

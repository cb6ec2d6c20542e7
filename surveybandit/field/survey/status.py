"""Where a study stands, and why."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...errors import some
from ...money import UNIT, format_money
from ...waves.wave import Outlook
from .books import Books
from .forecast import Forecast, rates_by_offer
from .sending import next_risk, tally_of, total


@dataclass(frozen=True, repr=False, eq=False)
class Status:
    """Where a study stands. ``spent``, ``reserved`` and ``available`` add up to the budget.

    Attributes:
        budget: The budget, if there is one.
        spent: Contact costs, prepaid incentives and promises earned, with fees, whether or not paid out yet.
        reserved: Set aside for promises that are still open, at the design's risk of overspending.
        available: What later waves can spend.
        worst_case: What will have been spent if every open promise is claimed.
        owed: Promises earned and not yet marked as paid, without fees.
        waves_sent: The waves sent, not counting cancelled ones.
        waves_left: The waves still to send.
        invited: The people invited.
        completes: The completes.
        pending: Those who may still respond inside their window.
        effective_n: Kish's effective sample size, after weighting the strata.
        strata: For each stratum: its target ``share``, people ``listed`` and ``remaining``, ``invited``, ``pending``,
            ``completes``, its ``sample_share``, its ``target`` number of completes, and the ``forecast`` number.
        margins: Each level's ``target`` share, beside its share of the completes now and in the forecast.
        rates: The estimated response rate to each offer in the target population, with a 95% interval.
        forecast: The final ``completes`` and ``effective_n``, with 95% intervals.
        unreachable: The targets that cannot be met, with the reason and the remedy.
        unmatched: Ids that exports held but that were never invited.
    """

    budget: float | None
    spent: float
    reserved: float
    available: float
    worst_case: float
    owed: float
    waves_sent: int
    waves_left: int
    invited: int
    completes: int
    pending: int
    effective_n: float
    strata: pd.DataFrame
    margins: pd.DataFrame
    rates: pd.DataFrame
    forecast: pd.DataFrame
    unreachable: pd.DataFrame
    unmatched: list[str]

    def __repr__(self) -> str:
        def money(amount: float) -> str:
            return format_money(round(amount, 2))

        def percents(table: pd.DataFrame, *columns: str) -> str:
            return table.to_string(
                index=False, formatters=dict.fromkeys(columns, "{:.1%}".format), na_rep="-", max_rows=40
            )

        funds = f"Spent {money(self.spent)}"
        if self.budget is not None:
            funds += f" of {money(self.budget)}; {money(self.reserved)} reserved; {money(self.available)} available"
        completes, size = (f"{x:,.0f} ({low:,.0f} to {high:,.0f})" for _, x, low, high in self.forecast.to_numpy())
        lines = [
            f"After {self.waves_sent} of {self.waves_sent + self.waves_left} waves: {self.invited:,} invited,"
            f" {self.completes:,} complete, {self.pending:,} pending; effective size {self.effective_n:,.0f}.",
            f"{funds}.",
            f"Owed: {money(self.owed)}. Spent if all who are pending respond: {money(self.worst_case)}.",
            *[f"Forecast at the end: {completes} completes; effective size {size}."]
            * bool(self.waves_left or self.pending),
            f"\nResponse rates\n{percents(self.rates, 'rate', 'conf_low', 'conf_high')}",
        ]
        if len(self.margins) > 1:
            lines.append(f"\nShares of the completes\n{percents(self.margins, 'target', 'sample', 'forecast')}")
        if len(self.unreachable):
            lines.append("\nOut of reach")
            lines += [
                f"  {some(rows['stratum'], 3)}: {why}" for why, rows in self.unreachable.groupby("reason", sort=False)
            ]
        if self.unmatched:
            lines.append(f"\nIn exports but never invited, so not counted: {some(self.unmatched)}")
        return "\n".join(lines)


def status_of(books: Books) -> Status:
    setting, rows = books.setting, books.invitations
    tally = tally_of(books, books.candidates()[0])
    last_risk = [wave.risk for wave in books.waves.values()][-1:]
    outlook = Outlook(books.strategy, tally, next_risk(books) if books.waves_left or not last_risk else last_risk[0])
    rng = np.random.default_rng([books.seed, books.next_wave, 1])
    forecast = Forecast(outlook, books.next_wave, books.waves_left, rng)

    spent, promised = total(books.spending()), total(books.price("on_completion")[books.may_yet_respond()])
    reserved, available = promised, np.inf
    if setting.budget is not None:
        reserved = min(int(outlook.reserve.needed()[0]), max(setting.budget - spent, 0))
        available = setting.budget - spent - reserved
    invited, completes, pending = (x[0].sum(axis=1) for x in (tally.invited, tally.completes, tally.all_pending))
    levels = setting.levels.table
    strata = setting.cells.assign(
        share=setting.share,
        listed=setting.listed,
        remaining=tally.people[0],
        invited=invited,
        pending=pending,
        completes=completes,
        sample_share=completes / (completes.sum() or np.nan),
        target=setting.share * forecast.completes.sum(),
        forecast=forecast.completes,
    )
    return Status(
        budget=books.design.budget,
        spent=spent / UNIT,
        reserved=reserved / UNIT,
        available=available / UNIT,
        worst_case=(spent + promised) / UNIT,
        owed=total(np.maximum(books.earned() - rows["paid"], 0)) / UNIT,
        waves_sent=len(books.waves),
        waves_left=books.waves_left,
        invited=len(rows),
        completes=int(completes.sum()),
        pending=int(pending.sum()),
        effective_n=float(setting.effective_n(completes)),
        strata=strata,
        margins=levels.assign(
            sample=setting.levels.shares(completes), forecast=setting.levels.shares(forecast.completes)
        ),
        rates=rates_by_offer(outlook, books.next_wave),
        forecast=forecast.table(),
        unreachable=forecast.unreachable(),
        unmatched=list(books.unmatched),
    )

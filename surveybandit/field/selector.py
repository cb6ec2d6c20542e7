"""Which of today's cases to check, learning from what earlier checks found."""

import datetime as dt
import hashlib
import math
import warnings
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd
import pyarrow as pa

from ..analysis.selection import coefficient_table, overall_rate
from ..checks import number, one_of, whole
from ..errors import InputError, some, warn
from ..linear.fit import Fit
from ..linear.models import model_for
from ..linear.profiles import Space
from ..linear.reading import Kinds, cases_to_arrow, cases_to_table, read_cases
from ..linear.ridge import check_square
from ..linear.rows import Rows
from ..linear.settings import column_names, feature_settings, pairs_of, read_outcomes
from ..policies.base import check_policy, policy_from_json
from ..policies.linear import LinUCB, SparseUCB
from ..tables.ids import id_array, match_ids
from ..tables.read import find_column, read_table, require_columns
from ..tables.values import cell_text
from .casebook import Batch, Casebook
from .job import FilePath, Job
from .ledger import Entry

if TYPE_CHECKING:
    from matplotlib.figure import Figure

ADDED = ("predicted", "score", "reasons")


class Selector(Job):
    """Picks the cases most worth checking, batch after batch. Make one with ``create``, or ``open`` its file."""

    kind = "selector"

    @classmethod
    def create(
        cls,
        path: FilePath | None,
        features: Any,
        id: str = "id",
        interactions: Any = None,
        policy: Any = None,
        seed: int | None = None,
        *,
        outcome_type: str = "yes_no",
        categories: Any = None,
        random_share: float = 0.0,
    ) -> Self:
        """Start a selector. If the file already holds one made with the same arguments, open it.

        Args:
            path: The file to keep it in, or ``None`` to keep it in memory.
            features: The columns that describe a case: categories, or numbers on any scale. Values may be missing.
            id: The column that identifies a case.
            interactions: True to let every pair of features interact, false for none, or a list of pairs. By default
                ``SparseUCB`` considers all pairs when there are at most 40 features, and the other policies none.
            policy: ``SparseUCB()``, the default, ``LinUCB()`` or ``SelectLinUCB()``.
            seed: Fixes the picks. By default a fresh one is drawn, and stored.
            outcome_type: ``"yes_no"``, or ``"number"`` for an amount or a rating of which more is better.
            categories: Features whose numbers are codes, such as postcodes. Factors need not be listed.
            random_share: The share of each batch, rounded up, to pick at random. ``rate`` needs some.

        Returns:
            The selector.
        """
        if len(names := column_names(id, "id")) != 1:
            raise InputError(f"id must name one column; found {id!r:.80}.")
        settings = feature_settings(features, interactions, categories, names) | {
            "id": names[0],
            "policy": check_policy(SparseUCB() if policy is None else policy, "selection").to_json(),
            "outcome_type": one_of(outcome_type, "outcome_type", ["yes_no", "number"]),
            "random_share": number(random_share, "random_share", 0, 1),
        }
        return cls._create(path, settings, seed)

    def _start(self, settings: dict[str, Any], entry: Entry) -> None:
        self.features: list[str] = list(settings["features"])
        self.id: str = settings["id"]
        self.policy = policy_from_json(settings["policy"])
        self._binary = settings["outcome_type"] == "yes_no"
        self._book = Casebook(settings["features"])
        self._model = model_for(self.policy, self._book.vocabulary, pairs_of(settings), self._binary)

    def _apply(self, entry: Entry) -> None:
        self._book.apply(entry)

    def _table(self, source: Any, name: str, *more: str) -> pd.DataFrame:
        table, needed = read_table(source, name), [*more, *self._settings["features"]]
        return table if set(table.columns.tolist()).issuperset(needed) else require_columns(table, needed, name)

    def _read(self, table: pd.DataFrame, name: str) -> tuple[Rows, Kinds]:
        vocabulary = self._book.vocabulary
        vocabulary.kinds = self._book.kinds
        cases, kinds = read_cases(table, vocabulary, set(self._settings["categories"]), name)
        vocabulary.kinds = self._book.kinds | kinds  # for this call; they last once the ledger has them
        return cases, kinds

    def _rng(self, stream: int) -> np.random.Generator:
        return np.random.default_rng([self.seed, len(self._book.batches), stream])

    def _fit(self, candidates: Rows, picks: int | None) -> Fit:
        checked, outcomes = self._book.checked(by_arrival=not isinstance(self.policy, SparseUCB))
        cases = Rows.stack([checked, candidates])
        return self._model.fit(cases, outcomes, self._rng(0), self._book.start, picks)

    def select(self, cases: Any, n: int = 20, batch: Any = None) -> pd.DataFrame:
        """Pick the cases to check. None is ever picked twice, and the same batch again returns the same picks.

        Args:
            cases: A table or file of candidates, with the id and the features.
            n: How many to pick. If there are fewer candidates, all are picked.
            batch: Any label for this batch, such as the date. By default the candidates' ids identify it.

        Returns:
            The picked rows, best first, with ``predicted`` (the expected outcome), ``score`` (that, plus a bonus for
            what checking would teach) and ``reasons`` (the terms that most raise the prediction, and by how much).
            A column of yours with one of those names gets ``_given`` added to its name.
        """
        n, table = whole(n, "n"), self._table(cases, "cases", self.id)
        ids = id_array(table[self.id], f"{self.id!r} in cases", unique=True)
        label = _label(batch, ids)
        with self._writing() as ledger:
            if label in self._book.batches:
                return self._again(label, self._book.batches[label], table, ids, n)
            candidates, kinds = self._read(table, "cases")
            eligible = np.flatnonzero(self._book.find(ids, "cases") < 0)
            if not (n and len(eligible)):
                return _with_scores(table.iloc[:0], [], [], [])
            candidates = candidates.take(eligible) if len(eligible) < len(table) else candidates
            fit, rng, count = self._fit(candidates, n), self._rng(1), min(n, len(eligible))
            ranking, at_random = fit.ranking(rng), np.zeros(len(eligible), bool)
            chosen = ranking[:count]
            if drawn := math.ceil(self._settings["random_share"] * count - 1e-9):
                at_random[rng.choice(len(eligible), drawn, replace=False)] = True
                chosen = ranking[at_random[ranking] | ((~at_random[ranking]).cumsum() <= count - drawn)]
            reasons = zip(fit.reasons(chosen), at_random[chosen], strict=True)
            texts = _text(["picked at random" if random else text for text, random in reasons])
            picks = pa.table(
                {
                    "id": ids.take(eligible[chosen]),
                    "predicted": fit.predicted[chosen],
                    "score": fit.score[chosen],
                    "reasons": texts,
                    "random": at_random[chosen],
                    **cases_to_arrow(candidates.take(chosen), self._book.vocabulary),
                }
            )
            details = {"batch": label, "n": n, "offered": len(eligible), "kinds": [*kinds.items()], "start": fit.start}
            ledger.append("select", details, picks)
            return _with_scores(table.take(eligible[chosen]), fit.predicted[chosen], fit.score[chosen], texts)

    def _again(self, label: str, batch: Batch, table: pd.DataFrame, ids: pa.Array, n: int) -> pd.DataFrame:
        picked = batch.picks["id"].to_pandas()
        rows = match_ids(picked, ids, "cases")
        if n != batch.asked or rows.min() < 0:
            how = "from other cases" if rows.min() < 0 else f"with n = {batch.asked}"
            warn(f"Batch {label!r} was already picked, {how}. These are its picks. For new ones, use a new label.")
        if rows.min() >= 0:
            return _with_scores(table.take(rows), *batch.picks.select(ADDED).columns)
        stored = cases_to_table(self._book.cases.between(batch.first, batch.first + len(rows)), self._book.vocabulary)
        return _with_scores(pd.concat([picked.rename(self.id), stored], axis=1), *batch.picks.select(ADDED).columns)

    def record(self, findings: Any, outcome: str = "outcome", *, correct: bool = False) -> int:
        """Record what checks found, at any time and in any order. The same findings again change nothing.

        Args:
            findings: A table or file with the id and the outcome. An empty outcome means that it is not known yet.
            outcome: The outcome's column: 1 or 0, yes or no, or any number if the outcome type is ``"number"``.
            correct: True to replace findings that were recorded wrongly. Otherwise a contradiction is refused.

        Returns:
            The number of findings that were new.
        """
        table = read_table(findings, "findings")
        if not isinstance(correct, bool | np.bool_):
            raise InputError(f"correct must be true or false; found {correct!r:.80}.")
        if table.shape == (0, 0):
            return 0
        column = "id" if find_column(table, self.id) is None and find_column(table, "id") else self.id
        table = require_columns(table, [column, outcome], "findings")
        ids = id_array(table[column], f"{column!r} in findings")
        outcomes = read_outcomes(table[outcome], self._binary, f"{outcome!r} in findings")
        with self._writing() as ledger:
            cases = self._book.find(ids, "findings")
            if (unknown := (cases < 0) & ~np.isnan(outcomes)).any():
                raise InputError(
                    f"findings has {some(ids.filter(unknown))}, which this selector never picked. Check the ids;"
                    " for cases that were checked some other way, use learn."
                )
            if len(news := self._book.news(ids, cases, outcomes, bool(correct), "findings")):
                ledger.append("record", {}, news)
            return len(news)

    def learn(self, history: Any, outcome: str = "outcome") -> int:
        """Learn from cases that were checked earlier, or by someone else. They will not be picked.

        Args:
            history: A table or file with the id, the features and the outcome. Rows with no outcome are skipped.
            outcome: The outcome's column.

        Returns:
            The number of findings that were new.
        """
        if outcome in self.features:
            raise InputError(f"The outcome {outcome!r} is also a feature. Name the column that holds the findings.")
        table = self._table(history, "history", self.id, *column_names(outcome, "outcome"))
        ids = id_array(table[self.id], f"{self.id!r} in history", unique=True)
        outcomes = read_outcomes(table[outcome], self._binary, f"{outcome!r} in history")
        with self._writing() as ledger:
            known = self._book.find(ids, "history")
            if len(news := self._book.news(ids, known, outcomes, False, "history")):
                ledger.append("record", {}, news)
            if len(fresh := np.flatnonzero((known < 0) & ~np.isnan(outcomes))):
                cases, kinds = self._read(table, "history")
                cases = cases.take(fresh)
                known_cases = Rows.stack([self._book.cases, cases])
                terms = self._model.terms(known_cases, len(known_cases))  # refuses now what could never be fitted
                if isinstance(self.policy, LinUCB):
                    check_square(terms)
                columns = {"id": ids.take(fresh), "outcome": outcomes[fresh]}
                stored = pa.table(columns | cases_to_arrow(cases, self._book.vocabulary))
                ledger.append("learn", {"kinds": [*kinds.items()]}, stored)
            return len(news) + len(fresh)

    def predict(self, cases: Any) -> pd.DataFrame:
        """Score cases without picking any.

        Args:
            cases: A table or file with the features.

        Returns:
            Every row, in its order, with ``predicted``, ``score`` and ``reasons`` as in ``select``.
        """
        table = self._table(cases, "cases")
        with self._reading():
            fit = self._fit(self._read(table, "cases")[0], len(table))
            reasons = _text(fit.reasons(np.arange(len(table))))
        return _with_scores(table, fit.predicted, fit.score, reasons)

    def picks(self) -> pd.DataFrame:
        """Every pick so far.

        Returns:
            A row a pick: ``id``, ``batch``, ``predicted``, ``score``, ``reasons``, whether it was ``random``, and its
            ``outcome``, which is missing until it is recorded.
        """
        with self._reading():
            return self._book.picks()

    def coefficients(self, level: float = 0.95) -> pd.DataFrame:
        """What the model has learned, in log odds for a yes/no outcome. These describe; they are not causal effects.

        Args:
            level: The posterior probability of each interval, by a normal approximation.

        Returns:
            A row a term, largest first after the intercept: ``term``, ``estimate``, ``std_error``, ``conf_low``,
            ``conf_high``, and the checked ``cases`` that have it. ``LinUCB`` compares a level with the first in
            alphabetical order. ``SparseUCB`` compares it with the average checked case, and adds ``prob_matters``,
            the chance that its variable, or pair of variables, has any effect.
        """
        with self._reading():
            self._book.vocabulary.kinds = self._book.kinds
            return coefficient_table(self._fit(Rows.stack([]), None), level)

    def rate(self, level: float = 0.95) -> pd.DataFrame:
        """Estimate the rate of hits, or the mean outcome, among all the cases offered, from the random picks.

        Args:
            level: The confidence level.

        Returns:
            One row: ``estimate``, ``std_error``, ``conf_low``, ``conf_high``, the ``n`` random picks with findings,
            and the ``cases`` that they stand for. A case counts once for each batch in which it was offered.
        """
        with self._reading():
            offered = {label: batch.offered for label, batch in self._book.batches.items()}
            return overall_rate(self._book.picks(), offered, self._binary, level)

    def best_profile(self, factors: Any, forbidden: Any = None) -> pd.DataFrame:
        """The profile of a factorial design with the highest prediction so far, found without listing them all.

        Args:
            factors: Every feature and its levels, as in ``profiles``.
            forbidden: Combinations to leave out, as in ``profiles``.

        Returns:
            One row: the level of each factor, and ``predicted``.
        """
        space = Space(factors, forbidden)
        if odd := sorted(set(space.levels) ^ set(self.features)):
            raise InputError(f"factors must list exactly the selector's features, but they differ in {some(odd)}.")
        probes = space.probes(paired=self._settings["interactions"] not in (False, []))
        with self._reading():
            if np.isnan(self._book.outcomes).all():
                raise InputError("No finding has been recorded yet, so no profile is better than another.")
            fit = self._fit(self._read(space.table(probes), "factors")[0], None)
            best = space.table(space.best(probes, fit.terms.candidates.times(fit.beta), self._rng(1))[None])
        return self.predict(best).drop(columns=["score", "reasons"])

    def plot(self, kind: str = "hits", path: FilePath | None = None) -> "Figure":
        """Plot the selector's progress.

        Args:
            kind: ``"hits"`` for the hits over time, or ``"coefficients"`` for the 20 largest terms.
            path: A file to save the plot in, such as ``hits.png``.

        Returns:
            The figure.
        """
        from ..report import selection_plots, style

        if one_of(kind, "kind", ["hits", "coefficients"]) == "hits":
            return style.finish(selection_plots.hits(self.picks(), self._binary), path)
        return style.finish(selection_plots.coefficients(self.coefficients(), self._binary), path)

    def __repr__(self) -> str:
        picks = self.picks()
        found, learned = picks["outcome"].dropna(), len(self._book.position) - len(picks)
        text = f"Selector {'in memory' if self.path is None else f'in {self.path}'}: {self.policy!r}"
        text += f" on {len(self.features):,} features\n  Batches: {len(self._book.batches):,}; picks: {len(picks):,},"
        text += f" {len(picks) - len(found):,} awaiting a finding"
        if len(found):
            hits = f"{found.sum():,.0f} hits, a rate of {found.mean():.1%}"
            text += f"\n  {hits if self._binary else f'mean outcome {found.mean():,.4g}'}"
        return text + (f"\n  {learned:,} other cases learned from" if learned else "")


def _text(values: Any) -> pa.Array:
    return pa.array(values, pa.large_string())


def _label(batch: Any, ids: pa.Array) -> str:
    """A batch's label as text, so that 1 and 1.0 are one batch, as are a date and its ISO spelling."""
    if batch is None:
        return "cases " + hashlib.sha256("\n".join(sorted(ids.tolist())).encode()).hexdigest()[:12]
    if not pd.api.types.is_scalar(batch) or not (text := cell_text(batch).strip()):
        raise InputError(f"batch must be one label, such as a number or a date; found {batch!r:.80}.")
    if isinstance(batch, dt.date | np.datetime64):
        return pd.Timestamp(batch).tz_localize(None).isoformat(" ").removesuffix(" 00:00:00")
    return text


def _with_scores(rows: pd.DataFrame, predicted: Any, score: Any, reasons: Any) -> pd.DataFrame:
    if clash := {name: f"{name}_given" for name in set(ADDED).intersection(rows.columns.tolist())}:
        rows = rows.drop(columns=list(clash.values()), errors="ignore").rename(columns=clash)
    rows.index = pd.RangeIndex(len(rows))
    with warnings.catch_warnings(action="ignore", category=pd.errors.PerformanceWarning):  # about wide frames
        for name, column in zip(ADDED, (np.array(predicted), np.array(score), pd.array(reasons, "str")), strict=True):
            rows.insert(rows.shape[1], name, column)
    return rows

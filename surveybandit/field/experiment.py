"""A pilot in the field: assign people to arms in batches, record their outcomes, and find the best arm."""

import dataclasses
from typing import Any, Self

import numpy as np
import pandas as pd
import pyarrow as pa

from ..analysis.arm_intervals import sequence_level
from ..analysis.arms import estimate_log
from ..analysis.best_arm import Recommendation, rank_arms, recommend
from ..checks import number, one_of, whole, within_limit
from ..design.pilot import MAX_BATCHES, MAX_PEOPLE, PilotDesign
from ..errors import InputError, warn
from ..kernels.pilot_rules import COUNT, FLOOR_DECAY, MEAN, NO_BUDGET, draw_arms, next_probabilities
from ..money import to_units
from ..policies.base import check_policy, policy_from_json
from ..policies.pilot import TopTwoThompson, pilot_rule, require_flat_prior
from ..tables.ids import as_ids
from .job import FilePath, Job
from .ledger import Entry
from .pilot.books import Books
from .pilot.records import DRAWS, find_news, first_numeric, read_pilot_outcomes, whole_draws
from .pilot.views import ExperimentStatus, assignment_table, batch_table, cut_point_table, money_text, status_of


class Experiment(Job):
    """Finds the best of several arms on a budget. Start one with ``create``; every call is safe to repeat."""

    kind = "experiment"

    @classmethod
    def create(
        cls,
        path: FilePath | None,
        arms: Any,
        costs: Any = None,
        budget: float | None = None,
        policy: Any = None,
        control: Any = None,
        seed: int | None = None,
        *,
        control_share: float | None = None,
        floor: float | None = None,
        goal: str = "best",
    ) -> Self:
        """Start an experiment, or open the one that the same arguments started.

        Args:
            path: The file to keep it in, or ``None`` to keep it in memory.
            arms: The arms' labels.
            costs: What one person costs in each arm: one number, one an arm, a dict by label, or a table with the
                columns ``arm`` and ``cost``. It is charged on assignment. Without costs, the budget counts people.
            budget: The most that may be spent, or ``None`` for no limit.
            policy: ``TopTwoThompson()`` (the default), ``ExplorationSampling()``, ``Thompson()``, ``NormalUCB()``
                or ``Random()``.
            control: An arm that keeps its share of every batch, and that the others are compared with.
            seed: Makes the assignments repeatable. By default a fresh one is drawn and stored.
            control_share: The control's share. The default is that of an even split.
            floor: The lowest probability of any other arm. The default is a fifth of an even split. With 0, an arm
                can lose all chance, and with it its estimate.
            goal: ``"best"`` seeks the highest mean outcome, and ``"per_dollar"`` the highest mean over cost.

        Returns:
            The experiment.
        """
        design = PilotDesign.checked(arms, costs, control, control_share, floor, goal)
        settings = {
            **vars(design),
            "budget": None if budget is None else to_units(budget, "budget"),
            "policy": check_policy(TopTwoThompson() if policy is None else policy, "pilot").to_json(),
        }
        if policy is not None:
            pilot_rule(policy, design)  # a prior that does not fit the arms is refused before any file is made
        return cls._create(path, settings, seed)

    def _start(self, settings: dict[str, Any], entry: Entry) -> None:
        self._design = PilotDesign(**{field.name: settings[field.name] for field in dataclasses.fields(PilotDesign)})
        self._policy = policy_from_json(settings["policy"])
        self._rule = pilot_rule(self._policy, self._design)
        self._books = Books(self._design, settings["budget"])

    def _apply(self, entry: Entry) -> None:
        self._books.apply(entry)

    def assign(self, ids: Any) -> pd.DataFrame:
        """Assign people to arms, as the next batch. Anyone assigned before keeps their arm, and costs nothing more.

        A person is taken only while the money left would cover the dearest arm. Those who are not, at the end of the
        list, are left out with a warning.

        Args:
            ids: The people's ids, or one id.

        Returns:
            A row a person: ``id``, ``arm``, the ``probability`` of that arm, and ``batch``.
        """
        text = as_ids(ids, "ids", unique=True)
        within_limit(len(text), MAX_PEOPLE, "people", "Split them between experiments.")
        wanted = text.tolist()
        with self._ledger.lock:
            with self._writing() as ledger:
                books = self._books
                if new := [person for person in wanted if person not in books.positions]:
                    probability, arm = self._next_probabilities(len(new)), np.empty(len(new), np.int64)
                    rng = np.random.default_rng([self.seed, books.batches + 1])
                    money = NO_BUDGET if books.available is None else books.available
                    if taken := draw_arms(rng, probability, np.array(self._design.units), money, arm):
                        table = pa.table(
                            {"id": pa.array(new[:taken], pa.string()), "arm": arm[:taken].astype(np.int32)}
                        )
                        ledger.append("assign", {"probabilities": probability.tolist()}, table)
            who = self._books.find(wanted)
            if left_out := int((who < 0).sum()):
                warn(f"The budget does not cover {left_out:,} of these {len(who):,} people, so they were not assigned.")
                text, who = text[who >= 0], who[who >= 0]
            return pd.DataFrame({"id": text.array, **assignment_table(self._books, who)}, copy=False)

    def cut_points(self, batch: int, size: int) -> pd.DataFrame:
        """Open a batch for Qualtrics, or any survey platform, to assign by itself.

        The platform draws a whole number from 1 to 1,000,000 for each person, and gives them the arm whose range
        holds it. Until these people are recorded, or the batch is closed, each place holds back the cost of the
        dearest arm. Asking for the same batch again returns the same table.

        Args:
            batch: The batch's number: 1 for the first, and so on.
            size: How many people you want in it.

        Returns:
            A row an arm: ``batch``, ``arm``, ``probability``, ``cumulative`` (the cut-point on a scale of 0 to 1),
            ``draw_from`` and ``draw_to`` (both included), and ``quota``: how many people the whole batch may take,
            which is less than ``size`` if the budget is short. Set it as the survey's quota.
        """
        batch, size = whole(batch, "batch", 1), whole(size, "size", 1, MAX_PEOPLE)
        with self._ledger.lock:
            with self._writing() as ledger:
                books, following = self._books, self._books.batches + 1
                if batch == following:
                    limited = books.available is not None and books.dearest
                    quota = min(size, (books.available or 0) // books.dearest) if limited else size
                    if not quota:
                        raise InputError(
                            f"The budget does not cover another person: {money_text(books)}. If an earlier batch"
                            " will not fill, release its places with close_batch."
                        )
                    probability = whole_draws(self._next_probabilities(quota)) / DRAWS
                    ledger.append("cut_points", {"probabilities": probability.tolist(), "size": size, "quota": quota})
                elif batch not in books.handouts:
                    raise InputError(f"batch must be {following}, the next one; found {batch}.")
                elif size != books.handouts[batch].size:
                    raise InputError(
                        f"Batch {batch} was opened with size {books.handouts[batch].size:,}; found {size:,}. For more"
                        f" people, open batch {following}."
                    )
            if (quota := self._books.handouts[batch].quota) < size:
                warn(
                    f"The budget covers {quota:,} of the {size:,} people in batch {batch}. Set the quota to {quota:,}."
                )
            return cut_point_table(self._books, batch)

    def close_batch(self, batch: int) -> None:
        """Release the money held for a cut-point batch's unfilled places. Record its last export first.

        Args:
            batch: The number given to ``cut_points``.
        """
        with self._writing() as ledger:
            if (batch := whole(batch, "batch", 1)) not in self._books.handouts:
                raise InputError(
                    f"batch must be one that cut_points opened, {list(self._books.handouts)}; found {batch}."
                )
            if not self._books.handouts[batch].closed:
                ledger.append("close", {"batch": batch})

    def _next_probabilities(self, size: int) -> np.ndarray:
        books = self._books
        within_limit(len(books.ids) + size, MAX_PEOPLE, "people", "Start another experiment.")
        within_limit(books.batches + 1, MAX_BATCHES, "batches", "Start another experiment, with larger batches.")
        probability = np.empty(len(self._design.arms))
        next_probabilities(books.tally, books.binary, self._rule, size, probability)
        return probability

    def record(
        self,
        outcomes: Any,
        *,
        outcome: str = "outcome",
        id: str | None = None,
        batch: int | None = None,
        correct: bool = False,
    ) -> None:
        """Record outcomes, whenever they arrive. What is already recorded changes nothing, so exports may overlap.

        Args:
            outcomes: A table or a survey export, with each person's id and outcome: yes/no or a number, where more
                is better. An empty outcome is one that has not arrived. People assigned by ``cut_points`` also need
                the columns ``arm`` and ``batch``; a column ``draw`` is checked against the cut-points.
            outcome: The column that holds the outcome. In an export, ``"Finished"`` is whether the person completed.
            id: The column that holds the id, if it is not ``id`` or the export's usual one.
            batch: The cut-point batch of the new people, if the table does not say.
            correct: Whether to replace outcomes that differ from those recorded. Otherwise they are refused.
        """
        returns = read_pilot_outcomes(outcomes, id, outcome)
        with self._ledger.lock:
            with self._writing() as ledger:
                books, surprise = self._books, None
                news = find_news(books, returns, batch, bool(correct))
                if news.enrolled:
                    ledger.append("enrol", {}, news.enrolled)
                if news.outcomes:
                    yes_so_far = round(books.tally[COUNT] @ books.tally[MEAN])
                    if books.binary and (numeric := first_numeric(news.outcomes)):
                        require_flat_prior(self._policy)
                        surprise = numeric if yes_so_far >= 5 else None  # mostly-zero amounts start with zeros
                    ledger.append("record", {}, news.outcomes)
            if surprise:
                warn(
                    f"Outcomes were yes/no until now, but {surprise}, so all are now treated as numeric. If that is a"
                    " slip, record the right value with correct=True."
                )
            if news.enrolled and books.budget is not None and books.spent > books.budget:
                warn(f"The survey took more people than its quota, and is over budget: {money_text(books)}. Close it.")

    def estimate(self, level: float = 0.95, *, method: str = "stabilised", sequential: bool = False) -> pd.DataFrame:
        """Estimate each arm's mean, allowing for the adaptive assignment. People with no outcome yet are left out.

        Args:
            level: The confidence level.
            method: The weighting, as in ``estimate_arms``. Those of Hadad et al. use, for each person, only the
                outcomes known when that batch was assigned.
            sequential: Whether the intervals should hold at every look at once, which makes them wider. Use it if
                the results decided when you stopped.

        Returns:
            A row an arm: ``arm``, ``n``, ``estimate``, ``std_error``, ``conf_low``, ``conf_high`` and ``prob_best``
            (for the experiment's goal). A control adds rows such as ``B - A``. The estimate is missing for an arm
            that someone had no chance of getting, or that has no outcome (fewer than two, if numeric).
        """
        with self._reading():
            books, design = self._books, self._design
            log = books.log()
            if sequential:
                one_of(method, "With sequential=True, method", ["stabilised", "constant_allocation"])
                level = sequence_level(number(level, "level", 0, 1, strict=True), len(log.arm))
            columns = estimate_log(log, design.arms, books.binary, method, FLOOR_DECAY, level, design.control_position)
            chance = np.full(len(columns["arm"]), np.nan)
            chance[: len(design.arms)] = rank_arms(books.tally, books.binary, self._rule)[1]
            return pd.DataFrame({**columns, "prob_best": chance}, copy=False)

    def recommend(self, goal: str | None = None) -> Recommendation:
        """Name the arm to choose now, and the expected loss from stopping here.

        Args:
            goal: ``"best"`` or ``"per_dollar"``. The default is the experiment's own.

        Returns:
            The ``arm``, its ``prob_best`` and its ``expected_loss``, and a table ``arms`` of the same for every arm.
        """
        with self._reading():
            goal = self._design.goal if goal is None else goal
            rule = self._rule._replace(divisor=np.array(self._design.divisors(goal)))
            return recommend(self._design.arms, self._books.tally, self._books.binary, rule, goal)

    def status(self) -> ExperimentStatus:
        """The money spent, held back and available, and the people assigned, recorded and pending, by arm too."""
        with self._reading():
            return status_of(self._books)

    def assignments(self) -> pd.DataFrame:
        """A row a person: ``id``, ``arm``, ``probability``, ``batch``, and ``outcome``, which may be missing."""
        with self._reading():
            books = self._books
            columns = assignment_table(books, np.arange(len(books.ids)))
            return pd.DataFrame({"id": pd.array(books.ids, dtype="str"), **columns, "outcome": books.people["outcome"]})

    def probabilities(self) -> pd.DataFrame:
        """The chances that each person faced: the rows of ``assignments``, and a column an arm."""
        with self._reading():
            return pd.DataFrame(self._books.probabilities[self._books.people["batch"] - 1], columns=self._design.arms)

    def batches(self) -> pd.DataFrame:
        """A row a batch and arm: ``batch``, ``arm``, ``probability``, and the people ``assigned`` and ``recorded``."""
        with self._reading():
            return batch_table(self._books)

    def plot(self, kind: str = "estimates", path: FilePath | None = None) -> Any:
        """Draw the experiment so far.

        Args:
            kind: ``"estimates"`` for the arms and contrasts with their 95% intervals, or ``"probabilities"`` for
                each arm's share of each batch.
            path: A file to save the plot in.

        Returns:
            A Matplotlib figure.
        """
        from ..report import pilot_plots, style

        if one_of(kind, "kind", ["estimates", "probabilities"]) == "estimates":
            return style.finish(pilot_plots.estimates(self.estimate()), path)
        return style.finish(pilot_plots.probabilities(self.batches()), path)

    def __repr__(self) -> str:
        status, place = self.status(), "in memory" if self.path is None else f"in '{self.path}'"
        return f"Experiment {place}, with {self._policy!r}\n{status!r}"

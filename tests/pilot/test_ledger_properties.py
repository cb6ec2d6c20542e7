"""Random calls, repeats, reopenings and bad input, against a plain model of the books."""

import tempfile
from decimal import Decimal
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import surveybandit as sb

pytestmark = pytest.mark.filterwarnings("ignore::surveybandit.SurveyBanditWarning")

COSTS = {"A": Decimal("0.1"), "B": Decimal("0.7"), "C": Decimal("2.35")}
POLICIES = [sb.TopTwoThompson(), sb.ExplorationSampling(), sb.Thompson(), sb.NormalUCB(), sb.Random()]
OUTCOMES = st.sampled_from([0.0, 1.0, 1.0, 0.0, 2.5])


class Books(RuleBasedStateMachine):
    @initialize(budget=st.integers(0, 120), policy=st.sampled_from(POLICIES), control=st.sampled_from([None, "B"]))
    def create(self, budget, policy, control):
        self.folder = tempfile.TemporaryDirectory()
        self.arguments = (Path(self.folder.name) / "pilot.db", list(COSTS), COSTS, budget, policy, control, 1)
        self.pilot, self.budget = sb.Experiment.create(*self.arguments), budget
        self.arms, self.outcomes, self.places, self.batches, self.calls = {}, {}, {}, 0, []

    def teardown(self):
        if hasattr(self, "folder"):
            self.folder.cleanup()

    def call(self, method, *arguments):
        self.calls.append((method, arguments))
        return getattr(self.pilot, method)(*arguments)

    @property
    def available(self):
        return self.budget - sum(COSTS[arm] for arm in self.arms.values()) - COSTS["C"] * sum(self.places.values())

    @rule(ids=st.lists(st.integers(1, 60).map(str), unique=True, max_size=15))
    def assign(self, ids):
        before, people = len(self.arms), self.pilot.assign(ids)
        self.calls.append(("assign", (people["id"],)))
        for person, arm in zip(people["id"], people["arm"], strict=True):
            assert self.arms.setdefault(person, arm) == arm
        self.batches += len(self.arms) > before
        assert len(people) == len(ids) or self.available < COSTS["C"]

    @precondition(lambda self: self.arms)
    @rule(data=st.data())
    def record(self, data):
        fresh = data.draw(st.dictionaries(st.sampled_from(sorted(self.arms)), OUTCOMES))
        self.outcomes = fresh | self.outcomes
        self.call("record", {"id": list(self.outcomes), "outcome": list(self.outcomes.values())})

    @precondition(lambda self: self.outcomes)
    @rule(data=st.data(), outcome=OUTCOMES)
    def correct(self, data, outcome):
        self.outcomes[person := data.draw(st.sampled_from(sorted(self.outcomes)))] = outcome
        self.pilot.record({"id": person, "outcome": outcome}, correct=True)

    @precondition(lambda self: self.available >= COSTS["C"])
    @rule(size=st.integers(1, 10))
    def hand_out(self, size):
        self.batches += 1
        self.places[self.batches] = min(size, int(self.available // COSTS["C"]))
        assert self.call("cut_points", self.batches, size)["quota"][0] == self.places[self.batches]

    @precondition(lambda self: any(self.places.values()))
    @rule(data=st.data(), arm=st.sampled_from(list(COSTS)), close=st.booleans())
    def enrol(self, data, arm, close):
        batch = data.draw(st.sampled_from([batch for batch, places in self.places.items() if places]))
        self.arms[person := f"R_{len(self.arms)}"] = arm
        self.places[batch] -= 1
        self.call("record", {"id": person, "arm": arm, "batch": batch, "outcome": None})
        if close:
            self.places[batch] = 0
            self.call("close_batch", batch)

    @precondition(lambda self: self.calls)
    @rule(data=st.data())
    def repeat(self, data):
        entries, (method, arguments) = len(self.pilot.history()), data.draw(st.sampled_from(self.calls))
        getattr(self.pilot, method)(*arguments)
        assert len(self.pilot.history()) == entries

    @rule(by_creating=st.booleans())
    def reopen(self, by_creating):
        before = self.pilot.estimate()
        self.pilot = sb.Experiment.create(*self.arguments) if by_creating else sb.Experiment.open(self.arguments[0])
        pd.testing.assert_frame_equal(self.pilot.estimate(), before, check_exact=True)

    @rule(which=st.integers(0, 5))
    def blunder(self, which):
        waiting = [person for person in self.arms if person not in self.outcomes]
        method, *arguments = [
            ("assign", ["x", "x"]),
            ("assign", ["x", None]),
            ("record", {"id": [*waiting, "stranger"], "outcome": 1}),
            ("record", {"id": [*waiting, "1"], "outcome": [1] * len(waiting) + ["maybe"]}),
            ("cut_points", self.batches + 2, 5),
            ("close_batch", self.batches + 1),
        ][which]
        with pytest.raises(sb.InputError):
            getattr(self.pilot, method)(*arguments)

    @invariant()
    def the_books_balance(self):
        status, people = self.pilot.status(), self.pilot.assignments().set_index("id")
        assert status.available == float(self.available) >= 0
        assert status.spent == float(sum(COSTS[arm] for arm in self.arms.values()))
        assert (status.batches, status.recorded) == (self.batches, len(self.outcomes))
        assert people["arm"].to_dict() == self.arms
        assert people["outcome"].dropna().to_dict() == self.outcomes
        chances = self.pilot.probabilities().to_numpy()
        assert np.allclose(chances.sum(axis=1), 1, rtol=0, atol=1e-12)
        assert (chances > 0.066).all()


class TestBooks(Books.TestCase):
    settings = settings(max_examples=20, stateful_step_count=25)


@pytest.mark.slow
class TestBooksAtLength(Books.TestCase):
    settings = settings(max_examples=200, stateful_step_count=50)

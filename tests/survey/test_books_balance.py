"""Random calls, repeats, reopenings and bad input, against books kept by hand."""

import shutil
import tempfile
from collections import Counter
from decimal import Decimal
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

import surveybandit as sb
from tests.survey.fieldwork import TARGETS, day, make_frame

pytestmark = pytest.mark.filterwarnings("ignore::surveybandit.errors.SurveyBanditWarning")
CALLS = Counter()
picks = st.lists(st.integers(0, 999), max_size=12)


class Fieldwork(RuleBasedStateMachine):
    @initialize(
        policy=st.sampled_from([None, sb.BudgetedThompson(), sb.UCB()]), household=st.sampled_from([None, "home"])
    )
    def create(self, policy, household):
        self.path = Path(tempfile.mkdtemp()) / "poll.db"
        costs = sb.Costs(promised=[0, 2.5], prepaid=[1, 0], contact=0.0079, fee=0.1)
        design = sb.Design(costs, 150, TARGETS, waves=6, response_days=3650 - 1, overspend_risk=0)
        self.study = sb.Study.create(self.path, design, make_frame(200), household=household, policy=policy, seed=1)
        self.household, self.budget, self.today, self.wave, self.listed = household, 150, 0, 0, 200
        self.sent, self.status, self.locked, self.opted_out, self.repeats = {}, {}, set(), set(), []

    def teardown(self):
        shutil.rmtree(self.path.parent)

    def call(self, name, *args, **options):
        CALLS["good"] += 1
        self.repeats.append((name, args, options))
        return getattr(self.study, name)(*args, **options)

    def pick(self, numbers):
        return sorted({list(self.sent)[number % len(self.sent)] for number in numbers}) if self.sent else []

    @rule(cap=st.none() | st.integers(0, 9), cancel=st.booleans())
    def invite(self, cap, cancel):
        if not self.study.status().waves_left:
            self.call("extend", waves=self.study.design.waves + 2)
        self.wave += 1
        letters = self.call("invite", self.wave, date=day(self.today), n=cap)
        assert not set(letters["id"]) & {*self.sent, *self.opted_out}
        assert cap is None or len(letters) <= cap
        if cancel:
            self.call("cancel", self.wave)
        else:
            self.sent |= letters.set_index("id").to_dict("index")

    @rule(numbers=picks, status=st.sampled_from(["complete", "complete", "partial", "rejected"]))
    def record(self, numbers, status):
        self.today += 1
        ids = self.pick(numbers)
        self.call(
            "record", pd.DataFrame({"id": [*ids, "x"], "status": status, "date": day(self.today)}), day(self.today)
        )
        for id in set(ids) - self.locked:
            if self.status.get(id) != "complete" or status == "rejected":
                self.status[id] = status
        self.locked |= set(ids) if status == "rejected" else set()

    @rule(numbers=picks)
    def reject(self, numbers):
        self.call("correct", self.pick(numbers), "rejected")
        self.status |= dict.fromkeys(self.pick(numbers), "rejected")
        self.locked |= set(self.pick(numbers))

    @rule(numbers=picks)
    def grow_and_opt_out(self, numbers):
        self.budget += 20
        self.call("extend", budget=self.budget)
        self.call("opt_out", ids := [f"{number:05}" for number in numbers])
        self.call("add_people", make_frame(30, self.listed))
        self.opted_out, self.listed = self.opted_out | set(ids), self.listed + 30

    @rule()
    def reopen(self):
        CALLS["reopenings"] += 1
        self.study = sb.Study.open(self.path)

    @rule(which=st.integers(0, 999))
    def repeat_an_earlier_call(self, which):
        before = self.path.read_bytes()
        for name, args, options in self.repeats[which % (len(self.repeats) or 1) :][:1]:
            CALLS["repeats"] += 1
            getattr(self.study, name)(*args, **options)
        assert self.path.read_bytes() == before

    @rule(which=st.integers(0, 5))
    def make_a_mistake(self, which):
        CALLS["mistakes"] += 1
        study, before = self.study, self.path.read_bytes()
        mistakes = [
            lambda: study.invite(self.wave + 2),
            lambda: study.record({"id": ["00001"], "status": ["done?"]}),
            lambda: study.record({"id": ["00001"], "status": ["complete"], "paid": [-1]}),
            lambda: study.extend(budget=self.budget + 1, waves=1),
            lambda: study.add_people(make_frame(2, 9000).assign(sex=["male", "?"])),
            lambda: study.correct([*self.sent, "x"], "complete"),
        ]
        with pytest.raises(sb.InputError):
            mistakes[which]()
        assert self.path.read_bytes() == before

    @invariant()
    def the_books_balance(self):
        status, invitations = self.study.status(), self.study.invitations()
        assert dict(invitations[["id", "status"]].to_numpy()) == {
            id: self.status.get(id, "pending") for id in self.sent
        }
        incentives = sum(
            Decimal(x["prepaid"] + x["promised"] * (self.status.get(id) == "complete")) for id, x in self.sent.items()
        )
        assert status.spent == float(Decimal("0.0079") * len(self.sent) + Decimal("1.1") * incentives)
        assert status.spent + status.reserved + status.available == pytest.approx(self.budget)
        assert status.worst_case <= self.budget
        assert invitations[self.household or "id"].is_unique


@pytest.mark.parametrize("examples", [8, pytest.param(150, marks=pytest.mark.slow)])
def test_the_books_always_balance(examples):
    run_state_machine_as_test(Fieldwork, settings=settings(max_examples=examples, stateful_step_count=25))
    print(dict(CALLS))

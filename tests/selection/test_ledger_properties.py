"""Random calls, repeats, reopenings and mistakes, beside a twin in memory and a plain account of what should hold."""

import tempfile
import warnings
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

import surveybandit as sb
from tests.selection.cases import FEATURES, claims

POOL = claims(0, 120)
rows = st.tuples(st.integers(0, 119), st.integers(0, 40)).map(lambda span: POOL[span[0] : span[0] + span[1]])


class Audits(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.path = Path(self.folder.name) / "s.db"
        self.batches, self.seen, self.found = {}, set(), {}

    @initialize(policy=st.sampled_from([sb.SparseUCB(), sb.LinUCB(), sb.SelectLinUCB(at=5)]))
    def create(self, policy):
        self.options = {"policy": policy, "interactions": True, "seed": 3, "random_share": 0.2}
        self.both = [sb.Selector.create(path, FEATURES, **self.options) for path in (self.path, None)]

    @rule(by_create=st.booleans())
    def reopen(self, by_create):
        self.both[0] = (
            sb.Selector.create(self.path, FEATURES, **self.options) if by_create else sb.Selector.open(self.path)
        )

    @rule(cases=rows, n=st.integers(0, 8), batch=st.integers(0, 8))
    def select(self, cases, n, batch):
        with warnings.catch_warnings(action="ignore", category=sb.SurveyBanditWarning):
            picked, twins = (selector.select(cases, n, batch)["id"].tolist() for selector in self.both)
        assert picked == twins
        if batch in self.batches:
            assert picked == self.batches[batch]
            return
        eligible = set(cases["id"]) - self.seen
        assert set(picked) <= eligible
        assert len(set(picked)) == min(n, len(eligible))
        self.batches |= {batch: picked} if picked else {}
        self.seen |= set(picked)

    @precondition(lambda self: self.seen)
    @rule(data=st.data(), correct=st.booleans())
    def record(self, data, correct):
        ids = data.draw(st.lists(st.sampled_from(sorted(self.seen)), max_size=10))
        truth = POOL.set_index("id")["outcome"]
        findings = {case: 1 - truth[case] if correct and case in self.found else truth[case] for case in ids}
        news = {c: y for c, y in findings.items() if c not in self.found or (correct and self.found[c] != y)}
        for selector in self.both:
            assert selector.record({"id": ids, "outcome": [findings[c] for c in ids]}, correct=correct) == len(news)
        self.found |= news

    @rule(cases=rows)
    def learn(self, cases):
        news = {case: y for case, y in zip(cases["id"], cases["outcome"], strict=True) if case not in self.found}
        assert [selector.learn(cases) for selector in self.both] == [len(news)] * 2
        self.found |= news
        self.seen |= set(news)

    @rule(which=st.integers(0, 3))
    def make_a_mistake(self, which):
        selector, before = self.both[0], self.path.read_bytes()
        with pytest.raises(sb.InputError):
            [
                lambda: selector.record({"id": [*self.seen, "stranger"], "outcome": 1}),
                lambda: selector.learn(POOL.assign(outcome=3)),
                lambda: selector.select(POOL.drop(columns="kind"), 5, "new"),
                lambda: selector.select(POOL.assign(region=5, amount=1e200), 5, "new"),
            ][which]()
        assert self.path.read_bytes() == before

    @invariant()
    def the_books_balance(self):
        for selector in self.both:
            picks = selector.picks()
            assert picks["id"].tolist() == [case for picked in self.batches.values() for case in picked]
            assert picks["outcome"].fillna(-1).tolist() == [self.found.get(case, -1) for case in picks["id"]]

    def teardown(self):
        self.folder.cleanup()


@pytest.mark.parametrize("examples", [15, pytest.param(200, marks=pytest.mark.slow)])
def test_the_books_always_balance(examples):
    run_state_machine_as_test(Audits, settings=settings(max_examples=examples, stateful_step_count=25))

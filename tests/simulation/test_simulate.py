import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import surveybandit as sb

TARGETS = sb.Targets({"group": {"E": 0.25, "F": 0.75}})
COSTS = sb.Costs(promised=[1, 4], contact=0.5)
EVERY_POLICY = [
    *(sb.Random(), sb.Greedy(), sb.EpsilonFirst(), sb.EpsilonGreedy(), sb.UCB(), sb.Thompson(), sb.Kube()),
    *(sb.BudgetedThompson(), sb.Stratified(), sb.Planner(), sb.Planner("quotas"), sb.Oracle()),
]


@given(
    amounts=st.lists(st.tuples(*[st.sampled_from([0, 0.0079, 1, 2.5])] * 2, st.floats(0, 1)), min_size=1, max_size=4),
    budget=st.sampled_from([0.01, 3, 41.07]),
    waves=st.sampled_from([None, 1, 4]),
    people=st.integers(1, 300),
    pulls=st.sampled_from([None, 25]),
    policy=st.sampled_from(EVERY_POLICY),
)
def test_no_limit_is_ever_passed(amounts, budget, waves, people, pulls, policy):
    prepaid, promised, rates = zip(*amounts, strict=True)
    costs = sb.Costs(promised, prepaid, contact=0.03, fee=0.1)
    design = sb.Design(costs, budget, TARGETS, waves, pulls, overspend_risk=0)
    sim = sb.simulate(design, policy, rates, reps=5, seed=1, frame=people, delay=9 if waves else None)
    assert (sim.runs["spent"] <= budget).all()
    assert (sim.runs["invited"] <= min(people, pulls or people)).all()
    assert (sim.strata["completes"] <= sim.strata["invited"]).all()
    arms = sim.arms.merge(costs.table)
    booked = arms["invited"] * (0.03 + 1.1 * arms["prepaid"]) + arms["completes"] * 1.1 * arms["promised"]
    assert booked.sum() == pytest.approx(sim.runs["spent"].mean())


def test_fractions_of_a_cent_are_exact():
    design = sb.Design(sb.Costs(contact=0.0079), budget=79)
    runs = sb.simulate(design, sb.Random(), [0.1], reps=2, seed=1).runs
    assert runs[["invited", "spent"]].to_numpy().tolist() == [[10_000, 79.0]] * 2


def test_stratified_follows_the_targets_at_its_offer():
    arms = sb.simulate(sb.Design(COSTS, targets=TARGETS, pulls=400), sb.Stratified("$4"), [0.1, 0.2], 3, 1).arms
    assert arms["invited"].tolist() == [0, 100, 0, 300]


def test_regret_and_effective_size_match_their_formulas():
    design = sb.Design(sb.Costs(prepaid=[1, 4]), budget=800, targets=TARGETS)
    sim = sb.simulate(design, sb.Stratified("$4"), [0.2, 0.4], reps=20, seed=1)
    np.testing.assert_allclose(sim.runs["regret"], 800 * 0.2 - 200 * 0.4)
    completes = sim.strata["completes"].to_numpy().reshape(20, 2)
    np.testing.assert_allclose(sim.runs["effective_n"], 1 / (np.array([0.25, 0.75]) ** 2 / completes).sum(axis=1))
    assert sim.summary()["completes_se"][0] == pytest.approx(sim.runs["completes"].std() / 20**0.5)


def test_a_frame_runs_out():
    frame = pd.DataFrame({"group": ["e"] * 7 + [" F"] * 30})
    for waves in (None, 3):
        sim = sb.simulate(sb.Design(COSTS, 10_000, TARGETS, waves), EVERY_POLICY, [0.3, 0.5], 2, 1, frame)
        assert sim.strata["invited"].tolist() == [7, 30] * 2 * len(EVERY_POLICY)


def test_waves_get_even_shares_of_the_money():
    sim = sb.simulate(sb.Design(sb.Costs(prepaid=[2]), 1000, waves=4), sb.Thompson(), [0.3], 2, 1)
    assert sim.paths.query("measure == 'completes'")["invited"].tolist() == [0, 125, 250, 375, 500]


def test_a_run_ends_when_nothing_affordable_can_ever_be_paid():
    runs = sb.simulate(sb.Design(sb.Costs(promised=[1, 5]), 13), sb.Random(), [0, 1], 5, 1).runs
    assert runs["spent"].tolist() == [10] * 5


def test_costs_by_stratum_and_wave_are_charged():
    table = pd.DataFrame({"offer": "letter", "group": [None, "F", "F"], "wave": [None, None, 2], "contact": [1, 2, 4]})
    design = sb.Design(sb.Costs.from_table(table), targets=TARGETS, waves=2, pulls=80)
    assert sb.simulate(design, sb.Stratified(), [0.5], 1, 1).runs["spent"][0] == 20 * 1 + 30 * 2 + 30 * 4


def test_a_function_gives_every_policy_the_same_new_worlds():
    design = sb.Design(sb.Costs(prepaid=[1]), 5)
    runs = sb.simulate(design, [sb.UCB(), sb.Random()], lambda rng: [rng.integers(2)], 100, 1).runs
    first, second = runs["completes"].to_numpy().reshape(2, 100)
    assert set(first) == {0, 5}
    assert (first == second).all()


def test_rates_can_be_a_file_as_people_type_it(tmp_path):
    (tmp_path / "rates.csv").write_text("Group;Offer;Rate\ne;$1;10%\ne;$4;20%\nf;$1;5%\nf;$4;7,5%\n")
    design = sb.Design(COSTS, 100, TARGETS)
    typed, plain = (
        sb.simulate(design, sb.UCB(), x, 9, 1).runs for x in (tmp_path / "rates.csv", [[0.1, 0.2], [0.05, 0.075]])
    )
    pd.testing.assert_frame_equal(typed, plain)


def test_labelled_rates_go_by_their_labels():
    sim = sb.simulate(sb.Design(COSTS, pulls=10), sb.Stratified("$4"), pd.Series({"$4": 1, "$1": 0}), 1)
    assert sim.runs["completes"][0] == 10


def test_another_policy_in_the_list_changes_nothing():
    design = sb.Design(COSTS, 100)
    alone, both = (sb.simulate(design, x, [0.1, 0.2], 9, 1).runs for x in ([sb.Kube()], [sb.UCB(), sb.Kube()]))
    pd.testing.assert_frame_equal(alone, both[9:].reset_index(drop=True))


@pytest.mark.parametrize(
    ("design", "policy", "rates", "message"),
    [
        (sb.Design(COSTS), sb.Random(), [0.1, 0.2], "never end"),
        (sb.Design(sb.Costs(promised=[0, 1]), 10), sb.Planner(), [0.1, 0.2], "never end"),
        (sb.Design(sb.Costs(promised=[1, 2]), 10), sb.UCB(), [0, 0], "never end"),
        (sb.Design(sb.Costs(contact=1e-6), 1e6), sb.UCB(), [0.1], "Too many invitations"),
        (sb.Design(sb.Costs(promised=[0, 1]), 10, pulls=5), sb.Kube(), [0.1, 0.2], "contact"),
        (sb.Design(COSTS, 10), sb.Random(), [0.1, 20], "between 0 and 1; found 20"),
        (sb.Design(COSTS, 10), sb.Random(), [0.1, np.nan], "between 0 and 1"),
        (sb.Design(COSTS, 10), sb.Random(), [0.1], "1 values for 2 offers"),
        (sb.Design(COSTS, 10), sb.Random(), {"offer": ["$1"], "rate": [0.1]}, r"no row for offer '\$4'"),
        (sb.Design(COSTS, 10), sb.Stratified("$3"), [0.1, 0.2], r"'\$3' is not one of"),
        (sb.Design(COSTS, 10), sb.LinUCB(), [0.1, 0.2], "survey policy"),
        (sb.Design(COSTS, 10), sb.Kube, [0.1, 0.2], "brackets"),
    ],
)
def test_bad_input_is_named(design, policy, rates, message):
    with pytest.raises(sb.InputError, match=message):
        sb.simulate(design, policy, rates, reps=2)


def test_the_papers_worlds_have_the_stated_means():
    costs, rates = sb.paper_world(arms=1000, seed=1)
    means = rates.merge(costs.table).groupby("prepaid")["rate"].mean()
    np.testing.assert_allclose(means, [1 / 6, 1 / 3, 2 / 3, 8 / 9], atol=0.04)
    costs, rates = sb.two_group_world("promised", seed=1)
    np.testing.assert_allclose(rates["rate"][5:] / rates["rate"][:5].to_numpy(), [0.4, 0.5, 0.6, 0.7, 0.8])
    assert costs.table["promised"].tolist() == [2, 5, 7, 10, 20]


@pytest.mark.parametrize(("kind", "lines"), [("completes", 2), ("pulls", 4), ("costs", 4), ("shares", 4)])
def test_plots_draw_a_line_for_each_thing(kind, lines, tmp_path):
    sim = sb.simulate(sb.Design(COSTS, 300, TARGETS), [sb.BudgetedThompson(), sb.Random()], [0.2, 0.3], 20, 1)
    assert len(sim.plot(kind, tmp_path / "plot.png").axes[0].lines) == lines
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


def test_cumulative_curves_rise_to_the_final_means():
    sim = sb.simulate(sb.Design(COSTS, 300, TARGETS), sb.BudgetedThompson(), [0.05, 0.3], 150, 1)
    pulls = sim.paths.query("measure == 'pulls'").groupby("line", sort=False)["value"]
    assert pulls.is_monotonic_increasing.all()
    np.testing.assert_allclose(pulls.last(), sim.arms["invited"])
    assert sim.paths.query("measure == 'completes'")["value"].iloc[-1] == pytest.approx(sim.runs["completes"].mean())


def test_a_sweep_finds_the_budget_that_arithmetic_gives():
    swept = sb.sweep(sb.Design(sb.Costs(prepaid=[2]), 1), sb.Random(), [0.25], [4000, 6000, 12_000], seed=1)
    assert swept.budget_for(1000)["budget"][0] == pytest.approx(8000, rel=0.01)
    assert swept.budget_for(1000, chance=0.95)["budget"][0] == pytest.approx(8000 + 1.645 * 8 * 750**0.5, rel=0.015)
    assert swept.budget_for(9000)["note"][0] == "sweep larger budgets"
    assert "needs" in swept.plot(1000).legends[0].get_texts()[0].get_text()

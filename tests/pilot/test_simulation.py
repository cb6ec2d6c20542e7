import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal
from scipy import stats

import surveybandit as sb
from surveybandit.simulation.summary import summarise

NINE_ARMS = [0.2] + [0.1] * 8


def small(**where):
    rates = {"A": 0.1, "B": 0.15, "C": 0.3}
    return sb.simulate_experiment(rates, [400, 100], costs=[1, 0.3, 2], control="A", reps=600, seed=3, **where)


def test_results_are_the_same_on_threads_and_processes():
    alone = small(threads=1)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        for other in (small(threads=3), small(executor=pool)):
            assert_frame_equal(other.runs, alone.runs, check_exact=True)
            assert_frame_equal(other.arms, alone.arms, check_exact=True)


@pytest.mark.slow
def test_results_are_the_same_on_a_cluster_that_loses_a_worker():
    from concurrent.futures import ThreadPoolExecutor

    from distributed import Client, LocalCluster

    def run(**where):
        return sb.simulate_experiment(NINE_ARMS, 2000, reps=20_000, seed=1, **where).runs

    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(**options) as cluster, Client(cluster) as client, ThreadPoolExecutor(1) as background:
        running = background.submit(run, executor=client)
        while not any(client.processing().values()):
            assert not running.done()
        cluster.workers[0].process.process.kill()
        assert_frame_equal(running.result(), run(threads=1), check_exact=True)


def test_budgets_are_used_up_and_never_exceeded():
    runs = small().runs
    assert (runs["budget"] - runs["spent"]).between(0, 2, inclusive="left").all()


def test_an_even_split_matches_the_binomial():
    row = sb.simulate_experiment([0.3, 0.4], 100, sb.Random(), reps=20_000, seed=1).summary().iloc[0]
    joint = np.outer(stats.binom.pmf(range(51), 50, 0.3), stats.binom.pmf(range(51), 50, 0.4))
    chance = np.triu(joint, 1).sum() + np.trace(joint) / 2
    assert row["picked_best"] == pytest.approx(chance, abs=3.5 * row["picked_best_se"])
    assert (row["regret"], row["cumulative_regret"]) == pytest.approx((0.1 * (1 - row["picked_best"]), 5))


def test_simulation_agrees_with_fieldwork():
    rates, people = np.array([0.2, 0.3, 0.5]), []
    for seed in range(300):
        rng, pilot = np.random.default_rng(seed), sb.Experiment.create(None, range(3), policy=sb.Thompson(), seed=seed)
        for batch in range(3):
            new = pilot.assign(np.arange(30) + 30 * batch)
            pilot.record({"id": new["id"], "outcome": rng.random(30) < rates[new["arm"].astype(int)]})
        people.append(pilot.status().arms["assigned"])
    simulated = sb.simulate_experiment(rates, 90, sb.Thompson(), batches=3, reps=5000, seed=1).summary(by_arm=True)
    assert (np.abs(simulated["n"] - np.mean(people, axis=0)) < 3.5 * stats.sem(people)).all()


def test_outcomes_that_come_too_late_leave_the_split_even():
    arms = sb.simulate_experiment([0.1, 0.9], 100, sb.Thompson(), batches=5, delay=4, reps=50, seed=1).arms
    assert (arms["n"] == 50).all()


@pytest.mark.parametrize(
    "world",
    [
        {"rates": [0.05, 0.1, 0.2]},
        {"rates": [0.05] * 3},
        {"rates": [0.5] * 3},
        {"rates": [0.3, 0.5, 0.7]},
        {"rates": [0.05, 0.1, 0.2], "control": 1, "delay": 2},
        {"rates": [50, 52, 55], "sd": 10},
        {"rates": [1, 1.3, 2], "sd": [1.3, 1.7, 2.6], "skewed": True},
    ],
    ids=str,
)
def test_default_intervals_cover_every_arm_and_contrast(world):
    simulated = sb.simulate_experiment(budgets=[300, 2000], policies=sb.TopTwoThompson(), reps=2000, seed=2, **world)
    summary = simulated.summary(by_arm=True)
    assert summary["coverage"].min() >= 0.93
    assert summary["coverage"].min() <= 0.975, "the intervals are needlessly wide"
    assert (summary["available"] == 1).all()


def test_the_default_needs_under_70_percent_of_an_even_splits_budget():
    default, even = (
        sb.simulate_experiment(NINE_ARMS, budgets, policy, reps=10_000, seed=2).budget_for(0.95)["budget"][0]
        for policy, budgets in [(sb.TopTwoThompson(), [780, 900]), (sb.Random(), [1180, 1380])]
    )
    assert default <= 0.7 * even


def test_heeding_costs_beats_ignoring_them():
    policies = [sb.TopTwoThompson(), sb.TopTwoThompson(use_costs=False)]
    summary = sb.simulate_experiment(NINE_ARMS, 1400, policies, costs=[1] * 5 + [4] * 4, reps=6000, seed=2).summary()
    assert summary["picked_best"][0] - summary["picked_best"][1] > 2 * np.hypot(*summary["picked_best_se"])


def test_results_print_and_plot(tmp_path):
    simulated = small()
    assert "600 simulated experiments" in repr(simulated)
    assert len(simulated.plot(path=tmp_path / "all.png").axes) == 6
    assert len(simulated.plot("coverage").axes) == 1
    assert simulated.budget_for(0.9999)["budget"].isna().any()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"rates": [10, 20]}, "Without sd"),
        ({"costs": [0, 1]}, "above zero"),
        ({"budgets": 0.5}, "cover one person"),
        ({"budgets": 10**9}, "Too many people"),
        ({"reps": 10**9}, "Too many rows"),
        ({"sd": 1, "policies": sb.Thompson((1, 9))}, "yes/no outcomes only"),
    ],
)
def test_bad_settings_are_refused(settings, message):
    with pytest.raises(sb.InputError, match=message):
        sb.simulate_experiment(**{"rates": [0.1, 0.2], "budgets": 100} | settings)


def test_summaries_carry_standard_errors():
    runs = pd.DataFrame({"group": ["b", "b", "b", "a", "a"], "x": [1, 3, None, 5, 5], "won": [True] * 4 + [False]})
    expected = {"group": ["b", "a"], "x": [2, 5], "x_se": [1, 0], "won": [1, 0.5], "won_se": [0, 0.5]}
    assert summarise(runs, "group", ["x", "won"]).to_dict("list") == expected

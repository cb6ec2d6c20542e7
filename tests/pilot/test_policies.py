import numpy as np
import pandas as pd
import pytest

import surveybandit as sb
from surveybandit.kernels.pilot_rules import NO_BUDGET, draw_arms

ARMS = list("ABC")
POLICIES = [sb.TopTwoThompson(), sb.ExplorationSampling(), sb.Thompson(), sb.NormalUCB(), sb.Random()]


def after(successes, policy, each=40, size=100, **settings):
    """The second batch's probabilities, after a first with these results."""
    pilot = sb.Experiment.create(None, ARMS, policy=policy, seed=1, **settings)
    pilot.cut_points(1, 3 * each)
    outcome = (np.arange(each) < np.array(successes)[:, None]).ravel()
    pilot.record({"id": range(3 * each), "arm": np.repeat(ARMS, each), "outcome": outcome})
    pilot.assign([f"new {i}" for i in range(size)])
    return pilot.probabilities().iloc[-1].to_numpy()


def test_thompson_and_exploration_sampling_follow_the_chance_of_being_best():
    best = sb.prob_best([10, 14, 17], 40)
    assert after([10, 14, 17], sb.Thompson(), floor=0) == pytest.approx(best)
    spread = best * (1 - best)
    assert after([10, 14, 17], sb.ExplorationSampling(), floor=0) == pytest.approx(spread / spread.sum())


def test_top_two_matches_drawing_leaders_and_challengers():
    rng, successes, costs = np.random.default_rng(1), np.array([10, 14, 17]), np.array([1, 2, 5])
    winners = rng.beta(1 + successes, 41 - successes, (600_000, 3)).argmax(axis=1)
    leader, challenger = winners[:100_000], winners[:100_000].copy()
    while (same := leader == challenger).any():
        challenger[same] = rng.choice(winners, same.sum())
    lesson = (1 + successes) * (41 - successes) / costs
    chosen = np.where(rng.random(100_000) < lesson[leader] / (lesson[leader] + lesson[challenger]), leader, challenger)
    assert after(successes, None, costs=costs, floor=0) == pytest.approx(np.bincount(chosen) / 100_000, abs=0.005)
    assert after(successes, sb.TopTwoThompson(use_costs=False), costs=costs) == pytest.approx(after(successes, None))


@pytest.mark.parametrize("policy", POLICIES[:2])
def test_a_certain_leader_is_still_compared_with_its_nearest_rival(policy):
    assert after([100, 1000, 1900], policy, each=2000, floor=0).round(1).tolist() in ([0, 0.5, 0.5], [0, 0.8, 0.2])


@pytest.mark.parametrize("each", [20, 400])
def test_normal_ucb_matches_a_plain_loop(each):
    mean, pulls = np.array([0.25, 0.4, 0.55]), np.full(3, each)
    for _ in range(300):
        forced = pulls.min() < 8 * np.log(pulls.sum() + 1)
        index = mean + np.sqrt(16 * mean * (1 - mean) * np.log(pulls.sum()) / (pulls - 1))
        pulls[pulls.argmin() if forced else index.argmax()] += 1
    assert after(mean * each, sb.NormalUCB(), each, 300, floor=0) == pytest.approx((pulls - each) / 300, abs=0.007)


@pytest.mark.parametrize("policy", POLICIES)
def test_the_floor_and_the_controls_share_hold(policy):
    assert after([0, 1, 40], policy).min() >= 0.2 / 3 - 1e-12
    found = after([0, 1, 40], policy, control="A", control_share=0.25, floor=0.2)
    assert (found[0], found.sum()) == pytest.approx((0.25, 1))
    assert found.min() >= 0.2 - 1e-12


def test_priors_by_arm_count_as_earlier_outcomes():
    prior = pd.DataFrame({"arm": ["c", "B", "A"], "alpha": [6, 1, 3], "beta": [5, 1, 9]})
    expected = sb.prob_best([12, 14, 22], [50, 40, 49])
    assert after([10, 14, 17], sb.Thompson(prior), floor=0) == pytest.approx(expected)
    with pytest.raises(sb.InputError, match="exactly once"):
        sb.Experiment.create(None, ARMS, policy=sb.Thompson(prior[:2]))
    pilot = sb.Experiment.create(None, ARMS, policy=sb.Thompson((1, 9)))
    with pytest.raises(sb.InputError, match="yes/no outcomes only"):
        pilot.record(pilot.assign(1).assign(outcome=2.5))


def test_the_goal_decides_which_arm_is_favoured():
    assert after([20, 24, 36], sb.Thompson(), costs=[1, 2, 9]).argmax() == 2
    assert after([20, 24, 36], sb.Thompson(), costs=[1, 2, 9], goal="per_dollar").argmax() == 0


@pytest.mark.parametrize("money", [NO_BUDGET, 20])
def test_every_place_in_the_list_faces_the_stated_chances(money):
    rng, chance, cost = np.random.default_rng(1), np.array([0.15, 0, 0.6, 0.25]), np.array([1, 1, 2, 7])
    counts = np.zeros((7, 4))
    for _ in range(30_000):
        taken = draw_arms(rng, chance, cost, money, arm := np.empty(7, np.int64))
        counts[np.arange(taken), arm[:taken]] += 1
        assert money == NO_BUDGET or cost[arm[:taken]].sum() <= money
    people = counts.sum(axis=1, keepdims=True)
    assert (np.abs(counts - people * chance) <= 4 * np.sqrt(people * chance * (1 - chance))).all()

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import surveybandit as sb

HADAD = ["two_point", "constant_allocation", "propensity", "uniform"]


def thompson_log(rng, rates, people, batch=10):
    """A simulated log from Thompson sampling with a fast-falling floor."""
    rates, arms = np.array(rates), len(rates)
    arm, outcome, chances = np.zeros(people, int), np.zeros(people), np.zeros((people, arms))
    for t in range(0, people, batch):
        successes, trials = np.bincount(arm[:t], outcome[:t], arms), np.bincount(arm[:t], minlength=arms)
        floor = (t + 1) ** -0.7
        chances[t : t + batch] = chance = floor / arms + (1 - floor) * sb.prob_best(successes, trials)
        arm[t : t + batch] = drawn = rng.choice(arms, batch, p=chance)
        outcome[t : t + batch] = rng.random(batch) < rates[drawn]
    return arm, outcome, chances


def plain_estimate(pulled, outcome, chance, method, decay=0.7, known=None):
    """One arm's estimate and residuals, person by person. ``known[t]`` is how many outcomes person t's mean uses."""
    people, scores, weights, unspent = len(outcome), [], [], 1.0
    for t, e in enumerate(chance, 1):
        seen = t - 1 if known is None else known[t - 1]
        earlier = outcome[:seen][pulled[:seen]]
        mean = earlier.mean() if len(earlier) else 0
        scores.append(mean + pulled[t - 1] * (outcome[t - 1] - mean) / e)
        tail = (people ** (1 - decay) - t ** (1 - decay)) / (1 - decay)
        rate = min(e / (people - t + 1) + (1 - e) * t**-decay / (t**-decay + tail), 1)
        options = {"uniform": 1, "propensity": e, "constant_allocation": e**0.5}
        weights.append(options.get(method, (e * rate * unspent) ** 0.5))
        unspent *= 1 - rate
    estimate = np.average(scores, weights=weights)
    return estimate, np.array(weights) / sum(weights) * (np.array(scores) - estimate)


@pytest.mark.parametrize("decay", [0, 0.7])
@pytest.mark.parametrize("method", HADAD)
def test_estimates_and_contrasts_match_a_plain_loop(method, decay):
    arm, outcome, chances = thompson_log(np.random.default_rng(1), [0.3, 0.4, 0.5], 300)
    plain = [plain_estimate(arm == k, outcome, chances[:, k], method, decay) for k in range(3)]
    plain += [(plain[k][0] - plain[1][0], plain[k][1] - plain[1][1]) for k in (0, 2)]
    table = pd.DataFrame(chances, columns=list("ABC"))
    found = sb.estimate_arms(table.columns[arm], outcome, table, method, decay, control="B")
    assert found.columns.tolist() == ["arm", "n", "estimate", "std_error", "conf_low", "conf_high"]
    assert found["arm"].tolist() == ["A", "B", "C", "A - B", "C - B"]
    assert found["estimate"].tolist() == pytest.approx([estimate for estimate, _ in plain], abs=1e-12)
    assert found["std_error"].tolist() == pytest.approx([np.linalg.norm(r) for _, r in plain], abs=1e-12)


def test_an_experiments_scores_use_only_what_was_known_at_assignment():
    rng, pilot = np.random.default_rng(2), sb.Experiment.create(None, ["A", "B"], seed=1)
    waiting = []
    for batch in range(5):
        waiting.append(pilot.assign(range(20 * batch, 20 * batch + 20)).assign(outcome=rng.random(20) < 0.4))
        pilot.record(waiting[max(batch - 1, 0)][: 20 * bool(batch)])
    pilot.record(waiting[-1])
    log, known = pilot.assignments(), np.repeat([0, 0, 20, 40, 60], 20)
    pulled, outcome = (log["arm"] == "B").to_numpy(), log["outcome"].to_numpy()
    expected, _ = plain_estimate(pulled, outcome, pilot.probabilities()["B"], "two_point", known=known)
    assert pilot.estimate(method="two_point")["estimate"][1] == pytest.approx(expected, abs=1e-12)
    weighted = np.average(outcome[pulled], weights=log["probability"][pulled] ** -0.5)
    assert pilot.estimate()["estimate"][1] == pytest.approx(weighted, abs=1e-12)


@pytest.mark.parametrize("successes", [0, 1, 30, 100])
def test_an_even_split_gives_the_sample_rate_and_nearly_wilsons_interval(successes):
    outcome = np.tile(np.arange(100) < successes, 2)
    found = sb.estimate_arms(np.repeat([0, 1], 100), outcome, np.full((200, 2), 0.5), "stabilised").iloc[0]
    test = stats.binomtest(successes, 100)
    plain, corrected = test.proportion_ci(method="wilson"), test.proportion_ci(method="wilsoncc")
    assert found["estimate"] == pytest.approx(successes / 100)
    assert corrected.low - 1e-9 <= found["conf_low"] <= plain.low + 1e-9
    assert plain.high - 1e-9 <= found["conf_high"] <= corrected.high + 1e-9


def test_numeric_intervals_are_students_and_move_with_the_scale():
    outcome = np.tile(stats.norm.ppf((np.arange(40) + 0.5) / 40), 2)
    arm, chances = np.repeat([0, 1], 40), np.full((80, 2), 0.5)
    found = sb.estimate_arms(arm, 1000 + 3 * outcome, chances, "stabilised").iloc[0]
    expected = stats.ttest_1samp(1000 + 3 * outcome[:40], 0).confidence_interval()
    assert (found["conf_low"], found["conf_high"]) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(("runs", "people"), [(400, 300), pytest.param(2000, 2000, marks=pytest.mark.slow)])
def test_default_intervals_from_a_log_hold_at_low_rates(runs, people):
    rng, truth, covered = np.random.default_rng(3), np.array([0.05, 0.1, 0.2, 0.05, 0.15]), []
    for _ in range(runs):
        found = sb.estimate_arms(*thompson_log(rng, truth[:3], people, people // 10), control=0)
        covered.append((found["conf_low"] <= truth) & (truth <= found["conf_high"]))
    assert np.mean(covered, axis=0).min() >= 0.93


def test_numeric_outcomes_with_no_spread_have_no_interval():
    found = sb.estimate_arms([0, 1] * 3, [0.7] * 6, np.full((6, 2), 0.5), "stabilised")
    assert found["estimate"].tolist() == pytest.approx([0.7, 0.7])
    assert found[["conf_low", "conf_high"]].isna().all(axis=None)


def test_an_arm_that_someone_could_not_get_has_no_estimate():
    chances = pd.DataFrame([[0.4, 0.3, 0.3]] * 6 + [[0.5, 0.5, 0]] * 2, columns=list("ABC"))
    with pytest.warns(sb.SurveyBanditWarning, match="unavailable for 'C'"):
        found = sb.estimate_arms(list("ABCABCAB"), [1, 0, 1, 0, 1, 1, 1, 0], chances, control="A")
    missing = found.set_index("arm").drop(columns="n").isna()
    assert missing.all(axis=1).tolist() == missing.any(axis=1).tolist() == [False, False, True, False, True]


def test_people_without_an_outcome_are_left_out_and_counted(tmp_path):
    arm, outcome, chances = thompson_log(np.random.default_rng(4), [0.3, 0.6], 100)
    pd.DataFrame(chances).to_csv(tmp_path / "chances.csv", index=False, header=["x", "y"])
    outcome[::10], kept = np.nan, np.arange(100) % 10 > 0
    with pytest.warns(sb.SurveyBanditWarning, match="10 of the 100"):
        found = sb.estimate_arms(np.array(["X", "y "])[arm], outcome, tmp_path / "chances.csv")
    expected = sb.estimate_arms(arm[kept], outcome[kept], chances[kept])
    pd.testing.assert_frame_equal(found.drop(columns="arm"), expected.drop(columns="arm"))


@pytest.mark.parametrize(
    ("arm", "second_row", "message"),
    [
        (["A", "Z"], [0.5, 0.5], "'Z'.*row 2"),
        (["A", "B"], [0.5, 0.4], "0.9 in row 2"),
        (["A", "B"], [1.0, 0.0], "row 2 got the arm 'B'"),
        (["A", "B"], [1.5, -0.5], "1.5 for 'A' in row 2"),
        (["A", "B"], [np.nan, 1], "row 2"),
        (["A"], [0.5, 0.5], "arm has 1 rows"),
    ],
)
def test_a_faulty_log_is_refused_by_row(arm, second_row, message):
    with pytest.raises(sb.InputError, match=message):
        sb.estimate_arms(arm, [1, 0], pd.DataFrame([[0.5, 0.5], second_row], columns=["A", "B"]))

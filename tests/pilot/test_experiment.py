import pickle
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import surveybandit as sb

FIXTURES = Path(__file__).parent / "fixtures"
RATES = {"A": 0.05, "B": 0.1, "C": 0.2}


def field(pilot, batches=5, size=30, seed=1, outcome=lambda rng, rate: rng.random(len(rate)) < rate):
    rng = np.random.default_rng(seed)
    for batch in range(batches):
        people = pilot.assign([f"{batch}-{i}" for i in range(size)])
        pilot.record({"id": people["id"], "outcome": outcome(rng, people["arm"].map(RATES).to_numpy())})
    return pilot


def test_rerunning_a_script_changes_nothing_and_memory_agrees_with_a_file(tmp_path):
    def script(path):
        return field(sb.Experiment.create(path, list(RATES), [1, 2, 0.1], 500, control="A", seed=7))

    first = script(tmp_path / "pilot.db")
    history = first.history()
    assert_frame_equal(script(tmp_path / "pilot.db").history(), history)
    for other in (sb.Experiment.open(tmp_path / "pilot.db"), script(None), pickle.loads(pickle.dumps(script(None)))):
        assert_frame_equal(other.estimate(), first.estimate(), check_exact=True)
        assert_frame_equal(other.assignments(), first.assignments(), check_exact=True)
    assert first.estimate()["arm"].tolist() == ["A", "B", "C", "B - A", "C - A"]
    with pytest.raises(sb.InputError, match="different budget"):
        sb.Experiment.create(tmp_path / "pilot.db", list(RATES), [1, 2, 0.1], 600, control="A")


def test_money_is_exact_and_the_budget_stops_the_list():
    pilot = sb.Experiment.create(None, ["A", "B"], costs=0.1, budget=0.3)
    with pytest.warns(sb.SurveyBanditWarning, match="2 of these 5"):
        assert pilot.assign(list("abcde"))["id"].tolist() == ["a", "b", "c"]
    with pytest.warns(sb.SurveyBanditWarning, match="1 of these 1"):
        assert pilot.assign("f").columns.tolist() == ["id", "arm", "probability", "batch"]
    assert (pilot.status().spent, pilot.status().available, pilot.status().batches) == (0.3, 0, 1)


def test_an_id_keeps_its_arm_however_it_is_typed():
    pilot = sb.Experiment.create(None, ["A", "B"])
    first, second = pilot.assign([1, 2, 3]), pilot.assign(["4", " 3", 1.0])
    assert second["batch"].tolist() == [2, 1, 1]
    assert second["arm"].tolist()[1:] == [first["arm"][2], first["arm"][0]]
    assert pilot.assign([]).empty


def test_late_outcomes_are_left_out_and_counted():
    pilot = sb.Experiment.create(None, ["A", "B"])
    assert pilot.estimate()["prob_best"].tolist() == pytest.approx([0.5, 0.5])
    pilot.assign(list("abcd"))
    pilot.record({"ID": list("abc"), "Outcome": ["yes", None, "FALSE"]})
    assert (pilot.status().recorded, pilot.status().pending, pilot.estimate()["n"].sum()) == (2, 2, 2)
    assert "2 pending" in repr(pilot)


def test_a_correction_needs_asking_for_and_survives_the_old_export():
    pilot = sb.Experiment.create(None, ["A", "B"], seed=1)
    export = pilot.assign(range(20)).assign(outcome=1.0)
    pilot.record(export[1:])
    export.loc[0, "outcome"] = 11
    with pytest.warns(sb.SurveyBanditWarning, match="'0' has the outcome 11"):
        pilot.record(export)
    with pytest.raises(sb.InputError, match=r"has 1, but 11 is recorded.*correct=True"):
        pilot.record({"id": 0, "outcome": 1})
    pilot.record({"id": 0, "outcome": 1}, correct=True)
    pilot.record(export)
    assert pilot.estimate()["estimate"].tolist() == pytest.approx([1, 1])
    assert pilot.estimate()["conf_low"].max() < 0.8


@pytest.mark.parametrize(
    ("outcomes", "message"),
    [
        ({"id": ["a", "z"], "outcome": [1, 1]}, "row 2 of outcomes, 'z' was never assigned"),
        ({"id": ["a", "a"], "outcome": [1, 0]}, "row 2 .* different outcome"),
        ({"id": ["a", "b"], "outcome": [1, "maybe"]}, "'maybe' in row 2"),
        ({"id": ["a", "b"], "outcome": [1, np.inf]}, "row 2"),
        ({"id": ["a", "b"], "outcome": [1, 1e200]}, "row 2"),
        ({"id": ["a", "b"], "outcome": [1, 1], "arm": ["A", "A"]}, "has the arm 'A', but got 'B'"),
        ({"id": ["a", "b"], "outcome": [1, 1], "arm": [None, "Z"]}, "'Z'.*row 2"),
        ({"id": ["a"], "result": [1]}, "no column 'outcome'"),
    ],
)
def test_a_faulty_table_is_refused_whole(outcomes, message):
    pilot = sb.Experiment.create(None, ["A", "B"])
    pilot.assign(["a", "b"])
    with pytest.raises(sb.InputError, match=message):
        pilot.record(outcomes)
    assert pilot.status().recorded == 0


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"arms": ["A"]}, "two or more"),
        ({"arms": ["A", "a "]}, "more than once"),
        ({"arms": range(1001)}, "Too many arms"),
        ({"costs": [1, 2, 3]}, "3 values for 2 arms"),
        ({"costs": {"A": 1}}, "'B'"),
        ({"costs": [1, -1]}, "costs"),
        ({"control": "C"}, "control must be one of"),
        ({"control_share": 0.3}, "without a control"),
        ({"floor": 0.6}, "floor"),
        ({"goal": "per_dollar"}, "needs a cost"),
        ({"policy": sb.Kube()}, "pilot policy"),
    ],
)
def test_bad_settings_make_no_file(tmp_path, settings, message):
    with pytest.raises(sb.InputError, match=message):
        sb.Experiment.create(tmp_path / "pilot.db", **{"arms": ["A", "B"]} | settings)
    assert not list(tmp_path.iterdir())


def test_a_rule_that_leaves_an_arm_no_chance_gives_no_estimate():
    pilot = field(sb.Experiment.create(None, list(RATES), policy=sb.NormalUCB(), floor=0, seed=1), batches=20, size=1)
    with pytest.warns(sb.SurveyBanditWarning, match="unavailable"):
        assert pilot.estimate()[["estimate", "std_error", "conf_low", "conf_high"]].isna().all(axis=None)


def test_the_recommendation_matches_posterior_draws():
    pilot = field(sb.Experiment.create(None, list(RATES), costs={"C": 9, "B": 2, "A": 1.5}, seed=2))
    totals = pilot.assignments().groupby("arm")["outcome"].agg(["sum", "size"])
    draws = np.random.default_rng(1).beta(1 + totals["sum"], 1 + totals["size"] - totals["sum"], (400_000, 3))
    for goal, values in [("best", draws), ("per_dollar", draws / [1.5, 2, 9])]:
        found, loss = pilot.recommend(goal), values.max(axis=1).mean() - values.mean(axis=0)
        assert found.arm == "ABC"[loss.argmin()]
        assert found.arms["expected_loss"].to_numpy() == pytest.approx(loss, abs=4e-4)
        assert found.prob_best == pytest.approx((values.argmax(axis=1) == loss.argmin()).mean(), abs=0.004)
        assert f"Choose '{found.arm}'" in repr(found)


def test_a_numeric_pilot_does_not_depend_on_the_outcomes_units():
    def run(shift, scale):
        pilot = sb.Experiment.create(None, list(RATES), seed=1)
        return field(pilot, outcome=lambda rng, rate: shift + scale * rng.normal(rate, 0.3)).estimate()

    plain, moved = run(0, 1), run(5000, 20)
    assert moved["prob_best"].to_numpy() == pytest.approx(plain["prob_best"].to_numpy(), abs=1e-6)
    assert moved["conf_low"].to_numpy() == pytest.approx(5000 + 20 * plain["conf_low"].to_numpy())


def test_sequential_intervals_follow_the_normal_mixture_boundary():
    pilot = sb.Experiment.create(None, ["A", "B"], seed=1)
    pilot.record(pilot.assign(range(10_000)).assign(outcome=np.arange(10_000) % 2))
    found, boundary = pilot.estimate(sequential=True).iloc[0], np.sqrt(1.01 * np.log(101 / 0.05**2))
    assert (found["conf_high"] - found["estimate"]) / found["std_error"] == pytest.approx(boundary, rel=0.01)


def qualtrics_batch(cuts, ids, rng):
    draw = rng.integers(1, 1_000_001, len(ids))
    arm = cuts["arm"].to_numpy()[np.searchsorted(cuts["draw_to"], draw)]
    return pd.DataFrame({"id": ids, "batch": cuts["batch"][0], "draw": draw, "arm": arm, "outcome": draw % 3 == 0})


def test_cut_points_hold_money_until_their_people_are_recorded():
    rng, pilot = np.random.default_rng(1), sb.Experiment.create(None, list(RATES), [1, 2, 4], budget=300)
    cuts = pilot.cut_points(1, 50)
    assert cuts["draw_from"].tolist() == [1, *(cuts["draw_to"][:2] + 1)]
    assert cuts["probability"].to_numpy() == pytest.approx((cuts["draw_to"] - cuts["draw_from"] + 1) / 1e6)
    assert (cuts["cumulative"].iloc[-1], pilot.status().reserved) == (1, 200)
    export = qualtrics_batch(cuts, range(40), rng)
    pilot.record(export)
    assert (pilot.status().spent, pilot.status().reserved) == (export["arm"].map({"A": 1, "B": 2, "C": 4}).sum(), 40)
    pilot.close_batch(1)
    with pytest.warns(sb.SurveyBanditWarning, match="Set the quota"):
        second = pilot.cut_points(2, 500)
    assert second["quota"][0] == (300 - pilot.status().spent) // 4
    assert_frame_equal(pilot.cut_points(1, 50), cuts)
    with pytest.raises(sb.InputError, match="close_batch"):
        pilot.cut_points(3, 1)

    export = pd.concat([export, qualtrics_batch(second, range(40, 70), rng)])
    with pytest.raises(sb.InputError, match=r"row 41 .* any of the batches"):
        pilot.record(export.drop(columns="batch"))
    with pytest.raises(sb.InputError, match="the draw belongs to another"):
        pilot.record(export.assign(draw=1_000_001 - export["draw"]))
    pilot.record(export.drop(columns="batch"), batch=2)
    assert pilot.probabilities().iloc[[0, -1]].to_numpy().tolist() == [
        c["probability"].tolist() for c in (cuts, second)
    ]


@pytest.mark.parametrize(("outcome", "expected"), [("Donated", [1, 0, -1, -1]), ("Finished", [1, 1, 0, -1])])
def test_a_qualtrics_export_is_recorded_as_it_comes(tmp_path, outcome, expected):
    header = "EndDate,Status,Finished,ResponseId,Q_TerminateFlag,Donated,arm,batch"
    imports = ",".join(f'"{{""ImportId"":""{name}""}}"' for name in header.split(","))
    rows = [
        "2027-03-01 09:00:00,Survey Preview,True,R_0,,Yes,A,1",
        "2027-03-01 10:00:00,IP Address,True,R_1,,Yes,A,1",
        "2027-03-01 11:00:00,IP Address,True,R_2,,No,b,1",
        "2027-03-01 12:00:00,IP Address,False,R_3,,,B,1",
        "2027-03-01 13:00:00,IP Address,True,R_4,Screened,No,A,1",
        "2027-03-01 14:00:00,IP Address,False,R_5,,,,",
    ]
    (tmp_path / "export.csv").write_text("\n".join([header, header.replace("Date", " Date"), imports, *rows]))
    pilot = sb.Experiment.create(None, ["A", "B"])
    pilot.cut_points(1, 10)
    with pytest.warns(sb.SurveyBanditWarning, match="(?i)preview") as warned:
        pilot.record(tmp_path / "export.csv", id="ResponseId", outcome=outcome)
    people = pilot.assignments()
    assert (people["id"].tolist(), people["arm"].tolist()) == (["R_1", "R_2", "R_3", "R_4"], list("ABBA"))
    assert people["outcome"].fillna(-1).tolist() == expected
    assert len(warned) == 1


def test_people_beyond_the_quota_are_kept_with_a_warning():
    pilot = sb.Experiment.create(None, ["A", "B"], budget=5)
    with pytest.warns(sb.SurveyBanditWarning, match="over budget"):
        pilot.record(qualtrics_batch(pilot.cut_points(1, 5), range(8), np.random.default_rng(1)))
    assert (pilot.status().recorded, pilot.status().available) == (8, 0)


@pytest.mark.parametrize("kind", ["estimates", "probabilities"])
def test_plots_are_saved_before_and_after_fieldwork(tmp_path, kind):
    pilot = sb.Experiment.create(None, ["$1 or $2", "$5"], control="$5", seed=1)
    pilot.plot(kind, tmp_path / "empty.png")
    pilot.record(pilot.assign(range(30)).assign(outcome=np.arange(30) % 2))
    pilot.plot(kind, tmp_path / "plot.png")
    assert (tmp_path / "plot.png").read_bytes() != (tmp_path / "empty.png").read_bytes()


def test_a_file_from_the_first_release_opens_and_carries_on(tmp_path):
    pilot = sb.Experiment.open(shutil.copy(FIXTURES / "experiment-0.1.0.db", tmp_path))
    assert set(pilot.history()["action"]) == {"create", "assign", "record", "cut_points", "enrol", "close"}
    expected = pd.read_csv(FIXTURES / "experiment-0.1.0.csv", dtype={"id": "str"})
    assert_frame_equal(pilot.assignments(), expected)
    assert pilot.status().spent == expected["arm"].map({"A": 1, "B": 2.5, "C": 4}).sum()
    assert pilot.assign(["new", "1"])["batch"].tolist() == [4, 1]


@pytest.mark.slow
@pytest.mark.parametrize(
    "outcome",
    [
        lambda rng, rate: rng.random(len(rate)) < rate,
        lambda rng, rate: rate * rng.lognormal(-0.5, 1, len(rate)),
        lambda rng, rate: (rng.random(len(rate)) < rate) * rng.exponential(1, len(rate)),
    ],
    ids=["yes/no", "lognormal", "mostly zero"],
)
@pytest.mark.parametrize("control", [None, "A"])
def test_intervals_hold_in_the_field(outcome, control):
    truth, covered = np.array([0.05, 0.1, 0.2, 0.05, 0.15])[: 5 if control else 3], []
    for seed in range(1000):
        pilot = sb.Experiment.create(None, list(RATES), control=control, seed=seed)
        found = field(pilot, batches=10, seed=seed, outcome=outcome).estimate()
        covered.append((found["conf_low"] <= truth) & (truth <= found["conf_high"]))
    assert np.mean(covered, axis=0).min() >= 0.93

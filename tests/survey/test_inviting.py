import numpy as np
import pandas as pd
import pytest

import surveybandit as sb
from tests.survey.fieldwork import COSTS, TARGETS, day, field, make_frame, make_study

POLICIES = [None, sb.Planner("quotas"), sb.BudgetedThompson(), sb.Kube(), sb.Greedy(), sb.Random(), sb.Stratified("$2")]


@pytest.mark.parametrize("policy", POLICIES, ids=str)
def test_the_books_match_the_letters_and_nobody_is_invited_twice(policy):
    study = field(make_study(policy=policy))
    sent, status = study.invitations(), study.status()
    assert sent["id"].is_unique
    promised = sent["promised"][sent["status"] == "complete"].sum()
    assert status.spent == pytest.approx(0.5 * len(sent) + 1.1 * promised)
    assert 600 < status.spent <= 1000
    assert study.payments()["owed"].sum() == promised == status.owed


def test_rerunning_a_script_changes_nothing_and_memory_agrees_with_a_file(tmp_path):
    first = field(make_study(tmp_path / "poll.db"))
    history = first.history()
    again = field(make_study(tmp_path / "poll.db"))
    pd.testing.assert_frame_equal(history, again.history())
    pd.testing.assert_frame_equal(field(make_study()).invitations(), sb.Study.open(tmp_path / "poll.db").invitations())


def test_create_never_overwrites(tmp_path):
    design = make_study(tmp_path / "poll.db").design
    assert sb.Study.create(tmp_path / "poll.db", design, make_frame()).seed == 1
    with pytest.raises(sb.InputError, match="different design"):
        make_study(tmp_path / "poll.db", budget=2000)
    assert sb.Study.create(tmp_path / "poll.db", design, make_frame().astype(str)).seed == 1
    for frame in (make_frame(2999), make_frame().assign(name="Someone else")):
        with pytest.raises(sb.InputError, match="different frame"):
            sb.Study.create(tmp_path / "poll.db", design, frame)
    with pytest.raises(sb.InputError, match="different seed"):
        sb.Study.create(tmp_path / "poll.db", design, make_frame(), seed=2)


def test_probabilities_are_the_shares_really_drawn():
    frame, study = make_frame(), make_study()
    letters = study.invite(1)
    assert list(letters) == [*frame, "wave", "offer", "prepaid", "promised", "p_select", "p_offer"]
    listed = frame.groupby([frame["age"] >= 40, "sex"])["id"].transform("size")[letters["id"].astype(int)]
    strata = [letters["age"] >= 40, "sex"]
    drawn = letters.groupby(strata)["id"].transform("size")
    np.testing.assert_allclose(letters["p_select"], drawn / listed.to_numpy())
    np.testing.assert_allclose(letters["p_offer"], letters.groupby([*strata, "offer"])["id"].transform("size") / drawn)


def test_every_offer_goes_out_in_every_wave():
    assert field(make_study()).invitations().groupby("wave")["offer"].nunique().tolist() == [3] * 4


def test_a_prior_by_stratum_steers_thompson_and_is_stored(tmp_path):
    prior = pd.DataFrame({"sex": [None, "male"], "alpha": [1, 900], "beta": [99, 100]})
    make_study(tmp_path / "poll.db", policy=sb.Thompson(prior))
    assert set(sb.Study.open(tmp_path / "poll.db").invite(1)["sex"]) == {"male"}


def test_one_person_a_household_with_the_stated_chance():
    frame = pd.DataFrame({"id": list("abcdefg"), "home": ["1 Elm", "1  ELM ", "1 elm", "2 Oak", None, None, "3 Ash"]})
    design, seen, stated = sb.Design(sb.Costs(contact=1), 2, waves=1), [], {}
    for seed in range(400):
        letters = sb.Study.create(None, design, frame, household="home", policy=sb.Random(), seed=seed).invite(1)
        assert letters["id"].isin(list("abc")).sum() <= 1
        seen += letters["id"].tolist()
        stated |= dict(zip(letters["id"], letters["p_select"], strict=True))
    assert stated == pytest.approx(dict.fromkeys("abc", 2 / 15) | dict.fromkeys("defg", 2 / 5))
    assert dict(pd.Series(seen).value_counts() / 400) == pytest.approx(stated, abs=0.08)
    assert field(make_study(household="home", budget=5000)).invitations()["home"].is_unique


def test_cancelling_frees_the_money_and_retires_the_number():
    study = make_study(waves=1)
    study.invite(1)
    study.cancel(1)
    study.cancel(1)
    assert (study.status().spent, study.status().invited) == (0, 0)
    with pytest.warns(sb.SurveyBanditWarning, match="cancelled"):
        assert study.invite(1).empty
    letters = study.invite(2, n=10)
    assert len(letters) == 10
    study.record({"id": letters["id"][:1], "status": ["complete"]})
    with pytest.raises(sb.InputError, match="was sent"):
        study.cancel(2)


def test_waves_go_in_order_and_can_be_added_with_more_money():
    study = make_study(costs=sb.Costs(prepaid=[2]), waves=1)
    with pytest.raises(sb.InputError, match="next wave is number 1"):
        study.invite(2)
    assert len(study.invite(1)) == 500
    with pytest.raises(sb.InputError, match="waves=2"):
        study.invite(2)
    for _ in range(2):
        study.extend(waves=2)
        assert study.invite(2).empty
        study.extend(budget=1100, waves=3)
        assert len(study.invite(3)) == 50
    with pytest.raises(sb.InputError, match="only be raised"):
        study.extend(budget=50)


def test_people_can_be_added_and_opted_out():
    study = make_study(budget=100_000, waves=1)
    with pytest.warns(sb.SurveyBanditWarning, match="03001"):
        study.opt_out(["00007", "03001"])
    assert [study.add_people(make_frame(5, first=3000)) for _ in range(2)] == [5, 0]
    assert set(study.invite(1)["id"]) == {f"{number:05}" for number in range(3005)} - {"00007", "03001"}
    with pytest.raises(sb.InputError, match="another stratum"):
        study.add_people(make_frame().assign(sex="male"))


def test_a_frames_own_names_are_kept_apart_from_the_studys():
    frame = (
        make_frame()
        .rename(columns={"id": "voter"})
        .assign(status="active", wave="x", id=7, sex=lambda f: f["sex"].str[0])
    )
    design = sb.Design(COSTS, 100, TARGETS, waves=1)
    frame, recode = frame.rename(columns={"sex": "Gender"}), {"sex": {"f": "female", "m": "male"}}
    study = sb.Study.create(None, design, frame, id="Voter", recode=recode, rename={"gender": "sex"})
    letters = study.invite(1)
    study.record(pd.DataFrame({"VOTER": letters["Voter"][:1], "status": "complete"}))
    first = study.invitations().iloc[0]
    assert first[["frame_status", "frame_wave", "frame_id", "status", "wave"]].tolist() == [
        "active",
        "x",
        7,
        "complete",
        1,
    ]
    assert first["id"] == first["Voter"]


def test_untried_promises_and_a_risk_of_zero_are_reserved_in_full():
    for study in (make_study(waves=1), make_study(waves=1, policy=sb.Planner(prior=0.001))):
        study.invite(1)
        assert 990 < study.status().worst_case <= 1000
    study = field(make_study(overspend_risk=0), 2)
    study.invite(3, date=day(60))
    status = study.status()
    assert status.spent + status.reserved == pytest.approx(status.worst_case)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"frame": make_frame().assign(id=1)}, "duplicates"),
        ({"frame": make_frame().assign(sex="x")}, "'x'"),
        ({"frame": make_frame().drop(columns="age")}, "no column 'age'"),
        ({"frame": make_frame(0)}, "nobody"),
        ({"household": "house"}, "no column 'house'"),
        ({"policy": sb.Oracle()}, "only in simulate"),
        ({"policy": sb.Stratified("$9")}, "not one of"),
        ({"design": sb.Design(COSTS, 10)}, "waves="),
    ],
)
def test_bad_input_writes_nothing(change, message, tmp_path):
    with pytest.raises(sb.InputError, match=message):
        sb.Study.create(
            tmp_path / "poll.db", **{"design": sb.Design(COSTS, 10, TARGETS, 2), "frame": make_frame()} | change
        )
    assert not list(tmp_path.iterdir())

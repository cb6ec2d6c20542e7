import io
import zipfile

import numpy as np
import pandas as pd
import pytest

import surveybandit as sb
from tests.survey.fieldwork import TARGETS, day, field, make_frame, make_study


@pytest.fixture(scope="module")
def study():
    return field(make_study())


def test_weights_are_listed_over_invited_raked_to_the_targets(study):
    strata = study.status().strata.assign(base=lambda s: s["listed"] / s["invited"])
    weights = study.weights()
    assert list(weights) == ["id", "weight", "age", "sex", "approve"]
    np.testing.assert_allclose(weights["weight"], sb.rake(weights.merge(strata, how="left"), TARGETS, base="base"))
    assert study.estimate("approve")["estimate"][0] == pytest.approx(
        np.average(weights["approve"], weights=weights["weight"])
    )


def test_other_targets_can_use_answers_and_other_age_bands(study):
    weights = study.weights({"approve": {"True": 0.5, "False": 0.5}, "age": {"18-59": 0.7, "60+": 0.3}})
    ages = make_frame().set_index("id")["age"][weights["id"]]
    assert np.average([weights["approve"], ages >= 60], axis=1, weights=weights["weight"]) == pytest.approx([0.5, 0.3])


def test_a_larger_household_and_a_later_listing_weigh_more():
    frame = pd.DataFrame({"id": range(300), "home": np.r_[np.arange(100), 100 + np.arange(200) // 4]})
    design = sb.Design(sb.Costs(contact=1), 150, waves=2)
    study = sb.Study.create(None, design, frame, household="home", policy=sb.Random(), seed=1)
    study.invite(1)
    study.add_people(pd.DataFrame({"id": range(300, 375), "home": range(300, 375)}))
    study.invite(2)
    study.record(study.invitations()[["id"]].assign(status="complete"))
    weights = study.weights()
    by_kind = weights.groupby(np.digitize(weights["id"].astype(int), [100, 300]))["weight"].mean()
    np.testing.assert_allclose(by_kind / by_kind[0], [1, 4, 0.75 / 0.5])


def test_response_rates_by_wave_offer_and_stratum(study):
    sent = study.invitations()
    for by in ("wave", "offer"):
        expected = (sent["status"] == "complete").groupby(sent[by]).mean()
        np.testing.assert_allclose(study.response_rates(by).set_index(by)["RR1"], expected)
    assert study.response_rates("stratum")["invited"].tolist() == study.status().strata["invited"].tolist()


def test_status_says_why_a_target_is_out_of_reach():
    frame = pd.DataFrame({"id": range(5020), "group": ["plenty"] * 5000 + ["few"] * 20})
    targets = sb.Targets({"group": {"plenty": 0.4, "few": 0.4, "none": 0.2}})
    study = sb.Study.create(None, sb.Design(sb.Costs(contact=1), 2000, targets, 4), frame, seed=1)
    letters = study.invite(1, date=day(0))
    study.record(letters[["id"]][::4].assign(status="complete"), as_of=day(30))
    status = study.status()
    reasons = dict(status.unreachable[["stratum", "reason"]].to_numpy())
    assert {name: why[:7] for name, why in reasons.items()} == {"group few": "too few", "group none": "nobody "}
    assert status.spent + status.reserved + status.available == 2000
    _, middle, low, high = status.forecast.iloc[0]
    assert low < 500 < high < 2 * middle
    assert status.rates["conf_low"][0] < 0.25 < status.rates["conf_high"][0]


def test_an_earlier_study_steers_the_first_wave():
    earlier = pd.DataFrame({"promised": [0, 2, 5], "invited": 4000, "completes": [8, 10, 1200]})
    assert (make_study(policy=sb.Planner(prior=earlier)).invite(1)["offer"] == "$5").mean() > 0.9
    prior = sb.Planner(prior=field(make_study())).prior
    assert sum(prior["completes"]) == field(make_study()).status().completes


def test_the_report_holds_no_personal_data_and_users_text_stays_text(tmp_path):
    study = field(make_study(costs=sb.Costs([1, 2], contact=0.5, labels=["<script>alert(1)</script>", "$a^$"])))
    study.report(tmp_path / "report.html", title="<b>Poll</b>")
    page = (tmp_path / "report.html").read_text()
    assert f"We obtained {study.status().completes} complete" in page
    assert not any(text in page for text in ("<script", "<b>", "Person 0", "http"))
    assert page.count("data:image/png") == 4


def test_a_study_with_nothing_yet_still_prints_plots_and_reports(tmp_path):
    study = make_study()
    assert "0 of 4 waves" in repr(study.status()) and "0 of 4 waves" in repr(study)  # noqa: PT018
    assert len(study.plot().axes) == 4
    study.report(tmp_path / "report.html")
    assert "No invitations" in (tmp_path / "report.html").read_text()
    with pytest.raises(sb.InputError, match="no completes"):
        study.weights()
    with pytest.raises(sb.InputError, match=r"ends in \.html"):
        study.report(tmp_path / "poll.db")


def test_the_archive_replicates_the_estimate_without_identifiers(study, tmp_path):
    with zipfile.ZipFile(study.archive(tmp_path / "archive.zip", answers="approve")) as archive:
        files = {name: archive.read(name).decode() for name in archive.namelist()}
    table = pd.read_csv(io.StringIO(files["invitations.csv"]))
    assert not {"id", "name", "home", "date"} & set(table)
    assert "seed" not in files["design.json"]
    done = table.dropna(subset="weight")
    assert np.average(done["approve"].astype(bool), weights=done["weight"]) == pytest.approx(
        study.estimate("approve")["estimate"][0]
    )
    with pytest.raises(sb.InputError, match="no column 'name'"):
        study.archive(tmp_path / "archive.zip", answers="name")

"""Files written by released versions. They are never regenerated: every later release must open them whole."""

import shutil
from pathlib import Path

import pandas as pd

import surveybandit as sb
from tests.survey.fieldwork import day

FIXTURES = Path(__file__).parent / "fixtures"


def test_a_study_of_format_1_opens_whole_and_carries_on(tmp_path):
    study = sb.Study.open(shutil.copy(FIXTURES / "format-1.db", tmp_path))
    actions = {"create", "invite", "record", "cancel", "opt_out", "add_people", "extend", "correct", "pay"}
    assert set(study.history()["action"]) == actions
    expected = pd.read_csv(FIXTURES / "format-1.csv", dtype={"id": "str"}, parse_dates=["sent", "date"])
    found = study.invitations().merge(study.weights()[["id", "weight", "approve"]], how="left")
    pd.testing.assert_frame_equal(found, expected, check_dtype=False)
    status = study.status()
    assert (status.budget, status.spent, status.owed, status.worst_case) == (200, 68.5032, 48, 204.9032)
    assert status.unmatched == ["stranger"]
    assert study.history(4)["id"].size == 49  # the cancelled wave
    assert set(study.invite(5, day(60))["home"]).isdisjoint(expected["home"])

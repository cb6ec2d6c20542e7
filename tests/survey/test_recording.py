import pandas as pd
import pytest

import surveybandit as sb
from tests.survey.fieldwork import day, make_study, status_of


@pytest.fixture
def study():
    study = make_study(costs=sb.Costs(promised=5, contact=1, fee=0.2))
    study.invite(1, date=day(0), n=10)
    return study


@pytest.fixture
def who(study):
    return study.invitations()["id"][0]


def row(id, status, date=None, **more):
    return pd.DataFrame({"id": [id], "status": status, **({} if date is None else {"date": day(date)}), **more})


def test_silence_is_pending_until_an_export_shows_the_window_closed(study, who):
    study.record(pd.DataFrame(), as_of=day(27))
    assert (status_of(study, who), study.status().worst_case) == ("pending", 70)
    study.record(pd.DataFrame(), as_of=day(28))
    assert (status_of(study, who), study.status().worst_case, study.status().reserved) == ("unknown", 10, 0)


def test_an_export_says_nothing_of_a_wave_drawn_after_it(study):
    study.record(pd.DataFrame(), as_of=day(9000))
    later = study.invite(2, date=day(7))
    assert study.status().pending == len(later) > 0


def test_a_late_complete_is_counted_and_paid(study, who):
    study.record(pd.DataFrame(), as_of=day(40))
    study.record(row(who, "complete", 45))
    assert (study.status().completes, study.status().spent, study.payments()["owed"].tolist()) == (1, 16, [5])


def test_the_same_export_twice_changes_nothing(study, who):
    first = study.record(row(who, "Complete "))
    entries, again = len(study.history()), study.record(row(who, "complete"))
    assert (first.changed, again.changed, again.as_of, len(study.history())) == (1, 0, first.as_of, entries)


def test_an_older_export_never_overrides_a_newer_one(study, who):
    study.record(row(who, "complete", 9, vote="yes"), as_of=day(14))
    assert study.record(row(who, "partial", 2, vote="no"), as_of=day(7)).kept == [who]
    assert status_of(study, who) == "complete"


@pytest.mark.parametrize(("status", "date"), [("partial", 9), ("partial", 1), ("pending", None), ("unknown", None)])
def test_a_complete_stands_against_other_attempts_and_silence(study, who, status, date):
    study.record(row(who, "complete", 3), as_of=day(7))
    study.record(row(who, status, date), as_of=day(14))
    assert status_of(study, who) == "complete"


@pytest.mark.parametrize("status", ["rejected", "ineligible"])
def test_no_export_overrides_a_correction_which_closes_no_window(study, who, status):
    study.record(row(who, "complete", 3), as_of=day(7))
    study.record(row(who, status))
    study.record(row(who, "complete", 3), as_of=day(14))
    assert (status_of(study, who), study.status().spent, study.status().pending) == (status, 10, 9)
    assert study.payments().empty
    study.correct(who, "complete")
    assert study.status().spent == 16


def test_ids_never_invited_are_named_and_not_counted_or_invited_later(study, who):
    stranger = next(f"{n:05}" for n in range(99) if f"{n:05}" not in set(study.invitations()["id"]))
    with pytest.warns(sb.SurveyBanditWarning, match=f"'{stranger}', 'nobody'"):
        receipt = study.record(pd.DataFrame({"id": [stranger, "nobody", who], "status": "complete"}))
    assert receipt.unmatched == study.status().unmatched == [stranger, "nobody"]
    assert study.status().completes == 1
    study.extend(budget=1e6)
    later = pd.concat([study.invite(wave) for wave in (2, 3, 4)])
    assert set(later["id"]) | set(study.invitations()["id"]) == {f"{n:05}" for n in range(3000)} - {stranger}


def test_ids_match_after_a_spreadsheet_drops_their_zeros(study, who):
    with pytest.warns(sb.SurveyBanditWarning, match="leading zeros"):
        study.record(row(int(who), "complete"))
    assert status_of(study, who) == "complete"


def test_payments_shrink_as_people_are_paid_and_extra_counts_as_spent(study):
    ids = study.invitations()["id"][:4].tolist()
    study.record(pd.DataFrame({"id": ids, "status": "complete", "paid": [None, 2, 5, 10]}))
    assert (study.payments()["owed"].tolist(), study.status().spent) == ([5, 3], 10 + 3 * 6 + 12)
    study.mark_paid(study.payments())
    study.correct(ids[0], "rejected")
    assert (len(study.payments()), study.status().spent) == (0, 40)


def test_yes_means_paid_in_full_and_one_is_ambiguous(study, who):
    with pytest.raises(sb.InputError, match="yes and no"):
        study.record(row(who, "complete", paid=1))
    study.record(row(who, "complete", paid="Yes"))
    assert study.payments().empty


def test_a_qualtrics_export_is_recorded_from_its_file(study, who, tmp_path):
    (tmp_path / "export.csv").write_text(
        "StartDate,EndDate,Status,Finished,ResponseId,ExternalReference,Q1\n"
        "Start Date,End Date,Response Type,Finished,Response ID,External Data Reference,Vote\n"
        + ",".join(
            f'"{{""ImportId"":""{name}""}}"'
            for name in ("startDate", "endDate", "status", "finished", "_recordId", "x", "QID1")
        )
        + f"\n2027-03-02 10:00:00,2027-03-02 10:05:00,0,1,R_1,{who},NA\n"
    )
    assert study.record(tmp_path / "export.csv").as_of == pd.Timestamp("2027-03-02 10:05")
    assert status_of(study, who) == "complete"


def test_a_bad_row_leaves_the_whole_export_out(study):
    with pytest.raises(sb.InputError, match="finished-ish"):
        study.record(pd.DataFrame({"id": study.invitations()["id"][:2], "status": ["complete", "finished-ish"]}))
    with pytest.raises(sb.InputError, match="never invited: 'x'"):
        study.correct("x", "complete")
    assert len(study.history()) == 2

import pandas as pd
import pytest

from surveybandit import InputError, SurveyBanditWarning, read_outcomes
from surveybandit.files.outcomes import is_metadata
from tests.files import samples

pytestmark = pytest.mark.filterwarnings("ignore::surveybandit.SurveyBanditWarning")
FIELDED = {"08540": "complete", "10021": "partial", "20500": "ineligible", "40404": "complete"}


def statuses(outcomes):
    return dict(zip(outcomes["id"], outcomes["status"], strict=True))


@pytest.mark.parametrize(
    ("content", "hour"),
    [
        (samples.QUALTRICS, 18),
        (
            samples.as_csv([samples.NAMES, samples.QUESTIONS, samples.IMPORTS, *samples.RESPONSES], "\t").encode(
                "utf-16"
            ),
            18,
        ),
        (samples.as_csv([samples.NAMES, *samples.RESPONSES], ";"), 12),
        (samples.QUALTRICS.replace("EndDate,Status", "End Date,Response Type"), 18),
        (samples.QUALTRICS_2016, 12),
        (samples.QUALTRICS_LEGACY, 12),
    ],
)
def test_qualtrics(saved, content, hour):
    with pytest.warns(SurveyBanditWarning) as told:
        outcomes = read_outcomes(saved(content))
    assert "1 spam, 1 preview" in str(told[0].message)
    assert "count once: '08540'" in str(told[1].message)
    assert statuses(outcomes) == FIELDED
    assert outcomes["date"][0] == pd.Timestamp(2027, 1, 14, hour)
    assert outcomes["Q1"].tolist()[:2] == ["NA", "None"]


def test_an_export_already_loaded(saved):
    assert statuses(read_outcomes(pd.read_csv(saved(samples.QUALTRICS)))) == FIELDED


def test_the_id_can_be_elsewhere_or_absent(saved):
    anonymous = saved(samples.QUALTRICS.replace("ExternalReference", "code"))
    with pytest.raises(InputError, match="Use id="):
        read_outcomes(anonymous)
    assert statuses(read_outcomes(anonymous, id="Code")) == FIELDED
    with pytest.warns(SurveyBanditWarning, match="1 of the responses .* have no id"):
        assert len(read_outcomes(saved(samples.QUALTRICS.replace("40404", "")))) == 3


def test_an_unknown_response_type_is_not_taken_for_real(saved):
    with pytest.raises(InputError, match="Umfragevorschau"):
        read_outcomes(saved(samples.QUALTRICS.replace("Survey Preview", "Umfragevorschau")))


@pytest.mark.parametrize(
    "rule",
    [["Finished", "Q1"], {"finished": True, "Q1": ["na", "again"]}, lambda table: table["Q1"] == "NA"],
)
def test_the_user_says_what_is_complete(saved, rule):
    assert statuses(read_outcomes(saved(samples.QUALTRICS), complete=rule)) == FIELDED | {"40404": "partial"}


def test_rules_on_numbers():
    table = pd.DataFrame({"id": [1, 2, 3], "progress": ["100", "80", "79"], "consent": [1, 0, 1]})
    assert read_outcomes(table, complete={"progress": ">= 80"})["status"].tolist() == [
        "complete",
        "complete",
        "partial",
    ]
    with pytest.raises(InputError, match="could be an answer"):
        read_outcomes(table, complete="consent")
    with pytest.raises(InputError, match="no column 'status'"):
        read_outcomes(table)


def test_panels(saved):
    expected = ["complete", "complete", "refused", "partial", "rejected", "ineligible", "pending"]
    assert read_outcomes(saved(samples.PROLIFIC))["status"].tolist() == expected
    workers = read_outcomes(saved(samples.MTURK))
    assert statuses(workers) == {"W1": "complete", "W2": "rejected"}
    assert workers["date"].dt.hour.tolist() == [17, 16]
    assert workers["Answer.code"].tolist() == ["007", "008"]


def test_surveymonkey(saved):
    with pytest.raises(InputError, match="complete='Do you approve"):
        read_outcomes(saved(samples.SURVEYMONKEY))
    outcomes = read_outcomes(saved(samples.SURVEYMONKEY), complete="Do you approve?")
    assert statuses(outcomes) == {"111": "complete", "112": "partial"}
    assert outcomes["date"][0] == pd.Timestamp("2027-03-02 14:05")
    assert outcomes["Where do you live? - ZIP"][0] == "08608"


def test_plain_tables(saved):
    outcomes = read_outcomes(saved(samples.PLAIN))
    assert outcomes.iloc[0].tolist() == ["007", "complete", pd.Timestamp("2027-03-14"), 5.0, "52000"]
    assert read_outcomes({"id": [1, 2], "status": "complete", "paid": ["yes", "no"]})["paid"].dtype == "boolean"
    assert statuses(read_outcomes({"id": [1, 1.0], "status": ["complete", "rejected"]})) == {"1": "rejected"}
    assert read_outcomes({"voter": [1], "ID": [2], "status": "complete"}, id="voter")["answer_ID"].tolist() == [2]
    with pytest.raises(InputError, match="no column 'voter'"):
        read_outcomes(saved("id,status,date\n1,complete,2027-03-01\n"), id="voter")
    with pytest.raises(InputError, match="'done'"):
        read_outcomes({"id": [1], "status": ["done"]})


def test_repeated_question_names_are_numbered(saved):
    export = "ResponseId,Finished,Q1,Q1,Q1_2\nR_1,1,a,b,c\n"
    assert read_outcomes(saved(export), id="ResponseId").iloc[0, 3:].to_dict() == {"Q1": "a", "Q1_3": "b", "Q1_2": "c"}


@pytest.mark.parametrize("sample", ["QUALTRICS", "QUALTRICS_LEGACY", "PROLIFIC", "MTURK", "PLAIN"])
def test_reading_twice_changes_nothing(saved, sample):
    outcomes = read_outcomes(saved(getattr(samples, sample)))
    pd.testing.assert_frame_equal(read_outcomes(outcomes), outcomes)


def test_empty_exports_are_ordinary(saved):
    headers = saved(samples.as_csv([samples.NAMES, samples.QUESTIONS, samples.IMPORTS]))
    for source in (headers, saved("id,status\n", "plain.csv"), pd.DataFrame(), pd.DataFrame({"id": [], "status": []})):
        outcomes = read_outcomes(source)
        assert outcomes.empty
        assert outcomes.dtypes[:3].tolist() == ["str", "str", "datetime64[us]"]


def test_identifiers_are_known():
    assert all(
        map(is_metadata, ["IPAddress", "Duration (in seconds)", "Contact details - Email Address", "PROLIFIC_PID"])
    )
    assert not any(map(is_metadata, ["Q1", "approve", "Age"]))

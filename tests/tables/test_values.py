import datetime as dt

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from surveybandit import InputError, SurveyBanditWarning, read_table
from surveybandit.tables.ids import as_ids, match_ids
from surveybandit.tables.values import as_numbers, as_outcomes, as_time, as_times, looks_numeric, match_levels


@pytest.mark.parametrize(
    ("texts", "numbers"),
    [
        (["1.5", None, "NA", " 2 ", "1e3"], [1.5, np.nan, np.nan, 2, 1000]),
        (["0,5", "1.234,5", "2,125"], [0.5, 1234.5, 2.125]),
        (["1,234", "1,234,567", "2.5"], [1234, 1234567, 2.5]),
        (["$1,250", "-$5", "$0.0079", "(3)"], [1250, -5, 0.0079, -3]),
        (["12,5 %", "5 €", "1\u00a0234", "\uff14\uff12"], [0.125, 5, 1234, 42]),
    ],
)
def test_numbers(texts, numbers):
    np.testing.assert_allclose(as_numbers(pd.Series(texts), "x"), numbers)
    assert looks_numeric(texts)


@pytest.mark.parametrize("second", ["1,234", "about 5", "inf", "1e999", "1,2,3", "\u0663"])
def test_unclear_numbers_are_refused_by_row(second):
    with pytest.raises(InputError, match=f"cost has '{second}' in row 2"):
        as_numbers(pd.Series(["7", second]), "cost")


def test_a_point_is_unclear_in_a_semicolon_file_unless_the_values_are_counts(tmp_path):
    (tmp_path / "a.csv").write_text("level;n\na;1.234\nb;950\n")
    column = read_table(tmp_path / "a.csv")["n"]
    assert as_numbers(column, "n", counts=True).tolist() == [1234, 950]
    with pytest.raises(InputError, match="thousands"):
        as_numbers(column, "n")
    with pytest.raises(InputError, match="decimal comma"):
        as_numbers(["1.5", "2,5"], "n")


def test_outcomes():
    np.testing.assert_equal(as_outcomes([True, "No", " YES", None, "2.5"], "y"), [1, 0, 1, np.nan, 2.5])
    assert not looks_numeric(["1"] * 60 + ["many"])
    assert not looks_numeric(["NA", None])


@pytest.mark.parametrize(
    "text",
    [
        "2027-01-14 12:00:00",
        "2027/1/14 12:00",
        "1/14/2027 12:00 PM",
        "14/01/27 12:00",
        "14.01.2027 12:00",
        "14 January 2027 12:00",
        "Jan 14, 2027 12:00",
        "2027-01-14T18:00:00.000Z",
        "2027-01-14 23:30:00+05:30",
        "2027-01-14 19:00 GMT+1",
        "Thu Jan 14 10:00:00 PST 2027",
    ],
)
def test_noon_in_chicago(text):
    times = as_times(pd.Series([text, None]), "date", "America/Chicago")
    np.testing.assert_array_equal(times, np.array(["2027-01-14T18", "NaT"], "datetime64[us]"))


@pytest.mark.parametrize(
    "texts",
    [["01/02/2027"], ["13/02/2027", "02/13/2027"], ["March 2027"], ["46000"], ["2027-13-01"], ["1 May 2027 9:00 IST"]],
)
def test_unclear_dates_are_refused(texts):
    with pytest.raises(InputError, match=texts[-1]):
        as_times(texts, "date")


def test_the_column_or_the_user_settles_the_order_of_day_and_month():
    assert as_times(["01/02/2027", "25/02/2027"], "date")[0] == np.datetime64("2027-02-01")
    assert as_times(["01/02/2027"], "date", day_first=False)[0] == np.datetime64("2027-01-02")
    with pytest.raises(InputError, match="25/02/2027"):
        as_times(["25/02/2027"], "date", day_first=False)


def test_one_time():
    for value in (dt.date(2027, 3, 1), "1 March 2027", pd.Timestamp("2027-03-01 01:00+01:00")):
        assert as_time(value, "as_of") == pd.Timestamp("2027-03-01")
    for value in (None, 3, "", pd.NaT):
        with pytest.raises(InputError, match="as_of"):
            as_time(value, "as_of")


def test_levels():
    assert match_levels([" MALE", "F", None], ["female", "male"], "sex", {"f": "Female", "": "male"}).tolist() == [
        1,
        0,
        1,
    ]
    assert match_levels([6.0, "06", "12"], ["12", "06"], "state").tolist() == [1, 1, 0]
    with pytest.raises(InputError, match="'x' and empty cells in 2 of its rows, first in row 2"):
        match_levels(["a", "x", None], ["a"], "group")


def test_ids_are_the_same_however_they_were_stored():
    stored = [123, 123.0, "123.0", " 123 ", '="123"', "08540", "1e+05", "12e45", 2**60 + 1, "A.1"]
    assert as_ids(stored, "id").tolist() == [*["123"] * 5, "08540", "100000", "12e45", str(2**60 + 1), "A.1"]
    for dtype in ("int64", "Int64", "float64", "Float64", "category", "str", "string", object):
        ids = as_ids(pd.Series([5, 60, 700]).astype(dtype).iloc[1:], "id")
        assert (ids.tolist(), ids.dtype, ids.index.tolist()) == (["60", "700"], "str", [0, 1])


@pytest.mark.parametrize(
    ("ids", "message"),
    [
        (["a", None], "empty .* row 2"),
        (["a", " "], "empty .* row 2"),
        (pd.Series([1, None], dtype="Int64"), "empty .* row 2"),
        (["1.23457E+11"], "lost digits"),
        (np.array([1.2345678901234567e17]), "lost digits"),
        ([1, "1.0"], "duplicates: '1'"),
    ],
)
def test_bad_ids(ids, message):
    with pytest.raises(InputError, match=message):
        as_ids(ids, "id", unique=True)


def test_lost_zeros_match_only_where_one_person_fits():
    known = pd.Series(["08540", "07", "007", "12", "5", "05", "AB"])
    ids = pd.Series(["8540", "7", "012", "5", "99", "8540", "ab"])
    with pytest.warns(SurveyBanditWarning, match="leading zeros.*'8540' is '08540'"):
        assert match_ids(ids, known, "outcomes").tolist() == [0, -1, 3, 4, -1, 0, -1]
    with pytest.warns(SurveyBanditWarning, match="letter case"):
        assert match_ids(pd.Series(["ab"]), known, "outcomes", any_case=True).tolist() == [6]


@given(st.lists(st.text("abc", min_size=1, max_size=3), unique=True), st.lists(st.text("abc", min_size=1, max_size=3)))
def test_matching_agrees_with_a_plain_search(known, ids):
    found = match_ids(as_ids(ids, "id"), as_ids(known, "id"), "ids")
    assert found.tolist() == [known.index(each) if each in known else -1 for each in ids]

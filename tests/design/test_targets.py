import pickle

import numpy as np
import pandas as pd
import pytest

from surveybandit import InputError, SurveyBanditWarning, Targets, census_targets
from surveybandit.design.strata import assign_strata, cell_shares

MARGINS = Targets({"age": {"18-39": 0.4, "40+": 0.6}, "sex": {"female": 0.52, "male": 0.48}})
LONG = {"variable": ["age", "age", "sex", "sex"], "level": ["18-39", "40+", "female", "male"]}


@pytest.mark.parametrize(
    "spec",
    [
        {"age": {"18-39": 40, "40+": 60, "Total": 100}, "sex": pd.Series({"female": 5200, "male": 4800})},
        pd.DataFrame(LONG | {"proportion": [0.4, 0.6, 0.52, 0.48]}),
        LONG | {"Percent ": ["40%", "60%", "52,0%", "48%"]},
        [pd.DataFrame({"age": ["18-39", "40+"], "Freq": [10, 15]}), {"sex": ["female", "male"], "Freq": [13, 12]}],
        MARGINS,
    ],
)
def test_ways_of_writing_margins(spec):
    assert Targets(spec) == MARGINS


def test_cells_of_margins_are_their_product():
    assert MARGINS.cells.columns.tolist() == ["age", "sex", "share"]
    np.testing.assert_allclose(MARGINS.cells["share"], np.outer([0.4, 0.6], [0.52, 0.48]).ravel())
    assert "18-39 40.0%" in repr(MARGINS)
    vast = Targets({name: dict.fromkeys(range(10), 0.1) for name in "abcdefghij"})
    with pytest.raises(InputError, match="Too many combinations"):
        _ = vast.cells


def test_margins_may_share_a_variable():
    pairs = [census_targets("age", "sex").cells, census_targets("age", "educ").cells]
    cells = Targets(pairs).cells
    assert len(cells) == 60
    np.testing.assert_allclose(cells.groupby(["age", "educ"], sort=False)["share"].sum(), pairs[1]["share"])


def test_stored_targets_come_back_exactly():
    for targets in (MARGINS, census_targets()):
        stored = Targets.from_json(targets.to_json())
        assert stored.to_json() == targets.to_json()
        assert stored == targets == pickle.loads(pickle.dumps(targets))
    assert census_targets() != MARGINS


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ({"a": {"x": 0.5, "y": 0.3}}, "sum to 0.8"),
        ({"a": {"x": 0.9, "y": 0.9}}, "sum to 1.8"),
        ({"a": {"x": 50, "y": 30}}, "sum to 80"),
        ({"a": {"x": 1.2, "y": -0.2}}, "'y'.*negative"),
        ({"a": {"x": 1, "y": None}}, "'y'.*missing"),
        ({"a": {"x": 0.5, "X ": 0.5}}, "twice"),
        ({"a": ["x", "y"], "weight": [1, 2]}, "'share' or 'count'"),
        ({"a": {}}, "sum to 0"),
        ({}, "empty"),
        (0.5, "must be a table"),
    ],
)
def test_bad_targets(spec, message):
    with pytest.raises(InputError, match=message):
        Targets(spec)


def test_counts_of_different_populations_are_pointed_out():
    with pytest.warns(SurveyBanditWarning, match="different totals"):
        Targets({"a": {"x": 500, "y": 500}, "b": {"x": 300, "y": 300}})


def test_census_targets():
    targets = census_targets("age", "educ", age=[18.0, 40, 60], recode={"educ": {"no hs": "HS"}})
    assert targets.levels == {
        "age": ["18-39", "40-59", "60+"],
        "educ": ["HS", "Some college", "4-Year College", "Post-grad"],
    }
    assert targets.cells.groupby("age")["share"].sum().tolist() == pytest.approx([0.375, 0.335, 0.290], abs=1e-3)
    assert "citizens aged 18" in targets.population
    assert [len(margin) for margin in census_targets(["sex", "eth"], margins=True).margins] == [2, 4]
    with pytest.raises(InputError, match="age 45 cuts through the census category 40-49"):
        census_targets("age", age=[18, 45])
    with pytest.raises(InputError, match="income"):
        census_targets("income")


def test_people_are_banded_and_recoded():
    frame = pd.DataFrame({"AGE": [18, "39.5", "40", "25 to 34", "65 and over"], "sex": ["M", "f", " Male", "F", "F"]})
    assert assign_strata(frame, MARGINS, {"sex": {"M": "male", "F": "female"}}).tolist() == [1, 0, 3, 0, 2]


@pytest.mark.parametrize("age", [17, 999, 1985, -9, "35-44", None])
def test_ages_that_fit_no_band(age):
    with pytest.raises(InputError, match=r"'age' has .* first in row 2.*recode="):
        assign_strata(pd.DataFrame({"age": [30, age], "sex": "male"}), MARGINS)


def test_sparse_joint_cells():
    cells = pd.DataFrame({name: np.arange(30) for name in "abcdefghijklmnop"})
    targets = Targets(cells.assign(count=10))
    assert assign_strata(cells[::-1], targets).tolist() == list(range(29, -1, -1))
    with pytest.raises(InputError, match=r"Row 1 .* no target"):
        assign_strata(cells.assign(a=3), targets)


def test_cell_shares_keep_the_frames_odds_ratio():
    shares = cell_shares(MARGINS, np.array([50, 10, 30, 40])).reshape(2, 2)
    np.testing.assert_allclose([shares.sum(1), shares.sum(0)], [[0.4, 0.6], [0.52, 0.48]])
    assert shares[0, 0] * shares[1, 1] / (shares[0, 1] * shares[1, 0]) == pytest.approx(50 * 40 / 300)
    np.testing.assert_allclose(cell_shares(MARGINS, np.array([5, 0, 3, 0])), [0.4, 0, 0.6, 0])

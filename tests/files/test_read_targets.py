import numpy as np
import pandas as pd
import pytest

from surveybandit import InputError, read_targets
from tests.files import samples

BANDS = [18, 30, 45, 65]


@pytest.mark.parametrize("layout", ["CENSUS_WIDE", "CENSUS_API", "CENSUS_TIDY", "CENSUS_VIEW"])
def test_each_census_layout(saved, layout):
    targets = read_targets(saved(getattr(samples, layout)), age=BANDS)
    assert targets.levels == {"age": ["18-29", "30-44", "45-64", "65+"], "sex": ["male", "female"]}
    np.testing.assert_allclose(targets.cells["share"], np.outer([5, 3, 5, 6], [1, 2]).ravel() / 57)
    assert targets.population.startswith("Residents of Connecticut aged 18 and over")


def test_education():
    one_age = [28, 1, 2, 3, 4, 5, 6, 7]
    counts = [280, *[140, *one_age * 5] * 2]
    table = pd.DataFrame({"variable": [f"B15001_{line:03}" for line in range(1, 84)], "estimate": counts})
    np.testing.assert_allclose(read_targets(table, variables="educ").cells["share"], np.array([3, 3, 9, 6, 7]) / 28)
    with pytest.raises(InputError, match="age 30 cuts through the census category 25-34"):
        read_targets(table, age=BANDS)


def test_choosing_places(saved):
    even = ["0400000US10", "Delaware", *(cell for n in [46_000, *[23_000, *[1000] * 23] * 2] for cell in (n, 0))]
    path = saved(samples.as_csv([*samples.WIDE_ROWS, even]))
    for geography, men in [("connecticut", 1 / 3), (9, 1 / 3), ("0400000US10", 1 / 2), (["09", "Delaware"], 2 / 5)]:
        assert read_targets(path, variables="sex", geography=geography).cells["share"][0] == pytest.approx(men)
    with pytest.raises(InputError, match=r"2 places.*geography="):
        read_targets(path)
    with pytest.raises(InputError, match="'Ohio' matches 0"):
        read_targets(path, geography="Ohio")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (samples.CENSUS_WIDE.replace("B01001", "B25031"), "'B25031', which is not a population count"),
        (samples.CENSUS_WIDE.replace("B01001", "B01001A"), "B01001A"),
        (samples.CENSUS_VIEW.replace("Male:", "Owner occupied:"), "Owner occupied"),
        (samples.CENSUS_TIDY.replace("010,1000", "010,-666666666"), "no estimate for 'B01001_010'"),
        (samples.CENSUS_TIDY.replace("010,1000", "010,10000"), "do not add up"),
        (samples.CENSUS_TIDY[: samples.CENSUS_TIDY.index("09,Connecticut,B01001_049")], "B01001_049"),
        (samples.CENSUS_TIDY * 2, "more than once"),
    ],
)
def test_unfit_census_tables_are_refused_by_name(saved, content, message):
    with pytest.raises(InputError, match=message):
        read_targets(saved(content), age=BANDS)


def test_plain_tables(saved):
    assert read_targets(saved(samples.MARGINS)).variables == ("sex", "age")
    assert read_targets(saved(samples.MARGINS), variables="Age").cells["share"].tolist() == [0.4, 0.6]
    cells = saved('"","age","sex","Freq"\n1,young,f,"1,000"\n2,young,m,500\n3,old,f,"2,500"\n')
    assert [margin["share"].tolist() for margin in read_targets(cells, margins=True).margins] == [
        [0.375, 0.625],
        [0.875, 0.125],
    ]

"""Whatever a file holds, a reader gives a sound result or an InputError."""

import random
import re

import numpy as np
import pytest

from surveybandit import InputError, read_outcomes, read_table, read_targets, write_list
from surveybandit.analysis.response_rates import STATUSES
from tests.files import samples

pytestmark = pytest.mark.filterwarnings("ignore::surveybandit.SurveyBanditWarning")

EXPORTS = ["QUALTRICS", "QUALTRICS_2016", "QUALTRICS_LEGACY", "PROLIFIC", "MTURK", "SURVEYMONKEY", "PLAIN"]
TARGETS = ["CENSUS_WIDE", "CENSUS_API", "CENSUS_TIDY", "CENSUS_VIEW", "MARGINS"]
PIECES = [
    *'",;\t\n\r\0 -.%$[]{}:/0', "", "\ufeff", "é", "\u0663", "²", "NA", "inf", "1e999", "1e308", "9" * 30, "1,234",
    "0001-01-01", "9999-12-31 23:59", "31/02/2027", "2027-01-01 00:00+99:99", "id", "status", "date", "paid", "share",
    "Finished", "Total", "level", "variable", "null", "true", "Mars/Base", "-1",
]  # fmt: skip


def damaged(text, rng):
    """The text with a few cells, separators or lines changed, and now and then a bad byte."""
    for _ in range(rng.randint(1, 3)):
        parts = re.split(r"([,\n])" if rng.random() < 0.8 else r"(\n)", text)
        at = rng.randrange(len(parts) if rng.random() < 0.7 else min(len(parts), 20))
        cut, piece = rng.randint(0, len(parts[at])), rng.choice(PIECES)
        parts[at] = rng.choice([piece, piece, rng.choice(parts), parts[at][:cut] + piece + parts[at][cut:], ""])
        text = "".join(parts[: at + 1] if rng.random() < 0.1 else parts)
    data = bytearray(text.encode(rng.choice(["utf-8"] * 9 + ["utf-16"])))
    if data and rng.random() < 0.1:
        data[rng.randrange(len(data))] = rng.randrange(256)
    return bytes(data)


def check_outcomes(path, sample):
    outcomes = read_outcomes(path, complete=True if sample == "SURVEYMONKEY" else None)
    assert outcomes["id"].is_unique
    assert outcomes.columns.is_unique
    assert outcomes["status"].isin(STATUSES).all()


def check_targets(path, _):
    for margin in read_targets(path).margins:
        assert np.isclose(margin["share"].sum(), 1)
        assert (margin["share"] >= 0).all()


@pytest.mark.parametrize("rounds", [40, pytest.param(1000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("sample", EXPORTS + TARGETS)
def test_damaged_text_files(saved, sample, rounds):
    rng, refused = random.Random(f"{sample}{rounds}"), 0
    for _ in range(rounds):
        try:
            (check_outcomes if sample in EXPORTS else check_targets)(
                saved(damaged(getattr(samples, sample), rng)), sample
            )
        except InputError:
            refused += 1
    assert 0 < refused < rounds


@pytest.mark.parametrize("rounds", [40, pytest.param(2000, marks=pytest.mark.slow)])
def test_damaged_workbooks(saved, tmp_path, rounds):
    table = read_table(saved(samples.PLAIN))
    write_list(table, tmp_path / "whole.xlsx")
    rng = random.Random(rounds)
    for _ in range(rounds):
        data = bytearray((tmp_path / "whole.xlsx").read_bytes())
        data[rng.randrange(len(data))] = rng.randrange(256)
        try:
            found = read_table(saved(bytes(data[: rng.choice([None, None, None, len(data) // 2])]), "damaged.xlsx"))
        except InputError:
            continue
        assert found.equals(table)

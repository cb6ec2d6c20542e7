import csv
import os

import openpyxl
import pandas as pd
import pytest

from surveybandit import InputError, read_table, write_list

WAVE = pd.DataFrame(
    {
        "id": ["08540", "-x9", "123456789012345678"],
        "first_name": ["=HYPERLINK(1)", "Zoë", "\t@SUM(1)"],
        "E-mail": ["a@example.org", "b@example.org", "c@example.org"],
        "phone": ["+1 (555) 010-0100", "+15550100101", "0555"],
        "=note": ["'=x", 'said "hi";=1', "two\nlines"],
        "promised": [5.0, 0.0079, -2.5],
    }
)


@pytest.mark.parametrize("name", ["wave.csv", "wave.xlsx"])
def test_a_list_survives_a_round_trip(tmp_path, name):
    path = write_list(WAVE, tmp_path / name)
    pd.testing.assert_frame_equal(read_table(path), WAVE.assign(promised=["5", "0.0079", "-2.5"]))
    assert os.name == "nt" or os.stat(path).st_mode & 0o777 == 0o600
    assert read_table(write_list(WAVE[:0], tmp_path / name)).shape == (0, 6)


def test_no_cell_is_a_formula(tmp_path):
    with open(write_list(WAVE, tmp_path / "a.csv"), encoding="utf-8-sig", newline="") as file:
        risky = [cell for row in csv.reader(file) for cell in row if cell.lstrip()[0] in "=+-@"]
    assert risky == ["+15550100101", "-2.5"]
    sheet = openpyxl.load_workbook(write_list(WAVE.assign(id=[1, 2, 3]), tmp_path / "a.xlsx")).active
    assert [{cell.data_type for cell in column[1:]} for column in sheet.columns] == [*[{"s"}] * 5, {"n"}]


def test_contact_lists(tmp_path):
    wave = WAVE.rename(columns={"id": "voter"})
    contacts = read_table(
        write_list(wave, tmp_path / "a.csv", "qualtrics", id="voter", columns=["first_name", "promised"])
    )
    assert contacts.columns.tolist() == ["FirstName", "Email", "ExternalDataReference", "promised"]
    assert contacts["ExternalDataReference"].tolist() == WAVE["id"].tolist()
    with pytest.raises(InputError, match="id="):
        write_list(wave, tmp_path / "b.csv", "qualtrics")
    with pytest.raises(InputError, match="needs Email"):
        write_list(WAVE.drop(columns="E-mail"), tmp_path / "b.csv", "qualtrics")


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "a.csv").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space"):
        write_list(WAVE, tmp_path / "a.csv")
    with pytest.raises(InputError, match=r"\.csv or \.xlsx"):
        write_list(WAVE, tmp_path / "study.db")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("a.csv", "old")]

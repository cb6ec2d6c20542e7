import gzip

import openpyxl
import pandas as pd
import pyreadstat
import pytest

from surveybandit import InputError, SurveyBanditWarning, read_table
from surveybandit.tables import delimited, grid
from surveybandit.tables.read import find_column, require_columns
from surveybandit.tables.times import as_times

CLEAN = 'id,name,answer\n08540,"Muñoz, José",NA\n10021,Zoë,\n20500,"two\nlines",None\n'
ROWS = [["08540", "Muñoz, José", "NA"], ["10021", "Zoë", ""], ["20500", "two\nlines", "None"]]


def read(tmp_path, content, name="table.csv"):
    path = tmp_path / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_table(path)


def rows(table):
    return table.fillna("").to_numpy().tolist()


def separated(separator):
    return CLEAN.replace(",", separator).replace(f"{separator} J", ", J")


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.rstrip(),
        *(separated(separator) for separator in (";", "\t", "|", ", ")),
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
        "sep=;\n" + separated(";"),
        "Wave 1, as mailed\n\n" + separated(";"),
        '"A title\non two lines",,\n,,\n' + CLEAN,
        "Exported:,2027-03-01\n\n" + CLEAN,
        CLEAN.replace("10021", "\n,,\n  \n10021") + "\n\n",
        CLEAN.replace("10021", "id,name,answer\n10021"),
        CLEAN.replace("Zoë,", "Zoë"),
        CLEAN.replace("Zoë", "Zo\0ë"),
        CLEAN.replace("NA\n", "NA,,\n").replace("id,name", " id ,name"),
        CLEAN.replace("answer\n", "answer,\n"),
    ],
)
def test_text_files_read_alike_however_they_were_saved(tmp_path, content):
    table = read(tmp_path, content)
    assert table.columns.tolist() == ["id", "name", "answer"]
    assert rows(table) == ROWS
    assert table["answer"].isna().tolist() == [False, True, False]


@pytest.mark.parametrize(
    "word",
    ["é", "Ñ", "ß€", "ok ok 5€", "© ✅ ✅", "北京", "Привет", "👍🏽", "±5", "“ok”", "ÀÉÎÕÜ", "§¶†", "don\u2019t"],
)
def test_short_utf8_files_are_not_garbled(tmp_path, word):
    assert rows(read(tmp_path, f"a,b\n1,{word}\n")) == [["1", word]]


def test_an_accent_far_down_a_windows_file(tmp_path):
    assert rows(read(tmp_path, ("a,b\n" + "1,x\n" * 100_000 + "2,Peña\n").encode("cp1252")))[-1] == ["2", "Peña"]


def test_gzip_single_columns_and_bare_headers(tmp_path):
    assert rows(read(tmp_path, gzip.compress(CLEAN.encode()), "table.csv.gz")) == ROWS
    assert rows(read(tmp_path, "name\nSmith, J\nJones\nLee\n")) == [["Smith, J"], ["Jones"], ["Lee"]]
    assert rows(read(tmp_path, "id;amount\r1;2,5\r2;3,5\r")) == [["1", "2,5"], ["2", "3,5"]]
    assert read(tmp_path, "id,status").shape == (0, 2)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("a,b,a\n1,2,3\n", "more than one column named 'a'"),
        ("a,b,c\n1,2,3\n1,Smith, J,3\n4,5,6\n", "Line 3 .* has 4 cells"),
        ("a,b\n1,2\n1,2,3,4\n4,5\n", "Line 3 .* has 4 cells"),
        ('a,b\n1,"open\n2,x\n3,y\n', "Line 2 .* opens a quote"),
        ('a,b,c\n1,"open,z\n2,"x",z\n3,y,z\n', "Line 2 .* opens a quote"),
        (b"PK\x03\x04\0\0\0", "not text"),
    ],
)
def test_broken_files_are_refused_by_cause(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, content)


@pytest.mark.parametrize("name", ["a.xlsx", "a.sav", "a.dta", "a.csv.gz", "a.rds"])
def test_a_file_that_is_not_what_its_name_says(tmp_path, name):
    with pytest.raises(InputError, match=name):
        read(tmp_path, CLEAN, name)


def test_limits(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="Too many columns"):
        read(tmp_path, ",".join(map(str, range(grid.MAX_COLUMNS + 1))))
    with pytest.raises(InputError, match="nearly all empty"):
        read(tmp_path, ",".join(map(str, range(5000))) + "\n1,2" * 100_000)
    monkeypatch.setattr(delimited, "ALWAYS_UNPACKED", 1000)
    with pytest.raises(InputError, match="unpacked bytes"):
        read(tmp_path, gzip.compress(b"a\n" * 10**6), "a.csv.gz")
    monkeypatch.setattr(grid, "MAX_ROWS", 2)
    with pytest.raises(InputError, match="Too many rows"):
        read(tmp_path, CLEAN)


def test_workbooks(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["About this file"])
    sheet = book.create_sheet("Wave 1")
    for row in (["A title"], [], ["id", "when", "ok"], [8540, pd.Timestamp("2027-03-01 09:30"), True], [], ["007"]):
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    with pytest.warns(SurveyBanditWarning, match="Read the sheet 'Wave 1'"):
        assert rows(read_table(tmp_path / "a.xlsx")) == [["8540", "2027-03-01 09:30:00", "True"], ["007", "", ""]]
    sheet["XFD1000000"] = "stray"
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(InputError, match="Too many cells"):
        read_table(tmp_path / "a.xlsx")


def test_labels_replace_codes_and_missing_codes_are_missing(tmp_path):
    codes = pd.DataFrame({"sex": [1, 2, 9], "age": [30.0, 41.0, 52.0]})
    labels = {"sex": {1: "male", 2: "female", 9: "refused"}, "age": {99: "refused"}}
    pyreadstat.write_sav(codes, tmp_path / "a.sav", variable_value_labels=labels, missing_ranges={"sex": [9]})
    pyreadstat.write_dta(codes, tmp_path / "a.dta", variable_value_labels={"sex": {1: "male", 2: "female"}})
    assert rows(read_table(tmp_path / "a.sav")) == [["male", 30], ["female", 41], ["", 52]]
    assert read_table(tmp_path / "a.dta")["sex"].tolist() == ["male", "female", "9"]


def test_data_frames_pass_through_unharmed():
    original = pd.DataFrame({0: [1, 2], " Age ": [3, 4]}, index=[7, 9])
    table = read_table(original)
    table.loc[0, "0"] = 99
    assert original[0].tolist() == [1, 2]
    assert table.index.tolist() == [0, 1]
    assert read_table(original.rename_axis("id"))["id"].tolist() == [7, 9]
    assert read_table({"id": "a", "status": "complete"}).shape == (1, 2)
    assert require_columns(table, ["age"], "frame").columns.tolist() == ["0", "age"]
    assert find_column(table, "sex") is None
    with pytest.raises(InputError, match=r"frame has no column 'sex'.*' Age '"):
        require_columns(table, ["sex"], "frame")
    with pytest.raises(InputError, match="no file"):
        read_table("absent.csv")


@pytest.mark.parametrize(
    ("dtype", "hour"), [("date32[pyarrow]", 6), ("datetime64[ns]", 6), ("timestamp[s, tz=UTC][pyarrow]", 0)]
)
def test_typed_dates_with_gaps_are_read(dtype, hour):
    column = pd.Series(pd.to_datetime(["2027-01-05", None])).astype(dtype)
    assert as_times(column, "date", "America/Chicago").tolist() == [pd.Timestamp(2027, 1, 5, hour), None]

import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pandas as pd
import pytest

import surveybandit as sb
from surveybandit.field import ledger
from tests.survey.fieldwork import day, field, make_study

slow = pytest.mark.slow


@pytest.fixture
def path(tmp_path):
    field(make_study(tmp_path / "poll.db"), 2)
    return tmp_path / "poll.db"


def execute(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


@pytest.mark.parametrize(
    ("fault", "count"),
    [
        *[("kill", 6), ("race", 1), ("full_disk", 4), ("read_only", 1)],
        *[pytest.param(*long, marks=slow) for long in (("kill", 200), ("race", 10), ("full_disk", 40))],
    ],
)
def test_nothing_is_lost_or_doubled(fault, count):
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "tests.ledger.faults", fault, folder, str(count)]
        assert subprocess.run(command, cwd=Path(__file__).parents[2], check=False).returncode == 0


def test_only_the_owner_can_read_the_file(path):
    assert path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("statement", ["DELETE FROM entries", "UPDATE parts SET arrow = ''"])
def test_the_ledger_is_append_only(path, statement):
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        execute(path, statement)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.unlink(), "no study file"),
        (lambda path: path.write_text("id,status\n1,complete\n" * 20), "not a surveybandit study"),
        (lambda path: path.write_bytes(b""), "not a surveybandit study"),
        (lambda path: execute(path, "PRAGMA application_id = 0"), "not a surveybandit study"),
        (lambda path: execute(path, "PRAGMA user_version = 2"), "newer surveybandit.*Upgrade"),
        (lambda path: path.write_bytes(path.read_bytes()[:-5000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes().replace(b'"budget": 1000', b'"budget": 9000')), "checksum"),
        (lambda path: (path.unlink(), sb.Experiment.create(path, ["A", "B"])), "Experiment.open"),
    ],
)
def test_a_file_that_cannot_be_used_says_why_and_is_left_alone(path, spoil, message):
    spoil(path)
    before = path.exists() and path.read_bytes()
    with pytest.raises(sb.InputError, match=message):
        sb.Study.open(path)
    if before:
        with pytest.raises(sb.InputError, match=message):
            make_study(path)
    assert (path.exists() and path.read_bytes()) == before


@pytest.mark.parametrize("count", [40, pytest.param(2000, marks=slow)])
def test_a_truncated_or_corrupted_file_is_refused_or_whole(path, count):
    whole, expected, rng = path.read_bytes(), sb.Study.open(path).history(), random.Random(1)
    refused = 0
    for attempt in range(count):
        at = rng.randrange(len(whole))
        path.write_bytes(whole[:at] if attempt % 2 else whole[:at] + rng.randbytes(4) + whole[at + 4 :])
        try:
            pd.testing.assert_frame_equal(sb.Study.open(path).history(), expected)
        except sb.InputError:
            refused += 1
    assert refused > count / 2


def test_a_locked_file_says_so_and_works_once_free(path, monkeypatch):
    monkeypatch.setattr(ledger, "LOCK_WAIT_SECONDS", 0.05)
    study = sb.Study.open(path)
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(sb.InputError, match="locked"):
            study.extend(waves=9)
    study.extend(waves=9)
    assert study.design.waves == 9


def test_an_open_study_follows_a_restored_backup(path):
    study = sb.Study.open(path)
    shutil.copy(path, path.with_suffix(".bak"))
    study.invite(3, date=day(60))
    shutil.copy(path.with_suffix(".bak"), path)
    assert study.status().waves_sent == 2

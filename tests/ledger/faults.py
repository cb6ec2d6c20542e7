"""Faults that need a process of their own: ``python -m tests.ledger.faults NAME FOLDER COUNT``."""

import os
import random
import resource
import signal
import sys
import time
import traceback
from pathlib import Path

import pandas as pd
import pytest

import surveybandit as sb
from tests.survey.fieldwork import day, field, make_study

NOBODY = 65534


def in_child(work):
    if not (pid := os.fork()):
        try:
            work()
        except BaseException:
            traceback.print_exc()
            os._exit(1)
        os._exit(0)
    return pid


def contents(study):
    return [(entry.action, entry.details_json, entry.payload) for entry in study._entries()]


def kill(folder, count):
    """Kill a script at random moments. The file must hold every call that returned, and no part of another."""
    started = time.perf_counter()
    whole = contents(field(make_study(folder / "whole.db")))
    seconds, rng, kills, mid_write, files = time.perf_counter() - started, random.Random(1), 0, 0, 0
    while kills < count:
        path, (heard, tell) = folder / f"{files}.db", os.pipe()
        journal = Path(f"{path}-journal")
        child = in_child(lambda: field(make_study(path), after_each_call=lambda: os.write(tell, b".")))  # noqa: B023
        time.sleep(rng.uniform(0, 1.5 * seconds))
        deadline = time.perf_counter() + seconds
        while kills % 2 and not journal.exists() and time.perf_counter() < deadline:
            pass  # every other kill waits for a write to begin
        os.kill(child, signal.SIGKILL)
        ending = os.waitpid(child, 0)[1]
        assert ending in (0, signal.SIGKILL)
        kills, mid_write = kills + bool(ending), mid_write + journal.exists()
        os.close(tell)
        with os.fdopen(heard, "rb") as pipe:
            returned = len(pipe.read())
        kept = contents(make_study(path))
        assert kept == whole[: len(kept)]
        assert len(kept) >= 1 + returned
        assert contents(field(make_study(path))) == whole
        files += 1
    print(f"{kills} kills, {mid_write} of them during a write")
    assert mid_write


def race(folder, count):
    """Four writers run the same script, then each records its own people."""
    for attempt in range(count):
        path, reference = folder / f"{attempt}.db", field(make_study())
        silent = reference.invitations().query("status == 'unknown'")["id"].tolist()[:40]

        def write(writer, path=path, silent=silent):
            study = field(make_study(path))
            for id in silent[writer::4]:
                study.record({"id": [id], "status": ["refused"]}, as_of=day(99))

        children = [in_child(lambda writer=writer: write(writer)) for writer in range(4)]
        assert [os.waitpid(child, 0)[1] for child in children] == [0] * 4
        expected, found = reference.invitations(), sb.Study.open(path)
        expected.loc[expected["id"].isin(silent), "status"] = "refused"
        pd.testing.assert_frame_equal(found.invitations(), expected)
        assert len(found.history()) == len(reference.history()) + 40


def full_disk(folder, count):
    """The system refuses to let a file grow past each of many sizes."""
    whole, size = contents(field(make_study(folder / "whole.db"))), (folder / "whole.db").stat().st_size
    for limit in range(0, size, size // count):
        path = folder / f"{limit}.db"
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, resource.RLIM_INFINITY))
        with pytest.raises(sb.InputError, match="disk"):
            field(make_study(path))
        resource.setrlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
        assert contents(field(make_study(path))) == whole


def read_only(folder, _):
    study = make_study(folder / "poll.db")
    invited = len(study.invite(1))
    if os.geteuid() == 0:  # permissions do not bind root
        for path in (folder, folder / "poll.db"):
            os.chown(path, NOBODY, NOBODY)
        os.seteuid(NOBODY)
    folder.chmod(0o500)
    for write in (lambda: study.invite(2), lambda: study.extend(waves=9)):
        with pytest.raises(sb.InputError, match="read-only"):
            write()
    with pytest.raises(sb.InputError, match="Permission denied"):
        make_study(folder / "new.db")
    assert sb.Study.open(folder / "poll.db").status().invited == invited
    folder.chmod(0o700)


if __name__ == "__main__":
    field(make_study()).status()  # loads the kernels once, before any fork
    globals()[sys.argv[1]](Path(sys.argv[2]), int(sys.argv[3]))

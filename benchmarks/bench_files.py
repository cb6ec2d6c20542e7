"""Reading, writing and matching, beside pandas doing the plain part of the same job.

The files are simulated voter files and a Qualtrics export, in a temporary folder. pandas is told the separator
and encoding, keeps cells as text, and does no checks; surveybandit detects and checks. Each figure is the best
of three runs after one to warm up.
"""

import json
import tempfile
import warnings
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import surveybandit as sb
from surveybandit.tables.ids import as_ids, match_ids

from .timing import Row, seconds


def voters(n: int) -> pd.DataFrame:
    rng = np.random.default_rng(1)
    return pd.DataFrame(
        {
            "id": pd.Series(rng.permutation(n)).astype("str").str.zfill(9),
            "name": rng.choice(["Lee, A", "Muñoz, B", "O'Neil, C"], n),
            "street": pd.Series(rng.integers(1, 9999, n)).astype("str") + " Main Street",
            "age": rng.integers(18, 99, n),
            "sex": rng.choice(["female", "male"], n),
        }
    )


def write_export(path: Path, n: int) -> None:
    rng = np.random.default_rng(1)
    ended = pd.date_range("2027-01-01", periods=n, freq="min").astype("str")
    own = {"EndDate": ended, "Status": "IP Address", "Finished": "True", "ExternalReference": voters(n)["id"]}
    table = pd.DataFrame(own | {f"Q{q}": rng.choice(["Agree", "Disagree", "Not sure"], n) for q in range(100)})
    imports = [json.dumps({"ImportId": name, "timeZone": "America/Chicago"}) for name in table]
    pd.concat([pd.DataFrame([table.columns, imports], columns=table.columns), table]).to_csv(path, index=False)


def rows() -> Iterator[Row]:
    read_csv = partial(pd.read_csv, dtype="str", keep_default_na=False)
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        path = Path(folder) / "table.csv"
        for n in (100_000, 1_000_000):
            table = voters(n)
            ours, theirs = (
                seconds(partial(sb.write_list, table, path)),
                seconds(partial(table.to_csv, path, index=False)),
            )
            yield Row(f"Write a list of {n:,} people", "s", ours, "pandas to_csv", theirs)
            ours, theirs = seconds(partial(sb.read_table, path)), seconds(partial(read_csv, path))
            yield Row(f"Read a voter file of {n:,} rows", "s", ours, "pandas read_csv", theirs)

        known, ids = table["id"], table["id"].sample(10_000, random_state=1)
        ours = seconds(lambda: match_ids(as_ids(ids, "id"), known, "ids"))
        theirs = seconds(lambda: pd.Index(known.copy()).get_indexer(ids))
        yield Row("Find 10,000 ids among 1,000,000", "s", ours, "pandas get_indexer", theirs)

        write_export(path, 20_000)
        ours, theirs = seconds(lambda: sb.read_outcomes(path)), seconds(lambda: read_csv(path, skiprows=[1, 2]))
        yield Row("Read a Qualtrics export, 20,000 by 100 questions", "s", ours, "pandas read_csv", theirs)

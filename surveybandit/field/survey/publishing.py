"""What leaves a study for others to read: response rates, the facts for a report, and a replication archive."""

import json
import warnings
import zipfile
from typing import Any

import numpy as np
import pandas as pd

from ... import __version__
from ...analysis.response_rates import response_rate_table
from ...checks import column_names
from ...errors import InputError, SurveyBanditWarning, some
from ...files.lists import write_csv
from ...files.outcomes import is_metadata
from ...files.whole import output_path, writing_whole
from ...money import UNIT
from ...report.facts import Facts
from ...tables.read import require_columns
from . import lists
from .books import COMPLETE, Books
from .sample import Sample, base_weights
from .status import status_of

ARCHIVE_GUIDE = """Replication archive, written by surveybandit {version}

design.json      The costs, budget, targets and policy.
strata.csv       A row a stratum: its target share, and the people listed, invited and complete.
invitations.csv  A row an invitation, sorted, with no identifier or date:
  p_select       the chance of being drawn in that wave
  p_offer        the offer's share of that wave's invitations in the stratum
  base_weight    one over the chance of being invited in any wave
  weight         the final weight of a complete, with mean 1
"""


def response_rates(books: Books, by: Any, e: float | None) -> pd.DataFrame:
    strata = lists.strata(books)
    groups = [
        name for key in column_names(by, "by") for name in (strata if key == "stratum" and key not in strata else [key])
    ]
    table = pd.concat([strata, lists.outcomes(books)[["wave", "offer", "status"]]], axis=1)
    levels = (books.design.targets.levels if books.design.targets else {}) | {"offer": books.setting.labels}
    ordered = table.astype({name: pd.CategoricalDtype(labels) for name, labels in levels.items()})
    rates = response_rate_table(ordered, groups or None, e)
    return rates.astype({name: "str" for name in levels if name in rates})


def facts(books: Books, targets: Any = None, bounds: Any = None) -> Facts:
    status, rows, upfront = status_of(books), books.invitations, books.price("upfront")
    sums = {"invited": np.ones(len(rows)), "completes": rows["status"] == COMPLETE}
    sums |= {"upfront": upfront / UNIT, "promised": (books.spending() - upfront) / UNIT}
    waves = pd.DataFrame(
        {"wave": list(books.waves), "sent": pd.to_datetime([wave.date for wave in books.waves.values()])}
        | {name: np.bincount(rows["wave"], x, books.next_wave)[list(books.waves)] for name, x in sums.items()}
    )
    weighting: dict[str, Any] = {"weights": np.zeros(0), "weighted_on": [], "bounds": None, "notes": ()}
    margins = status.margins.assign(weighted=np.nan)
    try:
        with warnings.catch_warnings(action="ignore", category=SurveyBanditWarning):  # they are shown as notes
            sample = Sample(books, targets, bounds, None)
    except InputError as error:
        if targets is not None or bounds is not None:
            raise
        weighting["notes"] = (f"The sample cannot be weighted yet. {error}",) if status.completes else ()
    else:
        found = sample.calibration
        names = [" by ".join(margin.columns[:-1]) for margin in found.margins if margin.shape[1] > 1]
        weighting = {
            "weights": np.sort(found.weights),
            "weighted_on": names,
            "bounds": found.bounds,
            "notes": found.notes,
        }
        by_stratum = np.bincount(rows["stratum"][sample.rows], found.weights, books.setting.strata)
        margins["weighted"] = books.setting.levels.shares(by_stratum)
    overall, by_offer = response_rates(books, None, None).iloc[0], response_rates(books, "offer", None)
    sampling = len(books.roster.ids), bool(books.household), targets is None
    return Facts(books.design, books.policy, status, *sampling, waves, overall, by_offer, margins, **weighting)


def write_archive(books: Books, path: Any, answers: Any) -> str:
    target, sample = output_path(path, ".zip"), Sample(books, None, None, None)
    strata, wanted = lists.strata(books), column_names(answers, "answers")
    shown = require_columns(sample.shown.drop(columns=["id", *strata]), wanted, "The table of answers")
    if identifying := [name for name in wanted if is_metadata(name) or name == books.id]:
        raise InputError(f"answers names {some(identifying)}, which could identify people. Leave it out.")
    invitations = pd.concat([strata, lists.outcomes(books).drop(columns=["sent", "date", "paid"])], axis=1)
    invitations = invitations.assign(base_weight=base_weights(books))
    kept = shown[list(dict.fromkeys(["weight", *wanted]))].set_axis(sample.rows)
    invitations = invitations.join(kept.rename(columns={name: f"{name}_answer" for name in invitations}))
    # The frame's order, like the seed, would let someone with the same voter file work out who is who.
    invitations = invitations.iloc[np.argsort(np.random.default_rng().random(len(invitations)))]
    invitations = invitations.sort_values(["wave", *strata, "offer", "status"], kind="stable")
    design = {"design": books.design.to_json(), "policy": books.policy.to_json()}
    tables = {
        "invitations.csv": invitations,
        "strata.csv": status_of(books).strata[[*strata, "share", "listed", "invited", "completes"]],
    }
    with writing_whole(target) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("README.txt", ARCHIVE_GUIDE.format(version=__version__))
        archive.writestr("design.json", json.dumps(design, indent=1))
        for name, table in tables.items():
            with archive.open(name, "w", force_zip64=True) as member:
                write_csv(table.reset_index(drop=True), member, for_excel=False)
    return str(target)

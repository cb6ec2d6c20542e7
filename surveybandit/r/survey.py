"""What R's ``survey`` package needs to repeat a study's estimates."""

from typing import Any

from ..tables.values import as_outcomes, looks_numeric


def design_parts(study: Any, targets: Any, bounds: Any, recode: Any) -> dict[str, Any]:
    """The completes, their base and final weights, and each person's level in each margin that was calibrated."""
    sample = study._sample(targets, bounds, recode)
    table, calibration = sample.table.copy(), sample.calibration
    labels = {"id", "offer", *study.design._strata()}
    for name, column in table.items():
        # Files are read as text, and ``estimate`` takes the mean of text that spells numbers. Postcodes stay text.
        if name in labels or column.dtype != "str" or column.str.match(r"0\d").any():
            continue
        if looks_numeric(column) or column.dropna().str.lower().isin(["true", "false"]).all():
            table[name] = as_outcomes(column, name)
    return {"table": table, "base": calibration.base, "weights": calibration.weights, "codes": calibration.codes}

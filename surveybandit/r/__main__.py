"""``python -m surveybandit.r script.R``: run an R script that uses the ``sb_`` functions."""

import argparse
from pathlib import Path

from ..errors import InputError
from .bridge import run

parser = argparse.ArgumentParser(prog="python -m surveybandit.r", description="Run an R script with surveybandit.")
parser.add_argument("script", type=Path)
try:
    run(parser.parse_args().script, echo=True, convert=False)
except (InputError, ImportError, RuntimeError) as error:
    parser.exit(1, f"{error}\n")

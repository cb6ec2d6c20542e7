"""Writes the R package's wrappers, help pages and NAMESPACE from the Python signatures and docstrings.

Run ``python -m rbridge.tools.generate`` after changing a public name, argument, docstring or dependency.
"""

import re
import tomllib
from itertools import groupby
from pathlib import Path

from surveybandit.r.names import Twin, twins

from .help_pages import NOTICE, help_page
from .wrappers import call_lines, signatures, wrapper

PACKAGE = Path(__file__).parents[1]
HAND_WRITTEN = r"""export(sb_as_svydesign)
S3method(sb_response_rates, sb_receipt)
S3method(format, sb_object)
S3method(print, sb_object)
S3method(summary, sb_object)
S3method(plot, sb_object)
S3method("$", sb_job)
S3method("[[", sb_job)
S3method("$<-", sb_job)
S3method("$<-", sb_declaration)
S3method("[[<-", sb_declaration)
S3method("[<-", sb_declaration)"""


def examples() -> dict[str, str]:
    """The sections of examples.R. A line ``#: a b`` starts the example of a and b, and ``#+ a`` includes that of a."""
    _, *parts = re.split(r"^#: (.+)\n", (PACKAGE / "tools" / "examples.R").read_text("utf-8"), flags=re.M)
    found: dict[str, str] = {}

    def included(line: re.Match[str]) -> str:
        return found[line[1]]

    for names, code in zip(parts[::2], parts[1::2], strict=True):
        whole = re.sub(r"^#\+ (.+)$", included, code.strip(), flags=re.M)
        found |= dict.fromkeys(names.split(), whole)
    return found


def requirements() -> str:
    project = tomllib.loads((PACKAGE.parent / "pyproject.toml").read_text("utf-8"))["project"]
    listed = call_lines("python_requirements <- c(", [f'"{name}"' for name in project["dependencies"]], ")", "")
    return f'# {NOTICE}\n\noldest_python <- "{project["requires-python"].removeprefix(">=")}"\n\n{listed}\n'


def generated() -> dict[Path, str]:
    """Each generated file's text."""
    groups: dict[str, list[Twin]] = {name: list(group) for name, group in groupby(twins(), lambda twin: twin.r_name)}
    code = examples()
    if lacking := groups.keys() - code.keys():
        raise SystemExit(f"Add an example to rbridge/tools/examples.R for: {', '.join(sorted(lacking))}")
    namespace = [f"export({name})" for name in groups]
    for name, group in groups.items():
        methods = [each.method for each in signatures(group) if each.method]
        namespace += [f"S3method({name}, {method})" for method in dict.fromkeys(methods and [*methods, "default"])]
    files = {
        "NAMESPACE": "\n".join([f"# {NOTICE}", *namespace, HAND_WRITTEN, ""]),
        "R/wrappers.R": "\n\n".join([f"# {NOTICE}", *map(wrapper, groups.values())]) + "\n",
        "R/requirements.R": requirements(),
    }
    files |= {f"man/{name}.Rd": help_page(group, code[name]) for name, group in groups.items()}
    return {PACKAGE / name: text for name, text in files.items()}


def on_disk() -> dict[Path, str]:
    """The files that an earlier run wrote."""
    paths = [PACKAGE / "NAMESPACE", *PACKAGE.glob("R/*.R"), *PACKAGE.glob("man/*.Rd")]
    texts = {path: path.read_text("utf-8") for path in paths if path.exists()}
    return {path: text for path, text in texts.items() if NOTICE in text}


if __name__ == "__main__":
    fresh = generated()
    for stale in on_disk().keys() - fresh.keys():
        stale.unlink()
    for path, text in fresh.items():
        path.write_text(text, "utf-8", newline="\n")

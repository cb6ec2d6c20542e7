import ast
from pathlib import Path

import pytest

from docs import api

PACKAGE = Path(__file__).parents[1] / "surveybandit"
LAYERS = "errors checks money kernels tables design policies waves linear analysis files report field simulation r"
MODULES = [
    path
    for path in sorted(PACKAGE.rglob("*.py"))
    if path.relative_to(PACKAGE).parts[0].removesuffix(".py") in LAYERS.split()
]


def imports(path):
    """The top-level modules of this package, and the other packages, that a file imports."""
    parts = path.relative_to(PACKAGE).with_suffix("").parts
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            inside = parts[: -node.level] if node.level else ()
            yield from ([*inside, *(node.module or alias.name).split(".")][0] for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)


def test_imports_point_one_way():
    order = LAYERS.split()
    upward = {
        (str(path.relative_to(PACKAGE)), name)
        for path in MODULES
        for name in imports(path)
        if name in order[order.index(path.relative_to(PACKAGE).parts[0].removesuffix(".py")) + 1 :]
    }
    assert not upward


@pytest.mark.parametrize("library", ["pandas", "pyarrow", "scipy"])
def test_kernels_take_arrays_only(library):
    assert not [path.name for path in (PACKAGE / "kernels").glob("*.py") if library in imports(path)]


def test_the_api_reference_is_current():
    assert api.PAGE.read_text("utf-8") == api.page(), "Run: python -m docs.api"

import inspect
import json
import re
from pathlib import Path

import pytest

import surveybandit as sb
from rbridge.tools import generate
from surveybandit.r.spelling import code_in_r, message_in_r

PACKAGE = Path(__file__).parents[2] / "rbridge"


def test_generated_files_are_current():
    fresh, kept = generate.generated(), generate.on_disk()
    stale = sorted(path.name for path in fresh.keys() | kept.keys() if fresh.get(path) != kept.get(path))
    assert not stale, "Run: python -m rbridge.tools.generate"


def test_versions_agree():
    assert f"\nVersion: {sb.__version__}\n" in (PACKAGE / "DESCRIPTION").read_text()


def public_calls():
    """Listed here without the generator's help, so that it cannot hide an omission."""
    for name in sb.__all__:
        thing = getattr(sb, name)
        if inspect.isclass(thing) and issubclass(thing, Exception):
            continue
        if not hasattr(thing, "create"):
            yield [name], thing
        for method, function in inspect.getmembers(thing, inspect.isroutine) if inspect.isclass(thing) else ():
            if callable(function) and not method.startswith("_"):
                yield [name + method] if inspect.ismethod(function) else [method, f"{method}.sb{name}"], function


def test_every_public_name_and_argument_has_a_twin(installed, run):
    code = """space <- asNamespace("surveybandit")
    known <- c(getNamespaceExports(space), getNamespaceInfo(space, "S3methods")[, 3])
    cat(jsonlite::toJSON(lapply(mget(known, space), function(f) as.character(names(formals(f))))))"""
    formals = {name.replace("_", "")[2:]: found for name, found in json.loads(run("Rscript", "-e", code)).items()}
    for spellings, function in public_calls():
        keys = [key for name in spellings if (key := name.replace("_", "").lower()) in formals]
        assert keys, f"{spellings[0]} has no R twin"
        offered = formals.get(f"{keys[0]}.default", []) + formals[keys[-1]]
        for name, parameter in inspect.signature(function).parameters.items():
            assert name == "self" or ("..." if parameter.kind is parameter.VAR_POSITIONAL else name) in offered, keys


def test_help_pages_have_no_python_in_them():
    python = re.compile(
        r"``|\b(None|True|False|dict|dictionary|NumPy|Matplotlib|DataFrame)\b(?! (of|is|are) )|\\code\{[\[{]"
    )
    assert not [
        (path.name, found[0]) for path in PACKAGE.glob("man/*.Rd") if (found := python.search(path.read_text()))
    ]


@pytest.mark.parametrize(
    ("python", "r"),
    [
        ('{"sex": {"M": "male"}, "18-39": [1.0, None]}', 'list(sex = list(M = "male"), "18-39" = c(1, NULL))'),
        ("LinUCB(alpha=0.5)", "sb_lin_ucb(alpha = 0.5)"),
        ("use_costs=False", "use_costs = FALSE"),
        ("B - A", "B - A"),
    ],
)
def test_code_is_respelled(python, r):
    assert code_in_r(python) == r


def test_messages_keep_the_users_own_values():
    message = "Found 'None' and 'Kube()', not None. Open it with Study.open."
    assert message_in_r(message) == "Found 'None' and 'Kube()', not NULL. Open it with sb_study_open()."

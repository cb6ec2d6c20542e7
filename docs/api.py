"""Writes api.md from the docstrings: ``python -m docs.api``."""

import inspect
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_type_hints

import surveybandit as sb

PAGE = Path(__file__).with_suffix(".md")
SECTIONS = {
    "Designing": ("design",),
    "Policies": ("policies",),
    "Simulating": ("simulation", "linear"),
    "In the field": ("field",),
    "Analysis": ("analysis",),
    "Files": ("files", "tables"),
    "Errors": ("errors",),
}
HEAD = """# API reference

Made from the docstrings by `python -m docs.api`. Wherever a table goes in, the path of a file does too.
In R, each name is `sb_` and its snake case, with the object first; see [R](r.md).
"""


def call(name: str, thing: Any) -> str:
    shown = inspect.signature(thing)
    plain = [p.replace(annotation=p.empty) for p in shown.parameters.values() if p.name != "self"]
    return f"`{name}{shown.replace(parameters=plain, return_annotation=shown.empty)}`"


def prose(thing: Any) -> str:
    """A docstring as Markdown, with its Args and Attributes as lists."""
    blocks = []
    for block in (inspect.getdoc(thing) or "").replace("``", "`").split("\n\n"):
        heading, _, rest = block.partition("\n")
        if heading in ("Args:", "Attributes:"):
            block = re.sub(r"(?m)^    (\w+):", r"- `\1`:", re.sub(r"\n {8,}", " ", rest))
        elif heading == "Returns:":
            block = f"Returns: {' '.join(rest.split())}"
        blocks.append(block)
    return "\n\n".join(blocks)


def entry(name: str, thing: Any, seen: set[Any]) -> Iterator[str]:
    """A name, its methods, and the kinds of result that they return."""
    seen.add(thing)
    made_directly = name in sb.__all__ and not hasattr(thing, "create") and "errors" not in thing.__module__
    yield from (f"### {name}", *([call(name, thing)] if made_directly else []), prose(thing))
    functions = [] if inspect.isclass(thing) else [thing]
    for base in thing.__mro__ if inspect.isclass(thing) else ():
        for member in vars(base) if base.__module__.startswith("surveybandit") else ():
            method = getattr(thing, member, None)
            public = not member.startswith("_") and not member.endswith("_json")
            if public and (inspect.isfunction(method) or inspect.ismethod(method)) and method not in functions:
                functions.append(method)
                yield from (f"#### {call(f'{name}.{member}', method)}", prose(method))
    for function in functions:
        result = get_type_hints(function, localns={"Figure": Any}).get("return")
        if getattr(result, "__module__", "").startswith("surveybandit") and result not in seen:
            yield from entry(result.__name__, result, seen)


def page() -> str:
    things = {name: getattr(sb, name) for name in sorted(sb.__all__, key=str.lower)}
    parts, seen = [HEAD.strip()], set(things.values())
    for title, packages in SECTIONS.items():
        parts.append(f"## {title}")
        for name, thing in things.items():
            if thing.__module__.split(".")[1] in packages:
                parts += entry(name, thing, seen)
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")

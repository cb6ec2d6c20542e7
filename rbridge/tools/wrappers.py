"""The R code of each twin."""

import inspect
from typing import NamedTuple

from surveybandit.r.names import Twin, r_name
from surveybandit.r.spelling import code_in_r


class Signature(NamedTuple):
    """One R function. ``method`` is the class that it is an S3 method for, if any."""

    twin: Twin | None
    method: str | None
    formals: list[str]


def noun(kind: type) -> str:
    return r_name(kind.__name__).removeprefix("sb_").replace("_", " ")


def with_article(kind: type) -> str:
    words = noun(kind)
    return words if words.endswith("s") else f"{'an' if words[0] in 'aeiou' else 'a'} {words}"


def subject(kind: type) -> str:
    """What to call the first argument."""
    return noun(kind).split()[-1]


def formal_name(parameter: inspect.Parameter) -> str:
    return "..." if parameter.kind is parameter.VAR_POSITIONAL else parameter.name


def _formals(twin: Twin) -> list[str]:
    return [
        formal_name(each) if each.default is each.empty else f"{each.name} = {code_in_r(repr(each.default))}"
        for each in twin.parameters
    ]


def _arguments(twin: Twin) -> list[str]:
    names = map(formal_name, twin.parameters)
    return ["`...` = unname(list(...))" if name == "..." else f"{name} = {name}" for name in names]


def signatures(group: list[Twin]) -> list[Signature]:
    """A plain function; or, where several classes share the name, a generic and its methods."""
    first = group[0]
    if len(group) == 1:
        return [Signature(first, None, [*([subject(first.owner)] if first.owner else []), *_formals(first)])]
    found = [Signature(None, None, ["x", "..."] if first.owner else ["..."])]
    for twin in group:
        method, leading = (r_name(twin.owner.__name__), ["x"]) if twin.owner else ("default", [])
        found.append(Signature(twin, method, [*leading, *_formals(twin), "..."]))
    return found


def call_lines(opening: str, items: list[str], closing: str, indent: str = "  ", width: int = 100) -> str:
    """A call on one line if it fits, or else with its items filled into indented lines."""
    if len(single := f"{indent}{opening}{', '.join(items)}{closing}") <= width:
        return single
    lines = [""]
    for item in items:
        if lines[-1] and len(f"{indent}  {lines[-1]} {item},") > width:
            lines.append("")
        lines[-1] += f" {item},"
    body = "\n".join(f"{indent} {line}" for line in lines).removesuffix(",")
    return f"{indent}{opening}\n{body}\n{indent}{closing}"


def _body(each: Signature, name: str) -> str:
    twin, method = each.twin, name.removeprefix("sb_")
    if twin is None:
        return f'  UseMethod("{name}")'
    if twin.owner is None:
        body = call_lines(f'call_python("{twin.target}", list(', _arguments(twin), "))")
        if each.method:
            return f'  refuse_dots("{method}", ...)\n{body}'
        writes = twin.target.startswith("write_")
        return call_lines(f'invisible(call_python("{twin.target}", list(', _arguments(twin), ")))") if writes else body
    if each.method:
        return f'  refuse_dots("{method}", ...)\n' + call_lines(
            f'call_method("{method}", x, list(', _arguments(twin), "))"
        )
    first = subject(twin.owner)
    check = f'  {first} <- checked({first}, "{r_name(twin.owner.__name__)}", "{with_article(twin.owner)}")'
    return f"{check}\n" + call_lines(f'call_method("{method}", {first}, list(', _arguments(twin), "))")


def either(words: list[str]) -> str:
    return " or ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def kinds_of(group: list[Twin]) -> str:
    owners = [twin.owner for twin in group if twin.owner]
    return either(list(dict.fromkeys("a policy" if hasattr(kind, "jobs") else with_article(kind) for kind in owners)))


def wrapper(group: list[Twin]) -> str:
    name, functions = group[0].r_name, []
    for each in signatures(group):
        opening = f"{name}{f'.{each.method}' if each.method else ''} <- function("
        functions.append(f"{call_lines(opening, each.formals, ') {', '')}\n{_body(each, name)}\n}}")
    if len(group) > 1 and group[0].owner:
        kinds = kinds_of(group) if len(kinds_of(group)) < 80 else f"one of the objects listed in ?{name}"
        refusal = call_lines("call_default(", [f'"{name}"', "x", f'"{kinds}"', "..."], ")")
        functions.append(f"{name}.default <- function(x, ...) {{\n{refusal}\n}}")
    return "\n\n".join(functions)

"""Each twin's help page, in R's Rd format and R's spelling."""

import inspect
import re
import textwrap
from functools import cache
from typing import NamedTuple

from surveybandit.r.names import Twin, classes, package, r_name, twins
from surveybandit.r.spelling import code_in_r

from .wrappers import call_lines, formal_name, kinds_of, signatures, subject, with_article

NOTICE = "Written by rbridge/tools/generate.py from the Python package. Do not edit."
# Names of functions that are also names of columns. They mean the function only after "in" or "from".
AMBIGUOUS = {"estimate", "status", "rate", "random", "costs", "design", "targets", "batches", "oracle", "history"}
PHRASES = {
    r"\s*In Python it can also be": " It can also be",
    r"\b([Aa]) dict(?:ionary)?(?: by (?:label|name))?\b": r"\1 named list",
    r"function of a NumPy ``Generator`` that": "function of no arguments (or of a seed) that",
    r"A ``concurrent.futures`` executor.*": "Only for Python objects; in R, use ``threads``.",
    r"\bTrue (to|for)\b": r"``True`` \1",
    r"\bfalse for none": "``False`` for none",
    r"with the methods": "for the functions",
}
TITLES = {
    "sb_budget_for": "Find the budget that a goal needs",
    "sb_estimate": "Estimate from a study or an experiment",
    "sb_experiment_open": "Open an experiment's file",
    "sb_selector_open": "Open a selector's file",
    "sb_study_open": "Open a study's file",
    "sb_paper_world": "A simulated world of offers, as in Lal (2022)",
    "sb_two_group_world": "A simulated world of two groups, as in Lal (2022)",
    "sb_profiles": "Draw profiles of a factorial or conjoint design",
    "sb_response_rates": "AAPOR response rates",
    "sb_plot": "Plot a study, an experiment, a selector or a simulation",
    "sb_record": "Record outcomes",
    "sb_status": "Where a study or an experiment stands",
    "sb_summary": "Summarise a simulation or a backtest",
    "sb_to_json": "A design, costs, targets or a policy as plain data",
}
SEED = "By default it is drawn from R's generator, so ``set.seed()`` fixes it."


class Docstring(NamedTuple):
    prose: str
    arguments: dict[str, str]
    attributes: dict[str, str]
    returns: str


def parse(thing: object) -> Docstring:
    prose, *parts = re.split(r"^(Args|Attributes|Returns):\n", inspect.getdoc(thing) or "", flags=re.M)
    sections = {name: textwrap.dedent(text) for name, text in zip(parts[::2], parts[1::2], strict=True)}

    def items(name: str) -> dict[str, str]:
        return dict(re.findall(r"^\*?(\w+): (.*(?:\n +.*)*)", sections.get(name, ""), flags=re.M))

    return Docstring(prose.strip(), items("Args"), items("Attributes"), sections.get("Returns", "").strip())


def _escape(text: str) -> str:
    return re.sub(r"([\\%])", r"\\\1", text)


@cache
def _functions() -> set[str]:
    return {twin.r_name for twin in twins()}


def _code(code: str, before: str, twin: Twin) -> str:
    name = code.removesuffix("()")
    if name in ("create", "open"):
        owner = twin.owner or getattr(twin.function, "__self__", twin.function)
        name = f"{owner.__name__}.{name}"
    elif name.partition(".")[0] in classes() and r_name(name) not in _functions():
        if "." not in name:
            return name.lower()
        name = name.partition(".")[2]
    pointed_at = before.endswith(("in ", "from ")) or code.endswith("()") or name[0].isupper()
    own = name in (each.name for each in twin.parameters)
    if r_name(name) in _functions() and (pointed_at or not (own or name in AMBIGUOUS)):
        return rf"\code{{\link[={r_name(name)}]{{{r_name(name)}()}}}}"
    return rf"\code{{{_escape(code_in_r(code))}}}"


def rd(text: str, twin: Twin) -> str:
    """Docstring text as Rd."""
    paragraphs = []
    for paragraph in text.split("\n\n"):
        paragraph = " ".join(paragraph.split())
        for python, r in PHRASES.items():
            paragraph = re.sub(python, r, paragraph)
        pieces = paragraph.split("``")
        pieces[1::2] = [_code(code, before, twin) for before, code in zip(pieces[::2], pieces[1::2], strict=False)]
        pieces[::2] = map(_escape, pieces[::2])
        paragraphs.append("".join(pieces))
    return "\n\n".join(paragraphs)


def _sentences(text: str) -> list[str]:
    return re.split(r"(?<!\bal\.)(?<=\.) (?=[A-Z`])", " ".join(text.split()))


def _argument(name: str, twin: Twin) -> str:
    """From the docstring's list of arguments, or else the sentences that mention it."""
    doc = parse(twin.function)
    text = doc.arguments.get(name) or " ".join(s for s in _sentences(doc.prose) if re.search(f"``{name}(``|=)", s))
    if twin.target.endswith(".from_json"):
        text = "What ``to_json`` returned."
    if name == "seed":
        text = " ".join([*(s for s in _sentences(text) if "fresh" not in s), SEED])
    if name == "path" and twin.target == ".plot":
        text = 'A file to save the plot in, such as ``"plot.png"``, in place of drawing it.'
    return rd(text or {"path": "The file."}.get(name, "As described above."), twin)


def _value(twin: Twin) -> str:
    doc, returned = parse(twin.function), inspect.signature(twin.function).return_annotation
    if twin.target == ".plot":
        return "The first argument, invisibly. The plot is drawn on the current graphics device, or saved."
    maker = getattr(twin.function, "__self__", twin.function)
    kind = maker if isinstance(maker, type) else returned
    if kind is None:
        return "The first argument, invisibly, so that a pipe can go on."
    if hasattr(kind, "_fields"):
        return f"A list. {rd(parse(kind).prose, twin)}"
    if kind not in classes().values():
        plain = {"DataFrame": "A data frame.", "str": "A character string.", "int": "A number."}
        return rd(
            doc.returns or plain.get(getattr(kind, "__name__", ""), "A list or vector, as described above."), twin
        )
    text = rf"{rd(doc.returns, twin)} An object of class \code{{{r_name(kind.__name__)}}}.".strip()
    about = parse(kind)
    if about.attributes:
        listed = "\n".join(
            rf"\item{{\code{{{name}}}}}{{{rd(words, twin)}}}" for name, words in about.attributes.items()
        )
        return f"{text} It is a list of:\n\\describe{{\n{listed}\n}}"
    return text if kind.__name__ in package.__all__ else f"{text} {rd(about.prose, twin)}"


def _by_class(texts: list[tuple[Twin, str]]) -> str:
    """One text where all the classes agree, or else each under its classes' names."""
    sharing: dict[str, list[Twin]] = {}
    for twin, text in texts:
        sharing.setdefault(text, []).append(twin)
    if len(sharing) == 1:
        return texts[0][1]
    labelled = ((kinds_of(group) or "data collected elsewhere", text) for text, group in sharing.items())
    return "\n\n".join(rf"\strong{{For {kinds}.}} {text}" for kinds, text in labelled)


def _title(twin: Twin) -> str:
    first = re.split(r"[:;]|, and save| \(", _sentences(parse(twin.function).prose)[0])[0]
    if hasattr(twin.function, "jobs"):
        return f"The {twin.target} policy"
    if first.startswith("A row"):
        return f"The {twin.target.lstrip('.')} of {with_article(twin.owner)}" if twin.owner else first
    return TITLES.get(twin.r_name) or _escape(first.removesuffix(".").replace("``", ""))


def help_page(group: list[Twin], example: str) -> str:
    name, owner = group[0].r_name, group[0].owner
    aliases, usage = [name], []
    for each in signatures(group):
        aliases += [f"{name}.{each.method}"] if each.method else []
        opening = rf"\method{{{name}}}{{{each.method}}}(" if each.method else f"{name}("
        usage.append(call_lines(opening, [_escape(formal) for formal in each.formals], ")", "", width=80))

    arguments = {}
    if kinds := kinds_of(group):
        arguments["x" if len(group) > 1 else subject(owner)] = f"{kinds[0].upper()}{kinds[1:]}."
    described: dict[str, list[tuple[Twin, str]]] = {}
    for twin in group:
        for parameter in twin.parameters:
            described.setdefault(formal_name(parameter), []).append((twin, _argument(parameter.name, twin)))
    arguments |= {argument: _by_class(texts) for argument, texts in described.items()}
    if len(group) > 1:
        arguments["..."] = "The arguments shown for each class. Any other is an error."

    sections = {
        "name": name,
        "title": _title(group[0]),
        "description": _by_class([(twin, rd(parse(twin.function).prose, twin)) for twin in group]),
        "usage": "\n\n".join(usage),
        "arguments": "\n".join(rf"\item{{{argument}}}{{{text}}}" for argument, text in arguments.items()),
        "value": _by_class([(twin, _value(twin)) for twin in group]),
        "examples": _escape(example),
    }
    blocks = [
        f"\\{key}{{{text}}}" if key in ("name", "title") else f"\\{key}{{\n{text}\n}}"
        for key, text in sections.items()
        if text
    ]
    return "\n".join([f"% {NOTICE}", blocks[0], *(rf"\alias{{{alias}}}" for alias in aliases), *blocks[1:], ""])

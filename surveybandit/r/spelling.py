"""Python's spelling of code, in messages and help pages, as an R user would type it."""

import ast
import json
import re

from .names import package, r_name

_CONSTANTS = {"None": "NULL", "True": "TRUE", "False": "FALSE"}
_QUOTED = r"(?<!\w)'[^']*'" + r'|"[^"]*"'
_BRACKETS = r"(?<![\w\]])\[[^\[\]]*\]|\{(?:[^{}]|\{[^{}]*\})*\}"
_CALLS = r"\b[A-Z]\w+\.[a-z_]+\b(?:\(\))?|\b\w+\((?:[^()]|\([^()]*\))*\)"
_CODE = re.compile(rf"{_QUOTED}|{_BRACKETS}|{_CALLS}|\b(?:None|True|False)\b(?! of)")


def code_in_r(code: str) -> str:
    """A Python expression in R. Anything else is returned as it is."""
    try:
        return _spell(ast.parse(code, mode="eval").body)
    except (SyntaxError, ValueError):
        setting = re.fullmatch(r"(\w+)=(.+)", code)
        return f"{setting[1]} = {code_in_r(setting[2])}" if setting else code


def message_in_r(message: str) -> str:
    """A message with its code in R. Quoted values are the user's own, and stay as they are."""

    def respell(found: re.Match[str]) -> str:
        code = found[0]
        ours = re.split(r"[.(]", code)[0] in package.__all__
        return code_in_r(code) if ours or code in _CONSTANTS or code[0] in "[{" else code

    return re.sub(r"\ba dict(ionary)?\b", "a named list", _CODE.sub(respell, message))


def _spell(node: ast.expr) -> str:
    match node:
        case ast.Constant(str(text)):
            return json.dumps(text, ensure_ascii=False)
        case ast.Constant(float(number)) if number.is_integer() and abs(number) < 1e15:
            return str(int(number))
        case ast.List(items) | ast.Tuple(items):
            flat = items and not any(isinstance(item, ast.List | ast.Tuple | ast.Dict | ast.Call) for item in items)
            return f"{'c' if flat else 'list'}({', '.join(map(_spell, items))})"
        case ast.Dict(keys, values):
            pairs = (f"{_key(key)} = {_spell(value)}" for key, value in zip(keys, values, strict=True))
            return f"list({', '.join(pairs)})"
        case ast.Set([item]):
            return f"list({_spell(item)})"
        case ast.Call(function, positional, keywords):
            arguments = [*map(_spell, positional), *(f"{word.arg} = {_spell(word.value)}" for word in keywords)]
            return f"{_spell(function).removesuffix('()')}({', '.join(arguments)})"
        case ast.Attribute(ast.Name(owner), method) if owner in package.__all__:
            return r_name(f"{owner}.{method}" if method in ("create", "open") or "from_" in method else method) + "()"
        case ast.Name(name) if name in package.__all__:
            return r_name(name) + "()"
        case ast.Constant() | ast.Name() | ast.UnaryOp():
            text = ast.unparse(node)
            return _CONSTANTS.get(text, text)
    raise ValueError("R has no such expression.")


def _key(node: ast.expr | None) -> str:
    text = "..." if node is None else _spell(node)
    return text[1:-1] if re.fullmatch(r'"[A-Za-z]\w*"', text) else text

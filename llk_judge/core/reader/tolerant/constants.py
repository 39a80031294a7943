"""The named numbers in source code, such as `#define ROWS (N + 2)`, and sums made of them."""

from __future__ import annotations

import ast
import operator
import re
from collections.abc import Iterable, Mapping

_FORMULA = r"[\w\s()+*/-]{1,40}"  # 4, or (N + 2)
_DEFINE = rf"\s*#\s*define\s+(\w+)\s({_FORMULA})"  # #define ROWS 4
_ASSIGNMENT = rf"\b(\w+)\s*=({_FORMULA})(?:[,;]|$)"  # const int ROWS = 4;
_OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.floordiv,  # as C divides whole numbers
}


def constants_in(lines: Iterable[str]) -> dict[str, int]:
    """Return the value of each name that some lines define. A later one may use an earlier one."""
    constants: dict[str, int] = {}
    for line in lines:
        define = re.fullmatch(_DEFINE, line)
        definitions = [define.groups()] if define else re.findall(_ASSIGNMENT, line)
        for name, formula in definitions:
            value = value_of(formula, constants)
            if value is not None:
                constants[name] = value
    return constants


def value_of(formula: str, constants: Mapping[str, int]) -> int | None:
    """Work out a formula such as `4` or `(N+2)*2`, or return None if that cannot be done."""
    if not re.fullmatch(_FORMULA, formula):
        return None
    try:
        value = _worked_out(ast.parse(formula.strip(), mode="eval").body, constants)
    except (SyntaxError, KeyError, ValueError, ZeroDivisionError):
        return None
    return value if 0 <= value < 10**9 else None


def _worked_out(node: ast.expr, constants: Mapping[str, int]) -> int:
    """Return the value of a parsed formula. Nothing in it is run. Raises if it is no arithmetic."""
    if isinstance(node, ast.Constant) and type(node.value) is int:
        return node.value
    if isinstance(node, ast.Name):
        return constants[node.id]
    if isinstance(node, ast.BinOp):
        left, right = _worked_out(node.left, constants), _worked_out(node.right, constants)
        return int(_OPERATORS[type(node.op)](left, right))
    raise ValueError

"""Arithmetic on columns, such as `post_x + jitter_x`. Formulas are interpreted, never executed."""

import ast
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from typing import Any

# By name, so that checking a config does not have to import NumPy.
OPERATORS = {
    ast.Add: "add",
    ast.Sub: "subtract",
    ast.Mult: "multiply",
    ast.Div: "divide",
    ast.Mod: "mod",
    ast.Pow: "power",
    ast.USub: "negative",
    ast.Lt: "less",
    ast.LtE: "less_equal",
    ast.Gt: "greater",
    ast.GtE: "greater_equal",
    ast.Eq: "equal",
    ast.NotEq: "not_equal",
    ast.And: "logical_and",
    ast.Or: "logical_or",
}
FUNCTIONS = ("abs", "sign", "sqrt", "floor", "sin", "cos")
SYNTAX = (
    f"A formula has column names, numbers, + - * / % **, comparisons, and, or, and the functions "
    f"{', '.join(FUNCTIONS)}. Put a name with spaces in `backticks`."
)


@dataclass(frozen=True)
class Match:
    """Whether a column holds this text."""

    column: str
    text: str


# A column's name, a number, a match, or an operation followed by its operands.
Formula = str | float | Match | tuple[Any, ...]


def parse(text: str) -> Formula | None:
    """The formula that `text` spells, or None where it spells none."""
    source = re.sub(r"`([^`]*)`", lambda name: f"column[{name[1]!r}]", text.strip())
    try:
        return _translate(ast.parse(source, mode="eval").body)
    except SyntaxError, ValueError, RecursionError, OverflowError:
        return None


def _translate(node: ast.expr) -> Formula:
    match node:
        case ast.Name() | ast.Attribute():
            return ast.unparse(node)
        case ast.Subscript(ast.Name("column"), ast.Constant(str(name))):
            return name
        case ast.Constant(int(number) | float(number)):
            return float(number)
        case ast.UnaryOp(op, operand) if type(op) in OPERATORS:
            return OPERATORS[type(op)], _translate(operand)
        case ast.BinOp(left, op, right) if type(op) in OPERATORS:
            return OPERATORS[type(op)], _translate(left), _translate(right)
        case ast.Compare(left, [ast.Eq() | ast.NotEq() as op], [ast.Constant(str(text))]):
            return OPERATORS[type(op)], Match(str(_translate(left)), text), 1.0
        case ast.Compare(left, [op], [right]) if type(op) in OPERATORS:
            return OPERATORS[type(op)], _translate(left), _translate(right)
        case ast.BoolOp(op, values):
            return reduce(lambda a, b: (OPERATORS[type(op)], a, b), map(_translate, values))
        case ast.Call(ast.Name(function), [operand], []) if function in FUNCTIONS:
            angle = function in ("sin", "cos")
            return function, ("radians", _translate(operand)) if angle else _translate(operand)
    raise ValueError


def is_test(formula: Formula | None) -> bool:
    """Whether a formula gives yes or no, not a number."""
    return isinstance(formula, tuple) and bool(re.match("less|greater|.*equal|logical", formula[0]))


def column_names(formula: Formula | None) -> list[str]:
    if isinstance(formula, tuple):
        return [name for operand in formula[1:] for name in column_names(operand)]
    if isinstance(formula, Match):
        return [formula.column]
    return [formula] if isinstance(formula, str) else []


def evaluate(formula: Formula, column: Callable[[str | Match], Any]) -> Any:
    import numpy as np

    if isinstance(formula, tuple):
        with np.errstate(all="ignore"):
            operands = (evaluate(operand, column) for operand in formula[1:])
            return getattr(np, formula[0])(*operands) + 0.0
    return formula if isinstance(formula, float) else column(formula)

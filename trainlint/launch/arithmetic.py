"""The shell's arithmetic, as far as Python writes it alike."""

import ast
import operator
import re
from collections.abc import Callable

from .filters import UnknownError
from .variables import Variables

_LARGEST = 10**9
_OPERATORS: dict[type[ast.AST], Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: lambda left, right: int(left / right),
    ast.Mod: lambda left, right: left - int(left / right) * right,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


def calculate(text: str, variables: Variables) -> int:
    """Returns the value of `$(( text ))`."""
    if not re.fullmatch(r"[\w\s()*/%<>=!+-]{1,200}", text, re.ASCII) or re.search(r"\b[0-9]+[A-Za-z_]", text):
        raise UnknownError
    try:
        return _value(ast.parse(" ".join(text.split()), mode="eval").body, variables)
    except (SyntaxError, ZeroDivisionError) as error:
        raise UnknownError from error


def _value(node: ast.expr, variables: Variables) -> int:
    match node:
        case ast.Constant(int(number)) if number < _LARGEST:
            return number
        case ast.Name(name) if name in variables and re.fullmatch(r"0|[1-9][0-9]{0,8}", variables[name].text or ""):
            return variables[name].integer or 0
        case ast.BinOp(left, sign, right) | ast.Compare(left, [sign], [right]) if type(sign) in _OPERATORS:
            result = int(_OPERATORS[type(sign)](_value(left, variables), _value(right, variables)))
            if abs(result) < _LARGEST**2:
                return result
    raise UnknownError

"""Parses and type-checks an expression, as the API server does when a policy is created."""

import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from cel_expr_python import cel

from . import syntax
from .library import OVERLOADS
from .standard import EXTENSIONS, call, environment, plain_environment
from .syntax import Call, Constant, ListOf, MapOf, Name, Node, Select
from .values import EvaluationError, Unknown, UnknownError

Type = cel.Type
DYN = cel.Type.DYN
MAX_LENGTH = 100_000
_READ_AT_ONCE = ("matches", "find", "findAll", "duration", "timestamp")
_ERROR = re.compile(r"ERROR: <input>:-?\d+:-?\d+: (.*?)(?: \(in container ''\))?(?: \[[A-Z_]+\])?$", re.MULTILINE)
_BEYOND_THE_CHECKER = re.compile(
    r"'_[<>]=?_' applied to '\((?:u?int|double), (?:u?int|double)\)'"
    r"|'string' applied to '\((?:IP|CIDR)\)'"
    r"|'(?:i|lastI)ndexOf' applied to '\(?(?:list|dyn)"
)
"""Overloads that Kubernetes adds to CEL's own functions."""


class Program(NamedTuple):
    tree: Node
    type: Type | None = None
    """None where the server's type checker knows more than ours."""
    mistake: str | None = None
    """Why the server refuses it."""

    def reads(self, name: str) -> bool:
        return any(isinstance(node, Name) and node.name == name for node in syntax.walk(self.tree))


class Compiler:
    """For the expressions of a policy, on a minor release of Kubernetes. `names` are what they may read."""

    def __init__(self, minor: int, names: Mapping[str, Type | None]) -> None:
        self.minor = minor
        self.names = names
        extensions = [name for name, since in EXTENSIONS.items() if since <= minor]
        variables = {name: kind or DYN for name, kind in names.items()}
        self._environment = environment(extensions, variables, _declarations(minor))

    def compile(self, text: str) -> Program:
        if len(text) > MAX_LENGTH:
            return _unreadable(f"an expression of more than {MAX_LENGTH:,} characters")
        try:
            tree = syntax.read(plain_environment().compile(text, disable_check=True).serialize())
        except RuntimeError as error:
            if re.search(
                "recursion (depth|limit)", str(error).partition("\n")[0]
            ):  # the server's parser goes deeper than ours
                return _unreadable("an expression that is nested too deeply")
            return Program(Constant(None), mistake=_first_error(error))
        nodes = list(syntax.walk(tree))
        if mistake := self._undeclared_variable(nodes) or _mixed_literal(nodes) or _bad_literal(nodes):
            return Program(tree, mistake=mistake)
        if any(isinstance(node, Select) and node.only_tests and _is_variable(node) for node in nodes):
            return Program(tree)  # to our checker, a variable is no field
        try:
            found = self._environment.compile(text).return_type()
        except RuntimeError as error:
            return Program(tree, mistake=None if _BEYOND_THE_CHECKER.search(str(error)) else _first_error(error))
        is_vague = found == DYN and any(self.names.get(_dotted(node), DYN) is None for node in nodes)
        return Program(tree, None if is_vague else found)

    def _undeclared_variable(self, nodes: list[Node]) -> str | None:
        names = (_dotted(node) for node in nodes if _is_variable(node) and "variables" in self.names)
        return next((f"{name} is not defined before it" for name in names if name not in self.names), None)


def _is_variable(node: Node) -> bool:
    return isinstance(node, Select) and isinstance(node.operand, Name) and node.operand.name == "variables"


def _dotted(node: Node) -> str:
    if isinstance(node, Select) and isinstance(node.operand, Name):
        return f"{node.operand.name}.{node.key}"
    return node.name if isinstance(node, Name) else ""


def _unreadable(what: str) -> Program:
    return Program(Constant(Unknown(what)))


def _first_error(error: RuntimeError) -> str:
    message = found[1] if (found := _ERROR.search(str(error))) else str(error)
    return re.sub(r" expecting \{.*", "", message).replace("Syntax error", "syntax error")


def _mixed_literal(nodes: list[Node]) -> str | None:
    exempt = {id(node.arguments[-1]) for node in nodes if isinstance(node, Call) and node.function == "format"}
    for node in nodes:
        groups = [node.items] if isinstance(node, ListOf) else node[:2] if isinstance(node, MapOf) else []
        for group in groups if id(node) not in exempt else ():
            if len({type(item.value) for item in group if isinstance(item, Constant)} - {type(None)}) > 1:
                return "a list or map mixes values of different types; wrap each in dyn()"
    return None


def _bad_literal(nodes: list[Node]) -> str | None:
    for node in nodes:
        if isinstance(node, Call) and node.function in _READ_AT_ONCE:
            is_regex = node.function not in ("duration", "timestamp")
            for literal in node.arguments[is_regex:][:1]:
                if isinstance(literal, Constant) and isinstance(text := literal.value, str):
                    try:
                        call("matches", ["", text]) if is_regex else call(node.function, [text])
                    except EvaluationError:
                        return f"{text!r} is not a {'regular expression' if is_regex else node.function}"
                    except UnknownError:
                        continue
    return None


@cache
def _declarations(minor: int) -> list[dict[str, object]]:
    declared = {
        name: [{"signature": one.signature, "return": one.result} for one in found if one.result and one.since <= minor]
        for name, found in OVERLOADS.items()
    }
    return [{"name": name, "overloads": overloads} for name, overloads in declared.items() if overloads]

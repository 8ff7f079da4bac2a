"""The expressions of a policy, compiled."""

import re
from functools import lru_cache
from typing import NamedTuple

from trainlint.source.field import Field

from ..cel.compiling import DYN, Compiler, Program, Type
from ..cel.evaluation import Variables
from . import AdmissionPolicy

_NAMES: dict[str, Type | None] = {
    "object": DYN,
    "oldObject": DYN,
    "request": None,
    "namespaceObject": None,
}
_AUTHORIZER = {
    "authorizer": Type.AbstractType("Authorizer"),
    "authorizer.requestResource": Type.AbstractType("ResourceCheck"),
}
_RESULTS = {"bool": Type.BOOL, "string": Type.STRING}


class Validation(NamedTuple):
    field: Field
    test: Program
    message: Program | None


class Programs:
    def __init__(self, policy: AdmissionPolicy) -> None:
        self.mistakes: list[tuple[Field, str]] = []
        """The expressions that the server refuses, and why."""
        self.variables = Variables()
        self._minor, spec = policy.release.minor, policy.spec
        names = _NAMES | ({"params": DYN} if spec["paramKind"] else {})
        self.conditions = [
            Validation(entry, self._compile(entry["expression"], names | _AUTHORIZER, "bool"), None)
            for entry in spec["matchConditions"]
        ]
        names["variables"] = DYN
        for entry in spec["variables"]:
            program = self._compile(entry["expression"], names | _AUTHORIZER)
            self.variables[name := entry["name"].string or ""] = program.tree
            if re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", name):
                names[f"variables.{name}"] = program.type if _is_plain(program.type) else DYN
        self.validations = [
            Validation(
                entry,
                self._compile(entry["expression"], names | _AUTHORIZER, "bool"),
                self._compile(message, names, "string") if (message := entry["messageExpression"]).value else None,
            )
            for entry in spec["validations"]
        ]
        for entry in spec["auditAnnotations"]:
            self._compile(entry["valueExpression"], names | _AUTHORIZER)

    def _compile(self, field: Field, names: dict[str, Type | None], result: str | None = None) -> Program:
        program = Compiler(self._minor, names).compile(field.string or "")
        mistake = program.mistake
        if result and program.type is not None and program.type != _RESULTS[result]:
            mistake = f"it must give a {result}, not {program.type.name().lower()}"
        if mistake:
            self.mistakes.append((field, mistake))
        return program


def _is_plain(kind: Type | None) -> bool:
    """The server forgets the type of a variable that holds an optional, a quantity or the like."""
    return kind is None or kind.name().isupper()


programs_of = lru_cache(maxsize=1024)(Programs)

"""A document against a JSON Schema, in our own words: one message for each mistake."""

from typing import Any, Literal, NamedTuple

import jsonschema_rs

from .field import Field
from .spelling import nearest


class Mistake(NamedTuple):
    kind: Literal["unknown", "missing", "type", "value"]
    field: Field
    message: str
    suggestion: str | None = None
    """The known key or value that was probably meant."""


class Schema:
    def __init__(self, schema: dict[str, Any]) -> None:
        self.schema = schema
        self._validator = jsonschema_rs.validator_for(schema)

    def mistakes(self, document: Field) -> list[Mistake]:
        if self._validator.is_valid(document.value):
            return []
        errors = self._validator.iter_errors(document.value)
        return [mistake for error in errors for mistake in self._explain(error, document.at(*error.instance_path))]

    def _explain(self, error: jsonschema_rs.ValidationError, field: Field) -> list[Mistake]:
        keyword = error.schema_path[-1]
        rule: Any = self.schema
        for step in error.schema_path[:-1]:
            rule = rule[step]
        if keyword == "additionalProperties":
            known = rule.get("properties", {})
            return [
                Mistake("unknown", entry, f"unknown key {key}", nearest(key, known))
                for key, entry in field.entries()
                if key not in known
            ]
        if keyword == "required":
            missing = [field[key] for key in rule["required"] if not field[key].exists]
            return [Mistake("missing", entry, f"{entry.key} is required") for entry in missing]
        return [Mistake("type" if keyword == "type" else "value", field, f"{field.dotted}: {error.message}")]

"""What a rule yields. It names fields; files and lines are worked out later."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Any, NamedTuple

from trainlint.source.field import Field
from trainlint.source.text import Span


class Severity(IntEnum):
    INFO = 1
    WARNING = 2
    ERROR = 3

    def __str__(self) -> str:
        return self.name.lower()


class Label(NamedTuple):
    place: Field | Span
    """A missing field is shown where it was removed, else at the nearest key around it."""
    text: str = ""
    on_key: bool = False


class SetValue(NamedTuple):
    """Also adds a field that is missing, with the maps around it."""

    field: Field
    value: Any


class Append(NamedTuple):
    """Adds an item to a list, which may be missing."""

    field: Field
    value: Any


class Remove(NamedTuple):
    field: Field


class Rename(NamedTuple):
    field: Field
    key: str


class Move(NamedTuple):
    field: Field
    to: Field


class ReplaceText(NamedTuple):
    """For what is no field, such as a comment."""

    span: Span
    text: str


class CreateFile(NamedTuple):
    name: str
    text: str


Edit = SetValue | Append | Remove | Rename | Move | ReplaceText | CreateFile


class Fix(NamedTuple):
    title: str
    edits: Sequence[Edit]
    safe: bool = False
    """Only if it cannot change what a working job does."""


class Finding(NamedTuple):
    message: str
    at: Label
    related: Sequence[Label] = ()
    fix: Fix | None = None
    severity: Severity | None = None
    """Where it differs from the rule's, as when the harm is sure only on some versions."""

    @classmethod
    def between(
        cls, message: str, *labels: Label, fix: Fix | None = None, severity: Severity | None = None
    ) -> "Finding":
        """For values that conflict: the caret is on the one that the outermost overlay wrote, else on the first."""
        at = max(labels, key=lambda label: label.place.origin.layer if isinstance(label.place, Field) else 0)
        return cls(message, at, [label for label in labels if label is not at], fix, severity)

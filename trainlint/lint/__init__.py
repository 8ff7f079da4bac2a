"""Runs rules over units. These names are all that a rule needs."""

from .finding import Append, CreateFile, Finding, Fix, Label, Move, Remove, Rename, ReplaceText, SetValue, Severity
from .rules import Option, rule

__all__ = [
    "Append",
    "CreateFile",
    "Finding",
    "Fix",
    "Label",
    "Move",
    "Option",
    "Remove",
    "Rename",
    "ReplaceText",
    "SetValue",
    "Severity",
    "rule",
]

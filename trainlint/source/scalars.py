"""The type that each reader gives to an unquoted scalar."""

import math
import re
from enum import Enum
from functools import lru_cache


class Dialect(Enum):
    KUBECTL = "kubectl"
    """Also Argo CD's directory mode, kustomization files and JSON patches."""
    KUSTOMIZE = "kustomize"
    """Resource files and merge patches that kustomize reads."""
    SPEC = "spec"
    """trainlint's own files: `on` and dates are text, as editors show them."""


_WORDS: dict[str, bool | None] = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
_KUBECTL_WORDS = {
    **dict.fromkeys(("y", "Y", "yes", "Yes", "YES", "on", "On", "ON"), True),
    **dict.fromkeys(("n", "N", "no", "No", "NO", "off", "Off", "OFF"), False),
}
_INTEGER = re.compile(r"[-+]?(?:0[xX][0-9a-fA-F]+|0[oO][0-7]+|0[bB][01]+|(0[0-7]+)|0|[1-9][0-9]{0,19})")
_FLOAT = re.compile(r"[-+]?(?:\.[0-9]+|[0-9]+(?:\.[0-9]*)?)(?:[eE][-+]?[0-9]+)?")
_DATE = re.compile(r"([0-9]{4})-([0-9]{1,2})-([0-9]{1,2})")

Scalar = str | int | float | bool | None


@lru_cache(maxsize=1 << 16)
def resolve(text: str, dialect: Dialect) -> Scalar:
    if text in _WORDS:
        return _WORDS[text]
    if dialect is Dialect.KUBECTL and text in _KUBECTL_WORDS:
        return _KUBECTL_WORDS[text]
    if text[0] not in "0123456789+-.":
        return text
    if dialect is Dialect.KUSTOMIZE and (date := _DATE.fullmatch(text)):
        return _timestamp(*map(int, date.groups())) or text
    number = _number(text.replace("_", ""))
    return text if number is None else number


def _number(digits: str) -> int | float | None:
    if integer := _INTEGER.fullmatch(digits):
        whole = int(digits, 8 if integer[1] else 0)
        if -(2**63) <= whole < 2**64:
            return whole
    if not _FLOAT.fullmatch(digits) or math.isinf(number := float(digits)):
        return None
    # Both tools go through JSON, where a whole float is written without its point.
    return int(number) if number.is_integer() and abs(number) < 2**63 else number


def _timestamp(year: int, month: int, day: int) -> str | None:
    from datetime import date

    try:
        return f"{date(year, month, day).isoformat()}T00:00:00Z"
    except ValueError:
        return None

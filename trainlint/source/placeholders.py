"""Text that another tool fills in later, so that its value is unknown here."""

import re

_PLACEHOLDER = re.compile(r"\$\{[^}]{1,999}\}|\$\([A-Za-z_][\w.-]*\)|\$[A-Za-z_]\w*|<[A-Za-z%][^<>]*>|\{%[^{}]*%\}")


def has_placeholder(text: str) -> bool:
    return ("$" in text or "{" in text or "<" in text) and first_placeholder(text) is not None


def first_placeholder(text: str) -> str | None:
    if 0 <= (start := text.find("{{")) < (end := text.find("}}", start)):
        return text[start : end + 2]
    return found[0] if (found := _PLACEHOLDER.search(text)) else None

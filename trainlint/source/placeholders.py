"""Text that another tool fills in later, so that its value is unknown here."""

import re

_PLACEHOLDER = re.compile(r"\$\{[^}]+\}|\$\([A-Za-z_][\w.-]*\)|\$[A-Za-z_]\w*|\{\{.*\}\}|<[A-Za-z][^<>]*>", re.DOTALL)


def has_placeholder(text: str) -> bool:
    return ("$" in text or "{" in text or "<" in text) and _PLACEHOLDER.search(text) is not None

"""How Argo CD compares URLs and patterns."""

import re
from functools import lru_cache


@lru_cache(maxsize=256)
def normalise_url(url: str) -> str:
    """`git@host:a/b.git` equals `ssh://git@host/a/b`, but never the https form."""
    url = url.strip().lower()
    if not url.startswith("ssh://") and re.fullmatch(r"[^/:@]*@[^@]+", url):
        url = url.replace(":", "/", 1)
    return url.removesuffix(".git").removeprefix("ssh://")


def without_credentials(url: str) -> str:
    """A remote's URL may hold a token, as in CI. The user of an ssh URL is no secret, and is needed."""
    return re.sub(r"^(https?://)[^/]*@", r"\1", url, flags=re.IGNORECASE)


def glob_matches(pattern: str, text: str, separator: str = "") -> bool:
    """`*` and `?` stop at the separator and `**` does not. A pattern that is not well formed matches nothing."""
    if not any(special in pattern for special in "*?[{\\"):
        return pattern == text
    compiled = _compile(pattern, separator)
    return compiled is not None and compiled.fullmatch(text) is not None


@lru_cache(maxsize=1024)
def _compile(pattern: str, separator: str) -> re.Pattern[str] | None:
    one = f"[^{re.escape(separator)}]" if separator else "."
    parts, depth = [], 0
    for token in re.findall(r"\*+|\[[^\]]+\]|\\.|.", pattern, re.DOTALL):
        if token[0] == "*":
            parts.append(f"{one}*" if token == "*" else ".*")
        elif token[0] == "[" and len(token) > 1:
            letters = re.escape(token[1:-1].removeprefix("!")).replace(r"\-", "-")
            parts.append(f"[{'^' * (token[1] == '!')}{letters}]")
        elif token == "{" or (depth and token in ",}"):
            depth += {"{": 1, ",": 0, "}": -1}[token]
            parts.append({"{": "(?:", ",": "|", "}": ")"}[token])
        else:
            parts.append(one if token == "?" else re.escape(token[-1]))
    try:
        return re.compile("".join(parts), re.DOTALL)
    except (re.error, RecursionError):
        return None

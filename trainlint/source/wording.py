"""Numbers and lists in sentences."""

from collections.abc import Iterable


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def listing(words: Iterable[str], last: str = "and") -> str:
    *others, final = list(words) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final

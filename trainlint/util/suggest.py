"""Finds the known word that a typo stands for."""

from collections.abc import Iterable

from .text import shared_ends


def nearest(word: str, known: Iterable[str]) -> str | None:
    from difflib import get_close_matches

    by_letters = {_letters(candidate): candidate for candidate in known}
    matches = get_close_matches(_letters(word), by_letters, n=1, cutoff=0.7)
    return by_letters[matches[0]] if matches else None


def misspelt(name: str, known: Iterable[str]) -> str | None:
    """Returns the known name that a user's name is a typo for. `team-a` is no typo for `team-b`."""
    return next((other for other in known if other != name and _is_typo(name.lower(), other.lower())), None)


def _is_typo(first: str, other: str) -> bool:
    if _letters(first) == _letters(other):
        return True
    if abs(len(first) - len(other)) > 1:
        return False
    start, end = shared_ends(first, other)
    old, new = first[start : len(first) - end], other[start : len(other) - end]
    word = other[:start].rpartition("-")[2] + other[start:].partition("-")[0]
    return (
        len(word) >= 4
        and (old + new).isalpha()
        and (max(len(old), len(new)) == 1 or (len(old) == 2 and old == new[::-1]))
    )


def _letters(word: str) -> str:
    return word[:200].lower().replace("_", "").replace("-", "")

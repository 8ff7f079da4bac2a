"""The known word that a misspelt one stands for."""

from collections.abc import Iterable


def nearest(word: str, known: Iterable[str]) -> str | None:
    from difflib import get_close_matches

    by_letters = {_letters(candidate): candidate for candidate in known}
    matches = get_close_matches(_letters(word), by_letters, n=1, cutoff=0.7)
    return by_letters[matches[0]] if matches else None


def _letters(word: str) -> str:
    return word[:200].lower().replace("_", "").replace("-", "")

"""The results of the shell's tests. None stands for one that is unknown."""

import operator
import re
from collections.abc import Sequence
from fnmatch import fnmatchcase

from trainlint.source.words import Word

from .filters import UnknownError, regex_for


def holds(words: Sequence[Word], takes_patterns: bool = False) -> bool | None:
    """Returns the result of `test` with these operands, or with `takes_patterns` that of `[[`."""
    texts = [word.text for word in words]
    for joint, decisive in (("||", True), ("&&", False)):
        if joint in texts and len(texts) < 50 and not {"(", ")"} & set(texts):
            at = texts.index(joint)
            results = {holds(words[:at], takes_patterns), holds(words[at + 1 :], takes_patterns)}
            return decisive if decisive in results else None if None in results else not decisive
    match texts:
        case ["!", operand, *_] if operand != "!":
            result = holds(words[1:], takes_patterns)
            return None if result is None else not result
        case ["-z" | "-n" as sign, str(text)]:
            return bool(text) == (sign == "-n")
        case [str(left), "=" | "==" | "!=" as sign, str(right)] if takes_patterns or not re.search(r"[*?\[]", right):
            result = fits(left, words[2])
            return None if result is None else result == (sign != "!=")
        case [_, "-eq" | "-ne" | "-lt" | "-le" | "-gt" | "-ge" as sign, _]:
            first, second = words[0].integer, words[2].integer
            return None if first is None or second is None else bool(getattr(operator, sign[1:])(first, second))
    return None


def fits(text: str, pattern: Word) -> bool | None:
    """Returns whether a text matches a pattern such as `*-master-*`. One with quoted wildcards is unknown."""
    unquoted = re.sub(r""""[^"]*"|'[^']*'""", "", pattern.written)
    if pattern.text is None or re.search(r"[\[(\\]", pattern.text):
        return None
    return fnmatchcase(text, pattern.text) if all(unquoted.count(c) == pattern.text.count(c) for c in "*?") else None


def matched_groups(text: str | None, pattern: str) -> list[str] | None:
    """Returns `BASH_REMATCH` after `[[ text =~ pattern ]]`, which is empty if there is no match."""
    if text is None or re.search("[\"']", pattern):
        return None
    try:
        found = regex_for(pattern, text, is_extended=True).search(text)
    except UnknownError:
        return None
    return [found[0], *found.groups()] if found else []

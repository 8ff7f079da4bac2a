"""What the usual text tools print, in the forms with which scripts make host lists, counts and ranks."""

import posixpath
import re
from collections.abc import Callable, Sequence

from trainlint.source.words import Word, read_flags

_LONGEST_LINE = 2_000
_LONGEST_HOST = 253
_MOST_COMMANDS = 4
_SUBSTITUTION = r"\s*s([/|#,])((?:(?!\1).)+)\1((?:(?!\1)[^\\]|\\[1-9]){0,200})\1(g?)\s*"
_SIMPLE_PATTERN = r"\^?(?:(?:[\w ,:=.\"'-]|\\[.+()]|\[\^?[\w ,:.-]+\])[*+]?|[()])*\$?"
"""The extended patterns that mean the same to sed, grep, bash and Python."""
_AWK_TERM = r'\$(?:[0-9]|NF)|"[^"\\]*"|,'


class UnknownError(Exception):
    """The text depends on something that is not worked out."""


Flags = dict[str, str]


def regex_for(pattern: str, text: str, is_extended: bool) -> re.Pattern[str]:
    """Compiles a simple pattern, unless a search of the text with it may take long."""
    if not is_extended:  # there a backslash makes these special, instead of plain
        pattern = re.sub(r"\\?[()+]", lambda sign: sign[0][1:] or f"\\{sign[0]}", pattern)
    repeats = pattern.count("*") + pattern.count("+")
    longest = len(text) if repeats > 1 else max(map(len, _lines(text)), default=0)
    is_quick = len(pattern) < 100 and repeats < 3 and (not repeats or longest <= _LONGEST_HOST)
    if not is_quick or not re.fullmatch(_SIMPLE_PATTERN, pattern) or "--" in pattern:
        raise UnknownError
    try:
        return re.compile(pattern)
    except re.error as error:
        raise UnknownError from error


def _cat(text: str, flags: Flags) -> str:
    return text


def _head(text: str, flags: Flags) -> str:
    return "".join(text.splitlines(keepends=True)[: _count(flags.get("n", "10"))])


def _tail(text: str, flags: Flags) -> str:
    count, lines = flags.get("n", "10"), text.splitlines(keepends=True)
    return "".join(lines[_count(count[1:]) - 1 :] if count.startswith("+") else lines[-_count(count) :])


def _wc(text: str, flags: Flags) -> str:
    """`-l` counts line breaks, so it misses a last line that has none."""
    if len(flags) != 1:
        raise UnknownError
    return _printed([str(text.count("\n") if "l" in flags else len(text.split()))])


def _paste(text: str, flags: Flags) -> str:
    if "s" not in flags or len(flags.get("d", "")) != 1:
        raise UnknownError
    return _printed([flags["d"].join(text.splitlines())])


def _cut(text: str, flags: Flags) -> str:
    mark, number = flags.get("d", ""), _count(flags.get("f", ""))
    if len(mark) != 1:
        raise UnknownError
    return _printed(["".join(line.split(mark)[number - 1 : number]) if mark in line else line for line in _lines(text)])


def _rev(text: str, flags: Flags) -> str:
    return "\n".join(line[::-1] for line in text.split("\n"))


def _tr(text: str, flags: Flags, old: str, new: str) -> str:
    old, new = old.replace("\\n", "\n"), new.replace("\\n", "\n")
    if len(old) != 1 or len(new) != 1:
        raise UnknownError
    return text.replace(old, new)


def _sed(text: str, flags: Flags, script: str) -> str:
    if "n" in flags and re.fullmatch(r"[0-9]+p", script):
        return "".join(text.splitlines(keepends=True)[_count(script[:-1]) - 1 :][:1])
    if "n" in flags:
        if script != "$=":
            raise UnknownError
        return _printed([str(len(_lines(text)))]) if text else ""
    if script.count(";") > _MOST_COMMANDS:
        raise UnknownError
    for command in script.split(";"):
        found = re.fullmatch(_SUBSTITUTION, command)
        if not found or (found[4] and "*" in found[2]):  # with `g` the two programs treat an empty match differently
            raise UnknownError
        regex = regex_for(found[2], text, is_extended="E" in flags or "r" in flags)
        replacement, count = re.sub(r"\\(.)|&", lambda mark: rf"\g<{mark[1] or 0}>", found[3]), 0 if found[4] else 1
        try:
            lines = [regex.sub(replacement, line, count=count) for line in _lines(text)]
        except re.error as error:
            raise UnknownError from error
        text = _printed(lines) if text.endswith("\n") else "\n".join(lines)
    return text


def _grep(text: str, flags: Flags, pattern: str) -> str:
    regex = regex_for(pattern, text, is_extended="E" in flags)
    lines = [line for line in _lines(text) if bool(regex.search(line)) != ("v" in flags)]
    if "c" in flags:
        return _printed([str(len(lines))])
    if "o" in flags:
        lines = [found[0] for line in lines for found in regex.finditer(line) if found[0]]
    return _printed(lines)


def _awk(text: str, flags: Flags, script: str) -> str:
    found, mark = re.fullmatch(rf" *\{{ *print((?: *(?:{_AWK_TERM})){{1,9}}) *;? *\}} *", script), flags.get("F", " ")
    if not found or len(mark) != 1:
        raise UnknownError
    terms = re.findall(_AWK_TERM, found[1])
    rows = ([line, *line.split(mark.strip() or None)] for line in _lines(text))
    return _printed(["".join(_awk_value(term, row) for term in terms) for row in rows])


def _awk_value(term: str, row: list[str]) -> str:
    if not term.startswith("$"):
        return " " if term == "," else term[1:-1]
    return row[-1] if term == "$NF" else "".join(row[int(term[1]) :][:1])


def _count(text: str) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,5}", text):
        raise UnknownError
    return int(text)


def _lines(text: str) -> list[str]:
    lines = text.splitlines()
    if len(text) > 5 * _LONGEST_LINE or any(len(line) > _LONGEST_LINE for line in lines):
        raise UnknownError
    return lines


def _printed(lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


FILTERS: dict[str, tuple[Callable[..., str], dict[str, int], int]] = {
    "cat": (_cat, {}, 0),
    "head": (_head, {"n": 1}, 0),
    "tail": (_tail, {"n": 1}, 0),
    "wc": (_wc, {"l": 0, "w": 0}, 0),
    "paste": (_paste, {"s": 0, "d": 1}, 0),
    "cut": (_cut, {"d": 1, "f": 1}, 0),
    "rev": (_rev, {}, 0),
    "tr": (_tr, {}, 2),
    "sed": (_sed, {"e": 0, "n": 0, "E": 0, "r": 0}, 1),
    "grep": (_grep, {"c": 0, "o": 0, "v": 0, "E": 0}, 1),
    "awk": (_awk, {"F": 1}, 1),
}
"""Each tool, the values that each of its flags takes, and its operands before the file."""


def printed_by(words: Sequence[Word], piped: str | None, read: Callable[[str], str | None]) -> str:
    """Returns a command's output. `piped` is its input, and `read` gives the text of a file."""
    program, *arguments = words
    if any(word.text is None for word in words):
        raise UnknownError
    if program.text == "echo" and not any(word.flag_name or "\\" in word.spelling for word in arguments):
        return _printed([" ".join(word.text or "" for word in arguments)])
    if program.text in ("dirname", "realpath") and len(arguments) == 1 and arguments[0].spelling.startswith("/"):
        path = posixpath.normpath(arguments[0].spelling)  # a link leads to the same files
        return _printed([posixpath.dirname(path) if program.text == "dirname" else path])
    if program.text not in FILTERS:
        raise UnknownError
    tool, counts, operand_count = FILTERS[program.text]
    flags, rest = read_flags(_spelled_out(arguments, counts), lambda name, _: counts.get(name))
    operands = [word.text or "" for word in rest]
    files = [path for path in operands[operand_count:] if path != "-"]
    texts = [read(path) for path in files] or [piped]
    is_plain = len(files) < 2 or tool is _cat
    if None in texts or len(operands) < operand_count or not is_plain or (files and tool is _wc):
        raise UnknownError
    given = {name: values[0].text or "" for name, values in flags}
    return tool("".join(filter(None, texts)), given, *operands[:operand_count])


def _spelled_out(words: Sequence[Word], counts: dict[str, int]) -> list[Word]:
    """Turns `-sd,` into `-s -d ,`, and `-1` into `-n 1`."""
    parts: list[Word] = []
    for word in words:
        text = re.sub(r"^-(?=[0-9]+$)", "-n", word.text or "")
        while len(text) > 2 and text[0] == "-" and text[1] in counts:
            parts.append(word._replace(text=text[:2]))
            text = text[2:] if counts[text[1]] else f"-{text[2:]}"
        parts.append(word._replace(text=text))
    return parts

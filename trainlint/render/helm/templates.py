"""Matches what a template gave with the template's own lines."""

import re
from collections import Counter
from difflib import SequenceMatcher
from functools import cached_property
from typing import Any

from trainlint.source.field import Document
from trainlint.source.loader import Loaded
from trainlint.source.text import Source, Span
from trainlint.source.values import Map, Seq
from trainlint.util.cache import cached_by_text

from .actions import Path, reads_of
from .values import Values

_ENTRY = re.compile(r"""(?m)^[ -]*+([\w./-]++): ++["']?(.{0,200}?\{\{.{0,500}\}\}.{0,200}?)["']?\r?$""")
_BLOCK = re.compile(r"(?m)^[ -]*+([\w./-]++): *+\r?\n\s*+(\{\{-? *+(?:range|toYaml)\b[^\n]{0,500}?\}\})")
_ACTIONS = re.compile(r"(?:\{\{.*?\}\})+")
_MOST_ACTIONS = 3
_LONGEST_VALUE = 200


class Rendered(Source):
    """What a template gave. Its places are those of the template, as near as the lines can be matched."""

    def __init__(self, text: str, template: Source) -> None:
        super().__init__(template.name, text)
        self.template = template

    def span(self, start: int, end: int) -> Span:
        inner = Span(self, start, end)
        number = self.template_line(inner.line)
        mine, theirs = self.line(inner.line), self.template.line(number)
        indent = len(theirs) - len(theirs.lstrip())
        column = indent + inner.column - 1 - (len(mine) - len(mine.lstrip()))
        if theirs[indent:column] != mine[: inner.column - 1].lstrip():
            column = indent
        is_same = theirs[column:].startswith(self.text[start:end])
        offset = self.template.line_starts[number - 1]
        return Span(self.template, offset + column, offset + (column + end - start if is_same else len(theirs)))

    def template_line(self, number: int) -> int:
        return self._template_lines[number - 1] + 1

    @cached_property
    def _template_lines(self) -> list[int]:
        """Lines match by their text, or by their key if they hold an action. Others go to an action nearby."""
        given, written = (
            [source.line(number + 1).strip() for number in range(len(source.line_starts))]
            for source in (self, self.template)
        )
        literal = {line for line in written if "{{" not in line}
        mine, theirs = ([line if line in literal else _key_of(line) for line in side] for side in (given, written))
        theirs = [line or "\n" for line in theirs]  # an empty line, as in a script that is pasted in, matches none
        counts = Counter(theirs)
        unique = {key: index for index, key in enumerate(theirs) if counts[key] == 1}
        lines: list[int] = []
        matcher = SequenceMatcher(None, mine, theirs, autojunk=len(theirs) > 1000)
        for change, start, end, first, last in matcher.get_opcodes():
            actions = (index for index in range(first, last) if "{{" in theirs[index])
            nearest = next(actions, max(0, first - 1))
            for index, key in enumerate(mine[start:end]):  # a loop writes the same lines again
                lines.append(first + index if change == "equal" else unique.get(key, nearest))
        return lines


def _key_of(line: str) -> str:
    """Returns what stands before a line's value: a key, a flag or the name of a variable."""
    named = re.match(r"""(?:- )?["']?(?:--[\w.-]+(?=[= ])|(?:export )?\w+(?==))""", line)
    return named[0] if named else line.partition(": ")[0].removesuffix(":")


def with_blanks_unknown(loaded: Loaded, template: Source, values: Values) -> Loaded:
    """Turns a value for which an action gave nothing back into that action, so that it reads as a placeholder.

    A chart's defaults leave blank what only its user can know. In them, an empty list or map is a blank too.
    """
    shapes = _shapes(template.text)
    blocks = dict(_BLOCK.findall(template.text)) if not values.given else {}
    sums = {key: text for key, text, paths in _computed(template.text) if all(map(values.is_blank, paths))}
    if not (shapes or blocks or sums):
        return loaded

    def restored(value: Any, key: str = "") -> Any:
        if key in blocks and value in (None, [], {}):
            return blocks[key]
        if key in sums and value in (0, -1, "0", "-1"):  # arithmetic takes a blank for 0
            return sums[key]
        if isinstance(value, Map | Seq):
            for place, item in list(value.items() if isinstance(value, Map) else enumerate(value)):
                new = restored(item, str(place))
                if new is not item:
                    value = value.updated(place, new)  # type: ignore[arg-type]
        elif value is None or (isinstance(value, str) and len(value) <= _LONGEST_VALUE):
            for written, shape in shapes.get(key, {}).items():
                found = shape.fullmatch(value or "")
                if found and "" in found.groups():
                    return written
        return value

    documents = [Document(restored(document.value), document.origin) for document in loaded.documents]
    return loaded._replace(documents=documents)


@cached_by_text(maxsize=512)
def _shapes(template: str) -> dict[str, dict[str, re.Pattern[str]]]:
    """Returns, for each key, the values with actions that it has, and a pattern for what each gives."""
    shapes: dict[str, dict[str, re.Pattern[str]]] = {}
    for key, written in _ENTRY.findall(template):
        pieces = _ACTIONS.split(written)
        if len(pieces) <= _MOST_ACTIONS + 1:
            shapes.setdefault(key, {})[written] = re.compile("(.*)".join(map(re.escape, pieces)))
    return shapes


@cached_by_text(maxsize=512)
def _computed(template: str) -> list[tuple[str, str, list[Path]]]:
    """Returns the key and the text of each entry that is made from values with no default, and those values."""
    by_line: dict[int, list[Path]] = {}
    for read in reads_of(template):
        by_line.setdefault(read.line, []).append(read.path)
    lines = template.split("\n")
    entries = ((_ENTRY.match(lines[number - 1]), paths) for number, paths in by_line.items())
    return [(entry[1], entry[2], paths) for entry, paths in entries if entry and "default" not in entry[2]]

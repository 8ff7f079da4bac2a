"""Texts, and places in them."""

import re
from bisect import bisect_right
from functools import cached_property
from typing import NamedTuple


class Source:
    """The decoded text of a file, named relative to the project root."""

    def __init__(self, name: str, text: str, encoding: str = "utf-8") -> None:
        self.name = name
        self.text = text
        self.encoding = encoding
        """A codec that gives the file's bytes back from `text`, after `bom`."""
        self.bom = b""

    def span(self, start: int, end: int) -> "Span":
        """The place that the user edits to change `text[start:end]`."""
        return Span(self, start, end)

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer(r"\r\n?|\n", self.text))]

    def line(self, number: int) -> str:
        starts = self.line_starts
        end = starts[number] if number < len(starts) else None
        return self.text[starts[number - 1] : end].rstrip("\r\n")


class Span(NamedTuple):
    """A range of characters. Lines and columns count from 1."""

    source: Source
    start: int
    end: int

    @property
    def file(self) -> str:
        return self.source.name

    @property
    def line(self) -> int:
        return bisect_right(self.source.line_starts, self.start)

    @property
    def column(self) -> int:
        return self.start - self.source.line_starts[self.line - 1] + 1

    @property
    def width(self) -> int:
        """How many characters lie on the first line; at least one."""
        rest = self.source.line(self.line)[self.column - 1 :]
        return max(1, len(rest[: self.end - self.start].rstrip()))

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


class Excerpt(Source):
    """YAML inside a string of another file, such as an inline patch. Its places are those of that file."""

    def __init__(self, text: str, host: Span) -> None:
        super().__init__(host.file, text)
        self.host = host

    def span(self, start: int, end: int) -> Span:
        if (first := self._host_offset(start)) is None or (last := self._host_offset(end)) is None:
            return self.host
        return Span(self.host.source, first, max(first, last))

    def _host_offset(self, offset: int) -> int | None:
        host, inner = self.host, Span(self, offset, offset)
        written = host.source.text[host.start : host.end]
        if not re.match(r"(?:[&!]\S*\s+)*\|", written):
            found = written.find(self.text)
            return None if found < 0 else host.start + found + offset
        number = host.line + inner.line
        if number > len(host.source.line_starts) or offset == len(self.text):
            return host.start + len(written.rstrip())
        indent = len(host.source.line(number)) - len(self.line(inner.line))
        return host.source.line_starts[number - 1] + max(indent, 0) + inner.column - 1


class Rendered(Source):
    """What a template gave. Its places are those of the template, as near as the lines can be matched."""

    def __init__(self, text: str, template: Source) -> None:
        super().__init__(template.name, text)
        self.template = template

    def span(self, start: int, end: int) -> Span:
        inner = Span(self, start, end)
        number = self._template_lines[inner.line - 1] + 1
        mine, theirs = self.line(inner.line), self.template.line(number)
        indent = len(theirs) - len(theirs.lstrip())
        column = indent + inner.column - 1 - (len(mine) - len(mine.lstrip()))
        if theirs[indent:column] != mine[: inner.column - 1].lstrip():
            column = indent
        is_same = theirs[column:].startswith(self.text[start:end])
        offset = self.template.line_starts[number - 1]
        return Span(self.template, offset + column, offset + (column + end - start if is_same else len(theirs)))

    @cached_property
    def _template_lines(self) -> list[int]:
        """Lines match by their key. Those that an action wrote go to the first action in the same gap."""
        from difflib import SequenceMatcher

        mine, theirs = (
            [source.line(number + 1).strip().partition(": ")[0] for number in range(len(source.line_starts))]
            for source in (self, self.template)
        )
        lines: list[int] = []
        matcher = SequenceMatcher(None, mine, theirs, autojunk=len(theirs) > 1000)
        for change, start, end, first, last in matcher.get_opcodes():
            actions = (index for index in range(first, last) if "{{" in theirs[index])
            nearest = next(actions, max(0, first - 1))
            for index, key in enumerate(mine[start:end]):  # a loop writes the same lines again
                lines.append(
                    first + index if change == "equal" else theirs.index(key) if theirs.count(key) == 1 else nearest
                )
        return lines

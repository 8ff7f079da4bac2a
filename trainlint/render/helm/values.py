"""Leads from what a template copied out of `.Values` to where that value is written."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from trainlint.source.field import Field
from trainlint.source.files import Files
from trainlint.source.loader import load
from trainlint.source.problems import InputError
from trainlint.source.scalars import Dialect
from trainlint.source.text import Excerpt, Source, Span

from .templates import Rendered

_REFERENCE = re.compile(r"\.Values((?:\.\w+)+)")
_HOLDS_TEXT = {"value", "args", "command", "labels", "annotations", "nodeSelector", "data"}

_Copy = tuple[tuple[int, int], Span]
"""A range of the output, and its place among the values."""


class Values:
    """All that gives a chart values. `names` are files in helm's order; `helm` is the block of an Application."""

    def __init__(self, files: Files, names: Sequence[str], helm: Field) -> None:
        self._files = files
        self._names = names
        self._helm = helm

    def at(self, path: Sequence[str]) -> list[Field]:
        """Where a value is given, the place that wins first."""
        flags = [one["value"] for one in self._helm["parameters"] if one["name"].value == ".".join(path)]
        return [*reversed(flags), *(field for top in self._documents if (field := top.at(*path)).exists)]

    @cached_property
    def _documents(self) -> list[Field]:
        found: list[Field] = []
        for name in self._names:
            with suppress(InputError):
                found += self._files.load(name, Dialect.KUBECTL).documents
        if self._helm["valuesObject"].is_map:
            found.append(self._helm["valuesObject"])
        elif text := self._helm["values"].string:
            with suppress(InputError):
                found += load(Excerpt(text, self._helm["values"].span), Dialect.KUBECTL).documents
        return found[::-1]


class Filled(Rendered):
    """What a template gave. A value that it only copied has its place among the values."""

    def __init__(self, text: str, template: Source, values: Values) -> None:
        super().__init__(text, template)
        self._values = values

    def span(self, start: int, end: int) -> Span:
        return self._copies.get((start, end)) or super().span(start, end)

    @cached_property
    def _copies(self) -> dict[tuple[int, int], Span]:
        try:
            documents = load(Rendered(self.text, self.template), Dialect.KUBECTL).documents
        except InputError:
            return {}
        return dict(copy for document in documents for copy in self._copies_in(document))

    def _copies_in(self, holder: Field) -> Iterator[_Copy]:
        for field in _children(holder):
            action = self._action_at(field.origin.key_span.line)
            paths = _REFERENCE.findall(action)
            given = self._values.at(paths[0].split(".")[1:]) if len(paths) == 1 else []
            if "toYaml" in action and (is_whole := [one for one in given if one.value == field.value]):
                yield from _block(field, is_whole)
            elif "toYaml" in action and (inner := _under(given, field.key)):
                yield from _block(field, inner)
            elif given and _is_same(field, given[0]) and not _lacks_quotes(field):
                yield (field.origin.start, field.origin.end), given[0].span
            else:
                yield from self._copies_in(field)

    def _action_at(self, number: int) -> str:
        """A line of the template. In `toYaml .`, the dot is what the `with` just above names."""
        line = self.template.line(number)
        if re.search(r"toYaml \.[ |}]", line):
            above = map(self.template.line, range(number - 1, max(number - 3, 0), -1))
            line += next((one for one in above if "with " in one), "")
        return line


def _block(field: Field, given: list[Field]) -> Iterator[_Copy]:
    origin = field.origin
    if _children(field) or field.value == given[0].value:
        yield (origin.key_start, origin.key_end), given[0].origin.key_span
        yield (origin.start, origin.end), given[0].origin.span
    for child in _children(field):
        if inner := _under(given, child.key):
            yield from _block(child, inner)


def _children(field: Field) -> list[Field]:
    return [child for _, child in field.entries()] or list(field)


def _under(fields: list[Field], key: str | int) -> list[Field]:
    return [field[key] for field in fields if field[key].exists]


def _is_same(field: Field, given: Field) -> bool:
    return not (field.is_map or field.is_list) and bool(given) and str(field.value) == str(given.value)


def _lacks_quotes(field: Field) -> bool:
    """A number where text belongs is the template's mistake: quotes among the values would not reach it."""
    return field.string is None and not _HOLDS_TEXT.isdisjoint(field.path[-2:])

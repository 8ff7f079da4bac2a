"""Turns a fix, which speaks of a rendered resource, into changes of the files that wrote its values."""

import os
from typing import Any

from trainlint.source.edits import Editor, Splice, shared_start
from trainlint.source.field import Field
from trainlint.source.files import Files
from trainlint.source.generated import header_of
from trainlint.source.scalars import Dialect, resolve
from trainlint.source.syntax import Node, nodes_by_start
from trainlint.source.text import Excerpt, Source

from .finding import Append, CreateFile, Edit, Fix, Move, Remove, Rename, SetValue

Changes = dict[str, list[Splice]]
"""By file. A new file is one splice into no text."""


class NotEditableError(Exception):
    """The value is not written as such in a file of ours, as when a transformer or a chart made it."""


class Rewriter:
    def __init__(self, files: Files) -> None:
        self.files = files
        self._texts: dict[Source, tuple[Editor, dict[int, list[Node]]]] = {}

    def changes(self, fix: Fix) -> Changes:
        """Raises NotEditableError."""
        plan = _Plan(self)
        for edit in fix.edits:
            plan.add(edit)
        changes: Changes = {}
        for source, splice in plan.splices():
            source, splice = _in_file(source, splice)
            self._check_is_ours(source)
            if splice not in changes.setdefault(source.name, []):  # two aliases of one anchor give it twice
                changes[source.name].append(splice)
        for name, text in plan.new_files.items():
            if self.files.is_file(name) or os.path.lexists(self.files.path(name)) or not self._is_inside(name):
                raise NotEditableError
            changes[name] = [Splice(0, 0, text)]
        return changes

    def editor(self, source: Source) -> Editor:
        return self._parsed(source)[0]

    def nodes_at(self, source: Source, offset: int) -> list[Node]:
        return self._parsed(source)[1].get(offset, [])

    def _parsed(self, source: Source) -> tuple[Editor, dict[int, list[Node]]]:
        if source not in self._texts:
            if not isinstance(source, Excerpt):
                self._check_is_ours(source)
            self._texts[source] = Editor(source.text), nodes_by_start(source.text)
        return self._texts[source]

    def _check_is_ours(self, source: Source) -> None:
        name = source.name
        is_the_file = self.files.is_file(name) and self.files.source(name).text == source.text
        if not is_the_file or header_of(source.text) or not self._is_inside(name):
            raise NotEditableError

    def _is_inside(self, name: str) -> bool:
        return os.path.realpath(self.files.path(name)).startswith(os.path.join(os.path.realpath(self.files.root), ""))


class _Plan:
    """The edits of one fix. What they add to one place is gathered first, so that a new map is written once."""

    def __init__(self, rewriter: Rewriter) -> None:
        self.rewriter = rewriter
        self.new_files: dict[str, str] = {}
        self._done: list[tuple[Source, Splice]] = []
        self._added: dict[tuple[Source, Node], Any] = {}

    def add(self, edit: Edit) -> None:
        match edit:
            case CreateFile(name, text):
                self.new_files[name] = text
            case SetValue(field, value) if field.exists:
                self._replace(field, value)
            case SetValue(field, value):
                self._insert(field, value)
            case Append(field, value) if field.is_list:
                self._added.setdefault(self._value_node(field), []).append(value)
            case Append(field, value):
                self._insert(field, [value])
            case Remove(field):
                self._remove(field)
            case Rename(field, key):
                self._rename(field, key)
            case Move(field, to):
                self.add(Remove(field))
                self.add(SetValue(to, field.value))

    def splices(self) -> list[tuple[Source, Splice]]:
        added = []
        # A map and its last entry end at the same place, where the inner addition must come first.
        for (source, node), value in sorted(self._added.items(), key=lambda item: -item[0][1].start):
            editor = self.rewriter.editor(source)
            added.append((source, editor.replace(node, value) if node.kind == "scalar" else editor.add(node, value)))
        return self._done + added

    def _replace(self, field: Field, value: Any) -> None:
        source, node = self._value_node(field)
        editor, old = self.rewriter.editor(source), field.value
        if isinstance(old, list) and isinstance(value, list) and len(node.children) == len(old) < len(value):
            kept = shared_start(old, value)
            end = kept + len(value) - len(old)
            if kept and value[end:] == old[kept:]:  # only new items: the others stay as they are written
                self._done.append((source, editor.add(node, value[kept:end], node.children[kept - 1])))
                return
        self._done.append((source, editor.replace(node, value)))

    def _insert(self, field: Field, value: Any) -> None:
        while not field.exists:
            if field.parent is None or not isinstance(field.key, str):
                raise NotEditableError
            field, value = field.parent, {field.key: value}
        if field and not (field.is_map and isinstance(value, dict)):
            raise NotEditableError
        place = self._value_node(field)
        self._added[place] = _merged(self._added.get(place), value)

    def _remove(self, field: Field) -> None:
        key = self._key_node(field)
        if key and key.is_key and key.parent:
            source, node = field.origin.source, key.parent.children[key.parent.children.index(key) + 1]
        else:
            source, node = self._value_node(field)
            if node.parent and node.key and node.key.value == "value" and "op" in node.parent.entries():
                node = node.parent  # the whole operation of a JSON patch
        if node.parent is None:
            raise NotEditableError
        self._done.append((source, self.rewriter.editor(source).remove(node)))

    def _rename(self, field: Field, name: str) -> None:
        if (key := self._key_node(field)) is None:
            raise NotEditableError
        if not key.is_key:
            name = key.value.removesuffix(_pointer_step(str(field.key))) + _pointer_step(name)
        source = field.origin.source
        self._done.append((source, self.rewriter.editor(source).replace(key, name)))

    def _key_node(self, field: Field) -> Node | None:
        """The key itself, or the `path` of the JSON patch that ends in it."""
        if (origin := field.own_origin) is None or not isinstance(field.key, str):
            return None
        for node in self.rewriter.nodes_at(origin.source, origin.key_start):
            if node.value == field.key if node.is_key else node.value.endswith(_pointer_step(field.key)):
                return node
        return None

    def _value_node(self, field: Field) -> tuple[Source, Node]:
        if origin := field.own_origin:
            for node in self.rewriter.nodes_at(origin.source, origin.start):
                if not node.is_key and _holds(node, field.value):
                    return origin.source, node
        raise NotEditableError


def _holds(node: Node, value: Any) -> bool:
    if isinstance(value, dict | list):
        return node.kind == ("map" if isinstance(value, dict) else "list")
    return node.kind == "scalar" and value in (node.value, *(resolve(node.value, dialect) for dialect in Dialect))


def _merged(first: Any, second: Any) -> Any:
    if isinstance(first, dict) and isinstance(second, dict):
        return first | {key: _merged(first.get(key), value) for key, value in second.items()}
    return first + second if isinstance(first, list) and isinstance(second, list) else second


def _pointer_step(key: str) -> str:
    return "/" + key.replace("~", "~0").replace("/", "~1")


def _in_file(source: Source, splice: Splice) -> tuple[Source, Splice]:
    """A change inside a string, such as an inline patch, as a change of the file around it."""
    if not isinstance(source, Excerpt):
        return source, splice
    span, first = source.span(splice.start, splice.end), source.span(0, 0)
    if span == source.host:
        raise NotEditableError
    newline = "\r\n" if "\r\n" in span.source.text else "\n"
    text = splice.text.replace("\n", newline + " " * (first.column - 1))
    return span.source, Splice(span.start, span.end, text)

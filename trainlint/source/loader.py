"""YAML text to documents. libyaml parses; the values are built here, from its events, to keep their places."""

from typing import Any, NamedTuple

import yaml

from .field import Document, Field
from .problems import InputError, Problem
from .scalars import Dialect, resolve
from .text import Excerpt, Source
from .values import Map, Origin, Seq

MAX_DEPTH = 200
_SEQUENCE_END: Any = yaml.SequenceEndEvent
_MAPPING_END: Any = yaml.MappingEndEvent


class Duplicate(NamedTuple):
    key: str
    first: Origin
    second: Origin


class Loaded(NamedTuple):
    documents: list[Document]
    """Without the empty ones."""
    duplicates: list[Duplicate]
    """Keys written twice in one map. The second is the one in the document."""


def load(source: Source, dialect: Dialect) -> Loaded:
    """Raises InputError."""
    try:
        return _Loader(source, dialect).load()
    except yaml.MarkedYAMLError as error:
        offset = error.problem_mark.index if error.problem_mark else 0
        raise _invalid(source, offset, " ".join(filter(None, (error.problem, error.context)))) from None
    except yaml.YAMLError as error:
        raise _invalid(source, 0, str(error).splitlines()[0]) from None


def load_embedded(field: Field, dialect: Dialect) -> Loaded:
    """Loads the YAML that a string holds. Its values have places in the file around it."""
    return load(Excerpt(field.string or "", field.origin.span), dialect)


def _invalid(source: Source, offset: int, reason: str) -> InputError:
    return InputError(Problem("invalid-yaml", f"this is not valid YAML: {reason}", source.span(offset, offset + 1)))


class _Loader:
    def __init__(self, source: Source, dialect: Dialect) -> None:
        self.source = source
        self.dialect = dialect
        self.next_event: Any = yaml.CSafeLoader(source.text).get_event
        self.anchors: dict[str, tuple[Any, int, int]] = {}
        self.duplicates: list[Duplicate] = []

    def load(self) -> Loaded:
        documents = []
        self.next_event()
        while type(self.next_event()) is yaml.DocumentStartEvent:
            self.anchors.clear()
            value, start, end = self.node(self.next_event(), 0)
            self.next_event()
            if value is not None:
                documents.append(Document(value, Origin(self.source, start, start, start, end)))
        return Loaded(documents, self.duplicates)

    def node(self, event: Any, depth: int) -> tuple[Any, int, int]:
        kind, start = type(event), event.start_mark.index
        value: Any
        if kind is yaml.ScalarEvent:
            value = resolve(event.value, self.dialect) if event.implicit[0] else event.value
            end = event.end_mark.index
        elif kind is yaml.AliasEvent:
            if event.anchor not in self.anchors:
                raise _invalid(self.source, start, f"no anchor &{event.anchor} ends before this alias")
            return self.anchors[event.anchor]
        elif depth >= MAX_DEPTH:
            raise _invalid(self.source, start, f"it nests more than {MAX_DEPTH} levels deep")
        else:
            value, end = self.mapping(depth + 1) if kind is yaml.MappingStartEvent else self.sequence(depth + 1)
        if event.anchor:
            self.anchors[event.anchor] = value, start, end
        return value, start, end

    def sequence(self, depth: int) -> tuple[Seq, int]:
        items = Seq()
        items.origins = []
        event: Any
        while type(event := self.next_event()) is not _SEQUENCE_END:
            value, start, end = self.node(event, depth)
            items.append(value)
            items.origins.append(Origin(self.source, start, start, start, end))
        return items, event.end_mark.index

    def mapping(self, depth: int) -> tuple[Map, int]:
        entries = Map()
        origins: dict[str, Origin] = {}
        entries.origins = origins
        merged: set[str] = set()
        event: Any
        while type(event := self.next_event()) is not _MAPPING_END:
            key, key_start, key_end = self.node(event, depth)
            value, start, end = self.node(self.next_event(), depth)
            if isinstance(key, dict | list):
                raise _invalid(self.source, key_start, "a key must be a scalar")
            if key == "<<" and event.implicit[0]:
                merged |= self.merge(entries, value, start)
                continue
            key = key if isinstance(key, str) else str(key).lower()
            origin = Origin(self.source, key_start, key_end, start, end)
            if key in entries and key not in merged:
                self.duplicates.append(Duplicate(key, origins[key], origin))
            merged.discard(key)
            entries[key], origins[key] = value, origin
        return entries, event.end_mark.index

    def merge(self, entries: Map, value: Any, start: int) -> set[str]:
        # kubectl lets a merged value overwrite a key that is written before `<<`.
        taken = set() if self.dialect is Dialect.KUBECTL else set(entries)
        kept = set(taken)
        for other in value if isinstance(value, list) else [value]:
            if not isinstance(other, Map):
                raise _invalid(self.source, start, "`<<` takes a map or a list of maps")
            for key in other:
                if key not in taken:
                    taken.add(key)
                    entries[key], entries.origins[key] = other[key], other.origins[key]
        return taken - kept

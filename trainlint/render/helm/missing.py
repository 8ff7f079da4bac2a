"""Reads from helm's errors which values a chart lacks, and makes up unknown ones."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from trainlint.source.field import Field
from trainlint.source.files import Files, inside
from trainlint.source.placeholders import has_placeholder
from trainlint.source.text import Span

from .actions import EACH, Path, Read, reads_of
from .results import source_or_empty
from .values import Values

UNKNOWN = "xunknownx"
"""Stands for an unknown value while helm runs. It is a legal name, as charts check and rewrite names."""

_PLACE = re.compile(r"[^\s/(]+/(templates/[^\s:]+):([0-9]+)")
_NIL_POINTER = re.compile(r"at <\S*?\bValues((?:\.\w+)+)>:\s+nil pointer evaluating interface \{\}\.(\w+)")
_COMPLAINT = re.compile(r"(?m)^( *)- (?:at '([^']*)'|(\S+)): (.+)$")  # the second is the form before helm 3.18
_LINES_ABOVE = 2


class Complaint(NamedTuple):
    """What a chart's `values.schema.json` has against a value."""

    path: Path
    text: str
    depth: int
    """Its indent. The deeper complaints that follow it are its reasons."""

    @property
    def keys(self) -> list[str]:
        """The keys that are missing or not allowed."""
        if re.match(r"(missing|additional) propert", self.text):
            return re.findall(r"'([^']+)'", self.text)
        found = re.fullmatch(r"(\S+) is required|Additional property (\S+) is not allowed", self.text)
        return [found[1] or found[2]] if found else []

    @property
    def is_about_missing_keys(self) -> bool:
        return self.text.startswith("missing propert") or self.text.endswith(" is required")

    def culprit(self, values: Values) -> Field | None:
        """Returns the value at fault, unless it is missing, blank or a placeholder."""
        if self.is_about_missing_keys:
            return None
        path = [int(key) if key.isdecimal() else key for key in (*self.path, *self.keys[:1])]
        fields = (*values.at(self.path + tuple(self.keys[:1])), *(document.at(*path) for document in values.documents))
        field = next((field for field in fields if field.exists), None)
        is_unknown = field is None or field.value in (None, "", [], {}, UNKNOWN) or has_placeholder(field.string or "")
        return None if is_unknown and not self.keys else field


def complaints(error: str) -> list[Complaint]:
    if "specifications of the schema" not in error:
        return []
    found = []
    for indent, pointer, dotted, text in _COMPLAINT.findall(error):
        keys = dotted.removeprefix("(root)").split(".") if dotted else pointer.split("/")
        found.append(Complaint(tuple(filter(None, keys)), text, len(indent)))
    return found


def certain(found: list[Complaint], values: Values) -> Iterator[tuple[Complaint, Field]]:
    """Yields the complaints that no further value would settle, each with the value at fault.

    Of the choices of an `anyOf` or a `oneOf`, each must fail so, and the one with the fewest faults is taken as meant.
    """
    for complaint, reasons in _grouped(found):
        if not reasons:
            field = complaint.culprit(values)
            yield from () if field is None else [(complaint, field)]
        elif complaint.text.startswith(("'anyOf'", "'oneOf'")):
            yield from min((list(certain([choice, *inner], values)) for choice, inner in _grouped(reasons)), key=len)
        else:
            yield from certain(reasons, values)


def _grouped(found: list[Complaint]) -> list[tuple[Complaint, list[Complaint]]]:
    groups: list[tuple[Complaint, list[Complaint]]] = []
    for complaint in found:
        if groups and complaint.depth > groups[-1][0].depth:
            groups[-1][1].append(complaint)
        else:
            groups.append((complaint, []))
    return groups


def lacking(files: Files, values: Values, error: str) -> dict[Path, Any]:
    """Returns the values that may get helm past an error."""
    if found := complaints(error):
        paths = [(*entry.path, key) for entry in found if entry.is_about_missing_keys for key in entry.keys]
        return {path: UNKNOWN for path in paths if not any(map(str.isdecimal, path))}
    if nil := _NIL_POINTER.search(error):
        keys = nil[1].split(".")[1:]
        if nil[2] in keys[1:] and values.is_blank(holder := tuple(keys[: keys.index(nil[2], 1)])):
            # An empty map is as false as a missing one, so one round can supply them all.
            return {path: {} for path in (holder, *zip(values.keys.top_maps)) if values.is_blank(path)}
    if "error calling len" in error:  # an empty list has a length and no items, so one round can supply them all
        return {path: [] for path in _measured(files, values.chart, error) if values.is_blank(path)}
    reads = [read for read in _reads_at(files, values.chart, error) if read.path and EACH not in read.path]
    blank = [read.path for read in reads if values.is_blank(read.path)]
    needs_an_item = re.search(r"error calling (first|last|index)", error)
    return dict.fromkeys(blank, [{}] if needs_an_item else UNKNOWN)


def fails_on_an_item(files: Files, values: Values, error: str) -> bool:
    """Returns whether an item of a loop lacks a section that another item has, so that it is no blank to fill in."""
    reads = _reads_at(files, values.chart, error) if "nil pointer" in error else ()
    return any(EACH in read.path and values.at(read.path) for read in reads)


def fails_on_a_switch(files: Files, values: Values, error: str) -> bool:
    """Returns whether an `if` looks into the only section that the defaults lack, which was meant to be optional."""
    absent = [key for key in values.keys.top_maps if not values.at((key,))] if "nil pointer" in error else []
    reads = list(_reads_at(files, values.chart, error)) if len(absent) == 1 and not values.given else []
    has_defaults = any(document.value for document in values.defaults)
    return has_defaults and any(read.path[:1] == (absent[0],) and not read.is_whole for read in reads)


def reads_a_blank(files: Files, values: Values, place: Span) -> bool:
    """Returns whether a line of a template prints a value that its user is to give, as the tag in `{{ a }}:{{ b }}`."""
    reads = (read for read in reads_of(source_or_empty(files, place.file).text) if read.line == place.line)
    return any(read.is_whole and read.fallback is None and values.is_blank(read.path) for read in reads)


def with_placeholders(stdout: bytes) -> bytes:
    """Turns each unknown into a placeholder, of a form that is a plain scalar anywhere in YAML."""
    return re.sub(UNKNOWN.encode(), b"$UNKNOWN", stdout, flags=re.IGNORECASE)


def as_values(supplied: dict[Path, Any]) -> Field:
    top: dict[str, Any] = {}
    for path in sorted(supplied, key=len):
        holder = top
        for key in path[:-1]:
            if not isinstance(holder.get(key), dict):
                holder[key] = {}
            holder = holder[key]
        holder[path[-1]] = {} if supplied[path] == {} else supplied[path]
    return Field(top)


def _measured(files: Files, chart: str, error: str) -> Iterator[Path]:
    """Yields each value whose length the failing template takes."""
    for name, _ in _PLACE.findall(error)[-1:]:
        source = source_or_empty(files, inside(chart, name))
        reads = (read for read in reads_of(source.text) if read.path and EACH not in read.path)
        yield from (read.path for read in reads if re.search(r"\blen\b", source.line(read.line)))


def _reads_at(files: Files, chart: str, error: str) -> Iterator[Read]:
    """Yields what the failing line reads, or else the `if` just above it."""
    places = [(inside(chart, name), int(line)) for name, line in _PLACE.findall(error)][-1:]
    if message := re.search(r"execution error at \S+ (.{1,80})", error):  # in a helper, helm names only its caller
        folder = inside(chart, "templates")
        for entry in files.entries(folder) if files.is_folder(folder) else ():  # an umbrella chart may have none
            name = f"{folder}/{entry.name}"
            before, found, _ = source_or_empty(files, name).text.partition(message[1])
            places += [(name, before.count("\n") + 1)] if found else []
    elif "executing" not in error:
        return
    for name, line in places:
        reads = reads_of(source_or_empty(files, name).text)
        near = [read for read in reads if line - _LINES_ABOVE <= read.line <= line]
        yield from (read for read in near if read.line == near[-1].line)

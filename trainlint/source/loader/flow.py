"""The values that the line reader takes on one line: scalars, `[a, b]` and `{a: b}`. Others raise ValueError."""

import math
import re
from typing import Any, NamedTuple

from ..scalars import Dialect, Scalar, is_plain_key, resolve
from ..text import Source
from ..values import Map, Origin, Seq

QUOTED = r""""[^"\\]*"|'[^']*'"""

_MAX_DEPTH = 8
_ENTRY = re.compile(
    rf""" *+(?:([\w/.][\w/.-]{{0,200}}): ++)?(?:(?=[\[{{])|({QUOTED}|-*[\w/.$](?:[\w/.=$()*+@~-]|:(?=[\w/]))*+))"""
)
_GAP = re.compile(r" *+(?:,|(?=[\]}]))")


class Flow(NamedTuple):
    """A map or a list, with its places counted from the start of its line."""

    is_map: bool
    entries: list[tuple[str, int, Any, int, int]]
    """The key and its start, the value with its start and end."""

    def placed(self, source: Source, offset: int) -> Map | Seq:
        values = [value.placed(source, offset) if type(value) is Flow else value for _, _, value, _, _ in self.entries]
        origins = [
            Origin(source, offset + first, offset + first + len(key), offset + start, offset + end)
            for key, first, _, start, end in self.entries
        ]
        if not self.is_map:
            items = Seq(values)
            items.origins = origins
            return items
        mapping = Map(zip([entry[0] for entry in self.entries], values, strict=True))
        mapping.origins = dict(zip(mapping, origins, strict=True))
        return mapping


def read_scalar(text: str, dialect: Dialect) -> Scalar:
    value = text[1:-1] if text[0] in "\"'" else resolve(text, dialect)
    if type(value) is float and not math.isfinite(value):
        raise ValueError
    return value


def read_flow(text: str, column: int, dialect: Dialect) -> Flow:
    flow, end = _read(" " * column + text, column, dialect, _MAX_DEPTH)
    if end != column + len(text):
        raise ValueError
    return flow


def _read(line: str, opening: int, dialect: Dialect, levels: int) -> tuple[Flow, int]:
    flow, offset = Flow(line[opening] == "{", []), opening + 1
    while not line.startswith("}" if flow.is_map else "]", offset):
        found = _ENTRY.match(line, offset)
        if not levels or not found:
            raise ValueError
        key, scalar = found.groups()
        if bool(key) != flow.is_map or (key and not is_plain_key(key, dialect)):
            raise ValueError
        start = found.start(2) if scalar else found.end()
        value, end = (read_scalar(scalar, dialect), found.end()) if scalar else _read(line, start, dialect, levels - 1)
        flow.entries.append((key or "", found.start(1) if key else start, value, start, end))
        if not (gap := _GAP.match(line, end)):
            raise ValueError
        offset = gap.end()
    if flow.is_map and len({entry[0] for entry in flow.entries}) < len(flow.entries):
        raise ValueError
    return flow, offset + 1

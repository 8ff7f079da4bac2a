"""Reads everyday YAML a line at a time, several times as fast as through libyaml's events.

Manifests repeat their lines, so each distinct line is taken apart once. At anything unusual or wrong this reader gives
up, and libyaml decides. What it does return is the same, down to every place.
"""

import re
from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import Any

from ..field import Document
from ..scalars import Dialect, is_plain_key
from ..text import Source
from ..values import Map, Origin, Seq
from .flow import QUOTED, read_flow, read_scalar
from .loaded import Loaded

_MAX_LENGTH = 1_000_000
_MAX_INDENT = 90
_KEY = r'[\w/.$][\w/.$-]{0,200}|"[\w/.-]{1,200}"'
_VALUE = rf"""{QUOTED}|[^ "'#](?:[^ ]| +[^ #])*+"""
_LINE = re.compile(rf"( *+)(- ++)?(?:({_KEY}):(?: ++|$))?(?:({_VALUE})(?: +#.*| *)|#.*|)")

# What a line is, or the value on it.
_SCALAR, _NOTHING, _FLOW, _LITERAL, _BLANK, _SEPARATOR, _UNUSUAL = range(7)

_Line = tuple[int, int, int, int, str | None, int, Any, int, int]
"""Its kind, its length with the line end, its indentation, the column after a dash, the key and its end, the value
with its start and end."""
_new: Any = tuple.__new__  # several times as fast as Origin(...)


def read_lines(source: Source, dialect: Dialect) -> Loaded | None:
    text = source.text
    if len(text) > _MAX_LENGTH or "\r" in text:
        return None
    written = text.split("\n")
    lines = list(map(_line_reader(dialect), written))
    lines.append((_SEPARATOR, 0, -1, -1, None, 0, None, 0, 0))
    documents: list[Document] = []
    # A block is open until a line is indented less. Only then are its end, and so its origin, known.
    opened: list[tuple[Any, int, Any, int, int, int]] = []
    holder: Any = None
    column = waiting_start = waiting_end = -1
    waiting: str | None = None  # the key of the last line, if that had no value
    following = skip = 0

    for number, (kind, length, indent, key_column, key, key_end, value, start, end) in enumerate(lines):
        offset = following
        following += length
        if kind == _BLANK or number < skip:
            continue
        if kind == _UNUSUAL:
            return None
        here = offset + indent if indent >= 0 else min(offset, len(text))
        is_item = key_column > indent

        if (waiting is not None and (indent > column or (is_item and indent == column))) or holder is None:
            if indent >= 0:
                opened.append((holder, column, waiting, waiting_start, waiting_end, here))
                holder, column = Seq() if is_item else Map(), indent
                holder.origins = [] if is_item else {}
        else:
            while indent < column or (indent == column and not is_item and type(holder) is Seq):
                block = holder
                holder, column, name, name_start, name_end, first = opened.pop()
                if holder is None:
                    if indent >= 0:
                        return None
                    documents.append(Document(block, Origin(source, first, first, first, here)))
                    break
                origin = _new(Origin, (source, name_start, name_end, first, here, 0, None))
                if name is None:
                    holder.append(block)
                    holder.origins.append(origin)
                else:
                    holder[name], holder.origins[name] = block, origin
            if indent != column or (is_item and type(holder) is not Seq):
                return None
        waiting = None
        if kind == _SEPARATOR:
            continue

        if kind == _SCALAR:
            end += offset
        elif kind == _FLOW:
            value, end = value.placed(source, offset), offset + end
        elif kind == _LITERAL:
            if (literal := _literal(written, number + 1, key_column if key else indent, value)) is None:
                return None
            value, skip = literal
            end = min(following + sum(line[1] for line in lines[number + 1 : skip]), len(text))
        else:
            waiting, waiting_start, waiting_end = key, offset + key_column, offset + key_end
            end += offset
        start += offset
        if key is None:
            holder.append(value)
            holder.origins.append(_new(Origin, (source, start, start, start, end, 0, None)))
            continue
        here = offset + key_column
        if is_item:
            opened.append((holder, column, None, here, here, here))
            holder, column = Map(), key_column
            holder.origins = {}
        elif key in holder:
            return None
        holder[key] = value
        holder.origins[key] = _new(Origin, (source, here, offset + key_end, start, end, 0, None))
    return Loaded(documents, [])


@cache
def _line_reader(dialect: Dialect) -> Callable[[str], _Line]:
    return lru_cache(maxsize=1 << 15)(partial(_take_apart, dialect))


def _take_apart(dialect: Dialect, line: str) -> _Line:
    length = len(line) + 1
    if line == "---":
        return _SEPARATOR, length, -1, -1, None, 0, None, 0, 0
    unusual = _UNUSUAL, length, 0, 0, None, 0, None, 0, 0
    if not line.isprintable() or not (found := _LINE.fullmatch(line)):
        return unusual
    spaces, dash, key, text = found.groups()
    if not (dash or key):
        return unusual if text else (_BLANK, *unusual[1:])
    indent = len(spaces)
    key_column = indent + len(dash or "")
    key_end = key_column + len(key or "")
    if key_column > _MAX_INDENT or not (key or text) or (key and key[0] != '"' and not is_plain_key(key, dialect)):
        return unusual
    start, end = found.span(4) if text else (key_end + 1, key_end + 1)
    try:
        kind, value = _value(text, start, dialect) if text else (_NOTHING, None)
    except ValueError:
        return unusual
    return kind, length, indent, key_column, key and key.strip('"'), key_end, value, start, end


def _value(text: str, start: int, dialect: Dialect) -> tuple[int, Any]:
    """Raises ValueError."""
    if text in ("|", "|-"):
        return _LITERAL, text == "|"
    if text[0] + text[-1] in ("[]", "{}"):
        return _FLOW, read_flow(text, start, dialect)
    if text[0] not in "\"'" and (
        text[0] in ",[]{}&*!|>%@`?:" or text[:2] in ("-", "- ") or ": " in text or text[-1] == ":"
    ):
        raise ValueError
    return _SCALAR, read_scalar(text, dialect)


def _literal(lines: list[str], first: int, holder_column: int, keeps_line_end: bool) -> tuple[str, int] | None:
    """The text of a `|` block, and the number of the line after it."""
    head = lines[first] if first < len(lines) else ""
    indent = len(head) - len(head.lstrip(" "))
    if indent <= holder_column or indent == len(head):
        return None
    margin, after = " " * indent, first
    while after < len(lines) and (not lines[after] or lines[after].startswith(margin)):
        after += 1
    body = [line[indent:] for line in lines[first:after]]
    if after == len(lines) and lines[-1]:  # the file has no last line end
        return None
    if (after < len(lines) and lines[after].isspace()) or not "".join(body).isprintable():
        return None
    return "\n".join(body).rstrip("\n") + "\n" * keeps_line_end, after

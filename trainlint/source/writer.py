"""Data to YAML that every reader types alike."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

import yaml

# Whatever kubectl, kustomize, YAML 1.1 or YAML 1.2 may take for something other than a string.
_NOT_A_STRING = re.compile(
    r"|~|=|<<|null|true|false|y|yes|n|no|on|off|[-+]?\.(?:inf|nan)|[-+]?0[xob][0-9a-f_]*"
    r"|[-+]?[0-9_.][0-9_.:]*(?:e[-+]?[0-9_]+)?|[-+]|[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}(?:[t\s].*)?",
    re.IGNORECASE | re.DOTALL,
)
_NO_FOLDING = 2**30


def dump(*documents: Any) -> str:
    """Block style, with keys in their order."""
    return _emit(documents, flow=False)


def dump_inline(value: Any) -> str:
    """Flow style, on one line."""
    return _emit([[value]], flow=True).strip()[1:-1]


def _emit(documents: Iterable[Any], flow: bool) -> str:
    events: list[yaml.Event] = [yaml.StreamStartEvent()]
    for document in documents:
        events += [yaml.DocumentStartEvent(), *_events(document, flow), yaml.DocumentEndEvent()]
    events.append(yaml.StreamEndEvent())
    text: str = yaml.emit(events, Dumper=yaml.CSafeDumper, width=_NO_FOLDING, allow_unicode=True)
    return text


def _events(value: Any, flow: bool) -> Iterator[yaml.Event]:
    if isinstance(value, dict):
        yield yaml.MappingStartEvent(None, None, True, flow_style=flow)
        for key, item in value.items():
            yield _scalar(key, flow=True)
            yield from _events(item, flow)
        yield yaml.MappingEndEvent()
    elif isinstance(value, list | tuple):
        yield yaml.SequenceStartEvent(None, None, True, flow_style=flow)
        for item in value:
            yield from _events(item, flow)
        yield yaml.SequenceEndEvent()
    else:
        yield _scalar(value, flow)


def _scalar(value: Any, flow: bool) -> yaml.Event:
    if not isinstance(value, str):
        text = "null" if value is None else repr(value).lower()
        # YAML 1.1 reads an exponent as a number only after a point.
        return yaml.ScalarEvent(None, None, (True, False), re.sub(r"^(-?\d+)e", r"\1.0e", text))
    if _NOT_A_STRING.fullmatch(value) or not value.replace("\n", "").isprintable():
        style = '"'
    elif "\n" in value:
        style = '"' if flow or value.endswith("\n\n") or not value.strip() else "|"
    else:
        style = None
    return yaml.ScalarEvent(None, None, (True, True), str(value), style=style)

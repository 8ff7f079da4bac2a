"""The shape of a YAML text as it is written: aliases unexpanded, and each node ending at its last character."""

import re
from collections.abc import Iterator
from typing import Any, Literal

import yaml

_PROPERTIES = re.compile(r"(?:[&!][^\s,\[\]{}]*\s*)*")


class Node:
    def __init__(self, event: Any, parent: "Node | None", text: str) -> None:
        self.parent = parent
        self.start: int = event.start_mark.index
        self.end: int = self.start + len(text[self.start : event.end_mark.index].rstrip())
        properties = _PROPERTIES.match(text, self.start, self.end)
        self.content_start = properties.end() if properties else self.start
        """After the anchor and the tag."""
        self.kind: Literal["map", "list", "scalar", "alias"] = _KINDS[type(event)]
        self.value: str = getattr(event, "value", "")
        self.style: str = getattr(event, "style", "") or ""
        self.is_flow = bool(getattr(event, "flow_style", False))
        self.children: list[Node] = []
        """In a map, keys and values in turn."""

    @property
    def in_flow(self) -> bool:
        return self.parent is not None and self.parent.is_flow

    @property
    def is_key(self) -> bool:
        return self.parent is not None and self.parent.kind == "map" and self.parent.children.index(self) % 2 == 0

    @property
    def key(self) -> "Node | None":
        """The key that this is the value of."""
        if self.parent is None or self.parent.kind != "map" or self.is_key:
            return None
        return self.parent.children[self.parent.children.index(self) - 1]

    def entries(self) -> dict[str, "Node"]:
        pairs = zip(self.children[::2], self.children[1::2], strict=True) if self.kind == "map" else ()
        return {key.value: value for key, value in pairs}

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()


_KINDS: dict[type, Any] = {
    yaml.MappingStartEvent: "map",
    yaml.SequenceStartEvent: "list",
    yaml.ScalarEvent: "scalar",
    yaml.AliasEvent: "alias",
}


def nodes_by_start(text: str) -> dict[int, list[Node]]:
    """Every node of a text that is known to load. A block map starts where its first key does: outer ones are first."""
    found: dict[int, list[Node]] = {}
    holder: Node | None = None
    event: Any
    for event in yaml.parse(text, Loader=yaml.CSafeLoader):
        if type(event) in _KINDS:
            node = Node(event, holder, text)
            found.setdefault(node.start, []).append(node)
            if holder:
                holder.children.append(node)
            if node.kind in ("map", "list"):
                holder = node
        elif holder and type(event) in (yaml.MappingEndEvent, yaml.SequenceEndEvent):
            holder.end = holder.children[-1].end if holder.children and not holder.is_flow else event.end_mark.index
            holder = holder.parent
    return found

"""The smallest change to a YAML text that sets, adds, renames or removes a value. All else stays as it was."""

import json
import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from .syntax import Node
from .writer import dump_inline


class Splice(NamedTuple):
    start: int
    end: int
    text: str

    def touches(self, other: "Splice") -> bool:
        return self.start <= other.end and other.start <= self.end


def spliced(text: str, splices: Iterable[Splice]) -> str:
    pieces, done = [], 0
    for splice in sorted(splices, key=lambda splice: splice[:2]):
        pieces += [text[done : splice.start], splice.text]
        done = max(done, splice.end)
    return "".join([*pieces, text[done:]])


def shared_start(one: Sequence[object], other: Sequence[object]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((index for index, (left, right) in pairs if left != right), min(len(one), len(other)))


class Editor:
    """Writes new values in the manner of the text: its line ends, indentation and quotes."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.newline = "\r\n" if "\r\n" in text else "\n"
        self.is_json = re.match(r'[\s\[]*\{\s*"', text) is not None
        step = re.search(r"^( *)\w[^\s:]*: *\r?\n\1( +)\w", text, re.MULTILINE)
        self.step = len(step[2]) if step else 2
        self.list_step = 0 if re.search(r"^( *)\w[^\s:]*: *\r?\n\1- ", text, re.MULTILINE) else self.step

    def replace(self, node: Node, value: Any) -> Splice:
        if node.style in ("|", ">") and isinstance(value, str) and (splice := self._reword(node, value)):
            return splice
        key = node.key
        if key and not node.is_flow and not node.in_flow and value and isinstance(value, dict | list):
            lines = self._block({key.value: value}, self._column(key.start))[1:]
            start = self.text.index(":", key.end) + 1
            end = self._line_end(node.end)
            comments = "".join(f" {comment}" for comment in self._comments(node, key.start, end))
            return Splice(start, end, comments + self._after_break(lines))
        if key and node.kind in ("map", "list") and not node.is_flow:
            return Splice(self.text.index(":", key.end) + 1, node.end, f" {self._inline(value)}")
        gap = " " if node.content_start == node.end and self.text[node.end - 1] != " " else ""
        return Splice(node.content_start, node.end, gap + self._inline(value, node.style))

    def add(self, holder: Node, values: dict[str, Any] | list[Any], after: Node | None = None) -> Splice:
        """Entries of a map or items of a list: at its end, or after one of its items."""
        if not holder.is_flow:
            first = holder.children[0].start
            column = self._column(first if holder.kind == "map" else self._dash_before(first))
            end = self._line_end((after or holder).end)
            return Splice(end, end, self._after_break(self._block(values, column)))
        inner = self._inline(values)[1:-1]
        if not holder.children:
            return Splice(holder.end - 1, holder.end - 1, inner)
        last = after or holder.children[-1]
        lead = self.text[self._line_start((last.key or last).start) : (last.key or last).start]
        return Splice(last.end, last.end, ("," + (" " if lead.strip() else self.newline + lead)) + inner)

    def remove(self, node: Node) -> Splice:
        """An entry of a map, given by its value, or an item of a list. Its comments stay."""
        holder = node.parent
        assert holder is not None
        siblings = holder.children[1::2] if holder.kind == "map" else holder.children
        place = siblings.index(node)
        start = self._entry_start(node)
        if len(siblings) == 1 and not holder.is_flow:
            return self.replace(holder, {} if holder.kind == "map" else [])
        if holder.is_flow or self.text[self._line_start(start) : start].strip():
            if place + 1 < len(siblings):
                return Splice(start, self._entry_start(siblings[place + 1]), "")
            return Splice(siblings[place - 1].end if place else start, node.end, "")
        end, indent = self._line_end(node.end), " " * self._column(start)
        comments = self.newline.join(indent + comment for comment in self._comments(node, start, end))
        start = self._line_start(start)
        if comments:
            return Splice(start, end, comments)
        # The break before the line goes, not the one after: an entry may be added there.
        return Splice(start - len(self.newline), end, "") if start else Splice(0, end + len(self.newline), "")

    def _reword(self, block: Node, value: str) -> Splice | None:
        """Changes only the words that differ in a block of text, if they are on one line."""
        old, new = re.split(r"(\s+)", block.value), re.split(r"(\s+)", value)
        # Words and gaps take turns, and at least one word stays in the middle of each.
        same = min(shared_start(old, new), len(old) - 1, len(new) - 1) // 2 * 2
        tail = shared_start(old[:same:-1], new[:same:-1]) // 2 * 2
        before, after = "".join(old[same : len(old) - tail]), "".join(new[same : len(new) - tail])
        body = self.text.index("\n", block.start)
        starts = [word.start() + body for word in re.finditer(r"\S+", self.text[body : block.end])]
        start = next(iter(starts[sum(map(bool, old[:same:2])) :]), block.end)
        is_plain = before and after and after == after.strip() and after.isprintable() and before.isprintable()
        return Splice(start, start + len(before), after) if is_plain and self.text.startswith(before, start) else None

    def _entry_start(self, node: Node) -> int:
        return node.key.start if node.key else node.start if node.in_flow else self._dash_before(node.start)

    def _dash_before(self, offset: int) -> int:
        dash = self.text.rindex("-", 0, offset)
        return self._dash_before(dash) if "#" in self.text[self._line_start(dash) : dash] else dash

    def _comments(self, node: Node, start: int, end: int) -> list[str]:
        scalars = [part for part in (node.key or node, *node.walk()) if part.kind == "scalar"]
        blanked = spliced(self.text[:end], (Splice(part.start, part.end, "") for part in scalars))
        return re.findall(r"#[^\r\n]*", blanked[start:])

    def _inline(self, value: Any, style: str = "") -> str:
        if self.is_json or (style == '"' and isinstance(value, str)):
            return json.dumps(value, ensure_ascii=False)
        if style == "'" and isinstance(value, str) and value.isprintable():
            return "'" + value.replace("'", "''") + "'"
        return dump_inline(value)

    def _block(self, value: dict[str, Any] | list[Any], column: int) -> list[str]:
        lines = []
        for key, item in value.items() if isinstance(value, dict) else ((None, item) for item in value):
            lead = " " * column + ("-" if key is None else f"{dump_inline(key)}:")
            if not item or not isinstance(item, dict | list):
                lines.append(f"{lead} {dump_inline(item)}")
            elif key is None:
                first, *rest = self._block(item, column + 2)
                lines += [f"{lead} {first.lstrip()}", *rest]
            else:
                lines += [lead, *self._block(item, column + (self.step if isinstance(item, dict) else self.list_step))]
        return lines

    def _after_break(self, lines: list[str]) -> str:
        return "".join(self.newline + line for line in lines)

    def _line_start(self, offset: int) -> int:
        return self.text.rfind("\n", 0, offset) + 1

    def _line_end(self, offset: int) -> int:
        end = self.text.find(self.newline, offset)
        return len(self.text) if end < 0 else end

    def _column(self, offset: int) -> int:
        return offset - self._line_start(offset)

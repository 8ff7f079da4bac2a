"""Makes YAML of a template for envsubst, Jinja, Go or Terraform, in which what gets filled in is unknown."""

import re
from collections.abc import Iterator

from trainlint.source.text import Source, Span

_TAG = re.compile(r"\{\{(?:[^{}\n]|\{(?!\{)|\}(?!\})){0,500}+\}\}|<%=[^<>\n]{0,500}%>|\$\{[^{}\n]{1,500}\}")
_COMMENT = re.compile(r"\{#.{0,2000}?#\}|\{\{-? */\*.{0,2000}?\*/ *-?\}\}", re.DOTALL)
_STATEMENT = re.compile(
    r"(?m)^[ \t]*+(?:(?:\{%|%\{|<%(?!=))[-+~]? *+(\w+)[^\n]*?(?:\}|%>)"
    r"|\{\{-? *+(if|else|end|range|with|define|\$\w+ *:?=)(?!\w)[^\n{]*?\}\})[ \t]*+(?:#[^\r\n]*+)?(?=\r?$)"
)
_BLOCK = r"(?m)^[ \t]*+(?:\$\w++[ \t]*+)++(?=\r?$)"
_OPENS = ("if", "for", "range", "with")
_ENDS = ("end", "endif", "endfor", "endset", "endmacro")
_DEFINES = ("set", "macro", "define")


class Masked(Source):
    """A template with each tag as a variable of the same length, and only the first branch of each condition."""

    def __init__(self, template: Source, drops_blocks: bool = False) -> None:
        """`drops_blocks` leaves out the lines that hold only tags, which stand for any number of entries."""
        text = _COMMENT.sub(lambda comment: _blank(comment[0]), template.text)
        choices = list(_choices(text))
        text, self.has_branches = _first_branches(text)
        text = _TAG.sub(_as_variable, text)
        super().__init__(template.name, re.sub(_BLOCK, lambda line: _blank(line[0]), text) if drops_blocks else text)
        self._template = template
        self.unsure = [Span(template, *part) for part in ([(0, len(text))] if drops_blocks else choices)]

    def span(self, start: int, end: int) -> Span:
        return Span(self._template, start, end)

    def original(self, start: int, end: int) -> Span:
        return self.span(start, end)


def _first_branches(text: str) -> tuple[str, bool]:
    """Returns the text without its statements and `else` branches, and whether it had a condition or a loop."""
    pieces: list[str] = []
    offset, has_branches = 0, False
    is_left_out: list[bool] = []
    for statement in _STATEMENT.finditer(text):
        before = text[offset : statement.start()]
        pieces += (_blank(before) if is_left_out[-1:] == [True] else before, _blank(statement[0]))
        offset, word = statement.end(), statement[1] or statement[2]
        if word in _DEFINES and not (word == "set" and "=" in statement[0]):  # its text goes elsewhere
            has_branches = True
            is_left_out.append(True)
        elif word in _OPENS:
            has_branches = True
            is_left_out.append(is_left_out[-1:] == [True])
        elif word in ("else", "elif", "elsif") and is_left_out:
            is_left_out[-1] = True
        elif word in _ENDS and is_left_out:
            is_left_out.pop()
    return "".join(pieces) + text[offset:], has_branches


def _choices(text: str) -> Iterator[tuple[int, int]]:
    """Yields the offsets of each two conditions in a row, of which perhaps only one ever holds."""
    opened: list[tuple[int, int | None]] = []
    last_start, last_end = None, 0
    for statement in _STATEMENT.finditer(text):
        word = statement[1] or statement[2]
        if word in _OPENS:
            is_in_a_row = last_start is not None and not text[last_end : statement.start()].strip()
            opened.append((statement.start(), last_start if is_in_a_row else None))
            last_start = None
        elif word in _ENDS and opened:
            last_start, first_start = opened.pop()
            last_end = statement.end()
            yield from () if first_start is None else [(first_start, last_end)]


def _blank(text: str) -> str:
    return re.sub(r"[^\r\n]", " ", text)


def _as_variable(tag: re.Match[str]) -> str:
    """Tags that differ stay different, as they may be keys of one map."""
    return "$_" + re.sub(r"\W", "_", tag[0][2:])

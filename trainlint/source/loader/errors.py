"""Says why a text does not parse, and where."""

import re
from contextlib import suppress

import yaml

from ..problems import Problem
from ..text import Source, Span
from .loaded import MAX_DEPTH

_UNPRINTABLE = "[^\t\n\r\x20-\x7e\x85\xa0-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]"
_TAG = (
    r"\{\{(?:[^{}]|\{(?!\{)|\}(?!\})){0,500}+\}\}|\{[%#][^{}]{0,500}[%#]\}|<%[^<>]{0,500}%>|[$%]\{(?!trial)[^{}\n]+\}"
    r"|(?<!\$)\{[A-Za-z_][\w.]*\}|%\(\w+\)[sd]|%[A-Z][A-Z0-9_]*%|@[A-Z][A-Z0-9_]*@"
)
_GLUED_WORD = r"""(?:^ *|\w:|: "[^"]*")[A-Z]+(?:_[A-Z]+)+\s*$"""
"""A word that a program replaces with further lines, where YAML can have no value."""
_PASTED = r"(?m)^```|(?<![^\n :-])\xa0"
_MAX_TEMPLATE = 1 << 20
_UNFINISHED = ("could not find expected ':'", "found unexpected end of stream", "found unexpected document indicator")
_HINTS = {
    "mapping values are not allowed": "check the indentation, or quote a value that holds `: `",
    "did not find expected key": "check the indentation and the quotes",
    "did not find expected '-'": "check the indentation",
    "could not find expected ':'": "a key needs `: ` after it",
    "found unknown escape": "use single quotes around a backslash",
    "found character that cannot start": "quote this value",
    "did not find expected ','": "close the bracket, or quote an item that holds one of `[]{},`",
}


def explain(error: Exception, source: Source) -> Problem:
    text = source.text
    if not isinstance(error, yaml.MarkedYAMLError):
        offset = found.start() if (found := re.search(_UNPRINTABLE, text)) else 0
        span = source.span(offset, offset + 1)
        if "\0" in text[:4]:
            message = "this file is UTF-16 with no byte order mark, or UTF-32, which kubectl and kustomize reject"
            return Problem("invalid-yaml", message, source.span(0, 1), "save the file as UTF-8")
        reason = f"it holds the control character U+{ord(found[0]):04X}" if found else "it cannot be decoded"
        return Problem("invalid-yaml", f"this is not valid YAML: {reason}", span)
    problem = error.problem or ""
    mark = error.context_mark if problem in _UNFINISHED and error.context_mark else error.problem_mark
    offset = max(0, min(mark.index if mark else 0, len(text.rstrip()) - 1))
    span, line = source.span(offset, offset + 1), source.line(Span(source, offset, offset).line)
    reason = " ".join(filter(None, (problem, error.context)))
    if _is_template(text, line) or ("template" in source.name.lower() and re.search(_GLUED_WORD, line)):
        message = f"this template is not valid YAML, and nothing fills it in: {reason}"
        return Problem("unfilled-template", message, span)
    if conflict := re.search(r"^<{7} ", text, re.MULTILINE):
        return Problem("invalid-yaml", "this file has an unresolved merge conflict", source.span(*conflict.span()))
    if text[offset : offset + 1] == "\t" or "tab character" in problem:
        return Problem("invalid-yaml", "this is not valid YAML: a tab cannot indent a line", span, "use spaces")
    if pasted := re.search(_PASTED, text[max(0, offset - 200) : offset + 200]):
        start = max(0, offset - 200) + pasted.start()
        what = "a Markdown fence" if pasted[0] == "```" else "a no-break space, which YAML takes for a letter"
        return Problem(
            "invalid-yaml", f"this is not valid YAML: it holds {what}", source.span(start, start + len(pasted[0]))
        )
    hint = next((hint for start, hint in _HINTS.items() if problem.startswith(start)), "")
    return Problem("invalid-yaml", f"this is not valid YAML: {reason}", span, hint)


def _is_template(text: str, failing_line: str) -> bool:
    """Whether the placeholders are what stops it from parsing."""
    if len(text) > _MAX_TEMPLATE or ("kind: ApplicationSet" in text and not re.search(r"\.Values|\{%|\{\{-", text)):
        return False  # an ApplicationSet's own tags are filled in only after it is read
    if failing_line.lstrip().startswith(("{{", "{%", "#@")) or re.search(r"\{%-? *(?:if|for|end)", failing_line):
        return True
    masked, count = re.subn(_TAG, "\0", text)
    masked = re.sub(r"(?m)^[ \t]*+(?:\0[ \t\0]*+|\$\w++ *+)\r?$", "", masked).replace("\0", "x")
    if count or masked != text:
        with suppress(yaml.YAMLError, UnicodeError):
            depth = 0
            for event in yaml.parse(masked, yaml.CSafeLoader):
                depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
                if depth > MAX_DEPTH:
                    return False
            return True
    return re.search(r"(?m)^ *+\{[{%]-? *+(else|elif|range|for|define|macro)\b", text) is not None

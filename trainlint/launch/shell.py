"""Reads a shell script into steps with tree-sitter-bash. Nothing runs."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from trainlint.util.cache import cached_by_text

if TYPE_CHECKING:
    from tree_sitter import Node, Parser

_MAX_CHARACTERS = 32_768
_MAX_FORKS = 2_000
"""At each `|` and `(` the grammar tries two readings, so its memory grows with the square of their number."""
_MAX_READS = 50_000
"""After a syntax error the grammar may read the rest of the line again at each character."""
_MAX_DEPTH = 50
"""A block that is nested deeper is left out."""

_MASKED = re.compile(
    r"(?<!<<)(?<!<<-)(?<!<< )\\[^'\n]"  # an escape, unless it quotes a here-document's delimiter
    r"|\$(?=\$[({])|\$\$|\$\w+|\$\([\w.-]+\)|\$\{[\w.\[\]-]+\}"  # the variables of the shell, the kubelet and Katib
    r"|\{\{[^{}\n]*\}\}|\{%[^{}\n]*%\}|(?<!<)<[A-Za-z_][\w-]*>"  # placeholders of templates and of people
)
_OPERATORS = {"&&": "&&", "||": "||", "|": "|", "|&": "|", "&": "&"}
_KEYWORDS = frozenset(("if", "then", "elif", "else", "while", "until", "do"))
_COMMANDS = frozenset(("command", "declaration_command", "unset_command", "variable_assignments"))
_CHAINS = frozenset(
    ("list", "pipeline", "redirected_statement", "negated_command", "do_group", "elif_clause", "else_clause")
)
_REDIRECTS = frozenset(("file_redirect", "heredoc_redirect", "herestring_redirect"))
_BLOCKS = {
    "subshell": "subshell",
    "compound_statement": "group",
    "if_statement": "if",
    "case_statement": "case",
    "case_item": "branch",
    "for_statement": "loop",
    "c_style_for_statement": "loop",
    "while_statement": "loop",
    "function_definition": "function",
}


class Token(NamedTuple):
    """A word with its quotes, and its offset in the script."""

    written: str
    start: int


class Step(NamedTuple):
    """A simple command with its assignments, or a block of further steps."""

    tokens: Sequence[Token] = ()
    block: str = ""
    """One of subshell, group, if, case, branch, loop and function. Empty for a simple command."""
    body: Sequence["Step"] = ()
    keyword: str = ""
    """The word that stands before it, such as `if`, `then` or `do`."""
    operator: str = ";"
    """What joins it to the next step: `;`, `&&`, `||`, `|`, or `&` if it runs in the background."""
    is_negated: bool = False
    name: str = ""
    """The name of a function, or of a loop's variable."""
    operands: Sequence[Token] = ()
    """What a `case` looks at, or the patterns of its branch."""
    output: Token | None = None
    """The file that its output goes to."""
    appends: bool = False
    input: Token | None = None
    """The file that its input comes from."""
    document: Token | None = None
    """The body of its here-document."""
    is_document_literal: bool = False
    start: int = 0
    end: int = 0
    """Its offsets in the script, with its `!` and its redirections but without the body of a here-document."""


class Statement(NamedTuple):
    tokens: Sequence[Token]
    is_conditional: bool
    """It stands in a branch, a loop or a function, or after `||` or a test."""


def statements(script: str) -> list[Statement]:
    """Returns the simple commands in their order."""
    return list(_flattened(parse(script), is_conditional=False))


def _flattened(steps: Sequence[Step], is_conditional: bool) -> Iterator[Statement]:
    is_guarded = False
    for step in steps:
        if step.tokens:
            yield Statement(step.tokens, is_conditional or is_guarded)
        yield from _flattened(step.body, is_conditional or is_guarded or step.block not in ("subshell", "group"))
        is_test = bool(step.tokens) and step.tokens[0].written in ("[", "[[", "((", "test")
        is_guarded = step.operator == "||" or (step.operator in ("&&", "|") and (is_guarded or is_test))


def exceeded_limit(script: str) -> str | None:
    if len(script) > _MAX_CHARACTERS:
        return f"{_MAX_CHARACTERS:,} characters"
    return f"{_MAX_FORKS:,} pipes and parentheses" if script.count("|") + script.count("(") > _MAX_FORKS else None


@cached_by_text(maxsize=512)
def parse(script: str) -> Sequence[Step]:
    """Returns the steps, without comments. A long or invalid script has none."""
    if exceeded_limit(script):
        return []
    # The grammar fails on placeholders and splits words at some variables. One byte a character keeps the offsets.
    masked = _MASKED.sub(lambda found: "_" * len(found[0]), script).encode("ascii", "replace") + b"\n"
    reads = count()
    root = _parser().parse(lambda at, _: masked[at : at + 256] if next(reads) < _MAX_READS else b"").root_node
    return [] if root.has_error or next(reads) > _MAX_READS else _steps(root, script, depth=0)


@cache
def _parser() -> "Parser":
    import tree_sitter_bash
    from tree_sitter import Language, Parser

    return Parser(Language(tree_sitter_bash.language()))


def _steps(block: "Node", script: str, depth: int) -> list[Step]:
    steps: list[Step] = []
    keyword, negation = "", None
    pending = block.children[::-1]
    while pending:
        node = pending.pop()
        if node.type in _CHAINS:
            pending += node.children[::-1]
        elif node.type in _KEYWORDS:
            keyword = node.type
        elif node.type == "!":
            negation = node
        elif node.type in _OPERATORS and steps:
            steps[-1] = steps[-1]._replace(operator=_OPERATORS[node.type])
        elif node.type in _REDIRECTS:
            # The grammar puts the rest of the line into a redirection: arguments, and after `<<END` whole commands.
            pending += node.children[::-1] if node.type == "heredoc_redirect" else []
            if steps:
                steps[-1] = _redirected(steps[-1], node, script)
        elif step := _step(node, script, depth):
            start = (negation or node).start_byte
            steps.append(step._replace(keyword=keyword, is_negated=bool(negation), start=start, end=node.end_byte))
            keyword, negation = "", None
    return steps


def _step(node: "Node", script: str, depth: int) -> Step | None:
    if node.type in _COMMANDS:
        return Step(_tokens([child for child in node.children if child.type not in _REDIRECTS], script))
    if node.type == "variable_assignment":
        return Step(_tokens([node], script))
    if node.type == "test_command":
        return Step(_tokens(list(_operands(node)), script))
    if node.type == "compound_statement" and node.children[0].type == "((":
        return Step([_token(child.start_byte, child.end_byte, script) for child in node.children])
    if node.type in _BLOCKS and depth < _MAX_DEPTH:
        named = node.child_by_field_name("name") or node.child_by_field_name("variable")
        name = script[named.start_byte : named.end_byte] if named else ""
        operands = _tokens(node.children_by_field_name("value"), script) or ()
        return Step(block=_BLOCKS[node.type], body=_steps(node, script, depth + 1), name=name, operands=operands)
    return None


def _operands(test: "Node") -> Iterator["Node"]:
    pending = test.children[::-1]
    while pending:
        node = pending.pop()
        if node.type in ("binary_expression", "unary_expression"):
            pending += node.children[::-1]
        else:
            yield node


def _redirected(step: Step, redirect: "Node", script: str) -> Step:
    parts = {child.type: _token(child.start_byte, child.end_byte, script) for child in redirect.children}
    if "heredoc_body" in parts and "heredoc_start" in parts:
        start = script.rfind("\n", 0, parts["heredoc_body"].start) + 1  # the grammar skips the first line's indent
        body = _token(start, parts["heredoc_body"].start + len(parts["heredoc_body"].written), script)
        step = step._replace(document=body, is_document_literal=parts["heredoc_start"].written[0] in "'\"\\")
    targets = _tokens(redirect.children_by_field_name("destination"), script)
    if targets and parts.keys() & {">", ">>"} and "file_descriptor" not in parts:
        step = step._replace(output=targets[0], appends=">>" in parts)
    if targets and "<" in parts and "file_descriptor" not in parts:
        step = step._replace(input=targets[0])
    arguments = _arguments_after(redirect, script) if step.tokens else []
    on_its_line = [parts["heredoc_start"], *arguments] if "heredoc_start" in parts else []
    end = max((token.start + len(token.written) for token in on_its_line), default=redirect.end_byte)
    return step._replace(tokens=[*step.tokens, *arguments], end=end)


def _arguments_after(redirect: "Node", script: str) -> list[Token]:
    after_target = _tokens(redirect.children_by_field_name("destination"), script)[1:]
    return after_target + _tokens(redirect.children_by_field_name("argument"), script)


def _tokens(nodes: Sequence["Node"], script: str) -> list[Token]:
    """Makes one word of the nodes that touch, or that only a line continuation parts."""
    spans: list[tuple[int, int]] = []
    for node in nodes:
        touches = spans and script[spans[-1][1] : node.start_byte] in ("", "\\\n")
        spans.append((spans.pop()[0] if touches else node.start_byte, node.end_byte))
    return [_token(start, end, script) for start, end in spans]


def _token(start: int, end: int, script: str) -> Token:
    return Token(script[start:end], start)

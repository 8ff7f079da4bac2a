"""What the shell makes of a word: quotes, variables, arithmetic and a few well-known substitutions."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from trainlint.source.field import Field
from trainlint.source.words import Word

from .arithmetic import calculate
from .environment import LONGEST_VALUE, if_final
from .filters import FILTERS, UnknownError, printed_by
from .shell import Step, parse
from .variables import Value, Variables

_MOST_PIECES = 200
_DEEPEST = 12
_LONGEST_COMMAND = 300
_PART = re.compile(r"""(?s)\\(.)|(['"])|\$\((\w+)\)|\$([A-Za-z_]\w*|[0-9@*#])|(\$[({]|`)|(\$)|[^\\'"$`]+""")
_SPECIAL = re.compile(r"""[\\'"$`]""").search
_WHOLE_VARIABLE = re.compile(r"""("?)\$(?:\{(\w+|[@*])(\[[@*]\])?\}|(\w+|[@*]))\1""")
_PIECE = re.compile(r"""(?:\$\(\([^()]*\)\)|\$\([^()]*\)|\$\{[^{}]*\}|"[^"]*"|'[^']*'|\\[^\n]|[^\s\\])+""")
_PARAMETER = re.compile(r"(?s)(\w+)(?:(:?[-=?+]|##?|%%?|//?)(.*))?")
_ITEM = r"(\w+)\[([0-9]{1,3})\]|#(\w+)\[[@*]\]"
_QUIET = r"(?: +2> ?/dev/null)?"
_COUNTS_GPUS = (
    rf"(?:nvidia-smi +(?:-L|--list-gpus|--query-gpu=\S+ +--format=csv,noheader\S*){_QUIET}"
    r""" *\| *(?:wc +-l|grep +(?:-c +\W{0,2}GPU\W{0,2}|\W{0,2}GPU\W{0,2} *\| *wc +-l))"""
    r"|nvidia-smi +--query-gpu=count +--format=csv,noheader\S* *\| *(?:head|tail) +-(?:n ?)?1"
    r"|rocm-smi [-\w ]*--csv *\| *grep +(?:-c +\W{0,2}card\W?|\W{0,2}card\W? *\| *wc +-l)"
    rf"|python3? +-c +.import (?:torch|jax); *print\((?:torch\.cuda\.|jax\.local_)device_count\(\)\).{_QUIET})"
    r"(?: *\|\| *(?:true|echo \S+))?"
)
_PRINTS_ITS_OPERAND = (
    rf"(?:getent +a?hosts(?:v4)?|nslookup|dig +\+short) +([^\s|]+){_QUIET} *(?:\| *(?:awk|head|tail|cut|grep) [^|]+)*",
    r"python3? +-c +\"import socket; *print\(socket\.gethostbyname\('([^']+)'\)\)\"",
    r"cd +(?:-P +)?(?:-- +)?(.+?)(?: *&?> ?/dev/null(?: 2>&1)?)? *(?:&&|;) *pwd(?: -P)?",
    r"(?:which|command -v) +(python3?|torchrun|mpirun|deepspeed|accelerate)",
)
"""A host's name stands for its IP address here, and a folder's or a program's for its whole path."""
_PRINTERS = ("echo", "hostname", "dirname", "realpath", *FILTERS)


class Expander(NamedTuple):
    variables: Variables
    kubelet: Variables | None = None
    """What the kubelet fills in for `$(NAME)` before the shell sees the script. None for a script in a file."""
    gpus: int | None = None
    read: Callable[[str], str | None] = lambda path: None
    """Returns the text of a file, if that is known."""

    def word(self, word: Word) -> Word:
        if not _SPECIAL(word.written):
            return word._replace(text=if_final(word.written))
        written = word.written if self.kubelet is None else word.written.replace("$$", "$")
        used: list[Word] = []
        try:
            text = self._text(written, used, 0)
        except UnknownError:
            return word
        return word._replace(text=if_final(text), variable=used[-1] if used else None)

    def words(self, word: Word, splits: bool = False) -> Sequence[Word]:
        """Returns the arguments that a word becomes. `splits` takes a quoted variable apart too, as `eval` does."""
        if "$" not in word.written:
            return [self.word(word)]
        found = _WHOLE_VARIABLE.fullmatch(word.written)
        if found and (splits or not found[1] or found[3] or "@" in found[0]):
            value = self.variables.value((found[2] or found[4]).replace("*", "@"))
            if value and value.pieces is not None:
                return value.pieces
        if splits and (pieces := self.value(word).pieces) is not None:
            return pieces
        whole = self.word(word)
        if whole.text is None or (not splits and re.search("[\"'\\\\]", word.written)):
            return [whole]
        parts = whole.text.split(maxsplit=_MOST_PIECES)
        return [whole._replace(text=text) for text in (parts if len(parts) <= _MOST_PIECES else [None])]

    def value(self, word: Word) -> Value:
        """Returns what an assignment stores. A list of flags keeps the place of each."""
        written, whole = word.written, self.word(word)
        is_array = written.startswith("(")
        is_list = written.startswith('"') and written.endswith('"') and re.search(r"\s", written)
        has_quoted_blank = '"' in re.sub(r'"[^"\s]*"', "", written[1:-1])
        if not is_array and (not is_list or has_quoted_blank or re.search(r'\\[" \t]|`|\$\((?!\()[^()]*\(', written)):
            return Value(whole)
        inner = written[1:-1]
        if is_array:  # blanks keep the offsets
            inner = re.sub(r"(?m)(?<!\S)#.*", lambda comment: " " * len(comment[0]), inner)
        pieces: list[Word] = []
        for found in _PIECE.finditer(inner):
            pieces += self.words(Word(None, word.field, found[0], word.start + 1 + found.start()))
            if len(pieces) > _MOST_PIECES:
                return Value(word)
        return Value(word if is_array else whole, pieces)

    def output(self, steps: Sequence[Step]) -> str | None:
        """Returns what a pipeline prints, or None if that is unknown."""
        try:
            return self._piped(steps, [], 0)
        except UnknownError:
            return None

    def _piped(self, steps: Sequence[Step], used: list[Word], depth: int) -> str:
        is_simple = all(step.tokens and step.tokens[0].written in _PRINTERS and not step.document for step in steps)
        if not steps or not is_simple or any(step.operator != "|" or step.output for step in steps[:-1]):
            raise UnknownError
        text: str | None = None
        for step in steps:
            words = [word for token in step.tokens for word in self._arguments(token.written, used, depth)]
            if step.input:
                text = self.read(self._text(step.input.written, used, depth))
            if [word.text for word in words] in (["hostname"], ["hostname", "-s"]):
                text = _known(self.variables.get("HOSTNAME"), used) + "\n"
            else:
                text = printed_by(words, text, self.read)
            if len(text) > LONGEST_VALUE:
                raise UnknownError
        return text or ""

    def _arguments(self, written: str, used: list[Word], depth: int) -> list[Word]:
        text = self._text(written, used, depth + 1)
        is_split = not re.search("[\"'\\\\]", written)
        return [Word(part, Field(None)) for part in (text.split() if is_split else [text])]

    def _text(self, written: str, used: list[Word], depth: int) -> str:
        text, quote, index = "", "", 0
        while index < len(written):
            part = _PART.match(written, index)
            if not part or depth > _DEEPEST or len(text) > LONGEST_VALUE:
                raise UnknownError
            escaped, mark, reference, name, opening, dollar = part.groups()
            index = part.end()
            if mark and quote in ("", mark):
                quote = "" if quote else mark
            elif reference and self.kubelet is not None and reference in self.kubelet:
                text += _known(self.kubelet[reference], used)
            elif quote == "'":
                text += part[0]
            elif reference:
                text += self._output(reference, used, depth)
            elif dollar and written[index : index + 1] in ("/", "|"):
                text += dollar
            elif name or dollar:
                text += _known(self.variables.get(name or ""), used)
            elif opening:
                index = _end_of(written, part.end(), opening[-1])
                inner = written[part.end() : index - 1]
                text += (self._parameter if opening == "${" else self._output)(inner, used, depth + 1)
            elif escaped and (not quote or escaped in '$`"\\\n'):
                text += escaped.strip("\n")
            else:
                text += part[0]
        return text

    def _parameter(self, inner: str, used: list[Word], depth: int) -> str:
        if item := re.fullmatch(_ITEM, inner):
            items = self._items(item[1] or item[3])
            return str(len(items)) if item[3] else _known(next(iter(items[int(item[2]) :]), None), used)
        if not (found := _PARAMETER.fullmatch(inner)):
            raise UnknownError
        name, sign, rest = found[1], found[2] or "", found[3] or ""
        variable = self.variables.get(name)
        is_unset = not self.variables.is_open if variable is None else variable.text == "" and ":" in sign
        if sign.endswith(("-", "=")) and is_unset:
            return self._text(rest, used, depth)
        if sign.endswith("+"):
            return "" if is_unset else self._text(rest, used, depth) if _known(variable, []) or sign == "+" else ""
        text = _known(variable, used)
        if sign.startswith("/"):
            old, _, new = rest.partition("/")
            if not re.fullmatch(r"[\w ,:.=-]+", old) or re.search(r"[&\\]", new):
                raise UnknownError
            new = self._text(new, [], depth)
            if text.count(old) * len(new) > LONGEST_VALUE:
                raise UnknownError
            return text.replace(old, new, -1 if sign == "//" else 1)
        return _trimmed(text, sign, self._text(rest, [], depth)) if sign.startswith(("#", "%")) else text

    def _items(self, name: str) -> Sequence[Word]:
        """Returns the items of an array. Any other variable is an array of one."""
        value = self.variables.value(name)
        items = value and (value.pieces if value.word.written.startswith("(") else [value.word])
        if items is None or any(item.text is None for item in items):
            raise UnknownError
        return items

    def _output(self, command: str, used: list[Word], depth: int) -> str:
        command = command.strip()
        if command.startswith("(") and command.endswith(")"):
            return str(calculate(self._text(command[1:-1], [], depth), self.variables))
        if command.startswith("expr "):
            return str(calculate(self._text(command.removeprefix("expr "), [], depth), self.variables))
        if self.gpus and re.fullmatch(_COUNTS_GPUS, command):
            return str(self.gpus)
        if len(command) < _LONGEST_COMMAND and (found := re.fullmatch("|".join(_PRINTS_ITS_OPERAND), command)):
            return self._text(found[found.lastindex or 0], used, depth + 1)
        steps = parse(command) if command.startswith(_PRINTERS) else ()
        if any(step.output for step in steps):
            raise UnknownError
        return self._piped(steps, used, depth).rstrip("\n")


def _known(variable: Word | None, used: list[Word]) -> str:
    if variable is None or variable.text is None:
        raise UnknownError
    used.append(variable)
    return variable.text


def _end_of(written: str, start: int, opening: str) -> int:
    """Returns the offset after the bracket that closes the one before `start`."""
    closing, depth = {"(": ")", "{": "}", "`": "`"}[opening], 1
    for index in range(start, len(written)):
        depth += -1 if written[index] == closing else written[index] == opening
        if not depth:
            return index + 1
    raise UnknownError


def _trimmed(text: str, sign: str, pattern: str) -> str:
    """Works out `${NAME##*-}`, `${NAME%%,*}` and the like, and patterns with no wildcard."""
    from_start = sign.startswith("#")
    mark = pattern.removeprefix("*") if from_start else pattern.removesuffix("*")
    if not mark or re.search(r"[*?\[]", mark):
        raise UnknownError
    if mark == pattern or mark not in text:
        return text.removeprefix(mark) if from_start else text.removesuffix(mark)
    before, _, after = text.rpartition(mark) if sign in ("##", "%") else text.partition(mark)
    return after if from_start else before

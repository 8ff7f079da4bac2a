"""Finds where a command starts a program, in its argv or in its script, and adds flags there."""

import re
import shlex
from collections.abc import Collection, Iterator, Mapping, Sequence
from posixpath import basename
from typing import NamedTuple

from trainlint.launch.interpreters import is_python, module_index
from trainlint.launch.shell import Token, parse
from trainlint.source.field import Field
from trainlint.source.words import Word, read_flags

from .command import WRAPPERS, script_index, shell_line, shell_script
from .script.steps import ASSIGNMENT, all_steps, inner_script

_TAKES_A_VALUE = re.compile(r"-[enp]|--(?!no-|frozen|locked|active|offline|live-stream|localalloc|quiet)[\w.-]+")


class Program(NamedTuple):
    spellings: Sequence[tuple[str, ...]]
    """The words that may start it, the usual ones first."""
    switches: Collection[str] = ()
    """Its flags that take no value."""

    @property
    def name(self) -> str:
        return " ".join(self.spellings[0])


class Call(NamedTuple):
    flags: Mapping[str, str]
    """The value of each flag, by a name that has no dashes before it and `_` within."""
    may_have_more: bool
    """Whether a variable, such as `$ARGS`, may hold further flags."""
    end: int
    """Where the program's name ends: an index of the argv, or an offset in the script."""


def calls_in(argv: Sequence[str], program: Program) -> list[Call]:
    if not any(spelling[0] in word for word in argv for spelling in program.spellings):
        return []
    if (script := shell_script(argv)) is None:
        return list(_call(argv, range(1, len(argv) + 1), program))
    return [call for words, ends in _commands(script) for call in _call(words, ends, program)]


def with_flags(argv: Sequence[str], added: Sequence[tuple[Call, Sequence[str]]]) -> list[str]:
    """Returns the argv with more words in each call."""
    words, index = list(argv), script_index(argv)
    for call, flags in reversed(added):
        if index is None:
            words[call.end : call.end] = flags
        elif flags:
            words[index] = f"{words[index][: call.end]} {shell_line(flags, bool)}{words[index][call.end :]}"
    return words


def commands_in(argv: Sequence[str]) -> list[tuple[Sequence[str], Call]]:
    """Returns the words of each command, without their quotes, and the place to add more after them."""
    script = shell_script(argv)
    found = [(list(argv), [len(argv)])] if script is None else _commands(script)
    return [(words, Call({}, False, ends[-1])) for words, ends in found]


def strings_run_by(argv: Sequence[str]) -> Iterator[str]:
    """Yields what follows each `eval`, and the value of each variable that is run as a command."""
    commands = [words for words, _ in commands_in(argv)]
    evaluated = [words[1:] for words in commands if words[0] == "eval"]
    yield from map(" ".join, evaluated)
    programs = (
        word for words in (*commands, *evaluated) for at in _program_positions(words) for word in words[at : at + 1]
    )
    names = set(re.findall(r"(?m)^\$\{?(\w+)", "\n".join(programs)))
    assignments = (words[0].partition("=") for words in commands if len(words) == 1)
    yield from (value for name, _, value in assignments if name in names)


def _commands(script: str, offset: int = 0) -> Iterator[tuple[list[str], list[int]]]:
    for step in all_steps(parse(script)):
        if inner := inner_script(step):
            yield from _commands(inner.written[1:-1], offset + inner.start + 1)
        elif tokens := step.tokens:
            yield list(map(_unquoted, tokens)), [offset + token.start + len(token.written) for token in tokens]


def _unquoted(token: Token) -> str:
    try:
        return " ".join(shlex.split(token.written))
    except ValueError:
        return token.written


def _call(words: Sequence[str], ends: Sequence[int], program: Program) -> Iterator[Call]:
    names = tuple(map(basename, words))
    for start in _program_positions(words):
        for spelling in sorted(program.spellings, key=len, reverse=True):
            after = start + len(spelling)
            if names[start:after] == spelling and after < len(words):
                yield _with_its_flags(words[after:], ends[after - 1], program)
                return


def _program_positions(words: Sequence[str]) -> Iterator[int]:
    """Yields the first word, the module of `python -m`, and what stands between a wrapper and a Python script."""
    first = next((index for index, word in enumerate(words) if not ASSIGNMENT.match(word)), None)
    if first is None:
        return
    yield first
    if is_python(basename(words[first])) and (module := module_index(words[first:])):
        yield first + module
    elif WRAPPERS.fullmatch(basename(words[first])):
        is_launch = basename(words[first]) in ("exec", "env", "time", "timeout", "nohup") or "-m" in words
        scripts = (index for index, word in enumerate(words) if word.endswith(".py") or word == "--module")
        for index in range(first + 1, next(scripts, len(words) if is_launch else 0)):
            if words[index] == "install":
                return
            if not _TAKES_A_VALUE.fullmatch(words[index - 1]):  # as in `--strategy deepspeed`
                yield index


def _with_its_flags(arguments: Sequence[str], end: int, program: Program) -> Call:
    def value_count(name: str, following: Word | None) -> int:
        is_switch = following is None or following.spelling.startswith("--") or following.spelling.endswith(".py")
        return 0 if is_switch or name.replace("-", "_") in program.switches else 1

    flags, rest = read_flags([Word.of(Field(argument)) for argument in arguments], value_count)
    values = {flag.name.replace("-", "_"): flag.values[0].text or "" for flag in flags}
    return Call(values, bool(rest) and rest[0].spelling.startswith("$") and not rest[0].spelling.endswith(".py"), end)

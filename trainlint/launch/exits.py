"""What the shells around a command do to its exit code, and to a SIGTERM that is meant for it."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from trainlint.source.words import Word

from .command import Command, Position
from .launchers.base import Reason
from .shell import Step

_MAY_FAIL_LATER = re.compile(r"(?m)\b(?:exit|return)\b(?! +(?:0|code|status|with)\b)|(?:^|[;&|])[ \t]*false\b")
_READS_STATUS = re.compile(r"\$\{?\?")
_TRAPS_ERRORS = re.compile(r"\btrap\b.*\bERR\b")
_EXITS_WITH_ZERO = re.compile(r"""(?m)^[ \t]*(trap) (['"])exit 0\2 [\w ]*\bEXIT\b""")
_TRAPS_TERM = re.compile(r"(?m)^[^#\n]*\btrap\b.*\b(?:(?:SIG)?TERM|15)\b")
_SIGNALS_DESCENDANTS = re.compile(r"\b(?:pkill|killall)\b|\bkill (?:-\w+ )?(?:0|-- -)|/proc/.*/children")
_CANNOT_FAIL = ("true", ":", "echo", "printf", "sleep")
_TESTS = ("[", "[[", "((", "test", "grep", "wait")


class _Outcome(Enum):
    EXITS = auto()
    """The shell exits with the failure."""
    ENDS = auto()
    """The steps around it end with the failure."""
    UNKNOWN = auto()


def hidden_failure(command: Command) -> Reason | None:
    """Returns the step through which the container does not fail when the command does. None if it may fail."""
    position = command.position
    while position:
        outcome = _after_failure(position)
        if isinstance(outcome, Reason):
            return outcome
        while outcome is _Outcome.EXITS and position.outer and not _ends_a_shell(position):
            position = position.outer
        position = position.outer
        if outcome is _Outcome.UNKNOWN or (position and position.step.block in ("loop", "branch", "function")):
            return None
    return None


def _ends_a_shell(position: Position) -> bool:
    outer = position.outer
    return position.is_own_shell or not outer or outer.step.block == "subshell" or _is_forked(outer)


def _is_forked(position: Position) -> bool:
    return position.step.operator in ("|", "&") or (position.number > 0 and _before(position).operator == "|")


def _before(position: Position) -> Step:
    return position.steps[position.number - 1]


def _word(position: Position, step: Step) -> Word:
    """Returns the first word of a step, or of the first command in a block."""
    while not step.tokens and step.body:
        step = step.body[0]
    return position.script.source.word(*step.tokens[0] if step.tokens else ("", 0))


def _after_failure(position: Position) -> Reason | _Outcome:
    text = position.script.source.text
    keyword = next((step.keyword for step in position.steps[position.number :: -1] if step.keyword), "")
    if keyword == "if" and (reason := _only_reported(position)):
        return reason
    if keyword in ("if", "elif", "while", "until") or position.step.is_negated or _TRAPS_ERRORS.search(text):
        return _Outcome.UNKNOWN
    if "exec" in position.wrappers and not _is_forked(position):
        return _Outcome.EXITS
    if trap := _EXITS_WITH_ZERO.search(text):
        return Reason(position.script.source.word("trap", trap.start(1)), "the trap on EXIT ends the script with 0")
    steps = _up_to_keyword(position.steps[position.number :])
    here = _word(position, steps[0]).start - position.script.source.start
    if position.substitutes and not all(re.match(r"\w+\+?=", token.written) for token in steps[0].tokens):
        word = _word(position, steps[0])
        is_read = _MAY_FAIL_LATER.search(text, here) or re.search(r"\b(?:grep|test)\b|\[ ", text[here:])
        return _Outcome.UNKNOWN if is_read else Reason(word, f"{word.written} drops the exit code of a substitution")
    last = next((index for index, step in enumerate(steps) if step.operator != "|"), 0)
    if last and "pipefail" not in position.options:
        word = _word(position, steps[last])
        is_checked = "PIPESTATUS" in text or re.search(r"\bgrep\b", text[here:]) or word.written == "while"
        cause = f"a pipe ends with the exit code of {word.written}, its last command"
        return _Outcome.UNKNOWN if is_checked else Reason(word, cause)
    end = next((index for index in range(last, len(steps)) if steps[index].operator not in ("&&", "|")), last)
    rest = steps[end + 1 :]
    may_fail_later = _MAY_FAIL_LATER.search(text, here) or (_READS_STATUS.search(text) and _MAY_FAIL_LATER.search(text))
    if steps[end].operator == "&":
        return _in_background(position, text[here:])
    if steps[end].operator == "||":
        is_harmless = rest and rest[0].tokens and rest[0].tokens[0].written in _CANNOT_FAIL
        if not is_harmless or may_fail_later or rest[0].operator == "&&":
            return _Outcome.UNKNOWN
        return Reason(_word(position, rest[0]), f"`|| {rest[0].tokens[0].written}` turns a failure into success")
    if "e" in position.options and end == last:
        return _Outcome.EXITS
    if not rest:
        return _Outcome.ENDS
    final = _word(position, rest[-1])
    is_choice = rest[-1].block == "if" and not _READS_STATUS.search(text, here)
    if may_fail_later or (final.written in _TESTS and not is_choice):
        return _Outcome.UNKNOWN
    why = "`set -e` does not hold before `&&`, so " if "e" in position.options else ""
    ending = "its closing `if`" if is_choice else final.written[:40]
    return Reason(final, f"{why}the script goes on, and ends with the exit code of {ending}")


def _only_reported(position: Position) -> Reason | None:
    """Finds an `if` on the command whose branches only print, in a script that cannot fail afterwards."""
    text, branches = position.script.source.text, position.steps[position.number + 1 :]
    word = _word(position, position.step)
    only_prints = all(step.tokens and step.tokens[0].written in _CANNOT_FAIL and not step.output for step in branches)
    is_last = position.outer and position.outer.number == len(position.outer.steps) - 1
    if not only_prints or not is_last or _MAY_FAIL_LATER.search(text, position.step.end):
        return None
    return Reason(word, "the `if` around it only prints the failure")


def _up_to_keyword(steps: Sequence[Step]) -> Sequence[Step]:
    return steps[: next((index for index, step in enumerate(steps) if index and step.keyword), len(steps))]


def _in_background(position: Position, rest: str) -> Reason | _Outcome:
    if "$!" in rest or re.search(r"\bwait[ \t]+[^\s;#]|\b(?:jobs|fg|pgrep|pidof)\b", position.script.source.text):
        return _Outcome.UNKNOWN
    if found := re.search(r"\bwait\b", rest):
        offset = len(position.script.source.text) - len(rest) + found.start()
        return Reason(position.script.source.word("wait", offset), "`wait` without a process id always succeeds")
    return Reason(_word(position, position.step), "it runs in the background, and nothing waits for it")


def execs_in_a_pipe(command: Command) -> bool:
    """Returns whether `exec` replaces only the shell that the pipe has forked."""
    return command.is_under("exec") and command.position is not None and command.position.step.operator == "|"


def traps_sigterm(command: Command) -> bool:
    position = command.position
    while position and not _TRAPS_TERM.search(position.script.source.text):
        position = position.outer
    return position is not None


def lost_signal(command: Command) -> Reason | None:
    """Returns the step at which a shell stays between the kubelet and the command, and passes no SIGTERM on."""
    position = command.position
    while position:
        step = position
        is_forked = is_in_background = False
        while True:
            is_forked |= _is_forked(position) or position.step.block == "subshell"
            is_in_background |= any(later.operator == "&" for later in _pipeline(position))
            if position.is_own_shell or not position.outer:
                break
            position = position.outer
        word, shell = _word(step, step.step), position.script.shell
        if _TRAPS_TERM.search(position.script.source.text) and ("exec" not in step.wrappers or is_forked):
            return None if is_in_background else Reason(word, f"{shell} runs its trap only after this has ended")
        if (
            position.script.is_operand
            and position.outer
            and _SIGNALS_DESCENDANTS.search(position.outer.script.source.text)
        ):
            return None
        if is_forked or not ("exec" in step.wrappers or (step is position and _is_replaced_by_last(position))):
            return Reason(word, f"{shell} stays the container's first process, and passes no signal on")
        position = position.outer
    return None


def _pipeline(position: Position) -> Sequence[Step]:
    steps = position.steps[position.number :]
    return steps[: next((index for index, step in enumerate(steps) if step.operator not in ("|", "&&")), 0) + 1]


def _is_replaced_by_last(position: Position) -> bool:
    """bash from 5.1 becomes the last command of `-c` by itself. Debian's and Ubuntu's sh does not."""
    is_last = position.number == len(position.steps) - 1 and not position.step.output
    return is_last and position.script.is_operand and position.script.shell not in ("sh", "dash")

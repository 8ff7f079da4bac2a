"""Follows a command through wrappers, shells, functions and script files. Nothing runs."""

import re
from collections.abc import Sequence
from itertools import count, groupby, takewhile

from trainlint.source.words import Word

from .command import Command, Position, Script, program_name
from .conditions import fits, holds, matched_groups
from .expansion import Expander
from .interpreters import SHELLS
from .mounts import Files, Text, absolute
from .shell import Step, Token, parse
from .variables import Scope, Value, Variables

WRAPPERS = frozenset(("exec", "env", "nohup", "time", "sudo", "tini", "dumb-init", "--", "timeout", "stdbuf", "nice"))
_WRAPPERS_OPERAND = re.compile(r"-[gvE]|-[oei][L0]|-n|[0-9]+[smhd]?|--preserve-status")
_SHORT_OPTIONS = {"errexit": "e", "allexport": "a"}
_RUNNERS_SWITCH = re.compile(r"--(?:no-[a-z-]+|frozen|locked|active|offline|[a-z-]+=.*)").fullmatch
_DECLARATIONS = frozenset(("export", "declare", "local", "readonly", "typeset"))
_ASSIGNMENT = re.compile(r"([A-Za-z_]\w*)(\+?)=").match
_ARITHMETIC_TARGETS = re.compile(r"(\w+) *(?:[-+*/%]?=(?!=)|\+\+|--)").findall
_SETS_UP_TOOLS = re.compile(
    r"activate|conda|mamba|bashrc|setvars|nccl[-_]env|hpcx|mpivars|/etc/profile|/Ascend/|\.(?:cargo|local/bin)/env"
)
"""Sourced files that only set up programs and libraries."""
_OPERATORS = ("|", "|&", "&&", "||", ";", "&")
_LOOKS_UP = r"getent|nslookup|dig |gethostbyname"
"""A loop around such a command goes on until it has the address."""
_ARGUMENTS = "@#123456789"
_SUBSTITUTED_TRAINING = (
    r"(?s)[^'`(\\]*(?:\$\(|`)(\s*(?:torchrun|mpirun|horovodrun|deepspeed|accelerate launch|python[\d.]*"
    r"(?= [^|;)]*(?:train\w*\.py|torch\.distributed))) (?!-+(?:version|help|V|h)\b).*)[)`]"
)
"""Other substitutions only work out a value, and are not followed."""
_MOST_STEPS = 20_000
_DEEPEST = 60


def follow(command: Command, gpus: int | None = None) -> list[Command]:
    """Returns the commands that a command line leads to. One that takes too many steps leads to none."""
    trace = _Trace(command.files, gpus)
    try:
        trace.start(command, depth=0)
    except _TooLongError:
        return []
    return trace.commands


def follow_script(script: Script, variables: Variables, files: Files) -> list[Command]:
    trace = _Trace(files, None)
    try:
        _Shell(trace, Scope(variables), frozenset(), None).run_script(script, None, False, 0, is_own_shell=True)
    except _TooLongError:
        return []
    return trace.commands


def shell_options(words: Sequence[Word], options: frozenset[str]) -> tuple[frozenset[str], Sequence[Word]]:
    """Reads the options of `sh` or `set`. Returns those that are then on, and the operands."""
    sign = "-"
    for index, word in enumerate(words):
        if word.written == "--":
            return options, words[index + 1 :]
        if index and re.fullmatch(r"[-+][a-zA-Z]*[oO]", words[index - 1].written) and word.written[:1] not in "-+":
            names = {_SHORT_OPTIONS.get(word.spelling, word.spelling)}
        elif re.fullmatch(r"[-+][-a-zA-Z]+", word.written):
            sign, names = word.written[0], set(() if word.written.startswith("--") else word.written[1:])
        else:
            return options, words[index:]
        options = options | names if sign == "-" else options - names
    return options, ()


class _TooLongError(Exception):
    pass


class _Trace:
    """The commands of one container, from all of its shells."""

    def __init__(self, files: Files, gpus: int | None) -> None:
        self.files = files
        self.gpus = gpus
        self.commands: list[Command] = []
        self._steps = count()

    def spend(self, steps: int, depth: int) -> None:
        if depth > _DEEPEST or any(next(self._steps) > _MOST_STEPS for _ in range(steps)):
            raise _TooLongError

    def start(self, command: Command, depth: int, caller: "_Shell | None" = None) -> None:
        """Starts a program: a shell is followed, and any other is noted."""
        command = _unwrapped(command)
        if not command.words:
            return
        is_shell = command.program in SHELLS
        options, operands = shell_options(command.words[1:], frozenset()) if is_shell else (frozenset(), command.words)
        scope = Scope(command.variables)
        if not operands:
            document = caller.document(command.position) if caller and command.position else None
            script, options = _file_script(command, document, options)
        elif "c" in options:
            script = _operand_script(command, operands[0], caller)
            scope = Scope(caller.scope.now()) if caller and operands[0].written.startswith('"') else scope
            operands = operands[1:]
        else:
            is_file = is_shell or "/" in (operands[0].text or "")
            script, options = _file_script(command, command.read(operands[0].text) if is_file else None, options)
        if script is None or not parse(script.source.text):
            self.commands.append(command)
            return
        if script.source.variables is not None and command.script:  # a here-document, filled in where it stands
            scope, script = Scope(script.source.variables), script._replace(kubelet=command.script.kubelet)
        shell = _Shell(self, scope, options, command.folder)
        shell.take_arguments(operands[1:], command.words[0])
        for word in operands[:1]:
            shell.take_path(word, "0", "BASH_SOURCE")
        shell.run_script(script, command.position, command.is_conditional, depth + 1, is_own_shell=True)


def _unwrapped(command: Command) -> Command:
    assigned: dict[str, Word] = {}
    wrappers: list[str] = []
    words = from_last_wrapper = command.words
    while words:
        if found := _ASSIGNMENT(words[0].written):
            assigned[found[1]] = words[0].after_equals()
        elif program_name(words[0]) in WRAPPERS:
            wrappers.append(program_name(words[0]))
            from_last_wrapper = words
        elif wrappers and _WRAPPERS_OPERAND.fullmatch(words[0].written):
            pass
        elif wrappers and wrappers[-1] != "exec" and words[0].written.startswith("-"):
            words = from_last_wrapper  # an unknown flag may take a value, or change the environment
            break
        elif program_name(words[0]) in ("uv", "poetry", "pixi") and len(words) > 2 and words[1].text == "run":
            start = next((at for at, word in enumerate(words) if at > 1 and not _RUNNERS_SWITCH(word.written)), 0)
            if not start or words[start].flag_name is not None:
                break
            words = words[start - 1 :]
        else:
            break
        words = words[1:]
    if words is command.words:
        return command
    position = command.position and command.position._replace(wrappers=wrappers)
    return command._replace(words=words, variables=command.variables.updated(assigned), position=position)


def _operand_script(command: Command, word: Word, caller: "_Shell | None") -> Script | None:
    if caller is None and word.written == word.field.string:
        held = command.variables.get(word.written[2:-1]) if word.written.startswith("$(") else None
        field = held.field if held and held.written else word.field
        return Script(Text(field, field.string or ""), command.program, True, command.variables)
    if not re.fullmatch(r"""'[^']*'|"(?:[^"\\]|\\\n)*\"""", word.written):
        return None
    kubelet = command.position.script.kubelet if command.position else None
    return Script(Text(word.field, word.written[1:-1], word.start + 1), command.program, True, kubelet)


def _file_script(
    command: Command, source: Text | None, options: frozenset[str]
) -> tuple[Script | None, frozenset[str]]:
    if source is None or (source.variables is not None and re.search(r"\\[\\`]|\\\$[({]", source.text)):
        return None, options
    if command.program in SHELLS:
        return Script(source, command.program), options
    if not source.text.startswith("#!"):
        return Script(source) if command.program.endswith(".sh") else None, options
    words = [source.word(text, 0) for text in source.text[2:200].partition("\n")[0].split()]
    start = next((index for index, word in enumerate(words) if program_name(word) in SHELLS), None)
    if start is None:
        return None, options
    return Script(source, program_name(words[start])), shell_options(words[start + 1 :], options)[0]


def _evaluated(words: Sequence[Word]) -> list[Sequence[Word]]:
    """Returns the commands of an `eval`, or the `eval` itself if they cannot be told apart."""
    parts = (list(part) for is_joint, part in groupby(words[1:], lambda word: word.text in _OPERATORS) if not is_joint)
    lines = [list(takewhile(lambda word: not re.match(r"[0-9&]?[<>]", word.spelling), part)) for part in parts]
    is_plain = not any(re.search("[;|&]", word.spelling) for line in lines for word in line)
    has_choice = any(word.text in ("||", "if", "for", "while") for word in words)
    has_programs = lines and all(line and line[0].text for line in lines)
    return [*lines] if has_programs and is_plain and not has_choice else [words]


def _pipeline(last: Position) -> Sequence[Step]:
    first = last.number
    while first and last.steps[first - 1].operator == "|":
        first -= 1
    return last.steps[first : last.number + 1]


def _repeats_the_result(step: Step) -> bool:
    """`gen` writes `(exit $?)` before an `&&`."""
    return step.block == "subshell" and [token.written for inner in step.body for token in inner.tokens] == [
        "exit",
        "$?",
    ]


_ASSUMED = "assumed"
"""The result of a program that is taken to succeed, though what follows `||` may run."""
_Result = bool | str | None


class _Shell:
    """Goes through a script once, from top to bottom. A branch whose condition is unknown is taken as conditional."""

    def __init__(self, trace: _Trace, scope: Scope, options: frozenset[str], folder: str | None) -> None:
        self.trace = trace
        self.scope = scope
        self.options = options
        self.folder = folder
        self.functions: dict[str, tuple[Script, Step]] = {}
        self.has_ended = False
        self.may_have_returned = False
        self.locals: list[str] = []

    def take_arguments(self, words: Sequence[Word], program: Word) -> None:
        is_counted = all(word.text is not None for word in words)
        self.scope.set("@", Value(program._replace(text=None), words, is_exported=False))
        self.scope.set("#", Value(Word(str(len(words)) if is_counted else None, program.field), is_exported=False))
        for number in range(1, 10):
            word = words[number - 1] if number <= len(words) else Word("", program.field)
            self.scope.set(str(number), Value(word if is_counted else word._replace(text=None), is_exported=False))

    def take_path(self, word: Word, *names: str) -> None:
        path = absolute(word.text, self.folder) if "/" in (word.text or "") else word.text
        for name in names:
            self.scope.set(name, Value(Word(path, word.field), is_exported=False))

    def run_script(self, script: Script, outer: Position | None, maybe: bool, depth: int, is_own_shell: bool) -> None:
        self._run(Position(script, parse(script.source.text), 0, self.options, outer, is_own_shell), maybe, depth)

    def _run(self, first: Position, maybe: bool, depth: int, end: int | None = None) -> _Result:
        """Runs the steps from a position on. `maybe` says that they stand under an unknown condition."""
        result: _Result = True
        runs: bool | None = True
        for number in range(first.number, len(first.steps) if end is None else end):
            joint = first.steps[number - 1].operator if number > first.number else ";"
            if joint == "&&":
                runs = None if result is None else bool(result)
            elif joint != "|":
                runs = True if joint != "||" else not result if isinstance(result, bool) else None
            if self.has_ended:
                break
            if runs is not False and not _repeats_the_result(first.steps[number]):
                here = first._replace(number=number, options=self.options)
                outcome = self._step(here, maybe or runs is None, depth)
                if here.step.is_negated:
                    outcome = not outcome if isinstance(outcome, bool) else None
                result = outcome if runs else None
        return result

    def _step(self, here: Position, maybe: bool, depth: int) -> _Result:
        step = here.step
        self.trace.spend(1, depth)
        if not step.block:
            return self._simple(here, maybe, depth)
        inside = Position(here.script, step.body, 0, self.options, here, is_own_shell=False)
        if step.block == "if":
            self._choose(inside, maybe, depth + 1)
        elif step.block == "function" and step.name:
            self.functions[step.name] = here.script, step
            if not re.search(rf"(?m)(?:^|[;&|]|then|else)\s*{re.escape(step.name)}\b(?! *\()", here.script.source.text):
                self._subshell()._run(inside, True, depth + 1)  # a trap or a substitution may call it
        elif step.block == "subshell":
            self._subshell()._run(inside, maybe, depth + 1)
        elif not self._run_known(here, inside, maybe, depth + 1):
            if step.name:
                self._forget(step.name, here)
            self._run(inside, maybe or step.block != "group", depth + 1)
        self._note_output(here, None)
        return _ASSUMED

    def _run_known(self, here: Position, inside: Position, maybe: bool, depth: int) -> bool:
        """Runs a `case` whose branch is known, or passes over a loop that never starts. Returns False for others."""
        step, text = here.step, here.script.source.text[here.step.start : here.step.end]
        if step.block == "case" and ";&" not in text:
            subject = next((word.text for word in self._operands(here)), None)
            for number, branch in enumerate(step.body):
                at = inside._replace(number=number)
                results = {None if subject is None else fits(subject, word) for word in self._operands(at)}
                if True in results:
                    self._run(inside._replace(steps=branch.body, outer=at), maybe, depth)
                if results != {False}:
                    return True in results
            return True
        is_test = [inner.keyword for inner in step.body[:2]] == ["while", "do"] and text.startswith("while [")
        return is_test and self._simple(inside, maybe, depth) is False

    def _operands(self, here: Position) -> list[Word]:
        return [self._expander(here.script).word(here.script.source.word(*token)) for token in here.step.operands]

    def _subshell(self) -> "_Shell":
        shell = _Shell(self.trace, Scope(self.scope.now()), self.options, self.folder)
        shell.functions = self.functions
        return shell

    def _choose(self, first: Position, maybe: bool, depth: int) -> None:
        starts = [number for number, step in enumerate(first.steps) if step.keyword]
        holds_now: _Result = None
        for start, end in zip(starts, [*starts[1:], len(first.steps)], strict=False):
            keyword, clause = first.steps[start].keyword, first._replace(number=start)
            if keyword != "then":
                holds_now = self._run(clause, maybe, depth, end)
            elif holds_now is not False:
                maybe |= holds_now is not True
                self._run(clause, maybe, depth, end)
                if holds_now is True:
                    return

    def _expander(self, script: Script) -> Expander:
        files, folder = self.trace.files, self.folder
        return Expander(
            self.scope.now(), script.kubelet, self.trace.gpus, lambda path: files.content(absolute(path, folder))
        )

    def _simple(self, here: Position, maybe: bool, depth: int) -> _Result:
        written = [here.script.source.word(*token) for token in here.step.tokens]
        if not written:
            return _ASSUMED
        for token in here.step.tokens:
            if found := re.match(_SUBSTITUTED_TRAINING, token.written):
                steps = parse(" " * (token.start + found.start(1)) + found[1])  # the spaces keep the offsets
                shell, outer = self._subshell(), here._replace(substitutes=True)
                shell.options -= {"e"}
                shell._run(Position(here.script, steps, 0, shell.options, outer, True), maybe, depth + 1)
        first, expander = written[0].written, self._expander(here.script)
        if first in _DECLARATIONS or all(_ASSIGNMENT(word.written) for word in written):
            self._declare(written, here, maybe or self.may_have_returned)
            return _ASSUMED
        if first == "((":
            line = " ".join(word.written for word in written)
            for name in _ARITHMETIC_TARGETS(line):
                self._forget(name, here)
            number = expander.word(written[0]._replace(written=f"${line}")).integer
            return None if number is None else number != 0
        if first in ("[", "[[", "test"):
            return self._test(written[1:] if first == "test" else written[1:-1], here, first == "[[")
        is_text = first == "eval"
        words = [
            part
            for word in written
            for part in ([expander.word(word)] if _ASSIGNMENT(word.written) else expander.words(word, is_text))
        ]
        self.trace.spend(len(words) // 50, depth)
        result: _Result = _ASSUMED
        for part in filter(None, _evaluated(words) if is_text else [words]):
            command = Command(part, self.scope.now(exported_only=True), self.trace.files, self.folder, here, maybe)
            if not self._call(command, here, depth):
                self._change_state(command, here)
                self.trace.start(command, depth, self)
            self._note_output(here, command)
            for name in re.findall(r"(?<![^\s;])([A-Za-z_]\w*)\+?=", command.line) if is_text else ():
                self._forget(name, here)
            result = {"true": True, "false": False}.get(command.program, _ASSUMED)
        return result

    def _test(self, written: Sequence[Word], here: Position, is_bashs: bool) -> bool | None:
        expander = self._expander(here.script)
        words = [expander.word(word) for word in written]
        if len(words) == 3 and words[1].text == "=~":
            groups = matched_groups(words[0].text, words[2].written)
            pieces = [Word(text, words[0].field) for text in groups or ()]
            self.scope.set("BASH_REMATCH", Value(Word(None, words[0].field, "("), pieces or None, is_exported=False))
            return None if groups is None else bool(groups)
        # `[ -z "$N" ] && N=1` is read as `${N:-1}` is.
        name = words[1].written.strip('"${}') if len(words) == 2 and words[1].text is None else ""
        following = (token.written for step in here.steps[here.number + 1 :][:2] for token in step.tokens)
        is_unset = name not in expander.variables and not self.scope.is_open
        if name and is_unset and any(text.startswith(f"{name}=") for text in following):
            words[1] = words[1]._replace(text="")
        return holds(words, is_bashs)

    def _declare(self, words: Sequence[Word], here: Position, maybe: bool) -> None:
        exports = words[0].written == "export" or "a" in self.options or any(w.written == "-x" for w in words)
        for word in words:
            found = _ASSIGNMENT(word.written)
            name = found[1] if found else word.written
            old = self.scope.now().value(name)
            if words[0].written == "local":
                self.locals.append(name)
            if not found:
                self.scope.is_open |= "$" in name or "`" in name  # as in `export $(xargs < .env)`
                if old and exports:
                    self.scope.set(name, old._replace(is_exported=True))
                continue
            value = self._expander(here.script).value(word.after_equals())
            value = value.appended_to(old) if found[2] else value
            is_awaited = here.outer and here.outer.step.block == "loop" and re.search(_LOOKS_UP, word.written)
            value = value.or_else(old) if maybe and not is_awaited else value
            self.scope.set(name, value._replace(is_exported=exports or bool(old and old.is_exported)))

    def _forget(self, name: str, here: Position) -> None:
        old = self.scope.now().value(name)
        self.scope.set(name, Value(Word(None, here.script.source.field), None, bool(old and old.is_exported)))

    def _call(self, command: Command, here: Position, depth: int) -> bool:
        """Follows a function or a sourced file, and returns whether the command is one."""
        program, *arguments = command.words
        if function := self.functions.get(program.written):
            script, step = function
            saved, outer = self.scope.now(), (self.locals, self.may_have_returned)
            self.locals = [*_ARGUMENTS]
            self.take_arguments(arguments, program)
            self._run(Position(script, step.body, 0, self.options, here, False), command.is_conditional, depth + 1)
            for name in self.locals:
                self.scope.set(name, saved.value(name))
            self.locals, self.may_have_returned = outer
            return True
        source = command.read(arguments[0].text) if arguments and program.written in ("source", ".") else None
        if source is None or source.variables is not None or not parse(source.text):
            return False
        may_have_returned, own_path = self.may_have_returned, self.scope.now().value("BASH_SOURCE")
        self.take_path(arguments[0], "BASH_SOURCE")
        self.run_script(Script(source, here.script.shell), here, command.is_conditional, depth + 1, False)
        self.scope.set("BASH_SOURCE", own_path)
        self.may_have_returned = may_have_returned
        return True

    def _change_state(self, command: Command, here: Position) -> None:
        name, arguments = command.words[0].written, command.words[1:]
        if name in ("source", ".", "eval"):
            self.scope.is_open |= not any(_SETS_UP_TOOLS.search(f"{word.written} {word.text}") for word in arguments)
        elif name == "set":
            self.options, operands = shell_options(arguments, self.options)
            if operands:
                self.take_arguments(operands, command.words[0])
        elif name in ("cd", "pushd", "popd"):
            is_known = arguments and arguments[0].text and not command.is_conditional
            self.folder = absolute(arguments[0].text, self.folder) if is_known else f"?{here.step.tokens[0].start}"
        elif name in ("unset", "read", "readarray", "mapfile", "getopts", "shift", "let"):
            for variable in _ARGUMENTS if name == "shift" else (w.written.partition("=")[0] for w in arguments):
                if name == "unset" and not command.is_conditional:
                    self.scope.set(variable, None)
                else:
                    self._forget(variable, here)
        elif name == "printf" and len(arguments) > 1 and arguments[0].written == "-v":
            self._forget(arguments[1].spelling, here)
        elif item := re.match(r"(\w+)\[.*\]\+?=", name):
            self._forget(item[1], here)
        elif name == "return":
            self.may_have_returned = True
        elif name == ":":
            for word in arguments:
                if found := re.match(r'"?\$\{(\w+):?=', word.written):
                    old = self.scope.now().value(found[1])
                    self.scope.set(found[1], Value(word, None, bool(old and old.is_exported)))
        elif name == "exit" or (name == "exec" and arguments):
            is_in_this_shell = here.step.operator not in ("|", "&")
            self.has_ended = is_in_this_shell and not command.is_conditional

    def _note_output(self, here: Position, command: Command | None) -> None:
        """Keeps track of the files that a step writes or edits."""
        step, expander = here.step, self._expander(here.script)
        program, arguments = (command.program, command.words[1:]) if command else ("", ())
        is_sure = command is not None and not command.is_conditional
        if step.output and (path := absolute(expander.word(here.script.source.word(*step.output)).text, self.folder)):
            is_copy = is_sure and program == "cat" and not arguments and not step.appends
            printed = expander.output(_pipeline(here)) if is_sure else None
            before = self.trace.files.content(path) if step.appends else ""
            content = None if printed is None or before is None else before + printed
            self.trace.files.write(path, self.document(here) if is_copy else None, content)
        elif command and arguments and program in ("cp", "mv", "ln", "sed", "yq", "tee"):
            if program in ("sed", "yq") and not any(word.written.startswith("-i") for word in arguments):
                return
            is_copy = is_sure and program == "cp" and len(arguments) == 2
            if path := absolute(arguments[-1].text, self.folder):
                self.trace.files.write(path, command.read(arguments[0].text) if is_copy else None)

    def document(self, here: Position) -> Text | None:
        body: Token | None = here.step.document
        if body is None:
            return None
        source = here.script.source
        is_filled_in = not here.step.is_document_literal or (here.script.kubelet is not None and "$(" in body.written)
        return Text(source.field, body.written, source.start + body.start, self.scope.now() if is_filled_in else None)

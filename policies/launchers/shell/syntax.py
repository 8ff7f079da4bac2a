"""Scripts that the shell rejects, or reads in another way than they were meant."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from trainlint.kinds.base_images import may_have_dash
from trainlint.kinds.job import Role
from trainlint.kinds.pod import Container
from trainlint.launch.argv import all_commands_of, commands_of, script_of
from trainlint.launch.command import scripts_of
from trainlint.launch.interpreters import ONLY_IN_BASH, SHELLS, may_train
from trainlint.launch.launchers import launches_in, submitted_launches
from trainlint.launch.mounts import Text
from trainlint.launch.shell import Token, exceeded_limit, parse, statements
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.commands import runs_a_script
from trainlint.policies.topics import LAUNCHERS

_Mistake = tuple[Token, str, str]
"""A word, what it leads to, and what to write."""

_BASH_WORD = r"^\w+=\(|^[^']*\$\{\w+(?:/|\[|:[0-9]|\^|,)"
_QUOTED = r"""(?s)\\.|(?<![^\s;])#[^\n]*|'[^']*'|"(?:\\.|[^"\\])*\""""
_BLOCKS = {"if": "fi", "do": "done", "case": "esac"}
# apt asks only if it must add packages that were not named.
_BRINGS_DEPENDENCIES = (
    r"git|git-lfs|build-essential|gcc|g\+\+|cmake|ffmpeg|openssh-server|pdsh|python3-\w+|libgl1\S*|\S+-dev"
)
_DEFAULT_WITHOUT_DASH = r"""(\w+)="?\$\{\1:(?:(?!\d\})[\w./]+|"[^"$]*")\}"?$"""
_TAKES_NO_COMMAND = ("cd", "export", "pip", "pip3", "mkdir", "apt-get", "ulimit")


def _finding(source: Text, mistake: _Mistake) -> Finding:
    token, effect, hint = mistake
    return Finding(effect, Label(source.word(*token).place, hint))


@LAUNCHERS.rule(
    id="bash-syntax-in-sh", severity=Severity.WARNING, summary="Script needs bash, and is run by sh", when=runs_a_script
)
def bash_syntax_in_sh(role: Role) -> Iterator[Finding]:
    """On Debian and Ubuntu, and so in the images of CUDA, PyTorch and Ray, `sh` is dash. It has no `source`, `[[` or
    arrays, and before 0.5.13 no `pipefail`. `sh script.sh` ignores the script's `#!/bin/bash`.

    Only containers that train are checked, unless the image's name speaks of Alpine or of Red Hat's family.

    Source: dash(1); https://github.com/ray-project/ray/issues/18970

    Example:
          # base: batch-job at spec.template.spec.containers[0]
        - command: [sh, -c, source env.sh && torchrun a.py]
        + command: [bash, -c, source env.sh && torchrun a.py]
    """
    runs = (*launches_in(role), *submitted_launches(role))
    containers = [run.container for run in runs if run.command.in_shell]
    if role.main_container and role.job.hostfile:  # whatever it starts, it has the image of the ranks
        containers.append(role.main_container)
    for container in dict.fromkeys(containers):
        for script in scripts_of(all_commands_of(role, container)):
            is_named = script.is_operand or script.source.text.startswith("#!") or "bash" not in container.command_line
            token = _needs_bash(script.source.text) if script.shell in ("sh", "dash") and is_named else None
            if token and may_have_dash(container):
                effect = f"sh is dash in most images, and fails at {token.written[:40]}"
                finding = _finding(script.source, (token, effect, "needs bash"))
                argv = container.argv if script.source.field.key != "entrypoint" else ()
                shell = next((field for field in argv if re.fullmatch(r"(.*/)?sh", field.string or "")), None)
                yield Finding(effect, Label(shell, "write bash"), [finding.at]) if shell else finding


@lru_cache(maxsize=256)
def _needs_bash(script: str) -> Token | None:
    """A script may try an option in a subshell first, or start itself again under bash."""
    if re.search(r"\bexec (?:\S*/)?bash\b.*(?:\$0|/cmdline)", script):
        return None
    option = None if "(set -o pipefail" in script else "pipefail"
    for (first, *rest), _ in statements(script):
        wrong = {"set": option, "[": "==", "test": "=="}.get(first.written)
        tokens = (token for token in (first, *rest) if token.written == wrong or re.search(_BASH_WORD, token.written))
        if token := first if first.written in ONLY_IN_BASH else next(tokens, None):
            return token
    return None


@LAUNCHERS.rule(
    id="unclosed-script",
    severity=Severity.WARNING,
    summary="Quote, block or here-document has no end",
    when=runs_a_script,
)
def unclosed_script(role: Role) -> Iterator[Finding]:
    """The shell stops with a syntax error at an `if` without its `fi`, or at a quote that is never closed. A
    here-document ends only at a delimiter with no indent, and otherwise swallows the rest of the script.

    Source: POSIX, Shell Command Language

    Example:
          # base: batch-job at spec.template.spec.containers[0]
        - command: [sh, -c, if true; then torchrun a.py]
        + command: [sh, -c, if true; then torchrun a.py; fi]
    """
    for container in role.pod.all_containers:
        sources = [script.source for script in scripts_of(all_commands_of(role, container))]
        for step in commands_of(role, container):
            if step.program in SHELLS or step.program.endswith(".sh"):  # a script that does not parse is not followed
                inline = None if step.in_shell or role.job.rewrites_command(container) else script_of(container)
                sources += filter(None, [Text.of(inline)] if inline else (step.read(w.text) for w in step.words[:2]))
        yield from (_finding(source, mistake) for source in sources if (mistake := _unclosed(source.text)))
    line = role.job.entrypoint if role is role.job.roles[0] else None
    if line and line.string and not parse(line.string) and (mistake := _unclosed(line.string)):
        yield _finding(Text.of(line), mistake)


@lru_cache(maxsize=256)
def _unclosed(script: str) -> _Mistake | None:
    if exceeded_limit(script) or "{{" in script:
        return None
    for found in re.finditer(r"""(?m)^[^#\n]*?(?<!<)<<(-?) *['"]?([A-Z_]+)\b""", script):
        tabs, name = r"\t*" if found[1] else "", found[2]
        indented = re.compile(rf"(?m)^ +({name}) *\n\s*\S").search(script, found.end())
        if indented and not re.search(rf"(?m)^{tabs}{name}\b", script):
            effect = f"the indented {name} does not end the here-document, so the rest of the script never runs"
            return Token(name, indented.start(1)), effect, "remove the indent"
    if "<<" in script or parse(script):
        return None
    bare = re.sub(_QUOTED, lambda found: "_" * len(found[0]), script)
    if (quote := re.search("[\"']", bare)) and not re.search(r"\"[^\"\n]*\$\([^)]*\"|\$'", script):
        return Token(quote[0], quote.start()), "a quote is never closed, so the shell stops with a syntax error", ""
    for start, end in _BLOCKS.items():
        opened, closed = (list(re.finditer(rf"(?<![^\s;(]){word}(?![^\s;)])", bare)) for word in (start, end))
        if len(opened) > len(closed):
            return Token(start, opened[-1].start()), f"`{end}` is missing, so the shell stops with a syntax error", ""
    return None


@LAUNCHERS.rule(
    id="misread-script-line",
    severity=Severity.WARNING,
    summary="Shell reads a line in another way",
    silences=("unset-variable",),
    affects="spec",
    when=runs_a_script,
)
def misread_script_line(role: Role) -> Iterator[Finding]:
    """An assignment has no blanks around `=`, and a test needs them inside `[ ]`. An unquoted `torch>=2` is a
    redirection. `conda activate` needs conda's shell hook, and `apt-get install` needs `-y`, as nobody can answer.
    `${HOST:localhost}` is a substring, as a default needs `:-`. In `command` and `args`, Kubernetes turns `$$`
    into `$`.

    Source: POSIX, Shell Command Language; https://github.com/THUDM/slime/pull/1927,
    https://github.com/kubernetes/kubernetes/issues/101137

    Example:
          # base: batch-job at spec.template.spec.containers[0]
        - command: [sh, -c, pip install trl>=0.9 && trl sft]
        + command: [sh, -c, pip install 'trl>=0.9' && trl sft]
    """
    for container in role.pod.all_containers:
        for script in scripts_of(all_commands_of(role, container)):
            text = script.source.text
            has_hook = "activate" in text and _may_have_conda_hook(container, script.source)
            mistake = _misread(text, has_hook) or (_lost_dollar(text) if script.kubelet is not None else None)
            if mistake:
                yield _finding(script.source, mistake)


def _may_have_conda_hook(container: Container, source: Text) -> bool:
    script, line = source.text, source.field.string or ""
    is_sourced = re.search(r"(?m)\bhook\b|(?:^|[\s;&])(?:source|\.) |BASH_ENV", script) or "BASH_ENV" in container.env
    return bool(is_sourced or re.search(r"sh (?:-\w*[il]|--login)", container.command_line + script[:40] + line[:40]))


def _lost_dollar(script: str) -> _Mistake | None:
    found = re.search(r"(?m)^[^#\n]*?(?<!\$)(\$\$)(?![\w({$?!@#*])", script) if "$$" in script else None
    return found and (Token("$$", found.start(1)), "Kubernetes turns $$ into $, so it is no process id", "write $$$$")


@lru_cache(maxsize=256)
def _misread(script: str, has_conda_hook: bool) -> _Mistake | None:
    mistakes = (_misread_command(tokens, script, has_conda_hook) for tokens, _ in statements(script))
    return next(filter(None, mistakes), None)


def _misread_list(tokens: Sequence[Token], script: str) -> _Mistake | None:
    """Finds a variable that holds several flags, and does not become as many words."""
    for before, token in pairwise(tokens):
        if not (found := re.fullmatch(r'("?)\$\{?(\w+)\}?\1', token.written)):
            continue
        if re.search(rf"\b{found[2]}=\(\s*-[^\s)]+\s+[^\s)]", script) and not re.search(rf"\b{found[2]}=[^(]", script):
            return token, f"{found[2]} is an array, so this is only its first word", f'write "${{{found[2]}[@]}}"'
        is_a_value = before.written.startswith("-") and "=" not in before.written
        if found[1] and not is_a_value and re.search(rf'\b{found[2]}="\s*--[^"]*\s--', script):
            return token, f"in quotes, the flags in {found[2]} are one argument", "remove the quotes"
    return None


def _misread_command(tokens: Sequence[Token], script: str, has_conda_hook: bool) -> _Mistake | None:
    first, words = tokens[0], [token.written for token in tokens]
    line = " ".join(words)
    if re.match(r"(?:export )?[A-Z_][A-Z0-9_]* =|export \w+= (?![A-Za-z_]\w*(?:=| |$))", line):
        return first, "with a blank beside =, the variable is not set", "remove the blank"
    if re.match(r"\[\[?[^\s\[]", line) or (words[0] in ("[", "[[") and re.search(r"[^\s\]]\]\]?$", line)):
        return first, "without blanks inside the brackets the test fails, whatever it compares", "add the blanks"
    if glued := next((token for token in tokens if re.match(r"[^\s\"']+\\\n--", token.written)), None):
        word = Token(glued.written.partition("\n")[0], glued.start)
        return word, "no blank parts this word from the next line's flag, so they become one", "add a blank"
    undashed = next((token for token in tokens if re.match(_DEFAULT_WITHOUT_DASH, token.written)), None)
    if undashed and script.count(undashed.written.partition("=")[0] + "=") == 1:  # else it cuts what the script set
        return undashed, "without a dash this is a substring and no default, so it may be empty", "write :-"
    if may_train(words[0]) and (mistake := _misread_list(tokens, script)):
        return mistake
    if words[:2] == ["conda", "activate"] and not has_conda_hook:
        return first, "conda activate fails in a shell that has not loaded conda's hook", "source conda.sh first"
    if re.match(r"apt(?:-get)? install ", line) and not re.search(r" -[a-z]*(?:y|qq)|-yes|-q=2|\$", line):
        is_answered = re.search(r"(?i)\byes *\||assume.yes", script)
        if not is_answered and any(re.fullmatch(_BRINGS_DEPENDENCIES, word) for word in words[2:]):
            return first, f"{words[0]} asks before it adds dependencies, and aborts", "add -y"
    if re.match(r"(?:python[\d.]* -m |uv )?pip3? install ", line):
        cut = (token for token in tokens if re.match(r"[<>]=?[0-9]", script[token.start + len(token.written) :][:3]))
        if package := next((token for token in cut if token.written[-1] not in "\"'"), None):
            return package, f"the shell takes the version of {package.written} for a redirection", "quote it"
    if words[0] in _TAKES_NO_COMMAND and any(word.endswith(".py") for word in words):
        joined = next((token for token in tokens[1:-1] if may_train(token.written)), None)
        return joined and (joined, f"{joined.written} is an argument of {words[0]}, and never runs", "put && before it")
    return None

"""Scripts whose lines do not reach the shell as they were meant."""

import re
from collections.abc import Iterator
from itertools import pairwise

from trainlint.kinds.job import Role
from trainlint.launch.argv import commands_of, script_of, submitted_to
from trainlint.launch.command import Command, scripts_of
from trainlint.launch.launchers import Launch, Mpirun, launches_in
from trainlint.launch.mounts import Text
from trainlint.launch.shell import statements
from trainlint.lint import Finding, Fix, Label, ReplaceText, Severity
from trainlint.lint.premises.commands import runs_a_script, runs_a_shell
from trainlint.policies.topics import LAUNCHERS
from trainlint.source.field import Field

_STARTS_A_COMMAND = re.compile(
    r"(?:python[\d.]*|torchrun|accelerate|deepspeed|mpirun|horovodrun|export|cd|echo|pip3?|source|mkdir|exec|set) "
)
_ARGUMENT = r'[a-z_]+=(?!"?\$[?!(]|.*STATUS)\S+|\S+\.(?:ya?ml|json)|"?\$\{?\w*(?i:args|opts|options|overrides)\b\S*'
_STARTS_NO_PROGRAM = re.compile(r"cd|export|set|echo|source|mkdir|pip3?|sleep|ls|cp|git|apt-get|nvidia-smi|ulimit")


@LAUNCHERS.rule(
    id="broken-script-line",
    severity=Severity.ERROR,
    summary="Lines of a script are joined or parted by mistake",
    silences=(
        "hidden-failure",
        "processes-leave-gpus",
        "pods-never-meet",
        "flag-after-script",
        "misread-script-line",
        "wrong-launcher-program",
    ),
    affects="spec",
    when=runs_a_script,
)
def broken_script_line(role: Role) -> Iterator[Finding]:
    r"""YAML's `>`, and a plain or quoted string of several lines, turn line breaks into spaces. Write scripts with `|`.

    Folding makes a closing backslash escape that space, joins two commands into one, and lets a comment swallow what
    follows. A blank after a backslash, a missing backslash, or a deeper indent under `>` ends a command too early.

    Source: YAML 1.2, Line Folding; https://github.com/ai-dynamo/dynamo/pull/14321

    Example:
          apiVersion: batch/v1
          kind: Job
          metadata: {name: bert}
          spec:
            template:
              spec:
                restartPolicy: Never
                containers:
                  - name: main
                    image: train:1.0
                    command: [bash, -c]
                    args:
        -             - >-
        +             - |-
                        torchrun \
                        train.py
    """
    for container in role.pod.all_containers:
        steps = [step for step in commands_of(role, container) if step.in_shell]
        # Before KubeRay 1.3 a line break in the entrypoint itself is a blank, so only its first command is sure.
        submitted = submitted_to(role, container)
        steps += [step for step in submitted if step is submitted[0] or (step.position and step.position.outer)]
        inline = script_of(container) if " " in container.command_line else None
        fields = [script.source.field for script in scripts_of(steps)] or ([inline] if inline else [])
        fields = list(filter(_is_folded, fields))
        found = (*filter(None, map(_cut_short, steps)), *(finding for field in fields for finding in _joined(field)))
        runs = (run for run in launches_in(role) if run.container is container)
        yield from found[:1] or list(filter(None, map(_leaves_arguments, runs)))[:1]


def _is_folded(field: Field) -> bool:
    written = field.origin.written
    return field.parent is not None and "\n" in written and not re.match(r"(?:[&!]\S*\s+)*\|", written)


def _unfold(field: Field) -> Fix | None:
    """Keeps the line breaks, unless a line that starts with a flag counts on the folding."""
    origin = field.origin
    if not origin.written.startswith(">") or re.search(r"[^\\\s]\s*\n\s*(?:-|&&|\|)", origin.written):
        return None
    return Fix("keep the line breaks with |", [ReplaceText(origin.source.span(origin.start, origin.start + 1), "|")])


def _cut_short(step: Command) -> Finding | None:
    first = step.words[0]
    if step.is_under("exec") and re.fullmatch("-[acl]+", first.written):
        return None
    if re.match(r"--?[a-zA-Z]|\+*[a-z_]+(?:\.\w+)+=", first.written):
        if _is_folded(first.field) and (first.field.string or "")[: first.start].rstrip(" ").endswith("\\\n\n"):
            return None  # kustomize has added the empty line, which folded-text-gains-line reports
        return Finding(
            f"the line before has ended its command, so the shell runs {first.written[:40]} as a program",
            Label(first.place, "end the line before with a backslash"),
        )
    word = next((word for word in step.words if re.search(r"^\\[ \t]|\\ --", word.written)), None)
    if word is None or step.program in ("echo", "printf"):
        return None
    if _is_folded(word.field) and re.search(r"\\\r?\n", word.field.origin.written):
        return Finding(
            f"YAML folds the lines into one, so each backslash escapes a space, and {word.text or word.written!r} "
            "becomes one word",
            Label(word.field, "write | to keep the line breaks"),
            fix=_unfold(word.field),
        )
    if not word.written.strip("\\ \t"):
        return Finding(
            "a blank follows the backslash, so the command ends there, with that blank as its last word",
            Label(word.place, "remove what follows the backslash"),
        )
    if word.written.startswith("\\ "):  # folded before it got here, as in a chart's values
        message = f"the backslash escapes a space, so {step.program} gets {word.text or word.written!r} as one word"
        return Finding(message, Label(word.place, "break the line here, and write | to keep the break"))
    return None


def _leaves_arguments(run: Launch) -> Finding | None:
    """Finds an indented line below a training that holds its further arguments, and starts with no flag."""
    position = run.command.position
    if not position or position.step.operator != ";" or not (rest := position.steps[position.number + 1 :]):
        return None
    text, step, following = position.script.source.text, position.step, rest[0]
    indent, gap = step.start - text.rfind("\n", 0, step.start) - 1, text[step.end : following.start]
    if not following.tokens or not re.fullmatch(rf" *\n {{{indent + 1},}}", gap):
        return None
    word = position.script.source.word(*following.tokens[0])
    if not re.fullmatch(_ARGUMENT, word.written) and not (isinstance(run, Mpirun) and not run.program):
        return None
    message = f"the line before has ended its command, so {run.name} does not get {word.written[:40]}"
    return Finding(message, Label(word.place, "end the line before with a backslash"), severity=Severity.WARNING)


def _joined(field: Field) -> Iterator[Finding]:
    """Finds a line that starts like a command, but that folding has put into a comment or among arguments."""
    script = field.string or ""
    lines = [line.strip() for line in field.origin.written.splitlines()]
    if not any(map(_STARTS_A_COMMAND.match, lines[1:])):
        return
    programs = {token.start: tokens[0].written for tokens, _ in statements(script) for token in tokens[1:]}
    offset, is_in_comment = 0, False
    for before, line in pairwise(lines):
        found = script.find(f"{before} {line[:20]}", offset, offset + 2 * len(before) + 2000) if before and line else -1
        is_in_comment = found >= 0 and (is_in_comment or before.startswith("#"))
        if found < 0:
            continue
        offset = found + len(before) + 1
        program = programs.get(offset, "")
        if _STARTS_A_COMMAND.match(line) and (is_in_comment or _STARTS_NO_PROGRAM.fullmatch(program)):
            name = line.split()[0]
            if program in ("pip", "pip3", "apt-get") and not re.search(r"\.py\b|=|^cd ", line):
                continue
            place = "a comment" if is_in_comment else f"the arguments of {program}"
            yield Finding(
                f"YAML folds the lines into one, so {name} becomes part of {place} and never runs",
                Label(field, "write | to keep the line breaks"),
                [Label(Text(field, script).word(name, offset).place, "joined to the line before")],
                _unfold(field),
            )


@LAUNCHERS.rule(
    id="reference-in-script-file", severity=Severity.ERROR, summary="Mounted script holds `$(NAME)`", when=runs_a_shell
)
def reference_in_script_file(role: Role) -> Iterator[Finding]:
    """Kubernetes expands `$(NAME)` only in `command`, `args` and `env`. In a file, the shell runs NAME as a program.

    Source: kubernetes/api core/v1/types.go (Container.Command)

    Example:
          # base: batch-job at spec.template.spec
          containers:
            - name: main
              command: [sh, /scripts/run.sh]
              env: [{name: EPOCHS, value: "3"}]
              volumeMounts: [{name: scripts, mountPath: /scripts}]
          volumes: [{name: scripts, configMap: {name: scripts}}]
          ---
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: scripts}
        - data: {run.sh: python train.py --epochs $(EPOCHS)}
        + data: {run.sh: python train.py --epochs $EPOCHS}
    """
    for container in role.pod.containers if role.pod.spec["volumes"] else ():
        steps = (step for step in commands_of(role, container) if step.script and step.script.kubelet is None)
        last = {step.script.source.field: (step.script.source, step) for step in steps if step.script}
        for source, step in last.values():
            for found in re.finditer(r"(?m)^[^#'\n]*?(?<!\\)(\$\(([A-Z][A-Z0-9_]+)\))", source.text):
                if step.variables.in_shell(found[2]):
                    yield Finding(
                        f"Kubernetes does not expand {found[1]} in a file, so the shell runs {found[2]} as a program "
                        "and leaves the value empty",
                        Label(source.word(found[1], found.start(1)).place, f"write ${{{found[2]}}}"),
                    )

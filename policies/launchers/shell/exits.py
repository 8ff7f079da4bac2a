"""Scripts that stand between the kubelet and the training."""

import re
from collections.abc import Iterator

from trainlint.kinds.job import Role
from trainlint.launch.argv import commands_of, main_commands
from trainlint.launch.command import Command, program_name
from trainlint.launch.exits import execs_in_a_pipe, hidden_failure, lost_signal, traps_sigterm
from trainlint.launch.interpreters import SHELLS
from trainlint.launch.launchers import Launch, PlainPython, Ray, submitted_launches, trainer_of
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.commands import runs_a_script, runs_a_shell
from trainlint.policies._words import add_flags
from trainlint.policies.topics import LAUNCHERS
from trainlint.source.words import Word

_DEFAULT_GRACE = 30
_SPEAKS_OF_SIGNALS = r"(?i)sigterm|preempt|signal.handler|on.signal"
_NAMED_AS_WORK = (
    r"(?i)(?:run_|pre)?train(?:ing)?(?:[-_]\w+)?(?:\.sh)?|(?:run_)?fine_?tune\w*(?:\.sh)?|\w+_perf|gpu.burn"
)


def _submitted(role: Role) -> Launch | None:
    """Returns what a script of the job's entrypoint starts last. The entrypoint's own line may not be run whole."""
    positions = ((run, run.command.position) for run in reversed(submitted_launches(role)))
    return next((run for run, position in positions if position and position.outer), None)


def _training(role: Role) -> Launch | None:
    """Returns the role's training, if a shell starts it. A plain script counts in a job with GPUs or with peers."""
    if role.count == 0 or not (run := trainer_of(role)) or not run.command.in_shell:
        return None
    if isinstance(run, Ray):
        return None if run.starts_a_node else run
    return run if not isinstance(run, PlainPython) or run.container.gpus or role.job.collective_size else None


def _work(role: Role) -> tuple[Command, Word] | None:
    """Returns the training and its program. With GPUs, the name of a program or script in the image is enough."""
    if run := _submitted(role) or _training(role):
        return run.command, run.word
    for step in reversed(main_commands(role)) if role.gpus and not trainer_of(role) else ():
        word = step.words[:2][-1] if step.program in SHELLS else step.words[0]
        if re.fullmatch(_NAMED_AS_WORK, program_name(word)):
            return step, word
    return None


@LAUNCHERS.rule(
    id="hidden-failure",
    severity=Severity.WARNING,
    summary="Script succeeds after the training has failed",
    when=runs_a_script,
)
def failure_is_hidden(role: Role) -> Iterator[Finding]:
    """A container's exit code is that of its script's last command, and a pipe's is that of its last command.

    After `torchrun ... | tee log`, or a closing `echo`, a crashed run counts as a success: nothing restarts, and
    nobody is told. Start a bash script with `set -eo pipefail`. That does not cover a command before `&&`, one in
    the background, whose process id `wait` needs, or one in `export A=$(...)`. A script that may exit with an error
    later is not reported.

    Source: POSIX, Shell Command Language (Pipelines, `set -e`, `wait`);
    https://github.com/AI-Hypercomputer/gpu-recipes/pull/278

    Example:
          # base: batch-job at spec.template.spec.containers[0]
        - command: [bash, -c, torchrun train.py | tee log]
        + command: [bash, -o, pipefail, -c, torchrun train.py | tee log]
    """
    if not role.job.ends or not (work := _work(role)):
        return
    command, program = work
    is_watched = program_name(program) == "hyperpodrun"  # HyperPod's operator watches its processes, not the pod
    if not is_watched and (reason := hidden_failure(command)):
        labels = [Label(program.place, "its exit code is lost")]
        if reason.word.start != program.start:
            is_to_edit = reason.word.written in ("exit", "trap")
            labels.insert(0 if is_to_edit else 1, Label(reason.word.place, "hides the failure"))
        yield Finding(f"the job does not see {program_name(program)} fail, since {reason.text}", labels[0], labels[1:])


@LAUNCHERS.rule(
    id="sigterm-not-forwarded", severity=Severity.WARNING, summary="The training never gets SIGTERM", when=runs_a_shell
)
def sigterm_not_forwarded(role: Role) -> Iterator[Finding]:
    """The kubelet signals only a container's first process, and a shell does not pass that on.

    The training then runs through the whole grace period and is killed with no checkpoint. Start it with `exec`, or in
    the background with a `trap` and `wait`. Reported only for a job that shows it counts on the signal: it has a longer
    `terminationGracePeriodSeconds` or a trap, or its arguments speak of SIGTERM or preemption. So does an `exec` before
    a pipe, which replaces only the pipe's own shell.

    Source: Kubernetes' documentation, Termination of Pods; bash(1), Signals; https://github.com/petuum/adaptdl/issues/105

    Example:
          # base: batch-job at spec.template.spec
          terminationGracePeriodSeconds: 600
          containers:
            - name: main
        -     command: [sh, -c, cd /app && torchrun train.py]
        +     command: [sh, -c, cd /app && exec torchrun train.py]
    """
    piped = next(filter(execs_in_a_pipe, main_commands(role)), None) if role.gpus else None
    if piped and not (role.job.ends and _work(role) and hidden_failure(piped)):
        message = f"exec in a pipe does not replace the shell, so {piped.program} gets no SIGTERM"
        yield Finding(message, Label(piped.words[0].place, "copy the output with `> >(tee FILE) 2>&1`"))
        return
    run = _training(role)
    if not run or not run.container.field["command"] or run.container.field["lifecycle"]["preStop"]:
        return
    grace, first = role.pod.spec["terminationGracePeriodSeconds"], run.container.argv[0].string or ""
    is_longer = (grace.integer or 0) > _DEFAULT_GRACE
    code = run.code.text if isinstance(run, PlainPython) and run.code else ""
    texts = (code, *run.container.env, *(word.spelling for word in run.command.words))
    has_trap = role.job.ends and traps_sigterm(run.command)  # a server's trap only lets its pod stop sooner
    is_awaited = is_longer or has_trap or any(re.search(_SPEAKS_OF_SIGNALS, text) for text in texts)
    starts_a_shell = first.rpartition("/")[2] in SHELLS or run.command.read(first) is not None
    if is_awaited and starts_a_shell and (reason := lost_signal(run.command)):
        yield Finding(
            f"{run.name} gets no SIGTERM when its pod is stopped, since {reason.text}",
            Label(reason.word.place, "start it with exec, or in the background with a trap"),
            [Label(grace, "passes unused")] if is_longer else [],
        )


@LAUNCHERS.rule(
    id="ray-leaves-container",
    severity=Severity.ERROR,
    summary="Container ends with Ray in the background",
    when=runs_a_shell,
)
def ray_leaves_container(role: Role) -> Iterator[Finding]:
    """Without `--block`, `ray start` returns. As the last command it ends the container, and the node with it.

    Source: Ray's documentation of `ray start`

    Example:
          # base: batch-job at spec.template.spec.containers[0]
        - command: [ray, start, --head]
        + command: [ray, start, --block, --head]
    """
    run = None if role.job.LAUNCHER else trainer_of(role, max((role.count or 1) - 1, 0))
    if not isinstance(run, Ray) or not run.starts_a_node or not run.shows_all_flags or run.flag("block"):
        return
    last = commands_of(role, run.container, max((role.count or 1) - 1, 0))[-1]
    if run.command is last and run.word is last.words[0] and run.container.field["command"] and not last.is_conditional:
        yield Finding(
            f"ray start returns at once, so each {role.name} pod ends and takes its Ray node with it",
            Label(run.word.place, "add --block"),
            fix=add_flags([(last, last.words[1], ["--block"])], "add --block"),
        )

"""Steps of a script that never run, or never end."""

import re
from collections.abc import Iterator

from trainlint.kinds.job import Role
from trainlint.launch.command import Command
from trainlint.launch.daemons import never_returns, starts_ray_for_kuberay
from trainlint.launch.launchers import Ray, launches_in, trainer_of
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.commands import runs_a_shell
from trainlint.policies._words import label
from trainlint.policies.topics import LAUNCHERS


def _holds_up_the_script(step: Command) -> bool:
    position = step.position
    while position and position.step.operator in (";", "&&") and "timeout" not in position.wrappers:
        if position.outer is None:
            return not step.is_conditional
        position = position.outer
    return False


@LAUNCHERS.rule(
    id="unreachable-step", severity=Severity.WARNING, summary="Script never gets to a step", when=runs_a_shell
)
def unreachable_step(role: Role) -> Iterator[Finding]:
    """`exec` replaces the shell, so an upload after `exec torchrun` never runs. Nor does a training after a server that
    stays in the foreground, such as `sshd -D`, `ray start --block`, `vllm serve` or TensorBoard. KubeRay's
    `$KUBERAY_GEN_RAY_START_CMD` is one too, even with `block: "false"`. Under `set -e`, a line that keeps the exit code
    is reached only after a success.

    Source: POSIX, the `exec` utility; ray-project/kuberay ray-operator/controllers/ray/common/pod.go@v1.7.0

    Example:
          # base: batch-job at spec.template.spec.containers[0]
        - command: [bash, -ec, /usr/sbin/sshd -D; torchrun train.py]
        + command: [bash, -ec, /usr/sbin/sshd; torchrun train.py]
    """
    for run in launches_in(role):
        position = run.command.position
        if position is None or not _holds_up_the_script(run.command):
            continue
        steps = run.steps
        before = steps[: next(number for number, step in enumerate(steps) if step is run.command)]
        if server := next((step for step in before if never_returns(step) and _holds_up_the_script(step)), None):
            name = (
                "KubeRay's start command always has --block and" if starts_ray_for_kuberay(server) else server.program
            )
            yield Finding(
                f"{name} never returns, so {run.name} never starts",
                Label(server.words[0].place, "put it into the background"),
                [Label(run.word.place, "never runs")],
            )
            return
        following = position.steps[position.number + 1 :]
        if not following or not following[0].tokens:
            continue
        word = position.script.source.word(*following[0].tokens[0])
        stops_at_failure = "e" in position.options and position.step.operator == ";" and role.job.gpus
        if stops_at_failure and word.written.endswith("=$?") and "trap " not in run.command.script_text:
            message = f"under `set -e` the script ends when {run.name} fails, so what handles the failure never runs"
            yield Finding(message, Label(word.place, "put `||` before it"))
        if run.command.is_under("exec") and not following[0].keyword and word.written not in ("echo", "exit", "set"):
            message = f"exec replaces the shell with {run.name}, so {word.written[:40]} never runs"
            yield Finding(message, Label(run.word.place, "remove exec"), [Label(word.place, "never runs")])


@LAUNCHERS.rule(
    id="idles-after-training",
    severity=Severity.WARNING,
    summary="Pod stays up after its training",
    silences=("hidden-failure",),
    affects="spec",
    when=runs_a_shell,
)
def idles_after_training(role: Role) -> Iterator[Finding]:
    """A `sleep infinity` after the training is handy for a look at the results. Left in, it keeps the job from ending,
    and the pod holds its GPUs until someone deletes it. So does a bare `wait` after `nvidia-smi -l &`.

    Source: Kubernetes' documentation, Jobs; the outcome is inferred

    Example:
          # base: batch-job at spec.template.spec.containers[0]
        - command: [bash, -c, torchrun train.py && sleep infinity]
        + command: [bash, -c, torchrun train.py]
          resources: {limits: {nvidia.com/gpu: 1}}
    """
    run = trainer_of(role) if role.job.ends and role.decides_success else None
    if run is None or isinstance(run, Ray) or not run.command.in_shell or not role.job.gpus:
        return
    last = run.steps[-1]
    if waiting := next(_endless_waits(run.steps), None):
        wait, server = waiting
        yield Finding(
            f"this also waits for {server.program}, which never returns, so the job does not end and keeps its GPUs",
            Label(wait.words[0].place, "name the process to wait for"),
            [Label(server.words[0].place, "never returns")],
        )
    elif last.program in ("sleep", "tail") and never_returns(last) and _holds_up_the_script(last):
        yield Finding(
            f"{last.program} never returns, so the job does not end after {run.name} and keeps its GPUs",
            Label(last.words[0].place, "remove it"),
        )


def _endless_waits(steps: list[Command]) -> Iterator[tuple[Command, Command]]:
    """Yields a bare `wait`, and a server that its script has put into the background before and never stops."""
    servers: dict[int, Command] = {}
    for step in steps:
        if (position := step.position) and position.step.operator == "&":
            if not position.wrappers and never_returns(step) and not re.search("kill|disown", step.script_text):
                servers.setdefault(id(step.script), step)
        elif step.line == "wait" and id(step.script) in servers and _holds_up_the_script(step):
            yield step, servers[id(step.script)]


@LAUNCHERS.rule(
    id="invalid-ray-command",
    severity=Severity.WARNING,
    summary="ray start or ray job submit cannot work",
    when=runs_a_shell,
)
def invalid_ray_command(role: Role) -> Iterator[Finding]:
    """`ray start` needs `--head` or the head's `--address`, whose port is 6379. Jobs are submitted to the dashboard,
    on port 8265. With `--no-wait`, the pod that submits succeeds at once, whatever becomes of the training.
    Ray's options go before the entrypoint, and the entrypoint's words are not quoted as one.

    Source: ray-project/ray python/ray/scripts/scripts.py and python/ray/dashboard/modules/job/cli.py

    Example:
          # base: batch-job at spec.template.spec.containers[0]
        - command: [ray, job, submit, "--address=http://lab:6379", --, python, train.py]
        + command: [ray, job, submit, "--address=http://lab:8265", --, python, train.py]
    """
    for run in launches_in(role):
        if not isinstance(run, Ray):
            continue
        address, gpus, has = run.flag("address"), run.flag("num-gpus"), run.gpus
        port = address.spelling.rstrip("/").rpartition(":")[2] if address else ""
        if address and port in (("8265", "10001") if run.starts_a_node else ("6379",)) and not run.is_head:
            if run.starts_a_node or address.spelling.startswith("http"):
                wanted = "6379" if run.starts_a_node else "8265"
                yield Finding(f"ray cannot reach the head on port {port}", label(address, f"use {wanted}"))
        elif run.starts_a_node and run.shows_all_flags and not (address or run.is_head or run.mentions("ADDRESS")):
            yield Finding("ray start has no --head or --address, so it stops at start", Label(run.word.place))
        elif gpus and has is not None and (gpus.integer or 0) > has:
            message = f"Ray is told of {gpus.integer} GPUs in a pod with {has}, so tasks on the others fail"
            yield Finding(message, label(gpus, f"write {has}"))
        elif not run.starts_a_node and (misread := _misread_entrypoint(run)):
            yield misread
        elif (switch := run.flag("no-wait")) and run.command is run.steps[-1] and role.job.ends:
            yield Finding("the job succeeds at once, whatever becomes of the training", label(switch, "remove it"))


def _misread_entrypoint(run: Ray) -> Finding | None:
    if len(run.program) == 1 and re.match(r"(?:python3?|torchrun|bash) \S", run.program[0].text or ""):
        message = "Ray quotes this as one word, which names no program"
        return Finding(message, label(run.program[0], "remove the quotes"))
    has_own = run.flag("working-dir", "runtime-env", "runtime-env-json")
    late = (word for word in run.program if re.match(r"--(?:working-dir|runtime-env(?:-json)?)(?:=|$)", word.spelling))
    if not has_own and (option := next(late, None)):
        message = "after the entrypoint, this goes to the script and not to Ray"
        return Finding(message, label(option, "move it before --"))
    return None

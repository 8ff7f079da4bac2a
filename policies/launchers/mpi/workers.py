"""Workers that wait for a launcher to start ranks in them."""

import re
from collections.abc import Iterator

from trainlint.kinds.job import Job, Role
from trainlint.launch.argv import main_commands
from trainlint.launch.command import Command
from trainlint.launch.daemons import only_waits, sshd_in
from trainlint.launch.launchers import (
    Deepspeed,
    Horovodrun,
    Launch,
    Mpirun,
    NodeLauncher,
    PlainPython,
    commands_of,
    is_python,
    launches,
    trainer_of,
)
from trainlint.launch.model import hosts_of
from trainlint.lint import Finding, Severity
from trainlint.lint.premises.commands import may_use_mpi, runs_a_shell
from trainlint.policies._words import add_flags, label
from trainlint.policies.topics import LAUNCHERS
from trainlint.util.text import pluralize

_STARTS_RANKS = r"(?i)mpi|horovod|deepspeed|launch|run|host|^-[cm]$|\$"
_SHORTEST_WAIT = 600


@LAUNCHERS.rule(
    id="worker-ends-early", severity=Severity.WARNING, summary="Worker does not wait for its ranks", when=may_use_mpi
)
def worker_ends_early(job: Job) -> Iterator[Finding]:
    """The launcher starts the ranks inside the workers' containers, so those must stay up. One that ends, or runs the
    training for itself, takes the ranks with it.

    Source: kubeflow/trainer pkg/controller.v1/mpi/mpijob_controller.go@v1.9.4 (newWorker)

    Example:
          # base: mpirun-job-v1 at spec.mpiReplicaSpecs.Worker.template.spec.containers[0]
        - command: [mpirun, train]
    """
    launchers = {run.role for run in launches(job, Launch) if run.is_remote}
    for role in hosts_of(job):
        container = role.main_container
        steps = commands_of(role, container) if container and container.field["command"] else []
        if not steps or role.name.lower() == "launcher" or not launchers - {role} or steps[-1].is_conditional:
            continue
        if cause := _why_it_ends(role, steps):
            yield Finding(f"{role.name} {cause}", label(steps[-1].words[0], "keep the container waiting"))


def _why_it_ends(role: Role, steps: list[Command]) -> str | None:
    last, run = steps[-1], trainer_of(role)
    texts = [word.text for word in last.words]
    seconds = last.words[-1].integer if last.program == "sleep" and len(texts) == 2 else None
    lacks_sshd = role.job.WRITES_HOSTFILE and role.job.ssh_hosts and len(steps) == 1  # see worker-without-sshd
    if seconds is not None and seconds < _SHORTEST_WAIT and all(map(only_waits, steps)) and not lacks_sshd:
        return f"ends after {seconds} seconds, and its ranks with it"
    if texts[-1] in ("start", "restart") and ("ssh" in texts or last.program == "ssh"):
        return "starts sshd in the background and ends at once, so nothing can log in"
    if not role.job.WRITES_HOSTFILE or role.job.ssh_hosts:
        return None  # the rest is a worker without sshd
    if all(step.program in ("echo", "mkdir", "set", "pip", "pip3") for step in steps):
        return "ends at once, so the launcher cannot start ranks in it"
    programs = {word.text for other in launches(role.job, Launch) if other.role is not role for word in other.program}
    if run and len(steps) == 1 and run.program and (run.spread or run.program[0].text in programs - {None}):
        return "runs the training itself, beside the ranks that the launcher starts in it"
    return None


@LAUNCHERS.rule(
    id="launcher-needs-ssh",
    severity=Severity.WARNING,
    summary="Launcher calls ssh in a job without it",
    when=may_use_mpi,
)
def launcher_needs_ssh(job: Job) -> Iterator[Finding]:
    """A `kubeflow.org/v1` MPIJob gives only mpirun a way into its Workers: they have no sshd and no DNS names.
    horovodrun and deepspeed call ssh themselves. Use mpirun, or a `v2beta1` MPIJob.

    Source: https://github.com/kubeflow/mpi-operator/issues/327

    Example:
          # base: mpirun-job-v1 at spec.mpiReplicaSpecs.Launcher.template.spec.containers[0]
        - command: [horovodrun, -np, "2", --hostfile, /etc/mpi/hostfile, python, train.py]
        + command: [mpirun, -np, "2", python, train.py]
    """
    if not job.WRITES_HOSTFILE or job.ssh_hosts:
        return
    if any("ssh" in container.command_line for pod in job.pods for container in pod.all_containers):
        return
    for run in launches(job, Launch):
        calls_ssh = isinstance(run, Horovodrun | Deepspeed) and not run.flag("no-ssh", "no-ssh-check")
        if calls_ssh and run.hosts and run.hosts.is_the_controllers and not run.container_mentions("ssh"):
            message = f"{run.name} calls ssh, but the Workers have no sshd, so it stops at start"
            yield Finding(message, label(run.word, "use mpirun"))


@LAUNCHERS.rule(
    id="sshd-leaves-container",
    severity=Severity.ERROR,
    summary="Container ends with sshd in the background",
    when=runs_a_shell,
)
def sshd_leaves_container(job: Job) -> Iterator[Finding]:
    """Without `-D`, sshd forks and returns. As the last command it ends the container, and the server with it.

    Source: OpenSSH's sshd(8)

    Example:
          # base: mpirun-job at spec.mpiReplicaSpecs.Worker.template.spec.containers[0]
        - command: [/usr/sbin/sshd]
        + command: [/usr/sbin/sshd, -D]
    """
    for role in job.roles:
        for container in role.pod.containers:
            if not container.field["command"] or "sshd" not in (line := container.command_line):
                continue
            steps = commands_of(role, container)
            if not steps or steps[-1].program != "sshd" or steps[-1].is_conditional:
                continue
            program, *flags = steps[-1].words
            stays = any(word.text is None or re.match(r"-[a-zA-Z46]*[DditT]", word.text) for word in flags)
            if not stays and not re.search(r"(?<![&>])&(?![&>])|\btrap\b", line):
                yield Finding(
                    f"sshd goes into the background, so each {role.name} pod ends at once and nothing can log in",
                    label(program, "add -D"),
                    fix=add_flags([(steps[-1], program, ["-D"])], "add -D"),
                )


@LAUNCHERS.rule(
    id="launcher-without-mpirun",
    severity=Severity.WARNING,
    summary="An MPIJob's Launcher trains by itself",
    when=may_use_mpi,
)
def launcher_without_mpirun(job: Job) -> Iterator[Finding]:
    """The operator starts nothing on an MPIJob's Workers: they wait for `mpirun` to log in. A Launcher that runs the
    script with plain `python` trains alone, unless the script starts the ranks itself. So does torchrun, and so does
    `deepspeed` without `--hostfile /etc/mpi/hostfile`. In other kinds, mpirun too needs a list of the workers.

    Source: kubeflow/mpi-operator pkg/controller/mpi_job_controller.go@v0.8.0

    Example:
          # base: mpi-job
          spec:
            runPolicy: {cleanPodPolicy: Running}
            mpiReplicaSpecs:
              Launcher:
                template:
                  spec:
        -           containers: [{name: mpi, image: "train:1.0", command: [python, train.py]}]
        +           containers: [{name: mpi, image: "train:1.0", command: [mpirun, python, train.py]}]
              Worker: {replicas: 2, template: {spec: {containers: [{name: mpi, image: "train:1.0"}]}}}
    """
    hosts = [role for role in hosts_of(job) if role.name.lower() != "launcher"] if job.hostfile else []
    workers = hosts[-1] if hosts else next(filter(_serves_ssh, job.roles), None)
    others = [role for role in job.roles if role is not workers and role.count]
    named = (role for role in others if role.name.lower() == "launcher")
    launcher = next(named, None) if job.hostfile else others[0] if len(others) == 1 else None
    container = launcher.main_container if launcher else None
    if not launcher or not container or not workers or not workers.count or not container.field["command"]:
        return
    run, idle = trainer_of(launcher), pluralize(workers.count, f"idle {workers.name}")
    if run and not isinstance(run, PlainPython):
        if not run.command.is_conditional and not trainer_of(workers) and (hint := _kept_to_its_pod(run)):
            yield Finding(f"{run.name} starts ranks only in its own pod, beside {idle}", label(run.word, hint))
        return
    steps = [step for step in commands_of(launcher, container) if not only_waits(step) and step.program != "cd"]
    if len(steps) != 1 or not is_python(steps[0].program):
        return
    if not any(re.search(_STARTS_RANKS, word.written) for word in steps[0].words):
        yield Finding(
            f"the {launcher.name} runs python without mpirun, so it is likely to train alone beside {idle}",
            label(steps[0].words[0], "start it with mpirun"),
        )


def _serves_ssh(role: Role) -> bool:
    return sshd_in(role) is not None and all(map(only_waits, main_commands(role)))


def _kept_to_its_pod(run: Launch) -> str | None:
    """Returns a hint if it starts no ranks in other pods. mpirun with a hostfile has rules of its own."""
    if isinstance(run, Mpirun) and run.confinement and hosts_of(run.role.job):
        return None  # invalid-mpi-setting reports it
    if not isinstance(run, NodeLauncher):
        is_local = run.is_local and not run.role.job.hostfile and run.starts_the_command
        return "give it the list of hosts" if is_local and not run.command.variables.is_open else None
    if run.FAMILY == "deepspeed":
        return "give it the hostfile" if run.isolation else None
    is_alone = run.isolation or run.nodes == (1, 1) or (run.FAMILY == "torchrun" and run.nodes)
    return "start the ranks with mpirun" if is_alone else None

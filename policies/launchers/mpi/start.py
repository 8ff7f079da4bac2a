"""Launchers that log in to their workers before those are up."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, takewhile

from trainlint.kinds.failures import BACKOFF_LIMIT
from trainlint.kinds.job import Job, Role
from trainlint.launch.argv import commands, main_commands
from trainlint.launch.command import Command
from trainlint.launch.launchers import Launch, launches
from trainlint.launch.model import ssh_hosts_of
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.commands import may_use_mpi
from trainlint.policies._words import label
from trainlint.policies.topics import LAUNCHERS
from trainlint.util.text import pluralize

_TAKE_NO_TIME = r"set|cd|echo|printf|mkdir|cat|cp|ln|ls|chmod|chown|env|ulimit|date|hostname|sed|awk|sshd|service"
_INSTALLERS = ("apt-get", "apt", "yum", "dnf", "apk", "conda")
_SHORTEST_INSTALL = 30
_MANY_WORKERS = 8


@LAUNCHERS.rule(
    id="launcher-starts-before-workers",
    severity=Severity.WARNING,
    summary="Launcher does not wait for the workers' sshd",
    when=may_use_mpi,
)
def launcher_starts_before_workers(job: Job) -> Iterator[Finding]:
    """mpirun fails if it cannot log in to a worker. mpi-operator and Trainer give ssh ten attempts a second apart, but
    ssh stops at once at a name that does not resolve yet. So only a restart of the launcher alone bridges a slow start:
    the default `backoffLimit` of 6 gives it some minutes. A restart of the whole job runs the same race again.

    It is a warning if the launcher gets no such retry, or fewer than 6 while its workers have more to do before they
    are up, or if it needs 8 workers or more, of which one is likely to be late. Otherwise it is advice. Wait for each
    host in the launcher's script, as `gen` does. Or use `dependsOn`, or `launcherCreationPolicy: WaitForWorkersReady`
    outside a gang and Kueue, with a readiness probe on sshd's port.

    Source: kubeflow/mpi-operator pkg/controller/mpi_job_controller.go@v0.8.0; OpenSSH's ssh.c;
    https://github.com/kubeflow/mpi-operator/issues/470, https://github.com/volcano-sh/volcano/issues/2402

    Example:
          # base: mpirun-job at spec
          runPolicy: {backoffLimit: 0}
        + launcherCreationPolicy: WaitForWorkersReady
    """
    for workers in ssh_hosts_of(job)[-1:]:
        run = next((run for run in launches(job, Launch) if run.is_remote and run.role is not workers), None)
        if not run or not workers.count or not job.is_fully_known:
            continue
        retries, pause, install = run.role.failures.retries, _pause_before(run), _install_in(workers)
        are_many = workers.count >= _MANY_WORKERS
        if retries is None or pause is None or pause >= _SHORTEST_INSTALL or (pause and not (install or are_many)):
            continue
        delay = install or _delay_of(workers, run)
        if run.role.wait and workers.name in run.role.wait.roles:
            probes = (box.field["readinessProbe"] or box.field["startupProbe"] for box in workers.pod.containers)
            if not install or any(probes):
                continue
        is_likely = retries == 0 or are_many or (retries < BACKOFF_LIMIT and delay is not None)
        yield Finding(
            f"{run.name} does not wait for the sshd of the {workers.name} pods, and fails if one is late; "
            f"the {run.role.name} alone gets {pluralize(retries, 'retry', 'retries')}",
            label(run.word, "wait for each host first"),
            [delay] if delay else [],
            severity=None if is_likely else Severity.INFO,
        )


def _pause_before(run: Launch) -> int | None:
    """Returns the seconds that the launcher sleeps first. None if it may wait for its hosts, or try them again."""
    inits = [commands(container) for container in run.role.pod.init_containers]
    may_wait = not run.container.field["command"] or not all(map(_only_sleeps, inits))
    may_retry = run.container_mentions("until ", "while ", "ConnectionAttempts") or run.command.is_conditional
    if may_wait or may_retry or not run.starts_the_command or run.flag("host-discovery-script"):
        return None
    seconds = 0
    for step in chain(*inits, takewhile(lambda step: step is not run.command, run.steps)):
        if step.program == "sleep" and step.words[-1].integer is not None and not step.is_conditional:
            seconds += step.words[-1].integer
        elif not re.fullmatch(_TAKE_NO_TIME, step.program):
            return None
    return seconds


def _only_sleeps(steps: Sequence[Command]) -> bool:
    return bool(steps) and all(step.program in ("sleep", "echo") and not step.is_conditional for step in steps)


def _install_in(workers: Role) -> Label | None:
    """Finds a download of packages that comes before sshd."""
    for step in takewhile(lambda step: step.program not in ("sshd", "service"), main_commands(workers)):
        if not step.is_conditional and (step.is_pip_install or step.program in _INSTALLERS):
            return label(step.words[0], "delays sshd")
    return None


def _delay_of(workers: Role, run: Launch) -> Label | None:
    """Finds what may keep the workers from starting when the launcher does."""
    theirs, container = workers.pod.spec, workers.main_container
    if theirs["initContainers"].value:
        return Label(theirs["initContainers"], "only the workers run these first", on_key=True)
    if container and container.field["image"].value != run.container.field["image"].value:
        return Label(container.field["image"], "the launcher does not wait for this image")
    if theirs["nodeSelector"].value and theirs["nodeSelector"].value != run.role.pod.spec["nodeSelector"].value:
        return Label(theirs["nodeSelector"], "the launcher does not wait for these nodes", on_key=True)
    return None

"""How mpirun reaches the other pods."""

import re
from collections.abc import Iterator

from trainlint.kinds.job import Job
from trainlint.kinds.mpi import MPIJobV1, MPIJobV2
from trainlint.launch.daemons import sshd_in
from trainlint.launch.launchers import Horovodrun, Launch, Mpirun, commands_of, is_python, launches
from trainlint.launch.model import ssh_hosts_of
from trainlint.lint import Finding, Fix, Label, Remove, SetValue, Severity
from trainlint.lint.premises.commands import may_use_mpi
from trainlint.lint.rules import Alias
from trainlint.policies.launchers._jobs import lacks_flags
from trainlint.policies.topics import LAUNCHERS, VOLCANO
from trainlint.source.field import Field
from trainlint.util.text import join_words

_MOST_STARTED_DIRECTLY = 64
_MAY_ACCEPT_KEYS = r"(?i)StrictModes(?![ =]+yes)|Include|AuthorizedKeys|PermitEmptyPasswords"
_SSHD_CAPABILITIES = ("SETGID", "SETUID", "SYS_CHROOT")


@LAUNCHERS.rule(
    id="worker-without-sshd",
    severity=Severity.ERROR,
    summary="MPI workers do not start sshd",
    aliases=(Alias("task-without-sshd", VOLCANO, ("VolcanoJob",), Severity.WARNING),),
    when=may_use_mpi,
)
def worker_without_sshd(job: Job) -> Iterator[Finding]:
    """The launcher reaches the workers over ssh, but a controller only hands out the keys. Run `/usr/sbin/sshd -D`.

    mpi-operator starts it in a Worker that has no command. `sleep`, which suits a `kubeflow.org/v1` MPIJob, leaves
    nothing to connect to.

    Source: kubeflow/mpi-operator pkg/controller/mpi_job_controller.go@v0.8.0 (newWorker); volcano-sh/volcano
    pkg/controllers/job/plugins/ssh/ssh.go@v1.15.1

    Example:
          # base: mpirun-job at spec.mpiReplicaSpecs.Worker.template.spec.containers[0]
        - command: [sleep, infinity]

    Example of task-without-sshd:
          # base: volcano-job
          spec:
            plugins: {mpi: []}
            tasks:
              - name: master
                replicas: 1
                template:
                  spec:
                    containers:
                      - name: main
                        command: [sh, -c, "mpirun --host $MPI_HOST python train.py"]
                policies: [{event: TaskCompleted, action: CompleteJob}]
              - name: worker
                replicas: 2
                template:
                  spec:
                    containers:
                      - name: main
        -               command: [sleep, infinity]
        +               command: [/usr/sbin/sshd, -D]
    """
    for role in ssh_hosts_of(job):
        runs = [run for run in launches(job, Launch) if run.role is not role and run.is_remote]
        if len(role.pod.containers) != 1 or any(run.mentions("rsh_agent") for run in runs):
            continue
        container = role.pod.containers[0]
        command, args = container.field["command"], container.field["args"]
        steps = commands_of(role, container) if command and not container.field["lifecycle"] else []
        if not steps or any("ssh" in word.written for step in steps for word in step.words):
            continue
        only_idles = all(step.program in ("sleep", "tail", "echo", "true", "set") for step in steps)
        only_trains = len(steps) == 1 and (is_python(steps[0].program) or steps[0].program == "mpirun")
        if (only_idles or only_trains) and (runs or job.STARTS_SSHD):
            fix = Fix("remove the command", [Remove(field) for field in (command, args) if field])
            yield Finding(
                f"the command of {role.name} starts no sshd, so the launcher cannot reach its pods",
                Label(command, "leave it out, or start sshd" if job.STARTS_SSHD else "run /usr/sbin/sshd -D"),
                [Label(run.word.place, "connects over ssh") for run in runs[:1]],
                fix if job.STARTS_SSHD else None,
                None if only_idles and runs and job.ssh_hosts and isinstance(runs[0], Mpirun) else Severity.WARNING,
            )


@LAUNCHERS.rule(
    id="worker-args-replaced", severity=Severity.WARNING, summary="The operator replaces an MPIJob Worker's args"
)
def worker_args_replaced(job: MPIJobV1) -> Iterator[Finding]:
    """A `kubeflow.org/v1` Worker with no `command` runs `sleep 365d`, in place of its `args` and entry point.

    Source: kubeflow/trainer pkg/controller.v1/mpi/mpijob_controller.go@v1.9.4 (newWorker)

    Example:
          # base: mpirun-job-v1 at spec.mpiReplicaSpecs.Worker.template.spec.containers[0]
        - args: [/prepare-and-wait.sh]
        + command: [/prepare-and-wait.sh]
    """
    workers = job.role("Worker")
    container = workers.main_container if workers else None
    if container and container.argv and not container.field["command"].value:
        args = container.field["args"]
        yield Finding(
            "the Workers have args but no command, so the operator runs sleep 365d instead",
            Label(args, "never used"),
            fix=Fix("remove the Workers' args", [Remove(args)], safe=True),
        )


@LAUNCHERS.rule(
    id="unusable-ssh-key", severity=Severity.WARNING, summary="ssh cannot use the key that mpi-operator mounts"
)
def unusable_ssh_key(job: MPIJobV2) -> Iterator[Finding]:
    """The keys are mounted at `sshAuthMountPath`, by default `/root/.ssh`, where another user's ssh does not look.

    Root's key has mode 0600 there. An `fsGroup` makes the kubelet open it to the group, and ssh then rejects it.
    All may write to that folder, so sshd needs `StrictModes no`. That is checked in a config that the job mounts.

    Source: kubeflow/mpi-operator pkg/controller/mpi_job_controller.go@v0.8.0 (setupSSHOnPod),
    https://github.com/kubeflow/mpi-operator/issues/429

    Example:
          # base: mpirun-job at spec.mpiReplicaSpecs.Launcher.template.spec
        - securityContext: {fsGroup: 2000}
    """
    launcher = job.role("Launcher")
    if job.ssh_path != job.ROOT_SSH_PATH or not job.role("Worker") or not launcher or not launcher.main_container:
        return
    if any(".ssh" in (field.string or "") for field in launcher.main_container.argv):
        return
    users = [role.main_container.security("runAsUser") for role in job.roles if role.main_container]
    group = launcher.pod.spec["securityContext"]["fsGroup"]
    if user := next((user for user in users if user.integer), None):
        path = job.spec["sshAuthMountPath"]
        yield Finding(
            f"the pod runs as user {user.integer}, but its keys are in {job.ssh_path}, so ssh cannot log in",
            Label(path or user, "set sshAuthMountPath to .ssh in that user's home"),
        )
    elif group.integer is not None:
        yield Finding(
            "fsGroup opens root's private key to the group, so ssh rejects it and the Launcher cannot log in",
            Label(group, "makes the key 0640"),
            fix=Fix("remove fsGroup", [Remove(group)]),
        )
    elif config := _strict_config(job):
        message = "with StrictModes on, sshd ignores the keys in a Secret's folder, so the Launcher cannot log in"
        yield Finding(message, Label(config, "add StrictModes no", on_key=True))


def _strict_config(job: Job) -> Field | None:
    for sshd in filter(None, map(sshd_in, ssh_hosts_of(job))):
        path = re.search(r" -f (\S+)", sshd.line)
        config = sshd.read(path[1] if path else "/etc/ssh/sshd_config")
        if config and not re.search(_MAY_ACCEPT_KEYS, f"{config.text}\n{sshd.line}\n{sshd.script_text}"):
            return config.field
    return None


@LAUNCHERS.rule(id="ssh-key-too-open", severity=Severity.WARNING, summary="ssh ignores a mounted key", when=may_use_mpi)
def ssh_key_too_open(job: Job) -> Iterator[Finding]:
    """A Secret's files have the mode 0644 by default, and root's ssh ignores a private key that others can read.

    Source: OpenSSH's ssh(1); https://github.com/opendatahub-io/distributed-workloads/pull/751

    Example:
          # base: batch-job at spec.template.spec
          containers:
            - name: main
              command: [mpirun, -H, "a,b", train]
              volumeMounts: [{name: keys, mountPath: /root/.ssh}]
        - volumes: [{name: keys, secret: {secretName: keys}}]
        + volumes: [{name: keys, secret: {secretName: keys, defaultMode: 0600}}]
    """
    for run in launches(job, Launch):
        if not run.is_remote or run.container.security("runAsUser").integer:
            continue
        if run.container_mentions(" -i ", "IdentityFile", "ssh-add", "ssh-agent"):
            continue
        for mount in run.container.mounts:
            secret = mount.volume["secret"]
            is_a_key = re.fullmatch(r"/root/\.ssh(?:/id_[a-z0-9]+)?", mount.path) and secret.is_map
            mode = secret["defaultMode"].integer_or(0o644)
            if is_a_key and mode and mode & 0o077 and not any(item["mode"] for item in secret["items"]):
                yield Finding(
                    f"the key has the mode {mode:04o}, so ssh ignores it and {run.name} cannot log in",
                    Label(secret["defaultMode"], "set defaultMode to 0600"),
                    fix=Fix("keep the key to its owner", [SetValue(secret["defaultMode"], 0o600)]),
                )
                return


@LAUNCHERS.rule(
    id="missing-sshd-capability", severity=Severity.WARNING, summary="sshd cannot take a login", when=may_use_mpi
)
def missing_sshd_capability(job: Job) -> Iterator[Finding]:
    """As root, sshd moves each new connection into an empty folder and to another user. Without `SYS_CHROOT`, `SETUID`
    and `SETGID` it listens, but resets every connection. An sshd of another user needs none of them.

    Source: https://github.com/kubeflow/mpi-operator/issues/642; chroot(2), setuid(2) and setgid(2)

    Example:
          # base: mpirun-job at spec.mpiReplicaSpecs.Worker.template.spec.containers[0]
        - securityContext: {runAsUser: 0, capabilities: {drop: [ALL]}}
        + securityContext: {runAsUser: 0}
    """
    for role in ssh_hosts_of(job):
        container = role.main_container
        if container is None or container.security("runAsUser").integer != 0:
            continue
        context = container.field["securityContext"]
        add, drop = context["capabilities"]["add"], context["capabilities"]["drop"]
        added, dropped = _capabilities(add), _capabilities(drop)
        if context["privileged"].value or not added.isdisjoint(("ALL", "")):
            continue
        lacking = [name for name in _SSHD_CAPABILITIES if name not in added and not dropped.isdisjoint(("ALL", name))]
        if lacking:
            yield Finding(
                f"sshd runs as root without {join_words(lacking)}, so the launcher cannot log in to {role.name}",
                Label(add or drop, f"keep {join_words(lacking)}"),
            )


def _capabilities(names: Field) -> set[str]:
    """A name that is unknown is empty."""
    return {(name.text or "").upper().removeprefix("CAP_") for name in names}


@LAUNCHERS.rule(
    id="mpirun-as-root", severity=Severity.WARNING, summary="Open MPI does not run as root", when=may_use_mpi
)
def mpirun_as_root(job: Job) -> Iterator[Finding]:
    """Open MPI stops under user 0, unless it has `--allow-run-as-root` or the image sets `OMPI_ALLOW_RUN_AS_ROOT`.

    Source: Open MPI's mpirun(1)

    Example:
          # base: mpi-job at spec.mpiReplicaSpecs.Launcher.template.spec
          securityContext: {runAsUser: 0}
        - containers: [{name: mpi, image: "train:1.0", command: [mpirun, train]}]
        + containers: [{name: mpi, image: "train:1.0", command: [mpirun, --allow-run-as-root, train]}]
    """
    for run in launches(job, Mpirun):
        if run.container.security("runAsUser").integer != 0 or isinstance(run, Horovodrun) or not run.shows_all_flags:
            continue
        is_allowed = run.flag("allow-run-as-root") or run.mentions("ALLOW_RUN_AS_ROOT")
        is_open_mpi = run.is_open_mpi if job.hostfile else run.shows_open_mpi
        if is_open_mpi and run.starts_the_command and not is_allowed and not run.container.field["envFrom"]:
            message = f"{run.name} runs as root without --allow-run-as-root, so it stops at start"
            yield lacks_flags(run, "--allow-run-as-root", message, Label(run.container.security("runAsUser"), "root"))


@LAUNCHERS.rule(id="tree-spawn-without-ssh", severity=Severity.WARNING, summary="Workers cannot start further Workers")
def tree_spawn_without_ssh(job: MPIJobV1) -> Iterator[Finding]:
    """Past 64 hosts, Open MPI has Workers start the others. In a `kubeflow.org/v1` job only the Launcher can do that.

    Source: https://github.com/kubeflow/mpi-operator/issues/501

    Example:
          apiVersion: kubeflow.org/v1
          kind: MPIJob
          metadata: {name: horovod}
          spec:
            mpiReplicaSpecs:
              Launcher:
                template:
                  spec:
                    containers:
                      - name: mpi
                        image: train:1.0
        -               command: [mpirun, train]
        +               command: [mpirun, --mca, plm_rsh_no_tree_spawn, "1", train]
              Worker: {replicas: 96, template: {spec: {containers: [{name: mpi, image: "train:1.0"}]}}}
    """
    for run in launches(job, Mpirun) if (job.hosts or 0) > _MOST_STARTED_DIRECTLY else ():
        is_flat = run.mentions("no_tree_spawn", "routed") or isinstance(run, Horovodrun)
        if run.is_open_mpi and run.shows_all_flags and not run.names_hosts and not is_flat:
            cause = f"with {job.hosts} hosts Open MPI has Workers start each other"
            yield lacks_flags(run, "--mca plm_rsh_no_tree_spawn 1", f"{cause}, but they have no kubectl, so it fails")

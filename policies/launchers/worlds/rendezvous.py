"""How the launchers of a job's pods find each other."""

import re
from collections.abc import Iterator

from trainlint.kinds.job import Job
from trainlint.kinds.kubeflow import PyTorchJob
from trainlint.launch.environment import pod_field
from trainlint.launch.hosts import is_loopback
from trainlint.launch.idling import is_idle
from trainlint.launch.launchers import Launch, Mpirun, NodeLauncher, PlainPython, Torchrun, launches, trainer_of
from trainlint.launch.model import launch_of
from trainlint.launch.worlds import Problem
from trainlint.lint import Finding, Fix, Label, Severity
from trainlint.lint.premises.commands import has_launcher, sets_up_ranks
from trainlint.lint.premises.jobs import has_a_single_role
from trainlint.policies._words import add_flags, label
from trainlint.policies.launchers._jobs import faults, is_one_world, report, sole_runs
from trainlint.policies.topics import LAUNCHERS
from trainlint.source.words import Word
from trainlint.util.text import join_words

_OWN_FIELDS = ("status.podIP", "status.hostIP", "metadata.name", "spec.nodeName")
_OWN_ADDRESS = r"^\"?\$\(hostname(?: -[iIf])?(?:\)|\s*\| *(?:awk|cut -d. . -f1))"
_ADD_A_LEADER = "add a Master, or an elasticPolicy"
_OWN_RENDEZVOUS = (
    r"(?i)rdzv|master.?(?:addr|ip)|main.process.ip|init.method|dist.url|tcp://|file://|-worker-0|coordinator"
)


def _has_master(run: NodeLauncher) -> bool:
    """Returns whether its pod gets `MASTER_ADDR`, which shows that the pods are meant to train together."""
    address = run.command.variables.get("MASTER_ADDR")
    return address is not None and not is_loopback(address.text) and not isinstance(run, PlainPython)


@LAUNCHERS.rule(
    id="pods-never-meet",
    severity=Severity.ERROR,
    summary="Launcher lacks the rank or the address of its peers",
    when=sets_up_ranks,
)
def pods_never_meet(job: Job) -> Iterator[Finding]:
    """Across pods, torchrun needs the node count, an address that is not its own loopback, and a rank for each pod.

    A PyTorchJob with a Master gets all three from Training Operator 1.7. Up to 1.6 it gets `RANK` and `MASTER_ADDR`,
    as pods do from Volcano's `pytorch` plugin. torchrun does not read those: pass them as flags. `--standalone` keeps
    each pod to itself. A `c10d` rendezvous needs `--rdzv-endpoint`, one `--rdzv-id` and no rank.

    accelerate needs `--num_machines`, `--machine_rank` and `--main_process_ip`, and with one GPU in a pod also
    `--multi_gpu`. deepspeed keeps to its pod without a hostfile. Lightning reads `NODE_RANK`, which no operator sets.
    mpirun belongs in one pod. A script with `--backend nccl` needs `RANK` and its like, which a JobSet does not set.

    Source: pytorch/pytorch torch/distributed/run.py; kubeflow/trainer pkg/controller.v1/pytorch/envvar.go@v1.6.0

    Example (training-operator=1.6):
          # base: pytorch-job at spec.pytorchReplicaSpecs
          Master:
            template: &pod
              spec:
                containers:
                  - name: pytorch
                    image: train:1.0
                    command:
                      - torchrun
                      - --nnodes=4
        +             - --node_rank=$(RANK)
        +             - --master_addr=$(MASTER_ADDR)
        +             - --master_port=$(MASTER_PORT)
                      - train.py
          Worker: {replicas: 3, template: *pod}
    """
    if (job.pod_count or 0) < 2 or job.has_stray_roles:
        return
    runs = sole_runs(job)
    leader = _leader(runs)
    findings = [finding for run in runs if run is not leader and (finding := _kept_apart(run))]
    yield from findings or list(_in_other_groups(job)) or list(_absent(job, runs)) or _copies(job)
    yield from _mpirun_in_each_pod(job)


def _kept_apart(run: NodeLauncher) -> Finding | None:
    job, severity = run.role.job, None if run.IS_SURE else Severity.WARNING
    if isolation := run.isolation:
        is_told = run.flag("node-rank", "machine-rank", "main-process-ip") or run.spans_pods
        if not (job.IS_ONE_WORLD or _has_master(run) or "PET_NNODES" in run.command.variables or is_told):
            return None
        return Finding(
            f"{isolation.text}, so the {job.pod_count} pods never train together",
            label(isolation.word, "for one pod only"),
            severity=severity if run.spans_pods else Severity.WARNING,
        )
    if run.spans_pods and run.address and is_loopback(run.endpoint[0]):
        message = f"each {run.role.name} pod looks for the rendezvous at {run.address.spelling}, on itself, and waits"
        return Finding(message, label(run.address, "use the address of the first pod"), severity=severity)
    if run.spans_pods and run.address and _is_own_address(run, run.address):
        message = f"each {run.role.name} pod looks for the rendezvous at its own address, and waits"
        return Finding(message, label(run.address, "use the address of the first pod"), severity=Severity.WARNING)
    if type(run) is PlainPython and run.spans_pods and (unset := _unset_for_script(run)):
        message = f"the pods have WORLD_SIZE but no {unset}, so PyTorch cannot form their group"
        return Finding(message, label(run.command.variables["WORLD_SIZE"], f"set {unset} too"), severity=severity)
    lacking = _lacking_flags(run)
    return _without_flags(run, lacking) if lacking else None


def _is_own_address(run: NodeLauncher, address: Word) -> bool:
    """A script may pick the address by a condition."""
    variables = run.command.variables
    is_own = pod_field(address, variables) in _OWN_FIELDS or variables.origin_of(address, _OWN_ADDRESS) is not None
    return is_own and not run.container_mentions("if ")


def _unset_for_script(run: PlainPython) -> str | None:
    variables = run.command.variables
    size = variables.get("WORLD_SIZE")
    if not size or run.setting("nnodes") != size or variables.is_open or run.may_spawn or "NODE_RANK" in variables:
        return None
    code = run.code.text if run.code else ""
    unset = (name for name in ("MASTER_ADDR", "MASTER_PORT", "RANK") if not variables.in_shell(name))
    return None if re.search(r"INDEX|HOSTNAME|environ\[\S+\] *=|setdefault|init_method", code) else next(unset, None)


def _absent(job: Job, runs: list[NodeLauncher]) -> Iterator[Finding]:
    """Covers the pods that a launcher counts on, and that only sleep."""
    waiting = next((run for run in runs if run.spans_pods and run.nodes == (job.pod_count, job.pod_count)), None)
    for role in job.roles if waiting and not isinstance(waiting, PlainPython) else ():
        if role.count and (container := role.main_container) and container.field["command"] and is_idle(container):
            message = f"{role.name} starts no training, so the other pods wait for it forever"
            yield Finding(message, Label(container.field["command"], "start it here too"), severity=Severity.WARNING)


def _may_differ_by_pod(run: Launch) -> bool:
    reads_its_pod = any(entry["valueFrom"]["fieldRef"] for entry in run.container.env.values())
    return reads_its_pod or run.container_mentions("INDEX", "HOSTNAME", "hostname")


def _copies(job: Job) -> Iterator[Finding]:
    """Covers pods that run the very same training side by side. With an index, each may have a task of its own."""
    runs = sole_runs(job) if job.gpus and (job.ends or job.HAS_FIXED_ROLES) else []
    for run in runs:
        pods = sum(other.role.count or 0 for other in runs if other.command.line == run.command.line)
        is_alone = run.isolation or (run.nodes == (1, 1) and is_loopback(run.endpoint[0]))
        if pods < 2 or not is_alone or is_one_world(run) or (isinstance(run, PlainPython) and not _wants_peers(run)):
            continue
        if not _may_differ_by_pod(run):
            message = f"{run.name} is told of no other node, so the {pods} pods each run the same training"
            word = run.isolation.word if run.isolation else run.setting("nnodes") or run.word
            yield Finding(message, label(word, "for one pod only"), severity=Severity.WARNING)
            return


def _wants_peers(run: PlainPython) -> bool:
    """Returns whether a script is told to train with others, where no other rule knows how the kind connects pods."""
    job, backend = run.role.job, run.argument("(?:dist.|ddp.)?backend")
    is_connected = run.role.needs_torchrun or job.collective_size or job.hostfile or run.code
    return not is_connected and backend is not None and backend.text in ("nccl", "gloo")


def _mpirun_in_each_pod(job: Job) -> Iterator[Finding]:
    """An mpirun may also just start a pod's processes, which then meet the others by the controller's variables."""
    runs = [run for role in job.roles if role.count and isinstance(run := trainer_of(role), Mpirun)]
    runs = [run for run in runs if not run.command.is_conditional and run.hosts and run.program]
    pods = sum(run.role.count or 0 for run in runs)
    if pods < 2 or job.hostfile or not job.ends or not (job.IS_ONE_WORLD or job.gpus):
        return
    run = runs[0]
    is_alike = len({tuple(word.spelling for word in other.program) for other in runs}) == 1
    has_own_part = _may_differ_by_pod(run) or run.container_mentions("RANK", "MASTER_ADDR")
    if is_alike and not has_own_part and not run.program[0].spelling.endswith("sh"):
        effect = "starts ranks only in its own pod" if run.is_local else "starts the whole training"
        message = f"all {pods} pods run {run.name}, and each {effect}, so they do not train together"
        yield Finding(message, label(run.word, "start it in one pod, with a list of hosts"), severity=Severity.WARNING)


def _in_other_groups(job: Job) -> Iterator[Finding]:
    for fault in faults(job, Problem.OWN_ID):
        yield report(fault, f"{fault.cause}, so they wait forever", "must be the same in all pods")
    runs = [fault.launch for fault in launch_of(job).faults if fault.problem is Problem.TOO_FEW_PODS]
    for name, text in (("rdzv-id", "id"), ("rdzv-backend", "backend"), ("", "address")):
        words = [run.setting(name) if name else run.address for run in runs if isinstance(run, NodeLauncher)]
        known = [word for word in words if word and word.text]
        written = [word for word in known if word.source.written]
        if written and len({(word.text or "").partition(":")[0] for word in known}) > 1:
            yield Finding(
                f"the roles do not give their rendezvous the same {text}, so they wait for each other forever",
                label(written[-1], "must be the same in all roles"),
                severity=Severity.WARNING,
            )
            return


def _leader(runs: list[NodeLauncher]) -> NodeLauncher | None:
    """One pod may keep the defaults, which are rank 0 on its own host."""
    singles = (run for run in runs if run.role.count == 1 and run.role.name != "Worker")
    return max(singles, key=lambda run: run.role.name.lower() == "master", default=None)


def _lacking_flags(run: NodeLauncher) -> list[str]:
    lacks_nodes = _has_master(run) and run.setting("nnodes") is None
    if not (lacks_nodes or run.spans_pods) or run.backend is None or run.rejection:
        return []
    is_static = run.backend == "static"
    lacking = {
        "nnodes": lacks_nodes,
        "node_rank": is_static and run.setting("node-rank") is None,
        "master_addr" if is_static else "rdzv_endpoint": run.address is None,
    }
    return [flag for flag, is_lacking in lacking.items() if is_lacking]


def _without_flags(run: NodeLauncher, lacking: list[str]) -> Finding:
    job = run.role.job
    effect = "trains alone" if "nnodes" in lacking else "waits for its peers forever"
    cause, is_operators = "", job.IS_ONE_WORLD and "MASTER_ADDR" in run.role.injected(run.container)
    if job.IS_ONE_WORLD and "rdzv_endpoint" not in lacking and isinstance(run, Torchrun):
        cause = f" and {job.operator} sets none" if is_operators else " and the job has no Master"
    at, related = label(run.word, "cannot find the other pods"), []
    if cause and job.missing_leader is not None and not run.flag("nnodes"):
        at, related = Label(job.missing_leader, _ADD_A_LEADER), [at]
    return Finding(
        f"{run.name} has no {join_words((run.spelled(flag.replace('_', '-')) for flag in lacking), 'or')}{cause}, "
        f"so each {run.role.name} pod {effect}",
        at,
        related,
        fix=_flags_from_master(job, lacking) if is_operators and isinstance(run, Torchrun) else None,
        severity=Severity.WARNING if ("nnodes" in lacking and not job.IS_ONE_WORLD) or not run.IS_SURE else None,
    )


def _flags_from_master(job: Job, lacking: list[str]) -> Fix | None:
    """Fixes every role at once, since all must agree on the port."""
    values = {"node_rank": "$(RANK)", "master_addr": "$(MASTER_ADDR)", "master_port": "$(MASTER_PORT)"}
    if "rdzv_endpoint" in lacking:
        values = {"rdzv_endpoint": "$(MASTER_ADDR):$(MASTER_PORT)"}
    values = {"nnodes": "$(WORLD_SIZE)", **values}
    flags = {name.replace("_", "-"): f"--{name}={value}" for name, value in values.items()}
    runs = (run for run in sole_runs(job) if isinstance(run, Torchrun))
    additions = [(run.command, run.word, [flags[name] for name in flags if not run.setting(name)]) for run in runs]
    return add_flags(additions, "pass the operator's variables as flags")


@LAUNCHERS.rule(
    id="workers-without-master",
    severity=Severity.WARNING,
    summary="PyTorchJob's Workers get no ranks",
    silences=("variable-not-injected",),
    when=has_a_single_role,
)
def workers_without_master(job: PyTorchJob) -> Iterator[Finding]:
    """The operator sets `MASTER_ADDR`, `RANK` and `WORLD_SIZE` only in a job that has a Master.

    Several Workers alone need an `elasticPolicy`, or a command that sets up its own rendezvous.

    Source: kubeflow/trainer pkg/controller.v1/pytorch/envvar.go@v1.9.4

    Example:
          # base: pytorch-job at spec.pytorchReplicaSpecs
          Worker:
            replicas: 3
            template: &pod {spec: {containers: [{name: pytorch, image: "train:1.0", command: [python, train.py]}]}}
        + Master: {replicas: 1, template: *pod}
    """
    if len(job.roles) != 1 or job.elastic_policy or not (workers := job.role("Worker")) or (workers.count or 0) < 2:
        return
    container = workers.main_container
    place = job.missing_leader
    has_own_rendezvous = any(run.spans_pods for run in sole_runs(job))
    if place is None or container is None or container.field["envFrom"] or has_own_rendezvous:
        return
    texts = [*container.env, *(field.string or "" for field in container.argv)]
    # A reference to the operator's variable sets nothing up.
    if not any(re.search(_OWN_RENDEZVOUS, re.sub(r"\S*\s?\$[({]?MASTER_ADDR", "", text)) for text in texts):
        yield Finding(
            f"the job has {workers.count} Workers but no Master or elasticPolicy, so they get no address or rank",
            Label(place, _ADD_A_LEADER),
            [Label(workers.replicas, f"{workers.count} Workers")],
        )


@LAUNCHERS.rule(
    id="rendezvous-on-port-zero",
    severity=Severity.WARNING,
    summary="Ranks are told to meet at port 0",
    when=has_launcher,
)
def rendezvous_on_port_zero(job: Job) -> Iterator[Finding]:
    """Port 0 has torchrun listen on any free port. That suits a `c10d` rendezvous in one pod. The static backend, which
    is the default, tells its ranks to connect to port 0, and other pods never learn the port with either.

    Source: pytorch/pytorch torch/distributed/elastic/rendezvous/static_tcp_rendezvous.py;
    https://github.com/NVIDIA-NeMo/Run/pull/292

    Example:
          # base: batch-job at spec.template.spec.containers[0]
        - command: [torchrun, --nproc_per_node=2, "--rdzv_endpoint=localhost:0", train.py]
        + command: [torchrun, --nproc_per_node=2, --standalone, train.py]
    """
    for run in launches(job, Torchrun):
        if run.isolation or run.rejection or run.endpoint[1] != "0":
            continue
        has_several_ranks = run.backend == "static" and run.processes != 1
        if has_several_ranks or (run.spans_pods and run.backend in ("static", "c10d")):
            port = run.address if run.address and ":" in run.address.spelling else run.setting("master-port")
            yield Finding(
                "torchrun listens on any free port, but the ranks connect to port 0, so they never meet",
                label(port or run.word, "name a port" if run.spans_pods else "name a port, or use --standalone"),
            )

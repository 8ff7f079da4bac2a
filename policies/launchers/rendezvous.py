"""How the torchruns of a job's pods find each other."""

import re
from collections import Counter
from collections.abc import Iterator

from trainlint.kinds.command import Word
from trainlint.kinds.job import Job, total
from trainlint.kinds.kubeflow import PyTorchJob
from trainlint.kinds.launchers import Torchrun, launches
from trainlint.lint import Finding, Fix, Label, Severity, rule
from trainlint.source.wording import count, listing

from .edits import add_flags, label, rewrite

_LOOPBACK = r"(?:localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\])(?::[0-9]+)?"
_OWN_RENDEZVOUS = (
    r"(?i)rdzv|master.?(?:addr|ip)|main.process.ip|init.method|dist.url|tcp://|file://|-worker-0|coordinator"
)


def _sole_runs(job: Job) -> list[Torchrun]:
    """The torchrun of each role that surely starts just one, if the job has several pods or is a PyTorchJob."""
    runs = launches(job, Torchrun)
    if not runs or (job.pod_count == 1 and not isinstance(job, PyTorchJob)):
        return []
    starts = Counter(run.role for run in runs)
    return [run for run in runs if not run.command.is_conditional and starts[run.role] == 1 and run.role.count]


def _has_master(job: Job) -> bool:
    """Whether its pods get `RANK` and `MASTER_ADDR`, which shows that they are meant to train together."""
    if isinstance(job, PyTorchJob):
        return job.role("Master") is not None
    return job.component == "volcano" and job.spec["plugins"]["pytorch"].is_list


def _spans_pods(run: Torchrun) -> bool:
    return run.nodes is not None and run.nodes[0] > 1


@rule(id="nodes-differ-from-pods", severity=Severity.ERROR, summary="torchrun's node count is not the job's pod count")
def nodes_differ_from_pods(job: Job) -> Iterator[Finding]:
    """`--nnodes` overrides what the operator sets, and does not follow when an overlay resizes the job.

    With too few pods the rendezvous never completes; surplus pods cannot join. A PyTorchJob's Master counts. There
    `$(WORLD_SIZE)` is no node count once `nprocPerNode` is a number: it is pods times processes.

    Source: pytorch/pytorch torch/distributed/run.py; kubeflow/trainer pkg/controller.v1/pytorch/envvar.go@v1.9.4

    Example:
          apiVersion: kubeflow.org/v1
          kind: PyTorchJob
          metadata: {name: bert}
          spec:
            pytorchReplicaSpecs:
              Master:
                replicas: 1
                template: &pod
        -         spec: {containers: [{name: pytorch, image: "train:1.0", command: [torchrun, --nnodes=8, train.py]}]}
        +         spec: {containers: [{name: pytorch, image: "train:1.0", command: [torchrun, --nnodes=4, train.py]}]}
              Worker: {replicas: 3, template: *pod}
    """
    runs = _sole_runs(job)
    if not runs or job.pod_count is None or (isinstance(job, PyTorchJob) and _is_judged_elsewhere(job)):
        return
    joining = total(run.role.count for run in runs) or 0
    sizes = [Label(run.role.replicas, count(run.role.count or 0, "pod")) for run in reversed(runs) if run.role.replicas]
    for run in runs:
        word = run.setting("nnodes")
        if word is None or not word.written or run.nodes is None or run.nodes[0] <= joining <= run.nodes[1]:
            continue
        fewest, most = run.nodes
        is_sure = isinstance(job, PyTorchJob) and (fewest > job.pod_count or run.backend == "static")
        if not 0 < fewest <= most:
            message, is_sure = f"nnodes is {word.text}, so torchrun stops at start", True
        elif fewest > job.pod_count:
            message = f"torchrun waits for {fewest} nodes, but the job has only {count(job.pod_count, 'pod')}"
            is_sure |= job.group != "batch"
        elif joining > most > 1:
            message = f"torchrun takes {most} nodes, but {joining} pods start it, so {joining - most} cannot join"
        elif joining > most and (isinstance(job, PyTorchJob) or job.component == "trainer"):
            message, is_sure = f"torchrun takes 1 node, so the {joining} pods do not train together", False
        else:
            continue
        nodes = f"{min(fewest, joining) or 1}:{max(most, joining)}" if ":" in (word.text or "") else joining
        yield Finding.between(
            message,
            label(word, f"nnodes is {word.text}"),
            *sizes[:5],
            fix=rewrite(word, nodes, f"set nnodes to {nodes}") if joining == job.pod_count else None,
            severity=None if is_sure else Severity.WARNING,
        )


def _is_judged_elsewhere(job: PyTorchJob) -> bool:
    """Its count of pods is itself a mistake, or an autoscaler changes it."""
    master = job.role("Master")
    return job.has_stray_roles or bool(job.elastic_policy["metrics"]) or (master is not None and master.count != 1)


@rule(id="pods-never-meet", severity=Severity.ERROR, summary="torchrun lacks the rank or the address of its peers")
def pods_never_meet(job: Job) -> Iterator[Finding]:
    """Across pods, torchrun needs the node count, an address that is not its own loopback, and a rank for each pod.

    A PyTorchJob with a Master gets all three from Training Operator 1.7. Up to 1.6 it gets `RANK` and `MASTER_ADDR`,
    as pods do from Volcano's `pytorch` plugin. torchrun does not read those: pass them as flags. `--standalone` keeps
    each pod to itself. A `c10d` rendezvous needs `--rdzv-endpoint` and no rank.

    Source: pytorch/pytorch torch/distributed/run.py; kubeflow/trainer pkg/controller.v1/pytorch/envvar.go@v1.6.0

    Example (training-operator=1.6):
          apiVersion: kubeflow.org/v1
          kind: PyTorchJob
          metadata: {name: bert}
          spec:
            pytorchReplicaSpecs:
              Master:
                template: &pod
                  spec:
                    containers:
                      - name: pytorch
                        image: train:1.0
                        command:
                          - torchrun
                          - --nnodes=4
        +                 - --node_rank=$(RANK)
        +                 - --master_addr=$(MASTER_ADDR)
        +                 - --master_port=$(MASTER_PORT)
                          - train.py
              Worker: {replicas: 3, template: *pod}
    """
    runs = _sole_runs(job)
    if not runs or (job.pod_count or 0) < 2 or (isinstance(job, PyTorchJob) and job.has_stray_roles):
        return
    leader = _leader(runs)
    for run in runs:
        if run is leader:
            continue
        is_one_group = isinstance(job, PyTorchJob) or _has_master(job) or "PET_NNODES" in run.command.variables
        if is_one_group and (switch := run.flag("standalone")):
            yield Finding(
                f"--standalone keeps the rendezvous inside each pod, so the {job.pod_count} pods never train together",
                label(switch, "for one pod only"),
                severity=None if _spans_pods(run) else Severity.WARNING,
            )
        elif _spans_pods(run) and (loopback := _loopback(run)):
            message = f"each {run.role.name} pod looks for the rendezvous at {loopback.text}, on itself, and waits"
            yield Finding(message, label(loopback, "use the address of the first pod"))
        elif lacking := _lacking_flags(run):
            yield _without_flags(run, lacking)


def _leader(runs: list[Torchrun]) -> Torchrun | None:
    """One pod may keep the defaults, which are rank 0 on its own host."""
    singles = (run for run in runs if run.role.count == 1 and run.role.name != "Worker")
    return max(singles, key=lambda run: run.role.name.lower() == "master", default=None)


def _address(run: Torchrun) -> Word | None:
    endpoint = run.setting("rdzv-endpoint")
    return endpoint or (run.setting("master-addr") if run.backend in ("static", None) else None)


def _loopback(run: Torchrun) -> Word | None:
    address = _address(run)
    return address if address and address.text and re.fullmatch(_LOOPBACK, address.text) else None


def _lacking_flags(run: Torchrun) -> list[str]:
    lacks_nodes = _has_master(run.role.job) and run.setting("nnodes") is None
    if not (lacks_nodes or _spans_pods(run)) or run.backend is None:
        return []
    is_static = run.backend == "static"
    lacking = {
        "nnodes": lacks_nodes,
        "node_rank": is_static and run.setting("node-rank") is None,
        "master_addr" if is_static else "rdzv_endpoint": _address(run) is None,
    }
    return [flag for flag, is_lacking in lacking.items() if is_lacking]


def _without_flags(run: Torchrun, lacking: list[str]) -> Finding:
    job = run.role.job
    effect = "trains alone" if "nnodes" in lacking else "waits for its peers for ever"
    cause = ""
    if isinstance(job, PyTorchJob) and "rdzv_endpoint" not in lacking:
        cause = f" and {job.operator} sets none" if job.role("Master") else " and the job has no Master"
    at, related = label(run.word, "cannot find the other pods"), []
    if isinstance(job, PyTorchJob) and cause and not job.role("Master") and not run.flag("nnodes"):
        at, related = _missing_master(job), [at]
    return Finding(
        f"torchrun has no {listing((f'--{flag}' for flag in lacking), 'or')}{cause}, "
        f"so each {run.role.name} pod {effect}",
        at,
        related,
        fix=_flags_from_master(job, lacking) if isinstance(job, PyTorchJob) and job.role("Master") else None,
        severity=Severity.WARNING if "nnodes" in lacking and not isinstance(job, PyTorchJob) else None,
    )


def _missing_master(job: PyTorchJob) -> Label:
    """Where a patch removed it, else at the roles."""
    roles = job.spec[job.ROLES_KEY]
    removed = next((field for field in (roles["Master"], job.elastic_policy) if field.own_origin), roles)
    return Label(removed, "add a Master, or an elasticPolicy")


def _flags_from_master(job: PyTorchJob, lacking: list[str]) -> Fix | None:
    """Mends every role at once, since all must agree on the port."""
    values = {
        "nnodes": "$(WORLD_SIZE)",
        "node_rank": "$(RANK)",
        "master_addr": "$(MASTER_ADDR)",
        "master_port": "$(MASTER_PORT)",
    }
    if "rdzv_endpoint" in lacking:
        values = {"nnodes": values["nnodes"], "rdzv_endpoint": "$(MASTER_ADDR):$(MASTER_PORT)"}
    additions = [
        (
            run.command,
            run.word,
            [f"--{name}={value}" for name, value in values.items() if not run.setting(name.replace("_", "-"))],
        )
        for run in _sole_runs(job)
    ]
    return add_flags(additions, "pass the operator's variables as flags")


@rule(id="repeated-node-rank", severity=Severity.ERROR, summary="Several pods have the same node rank")
def repeated_node_rank(job: Job) -> Iterator[Finding]:
    """The pods of a role share one command, so a rank that is written as a number is the same in all of them.

    Source: pytorch/pytorch torch/distributed/run.py

    Example:
          apiVersion: kubeflow.org/v1
          kind: PyTorchJob
          metadata: {name: bert}
          spec:
            pytorchReplicaSpecs:
              Master:
                replicas: 1
                template: &pod
                  spec:
        -           containers: [{name: pytorch, image: "train:1.0", command: [torchrun, --node_rank=0, a.py]}]
        +           containers: [{name: pytorch, image: "train:1.0", command: [torchrun, --node_rank=$(RANK), a.py]}]
              Worker: {replicas: 3, template: *pod}
    """
    taken: dict[int, int] = {}
    for run in _sole_runs(job):
        word = run.setting("node-rank")
        if word is None or word.integer is None or not _spans_pods(run) or run.backend != "static":
            continue
        pods = taken[word.integer] = taken.get(word.integer, 0) + (run.role.count or 0)
        if pods > 1 and (word.variable or word).written:
            has_rank = isinstance(job, PyTorchJob) and job.role("Master") and word.source is word
            yield Finding(
                f"{pods} pods have the node rank {word.integer}, so the other ranks never join",
                label(word, "must differ in each pod"),
                fix=rewrite(word, "$(RANK)", "use the operator's RANK") if has_rank else None,
            )


@rule(id="workers-without-master", severity=Severity.WARNING, summary="PyTorchJob's Workers get no ranks")
def workers_without_master(job: PyTorchJob) -> Iterator[Finding]:
    """The operator sets `MASTER_ADDR`, `RANK` and `WORLD_SIZE` only in a job that has a Master.

    Several Workers alone need an `elasticPolicy`, or a command that sets up its own rendezvous.

    Source: kubeflow/trainer pkg/controller.v1/pytorch/envvar.go@v1.9.4

    Example:
          apiVersion: kubeflow.org/v1
          kind: PyTorchJob
          metadata: {name: bert}
          spec:
            pytorchReplicaSpecs:
              Worker:
                replicas: 3
                template: &pod {spec: {containers: [{name: pytorch, image: "train:1.0", command: [python, train.py]}]}}
        +     Master: {replicas: 1, template: *pod}
    """
    if len(job.roles) != 1 or job.elastic_policy or not (workers := job.role("Worker")) or (workers.count or 0) < 2:
        return
    container = workers.main_container
    if container is None or container.field["envFrom"] or any(map(_spans_pods, _sole_runs(job))):
        return
    texts = [*container.env, *(field.string or "" for field in container.argv)]
    # A reference to the operator's variable sets nothing up.
    if not any(re.search(_OWN_RENDEZVOUS, re.sub(r"\S*\s?\$[({]?MASTER_ADDR", "", text)) for text in texts):
        yield Finding(
            f"the job has {workers.count} Workers but no Master or elasticPolicy, so they get no address or rank",
            _missing_master(job),
            [Label(workers.replicas, f"{workers.count} Workers")],
        )

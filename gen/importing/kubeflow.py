"""The Training Operator's jobs, and mpi-operator's MPIJob."""

from math import ceil

from trainlint.kinds.kubeflow import KubeflowJob
from trainlint.kinds.mpi import MPIJob, MPIJobV2
from trainlint.source.field import Field
from trainlint.util.text import join_words

from ..backends.kubeflow import FRAMEWORKS as KINDS
from ..backends.pytorchjob import WAITER
from ..deadlines import pod_deadline
from ..frameworks import FRAMEWORKS
from ..pod import MAIN
from ..spec.values import texts_in
from .draft import Draft, duration, part_of, reject

_BUILT_AS = {"tunertracker": "scheduler", "tunerserver": "server", "tuner": "worker"}
"""MXNet's roles for tuning are built as those for training, and then renamed."""


def read(job: KubeflowJob, draft: Draft) -> None:
    """Raises InputError."""
    frameworks = (name for name, kind in KINDS.items() if isinstance(job, kind))
    framework = "mpi" if isinstance(job, MPIJob) else next(frameworks)
    is_horovod = framework == "mpi" and any("horovod" in text for text in texts_in(job.spec.value))
    draft.keys["framework"] = "horovod" if is_horovod else framework
    _read_roles(job, draft, framework)
    spec = Field(draft.manifest["spec"])
    policy = spec["runPolicy"]
    draft.offer("cleanPodPolicy", policy["cleanPodPolicy"].value)
    deadline = policy["activeDeadlineSeconds"].integer
    if deadline and draft.offer("timeout", duration(deadline)) and not isinstance(job, MPIJobV2):
        _drop_pod_deadlines(draft, pod_deadline(deadline))
    if "kueue" not in job.targets:
        draft.offer("queue", policy["schedulingPolicy"]["queue"].value)
    if (elastic := spec["elasticPolicy"]) and (bounds := job.elastic_bounds) and None not in bounds:
        draft.offer("elastic", dict(zip(("min", "max"), bounds, strict=True)))
    processes = str((spec["slotsPerWorker"] or spec["nprocPerNode"] or elastic["nProcPerNode"]).value)
    if processes.isdecimal() or isinstance(job, MPIJob):
        draft.offer("processesPerNode", int(processes) if processes.isdecimal() else 1)
    if not draft.offer("retries", elastic["maxRestarts"].integer):
        draft.offer("retries", _retries(job, policy["backoffLimit"].integer))
    draft.left_to_gen.add("/spec/runPolicy/backoffLimit")
    if spec["mainContainer"]:
        spec.value["mainContainer"] = MAIN
    draft.takes_commands_as_written = spec["mpiImplementation"].value not in (None, "OpenMPI")


def _read_roles(job: KubeflowJob, draft: Draft, framework: str) -> None:
    known = {name.lower(): name for name in job.ROLES}
    written, kept = draft.manifest["spec"].get(job.ROLES_KEY), {}
    for role in job.roles:
        name = _BUILT_AS.get(role.name.lower(), role.name.lower())
        if name not in FRAMEWORKS[framework].roles or name in draft.parts:
            reject(role.field, f"{role.key} is not a role of its own; a {job.kind} has {join_words(job.ROLES)}")
        if role.count == 0:
            draft.notes.append(f"{role.name} is left out: it has no pods.")
            continue
        pointer = f"/spec/{job.ROLES_KEY}/{known[name]}"
        kept[known[name]] = written[role.key]
        draft.parts[name] = part_of(role, written[role.key])
        draft.left_to_gen.add(f"{pointer}/template")
        if role.restart_policy in ("Never", "OnFailure"):
            draft.left_to_gen.add(f"{pointer}/restartPolicy")
            written[role.key]["restartPolicy"] = role.restart_policy
        if known[name] != role.name:
            draft.last_patches.append({"op": "move", "from": pointer, "path": f"/spec/{job.ROLES_KEY}/{role.name}"})
    draft.manifest["spec"][job.ROLES_KEY] = kept
    for pod in draft.detached_pods():
        _drop_waiter(Field(pod))


def _drop_waiter(pod: Field) -> None:
    """`gen` writes that init container by itself."""
    if (waiter := pod["initContainers"].named(WAITER)) is not None:
        pod["initContainers"].value.remove(waiter.value)


def _drop_pod_deadlines(draft: Draft, seconds: int) -> None:
    """`gen` derives them from `timeout`. Under `pod` they would not follow an edit of it."""
    for pod in draft.detached_pods():
        if pod.get("activeDeadlineSeconds") == seconds:
            del pod["activeDeadlineSeconds"]


def _retries(job: KubeflowJob, limit: int | None) -> int | None:
    """The operator's limit counts the restarts of all pods together."""
    restarting = [role for role in job.roles if role.count and role.restart_policy != "Never"]
    if not restarting or limit == 0:
        return 0
    pods = 1 if isinstance(job, MPIJob) else job.pod_count or 1
    return None if limit is None else max(ceil(limit / pods) - 1, 1)

"""Checks the tasks that Volcano's framework plugins look for."""

import re
from collections.abc import Iterator

from trainlint.kinds.volcano import Plugin, Task, VolcanoJob
from trainlint.kinds.volcano.features import MPI_WORKER_REQUIRED, WORLD_SIZE_COUNTS_ALL_TASKS
from trainlint.launch.launchers import trainer_of
from trainlint.lint import Append, Finding, Fix, Label, SetValue, Severity
from trainlint.policies._fixes import set_to
from trainlint.policies.topics import VOLCANO
from trainlint.util.text import join_words

_USUAL_NAMES = {
    "master": r"master|launcher|chief|leader|head|main",
    "head": r"master|head",
    "chief": r"master|chief",
    "ps": r"^ps|ps$|server",
    "evaluator": r"eval",
    "worker": r"work|train|node",
}


def _unassigned_tasks(job: VolcanoJob, plugin: Plugin) -> list[Task]:
    """Returns the tasks that play no role for a plugin."""
    names = {plugin.value(role) for role in plugin.spec.roles}
    return [] if None in names or not job.has_known_tasks else [task for task in job.roles if task.name not in names]


def _assign_role(plugin: Plugin, role: str, task: Task) -> Fix:
    flag, place = f"--{role}={task.name}", plugin.place(role)
    if place is plugin.field:
        return Fix(f"pass {flag}", [Append(place, flag)])
    return Fix(f"pass {flag}", [SetValue(place, flag if place.value.startswith("-") else task.name)])


@VOLCANO.rule(
    id="plugin-task-missing",
    severity=Severity.ERROR,
    summary="Plugin finds no task for a role that it needs",
    silences=("task-outside-plugin", "missing-volcano-plugin"),
    affects="spec",
)
def plugin_task_missing(job: VolcanoJob) -> Iterator[Finding]:
    """The `mpi` and `pytorch` plugins look for tasks called `master` and `worker`, unless `--master` and `--worker` say
    otherwise. The webhook rejects `mpi` without its master, and up to 1.14 without its worker. `pytorch` without its
    master is accepted, and sets no variable in any pod. `ray` without its `head` is accepted, and gets no pods.

    Source: volcano-sh/volcano pkg/webhooks/admission/jobs/validate/admit_job.go@v1.14.4 and
    pkg/controllers/job/plugins/distributed-framework/pytorch/pytorch.go

    Example:
          # base: volcano-job
          spec:
        -   plugins: {pytorch: []}
        +   plugins: {pytorch: [--master=leader]}
            tasks:
              - name: leader
                replicas: 1
              - name: worker
                replicas: 3
    """
    for name, role in (("mpi", "master"), ("mpi", "worker"), ("pytorch", "master"), ("ray", "head")):
        plugin = job.plugins.get(name)
        wanted = plugin.value(role) if plugin else None
        if not plugin or wanted is None or wanted in job.tasks or not job.has_known_tasks:
            continue
        free = _unassigned_tasks(job, plugin)
        likely = [task for task in free if re.search(_USUAL_NAMES[role], task.name)]
        likely = likely or [task for task in free if len(free) == 1 and (role == "worker" or task.count == 1)]
        if name == "pytorch":
            effect = "it sets no MASTER_ADDR, WORLD_SIZE or RANK in any pod"
        elif name == "ray":
            effect = "the controller makes no pod"
        elif role == "master" or job.has(MPI_WORKER_REQUIRED):
            effect = f"the webhook of Volcano {job.release} rejects the job"
        elif likely and (likely[0].never_exits or role in plugin.arguments.given):
            effect = "the master gets no MPI_HOST"
        else:
            continue
        yield Finding.between(
            f"the {name} plugin looks for a {role} task called {wanted} and finds none, so {effect}",
            Label(plugin.place(role), f"the tasks are {join_words(task.name for task in job.roles)}"),
            *(Label(task.field["name"], f"is this the {role}?") for task in likely[:1]),
            fix=_assign_role(plugin, role, likely[0]) if likely else None,
        )


@VOLCANO.rule(id="task-outside-plugin", severity=Severity.ERROR, summary="Framework plugin gives this task no role")
def task_outside_plugin(job: VolcanoJob) -> Iterator[Finding]:
    """The `tensorflow` plugin leaves a task that is not its `ps`, `worker`, `chief` or `evaluator` out of the cluster
    in `TF_CONFIG`, and writes that name as the task's type. The `pytorch` plugin gives no `RANK` to a task that is not
    its master or worker, and up to 1.11 counts its pods into `WORLD_SIZE`, so the ranks wait for peers that never join.

    From 1.12 a side task beside `pytorch`, such as TensorBoard, is harmless. Beside `tensorflow` it always is. One
    that runs the same containers as a task of the plugin gets a warning.

    Source: volcano-sh/volcano pkg/controllers/job/plugins/distributed-framework@v1.11.2 and v1.15.1

    Example:
          # base: volcano-job
          spec:
        -   plugins: {tensorflow: []}
        +   plugins: {tensorflow: [--worker=trainer]}
            tasks:
              - name: trainer
    """
    for name in ("tensorflow", "pytorch"):
        plugin = job.plugins.get(name)
        if not plugin or (job.pod_count or 0) < 2:
            continue
        vacant = [role for role in plugin.spec.roles if not job.plugin_task(name, role)]
        for task in _unassigned_tasks(job, plugin):
            role = next((role for role in vacant if re.search(_USUAL_NAMES[role], task.name)), None)
            role = role or ("worker" if "worker" in vacant and task.gpus and not task.never_exits else None)
            if task.count and role:
                vacant.remove(role)
                lack = "no RANK" if name == "pytorch" else "a TF_CONFIG whose cluster does not hold them"
                yield Finding(
                    f"the {name} plugin has no role for task {task.name}, "
                    f"so its {'pod gets' if task.count == 1 else f'{task.count} pods get'} {lack}",
                    Label(plugin.place(role), f"its {role} is {plugin.value(role)}"),
                    [Label(task.field["name"], "not one of its tasks")],
                    _assign_role(plugin, role, task),
                )
            elif task.count and name == "pytorch" and job.has(WORLD_SIZE_COUNTS_ALL_TASKS) and not _sets_own_size(job):
                sets_nodes = any("nnodes" in text.value for other in job.roles for text in other.texts)
                yield Finding(
                    f"Volcano {job.release} counts task {task.name} into WORLD_SIZE={job.pod_count} but gives it no "
                    "RANK, so the others wait for it until they time out; run it as a job of its own",
                    Label(task.field["name"], "neither the master nor the worker"),
                    severity=Severity.WARNING if sets_nodes else None,
                )
            elif task.count and (twin := _member_like(task, plugin)):
                yield Finding(
                    f"task {task.name} runs the same containers as {twin.name}, but the {name} plugin has no role for "
                    "it, so its pods cannot join the run",
                    Label(task.field["name"], "not one of the plugin's tasks"),
                    severity=Severity.WARNING,
                )


def _sets_own_size(job: VolcanoJob) -> bool:
    runs = filter(None, map(trainer_of, job.roles))
    return any(run.container_mentions("WORLD_SIZE=") for run in runs)


def _member_like(task: Task, plugin: Plugin) -> Task | None:
    members = filter(None, (task.job.plugin_task(plugin.name, role) for role in plugin.spec.roles))
    containers = task.pod.spec["containers"].value
    return next((member for member in members if member.pod.spec["containers"].value == containers), None)


@VOLCANO.rule(id="several-plugin-masters", severity=Severity.ERROR, summary="Several pods get rank 0")
def several_plugin_masters(job: VolcanoJob) -> Iterator[Finding]:
    """The `pytorch` plugin gives every pod of the master task `RANK=0`, and the `mpi` plugin gives each the same
    workers to launch on. TensorFlow allows one chief and one evaluator. Put the other pods in the worker task.

    Source: volcano-sh/volcano pkg/controllers/job/plugins/distributed-framework/pytorch/pytorch.go@v1.15.1

    Example:
          # base: volcano-job
          spec:
            plugins: {pytorch: []}
            tasks:
              - name: master
        -       replicas: 2
        +       replicas: 1
              - name: worker
                replicas: 2
    """
    for name, role, effect in (
        ("pytorch", "master", "each gets RANK=0"),
        ("mpi", "master", "each starts the whole run on the same workers"),
        ("tensorflow", "chief", "TensorFlow rejects the cluster"),
        ("tensorflow", "evaluator", "TensorFlow rejects the cluster"),
    ):
        if (task := job.plugin_task(name, role)) and (task.count or 0) > 1:
            own_ranks = any("_TASK_INDEX" in text.value or "rdzv" in text.value for text in task.texts)
            yield Finding(
                f"task {task.name} is the {role} of the {name} plugin and has {task.count} replicas, so {effect}",
                Label(task.replicas, "must be 1"),
                fix=None if job.spec["minAvailable"] or task.field["minAvailable"] else set_to(task.replicas, 1),
                severity=Severity.WARNING if own_ranks or name == "mpi" else None,
            )

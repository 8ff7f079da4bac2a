"""Volcano's Job, with the defaults that its webhook fills in."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from trainlint.source.field import Field

from ..job import Job, Role, total
from ..resource import Kind, Resource, Surroundings, View
from ..targets import Releases
from .plugins import PLUGINS, Plugin

ALWAYS = (0, 0)
EVENTS = {
    **dict.fromkeys(("*", "PodFailed", "PodEvicted", "TaskCompleted", "TaskFailed", "Unknown", "JobUpdated"), ALWAYS),
    "PodPending": (1, 11),
}
"""What the webhook accepts, and from which release."""
ACTIONS = {
    **dict.fromkeys(("AbortJob", "RestartJob", "RestartTask", "TerminateJob", "CompleteJob", "ResumeJob"), ALWAYS),
    "RestartPod": (1, 11),
    "RestartPartition": (1, 14),
}


class LifecyclePolicy(NamedTuple):
    field: Field

    @property
    def events(self) -> list[Field]:
        return [event for event in (*self.field["events"], self.field["event"]) if event.value]

    @property
    def action(self) -> Field:
        return self.field["action"]

    def answers(self, event: str) -> bool:
        return any(written.value in (event, "*") for written in self.events)


def _policies(holder: Field) -> list[LifecyclePolicy]:
    return [LifecyclePolicy(field) for field in holder["policies"] if field.is_map]


class Task(Role):
    job: "VolcanoJob"

    def __init__(self, field: Field, job: "VolcanoJob") -> None:
        name, replicas = field["name"].string or f"default{field.key}", field["replicas"]
        super().__init__(field, job, name, replicas, replicas.integer_or(0), field["template"])

    @cached_property
    def min_available(self) -> int | None:
        if written := self.field["minAvailable"]:
            return written.integer
        partitions = self.field["partitionPolicy"]
        if partitions["minPartitions"].value:
            least, size = partitions["minPartitions"].integer, partitions["partitionSize"].integer
            return None if least is None or size is None else least * size
        return self.count

    @property
    def depends_on(self) -> list[Field]:
        return list(self.field["dependsOn"]["name"])

    @cached_property
    def policies(self) -> list[LifecyclePolicy]:
        return _policies(self.field)

    def policy_for(self, event: str) -> LifecyclePolicy | None:
        """The first that matches; the task's own come before the job's."""
        return next((policy for policy in self.policies + self.job.policies if policy.answers(event)), None)

    @property
    def restart_policy(self) -> str | None:
        """Volcano sets none, so Kubernetes' default holds."""
        return self.pod.spec["restartPolicy"].text_or("Always")

    @property
    def host_file(self) -> str:
        """Written by the svc plugin, like the two variables below."""
        return f"/etc/volcano/{self.name.replace('-', '_')}.host"

    @property
    def hosts_variable(self) -> str:
        return f"VC_{self.name.replace('-', '_').upper()}_HOSTS"

    @property
    def count_variable(self) -> str:
        return f"VC_{self.name.replace('-', '_').upper()}_NUM"


class VolcanoJob(Job):
    KIND = Kind("batch.volcano.sh", "Job", "volcano", {"v1alpha1": Releases()})
    TTL = ("ttlSecondsAfterFinished",)

    DEFAULT_QUEUE = "default"
    SCHEDULER = "volcano"
    MAX_RETRY = 3
    """The default of the job and of each task. 0 counts as unset, and 1 means no retry."""
    HOST_NETWORK_DNS = "ClusterFirstWithHostNet"
    MUTABLE = ("minAvailable", "priorityClassName")
    MUTABLE_IN_TASK = ("replicas", "minAvailable")
    """The webhook refuses an update of anything else under `spec`."""

    @cached_property
    def roles(self) -> Sequence[Task]:
        return [Task(task, self) for task in self.spec["tasks"] if task.is_map]

    @cached_property
    def tasks(self) -> dict[str, Task]:
        return {task.name: task for task in reversed(self.roles)}

    @cached_property
    def has_known_tasks(self) -> bool:
        """Whether a name that is not in `tasks` is surely no task."""
        return bool(self.roles) and all(task.field["name"].text_or("") is not None for task in self.roles)

    @cached_property
    def task_minimums(self) -> int | None:
        return total(task.min_available for task in self.roles)

    @cached_property
    def min_available(self) -> int | None:
        """The size of the gang. 0 counts as unset."""
        written = self.spec["minAvailable"].integer_or(0)
        return self.task_minimums if written == 0 else written

    @cached_property
    def policies(self) -> list[LifecyclePolicy]:
        return _policies(self.spec)

    @cached_property
    def plugins(self) -> dict[str, Plugin]:
        """The known ones, with those that the webhook adds, and those that a null would lose."""
        written = {name: field for name, field in self.spec["plugins"].entries() if name in PLUGINS}
        implied = {other: field for name, field in written.items() for other in PLUGINS[name].implies}
        return {name: Plugin(name, field, self.release) for name, field in (implied | written).items()}

    @property
    def is_admitted_unseen(self) -> bool:
        """From 1.6 the webhooks skip two namespaces: a job there is neither defaulted nor validated."""
        return self.namespace in ("volcano-system", "kube-system") and self.release >= (1, 6)


class ScheduledJob(VolcanoJob):
    """The Job that a CronJob makes at each tick."""

    def __init__(self, field: Field, cluster: Surroundings, owner: Resource) -> None:
        super().__init__(field, cluster, owner)
        self.kind, self.api_version, self.group, self.version = "Job", owner.api_version, owner.group, owner.version
        self.name = owner.name and f"{owner.name}-29000000"  # the scheduled time, in minutes since 1970


class CronJob(Resource):
    KIND = Kind("batch.volcano.sh", "CronJob", "volcano", {"v1alpha1": Releases(first=(1, 13))})

    @cached_property
    def job(self) -> VolcanoJob:
        return ScheduledJob(self.spec["jobTemplate"], self.cluster, self)

    def parts(self) -> Iterable[View]:
        return [self.job] if self.job.spec.is_map else []

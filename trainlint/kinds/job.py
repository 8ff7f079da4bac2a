"""One view of a training job, whatever its kind: roles, pods and GPUs."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import ClassVar

from trainlint.source.field import Field

from .pod import Container, Pod, Workload
from .resource import View


class Role(View):
    """Pods that share a template: a replica spec, a Volcano task, a replicated job."""

    def __init__(
        self, field: Field, job: "Job", name: str, replicas: Field, count: int | None, template: Field
    ) -> None:
        super().__init__(field)
        self.job = job
        self.name = name
        self.replicas = replicas
        """Where the count is, or would be, written."""
        self.count = count
        """How many pods run, defaults included. None if unknown."""
        self.pod = Pod(template, job)

    @property
    def main_container(self) -> Container | None:
        """The one that trains."""
        containers = self.pod.containers
        return next((container for container in containers if container.gpus), containers[0] if containers else None)

    def injected(self, container: Container) -> dict[str, str | None]:
        """The variables that the controller sets on a container, where they are known. An unknown value is None."""
        return {}

    @property
    def supplied_mounts(self) -> dict[str, str]:
        """The paths at which the controller mounts a volume in its first container, and what each holds."""
        return {}

    @property
    def decides_success(self) -> bool:
        """Whether the job waits for its pods to succeed."""
        return True

    @property
    def gpus(self) -> int | None:
        """Of all its pods."""
        return None if self.count is None or self.pod.gpus is None else max(self.count, 0) * self.pod.gpus


class Job(Workload):
    """A resource that runs to completion."""

    TTL: ClassVar[tuple[str, ...] | None] = None
    """The path under `spec` of the time after which the finished job is deleted."""
    SUSPEND: ClassVar[tuple[str, ...] | None] = None
    DEADLINE: ClassVar[tuple[str, ...] | None] = None

    @property
    def roles(self) -> Sequence[Role]:
        raise NotImplementedError

    @property
    def ttl(self) -> Field | None:
        """None unless it is written."""
        return (self.spec.at(*self.TTL) or None) if self.TTL else None

    @property
    def is_suspended(self) -> bool:
        return self.SUSPEND is not None and self.spec.at(*self.SUSPEND).value is True

    def role(self, name: str) -> Role | None:
        return next((role for role in self.roles if role.name == name), None)

    @property
    def pods(self) -> list[Pod]:
        return [role.pod for role in self.roles]

    def parts(self) -> Iterable[View]:
        return [*self.roles, *super().parts()]

    @cached_property
    def pod_count(self) -> int | None:
        return total(role.count for role in self.roles)

    @cached_property
    def gpus(self) -> int | None:
        return total(role.gpus for role in self.roles)


def total(counts: Iterable[int | None]) -> int | None:
    """The sum, unless a part is unknown."""
    parts = list(counts)
    return None if None in parts else sum(part or 0 for part in parts)

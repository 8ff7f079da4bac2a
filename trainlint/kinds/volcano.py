"""Volcano's kinds."""

from collections.abc import Sequence
from functools import cached_property

from .job import Job, Role
from .resource import Kind, Resource
from .targets import Releases


class VolcanoJob(Job):
    KIND = Kind("batch.volcano.sh", "Job", "volcano", {"v1alpha1": Releases()})
    TTL = ("ttlSecondsAfterFinished",)

    @cached_property
    def roles(self) -> Sequence[Role]:
        return [
            Role(
                task,
                self,
                task["name"].string or f"default{task.key}",
                task["replicas"],
                task["replicas"].integer_or(0),
                task["template"],
            )
            for task in self.spec["tasks"]
            if task.is_map
        ]


class Queue(Resource):
    KIND = Kind("scheduling.volcano.sh", "Queue", "volcano", {"v1beta1": Releases()}, cluster_scoped=True)


class PodGroup(Resource):
    KIND = Kind("scheduling.volcano.sh", "PodGroup", "volcano", {"v1beta1": Releases()})

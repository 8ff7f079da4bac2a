"""The kinds that Volcano's scheduler reads."""

from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property

from trainlint.source.field import Field

from ..claims import GPU_CLASSES
from ..index import grouped
from ..quantity import HUGE_PAGES, parse_quantity
from ..resource import Kind, Resource
from ..targets import Releases
from .features import COUNTS_EPHEMERAL_STORAGE, LIMITS_DEVICE_CLASSES

GROUP_ANNOTATION = "scheduling.k8s.io/group-name"
"""The annotation that names the PodGroup which a pod joins."""
QUEUE_ANNOTATION = "scheduling.volcano.sh/queue-name"
DEVICE_CLASS_PREFIX = "deviceclass/"
"""A queue limits the claimed devices of a class under this and its name. Only the `capacity` plugin reads it."""
_DISK = "ephemeral-storage"


class Queue(Resource):
    KIND = Kind("scheduling.volcano.sh", "Queue", "volcano", {"v1beta1": Releases()}, cluster_scoped=True)

    def gets_default(self, field: Field) -> bool:
        return field.path == ("spec", "weight") and field.value == 0

    def capacity(self, resource: str) -> Decimal | None:
        """Returns the queue's limit, or None for no limit, which is also what 0 means for cpu and memory."""
        if resource == _DISK and not self.has(COUNTS_EPHEMERAL_STORAGE):
            return None
        resource = DEVICE_CLASS_PREFIX + resource if resource in GPU_CLASSES else resource
        if resource.startswith(DEVICE_CLASS_PREFIX) and not self.has(LIMITS_DEVICE_CLASSES):
            return None
        amount = parse_quantity(self.spec["capability"][resource].value)
        return None if amount == 0 and resource in ("cpu", "memory") else amount

    def is_extended(self, resource: str) -> bool:
        """Returns whether the scheduler counts a resource like a device."""
        is_disk = resource == _DISK and self.has(COUNTS_EPHEMERAL_STORAGE)
        is_device = "/" in resource and not resource.startswith(DEVICE_CLASS_PREFIX)
        return is_device or resource.startswith(HUGE_PAGES) or is_disk

    @cached_property
    def ancestors(self) -> list["Queue"]:
        """The parent queue and those above, as far as the project holds them."""
        found: dict[str | None, Queue] = {self.name: self}
        parent = self.lookup(Queue, self.spec["parent"].text)
        while parent and parent.name not in found:
            found[parent.name] = parent
            parent = self.lookup(Queue, parent.spec["parent"].text)
        return list(found.values())[1:]

    @cached_property
    def children(self) -> Sequence["Queue"]:
        """The queues under this one, but not those under a queue of the same name in another overlay."""
        if not self.name:
            return ()
        naming = grouped(self.cluster, Queue, _parent).get(self.name, ())
        return [child for child in naming if child.lookup(Queue, self.name) is self]


def _parent(queue: Queue) -> list[str | None]:
    return [queue.spec["parent"].text]


class PodGroup(Resource):
    KIND = Kind("scheduling.volcano.sh", "PodGroup", "volcano", {"v1beta1": Releases()})


class HyperNode(Resource):
    KIND = Kind("topology.volcano.sh", "HyperNode", "volcano", {"v1alpha1": Releases((1, 12))}, cluster_scoped=True)


class Numatopology(Resource):
    KIND = Kind("nodeinfo.volcano.sh", "Numatopology", "volcano", {"v1alpha1": Releases()}, cluster_scoped=True)


class NodeShard(Resource):
    KIND = Kind("shard.volcano.sh", "NodeShard", "volcano", {"v1alpha1": Releases((1, 14))}, cluster_scoped=True)

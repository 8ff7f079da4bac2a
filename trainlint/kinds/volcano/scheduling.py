"""The kinds that Volcano's scheduler reads."""

from decimal import Decimal

from ..quantity import parse_quantity
from ..resource import Kind, Resource
from ..targets import Releases

GROUP_ANNOTATION = "scheduling.k8s.io/group-name"
"""On a pod: the PodGroup that it joins."""
QUEUE_ANNOTATION = "scheduling.volcano.sh/queue-name"


class Queue(Resource):
    KIND = Kind("scheduling.volcano.sh", "Queue", "volcano", {"v1beta1": Releases()}, cluster_scoped=True)

    def capacity(self, resource: str) -> Decimal | None:
        """None for no limit, which is also what 0 means for cpu and memory."""
        amount = parse_quantity(self.spec["capability"][resource].value)
        return None if amount == 0 and resource in ("cpu", "memory") else amount


class PodGroup(Resource):
    KIND = Kind("scheduling.volcano.sh", "PodGroup", "volcano", {"v1beta1": Releases()})


class HyperNode(Resource):
    KIND = Kind("topology.volcano.sh", "HyperNode", "volcano", {"v1alpha1": Releases((1, 12))}, cluster_scoped=True)


class Numatopology(Resource):
    KIND = Kind("nodeinfo.volcano.sh", "Numatopology", "volcano", {"v1alpha1": Releases()}, cluster_scoped=True)


class NodeShard(Resource):
    KIND = Kind("shard.volcano.sh", "NodeShard", "volcano", {"v1alpha1": Releases((1, 14))}, cluster_scoped=True)

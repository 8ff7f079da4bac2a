"""What a project shows of the nodes that a role runs on."""

from collections.abc import Sequence

from trainlint.source.field import Field
from trainlint.util.cache import cached_on_owner

from .devices import is_accelerator
from .job import Role
from .kubernetes.node_pools import POOL_LABEL, NodePool
from .kueue import QUEUE_LABEL, ResourceFlavor

Labels = dict[str, list[Field]]
"""The values that each label may have."""


@cached_on_owner
def node_labels(role: Role) -> Labels:
    """Returns the labels that its selector, its required affinity, its Kueue flavors or its NodePools settle."""
    pools = [_written(pool.node_labels) | _required(pool.node_spec["requirements"]) for pool in pools_of(role)]
    return _in_all(pools) | _demands(role)


def node_label(role: Role, key: str) -> Field:
    """Returns the value of a label, which is missing unless all of the role's nodes have the same."""
    values = node_labels(role).get(key, [])
    return values[0] if values and all(value.value == values[0].value for value in values) else Field(None)


@cached_on_owner
def pools_of(role: Role) -> list[NodePool]:
    """Returns the project's NodePools that it selects, by their name or else by their labels."""
    demands = {key: [value.text for value in values if value.text] for key, values in _demands(role).items()}
    pools = role.job.cluster.all(NodePool) if demands else ()
    if POOL_LABEL in demands:
        return [pool for pool in pools if pool.name in demands[POOL_LABEL]]
    return [pool for pool in pools if any(pool.node_labels[key].text in values for key, values in demands.items())]


@cached_on_owner
def _demands(role: Role) -> Labels:
    affinity = _in_all([_required(term["matchExpressions"]) for term in role.pod.node_terms])
    return _of_flavors(role) | affinity | _written(role.pod.spec["nodeSelector"])


def _of_flavors(role: Role) -> Labels:
    """Kueue adds the labels of one of the flavors that have the pod's accelerator."""
    if not role.job.queued.labels[QUEUE_LABEL]:
        return {}
    from .queues import cluster_queue_of

    queue = cluster_queue_of(role.job)
    devices = [name for name, amount in role.pod.requests.items() if amount and is_accelerator(name)]
    names = [flavor for flavor, resource in (queue.quotas if queue else ()) if resource in devices]
    flavors = (role.job.lookup(ResourceFlavor, name) for name in names)
    return _in_all([_written(flavor.spec["nodeLabels"]) if flavor else {} for flavor in flavors])


def _written(labels: Field) -> Labels:
    return {key: [value] for key, value in labels.entries() if value}


def _required(needs: Field) -> Labels:
    lists = {need["key"].text or "": list(need["values"]) for need in needs if need["operator"].value == "In"}
    return {key: values for key, values in lists.items() if values}


def _in_all(choices: Sequence[Labels]) -> Labels:
    """A node meets any one of the choices, so only a label that all of them name is settled."""
    keys = [key for key in choices[0] if all(key in choice for choice in choices)] if choices else []
    return {key: [value for choice in choices for value in choice[key]] for key in keys}

"""What a project shows of the nodes that a role runs on."""

from collections.abc import Sequence

from trainlint.source.field import Field
from trainlint.util.cache import cached_on_owner

from .devices import is_accelerator
from .job import Job, Role
from .kubernetes.node_pools import POOL_LABEL, NodePool
from .kueue import QUEUE_LABEL, ResourceFlavor
from .pod import Pod, Workload

Labels = dict[str, list[Field]]
"""The values that each label may have."""


@cached_on_owner
def node_labels(role: Role) -> Labels:
    """Returns the labels that its selector, its required affinity, its Kueue flavors or its NodePools settle."""
    pools = pools_of(role.job, role.pod)
    of_pools = [_written(pool.node_labels) | _required(pool.node_spec["requirements"]) for pool in pools]
    return _in_all(of_pools) | _demands(role.job, role.pod)


def node_label(role: Role, key: str) -> Field:
    """Returns the value of a label, which is missing unless all of the role's nodes have the same."""
    values = node_labels(role).get(key, [])
    return values[0] if values and all(value.value == values[0].value for value in values) else Field(None)


@cached_on_owner
def pools_of(workload: Workload, pod: Pod) -> list[NodePool]:
    """Returns the project's NodePools that a pod selects, by their name or else by their labels."""
    demands = {key: [it.text for it in values if it.text] for key, values in _demands(workload, pod).items()}
    pools = workload.cluster.all(NodePool) if demands else ()
    if POOL_LABEL in demands:
        return [pool for pool in pools if pool.name in demands[POOL_LABEL]]
    return [pool for pool in pools if any(pool.node_labels[key].text in values for key, values in demands.items())]


@cached_on_owner
def _demands(workload: Workload, pod: Pod) -> Labels:
    affinity = _in_all([_required(term["matchExpressions"]) for term in pod.node_terms])
    return _of_flavors(workload, pod) | affinity | _written(pod.spec["nodeSelector"])


def _of_flavors(job: Workload, pod: Pod) -> Labels:
    """Kueue adds the labels of one of the flavors that have the pod's accelerator."""
    if not isinstance(job, Job) or not job.queued.labels[QUEUE_LABEL]:
        return {}
    from .queues import cluster_queue_of

    queue = cluster_queue_of(job)
    devices = [name for name, amount in pod.requests.items() if amount and is_accelerator(name)]
    names = [flavor for flavor, resource in (queue.quotas if queue else ()) if resource in devices]
    flavors = (job.lookup(ResourceFlavor, name) for name in names)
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

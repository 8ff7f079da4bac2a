"""Jobs against the NodePools of Karpenter that they select."""

from collections.abc import Iterator
from decimal import Decimal

from trainlint.kinds.devices import GPU_RESOURCES
from trainlint.kinds.job import Job, Role
from trainlint.kinds.kubernetes.node_pools import NodePool
from trainlint.kinds.machines import INSTANCE_TYPE_LABELS, capacity_of
from trainlint.kinds.nodes import node_labels, pools_of
from trainlint.kinds.quantity import format_amount, parse_quantity
from trainlint.kinds.queues import kueue_queue_of
from trainlint.kinds.selectors import holds, tolerates
from trainlint.launch.collectives import pods_needed_together
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.units import may_have_node_pools
from trainlint.policies._neighbours import neighbours, neighbours_of_kind
from trainlint.policies._validators.checks import Violation
from trainlint.policies.topics import PLACEMENT
from trainlint.source.field import Field

_ADDED_LATER = ("nvidia.com/gpu.", "nvidia.com/cuda.", "feature.node.kubernetes.io/")
_PROTECTION = "karpenter.sh/do-not-disrupt"
_OLD_PROTECTION = "karpenter.sh/do-not-evict"


@PLACEMENT.rule(
    id="node-pool-rejects-pod",
    severity=Severity.WARNING,
    summary="Karpenter makes no node for these pods",
    when=may_have_node_pools,
)
def node_pool_rejects_pod(role: Role) -> Iterator[Finding]:
    """Karpenter makes a node only from a NodePool whose taints the pod tolerates, whose requirements allow its
    `nodeSelector`, and whose `limits` have room. A job that gets only some of its nodes holds them idle. This is
    checked against the project's pools that the pod selects by their name or their labels. A label that the GPU
    Operator adds to a running node, such as `nvidia.com/gpu.product`, gets no new node unless a pool declares it.
    That is also checked against the pools beside the job.

    Source: kubernetes-sigs/karpenter pkg/controllers/provisioning/scheduling/{nodeclaim,scheduler}.go@22664681

    Example:
          apiVersion: karpenter.sh/v1
          kind: NodePool
          metadata: {name: gpu}
          spec: {template: {spec: {taints: [{key: reserved, effect: NoSchedule}]}}}
          ---
          # base: batch-job at spec.template.spec
          nodeSelector: {karpenter.sh/nodepool: gpu}
        + tolerations: [{key: reserved, operator: Exists}]
    """
    obstacles = [next(_obstacles(role, pool), None) for pool in pools_of(role)]
    if obstacles and obstacles[0] and all(obstacles):
        yield obstacles[0].finding("the pods stay pending")
    elif late := _late_label(role):
        message = f"no NodePool declares {late.key}, so Karpenter makes no node for these pods"
        yield Finding(message, Label(late, "add it to a pool's labels", on_key=True))


def _late_label(role: Role) -> Field | None:
    for key, value in role.pod.spec["nodeSelector"].entries():
        pools = (pools_of(role) or neighbours(role.job, NodePool)) if key.startswith(_ADDED_LATER) else ()
        declared = (pool.node_labels[key] or key in _required_keys(pool) for pool in pools)
        if pools and not any(declared):
            return value
    return None


def _required_keys(pool: NodePool) -> list[str | None]:
    return [need["key"].text for need in pool.node_spec["requirements"]]


def _obstacles(role: Role, pool: NodePool) -> Iterator[Violation]:
    pod, tolerations = role.pod, role.pod.spec["tolerations"]
    may_gain_tolerations = tolerations.string or not role.job.is_fully_known or kueue_queue_of(role.job)
    for taint in () if may_gain_tolerations else pool.node_spec["taints"]:
        key = taint["key"].text
        blocks = key and key not in pod.requests and taint["effect"].value in ("NoSchedule", "NoExecute")
        if blocks and not any(tolerates(toleration, taint) for toleration in tolerations):
            yield Violation(tolerations, f"the NodePool {pool.name} has the taint {key}", against=taint["key"])
    for need in pool.node_spec["requirements"]:
        key, values = need["key"].text or "", [value.text for value in need["values"]]
        wanted = pod.spec["nodeSelector"][key]
        if wanted.text and values and holds(key, need["operator"].text, values, {key: wanted.text}) is False:
            yield Violation(wanted, f"the NodePool {pool.name} does not allow {wanted.text}", against=need["values"])
    for name, limit in pool.spec["limits"].entries():
        most, needed = parse_quantity(limit.value), _needed_at_once(role, name)
        if most is not None and needed > most:
            problem = f"the job needs {format_amount(name, needed)} of {name}, above the limit of {pool.name}"
            yield Violation(limit, problem, against=pod.request_fields(name)[0])


def _needed_at_once(role: Role, resource: str) -> Decimal:
    """Returns what one of its pods asks for, or all pods in its pool if they must run together."""
    job, own, pools = role.job, role.pod.requests.get(resource, Decimal()), pools_of(role)
    peers = [other for other in job.roles if pools_of(other) == pools and other.is_in_collective]
    if not own or len(pools) > 1 or pods_needed_together(job) < sum(other.count or 0 for other in peers):
        return own
    return sum((other.pod.requests.get(resource, Decimal()) * (other.count or 0) for other in peers), Decimal())


@PLACEMENT.rule(
    id="node-pool-evicts-training",
    severity=Severity.WARNING,
    summary="Karpenter may evict the job to save a node",
    when=may_have_node_pools,
)
def node_pool_evicts_training(job: Job) -> Iterator[Finding]:
    """By default Karpenter drains a node whose pods would fit elsewhere or on a cheaper machine, however long they have
    trained. One evicted rank stops all the others. The annotation `karpenter.sh/do-not-disrupt: "true"` on the pods
    prevents that. Its earlier name `do-not-evict` is no longer read.

    It is reported for pods that train together, a job's only pod if it trains, and a RayJob's head, unless the pool has
    a budget of no nodes or a PodDisruptionBudget is beside the job. Nor is it for pods that take all GPUs of the only
    machine type that they may run on, since no cheaper node would hold them.

    Source: kubernetes-sigs/karpenter pkg/apis/v1/nodepool.go and pkg/utils/pod/scheduling.go@22664681

    Example:
          apiVersion: karpenter.sh/v1
          kind: NodePool
          metadata: {name: gpu}
          spec: {disruption: {consolidationPolicy: WhenEmptyOrUnderutilized}}
          ---
          # base: pytorch-job at spec.pytorchReplicaSpecs
          Worker:
            replicas: 2
            template:
        +     metadata: {annotations: {karpenter.sh/do-not-disrupt: "true"}}
              spec:
                nodeSelector: {karpenter.sh/nodepool: gpu}
                containers: [{name: pytorch, image: "train:1.0", resources: {limits: {nvidia.com/gpu: 1}}}]
    """
    for role in job.roles if job.ends and any(pod.has_accelerators for pod in job.pods) else ():
        annotations, pools = role.pod.metadata["annotations"], pools_of(role)
        is_protected = annotations[_PROTECTION].value not in (None, "false") or job.annotations[_PROTECTION]
        if is_protected or not pools or not all(map(_consolidates, pools)) or role.count == 0:
            continue
        is_alone = job.pod_count == 1 and "train" in _command_of(role)
        is_needed = bool(job.commands_sent_to(role)) if job.LAUNCHER else is_alone or pods_needed_together(job) > 1
        if is_needed and not _fills_only_machine(role) and not neighbours_of_kind(job, "PodDisruptionBudget"):
            yield Finding(
                f"the NodePool {pools[0].name} drains nodes that are not full, so it may evict the {role.name} pods",
                Label(annotations[_OLD_PROTECTION] or annotations[_PROTECTION], f'write {_PROTECTION}: "true"'),
                [Label(pools[0].spec["disruption"]["consolidationPolicy"], "consolidates")],
            )
            return


def _fills_only_machine(role: Role) -> bool:
    labels = node_labels(role)
    types = labels.get(INSTANCE_TYPE_LABELS[0], [])
    if len(types) != 1 or len(labels.get("karpenter.sh/capacity-type", [])) > 1:  # a spot node is cheaper
        return False
    return 0 < capacity_of(types[0].text or "").get(GPU_RESOURCES[0], 0) == role.pod.requests.get(GPU_RESOURCES[0])


def _command_of(role: Role) -> str:
    return role.main_container.command_line if role.main_container else ""


def _consolidates(pool: NodePool) -> bool:
    settings = pool.spec["disruption"]
    has_pause = any(budget["nodes"].value in (0, "0", "0%") for budget in settings["budgets"])
    is_off = settings["consolidateAfter"].value == "Never" or pool.spec["replicas"] or has_pause
    is_protected = pool.spec["template"]["metadata"]["annotations"][_PROTECTION]
    return not (is_off or is_protected) and settings["consolidationPolicy"].text_or("") not in ("WhenEmpty", None)

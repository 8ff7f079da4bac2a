"""Jobs against the NodePools of Karpenter that they select."""

from collections.abc import Iterator
from decimal import Decimal

from trainlint.kinds.devices import GPU_RESOURCES
from trainlint.kinds.job import Job, Role
from trainlint.kinds.kubernetes.node_pools import NodePool
from trainlint.kinds.machines import INSTANCE_TYPE_LABELS, capacity_of
from trainlint.kinds.nodes import node_labels, pools_of
from trainlint.kinds.pod import Pod, Workload
from trainlint.kinds.quantity import format_amount, parse_quantity
from trainlint.kinds.queues import kueue_queue_of
from trainlint.kinds.selectors import holds, tolerates
from trainlint.launch.collectives import pods_needed_together
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.units import may_have_node_pools
from trainlint.policies._neighbours import job_pods, neighbours, neighbours_of_kind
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
def node_pool_rejects_pod(workload: Workload) -> Iterator[Finding]:
    """Karpenter makes a node only from a NodePool whose taints the pod tolerates, whose requirements allow its
    `nodeSelector`, and whose `limits` have room. A job that gets only some of its nodes holds them idle. This is
    checked against the project's pools that the pod selects by their name or their labels. A label of the team's own
    gets no node unless a pool declares it with that value. Neither does one that the GPU Operator adds to a running
    node, such as `nvidia.com/gpu.product`, which is also checked against the pools beside the job.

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
    for pod in job_pods(workload):
        obstacles = [next(_obstacles(workload, pod, pool), None) for pool in pools_of(workload, pod)]
        if obstacles and obstacles[0] and all(obstacles):
            yield obstacles[0].finding("the pods stay pending")
        elif label := _undeclared_label(workload, pod):
            message = f"no NodePool declares {label.key}={label.as_written}, so Karpenter makes no node for these pods"
            yield Finding(message, Label(label, "add it to a pool's labels", on_key=True))


def _undeclared_label(workload: Workload, pod: Pod) -> Field | None:
    for key, value in pod.spec["nodeSelector"].entries():
        is_late = key.startswith(_ADDED_LATER)
        if not is_late and "/" in key:
            continue
        selected = pools_of(workload, pod)
        pools = selected or neighbours(workload, NodePool)
        if selected or is_late:
            is_undeclared = not any(_declares(pool, key) for pool in pools)
        else:  # the pools all have the label, yet the pod selects none of them by it
            is_undeclared = bool(value.text) and all(pool.node_labels[key].text for pool in pools)
        if pools and is_undeclared:
            return value
    return None


def _declares(pool: NodePool, key: str) -> bool:
    return bool(pool.node_labels[key]) or any(need["key"].text == key for need in pool.node_spec["requirements"])


def _obstacles(workload: Workload, pod: Pod, pool: NodePool) -> Iterator[Violation]:
    tolerations, is_queued = pod.spec["tolerations"], isinstance(workload, Job) and kueue_queue_of(workload)
    may_gain_tolerations = tolerations.string or not workload.is_fully_known or is_queued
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
        most, needed = parse_quantity(limit.value), _needed_at_once(workload, pod, name)
        if most is not None and 0 <= most < needed:
            problem = f"the pods need {format_amount(name, needed)} of {name}, above the limit of {pool.name}"
            yield Violation(limit, problem, against=pod.request_fields(name)[0])


def _needed_at_once(job: Workload, pod: Pod, resource: str) -> Decimal:
    """Returns what one pod asks for, or all of a job's pods in its pool if they must run together."""
    own, pools = pod.requests.get(resource, Decimal()), pools_of(job, pod)
    if not own or len(pools) > 1 or not isinstance(job, Job):
        return own
    peers = [role for role in job.roles if pools_of(job, role.pod) == pools and role.is_in_collective]
    total = sum((role.pod.requests.get(resource, Decimal()) * (role.count or 0) for role in peers), Decimal())
    return own if pods_needed_together(job) < sum(role.count or 0 for role in peers) else total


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
        annotations, pools = role.pod.metadata["annotations"], pools_of(job, role.pod)
        is_protected = annotations[_PROTECTION].value not in (None, "false") or job.annotations[_PROTECTION]
        if is_protected or not pools or not all(map(_consolidates, pools)) or role.count == 0:
            continue
        is_alone = job.pod_count == 1 and any("train" in box.command_line for box in role.pod.containers)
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


def _consolidates(pool: NodePool) -> bool:
    settings = pool.spec["disruption"]
    has_pause = any(budget["nodes"].value in (0, "0", "0%") for budget in settings["budgets"])
    is_off = settings["consolidateAfter"].value == "Never" or pool.spec["replicas"] or has_pause
    is_protected = pool.spec["template"]["metadata"]["annotations"][_PROTECTION]
    return not (is_off or is_protected) and settings["consolidationPolicy"].text_or("") not in ("WhenEmpty", None)

"""Finds flavors that Kueue rejects, and pods that no flavor suits."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, product

from trainlint.kinds.devices import is_accelerator
from trainlint.kinds.job import Job, Role
from trainlint.kinds.kueue import PREFIX, TOPOLOGY_ANNOTATIONS, ResourceFlavor, Topology
from trainlint.kinds.kueue.configuration import counted_requests
from trainlint.kinds.kueue.features import (
    COMPARES_LABELS_OF_WHOLE_GROUP,
    FLAVOR_TOLERATES_OWN_TAINTS,
    FLAVOR_TOPOLOGY,
    TOPOLOGY_AWARE_BY_DEFAULT,
)
from trainlint.kinds.pod import Pod
from trainlint.kinds.queues import cluster_queue_of
from trainlint.kinds.selectors import holds, tolerates
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.units import may_use_kueue
from trainlint.policies.placement.selectors import unknown_label
from trainlint.policies.topics import KUEUE
from trainlint.source.field import Field

_CPU_NODES = r"(?!.*[gt]pu)(.*[-_])?(cpu|system)([-_].*|pool)?|[cmr][5-8][a-z]*\.\w+|[nec][24]d?-[a-z]+-[0-9]+"
"""The usual names of such pools, and the general machine types of AWS and Google Cloud."""


@KUEUE.rule(
    id="topology-without-node-labels", severity=Severity.ERROR, summary="Flavor has a topology and selects no nodes"
)
def topology_without_node_labels(flavor: ResourceFlavor) -> Iterator[Finding]:
    """A ResourceFlavor with a `topologyName` must pick its nodes with at least one of `nodeLabels`.

    Source: kubernetes-sigs/kueue apis/kueue/v1beta2/resourceflavor_types.go@v0.19.2

    Example:
          apiVersion: kueue.x-k8s.io/v1beta2
          kind: ResourceFlavor
          metadata: {name: h100}
          spec:
            topologyName: racks
        +   nodeLabels: {example.com/pool: h100}
    """
    topology = flavor.spec["topologyName"]
    if topology and flavor.spec["nodeLabels"].value in (None, {}) and flavor.has(FLAVOR_TOPOLOGY):
        message = "the flavor has a topologyName but no nodeLabels, so the API server rejects it"
        yield Finding(message, Label(topology, "needs nodeLabels"))


def flavor_mismatch(
    pod: Pod, flavor: ResourceFlavor | None, group: Sequence[ResourceFlavor | None] = ()
) -> tuple[str, Label] | None:
    """Returns why Kueue skips a flavor for a pod. A flavor that the project does not hold may suit any."""
    if flavor is None:
        return None
    labels = {key: value.text for key, value in flavor.spec["nodeLabels"].entries()}
    for key, wanted in pod.spec["nodeSelector"].entries():
        if wanted.text is not None and labels.get(key) not in (None, wanted.text):
            return f"{flavor.name} has {key}={labels[key]}", Label(wanted, "selects other nodes")
        is_in_group = any(other.spec["nodeLabels"][key] for other in group if other)
        if is_in_group and key not in labels and flavor.has(COMPARES_LABELS_OF_WHOLE_GROUP):
            return f"{flavor.name} lacks the label {key}", Label(wanted, "selects other nodes")
    conflicts = [_conflict(term, labels) for term in pod.node_terms]
    if conflicts and all(conflicts) and (first := conflicts[0]):
        key = first["key"].value
        return f"{flavor.name} has {key}={labels[key]}", Label(first["values"] or first, "selects other nodes")
    added = flavor.spec["tolerations"] if flavor.has(FLAVOR_TOLERATES_OWN_TAINTS) else ()
    tolerations = [*pod.spec["tolerations"], *added]
    for taint in flavor.spec["nodeTaints"]:
        blocks = taint["effect"].value in ("NoSchedule", "NoExecute") and taint["key"].text
        if blocks and not any(tolerates(toleration, taint) for toleration in tolerations):
            label = Label(pod.spec["tolerations"], "does not tolerate it")
            return f"{flavor.name} has the taint {taint['key'].text}", label
    if not flavor.spec["topologyName"] and flavor.has(TOPOLOGY_AWARE_BY_DEFAULT):
        for key in TOPOLOGY_ANNOTATIONS[:2]:
            if annotation := pod.metadata["annotations"][key]:
                return f"{flavor.name} has no topologyName", Label(annotation, "needs a flavor with a topology")
    topology = flavor.lookup(Topology, flavor.spec["topologyName"].text)
    levels = [level["nodeLabel"].text for level in topology.spec["levels"]] if topology else []
    for key in (*TOPOLOGY_ANNOTATIONS[:2], f"{PREFIX}podset-slice-required-topology"):
        level = pod.metadata["annotations"][key]
        if level.text and levels and all(levels) and level.text not in levels:
            return f"the topology of {flavor.name} has no level {level.text}", Label(level, "not among its levels")
    return None


def _conflict(term: Field, labels: dict[str, str | None]) -> Field | None:
    """Returns the expression that the flavor's labels contradict. Kueue compares only the keys that the flavor has."""
    for need in term["matchExpressions"]:
        key, values = need["key"].text, [value.text for value in need["values"]]
        if key in labels and holds(key, need["operator"].text, values, labels) is False:
            return need
    return None


def roles_in(job: Job, group: Field) -> list[Role]:
    """Returns the roles that need a flavor of a resource group."""
    covered = [name.string or "" for name in group["coveredResources"]]
    return [
        role
        for role in job.roles
        if role.count and ("pods" in covered or any(map(counted_requests(role.pod).get, covered)))
    ]


@KUEUE.rule(
    id="no-usable-flavor",
    severity=Severity.ERROR,
    summary="No flavor of the queue suits these pods",
    silences=("job-exceeds-quota",),
    affects="spec",
    when=may_use_kueue,
)
def no_usable_flavor(job: Job) -> Iterator[Finding]:
    """Kueue skips a flavor whose `nodeLabels` contradict the pod's `nodeSelector` or required affinity, whose
    `nodeTaints` neither the pod nor the flavor's own `tolerations` tolerate, or whose topology lacks the level that
    the pod asks for. If that leaves none, the job stays suspended. Keys that a flavor lacks are not compared, but
    up to Kueue 0.16 it must have each selected key that another flavor of its group has. Up to 0.8 its own
    tolerations do not count.

    Source: kubernetes-sigs/kueue pkg/scheduler/flavorassigner/flavorassigner.go@v0.19.2

    Example:
          apiVersion: kueue.x-k8s.io/v1beta2
          kind: ResourceFlavor
          metadata: {name: a100}
          spec: {nodeLabels: {pool: a100}}
          ---
          # base: cluster-queue
          ---
          # base: local-queue
          ---
          # base: batch-job
          metadata:
            namespace: ml
            labels: {kueue.x-k8s.io/queue-name: team}
          spec:
            template:
              spec:
                containers: [{name: main, image: "train:1.0", resources: {limits: {nvidia.com/gpu: 1}}}]
        -       nodeSelector: {pool: h100}
        +       nodeSelector: {pool: a100}
    """
    if not (queue := cluster_queue_of(job)):
        return
    for group in queue.spec["resourceGroups"]:
        flavors = [queue.lookup(ResourceFlavor, flavor["name"].text) for flavor in group["flavors"]]
        if not flavors:
            continue
        for role in roles_in(job, group):
            mismatches = [found for flavor in flavors if (found := flavor_mismatch(role.pod, flavor, flavors))]
            if len(mismatches) == len(flavors):
                yield Finding(
                    f"no flavor of the ClusterQueue {queue.name} suits these pods "
                    f"({'; '.join(reason for reason, _ in mismatches[:3])}), so the job stays suspended forever",
                    mismatches[0][1],
                    [Label(flavor.metadata["name"], "skipped") for flavor in flavors[:3] if flavor],
                    severity=None if job.is_fully_known else Severity.WARNING,
                )
                return


@KUEUE.rule(
    id="flavors-contradict",
    severity=Severity.WARNING,
    summary="Pods get two flavors that are different nodes",
    when=may_use_kueue,
)
def flavors_contradict(job: Job) -> Iterator[Finding]:
    """A pod gets one flavor from each resource group that it needs, and the node labels of them all. If those differ
    in a key, only one value is kept, and the pod lands on the wrong nodes or on none. So does a pod with
    accelerators whose CPUs come only from the flavor of a CPU pool. Resources that are tied to the same nodes belong
    in one group.

    Source: kubernetes-sigs/kueue pkg/podset/podset.go@v0.19.2

    Example:
          apiVersion: kueue.x-k8s.io/v1beta2
          kind: ResourceFlavor
          metadata: {name: a100}
          spec: {nodeLabels: {pool: a}}
          ---
          apiVersion: kueue.x-k8s.io/v1beta2
          kind: ResourceFlavor
          metadata: {name: plain}
        - spec: {nodeLabels: {pool: b}}
          ---
          # base: cluster-queue
          spec:
            resourceGroups:
              - coveredResources: [nvidia.com/gpu]
              - coveredResources: [cpu]
                flavors: [{name: plain, resources: [{name: cpu, nominalQuota: 64}]}]
          ---
          # base: local-queue
          ---
          # base: batch-job
          metadata: {name: bert, namespace: ml, labels: {kueue.x-k8s.io/queue-name: team}}
          spec: {template: {spec: {containers: [{resources: {limits: {cpu: 4, nvidia.com/gpu: 1}}}]}}}
    """
    if not (queue := cluster_queue_of(job)):
        return
    for groups in combinations(queue.spec["resourceGroups"], 2):
        pairs = product(groups[0]["flavors"], groups[1]["flavors"])
        clashes = [_clash(*(queue.lookup(ResourceFlavor, entry["name"].text) for entry in pair)) for pair in pairs]
        if clashes and clashes[0] and all(clashes) and set(roles_in(job, groups[0])) & set(roles_in(job, groups[1])):
            yield Finding(
                f"the pods need flavors of two resource groups, which differ in {clashes[0][0].key}",
                Label(groups[1]["coveredResources"], "cover these in the same group"),
                [Label(field) for field in clashes[0]],
            )
            return
    for group in queue.spec["resourceGroups"]:
        covered = group["coveredResources"]
        pools = [_cpu_pool(queue.lookup(ResourceFlavor, entry["name"].text)) for entry in group["flavors"]]
        if not pools or not pools[0] or not all(pools) or any(is_accelerator(name.text or "") for name in covered):
            continue
        for role in roles_in(job, group):
            for device in filter(is_accelerator, (name for name, amount in role.pod.requests.items() if amount)):
                yield Finding(
                    f"the {role.name} pods ask for {device}, but this group ties them to the nodes of {pools[0].value}",
                    Label(covered, f"cover {device} in the same group"),
                    [Label(pools[0], "is added to their nodeSelector")],
                )
                return


def _cpu_pool(flavor: ResourceFlavor | None) -> Field | None:
    """Finds a node label whose value names nodes without accelerators."""
    values = (value for _, value in flavor.spec["nodeLabels"].entries()) if flavor else ()
    return next((value for value in values if re.fullmatch(_CPU_NODES, value.text or "")), None)


def _clash(first: ResourceFlavor | None, second: ResourceFlavor | None) -> tuple[Field, Field] | None:
    if first is None or second is None:
        return None
    pairs = ((value, second.spec["nodeLabels"][key]) for key, value in first.spec["nodeLabels"].entries())
    return next(((own, other) for own, other in pairs if own.text and other.text not in (None, own.text)), None)


@KUEUE.rule(id="unknown-flavor-label", severity=Severity.WARNING, summary="Flavor selects a label that no node has")
def unknown_flavor_label(flavor: ResourceFlavor) -> Iterator[Finding]:
    """Kueue admits jobs to a flavor without looking at the nodes, and gives its `nodeLabels` to their pods. With a
    wrong one they hold the quota and stay pending. This knows the labels that `unknown-node-label` knows.

    Source: kubernetes-sigs/kueue pkg/podset/podset.go@v0.19.2

    Example:
          apiVersion: kueue.x-k8s.io/v1beta2
          kind: ResourceFlavor
          metadata: {name: spot}
        - spec: {nodeLabels: {karpenter.sh/capacity-type: Spot}}
        + spec: {nodeLabels: {karpenter.sh/capacity-type: spot}}
    """
    for key, value in flavor.spec["nodeLabels"].entries():
        yield from unknown_label(key, value, [value])

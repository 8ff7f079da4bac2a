"""The pods and chips of a job against the TPU slice that it selects on GKE."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from trainlint.kinds.job import Job, Role, total
from trainlint.kinds.kubernetes import BatchJob
from trainlint.kinds.nodes import node_label
from trainlint.kinds.queues import kueue_queue_of
from trainlint.kinds.tpu import (
    TOPOLOGY_LABEL,
    TPU_RESOURCE,
    TPU_TYPES,
    TYPE_LABEL,
    Slice,
    edges_of,
    slices_of,
)
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.pods import may_use_tpus
from trainlint.policies.topics import FABRIC
from trainlint.source.field import Field
from trainlint.util.text import join_words, pluralize

from ._ranks import variables_of

_OWN_LAYOUT = ("TPU_HOST_BOUNDS", "TPU_PROCESS_BOUNDS", "TPU_VISIBLE_CHIPS")
"""With these a program uses a part of a slice."""
_COMPUTE_CLASS = "cloud.google.com/compute-class"
_SUBSLICE = "cloud.google.com/gke-tpu-slice-topology"


class _Selection(NamedTuple):
    role: Role
    tpu_type: str
    topology: Field
    chips: int

    @property
    def layouts(self) -> Sequence[Slice]:
        return slices_of(self.tpu_type, self.topology.value)

    @property
    def hosts(self) -> int | None:
        """The hosts of its slice, unless its chips fit none or it lays the slice out by itself."""
        if self.role.pod.metadata["annotations"][_SUBSLICE] or _sets(self.role, *_OWN_LAYOUT):
            return None
        return next((layout.hosts for layout in self.layouts if layout.chips_per_host == self.chips), None)


def _selections(job: Job) -> Iterator[_Selection]:
    for role in job.roles:
        tpu_type, topology = node_label(role, TYPE_LABEL).text, node_label(role, TOPOLOGY_LABEL)
        if tpu_type and topology.text and (role.count != 0 or role.autoscaled_pods):
            yield _Selection(role, tpu_type, topology, int(role.pod.requests.get(TPU_RESOURCE, 0)))


def _may_have_chips(role: Role) -> bool:
    return not role.job.is_fully_known or any(container.may_have_devices for container in role.pod.containers)


def _sets(role: Role, *names: str) -> bool:
    return any(name in variables_of(role, container) for container in role.pod.containers for name in names)


@FABRIC.rule(
    id="impossible-tpu-request", severity=Severity.WARNING, summary="No TPU host fits the pod", when=may_use_tpus
)
def impossible_tpu_request(job: Job) -> Iterator[Finding]:
    """Each type of TPU comes in fixed topologies, of two dimensions for v5e and v6e and of three for the others.
    `google.com/tpu` counts the chips of one host, not of the slice, and on a slice of several hosts a pod must take
    all of them. A job that selects a slice and asks for no chips gets none.

    Source: AI-Hypercomputer/xpk src/xpk/core/system_characteristics.py@009c3541

    Example:
          # base: batch-job at spec.template.spec
          nodeSelector:
            cloud.google.com/gke-tpu-accelerator: tpu-v6e-slice
            cloud.google.com/gke-tpu-topology: 2x2
        - containers: [{name: main, image: "train:1.0", resources: {limits: {google.com/tpu: 8}}}]
        + containers: [{name: main, image: "train:1.0", resources: {limits: {google.com/tpu: 4}}}]
    """
    for selection in _selections(job):
        role, tpu_type, topology, chips = selection
        sizes = [layout.chips_per_host for layout in selection.layouts]
        if not sizes and tpu_type in TPU_TYPES and edges_of(topology.value):
            yield Finding(
                f"{tpu_type} has no topology {topology.value}, so no node fits the pods",
                Label(topology, f"for example {join_words(TPU_TYPES[tpu_type].topologies[:5], 'or')}"),
            )
        elif sizes and not role.pod.spec["tolerations"] and not any(map(_may_have_chips, job.roles)):
            yield Finding(f"{role.name} selects a TPU slice and asks for no {TPU_RESOURCE}", Label(topology))
        elif sizes and chips and chips not in sizes and (chips > max(sizes) or selection.layouts[0].hosts > 1):
            yield Finding.between(
                f"the pod asks for {pluralize(chips, 'chip')}, but a host of a {topology.value} slice has "
                f"{join_words(map(str, sizes), 'or')}, so it never runs",
                Label(role.pod.request_fields(TPU_RESOURCE)[0], "the chips of one host"),
                Label(topology),
            )


@FABRIC.rule(
    id="missing-tpu-selector",
    severity=Severity.WARNING,
    summary="TPU pod selects only half of a slice",
    when=may_use_tpus,
)
def missing_tpu_selector(job: Job) -> Iterator[Finding]:
    """GKE rejects a pod that asks for TPU chips unless it selects both their type and their topology. The job is
    accepted, and gets no pods. A job in a Kueue queue is left alone, as its flavor may add the label.

    Source: https://github.com/AI-Hypercomputer/xpk/pull/1173

    Example:
          # base: batch-job at spec.template.spec
          nodeSelector:
            cloud.google.com/gke-tpu-accelerator: tpu-v6e-slice
        +   cloud.google.com/gke-tpu-topology: 2x2
          containers: [{name: main, image: "train:1.0", resources: {limits: {google.com/tpu: 4}}}]
    """
    for role in job.roles if job.is_fully_known and not kueue_queue_of(job) else ():
        pod, selector = role.pod, role.pod.spec["nodeSelector"]
        missing = [label for label in (TYPE_LABEL, TOPOLOGY_LABEL) if not selector[label]]
        is_annotated = any("tpu" in key for key, _ in pod.metadata["annotations"].entries())
        may_get_it = is_annotated or pod.spec["affinity"]["nodeAffinity"] or selector[_COMPUTE_CLASS]
        if len(missing) == 1 and role.count != 0 and pod.requests.get(TPU_RESOURCE) and not may_get_it:
            yield Finding(
                f"the pod asks for TPU chips and does not select {missing[0]}, so GKE rejects it",
                Label(selector, f"add {missing[0]}", on_key=True),
            )


@FABRIC.rule(
    id="pods-differ-from-tpu-hosts",
    severity=Severity.WARNING,
    summary="Pods do not fill their TPU slice",
    when=may_use_tpus,
)
def pods_differ_from_tpu_hosts(job: Job) -> Iterator[Finding]:
    """A TPU slice starts only when a process runs on each of its hosts, so a job needs one pod for each host of each
    slice. With any other number the pods wait for the missing hosts until they time out.

    GKE takes one batch Job, or the `numOfHosts` of one Ray replica, for one slice.

    Source: AI-Hypercomputer/xpk src/xpk/core/system_characteristics.py@009c3541; ai-on-gke/kuberay-tpu-webhook;
    https://github.com/marin-community/marin/pull/3221

    Example:
          # base: jobset at spec.replicatedJobs[0].template.spec
        - parallelism: 2
        + parallelism: 4
          completions: 4
          template:
            spec:
              nodeSelector:
                cloud.google.com/gke-tpu-accelerator: tpu-v6e-slice
                cloud.google.com/gke-tpu-topology: 4x4
              containers: [{name: main, image: "train:1.0", resources: {limits: {google.com/tpu: 4}}}]
    """
    groups: dict[tuple[str, str, int], list[_Selection]] = {}
    for selection in _selections(job):
        if selection.hosts:
            groups.setdefault((selection.tpu_type, selection.topology.value, selection.hosts), []).append(selection)
    for (_, topology, hosts), group in groups.items():
        pods = total(selection.role.count for selection in group)
        if pods and pods > 0 and pods % hosts and job.has_settled_size:
            largest = max(group, key=lambda selection: selection.role.count or 0)
            yield Finding.between(
                f"a {topology} slice has {hosts} hosts, but the job runs {pluralize(pods, 'pod')} on it, so they wait "
                "for the other hosts until they time out",
                Label(largest.role.replicas, f"must add up to a multiple of {hosts}"),
                Label(largest.topology, f"{hosts} hosts"),
            )
        elif len(group) == 1 and hosts > 1 and not _sets(role := group[0].role, "TPU_WORKER_HOSTNAMES"):
            replica = role.replica
            if replica and replica.pods and replica.pods != hosts:
                yield Finding(
                    f"a {topology} slice has {hosts} hosts, but each replica of {role.name} has "
                    f"{pluralize(replica.pods, 'pod')}, so no slice starts",
                    Label(replica.field, f"must be {hosts}"),
                    [Label(group[0].topology, f"{hosts} hosts")],
                )


@FABRIC.rule(
    id="tpu-hosts-without-names",
    severity=Severity.WARNING,
    summary="Hosts of a TPU slice cannot meet",
    when=may_use_tpus,
)
def tpu_hosts_without_names(job: BatchJob) -> Iterator[Finding]:
    """The hosts of a slice find each other through `TPU_WORKER_ID` and `TPU_WORKER_HOSTNAMES`. GKE sets those only in
    an indexed Job whose pods have a `subdomain`, which names a headless Service.

    Source: https://cloud.google.com/kubernetes-engine/docs/how-to/tpus

    Example:
          # base: batch-job
          spec:
            completionMode: Indexed
            parallelism: 4
            completions: 4
            template:
              spec:
        +       subdomain: slice
                nodeSelector:
                  cloud.google.com/gke-tpu-accelerator: tpu-v6e-slice
                  cloud.google.com/gke-tpu-topology: 4x4
                containers: [{name: main, image: "train:1.0", resources: {limits: {google.com/tpu: 4}}}]
    """
    for selection in _selections(job):
        role, mode = selection.role, job.spec["completionMode"]
        if (selection.hosts or 0) < 2 or (role.count or 0) < 2 or _sets(role, "TPU_WORKER_HOSTNAMES"):
            continue
        if mode.text_or("NonIndexed") == "NonIndexed":
            lack, at = "is not indexed", Label(mode, "set completionMode to Indexed")
        elif not role.pod.spec["subdomain"]:
            lack, at = "has no subdomain", Label(role.pod.spec["subdomain"], "name a headless Service in subdomain")
        else:
            continue
        message = f"the Job {lack}, so GKE does not tell the {selection.hosts} hosts of its slice about each other"
        yield Finding(message, at, [Label(selection.topology, f"{selection.hosts} hosts")])

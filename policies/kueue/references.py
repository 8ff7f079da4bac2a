"""Follows the references from a job's label to a flavor. Kueue checks none of them on apply."""

from collections.abc import Iterator

from trainlint.kinds.index import by_namespace, grouped
from trainlint.kinds.job import Job
from trainlint.kinds.kubernetes import PriorityClass
from trainlint.kinds.kueue import (
    PRIORITY_LABEL,
    AdmissionCheck,
    ClusterQueue,
    Cohort,
    KueueResource,
    LocalQueue,
    MultiKueueCluster,
    MultiKueueConfig,
    ProvisioningRequestConfig,
    ResourceFlavor,
    Topology,
    WorkloadPriorityClass,
)
from trainlint.kinds.names import is_dns_subdomain
from trainlint.kinds.queues import kueue_queue_of
from trainlint.kinds.resource import Resource
from trainlint.kinds.runnable import Runnable
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.units import may_use_kueue
from trainlint.policies._fixes import correct_to
from trainlint.policies.topics import KUEUE
from trainlint.project.elsewhere import is_made_elsewhere, may_be_made_elsewhere
from trainlint.source.field import Field
from trainlint.util.suggest import misspelt, nearest


@KUEUE.rule(
    id="unknown-local-queue",
    severity=Severity.WARNING,
    summary="Job's namespace has no such LocalQueue",
    when=may_use_kueue,
)
def unknown_local_queue(job: Job) -> Iterator[Finding]:
    """The queue label must name a LocalQueue in the job's own namespace. Otherwise the job is accepted and stays
    suspended forever, with the reason only on its Workload.

    Queues often belong to another repository. So a name is reported only if it is a ClusterQueue's, if the project
    holds that LocalQueue in other namespaces only, or if it holds other LocalQueues for this namespace. One that
    the repo makes with Terraform, in a script or in its manual is not reported.

    Source: kubernetes-sigs/kueue pkg/controller/core/workload_controller.go@v0.19.2

    Example:
          # base: local-queue
          ---
          # base: batch-job
          metadata:
            namespace: ml
        -   labels: {kueue.x-k8s.io/queue-name: pool}
        +   labels: {kueue.x-k8s.io/queue-name: team}
          spec:
            template:
              spec:
                containers: [{name: main, image: "train:1.0", resources: {limits: {nvidia.com/gpu: 1}}}]
    """
    queue = kueue_queue_of(job)
    if not queue or not queue.name or job.cluster.find(LocalQueue, queue.name, job.namespace):
        return
    name, namespaces = queue.name, by_namespace(job.cluster, LocalQueue)
    local = namespaces.get(job.namespace) or namespaces.get(None, ())
    if any(other.name is None for other in local):
        return
    names = [other.name for other in local if other.name and is_dns_subdomain(other.name)]
    backed_by_name = [other.name for other in local if other.spec["clusterQueue"].value == name]
    related = []
    if backed_by_name or job.cluster.find(ClusterQueue, name):
        cause = f"{name} is a ClusterQueue, and the label must name a LocalQueue"
    elif elsewhere := job.cluster.find(LocalQueue, name):
        cause = f"the LocalQueue {name} is in {elsewhere[0].namespace}, and the job is in {job.namespace}"
        related = [Label(resource.metadata["namespace"]) for resource in (job, elsewhere[0])]
    elif local:
        cause = f"none of the project's LocalQueues for this namespace is called {name}"
    else:
        return
    is_made = is_made_elsewhere if backed_by_name or misspelt(name, names) else may_be_made_elsewhere
    if is_made(job, LocalQueue, name):
        return
    meant = backed_by_name[0] if backed_by_name else names[0] if len(set(names)) == 1 else nearest(name, names)
    yield Finding.between(
        f"{cause}: unless the cluster has such a queue, the job stays suspended forever",
        Label(queue.field, f"did you mean {meant}?" if meant else "no such LocalQueue"),
        *related,
        fix=correct_to(queue.field, meant),
    )


def _unknown_reference(
    owner: Resource, field: Field, kind: type[Resource], effect: str, is_expected: bool = False
) -> Iterator[Finding]:
    """Reports a name that the project lacks, unless it holds nothing of that kind and is not expected to."""
    if not field.text or owner.cluster.find(kind, field.text):
        return
    held = owner.cluster.all(kind)
    names = [other.name for other in held if other.name]
    if (held or is_expected) and len(names) == len(held) and not may_be_made_elsewhere(owner, kind, field.text):
        meant = nearest(field.text, names[:200])
        yield Finding(
            f"the project has no {kind.__name__} called {field.text}: unless the cluster has it, {effect}",
            Label(field, f"did you mean {meant}?" if meant else f"no such {kind.__name__}"),
            fix=correct_to(field, meant),
        )


@KUEUE.rule(
    id="unknown-kueue-reference", severity=Severity.WARNING, summary="Kueue object refers to one that the project lacks"
)
def unknown_kueue_reference(resource: KueueResource) -> Iterator[Finding]:
    """A LocalQueue without its ClusterQueue admits nothing. Neither does a ClusterQueue that names a missing
    ResourceFlavor or AdmissionCheck, even a flavor that no job would use, or whose flavor lacks its Topology.
    The same goes for a check without its parameters, and for a cohort that is its own ancestor.

    A name is reported only if the project holds other objects of that kind, or, for a check, the queue's flavors.

    Source: kubernetes-sigs/kueue pkg/cache/scheduler/clusterqueue.go@v0.19.2

    Example:
          apiVersion: kueue.x-k8s.io/v1beta2
          kind: ResourceFlavor
        - metadata: {name: a100-80gb}
        + metadata: {name: a100}
          ---
          # base: cluster-queue
    """
    spec, inactive = resource.spec, "the whole queue is inactive and its jobs stay suspended"
    if isinstance(resource, LocalQueue):
        yield from _unknown_reference(resource, spec["clusterQueue"], ClusterQueue, "this queue's jobs stay suspended")
    elif isinstance(resource, ResourceFlavor):
        yield from _unknown_reference(
            resource, spec["topologyName"], Topology, "every queue with this flavor is inactive"
        )
    elif isinstance(resource, AdmissionCheck):
        for kind in (ProvisioningRequestConfig, MultiKueueConfig):
            if spec["parameters"]["kind"].value == kind.__name__:
                effect = "the queues with this check admit nothing"
                yield from _unknown_reference(resource, spec["parameters"]["name"], kind, effect)
    elif isinstance(resource, MultiKueueConfig):
        for name in spec["clusters"]:
            yield from _unknown_reference(resource, name, MultiKueueCluster, "no job is sent there")
    elif isinstance(resource, Cohort):
        yield from _cohort_cycle(resource)
    elif isinstance(resource, ClusterQueue):
        yield from _lone_cohort(resource)
        for flavor in resource.flavors:
            yield from _unknown_reference(resource, flavor, ResourceFlavor, inactive)
        has_flavors = any(resource.lookup(ResourceFlavor, flavor.text) for flavor in resource.flavors)
        for check in resource.admission_checks:
            yield from _unknown_reference(resource, check, AdmissionCheck, inactive, is_expected=has_flavors)


def _lone_cohort(queue: ClusterQueue) -> Iterator[Finding]:
    """A cohort needs no object, so any name makes one."""
    name = queue.cohort.text
    members = grouped(queue.cluster, ClusterQueue, _cohort_name) if name else {}
    if name and {member.name for member in members.get(name, ())} == {queue.name}:
        known = [other for other in (*members, *(cohort.name for cohort in queue.cluster.all(Cohort))) if other]
        meant = None if queue.cluster.find(Cohort, name) else misspelt(name, known[:200])
        if meant:
            message = f"no other queue is in the cohort {name}, so this one can neither borrow nor lend"
            yield Finding(message, Label(queue.cohort, f"did you mean {meant}?"))


def _cohort_cycle(cohort: Cohort) -> Iterator[Finding]:
    seen, parent = set(), cohort.lookup(Cohort, cohort.cohort.text)
    while parent and parent.name not in seen:
        seen.add(parent.name)
        parent = parent.lookup(Cohort, parent.cohort.text)
    if cohort.name in seen:
        yield Finding(f"the cohort {cohort.name} is its own ancestor, so no job is admitted", Label(cohort.cohort))


def _cohort_name(queue: ClusterQueue) -> list[str | None]:
    return [queue.cohort.text]


@KUEUE.rule(
    id="unknown-workload-priority",
    severity=Severity.WARNING,
    summary="Priority label names no WorkloadPriorityClass",
    when=may_use_kueue,
)
def unknown_workload_priority(job: Runnable) -> Iterator[Finding]:
    """The label `kueue.x-k8s.io/priority-class` names a WorkloadPriorityClass, not a PriorityClass. If there is none of
    that name, Kueue creates no Workload and the job stays suspended. A PriorityClass goes in the pods'
    `priorityClassName`.

    Source: kubernetes-sigs/kueue pkg/controller/jobframework/reconciler.go@v0.19.2

    Example:
        - apiVersion: scheduling.k8s.io/v1
        - kind: PriorityClass
        + apiVersion: kueue.x-k8s.io/v1beta2
        + kind: WorkloadPriorityClass
          metadata: {name: urgent}
          value: 1000
          ---
          # base: batch-job
          metadata:
            namespace: ml
            labels: {kueue.x-k8s.io/queue-name: team, kueue.x-k8s.io/priority-class: urgent}
          spec:
            template:
              spec:
                containers: [{name: main, image: "train:1.0", resources: {limits: {nvidia.com/gpu: 1}}}]
    """
    label, effect = job.labels[PRIORITY_LABEL], "Kueue creates no Workload and the job stays suspended"
    for name in (pod.spec["priorityClassName"] for pod in job.own_pods):
        is_of_kueue = name.text and job.cluster.find(WorkloadPriorityClass, name.text)
        if is_of_kueue and not job.cluster.find(PriorityClass, name.value):
            message = (
                f"{name.text} is a WorkloadPriorityClass: unless a PriorityClass has that name, the job gets no pods"
            )
            yield Finding(message, Label(name, f"use the label {PRIORITY_LABEL}"))
    if not label.text or job.cluster.find(WorkloadPriorityClass, label.text):
        return
    if others := job.cluster.find(PriorityClass, label.text):
        yield Finding(
            f"{label.text} is a PriorityClass: unless the cluster has a WorkloadPriorityClass of that name, {effect}",
            Label(label, "must name a WorkloadPriorityClass"),
            [Label(others[0].field["kind"])],
        )
    else:
        yield from _unknown_reference(job, label, WorkloadPriorityClass, effect)

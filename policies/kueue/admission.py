"""Finds jobs that their ClusterQueue never admits, or never counts, whatever their size."""

from collections.abc import Iterator

from trainlint.kinds.index import by_namespace
from trainlint.kinds.job import Job
from trainlint.kinds.kubernetes import LimitRange, Namespace
from trainlint.kinds.kueue import LocalQueue, ResourceFlavor
from trainlint.kinds.kueue.features import COUNTS_RAY_SUBMITTER, SKIPS_ZERO_REQUESTS
from trainlint.kinds.quantity import parse_quantity
from trainlint.kinds.queues import cluster_queue_of, kueue_queue_of
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.units import may_use_kueue
from trainlint.policies.topics import KUEUE
from trainlint.source.field import Field
from trainlint.util.text import join_words

from ._config import is_configured
from ._namespaces import is_by_name, selects_namespace


@KUEUE.rule(
    id="namespace-not-admitted",
    severity=Severity.ERROR,
    summary="ClusterQueue does not select the job's namespace",
    when=may_use_kueue,
)
def namespace_not_admitted(job: Job) -> Iterator[Finding]:
    """A ClusterQueue admits jobs only from namespaces that its `namespaceSelector` matches; others stay suspended.

    It is an error where the selector rules the namespace out by name, and a warning where it asks for a label that the
    project's Namespace lacks, as something else may add that.

    Source: kubernetes-sigs/kueue pkg/scheduler/scheduler.go@v0.19.2

    Example:
          # base: cluster-queue
          spec:
        -   namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: research}}
        +   namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: ml}}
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
    """
    queue = cluster_queue_of(job)
    if not queue or not job.namespace or not (selector := queue.spec["namespaceSelector"]).value:
        return
    if selects_namespace(selector, job) is not False:
        return
    held = job.cluster.find(Namespace, job.namespace)
    places = [*(value for _, value in selector["matchLabels"].entries()), *selector["matchExpressions"]]
    yield Finding(
        f"the ClusterQueue {queue.name} does not select the namespace {job.namespace}, "
        f"so the job stays suspended forever",
        Label(places[0], f"does not match {job.namespace}"),
        [Label(namespace.labels, "the namespace's labels") for namespace in held[:1]],
        severity=None if is_by_name(selector) else Severity.WARNING,
    )


@KUEUE.rule(id="queue-on-hold", severity=Severity.WARNING, summary="Job's Kueue queue is on hold", when=may_use_kueue)
def queue_on_hold(job: Job) -> Iterator[Finding]:
    """With `stopPolicy: Hold` or `HoldAndDrain`, a LocalQueue or ClusterQueue admits nothing. That is usually meant,
    and easily forgotten.

    Source: kubernetes-sigs/kueue pkg/cache/scheduler/clusterqueue.go@v0.19.2

    Example:
          # base: cluster-queue
          spec:
            resourceGroups:
              - coveredResources: [nvidia.com/gpu]
        -   stopPolicy: Hold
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
    """
    reference = kueue_queue_of(job)
    if reference and (local := job.lookup(LocalQueue, reference.name)):
        for queue in (local, local.cluster_queue):
            if queue and (policy := queue.spec["stopPolicy"]).value in ("Hold", "HoldAndDrain"):
                yield Finding(
                    f"the {queue.kind} {queue.name} is on hold, so the job stays suspended until stopPolicy is removed",
                    Label(policy, "admits nothing"),
                    [Label(reference.field, "waits here")],
                )


@KUEUE.rule(
    id="resource-not-covered",
    severity=Severity.WARNING,
    summary="ClusterQueue has no quota for a requested resource",
    when=may_use_kueue,
)
def resource_not_covered(job: Job) -> Iterator[Finding]:
    """Kueue admits no job that asks for a resource outside its ClusterQueue's `coveredResources`: often `cpu`,
    `memory`, `ephemeral-storage` or an RDMA device in a queue that was meant to count only GPUs. A limit counts as a
    request, and so do the defaults of a LimitRange in the job's namespace, and of a RayJob's submitter. Up to Kueue
    0.15, even a request of 0 counts.

    It is a warning because an admin can lift this, with `excludeResourcePrefixes`, `transformations` or
    `quotaCheckStrategy`. The rule is silent if the project's `kueue-manager-config` sets one of them.

    Source: kubernetes-sigs/kueue pkg/scheduler/flavorassigner/flavorassigner.go@v0.19.2

    Example:
          # base: cluster-queue
          spec:
            resourceGroups:
              - coveredResources: [nvidia.com/gpu]
        +     - coveredResources: [cpu]
        +       flavors: [{name: standard, resources: [{name: cpu, nominalQuota: 64}]}]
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
                containers: [{name: main, image: "train:1.0", resources: {limits: {cpu: 8, nvidia.com/gpu: 1}}}]
    """
    if not (queue := cluster_queue_of(job)):
        return
    groups = queue.spec["resourceGroups"]
    covered = {name.text for group in groups for name in group["coveredResources"]}
    counts_zero = not SKIPS_ZERO_REQUESTS.is_in(job.targets)
    asked = {name: field for name, field in _default_requests(job).items() if name not in covered} | {
        name: field
        for role in job.roles
        for container in (role.pod.all_containers if role.count else ())
        for name, field in container.requests.items()
        if name not in covered and (role.pod.requests.get(name) or (counts_zero and field.as_written == "0"))
    }
    exemptions = ("excludeResourcePrefixes", "transformations", "IgnoreUndeclared")
    if not asked or None in covered or is_configured(job, *exemptions):
        return
    yield Finding.between(
        f"the job asks for {join_words(asked)}, which the ClusterQueue {queue.name} does not cover, "
        "so it stays suspended forever",
        Label(groups[0]["coveredResources"], f"lacks {join_words(asked)}"),
        *(Label(field, "asked for here") for field in asked.values()),
    )


@KUEUE.rule(
    id="job-gets-no-flavor",
    severity=Severity.WARNING,
    summary="Pods that ask for nothing get no flavor",
    when=may_use_kueue,
)
def job_gets_no_flavor(job: Job) -> Iterator[Finding]:
    """Kueue picks flavors by the resources that a role asks for. A job that asks for none is admitted at once, outside
    the quota, and its pods get none of the flavor's node labels. A queue that covers `pods` counts them anyway.

    Source: kubernetes-sigs/kueue pkg/scheduler/flavorassigner/flavorassigner.go@v0.19.2;
    https://github.com/kubernetes-sigs/kueue/issues/1410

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
        -       containers: [{name: main, image: "train:1.0"}]
        +       containers: [{name: main, image: "train:1.0", resources: {limits: {nvidia.com/gpu: 1}}}]
    """
    queue = cluster_queue_of(job)
    if not queue or not job.is_fully_known or _default_requests(job):
        return
    containers = [container for pod in job.pods for container in pod.all_containers]
    holders = [*(pod.spec for pod in job.pods), *(container.field for container in containers)]
    may_ask = any(holder["resources"].value or holder["runtimeClassName"] for holder in holders)
    if not containers or may_ask or any(resource == "pods" for _, resource in queue.quotas):
        return
    flavors = [flavor for entry in queue.flavors for flavor in job.cluster.find(ResourceFlavor, entry.text or "")]
    if flavors and all(flavor.spec["nodeLabels"].value for flavor in flavors):
        yield Finding(
            "the job asks for no resource, so Kueue gives it no flavor and it runs on any node, outside the quota",
            Label(containers[0].field["name"], "set its resources"),
            [Label(flavors[0].spec["nodeLabels"], "not given to its pods")],
        )


def _default_requests(job: Job) -> dict[str, Field]:
    has_submitter = job.has_default_submitter and COUNTS_RAY_SUBMITTER.is_in(job.targets)
    submitter = dict.fromkeys(("cpu", "memory") if has_submitter else (), job.spec["submitterPodTemplate"])
    ranges = by_namespace(job.cluster, LimitRange).get(job.namespace, ()) if job.namespace else ()
    limits = [limit for found in ranges for limit in found.spec["limits"] if limit["type"].value == "Container"]
    defaults = (pair for limit in limits for key in ("default", "defaultRequest") for pair in limit[key].entries())
    return submitter | {name: field for name, field in defaults if parse_quantity(field.value)}

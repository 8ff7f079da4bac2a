"""Checks jobs against what Kueue's own configuration says that it manages."""

from collections.abc import Iterator

from trainlint.kinds.job import Job
from trainlint.kinds.kueue import PREFIX, QUEUE_LABEL, LocalQueue
from trainlint.kinds.kueue.configuration import configuration_of
from trainlint.kinds.kueue.features import DEFAULT_LOCAL_QUEUE, SELECTOR_LIMITS_QUEUED_JOBS, SUSPENDS_CHILDREN_ANYWHERE
from trainlint.kinds.runnable import Runnable
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.units import may_use_kueue
from trainlint.policies.topics import KUEUE
from trainlint.source.field import Field

from ._namespaces import selects_namespace


@KUEUE.rule(
    id="job-held-without-queue",
    severity=Severity.WARNING,
    summary="Kueue suspends a job that names no queue",
    when=may_use_kueue,
)
def job_held_without_queue(job: Runnable) -> Iterator[Finding]:
    """With `manageJobsWithoutQueueName`, Kueue suspends every job in the namespaces that it manages. One that names no
    queue is never admitted, unless its namespace has a LocalQueue called `default`.

    Up to 0.12 it also suspends the batch Jobs of a JobSet in a namespace that it does not manage.

    This needs the ConfigMap `kueue-manager-config` in the project.

    Source: kubernetes-sigs/kueue pkg/controller/jobframework/defaults.go@v0.19.2;
    https://github.com/kubernetes-sigs/kueue/pull/7703

    Example:
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: kueue-manager-config, namespace: kueue-system}
          data:
            controller_manager_config.yaml: |
              kind: Configuration
              manageJobsWithoutQueueName: true
              integrations: {frameworks: [batch/job]}
          ---
          # base: batch-job
          metadata:
            namespace: ml
        +   labels: {kueue.x-k8s.io/queue-name: team}
    """
    if job.labels[QUEUE_LABEL] or job.queued is not job or not job.kueue_integration or not job.namespace:
        return
    config = configuration_of(job)
    switch = config["manageJobsWithoutQueueName"]
    if switch.value is not True or not _lists_kind(config, job):
        return
    is_managed = _manages_namespace(config, job)
    if is_managed is False and SUSPENDS_CHILDREN_ANYWHERE.is_in(job.targets) and _makes_managed_jobs(config, job):
        yield Finding(
            f"Kueue {job.targets['kueue']} suspends the Jobs of a {job.kind} even in {job.namespace}, which it does "
            "not manage, so they never start",
            Label(switch.span, "turn it off, or upgrade to 0.13.10 or 0.14.5"),
            [Label(job.metadata["name"])],
        )
    if not is_managed:
        return
    elsewhere = [job.annotations, *(pod.metadata["labels"] for pod in job.own_pods)]
    has_default = DEFAULT_LOCAL_QUEUE.is_in(job.targets) and job.cluster.find(LocalQueue, "default", job.namespace)
    if has_default or any(place[QUEUE_LABEL] for place in elsewhere) or job.labels[f"{PREFIX}prebuilt-workload-name"]:
        return
    yield Finding(
        f"Kueue manages all jobs in {job.namespace}, and this one names no queue, so it stays suspended forever",
        Label(job.labels or job.metadata, f"add the label {QUEUE_LABEL}", on_key=True),
        [Label(switch.span, "suspends it")],
    )


@KUEUE.rule(
    id="job-outside-kueue",
    severity=Severity.WARNING,
    summary="Kueue is configured to leave this job alone",
    replaces=("kind-not-queued",),
    when=may_use_kueue,
)
def job_outside_kueue(job: Runnable) -> Iterator[Finding]:
    """Kueue ignores the queue label on a kind that `integrations.frameworks` does not list and, from 0.15, in a
    namespace that `managedJobsNamespaceSelector` does not select.

    This needs the ConfigMap `kueue-manager-config` in the project.

    Source: kubernetes-sigs/kueue pkg/controller/jobframework/setup.go and pkg/features/kube_features.go@v0.19.2

    Example:
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: kueue-manager-config, namespace: kueue-system}
          data:
            controller_manager_config.yaml: |
              kind: Configuration
        -     integrations: {frameworks: [batch/job]}
        +     integrations: {frameworks: [batch/job, jobset.x-k8s.io/jobset]}
          ---
          # base: jobset
          metadata: {name: sft, labels: {kueue.x-k8s.io/queue-name: team}}
    """
    label, integration = job.labels[QUEUE_LABEL], job.kueue_integration
    if not label or not integration or not integration.exists.holds(job.targets["kueue"]):
        return
    config = configuration_of(job)
    frameworks = config["integrations"]["frameworks"]
    # With the Pod integration, the pods of any kind may be queued by a label of their own.
    if frameworks.value and not _lists_kind(config, job) and all(name.text for name in frameworks):
        cause, setting = f"integrations.frameworks does not list {integration.name}", frameworks
        if any(pod.metadata["labels"][QUEUE_LABEL] for pod in job.own_pods):
            return
    elif SELECTOR_LIMITS_QUEUED_JOBS.is_in(job.targets) and config and _manages_namespace(config, job) is False:
        cause, setting = f"it does not manage the namespace {job.namespace}", config["managedJobsNamespaceSelector"]
    else:
        return
    effect = "stays suspended forever" if job.is_suspended else "starts at once, outside the quota"
    yield Finding(
        f"Kueue ignores this job, as {cause}, so it {effect}",
        Label(label, "does nothing"),
        [Label(setting.span, "Kueue's configuration")],
    )


def _lists_kind(config: Field, job: Runnable) -> bool:
    integration = job.kueue_integration
    return any(integration and name.value == integration.name for name in config["integrations"]["frameworks"])


def _makes_managed_jobs(config: Field, job: Runnable) -> bool:
    makes_jobs = isinstance(job, Job) and job.component != "kubernetes" and any(role.batch_spec for role in job.roles)
    return makes_jobs and any(name.value == "batch/job" for name in config["integrations"]["frameworks"])


def _manages_namespace(config: Field, job: Runnable) -> bool | None:
    selector = config["managedJobsNamespaceSelector"]
    if job.namespace and not selector:
        return job.namespace not in ("kube-system", config["namespace"].text_or("kueue-system"))
    return selects_namespace(selector, job)

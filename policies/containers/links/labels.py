"""The labels of a job's pods, against the variables, Services and affinities that rely on them."""

import re
from collections.abc import Iterator

from trainlint.kinds.facts import JobTemplate
from trainlint.kinds.job import Job
from trainlint.kinds.kubernetes import Service
from trainlint.kinds.pod import REQUIRED_AFFINITY, Pod, Workload
from trainlint.kinds.pod_labels import BATCH, JOBSET, keys_like, keys_of
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.units import may_rely_on_labels
from trainlint.policies._neighbours import neighbours
from trainlint.policies.topics import CONTAINERS
from trainlint.source.field import Field
from trainlint.source.placeholders import has_placeholder
from trainlint.util.suggest import misspelt

_COORDINATOR = f"{JOBSET.prefix}coordinator"
_OTHER_HOLDER = {"labels": "annotations", "annotations": "labels"}


@CONTAINERS.rule(
    id="missing-pod-label",
    severity=Severity.WARNING,
    summary="Variable reads a label that pods lack",
    when=may_rely_on_labels,
)
def missing_pod_label(job: Job) -> Iterator[Finding]:
    """A variable from a label or an annotation that the pod lacks is empty, so a rank or an address is lost. Each
    controller sets its own keys, some only as labels and some only as annotations. JobSet sets `coordinator` only if
    the JobSet has one. The job's own labels do not reach its pods.

    Source: kubernetes-sigs/jobset pkg/controllers/jobset_controller.go@v0.12.0, kubernetes-sigs/lws
    pkg/webhooks/pod_webhook.go@v0.10.0, volcano-sh/volcano pkg/controllers/job/job_controller_util.go@v1.15.1

    Example:
          # base: leader-worker-set at spec.leaderWorkerTemplate.workerTemplate.spec.containers[0]
          env:
            - name: NODES
        -     valueFrom: {fieldRef: {fieldPath: "metadata.labels['leaderworkerset.sigs.k8s.io/size']"}}
        +     valueFrom: {fieldRef: {fieldPath: "metadata.annotations['leaderworkerset.sigs.k8s.io/size']"}}
    """
    for pod in job.pods:
        for name, entry in (item for container in pod.all_containers for item in container.env.items()):
            if "valueFrom" not in entry.value:
                continue
            path = entry["valueFrom"]["fieldRef"]["fieldPath"]
            found = re.fullmatch(r"metadata\.(labels|annotations)\['(.+)'\]", path.text or "")
            if found and job.is_fully_known and (cause := _why_unset(job, pod, found[1], found[2])):
                yield Finding(f"{cause}, so {name} is empty", Label(path))


def _why_unset(job: Job, pod: Pod, holder: str, key: str) -> str | None:
    known, other = keys_like(key), _OTHER_HOLDER[holder]
    if pod.metadata[holder][key].exists or pod.metadata[holder].string or not keys_of(job):
        return None
    if known is None:
        if pod.metadata[other][key]:
            return f"{key} is among the pod's {other}"
        is_passed_on = job.component not in ("kubernetes", "jobset", "training-operator", "lws") or job.owner
        return f"{key} is on the job, not on its pods" if job.metadata[holder][key] and not is_passed_on else None
    if known not in keys_of(job):
        return f"the pods of a {job.kind} get no {key}" if key in (*known.under(holder), *known.under(other)) else None
    if key == _COORDINATOR and job.kind == "JobSet" and not job.spec["coordinator"]:
        return "the JobSet has no coordinator"
    if key in known.under(holder):
        return None
    if key in known.under(other):
        return f"{key} is among the pod's {other}"
    return f"the key is {meant}" if (meant := misspelt(key, known.under(holder))) else None


@CONTAINERS.rule(
    id="service-misses-pods",
    severity=Severity.WARNING,
    summary="Service selects none of its job's pods",
    when=may_rely_on_labels,
)
def service_misses_pods(job: Job) -> Iterator[Finding]:
    """A Service whose selector fits no pod has no endpoints. This is reported for one beside a job, if its selector has
    the job's name or a label of its controller or its pods, and no workload beside it fits.

    JobSet, LeaderWorkerSet and Volcano create a headless Service only if none has its name. One in its place must
    also publish pods that are not ready, or they cannot find each other to become so.

    Source: kubernetes-sigs/lws pkg/utils/controller/controller_utils.go@v0.10.0, kubernetes-sigs/jobset
    pkg/controllers/jobset_controller.go@v0.12.0

    Example:
          apiVersion: v1
          kind: Service
          metadata: {name: board}
          spec:
        -   selector: {pytorch-job-name: bert}
        +   selector: {training.kubeflow.org/job-name: bert}
            ports: [{port: 6006}]
          ---
          # base: pytorch-job
          spec: {pytorchReplicaSpecs: {Master: {replicas: 1}}}
    """
    for service in neighbours(job, Service) if job.name and job.is_fully_known and not job.owner else ():
        selector = service.spec["selector"]
        if not keys_of(job) or len({service.namespace, job.namespace} - {None}) > 1:
            continue
        if service.name == job.headless_service and _hides_unready_pods(service, job):
            yield Finding(
                f"this Service takes the place of the {job.kind}'s headless one, so the pods cannot look each other up",
                Label(service.metadata["name"], "give it another name"),
                [Label(job.name_field)],
            )
        elif _is_meant_for(selector, job) and (misfit := _misfit(selector, job)):
            # The pods' own domain has the rules on addresses.
            is_domain = any(pod.spec["subdomain"].value == service.name for pod in job.pods)
            if not is_domain and all(_misfit(selector, other) for other in neighbours(job, Workload)):
                yield Finding(
                    f"no pod of {job.name} has {misfit.key}={misfit.value}, so the Service has no endpoints",
                    Label(misfit),
                    [Label(job.name_field)],
                )


@CONTAINERS.rule(
    id="affinity-misses-pods", severity=Severity.WARNING, summary="Pod affinity selects no pod", when=may_rely_on_labels
)
def affinity_misses_pods(job: Job) -> Iterator[Finding]:
    """A required pod affinity that selects no pod keeps its pods pending, and such an anti-affinity keeps nothing
    apart. This is reported if the selector seems to be meant for the job's own pods, and no workload beside it fits.

    Source: kubernetes/kubernetes pkg/scheduler/framework/plugins/interpodaffinity/filtering.go

    Example:
          # base: batch-job at spec.template.spec
          affinity:
            podAffinity:
              requiredDuringSchedulingIgnoredDuringExecution:
        -       - {topologyKey: rack, labelSelector: {matchLabels: {job-name: bert-old}}}
        +       - {topologyKey: rack, labelSelector: {matchLabels: {job-name: bert}}}
    """
    for pod in job.pods if job.name and job.is_fully_known and not job.owner and keys_of(job) else ():
        for kind, effect in (("podAffinity", "stay pending"), ("podAntiAffinity", "are not kept apart")):
            for term in pod.spec["affinity"][kind][REQUIRED_AFFINITY]:
                selector = term["labelSelector"]["matchLabels"]
                misfit = _misfit(selector, job) if _is_meant_for(selector, job) else None
                if misfit and all(_misfit(selector, other) for other in _with_own_pods(neighbours(job, Workload))):
                    yield Finding(f"no pod has {misfit.key}={misfit.value}, so the pods {effect}", Label(misfit))


def _with_own_pods(workloads: list[Workload]) -> list[Workload]:
    """A runtime only lends its templates to jobs."""
    return [found for found in workloads if isinstance(found, Job) or not isinstance(found, JobTemplate)]


def _hides_unready_pods(service: Service, job: Job) -> bool:
    is_headless = service.spec["clusterIP"].text_or("") in (None, "None")
    has_probe = any(container.field["readinessProbe"] for pod in job.pods for container in pod.containers)
    is_published = service.spec["publishNotReadyAddresses"].value not in (None, False)
    uses_names = job.pod_count != 1 and (job.addresses is not None or any(map(job.needs_cluster_dns, job.roles)))
    return uses_names and (not is_headless or (has_probe and not is_published))


def _is_meant_for(selector: Field, job: Job) -> bool:
    own = keys_of(job)[0]
    name_keys = (own.prefix + own.job_name, *([own.job_name] if own is BATCH else []), *_keys_on_child_jobs(job))
    return any(
        value.text in (job.name, *(pod.labels.get(key) for pod in job.pods)) or key in name_keys
        for key, value in selector.entries()
        if value.text
    )


def _keys_on_child_jobs(job: Job) -> list[str]:
    """A JobSet's Jobs keep their labels from their pods too."""
    templates = (role.batch_spec.parent for role in job.roles if role.batch_spec and JOBSET in keys_of(job))
    return [key for template in templates if template for key, _ in template["metadata"]["labels"].entries()]


def _misfit(selector: Field, workload: Workload) -> Field | None:
    """Returns an entry that the workload's closest pods lack, or None if some may have them all."""
    pods = workload.pods
    misfits = [[value for key, value in selector.entries() if not _may_have(pod, key, value.text)] for pod in pods]
    closest = min(misfits, key=len, default=[selector])
    return closest[0] if closest else None


def _may_have(pod: Pod, key: str, value: str | None) -> bool:
    job, labels = pod.owner, pod.labels
    if value is None or has_placeholder(key) or pod.metadata["labels"].string or any(map(has_placeholder, labels)):
        return True
    if key in labels:
        return labels[key] in (None, value)
    if not isinstance(job, Job):
        return "/" in key and keys_like(key) is None
    key = BATCH.prefix + key if key == BATCH.job_name else key
    known, own = keys_like(key), keys_of(job)
    if known is None:
        # A webhook may add a label with a prefix, but one that the job has was meant to be passed on.
        is_not_passed_on = (job.labels[key] and job.LAUNCHER is None) or key in _keys_on_child_jobs(job)
        return key == "controller-uid" or ("/" in key and not is_not_passed_on)
    if known not in own:
        return False
    if known is own[0] and key == known.prefix + known.job_name:
        return job.name in (None, value)
    return not key.endswith("/replica-type") or value.islower()

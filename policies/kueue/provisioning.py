"""The admission check through which Kueue asks the autoscaler for nodes."""

from collections.abc import Iterator

from trainlint.kinds.job import Job
from trainlint.kinds.kueue import PREFIX, AdmissionCheck, ClusterQueue, KueueResource, ProvisioningRequestConfig
from trainlint.kinds.queues import cluster_queue_of
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.units import may_use_kueue
from trainlint.policies._fixes import correct_to
from trainlint.policies.topics import KUEUE
from trainlint.source.field import Field
from trainlint.util.suggest import nearest

_PROVISIONING, _MULTIKUEUE = f"{PREFIX}provisioning-request", f"{PREFIX}multikueue"
_CONFIGS = {_PROVISIONING: "ProvisioningRequestConfig", _MULTIKUEUE: "MultiKueueConfig"}
_QUEUED_ON_GKE = "queued-provisioning.gke.io"
_PARAMETER = f"provreq.{PREFIX}"


@KUEUE.rule(id="inactive-admission-check", severity=Severity.WARNING, summary="No controller runs this admission check")
def inactive_admission_check(resource: KueueResource) -> Iterator[Finding]:
    """A check becomes active when its controller has read its `parameters`. Until then, each ClusterQueue that names
    the check admits nothing. Neither does a queue that has two checks of MultiKueue, or one of them for only some
    flavors or beside a check that provisions nodes.

    Source: kubernetes-sigs/kueue pkg/util/admissioncheck/admissioncheck.go@v0.19.2, ConfigFromRef;
    pkg/cache/scheduler/clusterqueue.go

    Example:
          apiVersion: kueue.x-k8s.io/v1beta2
          kind: AdmissionCheck
          metadata: {name: capacity}
          spec:
            controllerName: kueue.x-k8s.io/provisioning-request
        +   parameters: {apiGroup: kueue.x-k8s.io, kind: ProvisioningRequestConfig, name: capacity}
    """
    if isinstance(resource, AdmissionCheck):
        yield from _without_a_controller(resource)
    elif isinstance(resource, ClusterQueue):
        yield from _beside_multikueue(resource)


def _beside_multikueue(queue: ClusterQueue) -> Iterator[Finding]:
    names: dict[str | None, list[Field]] = {}
    for name in queue.admission_checks:
        if check := queue.lookup(AdmissionCheck, name.text):
            names.setdefault(check.spec["controllerName"].text, []).append(name)
    for first in names.get(_MULTIKUEUE, [])[:1]:
        flavors = first.parent["onFlavors"] if first.parent else Field(None)
        misfits = [*names[_MULTIKUEUE][1:], *names.get(_PROVISIONING, ()), *([flavors] if flavors.value else [])]
        if misfits:
            message = "Kueue does not allow this beside the check of MultiKueue, so the queue is inactive"
            yield Finding(message, Label(misfits[0]), [Label(first)])


def _without_a_controller(check: AdmissionCheck) -> Iterator[Finding]:
    controller, parameters = check.spec["controllerName"], check.spec["parameters"]
    effect = "so the queues with this check admit nothing"
    if kind := _CONFIGS.get(controller.text or ""):
        for key, wanted in (("kind", kind), ("apiGroup", PREFIX.rstrip("/"))):
            if parameters[key].text_or("") not in (None, wanted) and not parameters.string:
                yield Finding(f"the parameters must have the {key} {wanted}, {effect}", Label(parameters[key]))
                return
    elif controller.text and controller.text.startswith(PREFIX) and (meant := nearest(controller.text, _CONFIGS)):
        yield Finding(f"the controller is {meant}, {effect}", Label(controller), fix=correct_to(controller, meant))


@KUEUE.rule(
    id="misplaced-provisioning-parameter",
    severity=Severity.WARNING,
    summary="Kueue does not pass this parameter on",
    when=may_use_kueue,
)
def misplaced_provisioning_parameter(job: Job) -> Iterator[Finding]:
    """Kueue copies the annotations of the job itself that start with `provreq.kueue.x-k8s.io/` into its request for
    nodes. As a label or on a pod template they do nothing, so the nodes get the default, such as the longest run time.

    Source: kubernetes-sigs/kueue pkg/util/admissioncheck/admissioncheck.go@v0.19.2, FilterProvReqAnnotations

    Example:
          # base: batch-job
        - metadata: {name: bert, labels: {provreq.kueue.x-k8s.io/maxRunDurationSeconds: "600"}}
        + metadata: {name: bert, annotations: {provreq.kueue.x-k8s.io/maxRunDurationSeconds: "600"}}
    """
    templates = [pod.metadata for pod in job.pods if not pod.metadata["labels"][f"{PREFIX}queue-name"]]
    for place in (job.labels, *(metadata[key] for metadata in templates for key in ("labels", "annotations"))):
        for key, field in place.entries():
            if key.startswith(_PARAMETER) and not job.annotations[key] and not job.owner:
                yield Finding(f"Kueue reads {key} only as an annotation of the job", Label(field, on_key=True))


@KUEUE.rule(
    id="several-provisioned-roles",
    severity=Severity.WARNING,
    summary="GKE provisions nodes for only one role",
    when=may_use_kueue,
)
def several_provisioned_roles(job: Job) -> Iterator[Finding]:
    """GKE's queued provisioning rejects a request with more than one pod set, so the job is never admitted. Kueue sends
    one for each role that asks for a managed resource. From 0.12, `podSetMergePolicy` merges roles that are alike.

    Source: https://github.com/ray-project/ray/issues/57839

    Example:
          apiVersion: kueue.x-k8s.io/v1beta2
          kind: ProvisioningRequestConfig
          metadata: {name: dws}
          spec:
            provisioningClassName: queued-provisioning.gke.io
        +   podSetMergePolicy: IdenticalPodTemplates
          ---
          apiVersion: kueue.x-k8s.io/v1beta2
          kind: AdmissionCheck
          metadata: {name: dws}
          spec:
            controllerName: kueue.x-k8s.io/provisioning-request
            parameters: {apiGroup: kueue.x-k8s.io, kind: ProvisioningRequestConfig, name: dws}
          ---
          # base: cluster-queue
          spec: {admissionChecksStrategy: {admissionChecks: [{name: dws}]}}
          ---
          # base: local-queue
          ---
          # base: jobset
          metadata: {name: sft, namespace: ml, labels: {kueue.x-k8s.io/queue-name: team}}
          spec: {replicatedJobs: [{name: leader}, {name: worker}]}
    """
    queue = cluster_queue_of(job) if len(job.roles) > 1 else None
    for config in _provisioning_of(queue) if queue else ():
        spec = config.spec
        managed = [name.string or "" for name in spec["managedResources"]]
        roles = [role for role in job.roles if role.count and (not managed or any(map(role.pod.requests.get, managed)))]
        if len(roles) > 1 and spec["provisioningClassName"].value == _QUEUED_ON_GKE and not spec["podSetMergePolicy"]:
            yield Finding(
                f"Kueue asks GKE for nodes for {roles[0].name} and for {roles[1].name}, and queued provisioning takes "
                "one pod set, so the job is never admitted",
                Label(spec["provisioningClassName"], "set podSetMergePolicy, or narrow managedResources"),
                [Label(job.name_field)],
            )


def _provisioning_of(queue: ClusterQueue) -> Iterator[ProvisioningRequestConfig]:
    """Yields the parameters of each check that holds for all flavors of the queue."""
    flavors = {flavor.text for flavor in queue.flavors}
    rules = queue.spec["admissionChecksStrategy"]["admissionChecks"]
    names = [rule["name"] for rule in rules if flavors <= ({name.text for name in rule["onFlavors"]} or flavors)]
    for name in (*queue.spec["admissionChecks"], *names):
        check = queue.lookup(AdmissionCheck, name.text)
        if check and (config := check.lookup(ProvisioningRequestConfig, check.spec["parameters"]["name"].text)):
            yield config

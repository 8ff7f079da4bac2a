"""Pods that the nodes which they select do not take."""

from collections.abc import Iterator

from trainlint.kinds.job import Job, Role
from trainlint.kinds.nodes import node_label
from trainlint.kinds.pod import Pod
from trainlint.kinds.queues import kueue_queue_of
from trainlint.kinds.selectors import tolerates
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.pods import selects_nodes
from trainlint.policies.topics import PLACEMENT
from trainlint.source.field import Field

_AKS_PRIORITY = "kubernetes.azure.com/scalesetpriority"
_CONTROL_PLANE = "node-role.kubernetes.io/control-plane"
_TAINTED_BY_LABEL = {_AKS_PRIORITY: "spot", _CONTROL_PLANE: ""}
_OF_MANAGED_CLUSTERS = ("cloud.google.com/gke-", "eks.amazonaws.com/", "kubernetes.azure.com/")
_SPOT_LABELS = {
    _AKS_PRIORITY: "spot",
    "cloud.google.com/gke-spot": "true",
    "cloud.google.com/gke-preemptible": "true",
    "eks.amazonaws.com/capacityType": "SPOT",
    "karpenter.sh/capacity-type": "spot",
}


@PLACEMENT.rule(
    id="uneven-placement", severity=Severity.WARNING, summary="Only some roles can use their nodes", when=selects_nodes
)
def uneven_placement(job: Job) -> Iterator[Finding]:
    """Each pod template needs its own tolerations. A role that selects the same nodes as another, and has none of its
    tolerations, stays pending while the other holds its GPUs. Clusters may add the toleration for a GPU's own taint, so
    that counts only for pods without GPUs. A role with GPUs that lacks the other's `runtimeClassName` finds no driver.

    Source: kubernetes/api core/v1/types.go, Toleration; https://github.com/awslabs/awsome-distributed-ai/pull/1225

    Example:
          # base: pytorch-job at spec.pytorchReplicaSpecs
          Master:
            replicas: 1
            template: {spec: {nodeSelector: {pool: a100}, tolerations: [{key: reserved, operator: Exists}]}}
          Worker:
            replicas: 1
        -   template: {spec: {nodeSelector: {pool: a100}}}
        +   template: {spec: {nodeSelector: {pool: a100}, tolerations: [{key: reserved, operator: Exists}]}}
    """
    models = [pod for pod in job.pods if pod.spec["tolerations"] or pod.spec["runtimeClassName"]]
    for role in job.roles if models and job.is_fully_known else ():
        lacks = (field for model in models for field in _lacks(role.pod, model))
        if role.count != 0 and (field := next(lacks, None)):
            effect = "stay pending" if field.key == "tolerations" else "find no GPU driver"
            yield Finding(
                f"the {role.name} pods go to the same nodes as another role without its {field.key}, so they {effect}",
                Label(role.pod.spec[field.key], f"add the {field.key}"),
                [Label(field, "only for this role", on_key=True)],
            )


def _lacks(pod: Pod, model: Pod) -> Iterator[Field]:
    spec, other = pod.spec, model.spec
    if pod is model or any(spec[key].value != other[key].value for key in ("nodeSelector", "affinity", "nodeName")):
        return
    have_gpus = pod.has_accelerators and model.has_accelerators
    if have_gpus and other["runtimeClassName"].text and not spec["runtimeClassName"]:
        yield other["runtimeClassName"]
    if (have_gpus or spec["nodeSelector"].value) and not spec["tolerations"].value:
        keys = (toleration["key"].text for toleration in other["tolerations"])
        if any(key and key not in pod.requests and not key.startswith("node.kubernetes.io/") for key in keys):
            yield other["tolerations"]


@PLACEMENT.rule(
    id="missing-toleration", severity=Severity.WARNING, summary="Pods select nodes that reject them", when=selects_nodes
)
def missing_toleration(role: Role) -> Iterator[Finding]:
    """AKS taints every spot node, and kubeadm every control-plane node, with the label that selects it. A pod that does
    not tolerate the taint stays pending, while its peers hold their GPUs. GKE, EKS and AKS have no such node.

    Source: Microsoft's documentation of AKS, Use node taints; https://github.com/NVIDIA/ai-cloud-validation/pull/447

    Example:
          # base: batch-job at spec.template.spec
          nodeSelector: {kubernetes.azure.com/scalesetpriority: spot}
        + tolerations: [{key: kubernetes.azure.com/scalesetpriority, value: spot, effect: NoSchedule}]
    """
    keys = (key for other in role.job.roles for key, _ in other.pod.spec["nodeSelector"].entries())
    if (selected := _selection(role, _CONTROL_PLANE, "")) and any(key.startswith(_OF_MANAGED_CLUSTERS) for key in keys):
        message = f"a managed cluster has no control-plane node, so the {role.name} pods stay pending"
        yield Finding(message, Label(selected, "remove it"))
        return
    tolerations = role.pod.spec["tolerations"]
    for key, value in _TAINTED_BY_LABEL.items():
        selected = _selection(role, key, value)
        if not selected or tolerations.string or not role.job.is_fully_known or kueue_queue_of(role.job):
            continue
        taint = Field({"key": key, "value": value, "effect": "NoSchedule"})
        if not any(tolerates(toleration, taint) for toleration in tolerations):
            message = f"these nodes have the taint {key}, so the pods stay pending"
            yield Finding(message, Label(tolerations, "tolerate it"), [Label(selected)])


def _selection(role: Role, key: str, value: str) -> Field | None:
    """Returns where a role asks for nodes with a label. An empty one is mostly asked for with `Exists`."""
    if (written := node_label(role, key)).value == value:
        return written
    terms = list(role.pod.node_terms) if not value else []
    needs = [term["matchExpressions"] for term in terms]
    found = [[need for need in term if need.value == {"key": key, "operator": "Exists"}] for term in needs]
    return found[0][0]["key"] if found and all(found) else None


@PLACEMENT.rule(
    id="spot-without-retries",
    severity=Severity.WARNING,
    summary="One reclaimed node ends the whole run",
    when=selects_nodes,
)
def spot_without_retries(job: Job) -> Iterator[Finding]:
    """The cloud takes a spot node back at any time, and the more nodes a job has, the sooner it loses one. Give a job
    of several pods retries, or a `podFailurePolicy` that ignores `DisruptionTarget`.

    Source: https://github.com/GoogleCloudPlatform/ml-auto-solutions/pull/1348

    Example:
          # base: batch-job at spec
          parallelism: 4
          completions: 4
        - backoffLimit: 0
        + backoffLimit: 6
          template:
            spec:
              nodeSelector: {cloud.google.com/gke-spot: "true"}
              containers: [{name: main, image: "train:1.0", resources: {limits: {nvidia.com/gpu: 1}}}]
    """
    for role in job.roles if (job.pod_count or 0) > 1 else ():
        spot = next(filter(None, (_selection(role, key, value) for key, value in _SPOT_LABELS.items())), None)
        if spot and role.pod.has_accelerators and role.failures.eviction_ends_job:
            message = f"the {role.name} pods run on spot nodes, and the job fails when one of them is reclaimed"
            yield Finding(message, Label(spot, "needs a retry after an eviction"))
            return

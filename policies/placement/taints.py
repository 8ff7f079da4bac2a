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
    id="missing-spot-toleration",
    severity=Severity.WARNING,
    summary="Pods select spot nodes that reject them",
    when=selects_nodes,
)
def missing_spot_toleration(role: Role) -> Iterator[Finding]:
    """AKS taints every spot node with the label that selects it. A pod that does not tolerate the taint stays pending.

    Source: Microsoft's documentation of AKS, Use node taints

    Example:
          # base: batch-job at spec.template.spec
          nodeSelector: {kubernetes.azure.com/scalesetpriority: spot}
        + tolerations: [{key: kubernetes.azure.com/scalesetpriority, value: spot, effect: NoSchedule}]
    """
    selected, tolerations = node_label(role, _AKS_PRIORITY), role.pod.spec["tolerations"]
    if selected.value != "spot" or tolerations.string or not role.job.is_fully_known or kueue_queue_of(role.job):
        return
    taint = Field({"key": _AKS_PRIORITY, "value": "spot", "effect": "NoSchedule"})
    if not any(tolerates(toleration, taint) for toleration in tolerations):
        message = f"spot nodes have the taint {_AKS_PRIORITY}=spot, so the pods stay pending"
        yield Finding(message, Label(tolerations, "tolerate it"), [Label(selected)])

"""Pods that the nodes which they select do not take."""

from collections.abc import Iterator

from trainlint.kinds.job import Job
from trainlint.kinds.pod import Pod
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.pods import selects_nodes
from trainlint.policies.topics import PLACEMENT
from trainlint.source.field import Field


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

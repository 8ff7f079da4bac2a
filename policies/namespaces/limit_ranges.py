"""Checks the pods of a job against the LimitRanges of their namespace, and finds quotas that count nothing."""

from collections.abc import Iterator

from trainlint.kinds.index import by_namespace
from trainlint.kinds.kubernetes import LimitRange, ResourceQuota
from trainlint.kinds.pod import Container, Pod, Workload, is_gpu
from trainlint.kinds.quantity import format_amount, parse_quantity
from trainlint.lint import Finding, Fix, Label, Rename, Severity
from trainlint.lint.premises.units import may_have_quotas
from trainlint.policies._neighbours import job_pods
from trainlint.policies._validators.checks import Violation
from trainlint.policies.topics import NAMESPACES
from trainlint.source.field import Field

_LEAST_FOR_A_GPU = "2Gi"


@NAMESPACES.rule(
    id="limit-range-rejects-pod", severity=Severity.WARNING, summary="Pods break their LimitRange", when=may_have_quotas
)
def limit_range_rejects_pod(workload: Workload) -> Iterator[Finding]:
    """A LimitRange is enforced on pods only, so the job is accepted and never gets any. Besides its bounds, its
    `default` becomes the limit of a container that has none, even if that is below the container's request. Its
    `min` also holds for the small init container that the Training Operator adds to a PyTorchJob. A default of less
    than 2Gi of memory is accepted, and is too little for a container with GPUs.

    Source: kubernetes/kubernetes plugin/pkg/admission/limitranger/admission.go;
    https://github.com/kubernetes/website/issues/45630

    Example:
          apiVersion: v1
          kind: LimitRange
          metadata: {name: defaults, namespace: ml}
          spec: {limits: [{type: Container, default: {memory: 2Gi}}]}
          ---
          # base: batch-job
          metadata: {name: bert, namespace: ml}
          spec:
            template:
              spec:
        -       containers: [{resources: {requests: {memory: 64Gi}}}]
        +       containers: [{resources: {requests: {memory: 64Gi}, limits: {memory: 64Gi}}}]
    """
    ranges = by_namespace(workload.cluster, LimitRange).get(workload.namespace, ()) if workload.namespace else ()
    sure = (found for found in ranges if workload.lookup(LimitRange, found.name) is found)
    entries = [entry for found in sure for entry in found.spec["limits"]]
    for pod in job_pods(workload) if entries and workload.is_fully_known else ():
        if violation := next(_violations(pod, entries), None):
            yield violation.finding(f"the API server rejects the pods in {workload.namespace}")
        elif default := next(_too_little_memory(pod, entries), None):
            yield default.finding("the training is killed when it loads its model")
    for entry in entries:
        for name, amount in workload.added_requests.items() if entry["type"].value == "Container" else ():
            if _is_above(entry["min"][name], Field(amount)):
                yield Finding(
                    f"{workload.bare_container} asks for {amount} of {name}, so the API server rejects those pods",
                    Label(entry["min"][name], "too high for it"),
                    [Label(workload.name_field)],
                )


def _violations(pod: Pod, entries: list[Field]) -> Iterator[Violation]:
    for entry in entries:
        for container in pod.all_containers if entry["type"].value == "Container" else ():
            yield from _out_of_range(container, entry)
        for name, most in entry["max"].entries() if entry["type"].value == "Pod" else ():
            limits = [limit for box in pod.containers if (limit := box.field["resources"]["limits"][name])]
            amount = max(sum(parse_quantity(limit.value) or 0 for limit in limits), pod.requests.get(name, 0))
            bound = parse_quantity(most.value)
            if bound is not None and amount > bound:
                problem = f"the LimitRange allows a pod at most {format_amount(name, bound)} of {name}"
                yield Violation([*limits, *pod.request_fields(name)][0], problem, against=most)


def _too_little_memory(pod: Pod, entries: list[Field]) -> Iterator[Violation]:
    defaults = (entry["default"]["memory"] for entry in entries if entry["type"].value == "Container")
    for default in (default for default in defaults if _is_above(Field(_LEAST_FOR_A_GPU), default)):
        for container in pod.containers:
            if container.gpus and not (limit := container.field["resources"]["limits"]["memory"]):
                yield Violation(limit, f"the LimitRange makes {default.value} the limit of memory", against=default)


def _out_of_range(container: Container, entry: Field) -> Iterator[Violation]:
    for name, request in container.requests.items():
        limit, least, most = container.field["resources"]["limits"][name], entry["min"][name], entry["max"][name]
        default, ratio = entry["default"][name], entry["maxLimitRequestRatio"][name]
        if _is_above(limit or request, most):
            yield Violation(limit or request, f"the LimitRange allows at most {most.value} of {name}", against=most)
        elif _is_above(least, request):
            yield Violation(request, f"the LimitRange asks for at least {least.value} of {name}", against=least)
        elif not limit and _is_above(request, default):
            problem = f"the LimitRange makes {default.value} the limit of {name}, which is below the request"
            has_other_limits = container.field["resources"]["limits"].value
            yield Violation(limit if has_other_limits else request, problem, against=default)
        elif limit and _is_above(limit, request, times=ratio.value):
            problem = f"the LimitRange allows a limit of {name} of at most {ratio.value} times the request"
            yield Violation(limit, problem, against=ratio)


def _is_above(first: Field, second: Field, times: object = 1) -> bool:
    amount, bound, factor = (parse_quantity(value) for value in (first.value, second.value, times))
    return amount is not None and bound is not None and factor is not None and amount > bound * factor


@NAMESPACES.rule(id="quota-counts-no-gpus", severity=Severity.WARNING, summary="ResourceQuota's GPU key has no effect")
def quota_counts_no_gpus(quota: ResourceQuota) -> Iterator[Finding]:
    """A ResourceQuota counts GPUs only under `requests.` and the resource's name. It accepts the bare name and
    `limits.`, and then limits nothing.

    Source: kubernetes/kubernetes pkg/quota/v1/evaluator/core/pods.go, isExtendedResourceNameForQuota

    Example:
          apiVersion: v1
          kind: ResourceQuota
          metadata: {name: gpus}
        - spec: {hard: {limits.nvidia.com/gpu: 8}}
        + spec: {hard: {requests.nvidia.com/gpu: 8}}
    """
    hard = quota.spec["hard"]
    for key, field in hard.entries():
        name = key.removeprefix("limits.")
        if is_gpu(name) and not key.startswith("requests.") and not hard[meant := f"requests.{name}"].exists:
            yield Finding(
                f"a quota does not count {key}, so the namespace may take any number of GPUs",
                Label(field, f"write {meant}", on_key=True),
                fix=Fix(f"rename it to {meant}", [Rename(field, meant)]),
            )

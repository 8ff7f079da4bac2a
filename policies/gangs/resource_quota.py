"""A job against its namespace's ResourceQuota."""

from collections.abc import Iterator
from decimal import Decimal

from trainlint.kinds.builtin import ResourceQuota
from trainlint.kinds.grouping import by_namespace
from trainlint.kinds.job import Job
from trainlint.kinds.quantity import format_amount, parse_quantity
from trainlint.lint import Finding, Label, Severity, rule

from .collective import pods_needed_together


@rule(id="job-exceeds-resource-quota", severity=Severity.WARNING, summary="Job needs more than its namespace may hold")
def job_exceeds_resource_quota(job: Job) -> Iterator[Finding]:
    """A ResourceQuota admits pods one by one. If a job needs more than all of it, the first pods start and hold their
    GPUs, and the rest are refused for ever. A quota with scopes is not judged.

    Source: kubernetes/api core/v1/types.go, ResourceQuotaSpec

    Example:
          apiVersion: v1
          kind: ResourceQuota
          metadata: {name: team, namespace: ml}
        - spec: {hard: {requests.nvidia.com/gpu: 1}}
        + spec: {hard: {requests.nvidia.com/gpu: 2}}
          ---
          apiVersion: trainer.kubeflow.org/v1alpha1
          kind: TrainJob
          metadata: {name: bert, namespace: ml}
          spec:
            runtimeRef: {name: torch-distributed}
            trainer: {numNodes: 2, resourcesPerNode: {limits: {nvidia.com/gpu: 1}}}
    """
    if not job.namespace or not job.roles:
        return
    for quota in by_namespace(job.cluster, ResourceQuota).get(job.namespace, ()):
        if quota.spec["scopes"] or quota.spec["scopeSelector"] or job.lookup(ResourceQuota, quota.name) is not quota:
            continue
        for key, most in quota.spec["hard"].entries():
            name, limit = key.removeprefix("requests."), parse_quantity(most.value)
            if limit is not None and (name != key or "/" not in key) and (need := _need(job, name)) > limit:
                largest = max(job.roles, key=lambda role: role.count or 0)
                yield Finding.between(
                    f"the job needs {format_amount(name, need)} of {name} at once, but the quota of {job.namespace} "
                    f"is {most.as_written}, so it never gets all its pods",
                    Label(largest.replicas),
                    Label(most, "all that the namespace may hold"),
                )
                return


def _need(job: Job, resource: str) -> Decimal:
    """Of the smallest pods that can train together, or of the largest pod if that is more."""
    roles = [role for role in job.roles if (role.count or 0) > 0]
    each = [(Decimal(1) if resource == "pods" else role.pod.requests.get(resource, Decimal()), role) for role in roles]
    together, left = Decimal(), pods_needed_together(job) or 0
    for amount, role in sorted(each, key=lambda pair: pair[0]):
        pods = min(left, role.count or 0)
        together, left = together + pods * amount, left - pods
    return max([together, *(amount for amount, _ in each)])

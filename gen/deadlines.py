"""Makes `timeout` hold on the Training Operator, which looks at a job's deadline only when something changes."""

from copy import deepcopy

from trainlint.source.field import Field

from .run import Run
from .spec.values import Values

_MARGIN = 60
"""The job's clock starts once all its pods are created, and a pod that fails before the job's deadline is retried."""
_LONGEST = 2**31 - 1


def pod_deadline(job_deadline: int) -> int:
    return min(job_deadline + _MARGIN, _LONGEST)


def with_pod_deadlines(run: Run, job: Values) -> Values:
    """The kubelet fails a pod on time. That wakes the operator, which checks the job's deadline before any retry.

    `job` is already patched, so that the pods follow a patch of its deadline.
    """
    seconds = Field(job)["spec"]["runPolicy"]["activeDeadlineSeconds"].integer
    if not run.timeout or not seconds or job.get("apiVersion") != "kubeflow.org/v1":
        return job
    job = deepcopy(job)
    for key, roles in Field(job)["spec"].entries():
        for _, role in roles.entries() if str(key).endswith("ReplicaSpecs") else ():
            if (pod := role["template"]["spec"]).is_map:
                pod.value.setdefault("activeDeadlineSeconds", pod_deadline(seconds))
    return job

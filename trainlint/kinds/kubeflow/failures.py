"""What the Training Operator does about a failed pod (pkg/controller.v1/common/pod.go and pkg/core/job.go)."""

from trainlint.util.text import pluralize

from ..failures import JOB_FAILS, ONLY_FINISHED_PODS_STAY, RESTARTS_IN_PLACE, Failures

LEFT_BY_CLEAN_POD_POLICY = {
    "None": "all pods stay, and those that still run keep their GPUs",
    "Running": ONLY_FINISHED_PODS_STAY,
    "All": "all pods are deleted, with their logs",
}


def of_replicas(restart_policy: str | None, backoff_limit: int | None) -> Failures:
    recreated = "the operator creates the pod again, alone"
    if restart_policy == "Never":
        return Failures(JOB_FAILS, f"{JOB_FAILS} if the pod is seen to fail; else {recreated}")
    if restart_policy == "ExitCode":
        crash = "exit codes from 128 create the pod again, without a limit; the others are not retried"
        return Failures(crash, recreated)
    if restart_policy is None:
        return Failures()
    if backoff_limit is None:
        return Failures(f"{RESTARTS_IN_PLACE}, without a limit", recreated)
    restarts = pluralize(max(backoff_limit, 1), "restart")
    return Failures(f"{RESTARTS_IN_PLACE}; the job fails at {restarts} over all pods", recreated)

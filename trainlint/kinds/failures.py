"""What a controller does when a pod crashes or is evicted, in words for `describe`."""

from typing import NamedTuple

from trainlint.source.field import Field
from trainlint.util.text import pluralize

JOB_FAILS = "the job fails"
JOB_IS_ABORTED = "the job is aborted"
JOB_IS_TERMINATED = "the job is terminated"
RESTARTS_IN_PLACE = "its container restarts in place"
ONLY_FINISHED_PODS_STAY = "pods that still run are deleted, and finished ones stay with their logs"
BACKOFF_LIMIT = 6


class Failures(NamedTuple):
    """`crash` and `eviction` are clauses, or None if they are unknown."""

    crash: str | None = None
    eviction: str | None = None
    retries: int | None = None
    """How often a crashed pod starts again while its peers run on. None if that is unknown or has no limit."""

    @property
    def eviction_ends_job(self) -> bool:
        return (self.eviction or "").startswith((JOB_FAILS, JOB_IS_ABORTED, JOB_IS_TERMINATED))


def of_batch_job(spec: Field, restart_policy: str | None, then: str = JOB_FAILS) -> Failures:
    """`then` is what follows once the Job has used up its retries."""
    per_index = spec["backoffLimitPerIndex"]
    limit = per_index.integer if per_index else spec["backoffLimit"].integer_or(BACKOFF_LIMIT)
    if limit is None or restart_policy is None:
        return Failures()
    bound = f"; after {pluralize(limit, 'retry', 'retries')}{' of one index' if per_index else ''} {then}"
    replaced = f"the pod is replaced{bound}" if limit else then
    crash = f"{RESTARTS_IN_PLACE}{bound}" if restart_policy == "OnFailure" and limit else replaced
    rules = list(spec["podFailurePolicy"]["rules"])
    for rule in rules:
        if any(condition["type"].value == "DisruptionTarget" for condition in rule["onPodConditions"]):
            actions = {"Ignore": "the pod is replaced, which uses no retry", "FailJob": then}
            replaced = actions.get(rule["action"].text or "", replaced)
            break
    if any(rule["onExitCodes"] for rule in rules):
        crash += ", unless podFailurePolicy names the exit code"
    return Failures(crash, replaced, limit)


def of_replicated_job(jobset: Field, spec: Field, pod: Field) -> Failures:
    """Takes the `spec` of a JobSet, of one of its Jobs, and of that Job's pods."""
    policy, restart_policy = jobset["failurePolicy"], pod["restartPolicy"].text_or("OnFailure")
    restarts = policy["maxRestarts"].integer_or(0)
    rules = [rule for rule in policy["rules"] if rule["onJobFailureReasons"].value != ["DeadlineExceeded"]]
    if rules or restarts is None:
        return of_batch_job(spec, restart_policy, "its Job fails, and failurePolicy decides")
    all_restart = f"all pods restart, at most {pluralize(restarts, 'time')}"
    return of_batch_job(spec, restart_policy, all_restart if restarts else JOB_FAILS)

"""Finds lifecycle policies that Volcano rejects, or accepts and never acts on."""

import re
from collections.abc import Iterator, Mapping

from trainlint.kinds.kubernetes.features import DELETED_PODS_END
from trainlint.kinds.volcano import VolcanoJob
from trainlint.kinds.volcano.features import POLICY_TIMEOUTS
from trainlint.kinds.volcano.lifecycle import ACTIONS, ENDING_ACTIONS, EVENTS
from trainlint.lint import Finding, Fix, Label, SetValue, Severity
from trainlint.policies._fixes import correct_to, remove
from trainlint.policies.topics import VOLCANO
from trainlint.source.field import Field
from trainlint.util.suggest import nearest
from trainlint.util.text import join_words

_REJECTED = "so Volcano's webhook rejects the job"
_DURATION = re.compile(r"[-+]?(0|((\d+(\.\d*)?|\.\d+)(ns|us|µs|μs|ms|s|m|h))+)")


@VOLCANO.rule(
    id="invalid-lifecycle-policy",
    severity=Severity.ERROR,
    summary="Volcano rejects this event or action",
    replaces=("invalid-value",),
    silences=("job-never-completes", "failure-strands-pods"),
    affects="spec",
)
def invalid_lifecycle_policy(job: VolcanoJob) -> Iterator[Finding]:
    """A policy needs either events or an `exitCode` other than 0, and an action. The CRD lists no actions and lets some
    internal events through, but the webhook knows both: `PodPending` and `RestartPod` from 1.11, `RestartPartition`
    from 1.14. It does not check the action of an `exitCode` policy, where an unknown one does nothing, a warning.
    A `timeout` is a Go duration, which has no unit above `h`, and so is the job's `runningEstimate`.

    Source: volcano-sh/volcano pkg/webhooks/admission/jobs/validate/util.go@v1.15.1

    Example (volcano=1.10):
          # base: volcano-job
          spec:
        -   policies: [{event: PodFailed, action: RestartPod}]
        +   policies: [{event: PodFailed, action: RestartJob}]
    """
    if (estimate := job.spec["runningEstimate"]).text is not None and not _DURATION.fullmatch(estimate.value):
        yield Finding(f"runningEstimate is not a duration, {_REJECTED}", Label(estimate, "write one such as 36h"))
    for policy in (policy for policies in job.policy_lists for policy in policies):
        code, events = policy.field["exitCode"], policy.events
        timeout = policy.field["timeout"]
        if timeout.text is not None and not _DURATION.fullmatch(timeout.text):
            yield Finding(f"the timeout is not a duration, {_REJECTED}", Label(timeout, "write one such as 90s or 24h"))
        if events and code:
            yield Finding(
                f"the policy has both an event and an exitCode, {_REJECTED}", Label(code, "keep one of the two")
            )
        elif not events and not code:
            if not policy.field["events"].value and set(policy.field.value) <= {"event", "events", "action", "timeout"}:
                yield Finding(f"the policy has neither an event nor an exitCode, {_REJECTED}", Label(policy.field))
        elif code.integer == 0:
            yield Finding(f"exitCode is 0, {_REJECTED}", Label(code, "for success use the event TaskCompleted"))
        elif not policy.action.value and events:
            yield Finding(f"the policy has no action, {_REJECTED}", Label(policy.action, "add one"))
        else:
            for event in events:
                yield from _unknown(job, event, "event", EVENTS, _REJECTED)
            yield from _unknown(
                job, policy.action, "action", ACTIONS, _REJECTED if events else "so the policy does nothing"
            )


def _unknown(
    job: VolcanoJob, field: Field, noun: str, table: Mapping[str, tuple[int, int]], effect: str
) -> Iterator[Finding]:
    word = field.text
    if word is None or (word in table and table[word] <= job.release):
        return
    known = [name for name, since in table.items() if since <= job.release]
    meant = None if word in table or word in ("PodRunning", "SyncJob") else nearest(word, known)
    since = "; it came with {}.{}".format(*table[word]) if word in table else ""
    yield Finding(
        f"Volcano {job.release} has no {noun} {word}, {effect}{since}",
        Label(field, f"use {join_words(known, 'or')}"),
        fix=correct_to(field, meant),
        severity=None if effect == _REJECTED else Severity.WARNING,
    )


@VOLCANO.rule(
    id="duplicate-lifecycle-policy", severity=Severity.ERROR, summary="Two policies of one list handle the same event"
)
def duplicate_lifecycle_policy(job: VolcanoJob) -> Iterator[Finding]:
    """Volcano's webhook rejects a list of policies that names an event or an exit code twice, or `*` beside another
    event. An overlay that appends a policy must replace the base's instead. The same event on the job and on a task is
    fine: the task's policy wins.

    Source: volcano-sh/volcano pkg/webhooks/admission/jobs/validate/util.go@v1.15.1

    Example:
          # base: volcano-job
          spec:
            policies:
        -     - {event: PodFailed, action: RestartJob}
              - {event: PodFailed, action: TerminateJob}
    """
    for policies in job.policy_lists:
        seen: dict[str | int, Field] = {}
        for policy in policies:
            code = policy.field["exitCode"]
            triggers: dict[str | int, Field] = {event.value: event for event in policy.events if event.text}
            for key, field in (triggers or ({code.value: code} if code.integer else {})).items():
                if key in seen:
                    yield Finding(
                        f"two policies of one list handle {'exit code ' if field is code else ''}{key}, {_REJECTED}",
                        Label(field, "the second"),
                        [Label(seen[key], "the first")],
                    )
                seen.setdefault(key, field)
        other = next((seen[key] for key in seen if isinstance(key, str) and key != "*"), None)
        if "*" in seen and other:
            yield Finding.between(
                f"* is listed with {other.value} in one list of policies, {_REJECTED}",
                Label(seen["*"], "must be the only event"),
                Label(other),
            )


@VOLCANO.rule(
    id="ineffective-lifecycle-policy", severity=Severity.WARNING, summary="Volcano accepts this policy and ignores it"
)
def ineffective_lifecycle_policy(job: VolcanoJob) -> Iterator[Finding]:
    """Before 1.11 the controller has no code for `RestartTask` and does not read `timeout`, though the webhook accepts
    both. From 1.11 a `PodPending` policy counts only with a `timeout`.

    From Kubernetes 1.27 an evicted pod turns Failed before it is gone, unless it exits with 0. So a `PodFailed` policy
    that ends the job comes before a `PodEvicted` policy that would restart it.

    Source: volcano-sh/volcano pkg/controllers/job/{job_controller_util,state/running}.go@v1.10.2 and v1.15.1;
    https://github.com/volcano-sh/volcano/issues/5885

    Example (volcano=1.10):
          # base: volcano-job
          spec:
        -   policies: [{event: PodFailed, action: RestartTask}]
        +   policies: [{event: PodFailed, action: RestartJob}]
    """
    works = f"it works from {POLICY_TIMEOUTS.since}"
    for policy in (policy for policies in job.policy_lists for policy in policies):
        timeout = policy.field["timeout"]
        pending = [event for event in policy.events if event.value == "PodPending"]
        if job.has(POLICY_TIMEOUTS):
            if pending and not timeout:
                yield Finding(
                    "Volcano ignores a PodPending policy that has no timeout", Label(pending[0], "add a timeout")
                )
        elif policy.action.value == "RestartTask":
            yield Finding(
                f"Volcano {job.release} accepts RestartTask but restarts nothing; {works}",
                Label(policy.action, "does nothing"),
                fix=Fix("restart the job", [SetValue(policy.action, "RestartJob")]),
            )
        elif timeout and not pending:
            yield Finding(
                f"Volcano {job.release} ignores a policy's timeout and acts at once; {works}",
                Label(timeout, "has no effect"),
                fix=remove(timeout),
            )
    yield from _eviction_ends_job(job)


def _eviction_ends_job(job: VolcanoJob) -> Iterator[Finding]:
    for task in job.roles:
        failed, evicted = task.policy_for("PodFailed"), task.policy_for("PodEvicted")
        if not failed or not evicted or failed.field["timeout"] or not DELETED_PODS_END.is_in(job.targets):
            continue
        if failed.action.value in ENDING_ACTIONS and (evicted.action.text or "").startswith("Restart"):
            yield Finding(
                f"an evicted pod fails before it is gone, so an eviction leads to {failed.action.value} "
                f"and not to {evicted.action.value}",
                Label(failed.action, "restart here too, and bound it with maxRetry"),
                [Label(evicted.action, "comes too late")],
            )
            return


@VOLCANO.rule(id="policy-punishes-success", severity=Severity.WARNING, summary="Policy takes success for a failure")
def policy_punishes_success(job: VolcanoJob) -> Iterator[Finding]:
    """`TaskCompleted` fires when all pods of a task have succeeded, and `*` includes it. With `RestartJob` the training
    runs again until `maxRetry` fails the job. With `AbortJob` or `TerminateJob` the job never shows as Completed.
    Only if its last pods end at the same moment can the job complete before the event.

    Source: volcano-sh/volcano pkg/controllers/job/job_controller_util.go@v1.15.1

    Example:
          # base: volcano-job
          spec:
        -   policies: [{event: "*", action: RestartJob}]
        +   policies: [{events: [PodFailed, PodEvicted], action: RestartJob}]
    """
    for policy in (policy for policies in job.policy_lists for policy in policies):
        if policy.action.value in ("RestartJob", "AbortJob", "TerminateJob"):
            for event in (event for event in policy.events if event.value in ("*", "TaskCompleted")):
                yield Finding(
                    f"{event.value} fires when a task succeeds, so {policy.action.value} hits a job that went well",
                    Label(event, "name only failures, or use CompleteJob"),
                )

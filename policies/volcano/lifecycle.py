"""Lifecycle policies that Volcano refuses, or accepts and never acts on."""

from collections.abc import Iterator, Mapping

from trainlint.kinds.volcano import LifecyclePolicy, Task, VolcanoJob
from trainlint.kinds.volcano.job import ACTIONS, EVENTS
from trainlint.lint import Finding, Fix, Label, Remove, SetValue, Severity, rule
from trainlint.source.field import Field
from trainlint.source.spelling import nearest
from trainlint.source.wording import listing

_REFUSED = "so Volcano's webhook refuses the job"


def _lists(job: VolcanoJob) -> list[list[LifecyclePolicy]]:
    return [job.policies, *(task.policies for task in job.roles)]


@rule(
    id="invalid-lifecycle-policy",
    severity=Severity.ERROR,
    summary="Volcano refuses this event or action",
    replaces=("invalid-value",),
    silences=("job-never-completes", "failure-strands-pods"),
)
def invalid_lifecycle_policy(job: VolcanoJob) -> Iterator[Finding]:
    """A policy needs either events or an `exitCode` other than 0, and an action. The CRD lists no actions and lets some
    internal events through, but the webhook knows both: `PodPending` and `RestartPod` from 1.11, `RestartPartition`
    from 1.14. It does not check the action of an `exitCode` policy, where an unknown one does nothing.

    Source: volcano-sh/volcano pkg/webhooks/admission/jobs/validate/util.go@v1.15.1

    Example (volcano=1.10):
          apiVersion: batch.volcano.sh/v1alpha1
          kind: Job
          metadata: {name: bert}
          spec:
        -   policies: [{event: PodFailed, action: RestartPod}]
        +   policies: [{event: PodFailed, action: RestartJob}]
            tasks:
              - name: worker
                replicas: 4
                template: {spec: {restartPolicy: Never, containers: [{name: main, image: "train:1.0"}]}}
    """
    for policy in (policy for policies in _lists(job) for policy in policies):
        code, events = policy.field["exitCode"], policy.events
        if events and code:
            yield Finding(
                f"the policy has both an event and an exitCode, {_REFUSED}", Label(code, "keep one of the two")
            )
        elif not events and not code:
            if not policy.field["events"].value and set(policy.field.value) <= {"event", "events", "action", "timeout"}:
                yield Finding(f"the policy has neither an event nor an exitCode, {_REFUSED}", Label(policy.field))
        elif code.integer == 0:
            yield Finding(f"exitCode is 0, {_REFUSED}", Label(code, "for success use the event TaskCompleted"))
        elif not policy.action.value and events:
            yield Finding(f"the policy has no action, {_REFUSED}", Label(policy.action, "add one"))
        else:
            for event in events:
                yield from _unknown(job, event, "event", EVENTS, _REFUSED)
            yield from _unknown(
                job, policy.action, "action", ACTIONS, _REFUSED if events else "so the policy does nothing"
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
        f"Volcano {job.release} takes no {noun} {word}, {effect}{since}",
        Label(field, f"use {listing(known, 'or')}"),
        fix=Fix(f"write {meant}", [SetValue(field, meant)]) if meant else None,
    )


@rule(
    id="duplicate-lifecycle-policy", severity=Severity.ERROR, summary="Two policies of one list answer the same event"
)
def duplicate_lifecycle_policy(job: VolcanoJob) -> Iterator[Finding]:
    """Volcano's webhook refuses a list of policies that names an event or an exit code twice, or `*` beside another
    event. An overlay that appends a policy must replace the base's instead. The same event on the job and on a task is
    fine: the task's policy wins.

    Source: volcano-sh/volcano pkg/webhooks/admission/jobs/validate/util.go@v1.15.1

    Example:
          apiVersion: batch.volcano.sh/v1alpha1
          kind: Job
          metadata: {name: bert}
          spec:
            policies:
        -     - {event: PodFailed, action: RestartJob}
              - {event: PodFailed, action: TerminateJob}
            tasks:
              - name: worker
                replicas: 4
                template: {spec: {restartPolicy: Never, containers: [{name: main, image: "train:1.0"}]}}
    """
    for policies in _lists(job):
        seen: dict[str | int, Field] = {}
        for policy in policies:
            code = policy.field["exitCode"]
            triggers: dict[str | int, Field] = {event.value: event for event in policy.events if event.text}
            for key, field in (triggers or ({code.value: code} if code.integer else {})).items():
                if key in seen:
                    yield Finding(
                        f"two policies of one list answer {'exit code ' * (field is code)}{key}, {_REFUSED}",
                        Label(field, "the second"),
                        [Label(seen[key], "the first")],
                    )
                seen.setdefault(key, field)
        if "*" in seen and (other := next((seen[key] for key in seen if isinstance(key, str) and key != "*"), None)):
            yield Finding.between(
                f"* stands beside {other.value} in one list of policies, {_REFUSED}",
                Label(seen["*"], "must be the only event"),
                Label(other),
            )


@rule(id="ineffective-lifecycle-policy", severity=Severity.ERROR, summary="Volcano accepts this policy and ignores it")
def ineffective_lifecycle_policy(job: VolcanoJob) -> Iterator[Finding]:
    """Before 1.11 the controller has no code for `RestartTask` and does not read `timeout`, though the webhook accepts
    both. From 1.11 a `PodPending` policy counts only with a `timeout`.

    Source: volcano-sh/volcano pkg/controllers/job/job_controller_util.go and state/running.go@v1.10.2 and v1.15.1

    Example (volcano=1.10):
          apiVersion: batch.volcano.sh/v1alpha1
          kind: Job
          metadata: {name: bert}
          spec:
        -   policies: [{event: PodFailed, action: RestartTask}]
        +   policies: [{event: PodFailed, action: RestartJob}]
            tasks:
              - name: worker
                replicas: 4
                template: {spec: {restartPolicy: Never, containers: [{name: main, image: "train:1.0"}]}}
    """
    for policy in (policy for policies in _lists(job) for policy in policies):
        timeout = policy.field["timeout"]
        pending = [event for event in policy.events if event.value == "PodPending"]
        if job.release >= (1, 11):
            if pending and not timeout:
                yield Finding(
                    "Volcano ignores a PodPending policy that has no timeout", Label(pending[0], "add a timeout")
                )
        elif policy.action.value == "RestartTask":
            yield Finding(
                f"Volcano {job.release} accepts RestartTask but restarts nothing; it works from 1.11",
                Label(policy.action, "does nothing"),
                fix=Fix("restart the job", [SetValue(policy.action, "RestartJob")]),
            )
        elif timeout and not pending:
            yield Finding(
                f"Volcano {job.release} ignores a policy's timeout and acts at once; it works from 1.11",
                Label(timeout, "has no effect"),
                fix=Fix("remove timeout", [Remove(timeout)]),
            )


@rule(id="failure-policy-never-fires", severity=Severity.WARNING, summary="Restart policy hides the failure event")
def failure_policy_never_fires(task: Task) -> Iterator[Finding]:
    """`PodFailed` and `exitCode` policies act when a pod reaches the phase Failed. Under `restartPolicy: OnFailure` the
    kubelet restarts the container instead, so the policy and `maxRetry` never act and the job shows Running through any
    number of crashes. Use `Never`, or the event `TaskFailed`, which counts container restarts, and which for that
    reason is never raised under `Never`.

    Source: volcano-sh/volcano pkg/controllers/job/job_controller_handler.go and pkg/controllers/cache/cache.go@v1.15.1

    Example:
          apiVersion: batch.volcano.sh/v1alpha1
          kind: Job
          metadata: {name: bert}
          spec:
            policies: [{event: PodFailed, action: RestartJob}]
            tasks:
              - name: worker
                replicas: 4
                template:
                  spec:
        -           restartPolicy: OnFailure
        +           restartPolicy: Never
                    containers: [{name: main, image: "train:1.0"}]
    """
    restart, policies = task.pod.spec["restartPolicy"], task.policies + task.job.policies
    on_phase = [policy for policy in policies if policy.answers("PodFailed") or policy.field["exitCode"].value]
    on_restarts = task.policy_for("TaskFailed")
    if restart.value == "OnFailure" and on_phase and not on_restarts and task.count and not task.never_exits:
        yield Finding(
            f"with OnFailure a crashed container of task {task.name} restarts in place and its pod never fails, so "
            f"{on_phase[0].action.value} and maxRetry never act: the job stays Running through any number of crashes",
            Label(restart, "use Never, or the event TaskFailed"),
            [Label(on_phase[0].field, "never acts on a crash")],
            Fix("set restartPolicy to Never", [SetValue(restart, "Never")]),
        )
    elif restart.value == "Never" and on_restarts and not on_phase and on_restarts.events[0].value == "TaskFailed":
        governed = [task] if on_restarts in task.policies else task.job.roles
        if task is governed[0] and all(other.restart_policy == "Never" for other in governed):
            yield Finding(
                "TaskFailed counts container restarts, and with restartPolicy Never there are none: "
                f"a failed pod does not lead to {on_restarts.action.value}",
                Label(on_restarts.events[0], "never raised"),
                [Label(restart)],
                Fix("use PodFailed", [SetValue(on_restarts.events[0], "PodFailed")]),
            )


@rule(id="misleading-max-retry", severity=Severity.WARNING, summary="maxRetry does not mean what it says")
def misleading_max_retry(job: VolcanoJob) -> Iterator[Finding]:
    """A Volcano Job's `maxRetry` is the number of runs, and 0 counts as unset. So `maxRetry: 0` with a restart policy
    gives three runs; for a single run write 1, or end the job with `TerminateJob`.

    Source: volcano-sh/volcano pkg/webhooks/admission/jobs/mutate/mutate_job.go and
    pkg/controllers/job/state/restarting.go@v1.15.1

    Example:
          apiVersion: batch.volcano.sh/v1alpha1
          kind: Job
          metadata: {name: bert}
          spec:
        -   maxRetry: 0
        +   maxRetry: 1
            policies: [{event: PodFailed, action: RestartJob}]
            tasks:
              - name: worker
                replicas: 4
                template: {spec: {restartPolicy: Never, containers: [{name: main, image: "train:1.0"}]}}
    """
    retries = job.spec["maxRetry"]
    if retries.integer == 0 and any(
        "Restart" in (one.action.text or "") for policies in _lists(job) for one in policies
    ):
        yield Finding(
            f"Volcano reads maxRetry 0 as unset and makes it {job.MAX_RETRY}, so a failing job runs {job.MAX_RETRY} times",
            Label(retries, "1 means no retry"),
            fix=Fix("set maxRetry to 1", [SetValue(retries, 1)]),
        )

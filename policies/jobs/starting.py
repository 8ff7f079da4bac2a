"""Jobs that are accepted and then run nothing."""

from collections.abc import Iterator

from trainlint.kinds.job import Job
from trainlint.kinds.kueue import MULTIKUEUE, QUEUE_LABEL
from trainlint.kinds.names import is_manager_name
from trainlint.kinds.queues import cluster_queue_of, kueue_queue_of
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.jobs import may_never_start
from trainlint.policies._fixes import remove, set_to
from trainlint.policies.topics import JOBS


@JOBS.rule(
    id="job-runs-nothing",
    severity=Severity.WARNING,
    summary="Count or deadline of a batch Job is 0",
    when=may_never_start,
)
def job_runs_nothing(job: Job) -> Iterator[Finding]:
    """In a batch Job, alone or as part of a JobSet or a runtime, 0 never means "no limit".

    With `parallelism: 0` it waits forever, and with `completions: 0` it succeeds without a pod. To pause it, use
    `suspend`. A deadline of 0 fails it at once, which is an error. One replicated job of several may have 0 replicas.

    Source: kubernetes/kubernetes pkg/controller/job/job_controller.go@v1.34.2

    Example:
          # base: jobset at spec.replicatedJobs[0].template.spec
        - parallelism: 0
        + parallelism: 2
          completions: 2
    """
    for role in job.roles:
        if (spec := role.batch_spec) is None:
            continue
        if (deadline := spec["activeDeadlineSeconds"]).integer == 0:
            message = "activeDeadlineSeconds is 0, so the Job fails as soon as it starts"
            yield Finding(message, Label(deadline, "leave it out"), fix=remove(deadline), severity=Severity.ERROR)
        if role.count is None or role.count > 0:
            continue
        copies = role.field["replicas"]
        if spec["completions"].integer == 0:
            place, effect = spec["completions"], "the Job succeeds without running a pod"
        elif spec["parallelism"].integer == 0:
            place, effect = spec["parallelism"], "the Job gets no pods and never ends"
        elif (copies.integer or 0) < 0 or (copies.integer == 0 and _is_needed(job, role.name)):
            place, effect = copies, f"{role.name} gets no pods, and the job cannot run as it is written"
        else:
            continue
        yield Finding(f"{place.key} is {place.value}, so {effect}", Label(place), fix=set_to(place, 1))


def _is_needed(job: Job, name: str) -> bool:
    return not any(role.count != 0 and role.decides_success for role in job.roles if role.name != name)


@JOBS.rule(
    id="job-left-to-other-controller",
    severity=Severity.WARNING,
    summary="managedBy turns the controller off",
    when=may_never_start,
)
def job_left_to_other_controller(job: Job) -> Iterator[Finding]:
    """A controller leaves alone each job whose `managedBy` names another one, and reports nothing.

    MultiKueue takes only a job in a queue with an admission check, and Kueue sets the field on such a job by itself.
    If the cluster has the controller that the field names, ignore this rule.

    Source: kubernetes/kubernetes pkg/controller/job/job_controller.go@v1.34.2; kubernetes-sigs/jobset
    pkg/controllers/jobset_controller.go@v0.12.0; kubernetes-sigs/kueue
    pkg/controller/jobframework/defaults.go@v0.19.2

    Example:
          # base: jobset
          spec:
        -   managedBy: kueue.x-k8s.io/multikueue
            replicatedJobs:
              - name: node
    """
    for field, own in job.managers:
        if not field.text or field.text == own or not is_manager_name(field.text):
            continue
        if field.text != MULTIKUEUE:
            effect = "no pod starts unless the cluster has that controller"
        elif not kueue_queue_of(job):
            effect = f"no pod starts: without the label {QUEUE_LABEL}, MultiKueue never sees the job"
        elif (queue := cluster_queue_of(job)) and not queue.admission_checks:
            effect = f"no pod starts: the ClusterQueue {queue.name} has no admission check for MultiKueue"
        else:
            continue
        yield Finding(f"managedBy is {field.text}, so {effect}", Label(field, f"{own} ignores it"), fix=remove(field))

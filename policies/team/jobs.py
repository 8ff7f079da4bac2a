"""What a team asks of each job."""

from collections.abc import Iterator

from trainlint.kinds.job import Job, Role
from trainlint.kinds.kubeflow import KubeflowJob
from trainlint.kinds.kueue import QUEUE_LABEL, TIME_LIMIT_LABEL
from trainlint.kinds.queues import queue_of
from trainlint.kinds.volcano.scheduling import QUEUE_ANNOTATION
from trainlint.lint import Finding, Label, Option, Severity
from trainlint.policies._fixes import set_to
from trainlint.policies.topics import TEAM
from trainlint.source.field import Field
from trainlint.util.text import join_words


@TEAM.rule(id="missing-label", severity=Severity.ERROR, summary="Job lacks a required label", option="requiredLabels")
def missing_label(job: Job, required: Option) -> Iterator[Finding]:
    """`requiredLabels` names labels that each job must carry. For a Katib trial or a CronJob's job, the owner's count.

    Source: the option `lint.policies.requiredLabels`

    Example:
          # file: trainlint.yaml
          lint: {policies: {requiredLabels: [team]}}
          # file: job.yaml
          # base: batch-job
        - metadata: {name: train}
        + metadata: {name: train, labels: {team: speech}}
    """
    top = job.owner or job
    missing = [key for key in required.value if not job.labels[key].value and not top.labels[key].value]
    if missing and not job.is_plain_pod:
        message = f"the team requires the label{'s' * (len(missing) > 1)} {join_words(missing)}"
        yield Finding(message, Label(top.labels[missing[0]], "add it here"))


@TEAM.rule(id="missing-queue", severity=Severity.ERROR, summary="Job names no queue", option="requireQueue")
def missing_queue(job: Job, _: Option) -> Iterator[Finding]:
    """With `requireQueue`, each job must name a Kueue or Volcano queue, so that it counts against a quota.

    A LocalQueue `default` in the job's namespace will do; Volcano's queue `default` must be named.

    Source: the option `lint.policies.requireQueue`

    Example:
          # file: trainlint.yaml
          lint: {policies: {requireQueue: true}}
          # file: job.yaml
          # base: batch-job
        - metadata: {name: train}
        + metadata: {name: train, labels: {kueue.x-k8s.io/queue-name: research}}
    """
    queue = queue_of(job)
    if not job.KIND or (queue and (queue.field.value or queue.system == "kueue")):
        return
    holders = [job.metadata, *(pod.metadata for pod in job.pods)]
    # Volcano reads the annotation on pods that get no PodGroup from their controller or their runtime.
    is_grouped = job.gang or job.PARTIAL_PODS
    if not is_grouped and any(holder["annotations"][QUEUE_ANNOTATION].value for holder in holders):
        return
    place = queue.field if queue and not job.PARTIAL_PODS else job.labels[QUEUE_LABEL]
    yield _missing(job, "the team requires a queue, and this job names none", Label(place, "name a queue"))


def _missing(job: Job, message: str, at: Label) -> Finding:
    if job.is_fully_known:
        return Finding(message, at)
    return Finding(f"{message}, unless its runtime on the cluster does", at, severity=Severity.WARNING)


@TEAM.rule(id="missing-deadline", severity=Severity.ERROR, summary="Job has no deadline", option="requireDeadline")
def missing_deadline(job: Job, _: Option) -> Iterator[Finding]:
    """With `requireDeadline`, each job needs `activeDeadlineSeconds`, on itself or on all of its pods, or Kueue's
    time limit.

    Source: the option `lint.policies.requireDeadline`

    Example:
          # file: trainlint.yaml
          lint: {policies: {requireDeadline: true}}
          # file: job.yaml
          # base: batch-job
          metadata: {name: train}
          spec:
        +   activeDeadlineSeconds: 43200
            template: {spec: {restartPolicy: Never, containers: [{name: main, image: "train:1.0"}]}}
    """
    unset = [field for field in map(_deadline_of, job.roles) if not field]
    if unset and job.ends and job.KIND and not job.deadline and not job.labels[TIME_LIMIT_LABEL]:
        place = unset[0] if job.deadline is None else job.deadline
        message = "the team requires a deadline, and this job sets none"
        yield _missing(job, message, Label(place, "set activeDeadlineSeconds"))


def _deadline_of(role: Role) -> Field:
    """Returns the deadline of a role's pods, or else that of its Job in a JobSet or a runtime."""
    of_pods, of_job = role.pod.spec["activeDeadlineSeconds"], role.field.at("template", "spec", "activeDeadlineSeconds")
    return of_pods or of_job


@TEAM.rule(
    id="clean-pod-policy-not-allowed",
    severity=Severity.ERROR,
    summary="cleanPodPolicy that the team does not allow",
    option="allowedCleanPodPolicies",
)
def clean_pod_policy_not_allowed(job: KubeflowJob, allowed: Option) -> Iterator[Finding]:
    """`allowedCleanPodPolicies` lists what a job's effective `cleanPodPolicy` may be, the operator's default included.

    A Katib trial that needs `None` for its metrics is left alone.

    Source: the option `lint.policies.allowedCleanPodPolicies`

    Example:
          # file: trainlint.yaml
          lint: {policies: {allowedCleanPodPolicies: [Running]}}
          # file: job.yaml
          # base: tf-job
          metadata: {name: train}
          spec:
        -   runPolicy: {cleanPodPolicy: All}
        +   runPolicy: {cleanPodPolicy: Running}
            tfReplicaSpecs:
              Worker: {replicas: 2, template: {spec: {containers: [{name: tensorflow, image: "train:1.0"}]}}}
    """
    policy, field = job.clean_pod_policy, job.clean_pod_policy_field
    is_misspelt = field and field.value != policy
    if policy is None or is_misspelt or policy in allowed.value or (job.owner and job.owner.needs_pods_kept):
        return
    choices = join_words(allowed.value, "or")
    best = job.fitting_clean_pod_policy if job.fitting_clean_pod_policy in allowed.value else allowed.value[0]
    yield Finding(
        f"cleanPodPolicy is {policy}{'' if field else ' by default'}, and the team allows {choices}",
        Label(field),
        fix=set_to(field, best),
    )

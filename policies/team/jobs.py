"""What a team asks of each job."""

from collections.abc import Iterator

from trainlint.kinds.job import Job
from trainlint.kinds.kubeflow import KubeflowJob
from trainlint.kinds.kueue import QUEUE_LABEL, TIME_LIMIT_LABEL
from trainlint.kinds.queues import queue_of
from trainlint.lint import Finding, Fix, Label, Option, SetValue, Severity, rule
from trainlint.source.field import Field
from trainlint.source.wording import count, listing


@rule(id="too-many-gpus", severity=Severity.ERROR, summary="Job holds more GPUs than allowed", option="maxGpus")
def too_many_gpus(job: Job, most: Option) -> Iterator[Finding]:
    """`maxGpus` bounds the GPUs of all of a job's pods together.

    Source: the option `lint.policies.maxGpus`

    Example:
          # file: trainlint.yaml
          lint: {policies: {maxGpus: 2}}
          # file: job.yaml
          apiVersion: batch/v1
          kind: Job
          metadata: {name: train}
          spec:
        -   parallelism: 4
        +   parallelism: 2
            template:
              spec:
                restartPolicy: Never
                containers: [{name: main, image: "train:1.0", resources: {limits: {nvidia.com/gpu: 1}}}]
    """
    if job.gpus is None or job.gpus <= most.value:
        return
    roles = sorted((role for role in job.roles if role.gpus), key=lambda role: -(role.gpus or 0))
    yield Finding.between(
        f"the job holds {count(job.gpus, 'GPU')}, and the team allows {most.value}",
        *(Label(role.replicas, count(role.count or 0, "pod")) for role in roles if role.replicas),
        *(Label(field, "in each pod") for role in roles for one in role.pod.containers for field in one.gpu_fields),
    )


@rule(id="too-many-replicas", severity=Severity.ERROR, summary="Job runs more pods than allowed", option="maxReplicas")
def too_many_replicas(job: Job, most: Option) -> Iterator[Finding]:
    """`maxReplicas` bounds the pods of all of a job's roles together.

    Source: the option `lint.policies.maxReplicas`

    Example:
          # file: trainlint.yaml
          lint: {policies: {maxReplicas: 8}}
          # file: job.yaml
          apiVersion: batch/v1
          kind: Job
          metadata: {name: train}
          spec:
        -   parallelism: 16
        +   parallelism: 8
            template: {spec: {restartPolicy: Never, containers: [{name: main, image: "train:1.0"}]}}
    """
    if job.pod_count is not None and job.pod_count > most.value:
        roles = sorted(job.roles, key=lambda role: -(role.count or 0))
        yield Finding.between(
            f"the job runs {job.pod_count} pods, and the team allows {most.value}",
            *(Label(role.replicas, count(role.count or 0, "pod")) for role in roles),
        )


@rule(id="missing-label", severity=Severity.ERROR, summary="Job lacks a required label", option="requiredLabels")
def missing_label(job: Job, required: Option) -> Iterator[Finding]:
    """`requiredLabels` names labels that each job must carry. For a Katib trial or a CronJob's job, the owner's count.

    Source: the option `lint.policies.requiredLabels`

    Example:
          # file: trainlint.yaml
          lint: {policies: {requiredLabels: [team]}}
          # file: job.yaml
          apiVersion: batch/v1
          kind: Job
        - metadata: {name: train}
        + metadata: {name: train, labels: {team: speech}}
          spec:
            template: {spec: {restartPolicy: Never, containers: [{name: main, image: "train:1.0"}]}}
    """
    top = job.owner or job
    if missing := [key for key in required.value if not job.labels[key].value and not top.labels[key].value]:
        yield Finding(f"the team requires the label {listing(missing)}", Label(top.labels[missing[0]], "add it here"))


@rule(id="missing-queue", severity=Severity.ERROR, summary="Job names no queue", option="requireQueue")
def missing_queue(job: Job, _: Option) -> Iterator[Finding]:
    """With `requireQueue`, each job must name a Kueue or Volcano queue, so that it counts against a quota.

    Source: the option `lint.policies.requireQueue`

    Example:
          # file: trainlint.yaml
          lint: {policies: {requireQueue: true}}
          # file: job.yaml
          apiVersion: batch/v1
          kind: Job
        - metadata: {name: train}
        + metadata: {name: train, labels: {kueue.x-k8s.io/queue-name: research}}
          spec:
            template: {spec: {restartPolicy: Never, containers: [{name: main, image: "train:1.0"}]}}
    """
    queue = queue_of(job)
    if queue is None or not queue.field.value:
        place = queue.field if queue else job.labels[QUEUE_LABEL]
        yield Finding("the team requires a queue, and this job names none", Label(place, "name a queue"))


@rule(id="missing-deadline", severity=Severity.ERROR, summary="Job has no deadline", option="requireDeadline")
def missing_deadline(job: Job, _: Option) -> Iterator[Finding]:
    """With `requireDeadline`, each job needs `activeDeadlineSeconds`, on itself or on all of its pods, or Kueue's time limit.

    Source: the option `lint.policies.requireDeadline`

    Example:
          # file: trainlint.yaml
          lint: {policies: {requireDeadline: true}}
          # file: job.yaml
          apiVersion: batch/v1
          kind: Job
          metadata: {name: train}
          spec:
        +   activeDeadlineSeconds: 43200
            template: {spec: {restartPolicy: Never, containers: [{name: main, image: "train:1.0"}]}}
    """
    own = job.spec.at(*job.DEADLINE) if job.DEADLINE else None
    of_roles = [role.pod.spec["activeDeadlineSeconds"] or _of_its_job(role.pod.field) for role in job.roles]
    if not own and not job.labels[TIME_LIMIT_LABEL] and (unset := [field for field in of_roles if not field]):
        place = unset[0] if own is None else own
        yield Finding("the team requires a deadline, and this job has none", Label(place, "set activeDeadlineSeconds"))


def _of_its_job(template: Field) -> Field:
    """In a JobSet the pod template's neighbour is the deadline of its Job."""
    beside = template.parent["activeDeadlineSeconds"] if template.parent else None
    return beside or template["spec"]["activeDeadlineSeconds"]


@rule(
    id="clean-policy-not-allowed",
    severity=Severity.ERROR,
    summary="cleanPodPolicy that the team does not allow",
    option="allowedCleanPodPolicies",
)
def clean_policy_not_allowed(job: KubeflowJob, allowed: Option) -> Iterator[Finding]:
    """`allowedCleanPodPolicies` lists what a job's effective `cleanPodPolicy` may be, the operator's default included.

    A Katib trial that needs `None` for its metrics is left alone.

    Source: the option `lint.policies.allowedCleanPodPolicies`

    Example:
          # file: trainlint.yaml
          lint: {policies: {allowedCleanPodPolicies: [Running]}}
          # file: job.yaml
          apiVersion: kubeflow.org/v1
          kind: TFJob
          metadata: {name: train}
          spec:
        -   runPolicy: {cleanPodPolicy: All}
        +   runPolicy: {cleanPodPolicy: Running}
            tfReplicaSpecs:
              Worker: {replicas: 2, template: {spec: {containers: [{name: tensorflow, image: "train:1.0"}]}}}
    """
    policy, field = job.clean_pod_policy, job.clean_pod_policy_field
    if policy is None or policy in allowed.value or (job.owner and job.owner.needs_pods_kept):
        return
    yield Finding(
        f"cleanPodPolicy is {policy}{'' if field else ' by default'}, and the team allows {listing(allowed.value, 'or')}",
        Label(field),
        fix=Fix(f"set it to {allowed.value[0]}", [SetValue(field, allowed.value[0])]),
    )

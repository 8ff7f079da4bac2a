"""How large a team lets a job be."""

from collections.abc import Iterator
from typing import NamedTuple

from trainlint.kinds.job import Job, Role
from trainlint.kinds.kuberay import RayGroup
from trainlint.lint import Finding, Label, Option, Severity
from trainlint.policies.topics import TEAM
from trainlint.source.field import Field
from trainlint.util.text import pluralize


class _RoleSize(NamedTuple):
    """A role and its pod count. An unknown GPU count is taken as 0."""

    role: Role
    field: Field
    pods: int

    @property
    def gpus(self) -> int:
        return self.pods * (self.role.pod.gpus or 0)

    @property
    def label(self) -> Label:
        return Label(self.field, pluralize(self.pods, "pod"))


@TEAM.rule(id="too-many-gpus", severity=Severity.ERROR, summary="Job holds more GPUs than allowed", option="maxGpus")
def too_many_gpus(job: Job, limit: Option) -> Iterator[Finding]:
    """`maxGpus` bounds the GPUs of all of a job's pods together.

    Source: the option `lint.policies.maxGpus`

    Example:
          # file: trainlint.yaml
          lint: {policies: {maxGpus: 2}}
          # file: job.yaml
          # base: batch-job
          metadata: {name: train}
          spec:
        -   parallelism: 4
        +   parallelism: 2
            template:
              spec:
                containers: [{name: main, image: "train:1.0", resources: {limits: {nvidia.com/gpu: 1}}}]
    """
    sizes = sorted(_role_sizes(job), key=lambda size: -size.gpus)
    if (gpus := sum(size.gpus for size in sizes)) > limit.value:
        sizes = [size for size in sizes if size.gpus]
        containers = [container for size in sizes for container in size.role.pod.containers]
        yield _too_many(
            job,
            f"holds {'at least ' * (job.gpus is None)}{pluralize(gpus, 'GPU')}, and the team allows {limit.value}",
            *(size.label for size in sizes if size.field and size.pods > 1),
            *(Label(field, "in each pod") for container in containers for field in container.gpu_fields),
        )


@TEAM.rule(
    id="too-many-replicas", severity=Severity.ERROR, summary="Job has more pods than allowed", option="maxReplicas"
)
def too_many_replicas(job: Job, limit: Option) -> Iterator[Finding]:
    """`maxReplicas` bounds the pods of all of a job's roles together.

    Source: the option `lint.policies.maxReplicas`

    Example:
          # file: trainlint.yaml
          lint: {policies: {maxReplicas: 8}}
          # file: job.yaml
          # base: batch-job
          metadata: {name: train}
          spec:
        -   parallelism: 16
        +   parallelism: 8
    """
    sizes = sorted(_role_sizes(job), key=lambda size: -size.pods)
    if (pods := sum(size.pods for size in sizes)) > limit.value:
        message = f"runs {'at least ' * (job.pod_count is None)}{pods} pods, and the team allows {limit.value}"
        yield _too_many(job, message, *(size.label for size in sizes))


def _role_sizes(job: Job) -> Iterator[_RoleSize]:
    """Yields each role at its largest. An autoscaler may go up to `maxReplicas`, and a LeaderWorkerSet has copies."""
    elastic, copies = job.spec["elasticPolicy"], job.jobs_at_once or 1
    for role in () if job.is_plain_pod else job.roles:
        ceiling = elastic["maxReplicas"].integer if role.name == "Worker" and elastic["metrics"].value else None
        if ceiling and ceiling > (role.count or 0):
            yield _RoleSize(role, elastic["maxReplicas"], ceiling)
        elif isinstance(role, RayGroup) and (most := role.autoscaled_pods):
            yield _RoleSize(role, role.field["maxReplicas"], most)
        elif role.count and role.count > 0:
            yield _RoleSize(role, role.replicas, role.count * copies)


def _too_many(job: Job, message: str, *labels: Label) -> Finding:
    """Puts the caret on the job's own values before those of a runtime that other jobs share."""
    own = [label for label in labels if isinstance(label.place, Field) and label.place.top is job.field.top]
    finding = Finding.between(f"the job {message}", *(own or labels))
    return finding._replace(related=[label for label in labels if label is not finding.at])

"""Checks Kueue's topology slices and groups against the pods of a job's roles."""

from collections.abc import Iterator

from trainlint.kinds.job import Job, Role
from trainlint.kinds.kueue import PREFIX, QUEUE_LABEL, TOPOLOGY_ANNOTATIONS, parse_count
from trainlint.kinds.kueue.features import POD_SET_GROUPS_VALIDATED, TOPOLOGY_AWARE_BY_DEFAULT
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.units import may_use_kueue
from trainlint.policies.topics import KUEUE
from trainlint.util.text import pluralize

_GROUP = f"{PREFIX}podset-group-name"


@KUEUE.rule(
    id="slice-exceeds-pods",
    severity=Severity.WARNING,
    summary="Topology slice does not fit its role",
    when=may_use_kueue,
)
def slice_exceeds_pods(job: Job) -> Iterator[Finding]:
    """`podset-slice-size` is the number of pods that Kueue keeps in one topology domain. Its webhook rejects a size
    above the pods of the role, as when a job is scaled down for a test. It accepts a size that does not divide them,
    and then leaves the rest without a place.

    Source: kubernetes-sigs/kueue pkg/controller/jobframework/tas_validation.go@v0.19.2

    Example:
          # base: batch-job
          metadata: {name: bert, labels: {kueue.x-k8s.io/queue-name: team}}
          spec:
        -   parallelism: 2
        +   parallelism: 8
            template:
              metadata:
                annotations:
                  kueue.x-k8s.io/podset-slice-required-topology: example.com/rack
                  kueue.x-k8s.io/podset-slice-size: "4"
    """
    if not job.labels[QUEUE_LABEL] or not job.kueue_integration or not TOPOLOGY_AWARE_BY_DEFAULT.is_in(job.targets):
        return
    for role in job.roles:
        size = role.pod.metadata["annotations"][f"{PREFIX}podset-slice-size"]
        if role.count and (parse_count(size.text) or 0) > role.count:
            yield Finding.between(
                f"a slice has {size.text} pods, but {role.name} has {role.count}, so Kueue's webhook rejects the job",
                Label(size),
                Label(role.replicas, pluralize(role.count, "pod")),
            )
        elif role.count and (pods := parse_count(size.text) or 0) > 0 and role.count % pods:
            yield Finding.between(
                f"the {role.count} pods of {role.name} do not make whole slices of {pods}, so Kueue places only "
                f"{role.count - role.count % pods} and the others stay gated",
                Label(size),
                Label(role.replicas, pluralize(role.count, "pod")),
            )


@KUEUE.rule(
    id="invalid-pod-set-group",
    severity=Severity.WARNING,
    summary="Kueue cannot place these roles as a group",
    when=may_use_kueue,
)
def invalid_pod_set_group(job: Job) -> Iterator[Finding]:
    """`podset-group-name` keeps a leader with its workers. Kueue's webhook takes it only on exactly two roles, of which
    one has a single pod, and which ask for the same topology.

    Source: kubernetes-sigs/kueue pkg/controller/jobframework/tas_validation.go@v0.19.2

    Example:
          # base: jobset
          metadata: {name: sft, labels: {kueue.x-k8s.io/queue-name: team}}
          spec:
            replicatedJobs:
              - template:
                  spec:
                    template:
                      metadata:
                        annotations:
                          kueue.x-k8s.io/podset-required-topology: example.com/rack
        -                 kueue.x-k8s.io/podset-group-name: training
    """
    if not job.labels[QUEUE_LABEL] or not job.kueue_integration or not POD_SET_GROUPS_VALIDATED.is_in(job.targets):
        return
    groups: dict[str, list[Role]] = {}
    for role in job.roles if job.is_fully_known else ():
        if name := role.pod.metadata["annotations"][_GROUP].text:
            groups.setdefault(name, []).append(role)
    for name, roles in groups.items():
        if problem := _group_problem(roles):
            label = Label(roles[-1].pod.metadata["annotations"][_GROUP])
            yield Finding(f"the group {name} {problem}, so Kueue's webhook rejects the job", label)


def _group_problem(roles: list[Role]) -> str | None:
    if len(roles) != 2:
        return f"has {pluralize(len(roles), 'role')} and not two"
    if all((role.count or 1) > 1 for role in roles):
        return "has no role with a single pod"
    asked = {tuple(role.pod.metadata["annotations"][key].string for key in TOPOLOGY_ANNOTATIONS[:2]) for role in roles}
    return "asks for two topologies" if len(asked) > 1 else None

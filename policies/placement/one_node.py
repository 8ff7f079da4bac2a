"""Roles that are kept on one node, and need the GPUs of several."""

from collections.abc import Iterator

from trainlint.kinds.job import Job, Role
from trainlint.kinds.pod import HOSTNAME_LABEL, REQUIRED_AFFINITY
from trainlint.kinds.selectors import selects
from trainlint.launch.collectives import pods_needed_together
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.pods import names_the_hostname
from trainlint.policies.topics import PLACEMENT
from trainlint.source.field import Field

_USUAL_MOST = 8


@PLACEMENT.rule(
    id="pods-exceed-one-node",
    severity=Severity.WARNING,
    summary="Pods must share a node, and do not fit on one",
    when=names_the_hostname,
)
def pods_exceed_one_node(job: Job) -> Iterator[Finding]:
    """A required topology of `kubernetes.io/hostname` puts all pods of a role on one node, not each on a node of its
    own. So do a pod affinity or a selector with that label, JobSet's exclusive placement by it, and a `nodeName`.
    Few nodes have more than 8 GPUs, so the pods stay pending.

    Source: https://github.com/kubernetes-sigs/kueue/issues/3211

    Example:
          # base: pytorch-job at spec.pytorchReplicaSpecs
          Worker:
            replicas: 2
            template:
              metadata:
        -       annotations: {kueue.x-k8s.io/podset-required-topology: kubernetes.io/hostname}
        +       annotations: {kueue.x-k8s.io/podset-preferred-topology: kubernetes.io/hostname}
              spec: {containers: [{resources: {limits: {nvidia.com/gpu: 8}}}]}
    """
    groups: dict[str | None, list[tuple[Role, Field]]] = {}
    for role in job.roles if pods_needed_together(job) > 1 else ():
        node = role.pod.spec["nodeSelector"][HOSTNAME_LABEL] or role.pod.spec["nodeName"]
        if cause := node or _keeps_on_one_node(role):
            groups.setdefault(node.text or role.name, []).append((role, cause))
    for group in groups.values():
        pods, gpus = sum(role.count or 0 for role, _ in group), sum(role.gpus or 0 for role, _ in group)
        role, cause = group[-1]
        if pods > 1 and gpus > _USUAL_MOST:
            yield Finding.between(
                f"{pods} pods of the job must share one node, which would need {gpus} GPUs",
                Label(cause, "one node for all"),
                Label(role.replicas),
            )


def _keeps_on_one_node(role: Role) -> Field | None:
    causes = [role.pod.metadata["annotations"]["kueue.x-k8s.io/podset-required-topology"]]
    if role.replica and role.replica.pods == role.count:  # JobSet gives each of its Jobs a node
        causes.append(role.job.annotations["alpha.jobset.sigs.k8s.io/exclusive-topology"])
    terms = role.pod.spec["affinity"]["podAffinity"][REQUIRED_AFFINITY]
    own = (term for term in terms if term["labelSelector"].value and selects(term["labelSelector"], role.pod.labels))
    causes += [term["topologyKey"] for term in own]
    return next((cause for cause in causes if cause.value == HOSTNAME_LABEL), None)

"""Checks hand-written PodGroups and the workloads that join them."""

from collections.abc import Iterator

from trainlint.kinds.index import grouped
from trainlint.kinds.job import Job, total
from trainlint.kinds.kubernetes import BarePod, BatchCronJob, Controller, DaemonSet
from trainlint.kinds.pod import DEFAULT_SCHEDULER, Pod, Workload
from trainlint.kinds.resource import Resource
from trainlint.kinds.volcano import GROUP_ANNOTATION, PodGroup, VolcanoJob
from trainlint.kinds.volcano.features import POD_GROUP_NAME_HAS_UID, POD_WEBHOOK_REQUIRES_GROUP
from trainlint.launch.collectives import pods_needed_together
from trainlint.lint import Finding, Fix, Label, Move, Remove, SetValue, Severity
from trainlint.lint.premises.pods import may_use_pod_groups
from trainlint.policies._fixes import set_to
from trainlint.policies.topics import GANGS
from trainlint.project.elsewhere import may_be_made_elsewhere
from trainlint.source.field import Field
from trainlint.util.suggest import misspelt
from trainlint.util.text import pluralize


def _group_of(pod: Pod) -> Field:
    return pod.metadata["annotations"][GROUP_ANNOTATION]


def _overwrites_group(workload: Workload) -> bool:
    return isinstance(workload, Job) and workload.gang is not None and workload.gang.overwrites_annotations


def _joined_groups(workload: Workload) -> set[str | None]:
    return set() if _overwrites_group(workload) else {_group_of(pod).text for pod in workload.pods} - {None}


def members_of(group: PodGroup) -> list[tuple[Pod, int | None]]:
    """Returns each pod template that joins the group, with how many pods of it run at once."""
    naming = grouped(group.cluster, Workload, _joined_groups).get(group.name, ())
    workloads = [other for other in naming if group.namespace is None or other.namespace in (None, group.namespace)]
    same_unit = [workload for workload in workloads if workload.cluster is group.cluster]
    return [
        (pod, pods)
        for workload in same_unit or workloads
        for pod, pods in _pod_counts(workload)
        if _group_of(pod).value == group.name
    ]


def _pod_counts(workload: Workload) -> list[tuple[Pod, int | None]]:
    if isinstance(workload, Job):
        return [(role.pod, role.count) for role in workload.roles]
    countable = isinstance(workload, Controller | BarePod) and not isinstance(workload, DaemonSet)
    return [(pod, workload.spec["replicas"].integer_or(1) if countable else None) for pod in workload.pods]


@GANGS.rule(
    id="wrong-pod-group-size", severity=Severity.WARNING, summary="PodGroup's minMember does not match its pods"
)
def wrong_pod_group_size(group: PodGroup) -> Iterator[Finding]:
    """Volcano places no pod of a PodGroup until `minMember` of them exist. If the workloads that join it run fewer at a
    time, or hold some back with `dependsOn`, they stay Pending forever. If `minMember` is below what
    a distributed job needs, the job can start in part.

    It is a warning because more pods may join from outside the project.

    Source: volcano-sh/volcano pkg/scheduler/plugins/gang/gang.go@v1.15.1

    Example:
          apiVersion: scheduling.volcano.sh/v1beta1
          kind: PodGroup
          metadata: {name: bert, namespace: ml}
        - spec: {minMember: 8}
        + spec: {minMember: 4}
          ---
          # base: batch-job
          metadata:
            namespace: ml
          spec:
            parallelism: 4
            template:
              metadata: {annotations: {scheduling.k8s.io/group-name: bert}}
              spec: {schedulerName: volcano, restartPolicy: Never, containers: [{name: main, image: "train:1.0"}]}
    """
    minimum, members = group.spec["minMember"], members_of(group)
    has_other_minimum = group.spec["minTaskMember"] or group.spec["subGroupPolicy"]
    size = minimum.integer if has_other_minimum else minimum.integer_or(0)
    pods = total(count for _, count in members)
    if size is None or not pods:
        return
    owner = members[0][0].owner
    related = [Label(_group_of(pod), f"{pluralize(count or 0, 'pod')} here") for pod, count in members[:5]]
    needed = min(pods, pods_needed_together(owner)) if isinstance(owner, Job) else 0
    roles = owner.roles if isinstance(owner, Job) else ()
    joining = {role.name: role for role in roles if _group_of(role.pod).value == group.name}
    late = [role for role in joining.values() if role.wait and joining.keys() & role.wait.roles]
    first = pods - sum(role.count or 0 for role in late)
    if late and 0 < first < size:
        pods = first
        message = f"minMember is {size}, but {late[0].name} is created only once others run, so they stay Pending"
    elif size > pods:
        message = f"minMember is {size}, but only {pods} can join the group at once, so they stay Pending"
    elif size < needed and not late:
        pods = needed
        message = f"minMember is {size}, but training needs {pods} pods at once, so the job can start in part"
    else:
        return
    yield Finding(message, Label(minimum, "the size of the gang"), related, set_to(minimum, pods))


@GANGS.rule(
    id="pod-outside-group",
    severity=Severity.WARNING,
    summary="Pods do not join the PodGroup that they name",
    when=may_use_pod_groups,
)
def pod_outside_group(workload: Workload) -> Iterator[Finding]:
    """A pod joins a PodGroup with the annotation `scheduling.k8s.io/group-name` on the pod itself and `schedulerName:
    volcano`. With only one of them it is placed alone. In a Volcano Job the controller overwrites the annotation with
    the job's own group.

    Source: volcano-sh/volcano pkg/controllers/job/job_controller_util.go and
    pkg/webhooks/admission/pods/validate/admit_pod.go@v1.15.1

    Example:
          # base: batch-job
          metadata:
            namespace: ml
          spec:
            template:
              metadata: {annotations: {scheduling.k8s.io/group-name: bert}}
              spec:
        +       schedulerName: volcano
                containers: [{name: main, image: "train:1.0"}]
          ---
          apiVersion: scheduling.volcano.sh/v1beta1
          kind: PodGroup
          metadata: {name: bert, namespace: ml}
          spec: {minMember: 1}
    """
    if workload.PARTIAL_PODS:
        return
    # A controller that creates a PodGroup also gives the pods their annotation and their scheduler.
    has_own_gang = isinstance(workload, Job) and workload.gang is not None
    for pod in workload.pods:
        group, scheduler = _group_of(pod), pod.spec["schedulerName"]
        if not group.value:
            misplaced = _misplaced_annotation(workload, pod)
            if misplaced and not has_own_gang:
                yield Finding(
                    f"Volcano reads {GROUP_ANNOTATION} only from a pod's annotations, so these pods join no gang",
                    Label(misplaced, "not an annotation of the pods", on_key=True),
                    fix=Fix("move it to the pods' annotations", [Move(misplaced, group)]),
                )
        elif _overwrites_group(workload):
            yield Finding(
                f"Volcano overwrites this annotation with the job's own PodGroup, "
                f"so the pods do not join {group.value}",
                Label(group, "is overwritten"),
                fix=Fix("remove the annotation", [Remove(group)], safe=True),
            )
        elif scheduler.value in (None, DEFAULT_SCHEDULER) and not has_own_gang:
            yield Finding(
                f"the pods name the PodGroup {group.value}, but the default scheduler places them one by one; "
                "set schedulerName: volcano",
                Label(scheduler, "not Volcano's scheduler"),
                [Label(group, "only Volcano reads this")],
                Fix("set schedulerName to volcano", [SetValue(scheduler, VolcanoJob.SCHEDULER)]),
            )


def _misplaced_annotation(workload: Workload, pod: Pod) -> Field:
    outer = workload.annotations[GROUP_ANNOTATION]
    return pod.metadata["labels"][GROUP_ANNOTATION] if isinstance(workload, BatchCronJob) or not outer else outer


@GANGS.rule(
    id="unknown-pod-group",
    severity=Severity.WARNING,
    summary="Pods name a PodGroup that will not exist",
    when=may_use_pod_groups,
)
def unknown_pod_group(workload: Workload) -> Iterator[Finding]:
    """From Volcano 1.6 the PodGroup of a Job is called `JOB-UID`, so no other pod can join it by the job's name. Up to
    1.11 the pod webhook rejects a pod whose group does not exist; from 1.12 the pod is accepted and never placed.

    A name that the project does not hold is reported if it is a Volcano Job's, a typo of a PodGroup's, or that of a
    PodGroup in another namespace. On a built-in kind any such name is, as no operator makes a PodGroup for those.

    Source: volcano-sh/volcano pkg/controllers/job/job_controller_actions.go and
    pkg/webhooks/admission/pods/validate/admit_pod.go@v1.6.0

    Example:
          # base: volcano-job
          ---
          # base: pod
          metadata:
            name: monitor
        -   annotations: {scheduling.k8s.io/group-name: bert}
          spec: {schedulerName: volcano, containers: [{name: main, image: "monitor:1.0"}]}
    """
    for pod in workload.pods:
        group = _group_of(pod)
        name = group.text
        if not name or pod.spec["schedulerName"].value != VolcanoJob.SCHEDULER:
            continue
        if _overwrites_group(workload) or workload.cluster.find(PodGroup, name, workload.namespace):
            continue
        release, fix, namespaces = workload.targets["volcano"], None, []
        other: Resource | None = None
        if jobs := workload.cluster.find(VolcanoJob, name, workload.namespace):
            if not POD_GROUP_NAME_HAS_UID.holds(release):
                continue
            other, why = jobs[0], f"on Volcano {release} the PodGroup of the job {name} is called {name}-UID"
            fix = Fix("remove the annotation", [Remove(group)])
        elif groups := workload.cluster.find(PodGroup, name):
            other, why = groups[0], f"the PodGroup {name} is in {groups[0].namespace}, not in {workload.namespace}"
            namespaces = [Label(resource.metadata["namespace"]) for resource in (other, workload)]
        elif meant := misspelt(name, (known.name or "" for known in workload.cluster.all(PodGroup))):
            other, why = workload.cluster.find(PodGroup, meant)[0], f"the PodGroup is called {meant}, not {name}"
            fix = Fix(f"join {meant}", [SetValue(group, meant)])
        elif workload.component == "kubernetes" and not may_be_made_elsewhere(workload, PodGroup, name):
            why = f"the project has no PodGroup {name}, and Volcano makes none for pods that name one"
        else:
            continue
        is_rejected = POD_WEBHOOK_REQUIRES_GROUP.holds(release)
        effect = "Volcano's webhook rejects these pods" if is_rejected else "these pods are never placed"
        labels = Label(group, "no such PodGroup"), *namespaces
        finding = Finding.between(f"{why}, so {effect}", *labels, fix=fix)
        yield finding if namespaces or not other else finding._replace(related=[Label(other.metadata["name"])])

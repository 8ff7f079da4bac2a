"""Finds gangs that their Volcano queue can never hold."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import chain, islice, product
from typing import NamedTuple

from trainlint.kinds.job import Job
from trainlint.kinds.pod import Pod
from trainlint.kinds.quantity import format_amount, parse_quantity
from trainlint.kinds.queues import volcano_amounts, volcano_queue_of
from trainlint.kinds.volcano import PodGroup, Queue, VolcanoJob
from trainlint.kinds.volcano.features import UNLISTED_RESOURCE_CAPPED_AT_ZERO
from trainlint.kinds.volcano.scheduling import DEVICE_CLASS_PREFIX
from trainlint.lint import Finding, Fix, Label, SetValue, Severity
from trainlint.lint.premises.units import may_have_quotas
from trainlint.policies.topics import GANGS
from trainlint.source.field import Field

from .pod_groups import members_of


class _Member(NamedTuple):
    pod: Pod
    pods: int
    minimum: int = 0
    """The gang must hold at least this many of the pods."""

    @property
    def amounts(self) -> dict[str, Decimal]:
        return volcano_amounts(self.pod)


@GANGS.rule(
    id="gang-exceeds-queue",
    severity=Severity.ERROR,
    summary="Gang needs more than its Volcano queue allows",
    when=may_have_quotas,
)
def gang_exceeds_queue(job: Job) -> Iterator[Finding]:
    """A gang that needs more than the `capability` of its queue, or of a queue above it, is accepted and then waits
    forever, even on an empty cluster. The need is that of the cheapest pods that can form the gang. A limit counts
    where the request is missing. A pod outside the gang that alone is above the limit keeps the job from ending.

    A resource that `capability` does not name is not limited, and jobs that each fit may exceed it together: they run
    in turn. Up to 1.7, naming one extended resource appears to cap the other extended ones at 0, which is a warning.
    `ephemeral-storage` is one of those from 1.7, and is not limited before. From 1.15 the devices of a claim count
    under `deviceclass/NAME`. That is a warning, as only the `capacity` plugin enforces it.

    Source: volcano-sh/volcano pkg/scheduler/plugins/proportion/proportion.go@v1.15.1

    Example:
          apiVersion: scheduling.volcano.sh/v1beta1
          kind: Queue
          metadata: {name: research}
        - spec: {capability: {nvidia.com/gpu: 2}}
        + spec: {capability: {nvidia.com/gpu: 4}}
          ---
          # base: volcano-job
          spec:
            queue: research
            tasks:
              - name: worker
                template:
                  spec:
                    containers:
                      - name: main
                        resources: {limits: {nvidia.com/gpu: 1}}
    """
    gang, reference = job.gang, volcano_queue_of(job)
    queue = job.lookup(Queue, reference.name) if reference else None
    if not gang or not queue or job.pod_count is None:
        return
    members = [_Member(role.pod, role.count or 0, role.gang_minimum) for role in job.roles]
    counts = [role.replicas for role in job.roles if role.replicas]
    findings = _over_capability(queue, members, min(job.pod_count, gang.size or 0), gang.min_resources, counts)
    yield from islice(chain(findings, _oversized_pods(job, queue)), 1)


def _oversized_pods(job: Job, queue: Queue) -> Iterator[Finding]:
    for role, holder in product((role for role in job.roles if role.count), (queue, *queue.ancestors)):
        for name, need in volcano_amounts(role.pod).items():
            limit = holder.capacity(name)
            if limit is not None and 0 <= limit < need:
                yield Finding.between(
                    f"a pod of {role.name} needs {format_amount(name, need)} of {name}, but the queue {holder.name} is "
                    f"capped at {format_amount(name, limit)}, so that pod stays Pending while the others run",
                    *(Label(field, "for one pod") for field in role.pod.request_fields(name)),
                    Label(holder.spec["capability"][name], "the queue's limit"),
                    severity=_severity(name) if role.decides_success and not job.ends_early else Severity.WARNING,
                )


@GANGS.rule(
    id="pod-group-exceeds-queue",
    severity=Severity.ERROR,
    summary="PodGroup needs more than its queue allows",
    when=may_have_quotas,
)
def pod_group_exceeds_queue(group: PodGroup) -> Iterator[Finding]:
    """A PodGroup whose `minResources`, or whose cheapest `minMember` pods, are above the `capability` of its queue is
    accepted and never scheduled.

    Source: volcano-sh/volcano pkg/scheduler/plugins/proportion/proportion.go@v1.15.1

    Example:
          apiVersion: scheduling.volcano.sh/v1beta1
          kind: Queue
          metadata: {name: research}
        - spec: {capability: {nvidia.com/gpu: 8}}
        + spec: {capability: {nvidia.com/gpu: 16}}
          ---
          apiVersion: scheduling.volcano.sh/v1beta1
          kind: PodGroup
          metadata: {name: bert}
          spec: {queue: research, minMember: 2, minResources: {nvidia.com/gpu: 16}}
    """
    if queue := group.lookup(Queue, group.spec["queue"].text_or(VolcanoJob.DEFAULT_QUEUE)):
        size, joined = group.spec["minMember"], members_of(group)
        members = [_Member(pod, pods or 0) for pod, pods in joined] if all(pods for _, pods in joined) else []
        yield from _over_capability(
            queue, members, size.integer or 0, group.spec["minResources"], [size] if size else []
        )


def _over_capability(
    queue: Queue, members: Sequence[_Member], size: int, declared: Field, counts: Sequence[Field]
) -> Iterator[Finding]:
    """Reports the first resource that does not fit, devices first."""
    names = {name for member in members for name in member.amounts} | {name for name, _ in declared.entries()}
    for name in sorted(names, key=lambda name: ("/" not in name, name)):
        need = max(_smallest_need(members, size, name), parse_quantity(declared[name].value) or Decimal())
        for holder in (queue, *queue.ancestors):
            limit, capability = holder.capacity(name), holder.spec["capability"]
            if limit is not None and 0 <= limit < need:
                amount = format_amount(name, need)
                asked = [field for member in members for field in member.pod.request_fields(name)]
                yield Finding.between(
                    f"the gang needs {amount} of {name}, but the queue {holder.name} is capped at "
                    f"{format_amount(name, limit)}, so it stays Pending even on an empty cluster",
                    Label(capability[name], "the queue's limit"),
                    *(Label(field, "counts toward the gang") for field in (*counts, *asked, declared[name]) if field),
                    fix=Fix(f"raise the capability to {amount}", [SetValue(capability[name], amount)]),
                    severity=_severity(name),
                )
                return
            others = [key for key, _ in capability.entries() if holder.is_extended(key)]
            is_unlisted = holder.is_extended(name) and not capability[name] and others
            if need and is_unlisted and holder.has(UNLISTED_RESOURCE_CAPPED_AT_ZERO):
                yield Finding(
                    f"the queue {holder.name} caps {others[0]} and does not name {name}, which Volcano "
                    f"{holder.release} is likely to cap at 0: a gang that needs it stays Pending",
                    Label(capability, f"add {name}"),
                    severity=Severity.WARNING,
                )
                return


def _severity(resource: str) -> Severity | None:
    return Severity.WARNING if resource.startswith(DEVICE_CLASS_PREFIX) else None


def _smallest_need(members: Sequence[_Member], size: int, resource: str) -> Decimal:
    spare = size - sum(member.minimum for member in members)
    need = Decimal()
    for member in sorted(members, key=lambda member: member.amounts.get(resource, 0)):
        extra = max(0, min(spare, member.pods - member.minimum))
        need += (min(member.minimum, member.pods) + extra) * member.amounts.get(resource, Decimal())
        spare -= extra
    return need

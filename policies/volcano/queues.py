"""Checks the amounts in Volcano's queues."""

from collections.abc import Iterator
from decimal import Decimal

from trainlint.kinds.kubernetes import ConfigMap
from trainlint.kinds.pod import GPU_RESOURCES
from trainlint.kinds.quantity import HUGE_PAGES, NATIVE_RESOURCES, RESOURCE_NICKNAMES, format_amount, parse_quantity
from trainlint.kinds.volcano import Queue
from trainlint.kinds.volcano.configuration import scheduler_config
from trainlint.kinds.volcano.features import (
    CRD_REJECTS_NEGATIVE_WEIGHT,
    GUARANTEE_REQUIRES_DESERVED,
    QUEUE_AMOUNTS_VALIDATED,
    QUEUE_BOUNDED_BY_PARENT,
    QUEUE_HIERARCHY,
    QUEUE_SHARES_ORDERED,
)
from trainlint.lint import Finding, Fix, Label, Rename, SetValue, Severity
from trainlint.policies.topics import VOLCANO
from trainlint.project.unit import Unit
from trainlint.source.field import Field
from trainlint.util.suggest import misspelt, nearest

_NATIVE = (*NATIVE_RESOURCES, "pods")


def _shares(queue: Queue) -> dict[str, Field]:
    spec = queue.spec
    return {"guarantee": spec["guarantee"]["resource"], "deserved": spec["deserved"], "capability": spec["capability"]}


@VOLCANO.rule(
    id="queue-resource-ignored", severity=Severity.ERROR, summary="Volcano queue limits a resource that no pod asks for"
)
def queue_resource_ignored(queue: Queue) -> Iterator[Finding]:
    """The keys of a queue's `capability`, `deserved` and `guarantee` are resource names as pods use them. The scheduler
    drops any other key, such as `mem`, `gpu` or a ResourceQuota's `requests.cpu`, so that resource is not limited.

    Source: volcano-sh/volcano pkg/scheduler/api/resource_info.go@v1.15.1

    Example:
          apiVersion: scheduling.volcano.sh/v1beta1
          kind: Queue
          metadata: {name: research}
        - spec: {capability: {mem: 512Gi}}
        + spec: {capability: {memory: 512Gi}}
    """
    for part, amounts in _shares(queue).items():
        for name, amount in amounts.entries():
            if name in _NATIVE or name.startswith((HUGE_PAGES, "attachable-volumes-")) or Field(name).text is None:
                continue
            plain = name.removeprefix("requests.").removeprefix("limits.")
            if "/" in name and plain == name:
                if name in GPU_RESOURCES or not (meant := misspelt(name, GPU_RESOURCES)):
                    continue
            else:
                meant = plain if "/" in plain else RESOURCE_NICKNAMES.get(plain.lower()) or nearest(plain, _NATIVE)
            yield Finding(
                f"{name} is not a resource that pods ask for, so this entry of the queue's {part} has no effect",
                Label(amount, f"did you mean {meant}?" if meant else "not a resource name", on_key=True),
                fix=Fix(f"write {meant}", [Rename(amount, meant)]) if meant and not amounts[meant] else None,
            )


@VOLCANO.rule(id="invalid-queue-share", severity=Severity.ERROR, summary="Volcano rejects this queue's amounts")
def invalid_queue_share(queue: Queue) -> Iterator[Finding]:
    """From 1.13 Volcano's webhook requires `guarantee` <= `deserved` <= `capability` for each resource, and from 1.14 a
    `deserved` for whatever is guaranteed. On 1.13 a resource that a written `deserved` or `capability` leaves out
    counts as 0. A negative `weight` is always rejected; 0 becomes 1. From 1.14 so is a negative amount, or part of
    a GPU. A new queue without a `spec` is rejected too, as the webhook cannot add its defaults.

    Older releases take a `guarantee` above the `capability`, and let the queue's jobs pass the cap. That is a warning.

    Source: volcano-sh/volcano pkg/webhooks/admission/queues/validate/validate_queue.go@v1.13.3 and v1.15.1;
    https://github.com/volcano-sh/volcano/issues/2166

    Example:
          apiVersion: scheduling.volcano.sh/v1beta1
          kind: Queue
          metadata: {name: research}
          spec:
            guarantee: {resource: {nvidia.com/gpu: 8}}
        +   deserved: {nvidia.com/gpu: 8}
    """
    rejection = f"so the webhook of Volcano {queue.release} rejects the queue"
    if not queue.spec and queue.name not in ("default", "root"):  # Volcano has made these, so they are only updated
        fix = Fix("add a spec", [SetValue(queue.spec, {"weight": 1})])
        yield Finding(f"there is no spec to add defaults to, {rejection}", Label(queue.spec, "write one"), fix=fix)
    weight = queue.spec["weight"]
    if not queue.has(CRD_REJECTS_NEGATIVE_WEIGHT) and (weight.integer or 0) < 0:
        yield Finding(f"weight is {weight.value}, {rejection}", Label(weight, "must be at least 1"))
    if queue.has(QUEUE_AMOUNTS_VALIDATED):
        yield from _invalid_amounts(queue, rejection)
    if not queue.has(QUEUE_SHARES_ORDERED):
        yield from _guarantees_above_cap(queue)
        return
    shares, needs_deserved = _shares(queue), queue.has(GUARANTEE_REQUIRES_DESERVED)
    above_guarantee = "deserved" if shares["deserved"].value or needs_deserved else "capability"
    for low, high in (("guarantee", above_guarantee), ("deserved", "capability")):
        is_required = low == "guarantee" if needs_deserved else bool(shares[high].value)
        for name, field in shares[low].entries():
            bound, amount = shares[high][name], parse_quantity(field.value)
            most = parse_quantity(bound.value)
            if not bound and is_required and (amount or (needs_deserved and amount == 0)):
                yield Finding(
                    f"{name} has a {low} but no {high}, {rejection}",
                    Label(field, f"needs a {high} of at least this"),
                    fix=Fix(f"add it to {high}", [SetValue(bound, field.value)]) if high == "deserved" else None,
                )
            elif amount is not None and most is not None and amount > most:
                yield Finding.between(
                    f"the {low} of {name} is {field.as_written}, above its {high} of {bound.as_written}, {rejection}",
                    Label(field, low),
                    Label(bound, high),
                )


def _invalid_amounts(queue: Queue, rejection: str) -> Iterator[Finding]:
    for amounts in _shares(queue).values():
        for name, field in amounts.entries():
            amount = parse_quantity(field.value) or Decimal()
            is_counted = name == "pods" or ("/" in name and "kubernetes.io/" not in name)
            if amount < 0 or (is_counted and amount != amount.to_integral_value()):
                wanted = "a whole number, 0 or more" if is_counted else "0 or more"
                yield Finding(f"{name} is {field.as_written}, {rejection}", Label(field, f"must be {wanted}"))


def _guarantees_above_cap(queue: Queue) -> Iterator[Finding]:
    shares = _shares(queue)
    for name, field in shares["guarantee"].entries():
        cap = shares["capability"][name]
        amount, most = parse_quantity(field.value), parse_quantity(cap.value)
        if amount and most and amount > most:
            yield Finding.between(
                f"the guarantee of {name} is {field.as_written}, above its capability of {cap.as_written}, "
                "so the cap does not hold",
                Label(field, "guarantee"),
                Label(cap, "capability"),
                severity=Severity.WARNING,
            )


@VOLCANO.rule(id="queue-exceeds-parent", severity=Severity.ERROR, summary="Volcano queue does not fit into its parent")
def queue_exceeds_parent(queue: Queue, unit: Unit) -> Iterator[Finding]:
    """From 1.14 Volcano's webhook rejects a queue whose `capability` is above that of a queue over it, and children
    whose `deserved` or `guarantee` add up to more than their parent's. The queue `root` is exempt.

    Volcano 1.11 to 1.13 accepts such queues, and its `capacity` plugin with `enableHierarchy` then schedules no job of
    any queue. That is a warning where the project does not hold the scheduler's configuration.

    Source: volcano-sh/volcano pkg/webhooks/admission/queues/validate/validate_queue.go@v1.15.1 and
    pkg/scheduler/plugins/capacity/capacity.go@v1.13.3

    Example:
          apiVersion: scheduling.volcano.sh/v1beta1
          kind: Queue
          metadata: {name: research}
          spec: {capability: {nvidia.com/gpu: 16}}
          ---
          apiVersion: scheduling.volcano.sh/v1beta1
          kind: Queue
          metadata: {name: vision}
        - spec: {parent: research, capability: {nvidia.com/gpu: 32}}
        + spec: {parent: research, capability: {nvidia.com/gpu: 16}}
    """
    if not queue.has(QUEUE_HIERARCHY) or queue.name == "root":
        return
    is_own_parent = queue.name and queue.spec["parent"].value == queue.name
    if queue.has(QUEUE_BOUNDED_BY_PARENT):
        rejection = f"so the webhook of Volcano {queue.release} rejects"
        if is_own_parent:
            yield Finding(f"the queue is its own parent, {rejection} it", Label(queue.spec["parent"]))
        else:
            yield from _excesses(queue, f"{rejection} the queue", f"{rejection} the last of them")
    elif not is_own_parent and (queue.ancestors or queue.children):
        configs = [config for config in map(scheduler_config, unit.all(ConfigMap)) if config and config.is_known]
        are_nested = [config.nests_queues for config in configs]
        if not configs or any(are_nested):
            harm = f"so the capacity plugin of Volcano {queue.release} schedules no job at all"
            yield from _excesses(queue, harm, harm, None if configs and all(are_nested) else Severity.WARNING)


def _excesses(queue: Queue, of_cap: str, of_shares: str, severity: Severity | None = None) -> Iterator[Finding]:
    for name, field in queue.spec["capability"].entries():
        above = next((other for other in queue.ancestors if other.name != "root" and other.capacity(name)), None)
        if above and (queue.capacity(name) or 0) > (above.capacity(name) or 0):
            bound = above.spec["capability"][name]
            yield Finding.between(
                f"the capability for {name} is {field.as_written}, above the {bound.as_written} of {above.name}, "
                f"{of_cap}",
                Label(field),
                Label(bound, f"the limit of {above.name}"),
                fix=Fix(f"lower it to {bound.as_written}", [SetValue(field, bound.value)]),
                severity=severity,
            )
    children = {child.name: child for child in queue.children}
    for part in ("guarantee", "deserved"):
        claims: dict[str, list[Field]] = {}
        for child in children.values():
            for name, field in _shares(child)[part].entries():
                claims.setdefault(name, []).append(field)
        for name, fields in claims.items():
            own = _shares(queue)[part][name]
            claimed = sum((parse_quantity(field.value) or Decimal() for field in fields), Decimal())
            most = parse_quantity(own.value or 0)
            if most is not None and claimed > most:
                yield Finding.between(
                    f"the children of {queue.name} have a {part} of {format_amount(name, claimed)} {name} together, "
                    f"above its own {format_amount(name, most)}, {of_shares}",
                    *(Label(field, "a child's share") for field in reversed(fields)),
                    Label(own, "the parent's share"),
                    severity=severity,
                )
                break


@VOLCANO.rule(id="invalid-queue-hierarchy", severity=Severity.ERROR, summary="Queue's path and weights do not match")
def invalid_queue_hierarchy(queue: Queue) -> Iterator[Finding]:
    """The annotation `volcano.sh/hierarchy-weights` needs a number above 0 for each part of `volcano.sh/hierarchy`.

    Source: volcano-sh/volcano pkg/webhooks/admission/queues/validate/validate_queue.go@v1.15.1

    Example:
          apiVersion: scheduling.volcano.sh/v1beta1
          kind: Queue
          metadata:
            name: vision
            annotations:
              volcano.sh/hierarchy: root/research/vision
        -     volcano.sh/hierarchy-weights: 1/2
        +     volcano.sh/hierarchy-weights: 1/2/1
          spec: {weight: 1}
    """
    path, weights = (queue.annotations[f"volcano.sh/{key}"] for key in ("hierarchy", "hierarchy-weights"))
    parts, shares = path.text_or(""), weights.text_or("")
    if parts is None or shares is None or not (parts or shares):
        return
    is_zero = any(parse_quantity(share) == 0 or share.startswith("-") for share in shares.split("/"))
    if parts.count("/") != shares.count("/") or not shares or is_zero:
        message = "each part of the hierarchy needs a weight above 0, so Volcano's webhook rejects the queue"
        yield Finding(message, Label(weights or path))

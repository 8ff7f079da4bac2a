"""A container's requests and limits."""

from collections.abc import Iterator
from decimal import Decimal

from trainlint.kinds.devices import GKE_ACCELERATOR_LABEL
from trainlint.kinds.names import is_qualified_name
from trainlint.kinds.pod import Container, Pod
from trainlint.kinds.quantity import HUGE_PAGES, NATIVE_RESOURCES, RESOURCE_NICKNAMES, parse_quantity
from trainlint.lint import Finding, Fix, Label, Rename, SetValue, Severity
from trainlint.policies.topics import PODS
from trainlint.project.unit import unit_of
from trainlint.source.field import Field
from trainlint.source.files import folder_of, folders_above
from trainlint.source.placeholders import has_placeholder
from trainlint.util.suggest import nearest

from ._messages import outcome

_MEANT = {**RESOURCE_NICKNAMES, "storage": "ephemeral-storage"}


def _is_extended(name: str) -> bool:
    return "/" in name and "kubernetes.io/" not in name and is_qualified_name(name)


def _is_exclusive(name: str) -> bool:
    """Tells whether a node cannot overcommit this resource."""
    return name not in NATIVE_RESOURCES and (_is_extended(name) or name.startswith(HUGE_PAGES))


@PODS.rule(
    id="device-without-limit", severity=Severity.ERROR, summary="GPU is requested without a limit", reports_absence=True
)
def device_without_limit(container: Container) -> Iterator[Finding]:
    """GPUs, other devices and huge pages need a limit, even for a request of 0. The limit alone is enough.

    Hugging Face's examples for GKE Autopilot do without, as it sets limits itself; that was not tried here. So for a
    pod that selects GKE's GPUs, this is advice if a manual in a folder above it makes an Autopilot cluster.

    Source: kubernetes/kubernetes pkg/apis/core/validation/validation.go

    Example:
          # base: pod at spec.containers[0]
          resources:
            requests: {nvidia.com/gpu: 1}
        +   limits: {nvidia.com/gpu: 1}
    """
    resources = container.field["resources"]
    limits = resources["limits"]
    for name, request in resources["requests"].entries():
        if request and _is_exclusive(name) and not limits[name] and (limits.is_map or not limits):
            fix = Fix(f"set the limit to {request.value}", [SetValue(limits[name], request.value)], safe=True)
            message = f"{name} has a request of {request.value} and no limit, so {outcome(container.pod)}"
            severity = Severity.INFO if _may_be_on_autopilot(container.pod) else None
            yield Finding(message, Label(request, "needs an equal limit"), fix=fix, severity=severity)


def _may_be_on_autopilot(pod: Pod) -> bool:
    if not pod.spec["nodeSelector"][GKE_ACCELERATOR_LABEL]:
        return False
    project = unit_of(pod.owner).project
    above = set(folders_above(pod.field.origin.source.name))
    manuals = (name for name in project.listing.manuals if folder_of(name) in above)
    return any(b"clusters create-auto" in project.content_or_empty(name) for name in manuals)


@PODS.rule(id="device-limit-differs", severity=Severity.ERROR, summary="GPU request differs from its limit")
def device_limit_differs(container: Container) -> Iterator[Finding]:
    """For GPUs, other devices and huge pages, a request must equal the limit.

    An overlay that changes only one of them is the usual cause, so the fix follows the value that was written last.
    Leave the request out, and there is only one number to change.

    Source: kubernetes/kubernetes pkg/apis/core/validation/validation.go

    Example:
          # base: pod at spec.containers[0]
          resources:
        -   requests: {nvidia.com/gpu: 0}
            limits: {nvidia.com/gpu: 1}
    """
    for name, request in container.field["resources"]["requests"].entries():
        if _is_exclusive(name) and _excess(container, name):
            yield _mismatch(container, request, "must equal")


@PODS.rule(id="request-above-limit", severity=Severity.ERROR, summary="Request is above its limit")
def request_above_limit(container: Container) -> Iterator[Finding]:
    """A container may not request more CPU, memory or storage than its limit. `16Gi` is more than `16G`.

    Source: kubernetes/kubernetes pkg/apis/core/validation/validation.go

    Example:
          # base: pod at spec.containers[0]
          resources:
            requests: {memory: 16Gi}
        -   limits: {memory: 16G}
        +   limits: {memory: 16Gi}
    """
    for name, request in container.field["resources"]["requests"].entries():
        if _excess(container, name) > 0 and not _is_exclusive(name):
            yield _mismatch(container, request, "is above")


def _excess(container: Container, name: str) -> Decimal:
    """Returns the request minus the limit, or 0 unless both are valid."""
    resources = container.field["resources"]
    asked, allowed = (parse_quantity(resources[side][name].value) for side in ("requests", "limits"))
    return Decimal() if asked is None or allowed is None or min(asked, allowed) < 0 else asked - allowed


def _mismatch(container: Container, request: Field, relation: str) -> Finding:
    name = str(request.key)
    limit = container.field["resources"]["limits"][name]
    is_limit_newer = (limit.origin.layer, 0) > (request.origin.layer, _excess(container, name))
    stale, fresh, word = (request, limit, "request") if is_limit_newer else (limit, request, "limit")
    return Finding.between(
        f"the request of {request.value} for {name} {relation} its limit of {limit.value}, so {outcome(container.pod)}",
        Label(request, "the request"),
        Label(limit, "the limit"),
        fix=Fix(f"set the {word} to {fresh.value}", [SetValue(stale, fresh.value)]),
    )


@PODS.rule(id="indivisible-resource", severity=Severity.ERROR, summary="Part of a GPU or of a huge page is asked for")
def indivisible_resource(container: Container) -> Iterator[Finding]:
    """Devices come in whole numbers, and huge pages in whole pages beside some CPU or memory.

    To share a GPU, ask for a MIG slice, or for a whole one on a node that slices time.

    Source: kubernetes/kubernetes pkg/apis/core/validation/validation.go

    Example:
          # base: pod at spec.containers[0]
        - resources: {limits: {nvidia.com/gpu: "0.5"}}
        + resources: {limits: {nvidia.com/gpu: 1}}
    """
    for name, field in container.requests.items():
        amount = parse_quantity(field.value) if _is_exclusive(name) else None
        if amount is None or not 0 <= amount < 2**63:
            continue
        places = [place for other, place in container.amounts if other == name and place]
        if _is_extended(name) and amount % 1:
            fix = Fix(f"ask for {int(amount) + 1}", [SetValue(place, int(amount) + 1) for place in places])
            message = f"{name} must be a whole number, not {field.value}, so {outcome(container.pod)}"
            yield Finding.between(message, *map(Label, places), fix=fix)
        elif not _is_extended(name) and not has_placeholder(name):
            page = parse_quantity(name.removeprefix(HUGE_PAGES))
            if not page or page < 1 or amount % page:
                yield Finding(f"{field.value} is no whole number of {name}, so {outcome(container.pod)}", Label(field))
            elif not {"cpu", "memory"} & container.requests.keys():
                yield Finding(f"{name} needs cpu or memory beside it, so {outcome(container.pod)}", Label(field))


@PODS.rule(id="invalid-resource-name", severity=Severity.ERROR, summary="Resource that a container cannot ask for")
def invalid_resource_name(container: Container) -> Iterator[Finding]:
    """Without a domain there are only `cpu`, `memory`, `ephemeral-storage` and `hugepages-SIZE`.

    Source: kubernetes/kubernetes pkg/apis/core/validation/validation.go

    Example:
          # base: pod at spec.containers[0]
        - resources: {limits: {gpu: 1}}
        + resources: {limits: {nvidia.com/gpu: 1}}
    """
    for name in container.requests:
        if name in NATIVE_RESOURCES or has_placeholder(name):
            continue
        is_known = name.startswith(HUGE_PAGES) or ("/" in name and not name.startswith("requests."))
        if not (is_known and is_qualified_name(name)):
            places = [place for other, place in container.amounts if other == name]
            meant = _MEANT.get(name.lower()) or nearest(name, (*NATIVE_RESOURCES, "nvidia.com/gpu"))
            meant = None if meant in container.requests else meant
            message = f"{name} is no resource that a container can ask for, so {outcome(container.pod)}"
            yield Finding.between(
                f"{message}; did you mean {meant}?" if meant else message,
                *(Label(place, on_key=True) for place in places),
                fix=Fix(f"rename it to {meant}", [Rename(place, meant) for place in places]) if meant else None,
            )

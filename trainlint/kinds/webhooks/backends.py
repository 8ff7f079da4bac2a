"""The Service that a webhook calls, and the workloads behind it."""

from collections.abc import Iterable, Iterator, Mapping

from ..builtin import BarePod, Controller, Namespace, Service
from ..grouping import grouped
from ..pod import Pod, Workload
from ..resource import R, Resource
from .configurations import NAME_LABEL, Call
from .servers import Server, servers_in


def companions(resource: Resource, candidates: Iterable[R]) -> list[R]:
    """Those of its own unit if there are any, else those of the units that are deployed along with it.

    A unit that holds the resource too is another variant of the same install, and says nothing about this one.
    """
    candidates = list(candidates)
    own = [one for one in candidates if one.cluster is resource.cluster]
    return own or [one for one in candidates if not _is_held_beside(resource, one)]


def _is_held_beside(resource: Resource, other: Resource) -> bool:
    found = other.cluster.find(type(resource), resource.name or "")
    return any(one.cluster is other.cluster for one in found)


def named(resource: Resource, kind: type[R], name: str | None, namespace: str | None = None) -> list[R]:
    """The companions of a name. A namespace that is unknown on either side matches any."""
    found = grouped(resource.cluster, kind, _name).get(name, ()) if name else ()
    return companions(resource, (one for one in found if share_a_namespace(one.namespace, namespace)))


def _name(resource: Resource) -> list[str | None]:
    return [resource.name]


def share_a_namespace(one: str | None, other: str | None) -> bool:
    return not one or not other or one == other


def services_of(call: Call) -> list[Service]:
    return named(call.holder, Service, call.service_name, call.service_namespace) if call.service_namespace else []


def is_external(service: Service) -> bool:
    return service.spec["type"].text_or("ClusterIP") in ("ExternalName", None)


def selector_of(service: Service) -> dict[str, str] | None:
    """None if its endpoints come from elsewhere, or if a value is unknown."""
    pairs = {key: value.text for key, value in service.spec["selector"].entries()}
    known = {key: value for key, value in pairs.items() if value is not None}
    return known if known and len(known) == len(pairs) and not is_external(service) else None


def may_select(selector: Mapping[str, str], labels: Mapping[str, str | None]) -> bool:
    return all(key in labels and labels[key] in (value, None) for key, value in selector.items())


def pods_behind(service: Service) -> list[Pod]:
    if (selector := selector_of(service)) is None:
        return []
    indexes = [grouped(service.cluster, Controller, _pod_labels), grouped(service.cluster, BarePod, _pod_labels)]
    by_label: list[list[Workload]] = [
        [one for index in indexes for label in (f"{key}={value}", key) for one in index.get(label, ())]
        for key, value in selector.items()
    ]
    selected = (
        workload
        for workload in min(by_label, key=len)
        if share_a_namespace(workload.namespace, service.namespace) and may_select(selector, workload.pods[0].labels)
    )
    return [workload.pods[0] for workload in companions(service, selected)]


def _pod_labels(workload: Workload) -> Iterator[str]:
    """A label whose value is unknown stands under its key alone."""
    for key, value in workload.pods[0].labels.items():
        yield key if value is None else f"{key}={value}"


def servers_of(call: Call) -> list[Server]:
    return [server for service in services_of(call) for pod in pods_behind(service) for server in servers_in(pod)]


def namespace_labels(resource: Resource, name: str) -> tuple[dict[str, str | None], bool]:
    """The labels of a namespace, and whether they are all of them, as they are when the project defines it."""
    found = resource.cluster.find(Namespace, name)
    written = {key: value.text for namespace in found for key, value in namespace.labels.entries()}
    return {**written, NAME_LABEL: name}, bool(found)

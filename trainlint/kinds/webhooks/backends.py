"""The Service that a webhook calls, and the workloads behind it."""

from collections.abc import Sequence

from ..builtin import BarePod, Controller, Namespace, Service
from ..pod import Pod
from ..resource import Resource
from .configurations import NAME_LABEL, Call


def services_of(call: Call) -> Sequence[Service]:
    if not call.service_name or not call.service_namespace:
        return ()
    return call.holder.cluster.find(Service, call.service_name, call.service_namespace)


def selector_of(service: Service) -> dict[str, str] | None:
    """None if its endpoints come from elsewhere, or if a value is unknown."""
    pairs = {key: value.text for key, value in service.spec["selector"].entries()}
    known = {key: value for key, value in pairs.items() if value is not None}
    return known if known and len(known) == len(pairs) and service.spec["type"].value != "ExternalName" else None


def pods_behind(service: Service) -> list[Pod]:
    """Those of its own unit, if there are any."""
    if (selector := selector_of(service)) is None:
        return []
    pods = [
        pod for pod in pods_beside(service) if all(pod.labels.get(key, "") in (selector[key], None) for key in selector)
    ]
    return [pod for pod in pods if pod.owner.cluster is service.cluster] or pods


def pods_beside(service: Service) -> list[Pod]:
    """The long-running pods that may be in its namespace."""
    workloads = [*service.cluster.all(Controller), *service.cluster.all(BarePod)]
    near = [
        one for one in workloads if not one.namespace or not service.namespace or one.namespace == service.namespace
    ]
    return [pod for workload in near for pod in workload.pods]


def namespace_labels(resource: Resource, name: str) -> tuple[dict[str, str | None], bool]:
    """The labels of a namespace, and whether they are all of them, as they are when the project defines it."""
    found = resource.cluster.find(Namespace, name)
    written = {key: value.text for namespace in found for key, value in namespace.labels.entries()}
    return {**written, NAME_LABEL: name}, bool(found)

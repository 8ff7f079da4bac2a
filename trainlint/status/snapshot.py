"""One look at a cluster. Each type is listed once, when it is first needed, and every look-up is by an index."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from functools import cached_property
from typing import Any

from trainlint.cluster.kubectl import Kubectl
from trainlint.kinds.catalog import view
from trainlint.kinds.pod import Container
from trainlint.kinds.resource import R, Resource
from trainlint.kinds.targets import Targets
from trainlint.launch.daemons import serves_forever
from trainlint.source.field import Field
from trainlint.source.problems import CannotRunError

from .listing import Gap, Lister, Listing
from .objects import (
    CLAIM,
    CLUSTER_QUEUE,
    CLUSTER_SCOPED,
    EVENT,
    LOCAL_QUEUE,
    NAMESPACE,
    NODE,
    POD,
    QUEUE,
    WEBHOOKS,
    ResourceType,
    name_of,
    refers_to,
    type_of,
)

Key = tuple[str | None, str]
"""A namespace and a name."""

_LISTED_TOGETHER = ((EVENT, NODE, CLAIM, QUEUE, LOCAL_QUEUE, CLUSTER_QUEUE), (*WEBHOOKS, NAMESPACE))
_JOB_LABELS = ("job-name", "jobset-name", "ray.io/cluster")


class Snapshot:
    """It is the `ClusterContext` of the live objects, so they have the same views as those of a repo."""

    def __init__(self, kubectl: Kubectl, namespaces: Collection[str]) -> None:
        self.targets = Targets()
        self.default_namespace = None
        self.cache: dict[Hashable, Any] = {}
        self.gaps: dict[tuple[ResourceType, str | None], Gap] = {}
        self._lister, self._namespaces = Lister(kubectl), namespaces
        self._objects: dict[ResourceType, dict[Key, Resource]] = {}
        self._narrowed: dict[ResourceType, Collection[str]] = {}
        self._dependents: dict[tuple[str | None, str | None], list[tuple[Field, Resource]]] = defaultdict(list)
        # Every cluster has pods, so this call also shows whether there is a cluster.
        self._add([POD], self._lister.anywhere([POD], namespaces), namespaces)
        if (gap := self.gap(POD)) and not gap.is_forbidden:
            raise CannotRunError(gap.reason)

    def load(self, types: Iterable[ResourceType], namespaces: Collection[str] = ()) -> None:
        """`namespaces` are where to look if the user may not read them all; by default those of the runs."""
        if new := [type_ for type_ in dict.fromkeys(types) if type_ not in self._objects]:
            namespaces = namespaces or self._namespaces
            self._add(new, self._lister.installed(new, namespaces), namespaces)

    def has_loaded(self, type_: ResourceType) -> bool:
        return type_ in self._objects

    def listed(self, type_: ResourceType) -> dict[Key, Resource]:
        if type_ not in self._objects:
            self.load(next((types for types in _LISTED_TOGETHER if type_ in types), [type_]))
        return self._objects[type_]

    def get(self, type_: ResourceType, name: str, namespace: str | None = None) -> Resource | None:
        return self.listed(type_).get((None if type_ in CLUSTER_SCOPED else namespace, name))

    def gap(self, type_: ResourceType, namespace: str | None = None) -> Gap | None:
        return self.gaps.get((type_, None)) or self.gaps.get((type_, namespace))

    def lacks(self, type_: ResourceType, name: str, namespace: str | None = None) -> bool:
        """Returns whether an object surely does not exist."""
        if self.get(type_, name, namespace) or self.gap(type_, namespace):
            return False
        return self.sees_all(type_) or namespace in self._narrowed[type_]

    def sees_all(self, type_: ResourceType) -> bool:
        """Returns whether a type that is loaded was listed in all namespaces."""
        return type_ not in self._narrowed and self.gap(type_) is None

    def family(self, root: Resource) -> list[Resource]:
        """Returns an object and all that it owns at any depth, among the types that are loaded."""
        found, seen = [root], {root}
        for owner in found:
            for reference, child in self._dependents.get((owner.namespace, name_of(owner)), ()):
                is_its = reference["kind"].value in (owner.kind, None) and refers_to(reference, owner)
                if is_its and child not in seen:
                    seen.add(child)
                    found.append(child)
        return found

    def events(self, resource: Resource) -> list[Field]:
        """Returns the events of an object, the newest first."""
        found = self._events.get((resource.namespace, resource.kind, name_of(resource)), ())
        return [event for event in found if refers_to(event["involvedObject"], resource)]

    def mentioning(self, kind: type[R], word: str) -> Sequence[R]:
        return self.all(kind)

    def all(self, kind: type[R]) -> Sequence[R]:
        found = self.listed(ResourceType(kind.KIND.group, kind.KIND.name)).values() if kind.KIND else ()
        return [resource for resource in found if isinstance(resource, kind)]

    def find(self, kind: type[R], name: str, namespace: str | None = None) -> Sequence[R]:
        if not kind.KIND:
            return ()
        found = self.get(ResourceType(kind.KIND.group, kind.KIND.name), name, namespace)
        return [found] if isinstance(found, kind) else ()

    def runs_forever(self, container: Container) -> bool:
        return serves_forever(container)

    @cached_property
    def _events(self) -> dict[tuple[str | None, str | None, str | None], list[Field]]:
        events = defaultdict(list)
        for event in sorted(self.listed(EVENT).values(), key=_last_seen, reverse=True):
            about = event.field["involvedObject"]
            events[event.namespace, about["kind"].string, about["name"].string].append(event.field)
        return events

    def _add(self, types: Sequence[ResourceType], listing: Listing, namespaces: Collection[str]) -> None:
        self._narrowed |= dict.fromkeys(listing.narrowed, namespaces)
        self._objects |= {type_: {} for type_ in types}
        self.gaps |= {(gap.type, gap.namespace): gap for gap in listing.gaps}
        for item in listing.items:
            resource = view(Field(item), self)
            self._objects[type_of(resource)][resource.namespace, name_of(resource)] = resource
            for reference in _owners(resource):
                self._dependents[resource.namespace, reference["name"].string].append((reference, resource))


def _owners(resource: Resource) -> list[Field]:
    """A pod that has lost its owner, as after `--cascade=orphan`, still has the job's name in a label."""
    references = list(resource.metadata["ownerReferences"])
    if references or type_of(resource) != POD:
        return references
    return [Field({"name": label.value}) for key, label in resource.labels.entries() if key.endswith(_JOB_LABELS)]


def _last_seen(event: Resource) -> str:
    times = (event.field["series"]["lastObservedTime"], event.field["lastTimestamp"], event.field["eventTime"])
    return next((time.string for time in times if time.string), "")

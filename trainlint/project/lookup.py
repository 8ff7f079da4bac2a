"""Finds resources across units. Only the units whose files can hold a kind are rendered for it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, Protocol

from trainlint.kinds.catalog import known_classes
from trainlint.kinds.resource import R, Resource
from trainlint.source.files import shared_folders


class Scope(NamedTuple):
    """Where a unit is deployed. What is not known may be anything."""

    environment: str | None = None
    cluster: str | None = None

    def meets(self, other: "Scope") -> bool:
        if self.environment and other.environment and self.environment != other.environment:
            return False
        if not self.cluster or not other.cluster or self.cluster == other.cluster:
            return True
        return ("://" in self.cluster) != ("://" in other.cluster)  # a name and a URL may mean one cluster


class Holder(Protocol):
    """What a look-up needs of a unit."""

    name: str
    is_further_release: bool

    @property
    def is_loose_chart(self) -> bool: ...

    @property
    def scope(self) -> Scope: ...

    @property
    def resources(self) -> Sequence[Resource]: ...


class Units(Protocol):
    """What a look-up needs of a project."""

    def holding(self, kinds: set[str] | None, word: str = "") -> Sequence[Holder]:
        """Returns the units that may hold one of some kinds, in a file with the word, or all units for None."""

    def mentioning(self, word: str) -> Sequence[Holder]:
        """Returns the units that read a file with this word in it."""

    def render(self, units: Sequence[Any]) -> None:
        """Renders side by side the units that are slow one by one."""


class Lookup:
    def __init__(self, units: Units) -> None:
        self._units = units
        self._holders: dict[tuple[type[Resource], str], dict[object, Holder]] = {}
        self._charts: dict[type[Resource], list[Holder]] = {}
        self._all: dict[tuple[type[Resource], Scope, str], list[Any]] = {}
        self._named: dict[tuple[type[Resource], Scope], dict[str | None, list[Any]]] = {}
        self._found: dict[tuple[type[Resource], Scope, str, str | None], list[Any]] = {}

    def holders(self, kind: type[Resource], word: str = "") -> dict[object, Holder]:
        """Returns the units that may hold a kind, each under itself, which is its resources' `cluster`."""
        if (kind, word) not in self._holders:
            units = self._units.holding(None if kind is Resource else names_of(kind), word)
            # One release of a chart stands for all its values files here. Each still sees its own resources.
            kept = (unit for unit in units if not (unit.is_further_release and _is_found_by_text(unit, kind)))
            self._holders[kind, word] = {unit: unit for unit in kept}
        return self._holders[kind, word]

    def all(self, kind: type[R], scope: Scope, word: str = "") -> Sequence[R]:
        if (kind, scope, word) not in self._all:
            self._all[kind, scope, word] = self._in(self.holders(kind, word).values(), kind, scope)
        return self._all[kind, scope, word]

    def find(self, kind: type[R], name: str, namespace: str | None, unit: Holder) -> Sequence[R]:
        """Returns each object once, though several overlays deploy it. Of those that differ, the nearest win."""
        key = kind, unit.scope, name, namespace
        if key not in self._found:
            named = [*self._by_name(kind, unit.scope).get(name, ()), *self._in_loose_charts(kind, unit.scope, name)]
            self._found[key] = _distinct([resource for resource in named if may_be_in(resource, namespace)])
        found = self._found[key]
        if len(found) < 2:
            return found
        shared = [shared_folders(unit.name, self.holders(kind)[resource.cluster].name) for resource in found]
        most = max(shared)
        return [resource for resource, count in zip(found, shared, strict=True) if count == most]

    def _by_name(self, kind: type[R], scope: Scope) -> dict[str | None, list[R]]:
        if (kind, scope) not in self._named:
            units = (unit for unit in self.holders(kind).values() if not _is_found_by_text(unit, kind))
            self._named[kind, scope] = by_name(self._in(units, kind, scope))
        return self._named[kind, scope]

    def _in_loose_charts(self, kind: type[R], scope: Scope, name: str) -> list[R]:
        """Only a chart that has the name in its files is rendered, or each job would wait for all other charts."""
        if kind not in self._charts:
            self._charts[kind] = [unit for unit in self.holders(kind).values() if _is_found_by_text(unit, kind)]
        mentioning = set(self._units.mentioning(name)) if self._charts[kind] else set()
        resources = self._in((unit for unit in self._charts[kind] if unit in mentioning), kind, scope)
        return [resource for resource in resources if resource.name == name]

    def _in(self, units: Iterable[Holder], kind: type[R], scope: Scope) -> list[R]:
        units = [unit for unit in units if unit.scope.meets(scope)]
        self._units.render(units)
        return [resource for unit in units for resource in unit.resources if isinstance(resource, kind)]


def _is_found_by_text(unit: Holder, kind: type[Resource]) -> bool:
    """Nearly every chart has a Service or a ConfigMap, and few have a queue or a runtime."""
    return unit.is_loose_chart and kind.KIND is not None and kind.KIND.component == "kubernetes"


def by_name(resources: Sequence[R]) -> dict[str | None, list[R]]:
    index: dict[str | None, list[R]] = {}
    for resource in resources:
        index.setdefault(resource.name, []).append(resource)
    return index


def may_be_in(resource: Resource, namespace: str | None) -> bool:
    return namespace is None or resource.namespace in (None, namespace)


def names_of(kind: type[Resource]) -> set[str]:
    classes = _with_subclasses(kind) if kind.KIND else (found for found in known_classes() if issubclass(found, kind))
    return {found.KIND.name for found in classes if found.KIND}


def _with_subclasses(kind: type[Resource]) -> Iterator[type[Resource]]:
    yield kind
    for subclass in kind.__subclasses__():
        yield from _with_subclasses(subclass)


def _distinct(resources: list[R]) -> list[R]:
    groups: dict[tuple[str, int, str | None], list[R]] = {}
    for resource in resources:
        origin = resource.field.origin
        group = groups.setdefault((origin.source.name, origin.start, resource.namespace), [])
        if all(_body(resource) != _body(other) for other in group):
            group.append(resource)
    return [resource for group in groups.values() for resource in group]


def _body(resource: Resource) -> dict[str, Any]:
    return {key: value for key, value in resource.field.value.items() if key != "metadata"}

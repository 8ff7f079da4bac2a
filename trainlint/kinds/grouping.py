"""Look-ups by something other than a name, such as the queues under a parent."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from .resource import R, Surroundings

_MOST_KEPT = 64
_indexes: dict[tuple[int, object], tuple[object, Any]] = {}


def grouped(
    cluster: Surroundings, kind: type[R], keys: Callable[[R], Iterable[str | None]]
) -> Mapping[str | None, Sequence[R]]:
    """The resources of a kind under each of their keys. It is built once for each `keys`, so pass no lambda."""
    resources = cluster.all(kind)
    identity = id(resources), keys
    if identity not in _indexes:
        groups: dict[str | None, list[R]] = {}
        for resource in resources:
            for key in keys(resource):
                groups.setdefault(key, []).append(resource)
        if len(_indexes) >= _MOST_KEPT:
            _indexes.clear()
        _indexes[identity] = resources, groups  # holding the list keeps its id from being used again
    index: Mapping[str | None, Sequence[R]] = _indexes[identity][1]
    return index

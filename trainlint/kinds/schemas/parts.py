"""The schema of a kind of which only some parts are known, such as its pod templates."""

from collections.abc import Sequence
from functools import lru_cache

from trainlint.source.field import FieldPath
from trainlint.util.suggest import misspelt
from trainlint.validation import Constraints, SchemaError

from ..resource import Resource
from ..targets import Version
from ..unknown import ShapedWorkload, TypedPart
from ..unknown.shapes import is_template_spec, pod_specs_in
from . import kubernetes
from .kind import KindSchema
from .shapes import METADATA, reference

_INLINED = ("localObjectReference", "volumeSource")
"""Go's types hold these inline. A controller that reads through protobuf takes them as keys."""


def known_parts(resource: Resource) -> Sequence[TypedPart]:
    """Returns the parts that have Kubernetes' own types in an unknown kind, or in an API version that is not served."""
    if isinstance(resource, ShapedWorkload):
        return resource.typed_parts
    specs = pod_specs_in(resource.field) if resource.is_workload and not resource.is_served else ()
    return [TypedPart(spec, "core.v1.PodSpec", True) for spec in specs if is_template_spec(spec)]


def errors_in_parts(workload: Resource, parts: Sequence[TypedPart]) -> tuple[KindSchema, list[SchemaError]]:
    top = len(workload.field.path)
    places = frozenset((_without_indexes(part.field.path[top:]), part.type) for part in parts)
    schema = _schema(places, workload.targets["kubernetes"])
    return schema, [error for error in schema.errors(workload.field) if _is_sure(error, parts)]


def _without_indexes(path: FieldPath) -> FieldPath:
    return tuple(0 if isinstance(key, int) else key for key in path)


@lru_cache(maxsize=64)
def _schema(places: frozenset[tuple[FieldPath, str]], release: Version) -> KindSchema:
    """Returns a schema that allows anything, but for a type at each of some paths."""
    root: Constraints = {}
    for path, type in places:
        node = root
        for key in path:
            if isinstance(key, int):
                node = node.setdefault("items", {})
            else:
                node = node.setdefault("properties", {}).setdefault(key, {})
        node.update(reference(type))

    def define(name: str) -> Constraints:
        return kubernetes.definition("meta.v1.ObjectMeta" if name == METADATA else name, release, False)

    return KindSchema(root, define, f"Kubernetes {release}", is_crd=False)


def _is_sure(error: SchemaError, parts: Sequence[TypedPart]) -> bool:
    """A kind may add keys at the top of a part, and its controller may fill in what is missing."""
    path = error.field.path
    part = next((part for part in parts if path[: len(part.field.path)] == part.field.path), None)
    if part is None or error.kind == "missing" or error.field.key in _INLINED:
        return False
    if error.kind != "unknown":
        return part.is_exact
    key, meant = str(error.field.key), error.suggestion or ""
    if not part.is_exact and key.removesuffix("s") == meant.removesuffix("s"):  # as a MiniCluster's `commands`
        return False
    is_typo = misspelt(key, [meant]) is not None
    return is_typo or (part.is_exact and len(path) > len(part.field.path) + 1)

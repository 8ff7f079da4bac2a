"""Where the schema of a kind comes from: Kubernetes, one of our components, or a CRD in the project."""

from functools import cache

from trainlint.util.cache import cached_on_owner
from trainlint.validation import Constraints

from ..kubernetes import CustomResourceDefinition
from ..resource import Resource
from ..targets import KNOWN, Version
from . import kubernetes
from .kind import KindSchema
from .notation import Notation
from .openapi import translate
from .shapes import METADATA, reference

_NEWEST = Version(*KNOWN["kubernetes"].last)


def _core_type(name: str, release: Version, in_crd: bool) -> Constraints:
    if name == METADATA:
        return kubernetes.definition("meta.v1.ObjectMeta", release, False)
    return kubernetes.definition(name, release, in_crd)


@cache
def built_in_schema(api_version: str, kind: str, release: Version) -> KindSchema | None:
    if (name := kubernetes.type_of(api_version, kind, release)) is None:
        return None
    root = _core_type(name, release, False)
    return KindSchema(root, lambda name: _core_type(name, release, False), f"Kubernetes {release}", is_crd=False)


@cache
def component_schema(component: str, version: str, kind: str, release: Version) -> KindSchema | None:
    notation = Notation(component, release, version)
    if (root := notation.kind(kind)) is None:
        return None
    is_crd, core = component != "katib", notation.built_on("kubernetes")

    def define(name: str) -> Constraints:
        return notation.type(name) if "/" in name else _core_type(name, core, is_crd)

    return KindSchema(root, define, f"{component} {release}", is_crd)


def definitions_of(resource: Resource) -> list[CustomResourceDefinition]:
    """Returns the project's CRDs for a resource's kind."""
    if "." not in resource.group:
        return []
    return [
        crd
        for crd in resource.cluster.mentioning(CustomResourceDefinition, resource.group)
        if crd.spec["group"].value == resource.group and crd.spec["names"]["kind"].value == resource.kind
    ]


def served_versions(crd: CustomResourceDefinition) -> list[str]:
    versions = [entry["name"] for entry in crd.spec["versions"] if entry["served"].value is not False]
    return [name for version in (*versions, crd.spec["version"]) if (name := version.string)]


@cached_on_owner
def crd_schema(crd: CustomResourceDefinition, version: str) -> KindSchema | None:
    entry = crd.spec["versions"].named(version)
    if not entry or not (written := entry["schema"]["openAPIV3Schema"]).is_map or crd.version != "v1":
        return None
    root = translate(written.value, in_crd=True)
    root["properties"] = root.get("properties", {}) | {"metadata": reference(METADATA)}
    schema = KindSchema(root, lambda name: _core_type(name, _NEWEST, False), "the project's CRD", is_crd=True)
    try:
        return schema if schema.compiled else None
    except (ValueError, KeyError):  # the server would reject it too, or its patterns are past the limit
        return None

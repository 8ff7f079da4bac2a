"""Finds the schema of each kind by release, and validates a resource against it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from trainlint.util.cache import cached_on_owner
from trainlint.validation import SchemaError

from ..resource import Resource
from ..targets import Version, releases_of
from .kind import KindSchema
from .kubernetes import GROUPS
from .parts import errors_in_parts, known_parts
from .sources import built_in_schema, component_schema, crd_schema, definitions_of


class Validation(NamedTuple):
    schema: KindSchema | None
    errors: Sequence[SchemaError] = ()


def schema_at(resource: Resource, release: Version) -> KindSchema | None:
    """Returns our schema of the resource's kind in one release of its component, if that serves it."""
    if resource.component == "kubernetes":
        return built_in_schema(resource.api_version, resource.kind, release) if resource.group in GROUPS else None
    serving = resource.KIND.served.get(resource.version) if resource.KIND else None
    if serving and serving.holds(release):
        return component_schema(resource.component, resource.version, resource.kind, release)
    return None


def target_schema(resource: Resource) -> KindSchema | None:
    """Returns our schema of the resource's kind in the target release."""
    schema = schema_at(resource, resource.release)
    if schema or resource.component != "kubernetes" or "kubernetes" in resource.targets:
        return schema
    may_be_retired = "alpha" in resource.version or "beta" in resource.version
    older = reversed(releases_of("kubernetes")) if may_be_retired else ()
    return next(filter(None, (schema_at(resource, release) for release in older)), None)


def is_encrypted(resource: Resource) -> bool:
    return "sops" in resource.field.value


@cached_on_owner
def validate(resource: Resource) -> Validation:
    """The project's own CRD has the last word, but is looked for only if our schema rejects the resource."""
    if not resource.field["apiVersion"] or is_encrypted(resource):  # the first is checked with its owner
        return Validation(None)
    ours = target_schema(resource)
    result = Validation(ours, ours.errors(resource.field) if ours else ())
    if ours and not (result.errors and ours.is_crd):
        return result
    best = min(_by_project_crds(resource), key=lambda result: len(result.errors), default=result)
    if not best.errors and (parts := known_parts(resource)):  # a CRD may leave pods open
        schema, errors = errors_in_parts(resource, parts)
        top = len(resource.field.path)
        errors = [error for error in errors if not (best.schema and best.schema.at(error.field.path[top:]))]
        return Validation(schema, errors) if errors else best
    return result if ours and len(best.errors) == len(result.errors) else best


def _by_project_crds(resource: Resource) -> Iterator[Validation]:
    """Stops at the first CRD that accepts the resource: a project may hold many copies of a large one."""
    for schema in filter(None, (crd_schema(crd, resource.version) for crd in definitions_of(resource))):
        errors = schema.errors(resource.field)
        yield Validation(schema, errors)
        if not errors:
            return


def has_schema(resource: Resource) -> bool:
    return validate(resource).schema is not None

"""A resource against the schema of its kind."""

from collections.abc import Iterator

from trainlint.kinds.resource import Resource
from trainlint.kinds.schemas import mistakes_in
from trainlint.lint import Finding, Label, Severity, rule


@rule(id="unknown-field", severity=Severity.ERROR, summary="Field that the kind does not have")
def unknown_field(resource: Resource) -> Iterator[Finding]:
    """The API server refuses the resource.

    Source: kubernetes/kubernetes api/openapi-spec/swagger.json

    Example:
        - {apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: "a:1", arg: []}]}}
        + {apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: "a:1"}]}}
    """
    yield from (Finding(one.message, Label(one.field)) for one in mistakes_in(resource) if one.kind == "unknown")


@rule(id="wrong-type", severity=Severity.ERROR, summary="Value of the wrong type")
def wrong_type(resource: Resource) -> Iterator[Finding]:
    """The API server refuses the resource.

    Source: kubernetes/kubernetes api/openapi-spec/swagger.json

    Example:
        - {apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: "a:1", args: [1]}]}}
        + {apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: "a:1"}]}}
    """
    yield from (Finding(one.message, Label(one.field)) for one in mistakes_in(resource) if one.kind == "type")


@rule(id="missing-field", severity=Severity.ERROR, summary="Required field is missing")
def missing_field(resource: Resource) -> Iterator[Finding]:
    """The API server refuses the resource.

    Source: kubernetes/kubernetes api/openapi-spec/swagger.json

    Example:
        - {apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{image: "a:1"}]}}
        + {apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: "a:1"}]}}
    """
    yield from (Finding(one.message, Label(one.field)) for one in mistakes_in(resource) if one.kind == "missing")


@rule(id="invalid-value", severity=Severity.ERROR, summary="Value that the schema does not allow")
def invalid_value(resource: Resource) -> Iterator[Finding]:
    """The API server refuses the resource.

    Source: kubernetes/kubernetes api/openapi-spec/swagger.json

    Example:
        - {apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: "a:1", resources: {limits: {memory: 1GB}}}]}}
        + {apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: "a:1"}]}}
    """
    yield from (Finding(one.message, Label(one.field)) for one in mistakes_in(resource) if one.kind == "value")


@rule(id="unserved-api", severity=Severity.ERROR, summary="Kind or API version that the cluster lacks")
def unserved_api(resource: Resource) -> Iterator[Finding]:
    """The API server refuses the resource.

    Source: kubernetes/kubernetes api/openapi-spec/swagger.json

    Example:
        - {apiVersion: v2, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: "a:1"}]}}
        + {apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: "a:1"}]}}
    """
    if not resource.is_served:
        message = f"{resource.component} {resource.release} has no {resource.kind} in {resource.api_version}"
        yield Finding(message, Label(resource.field["apiVersion"]))

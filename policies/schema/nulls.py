"""Keys without a value, which only some ways of applying drop."""

from collections.abc import Iterator

from trainlint.kinds.pod import Workload
from trainlint.kinds.resource import Resource
from trainlint.kinds.schemas import target_schema
from trainlint.lint import Finding, Fix, Label, Remove, Severity
from trainlint.lint.premises.units import is_applied_on_server
from trainlint.policies.topics import SCHEMA
from trainlint.project.unit import Unit
from trainlint.source.field import Field

_DEFAULTED_IN_A_POD = ("name", "protocol", "service")


@SCHEMA.rule(
    id="null-in-server-side-apply",
    severity=Severity.WARNING,
    summary="Server-side apply rejects a key with no value",
    when=is_applied_on_server,
)
def null_in_server_side_apply(resource: Resource, unit: Unit) -> Iterator[Finding]:
    """A key with nothing after it is null, as when a chart writes `env:` above an empty loop. `kubectl apply` and
    `create` drop it. A server-side apply keeps it, and a custom resource's schema rejects it unless the field has a
    default. Flux always applies that way, its own resources too, and Argo CD with `ServerSideApply=true`.

    Source: https://github.com/ray-project/kuberay/issues/2239; tried with kube-apiserver 1.34

    Example:
          # file: app.yaml
          # base: application
          metadata: {annotations: {argocd.argoproj.io/compare-options: ServerSideDiff=true}}
          spec:
            syncPolicy: {syncOptions: [ServerSideApply=true]}
          # file: jobs/cluster.yaml
          # base: ray-cluster at spec.headGroupSpec.template.spec.containers[0]
        - env:
        + env: []
    """
    deliverer = unit.deliverer
    if resource.owner or not (deliverer.applies_on_server(resource) if deliverer else resource.component == "flux"):
        return
    schema = target_schema(resource)
    if not schema or not schema.is_crd:
        return
    tool = deliverer.tool if deliverer else "Flux"
    templates = [pod.field.path for pod in resource.pods] if isinstance(resource, Workload) else []
    for field in _nulls(resource.spec):
        wanted = (schema.at(field.path) or {}).get("type")
        is_in_a_pod = any(field.path[: len(path)] == path for path in templates)
        is_in_a_map = field.key not in (schema.at(field.path[:-1]) or {}).get("properties", ())
        is_plain = is_in_a_map or (is_in_a_pod and field.key not in _DEFAULTED_IN_A_POD)
        has_no_default = is_plain or wanted in ("array", "object")
        if wanted and has_no_default and "plugins" not in field.path:  # null-volcano-plugin has those
            yield Finding(
                f"{field.key} is null, so the server-side apply of {tool} is rejected",
                Label(field, "leave it out, or give it a value", on_key=True),
                fix=Fix("remove it", [Remove(field)]),
            )


def _nulls(holder: Field) -> Iterator[Field]:
    for _, field in holder.entries():
        yield from _nulls(field) if field else [field]
    for item in holder:
        yield from _nulls(item)

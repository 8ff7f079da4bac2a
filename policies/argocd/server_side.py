"""Defaults that Argo CD takes for drift under a server-side apply."""

from collections.abc import Iterator

from trainlint.kinds.argocd import Application
from trainlint.kinds.argocd.differences import Drift
from trainlint.kinds.argocd.sync import COMPARE_OPTIONS, SERVER_SIDE_APPLY, SERVER_SIDE_DIFF, SYNC_OPTIONS, sync_options
from trainlint.kinds.resource import Resource
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.units import delivers_list_defaults
from trainlint.policies.topics import ARGOCD
from trainlint.project.unit import Unit

from ._lookups import application_of, is_ignored, is_set_out_of_sight


@ARGOCD.rule(
    id="server-side-apply-drifts",
    severity=Severity.WARNING,
    summary="ServerSideApply leaves this resource OutOfSync",
    when=delivers_list_defaults,
)
def server_side_apply_drifts(resource: Resource, unit: Unit) -> Iterator[Finding]:
    """With `ServerSideApply=true` Argo CD predicts the apply itself, and compares a list without keys as a whole. The
    cluster fills defaults into Ray's `workerGroupSpecs` and an Experiment's `parameters`, so these differ from Git
    after each sync. With `ServerSideDiff=true` the API server makes the prediction.

    This is silent where the project holds the setting `controller.diff.server.side`.

    Source: argoproj/argo-cd controller/state.go and gitops-engine/pkg/diff/diff.go@v3.5.1

    Example:
          # file: app.yaml
          # base: application
        + metadata: {annotations: {argocd.argoproj.io/compare-options: ServerSideDiff=true}}
          spec:
            syncPolicy: {syncOptions: [ServerSideApply=true]}
          # file: jobs/cluster.yaml
          # base: ray-cluster
    """
    default = None if resource.owner else resource.default_in_atomic_list
    application = application_of(unit) if default is not None else None
    if default is None or not application or not _predicts_apply(application, resource, unit):
        return
    if not is_ignored(Drift(default), resource, application):
        is_own = SERVER_SIDE_APPLY in sync_options(resource)
        option = resource.annotations[SYNC_OPTIONS] if is_own else application.spec["syncPolicy"]["syncOptions"]
        yield Finding(
            f"the cluster fills in {default.key}, so with {SERVER_SIDE_APPLY} the {resource.kind} stays OutOfSync",
            Label(option, f"annotate the Application with {COMPARE_OPTIONS}: {SERVER_SIDE_DIFF}"),
            [Label(default, "gets a default")],
        )


def _predicts_apply(application: Application, resource: Resource, unit: Unit) -> bool:
    if not unit.deliverer or unit.deliverer.hook(resource) or application.diffs_on_server:
        return False
    is_on = unit.deliverer.applies_on_server(resource)
    return is_on and not is_set_out_of_sight("controller.diff.server.side", resource)

"""The place of a Kubeflow Profile among the sync waves."""

from collections.abc import Iterator

from trainlint.kinds.argocd.sync import SYNC_WAVE, hook_of
from trainlint.kinds.install_order import argo_step
from trainlint.kinds.kubeflow.profile import Profile
from trainlint.kinds.kubernetes import Namespace
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.units import is_delivered
from trainlint.policies.topics import ARGOCD
from trainlint.project.unit import Unit

from ._lookups import application_of


@ARGOCD.rule(
    id="namespace-synced-late",
    severity=Severity.WARNING,
    summary="Resource comes before the Profile that makes its namespace",
    when=is_delivered,
)
def namespace_synced_late(profile: Profile, unit: Unit) -> Iterator[Finding]:
    """Argo CD moves a Namespace ahead of what is in it, whatever their waves. It does not know that a Profile makes
    one, so on a new cluster an earlier wave or hook in that namespace fails, and the Profile is never reached.

    Source: argoproj/argo-cd gitops-engine/pkg/sync/sync_tasks.go@v3.5.1

    Example:
          # file: app.yaml
          # base: application
          # file: jobs/job.yaml
          apiVersion: kubeflow.org/v1
          kind: Profile
          metadata:
            name: ml
        +   annotations: {argocd.argoproj.io/sync-wave: "-2"}
          spec: {owner: {kind: User, name: lead@example.com}}
          ---
          # base: config-map
          metadata: {name: settings, namespace: ml, annotations: {argocd.argoproj.io/sync-wave: "-1"}}
    """
    application, own_step = application_of(unit), argo_step(profile)
    if not application or not own_step or not profile.name or unit.find(Namespace, profile.name):
        return
    creates_it = any(option.value == "CreateNamespace=true" for option in application.spec["syncPolicy"]["syncOptions"])
    if creates_it and application.spec["destination"]["namespace"].text in (profile.name, None):
        return
    for resource in unit.resources:
        step = argo_step(resource) if resource.namespace == profile.name else None
        if step and step < own_step:
            own_wave = profile.annotations[SYNC_WAVE]
            yield Finding(
                f"the {resource.kind} {resource.name} comes before the Profile that makes its namespace, "
                "so the first sync never gets further",
                Label(hook_of(resource) or resource.annotations[SYNC_WAVE] or own_wave, "the Profile must come first"),
                [Label(profile.metadata["name"], "makes the namespace")],
            )
            return

"""What a kustomization's settings make of the charts under its `helmCharts`."""

from collections.abc import Iterator

from trainlint.kinds.argocd.features import NAMESPACE_SKIPS_CHARTS
from trainlint.kinds.pod import Workload
from trainlint.kinds.references import references_of
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.units import has_chart_values
from trainlint.policies.topics import KUSTOMIZE
from trainlint.project.delivery.argocd.application import application_of
from trainlint.project.unit import Unit


@KUSTOMIZE.rule(
    id="namespace-skips-chart",
    severity=Severity.WARNING,
    summary="Kustomization's namespace does not reach a chart",
    when=has_chart_values,
)
def namespace_skips_chart(workload: Workload, unit: Unit) -> Iterator[Finding]:
    """From kustomize 5.8, which Argo CD has from 3.3, `namespace` only becomes the `.Release.Namespace` of a chart
    under `helmCharts`. A template that writes no namespace gets none. The job then lands wherever it is applied, and
    its references miss the hash or prefix of the ConfigMaps and Secrets that did get the namespace.

    Source: kubernetes-sigs/kustomize api/internal/builtins/NamespaceTransformer.go@kustomize/v5.8.1

    Example:
          # file: kustomization.yaml
          namespace: ml
          helmCharts: [{name: bert, releaseName: bert}]
          # file: charts/bert/Chart.yaml
          {apiVersion: v2, name: bert, version: 1.0.0}
          # file: charts/bert/templates/job.yaml
          # base: batch-job
        - metadata: {name: bert}
        + metadata: {name: bert, namespace: "{{ .Release.Namespace }}"}
    """
    own, application = unit.trace.object_of(workload.field), application_of(unit)
    if not own or not own.lacks_chart_namespace or not own.namespace:
        return
    if application and not application.has(NAMESPACE_SKIPS_CHARTS):
        return
    renamed = {obj.id.name: obj for obj in unit.trace.objects if obj.ids[0].name != obj.id.name}
    names = (reference.field.value for reference in references_of(workload) if not reference.to.cluster_scoped)
    lost = next((renamed[name] for name in names if name in renamed and not renamed[name].lacks_chart_namespace), None)
    if lost:
        effect = f"it keeps the old name of the {lost.id.gvk.kind} {lost.ids[0].name}, and its pods never start"
    elif application and application.spec["destination"]["namespace"].text in (own.namespace, None):
        return
    else:
        effect = f"it may not land in {own.namespace}"
    yield Finding(
        f"from kustomize 5.8 this {workload.kind} of a chart gets no namespace, so {effect}",
        Label(workload.metadata["name"], "add namespace: {{ .Release.Namespace }}"),
        [Label(workload.metadata["namespace"], "skips charts")],
    )

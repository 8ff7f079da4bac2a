"""What stopped a file from being read or rendered."""

from collections.abc import Iterator

from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.units import has_problems
from trainlint.policies.topics import INPUTS
from trainlint.project.unit import Unit


def _problems(unit: Unit, *codes: str, severity: Severity | None = None) -> Iterator[Finding]:
    for problem in unit.output.problems:
        if problem.code in codes:
            yield Finding(problem.message, Label(problem.span, problem.hint), severity=severity)


@INPUTS.rule(id="invalid-yaml", severity=Severity.ERROR, summary="Manifest does not parse", when=has_problems)
def invalid_yaml(unit: Unit) -> Iterator[Finding]:
    """kubectl, kustomize and Argo CD reject the whole file, so nothing in it is deployed or checked.

    Besides broken syntax they reject an alias to itself or to another document, `.inf` and `.nan`, a value that is
    not what its tag says, and UTF-16 with no byte order mark. kustomize also rejects a key that is not a string, such
    as an unquoted port number.

    A template for another tool is named as unchecked instead, unless an Application deploys it as it is.

    Source: kubernetes-sigs/yaml yaml.go; run with kubectl 1.34 and kustomize 5.8

    Example:
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: notes}
          data:
        -   motto: first rule: never retrain
        +   motto: "first rule: never retrain"
    """
    return _problems(unit, "invalid-yaml", "unfilled-template")


@INPUTS.rule(id="invalid-manifest", severity=Severity.ERROR, summary="Document is not a resource", when=has_problems)
def invalid_manifest(unit: Unit) -> Iterator[Finding]:
    """Each document of a manifest must be a map with `apiVersion` and `kind`, or it cannot be applied.

    A `---` in the middle of a resource leaves a part with neither. Several resources go in documents of their own,
    or under the `items` of a `kind: List`, never in a bare list.

    Source: run with kubectl 1.34 and kustomize 5.8

    Example:
        - apiversion: v1
        + apiVersion: v1
          kind: ConfigMap
          metadata: {name: notes}
    """
    return _problems(unit, "invalid-manifest")


@INPUTS.rule(id="duplicate-key", severity=Severity.ERROR, summary="Key is written twice", when=has_problems)
def duplicate_key(unit: Unit) -> Iterator[Finding]:
    """kubectl silently keeps the last of two equal keys, even with strict validation; kustomize rejects the file.

    So a second `env` drops every variable of the first, and of two resources with no `---` between them only the
    second is applied. Where nothing is lost it is advice, or a warning under Flux, which passes charts through
    kustomize. A key above a `<<` that also has it is a warning: kubectl takes the merged value, where other readers
    take the key's own.

    Source: run with kubectl 1.34 and kustomize 5.8

    Example:
          # base: config-map
          data:
            EPOCHS: "40"
        - data:
            BATCH: "256"
    """
    yield from _problems(unit, "duplicate-key")
    yield from _problems(unit, "merged-over", severity=Severity.WARNING)
    is_under_flux = unit.deliverer is not None and unit.deliverer.resource.component == "flux"
    yield from _problems(unit, "repeated-key", severity=Severity.WARNING if is_under_flux else Severity.INFO)


@INPUTS.rule(id="unreadable-file", severity=Severity.ERROR, summary="File cannot be read", when=has_problems)
def unreadable_file(unit: Unit) -> Iterator[Finding]:
    """A manifest is a link that loops or leads nowhere, is not a regular file, or may not be read.

    Source: the operating system's own error

    Example:
        - # file: latest.yaml -> runs/may.yaml
        + # file: latest.yaml -> runs/june.yaml
          # file: runs/june.yaml
          # base: config-map
    """
    return _problems(unit, "unreadable-file")


@INPUTS.rule(id="input-too-large", severity=Severity.ERROR, summary="Input is past a limit", when=has_problems)
def input_too_large(unit: Unit) -> Iterator[Finding]:
    """A file may have 64 MiB and 200 levels, five million lines, and two million keys, values and brackets.

    Its aliases may add 250,000 values. The limits lie far above real manifests, and keep a check quick whatever it
    is given. Split the file, or list it under `exclude` if it is data.

    Source: trainlint's own limits

    Example:
          apiVersion: example.com/v1
          kind: Laughs
          metadata: {name: many}
          spec:
            a: &a [ha, ha, ha, ha, ha, ha, ha, ha, ha, ha, ha, ha, ha, ha]
            b: &b [*a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a]
        -   c: &c [*b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b]
        -   d: &d [*c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c]
        -   e: &e [*d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d]
    """
    return _problems(unit, "input-too-large")


@INPUTS.rule(id="helm-failure", severity=Severity.ERROR, summary="Chart does not render", when=has_problems)
def helm_failure(unit: Unit) -> Iterator[Finding]:
    """`helm template` fails, so the chart cannot be installed or synced.

    Where nothing states its values, a chart that asks for more is named as unchecked instead. One that cannot use a
    value that it has, whose YAML a blank value breaks, that calls a helper which it lacks, or whose `if` looks into a
    section that its defaults lack, gets a warning.

    Source: the output of `helm template`

    Example:
          # file: app.yaml
          apiVersion: argoproj.io/v1alpha1
          kind: Application
          metadata: {name: bert, namespace: argocd}
          spec:
            project: default
            source:
              repoURL: https://git.example.com/ml/training.git
              path: chart
        -     helm: {valueFiles: [production.yaml]}
        +     helm: {valueFiles: [prod.yaml]}
            destination: {server: "https://kubernetes.default.svc", namespace: ml}
          # file: chart/Chart.yaml
          {apiVersion: v2, name: bert, version: 1.0.0}
          # file: chart/prod.yaml
          nodes: 8
    """
    yield from _problems(unit, "helm-failure")
    yield from _problems(unit, "fails-as-it-is", severity=Severity.WARNING)

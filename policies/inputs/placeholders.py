"""Placeholders that nothing will fill in."""

from collections.abc import Iterator

from trainlint.kinds.argocd import ApplicationSet
from trainlint.kinds.resource import Resource
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.units import is_delivered
from trainlint.policies.topics import INPUTS
from trainlint.project.unit import Unit
from trainlint.source.field import Field
from trainlint.source.placeholders import first_placeholder, has_placeholder

_FILLED_ON_THE_CLUSTER = ("argoproj.io", "tekton.dev", "kyverno.io", "fluxcd.io", "openshift.io", "external-secrets.io")


@INPUTS.rule(
    id="unfilled-placeholder", severity=Severity.WARNING, summary="Placeholder that nothing fills in", when=is_delivered
)
def unfilled_placeholder(unit: Unit) -> Iterator[Finding]:
    """Argo CD applies manifests as they are in Git, so `${TAG}`, `{{ x }}` or `<your-image>` reaches the cluster.

    An image like that cannot be pulled, and a name like that is rejected. Only a config management plugin would fill
    it in; one that Argo CD picks by discovery cannot be seen from the repo, hence a warning.

    Source: argoproj/argo-cd reposerver/repository/repository.go

    Example:
          # file: apps/notes.yaml
          apiVersion: argoproj.io/v1alpha1
          kind: Application
          metadata: {name: notes, namespace: argocd}
          spec:
            project: default
            source: {repoURL: "https://git.example.com/ml/training.git", path: notes}
            destination: {server: "https://kubernetes.default.svc", namespace: ml}
          # file: notes/notes.yaml
          # base: config-map
          metadata:
        -   name: notes-${TEAM}
        +   name: notes-vision
    """
    if not unit.is_final or unit.deliverer is None:
        return
    for resource in unit.resources:
        for field in _images_and_names(resource):
            placeholder = first_placeholder(field.string or "")
            if placeholder and not placeholder.startswith("${trial"):
                outcome = "the image cannot be pulled" if field.key == "image" else "it is not a valid name"
                yield Finding(
                    f"nothing fills in {placeholder}, so {outcome}: {unit.deliverer.tool} deploys this as it is",
                    Label(field, "write the real value"),
                    [Label(unit.deliverer.resource.metadata["name"], "this deploys it, with no plugin")],
                )


def _images_and_names(resource: Resource) -> Iterator[Field]:
    if resource.group != "rbac.authorization.k8s.io":  # where a name may hold anything
        yield resource.metadata["name"]
    yield resource.metadata["namespace"]
    is_known = resource.kind != "CustomResourceDefinition" and (resource.KIND or "." not in resource.group)
    if is_known and not resource.group.endswith(_FILLED_ON_THE_CLUSTER):
        yield from (field for field in resource.spec.strings(has_placeholder) if field.key == "image")


@INPUTS.rule(id="unquoted-template-tag", severity=Severity.ERROR, summary="ApplicationSet tag is not quoted")
def unquoted_template_tag(owner: ApplicationSet) -> Iterator[Finding]:
    """An ApplicationSet is read as YAML before its tags are filled in, and YAML reads `{{ x }}` as a map in a key.

    kubectl and kustomize reject the file.

    Source: run with kubectl 1.34 and kustomize 5.8

    Example:
          apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: teams, namespace: argocd}
          spec:
            generators: [{list: {elements: [{team: vision}]}}]
            template:
              metadata:
        -       name: {{team}}
        +       name: "{{team}}"
              spec:
                project: default
                source: {repoURL: "https://git.example.com/ml/other.git", path: jobs}
                destination: {server: "https://kubernetes.default.svc", namespace: ml}
    """
    for field in owner.spec["template"].strings(has_placeholder):
        if field.origin.written.startswith("{{") and ".Values" not in field.origin.source.text:
            yield Finding(
                f"kubectl rejects this file, as YAML reads {field.value} as a map",
                Label(field, "quote it"),
            )

"""Kinds and API versions that the cluster does not serve."""

import re
from collections.abc import Iterable, Iterator

from trainlint.kinds.catalog import class_for, known_classes
from trainlint.kinds.resource import Kind, Resource
from trainlint.kinds.schemas import has_schema, is_encrypted, target_schema
from trainlint.kinds.schemas.kubernetes import GROUPS, served_kinds
from trainlint.kinds.schemas.sources import built_in_schema, definitions_of, served_versions
from trainlint.kinds.targets import KNOWN, Version
from trainlint.lint import Finding, Fix, Label, Move, SetValue, Severity
from trainlint.policies.topics import SCHEMA
from trainlint.project.elsewhere import unrendered_files
from trainlint.project.unit import unit_of
from trainlint.render.output import Unchecked
from trainlint.util.suggest import nearest
from trainlint.util.text import join_words

from ._messages import rejection

_LEGACY_GROUPS = ("xgboostjob.kubeflow.org",)
_FORERUNNERS = {"scheduling.incubator.k8s.io": "volcano", "scheduling.sigs.dev": "volcano", "cluster.ray.io": "kuberay"}
"""The groups of other controllers, which count as a mistake where the targets name their successor."""
_NICKNAMES = {("batch.volcano.sh", name): "Job" for name in ("volcanojob", "vcjob")}
_VOLCANO = "batch.volcano.sh/v1alpha1"
_GONE = {"PodSecurityPolicy": "1.25"}


@SCHEMA.rule(
    id="unserved-api",
    severity=Severity.ERROR,
    summary="Kind or API version that the cluster lacks",
    silences=("*",),
    spares_pods=True,
)
def unserved_api(resource: Resource) -> Iterator[Finding | Unchecked]:
    """The target does not serve this kind in this API version, so the apply fails with "no matches for kind".

    The kind is too new or was removed, the API version is a legacy one, or one of them is misspelt. The separate
    Kubeflow operators of old had `cleanPodPolicy` and the limits directly under `spec`; the fix moves them under
    `runPolicy`. Their v1alpha1 had another shape and gets no fix. A CRD in the project counts as serving its versions.
    A job's pod templates are checked all the same, as they read alike in every version.

    A kind that neither trainlint nor a CRD in the project describes is no finding. The summary names it as unchecked.

    Source: the CRDs of each release; kubernetes/kubernetes api/openapi-spec/swagger.json

    Example:
        - apiVersion: kubeflow.org/v1beta2
        + apiVersion: kubeflow.org/v1
          kind: PyTorchJob
          metadata: {name: bert}
          spec:
        -   cleanPodPolicy: Running
        +   runPolicy: {cleanPodPolicy: Running}
            pytorchReplicaSpecs:
              Master:
                replicas: 1
                restartPolicy: Never
                template: {spec: {containers: [{name: pytorch, image: "train:1.0"}]}}
    """
    if not (resource.field["apiVersion"].text and resource.field["kind"].text):
        return
    if (finding := _unserved(resource)) and not _has_an_unread_definition(resource):
        yield finding
    elif not has_schema(resource):
        why = "is encrypted" if is_encrypted(resource) else f"has no known schema in {resource.api_version}"
        if resource.is_workload and not is_encrypted(resource):
            why += ", so only the pods and jobs in it are checked"
        yield Unchecked(resource.field["kind"].origin.source.name, f"{resource.kind} {why}")
    for part in resource.unread_parts:
        yield Unchecked(part.span.file, f"the {part.key} on line {part.span.line} cannot be read until it is filled in")


def _unserved(resource: Resource) -> Finding | None:
    is_core = resource.group in GROUPS
    if (resource.group, resource.kind) == ("batch", "Job") and resource.spec["tasks"] and not resource.spec["template"]:
        fix = Fix(f"change it to {_VOLCANO}", [SetValue(resource.field["apiVersion"], _VOLCANO)])
        return _finding(resource, "Kubernetes' own Job has no tasks", "apiVersion", f"use {_VOLCANO}", fix)
    if target_schema(resource) if is_core else resource.KIND and resource.is_served:
        return None
    served = [version for crd in definitions_of(resource) for version in served_versions(crd)]
    if resource.version in served:
        return None
    if resource.KIND and not is_core:
        return _other_release(resource, resource.KIND)
    if served:
        problem = f"the project's CRD serves {resource.kind} only in {join_words(dict.fromkeys(served))}"
        return _finding(resource, problem, "apiVersion")
    return (_not_built_in(resource) if is_core else None) or _misnamed(resource)


def _has_an_unread_definition(resource: Resource) -> bool:
    """Searches the text for a CRD that no unit shows, as in a kustomization with a remote base."""
    if "." not in resource.group or definitions_of(resource):
        return False
    project = unit_of(resource).project
    entries = {"kind": resource.kind, "group": resource.group, "(?:name|version)": resource.version}
    patterns = [rf"(?m){key}: {re.escape(value)}\r?$".encode(errors="replace") for key, value in entries.items()]
    texts = (project.search.texts[name] for name in unrendered_files(project, "CustomResourceDefinition"))
    definitions = (part for text in texts for part in text.split(b"\n---"))
    return any(all(re.search(pattern, part) for pattern in patterns) for part in definitions)


def _finding(resource: Resource, problem: str, key: str, advice: str = "", fix: Fix | None = None) -> Finding:
    outcome = rejection(resource) if resource.owner else "the apply fails"
    return Finding(f"{problem}, so {outcome}{advice and '; '}{advice}", Label(resource.field[key]), fix=fix)


def _other_release(resource: Resource, kind: Kind) -> Finding:
    target = f"{kind.component} {resource.release}"
    current = [version for version, releases in kind.served.items() if releases.holds(resource.release)]
    releases = kind.served.get(resource.version) or next(iter(kind.served.values()))
    too_old = resource.release < releases.first
    history = f"it came in {Version(*releases.first)}" if too_old else f"it was last in {Version(*releases.last)}"
    if not current and (resource.version in kind.served or kind.component in resource.targets):
        return _finding(resource, f"{target} has no {kind.name}", "kind", history)
    api_version = f"{kind.group}/{(current or list(kind.served))[0]}"
    problem = f"{target} does not serve {kind.name} in {resource.api_version}"
    advice = f"{history}, so use {api_version}" if resource.version in kind.served else f"use {api_version}"
    return _finding(resource, problem, "apiVersion", advice, _migration(resource, kind, api_version))


def _migration(resource: Resource, kind: Kind, api_version: str) -> Fix | None:
    from trainlint.kinds.kubeflow.base import RUN_POLICY_KEYS, KubeflowJob

    change = SetValue(resource.field["apiVersion"], api_version)
    current = class_for(api_version, kind.name)
    if not issubclass(current, KubeflowJob):
        return Fix(f"change it to {api_version}", [change])
    spec = resource.spec
    if not spec[current.ROLES_KEY].exists:
        return None
    moves = [
        Move(spec[key], spec["runPolicy"][key]) for key in RUN_POLICY_KEYS if spec[key] and not spec["runPolicy"][key]
    ]
    also = f" and move {join_words(str(move.field.key) for move in moves)} under runPolicy" if moves else ""
    return Fix(f"change it to {api_version}{also}", [change, *moves])


def _not_built_in(resource: Resource) -> Finding | None:
    """Reports a kind that the target lacks. One that Kubernetes never had passes: a kubeconfig says `v1` too."""
    release = resource.targets["kubernetes"]
    kinds = served_kinds(release)
    if resource.kind in kinds:
        api_version = kinds[resource.kind][0]
        if resource.kind == "Job" and resource.spec["tasks"]:
            api_version = _VOLCANO
        schema = built_in_schema(api_version, resource.kind, release)
        fix = Fix(f"change it to {api_version}", [SetValue(resource.field["apiVersion"], api_version)])
        problem = f"Kubernetes {release} does not serve {resource.kind} in {resource.api_version}"
        from .builtin import violations_in  # most repos need none of its tables

        same_shape = not (schema and schema.errors(resource.field)) and not any(violations_in(api_version, resource))
        return _finding(resource, problem, "apiVersion", f"use {api_version}", fix if same_shape else None)
    if resource.kind in _GONE:
        return _finding(resource, f"Kubernetes {_GONE[resource.kind]} removed {resource.kind}", "kind")
    if resource.kind in served_kinds(Version(*KNOWN["kubernetes"].last)):
        return _finding(resource, f"Kubernetes {release} has no {resource.kind} yet", "kind")
    return _misspelt_kind(resource, (kind for kind, versions in kinds.items() if resource.api_version in versions))


def _misnamed(resource: Resource) -> Finding | None:
    """Reports a kind in the wrong group. Other projects reuse its name, so the group must be close."""
    kinds = [found.KIND for found in known_classes() if found.KIND and found.KIND.component != "kubernetes"]
    groups = {kind.group for kind in kinds}.union(_LEGACY_GROUPS)
    written = resource.group or resource.version
    for kind in kinds:
        is_relative = written in groups and written.split(".")[-2:] == kind.group.split(".")[-2:]
        is_outdated = _FORERUNNERS.get(written) == kind.component and kind.component in resource.targets
        is_close = resource.group in GROUPS or is_relative or is_outdated or _is_typo(written, kind.group)
        if kind.name == resource.kind and is_close:
            release = resource.targets[kind.component]
            current = [version for version, releases in kind.served.items() if releases.holds(release)]
            version = resource.version if resource.version in current else (*current, *kind.served)[0]
            api_version = f"{kind.group}/{version}"
            problem = f"there is no {kind.name} in {resource.api_version}"
            fix = _migration(resource, kind, api_version)
            return _finding(resource, problem, "apiVersion", f"use {api_version}", fix)
    return _misspelt_kind(resource, (kind.name for kind in kinds if kind.group == resource.group))


def _misspelt_kind(resource: Resource, kinds: Iterable[str]) -> Finding | None:
    nicknamed = _NICKNAMES.get((resource.group, resource.kind.lower()))
    meant = nicknamed or nearest(resource.kind, kinds)
    if not meant or not (nicknamed or _is_typo(resource.kind, meant)):
        return None
    fix = Fix(f"change it to {meant}", [SetValue(resource.field["kind"], meant)])
    return _finding(resource, f"{resource.api_version} has no {resource.kind}", "kind", f"did you mean {meant}?", fix)


def _is_typo(written: str, known: str) -> bool:
    """Whether they differ in case or top-level domain, or by one letter added, dropped, changed or swapped."""
    written, known = written.lower(), known.lower()
    if "." in known and written.rpartition(".")[0] == known.rpartition(".")[0]:
        return True
    while written and known and written[0] == known[0]:
        written, known = written[1:], known[1:]
    swapped = written[1::-1] + written[2:]
    return known in (written, written[1:], swapped) or known[1:] in (written, written[1:])

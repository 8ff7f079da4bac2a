"""What an Application needs, against what its AppProject permits. A project that is not in the repo is not judged."""

from collections.abc import Iterator

from trainlint.kinds.argocd import Application, AppProject, Deployer, glob_matches, normalise_url, without_credentials
from trainlint.kinds.builtin import Secret
from trainlint.kinds.resource import Resource
from trainlint.kinds.scope import is_cluster_scoped
from trainlint.lint import Append, Finding, Fix, Label, Severity, rule
from trainlint.render.unit import Unit
from trainlint.source.field import Field
from trainlint.source.writer import dump_inline

from .context import application_of, applications_in, settings_for


def _project_of(application: Application) -> AppProject | None:
    """None too where global projects may add to what it permits."""
    name = application.spec["project"].text
    found = application.cluster.find(AppProject, name) if name else ()
    found = [one for one in found if one.namespace == application.namespace] or found
    if not found or any(other.spec.value != found[0].spec.value for other in found[1:]):
        return None
    return None if any(settings.data["globalProjects"] for settings in settings_for(application)) else found[0]


def _has_own(project: AppProject, secret_type: str) -> bool:
    """Whether a Secret may scope a repository or a cluster to the project, which permits it without an entry."""
    return any(
        secret.labels["argocd.argoproj.io/secret-type"].value == secret_type
        and (secret.field["stringData"]["project"].value == project.name or bool(secret.field["data"]["project"]))
        for secret in project.cluster.all(Secret)
    )


def _only_or_all(entries: Field) -> Field:
    return entries[0] if entries.is_list and len(entries.value) == 1 else entries


@rule(id="project-denies-repo", severity=Severity.ERROR, summary="AppProject does not permit the Application's repo")
def project_denies_repo(deployer: Deployer) -> Iterator[Finding]:
    """Each `repoURL` must match the project's `sourceRepos`, or the Application is invalid and never syncs. Case and
    `.git` do not matter. `*` stops at a slash, `**` does not, and an ssh URL never matches an https one.

    Source: argoproj/argo-cd pkg/apis/application/v1alpha1/app_project_types.go@v3.5.1

    Example:
          apiVersion: argoproj.io/v1alpha1
          kind: AppProject
          metadata: {name: ml, namespace: argocd}
          spec:
        -   sourceRepos: ["https://git.example.com/*"]
        +   sourceRepos: ["https://git.example.com/**"]
            destinations: [{server: "*", namespace: ml}]
          ---
          apiVersion: argoproj.io/v1alpha1
          kind: Application
          metadata: {name: bert, namespace: argocd}
          spec:
            project: ml
            source: {repoURL: "https://git.example.com/ml/training.git", path: jobs}
            destination: {name: in-cluster, namespace: ml}
    """
    for application in applications_in(deployer):
        if not (project := _project_of(application)):
            continue
        for url in (source["repoURL"] for source in application.sources):
            if not url.text or project.permits_repo(url.text) is not False or _has_own(project, "repository"):
                continue
            patterns, denial = project.spec["sourceRepos"], project.repo_denial(url.text)
            stars = [one for one in patterns if glob_matches(normalise_url(one.value), normalise_url(url.text))]
            hint = "denied here" if denial else "`*` stops at a slash; `**` does not" if stars else "add it here"
            yield Finding(
                f"the project {project.name} does not permit {without_credentials(url.text)}, "
                f"so the Application {application.name} never syncs",
                Label(denial or (stars[0] if stars else _only_or_all(patterns)), hint),
                [Label(url, "needed here")],
                None if denial else Fix("permit the repo", [Append(patterns, without_credentials(url.text))]),
            )


@rule(id="project-denies-destination", severity=Severity.ERROR, summary="AppProject does not permit the destination")
def project_denies_destination(deployer: Deployer) -> Iterator[Finding]:
    """An Application's cluster and namespace must match one of its project's `destinations`. An Application outside
    Argo CD's own namespace must also be in one of the project's `sourceNamespaces`.

    Source: argoproj/argo-cd pkg/apis/application/v1alpha1/app_project_types.go@v3.5.1

    Example:
          apiVersion: argoproj.io/v1alpha1
          kind: AppProject
          metadata: {name: ml, namespace: argocd}
          spec:
            sourceRepos: ["*"]
            destinations: [{server: "https://kubernetes.default.svc", namespace: "ml-*"}]
          ---
          apiVersion: argoproj.io/v1alpha1
          kind: Application
          metadata: {name: bert, namespace: argocd}
          spec:
            project: ml
            source: {repoURL: "https://git.example.com/ml.git", path: jobs}
        -   destination: {server: "https://kubernetes.default.svc", namespace: prod}
        +   destination: {server: "https://kubernetes.default.svc", namespace: ml-prod}
    """
    for application in applications_in(deployer):
        if not (project := _project_of(application)):
            continue
        written = application.destination["namespace"]
        if _denies(project, application, written.text_or("")):
            yield _denied_destination(project, application, written, "the Application never syncs")
        if (home := application.namespace) and project.permits_applications_in(home) is False:
            yield Finding(
                f"the project {project.name} does not permit Applications in {home}, so this one never syncs",
                Label(application.metadata["namespace"], f"Argo CD's own namespace is {project.namespace}"),
                [Label(project.spec["sourceNamespaces"], "or add it to sourceNamespaces")],
            )


def _denies(project: AppProject, application: Application, namespace: str | None) -> bool:
    cluster = application.destination_cluster
    if cluster is None or namespace is None:
        return False
    return project.permits_destination(cluster, namespace) is False and not _has_own(project, "cluster")


def _denied_destination(project: AppProject, application: Application, namespace: Field, outcome: str) -> Finding:
    what = f"the namespace {namespace.value}" if namespace.value else "a destination without a namespace"
    return Finding(
        f"the project {project.name} does not permit {what} on {application.destination_cluster}, so {outcome}",
        Label(namespace),
        [Label(project.spec["destinations"], "what it permits")],
    )


@rule(id="project-denies-resource", severity=Severity.ERROR, summary="AppProject does not permit a deployed resource")
def project_denies_resource(unit: Unit) -> Iterator[Finding]:
    """One resource that the project does not permit fails the whole sync. Without a `clusterResourceWhitelist` no
    cluster-scoped kind is permitted; without a `namespaceResourceWhitelist` all others are. Group and kind are
    case-sensitive, and `batch` does not cover `batch.volcano.sh`. Each resource's own namespace must be a destination.

    Source: argoproj/argo-cd controller/sync.go@v3.5.1

    Example:
          # file: apps.yaml
          apiVersion: argoproj.io/v1alpha1
          kind: AppProject
          metadata: {name: ml, namespace: argocd}
          spec:
            sourceRepos: ["*"]
            destinations: [{server: "*", namespace: ml}]
        +   clusterResourceWhitelist: [{group: scheduling.volcano.sh, kind: Queue}]
          ---
          apiVersion: argoproj.io/v1alpha1
          kind: Application
          metadata: {name: queues, namespace: argocd}
          spec:
            project: ml
            source: {repoURL: "https://git.example.com/ml.git", path: queues}
            destination: {name: in-cluster, namespace: ml}
          # file: queues/research.yaml
          {apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: research}, spec: {weight: 1}}
    """
    if not (application := application_of(unit)) or not (project := _project_of(application)):
        return
    judged = {application.destination["namespace"].text}
    denied: dict[tuple[str, str], tuple[Resource, Field]] = {}
    for resource in unit.resources:
        scope = is_cluster_scoped(resource)
        if denial := _kind_denial(project, resource, scope):
            denied.setdefault((resource.group, resource.kind), (resource, denial[0]))
        if scope is False and resource.namespace not in judged:
            judged.add(resource.namespace)
            if _denies(project, application, resource.namespace):
                outcome = f"each sync of {application.name} fails"
                yield _denied_destination(project, application, resource.metadata["namespace"], outcome)
    yield from (_denied_kind(project, resource, denial) for resource, denial in denied.values())
    if (option := application.sync_options.get("CreateNamespace=true")) and ("", "Namespace") not in denied:
        namespace = application.destination["namespace"].text
        if namespace and (missing := project.kind_denial("", "Namespace", namespace, True)) is not None:
            yield Finding(
                f"the project {project.name} does not permit Namespaces, so the sync fails unless {namespace} exists",
                Label(option),
                [Label(missing, "not permitted here")],
                severity=Severity.WARNING,
            )


def _kind_denial(project: AppProject, resource: Resource, scope: bool | None) -> list[Field]:
    """A kind of unknown scope is denied only if it is denied in both."""
    scopes = (False, True) if scope is None else (scope,)
    denials = [project.kind_denial(resource.group, resource.kind, resource.name or "", one) for one in scopes]
    found = [denial for denial in denials if denial is not None]
    return found if len(found) == len(scopes) and resource.name and resource.field["kind"].text else []


def _denied_kind(project: AppProject, resource: Resource, denial: Field) -> Finding:
    is_listed, entry = isinstance(denial.key, int), {"group": resource.group, "kind": resource.kind}
    alike = [one for one in denial if str(one["kind"].value).lower() == resource.kind.lower()]
    hint = "denied here" if is_listed else f"add {dump_inline(entry)} to {denial.key}"
    return Finding(
        f"the project {project.name} does not permit {resource.kind}{resource.group and '.'}{resource.group}, "
        "so the whole sync fails",
        Label(alike[0]["kind" if alike[0]["group"].value == resource.group else "group"] if alike else denial, hint),
        [Label(resource.field["kind"], "deployed here")],
        None if is_listed else Fix(f"permit {resource.kind}", [Append(denial, entry)]),
    )

"""Jobs that are meant to delete webhook configurations, and cannot."""

from collections.abc import Iterator

from trainlint.kinds.argocd.sync import HOOK, hook_of
from trainlint.kinds.builtin import BatchJob, Deployment
from trainlint.kinds.grouping import grouped
from trainlint.kinds.resource import Resource
from trainlint.kinds.webhooks.backends import companions, share_a_namespace
from trainlint.kinds.webhooks.cleanups import AFTER_DELETION, Target, clean_up_in, phases_of
from trainlint.kinds.webhooks.servers import volcano_servers_in
from trainlint.lint import Finding, Fix, Label, SetValue, Severity, rule
from trainlint.render.unit import Unit
from trainlint.source.field import Field
from trainlint.source.wording import listing

from .leftovers import unowned
from .outcome import is_stand_in


@rule(id="clean-up-blocked", severity=Severity.ERROR, summary="A leftover webhook refuses the pod that would delete it")
def clean_up_blocked(job: BatchJob) -> Iterator[Finding]:
    """A post-delete hook starts when Volcano's server is gone, and the leftover pod webhook refuses its pod.

    The hook never finishes, and holds up the deletion. On Volcano 1.6, run it in kube-system, which is exempt. On 1.5
    no namespace is, so it must run before the deletion: `pre-delete` in Helm, or `PreDelete` from Argo CD 3.3.

    Source: volcano-sh/volcano cmd/webhook-manager/app/util.go@v1.6.0; argoproj/argo-cd controller/hook.go@v3.5.1

    Example:
          apiVersion: batch/v1
          kind: Job
          metadata:
            name: clean-up
        -   namespace: tools
        +   namespace: kube-system
            annotations: {argocd.argoproj.io/hook: PostDelete}
          spec:
            template:
              spec:
                restartPolicy: Never
                containers:
                  - name: main
                    image: registry.k8s.io/kubectl:v1.34.1
                    args: [delete, --wait=false, mutatingwebhookconfiguration/volcano-admission-service-pods-mutate]
          ---
          apiVersion: apps/v1
          kind: Deployment
          metadata: {name: volcano-admission, namespace: volcano-system}
          spec:
            selector: {matchLabels: {app: volcano-admission}}
            template:
              metadata: {labels: {app: volcano-admission}}
              spec:
                containers:
                  - name: server
                    image: volcanosh/vc-webhook-manager:v1.6.0
                    args: [--enabled-admission=/pods/mutate]
    """
    if not (hook := hook_of(job)) or phases_of(job).isdisjoint(AFTER_DELETION):
        return
    clean_up = clean_up_in(job)
    is_for_volcano = clean_up is not None and any("volcano" in (one.string or "") for one in _words(job))
    for deployment in companions(job, grouped(job.cluster, Deployment, _volcano_key).get("volcano", ()))[:1]:
        server = volcano_servers_in(deployment)[0]
        exempt = server.exempt_namespaces
        if exempt is None or not (is_for_volcano or deployment.cluster is job.cluster):
            continue
        if not any(path.startswith("/pods/") for path in unowned(server).values()):
            continue
        related = [Label(server.image_field, "the server")]
        if not exempt:
            earlier = {"post-delete": "pre-delete", "PostDelete": "PreDelete"}.get(hook.string or "")
            can_run_earlier = earlier and (hook.key != HOOK or job.targets["argo-cd"] >= (3, 3))
            yield Finding(
                f"the pod webhook that Volcano {server.version} leaves behind exempts no namespace, so it refuses "
                "the pod of this hook, and the deletion never ends",
                Label(hook, "run it before the deletion, or list the configurations in Git"),
                related,
                Fix(f"run it at {earlier}", [SetValue(hook, earlier)]) if can_run_earlier else None,
            )
        elif job.namespace and job.namespace not in exempt and not is_stand_in(job.namespace, job):
            yield Finding(
                f"the pod webhook that Volcano {server.version} leaves behind exempts only {listing(exempt)}, so it "
                f"refuses the pod of this hook in {job.namespace}, and the deletion never ends",
                Label(job.metadata["namespace"], f"run it in {exempt[-1]}"),
                related,
            )


def _words(job: BatchJob) -> list[Field]:
    return [word for container in job.pods[0].all_containers for word in container.argv]


def _volcano_key(deployment: Deployment) -> list[str]:
    return ["volcano"] if volcano_servers_in(deployment) else []


@rule(id="clean-up-lacks-rights", severity=Severity.ERROR, summary="Clean-up may not delete the webhook configurations")
def clean_up_lacks_rights(job: BatchJob, unit: Unit) -> Iterator[Finding]:
    """A Job that deletes webhook configurations needs `delete` on each of them, at the time when it runs.

    A post-delete hook runs when the rest of its install is gone, so its service account, ClusterRole and binding must
    be hooks too. A role that lacks one of the names is a warning, as another binding may make up for it.

    Source: argoproj/argo-cd controller/hook.go@v3.5.1

    Example:
          apiVersion: batch/v1
          kind: Job
          metadata:
            name: clean-up
            namespace: kube-system
            annotations: {helm.sh/hook: post-delete}
          spec:
            template:
              spec:
                serviceAccountName: clean-up
                restartPolicy: Never
                containers:
                  - name: main
                    image: registry.k8s.io/kubectl:v1.34.1
                    args: [delete, --wait=false, mutatingwebhookconfiguration/volcano-admission-service-pods-mutate]
          ---
          apiVersion: v1
          kind: ServiceAccount
          metadata:
            name: clean-up
            namespace: kube-system
        +   annotations: {helm.sh/hook: post-delete}
    """
    if (clean_up := clean_up_in(job)) is None:
        return
    account = (job.pods[0].spec["serviceAccountName"] or job.pods[0].spec["serviceAccount"]).text
    bindings = [one for one in unit.resources if one.kind == "ClusterRoleBinding" and _binds(one, job, account)]
    wanted = {binding.field["roleRef"]["name"].string for binding in bindings}
    roles = [one for one in unit.resources if one.kind == "ClusterRole" and one.name in wanted]
    accounts = [one for one in unit.resources if (one.kind, one.name) == ("ServiceAccount", account)]
    if (hook := hook_of(job)) and phases_of(job) <= AFTER_DELETION:
        groups = (accounts, bindings, roles if len(roles) == len(wanted) else [])
        if gone := [group[0] for group in groups if group and not any(map(_outlives_the_install, group))]:
            yield Finding(
                f"this hook runs after the install is deleted, and so is its {listing(one.kind for one in gone)}: "
                "it cannot delete anything, and the deletion never ends",
                Label(gone[0].metadata["name"], "must be a hook too"),
                [Label(hook, "the clean-up")],
                Fix("make them hooks", [SetValue(one.annotations[hook.key], hook.value) for one in gone]),
            )
    if roles and len(roles) == len(wanted) and not any(role.field["aggregationRule"] for role in roles):
        rules = [entry for role in roles for entry in role.field["rules"]]
        targets = [target for target in clean_up.targets or () if not any(_allows(one, target) for one in rules)]
        if targets:
            names = next((entry["resourceNames"] for entry in rules if entry["resourceNames"]), roles[0].field["rules"])
            yield Finding(
                f"the ClusterRole {roles[0].name} does not let {job.name} delete "
                f"{listing((target.name for target in targets), 'or')}, so the clean-up fails and leaves that behind",
                Label(names, "must allow `delete` on each", on_key=True),
                [Label(clean_up.command, "the clean-up", on_key=True)],
                severity=Severity.WARNING,
            )


def _binds(binding: Resource, job: BatchJob, account: str | None) -> bool:
    return any(
        (subject["kind"].value, subject["name"].value) == ("ServiceAccount", account)
        and share_a_namespace(subject["namespace"].text, job.namespace)
        for subject in binding.field["subjects"]
    )


def _outlives_the_install(resource: Resource) -> bool:
    """A hook of any phase may: Helm never deletes one with its release."""
    notes = [value.string or "" for _, value in resource.annotations.entries()]
    return bool(phases_of(resource)) or any(note == "keep" or "Delete=false" in note for note in notes)


def _allows(entry: Field, target: Target) -> bool:
    wanted = {"apiGroups": "admissionregistration.k8s.io", "resources": target.resource, "verbs": "delete"}
    wanted |= {"resourceNames": target.name} if entry["resourceNames"].value else {}
    return all(any(item.text in (value, "*", None) for item in entry[key]) for key, value in wanted.items())

"""Hooks of Helm and Argo CD that hold up an install forever, or that take data with them."""

import re
from collections.abc import Iterator

from trainlint.kinds.argocd.sync import HELM_HOOK, HOOK, HOOK_DELETE_POLICY, hook_of, runs_at_each_sync, words
from trainlint.kinds.flux import HelmRelease
from trainlint.kinds.kubernetes import BatchJob, Controller, PersistentVolumeClaim
from trainlint.kinds.pod import Container, Workload
from trainlint.kinds.queues import kueue_queue_of
from trainlint.kinds.resource import Resource
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.jobs import has_hook_annotations
from trainlint.policies._fixes import remove
from trainlint.policies.topics import INPUTS
from trainlint.project.delivery.argocd.application import application_of
from trainlint.project.unit import Unit

_AWAITED_FILE = r"\b(?:(?:until|while +!) +(?:test|\[\[?)|while +(?:test|\[\[?) +!) +-[defs] +[\"']?(/[\w./-]+)"


def _events(resource: Resource, unit: Unit) -> set[str]:
    """Returns the hooks that the unit's tool reads on a resource."""
    if application_of(unit) or (not unit.deliverer and resource.annotations[HOOK]):
        return set(words(hook_of(resource) or resource.annotations[HOOK]))
    return set(words(resource.annotations[HELM_HOOK])) if unit.form == "chart" else set()


@INPUTS.rule(
    id="claim-as-hook", severity=Severity.WARNING, summary="Each sync deletes the claim", when=has_hook_annotations
)
def claim_as_hook(claim: PersistentVolumeClaim, unit: Unit) -> Iterator[Finding]:
    """By default a hook is deleted before it is created again: by Argo CD at each sync, and by Helm at each upgrade if
    it is a hook of upgrades. A claim then stays Terminating while a pod holds it, which blocks the sync, and loses its
    data afterwards. To create it early, give it only a sync wave.

    A claim that only hooks mount is taken for scratch space.

    Source: argoproj/argo-cd gitops-engine/pkg/sync/hook/delete_policy.go@v3.5.1; helm/helm pkg/action/hooks.go

    Example:
          apiVersion: v1
          kind: PersistentVolumeClaim
        - metadata: {name: checkpoints, annotations: {argocd.argoproj.io/hook: PreSync}}
        + metadata: {name: checkpoints}
          spec: {accessModes: [ReadWriteMany], resources: {requests: {storage: 1Ti}}}
          ---
          # base: batch-job at spec.template.spec
          volumes: [{name: out, persistentVolumeClaim: {claimName: checkpoints}}]
    """
    events, hook = _events(claim, unit), hook_of(claim)
    by_argo = bool(application_of(unit) or claim.annotations[HOOK])
    is_repeated = runs_at_each_sync(claim) if by_argo else not events.isdisjoint(("pre-upgrade", "post-upgrade"))
    policies = {*words(claim.annotations[HOOK_DELETE_POLICY]), *words(claim.annotations[f"{HELM_HOOK}-delete-policy"])}
    is_replaced = not policies or not policies.isdisjoint(("BeforeHookCreation", "before-hook-creation"))
    if not (hook and events and is_repeated and is_replaced):
        return
    lasting = (user for user in unit.resources if isinstance(user, Workload) and not hook_of(user))
    volumes = (volume for user in lasting for pod in user.pods for volume in pod.spec["volumes"])
    names = (volume["persistentVolumeClaim"]["claimName"] for volume in volumes)
    if use := next((name for name in names if name.text and name.text == claim.name), None):
        yield Finding(
            f"as a hook, the claim {claim.name} is deleted at each {'sync' if by_argo else 'upgrade'}, with its data",
            Label(hook, "make it a plain resource"),
            [Label(use, "uses it")],
        )


@INPUTS.rule(id="suspended-hook", severity=Severity.WARNING, summary="Hook never starts", when=has_hook_annotations)
def suspended_hook(job: BatchJob, unit: Unit) -> Iterator[Finding]:
    """Helm and Argo CD wait for a hook Job to end, and a suspended one is still running to them. Unless Kueue resumes
    it, Helm times out, and Argo CD starts no other sync.

    Source: argoproj/argo-cd gitops-engine/pkg/sync/sync_context.go@v3.5.1; helm/helm pkg/kube/client.go@v3.19.0

    Example:
          # base: batch-job
          metadata: {name: fetch, annotations: {argocd.argoproj.io/hook: PreSync}}
        - spec: {suspend: true}
    """
    suspend = job.spec["suspend"]
    is_hook = not job.owner and _events(job, unit) and runs_at_each_sync(job)
    if suspend.value is True and is_hook and not kueue_queue_of(job):
        message = "the hook is suspended and nothing resumes it, so what runs the hook waits for it in vain"
        yield Finding(message, Label(suspend), fix=remove(suspend))


@INPUTS.rule(
    id="pod-waits-for-later-hook",
    severity=Severity.WARNING,
    summary="Pod and hook wait for each other",
    when=has_hook_annotations,
)
def pod_waits_for_later_hook(job: BatchJob, unit: Unit) -> Iterator[Finding]:
    """Argo CD, and Flux unless it has `disableWait`, run a `post-install` or `PostSync` hook once the other resources
    are ready. A pod whose init container waits for that Job, or for a file that its command names, never is.

    Source: helm/helm pkg/action/install.go@v3.19.0; https://github.com/openfga/helm-charts/issues/100

    Example:
          # file: app.yaml
          # base: application
          # file: jobs/job.yaml
          # base: batch-job
        - metadata: {name: fit, annotations: {argocd.argoproj.io/hook: PostSync}}
        + metadata: {name: fit, annotations: {argocd.argoproj.io/hook: Sync}}
          ---
          apiVersion: apps/v1
          kind: Deployment
          metadata: {name: serve}
          spec:
            selector: {matchLabels: {app: serve}}
            template:
              metadata: {labels: {app: serve}}
              spec:
                initContainers: [{name: wait, image: "kubectl:1.34", args: [wait, --for=condition=complete, job/fit]}]
                containers: [{name: main, image: "serve:1.0"}]
    """
    events, hook = _events(job, unit), hook_of(job)
    is_late = events & {"post-install", "PostSync"} and not events & {"pre-install", "PreSync", "Sync"}
    if not is_late or not hook or job.owner or not unit.deliverer:
        return
    tool = unit.deliverer.resource
    if isinstance(tool, HelmRelease):
        at = Label(tool.spec["install"]["disableWait"], "set install.disableWait, or make the Job a plain resource")
        if tool.spec["install"]["disableWait"].value or tool.spec["install"]["disableHooks"].value:
            return
    else:
        at = Label(hook, "run it with the other resources")
    for server in (other for other in unit.resources if isinstance(other, Controller) and not hook_of(other)):
        starters = (container for pod in server.pods for container in pod.init_containers)
        waiting = next((container for container in starters if _waits_for(container, job)), None)
        if waiting and server.spec["replicas"].value != 0:
            yield Finding(
                f"the hook {job.name} runs once the {server.kind} {server.name} is ready, which waits for the hook",
                at,
                [Label(waiting.field["name"], "waits for it")],
            )
            return


def _waits_for(container: Container, job: BatchJob) -> bool:
    line = container.command_line
    is_waiting = "wait" in f"{container.field['image'].string} {line}"
    if is_waiting and job.name and re.search(rf"\bjob(?:s|\.batch|-wr|-we)?[ /]{re.escape(job.name)}(?![\w.-])", line):
        return True
    written = [field.value for pod in job.pods for writer in pod.containers for field in writer.texts]
    awaited = (path for path in re.findall(_AWAITED_FILE, line) if container.mount_above(path))
    return any(re.search(rf"{re.escape(path)}(?![\w./-])", text) for path in awaited for text in written)

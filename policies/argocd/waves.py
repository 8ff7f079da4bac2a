"""Jobs among sync waves, and their part in an Application's health."""

from collections.abc import Iterator

from trainlint.kinds.argocd.features import HOOK_FINALIZER
from trainlint.kinds.argocd.settings import CUSTOMIZATIONS, customization_key
from trainlint.kinds.argocd.sync import SYNC_WAVE, hook_of, runs_at_each_sync, wave_of
from trainlint.kinds.install_order import argo_step
from trainlint.kinds.job import Job
from trainlint.kinds.kubernetes import BatchJob, Namespace
from trainlint.lint import Finding, Fix, Label, SetValue, Severity
from trainlint.lint.premises.units import is_delivered
from trainlint.policies.topics import ARGOCD
from trainlint.project.unit import Unit

from ._lookups import (
    application_of,
    delivered_by,
    is_health_checked,
    is_set_out_of_sight,
    is_training,
    settings_for,
    tracked_by,
)

_ORDERED_BY_OTHER_RULES = ("Queue", "TrainingRuntime", "ClusterTrainingRuntime")


@ARGOCD.rule(
    id="job-in-early-wave",
    severity=Severity.WARNING,
    summary="Later sync wave depends on a training job",
    when=is_delivered,
)
def job_in_early_wave(unit: Unit) -> Iterator[Finding]:
    """A wave starts when the one before is Healthy. Argo CD ships no health check for the training kinds, so a job in a
    later wave does not wait for an earlier one. With a check, the earlier job holds the sync for its whole run: no
    other sync starts, and a ConfigMap or claim that it needs from a later wave never comes.

    Jobs that follow each other, with a health check, are not reported.

    Source: argoproj/argo-cd gitops-engine/pkg/sync/sync_context.go@v3.5.1

    Example:
          # file: app.yaml
          # base: application
          # file: jobs/job.yaml
          # base: train-job
          metadata:
            name: pretrain
        -   annotations: {argocd.argoproj.io/sync-wave: "-1"}
          ---
          # base: train-job
          metadata: {name: finetune}
    """
    if not application_of(unit) or not any(resource.annotations[SYNC_WAVE] for resource in unit.resources):
        return
    synced = sorted((resource for resource in unit.resources if not hook_of(resource)), key=wave_of)
    jobs = [resource for resource in synced if isinstance(resource, Job)]
    if not (first := next(filter(is_training, jobs), None)):
        return
    if is_health_checked(first):
        others = (resource for resource in synced if not isinstance(resource, Job))
        later = [resource for resource in others if resource.kind not in _ORDERED_BY_OTHER_RULES]
        outcome = "is not applied, and no other sync starts, until the job {} has finished"
    else:
        later = [*jobs]
        outcome = f"does not wait for {{}} unless argocd-cm has a health check for {first.kind}: Argo CD ships none"
    if waiting := next((resource for resource in later if wave_of(resource) > wave_of(first)), None):
        waves = [resource.annotations[SYNC_WAVE] for resource in (waiting, first) if resource.annotations[SYNC_WAVE]]
        if waves:
            yield Finding(
                f"the {waiting.kind} {waiting.name} in wave {wave_of(waiting)} {outcome.format(first.name)}",
                Label(waves[0]),
                [Label(wave, "an earlier wave") for wave in waves[1:]],
            )


@ARGOCD.rule(
    id="missing-health-check",
    severity=Severity.WARNING,
    summary="Application stays Healthy when this job fails",
    when=is_delivered,
)
def missing_health_check(job: Job) -> Iterator[Finding]:
    """Argo CD ships no health check for any Kubeflow, Volcano or JobSet kind, and skips a kind that has none. So an
    Application whose job has failed is Healthy. `trainlint argocd` writes the checks.

    It is reported only where the project holds `argocd-cm`.

    Source: argoproj/argo-cd controller/health.go, resource_customizations@v3.5.1

    Example:
          # file: app.yaml
          # base: application
          ---
          # base: config-map
          metadata: {name: argocd-cm, namespace: argocd}
          data:
            timeout.reconciliation: 60s
        +   resource.customizations.health.trainer.kubeflow.org_TrainJob: |
        +     for _, condition in ipairs((obj.status or {}).conditions or {}) do
        +       if condition.status == "True" and condition.type == "Failed" then return {status = "Degraded"} end
        +       if condition.status == "True" and condition.type == "Complete" then return {status = "Healthy"} end
        +     end
        +     return {status = "Progressing"}
          # file: jobs/job.yaml
          # base: train-job
          metadata: {name: bert}
    """
    if not (job.ends and job.KIND and tracked_by(job)) or is_health_checked(job) or not (found := settings_for(job)):
        return
    if is_set_out_of_sight(CUSTOMIZATIONS, job):
        return
    # A key that was meant for this kind has its own finding.
    keys = (key.lower() for settings in found for key, _ in settings.data.entries())
    word = (job.kind if job.kind != "Job" else "volcano").lower()
    if not any(word in key and ".actions." not in key and ".ignore" not in key for key in keys):
        yield Finding(
            f"argocd-cm has no health check for {job.kind}.{job.group}, so a failed job leaves its Application Healthy",
            Label(found[0].data[customization_key("health", job.group, job.kind)], "add one"),
        )


@ARGOCD.rule(
    id="hook-deleted-unseen", severity=Severity.WARNING, summary="Hook is deleted before Argo CD has seen it end"
)
def hook_deleted_unseen(job: BatchJob, unit: Unit) -> Iterator[Finding]:
    """With `ttlSecondsAfterFinished: 0` a Job is deleted as it ends. If it is a hook, Argo CD before 3.0 may never see
    the result, and the sync waits forever. Let `hook-delete-policy` delete it, or give it a minute.

    Source: https://github.com/argoproj/argo-cd/issues/21055, https://github.com/argoproj/gitops-engine/pull/646

    Example:
          # file: trainlint.yaml
          targets: {argo-cd: "2.14"}
          # file: app.yaml
          # base: application
          # file: jobs/job.yaml
          # base: batch-job
          metadata: {name: fetch, annotations: {argocd.argoproj.io/hook: PreSync}}
          spec:
        -   ttlSecondsAfterFinished: 0
        +   ttlSecondsAfterFinished: 60
            template: {spec: {restartPolicy: Never, containers: [{name: main, image: "fetch:1.0"}]}}
    """
    ttl = job.spec["ttlSecondsAfterFinished"]
    if ttl.integer != 0 or job.owner or not runs_at_each_sync(job) or not (application := application_of(unit)):
        return
    if not application.has(HOOK_FINALIZER):
        yield Finding(
            f"the hook is deleted as it ends, so Argo CD {application.release} may miss that and wait forever",
            Label(ttl),
            [delivered_by(application)],
            Fix("keep it for a minute", [SetValue(ttl, 60)], safe=True),
        )


@ARGOCD.rule(
    id="namespace-synced-late",
    severity=Severity.WARNING,
    summary="Resource comes before the Profile that makes its namespace",
    when=is_delivered,
)
def namespace_synced_late(unit: Unit) -> Iterator[Finding]:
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
    profiles = [found for found in unit.resources if (found.group, found.kind) == ("kubeflow.org", "Profile")]
    if not profiles or not (application := application_of(unit)):
        return
    creates = any(option.value == "CreateNamespace=true" for option in application.spec["syncPolicy"]["syncOptions"])
    for profile in profiles:
        is_created = creates and application.spec["destination"]["namespace"].text in (profile.name, None)
        if is_created or not (step := argo_step(profile)) or not profile.name or unit.find(Namespace, profile.name):
            continue
        inside = (resource for resource in unit.resources if resource.namespace == profile.name)
        if early := next((resource for resource in inside if (argo_step(resource) or step) < step), None):
            yield Finding(
                f"the {early.kind} {early.name} comes before the Profile that makes its namespace, so the sync fails",
                Label(hook_of(early) or early.annotations[SYNC_WAVE] or profile.annotations[SYNC_WAVE]),
                [Label(profile.metadata["name"], "must come first")],
            )

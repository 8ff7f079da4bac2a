"""Fields of a job that both Git and Kueue write."""

from collections.abc import Iterator

from trainlint.kinds.argocd import Application
from trainlint.kinds.argocd.differences import Drift, kueue_drifts
from trainlint.kinds.job import Job
from trainlint.kinds.kueue import ResourceFlavor
from trainlint.kinds.queues import cluster_queue_of
from trainlint.kinds.resource import Resource
from trainlint.lint import Append, Finding, Fix, Label, Remove, SetValue, Severity
from trainlint.lint.premises.units import is_delivered
from trainlint.policies.topics import ARGOCD
from trainlint.source.field import Field

from ._lookups import is_ignored, tracked_by

_RESPECT = "RespectIgnoreDifferences=true"


@ARGOCD.rule(
    id="suspend-fights-kueue",
    severity=Severity.ERROR,
    summary="Git sets suspend on a job that Kueue manages",
    replaces=("ignored-difference-misses",),
    when=is_delivered,
)
def suspend_fights_kueue(job: Job) -> Iterator[Finding]:
    """Kueue suspends a job when it is created and resumes it when it is admitted. If Git sets `suspend`, each sync puts
    that value back: `true` deletes the pods of a running job, and `false` fights the queue. With `selfHeal` the two
    take turns forever; without it this is a warning.

    Leave `suspend` out. `ignoreDifferences` hides the field from the diff only; a sync also needs
    `RespectIgnoreDifferences=true`.

    Source: kubernetes-sigs/kueue pkg/controller/jobframework/defaults.go@v0.14.4;
    argoproj/argo-cd controller/sync.go@v3.5.1

    Example:
          # file: app.yaml
          # base: application
          spec:
            syncPolicy: {automated: {selfHeal: true}}
          # file: jobs/job.yaml
          # base: train-job
          metadata: {name: bert, labels: {kueue.x-k8s.io/queue-name: research}}
          spec:
            runtimeRef: {name: torch-distributed}
        -   suspend: true
    """
    run = job.queued
    application = tracked_by(run)
    drifts = kueue_drifts(job) if application else ()
    drift = next((drift for drift in drifts if drift.field.key == "suspend"), None)
    if not application or not drift:
        return
    suspend, options = drift.field, application.spec["syncPolicy"]["syncOptions"]
    harm = "suspends the job, which deletes its pods" if suspend.value else "resumes the job against Kueue's will"
    if is_ignored(drift, run, application):
        if _RESPECT not in application.sync_options and application.applies_unchanged:
            yield Finding(
                f"ignoreDifferences hides suspend from the diff only, so each sync of {application.name} still {harm}",
                Label(options, f"add {_RESPECT}"),
                [Label(suspend, "or remove this")],
                Fix(f"add {_RESPECT}", [Append(options, _RESPECT)]),
                Severity.WARNING,
            )
        return
    cause = "each time Kueue changes suspend, selfHeal" if application.self_heals else "each sync"
    severity = None if application.self_heals else Severity.WARNING
    if attempt := _attempt_to_ignore(drift, run, application):
        yield Finding(
            f"this does not match the {run.kind}'s suspend, so {cause} {harm}",
            Label(attempt.field, f"write {attempt.value}"),
            [Label(suspend, "or remove this")],
            Fix(f"write {attempt.value}", [attempt]),
            severity,
        )
    else:
        fix = Fix("remove suspend", [Remove(suspend)])
        yield Finding(f"{cause} {harm}", Label(suspend, "leave it to Kueue"), fix=fix, severity=severity)


def _attempt_to_ignore(drift: Drift, job: Resource, application: Application) -> SetValue | None:
    """Returns the fix for an entry that was meant for this field."""
    for entry in application.spec["ignoreDifferences"]:
        if str(entry["kind"].value).lower() != job.kind.lower() or entry["name"].text not in (None, job.name):
            continue
        for pointer in (pointer for pointer in entry["jsonPointers"] if "suspend" in (pointer.string or "").lower()):
            wanted = ((entry["group"], job.group), (entry["kind"], job.kind), (pointer, drift.pointer))
            return next((SetValue(field, value) for field, value in wanted if field.value != value), None)
    return None


@ARGOCD.rule(
    id="kueue-addition-drifts",
    severity=Severity.WARNING,
    summary="selfHeal undoes what Kueue adds to a list",
    replaces=("second-apply-rejected",),
    when=is_delivered,
)
def kueue_addition_drifts(job: Job) -> Iterator[Finding]:
    """On admission Kueue appends its flavor's tolerations to a job's, and from 0.17 an entry to a TrainJob's
    `runtimePatches`. Where Git has that list too, the extra item is likely to count as drift, which `selfHeal` keeps
    trying to undo. Ignore the list, as `trainlint argocd` does.

    Source: kubernetes-sigs/kueue pkg/podset/podset.go@v0.14.4; argoproj/argo-cd gitops-engine/pkg/diff/diff.go@v3.5.1

    Example:
          # file: app.yaml
          # base: application
          spec:
            syncPolicy: {automated: {selfHeal: true}}
        +   ignoreDifferences:
        +     - group: trainer.kubeflow.org
        +       kind: TrainJob
        +       jqPathExpressions: ['.spec.runtimePatches[] | select(.manager == "kueue.x-k8s.io/manager")']
          # file: jobs/job.yaml
          # base: train-job
          metadata: {name: bert, labels: {kueue.x-k8s.io/queue-name: research}}
          spec:
            runtimePatches: [{manager: example.com/ml}]
    """
    if not (application := tracked_by(job)) or not application.self_heals:
        return
    for drift in kueue_drifts(job):
        is_extended = drift.jq or (drift.field.key == "tolerations" and _gains_tolerations(job, drift.field))
        if is_extended and not is_ignored(drift, job, application):
            yield Finding(
                f"Kueue adds to {drift.field.key} when it admits the job, so selfHeal is likely to keep undoing that",
                Label(drift.field, f"have the Application ignore {drift.jq or drift.pointer}"),
                [Label(application.automation["selfHeal"])],
            )
            return


def _gains_tolerations(job: Job, written: Field) -> bool:
    queue = cluster_queue_of(job)
    flavors = [job.lookup(ResourceFlavor, name.text) for name in queue.flavors] if queue else []
    keys = [toleration["key"].value for toleration in written]
    added = (toleration for flavor in flavors if flavor for toleration in flavor.spec["tolerations"])
    return any(toleration["key"].value not in keys for toleration in added)

"""Fields of a job that both Flux and Kueue write."""

from collections.abc import Iterator

from trainlint.kinds.argocd.differences import pointer_to
from trainlint.kinds.flux.markers import CREATE_ONLY
from trainlint.kinds.job import Job
from trainlint.kinds.kueue import ResourceFlavor
from trainlint.kinds.queues import cluster_queue_of, kueue_queue_of
from trainlint.kinds.resource import Resource
from trainlint.lint import Finding, Fix, Label, Remove, SetValue, Severity
from trainlint.lint.premises.units import is_delivered
from trainlint.policies.topics import FLUX
from trainlint.project.delivery.flux.reconciler import FluxReconciler
from trainlint.project.unit import Unit
from trainlint.source.field import Field


@FLUX.rule(
    id="flux-undoes-admission",
    severity=Severity.ERROR,
    summary="Flux puts back a field that Kueue changes",
    when=is_delivered,
)
def flux_undoes_admission(job: Job, unit: Unit) -> Iterator[Finding]:
    """At each `interval` Flux applies the fields that Git sets. Kueue resumes a job when it admits it, so with
    `suspend: true` Flux suspends it again, which deletes its pods; `false` fights the queue. Leave `suspend` out.

    Kueue also adds its flavor's labels and tolerations, and a server-side apply replaces a `nodeSelector` or
    `tolerations` whole. The edit takes them off the job, or is rejected and holds up the whole Kustomization. That is a
    warning. Leave the field to the flavor, or have Flux only create the job.

    Source: fluxcd/pkg ssa/manager_apply.go@ssa/v0.76.1; kubernetes-sigs/kueue pkg/podset/podset.go@v0.14.4

    Example:
          # file: flux.yaml
          # base: flux-kustomization
          # file: jobs/job.yaml
          # base: train-job
          metadata: {name: bert, labels: {kueue.x-k8s.io/queue-name: research}}
          spec:
            runtimeRef: {name: torch-distributed}
        -   suspend: true
    """
    deliverer, run = unit.deliverer, job.queued
    if not isinstance(deliverer, FluxReconciler) or run.owner or not run.SUSPEND or not deliverer.self_healing:
        return
    if deliverer.skips(run) or deliverer.only_creates(run) or deliverer.hook(run) or not kueue_queue_of(job):
        return
    cause = [Label(deliverer.self_healing, "corrects drift")]
    suspend = run.spec.at(*run.SUSPEND)
    if suspend.boolean is not None and not _is_ignored(suspend, run, deliverer):
        harm = (
            "suspends the job again, which deletes its pods"
            if suspend.value
            else "resumes the job against Kueue's will"
        )
        fix = Fix("remove suspend", [Remove(suspend)])
        yield Finding(f"at each interval Flux {harm}", Label(suspend, "leave it to Kueue"), cause, fix)
    for field in _extended_by_kueue(job):
        if not _is_ignored(field, job, deliverer):
            only_create = SetValue(job.annotations[CREATE_ONLY.key], CREATE_ONLY.value)
            yield Finding(
                f"Kueue adds to {field.key} when it admits the job, and at each interval Flux tries to undo that",
                Label(field, "leave it to the flavor"),
                cause,
                Fix(f"add {CREATE_ONLY}", [only_create]) if deliverer.applies_unchanged else None,
                Severity.WARNING,
            )
            return


def _extended_by_kueue(job: Job) -> Iterator[Field]:
    """Yields the fields of the job's own manifest to which a flavor that its pods can get adds something."""
    queue = cluster_queue_of(job)
    flavors = [flavor for name in (queue.flavors if queue else ()) if (flavor := job.lookup(ResourceFlavor, name.text))]
    for pod in (pod for pod in job.pods if pod.spec.top.value is job.field.value):
        selector, tolerations = pod.spec["nodeSelector"], pod.spec["tolerations"]
        keys = [toleration["key"].value for toleration in tolerations]
        for flavor in flavors:
            labels = dict(flavor.spec["nodeLabels"].entries())
            if any(selector[key] and selector[key].value != label.value for key, label in labels.items()):
                continue
            if selector.value and not all(selector[key] for key in labels):
                yield selector
            if keys and any(toleration["key"].value not in keys for toleration in flavor.spec["tolerations"]):
                yield tolerations


def _is_ignored(field: Field, job: Resource, deliverer: FluxReconciler) -> bool:
    spec, pointer = deliverer.resource.spec, pointer_to(field.path)
    if job.annotations["helm.toolkit.fluxcd.io/driftDetection"].value == "disabled" and spec["driftDetection"]:
        return True
    for rule in (*spec["ignore"], *spec["driftDetection"]["ignore"]):
        kind = rule["target"]["kind"].string or job.kind
        is_meant = kind == job.kind or not kind.isalnum()  # a pattern is taken to match
        if is_meant and any(f"{pointer}/".startswith(f"{path.string}/") for path in rule["paths"]):
            return True
    return False

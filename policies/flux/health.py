"""Flux's health checks, on jobs that run for hours."""

from collections.abc import Iterator

from trainlint.kinds.flux import HelmRelease, Kustomization
from trainlint.kinds.flux.reconcilers import knows_health_of
from trainlint.kinds.job import Job
from trainlint.lint import Finding, Fix, Label, SetValue, Severity
from trainlint.lint.premises.units import is_delivered
from trainlint.policies.topics import FLUX
from trainlint.util.text import in_largest_unit

from ._lookups import applied_run

_SHORT_RUN = 3600
_MANY_CORES = 4


def _trains_on_cpus(job: Job) -> bool:
    if job.is_training or not (large := [role for role in job.roles if role.pod.requests.get("cpu", 0) >= _MANY_CORES]):
        return False
    from trainlint.launch.launchers import surely_trains

    return any(map(surely_trains, large))


def _outlasts(job: Job, timeout: float) -> bool:
    """A timeout of an hour or more was chosen with the job in mind, unless the job's own deadline is later."""
    deadline = job.deadline.integer if job.deadline else None
    return not job.is_suspended and (deadline > timeout if deadline else timeout < _SHORT_RUN)


@FLUX.rule(
    id="health-check-outlasted",
    severity=Severity.WARNING,
    summary="Flux stops waiting before the job ends",
    when=is_delivered,
)
def health_check_outlasted(job: Job) -> Iterator[Finding]:
    """To Flux a Job is healthy only once it is complete. With `wait` or `healthChecks`, a Kustomization fails at each
    `timeout` for as long as the job trains. Meanwhile a new commit waits for that timeout, and no Kustomization that
    depends on it is applied. Other kinds of job are waited for where `healthCheckExprs` has them.

    A HelmRelease waits for its Jobs unless told not to, five minutes by default. With `install.remediation` it then
    uninstalls the release, which kills the job; that is an error. A Job that is a hook is always waited for.
    A Job without GPUs gets a warning if it runs a training script on four cores or more.

    Source: fluxcd/pkg runtime/statusreaders/job.go; fluxcd/helm-controller internal/action/install.go@v1.6.3

    Example:
          # file: flux.yaml
          # base: flux-kustomization
          spec:
        -   wait: true
        +   wait: false
          # file: jobs/job.yaml
          # base: batch-job
          spec:
            template: {spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]}}
    """
    applied = applied_run(job, is_training=_trains_on_cpus(job))
    if not applied or job.owner:
        return
    deliverer = applied[1]
    reconciler = deliverer.resource
    assert isinstance(reconciler, Kustomization | HelmRelease)
    timeout = reconciler.timeout
    if not timeout or not _outlasts(job, timeout) or not knows_health_of(reconciler, job):
        return
    waits = f"{deliverer.title} waits {in_largest_unit(round(timeout))} for a training job to end"
    related = [Label(job.metadata["name"], f"this {job.kind}")]
    if isinstance(reconciler, Kustomization):
        if (check := reconciler.health_check_of(job)) and not deliverer.only_creates(job):
            message = f"{waits} and then fails, again and again; new commits and its dependents wait with it"
            yield Finding(message, Label(check, "check only what the job needs, or raise timeout"), related)
        return
    spec, remedy = reconciler.spec, reconciler.uninstalls_on_failure
    message = f"{waits}, and then {'uninstalls the release, which kills the job' if remedy else 'fails'}"
    if deliverer.hook(job):
        is_run = deliverer.runs_at_first_sync(job) and not spec["install"]["disableHooks"].value
        if is_run and job.component == "kubernetes":
            yield Finding(message, Label(spec["install"]["timeout"] or spec["timeout"], "raise timeout"), related)
    elif reconciler.waits_for_jobs:
        switch = "disableWaitForJobs" if job.component == "kubernetes" else "disableWait"
        yield Finding(
            message,
            Label(remedy or spec["timeout"] or reconciler.metadata["name"], f"set install.{switch}"),
            related,
            Fix(f"set {switch}", [SetValue(spec[action][switch], True) for action in ("install", "upgrade")]),
            Severity.ERROR if remedy and job.is_training else None,
        )


@FLUX.rule(
    id="health-check-always-passes",
    severity=Severity.WARNING,
    summary="Flux cannot tell when this job ends",
    when=is_delivered,
)
def health_check_always_passes(job: Job) -> Iterator[Finding]:
    """Flux takes a custom resource that has no `Ready` condition for healthy as soon as it exists. So a health check of
    a training job passes at once, what depends on it starts too early, and a failed run is never reported.

    From Flux 2.5, `healthCheckExprs` says when a kind has succeeded or failed.

    Source: fluxcd/kustomize-controller docs/spec/v1/kustomizations.md@v1.9.4; kubernetes-sigs/cli-utils pkg/kstatus

    Example:
          # file: flux.yaml
          # base: flux-kustomization
          spec:
            timeout: 12h
            healthChecks: [{apiVersion: trainer.kubeflow.org/v1alpha1, kind: TrainJob, name: sft, namespace: ml}]
        +   healthCheckExprs:
        +     - apiVersion: trainer.kubeflow.org/v1alpha1
        +       kind: TrainJob
        +       current: status.conditions.exists(c, c.type == 'Complete' && c.status == 'True')
        +       failed: status.conditions.exists(c, c.type == 'Failed' && c.status == 'True')
          # file: jobs/job.yaml
          # base: train-job
    """
    if not (applied := applied_run(job)):
        return
    run, kustomization = applied[0], applied[1].resource
    if isinstance(kustomization, Kustomization) and not knows_health_of(kustomization, run):
        check = kustomization.health_check_of(run)
        if check and check.key == "name":
            yield Finding(
                f"Flux takes a {run.kind} for healthy as soon as it exists, so this check passes before it has trained",
                Label(check, f"add healthCheckExprs for {run.kind}"),
            )

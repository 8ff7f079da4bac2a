"""What the Flux rules ask of a resource's deliverer."""

from trainlint.kinds.job import Job
from trainlint.kinds.resource import Resource
from trainlint.project.delivery.flux.kustomization import FluxKustomization
from trainlint.project.delivery.flux.reconciler import FluxReconciler
from trainlint.project.unit import unit_of

from ..argocd._lookups import training_run


def kustomization_of(resource: Resource) -> FluxKustomization | None:
    deliverer = unit_of(resource).deliverer
    return deliverer if isinstance(deliverer, FluxKustomization) else None


def applied_run(job: Job, *, is_training: bool = False) -> tuple[Resource, FluxReconciler] | None:
    """Returns what Flux applies to start this training, and the reconciler that does."""
    deliverer = unit_of(job).deliverer
    if not isinstance(deliverer, FluxReconciler):
        return None
    run = job if is_training else training_run(job)
    return (run, deliverer) if run and not deliverer.skips(run) else None

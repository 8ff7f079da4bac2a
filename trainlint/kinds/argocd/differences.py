"""The fields of a job that Kueue changes after Git has set them, and the `ignoreDifferences` that hide them."""

from collections.abc import Iterator
from typing import NamedTuple

from trainlint.source.field import Field, FieldPath

from ..job import Job
from ..resource import Resource
from .matching import glob_matches

_KUEUE_PATCH = '.spec.runtimePatches[] | select(.manager == "kueue.x-k8s.io/manager")'


class Drift(NamedTuple):
    field: Field
    jq: str | None = None
    """Where only a part of the field is to be ignored."""

    @property
    def pointer(self) -> str:
        return pointer_to(self.field.path)

    def is_hidden_by(self, entry: Field) -> bool:
        """A jq expression is not evaluated: it counts if it names the field."""
        pointers = (pointer.string for pointer in entry["jsonPointers"] if pointer.string)
        return (
            any(f"{self.pointer}/".startswith(f"{pointer}/") for pointer in pointers)
            or any(str(self.field.key) in (jq.string or "") or jq.value == ".spec" for jq in entry["jqPathExpressions"])
            or any("kueue" in (manager.string or "") for manager in entry["managedFieldsManagers"])
        )


def pointer_to(path: FieldPath) -> str:
    return "".join("/" + str(key).replace("~", "~0").replace("/", "~1") for key in path)


def kueue_drifts(job: Job) -> Iterator[Drift]:
    """A field that Git leaves out is no drift, whatever Kueue puts there."""
    run = job.queued
    if run.owner or not run.SUSPEND:
        return
    for changed in (rewrite.places[0] for rewrite in run.rewrites if rewrite.is_drift):
        yield Drift(changed, _KUEUE_PATCH if changed.key == "runtimePatches" else None)
    from ..queues import kueue_queue_of

    if not kueue_queue_of(job):
        return
    suspend = run.spec.at(*run.SUSPEND)
    if suspend.boolean is not None:
        yield Drift(suspend)
    if job.component != "trainer" and run is job:
        yield from (Drift(pod.spec["tolerations"]) for pod in job.pods if pod.spec["tolerations"].value)


def applies_to(entry: Field, resource: Resource) -> bool:
    """Whether an entry of an Application's `ignoreDifferences` is about a resource."""
    return (
        glob_matches(entry["group"].string or "", resource.group)
        and glob_matches(entry["kind"].string or "", resource.kind)
        and entry["name"].text in (None, "", resource.name)
        and entry["namespace"].text in (None, "", resource.namespace)
    )

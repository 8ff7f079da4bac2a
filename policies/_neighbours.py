"""What is deployed together with a resource: in one build or file, or from one plain folder."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from trainlint.kinds.job import Job
from trainlint.kinds.kubernetes import BarePod, Controller, PersistentVolume, PersistentVolumeClaim
from trainlint.kinds.pod import Pod, Workload
from trainlint.kinds.resource import R, Resource
from trainlint.project.lookup import names_of
from trainlint.project.unit import Unit, UnitOwner, unit_of
from trainlint.source.field import Field
from trainlint.util.cache import cached_on_owner
from trainlint.util.suggest import misspelt

CLOUD_IDENTITIES = ("eks.amazonaws.com/role-arn", "iam.gke.io/gcp-service-account")
GCS_FUSE = "gcsfuse.csi.storage.gke.io"
MOST_NEIGHBOURS = 50
_MOST_RIVALS = 3
_WORDS_FOR_A_KIND = frozenset(
    ("pvc", "pv", "claim", "volume", "sc", "class", "sa", "account", "service", "cm", "config", "configmap", "map")
) | {"secret", "secrets", "role", "priority"}


def job_pods(workload: Workload) -> list[Pod]:
    """Returns the pods of a job, or of a plain Pod or controller that has accelerators."""
    if isinstance(workload, Job):
        return workload.pods
    is_plain = isinstance(workload, Controller) or (isinstance(workload, BarePod) and not workload.job)
    return [pod for pod in workload.pods if pod.has_accelerators] if is_plain else []


def is_beside(resource: Resource, unit: Unit) -> bool:
    other = unit_of(resource)
    return other is unit or (unit.form == other.form == "file" and _folder(unit.name) == _folder(other.name))


def neighbours(resource: Resource, kind: type[R]) -> list[R]:
    """Returns the first objects of a kind beside a resource."""
    return [found for found in neighbours_of_kind(resource, *names_of(kind)) if isinstance(found, kind)]


def neighbours_of_kind(resource: Resource, *kinds: str) -> list[Resource]:
    """Also finds kinds that have no view."""
    unit, names = unit_of(resource), frozenset(kinds)
    own = _in_unit(unit, names)
    others = _in_folder(unit.project, names, _folder(unit.name)) if unit.form == "file" else []
    return [*own, *(other for other in others if other.cluster is not unit)]


def csi_of(workload: Resource, claim_name: str | None) -> Field:
    """Returns the `csi` of the PersistentVolume that a claim names, which is missing unless the project has both."""
    claim = workload.lookup(PersistentVolumeClaim, claim_name)
    volume = claim.lookup(PersistentVolume, claim.spec["volumeName"].text) if claim else None
    return volume.spec["csi"] if volume else Field(None)


class CsiMount(NamedTuple):
    csi: Field
    options: dict[str, Field]
    """The name of each mount option, with the place where it is written."""

    @property
    def driver(self) -> str | None:
        return self.csi["driver"].text


def csi_mount(pod: Pod, volume: Field) -> CsiMount:
    """Returns how a driver mounts a pod's volume, inline or through a claim. It is empty if that is not shown."""
    csi = volume["csi"] or csi_of(pod.owner, volume["persistentVolumeClaim"]["claimName"].text)
    fields = [csi["volumeAttributes"]["mountOptions"], *(csi.parent["mountOptions"] if csi.parent else ())]
    items = ((item, field) for field in fields for item in (field.string or "").split(",") if item.strip())
    return CsiMount(csi, {re.split("[= ]", item.strip("- "))[0]: field for item, field in items})


def meant_among(name: str, others: Sequence[R]) -> R | None:
    """Returns the object that a name is a typo for, or an unused one whose name has the same telling words."""
    by_name = {other.name: other for other in others if other.name}
    if typo := misspelt(name, by_name):
        return by_name[typo]
    rivals = by_name.items() if len(by_name) <= _MOST_RIVALS else ()
    return next((other for known, other in rivals if _is_alike(name, known) and is_unused(other)), None)


def _is_alike(first: str, second: str) -> bool:
    """`fsx-claim` is like `fsx-pvc`, and `data` is like `train-data`. `team-a` is not like `team-b`."""
    words, others = ({*re.split(r"[-_.]", name.lower())} - _WORDS_FOR_A_KIND for name in (first, second))
    return bool(words and others) and (words <= others or others <= words)


@cached_on_owner
def is_unused(resource: Resource) -> bool:
    """Returns whether its name is written nowhere else in its build, or in its folder."""
    unit, name = unit_of(resource), resource.name or ""
    for other in unit.resources:
        uses = other.field.strings(name.__eq__) if other is not resource else ()
        if any(use.path[0] != "metadata" and use.path[-3:-2] not in (("volumes",), ("volumeMounts",)) for use in uses):
            return False
    files = unit.project.search.mentioning([name]) if unit.form == "file" else set()
    word = re.compile(rb"(?<![\w.-])" + re.escape(name.encode(errors="replace")) + rb"(?![\w.-])")
    return not any(word.search(unit.project.search.texts[file]) for file in files - {unit.name})


def _folder(name: str) -> str:
    return name.rpartition("/")[0]


@cached_on_owner
def _in_unit(unit: Unit, kinds: frozenset[str]) -> list[Resource]:
    return list(islice((found for found in unit.resources if found.kind in kinds), MOST_NEIGHBOURS))


@cached_on_owner
def _in_folder(project: UnitOwner, kinds: frozenset[str], folder: str) -> list[Resource]:
    files = _files_by_folder(project, kinds).get(folder, [])[:MOST_NEIGHBOURS]
    units = (unit for unit in project.reading(files) if unit.form == "file") if files else ()
    return list(islice((found for unit in units for found in _in_unit(unit, kinds)), MOST_NEIGHBOURS))


@cached_on_owner
def _files_by_folder(project: UnitOwner, kinds: frozenset[str]) -> dict[str, list[str]]:
    folders: dict[str, list[str]] = {}
    for name in sorted(project.search.holding(kinds)):
        folders.setdefault(_folder(name), []).append(name)
    return folders

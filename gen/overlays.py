"""Lays the runs of a job out as kustomize folders: a base, and for each run what differs from it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from trainlint.source.writer import dump, dump_inline

from .objects import Objects
from .patching import difference
from .spec.job import BASE
from .spec.values import Values

FOLDER = "overlays"
KUSTOMIZATION = "kustomization.yaml"
_TOP = {"apiVersion": "kustomize.config.k8s.io/v1beta1", "kind": "Kustomization"}
_WIDEST_VALUE = 80


class Placed(NamedTuple):
    """A run, and where it goes."""

    environment: str
    point: str
    """The folder of its sweep point, if it has one."""
    name: str
    namespace: str | None
    objects: Objects

    def folder(self, job: str) -> str:
        return f"{FOLDER}/{job}/{self.environment}{self.point and '/'}{self.point}"


def lay_out(job: str, runs: Sequence[Placed], common: Objects | None) -> Iterator[tuple[str, str]]:
    """Each file's name and text, those that others name first. `common` is the job without any environment."""
    base = _base(runs, common)
    yield from _manifests(f"{FOLDER}/{job}/{BASE}", base)
    yield f"{FOLDER}/{job}/{BASE}/{KUSTOMIZATION}", dump(_TOP | {"resources": [f"{slot}.yaml" for slot in base]})
    points: dict[str, list[str]] = {}
    for run in runs:
        shared = base if _is_same_kind(base, run.objects) else {}
        own = {slot: manifest for slot, manifest in run.objects.items() if slot not in shared}
        yield from _manifests(run.folder(job), own)
        yield f"{run.folder(job)}/{KUSTOMIZATION}", f"# Run: {run.name}\n{dump(_kustomization(run, shared, own))}"
        if run.point:
            points.setdefault(run.environment, []).append(run.point)
    for environment, folders in points.items():
        yield f"{FOLDER}/{job}/{environment}/{KUSTOMIZATION}", dump(_TOP | {"resources": folders})


def _base(runs: Sequence[Placed], common: Objects | None) -> Objects:
    """Some run must build on it, and it holds only the objects that all those runs have."""
    if common is None or not any(_is_same_kind(common, run.objects) for run in runs):
        common = runs[0].objects
    users = [run.objects for run in runs if _is_same_kind(common, run.objects)]
    return {slot: manifest for slot, manifest in common.items() if all(slot in objects for objects in users)}


def _is_same_kind(one: Objects, other: Objects) -> bool:
    return all(one["job"][key] == other["job"][key] for key in ("apiVersion", "kind"))


def _manifests(folder: str, objects: Objects) -> Iterator[tuple[str, str]]:
    return ((f"{folder}/{slot}.yaml", dump(manifest)) for slot, manifest in objects.items())


def _kustomization(run: Placed, base: Objects, own: Objects) -> Values:
    to_base = [f"{'../' * (2 if run.point else 1)}{BASE}"] if base else []
    patches = [
        {"target": _target(manifest), "patch": "\n".join(lines)}
        for slot, manifest in base.items()
        if (lines := [_line(operation) for operation in difference(manifest, run.objects[slot])])
    ]
    fields = {"namespace": run.namespace, "resources": to_base + [f"{slot}.yaml" for slot in own], "patches": patches}
    return _TOP | {key: value for key, value in fields.items() if value}


def _target(manifest: Values) -> Values:
    group = manifest["apiVersion"].rpartition("/")[0]
    return ({"group": group} if group else {}) | {"kind": manifest["kind"], "name": manifest["metadata"]["name"]}


def _line(operation: Values) -> str:
    """One line for each operation, unless its value is large."""
    line = dump_inline(operation)
    is_large = len(line) - len(operation["path"]) > _WIDEST_VALUE + len("{op: replace, path: , value: }")
    return dump([operation]).removesuffix("\n") if is_large and not line.endswith('\\n"}') else f"- {line}"

"""Finds the class for a kind. A module is imported only when its API group turns up."""

from functools import cache
from importlib import import_module

from trainlint.source.field import Field

from .resource import Resource, Surroundings

_MODULES = {
    "": ("builtin",),
    "apps": ("builtin",),
    "batch": ("builtin",),
    "scheduling.k8s.io": ("builtin",),
    "apiextensions.k8s.io": ("builtin",),
    "admissionregistration.k8s.io": ("webhooks", "admission_policy"),
    "kubeflow.org": ("kubeflow", "mpijob", "katib", "profile"),
    "trainer.kubeflow.org": ("trainer",),
    "jobset.x-k8s.io": ("jobset",),
    "batch.volcano.sh": ("volcano",),
    "scheduling.volcano.sh": ("volcano",),
    "topology.volcano.sh": ("volcano",),
    "nodeinfo.volcano.sh": ("volcano",),
    "shard.volcano.sh": ("volcano",),
    "kueue.x-k8s.io": ("kueue",),
    "argoproj.io": ("argocd",),
}


@cache
def _classes_of(group: str) -> tuple[type[Resource], ...]:
    names = [f"{__package__}.{name}" for name in _MODULES.get(group, ())]
    members = [member for name in names for member in vars(import_module(name)).values()]
    classes = [member for member in members if isinstance(member, type) and issubclass(member, Resource)]
    return tuple(dict.fromkeys(found for found in classes if found.KIND and found.KIND.group == group))


def known_classes() -> list[type[Resource]]:
    return [found for group in _MODULES for found in _classes_of(group)]


@cache
def class_for(api_version: str, kind: str) -> type[Resource]:
    """Where two operators share a kind's name, the API version tells them apart."""
    group, _, version = api_version.rpartition("/")
    named = [found for found in _classes_of(group) if found.KIND and found.KIND.name == kind]
    return next((found for found in named if found.KIND and version in found.KIND.served), (*named, Resource)[0])


def view(field: Field, cluster: Surroundings, owner: Resource | None = None) -> Resource:
    return class_for(field["apiVersion"].string or "", field["kind"].string or "")(field, cluster, owner)

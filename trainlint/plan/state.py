"""The two states of the repo, and the runs that each delivers."""

from collections.abc import Hashable, Mapping, Sequence, Set
from functools import cached_property
from typing import Any

from trainlint.kinds.argocd import Application
from trainlint.kinds.argocd.sync import hook_of
from trainlint.kinds.job import Job
from trainlint.kinds.katib import Experiment
from trainlint.kinds.resource import Resource
from trainlint.render.project import Project
from trainlint.render.unit import Unit
from trainlint.source.files import folders_above
from trainlint.source.progress import tracked

from .runs import Identity, Run, identity_of

_APPLIED_ALL_THE_SAME = ("duplicate-key", "repeated-key")


def name_of(resource: Resource) -> str:
    return resource.metadata["name"].string or ""


def key_of(resource: Resource) -> tuple[str, str]:
    """Tells Applications apart, and their sets."""
    return resource.metadata["namespace"].string or "argocd", name_of(resource)


def deliverer_of(unit: Unit) -> Hashable:
    return key_of(unit.application) if unit.application else unit.name


class State:
    def __init__(self, project: Project, twins: Mapping[Unit, Unit] | None = None) -> None:
        """A unit's twin has the same output, and is rendered in its place."""
        self.project = project
        self.twins = twins or {}
        self.applications = {key_of(application): application for application in project.applications}
        self.runs = [
            Run(resource, unit)
            for unit in tracked(project.units, "Planning")
            for resource in self.resources(unit)
            if isinstance(resource, Job | Experiment)
        ]

    def resources(self, unit: Unit) -> Sequence[Resource]:
        return self.twins.get(unit, unit).resources

    def successor(self, application: Application) -> Application | None:
        """This state's Application of that name."""
        return self.applications.get(key_of(application))

    def manifests(self, application: Application) -> dict[Identity, Resource]:
        """What Argo CD compares with the cluster, which leaves out hooks."""
        units = self.project.units_of(application)
        return {identity_of(one, unit): one for unit in units for one in self.resources(unit) if not hook_of(one)}

    def faults(self, unit: Unit) -> list[str]:
        """Why some of its jobs may be missing here."""
        output = self.twins.get(unit, unit).output
        is_whole = output.documents and unit.form in ("overlay", "chart")
        problems = [one for one in output.problems if not is_whole and one.code not in _APPLIED_ALL_THE_SAME]
        return [*(f"{one.span}: {one.message}" for one in problems), *(entry.reason for entry in output.unchecked)]

    @cached_property
    def in_doubt(self) -> set[Hashable]:
        """The deliverers that could not be rendered."""
        return {deliverer_of(unit) for unit in self.project.units if self.faults(unit)}


def twins_of(old: Project, new: Project, changed: Set[str]) -> dict[Unit, Unit]:
    """For each old unit that the change leaves alone, the new one."""
    touched = {folder for name in changed for folder in (name, *folders_above(name))}
    untouched = {
        _settings(unit): unit
        for unit in tracked(new.units, "Rendering")
        if unit.output.files.isdisjoint(changed) and (unit.form == "overlay" or unit.name not in touched)
    }
    return {unit: twin for unit in old.units if (twin := untouched.get(_settings(unit)))}


def _settings(unit: Unit) -> tuple[Any, ...]:
    """All that a render depends on, but for files."""
    source = unit.source.value if unit.source else None
    return unit.name, unit.form, deliverer_of(unit), unit.default_namespace, repr(source)

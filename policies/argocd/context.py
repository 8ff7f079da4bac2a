"""What the Argo CD rules look up across a project. Each index is built once."""

from functools import cached_property, lru_cache

from trainlint.kinds.argocd import Application, Deployer
from trainlint.kinds.argocd.settings import SETTINGS_NAME, Settings
from trainlint.kinds.argocd.sync import hook_of
from trainlint.kinds.job import Job
from trainlint.kinds.resource import Resource
from trainlint.lint import Label
from trainlint.render.project import Project
from trainlint.render.unit import Unit, unit_of


class _Index:
    def __init__(self, project: Project) -> None:
        self._project = project

    @cached_property
    def generated(self) -> dict[int, list[Application]]:
        found: dict[int, list[Application]] = {}
        for application in self._project.applications:
            if application.owner and application.is_complete:
                found.setdefault(id(application.owner.field.value), []).append(application)
        return found

    @cached_property
    def settings(self) -> list[tuple[Unit, Settings]]:
        project = self._project
        units = project.reading(project.search.mentioning([SETTINGS_NAME]))
        return [(unit, Settings(one)) for unit in units for one in unit.resources if is_settings(one)]


_index = lru_cache(maxsize=1)(_Index)


def applications_in(deployer: Deployer) -> list[Application]:
    """An Application itself, or those of a set whose every field is known."""
    if isinstance(deployer, Application):
        return [deployer]
    return _index(unit_of(deployer).project).generated.get(id(deployer.field.value), [])


def is_settings(resource: Resource) -> bool:
    return resource.kind == "ConfigMap" and resource.name == SETTINGS_NAME


def settings_for(resource: Resource) -> list[Settings]:
    """Each `argocd-cm` of the project that may govern a resource. It need not be on the resource's cluster."""
    own = unit_of(resource)
    environments = (None, own.scope.environment)
    found = _index(own.project).settings
    return [settings for unit, settings in found if not own.scope.environment or unit.scope.environment in environments]


def is_health_checked(job: Job) -> bool:
    """As far as the project shows. Of the job kinds, Argo CD itself knows only Kubernetes' own."""
    return job.component == "kubernetes" or any(settings.checks_health(job) for settings in settings_for(job))


def application_of(unit: Unit) -> Application | None:
    """The Application that delivers a unit, if all of it is known."""
    return unit.application if unit.application and unit.application.is_complete else None


def tracked_by(job: Job) -> Application | None:
    """The Application that compares this very job with Git: not a template's job, and not a hook."""
    application = None if job.owner else application_of(unit_of(job))
    return application if application and not hook_of(job) else None


def is_training(job: Job) -> bool:
    """A plain Job without GPUs is a chore, such as a migration, which people do run at each sync."""
    return job.component != "kubernetes" or bool(job.gpus)


def delivered_by(application: Application) -> Label:
    return Label(application.metadata["name"], "delivered by this Application")

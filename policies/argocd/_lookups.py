"""What the Argo CD rules look up across a project. Each index is built once."""

from functools import cached_property

from trainlint.kinds.argocd import Application, Deployer
from trainlint.kinds.argocd.differences import Drift, applies_to
from trainlint.kinds.argocd.settings import SETTINGS_NAME, Settings, customization_key
from trainlint.kinds.job import Job
from trainlint.kinds.resource import Resource
from trainlint.lint import Label
from trainlint.project.delivery.argocd import application as argocd
from trainlint.project.delivery.deliverer import Deliverer
from trainlint.project.unit import Unit, UnitOwner, unit_of
from trainlint.source.field import Field
from trainlint.util.cache import cached_on_owner

_TRUNKS = ("", "HEAD", "main", "master", "trunk")


class _Index:
    def __init__(self, project: UnitOwner) -> None:
        self._project = project
        self._unread: dict[str, bool] = {}

    @cached_property
    def generated(self) -> dict[int, list[Application]]:
        found: dict[int, list[Application]] = {}
        for application in (deliverer.resource for deliverer in self._project.deliverers):
            if isinstance(application, Application) and application.owner and application.is_complete:
                found.setdefault(id(application.owner.field.value), []).append(application)
        return found

    @cached_property
    def settings(self) -> list[tuple[Unit, Settings]]:
        project = self._project
        units = project.reading(project.search.mentioning([SETTINGS_NAME]))
        return [(unit, Settings(found)) for unit in units for found in unit.resources if is_settings(found)]

    def is_unread(self, key: str) -> bool:
        if key not in self._unread:
            read = {
                name
                for unit, settings in self.settings
                for name in unit.output.files
                if any(key in f"{entry} {field.string}" for entry, field in settings.data.entries())
            }
            self._unread[key] = not self._project.search.mentioning([key]) <= read
        return self._unread[key]


@cached_on_owner
def _index(project: UnitOwner) -> _Index:
    return _Index(project)


def applications_in(deployer: Deployer) -> list[Application]:
    """Returns an Application itself, or those of a set whose every field is known."""
    if isinstance(deployer, Application):
        return [deployer]
    return _index(unit_of(deployer).project).generated.get(id(deployer.field.value), [])


def is_this_tree(revision: Field, project: UnitOwner) -> bool:
    """Returns whether a revision is this branch. A tag, a commit or another branch may hold other folders."""
    configured = project.config.document["argocd"]["revision"].string
    return (revision.string or "").removeprefix("refs/heads/") in (*_TRUNKS, configured)


def is_settings(resource: Resource) -> bool:
    return resource.kind == "ConfigMap" and resource.name == SETTINGS_NAME


def settings_for(resource: Resource) -> list[Settings]:
    """Returns each `argocd-cm` of the project that may govern a resource. It need not be on the resource's cluster."""
    own = unit_of(resource)
    environments = (None, own.scope.environment)
    found = _index(own.project).settings
    return [settings for unit, settings in found if not own.scope.environment or unit.scope.environment in environments]


def is_set_out_of_sight(key: str, resource: Resource) -> bool:
    """Returns whether a setting is in a file that gives no `argocd-cm` here, such as a chart's values."""
    return _index(unit_of(resource).project).is_unread(key)


def is_ignored(drift: Drift, job: Resource, application: Application) -> bool:
    own = [entry for entry in application.spec["ignoreDifferences"] if applies_to(entry, job)]
    shared = [entry for settings in settings_for(application) for entry in settings.ignored_differences(job)]
    keys = (customization_key("ignoreDifferences", *kind) for kind in (("", "all"), (job.group, job.kind)))
    return any(map(drift.is_hidden_by, (*own, *shared))) or any(is_set_out_of_sight(key, job) for key in keys)


def is_health_checked(job: Resource) -> bool:
    """Returns whether the project shows a health check. Of the job kinds, Argo CD itself knows only Kubernetes' own."""
    return job.component == "kubernetes" or any(settings.checks_health(job) for settings in settings_for(job))


def application_of(unit: Unit) -> Application | None:
    """Returns the Application that delivers a unit, if all of it is known."""
    return argocd.application_of(unit) if deliverer_of(unit) else None


def deliverer_of(unit: Unit) -> Deliverer | None:
    """Returns a unit's deliverer, of whichever tool, if all of it is known."""
    return unit.deliverer if unit.deliverer and unit.deliverer.is_complete else None


def synced_by(job: Resource) -> Deliverer | None:
    """Returns the deliverer that compares this very job with Git: not a template's job, a hook or one that it skips."""
    deliverer = None if job.owner else deliverer_of(unit_of(job))
    return deliverer if deliverer and not deliverer.hook(job) and not deliverer.skips(job) else None


def tracked_by(job: Resource) -> Application | None:
    """Returns `synced_by`, if that is an Application."""
    return application_of(unit_of(job)) if synced_by(job) else None


def is_training(job: Job) -> bool:
    """A plain Job without GPUs is a chore, such as a migration, which people do run at each sync."""
    return job.is_training and job.ends


def training_run(job: Job) -> Resource | None:
    """Returns what is applied to start this training: the job, or the Experiment whose trial it is."""
    if job.owner:
        return job.owner if job.owner.component == "katib" else None
    return job if is_training(job) else None


def delivered_by(deliverer: Resource) -> Label:
    return Label(deliverer.metadata["name"], f"delivered by this {deliverer.kind}")

"""Argo CD's kinds."""

from trainlint.source.field import Field

from .resource import Kind, Resource
from .targets import Releases


class Application(Resource):
    """One that an ApplicationSet makes has that set as its `owner`, and the places of its template."""

    KIND = Kind("argoproj.io", "Application", "argo-cd", {"v1alpha1": Releases()})

    @property
    def sources(self) -> list[Field]:
        return list(self.spec["sources"]) or [source for source in [self.spec["source"]] if source.is_map]


class ApplicationSet(Resource):
    KIND = Kind("argoproj.io", "ApplicationSet", "argo-cd", {"v1alpha1": Releases()})


class AppProject(Resource):
    KIND = Kind("argoproj.io", "AppProject", "argo-cd", {"v1alpha1": Releases()})

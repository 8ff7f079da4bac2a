"""A unit: what gets deployed as one."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from trainlint.kinds.argocd import Application
from trainlint.kinds.catalog import view
from trainlint.kinds.resource import R, Resource
from trainlint.kinds.targets import Targets

from .output import Output

if TYPE_CHECKING:
    from .project import Project

Form = Literal["overlay", "chart", "folder", "file"]


class Unit:
    """A kustomization, a chart, a folder or a file, rendered on first use. It is its resources' `Surroundings`."""

    def __init__(
        self,
        project: "Project",
        name: str,
        form: Form,
        render: Callable[[], Output],
        application: Application | None = None,
    ) -> None:
        self.project = project
        self.name = name
        """Its path. A path that several Applications deploy is one unit for each."""
        self.form = form
        self.application = application
        self.environment = project.config.environment_of(name)
        self._render = render

    @cached_property
    def output(self) -> Output:
        return self._render()

    @cached_property
    def resources(self) -> list[Resource]:
        return [view(document, self) for document in self.output.documents]

    @cached_property
    def targets(self) -> Targets:
        return self.project.targets(self.environment)

    @property
    def default_namespace(self) -> str | None:
        return self.application.spec["destination"]["namespace"].text if self.application else None

    def all(self, kind: type[R]) -> Sequence[R]:
        return self.project.all(kind, self.environment)

    def find(self, kind: type[R], name: str, namespace: str | None = None) -> Sequence[R]:
        named = [found for found in self.all(kind) if found.name == name]
        named = [found for found in named if namespace is None or found.namespace in (None, namespace)]
        return [found for found in named if found.cluster is self] or named


def unit_of(resource: Resource) -> Unit:
    assert isinstance(resource.cluster, Unit)
    return resource.cluster

"""A unit: what gets deployed as one."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from typing import Any

from trainlint.kinds.catalog import view
from trainlint.kinds.pod import Container
from trainlint.kinds.resource import R, Resource
from trainlint.kinds.targets import Targets
from trainlint.launch.daemons import serves_forever
from trainlint.render.kustomize.trace import Trace
from trainlint.render.output import Output, Unchecked
from trainlint.source.field import Field
from trainlint.util.cache import cached_on_owner
from trainlint.util.progress import tracked

from .delivery.deliverer import Build, Deliverer, Form
from .lookup import Lookup, Scope, by_name, may_be_in
from .workspace import Workspace

_NO_TRACE = Trace()
_USUAL_ENVIRONMENTS = {
    **{name: name for name in ("dev", "qa", "uat", "sandbox", "staging", "preprod", "prod")},
    "development": "dev",
    "stage": "staging",
    "stg": "staging",
    "production": "prod",
    "prd": "prod",
}


class UnitOwner(Workspace, ABC):
    """What units and their discovery ask of `Project`, which is built on them."""

    @property
    @abstractmethod
    def units(self) -> list["Unit"]: ...

    @property
    @abstractmethod
    def deliverers(self) -> list[Deliverer]:
        """The deliverers that are written, and those that others generate."""

    @abstractmethod
    def units_of(self, deliverer: Resource) -> list["Unit"]:
        """Returns what a deliverer's resource deploys from this repo."""

    @abstractmethod
    def reading(self, names: Iterable[str]) -> list["Unit"]:
        """Returns the units that read one of these files."""

    @abstractmethod
    def select(self, names: Sequence[str]) -> list["Unit"]:
        """Returns the units that read a file, even a deleted one, under the names, and those that depend on them."""

    @abstractmethod
    def targets(self, environment: str | None = None) -> Targets: ...

    @cached_property
    def lookup(self) -> Lookup:
        return Lookup(self)

    def holding(self, kinds: set[str] | None, word: str = "") -> list["Unit"]:
        return self.units if kinds is None else self.reading(self.search.holding(kinds, word.encode(errors="replace")))

    def mentioning(self, word: str) -> list["Unit"]:
        return self.reading(self.search.mentioning([word]))

    def render(self, units: Sequence["Unit"]) -> None:
        render_charts(units)

    def is_this_repo(self, url: str) -> bool:
        _ = self.deliverers  # their paths are evidence
        return self.repository.has_url(url)


class Unit:
    """A kustomization, a chart, a folder or a file, rendered on first use. It is its resources' `ClusterContext`."""

    def __init__(
        self,
        project: UnitOwner,
        name: str,
        form: Form,
        render: Callable[[], Output],
        deliverer: Deliverer | None = None,
        build: Build | None = None,
    ) -> None:
        self.project = project
        self.name = name
        """Its path. A path that several deliverers deploy is one unit for each."""
        self.form = form
        self.deliverer = deliverer
        self.build = build
        self.cache: dict[Hashable, Any] = project.cache
        self.rank = 0
        """Orders the units of one path."""
        self.is_further_release = False
        """Whether it is a values file of a chart, other than the first."""
        self.made_up_name = ""
        """The name that a chart's release was given here, since the repo states none."""
        self.environment = project.config.environment_of(name)
        self._render = render
        self._with_own: dict[type[Resource], Sequence[Any]] = {}

    @cached_property
    def output(self) -> Output:
        return self.render()

    def render(self) -> Output:
        output = self._render()
        templates = [problem for problem in output.problems if problem.code == "unfilled-template"]
        if not templates or self.is_final:
            return output
        reason = "it is a template that is not YAML until it is filled in"
        unchecked = [*output.unchecked, *(Unchecked(problem.span.file, reason) for problem in templates)]
        problems = [problem for problem in output.problems if problem not in templates]
        return output._replace(problems=problems, unchecked=unchecked)

    @property
    def source(self) -> Field | None:
        """The part of its deliverer that points here."""
        return self.build.source if self.build else None

    @property
    def trace(self) -> Trace:
        """What kustomize did on the way; nothing, in any other unit."""
        return self.output.trace or _NO_TRACE

    @property
    def is_loose_chart(self) -> bool:
        """Whether it is a chart that is installed by hand."""
        return self.form == "chart" and self.deliverer is None

    @property
    def is_rendered(self) -> bool:
        return "output" in vars(self)

    @cached_property
    def resources(self) -> list[Resource]:
        return [view(document, self) for document in self.output.documents]

    @cached_property
    def targets(self) -> Targets:
        return self.project.targets(self.environment)

    @property
    def is_final(self) -> bool:
        """Whether it reaches the cluster as it is rendered: it has a deliverer, and no plugin fills anything in."""
        return self.build is not None and self.build.is_final

    @property
    def default_namespace(self) -> str | None:
        return self.deliverer.namespace if self.deliverer else None

    @cached_property
    def scope(self) -> Scope:
        environment = self.environment
        if not self.project.config.environments:
            environment = next(filter(None, map(_USUAL_ENVIRONMENTS.get, reversed(self.name.split("/")))), None)
        return Scope(environment, self.deliverer.cluster if self.deliverer else None)

    def all(self, kind: type[R]) -> Sequence[R]:
        """Returns the resources of a kind. An object that several units deploy is there once for each."""
        lookup = self.project.lookup
        found = lookup.all(kind, self.scope)
        if self in lookup.holders(kind):
            return found
        if kind not in self._with_own:
            own = self._own(kind)  # these come from files that are not listed
            self._with_own[kind] = [*own, *found] if own else found
        return self._with_own[kind]

    def mentioning(self, kind: type[R], word: str) -> Sequence[R]:
        others = self.project.lookup.all(kind, self.scope, word)
        return [*self._own(kind), *(resource for resource in others if resource.cluster is not self)]

    @cached_on_owner
    def _own(self, kind: type[R]) -> list[R]:
        return [resource for resource in self.resources if isinstance(resource, kind)]

    def runs_forever(self, container: Container) -> bool:
        return serves_forever(container)

    def find(self, kind: type[R], name: str, namespace: str | None = None) -> Sequence[R]:
        named = self._by_name.get(name, ())
        own = [resource for resource in named if isinstance(resource, kind) and may_be_in(resource, namespace)]
        return own or self.project.lookup.find(kind, name, namespace, self)

    @cached_property
    def _by_name(self) -> dict[str | None, list[Resource]]:
        return by_name(self.resources)


def render_charts(units: Sequence[Unit]) -> None:
    """Renders the charts among some units side by side, as most of that time is helm's."""
    charts = [unit for unit in units if unit.form == "chart" and not unit.is_rendered]
    if len(charts) > 1:
        from concurrent.futures import ThreadPoolExecutor

        pool = ThreadPoolExecutor(os.cpu_count())
        try:
            outputs = pool.map(Unit.render, charts)
            for unit in tracked(charts, "Rendering charts"):
                unit.output = next(outputs)
        finally:
            pool.shutdown(cancel_futures=True)


def unit_of(resource: Resource) -> Unit:
    assert isinstance(resource.cluster, Unit)
    return resource.cluster

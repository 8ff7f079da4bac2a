"""Follows one kustomization, in kustomize's order (api/internal/target).

The steps that few overlays use are imported where they are needed.
"""

import posixpath
from collections.abc import Iterable, Set
from typing import Any, NamedTuple

from trainlint.source.field import Field
from trainlint.source.files import folder_of
from trainlint.source.loader import load_embedded
from trainlint.source.scalars import Dialect
from trainlint.source.text import Excerpt, Source

from .builtin_kinds import BUILT_IN
from .errors import CYCLE, FAILS, INVALID, MISSING, TOO_LARGE, BuildError, UnsupportedError
from .fieldspecs import merged
from .folders import Folder, Paths, candidates, is_inline, is_remote
from .mergekeys import Custom, Schemas
from .objects import Id, Object
from .reading import objects_in, read_kustomization, read_resources, read_settings
from .state import State, check_distinct
from .trace import Note
from .transforming import listed, transform

MAX_INCLUDE_DEPTH = 50
_OWN_WEIGHT = 10


class Kustomization(NamedTuple):
    file: str
    settings: Field
    notes: list[Note]


class Builder:
    """Reads each kustomization, and builds each base, once."""

    def __init__(self, paths: Paths) -> None:
        self.paths = paths
        self._kustomizations: dict[str, Kustomization] = {}
        self._bases: dict[tuple[str, Schemas, str | None], State] = {}
        self._schemas: dict[str, Custom] = {}

    def inherit(self, earlier: "Builder", changed: Set[str]) -> None:
        """Takes over what an earlier builder made without reading a changed file."""
        read = earlier._kustomizations.items()
        self._kustomizations = {folder: found for folder, found in read if changed.isdisjoint(candidates(folder))}
        self._schemas = {name: schema for name, schema in earlier._schemas.items() if name not in changed}
        self._bases = {
            (folder, schemas, route): state
            for (folder, schemas, route), state in earlier._bases.items()
            if changed.isdisjoint(state.files) and len(self._schemas) == len(earlier._schemas)
        }

    def kustomization(self, folder: str, entry: Field | None) -> Kustomization:
        if folder not in self._kustomizations:
            files = self.paths.files
            found = [name for name in candidates(folder) if self.paths.is_file(name)]
            if len(found) > 1:
                reason = f"{folder} has both {posixpath.basename(found[0])} and {posixpath.basename(found[1])}"
                raise BuildError(FAILS, reason, files.source(found[1]).span(0, 0))
            if not found:
                if broken := [name for name in candidates(folder) if files.exists(name)]:
                    files.content(broken[0])  # raises, and says what it is
                place = entry if entry is not None else Source(candidates(folder)[0], "").span(0, 0)
                raise BuildError(MISSING, f"{folder} has no kustomization.yaml", place)
            scratch = State(Schemas())
            settings = read_kustomization(files, found[0], scratch)
            self._kustomizations[folder] = Kustomization(found[0], settings, scratch.notes)
        return self._kustomizations[folder]

    def base(self, trail: tuple[str, ...], entry: Field | None, schemas: Schemas, route: str | None) -> State:
        """`trail` is the folders from the top one to this. `route` is the way there, if `buildMetadata` needs it."""
        key = (trail[-1], schemas, route)
        state = self._bases.get(key)
        if state is None or any(self.leads_back(folder_of(name), trail[:-1]) for name in state.kustomizations):
            state = State(schemas)
            Build(self, state, trail, self.kustomization(trail[-1], entry), route).run()
            self._bases[key] = state
        return state

    def leads_back(self, folder: str, trail: tuple[str, ...]) -> bool:
        return any(self.paths.holds(folder, visited) for visited in trail)

    def custom_schema(self, name: str, state: State) -> Custom:
        if name not in self._schemas:
            self._schemas[name] = Custom(read_settings(self.paths.files, name, State(state.schemas)))
        return self._schemas[name]


class Build:
    """One kustomization at work on a state: a new one, or for a Component that of its includer."""

    def __init__(
        self, builder: Builder, state: State, trail: tuple[str, ...], kustomization: Kustomization, route: str | None
    ) -> None:
        self.builder = builder
        self.state = state
        self.trail = trail
        self.file, self.settings, notes = kustomization
        self.route = route
        self.folder = Folder(builder.paths, trail[-1], state.files)
        state.notes += notes
        state.files.update(candidates(trail[-1]))
        state.kustomizations[self.file] = self.settings

    def run(self) -> None:
        state, settings = self.state, self.settings
        if "openapi" in settings.value:
            self._choose_schema(settings["openapi"])
        self._gather(state, listed(settings, "resources", "bases"))
        state.spend(_OWN_WEIGHT + len(state.objects), settings)
        self._configure()
        self._generate()
        for entry in listed(settings, "components"):
            self._add_component(entry)
        for kind in transform(state, self.folder, settings):
            if self.route is not None:
                self._record(self._configured_here(kind))
        for plugin in self._plugins("transformers"):
            from .steps.plugins import run_transformer

            was_shared, state.is_shared = state.is_shared, True
            run_transformer(state, self.folder, plugin)
            state.is_shared = was_shared
            self._record(self._configured_in(plugin))
        if settings.value.get("validators"):
            raise UnsupportedError("validators are not run", settings["validators"])
        for entry in listed(settings, "vars"):
            from .steps.variables import declare

            declare(state, entry)

    def _configure(self) -> None:
        if listed(self.settings, "configurations", "crds"):
            from .configurations import configure

            configure(self.state, self.folder, self.settings)
        else:
            self.state.configuration = merged(self.state.configuration, {}, self.settings)

    def _choose_schema(self, openapi: Field) -> None:
        state, version = self.state, openapi["version"]
        name = self.folder.file(openapi["path"]) if openapi["path"].exists else None
        if state.schemas.is_chosen or not (name or version.value):
            return
        if version.exists and (name or version.value != "v1.21.2"):
            raise BuildError(INVALID, "openapi takes either a path, or the built-in version v1.21.2", version)
        custom = self.builder.custom_schema(name, state) if name else None
        state.schemas = state.schemas._replace(custom=custom, is_chosen=True)

    def _gather(self, state: State, entries: Iterable[Field]) -> None:
        seen: dict[Id, Object] = {obj.id: obj for obj in state.objects}
        for entry in entries:
            path = entry.value or ""
            if self.builder.paths.is_file(self.folder.locate(path)):
                objects = read_resources(self.folder.files, self.folder.file(entry), state)
                check_distinct(objects, None)
                kinds = ((obj.id.gvk.api_version, obj.id.gvk.kind) for obj in objects)
                if not state.schemas.has_built_in and any(kind not in BUILT_IN for kind in kinds):
                    state.schemas = state.schemas.consulted()
                if self.route is not None:
                    objects = [obj._replace(provenance=({"path": self._route_to(path)},)) for obj in objects]
            else:
                trail = self._enter(entry, is_component=False)
                base = self.builder.base(trail, entry, state.schemas, self._route_to(path))
                state.take_records(base, entry)
                state.take_settings(base, entry)
                objects = base.objects
            check_distinct(objects, entry, seen)
            state.objects += objects

    def _enter(self, entry: Field, is_component: bool) -> tuple[str, ...]:
        path = entry.value or ""
        if is_remote(path):
            raise UnsupportedError("a remote resource is never fetched", entry)
        folder = self.folder.locate(path)
        if is_component and self.builder.paths.is_file(folder):
            raise BuildError(INVALID, f"{path} is a file, and a component is a folder", entry)
        if not path or not self.builder.paths.is_folder(folder):
            raise self.folder.missing(entry, path)
        if posixpath.isabs(path):
            raise BuildError(INVALID, "the path of a folder must be relative", entry)
        self.state.files.update(candidates(self.builder.paths.join(self.folder.name, path)))
        if self.builder.leads_back(folder, self.trail):
            reason = f"{folder} is, or holds, a folder that includes it: {' > '.join((*self.trail, folder))}"
            raise BuildError(CYCLE, reason, entry, "cycle")
        if len(self.trail) >= MAX_INCLUDE_DEPTH:
            raise BuildError(TOO_LARGE, f"kustomizations include each other more than {MAX_INCLUDE_DEPTH} deep", entry)
        if (self.builder.kustomization(folder, entry).settings["kind"].value == "Component") != is_component:
            noun, key = ("not a Component", "resources") if is_component else ("a Component", "components")
            raise BuildError(INVALID, f"{path} is {noun}, so it belongs under {key}", entry)
        return (*self.trail, folder)

    def _add_component(self, entry: Field) -> None:
        state, trail = self.state, self._enter(entry, is_component=True)
        was_shared, state.is_shared = state.is_shared, True
        component = self.builder.kustomization(trail[-1], entry)
        Build(self.builder, state, trail, component, self._route_to(entry.value)).run()
        state.is_shared = was_shared
        state.configuration = merged(None, state.configuration or {}, entry)
        check_distinct(state.objects, entry)

    def _generate(self) -> None:
        state, settings = self.state, self.settings
        for key, kind in (("configMapGenerator", "ConfigMap"), ("secretGenerator", "Secret")):
            for entry in listed(settings, key):
                from .steps.generators import generate

                provenance = self._configured_here(f"{kind}Generator")
                generate(state, self.folder, kind, entry, settings["generatorOptions"], provenance)
        if settings.value.get(key := "helmChartInflationGenerator"):
            raise UnsupportedError(f"{key} is not rendered; use helmCharts", settings[key])
        for entry in listed(settings, "helmCharts"):
            from .steps.charts import inflate

            inflate(state, self.folder, entry, settings)
        for plugin in self._plugins("generators"):
            from .steps.plugins import run_generator

            run_generator(state, self.folder, plugin, self._configured_in(plugin))

    def _plugins(self, key: str) -> list[Object]:
        """Runs plugins, whose settings are resources: inline, in files, or built from folders."""
        if not self.settings.value.get(key):
            return []
        entries, scratch = list(self.settings[key]), State(self.state.schemas)
        for entry in entries:
            if is_inline(entry.value or ""):
                found = objects_in(load_embedded(entry, Dialect.KUSTOMIZE), Excerpt(entry.value, entry.span), scratch)
                path = self._route_to(posixpath.basename(self.file))
                scratch.objects += (obj._replace(provenance=({"path": path},) if path else ()) for obj in found)
        self._gather(scratch, (entry for entry in entries if not is_inline(entry.value or "")))
        self.state.take_records(scratch, self.settings[key])
        return scratch.objects

    def _route_to(self, path: str) -> str | None:
        return None if self.route is None else posixpath.normpath(posixpath.join(self.route, path))

    def _configured_here(self, kind: str) -> tuple[Any, ...]:
        path = self._route_to(posixpath.basename(self.file))
        return ({"configuredIn": path, "configuredBy": {"apiVersion": "builtin", "kind": kind}},) if path else ()

    def _configured_in(self, plugin: Object) -> tuple[Any, ...]:
        named = {"apiVersion": "builtin", "kind": plugin.id.gvk.kind, "name": plugin.id.name}
        by = named | ({"namespace": plugin.namespace} if plugin.namespace else {})
        return tuple({"configuredIn": origin.get("path"), "configuredBy": by} for origin in plugin.provenance[:1])

    def _record(self, provenance: tuple[Any, ...]) -> None:
        if provenance:
            self.state.objects = [obj._replace(provenance=obj.provenance + provenance) for obj in self.state.objects]

"""A resource on its way through a build, with all the names that it has had."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from trainlint.source.field import Document, Field
from trainlint.source.values import Map, Origin

from .builtin_kinds import CLUSTER_SCOPED
from .editing import as_strings, drop, new_map, text_at, with_child
from .errors import UnsupportedError

WHOLE_CLUSTER = "_non_namespaceable_"


class Gvk(NamedTuple):
    """A group, version and kind. In a filter, an empty part stands for any."""

    group: str = ""
    version: str = ""
    kind: str = ""

    def selects(self, other: "Gvk") -> bool:
        return self.kind in ("", other.kind) and self.group in ("", other.group) and self.version in ("", other.version)

    @property
    def api_version(self) -> str:
        return f"{self.group}/{self.version}" if self.group else self.version


class Id(NamedTuple):
    gvk: Gvk
    name: str
    scope: str
    """The namespace, which is `default` if none is written, or WHOLE_CLUSTER."""

    @classmethod
    def of(cls, body: Map) -> "Id":
        api_version, kind, metadata = text_at(body, "apiVersion"), text_at(body, "kind"), body.get("metadata")
        group, slash, version = api_version.partition("/")
        is_global = (api_version, kind) in CLUSTER_SCOPED
        return cls(
            Gvk(group, version, kind) if slash else Gvk("", api_version, kind),
            text_at(metadata, "name"),
            WHOLE_CLUSTER if is_global else text_at(metadata, "namespace") or "default",
        )

    def __str__(self) -> str:
        return f"{self.gvk.kind} {self.name}"


class ReplacedList(NamedTuple):
    path: tuple[str | int, ...]
    origin: Origin
    """The origin of the new list, whose `replaced` holds the old one."""
    by_merge: bool
    """Whether a merge patch replaced it, and not a JSON patch's `add`."""


class Object(NamedTuple):
    body: Map
    origin: Origin
    id: Id
    previous: tuple[Id, ...] = ()
    """The object's id before each step that could have changed it."""
    prefixes: tuple[str, ...] = ()
    suffixes: tuple[str, ...] = ()
    is_generated: bool = False
    needs_hash: bool = False
    variables: tuple[str, ...] = ()
    """The `vars` that take their value from it."""
    rewritten: int = 0
    """The layer of the last JSON patch. kustomize goes through JSON for it, and forgets how scalars were written."""
    is_merged: bool = False
    """Whether a merge patch has been through it."""
    replaced_lists: tuple[ReplacedList, ...] = ()
    shared: frozenset[Origin] = frozenset()
    """The labels and annotations that one step added at several places; see `sharing`."""
    provenance: tuple[Any, ...] = ()
    """Where the object came from, then each transformer, for `buildMetadata`."""
    lacks_chart_namespace: bool = False
    """It is from `helmCharts`, and its template writes no namespace."""

    @classmethod
    def of(cls, body: Map, origin: Origin) -> "Object":
        return cls(body, origin, Id.of(body))

    @property
    def document(self) -> Document:
        return Document(self.body, self.origin)

    @property
    def ids(self) -> tuple[Id, ...]:
        """The original one first."""
        return (*self.previous, self.id)

    @property
    def metadata(self) -> Map:
        found = self.body.get("metadata")
        return found if isinstance(found, Map) else new_map()

    @property
    def namespace(self) -> str:
        return text_at(self.body.get("metadata"), "namespace")

    def strings(self, section: str) -> Map:
        """Returns the object's `labels` or `annotations`."""
        found = self.metadata.get(section)
        return as_strings(found) if isinstance(found, Map) else new_map()

    def remembered(self) -> "Object":
        return Object(self.body, self.origin, self.id, self.ids, *self[4:])

    def with_body(self, body: Map) -> "Object":
        if body is self.body:
            return self
        old, previous = self.body.get, self.previous
        is_same = body.get("metadata") is old("metadata") and body.get("kind") is old("kind")
        now = self.id if is_same and body.get("apiVersion") is old("apiVersion") else Id.of(body)
        if now.gvk[:2] != self.id.gvk[:2]:
            previous = tuple(old._replace(gvk=now.gvk._replace(kind=old.gvk.kind)) for old in previous)
        return Object(body, self.origin, now, previous, *self[4:])

    @property
    def has_history(self) -> bool:
        """kustomize keeps it in annotations, until the very end."""
        return bool(self.previous or self.is_generated or self.provenance)

    def check_hides_history(self, steps: Sequence[str], place: Field) -> None:
        """Rejects a path whose whole value is used, if that holds kustomize's own annotations."""
        if self.has_history and list(steps) in (["metadata"], ["metadata", "annotations"]):
            raise UnsupportedError("this takes in kustomize's own annotations", place)

    @property
    def patchable_body(self) -> Map:
        """Thanks to the history, a path into the annotations works though none is written."""
        metadata = self.body.get("metadata")
        if not self.has_history or not isinstance(metadata, Map):
            return self.body
        if metadata.get("annotations"):
            return self.body
        return self.body.updated("metadata", metadata.updated("annotations", new_map(), self.body.origins["metadata"]))


def with_strings(body: Map, section: str, as_written: bool = True) -> Map:
    """Makes strings of the `labels` or `annotations`, and drops the section if it is empty."""
    metadata = body.get("metadata")
    if not isinstance(metadata, Map) or section not in metadata:
        return body
    if isinstance(found := metadata[section], Map) and found:
        return with_child(body, "metadata", with_child(metadata, section, as_strings(found, as_written)))
    return body.updated("metadata", drop(metadata, section))

"""What kustomize did without a word, for the rules to judge."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from trainlint.source.field import Field
from trainlint.source.loader import Duplicate
from trainlint.source.text import Span

from .errors import Repair
from .objects import Object

Missing = Literal["patch", "replacement", "image"]


class Miss(NamedTuple):
    """A selector, or the name of an `images` entry, that matched nothing."""

    what: Missing
    place: Field
    objects: Sequence[Object]
    """What there was to choose from."""
    is_shared: bool
    """In a Component or a plugin's file, which is written for builds that differ."""


class KeyTwice(NamedTuple):
    duplicate: Duplicate
    kustomization: Field | None = None
    """If the key is in one."""


class Unread(NamedTuple):
    """Documents that kustomize passes over."""

    first: Span
    documents: int
    why: str


class EnvLine(NamedTuple):
    """A value in an `envs` file that looks as if it had quotes or a comment."""

    key: str
    value: str
    span: Span


class Fanned(NamedTuple):
    """A `replicas` entry that set several counts of one object."""

    entry: Field
    target: Object
    counts: int


Note = Miss | KeyTwice | Unread | EnvLine | Fanned


class Trace(NamedTuple):
    notes: Sequence[Note] = ()
    objects: Mapping[int, Object] = {}
    """By the `id` of each rendered document's value."""
    kustomizations: Mapping[str, Field] = {}
    """By file name."""
    has_dates: bool = False
    """Whether any file that it read has something like a date."""
    repair: Repair | None = None
    """For a build that failed."""

    def object_of(self, document: Field) -> Object | None:
        return self.objects.get(id(document.value))

"""The known defects of releases: legal manifests that a controller gets wrong. Each component has a `defects.yaml`."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from trainlint.source.field import Field
from trainlint.source.loader import load
from trainlint.source.scalars import Dialect
from trainlint.source.text import Source

from .components import COMPONENTS
from .conditions import fields_meeting
from .releases import Patch, Version
from .resource import Resource


class Defect(NamedTuple):
    """The fields after `name` are the keys of an entry."""

    component: str
    name: str
    kinds: Sequence[str]
    """The names of the views that can meet it. `Job` is any job."""
    when: Sequence[str]
    """Conditions that must all hold, as `conditions.py` explains. The first one finds the field to point at."""
    harm: str
    """Continues a sentence that starts with the release."""
    remedy: str
    source: str
    example: str
    """A bad and a good manifest, in the form of a rule's example."""
    since: str = "0.0"
    fixed: Sequence[str] = ()
    """The first release with the fix, in each minor release that got it. Later ones have it from the start."""
    kubernetes: str = "0.0"
    """The first release of Kubernetes on which it can do harm."""
    is_advice: bool = False
    seen: str = ""
    """The release of the real controller on which the harm was seen."""

    def is_in(self, release: Version, patch: int | None = None) -> bool:
        """Without a patch, a minor release stands for its newest one."""
        if release < _numbers(self.since):
            return False
        fix = self.fix_for(release)
        if fix is None:
            return not self.fixed
        return release < fix[:2] or (patch is not None and patch < fix[2])

    def fix_for(self, release: Version) -> tuple[int, ...] | None:
        """Returns the first fix in this minor release or a later one."""
        return min((fix for fix in map(_numbers, self.fixed) if fix[:2] >= release), default=None)


class Encounter(NamedTuple):
    defect: Defect
    release: Version
    field: Field


def _numbers(release: str) -> tuple[int, ...]:
    return tuple(map(int, release.split(".")))


@cache
def defects_of(component: str) -> list[Defect]:
    table = COMPONENTS[component].folder / "defects.yaml"
    if not table.exists():
        return []
    [document] = load(Source(table.name, table.read_text("utf-8")), Dialect.SPEC).documents
    return [Defect(component, name, **entry) for name, entry in document.value.items()]


@cache
def _open_to(views: tuple[type, ...], component: str, release: Version, patch: int | None) -> list[Defect]:
    names = {view.__name__ for view in views}
    return [defect for defect in defects_of(component) if names & set(defect.kinds) and defect.is_in(release, patch)]


def defects_met_by(resource: Resource) -> Iterator[Encounter]:
    """Yields those of its own controller, and of each other component whose release is known."""
    targets, views = resource.targets, type(resource).__mro__
    own = () if resource.component == "kubernetes" else (resource.component,)
    for component in dict.fromkeys((*own, *targets.chosen)):
        release = resource.release if component in own else targets[component]
        chosen = targets.chosen.get(component)
        patch = chosen.patch if isinstance(chosen, Patch) and chosen == release else None
        for defect in _open_to(views, component, release, patch):
            if targets["kubernetes"] < _numbers(defect.kubernetes):
                continue
            for field in fields_meeting(defect.when, resource):
                yield Encounter(defect, release, field)
                break

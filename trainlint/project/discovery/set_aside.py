"""Folders that nobody fixes: archives, copies of other projects, and what tests feed in or compare with."""

import re

from trainlint.source.files import folders_above
from trainlint.util.cache import cached_on_owner

from ..unit import Unit, UnitOwner

_BY_NAME = (
    r"(?i)(?:^|/)[._]*(?:vendor|vendored|(?:third|3rd)[-_]?party|archived?|deprecated|(?:test[-_]?)?fixtures)_*/"
    r"|(?:^|/)(?:invalid|(?:tests?|testdata|e2e|examples?|samples?)/(?:.*/)?invalid[-_]\w+)/"
    r"|(?:^|/)_*(?:tests?|e2e)_*/(?:.*[/_-])?(?:expected|goldens?|baselines?[-_]\w+|snapshots)(?:[_-][^/]*)?/"
)
_OF_A_COMMUNITY = {"CODE_OF_CONDUCT.md", "OWNERS"}


def is_set_aside(unit: Unit) -> bool:
    """A unit still counts if something else deploys it, or if the user asks for it by its path."""
    project = unit.project
    deployer = unit.deliverer.resource.field.origin.source.name if unit.deliverer else unit.name
    if not _lies_aside(project, unit.name) or not _lies_aside(project, deployer):
        return False
    return not any(_lies_aside(project, name) for name in project.named)


def _lies_aside(project: UnitOwner, name: str) -> bool:
    folders = (name, *folders_above(name))
    return re.search(_BY_NAME, f"{name}/") is not None or any(_is_a_copy(project, folder) for folder in folders)


@cached_on_owner
def _is_a_copy(project: UnitOwner, folder: str) -> bool:
    """GitHub reads `.github` only at the top of a repo, so one further down came with a copy of another."""
    if f"{folder}/.github" not in project.listing.folders or folder.startswith(".."):
        return False
    names = project.listing.names_in(folder)
    has_license = any(name.startswith("LICENSE") for name in names)  # a team's own merged repo has none
    return has_license and ".git" not in names and not _OF_A_COMMUNITY.isdisjoint(names)

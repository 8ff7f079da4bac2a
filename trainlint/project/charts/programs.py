"""Charts that are the templates of a program, which writes their values itself."""

import re

from trainlint.source.files import inside
from trainlint.util.cache import cached_on_owner

from ..unit import Unit, UnitOwner

_FEWEST_KEYS = 5


def is_filled_by_a_program(unit: Unit) -> bool:
    """Returns whether a chart reads many values that it gets from nowhere, and that a Go program of the repo writes."""
    for values in unit.output.values[:1] if unit.is_loose_chart else ():
        lacking = values.keys.top_keys - {key for document in values.documents for key, _ in document.entries()}
        return len(lacking) >= _FEWEST_KEYS and len(lacking & _keys_in_go(unit.project)) >= _FEWEST_KEYS
    return False


@cached_on_owner
def _keys_in_go(project: UnitOwner) -> set[str]:
    """The types of Kubernetes have `json` tags, so a `yaml` tag is for some other file."""
    listing = project.listing
    folders = (folder for folder in listing.folders if "vendor" not in folder.split("/"))
    sources = (inside(folder, name) for folder in folders for name in listing.names_in(folder) if name.endswith(".go"))
    return {key.decode() for name in sources for key in re.findall(rb'\byaml:"(\w+)', project.content_or_empty(name))}

"""Finds the chart of a values file that nothing pairs, by its keys and its place."""

from functools import cached_property
from typing import NamedTuple

from trainlint.render.helm import Release
from trainlint.render.helm.values import Values, children
from trainlint.source.field import Field
from trainlint.source.files import folder_of, is_under, shared_folders
from trainlint.util.cache import cached_on_owner
from trainlint.util.suggest import misspelt

from ..workspace import Workspace

_LEAST_SHARE = 0.75
"""Of a file's keys, those that a chart must know. A typo counts as known."""
_FEWEST_KEYS = 4
"""Fewer keys than this fit a chart by chance, unless the file lies near it."""


class Guess(NamedTuple):
    charts: list[str]
    """The charts that fit best."""
    is_sure: bool = False


class _Fit(NamedTuple):
    share: float
    shared_folders: int


class Guesser:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def guess(self, name: str, document: Field) -> Guess:
        holder = next(iter(self._workspace.listing.charts_above(name)), None)
        if holder in self._charts and _is_named_as_values(name):
            return Guess([holder], is_sure=True)
        fits = {
            chart: _Fit(share, shared_folders(name, chart))
            for chart in self._charts
            if (share := self._share(chart, document)) >= _LEAST_SHARE
        }
        best = max(fits.values(), default=None)
        charts = [chart for chart, fit in fits.items() if fit == best]
        if len(charts) != 1:
            return Guess(charts)
        is_near = is_under(folder_of(name), {folder_of(charts[0])}) and fits[charts[0]].share == 1
        return Guess(charts, is_sure=is_near or _size(document) >= _FEWEST_KEYS)

    def _share(self, chart: str, document: Field) -> float:
        values, top_keys = self._charts[chart]
        keys = document.value.keys()
        if keys.isdisjoint(top_keys):
            return 0
        known = [key for key in keys if self._knows(chart, key)]
        if len(known) < _LEAST_SHARE * len(keys):
            return 0
        unread = (key.field for key in values.keys.unread(document) if not key.meant)
        foreign = [field for field in unread if not any(found.at(*field.path).exists for found in values.defaults)]
        return min(len(known) / len(keys), 1 - sum(1 + _size(field) for field in foreign) / _size(document))

    @cached_on_owner
    def _knows(self, chart: str, key: str) -> bool:
        _, top_keys = self._charts[chart]
        return key in top_keys or misspelt(key, top_keys) is not None

    @cached_property
    def _charts(self) -> dict[str, tuple[Values, set[str]]]:
        """Each chart's defaults, and the keys that it knows at the top."""
        workspace, found = self._workspace, {}
        for chart in sorted(workspace.listing.installable_charts):
            values = Values(workspace.files, chart, Release(workspace.kubernetes_for(chart)))
            declared = {key for document in values.defaults for key, _ in document.entries()}
            found[chart] = values, values.keys.top_keys | declared
        return found


def _is_named_as_values(name: str) -> bool:
    return "values" in name.rpartition("/")[2].lower() or folder_of(name).rpartition("/")[2] in ("ci", "values")


def _size(field: Field) -> int:
    """Returns the number of keys, at any depth."""
    return sum(isinstance(child.key, str) + _size(child) for child in children(field))

"""The files and folders of a project that may matter."""

import os
from collections.abc import Iterable, Iterator

from trainlint.source.files import STDIN, Files, folder_of, folders_above, inside

from ..kustomize.folders import FILE_NAMES as KUSTOMIZATIONS
from ..output import Unchecked
from .ignoring import Ignoring

CHART = "Chart.yaml"
EXTENSIONS = (".yaml", ".yml", ".json")

_NEVER_ENTERED = {".git", ".hg", ".svn", "node_modules", "__pycache__", "site-packages"}
_PARTS_OF_A_CHART = ("templates/", "charts/", "crds/")


def has_manifest_extension(name: str) -> bool:
    return name.lower().endswith(EXTENSIONS) or name == STDIN


def is_kustomization(name: str) -> bool:
    return name.rpartition("/")[2] in KUSTOMIZATIONS


class Listing:
    def __init__(self, files: Files, ignoring: Ignoring, named: Iterable[str] = ()) -> None:
        """What is `named` gets listed whatever its extension, and even if it is ignored or lies outside the root."""
        self._files = files
        self.files: set[str] = set()
        self.folders: set[str] = set()
        self.links: list[str] = []
        """To files and to folders. Those to folders are not followed."""
        self.unchecked: list[Unchecked] = []
        self._walk(".", ignoring)
        self.files.update(name for name in files.unsaved if has_manifest_extension(name) or is_kustomization(name))
        self.named = {name for name in (*named, STDIN) if name in files.unsaved or not files.is_folder(name)}
        for name in named:
            self._adopt(name)
        self.charts = {folder_of(name) for name in self.files if name == CHART or name.endswith(f"/{CHART}")}
        self.kustomizations = {
            folder_of(name): name
            for name in self.files
            if name.endswith(KUSTOMIZATIONS) and is_kustomization(name) and not self.is_part_of_a_chart(name)
        }
        """The file, by its folder."""

    def under(self, names: Iterable[str]) -> Iterator[str]:
        """The listed files in some folders, at any depth."""
        prefixes = tuple(inside(name, "") for name in names if name in self.folders)
        return (name for name in self.files if name.startswith(prefixes)) if prefixes else iter(())

    def charts_above(self, name: str) -> list[str]:
        return [folder for folder in folders_above(name) if folder in self.charts] if self.charts else []

    def is_part_of_a_chart(self, name: str) -> bool:
        charts = self.charts_above(name)
        return any(name.startswith(inside(chart, part)) for chart in charts for part in _PARTS_OF_A_CHART)

    def _adopt(self, name: str) -> None:
        if name not in self.named:
            if name not in self.folders:
                self._walk(name, Ignoring(self._files, None, ()))
        elif name not in self.files and (name in self._files.unsaved or os.path.lexists(self._files.path(name))):
            self.files.add(name)
            for folder in folders_above(name):  # what may read it
                if folder in self.folders:
                    break
                readers = (inside(folder, reader) for reader in (*KUSTOMIZATIONS, CHART))
                self.files.update(filter(self._files.is_file, readers))

    def _walk(self, start: str, ignoring: Ignoring) -> None:
        waiting = [start]
        while waiting:
            folder = waiting.pop()
            if folder in self.folders:
                continue
            self.folders.add(folder)
            try:
                entries = list(os.scandir(self._files.path(folder)))
            except OSError as error:
                self.unchecked.append(Unchecked(folder, f"the folder cannot be read: {error.strerror}"))
                continue
            ignoring.enter(folder, entries)
            prefix = inside(folder, "")
            for entry in entries:
                base = entry.name
                name = prefix + base
                if entry.is_dir(follow_symlinks=False):
                    if base not in _NEVER_ENTERED and not ignoring.leaves_out(f"{name}/"):
                        waiting.append(name)
                elif entry.is_symlink():
                    if not ignoring.leaves_out(name):
                        self._add_link(name)
                elif (has_manifest_extension(base) or base in KUSTOMIZATIONS) and not ignoring.leaves_out(name):
                    self.files.add(name)

    def _add_link(self, name: str) -> None:
        if self._files.is_folder(name):
            self.links.append(name)
            if self._files.name(os.path.realpath(self._files.path(name))).startswith("../"):
                self.unchecked.append(Unchecked(name, "it links to a folder outside the project"))
        elif not name.rpartition("/")[2].startswith(".#") and (has_manifest_extension(name) or is_kustomization(name)):
            self.links.append(name)  # `.#name` is the lock of an editor
            self.files.add(name)

"""A commit's files in a folder of their own. The index and the work tree stay as they are."""

import os
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from trainlint.render.discovery.listing import CHART, has_manifest_extension, is_kustomization
from trainlint.render.git import Git
from trainlint.source.files import MAX_BYTES, Files, folder_of, folders_above
from trainlint.source.loader import Loaded
from trainlint.source.problems import InputError
from trainlint.source.scalars import Dialect

_LINK, _SUBMODULE = "120000", "160000"
_BYTES_AT_ONCE = 32 << 20


class _Entry(NamedTuple):
    mode: str
    id: str
    size: int
    name: str


class ExportedFiles(Files):
    """Parses only the files that the work tree does not have byte for byte."""

    def __init__(self, root: str, current: Files) -> None:
        super().__init__(root)
        self._current = current

    def load(self, name: str, dialect: Dialect) -> Loaded:
        with suppress(InputError):
            if self.content(name) == self._current.content(name):
                return self._current.load(name, dialect)
        return super().load(name, dialect)


def export(git: Git, commit: str, top: str) -> None:
    """Writes what a render may read, which leaves out most of the code and data. Raises GitError."""
    entries = list(_entries(git, commit))
    for folder in {folder_of(entry.name) for entry in entries}:  # an ApplicationSet counts folders
        os.makedirs(os.path.join(top, folder), exist_ok=True)
    builds = {folder_of(entry.name) for entry in entries if is_kustomization(entry.name) or _is_chart(entry.name)}
    wanted = [
        entry
        for entry in entries
        if entry.mode != _SUBMODULE
        and entry.size <= MAX_BYTES
        and (entry.mode == _LINK or has_manifest_extension(entry.name) or builds & {*folders_above(entry.name)})
    ]
    # Links come last, so that nothing is written through one.
    for entry, content in _contents(git, sorted(wanted, key=lambda entry: entry.mode == _LINK)):
        path = os.path.join(top, entry.name)
        if entry.mode != _LINK:
            with open(path, "wb") as file:
                file.write(content)
        elif content and b"\0" not in content and not os.path.lexists(path):
            os.symlink(os.fsdecode(content), path)
    for entry in (entry for entry in entries if entry.mode == _SUBMODULE):
        if not os.path.lexists(path := os.path.join(top, entry.name)):
            os.symlink(os.path.join(git.top or "", entry.name), path)


def _is_chart(name: str) -> bool:
    return name.rpartition("/")[2] == CHART


def _entries(git: Git, commit: str) -> Iterator[_Entry]:
    for line in git.names("ls-tree", "-r", "--long", "--full-tree", commit):
        details, _, name = line.partition("\t")
        mode, _, identifier, size = details.split()
        if {"", ".", "..", ".git"}.isdisjoint(name.lower().split("/")):
            yield _Entry(mode, identifier, int(size) if size.isdecimal() else 0, name)


def _contents(git: Git, entries: list[_Entry]) -> Iterator[tuple[_Entry, bytes]]:
    batches: dict[int, list[_Entry]] = {}
    total = 0
    for entry in entries:
        batches.setdefault((total := total + entry.size) // _BYTES_AT_ONCE, []).append(entry)
    for batch in batches.values():
        answer = git.run("cat-file", "--batch", "--buffer", stdin="".join(f"{one.id}\n" for one in batch).encode())
        start = 0
        for entry in batch:
            start = answer.index(b"\n", start) + 1
            yield entry, answer[start : start + entry.size]
            start += entry.size + 1

"""The keys that a chart reads, and those among some values that it does not."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from trainlint.source.field import Field
from trainlint.source.files import Files, inside
from trainlint.util.suggest import misspelt, nearest

from ..file_names import CHART, DEFAULT_VALUES
from .actions import EACH, Path, reads_of
from .reading import documents_in, sources_under

_WHOLE = "**"
_DEEPEST_SUBCHART = 2
_Tree = dict[str, Any]


class UnreadKey(NamedTuple):
    field: Field
    meant: str | None
    """The key that it is a typo for."""


class ChartKeys:
    """Where it cannot tell whether a key is read, the key counts as read."""

    def __init__(self, files: Files, folder: str, templates: Sequence[str] = (), depth: int = 0) -> None:
        """`templates` are further texts that the chart may pass to `tpl`, such as its values."""
        self._tree: _Tree = {}
        self.subcharts: dict[str, str] = {}
        """The name of each subchart, by the key that holds its values."""
        own = list(_texts(files, inside(folder, "templates")))
        self.has_templates = bool(own)
        reads_files = any(".Files" in text and "tpl " in text for text in own)
        called = _names_after(("include", "template"), own)
        texts = list(_texts(files, folder)) if reads_files or called - _defined(own) else own
        for text in (*texts, *templates):
            for read in reads_of(text) if "{{" in text else ():
                self._add(read.path, read.is_whole)
        if called - _defined(texts):
            self._add((), is_whole=True)  # a packed library chart reads the values
        is_open = depth >= _DEEPEST_SUBCHART or any(".Subcharts" in text for text in own)
        shared = [*templates, *(text for text in own if _defined([text]))]  # its helpers may replace a subchart's
        for dependency in _dependencies(files, folder):
            name = dependency["name"].string or ""
            key, subchart = dependency["alias"].string or name, inside(folder, f"charts/{name}")
            self.subcharts[key] = name
            if is_open or dependency["import-values"] or not files.is_file(inside(subchart, CHART)):
                self._add((key,), is_whole=True)
            else:
                defaults = _texts(files, inside(subchart, DEFAULT_VALUES))
                for path in _paths(ChartKeys(files, subchart, [*shared, *defaults], depth + 1)._tree):
                    self._add((key, *path), is_whole=False)
            conditions = re.findall(r"[^,\s]+", dependency["condition"].string or "")
            for path in ((key, "global"), ("global",), ("tags",), *(tuple(text.split(".")) for text in conditions)):
                self._add(path, is_whole=True)

    @property
    def top_keys(self) -> set[str]:
        return self._tree.keys() - {_WHOLE, EACH}

    @property
    def top_maps(self) -> list[str]:
        """The keys at the top below which it reads further keys by name."""
        return sorted(key for key in self.top_keys if self._tree[key].keys() - {_WHOLE, EACH})

    def unread(self, values: Field) -> Iterator[UnreadKey]:
        """Yields the outermost keys that no template reads."""
        return _unread(values, [self._tree])

    def paths_to(self, key: str) -> list[Path]:
        """Returns the places at which a template reads a key of this name."""
        return self._paths_by_key.get(key, [])

    @cached_property
    def _paths_by_key(self) -> dict[str, list[Path]]:
        found: dict[str, list[Path]] = {}
        for path in _paths(self._tree):
            if EACH not in path:
                found.setdefault(path[-1], []).append(path)
        return found

    def subchart_for(self, field: Field) -> str | None:
        """Returns the key of the subchart that an entry at the top seems meant for, by its name or its own keys."""
        inner = {key for key, _ in field.entries()}
        for key, name in self.subcharts.items():
            known = self._tree[key].keys()
            is_alike = bool(inner) and nearest(str(field.key), [key, name]) is not None
            if is_alike or field.key in known or (len(inner) > 1 and inner <= known):
                return key
        return None

    def _add(self, path: Path, is_whole: bool) -> None:
        tree = self._tree
        for key in (*path, _WHOLE) if is_whole else path:
            tree = tree.setdefault(key, {})


def _paths(tree: _Tree) -> Iterator[Path]:
    for key, below in tree.items():
        yield (key,)
        yield from ((key, *path) for path in _paths(below))


def _unread(holder: Field, trees: list[_Tree]) -> Iterator[UnreadKey]:
    is_only_tested = holder.parent is not None and not any(trees)
    if is_only_tested or any(_WHOLE in tree for tree in trees):
        return
    for field in (*holder, *(field for _, field in holder.entries())):
        if below := [tree[key] for tree in trees for key in (field.key, EACH) if key in tree]:
            yield from _unread(field, below)
        elif isinstance(field.key, str) and (field.key != "global" or holder.parent is not None):
            unset = sorted({key for tree in trees for key in tree} - holder.value.keys())
            yield UnreadKey(field, misspelt(field.key, unset))


def _texts(files: Files, top: str) -> Iterator[str]:
    return (source.text for source in sources_under(files, top, lambda name: b"{{" in files.content(name)))


def _defined(texts: Iterable[str]) -> set[str]:
    return _names_after(("define", "block"), texts)


def _names_after(keywords: Sequence[str], texts: Iterable[str]) -> set[str]:
    """Searches for one keyword at a time, which is many times faster in the megabytes of a chart's CRDs."""
    return {name for text in texts for keyword in keywords for name in re.findall(rf'{keyword} +"([^"]+)"', text)}


def _dependencies(files: Files, folder: str) -> list[Field]:
    """Returns those that the chart lists, and an entry for each other chart in `charts/`."""
    lists = (documents_in(files, inside(folder, name)) for name in (CHART, "requirements.yaml"))
    found = [dependency for documents in lists for document in documents for dependency in document["dependencies"]]
    charts = inside(folder, "charts")
    with suppress(OSError):
        names = {_name_of(files, charts, entry.name) for entry in files.entries(charts)}
        found += [Field({"name": name}) for name in sorted(names - {entry["name"].string for entry in found})]
    return found


def _name_of(files: Files, charts: str, entry: str) -> str:
    """Returns the name of a subchart, which its folder need not have."""
    names = (document["name"].string for document in documents_in(files, f"{charts}/{entry}/{CHART}"))
    return next(names, None) or re.sub(r"-v?[0-9][\w.+-]*\.tgz$", "", entry)

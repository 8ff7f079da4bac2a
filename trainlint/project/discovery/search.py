"""Searches the bytes of files, so that only those that matter are parsed."""

import re
from collections.abc import Collection, Iterable, Set
from functools import cached_property

from trainlint.render.file_names import has_manifest_extension
from trainlint.source.files import Files
from trainlint.source.problems import InputError

_SAMPLE = 1 << 16
_SIGNS = (b"apiVersion", b"kind", b'"op"', b"resources")
_FEWEST_IN_A_DUMP = 3
_LARGE = 1 << 20
_ANY_KIND = b""
# A kind may be any if it is an alias or an action, has a tag, follows a comment or is set by a JSON patch.
# One that `listKind` follows is only being defined, by a CRD.
_KIND = re.compile(rb"""kind(?:["']?[ \t]*:\s*(?:["']?(\w++)(?!\s+listKind:)|[*&!|>#]|["']?\{\{)|(?<=/kind)\b)""")
_GENERATED = {b"ConfigMap": b"configmapgenerator", b"Secret": b"secretgenerator"}


class Search:
    def __init__(self, files: Files, names: Iterable[str]) -> None:
        self._files = files
        self.unreadable: set[str] = set()
        self.texts = {name: self._text(name) for name in names}
        """Enough of each file to search it for ASCII. Empty for data, and for what cannot be read."""

    def with_files(self, files: Files, changed: Set[str]) -> "Search":
        """Returns a search of the same names, which reads only the changed ones again."""
        search = Search(files, changed & self.texts.keys())
        search.texts = self.texts | search.texts
        search.unreadable |= self.unreadable - changed
        return search

    def holding(self, kinds: Iterable[str], group: bytes = b"") -> set[str]:
        """Returns the files that may bring a resource of one of these kinds into a unit."""
        found = set(self._by_kind.get(_ANY_KIND, ()))
        for kind in map(str.encode, kinds):
            found.update(self._by_kind.get(kind, ()))
            if key := _GENERATED.get(kind):
                found.update(name for name, text in self.texts.items() if key in text.lower())
        return {name for name in found if group in self.texts[name]} if group else found

    def mentioning(self, words: Collection[str]) -> set[str]:
        """Returns the files that may hold one of the words."""
        wanted = {word.encode(errors="replace") for word in words}
        if len(wanted) < 20:
            return {name for word in wanted for name, text in self.texts.items() if word in text}
        split = re.compile(rb"[\w.-]+").findall
        return {name for name, text in self.texts.items() if not wanted.isdisjoint(split(text))}

    @cached_property
    def _by_kind(self) -> dict[bytes, list[str]]:
        index: dict[bytes, list[str]] = {}
        for name, text in self.texts.items():
            for kind in set(_KIND.findall(text)):
                index.setdefault(kind, []).append(name)
        return index

    def _text(self, name: str) -> bytes:
        sample = b""
        try:
            if name.endswith(".json") or not has_manifest_extension(name):
                # It may be a data set of any size. A manifest has its kind before or after its bulk.
                sample = _ascii(self._files.ends(name, _SAMPLE))
                if not any(word in sample for word in _SIGNS) or _is_a_dump(sample):
                    return b""
            text = _ascii(self._files.content(name))
        except InputError:
            if not sample:
                self.unreadable.add(name)
            return sample
        return text if len(text) < _LARGE or b"apiVersion" in text else b""


def _is_a_dump(sample: bytes) -> bool:
    """Returns whether it is a long log of what a cluster held, such as its events or its nodes."""
    return len(sample) >= _SAMPLE and sample.count(b'"resourceVersion"') >= _FEWEST_IN_A_DUMP


def _ascii(content: bytes) -> bytes:
    """Drops the zero byte that UTF-16 has beside each ASCII character."""
    return content.replace(b"\0", b"") if 0 in content[:4] else content

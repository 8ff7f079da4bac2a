"""The project's files, each read and parsed once. Names are relative to the root, with `/`."""

import codecs
import os
from collections.abc import Mapping

from .loader import Loaded, load
from .problems import InputError, Problem
from .scalars import Dialect
from .text import Source

_MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


def decode(name: str, content: bytes) -> Source:
    bom = next((mark for mark in _MARKS if content.startswith(mark)), b"")
    encoding = _MARKS.get(bom, "utf-8")
    try:
        source = Source(name, content[len(bom) :].decode(encoding), encoding)
    except UnicodeDecodeError:
        return Source(name, content.decode("latin-1"), "latin-1")
    source.bom = bom
    return source


class Files:
    def __init__(self, root: str, unsaved: Mapping[str, bytes] | None = None) -> None:
        self.root = root
        self.unsaved = unsaved or {}
        """Content that stands in for a file on disk, such as stdin or a fix that is being tried."""
        self._sources: dict[str, Source] = {}
        self._loaded: dict[tuple[str, Dialect], Loaded] = {}

    def path(self, name: str) -> str:
        return os.path.join(self.root, name)

    def name(self, path: str) -> str:
        """The name of a path that is absolute or relative to the working directory."""
        return os.path.relpath(path, self.root).replace(os.sep, "/")

    def is_file(self, name: str) -> bool:
        return name in self.unsaved or os.path.isfile(self.path(name))

    def is_folder(self, name: str) -> bool:
        return os.path.isdir(self.path(name))

    def content(self, name: str) -> bytes:
        """Raises InputError."""
        if name in self.unsaved:
            return self.unsaved[name]
        try:
            with open(self.path(name), "rb") as file:
                return file.read()
        except OSError as error:
            message = f"{name} cannot be read: {error.strerror}"
            raise InputError(Problem("unreadable-file", message, Source(name, "").span(0, 0))) from None

    def source(self, name: str) -> Source:
        """Raises InputError."""
        if name not in self._sources:
            self._sources[name] = decode(name, self.content(name))
        return self._sources[name]

    def load(self, name: str, dialect: Dialect) -> Loaded:
        """Raises InputError."""
        if (name, dialect) not in self._loaded:
            self._loaded[name, dialect] = load(self.source(name), dialect)
        return self._loaded[name, dialect]

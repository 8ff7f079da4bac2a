"""The spec files of a project, and what each one extends."""

import os
import posixpath
from collections.abc import Iterator
from functools import cache, cached_property
from typing import Any

from trainlint.config.config import Config
from trainlint.config.reader import as_problem, read_document
from trainlint.config.schemas import spec_schema
from trainlint.source.field import Field, FieldPath
from trainlint.source.files import Files
from trainlint.source.problems import InputError, Problem
from trainlint.source.validation import Schema

from .layers import CODE, Layer, first_entry
from .values import Values, plain

FOLDER = "specs"
_SUFFIXES = (".yaml", ".yml")
_DEEPEST_EXTENDS = 20


@cache
def _schema() -> Schema:
    return Schema(spec_schema())


class SpecFile:
    """One file, as it is written or with its templates filled in."""

    def __init__(self, name: str, document: Field, values: Any) -> None:
        self.name = name
        self.document = document
        self.unchecked = values
        self.problems: list[Problem] = []
        self.spoilt: set[str] = set()
        """The keys that a mistake took away, or that a misspelt one was meant to be."""

    @cached_property
    def values(self) -> Values:
        """Without the keys that the schema refuses, which go to `problems`."""
        values = self.unchecked
        for mistake in _schema().mistakes(Field(values)):
            path = mistake.field.path
            self.problems.append(as_problem(mistake, self.document.at(*path), CODE))
            entry = path[: 3 if path[:1] == ("environments",) and values["environments"] != [] else 1]
            self.spoilt |= {str(entry[-1]) if entry else "framework", mistake.suggestion or ""}
            values = _without(values, entry)
        return dict(values)

    @cached_property
    def top(self) -> Layer:
        return Layer(self.document, self.values)

    @cached_property
    def environments(self) -> dict[str, Layer]:
        written, field = self.values.get("environments", {}), self.document["environments"]
        if isinstance(written, list):
            return {name: Layer(item, {}) for name, item in zip(written, field, strict=False)}
        return {name: Layer(field[name], values or {}) for name, values in written.items()}


def _without(values: Any, path: FieldPath) -> Any:
    if not path or not isinstance(values, dict):
        return {}
    if len(path) > 1 and path[0] in values:
        return values | {path[0]: _without(values[path[0]], path[1:])}
    return {key: value for key, value in values.items() if key != path[0]}


class Library:
    def __init__(self, files: Files, config: Config) -> None:
        self.files = files
        self.config = config
        self.defaults = _layer(config.document["defaults"])
        self.environments = {name: _layer(field) for name, field in config.environments.items()}
        self.machines = {name: _layer(field) for name, field in config.document["machines"].entries()}
        self._read: dict[str, SpecFile] = {}

    @cached_property
    def names(self) -> list[str]:
        """Of the specs that are jobs. A file or folder whose name starts with `_` is there to be extended."""
        return sorted(self._names_under(FOLDER))

    def _names_under(self, folder: str) -> Iterator[str]:
        if not self.files.is_folder(folder):
            return
        with os.scandir(self.files.path(folder)) as entries:
            for entry in entries:
                if entry.name.startswith(("_", ".")):
                    continue
                if entry.is_dir(follow_symlinks=False):
                    yield from self._names_under(f"{folder}/{entry.name}")
                elif entry.name.lower().endswith(_SUFFIXES):
                    yield f"{folder}/{entry.name}"

    def read(self, name: str) -> SpecFile:
        """Raises InputError."""
        if name not in self._read:
            document, problems = read_document(self.files, name, CODE)
            if document["apiVersion"] and document["kind"]:
                message = "this is a manifest, not a spec"
                raise InputError(Problem(CODE, message, first_entry(document).span, "try `trainlint import`"))
            self._read[name] = SpecFile(name, document, plain(document))
            self._read[name].problems += problems
        return self._read[name]

    def chain(self, name: str, children: tuple[str, ...] = ()) -> list[SpecFile]:
        """All that a spec extends, the most distant first, then the spec. Raises InputError."""
        spec = self.read(name)
        written = spec.document["extends"]
        chain: list[SpecFile] = []
        for field in written if written.is_list else [written]:
            if field.string and (parent := self._parent(field, (*children, name))) not in (one.name for one in chain):
                chain += [one for one in self.chain(parent, (*children, name)) if one not in chain]
        return [*chain, spec]

    def _parent(self, field: Field, children: tuple[str, ...]) -> str:
        folders = (posixpath.dirname(children[-1]), "", FOLDER)
        names = [
            posixpath.normpath(posixpath.join(folder, field.value + suffix))
            for folder in folders
            for suffix in ("", *_SUFFIXES)
        ]
        parent = next((name for name in names if self.files.is_file(name)), None)
        if parent is None:
            message = f"there is no spec {field.value}, beside this one or from the project root"
        elif not is_inside(self.files, parent):
            message = f"{field.value} is outside the project"
        elif parent in children:
            message = f"these specs extend each other: {' -> '.join((*children[children.index(parent) :], parent))}"
        elif len(children) > _DEEPEST_EXTENDS:
            message = f"specs may extend each other at most {_DEEPEST_EXTENDS} deep"
        else:
            return parent
        raise InputError(Problem(CODE, message, field.span))

    @cached_property
    def extended(self) -> set[str]:
        """The specs that others extend."""
        return {parent.name for name in self.names for parent in self.readable_chain(name)[:-1]}

    def own_mistakes(self) -> Iterator[Problem]:
        """Those that need no config to be seen."""
        for name in self.names:
            try:
                chain = self.chain(name)
            except InputError as error:
                yield from error.problems
                continue
            if "{{" not in repr([spec.unchecked for spec in chain]):
                yield from (problem for spec in chain if spec.values is not None for problem in spec.problems)

    def readable_chain(self, name: str) -> list[SpecFile]:
        """Empty for a spec whose mistakes keep it from being read."""
        try:
            return self.chain(name)
        except InputError:
            return []


def is_inside(files: Files, name: str) -> bool:
    """Whether a file is in the project, once links are followed."""
    return os.path.realpath(files.path(name)).startswith(os.path.join(os.path.realpath(files.root), ""))


def _layer(field: Field) -> Layer:
    return Layer(field, plain(field) or {})

"""A project: its units, and look-ups across them."""

import os
from collections.abc import Sequence
from functools import cached_property, partial

from trainlint.config.config import Config
from trainlint.kinds.resource import R
from trainlint.kinds.targets import Targets
from trainlint.source.files import Files
from trainlint.source.problems import InputError
from trainlint.source.scalars import Dialect

from .output import Output, Unchecked
from .unit import Unit


class Project:
    def __init__(self, files: Files, config: Config, forced_targets: Targets | None = None) -> None:
        self.files = files
        self.config = config
        self.forced_targets = forced_targets or Targets()
        self.unchecked: list[Unchecked] = []
        """Files that belong to no unit, though they look as if they should."""

    def targets(self, environment: str | None = None) -> Targets:
        return self.config.targets(environment) | self.forced_targets

    @cached_property
    def units(self) -> list[Unit]:
        paths = [os.path.join(folder, name) for folder, _, names in os.walk(self.files.root) for name in names]
        names = sorted(self.files.name(path) for path in paths if path.endswith((".yaml", ".yml")))
        return [Unit(self, name, "file", partial(self._read, name)) for name in names]

    def select(self, names: Sequence[str]) -> list[Unit]:
        """The units that read a file at or under one of the names."""
        return [
            unit for unit in self.units if any(name == "." or f"{unit.name}/".startswith(f"{name}/") for name in names)
        ]

    def all(self, kind: type[R], environment: str | None = None) -> Sequence[R]:
        units = [unit for unit in self.units if environment is None or unit.environment in (None, environment)]
        return [resource for unit in units for resource in unit.resources if isinstance(resource, kind)]

    def _read(self, name: str) -> Output:
        try:
            documents = self.files.load(name, Dialect.KUBECTL).documents
        except InputError as error:
            return Output(files={name}, problems=error.problems)
        return Output([found for found in documents if found["kind"] and found["apiVersion"]], {name})

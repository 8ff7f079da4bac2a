"""Finds the rules: ours, and those of installed packages."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib import import_module
from types import ModuleType

from trainlint.source.problems import CannotRunError

from .rules import Rule

ENTRY_POINTS = "trainlint.rules"


@cache
def built_in_rules() -> dict[str, Rule]:
    return _with_rules_of(import_module("trainlint.policies"), {})


@cache
def all_rules() -> dict[str, Rule]:
    rules = built_in_rules()
    for module in _plugins():
        rules = _with_rules_of(module, rules)
    return rules


def _with_rules_of(package: ModuleType, known: dict[str, Rule]) -> dict[str, Rule]:
    rules = dict(known)
    for module in _modules_in(package):
        for member in vars(module).values():
            if isinstance(member, Rule) and rules.setdefault(member.id, member) is not member:
                raise CannotRunError(f"{module.__name__} has a second rule with the id {member.id}")
    return dict(sorted(rules.items()))


def _modules_in(module: ModuleType) -> Iterator[ModuleType]:
    yield module
    for folder in getattr(module, "__path__", ()):
        for name in sorted(os.listdir(folder)):
            is_module = name.endswith(".py") or os.path.isfile(os.path.join(folder, name, "__init__.py"))
            if is_module and not name.startswith(("_", ".")):
                yield from _modules_in(import_module(f"{module.__name__}.{name.removesuffix('.py')}"))


def _plugins() -> Iterator[ModuleType]:
    if not _any_plugin():
        return
    from importlib.metadata import entry_points

    for entry in entry_points(group=ENTRY_POINTS):
        try:
            yield import_module(entry.module)
        except Exception as error:
            raise CannotRunError(f"the rules of {entry.name} ({entry.module}) cannot be loaded: {error!r}") from None


def _any_plugin() -> bool:
    """A quick look, as importing `importlib.metadata` takes longer than checking an overlay."""
    for folder in filter(os.path.isdir, sys.path):
        for name in os.listdir(folder):
            if name.endswith((".dist-info", ".egg-info")):
                with suppress(OSError), open(os.path.join(folder, name, "entry_points.txt"), "rb") as file:
                    if f"[{ENTRY_POINTS}]".encode() in file.read():
                        return True
    return False

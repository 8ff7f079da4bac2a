"""Finds the rules."""

import pkgutil
from functools import cache
from importlib import import_module

from .rules import Rule

_BUILT_IN = "trainlint.policies"


@cache
def all_rules() -> dict[str, Rule]:
    package = import_module(_BUILT_IN)
    modules = [import_module(found.name) for found in pkgutil.walk_packages(package.__path__, f"{_BUILT_IN}.")]
    rules: dict[str, Rule] = {}
    for module in modules:
        for member in vars(module).values():
            if isinstance(member, Rule) and rules.setdefault(member.id, member) is not member:
                raise ValueError(f"two rules have the id {member.id}")
    return dict(sorted(rules.items()))

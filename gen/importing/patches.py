"""The patches that carry what no key does."""

from collections.abc import Iterator, Set
from typing import Any

from ..patching import below
from ..spec.values import Values


def patches_for(
    wanted: Any, built: Any, skipped: Set[str], path: str = "/spec", named: str = "/spec"
) -> Iterator[Values]:
    """They add and replace, so what only `gen` sets stays. In `named` and `skipped`, a task goes by its name."""
    if named in skipped or wanted == built:
        return
    if isinstance(wanted, dict) and isinstance(built, dict):
        for key, value in wanted.items():
            if key in built:
                yield from patches_for(value, built[key], skipped, below(path, key), below(named, key))
            elif below(named, key) not in skipped and (value not in ({}, []) or named == "/spec/plugins"):
                yield {"op": "add", "path": below(path, key), "value": value}
    elif path == "/spec/tasks":
        indexes = {task["name"]: index for index, task in enumerate(built)}
        for task in wanted:
            if (index := indexes.get(task["name"])) is None:
                yield {"op": "add", "path": f"{path}/-", "value": task}
            else:
                yield from patches_for(task, built[index], skipped, f"{path}/{index}", below(named, task["name"]))
    elif str(wanted) != str(built):
        yield {"op": "replace", "path": path, "value": wanted}

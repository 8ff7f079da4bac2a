"""The values that differ between two manifests."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any, NamedTuple

from trainlint.source.field import Field

from .runs import Run

_EMPTY: tuple[Any, ...] = (None, {}, [])
_WORDS = ("command", "args")


class Difference(NamedTuple):
    before: Field
    after: Field
    """One of the two may be missing."""

    @property
    def field(self) -> Field:
        return self.after if self.after else self.before


def differences(old: Run, new: Run) -> list[Difference]:
    """A value that differs only in the run's name, as `RUN_NAME` does, is not one of them."""
    if old.resource is new.resource:
        return []
    found = _compare(old.resource.field, new.resource.field)
    if old.name == new.name or not old.name:
        return list(found)
    return [one for one in found if repr(one.before.value).replace(old.name, new.name) != repr(one.after.value)]


def _compare(before: Field, after: Field) -> Iterator[Difference]:
    if before.value == after.value or (before.value in _EMPTY and after.value in _EMPTY):
        return
    if (before.is_map or not before) and (after.is_map or not after) and not _is_lone_item(before, after):
        for key in {**(before.value or {}), **(after.value or {})}:
            yield from _compare(before[key], after[key])
    elif (before.is_list or not before) and (after.is_list or not after) and after.key not in _WORDS:
        yield from _compare_lists(before, after)
    else:
        yield Difference(before, after)


def _is_lone_item(before: Field, after: Field) -> bool:
    """An item that comes or goes is one change, not one for each of its fields."""
    return isinstance(after.key, int) and not (before and after)


def _compare_lists(before: Field, after: Field) -> Iterator[Difference]:
    old, new = _by_name(before), _by_name(after)
    if old is None or new is None:
        for index, _ in enumerate(zip_longest(before, after)):
            yield from _compare(before[index], after[index])
        return
    if [name for name in old if name in new] != [name for name in new if name in old]:
        yield Difference(Field(list(old), before.parent, before.key), Field(list(new), after.parent, after.key))
    for name in old | new:
        yield from _compare(old.get(name, before[len(old)]), new.get(name, after[len(new)]))


def _by_name(items: Field) -> dict[str, Field] | None:
    named = {name: item for item in items if (name := item["mountPath"].string or item["name"].string)}
    return named if len(named) == len(items.value or ()) else None

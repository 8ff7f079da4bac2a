"""The variables of a shell as a script goes on, kept so that each command sees those of its own moment."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from itertools import takewhile
from operator import itemgetter
from typing import NamedTuple

from trainlint.source.words import Word

_MOST_FOLLOWED = 8
_MOST_PIECES = 200


class Value(NamedTuple):
    word: Word
    pieces: Sequence[Word] | None = None
    """The words that it splits into, each with its own place. One may be unknown while the others are not."""
    is_exported: bool = True
    is_as_written: bool = True
    """False if its word is only one of the assignments that may have made it."""

    def appended_to(self, old: "Value | None") -> "Value":
        """Returns the value after `+=`."""
        before = old and (old.pieces if old.word.text != "" else ())
        pieces = None if before is None or self.pieces is None else [*before, *self.pieces]
        return Value(self.word._replace(text=None), pieces if len(pieces or ()) < _MOST_PIECES else None, True, False)

    def or_else(self, old: "Value | None") -> "Value":
        """Returns what is known after an assignment that may not run: the words with which both values start."""
        unknown = self.word._replace(text=None)
        pairs = zip((old and old.pieces) or (), self.pieces or (), strict=False)
        shared = [first for first, _ in takewhile(lambda pair: pair[0] is pair[1], pairs)]
        return Value(unknown, [*shared, unknown] if shared else None, True, False)


class Scope:
    """Records assignments in their order, so that a look at one moment copies nothing."""

    def __init__(self, outer: "Variables | None" = None) -> None:
        self.outer = outer
        self.is_open: bool = outer is not None and outer.is_open
        self.history: dict[str, list[tuple[int, Value | None]]] = {}
        self._time = 0

    def set(self, name: str, value: Value | None) -> None:
        self._time += 1
        self.history.setdefault(name, []).append((self._time, value))

    def now(self, exported_only: bool = False) -> "Variables":
        return Variables(self, self._time, exported_only)


class Variables(Mapping[str, Word]):
    def __init__(self, scope: Scope, time: int, exported_only: bool) -> None:
        self._scope = scope
        self._time = time
        self._exported_only = exported_only
        self.is_open = scope.is_open
        """Something that cannot be read, such as a sourced file, may have set further variables."""

    def value(self, name: str) -> Value | None:
        value = self.in_shell(name)
        return value if value and (value.is_exported or not self._exported_only) else None

    def in_shell(self, name: str) -> Value | None:
        """Returns a variable even if it is not exported."""
        history = self._scope.history.get(name)
        if history and (count := bisect_right(history, self._time, key=itemgetter(0))):
            return history[count - 1][1]
        outer = self._scope.outer
        if outer is None:
            return None
        return outer.value(name) if outer._exported_only else outer.in_shell(name)

    def origin_of(self, word: Word | None, pattern: str, depth: int = 3) -> Word | None:
        """Returns the word if it is written with the pattern, else such an assignment that goes into it.

        An assignment with `:-` is passed over, as its default may go unused.
        """
        if word is None or re.search(pattern, word.written):
            return word
        names = re.findall(r"\$\{?(\w+)", word.written)[:_MOST_FOLLOWED] if depth else []
        words = (value.word for value in map(self.in_shell, names) if value and ":-" not in value.word.written)
        return next(filter(None, (self.origin_of(part, pattern, depth - 1) for part in words)), None)

    def updated(self, words: Mapping[str, Word]) -> "Variables":
        """Returns them with further exported ones. The shell that expanded the command still has its own."""
        in_shell = copy(self)
        in_shell._exported_only = False
        scope = Scope(in_shell)
        for name, word in words.items():
            scope.set(name, Value(word))
        return scope.now(self._exported_only)

    def __getitem__(self, name: str) -> Word:
        if (value := self.value(name)) is None:
            raise KeyError(name)
        return value.word

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and self.value(name) is not None

    def __iter__(self) -> Iterator[str]:
        outer = self._scope.outer
        names = dict.fromkeys([*(() if outer is None else outer), *self._scope.history])
        return (name for name in names if self.value(name))

    def __len__(self) -> int:
        return sum(1 for _ in self)

"""What a renderer gives back."""

from collections.abc import Sequence, Set
from typing import TYPE_CHECKING, NamedTuple

from trainlint.source.field import Document
from trainlint.source.problems import Problem
from trainlint.source.text import Span

if TYPE_CHECKING:
    from .helm.values import Values
    from .kustomize.trace import Trace


class Unchecked(NamedTuple):
    path: str
    reason: str


class Output(NamedTuple):
    documents: Sequence[Document] = ()
    """It is empty if the render failed or is not complete."""
    files: Set[str] = frozenset()
    """Every file that it read or looked for."""
    problems: Sequence[Problem] = ()
    unchecked: Sequence[Unchecked] = ()
    trace: "Trace | None" = None
    """What kustomize did on the way."""
    values: "Sequence[Values]" = ()
    """What each of its charts was given."""
    unsure: Sequence[Span] = ()
    """The parts of a template in which a field may get other neighbours than those that were read."""


def combined(parts: Sequence[Output]) -> Output:
    return Output(
        [document for part in parts for document in part.documents],
        {name for part in parts for name in part.files},
        [problem for part in parts for problem in part.problems],
        [entry for part in parts for entry in part.unchecked],
        values=[values for part in parts for values in part.values],
        unsure=[span for part in parts for span in part.unsure],
    )

"""Applies fixes in memory, round after round, keeping only those that clear their finding and add no other."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from trainlint.render.project import Project
from trainlint.source.edits import spliced
from trainlint.source.files import Files

from .baseline import Baseline
from .diagnostic import Diagnostic
from .finding import Severity
from .linter import Linter
from .rewriting import Changes, NotEditableError, Rewriter

MAX_ROUNDS = 50


class Fixed(NamedTuple):
    project: Project
    """The project as it would be."""
    contents: dict[str, bytes]
    fixes: int
    held_back: int
    """Fixes that were wanted, but would add a finding or have no text to edit."""


class _Candidate(NamedTuple):
    diagnostic: Diagnostic
    changes: Changes


def fix(
    project: Project,
    linter: Linter,
    paths: Sequence[str] | None = None,
    baseline: Baseline | None = None,
    unsafe: bool = False,
) -> Fixed:
    """Fixes what a check of these paths reports. Mere advice is taken only from a rule that was asked for."""
    contents: dict[str, bytes] = {}
    refused: set[object] = set()
    applied = 0
    for _ in range(MAX_ROUNDS):
        reported = (baseline or Baseline()).new(linter.check(project, paths).diagnostics)
        heeded = [one for one in reported if one.severity > Severity.INFO or linter.selection.is_asked_for(one.rule)]
        wanted = [one for one in heeded if one.fix and (unsafe or one.fix.safe)]
        found = [one for one in wanted if _name(one) not in refused]
        if not (candidates := _apart(found, Rewriter(project.files))):
            break
        kept = _Round(project, linter, unsafe).sound(candidates)
        refused |= {_name(one.diagnostic) for one in candidates} - {_name(one.diagnostic) for one in kept}
        applied += len(kept)
        contents |= _contents(project.files, kept)
        project = project.with_contents(contents)
    return Fixed(project, contents, applied, len(wanted))


def _name(diagnostic: Diagnostic) -> object:
    """Stays the same when lines move."""
    return diagnostic.rule, diagnostic.at.span.file, diagnostic.resource, diagnostic.path, diagnostic.message


def _apart(diagnostics: Iterable[Diagnostic], rewriter: Rewriter) -> list[_Candidate]:
    """Fixes that do not touch each other's text. The rest wait for the next round."""
    candidates: list[_Candidate] = []
    taken: Changes = {}
    for diagnostic in diagnostics:
        try:
            changes = rewriter.changes(diagnostic.fix) if diagnostic.fix else {}
        except NotEditableError:
            continue
        pairs = ((one, other) for name in changes for one in changes[name] for other in taken.get(name, ()))
        if changes and not any(one.touches(other) for one, other in pairs):
            candidates.append(_Candidate(diagnostic, changes))
            for name, splices in changes.items():
                taken.setdefault(name, []).extend(splices)
    return candidates


class _Round:
    def __init__(self, project: Project, linter: Linter, unsafe: bool) -> None:
        self.project = project
        self.linter = linter
        self.unsafe = unsafe
        self.kept: list[_Candidate] = []

    def sound(self, candidates: list[_Candidate]) -> list[_Candidate]:
        """Tries all at once, and halves the set where that fails."""
        if self._hold(candidates):
            self.kept += candidates
        elif len(candidates) > 1:
            self.sound(candidates[: len(candidates) // 2])
            self.sound(candidates[len(candidates) // 2 :])
        return self.kept

    def _hold(self, candidates: list[_Candidate]) -> bool:
        names = sorted({name for one in candidates for name in one.changes})
        trying = self.kept + candidates
        changed = self.project.with_contents(_contents(self.project.files, trying))
        allowed = _tally(self.linter.check(self.project, names).diagnostics) - _tally(one.diagnostic for one in trying)
        if not _tally(self.linter.check(changed, names).diagnostics) <= allowed:
            return False
        mended = {unit for one in trying for unit in one.diagnostic.units}
        # A fix that is safe for a broken overlay is not if it also changes a working one, through their base.
        return self.unsafe or _rendered(self.project, names, mended) == _rendered(changed, names, mended)


def _tally(diagnostics: Iterable[Diagnostic]) -> Counter[tuple[str, str]]:
    return Counter((diagnostic.rule, unit) for diagnostic in diagnostics for unit in diagnostic.units)


def _rendered(project: Project, names: Sequence[str], but: set[str]) -> list[object]:
    return [found.value for unit in project.select(names) if unit.name not in but for found in unit.output.documents]


def _contents(files: Files, candidates: Iterable[_Candidate]) -> dict[str, bytes]:
    changes: Changes = {}
    for candidate in candidates:
        for name, splices in candidate.changes.items():
            changes.setdefault(name, []).extend(splices)
    contents = {}
    for name, splices in changes.items():
        if files.is_file(name):
            source = files.source(name)
            contents[name] = source.bom + spliced(source.text, splices).encode(source.encoding)
        else:
            contents[name] = spliced("", splices).encode()
    return contents

"""A whole check: runs the rules on the selected units, then drops what is ignored, in the baseline or repeated."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from trainlint.project.project import Project
from trainlint.render.output import Unchecked
from trainlint.source.files import is_under
from trainlint.util.progress import tracked

from .baseline import Baseline
from .batches import Annotate, Batches, UnitResult
from .coverage import may_hold_a_workload
from .dedupe import dedupe, merge_units, one_note_a_sample
from .diagnostic import Diagnostic
from .engine import Findings
from .ignores import Ignore, Ignores
from .result import Result
from .rules import names_of
from .selection import Selection
from .training import is_only_training

_UNITS_FOR_A_PROCESS = 40
"""A further process pays for its start only with this many."""


class Linter:
    def __init__(self, selection: Selection, annotate: Annotate | None = None, jobs: int | None = 1) -> None:
        """`jobs` is the most processes to use; None is one for each core."""
        self.selection = selection
        self.annotate = annotate
        self.jobs = jobs

    def check(self, project: Project, paths: Sequence[str] | None = None, baseline: Baseline | None = None) -> Result:
        """Checks what reads a file under the paths, or the whole project."""
        batches = Batches(project, paths, self.selection, self.annotate)
        check = _Check(batches)
        for _, results in zip(tracked(batches.groups, "Checking"), self._results(batches), strict=True):
            for result in results:
                check.add(result)
        return check.result(baseline or Baseline())

    def _results(self, batches: Batches) -> Iterator[list[UnitResult]]:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        processes = min(self.jobs or cores, len(batches.groups) // _UNITS_FOR_A_PROCESS)
        if processes < 2 or self.selection.flags() is None:
            return chain.from_iterable(map(batches.check, range(len(batches))))
        from .parallel import check_in_parallel

        return chain.from_iterable(check_in_parallel(batches, processes))


class _Check:
    """Collects the units' results."""

    def __init__(self, batches: Batches) -> None:
        self._project = project = batches.project
        self._engine = batches.engine
        self._paths = None if batches.paths is None else set(batches.paths)
        self._ignores = Ignores(project.config, self._engine.selection.rule)
        self._unchecked = [entry for entry in project.unchecked if is_under(entry.path, self._paths)]
        self._unchecked += project.listing.unchecked_among(batches.paths or ())
        self._workloads = 0
        self._unchecked_workloads = [entry for entry in self._unchecked if may_hold_a_workload(project, entry)]
        self._crashes: list[str] = []
        self._by_unit: list[list[Diagnostic]] = []
        self._ignored: set[object] = set()
        self._forms: Counter[str] = Counter()
        self._resources = 0
        self._environments: set[str | None] = set()
        self._commented: set[str] = set()
        self._unrendered: set[str] = set()
        self._unread = {name for name in project.named if is_under(name, self._paths)}

    def add(self, result: UnitResult) -> None:
        found, unchecked, crashes = result.findings
        kept = []
        only_training = is_only_training(self._project.config, result.environment)
        for diagnostic in found:
            if self._ignores.hide(diagnostic, result.environment):
                self._ignored.add(diagnostic.identity)
            elif diagnostic.is_training or not only_training:
                kept.append(diagnostic)
        self._by_unit.append(kept)
        self._unchecked += unchecked
        self._crashes += crashes
        self._workloads += result.workloads
        self._unchecked_workloads += result.unchecked_workloads
        if result.fails_to_render and not kept:
            entry = Unchecked(result.name, "it does not render, and that finding is off or ignored")
            self._unchecked.append(entry)
            self._unchecked_workloads += [entry] if may_hold_a_workload(self._project, entry) else []
        if result.resources or result.fails_to_render:
            self._forms[result.form] += 1
        self._resources += result.resources
        self._environments.add(result.environment)
        self._commented.update(result.commented)
        self._unrendered.update(() if result.resources else result.commented)
        self._unread.difference_update(result.named)

    def result(self, baseline: Baseline) -> Result:
        for ignore in self._ignores_to_check():
            about_ignore = Findings([], self._unchecked, self._crashes)
            self._engine.run(ignore, about_ignore)
            self._by_unit.append(about_ignore.diagnostics)
        shown, repeats = self._deduped(self._by_unit)
        # What would be shown takes the baseline's entries first, as those may be all that it was written with.
        new = {diagnostic.identity for diagnostic in baseline.new([*shown, *repeats])}
        baselined = len(shown) + len(repeats) - len(new)
        if baselined:
            by_unit = [[found for found in of_unit if found.identity in new] for of_unit in self._by_unit]
            shown, repeats = self._deduped(by_unit)
        unread_paths = sorted(self._unread_paths())
        unchecked = sorted({*self._unchecked, *unread_paths})
        notes = one_note_a_sample(shown)
        identities = {diagnostic.identity for diagnostic in notes}
        return Result(
            notes,
            self._forms,
            self._resources,
            unchecked,
            self._crashes,
            ignored=len(self._ignored),
            baselined=baselined,
            repeats=[*repeats, *(diagnostic for diagnostic in shown if diagnostic.identity not in identities)],
            workloads=self._workloads,
            unchecked_workloads=sorted(set(self._unchecked_workloads)),
            unread_paths=unread_paths,
        )

    def _deduped(self, by_unit: list[list[Diagnostic]]) -> tuple[list[Diagnostic], list[Diagnostic]]:
        """Returns the findings to show, and those that only repeat them."""
        shown = merge_units(chain.from_iterable(dedupe(found, self._engine.selection.rule) for found in by_unit))
        identities = {diagnostic.identity for diagnostic in shown}
        return shown, merge_units(found for found in chain.from_iterable(by_unit) if found.identity not in identities)

    def _unread_paths(self) -> Iterable[Unchecked]:
        """Names each path of the user's that led to no resource, no finding and no other entry."""
        for name in self._unread:
            is_explained = any(is_under(entry.path, {name}) for entry in self._unchecked)
            selects_all = name == self._project.config.name or not name.strip("./")
            if not is_explained and not (selects_all and self._forms):
                yield Unchecked(name, "it holds no manifest, and no manifest is built from it")

    def _ignores_to_check(self) -> list[Ignore]:
        files = self._project.files
        ignores: list[Ignore] = [*self._ignores.entries] if is_under(self._project.config.name, self._paths) else []
        ignores += [found for name in sorted(self._commented) for found in self._ignores.comments(files.source(name))]
        if not ignores:
            return []
        selection = self._engine.selection
        ran = names_of(rule for environment in self._environments for rule, _ in selection.chosen(None, environment))
        for ignore in ignores:
            # What did not render was not checked, so an ignore in its files had no chance.
            was_read = is_under(ignore.span.file, self._paths) and ignore.span.file not in self._unrendered
            ignore.is_tried = was_read and ignore.name in (None, *ran)
        return ignores

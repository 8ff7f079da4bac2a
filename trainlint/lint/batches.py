"""Checks a run of units. What comes back can be sent between processes."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from trainlint.config.config import Config
from trainlint.config.root import selects_all
from trainlint.kinds.targets import Targets
from trainlint.project.checked import CheckedUnits
from trainlint.project.delivery.deliverer import Form
from trainlint.project.discovery.includes import Includes
from trainlint.project.discovery.listing import is_kustomization
from trainlint.project.project import Project
from trainlint.project.unit import Unit, render_charts
from trainlint.render.output import Unchecked
from trainlint.source.files import Files, folder_of, folders_above
from trainlint.source.problems import InputError

from .blame import Blame
from .coverage import about_unread_workloads, may_hold_a_workload
from .diagnostic import Diagnostic
from .engine import Engine, Findings
from .ignores import may_have_comments
from .selection import Selection
from .training import is_only_training, with_training_marked

BATCH_SIZE = 30

Annotate = Callable[[Project, list[Diagnostic]], list[Diagnostic]]


class UnitResult(NamedTuple):
    name: str
    form: Form
    environment: str | None
    findings: Findings
    resources: int = 0
    fails_to_render: bool = False
    commented: Sequence[str] = ()
    """The files that it reads and that may hold an ignore comment."""
    named: Sequence[str] = ()
    """The paths that the user named and under which it reads a file."""
    workloads: int = 0
    unchecked_workloads: Sequence[Unchecked] = ()


class Batches:
    """The selected units in fixed batches. A batch gives the same findings whichever process checks it, and when."""

    def __init__(
        self, project: Project, paths: Sequence[str] | None, selection: Selection, annotate: Annotate | None
    ) -> None:
        self.project = project
        self.paths = paths
        self.engine = Engine(selection, CheckedUnits(project, paths))
        self._annotate = annotate
        self._named = set(project.named)

    @cached_property
    def groups(self) -> list[list[Unit]]:
        """Each is a likely unit with its likely parts. The parsing that makes sure is left to the batches."""
        project, includes = self.project, self.project.includes
        if self.paths is not None and not selects_all(self.paths):
            groups = {unit: [unit] for unit in project.select(self.paths)}
        else:
            groups = _with_likely_parts(project.candidates, includes)
        bases = includes.likely_bases  # the overlays of one base go together, so that one process builds it
        return [groups[unit] for unit in sorted(groups, key=lambda unit: bases.get(unit.name, unit.name))]

    def __len__(self) -> int:
        return -(-len(self.groups) // BATCH_SIZE)

    def check(self, number: int) -> list[list[UnitResult]]:
        """Returns the results of each group in a batch."""
        groups = self.groups[number * BATCH_SIZE : (number + 1) * BATCH_SIZE]
        by_group = [list(filter(self.project.is_unit, group)) for group in groups]
        results = iter(self._check([unit for units in by_group for unit in units]))
        return [list(islice(results, len(units))) for units in by_group]

    def _check(self, units: Sequence[Unit]) -> list[UnitResult]:
        render_charts(units)
        blame = Blame(self.engine.retry)
        results = [self._result(unit, found, blame) for unit, found in zip(units, self.engine.lint(units), strict=True)]
        by_unit = [result.findings.diagnostics for result in results]
        if any(found.fix for diagnostics in by_unit for found in diagnostics):
            from .fixing.offers import drop_inapplicable_fixes

            drop_inapplicable_fixes(by_unit, self.project.files)
        return results

    def warm_up(self) -> None:
        """Does once the work that every forked process would repeat: helm, imports and the project's look-ups."""
        render_charts([unit for group in self.groups for unit in group])
        self.engine.lint(list(filter(self.project.is_unit, self.groups[0])))

    def _result(self, unit: Unit, findings: Findings, blame: Blame) -> UnitResult:
        if findings.diagnostics:
            placed = blame.place(findings.diagnostics, unit) if unit.form == "overlay" else findings.diagnostics
            findings = findings._replace(diagnostics=self._in_context(placed, unit))
        about = unit.name, unit.form, unit.environment
        if not unit.is_rendered:
            return UnitResult(*about, findings)
        output = unit.output
        commented = [name for name in output.files if self._may_have_comments(name)]
        has_content = output.documents or output.problems or findings.size
        read = (*output.files, unit.name) if self._named and has_content else ()
        named = self._named.intersection(path for name in read for path in (name, *folders_above(name)))
        fails_to_render = bool(output.problems) and not output.documents
        only_training = is_only_training(self.project.config, unit.environment)
        workloads = sum(found.is_training if only_training else found.is_workload for found in unit.resources)
        unread = [entry for entry in output.unchecked if may_hold_a_workload(self.project, entry)]
        unread += about_unread_workloads(unit, findings.unchecked)
        resources = len(output.documents)
        return UnitResult(*about, findings, resources, fails_to_render, commented, sorted(named), workloads, unread)

    def _in_context(self, diagnostics: list[Diagnostic], unit: Unit) -> list[Diagnostic]:
        from .samples import with_samples_as_notes  # a clean check need not wait for this import

        diagnostics = list(with_samples_as_notes(diagnostics, unit, self.engine.selection.rule))
        diagnostics = list(with_training_marked(diagnostics, unit))
        return self._annotate(self.project, diagnostics) if self._annotate else diagnostics

    def _may_have_comments(self, name: str) -> bool:
        listing = self.project.listing
        if name not in listing.files and is_kustomization(name) and folder_of(name) in listing.kustomizations:
            return False  # A build depends on the other spellings of its kustomization being absent.
        with suppress(InputError):  # A missing or unreadable file has a finding already.
            return may_have_comments(self.project.files.source(name))
        return False

    def __reduce__(self) -> tuple[Any, ...]:
        """Sends a spawned process what it needs to open the project again."""
        project, flags = self.project, self.engine.selection.flags()
        unsaved = {**dict.fromkeys(project.files.absent), **project.files.unsaved}
        opening = project.files.root, unsaved, project.forced_targets, project.named
        return _reopened, (*opening, self.paths, flags, self._annotate)


def _reopened(
    root: str,
    unsaved: dict[str, bytes | None],
    targets: Targets,
    named: Sequence[str],
    paths: Sequence[str] | None,
    flags: Sequence[Sequence[str]],
    annotate: Annotate | None,
) -> Batches:
    files = Files(root).with_contents(unsaved)
    project = Project(files, Config.read(files), targets, named)
    return Batches(project, paths, Selection(None, project.config, *flags), annotate)


def _with_likely_parts(candidates: Sequence[Unit], includes: Includes) -> dict[Unit, list[Unit]]:
    """Puts each candidate with the one that is likely to include it. A wrong guess costs only time."""
    overlays = {unit.name: unit for unit in candidates if unit.form == "overlay"}
    groups: dict[Unit, list[Unit]] = {}
    for candidate in candidates:
        top, seen = candidate, set()
        while top.deliverer is None and top not in seen and (reader := includes.likely_reader(top.name)) in overlays:
            seen.add(top)
            top = overlays[reader]
        groups.setdefault(top, []).append(candidate)
    return groups

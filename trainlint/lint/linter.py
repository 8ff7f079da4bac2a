"""A whole check: the units that some paths select, judged, with ignores applied and repeats merged."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress

from trainlint.config.root import CONFIG_NAME
from trainlint.render.project import Project
from trainlint.render.unit import Unit
from trainlint.source.files import Files
from trainlint.source.problems import InputError
from trainlint.source.text import Source

from .diagnostic import Diagnostic
from .engine import Engine, Verdict
from .ignores import Ignore, Ignores
from .result import Result
from .selection import Selection, names_of

Annotate = Callable[[Project, list[Diagnostic]], list[Diagnostic]]


class Linter:
    def __init__(self, selection: Selection, annotate: Annotate | None = None) -> None:
        self.selection = selection
        self.annotate = annotate

    def check(self, project: Project, paths: Sequence[str] | None = None) -> Result:
        """No paths is the whole project."""
        units = project.units if paths is None else project.select(paths)
        engine, ignores = Engine(self.selection), Ignores(project.config, self.selection.rules)
        total = Verdict([], [entry for entry in project.unchecked if is_under(entry.path, paths)], [])
        hidden = set()
        for unit in units:
            found, unchecked, crashes = engine.judge(unit)
            for diagnostic in self.annotate(project, found) if self.annotate and found else found:
                if ignores.hide(diagnostic, unit.environment):
                    hidden.add(diagnostic.identity)
                else:
                    total.diagnostics.append(diagnostic)
            total.unchecked.extend(unchecked)
            total.crashes.extend(crashes)
        for ignore in self._judged_ignores(project, units, paths, ignores):
            engine.run(ignore, None, None, total)
        return Result(
            _merged(total.diagnostics),
            Counter(unit.form for unit in units if unit.output.documents or unit.output.problems),
            sum(len(unit.output.documents) for unit in units),
            sorted(set(total.unchecked)),
            total.crashes,
            len(hidden),
        )

    def _judged_ignores(
        self, project: Project, units: Sequence[Unit], paths: Sequence[str] | None, ignores: Ignores
    ) -> list[Ignore]:
        read = {name for unit in units for name in unit.output.files}
        found: list[Ignore] = [*ignores.entries] if is_under(CONFIG_NAME, paths) else []
        found += [one for source in _sources(project.files, read) for one in ignores.comments(source)]
        if not found:
            return []
        rules = self.selection.rules
        environments = {unit.environment for unit in units}
        ran = names_of(rules[id] for environment in environments for id in self.selection.chosen(environment))
        # What did not render was not judged, so an ignore in its files had no chance.
        unread = {name for unit in units if not unit.output.documents for name in unit.output.files}
        for ignore in found:
            ignore.is_known = ignore.name is None or ignore.name in names_of(rules.values())
            file = ignore.span.file
            ignore.is_tried = (
                (ignore.name is None or ignore.name in ran) and is_under(file, paths) and file not in unread
            )
        return found


def _sources(files: Files, names: Iterable[str]) -> Iterator[Source]:
    for name in sorted(names):
        with suppress(InputError):  # a missing or unreadable file has a finding already
            yield files.source(name)


def is_under(name: str, paths: Iterable[str] | None) -> bool:
    return paths is None or any(path == "." or f"{name}/".startswith(f"{path}/") for path in paths)


def _merged(diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    """One for each mistake, with all its units, in the order of the files."""
    groups: dict[object, list[Diagnostic]] = {}
    for diagnostic in diagnostics:
        groups.setdefault(diagnostic.identity, []).append(diagnostic)
    merged = [
        max(group, key=lambda one: one.severity)._replace(units=tuple(sorted({one.units[0] for one in group} - {""})))
        for group in groups.values()
    ]
    return sorted(merged, key=lambda one: (one.at.span.file, one.at.span.start, one.rule, one.lacks))

"""Runs rules over units."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from trainlint.kinds.resource import Resource, View
from trainlint.render.output import Unchecked
from trainlint.render.project import Project
from trainlint.render.unit import Unit

from .diagnostic import Diagnostic, locate
from .rules import Rule


class Result(NamedTuple):
    diagnostics: list[Diagnostic]
    units: Counter[str]
    """How many of each form were checked."""
    resources: int
    unchecked: list[Unchecked]
    crashes: list[str]


def check(project: Project, units: Sequence[Unit], rules: Iterable[Rule]) -> Result:
    engine = _Engine(rules)
    diagnostics = [diagnostic for unit in units for diagnostic in engine.judge(unit)]
    unchecked = [*project.unchecked, *(entry for unit in units for entry in unit.output.unchecked)]
    return Result(
        _merged(diagnostics),
        Counter(unit.form for unit in units if unit.resources or unit.output.problems),
        sum(len(unit.resources) for unit in units),
        sorted(set(unchecked)),
        engine.crashes,
    )


class _Engine:
    def __init__(self, rules: Iterable[Rule]) -> None:
        self.rules = {rule.id: rule for rule in rules}
        self.crashes: list[str] = []
        self._by_class: dict[type[Any], list[Rule]] = {}

    def judge(self, unit: Unit) -> list[Diagnostic]:
        found = list(self._run(unit, None, unit))
        for resource in unit.resources:
            found += self._walk(resource, resource, unit)
        return self._without_echoes(found)

    def _walk(self, view: View, resource: Resource, unit: Unit) -> Iterator[Diagnostic]:
        yield from self._run(view, resource, unit)
        for part in view.parts():
            yield from self._walk(part, resource, unit)

    def _run(self, subject: View | Unit, resource: Resource | None, unit: Unit) -> Iterator[Diagnostic]:
        if (rules := self._by_class.get(type(subject))) is None:
            rules = [rule for rule in self.rules.values() if isinstance(subject, rule.subject)]
            self._by_class[type(subject)] = rules
        for rule in rules:
            try:
                for finding in rule.check(subject, *(unit if need is Unit else unit.project for need in rule.needs)):
                    yield locate(finding, rule.id, rule.severity, resource, unit.name)
            except Exception as error:
                self.crashes.append(f"the rule {rule.id} crashed on {unit.name}: {error!r}")

    def _without_echoes(self, found: list[Diagnostic]) -> list[Diagnostic]:
        replaced = {(other, *_line(one)) for one in found for other in self.rules[one.rule].replaces}
        silenced = {(other, one.resource) for one in found for other in self.rules[one.rule].silences}
        return [
            one for one in found if (one.rule, *_line(one)) not in replaced and (one.rule, one.resource) not in silenced
        ]


def _line(diagnostic: Diagnostic) -> tuple[str, int]:
    return diagnostic.at.span.file, diagnostic.at.span.line


def _merged(diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    """One for each mistake, with all its units, in the order of the files."""
    groups: dict[object, list[Diagnostic]] = {}
    for diagnostic in diagnostics:
        groups.setdefault(diagnostic.identity, []).append(diagnostic)
    merged = [
        max(group, key=lambda one: one.severity)._replace(units=tuple(sorted({one.units[0] for one in group})))
        for group in groups.values()
    ]
    return sorted(merged, key=lambda one: (one.at.span.file, one.at.span.start, one.rule, one.lacks))

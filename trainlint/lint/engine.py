"""Runs rules over one unit."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from trainlint.kinds.resource import Resource, View
from trainlint.render.output import Unchecked
from trainlint.render.unit import Unit

from .diagnostic import Diagnostic, locate
from .rules import Option, Rule
from .selection import Selection


class Verdict(NamedTuple):
    diagnostics: list[Diagnostic]
    unchecked: list[Unchecked]
    crashes: list[str]


class Engine:
    def __init__(self, selection: Selection) -> None:
        self.selection = selection
        self._rules: dict[tuple[type[Any], str | None], list[Rule]] = {}

    def judge(self, unit: Unit) -> Verdict:
        verdict = Verdict([], list(unit.output.unchecked), [])
        self.run(unit, None, unit, verdict)
        for resource in unit.resources:
            try:
                for view in _views(resource):
                    self.run(view, resource, unit, verdict)
            except Exception as error:
                verdict.crashes.append(f"reading {resource.kind} {resource.name} in {unit.name} crashed: {error!r}")
        return verdict._replace(diagnostics=self._without_echoes(verdict.diagnostics))

    def run(self, subject: object, resource: Resource | None, unit: Unit | None, verdict: Verdict) -> None:
        environment, name = (unit.environment, unit.name) if unit else (None, "")
        chosen = self.selection.chosen(environment)
        if (rules := self._rules.get((type(subject), environment))) is None:
            rules = [rule for rule in self.selection.rules.values() if isinstance(subject, rule.subject)]
            rules = self._rules[type(subject), environment] = [rule for rule in rules if rule.id in chosen]
        for rule in rules:
            try:
                for found in rule.check(subject, *self._needs(rule, unit)) if rule.needs else rule.check(subject):
                    if isinstance(found, Unchecked):
                        verdict.unchecked.append(found)
                    else:
                        severity = chosen[rule.id] or found.severity or rule.severity
                        verdict.diagnostics.append(locate(found, rule.id, severity, resource, name))
            except Exception as error:
                verdict.crashes.append(f"the rule {rule.id} crashed on {name}: {error!r}")

    def _needs(self, rule: Rule, unit: Unit | None) -> Iterator[object]:
        for need in rule.needs:
            if need is Option:
                yield Option(self.selection.option(rule, unit.environment if unit else None))
            else:
                yield unit if need is Unit else unit and unit.project

    def _without_echoes(self, found: list[Diagnostic]) -> list[Diagnostic]:
        rules = self.selection.rules
        replaced = {(other, _line(one)) for one in found for other in rules[one.rule].replaces}
        silenced = {
            (other, one.resource)
            for one in found
            for other in (rules.keys() - {one.rule} if "*" in rules[one.rule].silences else rules[one.rule].silences)
        }
        return [
            one for one in found if (one.rule, _line(one)) not in replaced and (one.rule, one.resource) not in silenced
        ]


def _views(view: View) -> Iterator[View]:
    yield view
    for part in view.parts():
        yield from _views(part)


def _line(diagnostic: Diagnostic) -> tuple[str, int]:
    return diagnostic.at.span.file, diagnostic.at.span.line

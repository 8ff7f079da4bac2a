"""Drops the findings that only repeat another one, or follow from it, so that one mistake gives one finding.

It runs after ignores and the baseline: a finding that the user does not see must hide no other.
"""

from collections.abc import Callable, Iterable, Sequence

from trainlint.source.field import FieldPath

from .diagnostic import Diagnostic
from .rules import Rule

_ALL = "*"


def dedupe(found: Sequence[Diagnostic], rule_named: Callable[[str], Rule]) -> list[Diagnostic]:
    """Returns the findings of one unit that no other of them makes redundant."""
    if len(found) < 2:
        return list(found)
    rules = {id: rule_named(id) for id in {diagnostic.rule for diagnostic in found}}
    below = {id: _rules_below(id, rules) for id in rules}
    neighbours: dict[object, list[Diagnostic]] = {}
    for diagnostic in found:
        for key in _keys(diagnostic) if below[diagnostic.rule] else ():
            neighbours.setdefault(key, []).append(diagnostic)

    def is_redundant(diagnostic: Diagnostic) -> bool:
        # Rules that hide each other in a circle would leave nothing at all.
        return any(
            other.rule not in below[diagnostic.rule] and _hides(rules[other.rule], other, diagnostic)
            for key in _keys(diagnostic)
            for other in neighbours.get(key, ())
            if other.rule != diagnostic.rule
        )

    return [diagnostic for diagnostic in found if not is_redundant(diagnostic)]


def merge_units(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Returns one finding for each mistake, with all the units that show it, in the order of the files."""
    groups: dict[object, list[Diagnostic]] = {}
    for diagnostic in sorted(diagnostics, key=lambda found: found.units):
        groups.setdefault(diagnostic.identity, []).append(diagnostic)
    merged = []
    for group in groups.values():
        units = sorted({found.units[0] for found in group} - {""})
        worst = max(group, key=lambda found: found.severity)
        merged.append(worst._replace(units=tuple(units), is_training=any(found.is_training for found in group)))
    return sorted(merged, key=lambda found: (found.at.span.file, found.at.span.start, found.rule, found.lacks))


def _rules_below(id: str, rules: dict[str, Rule]) -> set[str]:
    """Returns those of the rules that this one can hide, directly or through others."""
    below: set[str] = set()
    waiting = [id]
    while waiting:
        rule = rules[waiting.pop()]
        named = {*rule.replaces, *rule.silences}
        new = (rules.keys() - {rule.id} if _ALL in named else rules.keys() & named) - below
        below |= new
        waiting += new
    return below


def _keys(diagnostic: Diagnostic) -> tuple[object, object]:
    return diagnostic.resource, _entry(diagnostic)


def _entry(diagnostic: Diagnostic) -> object:
    span = diagnostic.at.span
    return diagnostic.site.entry if diagnostic.site else (span.file, span.start)


def _hides(rule: Rule, cause: Diagnostic, effect: Diagnostic) -> bool:
    if effect.rule in rule.replaces and _entry(cause) == _entry(effect):
        return cause.lacks.startswith(effect.lacks) or effect.lacks.startswith(cause.lacks)
    if cause.resource != effect.resource:
        return False
    if _ALL in rule.silences:
        return not (rule.spares_pods and _is_in_a_pod(effect))
    if effect.rule not in rule.silences:
        return False
    if not cause.site or not effect.site:  # a word inside a script is no field
        return rule.affects is not None
    part = (rule.affects,) if rule.affects else cause.site.path[:-1]
    is_related = _is_within(effect.site.path, part) or _is_within(cause.site.path, effect.site.path)
    return is_related and cause.site.document == effect.site.document


def _is_in_a_pod(diagnostic: Diagnostic) -> bool:
    """A word inside a script is no field."""
    return not diagnostic.site or ("template" in diagnostic.site.path[:-1] and not diagnostic.lacks)


def _is_within(path: FieldPath, part: FieldPath) -> bool:
    return path[: len(part)] == part


def one_note_a_sample(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Keeps the first gap of each sample, with the others as its related places."""
    kept: list[Diagnostic] = []
    first: dict[str, int] = {}
    for diagnostic in diagnostics:
        index = first.setdefault(diagnostic.at.span.file, len(kept)) if diagnostic.is_on_a_gap else len(kept)
        if index == len(kept):
            kept.append(diagnostic)
        else:
            kept[index] = kept[index]._replace(related=[*kept[index].related, diagnostic.at._replace(text="and this")])
    return kept

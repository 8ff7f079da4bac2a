"""Files that are not deployed as they stand: samples to fill in, parts of a whole, and what is set aside."""

import re
from collections.abc import Callable, Iterable, Iterator

from trainlint.kinds.resource import Resource
from trainlint.project.charts.programs import is_filled_by_a_program
from trainlint.project.discovery.prepared import is_template_folder
from trainlint.project.discovery.set_aside import is_set_aside
from trainlint.project.discovery.unlisted import awaits_a_patch, is_a_record, is_scaffold
from trainlint.project.unit import Unit
from trainlint.source.files import STDIN

from .diagnostic import Diagnostic, ResourceId
from .finding import Severity
from .rules import Rule

_FIELD_BY_FIELD = ("schema", "pods")
"""The topics whose rules check a field whatever stands beside it."""


def with_samples_as_notes(
    diagnostics: Iterable[Diagnostic], unit: Unit, rule_named: Callable[[str], Rule]
) -> Iterator[Diagnostic]:
    """A kustomization, a deliverer or a pipe takes a file as it is, so there a gap stays a mistake.

    A kustomization in a folder of templates is copied and filled in first.
    """
    is_built = unit.form == "overlay" and "template" not in unit.name and not is_template_folder(unit.name)
    is_deployed = unit.deliverer is not None or is_built or unit.name == STDIN
    is_aside = is_set_aside(unit)
    resources = {ResourceId.of(resource): resource for resource in unit.resources}
    for diagnostic in diagnostics:
        resource = resources.get(diagnostic.resource) if diagnostic.resource else None
        rule = rule_named(diagnostic.rule)
        if _is_unsure(diagnostic, rule, unit):
            continue
        if is_aside or (diagnostic.severity > Severity.INFO and _may_never_matter(diagnostic, rule, resource, unit)):
            yield diagnostic._replace(severity=Severity.INFO, is_on_a_gap=False, fix=None)
        elif is_deployed or not diagnostic.is_on_a_gap:
            yield diagnostic._replace(is_on_a_gap=False)
        else:
            key = re.sub(r".*\.", "", diagnostic.path.removesuffix(diagnostic.lacks))
            message = f"this looks like a sample: fill in {key} before you apply it"
            yield diagnostic._replace(severity=Severity.INFO, message=message, fix=None, related=())


def _is_unsure(diagnostic: Diagnostic, rule: Rule, unit: Unit) -> bool:
    """Where a template does not show what will stand together, only a finding about a single field holds."""
    span = diagnostic.at.span
    if not any(part.file == span.file and part.start <= span.start < part.end for part in unit.output.unsure):
        return False
    return rule.topic not in _FIELD_BY_FIELD or rule.reports_absence or bool(diagnostic.lacks or diagnostic.related)


def _may_never_matter(diagnostic: Diagnostic, rule: Rule, resource: Resource | None, unit: Unit) -> bool:
    """Returns whether something completes the resource before it is applied, or it never runs."""
    if unit.resources and diagnostic.path != "apiVersion" and is_filled_by_a_program(unit):
        return True
    if resource is None or unit.deliverer is not None:
        return False
    if rule.reports_absence and unit.form == "file" and awaits_a_patch(resource, diagnostic.lacks.rpartition(".")[2]):
        return True
    marks = resource.field.strings(lambda text: text.startswith("kwok.x-k8s.io/"))
    is_simulated = diagnostic.severity is Severity.WARNING and resource.is_workload and any(marks)
    return is_simulated or is_scaffold(resource) or (unit.form == "file" and is_a_record(resource))

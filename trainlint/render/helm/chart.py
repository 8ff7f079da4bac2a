"""Renders one release of a chart."""

import shutil
from contextlib import suppress
from typing import Any

from trainlint.source.files import Files, inside
from trainlint.source.problems import InputError, Problem
from trainlint.source.scalars import Dialect

from ..file_names import CHART
from ..output import Output, Unchecked
from .actions import Path
from .missing import (
    as_values,
    certain,
    complaints,
    fails_on_a_switch,
    fails_on_an_item,
    lacking,
    reads_a_blank,
    with_placeholders,
)
from .release import Release
from .results import NO_DEPENDENCIES, NotRenderedError, failure, is_own_fault, reason_in, rendered, unreadable_input
from .values import Values

_MOST_TRIES = 8


def render_chart(files: Files, folder: str, release: Release) -> Output:
    read = {inside(folder, CHART), *(file.name for file in release.values_files)}
    values = Values(files, folder, release)
    if _lacks_dependencies(files, folder):
        unchecked = [Unchecked(folder, NO_DEPENDENCIES)]
        return Output(files={*read, values.defaults_file}, unchecked=unchecked, values=[values])
    if missing := [file for file in release.values_files if not files.is_file(file.name)]:
        problems = [Problem("helm-failure", f"helm fails: {name} does not exist", span) for name, span in missing]
        return Output(files=read, problems=problems)
    if not shutil.which("helm"):
        return Output(files=read, unchecked=[Unchecked(folder, "it is a Helm chart, and helm is not on PATH")])
    read.add(values.defaults_file)
    try:
        stdout, error = _template_with_unknowns(files, values, release)
    except NotRenderedError as reason:
        return Output(files=read, unchecked=[Unchecked(folder, str(reason))], values=[values])
    if error is None:
        output = rendered(files, folder, with_placeholders(stdout), values, release)
    elif problem := _against_the_schema(values, error):
        return Output(files=read, problems=[problem])
    elif unreadable := unreadable_input(files, folder, read, error):
        return unreadable._replace(files=read)
    else:
        is_no_blank = fails_on_an_item(files, values, error) or fails_on_a_switch(files, values, error)
        output = failure(files, folder, error, release.requested_at, is_no_blank)
        if "YAML parse error" in error:
            output = output._replace(
                problems=[_at_its_line(files, values, release, found) for found in output.problems]
            )
    return output._replace(files={*read, *output.files}, values=[values])


def _at_its_line(files: Files, values: Values, release: Release, problem: Problem) -> Problem:
    """Finds the template's line that gives broken YAML. helm counts the lines of an output that it does not show."""
    from .command import template

    with suppress(NotRenderedError):
        stdout, _ = template(files, values.chart, release, debug=True)
        for found in rendered(files, values.chart, stdout, values, release).problems:
            if found.code in ("invalid-yaml", "unfilled-template") and found.span.file == problem.span.file:
                is_blank = release.requested_at is None and reads_a_blank(files, values, found.span)
                code = "fails-as-it-is" if is_blank else problem.code
                return problem._replace(code=code, span=found.span, hint=found.hint)
    return problem


def _template_with_unknowns(files: Files, values: Values, release: Release) -> tuple[bytes, str | None]:
    """Runs helm, and again with an unknown for each value that it asks for, if the release may get more."""
    from .command import template

    supplied: dict[Path, Any] = {}
    attempt, first_error = release, None
    for _ in range(_MOST_TRIES):
        stdout, error = template(files, values.chart, attempt)
        if error is None or not release.may_get_more or _against_the_schema(values, error):
            break
        if is_own_fault(error) and "YAML parse error" not in error:  # an unknown may break the YAML
            return stdout, error
        if not supplied and fails_on_a_switch(files, values, error):
            break
        more = lacking(files, values, error)
        if more.items() <= supplied.items() and not complaints(error):
            break
        supplied |= more
        first_error = first_error or error
        # An unknown has no type that a schema would accept.
        attempt = release._replace(inline_values=[*release.inline_values, as_values(supplied)], validates_values=False)
    if error and first_error:  # an unknown may be what it fails on
        raise NotRenderedError(f"helm needs more values: {reason_in(first_error)}")
    return stdout, error


def _against_the_schema(values: Values, error: str) -> Problem | None:
    """Returns the innermost complaint of the chart's schema about a value that is written."""
    faults = list(certain(complaints(error), values))
    if not faults:
        return None
    complaint, field = max(faults, key=lambda fault: len(fault[0].path) + len(fault[0].keys[:1]))
    message = f"helm fails: the chart's schema rejects {field.dotted or 'this value'}: {complaint.text}"
    return Problem("helm-failure", message, field.origin.key_span if complaint.keys else field.span)


def _lacks_dependencies(files: Files, folder: str) -> bool:
    """Finds what helm would report too, without the time that it takes to start."""
    with suppress(InputError):
        documents = files.load(inside(folder, CHART), Dialect.KUBECTL).documents
        has_dependencies = any(document["dependencies"][0] for document in documents)
        return has_dependencies and not files.is_folder(inside(folder, "charts"))
    return False

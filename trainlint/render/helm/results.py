"""What helm printed, traced back to the chart's templates."""

import re
from collections.abc import Iterator, Set
from contextlib import suppress

from trainlint.source.files import MAX_BYTES, Files, inside
from trainlint.source.loader import load
from trainlint.source.problems import InputError, Problem
from trainlint.source.scalars import Dialect
from trainlint.source.text import Source, Span

from ..file_names import CHART
from ..manifests import manifests_in
from ..output import Output, Unchecked, combined
from .actions import BUILT_INS
from .copies import Filled
from .release import Release
from .templates import Rendered, with_blanks_unknown
from .values import Values

NO_DEPENDENCIES = "its dependencies are missing; run `helm dependency build`"

_BUILT_IN = "|".join(BUILT_INS)
_ITS_OWN_FAULT = (
    r"parse error|Chart\.yaml|chart\.metadata|cannot load values\.yaml"
    r"|wrong number of args|can't give argument to non-function|is not a method but has arguments"
    rf"|at <\.(?:{_BUILT_IN})\.(\w+)(?![^>]*\.\1\b)[^>]*>: nil pointer evaluating interface \{{\}}\.\1\b"
    rf"|can't evaluate field (?:{_BUILT_IN}) "
)
"""No values get a chart past these errors."""
_RESTS_ON_VALUES = r'kubeVersion|execution error at|\(dict [^>]*"Values" \$?\.Values\.'
"""No faults after all: the cluster's release, a chart's own message, and a helper that gets a section of values."""
_FAULT_OF_ITS_DEFAULTS = (
    r"incompatible types for comparison|wrong type for value; expected [^;]+; got (?!interface)|range can't iterate"
    r"|can't evaluate field|no template \S+ associated|template \S+ not defined"
)


class NotRenderedError(Exception):
    """helm did not run, or did not finish."""


def rendered(files: Files, folder: str, stdout: bytes, values: Values, release: Release) -> Output:
    if len(stdout) > MAX_BYTES:
        message = f"this chart renders to more than {MAX_BYTES >> 20} MiB, the most that trainlint reads"
        span = source_or_empty(files, inside(folder, CHART)).span(0, 0)
        return Output(problems=[Problem("input-too-large", message, span)])
    return combined(list(_parts(files, folder, stdout.decode(errors="replace"), values, release)))


def unreadable_input(files: Files, folder: str, names: Set[str], stderr: str) -> Output | None:
    """Finds the place, which helm does not give, where a Chart.yaml or a values file is broken or unfilled."""
    for name in sorted({*names, inside(folder, "values.yaml")}):
        if name.rpartition("/")[2] in stderr and files.is_file(name):
            try:
                files.load(name, Dialect.KUBECTL)
            except InputError as error:
                return Output(problems=error.problems)
            tag = re.search(r"(?m)^[^#\n\"']*?(\{\{)", files.source(name).text)
            if tag and "invalid map key" in stderr:
                message = "helm fails on this placeholder, and nothing fills it in"
                return Output(problems=[Problem("unfilled-template", message, files.source(name).span(*tag.span(1)))])
    return None


def reason_in(stderr: str) -> str:
    error = stderr.partition("Error: ")[2] or stderr
    return " ".join(error.partition("\n\nUse --debug")[0].split())[:400]


def is_own_fault(stderr: str) -> bool:
    reason = reason_in(stderr)
    return re.search(_ITS_OWN_FAULT, reason) is not None and not re.search(_RESTS_ON_VALUES, reason)


def failure(files: Files, folder: str, stderr: str, requested_at: Span | None, is_no_blank: bool) -> Output:
    """`is_no_blank` says that the error is not about a value which the chart's user is to give."""
    reason = reason_in(stderr)
    if "library chart" in reason:
        return Output()
    if "missing in charts/" in reason:
        return Output(unchecked=[Unchecked(folder, NO_DEPENDENCIES)])
    # With nothing to give the values, a chart may rightly ask for some.
    is_certain = requested_at is not None or is_own_fault(stderr)
    if not (is_certain or is_no_blank or re.search(_FAULT_OF_ITS_DEFAULTS, reason)):
        return Output(unchecked=[Unchecked(folder, f"helm cannot render it with the values at hand: {reason}")])
    span = requested_at or source_or_empty(files, inside(folder, CHART)).span(0, 0)
    if place := re.search(r"[^\s/(]+/((?:charts|templates)/[^\s:]+)(?::([0-9]+))?", reason):
        template = source_or_empty(files, _template_file(files, folder, place[1]))
        if "execution error" in reason and "Capabilities.APIVersions" in template.text:
            return Output(unchecked=[Unchecked(folder, f"it asks for an API that the cluster may have: {reason}")])
        start = template.line_starts[max(0, min(int(place[2] or 1), len(template.line_starts)) - 1)]
        span = template.span(start, len(template.text)) if template.text else span
    if is_certain:
        return Output(problems=[Problem("helm-failure", f"helm fails: {reason}", span)])
    return Output(problems=[Problem("fails-as-it-is", f"with the values at hand helm fails: {reason}", span)])


def _parts(files: Files, folder: str, text: str, values: Values, release: Release) -> Iterator[Output]:
    _, *pieces = re.split(r"(?m)^---\n# Source: (.+)\n", text)
    for path, body in zip(pieces[::2], pieces[1::2], strict=True):
        name = _template_file(files, folder, path if path.startswith("crds/") else path.partition("/")[2])
        template = source_or_empty(files, name)
        is_subchart = "/charts/" in path  # its `.Values` are others
        try:
            loaded = load(Rendered(body, template) if is_subchart else Filled(body, template, values), Dialect.KUBECTL)
        except InputError as error:
            yield Output(problems=error.problems)
        else:
            if release.may_get_more:
                loaded = with_blanks_unknown(loaded, template, values)
            yield manifests_in(loaded, name)


def _template_file(files: Files, folder: str, path: str) -> str:
    """helm calls a subchart by its alias, which is not the name of its folder."""
    if not (found := re.fullmatch(r"charts/([^/]+)/(.+)", path)):
        return inside(folder, path)
    name = found[1]
    with suppress(InputError):
        for document in files.load(inside(folder, CHART), Dialect.KUBECTL).documents:
            names = {entry["alias"].string: entry["name"].string for entry in document["dependencies"]}
            name = names.get(name) or name
    return _template_file(files, inside(folder, f"charts/{name}"), found[2])


def source_or_empty(files: Files, name: str) -> Source:
    """Returns a file's text, which is empty if it is missing or lies in a packed subchart."""
    with suppress(InputError):
        return files.source(name)
    return Source(name, "")

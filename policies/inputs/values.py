"""Helm values that have no effect."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from trainlint.kinds.pod import Workload
from trainlint.lint import Finding, Fix, Label, Rename, Severity
from trainlint.lint.premises.units import has_chart_values
from trainlint.policies.topics import INPUTS
from trainlint.project.discovery.prepared import script_that_reads
from trainlint.project.unit import Unit
from trainlint.source.field import Field, FieldPath
from trainlint.source.files import is_under
from trainlint.source.values import Map, Seq
from trainlint.util.text import join_words

if TYPE_CHECKING:
    from trainlint.render.helm.values import Values

_MOST_STRAY_KEYS = 2
_POD_KEYS = ("tolerations", "nodeSelector", "affinity", "imagePullSecrets", "priorityClassName", "runtimeClassName")
_MOST_COPIES = 2
_IN_ANY_SECTION = ("name", "enabled", "type", "path", "port", "image", "labels", "annotations", "resources")
_BLANKS: tuple[object, ...] = (None, "", [], {})


@INPUTS.rule(
    id="unknown-chart-value",
    severity=Severity.WARNING,
    summary="Value that the chart never reads",
    when=has_chart_values,
)
def unknown_chart_value(unit: Unit) -> Iterator[Finding]:
    """helm accepts any key among the values. One that no template reads does nothing, and the job gets the default.

    A typo of a key that the chart reads is an error. Any other key is a warning, unless it looks left over: it is in
    the chart's own `values.yaml`, another chart knows it, its line of text was copied into several values files, or
    the file has several such keys. Those share one note, as does a typo among the defaults that sets nothing. A
    pod's setting such as `tolerations` stays a warning if the chart trains and no pod has it. So does a key that the
    chart looks for in another section, in vain, and one that was meant for a subchart.

    A key counts as read if it lies below one that a template passes on whole, as to `toYaml` or a helper, if it is
    for a packed subchart, or if a script nearby or another chart reads it from the same file.

    Source: helm/helm pkg/engine/engine.go, which renders with `missingkey=zero`

    Example:
          # file: chart/Chart.yaml
          {apiVersion: v2, name: notes, version: 1.0.0}
          # file: chart/templates/notes.yaml
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: notes}
          data:
            EPOCHS: "{{ .Values.epochs | default 1 }}"
          # file: chart/values-prod.yaml
        - epocs: 40
        + epochs: 40
    """
    for values in unit.output.values:
        for document in values.documents:
            unread = [key for key in values.keys.unread(document) if key.meant or _sets_something(key.field)]
            unread = [key for key in unread if not _is_read_elsewhere(unit, values.chart, key.field)]
            unread = [key for key in unread if key.meant or not _is_read_by_a_script(unit, key.field)]
            is_own = document in values.defaults and (values.keys.has_templates or not values.keys.subcharts)
            is_stale = is_own or len(unread) > _MOST_STRAY_KEYS
            is_boilerplate = document in values.defaults and len(unread) > _MOST_STRAY_KEYS  # from `helm create`
            leftovers = []
            for field, meant in unread:
                message = _message(values, document, [field])
                is_blank_default = document in values.defaults and field.value in _BLANKS
                if meant and not is_blank_default:
                    label = Label(field, f"did you mean {meant}?", on_key=True)
                    fix = Fix(f"rename it to {meant}", [Rename(field, meant)])
                    yield Finding(f"{message}; did you mean {meant}?", label, fix=fix, severity=Severity.ERROR)
                elif not is_boilerplate and (key := _subchart_meant(values, document, field)):
                    yield Finding(f"{message}; its subchart gets only what is under {key}", Label(field, on_key=True))
                elif place := _where_it_is_read(values, document, field, is_stale):
                    yield Finding(
                        f"{message}; it reads {place}, which this file does not set", Label(field, on_key=True)
                    )
                elif _is_read_only_above(values, document, field):
                    yield Finding(f"{message}; it reads only the {field.key} above", Label(field, on_key=True))
                elif _is_lost_placement(unit, field):
                    yield Finding(message, Label(field, "no pod gets it", on_key=True))
                elif (
                    is_stale
                    or _is_boilerplate(unit, field)
                    or _is_known_in_the_repo(unit, values, field.path[len(document.path) :])
                ):
                    leftovers.append(field)
                else:
                    yield Finding(message, Label(field, on_key=True))
            if leftovers:
                first, *others = (Label(field, "never read", on_key=True) for field in leftovers)
                severity = None if _configures_nothing(values, document) else Severity.INFO
                yield Finding(_message(values, document, leftovers), first, others, severity=severity)


def _subchart_meant(values: "Values", document: Field, field: Field) -> str | None:
    key = values.keys.subchart_for(field) if field.parent is document else None
    return None if key and document[key] else key


def _configures_nothing(values: "Values", document: Field) -> bool:
    """Returns whether the chart only wraps others, and these values have nothing for any of them."""
    subcharts = values.keys.subcharts
    return bool(subcharts) and not values.keys.has_templates and not any(document[key] for key in subcharts)


def _where_it_is_read(values: "Values", document: Field, field: Field, is_stale: bool) -> str | None:
    """Returns the one other section in which the chart reads a key, if these values lack it there.

    Among many leftovers a key is alike by chance, unless that section lies around or inside its own.
    """
    is_telling = isinstance(field.key, str) and field.key not in _IN_ANY_SECTION and field.value not in _BLANKS
    places = values.keys.paths_to(str(field.key)) if is_telling else []
    if len(places) != 1 or document.at(*places[0]).exists:
        return None
    sections = zip(field.path[len(document.path) : -1], places[0][:-1], strict=False)
    return ".".join(places[0]) if not is_stale or all(mine == theirs for mine, theirs in sections) else None


def _is_read_only_above(values: "Values", document: Field, field: Field) -> bool:
    """Returns whether a section adds to a list, such as `extraEnv`, that the chart reads only for all sections."""
    path = field.path[len(document.path) :]
    return len(path) == 2 and field.is_list and bool(field.value) and values.keys.paths_to(str(field.key)) == [path[1:]]


def _is_lost_placement(unit: Unit, field: Field) -> bool:
    """Returns whether it is one of the usual values that charts copy into a pod, and no pod of a training has it."""
    if field.key not in _POD_KEYS:
        return False
    pods = [pod for job in unit.resources if isinstance(job, Workload) and job.is_training for pod in job.pods]
    return bool(pods) and not any(pod.spec[field.key] for pod in pods)


def _message(values: "Values", document: Field, fields: list[Field]) -> str:
    keys = join_words(field.dotted.removeprefix(document.dotted).removeprefix(".") for field in fields)
    return f"the chart {values.chart} never reads {keys}, so {'they have' if fields[1:] else 'it has'} no effect"


def _is_known_in_the_repo(unit: Unit, values: "Values", path: FieldPath) -> bool:
    """Returns whether the chart's defaults have a key, or another chart reads it, as when values are copied around."""
    project = unit.project
    readers = project.search.mentioning([".".join((".Values", *map(str, path)))])
    others = (name for name in readers if not is_under(name, {values.chart}))
    is_declared = values.keys.has_templates and any(defaults.at(*path).exists for defaults in values.defaults)
    return is_declared or any(map(project.listing.is_part_of_a_chart, others))


def _is_boilerplate(unit: Unit, field: Field) -> bool:
    """A number is a setting of this job, however many others share it."""
    if field.string is None:
        return False
    span, search = field.origin.key_span, unit.project.search
    holders = search.mentioning([span.source.line(span.line).strip()])
    return sum(b"apiVersion" not in search.texts[name] for name in holders) > _MOST_COPIES


def _sets_something(field: Field) -> bool:
    """A blank sets nothing, and a value with an anchor may be there only for its aliases."""
    origin = field.origin
    end = origin.end if isinstance(field.value, Map | Seq) else origin.start + 1
    words = origin.source.text[origin.key_end : end].split()
    return field.value not in _BLANKS and not any(word[0] == "&" != word[1:2] for word in words)


def _is_read_elsewhere(unit: Unit, chart: str, field: Field) -> bool:
    """Returns whether the key's file also serves another chart, which reads the key."""
    readers = unit.project.reading([field.origin.source.name])
    for values in (values for reader in readers for values in reader.output.values if values.chart != chart):
        if field.top in values.given:
            unread = (key.field.path for key in values.keys.unread(field.top))
            if all(field.path[: len(path)] != path for path in unread):
                return True
    return False


def _is_read_by_a_script(unit: Unit, field: Field) -> bool:
    keys = [key for key, _ in field.entries()] or [str(field.key)]
    return script_that_reads(unit.project, field.origin.source.name, keys) is not None

"""Targets that select nothing, which kustomize passes over in silence."""

from collections.abc import Iterator, Sequence

from trainlint.lint import Finding, Fix, Label, SetValue, Severity, rule
from trainlint.render.kustomize.editing import drop
from trainlint.render.kustomize.errors import UnsupportedError
from trainlint.render.kustomize.objects import Object
from trainlint.render.kustomize.selecting import is_plain, selects
from trainlint.render.kustomize.trace import Miss
from trainlint.render.unit import Unit
from trainlint.source.field import Field
from trainlint.source.problems import InputError
from trainlint.source.spelling import nearest
from trainlint.source.wording import listing

_KEYS = ("namespace", "version", "group", "labelSelector", "annotationSelector", "name", "kind")


@rule(id="target-selects-nothing", severity=Severity.ERROR, summary="Patch or replacement applies to no resource")
def target_selects_nothing(unit: Unit) -> Iterator[Finding]:
    """A patch or a replacement whose target matches nothing is skipped, and the build passes.

    A patch runs before the prefix, suffix, namespace and labels of its own kustomization, so it must use the earlier
    ones. A name is a regular expression that must match the whole name.

    It is an error if the build shows what was meant, and a warning otherwise. A target that names only a kind may be
    a precaution, which gets a note. A Component is written for several builds, so there only a misspelt kind counts.

    Source: kubernetes-sigs/kustomize api/internal/builtins/PatchTransformer.go@kustomize/v5.8.1

    Example:
          # file: kustomization.yaml
          resources: [settings.yaml]
          namePrefix: prod-
          patches:
        -   - target: {kind: ConfigMap, name: prod-settings}
        +   - target: {kind: ConfigMap, name: settings}
              patch: |-
                - {op: replace, path: /data/epochs, value: "40"}
          # file: settings.yaml
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: settings}
          data: {epochs: "3"}
    """
    for miss in unit.output.trace.of(Miss) if unit.output.trace else ():
        if all(part.text is not None for _, part in miss.selector.entries() if part) and (
            found := _finding(miss, unit)
        ):
            yield found


def _finding(miss: Miss, unit: Unit) -> Finding | None:
    selector = miss.selector
    message = f"this target selects no resource, so kustomize skips the {miss.what} without a word"
    near = [(selector[key], found) for key in _KEYS if selector[key].value and (found := _but_for(miss, key))]
    for part, objects in near:
        if meant := _meant(part, objects, unit):
            if miss.is_shared and part.key != "kind":
                return None
            return Finding(
                message,
                Label(part, f"at this step the {part.key} is {meant}"),
                [Label(objects[0].document["kind"], "not selected")] if len(objects) == 1 else (),
                Fix(f"set {part.key} to {meant}", [SetValue(part, meant)]),
                Severity.WARNING if miss.is_shared else None,
            )
    if miss.is_shared:
        return None
    is_precaution = not any(selector[key].value for key in ("name", "labelSelector", "annotationSelector"))
    part, objects = near[0] if near else (selector["name"] or selector["kind"] or selector, [])
    values = _values(str(part.key), objects)[:5]
    hint = f"the build has {listing(values)}" if values else "matches nothing at this step"
    return Finding(message, Label(part, hint), severity=Severity.INFO if is_precaution else Severity.WARNING)


def _but_for(miss: Miss, key: str) -> list[Object]:
    """What the selector would select without one of its parts."""
    rest = Field(drop(miss.selector.value, key), miss.selector.parent, miss.selector.key)
    try:
        return [one for one in miss.objects if selects(rest, one)]
    except (InputError, UnsupportedError):
        return []


def _values(key: str, objects: Sequence[Object]) -> list[str]:
    parts = ({"name": one.id.name, "namespace": one.namespace, **one.id.gvk._asdict()}.get(key) for one in objects)
    return sorted({part for part in parts if part})


def _meant(part: Field, objects: list[Object], unit: Unit) -> str | None:
    values, written = _values(str(part.key), objects), part.value
    is_named = part.parent is not None and bool(part.parent["name"].value)
    if not is_plain(written) or written in values:
        return None
    if part.key == "kind":
        close = nearest(written, values) or ""
        is_slip = close.lower() in (written.lower(), written.lower().removesuffix("s")) or (
            abs(len(close) - len(written)) <= 1 and len(set(close.lower()) ^ set(written.lower())) <= 1
        )
        return close if close and is_slip else None
    if part.key != "name":
        return values[0] if len(values) == 1 and (is_named or part.key != "namespace") else None
    renamed = unit.output.trace.objects if unit.output.trace else ()
    later = {old for one in renamed if any(old.name == written for old in one.ids) for old in one.ids}
    if same := [one.id.name for one in objects if one.id in later]:
        return same[0]
    if len(values) == 1 and (written in values[0] or values[0] in written or nearest(written, values)):
        return values[0]
    return None

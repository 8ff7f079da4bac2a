"""A resource against the schema of its kind."""

from collections.abc import Iterator

from trainlint.kinds.resource import Resource
from trainlint.kinds.schemas import validate
from trainlint.kinds.schemas.kind import KindSchema
from trainlint.kinds.schemas.shapes import KEYS, is_quantity
from trainlint.kinds.schemas.sources import crd_schema, definitions_of
from trainlint.lint import Finding, Fix, Label, Move, Remove, Rename, SetValue, Severity
from trainlint.policies._validators.placeholders import looks_like_placeholder
from trainlint.policies.topics import SCHEMA
from trainlint.util.suggest import misspelt
from trainlint.validation import SchemaError, subject

from ._fixes import quantity_meant, respelling, retyping
from ._hints import fits, other_releases, right_place
from ._messages import fate_of_unknown, rejection

_SEEM_MISSING = ("no-containers", "missing-image", "mount-without-volume", "missing-pod-field", "invalid-built-in")
"""What is misspelt, misplaced or mistyped looks missing to these."""


def _errors(resource: Resource, kind: str) -> list[tuple[KindSchema, SchemaError]]:
    schema, errors = validate(resource)
    return [(schema, error) for error in errors if error.kind == kind] if schema and errors else []


@SCHEMA.rule(
    id="unknown-field",
    severity=Severity.ERROR,
    summary="Field that the kind does not have",
    silences=_SEEM_MISSING,
)
def unknown_field(resource: Resource) -> Iterator[Finding]:
    """The field is misspelt, is at the wrong level, or belongs to another release than the target.

    kubectl applies strictly, and the API server then rejects the resource. Under a lenient client it drops the field,
    and the job runs without it. An operator's CRD holds the pod fields of the Kubernetes release that it was built
    with, so an old operator lacks new ones. Katib's CRD takes any field, but its webhook drops those it does not know.
    The fixes are unsafe, because they bring a setting into force that was ignored.

    A CRD in the project that gives a map no fields may be a stub. It gets one warning, and its resources get none.

    Source: kubernetes/apiextensions-apiserver pkg/apiserver/schema/pruning; the CRDs of each release

    Example:
          # base: pytorch-job at spec.pytorchReplicaSpecs.Master
          replicas: 1
        - restartPolcy: Never
        + restartPolicy: Never
    """
    found = _errors(resource, "unknown")
    if found and (stub := _stub(resource, found)):
        yield stub
        return
    for schema, error in found:
        field = error.field
        assert field.parent is not None
        where = "" if field.parent is resource.field else f" in {subject(field.parent)}"
        if _is_leftover(error):
            continue
        if _may_be_retired(resource, error):
            message = f"{field.key} is unknown{where} ({schema.source}), but the cluster's older release may have it"
            yield Finding(message, Label(field, "unknown", on_key=True), severity=Severity.INFO)
            continue
        advice, fix = _advice(resource, schema, error)
        message = f"{resource.kind} has no field {field.key}{where} ({schema.source}): {fate_of_unknown(resource)}"
        yield Finding(f"{message}; {advice}" if advice else message, Label(field, "unknown", on_key=True), fix=fix)


def _stub(resource: Resource, found: list[tuple[KindSchema, SchemaError]]) -> Finding | None:
    """Reports a CRD of the project that gives a map no field at all."""
    for crd in definitions_of(resource)[:1]:
        for schema, error in found:
            holder = error.field.parent or error.field
            described = schema.at(holder.path[len(resource.field.path) :]) or {}
            if schema is crd_schema(crd, resource.version) and not described.get("properties"):
                return Finding(
                    f"this CRD describes no field in {holder.dotted}, so the cluster drops or rejects them all",
                    Label(crd.metadata["name"], "if the cluster has the full CRD, exclude this file"),
                    [Label(error.field, "one of them", on_key=True)],
                    severity=Severity.WARNING,
                )
    return None


def _advice(resource: Resource, schema: KindSchema, error: SchemaError) -> tuple[str, Fix | None]:
    field, meant = error.field, error.suggestion
    if not meant or meant.lower() != str(field.key).lower():
        release = other_releases(resource, field)
        # A pod has had `resources` of its own since 1.32, but a container's are nearly always meant.
        if (not release or field.key == "resources") and (place := right_place(resource, schema, field)) is not None:
            assert place.parent is not None
            home = f"under {place.parent.dotted}" if place.parent.dotted else "at the top level"
            return f"it belongs {home}", Fix(f"put it {home}", [Move(field, place)])
        if release:
            return release, None
    if meant:
        return f"did you mean {meant}?", Fix(f"rename it to {meant}", [Rename(field, meant)])
    if field.key in ("apiVersion", "kind") and field.parent is not None and field.parent.key == "template":
        return "a template has only metadata and spec", Fix("remove it", [Remove(field)], safe=True)
    return "", None


def _may_be_retired(resource: Resource, error: SchemaError) -> bool:
    """A release from before the known ones may have fields of its own. A typo, or a key in a pod, is none of them."""
    is_in_template = "template" in error.field.path or "metadata" in error.field.path
    if is_in_template or not resource.targets.predates_known(resource.component):
        return False
    return not (error.suggestion and misspelt(str(error.field.key), [error.suggestion]))


def _is_leftover(error: SchemaError) -> bool:
    return not error.field and not error.suggestion


@SCHEMA.rule(
    id="empty-unknown-field", severity=Severity.WARNING, summary="Field that the kind does not have, with no value"
)
def empty_unknown_field(resource: Resource) -> Iterator[Finding]:
    """`kubectl apply` drops a null before it sends a resource. `kubectl create` and server-side apply do not.

    The usual one is the `creationTimestamp: null` that tools leave in a pod template.

    Source: kubernetes/kubectl pkg/cmd/apply/apply.go; tried with kubectl and kube-apiserver 1.34

    Example:
          # base: tf-job at spec.tfReplicaSpecs.Worker.template
          metadata:
            labels: {team: ranking}
        -   creationTimestamp: null
    """
    for schema, error in _errors(resource, "unknown"):
        if _is_leftover(error):
            field = error.field
            yield Finding(
                f"{resource.kind} has no field {field.key} here ({schema.source}), so kubectl create and server-side "
                "apply reject it, even without a value",
                Label(field, "unknown", on_key=True),
                fix=Fix("remove it", [Remove(field)], safe=True),
            )


@SCHEMA.rule(id="wrong-type", severity=Severity.ERROR, summary="Value of the wrong type", silences=_SEEM_MISSING)
def wrong_type(resource: Resource) -> Iterator[Finding]:
    """The API server converts nothing: a number or a boolean is no string, and a quoted number is no number.

    Most often a variable's value, an argument or a label lacks its quotes. In a custom resource a quantity must be a
    whole number or a string, so `cpu: 0.5`, which a Pod takes, is rejected. A null counts as a field that is left out.
    A word that looks as if it is to be replaced, such as `NUM_WORKERS`, gets a warning.

    Source: kubernetes/apiextensions-apiserver pkg/apiserver/validation; the CRDs of each release

    Example:
          # base: pod at spec.containers[0]
          env:
            - name: NCCL_IB_DISABLE
        -     value: 1
        +     value: "1"
    """
    for schema, error in _errors(resource, "type"):
        message, fix = f"{error.message}, so {rejection(resource)}", retyping(error.field, error.constraints)
        value = error.field.value
        if release := other_releases(resource, error.field, lambda rule: fits(value, rule)):  # noqa: B023
            message += f"; {schema.source} lacks that form, {release}"
        yield Finding(message, Label(error.field), fix=fix, severity=_severity(error))


def _severity(error: SchemaError) -> Severity:
    is_repeat = KEYS in error.constraints
    return Severity.WARNING if looks_like_placeholder(error.field) and not is_repeat else Severity.ERROR


@SCHEMA.rule(
    id="missing-field",
    severity=Severity.ERROR,
    summary="Required field is missing",
    replaces=("missing-pod-field",),
    reports_absence=True,
)
def missing_field(resource: Resource) -> Iterator[Finding]:
    """The schema of the kind requires the field. A null is the same as leaving it out.

    The name of a JobSet's failure rule may be left out all the same: JobSet's webhook fills it in.

    Source: kubernetes/apiextensions-apiserver pkg/apiserver/validation; the CRDs of each release

    Example:
          apiVersion: v1
          kind: Pod
          metadata: {name: bert}
          spec:
            containers:
              - image: train:1.0
        +       name: main
    """
    found = _errors(resource, "missing")
    strays = {error.field.key for _, error in _errors(resource, "unknown")} if found else set()
    for _, error in found:
        field = error.field
        if field.key not in strays and not resource.gets_default(field):
            is_plain_mxjob = field.key == "jobMode" and not resource.spec["mxReplicaSpecs"]["Tuner"]
            fix = Fix("set jobMode to MXTrain", [SetValue(field, "MXTrain")], safe=True) if is_plain_mxjob else None
            yield Finding(f"{error.message}, so {rejection(resource)}", Label(field), fix=fix)


@SCHEMA.rule(
    id="invalid-value",
    severity=Severity.ERROR,
    summary="Value that the schema does not allow",
    replaces=("invalid-pod-value", "duplicate-pod-entry", "invalid-metadata"),
)
def invalid_value(resource: Resource) -> Iterator[Finding]:
    """The value is outside what the schema allows: its choices, bounds or form, a CEL rule, or a list's unique keys.

    A quantity has no `B`: write `32Gi` for 32 x 2^30 bytes, or `32G` for 32 x 10^9. Newer CRDs reject a variable, a
    port or a mount that is listed twice, even where a Pod would only get a warning.

    Source: kubernetes/apiextensions-apiserver pkg/apiserver/validation, pkg/apiserver/schema/listtype; the CRDs

    Example:
          # base: pod at spec.containers[0]
        - resources: {limits: {memory: 32GB}}
        + resources: {limits: {memory: 32Gi}}
    """
    for schema, error in _errors(resource, "value"):
        if resource.gets_default(error.field):
            continue
        value = error.field.value
        message = f"{error.message}, so {rejection(resource)}"
        if schema.is_crd and _overflows(error):
            message = f"{error.message}, so the controller cannot decode the {resource.kind}"
        elif schema.is_crd:
            message += f" ({schema.source})"
        if release := other_releases(resource, error.field, lambda rule: value in rule.get("enum", ())):  # noqa: B023
            yield Finding(f"{message}; {release}", Label(error.field))
        else:
            yield Finding(message, Label(error.field), fix=_better_value(error), severity=_severity(error))


def _overflows(error: SchemaError) -> bool:
    """Whether it is just too large for a 32-bit field, which the API server lets through in a custom resource."""
    number = error.field.integer or 0
    bound = error.constraints.get("maximum" if number > 0 else "minimum")
    return 2**31 <= abs(number) < 2**63 and bound in (2**31 - 1, -(2**31))


def _better_value(error: SchemaError) -> Fix | None:
    field = error.field
    if error.suggestion:
        return respelling(field, error.suggestion)
    if is_quantity(error.constraints) and (meant := quantity_meant(field.string or "")):
        return respelling(field, meant)
    item = field.parent if error.constraints.get(KEYS) else field
    if KEYS in error.constraints and item and item.parent and item.parent.value.index(item.value) != item.key:
        return Fix("remove the copy", [Remove(item)], safe=True)
    return None

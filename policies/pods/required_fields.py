"""What a pod must have, though no schema requires it."""

from collections.abc import Iterator

from trainlint.kinds.kubernetes.features import FILE_VARIABLES_DROPPED
from trainlint.kinds.pod import REQUIRED_AFFINITY, Image, Pod, Workload
from trainlint.kinds.quantity import parse_quantity
from trainlint.lint import Finding, Fix, Label, SetValue, Severity
from trainlint.policies._validators.checks import Check, Test, Violation, is_set, violations
from trainlint.policies.topics import PODS
from trainlint.source.field import Field
from trainlint.util.text import join_words
from trainlint.validation import subject

from ._layout import PROBES, affinity, containers, handlers, projections, selector
from ._messages import finding_in, outcome

_ACTIONS = ("exec", "httpGet", "tcpSocket")
HANDLERS = (*_ACTIONS, "grpc", "sleep")
VALUE_SOURCES = ("fieldRef", "resourceFieldRef", "configMapKeyRef", "secretKeyRef", "fileKeyRef")


def needs(*keys: str) -> Test:
    return lambda field: (
        Violation(field[key], f"{subject(field)} has no {key}")
        for key in keys
        if field.is_map and not is_set(field[key])
    )


def needs_any(*keys: str) -> Test:
    def test(field: Field) -> Iterator[Violation]:
        if field.is_map and not any(is_set(field[key]) for key in keys):
            yield Violation(field, f"{subject(field)} needs {join_words(keys, 'or')}")

    return test


def _operands(expression: Field) -> Iterator[Violation]:
    if expression["operator"].value in ("In", "NotIn", "Gt", "Lt") and not is_set(expression["values"]):
        yield Violation(expression["operator"], f"the operator {expression['operator'].value} needs values")


def _storage(claim: Field) -> Iterator[Violation]:
    storage = claim.at("resources", "requests", "storage")
    amount = parse_quantity(storage.value) if storage else 0
    if claim.is_map and amount is not None and amount <= 0:
        yield Violation(storage, "a claim needs resources.requests.storage above 0")


def _local_profile(profile: Field) -> Iterator[Violation]:
    name = profile["localhostProfile"]
    is_missing = not name or (name.value == "" and profile.key == "appArmorProfile")
    if profile["type"].value == "Localhost" and is_missing:
        yield Violation(profile["type"], "the type Localhost needs a localhostProfile")


def _name_servers(spec: Field) -> Iterator[Violation]:
    if spec["dnsPolicy"].value == "None" and not is_set(spec["dnsConfig"]["nameservers"]):
        yield Violation(spec["dnsPolicy"], "dnsPolicy None needs dnsConfig.nameservers")


def _only_a_file(source: Field) -> Iterator[Violation]:
    if source["fileKeyRef"] and len(source.value) == 1:
        yield Violation(source["fileKeyRef"], "fileKeyRef is an alpha feature", on_key=True, severity=Severity.WARNING)


_FILE_VARIABLES = containers({"env": {"valueFrom": _only_a_file}})
CLAIM: Check = (needs("accessModes"), _storage)
SELECTOR = selector(_operands)
_SECURITY: Check = {"seccompProfile": _local_profile, "appArmorProfile": _local_profile}
_NAMED = needs("name")
_ITEMS: Check = {"items": needs("key", "path")}
_HOOK = needs_any(*_ACTIONS, "sleep")
_CONTAINER: Check = (
    {
        "env": {"valueFrom": (needs_any(*VALUE_SOURCES), {"secretKeyRef": _NAMED, "configMapKeyRef": _NAMED})},
        "envFrom": (needs_any("configMapRef", "secretRef"), {"secretRef": _NAMED, "configMapRef": _NAMED}),
        "volumeMounts": needs("name", "mountPath"),
        "volumeDevices": needs("name", "devicePath"),
        "securityContext": _SECURITY,
        "lifecycle": {"postStart": _HOOK, "preStop": _HOOK},
        **dict.fromkeys(PROBES, needs_any(*_ACTIONS, "grpc")),
    },
    handlers({"exec": needs("command")}),
)
_DOWNWARD_FILE: Check = (
    needs("path"),
    needs_any("fieldRef", "resourceFieldRef"),
    {"resourceFieldRef": needs("containerName")},
)
_VOLUME: Check = (
    projections(secret=_ITEMS, configMap=(_NAMED, _ITEMS), downwardAPI={"items": _DOWNWARD_FILE}),
    {
        "secret": needs("secretName"),
        "projected": {"sources": {"secret": _NAMED, "serviceAccountToken": needs("path")}},
        "persistentVolumeClaim": needs("claimName"),
        "hostPath": needs("path"),
        "nfs": needs("server", "path"),
        "iscsi": needs("targetPortal", "iqn"),
        "fc": (needs_any("targetWWNs", "wwids"), lambda disk: needs("lun")(disk) if is_set(disk["targetWWNs"]) else ()),
        "csi": (needs("driver"), {"nodePublishSecretRef": _NAMED}),
        "ephemeral": (needs("volumeClaimTemplate"), {"volumeClaimTemplate": {"spec": CLAIM}}),
    },
)
_SPEC: Check = (
    _name_servers,
    {
        **containers(_CONTAINER),
        "volumes": _VOLUME,
        "securityContext": _SECURITY,
        "affinity": (
            affinity(
                node_term={"matchExpressions": _operands, "matchFields": _operands},
                pod_term={"labelSelector": SELECTOR, "namespaceSelector": SELECTOR},
            ),
            {"nodeAffinity": {REQUIRED_AFFINITY: needs("nodeSelectorTerms")}},
        ),
        "topologySpreadConstraints": (needs("topologyKey"), {"labelSelector": SELECTOR}),
        "hostAliases": needs("ip"),
        "dnsConfig": {"options": _NAMED},
        "resourceClaims": needs_any("resourceClaimName", "resourceClaimTemplateName", "source"),
    },
)


@PODS.rule(id="missing-pod-field", severity=Severity.ERROR, summary="Part of a pod is incomplete", reports_absence=True)
def missing_pod_field(pod: Pod) -> Iterator[Finding]:
    """The schema calls these fields optional, but no pod is made without them.

    A reference to a Secret or a ConfigMap needs its name, a probe its handler, the operator `In` its values, and
    `dnsPolicy: None` a name server.

    Source: kubernetes/kubernetes pkg/apis/core/validation/validation.go

    Example:
          # base: pod at spec.containers[0]
          env:
            - name: HF_TOKEN
        -     valueFrom: {secretKeyRef: {key: token}}
        +     valueFrom: {secretKeyRef: {name: hub, key: token}}
    """
    for violation in () if pod.owner.MAY_MERGE_DEFAULTS else violations(_SPEC, pod.spec):
        yield finding_in(pod, violation)
    if FILE_VARIABLES_DROPPED.holds(pod.owner.targets["kubernetes"]):
        for violation in violations(_FILE_VARIABLES, pod.spec):
            yield violation.finding(f"unless the feature gate EnvFiles is on, {outcome(pod)}")


@PODS.rule(id="no-containers", severity=Severity.ERROR, summary="Pod template has no container", reports_absence=True)
def no_containers(workload: Workload) -> Iterator[Finding]:
    """A pod needs at least one container. A CRD accepts an empty list, and a template that is left out.

    Source: kubernetes/kubernetes pkg/apis/core/validation/validation.go

    Example:
          # base: pod
          spec:
        -   containers: []
        +   containers: [{name: main, image: "train:1.0"}]
    """
    if workload.PARTIAL_PODS:
        return
    for pod in workload.pods:
        is_unwritten = not pod.spec and isinstance(pod.spec.nearest_written.value, dict | None)
        if is_unwritten or pod.spec["containers"].value == []:
            yield Finding(f"the pod template has no container, so {outcome(pod)}", Label(pod.spec["containers"]))


@PODS.rule(id="missing-image", severity=Severity.ERROR, summary="Container has no image", reports_absence=True)
def missing_image(image: Image) -> Iterator[Finding]:
    """A CRD accepts a container with no image, or with a space around it, and a pod does not.

    A merge patch on a custom resource often causes this: it replaces the whole list of containers. A training runtime
    may leave the image to the TrainJob.

    Source: kubernetes/kubernetes pkg/apis/core/validation/validation.go

    Example:
          apiVersion: v1
          kind: Pod
          metadata: {name: bert}
          spec:
            containers:
              - name: main
        +       image: train:1.0
    """
    field, container = image.field, image.container
    owner = container.pod.owner
    name = f"the container {container.name}" if container.name else "a container"
    if field.value == " " and (owner.annotations["image.openshift.io/triggers"] or owner.spec["triggers"]):
        return  # OpenShift fills it in
    if field.value in (None, "") and not (isinstance(owner, Workload) and owner.PARTIAL_PODS):
        yield Finding(f"{name} has no image, so {outcome(container.pod)}", Label(field))
    elif (text := field.string) and text != text.strip():
        fix = Fix("remove the space", [SetValue(field, text.strip())], safe=True) if text.strip() else None
        message = f"the image of {name} has a space or a line break around it, so no pod can be made from it"
        yield Finding(message, Label(field), fix=fix)

"""What Kubernetes asks of its own kinds beyond their schemas, for those that training repos hold."""

from collections.abc import Iterator

from trainlint.kinds.resource import Resource
from trainlint.lint import Finding, Fix, SetValue, Severity
from trainlint.lint.premises.units import has_built_in_kinds
from trainlint.policies._validators import formats
from trainlint.policies._validators.checks import Check, Violation, is_set, violations
from trainlint.policies._validators.formats import one_of, within
from trainlint.policies.pods import required_fields, values
from trainlint.policies.topics import SCHEMA
from trainlint.source.field import Field

from ._batch_jobs import JOB, SELECTOR, names_its_hosts, selects_its_pods
from ._messages import rejection


def _keeps_running(spec: Field) -> Iterator[Violation]:
    pod = spec["template"]["spec"]
    if (policy := pod["restartPolicy"]).value in ("Never", "OnFailure"):
        yield Violation(
            policy, "the restartPolicy must be Always", Fix("set it to Always", [SetValue(policy, "Always")])
        )
    if pod["activeDeadlineSeconds"]:
        yield Violation(pod["activeDeadlineSeconds"], "pods that keep running take no activeDeadlineSeconds")


def _ports(spec: Field) -> Iterator[Violation]:
    ports = list(spec["ports"])
    is_headless = "None" in (spec["clusterIP"].value, spec["clusterIPs"][0].value)
    if spec.is_map and not is_set(spec["ports"]) and not is_headless and spec["type"].text_or("") not in _PORTLESS:
        yield Violation(spec["ports"], "a Service that is not headless needs ports")
    if len(ports) <= 1:
        return
    for port in ports:
        if port.is_map and not is_set(port["name"]):
            yield Violation(port["name"], "each port of a Service with several needs a name")


def fields_of_type(spec: Field, kind: str | None) -> Iterator[Violation]:
    """Finds the fields of a Service that its type does not have."""
    for key, kinds in _TYPED_FIELDS.items() if kind else ():
        if spec[key].value not in (None, "", [], 0) and kind not in kinds and not spec["externalIPs"].value:
            yield Violation(spec[key], f"{key} needs the type {' or '.join(kinds)}", on_key=True)


def _has_a_schema(version: Field) -> Iterator[Violation]:
    schema = version["schema"]
    if version.is_map and not schema.string and not schema["openAPIV3Schema"]:
        yield Violation(schema["openAPIV3Schema"], "each version of a v1 CustomResourceDefinition needs a schema")


_TYPED_FIELDS = {
    **dict.fromkeys(("loadBalancerClass", "loadBalancerSourceRanges", "healthCheckNodePort"), ("LoadBalancer",)),
    "allocateLoadBalancerNodePorts": ("LoadBalancer",),
    "externalTrafficPolicy": ("LoadBalancer", "NodePort"),
}
_PORTLESS = (None, "ExternalName")
_CONTROLLER: Check = (
    _keeps_running,
    selects_its_pods,
    {"replicas": within(0), "selector": SELECTOR},
)
_SCHEDULE = formats.matching(r"\s*(@\w+.*|(\S*TZ=\S+\s+)?(\S+\s+){4}\S+)\s*", "have five fields, such as 0 3 * * *")
_DATA_KEYS = formats.keys(formats.is_data_key, formats.DATA_KEY)
_DATA: Check = dict.fromkeys(("data", "binaryData", "stringData"), _DATA_KEYS)
_WEBHOOK: Check = {
    "failurePolicy": one_of("Ignore", "Fail"),
    "matchPolicy": one_of("Exact", "Equivalent"),
    "sideEffects": one_of("None", "NoneOnDryRun"),
    "timeoutSeconds": within(1, 30),
    "name": formats.matching(r"[^.]+(\.[^.]+){2,}", "have at least three parts, such as jobs.example.com"),
}
SERVICE_TYPE = one_of("", "ClusterIP", "NodePort", "LoadBalancer", "ExternalName")
SERVICE_PORTS: Check = {
    "name": formats.optional(formats.dns_label),
    "port": formats.port_number,
    "targetPort": (within(0, 65535), formats.optional(formats.port_name)),
    "protocol": one_of("", "TCP", "UDP", "SCTP"),
}
_CHECKS: dict[tuple[str, str], Check] = {
    ("batch/v1", "Job"): (names_its_hosts, {"spec": JOB}),
    ("batch/v1", "CronJob"): {
        "spec": {
            "jobTemplate": {"spec": JOB},
            "schedule": _SCHEDULE,
            "concurrencyPolicy": one_of("", "Allow", "Forbid", "Replace"),
        }
    },
    **{("apps/v1", kind): {"spec": _CONTROLLER} for kind in ("Deployment", "StatefulSet", "DaemonSet", "ReplicaSet")},
    ("v1", "PersistentVolumeClaim"): {"spec": (values.CLAIM, required_fields.CLAIM)},
    **{
        ("admissionregistration.k8s.io/v1", f"{kind}WebhookConfiguration"): {"webhooks": _WEBHOOK}
        for kind in ("Mutating", "Validating")
    },
    ("apiextensions.k8s.io/v1", "CustomResourceDefinition"): {"spec": {"versions": _has_a_schema}},
    ("v1", "ConfigMap"): _DATA,
    ("v1", "Secret"): _DATA,
    ("v1", "Service"): {
        "spec": (
            _ports,
            lambda spec: fields_of_type(spec, spec["type"].text_or("ClusterIP")),
            {
                "type": SERVICE_TYPE,
                "selector": formats.LABELS,
                "ports": SERVICE_PORTS,
            },
        )
    },
}


def violations_in(api_version: str, resource: Resource) -> Iterator[Violation]:
    return violations(_CHECKS.get((api_version, resource.kind), ()), resource.field)


@SCHEMA.rule(
    id="invalid-built-in",
    severity=Severity.ERROR,
    summary="Job, Service or claim that Kubernetes rejects",
    when=has_built_in_kinds,
    reports_absence=True,
)
def invalid_built_in(resource: Resource) -> Iterator[Finding]:
    """The API server checks more of its own kinds than their schemas say.

    A Job's pods must be able to end, so the default `restartPolicy` of Always is rejected. A controller's selector must
    match its template, a claim needs a size and an access mode, and each of a Service's several ports needs a name.
    Each version of a CustomResourceDefinition needs a schema.

    Source: kubernetes/kubernetes pkg/apis/batch/validation, pkg/apis/apps/validation, pkg/apis/core/validation

    Example:
          apiVersion: batch/v1
          kind: Job
          metadata: {name: prepare}
          spec:
            template:
              spec:
        +       restartPolicy: Never
                containers: [{name: main, image: "prepare:1.0"}]
    """
    if (resource.api_version, resource.kind) in _CHECKS:
        for violation in violations_in(resource.api_version, resource):
            yield violation.finding(rejection(resource))

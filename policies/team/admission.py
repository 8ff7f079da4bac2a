"""The project's own ValidatingAdmissionPolicies, applied to its resources."""

from collections.abc import Iterator
from functools import lru_cache

from trainlint.kinds.admission_policy import AdmissionPolicy, MutatingPolicy, PolicyBinding, can_evaluate
from trainlint.kinds.pod import Workload
from trainlint.kinds.resource import Resource
from trainlint.lint import Finding, Label, Severity, rule
from trainlint.render.output import Unchecked
from trainlint.render.unit import Unit

_EFFECTS = {
    "Deny": (Severity.ERROR, "denies"),
    "Warn": (Severity.WARNING, "warns about"),
    "Audit": (Severity.INFO, "writes to the audit log about"),
}
_NO_EXTRA = "its policies are evaluated only with the extra `cel`: pip install 'trainlint[cel]'"


@rule(id="admission-denied", severity=Severity.ERROR, summary="Resource fails a ValidatingAdmissionPolicy")
def admission_denied(resource: Resource, unit: Unit) -> Iterator[Finding | Unchecked]:
    """Each ValidatingAdmissionPolicy that the project holds and binds is evaluated for the creation of each resource.

    The binding's `Deny` gives an error, `Warn` a warning and `Audit` an info. A policy for pods is also applied to the
    pods that a job will make, as far as its template decides the verdict. This needs the extra `cel`.

    Source: kubernetes/apiserver pkg/admission/plugin/policy/validating/validator.go@v0.34.1

    Example:
          apiVersion: admissionregistration.k8s.io/v1
          kind: ValidatingAdmissionPolicy
          metadata: {name: few-retries}
          spec:
            matchConstraints:
              resourceRules: [{apiGroups: [batch], apiVersions: [v1], operations: [CREATE], resources: [jobs]}]
            validations: [{expression: object.spec.backoffLimit <= 3, message: retry at most 3 times}]
          ---
          apiVersion: admissionregistration.k8s.io/v1
          kind: ValidatingAdmissionPolicyBinding
          metadata: {name: few-retries}
          spec: {policyName: few-retries, validationActions: [Deny]}
          ---
          apiVersion: batch/v1
          kind: Job
          metadata: {name: train}
          spec:
        -   backoffLimit: 10
        +   backoffLimit: 3
            template: {spec: {restartPolicy: Never, containers: [{name: main, image: "train:1.0"}]}}
    """
    bound = _bound_policies(unit)
    if not bound or resource.owner or isinstance(resource, AdmissionPolicy | PolicyBinding | MutatingPolicy):
        return
    if not can_evaluate():
        yield from (without_extra(policy) for policy, _ in bound)
        return
    by_place: dict[object, list[Finding]] = {}
    for found in _verdicts(resource, unit, bound):
        if isinstance(found, Unchecked):
            yield found
        else:
            by_place.setdefault(getattr(found.at.place, "path", None), []).append(found)
    yield from map(_as_one, by_place.values())


def without_extra(policy: AdmissionPolicy) -> Unchecked:
    return Unchecked(policy.field.origin.source.name, _NO_EXTRA)


@lru_cache(maxsize=1)
def _bound_policies(unit: Unit) -> list[tuple[AdmissionPolicy, PolicyBinding]]:
    names = dict.fromkeys(binding.name for binding in unit.all(PolicyBinding) if binding.name)
    return [
        (policy, binding)
        for name in names
        for binding in unit.find(PolicyBinding, name)
        for policy in unit.find(AdmissionPolicy, binding.policy_name.text or "")
        if _EFFECTS.keys() & binding.actions
    ]


def _verdicts(
    resource: Resource, unit: Unit, bound: list[tuple[AdmissionPolicy, PolicyBinding]]
) -> Iterator[Finding | Unchecked]:
    from trainlint.kinds.admission_policy.requests import PodRequest, Request
    from trainlint.kinds.admission_policy.verdicts import Failure, verdict_on

    own = Request(resource, _tool_labels(unit))
    templates = resource.pods if isinstance(resource, Workload) and not resource.PARTIAL_PODS else []
    pods = [PodRequest(pod) for pod in templates if pod.spec.is_map and pod.field is not resource.field]
    for policy, binding in bound:
        severity, verb = next(effect for action, effect in _EFFECTS.items() if action in binding.actions)
        for request in pods if own.matches(policy.spec["matchConstraints"]) is False else [own]:
            for found in verdict_on(request, policy, binding):
                if isinstance(found, Failure):
                    subject = f"this {resource.kind}" if request is own else f"the pods of this {resource.kind}"
                    yield Finding(
                        f"the policy {policy.name} {verb} {subject}: {found.message}",
                        Label(request.place if found.place is None else found.place),
                        [Label(found.expression, "this must hold")],
                        severity=severity,
                    )
                elif request is own:
                    what = " ".join(filter(None, (resource.kind, resource.name)))
                    reason = f"what the policy {policy.name} says to {what} rests on {found.what}"
                    yield Unchecked(resource.field.origin.source.name, reason)


def _tool_labels(unit: Unit) -> tuple[str, ...]:
    added = {"app.kubernetes.io/instance": unit.application, "app.kubernetes.io/managed-by": unit.form == "chart"}
    return tuple(label for label, is_added in added.items() if is_added)


def _as_one(findings: list[Finding]) -> Finding:
    """A field has one finding of a rule, however many validations it fails."""
    findings = sorted(findings, key=lambda finding: -(finding.severity or 0))
    related = {str(label): label for finding in findings for label in finding.related}
    message = "; ".join(dict.fromkeys(finding.message for finding in findings))
    return findings[0]._replace(message=message, related=list(related.values()))

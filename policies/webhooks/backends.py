"""The way from a webhook's Service to its pods."""

from collections.abc import Iterator, Mapping

from trainlint.kinds.kubernetes import Controller, Service
from trainlint.kinds.pod import Pod
from trainlint.kinds.webhooks import WebhookEndpoint
from trainlint.kinds.webhooks.backends import may_select, selector_of
from trainlint.lint import Finding, Label, Severity
from trainlint.policies._fixes import set_to
from trainlint.policies.topics import WEBHOOKS
from trainlint.project.unit import unit_of
from trainlint.source.files import folder_of

from ._kustomize import deletions
from ._lookups import pods_behind, services_of, share_a_namespace
from ._messages import deleted_backend, severity_of


@WEBHOOKS.rule(id="webhook-without-pods", severity=Severity.ERROR, summary="No pod stands behind a webhook's Service")
def webhook_without_pods(webhook: WebhookEndpoint) -> Iterator[Finding]:
    """A webhook stays in force when its server is gone, so the API server rejects every request that it matches.

    The server is gone when an overlay deletes its workload or scales it to zero, and out of reach when the Service's
    selector misses its labels. To switch a webhook off, delete its configuration. If the project holds no workload
    that the selector could have meant, the pods may come from elsewhere, and this is a warning.

    Source: volcano-sh/volcano issue 2079

    Example:
          # base: webhook
          ---
          # base: webhook-service
          ---
          # base: webhook-server
          spec:
        -   replicas: 0
        +   replicas: 2
    """
    services = services_of(webhook) if webhook is webhook.peers[0] else []
    if not services or not all(map(selector_of, services)):
        return
    pods = [pod for service in services for pod in pods_behind(service)]
    if not pods:
        is_elected = "leader" in (selector_of(services[0]) or {}).values()  # the pod that wins labels itself
        yield from () if is_elected else [_selects_nothing(webhook, services[0])]
    elif all(pod.owner.spec["replicas"].integer == 0 for pod in pods):
        yield Finding(
            f"{pods[0].owner.name} has 0 replicas, but {webhook.holder.name} still calls it, so {webhook.effect}",
            Label(pods[0].owner.spec["replicas"], "run it, or delete its webhooks too"),
            [Label(webhook.service["name"], "the webhook")],
            severity=severity_of(webhook),
        )


def _selects_nothing(webhook: WebhookEndpoint, service: Service) -> Finding:
    selector, unit = selector_of(service) or {}, unit_of(service)
    for deleted in deletions(unit, "Deployment", "StatefulSet", "DaemonSet"):
        if may_select(selector, Pod(deleted.target.document["spec"]["template"], service).labels):
            return deleted_backend(webhook, deleted, str(deleted.target.id))
    if (pod := _nearest_pod(service, selector)) is None:
        return Finding(
            f"the Service {webhook.address} selects no pod of the project; unless one runs anyway, {webhook.effect}",
            Label(service.spec["selector"], "selects nothing here"),
            [Label(webhook.service["name"], "the webhook")],
            severity=severity_of(webhook, is_sure=False),
        )
    key = next(key for key, value in selector.items() if not may_select({key: value}, pod.labels))
    # A kind such as Argo's Rollout makes pods that are not seen here.
    has_other_pods = any(other.KIND is None and other.spec["template"] for other in unit.resources)
    return Finding.between(
        f"the Service {webhook.address} selects {key}={selector[key]}, which the pods of {pod.owner.name} lack, "
        f"so {webhook.effect}",
        Label(service.spec["selector"][key], "selects no pod"),
        Label(pod.metadata["labels"][key], "the pods' labels"),
        severity=severity_of(webhook, not has_other_pods),
    )


def _nearest_pod(service: Service, selector: Mapping[str, str]) -> Pod | None:
    """Returns the pod that comes nearest to a Service's selector, from its unit or a file in its folder."""
    folder = folder_of(unit_of(service).name) if unit_of(service).form == "file" else None
    pods = [
        workload.pods[0]
        for workload in service.cluster.all(Controller)
        if share_a_namespace(workload.namespace, service.namespace)
        and (workload.cluster is service.cluster or folder_of(workload.field.span.file) == folder)
        and (selector.keys() & workload.pods[0].labels or workload.name == service.name)
        and not may_select(selector, workload.pods[0].labels)
    ]
    return max(pods, key=lambda pod: len(selector.items() & pod.labels.items()), default=None)


@WEBHOOKS.rule(id="webhook-port-name-unknown", severity=Severity.ERROR, summary="Service's port name is on no pod")
def webhook_port_name_unknown(webhook: WebhookEndpoint) -> Iterator[Finding]:
    """A `targetPort` that is a name needs a container port of that name, or the Service has no endpoint for it.

    A number needs no `containerPort`.

    Source: kubernetes/kubernetes pkg/api/v1/pod/util.go@v1.34 (FindPort)

    Example:
          # base: webhook
          ---
          # base: webhook-service
          spec: {selector: {app: defaults}, ports: [{port: 443, targetPort: webhook}]}
          ---
          # base: webhook-server at spec.template.spec.containers[0]
        - ports: [{name: https, containerPort: 9443}]
        + ports: [{name: webhook, containerPort: 9443}]
    """
    if webhook is not webhook.peers[0]:
        return
    for service in services_of(webhook):
        targets = (entry["targetPort"] for entry in service.spec["ports"] if entry["port"].value == webhook.port)
        target = next(targets, None)
        pods = pods_behind(service) if target and target.text and not target.text.isdigit() else []
        if target is None or not pods:
            continue
        ports = [port for pod in pods for container in pod.all_containers for port in container.field["ports"]]
        if all(port["name"].text_or("") not in (target.text, None) for port in ports):
            only = ports[0]["name"].text or ports[0]["containerPort"].integer if len(ports) == 1 else None
            yield Finding.between(
                f"no container of {pods[0].owner.name} has a port named {target.text}, so the Service "
                f"{webhook.address} leads nowhere and {webhook.effect}",
                Label(target, "no such port"),
                *(Label(port["name"], "a port of the pods") for port in ports),
                fix=set_to(target, only) if only else None,
                severity=severity_of(webhook),
            )

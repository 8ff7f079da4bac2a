"""The further networks that a pod asks Multus for, against their definitions in the project."""

import json
from collections.abc import Iterator

from trainlint.kinds.job import Role
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.pods import may_use_fabric
from trainlint.policies._neighbours import neighbours_of_kind
from trainlint.policies.topics import FABRIC
from trainlint.project.lookup import may_be_in
from trainlint.source.field import Field
from trainlint.util.suggest import misspelt

from ._ranks import NETWORKS

_DEVICE = "k8s.v1.cni.cncf.io/resourceName"


@FABRIC.rule(
    id="unusable-network-attachment",
    severity=Severity.WARNING,
    summary="Pod cannot get its second network",
    when=may_use_fabric,
)
def unusable_network_attachment(role: Role) -> Iterator[Finding]:
    """Multus looks for a network in the pod's own namespace, unless it is written as `namespace/name`. If the network
    names a device, the pod must ask for one for each attachment. Otherwise it stays in ContainerCreating and holds its
    GPUs. Only the definitions beside the job count. OpenShift adds its own devices to a pod by itself.

    Source: k8snetworkplumbingwg/multus-cni pkg/k8sclient/k8sclient.go, getKubernetesDelegate

    Example:
          apiVersion: k8s.cni.cncf.io/v1
          kind: NetworkAttachmentDefinition
          metadata: {name: roce, annotations: {k8s.v1.cni.cncf.io/resourceName: nvidia.com/hostdev}}
          ---
          # base: batch-job at spec.template
          metadata: {annotations: {k8s.v1.cni.cncf.io/networks: roce}}
        - spec: {containers: [{resources: {limits: {nvidia.com/gpu: 1}}}]}
        + spec: {containers: [{resources: {limits: {nvidia.com/gpu: 1, nvidia.com/hostdev: 1}}}]}
    """
    job, annotation = role.job, role.pod.metadata["annotations"][NETWORKS]
    defined = neighbours_of_kind(job, "NetworkAttachmentDefinition") if annotation.text and role.count != 0 else []
    devices: list[Field] = []
    for namespace, name in _attachments(annotation.value) if defined else ():
        namespace = namespace or job.namespace
        named = [network for network in defined if network.name == name]
        found = next((network for network in named if may_be_in(network, namespace)), None)
        if found:
            devices.append(found.annotations[_DEVICE])
        elif named:
            message = f"the network {name} is in {named[0].namespace}, so Multus does not find it in {namespace}"
            yield Finding(message, Label(annotation, f"write {named[0].namespace}/{name}"))
            return
        elif meant := misspelt(name, [network.name for network in defined if network.name]):
            yield Finding(f"the network is called {meant}, not {name}, so the pods never start", Label(annotation))
            return
    if role.main_container and job.is_fully_known and (finding := _lacking_device(role, devices)):
        yield finding._replace(related=[*finding.related, Label(annotation)])


def _lacking_device(role: Role, devices: list[Field]) -> Finding | None:
    names = [device.text for device in devices]
    for device in devices if not role.pod.claims else ():
        name = device.text
        if not name or name.startswith("openshift.io/") or "rdma" in name:  # a shared RDMA device serves any number
            continue
        fields = role.pod.request_fields(name)
        is_known = all(str(field.value).isdecimal() for field in fields)
        if is_known and (asked := role.pod.requests.get(name, 0)) < (needed := names.count(name)):
            at = fields[0] if fields else role.pod.containers[0].field["resources"]["limits"][name]
            message = f"the pod's networks need {needed} of {name} and it asks for {asked}, so it never starts"
            return Finding(message, Label(at, f"ask for {needed}"), [Label(device)])
    return None


def _attachments(text: str) -> list[tuple[str | None, str]]:
    """Returns the namespace and name of each. They are written as `namespace/name@interface`, or as JSON."""
    if not text.lstrip().startswith("["):
        parts = (item.partition("@")[0].strip().rpartition("/") for item in text.split(","))
        return [(namespace or None, name) for namespace, _, name in parts]
    try:
        entries = Field(json.loads(text))
    except (ValueError, RecursionError):
        return []
    return [(entry["namespace"].text, entry["name"].text or "") for entry in entries]

"""What `gen` writes differently from a manifest, leaving out mere differences of form."""

from copy import deepcopy

from trainlint.kinds.changes import Line, in_short
from trainlint.kinds.quantity import format_amount, parse_quantity
from trainlint.source.differences import compare
from trainlint.source.field import Field

from ..pod import ISTIO_OPT_OUT
from ..spec.values import Values
from . import trainer


def differences(manifest: Values, built: Values) -> list[Line]:
    return in_short(compare(_canonical(manifest), _canonical(built)))


def _canonical(manifest: Values) -> Field:
    manifest = deepcopy(manifest)
    manifest["metadata"].pop("name", None)
    top, spec = Field(manifest), manifest["spec"]
    if manifest["kind"] == "TrainJob":
        has_only_nodes = trainer.has_only_node_patches(spec)
        spec["template"] = trainer.node_template(spec, with_patches=has_only_nodes)
        spec["trainer"] = {
            key: one.value for key, one in top["spec"]["trainer"].entries() if key not in trainer.CONTAINER
        }
        for key in trainer.PATCH_LISTS if has_only_nodes else ():
            spec.pop(key, None)
        if top["spec"]["runtimeRef"].is_map:
            spec["runtimeRef"] = {"kind": "ClusterTrainingRuntime", "apiGroup": "trainer.kubeflow.org"} | spec[
                "runtimeRef"
            ]
    _sort_by_name(top["spec"]["tasks"])
    roles = [
        role for key, holder in top["spec"].entries() if key.endswith("ReplicaSpecs") for _, role in holder.entries()
    ]
    for holder in (top["spec"], *top["spec"]["tasks"], *roles):
        _tidy_pod(holder["template"])
    return top


def _tidy_pod(template: Field) -> None:
    """A volume is shown where it is mounted, as its name does not matter."""
    pod, metadata = template["spec"], template["metadata"]
    for key in (key for key in ISTIO_OPT_OUT if metadata["annotations"][key].value == ISTIO_OPT_OUT[key]):
        metadata.value["labels"] = {key: metadata["annotations"].value.pop(key)} | (metadata["labels"].value or {})
    volumes = {volume["name"].string: volume.value for volume in pod["volumes"] if volume["name"].string}
    containers = [container for container in (*pod["containers"], *pod["initContainers"]) if container.is_map]
    mounts = [mount for container in containers for mount in container["volumeMounts"] if mount["name"].string]
    mounted = {mount["name"].value for mount in mounts}
    for mount in mounts:
        mount.value.update(volumes.get(mount["name"].value, {}))
        del mount.value["name"]
    if volumes:
        pod.value["volumes"] = [volume for name, volume in volumes.items() if name not in mounted]
    for container in containers:
        _tidy_container(container)
    _sort_by_name(pod["containers"])


def _tidy_container(container: Field) -> None:
    if container["command"].is_list and container["args"].is_list:
        container.value["command"] = container["command"].value + container.value.pop("args")
    for entry in container["env"]:
        if entry["value"].value == "":
            del entry.value["value"]
    _sort_by_name(container["env"])
    _sort_by_name(container["volumeMounts"])
    resources = container["resources"]
    if resources.is_map:
        limits = _amounts(resources["limits"])
        resources.value.update(limits=limits, requests=limits | _amounts(resources["requests"]))


def _amounts(written: Field) -> Values:
    parsed = {name: parse_quantity(field.value) for name, field in written.entries()}
    return {name: written[name].value if one is None else format_amount(name, one) for name, one in parsed.items()}


def _sort_by_name(items: Field) -> None:
    if items.is_list:
        items.value.sort(key=lambda item: (Field(item)["mountPath"] or Field(item)["name"]).string or "")

"""Premises on pod templates."""

import re

from trainlint.kinds.devices import GPU_RESOURCES
from trainlint.util.cache import cached_on_owner

from .contents import Contents
from .jobs import has_entrypoint

_FABRIC_WORD = re.compile(r"(?:n[cl]{2,4}|glo+|fi)[_-]")
_DEVICE_WORD = re.compile(
    r'cpu(?!":)|cuda|cu1|rocm|nvidia[_/]|tensorflow/|jax|device|accelerat|nccl|mig-|gpu.shared|multi.gpu|configmap'
    r"|privileged|instance-type"
)


def has_several_containers(contents: Contents) -> bool:
    return any(len(pod.containers) > 1 for job in contents.jobs for pod in job.pods)


def may_need_a_scheduler(contents: Contents) -> bool:
    return contents.mentions("volcano.sh/", "kai.scheduler/")


def may_use_kai(contents: Contents) -> bool:
    return contents.mentions("kai-scheduler")


def has_generated_name(contents: Contents) -> bool:
    return contents.mentions("generatename")


def patches_resources(contents: Contents) -> bool:
    """A patch has replaced a container's whole `resources` or `limits`."""
    fields = (container.field["resources"] for container in contents.containers)
    return any(
        origin and origin.replaced for field in fields for origin in (field.own_origin, field["limits"].own_origin)
    )


def forbids_root(contents: Contents) -> bool:
    return contents.mentions("runasnonroot")


def names_a_ray_head(contents: Contents) -> bool:
    return contents.mentions("-head-svc", ":8265", ":10001")


def may_use_pod_groups(contents: Contents) -> bool:
    return contents.mentions("group-name", "pod-group")


def may_use_tpus(contents: Contents) -> bool:
    return contents.mentions("tpu")


def selects_nodes(contents: Contents) -> bool:
    return contents.mentions("nodeselector", "affinity", "toleration", "schedulername", "runtimeclass")


def shows_nodes(contents: Contents) -> bool:
    """A pod, or a flavor of its queue, may say what its nodes are."""
    return selects_nodes(contents) or (contents.mentions("queue-name") and contents.may_hold("ResourceFlavor"))


@cached_on_owner
def has_volumes(contents: Contents) -> bool:
    """A pod has a volume other than memory."""
    volumes = (volume for pod in contents.pods for volume in pod.spec["volumes"])
    return any(not volume["emptyDir"]["medium"].value for volume in volumes)


def names_the_hostname(contents: Contents) -> bool:
    """A selector, an affinity or a topology may keep pods on one node."""
    return contents.mentions("kubernetes.io/hostname", "nodename")


def has_init_containers(contents: Contents) -> bool:
    return any(container.is_init for container in contents.containers)


def may_use_base_image(contents: Contents) -> bool:
    """An image may be a public one of a system, or of a framework that gets no command or must have sshd."""
    has_args_only = any(box.argv and not box.field["command"] for box in contents.containers)
    may_run_sshd = contents.mentions("ssh") or any(job.STARTS_SSHD for job in contents.jobs)
    return has_args_only or may_run_sshd or contents.mentions("busybox", "alpine", "ubuntu", "debian", "nvidia/cuda")


def names_a_torch_release(contents: Contents) -> bool:
    """An image may have PyTorch 1, or a pod with any PyTorch selects its nodes."""
    images = contents.images
    return "torch" in images and (shows_nodes(contents) or any(f"{mark}1." in images for mark in ":h-_"))


def has_references(contents: Contents) -> bool:
    """A pod may name a ConfigMap, a Secret, an account, a PriorityClass, or a claim of storage or devices."""
    is_named = contents.mentions("configmap", "secret", "claim", "serviceaccount", "priorityclass")
    return is_named or any(job.spec["volumes"] or job.priority_class for job in contents.jobs)


@cached_on_owner
def may_use_fabric(contents: Contents) -> bool:
    """A pod may have a network adapter, or settings of NCCL, Gloo or libfabric."""
    if contents.mentions("configmap", "hostpath", "ipc_lock", "privileged", "claim", "networks", "capabilities"):
        return True
    has_devices = any("/" in name and name not in GPU_RESOURCES for box in contents.containers for name in box.requests)
    is_sent = any(job.variables_sent for job in contents.jobs)
    return has_devices or is_sent or _FABRIC_WORD.search(contents.text) is not None


def names_devices(contents: Contents) -> bool:
    """An image, a variable or a command may pick a kind of device, or the wrong container may have one."""
    if _DEVICE_WORD.search(contents.text) or has_entrypoint(contents) or has_several_containers(contents):
        return True
    return any(box.is_init and box.gpu_limits for box in contents.containers)


def has_probes_or_hooks(contents: Contents) -> bool:
    return contents.mentions("probe", "prestop")


def has_unfilled_count(contents: Contents) -> bool:
    """A count of pods or of devices is text, as a placeholder is."""
    resources = (container.field["resources"] for container in contents.containers)
    amounts = (entry for field in resources for part in ("requests", "limits") for entry in field[part].entries())
    if any("/" in name and amount.string and not amount.string.isdecimal() for name, amount in amounts):
        return True
    return any(role.count is None for job in contents.jobs for role in job.roles)

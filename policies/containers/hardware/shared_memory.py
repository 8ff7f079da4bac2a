"""`/dev/shm`, through which ranks and data loaders pass their tensors."""

import re
from collections.abc import Iterator

from trainlint.kinds.job import Job
from trainlint.kinds.kubernetes import Controller
from trainlint.kinds.pod import SHARED_MEMORY, Container, Pod, Workload
from trainlint.kinds.quantity import format_quantity, parse_quantity
from trainlint.launch.idling import is_idle
from trainlint.launch.mounts import config_map_data
from trainlint.lint import Append, Finding, Fix, Label, Severity
from trainlint.policies._fixes import set_to
from trainlint.policies.topics import CONTAINERS
from trainlint.source.field import Field
from trainlint.util.text import pluralize

_LOADER_WORKERS = r"(?:--(?:data(?:loader)?[-_])?|\bdata(?:loader)?\.)num[-_]workers[= ]+([1-9][0-9]{0,3})\b"
_IN_A_FILE = (
    r"(?m)^[^#\n]*(?:dataloader_num_workers[:= ]+|--num[-_]workers[= ]+|DataLoader\(.*num_workers=)([1-9][0-9]?)\b"
)
_DEFAULT_SIZE = 64 * 2**20


@CONTAINERS.rule(id="missing-shm", severity=Severity.WARNING, summary="Training has only the default /dev/shm")
def missing_shm(workload: Workload) -> Iterator[Finding]:
    """A container has 64 MiB of `/dev/shm`. NCCL uses it between the GPUs of a pod, and PyTorch's loader workers pass
    batches through it. When it fills, training dies with a bus error.

    An `emptyDir` in memory, a host path or `hostIPC` lifts the limit. What the volume holds counts as the container's
    memory. Pods that only sleep or probe their GPUs, as with `nvidia-smi`, are not reported. It is only advice with
    two GPUs and no loader workers, or up to two workers and no GPU: many public examples of that size do without.
    The same goes for Gaudi, which does not use NCCL.

    Source: https://github.com/pytorch/pytorch/issues/16979, https://github.com/pytorch/pytorch/issues/5040

    Example:
          # base: pod
          metadata: {name: train}
          spec:
            containers:
              - name: main
                resources: {limits: {nvidia.com/gpu: 8}}
        +       volumeMounts: [{name: shm, mountPath: /dev/shm}]
        +   volumes: [{name: shm, emptyDir: {medium: Memory}}]
    """
    if isinstance(workload, Controller) and not workload.is_training:  # what runs forever does not train
        return
    needy = [
        (container, need)
        for pod in workload.pods
        for container in pod.containers
        if not _has_room(container) and (need := _need(container))
    ]
    if not needy or not workload.is_fully_known or any(_is_shm(volume) for volume in workload.spec["volumes"]):
        return
    # A launcher in another pod may start ranks in an idle one. A sidecar does not.
    deciding = [each for pod in workload.pods for each in pod.containers] if workload.pods[1:] else dict(needy)
    if all(map(is_idle, deciding)):
        return
    (first, (reason, cause)), others = needy[0], needy[1:]
    appends = {edit.field.path: edit for container, _ in needy for edit in _mounting(container)}  # one volume a pod
    edits = sorted(appends.values(), key=lambda edit: edit.field.key == "volumes")
    is_small = all(_may_do_without(container) for container, _ in needy)
    outcome = "may die" if is_small else "is likely to die"
    finding = Finding.between(
        f"{reason} share the default 64 MiB of {SHARED_MEMORY}, so training {outcome} with a bus error",
        Label(first.field, f"mount an emptyDir with `medium: Memory` at {SHARED_MEMORY}"),
        Label(cause, reason),
        fix=Fix(f"mount memory at {SHARED_MEMORY}", edits)
        if all(_is_written(container) for container, _ in needy)
        else None,
        severity=Severity.INFO if is_small else None,
    )
    yield finding._replace(related=[*finding.related, *(Label(container.field, "here too") for container, _ in others)])


def _need(container: Container) -> tuple[str, Field] | None:
    if (container.gpus or 0) >= 2:
        return f"{container.gpus} GPUs", container.gpu_fields[0]
    if workers := _loader_workers(container) or _mounted_loader_workers(container):
        return f"the training and {pluralize(workers[0], 'loader worker')}", workers[1]
    return None


def _may_do_without(container: Container) -> bool:
    if workers := _loader_workers(container):
        return workers[0] <= 2 and not container.gpus
    return container.gpus == 2 or any(field.key == "habana.ai/gaudi" for field in container.gpu_fields)


def _loader_workers(container: Container) -> tuple[int, Field] | None:
    for index, field in enumerate(container.argv):
        if "workers" in (text := field.string or ""):
            following = container.argv[index + 1].value if index + 1 < len(container.argv) else ""
            if found := re.search(_LOADER_WORKERS, f"{text} {following}"):
                return int(found[1]), field
    return None


def _mounted_loader_workers(container: Container) -> tuple[int, Field] | None:
    """Searches the scripts and configs that a GPU container mounts."""
    for mount in container.mounts if container.gpus else ():
        data = config_map_data(container, mount.volume["configMap"]["name"].text)
        for name, field in data.entries() if data else ():
            found = re.search(_IN_A_FILE, field.string or "") if name in container.command_line else None
            if found:
                return int(found[1]), field
    return None


def _has_room(container: Container) -> bool:
    uses_the_hosts = container.pod.spec["hostIPC"].value not in (None, False)
    is_supplied = container.pod.owner.supplies_shared_memory(container)
    return uses_the_hosts or is_supplied or any(map(_is_shm, container.field["volumeMounts"]))


def _is_shm(mount: Field) -> bool:
    path = mount["mountPath"]
    return bool(path) and (path.text is None or path.text.rstrip("/") in (SHARED_MEMORY, "/dev", "/run/shm"))


def _is_written(container: Container) -> bool:
    """Tells whether a container is written in one place. A TrainJob's is merged from several, so it gets no fix."""
    return container.field.parent is not None and container.field.parent.key == "containers"


def _mounting(container: Container) -> list[Append]:
    volumes = container.pod.spec["volumes"]
    spare = next((volume for volume in volumes if _is_spare(volume, container.pod)), None)
    name = spare["name"].value if spare else "dshm" if volumes.named("shm") else "shm"
    mount = Append(container.field["volumeMounts"], {"name": name, "mountPath": SHARED_MEMORY})
    return [mount] if spare else [mount, Append(volumes, {"name": name, "emptyDir": {"medium": "Memory"}})]


def _is_spare(volume: Field, pod: Pod) -> bool:
    """Tells whether a volume is in memory, and is mounted nowhere or only at /dev/shm."""
    mounts = (container.field["volumeMounts"].named(volume["name"].string or "") for container in pod.all_containers)
    return volume["emptyDir"]["medium"].value == "Memory" and all(_is_shm(mount) for mount in mounts if mount)


@CONTAINERS.rule(
    id="unusable-shm", severity=Severity.WARNING, summary="Volume for /dev/shm does not help", silences=("missing-shm",)
)
def unusable_shm(container: Container) -> Iterator[Finding]:
    """A volume lifts the limit on shared memory only at `/dev/shm` itself, if it is writable and larger than the
    default 64 MiB. Without `medium: Memory` it is on the node's disk, through which every batch then goes.

    Source: kubernetes/api core/v1/types.go, EmptyDirVolumeSource; https://github.com/pytorch/ci-infra/pull/490

    Example:
          # base: pod
          metadata: {name: train}
          spec:
            containers: [{name: main, image: "train:1.0", volumeMounts: [{name: shm, mountPath: /dev/shm}]}]
        -   volumes: [{name: shm, emptyDir: {medium: Memory, sizeLimit: 16Mi}}]
        +   volumes: [{name: shm, emptyDir: {medium: Memory, sizeLimit: 16Gi}}]
    """
    for mount, volume, path in container.mounts:
        source = volume["emptyDir"]
        if not source.is_map:
            continue
        size = source["sizeLimit"]
        if path != SHARED_MEMORY:
            if re.fullmatch(r"/?(?:dev/)?d?sh(?!im)[a-z]?m(?:em)?|/dev/smh", path) and not _has_room(container):
                yield Finding(f"{path} is not {SHARED_MEMORY}, which keeps its 64 MiB", Label(mount["mountPath"]))
        elif mount["readOnly"].value is True:
            yield Finding(f"{SHARED_MEMORY} is read-only, so no process can share memory", Label(mount["readOnly"]))
        elif 0 < (parse_quantity(size.value) or 0) <= _DEFAULT_SIZE:
            message = f"{size.value} is no more than the default, so training is likely to die with a bus error"
            yield Finding(message, Label(size, "give it some Gi"))
        elif not source["medium"] and container.gpu_limits:
            message = f"{SHARED_MEMORY} is on the node's disk, so shared memory is slow and counts as storage"
            yield Finding(message, Label(source, "set medium to Memory"))


@CONTAINERS.rule(id="memory-volume-above-limit", severity=Severity.WARNING, summary="Volume exceeds the memory limit")
def memory_volume_above_limit(pod: Pod) -> Iterator[Finding]:
    """What an `emptyDir` in memory holds counts against the memory limits of the pod's containers. It can never reach
    a `sizeLimit` above their sum, and filling it gets the training killed. In a server, or with no GPU, this is advice.

    Source: kubernetes/api core/v1/types.go, EmptyDirVolumeSource

    Example:
          # base: pod
          metadata: {name: train}
          spec:
            containers:
              - name: main
                resources: {limits: {memory: 32Gi, nvidia.com/gpu: 1}}
                volumeMounts: [{name: shm, mountPath: /dev/shm}]
        -   volumes: [{name: shm, emptyDir: {medium: Memory, sizeLimit: 64Gi}}]
        +   volumes: [{name: shm, emptyDir: {medium: Memory, sizeLimit: 16Gi}}]
    """
    for volume in pod.spec["volumes"]:
        size = volume["emptyDir"]["sizeLimit"]
        if not size or volume["emptyDir"]["medium"].value != "Memory":
            continue
        running = [
            container for container in pod.all_containers if not container.is_init or container.is_native_sidecar
        ]
        limits = [container.field["resources"]["limits"]["memory"] for container in running]
        parsed = (parse_quantity(limit.value) for limit in limits)
        amounts = [amount for amount in parsed if amount and amount >= 2**20]
        if not amounts or len(amounts) < len(limits) or (parse_quantity(size.value) or 0) <= sum(amounts):
            continue
        total = format_quantity(sum(amounts[1:], amounts[0]), binary=True)
        may_train = isinstance(pod.owner, Job) or pod.owner.kind == "Pod"
        yield Finding.between(
            f"the volume {volume['name'].value} may grow to {size.value}, but the pod is killed at {total} of memory",
            Label(size, "its contents count as the containers' memory"),
            *(Label(limit, "the limit") for limit in limits),
            fix=set_to(size, total),
            severity=None if may_train and any(container.gpu_limits for container in running) else Severity.INFO,
        )

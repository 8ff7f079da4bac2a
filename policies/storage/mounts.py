"""Volumes that do not reach the containers which need them, or that are larger than the pod may be."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from trainlint.kinds.job import Job, Role
from trainlint.kinds.pod import SHARED_VOLUMES, Container, Pod, Workload
from trainlint.kinds.quantity import parse_quantity
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.pods import has_volumes
from trainlint.policies._neighbours import job_pods
from trainlint.policies._words import label
from trainlint.policies.topics import STORAGE
from trainlint.source.field import Field

from ._paths import paths_of

_WITH_DATA = (*SHARED_VOLUMES, "configMap", "secret")
_OF_THE_IMAGE = ("", "/tmp", "/workspace", "/root", "/dev/shm")
_INSTALLED = r"/(?:usr|opt)/|/(?:app|src|workspace)/.*\.py$"


@STORAGE.rule(
    id="unmounted-volume", severity=Severity.WARNING, summary="No container mounts this volume", when=has_volumes
)
def unmounted_volume(workload: Workload) -> Iterator[Finding]:
    """A volume does nothing until a container mounts it. The job then finds no data, or writes its results to the pod's
    own disk. Left-over volumes are common, so this is advice unless the volume's name is a folder in the container's
    command or variables, or the pod mounts nothing of the kind.

    Source: kubernetes/api core/v1/types.go, Volume and VolumeMount

    Example:
          # base: batch-job at spec.template.spec
          containers:
            - command: [python, train.py, --data, /data]
        +     volumeMounts: [{name: data, mountPath: /data}]
          volumes: [{name: data, persistentVolumeClaim: {claimName: corpus}}]
    """
    for pod in job_pods(workload) if workload.is_fully_known else ():
        volumes = [volume for volume in pod.spec["volumes"] if any(volume[key] for key in _WITH_DATA)]
        mounted = _mounted_names(pod) if volumes else set()
        # A mount that names no volume is the same mistake, and an injected sidecar may mount its own.
        if not mounted <= {volume["name"].text or "" for volume in pod.spec["volumes"]}:
            continue
        for volume in volumes:
            name = volume["name"].text
            if not name or name in mounted or name.startswith("gke-gcsfuse"):
                continue
            paths = {f"/{name}", "/" + re.sub(r"-(?:volume|vol|storage|pvc|pv|mount)$", "", name)}
            paths -= {mount.path for box in pod.containers for mount in box.mounts}
            is_needed = any(_names_path(text, path) for box in pod.containers for text in box.texts for path in paths)
            has_others = any(other["name"].text in mounted for other in volumes)
            yield Finding(
                f"no container mounts the volume {name}, so none sees its files",
                Label(volume["name"], "add it to volumeMounts"),
                severity=None if is_needed or not has_others else Severity.INFO,
            )


def _mounted_names(pod: Pod) -> set[str | None]:
    lists = [container.field[key] for container in pod.all_containers for key in ("volumeMounts", "volumeDevices")]
    unknown: set[str | None] = {None} if any(mounts.string for mounts in lists) else set()
    return unknown | {mount["name"].text for mounts in lists for mount in mounts}


def _names_path(text: Field, path: str) -> bool:
    written = text.string or ""
    return path in written and re.search(rf"(?<![\w./:}}-]){re.escape(path)}(?![\w.-])", written) is not None


@STORAGE.rule(
    id="missing-mount",
    severity=Severity.WARNING,
    summary="Path lacks the volume that is meant for it",
    when=has_volumes,
)
def missing_mount(job: Job) -> Iterator[Finding]:
    """Each role has its own template. One that names a path without the mount that another role has there finds no
    files, or writes to its own disk. A RayJob's entrypoint runs on the head. An MPI rank runs in a worker's pod.
    What an init container downloads reaches the training only through a volume that both mount. And `/mnt/data` is
    not on a volume at `/data`, which is reported if nothing uses that one.

    Source: https://github.com/kubeflow/mpi-operator/issues/316

    Example:
          # base: pytorch-job at spec.pytorchReplicaSpecs
          Master:
            replicas: 1
            template:
              spec:
                containers: [{args: [--data=/data], volumeMounts: [{name: data, mountPath: /data}]}]
                volumes: [{name: data, persistentVolumeClaim: {claimName: corpus}}]
          Worker:
            replicas: 1
            template:
              spec:
        -       containers: [{args: [--data=/data]}]
        +       containers: [{args: [--data=/data], volumeMounts: [{name: data, mountPath: /data}]}]
        +       volumes: [{name: data, persistentVolumeClaim: {claimName: corpus}}]
    """
    mounts = {role: _data_mounts(role) for role in job.roles}
    paths = {path: mount for own in mounts.values() for path, mount in own.items()}
    for role in job.roles if job.has_known_mounts else ():
        container = role.main_container
        has_placeholder = any(box.field["volumeMounts"].string for box in role.pod.all_containers)
        if container and role.count != 0 and not has_placeholder:
            found = chain(_in_other_roles(role, container, paths), _in_steps(container), _beside(role, container))
            yield from islice(found, 1)


def _in_other_roles(role: Role, container: Container, paths: dict[str, Field]) -> Iterator[Finding]:
    if role.job.hostfile or role.job.ssh_hosts:  # a launcher passes its paths on, and its program has its own rule
        texts = [word.field for _, word in paths_of(role) if not word.spelling.endswith((".py", ".sh"))]
    else:
        texts = [*container.texts, *role.job.commands_sent_to(role)]
    for path, mount in paths.items():
        if not _reaches(container, path) and (use := next((text for text in texts if _names_path(text, path)), None)):
            yield _lacking(container, f"the {role.name} pods use {path}, but only another role mounts it", use, mount)


def _in_steps(later: Container) -> Iterator[Finding]:
    """Finds a path that an init container writes to, and that only it or the training mounts."""
    for step in (step for step in later.pod.init_containers if not step.is_generated and not step.is_native_sidecar):
        for having, lacking in ((step, later), (later, step)):
            for mount in having.mounts:
                uses = [[word for word in box.argv if _names_path(word, mount.path)] for box in (lacking, step)]
                names = [own.field["name"].value for own in lacking.mounts]
                is_own = _reaches(lacking, mount.path) or mount.field["name"].value in names
                is_passed_on = mount.volume["emptyDir"].is_map or mount.volume["persistentVolumeClaim"]
                if all(uses) and is_passed_on and not is_own and mount.path not in _OF_THE_IMAGE:
                    message = f"only {having.name} mounts {mount.path}, so {later.name} misses what {step.name} writes"
                    yield _lacking(lacking, message, uses[0][0], mount.field)


def _beside(role: Role, container: Container) -> Iterator[Finding]:
    """Finds a path on no volume that has the folder name of a volume which nothing uses."""
    mounts = _data_mounts(role)
    given = paths_of(role) if mounts else []
    texts = [*container.texts, *(word.field for _, word in given), container.field["workingDir"]]
    for place, mount in mounts.items():
        name = rf"/{re.escape(place.rpartition('/')[2].removesuffix('s'))}s?(?:/|$)"
        is_used = any(_names_path(text, place) for text in texts)
        for path, word in () if is_used else given:
            if re.search(name, path) and not _reaches(container, path) and not re.match(_INSTALLED, path):
                message = f"{path} is on no volume, and nothing uses the one at {place}"
                yield Finding.between(message, label(word, "is not found, or is lost"), Label(mount["mountPath"]))


def _reaches(container: Container, path: str) -> bool:
    return any(mount.holds(path) or mount.path.startswith(f"{path}/") for mount in container.mounts)


def _lacking(container: Container, message: str, use: Field, mount: Field) -> Finding:
    at = Label(container.field["volumeMounts"], f"mount it at {mount['mountPath'].value} here too")
    return Finding(message, at, [Label(use, "uses it"), Label(mount["mountPath"], "mounted only here")])


def _data_mounts(role: Role) -> dict[str, Field]:
    mounts = role.main_container.mounts if role.main_container else []
    with_data = (mount for mount in mounts if any(mount.volume[key] for key in _WITH_DATA))
    return {mount.path: mount.field for mount in with_data if mount.path not in _OF_THE_IMAGE}


@STORAGE.rule(
    id="scratch-above-limit",
    severity=Severity.WARNING,
    summary="emptyDir exceeds the pod's disk limit",
    when=has_volumes,
)
def scratch_above_limit(pod: Pod) -> Iterator[Finding]:
    """An `emptyDir` on disk counts towards the sum of the containers' `ephemeral-storage` limits. The kubelet evicts
    the pod at that sum, whatever the volume's `sizeLimit` is.

    Source: kubernetes/kubernetes pkg/kubelet/eviction/eviction_manager.go, podEphemeralStorageLimitEviction

    Example:
          # base: batch-job at spec.template.spec
          containers:
        -   - resources: {limits: {ephemeral-storage: 10Gi}}
        +   - resources: {limits: {ephemeral-storage: 210Gi}}
              volumeMounts: [{name: cache, mountPath: /cache}]
          volumes: [{name: cache, emptyDir: {sizeLimit: 200Gi}}]
    """
    for volume in pod.spec["volumes"]:
        size = volume["emptyDir"]["sizeLimit"]
        if not size or volume["emptyDir"]["medium"].value:
            continue
        written = (container.field["resources"]["limits"]["ephemeral-storage"] for container in pod.all_containers)
        limits = list(filter(None, written))
        amounts = [parse_quantity(limit.value) for limit in limits]
        if amounts and all(amounts) and (parse_quantity(size.value) or 0) > sum(filter(None, amounts)):
            yield Finding.between(
                f"the pod is evicted at its ephemeral-storage limit, before this volume reaches {size.value}",
                Label(limits[0], "counts the volume too"),
                Label(size),
            )

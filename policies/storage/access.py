"""Mounts that a container cannot reach, read or share."""

import posixpath
import re
from collections.abc import Iterator

from trainlint.kinds.job import Job, Role
from trainlint.kinds.kubernetes import PersistentVolumeClaim
from trainlint.kinds.pod import Container, Mount, Pod, Workload
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.pods import has_volumes
from trainlint.policies._fixes import set_to
from trainlint.policies._neighbours import GCS_FUSE, csi_mount, job_pods
from trainlint.policies.topics import STORAGE
from trainlint.source.field import Field


@STORAGE.rule(
    id="unusable-mount-path",
    severity=Severity.WARNING,
    summary="Volume cannot be mounted there",
    silences=("checkpoints-on-pod-disk",),
    affects="spec",
    when=has_volumes,
)
def unusable_mount_path(container: Container) -> Iterator[Finding]:
    """No shell reads a `mountPath` or a `hostPath`, so `~` and `./` are plain names. A volume cannot replace `/`. And a
    single file cannot be mounted into the folder of a ConfigMap or a Secret, which is read-only.

    Source: kubernetes/kubernetes pkg/kubelet/kubelet_pods.go, makeMounts, and pkg/volume/util/nested_volumes.go

    Example:
          # base: batch-job at spec.template.spec
        - containers: [{volumeMounts: [{name: cache, mountPath: ~/.cache}]}]
        + containers: [{volumeMounts: [{name: cache, mountPath: /root/.cache}]}]
          volumes: [{name: cache, persistentVolumeClaim: {claimName: cache}}]
    """
    for mount in (mount for mount in container.mounts if mount.volume):
        path, host = mount.field["mountPath"], mount.volume["hostPath"]["path"]
        if (path.text or "").startswith("~"):
            yield Finding(f"~ is not expanded, so the volume is at /{path.text}", Label(path, "write the whole path"))
        elif path.text == "/":
            yield Finding("a volume cannot be mounted at /, so the container never starts", Label(path))
        elif (host.text or "").startswith(("~", "./")):
            yield Finding("a hostPath is a whole path on the node, so this finds no files", Label(host))
        elif _is_file_among_others(mount, container):
            yield Finding(
                "this file is inside another ConfigMap's or Secret's folder, so the container fails to start",
                Label(path, "use one projected volume"),
            )


def _is_file_among_others(file: Mount, container: Container) -> bool:
    if not file.file_source or not file.field["subPath"].value or not file.path:
        return False
    around = (mount for mount in container.mounts if mount.path and mount.path == posixpath.dirname(file.path))
    return any(mount.file_source and not mount.field["subPath"] and mount.volume is not file.volume for mount in around)


@STORAGE.rule(
    id="volume-belongs-to-root",
    severity=Severity.WARNING,
    summary="Pod's user may not use its volume",
    when=has_volumes,
)
def volume_belongs_to_root(workload: Workload) -> Iterator[Finding]:
    """A volume's files belong to root until the pod's `fsGroup` gives them to a group. Another user then cannot read a
    Secret or a ConfigMap with a mode such as 0400, or write to the new disk of a `ReadWriteOnce` claim, or to a
    bucket that is mounted without a `uid`.

    Source: kubernetes/kubernetes pkg/volume/volume_linux.go; https://github.com/kubeflow/pipelines/issues/3866;
    GoogleCloudPlatform/gcs-fuse-csi-driver pkg/csi_driver/utils.go@5fcdc04a

    Example:
          # base: batch-job at spec.template.spec
        - securityContext: {runAsUser: 1000}
        + securityContext: {runAsUser: 1000, fsGroup: 1000}
          containers: [{volumeMounts: [{name: key, mountPath: /key}]}]
          volumes: [{name: key, secret: {secretName: key, defaultMode: 0400}}]
    """
    for pod in job_pods(workload) if workload.is_fully_known else ():
        group = pod.spec["securityContext"]["fsGroup"]
        for container in () if group else pod.containers:
            user = container.security("runAsUser")
            causes = _kept_from_user(container) if (user.integer or 0) > 0 else iter(())
            if cause := next(causes, None):
                yield Finding(
                    f"without fsGroup the user {user.value} cannot {cause[0]}",
                    Label(group, "set fsGroup"),
                    [Label(cause[1])],
                    None if workload.PARTIAL_PODS else set_to(group, user.value),
                )
                break


def _kept_from_user(container: Container) -> Iterator[tuple[str, Field]]:
    pod = container.pod
    for mount in container.mounts:
        volume, files, is_written = mount.volume, mount.file_source, not mount.field["readOnly"].value
        mode, name = files["defaultMode"], volume["persistentVolumeClaim"]["claimName"]
        if mode.integer is not None and not mode.integer & 0o044 and not files["items"]:
            yield f"read the files of {volume['name'].value}", mode
        elif name.text and is_written and not _may_change_owner(pod) and _is_new_disk(pod, name.text):
            yield f"write to the claim {name.text}", name
        elif is_written and (driver := _bucket_of_root(pod, volume)):
            yield f"write to the bucket {volume['name'].value}", driver


def _bucket_of_root(pod: Pod, volume: Field) -> Field | None:
    csi, options = csi_mount(pod, volume)
    is_opened = not options.keys().isdisjoint(("uid", "gid", "dir-mode", "file-system:uid", "file-system:dir-mode"))
    is_read_only = csi["readOnly"].value or volume["persistentVolumeClaim"]["readOnly"].value or "ro" in options
    is_bucket = csi["driver"].value in (GCS_FUSE, "s3.csi.aws.com")
    return csi["driver"] if is_bucket and not (is_opened or is_read_only or "read-only" in options) else None


def _may_change_owner(pod: Pod) -> bool:
    return any(re.search(r"\bch(?:own|mod)\b", container.command_line) for container in pod.init_containers)


def _is_new_disk(pod: Pod, name: str) -> bool:
    claim = pod.owner.lookup(PersistentVolumeClaim, name)
    if claim is None or claim.spec["volumeName"] or claim.spec["dataSource"]:
        return False
    is_open = re.search(r"local|host|nfs|manual|^$", claim.spec["storageClassName"].text_or("default") or "")
    return claim.spec["accessModes"].value == ["ReadWriteOnce"] and not is_open


@STORAGE.rule(
    id="empty-dir-between-steps",
    severity=Severity.WARNING,
    summary="Download never reaches the next step",
    when=has_volumes,
)
def empty_dir_between_steps(job: Job) -> Iterator[Finding]:
    """Each pod has an `emptyDir` of its own. What an earlier step of a JobSet or a TrainJob downloads into one is gone
    when the next step starts. They need a claim.

    Source: kubernetes/api core/v1/types.go, EmptyDirVolumeSource

    Example:
          # base: jobset
          spec:
            replicatedJobs:
              - name: fetch
                template:
                  spec:
                    template:
                      spec: &pod
                        containers: [{volumeMounts: [{name: data, mountPath: /data}]}]
        -               volumes: [{name: data, emptyDir: {}}]
        +               volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
              - name: node
                dependsOn: [{name: fetch, status: Complete}]
                template: {spec: {template: {spec: *pod}}}
    """
    for role in job.roles:
        waits = (entry for entry in role.field["dependsOn"] if entry["status"].value == "Complete")
        for earlier in filter(None, (job.role(entry["name"].string or "") for entry in waits)):
            volumes = _mounted_volumes(earlier)
            if not volumes or not all(volume["emptyDir"].is_map for volume in volumes):
                continue
            later = {volume["name"].string for volume in _mounted_volumes(role)}
            if shared := next((volume for volume in volumes if volume["name"].string in later), None):
                yield Finding(
                    f"each pod has its own {shared['name'].value}, so {role.name} misses what {earlier.name} wrote",
                    Label(shared["emptyDir"], "use a claim", on_key=True),
                )


def _mounted_volumes(role: Role) -> list[Field]:
    """Leaves out memory, settings and the usual scratch folders."""
    mounts = (mount for container in role.pod.containers for mount in container.mounts if mount.volume)
    return [
        mount.volume
        for mount in mounts
        if not (mount.file_source or mount.volume["emptyDir"]["medium"].value)
        and not re.search(r"^/tmp|cache|scratch", mount.path)
    ]

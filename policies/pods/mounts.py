"""Mounts against the volumes of their pod."""

from collections.abc import Iterator

from trainlint.kinds.job import Role
from trainlint.kinds.pod import SHARED_MEMORY, Pod, Workload
from trainlint.lint import Append, Finding, Fix, Label, SetValue, Severity
from trainlint.policies.topics import PODS
from trainlint.source.field import Field
from trainlint.source.placeholders import has_placeholder
from trainlint.util.suggest import nearest
from trainlint.util.text import join_words

from ._messages import outcome


@PODS.rule(
    id="mount-without-volume",
    severity=Severity.ERROR,
    summary="Mount names a volume that the pod lacks",
    reports_absence=True,
)
def mount_without_volume(workload: Workload) -> Iterator[Finding]:
    """Each role has its own `volumes`, and a mount must name one of them.

    Volumes that the controller adds count too: the claim templates of a JobSet or a StatefulSet. A training runtime may
    leave its volumes to the TrainJob. In an unknown kind, whose controller may add volumes, this is a warning.

    Source: kubernetes/kubernetes pkg/apis/core/validation/validation.go

    Example:
          # base: pod
          spec:
            containers:
              - name: main
        -       volumeMounts: [{name: dataset, mountPath: /data}]
        +       volumeMounts: [{name: data, mountPath: /data}]
            volumes: [{name: data, persistentVolumeClaim: {claimName: corpus}}]
    """
    for pod in workload.pods:
        looks_whole = workload.MAY_MERGE_DEFAULTS and all(container.field["image"] for container in pod.containers)
        if workload.PARTIAL_PODS and not looks_whole:
            continue
        volumes = pod.spec["volumes"]
        declared = {volume["name"].string or "" for volume in volumes}
        mounts = [
            mount
            for container in pod.all_containers
            for key in ("volumeMounts", "volumeDevices")
            if key in container.field.value
            for mount in container.field[key]
        ]
        dangling = [mount for mount in mounts if mount["name"].text and mount["name"].text not in declared]
        if not dangling or "" in declared or any(map(has_placeholder, declared)) or volumes.string:
            continue
        unused = sorted(declared - {mount["name"].string for mount in mounts})
        for mount in dangling:
            if (name := mount["name"].value) not in workload.supplied_volumes:
                has = f"only {join_words(sorted(declared))}" if declared else "none"
                message = f"the mount names the volume {name}, but the pod has {has}, so {outcome(pod)}"
                fix, severity = _fix(mount, unused, pod, workload), Severity.WARNING if looks_whole else None
                yield Finding(message, Label(mount["name"]), fix=fix, severity=severity)


def _fix(mount: Field, unused: list[str], pod: Pod, workload: Workload) -> Fix | None:
    name = mount["name"].value
    if meant := nearest(name, unused):
        return Fix(f"mount {meant}", [SetValue(mount["name"], meant)])
    for other in workload.pods:
        if volume := other.spec["volumes"].named(name):
            return Fix(f"declare {name} as the other role does", [Append(pod.spec["volumes"], volume.value)])
    if mount["mountPath"].value == SHARED_MEMORY:
        memory = {"name": name, "emptyDir": {"medium": "Memory"}}
        return Fix(f"declare {name} as a volume in memory", [Append(pod.spec["volumes"], memory)])
    return None


@PODS.rule(id="mount-path-taken", severity=Severity.ERROR, summary="The controller mounts its own volume at this path")
def mount_path_taken(role: Role) -> Iterator[Finding]:
    """An MPIJob's operator and Volcano's plugins append mounts for host lists and ssh keys, whatever is there already.

    The job is accepted, but a pod cannot have two mounts at one path, or two volumes of one name. Mount single files
    below it with `subPath`, or move the keys with `sshAuthMountPath` or `--ssh-key-file-path`.

    Source: kubeflow/mpi-operator pkg/controller/mpi_job_controller.go@v0.8.0; volcano-sh/volcano
    pkg/controllers/job/plugins/{svc,ssh}@v1.15.1

    Example:
          # base: mpi-job at spec.mpiReplicaSpecs.Launcher.template.spec
          containers:
            - name: mpi
        -     volumeMounts: [{name: settings, mountPath: /etc/mpi}]
        +     volumeMounts: [{name: settings, mountPath: /etc/settings}]
          volumes: [{name: settings, configMap: {name: settings}}]
    """
    if not (taken := role.supplied_mounts):
        return
    for name in (volume["name"] for volume in role.pod.spec["volumes"]):
        if name.value in role.appended_volumes:
            message = f"the controller adds a volume {name.value} too, so each {role.name} pod is invalid"
            yield Finding(f"{message} and never starts", Label(name, "use another name"))
    for mount in role.pod.spec["containers"][0]["volumeMounts"]:
        if (path := mount["mountPath"]).string in taken:
            yield Finding(
                f"the controller mounts {taken[path.value]} at {path.value} too, so each {role.name} pod is invalid "
                "and never starts",
                Label(path, "use another path"),
            )

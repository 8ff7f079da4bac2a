"""Claims against the volumes and classes that the project holds for them."""

from collections.abc import Iterator

from trainlint.kinds.kubernetes import DEFAULT_CLASS, PersistentVolume, PersistentVolumeClaim, StorageClass
from trainlint.kinds.pod import Workload
from trainlint.kinds.quantity import parse_quantity
from trainlint.kinds.selectors import selects
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.pods import has_references
from trainlint.policies._fixes import correct_to
from trainlint.policies._neighbours import csi_of, job_pods, meant_among, neighbours
from trainlint.policies._validators.checks import Violation
from trainlint.policies.topics import STORAGE
from trainlint.project.elsewhere import is_made_elsewhere
from trainlint.source.field import Field

_WITHOUT_PROVISIONER = ("", "manual", "local-storage")
"""No class, and the names that Kubernetes' documentation gives to those of volumes made by hand."""
_PENDING = "the claim and its pods stay pending"


@STORAGE.rule(id="claim-never-binds", severity=Severity.WARNING, summary="Claim does not fit its volume or class")
def claim_never_binds(claim: PersistentVolumeClaim) -> Iterator[Finding]:
    """A claim binds to a volume of its own class, with all its access modes and at least its size. That holds even if
    `volumeName` names the volume, and a claim that leaves its class out gets the cluster's default class.

    Without `volumeName` this is reported only if nothing makes volumes for the claim, and none of the project fits. A
    volume or a class that the project lacks is reported if one beside the claim seems to be meant.

    Source: kubernetes/kubernetes pkg/controller/volume/persistentvolume/pv_controller.go, checkVolumeSatisfyClaim;
    https://github.com/awslabs/mountpoint-s3-csi-driver/issues/182

    Example:
          apiVersion: v1
          kind: PersistentVolume
          metadata: {name: corpus}
          spec: {capacity: {storage: 1Ti}, accessModes: [ReadWriteMany], nfs: {server: nas, path: /corpus}}
          ---
          apiVersion: v1
          kind: PersistentVolumeClaim
          metadata: {name: corpus}
          spec:
            volumeName: corpus
        -   storageClassName: nfs
        +   storageClassName: ""
            accessModes: [ReadWriteMany]
            resources: {requests: {storage: 1Ti}}
    """
    if not claim.spec.is_map:
        return
    named = claim.spec["volumeName"]
    volumes = claim.cluster.find(PersistentVolume, named.text) if named.text else _static_volumes(claim)
    misfits = [next(_misfits(claim, volume), None) for volume in volumes]
    if misfits and misfits[0] and all(misfits):
        yield misfits[0].finding(_PENDING)
    elif not volumes:
        yield from _misnamed(claim)


def _static_volumes(claim: PersistentVolumeClaim) -> list[PersistentVolume]:
    """Returns the volumes beside a claim that is left to find one, those of its class first."""
    name = claim.spec["storageClassName"].text
    volumes = neighbours(claim, PersistentVolume) if name is not None and not claim.spec["volumeName"].value else []
    if not volumes:
        return []
    classes = claim.cluster.find(StorageClass, name) if name else ()
    if any(found.field["provisioner"].value != "kubernetes.io/no-provisioner" for found in classes):
        return []
    of_its_class = [volume for volume in volumes if volume.spec["storageClassName"].text_or("") in (name, None)]
    is_alone = len(volumes) == len(neighbours(claim, PersistentVolumeClaim)) == 1
    if classes or name in _WITHOUT_PROVISIONER:
        return of_its_class or (volumes if is_alone else [])
    return of_its_class if is_alone else []


def _misfits(claim: PersistentVolumeClaim, volume: PersistentVolume) -> Iterator[Violation]:
    wants, has, subject = claim.spec, volume.spec, f"the volume {volume.name}"
    if not has.is_map:
        return
    wanted, offered = wants["storageClassName"], has["storageClassName"]
    if wanted.text is not None and offered.text_or("") not in (None, wanted.text):
        problem = f"{subject} has {f'the class {offered.value}' if offered.value else 'no class'}"
        yield Violation(wanted, problem, against=offered)
    elif not wanted and offered.text_or("") is not None and not _may_be_default(claim, offered.text or ""):
        problem = f"a claim without storageClassName gets the default class, which {subject} does not have"
        yield Violation(wanted, problem, against=offered)
    modes = [mode.text for mode in has["accessModes"]]
    for mode in wants["accessModes"]:
        if mode.text and modes and None not in modes and mode.text not in modes:
            yield Violation(mode, f"{subject} does not offer {mode.text}", against=has["accessModes"])
    request, capacity = wants["resources"]["requests"]["storage"], has["capacity"]["storage"]
    size, room = parse_quantity(request.value), parse_quantity(capacity.value)
    if size and room and size > room:
        yield Violation(request, f"{subject} has only {capacity.value}", against=capacity)
    for key, own in (("name", claim.name), ("namespace", claim.namespace)):
        reserved = has["claimRef"][key]
        if own and reserved.text not in (None, own):
            yield Violation(reserved, f"{subject} is reserved for another claim", against=claim.metadata[key])
    labels = {key: value.text for key, value in volume.labels.entries()}
    if not wants["volumeName"] and selects(wants["selector"], labels) is False:
        yield Violation(wants["selector"], f"the selector does not match {subject}", against=volume.labels)


def _may_be_default(claim: PersistentVolumeClaim, name: str) -> bool:
    """A class that the project holds shows whether it is the default. Nearly every cluster has one."""
    classes = claim.cluster.find(StorageClass, name) if name else ()
    marks = [found.annotations[DEFAULT_CLASS].value for found in classes]
    return name not in _WITHOUT_PROVISIONER and (not marks or "true" in marks)


def _misnamed(claim: PersistentVolumeClaim) -> Iterator[Finding]:
    for key, kind in (("volumeName", PersistentVolume), ("storageClassName", StorageClass)):
        name = claim.spec[key].text
        meant = meant_among(name, neighbours(claim, kind)) if name else None
        if name and meant and not claim.cluster.find(kind, name) and not is_made_elsewhere(claim, kind, name):
            yield Finding(
                f"the {meant.kind} is called {meant.name}, not {name}, so {_PENDING} unless the cluster has both",
                Label(claim.spec[key], f"did you mean {meant.name}?"),
                [Label(meant.metadata["name"])],
                correct_to(claim.spec[key], meant.name),
            )


@STORAGE.rule(
    id="volume-mounted-twice",
    severity=Severity.WARNING,
    summary="Pod has one disk under two volumes",
    when=has_references,
)
def volume_mounted_twice(workload: Workload) -> Iterator[Finding]:
    """The kubelet knows a CSI volume by its driver and `volumeHandle`. If two volumes of a pod lead to the same handle,
    it mounts one and waits for the other, and the pod stays in ContainerCreating. Give each PersistentVolume a handle
    of its own, or mount one volume twice.

    Source: kubernetes/kubernetes pkg/volume/csi/csi_plugin.go, GetVolumeName

    Example:
          apiVersion: v1
          kind: PersistentVolume
          metadata: {name: bucket}
          spec: {capacity: {storage: 1Ti}, csi: {driver: s3.csi.aws.com, volumeHandle: bucket}}
          ---
          apiVersion: v1
          kind: PersistentVolumeClaim
          metadata: {name: data}
          spec:
            volumeName: bucket
            storageClassName: ""
            accessModes: [ReadWriteMany]
            resources: {requests: {storage: 1Ti}}
          ---
          # base: batch-job at spec.template.spec
          containers:
            - volumeMounts:
                - {name: input, mountPath: /input}
        -       - {name: output, mountPath: /output}
        +       - {name: input, mountPath: /output, subPath: output}
          volumes:
            - {name: input, persistentVolumeClaim: {claimName: data}}
        -   - {name: output, persistentVolumeClaim: {claimName: data}}
    """
    for pod in job_pods(workload):
        claims = [name for volume in pod.spec["volumes"] if (name := volume["persistentVolumeClaim"]["claimName"]).text]
        seen: dict[tuple[str | None, str], Field] = {}
        for name in claims if len(claims) > 1 else ():
            csi = csi_of(workload, name.text)
            if not (handle := csi["volumeHandle"].text):
                continue
            if first := seen.get((csi["driver"].text, handle)):
                yield Finding(
                    f"two volumes of the pod have the handle {handle}, so it stays in ContainerCreating",
                    Label(name if name.text == first.text else csi["volumeHandle"]),
                    [Label(first, "has the same handle")],
                )
                return
            seen[csi["driver"].text, handle] = name

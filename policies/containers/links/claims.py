"""Claims that cannot serve all the pods that mount them."""

from collections.abc import Iterator

from trainlint.kinds.job import Job, Role, total
from trainlint.kinds.kubernetes import DEFAULT_CLASS, PersistentVolumeClaim, StorageClass
from trainlint.kinds.nodes import node_label
from trainlint.kinds.pod import HOSTNAME_LABEL, REQUIRED_AFFINITY
from trainlint.kinds.quantity import parse_quantity
from trainlint.kinds.selectors import selects
from trainlint.lint import Finding, Fix, Label, SetValue, Severity
from trainlint.lint.premises.pods import has_references
from trainlint.policies.topics import CONTAINERS
from trainlint.source.field import Field

_DISK_DRIVERS = (
    *("pd.csi.storage.gke.io", "ebs.csi.aws.com", "ebs.csi.eks.amazonaws.com", "disk.csi.azure.com"),
    *("kubernetes.io/gce-pd", "kubernetes.io/aws-ebs", "kubernetes.io/azure-disk"),
    *("rbd.csi.ceph.com", "rook-ceph.rbd.csi.ceph.com", "openshift-storage.rbd.csi.ceph.com", "rancher.io/local-path"),
)
_DISK_CLASSES = (
    *("standard-rwo", "premium-rwo", "gp2", "gp3", "managed-csi", "managed-csi-premium", "managed-premium"),
    *("gp2-csi", "gp3-csi", "ocs-storagecluster-ceph-rbd", "rook-ceph-block", "local-path"),
)
"""The clouds' own names. GKE's `standard` is left out, as minikube's class of that name takes any mode."""


@CONTAINERS.rule(
    id="claim-not-shareable", severity=Severity.WARNING, summary="Pods share a single-node claim", when=has_references
)
def claim_not_shareable(job: Job) -> Iterator[Finding]:
    """A `ReadWriteOnce` claim attaches to one node. Pods on other nodes wait in ContainerCreating, while the rest hold
    their GPUs and wait for them. `readOnly` on the mount changes nothing. Katib's parallel trials of one pod each take
    turns instead, and hold their GPUs while they wait.

    It works while all pods land on one node, so this is an error only under a required anti-affinity, or for
    `ReadWriteOncePod`. For pods with no GPU and less than a CPU, as on a laptop's cluster, it is advice. The fix is
    unsafe: the storage class must offer the mode, and a bound claim cannot change it.

    Source: kubernetes/api core/v1/types.go, PersistentVolumeAccessMode; the outcome is inferred

    Example:
          apiVersion: v1
          kind: PersistentVolumeClaim
          metadata: {name: data}
        - spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Ti}}}
        + spec: {accessModes: [ReadWriteMany], resources: {requests: {storage: 1Ti}}}
          ---
          # base: batch-job
          metadata: {name: train}
          spec:
            parallelism: 4
            template:
              spec:
                containers: [{name: main, image: "train:1.0", volumeMounts: [{name: data, mountPath: /data}]}]
                volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
    """
    for name, modes, users in _claims(job):
        written = [mode.text for mode in modes]
        pods = total(role.autoscaled_pods or role.count for role, _ in users) or 0
        trials = (job.owner.jobs_at_once or 1) if job.owner and pods == 1 else 1
        if pods * trials < 2 or not written or not set(written) <= {"ReadWriteOnce", "ReadWriteOncePod"}:
            continue
        roles = [role for role, _ in users]
        is_for_one_pod = "ReadWriteOncePod" in written
        if not is_for_one_pod and _share_a_node(roles):
            continue
        waiting = "all but one" if is_for_one_pod else "those on other nodes than the first"
        sharers, outcome = (f"{pods} pods", "never start") if trials == 1 else (f"{trials} trials", "wait their turn")
        is_sure = trials == 1 and (is_for_one_pod or any(map(_spreads_over_nodes, roles)))
        yield Finding(
            f"{sharers} mount the {written[0]} claim {name}, so {waiting} {outcome}",
            Label(modes[0], "serves one pod" if is_for_one_pod else "attaches to one node"),
            [Label(field, "mounted here") for _, field in users],
            Fix("make it ReadWriteMany", [SetValue(modes[0], "ReadWriteMany")]),
            Severity.ERROR if is_sure else Severity.INFO if all(map(_is_tiny, roles)) else None,
        )


@CONTAINERS.rule(
    id="disk-for-many-writers",
    severity=Severity.WARNING,
    summary="Shared claim is on a cloud disk",
    when=has_references,
)
def disk_for_many_writers(job: Job) -> Iterator[Finding]:
    """A cloud's block disk holds a file system for one node. Its driver makes no volume for a `ReadWriteMany` claim, so
    the claim and its pods stay pending. Use a class of shared storage, such as Filestore, EFS or Azure Files.

    The driver is read from the project's StorageClass, else from the class names of the clouds, Ceph and k3s.
    A claim without a class gets the project's default one.

    Source: https://github.com/kubeflow/katib/issues/917,
    https://github.com/kubernetes-sigs/gcp-compute-persistent-disk-csi-driver/issues/544,
    https://github.com/kubernetes-sigs/aws-ebs-csi-driver/issues/2178

    Example:
          apiVersion: v1
          kind: PersistentVolumeClaim
          metadata: {name: data}
          spec:
            accessModes: [ReadWriteMany]
        -   storageClassName: standard-rwo
        +   storageClassName: standard-rwx
            resources: {requests: {storage: 1Ti}}
          ---
          # base: batch-job at spec.template.spec
          containers: [{name: main, image: "train:1.0", volumeMounts: [{name: data, mountPath: /data}]}]
          volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
    """
    for name, modes, _ in _claims(job):
        spec = modes.parent
        many = next((mode for mode in modes if mode.value == "ReadWriteMany"), None)
        if not many or not spec or spec["volumeName"] or spec["selector"] or spec["volumeMode"].value == "Block":
            continue
        storage = spec["storageClassName"]
        chosen = storage.text if storage else _default_class(job)
        if chosen and _makes_disks(job, chosen):
            yield Finding(
                f"the class {chosen} makes disks for one node, so the ReadWriteMany claim {name} stays pending",
                Label(storage, "use a class of shared storage"),
                [Label(many, "needs a shared file system")],
            )


def _default_class(job: Job) -> str | None:
    classes = job.cluster.all(StorageClass)
    names = {found.name for found in classes if found.annotations[DEFAULT_CLASS].value == "true"}
    return names.pop() if len(names) == 1 else None


def _makes_disks(job: Job, name: str) -> bool:
    classes = job.cluster.find(StorageClass, name)
    if classes:
        return all(found.field["provisioner"].value in _DISK_DRIVERS for found in classes)
    return name in _DISK_CLASSES


def _claims(job: Job) -> Iterator[tuple[str, Field, list[tuple[Role, Field]]]]:
    """Yields each claim's name, its access modes, and the roles that mount it."""
    users: dict[str, dict[Role, Field]] = {}
    for role in _running_together(job):
        for volume in role.pod.spec["volumes"]:
            claim, mount = volume["persistentVolumeClaim"]["claimName"], volume["name"].string or ""
            if claim.text and any(
                container.field["volumeMounts"].named(mount) for container in role.pod.all_containers
            ):
                users.setdefault(claim.text, {})[role] = claim
    # Volcano mounts the job's own volumes in every pod, and makes one claim for all of them.
    for volume in job.spec["volumes"]:
        everyone = dict.fromkeys(job.roles, volume["mountPath"])
        if name := volume["volumeClaimName"].text:
            users[name] = everyone
        else:
            yield f"at {volume['mountPath'].value}", volume["volumeClaim"]["accessModes"], list(everyone.items())
    for name, roles in users.items():
        if found := job.lookup(PersistentVolumeClaim, name):
            yield name, found.spec["accessModes"], list(roles.items())


def _running_together(job: Job) -> list[Role]:
    """Leaves out the roles that others wait to `Complete`, as those have released the claim by then."""
    waits = (entry for role in job.roles for entry in role.field["dependsOn"])
    done = {entry["name"].string for entry in waits if entry["status"].value == "Complete"}
    return [role for role in job.roles if role.name not in done]


def _is_tiny(role: Role) -> bool:
    containers = role.pod.containers
    cpus = [parse_quantity(container.requests["cpu"].value) for container in containers if "cpu" in container.requests]
    return bool(cpus) and all(cpu and cpu < 1 for cpu in cpus) and not any(container.gpus for container in containers)


def _share_a_node(roles: list[Role]) -> bool:
    if any(term["topologyKey"].value == HOSTNAME_LABEL for role in roles for term in _terms(role, "podAffinity")):
        return True
    nodes = {_node(role) for role in roles}
    return len(nodes) == 1 and None not in nodes


def _node(role: Role) -> str | None:
    terms = list(role.pod.node_terms)
    match = terms[0]["matchFields"][0] if len(terms) == 1 else Field(None)
    named = match["values"][0].string if match["operator"].value == "In" and not match["values"][1] else None
    return role.pod.spec["nodeName"].string or node_label(role, HOSTNAME_LABEL).string or named


def _spreads_over_nodes(role: Role) -> bool:
    return (role.count or 0) > 1 and any(
        term["topologyKey"].value == HOSTNAME_LABEL
        and term["labelSelector"]
        and selects(term["labelSelector"], role.pod.labels)
        for term in _terms(role, "podAntiAffinity")
    )


def _terms(role: Role, kind: str) -> Field:
    return role.pod.spec["affinity"][kind][REQUIRED_AFFINITY]

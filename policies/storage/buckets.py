"""Pods that GKE's Cloud Storage driver cannot serve."""

from collections.abc import Iterator

from trainlint.kinds.kubernetes import ServiceAccount
from trainlint.kinds.kubernetes.features import NATIVE_SIDECARS
from trainlint.kinds.pod import Workload
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.pods import has_volumes
from trainlint.policies._neighbours import GCS_FUSE, csi_mount, job_pods
from trainlint.policies.topics import STORAGE

_IDENTITY = "iam.gke.io/gcp-service-account"


@STORAGE.rule(
    id="bucket-out-of-reach", severity=Severity.WARNING, summary="Pod cannot mount its bucket", when=has_volumes
)
def bucket_out_of_reach(workload: Workload) -> Iterator[Finding]:
    """Before Kubernetes 1.29 the sidecar that serves a Cloud Storage bucket starts after the init containers, so one
    that mounts the bucket waits forever.

    On the host network a pod has no Workload Identity and acts as its node, unless the volume sets `hostNetworkPodKSA`,
    which needs GKE 1.33.3. That is reported only if its ServiceAccount is bound to a Google account, as many clusters
    give their nodes access.

    Source: GoogleCloudPlatform/gcs-fuse-csi-driver docs/known-issues.md, docs/authentication.md and docs/releases.md

    Example (kubernetes=1.28):
          # base: batch-job at spec.template
          metadata: {annotations: {gke-gcsfuse/volumes: "true"}}
          spec:
        -   initContainers: [{name: verify, image: "train:1.0", volumeMounts: [{name: data, mountPath: /data}]}]
            containers: [{name: main, image: "train:1.0", volumeMounts: [{name: data, mountPath: /data}]}]
            volumes: [{name: data, csi: {driver: gcsfuse.csi.storage.gke.io}}]
    """
    for pod in job_pods(workload):
        mounts = ((box, mount, csi_mount(pod, mount.volume).csi) for box in pod.all_containers for mount in box.mounts)
        buckets = [(box, mount, csi) for box, mount, csi in mounts if csi["driver"].value == GCS_FUSE]
        for container, mount, csi in buckets:
            if container.is_init and not NATIVE_SIDECARS.is_in(workload.targets):
                yield Finding(
                    f"on Kubernetes {workload.targets['kubernetes']} the bucket's sidecar starts after the init "
                    f"containers, so {container.name} waits for it forever",
                    Label(mount.field, "do this step in the main container"),
                    [Label(csi["driver"], "needs the sidecar")],
                )
        as_node = [csi for *_, csi in buckets if csi["volumeAttributes"]["hostNetworkPodKSA"].value in (None, "false")]
        is_node = as_node and pod.spec["hostNetwork"].value is True
        account = workload.lookup(ServiceAccount, pod.account.text) if is_node else None
        if account and account.annotations[_IDENTITY]:
            yield Finding(
                f"on the host network the bucket is opened as the node and not as {account.name}, so the mount fails "
                "unless the node has access",
                Label(pod.spec["hostNetwork"], 'remove it, or give the volume hostNetworkPodKSA: "true"'),
                [Label(account.annotations[_IDENTITY], "not used")],
            )

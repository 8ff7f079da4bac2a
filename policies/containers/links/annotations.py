"""Annotations that a webhook or a node agent reads from a pod, and that are missing there or name nothing."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache

from trainlint.kinds.job import Job
from trainlint.kinds.pod import ISTIO_INJECT, Pod, Workload
from trainlint.lint import Finding, Fix, Label, SetValue, Severity
from trainlint.lint.premises.pods import has_volumes, may_use_tpus
from trainlint.policies._neighbours import CLOUD_IDENTITIES, GCS_FUSE, csi_mount, job_pods
from trainlint.policies.topics import CONTAINERS
from trainlint.util.suggest import misspelt
from trainlint.util.text import join_words

_GCS_FUSE = "gke-gcsfuse/volumes"
_GKE_DEVICES = "devices.gke.io/container."
_TPU_NODES = "cloud-tpus.google.com/"
_TPU_VERSION = "tf-version.cloud-tpus.google.com"
_NO_NETWORK = "the pods get no second network"
_EVICTED = "the autoscaler ignores it when it evicts them"
_NO_IDENTITY = "the pods get no cloud identity"
_READ_FROM_PODS = {
    "k8s.v1.cni.cncf.io/networks": _NO_NETWORK,
    "networking.gke.io/interfaces": _NO_NETWORK,
    "karpenter.sh/do-not-disrupt": _EVICTED,
    "cluster-autoscaler.kubernetes.io/safe-to-evict": _EVICTED,
    _GCS_FUSE: "their buckets cannot be mounted",
    "networking.gke.io/default-interface": _NO_NETWORK,
    "linkerd.io/inject": "Linkerd ignores it",
    "vault.hashicorp.com/agent-inject": "the pods get no secrets",
    "iam.amazonaws.com/role": _NO_IDENTITY,
    _TPU_VERSION: "GKE rejects the pods",
    **{f"gke-gcsfuse/{name}-limit": "the sidecar keeps its limit" for name in ("cpu", "memory", "ephemeral-storage")},
}
_KNOWN = (*_READ_FROM_PODS, ISTIO_INJECT)
_HOLD_JSON = ("k8s.v1.cni.cncf.io/networks", "networking.gke.io/interfaces", "yunikorn.apache.org/task-groups")
_AZURE_IDENTITY = "azure.workload.identity/use"


@CONTAINERS.rule(
    id="misplaced-pod-annotation",
    severity=Severity.WARNING,
    summary="Annotation for the pods is on the job",
    silences=("missing-gcsfuse-annotation",),
    affects="spec",
)
def misplaced_pod_annotation(job: Job) -> Iterator[Finding]:
    """Multus, the autoscalers and GKE's agents read their annotations from pods. No operator copies them there from
    the job's own metadata, and as labels they do nothing. A cloud identity is read from the ServiceAccount on EKS and
    GKE, and is switched on by a label of the pod on AKS.

    Source: the documentation of Multus, Karpenter, Cluster Autoscaler and GKE; the outcome is inferred

    Example:
          # base: batch-job
        - metadata: {name: bert, annotations: {k8s.v1.cni.cncf.io/networks: roce}}
          spec:
            template:
        +     metadata: {annotations: {k8s.v1.cni.cncf.io/networks: roce}}
              spec: {restartPolicy: Never}
    """
    for key, field in (*job.annotations.entries(), *(job.owner.annotations.entries() if job.owner else ())):
        # What kustomize adds to all resources is reported with its transformer.
        if key not in _READ_FROM_PODS or not job.is_fully_known or field.origin.layer > job.metadata.origin.layer:
            continue
        if job.pods and not any(pod.metadata["annotations"][key] for pod in job.pods):
            yield Finding(
                f"{key} is read from pods, not from the job, so {_READ_FROM_PODS[key]}",
                Label(field, "move it to the pod template", on_key=True),
            )
    for pod in job.pods:
        labels, annotations = pod.metadata["labels"], pod.metadata["annotations"]
        for key, field in labels.entries():
            if key in _READ_FROM_PODS and not annotations[key]:
                message = f"{key} is read as an annotation, so {_READ_FROM_PODS[key]}"
                yield Finding(message, Label(field, "move it to annotations", on_key=True))
        for key, field in (*annotations.entries(), *job.annotations.entries()):
            if key in CLOUD_IDENTITIES and field.origin.layer <= job.metadata.origin.layer:
                message = f"{key} is read from the ServiceAccount, so {_NO_IDENTITY}"
                yield Finding(message, Label(field, "move it to the ServiceAccount", on_key=True))
        if (switch := annotations[_AZURE_IDENTITY] or job.labels[_AZURE_IDENTITY]) and not labels[_AZURE_IDENTITY]:
            message = f"{_AZURE_IDENTITY} is read as a label of the pod, so {_NO_IDENTITY}"
            yield Finding(message, Label(switch, "move it to the pod template's labels", on_key=True))


@CONTAINERS.rule(id="invalid-pod-annotation", severity=Severity.WARNING, summary="Annotation cannot be read")
def invalid_pod_annotation(pod: Pod) -> Iterator[Finding]:
    """The lists of a pod's networks and of YuniKorn's task groups are JSON in a string, which no schema checks. With
    a syntax error the pod gets no sandbox, or no gang. An annotation whose key has a typo is never read. The limits of
    Cloud Storage's sidecar are quantities, such as `4Gi`.

    Source: k8snetworkplumbingwg/multus-cni pkg/k8sclient/k8sclient.go, parsePodNetworkAnnotation;
    GoogleCloudPlatform/gcs-fuse-csi-driver pkg/webhook/config.go@5fcdc04a

    Example:
          # base: batch-job at spec.template
          metadata:
        -   annotations: {k8s.v1.cni.cncf.io/networks: '[{"name": "roce"},]'}
        +   annotations: {k8s.v1.cni.cncf.io/networks: '[{"name": "roce"}]'}
    """
    for key, field in pod.metadata["annotations"].entries():
        if key in _HOLD_JSON and "[" in (field.text or ""):
            try:
                json.loads(field.value)
            except (ValueError, RecursionError):
                yield Finding(f"{key} is not valid JSON, so it cannot be read", Label(field))
        elif re.fullmatch(r"gke-gcsfuse/.*-(?:limit|request)=[0-9]+ ?[KMGT]i?[Bb]", f"{key}={field.text}"):
            yield Finding(f"{field.value} is not a quantity, so GKE's webhook rejects the pods", Label(field))
        elif key not in _KNOWN and (meant := _key_meant(key)):
            yield Finding(f"nothing reads {key}", Label(field, f"did you mean {meant}?", on_key=True))


@lru_cache(maxsize=256)
def _key_meant(key: str) -> str | None:
    return misspelt(key, _KNOWN)


@CONTAINERS.rule(
    id="missing-gcsfuse-annotation",
    severity=Severity.WARNING,
    summary="Bucket is mounted without its sidecar",
    when=has_volumes,
)
def missing_gcsfuse_annotation(workload: Workload) -> Iterator[Finding]:
    """GKE's Cloud Storage driver mounts a bucket through a sidecar, which it adds only to a pod with the annotation
    `gke-gcsfuse/volumes: "true"`. Any other pod stays in ContainerCreating and holds its GPUs.

    Source: https://github.com/GoogleCloudPlatform/gcs-fuse-csi-driver/issues/153

    Example:
          # base: batch-job at spec.template
        + metadata: {annotations: {gke-gcsfuse/volumes: "true"}}
          spec:
            containers: [{name: main, image: "train:1.0", volumeMounts: [{name: data, mountPath: /data}]}]
            volumes: [{name: data, csi: {driver: gcsfuse.csi.storage.gke.io}}]
    """
    for pod in job_pods(workload):
        switch = pod.metadata["annotations"][_GCS_FUSE]
        for volume in pod.spec["volumes"]:
            driver = csi_mount(pod, volume).csi["driver"]
            if driver.value != GCS_FUSE or switch.value not in (None, "false"):
                continue
            mounted = [mount["name"].value for each in pod.all_containers for mount in each.field["volumeMounts"]]
            has_sidecar = any(container.name == "gke-gcsfuse-sidecar" for container in pod.all_containers)
            if workload.is_fully_known and not has_sidecar and volume["name"].value in mounted:
                yield Finding(
                    f'the pod lacks the annotation {_GCS_FUSE}: "true", so its bucket is never mounted',
                    Label(switch, "add it to the pod template"),
                    [Label(driver, "needs the sidecar")],
                    None if workload.PARTIAL_PODS else Fix("add the annotation", [SetValue(switch, "true")]),
                )
                break


@CONTAINERS.rule(id="unknown-device-container", severity=Severity.WARNING, summary="Devices go to no container")
def unknown_device_container(job: Job) -> Iterator[Finding]:
    """On GKE, `devices.gke.io/container.NAME` gives devices to the container of that name, as GPUDirect's daemon needs.
    If the pod has no such container, nothing gets them.

    Source: GoogleCloudPlatform/container-engine-accelerators nri_device_injector; the outcome is inferred

    Example:
          # base: batch-job at spec.template
          metadata:
            annotations:
        -     devices.gke.io/container.trainer: "- path: /dev/dmabuf_import_helper"
        +     devices.gke.io/container.main: "- path: /dev/dmabuf_import_helper"
    """
    for pod in job.pods:
        for key, field in pod.metadata["annotations"].entries():
            names = [container.name or "" for container in pod.all_containers] if key.startswith(_GKE_DEVICES) else []
            if names and all(names) and job.is_fully_known and key.removeprefix(_GKE_DEVICES) not in names:
                yield Finding(
                    f"the pod has no container {key.removeprefix(_GKE_DEVICES)}, so nothing gets these devices",
                    Label(field, f"it has {join_words(names)}", on_key=True),
                )


@CONTAINERS.rule(
    id="missing-tpu-version",
    severity=Severity.WARNING,
    summary="TPU node is asked for without a version",
    when=may_use_tpus,
)
def missing_tpu_version(job: Job) -> Iterator[Finding]:
    """For a `cloud-tpus.google.com` resource GKE starts a TPU node, whose software the pod must name in the annotation
    `tf-version.cloud-tpus.google.com`. Its webhook rejects any other pod. `google.com/tpu` needs no annotation.

    Source: https://github.com/polyaxon/polyaxon/issues/362

    Example:
          # base: batch-job at spec.template
        + metadata: {annotations: {tf-version.cloud-tpus.google.com: "2.12.0"}}
          spec:
            containers: [{name: main, resources: {limits: {cloud-tpus.google.com/v3: 8}}}]
    """
    for pod in job.pods if job.is_fully_known else ():
        asked = next((name for name, amount in pod.requests.items() if amount and name.startswith(_TPU_NODES)), None)
        if asked and not pod.metadata["annotations"][_TPU_VERSION]:
            yield Finding(
                f"the pod asks for {asked} without the annotation {_TPU_VERSION}, so GKE rejects it",
                Label(pod.request_fields(asked)[0], "needs the annotation on the pod template"),
            )

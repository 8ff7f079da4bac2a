"""What EFA, GKE's GPUDirect, SR-IOV and NVIDIA's multi-node NVLink need beside their variables."""

from collections.abc import Iterator

from trainlint.kinds.base_images import base_image_of
from trainlint.kinds.job import Job
from trainlint.launch.launchers import trainer_of
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.pods import may_use_fabric
from trainlint.policies._words import label
from trainlint.policies.topics import FABRIC

from ._ranks import NETWORKS, Trainer, spans_pods, trainers_of

_TCPX_INTERFACES = ("NCCL_FASTRAK_IFNAME", "NCCL_GPUDIRECTTCPX_SOCKET_IFNAME")
_PLUGIN_PATHS = ("LD_LIBRARY_PATH", "LD_PRELOAD", "NCCL_NET_PLUGIN")
_BRINGS_EFA_PLUGIN = ("efa-installer", "efa_installer", "ofi-nccl", "libfabric", "/opt/amazon", "activate", "ldconfig")


@FABRIC.rule(
    id="incomplete-fabric-setup",
    severity=Severity.WARNING,
    summary="Fast network lacks one of its parts",
    when=may_use_fabric,
)
def incomplete_fabric_setup(job: Job) -> Iterator[Finding]:
    """GKE's GPUDirect-TCPX and TCPXO need their daemon as a sidecar, and the node's further interfaces. Multi-node
    NVLink needs the channel of a ComputeDomain as a claim. A second network needs its annotation on the pod.
    NCCL reaches EFA through libfabric and aws-ofi-nccl, which stock images such as `pytorch/pytorch` do not have.

    Source: GoogleCloudPlatform/container-engine-accelerators gpudirect-tcpxo/nccl-test-latest.yaml;
    https://github.com/NVIDIA/aicr/issues/2277; aws/aws-ofi-nccl README.md

    Example:
          # base: batch-job
          spec:
            parallelism: 2
            template:
              spec:
        +       resourceClaims: [{name: imex, resourceClaimTemplateName: imex-channel}]
                containers:
                  - name: main
                    env: [{name: NCCL_MNNVL_ENABLE, value: "1"}]
        -           resources: {limits: {nvidia.com/gpu: 1}}
        +           resources: {limits: {nvidia.com/gpu: 1}, claims: [{name: imex}]}
    """
    for trainer in trainers_of(job) if spans_pods(job) and job.is_fully_known else ():
        if finding := _gpu_direct(trainer) or _nvlink(trainer) or _second_network(trainer) or _efa_plugin(trainer):
            yield finding


def _gpu_direct(trainer: Trainer) -> Finding | None:
    word = next(filter(None, map(trainer.variables.get, _TCPX_INTERFACES)), None)
    if word is None:
        return None
    if len(trainer.pod.all_containers) == 1:
        return Finding("the pod has no TCPX daemon, so NCCL cannot use GPUDirect", label(word, "needs the sidecar"))
    if not trainer.is_on_host_network and not trainer.may_have_attachments:
        message = f"the pod has no {word.spelling}, so NCCL cannot use GPUDirect"
        return Finding(message, label(word, "needs networking.gke.io/interfaces, or the host's network"))
    return None


def _nvlink(trainer: Trainer) -> Finding | None:
    word, container = trainer.setting("NCCL_MNNVL_ENABLE", "1"), trainer.container
    has_channel = "NVIDIA_IMEX_CHANNELS" in container.env or "NVIDIA_IMEX_CHANNELS" in trainer.variables
    is_claimed = any(claim.may_be_nvlink_channel for claim in trainer.pod.claims)
    if not word or is_claimed or container.may_see_all_gpus or has_channel:
        return None
    return Finding("the pod claims no IMEX channel, so NCCL fails to set up NVLink between nodes", label(word))


def _second_network(trainer: Trainer) -> Finding | None:
    function = next((amount for name, amount in trainer.devices.items() if "sriov" in name.lower()), None)
    annotations = (key for key, _ in trainer.pod.metadata["annotations"].entries())
    if not function or trainer.is_on_host_network or any("cni" in key for key in annotations):
        return None
    message = f"the pod holds {function.key} but names no network for it, so it gets no interface"
    return Finding(message, Label(function, f"add the annotation {NETWORKS}"))


def _efa_plugin(trainer: Trainer) -> Finding | None:
    base = base_image_of(trainer.container) if trainer.efa and trainer.container.gpus else None
    run = trainer_of(trainer.role) if base and not base.may_have_efa_plugin else None
    if not base or not run or not trainer.efa or run.container_mentions(*_BRINGS_EFA_PLUGIN, *_PLUGIN_PATHS):
        return None
    is_mounted = any(mount.path.startswith(("/opt", "/usr")) for mount in trainer.container.mounts)
    if is_mounted or run.command.variables.is_open or any(name in trainer.variables for name in _PLUGIN_PATHS):
        return None
    message = f"{base.name} has no NCCL plugin for EFA, so the ranks talk over TCP while the pods hold their adapters"
    at = Label(trainer.container.field["image"], "use an image with libfabric and aws-ofi-nccl")
    return Finding(message, at, [Label(trainer.efa, "not used")])

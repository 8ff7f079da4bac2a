"""EFA, InfiniBand and RoCE adapters against the settings that use them."""

from collections.abc import Iterator

from trainlint.kinds.devices import EFA_RESOURCE, GPU_RESOURCES
from trainlint.kinds.job import Job
from trainlint.kinds.machines import capacity_of, has_rdma
from trainlint.kinds.pod import Container
from trainlint.launch.collectives import pods_needed_together
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.pods import may_use_fabric
from trainlint.lint.premises.units import may_need_fabric
from trainlint.policies._words import label
from trainlint.policies.topics import FABRIC
from trainlint.source.field import Field
from trainlint.source.words import Word

from ._ranks import Trainer, spans_pods, trainers_of
from .machines import chosen_types

_NO_HCA = ("^", "eth")
"""These exclude adapters, or name a plain interface in order to match none."""
_TCP_PROVIDERS = ("tcp", "sockets", "^efa")
_VERBS_DEVICES = "/dev/infiniband"
_Setting = tuple[str, Word]


@FABRIC.rule(
    id="missing-fabric-device",
    severity=Severity.WARNING,
    summary="Pods are set up for an adapter they lack",
    replaces=("machine-efa-unused",),
    when=may_need_fabric,
)
def missing_fabric_device(job: Job) -> Iterator[Finding]:
    """A container sees an EFA, InfiniBand or RoCE adapter only if it asks for one. Without it NCCL falls back to TCP,
    which is many times slower and raises no error. If only some roles have it, their ranks cannot connect.
    Pods that fill Azure's ND machines, or Google's A3 Ultra and A4, are taken to need their adapters.

    A pod that is privileged, mounts the node's `/dev`, or has a claim, a second network or an unknown device is left
    alone. So is InfiniBand on the host network, and an EFA limit of 0.

    Source: NVIDIA/nccl src/plugin/net.cc@v2.30.7-1; https://github.com/aws/sagemaker-hyperpod-cli/issues/306;
    https://github.com/NVIDIA/aicr/issues/2276

    Example:
          # base: batch-job
          spec:
            parallelism: 2
            template:
              spec:
                containers:
                  - name: main
                    env: [{name: FI_PROVIDER, value: efa}]
        -           resources: {limits: {nvidia.com/gpu: 1}}
        +           resources: {limits: {nvidia.com/gpu: 1, vpc.amazonaws.com/efa: 1}}
    """
    trainers = trainers_of(job)
    is_sized_later = any(trainer.role.count is None and trainer.role.replicas for trainer in trainers)
    if not (spans_pods(job) or is_sized_later) or (job.KIND and not job.is_fully_known):
        return
    equipped = next((trainer for trainer in trainers if trainer.efa or trainer.rdma), None)
    for trainer in trainers:
        if trainer.may_have_adapter or _switches_off_all(trainer):
            continue
        efa = None if EFA_RESOURCE in trainer.container.requests else _asks_for_efa(trainer)
        if setting := efa or (None if trainer.is_on_host_network else _asks_for_verbs(trainer)):
            name, word = setting
            device = EFA_RESOURCE if efa else "RDMA device"
            outcome = "NCCL finds no network and fails" if name == "NCCL_NET" else "NCCL falls back to TCP"
            yield Finding(
                f"{name} is {word.text}, but the pods ask for no {device}, so {outcome}",
                Label(trainer.limits, f"add {device}" if efa else "add the cluster's RDMA resource", on_key=True),
                [label(word, "needs the adapter")],
            )
        elif equipped and trainer.container.gpus and _trains_with(trainer, equipped):
            adapter = equipped.efa or equipped.rdma or equipped.limits
            yield Finding(
                f"{equipped.role.name} has {adapter.key} and {trainer.role.name} does not, so their ranks pick "
                "different networks and cannot connect",
                Label(trainer.limits, f"add {adapter.key}", on_key=True),
                [Label(adapter, "only here")],
            )
        elif (machine := _filled_rdma_machine(trainer)) and pods_needed_together(job) > 1:
            message = f"each pod fills a {machine.value} and asks for none of its RDMA adapters, so NCCL uses TCP"
            at = Label(trainer.limits, "add the cluster's RDMA resource or network", on_key=True)
            yield Finding(message, at, [Label(machine, "has RDMA")])


def _filled_rdma_machine(trainer: Trainer) -> Field | None:
    types = [] if trainer.is_on_host_network or _switches_off(trainer) else chosen_types(trainer.role)
    name = (types[0].text or "") if len(types) == 1 else ""
    return types[0] if has_rdma(name) and trainer.container.gpus == capacity_of(name)[GPU_RESOURCES[0]] else None


def _trains_with(trainer: Trainer, other: Trainer) -> bool:
    job = trainer.role.job
    is_one_group = pods_needed_together(job) >= sum(each.role.count or 0 for each in trainers_of(job))
    return is_one_group and not trainer.is_on_host_network and not _switches_off(other)


def _asks_for_efa(trainer: Trainer) -> _Setting | None:
    if "FI_PROVIDER" in trainer.variables:
        return _first(trainer, FI_PROVIDER=("efa",))
    return _first(trainer, NCCL_NET=("aws libfabric",), FI_EFA_USE_DEVICE_RDMA=("1",))


def _asks_for_verbs(trainer: Trainer) -> _Setting | None:
    if "NCCL_IB_DISABLE" in trainer.variables and not trainer.setting("NCCL_IB_DISABLE", "0"):
        return None
    words = ((name, trainer.variables.get(name)) for name in ("NCCL_IB_HCA", "NCCL_IB_GID_INDEX"))
    tuned = ((name, word) for name, word in words if word and word.text and not word.text.startswith(_NO_HCA))
    return _first(trainer, NCCL_NET=("ib", "gib")) or next(tuned, None)


def _first(trainer: Trainer, **values: tuple[str, ...]) -> _Setting | None:
    return next(((name, word) for name in values if (word := trainer.setting(name, *values[name]))), None)


def _switches_off_all(trainer: Trainer) -> _Setting | None:
    return _first(trainer, NCCL_NET=("socket",))


def _switches_off(trainer: Trainer) -> _Setting | None:
    """EFA is reached through a plugin, which `NCCL_IB_DISABLE` does not touch. InfiniBand may be as well."""
    if trainer.efa:
        own = _first(trainer, FI_PROVIDER=_TCP_PROVIDERS, NCCL_NET_PLUGIN=("none",), NCCL_NET=("ib",))
    else:
        has_plugin = "NCCL_NET" in trainer.variables or "NCCL_NET_PLUGIN" in trainer.variables
        own = None if has_plugin else _first(trainer, NCCL_IB_DISABLE=("1",))
    return _switches_off_all(trainer) or own


@FABRIC.rule(
    id="fabric-switched-off",
    severity=Severity.WARNING,
    summary="Pods hold an adapter that NCCL may not use",
    when=may_use_fabric,
)
def fabric_switched_off(job: Job) -> Iterator[Finding]:
    """`NCCL_IB_DISABLE=1`, `NCCL_NET=Socket` and `FI_PROVIDER=tcp` are often left over from debugging. The pods then
    hold their adapters and send every gradient over TCP.

    Source: NVIDIA/nccl src/transport/net_ib/init.cc and src/plugin/net.cc@v2.30.7-1; libfabric's fabric(7)

    Example:
          # base: batch-job
          spec:
            parallelism: 2
            template:
              spec:
                containers:
                  - name: main
        -           env: [{name: NCCL_IB_DISABLE, value: "1"}]
                    resources: {limits: {nvidia.com/gpu: 1, rdma/ib: 1}}
    """
    for trainer in trainers_of(job) if spans_pods(job) else ():
        if (adapter := trainer.efa or trainer.rdma) and (setting := _switches_off(trainer)):
            name, word = setting
            yield Finding(
                f"{name} is {word.text}, so the ranks talk over TCP while the pods hold {adapter.key}",
                label(word, "switches the adapter off"),
                [Label(adapter, "not used")],
            )


@FABRIC.rule(
    id="adapters-by-host-path",
    severity=Severity.WARNING,
    summary="Container mounts adapters it may not open",
    when=may_use_fabric,
)
def adapters_by_host_path(job: Job) -> Iterator[Finding]:
    """A `hostPath` shows the files in `/dev/infiniband`, but a container that is not privileged may open only the
    devices that a plugin gave it. With none, NCCL falls back to TCP.

    Beside EFA the mount is not needed, and it does harm on a node with further adapters: libfabric opens every device
    that it sees, fails on those, and offers no EFA at all.

    Source: https://github.com/aws-samples/aws-do-eks/pull/63

    Example:
          # base: batch-job
          spec:
            parallelism: 2
            template:
              spec:
        -       volumes: [{name: verbs, hostPath: {path: /dev/infiniband}}]
                containers:
                  - name: main
        -           volumeMounts: [{name: verbs, mountPath: /dev/infiniband}]
                    resources: {limits: {nvidia.com/gpu: 1, vpc.amazonaws.com/efa: 1}}
    """
    for trainer in trainers_of(job) if spans_pods(job) and job.is_fully_known else ():
        is_privileged = trainer.container.field["securityContext"]["privileged"].value not in (None, False)
        if is_privileged or trainer.may_have_attachments or "NVIDIA_MOFED" in trainer.variables:
            continue
        for mount, volume, _ in trainer.container.mounts if not _switches_off(trainer) else ():
            if (volume["hostPath"]["path"].text or "").rstrip("/") != _VERBS_DEVICES:
                continue
            if trainer.efa:
                yield Finding(
                    "this mount shows adapters that the container may not open, so on a node with more than its "
                    f"{EFA_RESOURCE} NCCL falls back to TCP",
                    Label(mount, "remove it: the plugin adds the devices"),
                    [Label(trainer.efa, "all that it may open")],
                )
            else:
                yield Finding(
                    f"the container is not privileged and asks for no adapter, so it cannot open {_VERBS_DEVICES} "
                    "and NCCL falls back to TCP",
                    Label(mount, "ask for the cluster's RDMA resource instead"),
                )


@FABRIC.rule(
    id="memory-not-lockable", severity=Severity.WARNING, summary="RDMA cannot pin its memory", when=may_use_fabric
)
def memory_not_lockable(job: Job) -> Iterator[Finding]:
    """RDMA pins its buffers, which takes `IPC_LOCK` or a high `memlock` limit. Kubernetes gives an added capability
    only to root, so any other user stays under the limit of the node's container runtime, often 8 MiB.

    Many clusters lift that limit. So an RDMA pod without `IPC_LOCK` only gets advice, unless another container of the
    job has it. So does EFA, as the images of its nodes lift the limit.

    Source: https://github.com/NVIDIA/nvidia-container-toolkit/issues/2037; capabilities(7)

    Example:
          # base: batch-job
          spec:
            parallelism: 2
            template:
              spec:
                containers:
                  - name: main
        -           securityContext: {runAsUser: 1000, capabilities: {add: [IPC_LOCK]}}
        +           securityContext: {runAsUser: 0, capabilities: {add: [IPC_LOCK]}}
                    resources: {limits: {nvidia.com/gpu: 1, rdma/ib: 1}}
    """
    for trainer in trainers_of(job) if spans_pods(job) else ():
        container = trainer.container
        context, user = container.field["securityContext"], container.security("runAsUser")
        added = _lock_capability(container)
        non_root = user if user else container.security("runAsNonRoot")
        if added and (user.integer or non_root.value is True) and trainer.may_have_adapter:
            yield Finding(
                "a process that is not root never gets IPC_LOCK, so under the node's memlock limit RDMA cannot pin "
                "its buffers",
                Label(non_root, "run as root, or lift the limit on the nodes"),
                [Label(added, "has no effect")],
                severity=Severity.INFO if trainer.efa else None,
            )
        elif trainer.rdma and not added and not context["privileged"].value and not _switches_off(trainer):
            others = (box for role in job.roles for box in role.pod.all_containers)
            elsewhere = next(filter(None, map(_lock_capability, others)), None)
            yield Finding(
                "the container lacks IPC_LOCK, so RDMA can pin its buffers only if the nodes lift the memlock limit",
                Label(context["capabilities"]["add"], "add IPC_LOCK"),
                [Label(trainer.rdma, "pins memory"), *([Label(elsewhere, "only here")] if elsewhere else ())],
                severity=None if elsewhere else Severity.INFO,
            )


def _lock_capability(container: Container) -> Field | None:
    added = container.field["securityContext"]["capabilities"]["add"]
    return next((item for item in added if item.value in ("IPC_LOCK", "CAP_IPC_LOCK", "ALL")), None)

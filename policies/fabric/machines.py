"""A pod's requests against the machine type that it selects."""

from collections.abc import Iterator
from decimal import Decimal

from trainlint.kinds.devices import EFA_RESOURCE, GKE_ACCELERATOR_LABEL, GPU_RESOURCES
from trainlint.kinds.job import Job, Role
from trainlint.kinds.machines import INSTANCE_TYPE_LABELS, capacity_of
from trainlint.kinds.nodes import node_labels
from trainlint.kinds.quantity import format_amount
from trainlint.kinds.tpu import TOPOLOGY_LABEL, TYPE_LABEL
from trainlint.launch.collectives import pods_needed_together
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.pods import selects_nodes, shows_nodes
from trainlint.policies._words import label
from trainlint.policies.topics import FABRIC
from trainlint.source.field import Field
from trainlint.util.text import join_words

from ._ranks import spans_pods, trainers_of

_NEVER_EMPTY = (
    *INSTANCE_TYPE_LABELS,
    TYPE_LABEL,
    TOPOLOGY_LABEL,
    "kubernetes.io/hostname",
    "kubernetes.io/arch",
    "topology.kubernetes.io/zone",
    "topology.kubernetes.io/region",
    "nvidia.com/gpu.product",
    GKE_ACCELERATOR_LABEL,
    "cloud.google.com/gke-nodepool",
    "eks.amazonaws.com/nodegroup",
    "karpenter.sh/nodepool",
    "kubernetes.azure.com/agentpool",
)


@FABRIC.rule(
    id="empty-node-selector",
    severity=Severity.WARNING,
    summary="Pod selects an empty value that no node has",
    when=selects_nodes,
)
def empty_node_selector(job: Job) -> Iterator[Finding]:
    """An empty value in a `nodeSelector` matches only nodes whose label is empty too. The labels for a node's type,
    place and accelerator never are. It happens when a template writes the entry for a role that needs none.

    Source: https://github.com/AI-Hypercomputer/xpk/pull/1006

    Example:
          # base: batch-job at spec.template.spec
        - nodeSelector: {cloud.google.com/gke-tpu-topology: ""}
    """
    for role in job.roles:
        for key, value in role.pod.spec["nodeSelector"].entries() if role.count != 0 else ():
            if value.value == "" and key in _NEVER_EMPTY:
                yield Finding(
                    f"no node has an empty {key}, so the pod stays Pending",
                    Label(value, "give it a value, or remove the entry"),
                )


@FABRIC.rule(
    id="pod-exceeds-machine",
    severity=Severity.WARNING,
    summary="Pod asks for more than its node has",
    when=shows_nodes,
)
def pod_exceeds_machine(job: Job) -> Iterator[Finding]:
    """A pod that selects a machine type and asks for more GPUs or EFA adapters than that has stays Pending. It happens
    when a job moves to another type: a p5.48xlarge has 32 adapters, a p5en.48xlarge 16 and a p4d.24xlarge 4.
    The node keeps some cores and memory for itself, so a pod cannot have all of those.

    The common machines of AWS, Google Cloud and Azure are known. The type is read from the selector, the affinity,
    Kueue's flavors or Karpenter's pools. Time-slicing makes a node offer more GPUs than it has.

    Source: aws/sagemaker-hyperpod-cli src/sagemaker/hyperpod/training/constants.py@2d082e97

    Example:
          # base: batch-job at spec.template.spec
          nodeSelector: {node.kubernetes.io/instance-type: p4d.24xlarge}
        - containers: [{name: main, image: "train:1.0", resources: {limits: {vpc.amazonaws.com/efa: 32}}}]
        + containers: [{name: main, image: "train:1.0", resources: {limits: {vpc.amazonaws.com/efa: 4}}}]
    """
    for role in job.roles:
        types = _instance_types(role) if role.count != 0 else []
        machines = [capacity_of(field.text or "") for field in types]
        for name in machines[0] if machines else ():
            asked = role.pod.requests.get(name, Decimal())
            most, is_device = max(machine.get(name, asked + 1) for machine in machines), "/" in name
            if asked > most or (asked == most and not is_device):
                limits = [box.field["resources"]["limits"][name] for box in role.pod.containers if is_device]
                yield Finding.between(
                    f"the pod asks for {format_amount(name, asked)} of {name}, but a "
                    f"{join_words((field.value for field in types), 'or')} has {format_amount(name, Decimal(most))}"
                    f"{'' if is_device else ' and keeps some for itself'}, so the pod stays Pending",
                    Label(next(filter(None, limits), role.pod.request_fields(name)[0])),
                    Label(types[0], "the machine type"),
                )


@FABRIC.rule(
    id="machine-efa-unused",
    severity=Severity.WARNING,
    summary="Pods fill EFA machines and leave EFA idle",
    when=selects_nodes,
)
def machine_efa_unused(job: Job) -> Iterator[Finding]:
    """Machines such as p4d and p5 reach their network speed only through EFA, which a pod must ask for. A job that
    trains across whole machines without it sends its gradients over TCP. One adapter less than the machine has is
    accepted, as nodes may be set up without EFA on their first network card.

    Source: https://github.com/aws/sagemaker-hyperpod-cli/issues/306

    Example:
          # base: pytorch-job at spec.pytorchReplicaSpecs
          Worker:
            replicas: 2
            template:
              spec:
                nodeSelector: {node.kubernetes.io/instance-type: p4d.24xlarge}
                containers:
                  - name: pytorch
                    image: train:1.0
        -           resources: {limits: {nvidia.com/gpu: 8}}
        +           resources: {limits: {nvidia.com/gpu: 8, vpc.amazonaws.com/efa: 4}}
    """
    for trainer in trainers_of(job) if spans_pods(job) and job.is_fully_known else ():
        types = chosen_types(trainer.role)
        machine = capacity_of(types[0].text or "") if len(types) == 1 else {}
        if machine.get(EFA_RESOURCE, 0) < 2 or trainer.container.gpus != machine[GPU_RESOURCES[0]]:
            continue
        is_chosen = EFA_RESOURCE in trainer.container.requests or {"FI_PROVIDER", "NCCL_NET"} & trainer.variables.keys()
        asked = trainer.efa.integer if trainer.efa else None
        if trainer.efa and asked and asked < machine[EFA_RESOURCE] - 1 and pods_needed_together(job) > 1:
            yield Finding(
                f"each pod fills a {types[0].value} and asks for {asked} of its {machine[EFA_RESOURCE]} EFA adapters, "
                "so the ranks get a part of its bandwidth",
                Label(trainer.efa, f"write {machine[EFA_RESOURCE]}"),
            )
        elif not is_chosen and not trainer.may_have_adapter and pods_needed_together(job) > 1:
            yield Finding(
                f"each pod fills a {types[0].value} and asks for none of its {machine[EFA_RESOURCE]} EFA adapters, so "
                "the ranks talk over TCP",
                Label(trainer.limits, f"add {EFA_RESOURCE}: {machine[EFA_RESOURCE]}", on_key=True),
                [Label(types[0], "has EFA")],
            )


@FABRIC.rule(
    id="efa-without-rdma", severity=Severity.WARNING, summary="EFA of this machine has no RDMA", when=shows_nodes
)
def efa_without_rdma(job: Job) -> Iterator[Finding]:
    """`FI_EFA_USE_DEVICE_RDMA=1` comes from recipes for p4d and p5. On g4dn, g5 and p3dn, whose adapters cannot read
    remote memory, libfabric aborts at it.

    Source: libfabric's fi_efa(7); aws/aws-ofi-nccl doc/efa-env-var.md

    Example:
          # base: batch-job at spec.template.spec
          nodeSelector: {node.kubernetes.io/instance-type: g5.8xlarge}
          containers:
            - name: main
        -     env: [{name: FI_EFA_USE_DEVICE_RDMA, value: "1"}]
              resources: {limits: {nvidia.com/gpu: 1, vpc.amazonaws.com/efa: 1}}
    """
    for trainer in trainers_of(job):
        word = trainer.setting("FI_EFA_USE_DEVICE_RDMA", "1") if trainer.efa else None
        for field in _instance_types(trainer.role)[:1] if word else ():
            if word and (field.text or "").removeprefix("ml.").startswith(("g4dn.", "g5.", "p3dn.")):
                message = f"the EFA of a {field.value} has no RDMA, so libfabric aborts"
                yield Finding(message, label(word, "remove it"), [Label(field)])


def chosen_types(role: Role) -> list[Field]:
    """Leaves out those of a flavor, which offers the same machines to jobs that need no fast network."""
    return [field for field in _instance_types(role) if "nodeLabels" not in field.path]


def _instance_types(role: Role) -> list[Field]:
    """Returns the types that its pods may run on. Empty if they may run on any, or on nodes that share out GPUs."""
    labels = node_labels(role)
    keys = () if any("shar" in key for key in labels) else (*INSTANCE_TYPE_LABELS, GKE_ACCELERATOR_LABEL)
    return next((labels[key] for key in keys if key in labels), [])

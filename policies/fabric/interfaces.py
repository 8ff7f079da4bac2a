"""The network interfaces that NCCL and Gloo are told to use, against those that a pod has."""

import re
from collections.abc import Iterator

from trainlint.kinds.job import Job
from trainlint.launch.collectives import pods_needed_together
from trainlint.lint import Finding, Severity
from trainlint.lint.premises.pods import may_use_fabric
from trainlint.policies._words import label
from trainlint.policies.topics import FABRIC

from ._ranks import Trainer, spans_pods, trainers_of

_POD_INTERFACE = "eth0"
_NODE_INTERFACE = re.compile(r"(en[opsx]|bond|ib|rdma|mlx)\w*|en|(eth|net)[1-9][0-9]*")


@FABRIC.rule(
    id="unusable-interface",
    severity=Severity.WARNING,
    summary="Ranks are bound to an interface that fails",
    when=may_use_fabric,
)
def unusable_interface(job: Job) -> Iterator[Finding]:
    """A pod has `lo` and `eth0`. Names such as `ens5`, `bond0` and `ib0` are the node's, and exist in a pod only on the
    host network or through a second network. NCCL and Gloo stop if they do not find the interface that is named. On
    `lo`, ranks in different pods cannot reach each other.

    Source: NVIDIA/nccl src/misc/socket.cc@v2.30.7-1; https://github.com/NVIDIA/nccl/issues/286

    Example:
          # base: batch-job at spec.template.spec.containers[0]
        - env: [{name: NCCL_SOCKET_IFNAME, value: ens5}]
        + env: [{name: NCCL_SOCKET_IFNAME, value: eth0}]
          resources: {limits: {nvidia.com/gpu: 1}}
    """
    for trainer in trainers_of(job):
        for name in ("NCCL_SOCKET_IFNAME", "GLOO_SOCKET_IFNAME"):
            word = trainer.variables.get(name)
            if not word or not word.text:
                continue
            if word.text in ("lo", "=lo") and spans_pods(job) and pods_needed_together(job) > 1:
                message = f"{name} is the loopback interface, so ranks in different pods cannot reach each other"
                yield Finding(message, label(word, "name the pod's own interface"))
            elif re.fullmatch(r"=?(?:docker|virbr|cni|flannel)[\w.]*", word.text) and pods_needed_together(job) > 1:
                message = f"{name} is a bridge inside one node, so ranks on different nodes cannot reach each other"
                yield Finding(message, label(word, "name an interface that leads to the other nodes"))
            elif not job.is_fully_known or not _has_one_interface(trainer):
                continue
            elif name.startswith("NCCL") and _leaves_loopback(word.text) and pods_needed_together(job) > 1:
                message = f"{name} leaves a pod only its loopback, so ranks in different pods cannot reach each other"
                yield Finding(message, label(word, f"write {_POD_INTERFACE}"))
            elif _misses_the_pod(name, word.text):
                yield Finding(
                    f"{name} is {word.text}, but off the host network a pod has only {_POD_INTERFACE}, so the ranks "
                    "find no interface",
                    label(word, f"write {_POD_INTERFACE}"),
                )


def _has_one_interface(trainer: Trainer) -> bool:
    return not trainer.is_on_host_network and not trainer.may_have_attachments


def _leaves_loopback(value: str) -> bool:
    items = value[1:].split(",")
    return value.startswith("^") and "lo" not in items and not {"eth", _POD_INTERFACE}.isdisjoint(items)


def _misses_the_pod(name: str, value: str) -> bool:
    """Gloo opens every interface of its list, and NCCL those that it finds."""
    items = value.lstrip("^=").split(",")
    if name.startswith("GLOO"):
        return value[0] not in "^=" and any(map(_NODE_INTERFACE.fullmatch, items))
    if value.startswith("^"):
        return "lo" in items and not {"eth", _POD_INTERFACE}.isdisjoint(items) and "=" not in value
    return all(map(_NODE_INTERFACE.fullmatch, items))

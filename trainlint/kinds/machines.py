"""The GPUs, EFA adapters, cores and memory of cloud machine types.

Source: aws/sagemaker-hyperpod-cli src/sagemaker/hyperpod/training/constants.py@2d082e97; skypilot-org/skypilot
sky/catalog/gcp_catalog.py@00526108. The GPUs of Azure's and of AWS's older machines are from third parties' lists.
"""

import re
from typing import NamedTuple

from .devices import EFA_RESOURCE, GPU_RESOURCES

INSTANCE_TYPE_LABELS = ("node.kubernetes.io/instance-type", "beta.kubernetes.io/instance-type")


class _Size(NamedTuple):
    gpus: int
    adapters: int
    gib: int | None = None
    """Left out where it follows from the family and the cores."""


_AWS = {
    r"(g5|g6|g6e)\.[24]?xlarge": _Size(1, 0),
    r"(g5|g6|g6e)\.(8|16)xlarge": _Size(1, 1),
    r"(g5|g6)\.(12|24)xlarge|g6e\.12xlarge": _Size(4, 1),
    r"g6e\.24xlarge": _Size(4, 2),
    r"(g5|g6)\.48xlarge": _Size(8, 1),
    r"g6e\.48xlarge": _Size(8, 4),
    r"p4de?\.24xlarge": _Size(8, 4, 1152),
    r"p5\.4xlarge": _Size(1, 1, 256),
    r"p5e?\.48xlarge": _Size(8, 32, 2048),
    r"p5en\.48xlarge": _Size(8, 16, 2048),
    r"p6-b200\.48xlarge": _Size(8, 8, 2048),
    r"p6-b300\.48xlarge": _Size(8, 16, 4096),
    r"g7e\.12xlarge": _Size(2, 1, 512),
    r"g7e\.24xlarge": _Size(4, 2, 1024),
    r"g7e\.48xlarge": _Size(8, 4, 2048),
}
_GPUS = {
    0: r"([cmrt][3-8][a-z]*|trn[12]n?|inf[12])\.\w+|(e2|n2d?)-.+",
    1: r"g4dn\.([248]|16)?xlarge|g7e\.[248]xlarge|p3\.2xlarge|g2-standard-(4|8|12|16|32)"
    r"|Standard_NC(6s_v3|(4|8|16)as_T4_v3|24ads_A100_v4|40ads_H100_v5)",
    2: r"g2-standard-24|Standard_NC(12s_v3|48ads_A100_v4|80adis_H100_v5)",
    4: r"g4dn\.12xlarge|p3\.8xlarge|p6e-gb200\.36xlarge|g2-standard-48|Standard_NC(24s_v3|64as_T4_v3|96ads_A100_v4)"
    r"|nvidia-(tesla-(t4|p4|p100)|gb200)",
    8: r"g4dn\.metal|p3\.16xlarge|p3dn\.24xlarge|g2-standard-96|Standard_ND96(asr_v4|amsr_A100_v4|isr_H[12]00_v5)"
    r"|nvidia-(tesla-v100|l4|a100-80gb|h100-(mega-)?80gb|h200-141gb|b200)",
}
"""The machines of which only NVIDIA's GPUs are known. An accelerator of GKE stands for its largest machine."""
_WITH_RDMA = r"Standard_ND96(asr_v4|amsr_A100_v4|isr_H[12]00_v5)|a3-ultragpu-8g|a4-highgpu-8g|nvidia-(h200-141gb|b200)"


def has_rdma(instance_type: str) -> bool:
    """Returns whether a machine's GPUs are linked to others by InfiniBand or RoCE."""
    return re.fullmatch(_WITH_RDMA, instance_type) is not None


def capacity_of(instance_type: str) -> dict[str, int]:
    """Returns how much of each resource a node has, as far as that is known."""
    if google := re.fullmatch(r"a[234]x?-[a-z]+gpu-([0-9]{1,2})g", instance_type):
        return {GPU_RESOURCES[0]: int(google[1])}
    name = instance_type.removeprefix("ml.")
    size = next((size for pattern, size in _AWS.items() if re.fullmatch(pattern, name)), None)
    if size is None:
        gpus = next((gpus for gpus, pattern in _GPUS.items() if re.fullmatch(pattern, name)), None)
        return {} if gpus is None else {GPU_RESOURCES[0]: gpus}
    family, _, multiple = name.removesuffix("xlarge").partition(".")
    cores = 4 * int(multiple or 1)
    gib = size.gib or cores * (8 if family == "g6e" else 4)
    return {GPU_RESOURCES[0]: size.gpus, EFA_RESOURCE: size.adapters, "cpu": cores, "memory": gib * 2**30}

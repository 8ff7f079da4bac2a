"""The generation of NVIDIA's GPUs that a role runs on.

Source: NVIDIA/nccl makefiles/common.mk@v2.30.7-1, for the releases of CUDA; pytorch/pytorch torch/cuda/__init__.py,
is_bf16_supported. No source was read for which model or machine belongs to a generation.
"""

import re
from typing import NamedTuple

from trainlint.source.field import Field

from .job import Role
from .nodes import node_labels
from .releases import Releases


class Generation(NamedTuple):
    models: str
    machines: str
    """AWS's families. Most are too short to count anywhere but at the start of an instance type."""
    cuda: Releases | None = None
    """The releases of CUDA that build kernels for it. None if all of 10 and 11 do."""
    has_bf16: bool = True


_GENERATIONS = (
    Generation("t4|[vp]100|k80|tesla-p4", "g4dn|p3|p3dn", has_bf16=False),
    Generation("a100|a10g?|l4|l40s?|p4de?", "g5|g6e?", Releases.parse(since="11.0")),
    Generation("h100|h200", "p5(?:en?)?", Releases.parse(since="11.8")),
    Generation("g?b200", "p6", Releases.parse(since="12.8")),
)


def generation_of(role: Role) -> tuple[Generation, Field] | None:
    """Returns the generation of all nodes that it may run on, with a value that names it."""
    for values in node_labels(role).values():
        for generation in _GENERATIONS:
            pattern = rf"(?<![a-z0-9])(?:{generation.models})(?![a-z0-9])|^(?:ml\.)?(?:{generation.machines})\."
            if all(re.search(pattern, (value.text or "").lower()) for value in values):
                return generation, values[0]
    return None

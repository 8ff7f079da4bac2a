"""Containers that hold GPUs, but do not train."""

import re

from trainlint.kinds.base_images import base_image_of
from trainlint.kinds.pod import Container

_TOOLS = frozenset((
    "sleep", "tail", "echo", "printf", "true", "false", ":", "exit", "set", "trap", "wait", "cd", "ls", "cat", "env",
    "printenv", "date", "hostname", "grep", "head", "tee", "lspci", "ibstat", "ibv_devinfo", "fi_info",
    "nvidia-smi", "rocm-smi", "amd-smi", "rocminfo", "hl-smi", "xpu-smi", "neuron-ls", "dcgmi", "gpu_burn", "gpu-burn",
    "deviceQuery", "vectorAdd", "nvbandwidth", "service",
))  # fmt: skip
_PLAIN_MODULES = ("os", "sys", "time", "socket", "json", "random", "datetime", "platform")
_BARE_IMAGES = r"(?:.*/)?(?:busybox|pause|agnhost|cuda-sample|cuda-vector-add|gpu-?burn)(?:[:@].*)?"


def is_idle(container: Container) -> bool:
    """Returns whether it only sleeps or probes its devices. A launcher in another pod may still start ranks in it."""
    if re.fullmatch(_BARE_IMAGES, container.field["image"].string or ""):
        return True
    if not container.argv and (image := base_image_of(container)) and "python" in image.lacks:
        return True
    if not container.field["command"] or container.pod.owner.rewrites_command(container):
        return False
    from .argv import commands

    steps = commands(container)
    return bool(steps) and all(
        step.program in _TOOLS or _only_prints([word.spelling for word in step.words]) for step in steps
    )


def _only_prints(words: list[str]) -> bool:
    """Returns whether it is inline Python that can reach no library and start no program."""
    if len(words) != 3 or not re.fullmatch(r"python[\d.]*", words[0]) or words[1] != "-c" or "print(" not in words[2]:
        return False
    imports = re.findall(r"\b(?:import|from) +([^;\n]+)", words[2])
    is_plain = all(name.strip() in _PLAIN_MODULES for names in imports for name in names.split(","))
    return is_plain and not re.search(r"system|exec|spawn|popen|eval|__import__", words[2])

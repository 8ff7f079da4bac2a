"""The release of PyTorch in an image, against the command and the GPUs that it is given."""

import re
from collections.abc import Iterator

from trainlint.kinds.gpu_generations import generation_of
from trainlint.kinds.job import Role
from trainlint.kinds.pod import Container
from trainlint.kinds.pytorch_releases import HAS_DASHED_FLAGS, HAS_TORCHRUN, cuda_release, torch_release
from trainlint.launch.launchers import Torchrun, launches_in
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.pods import names_a_torch_release
from trainlint.policies.topics import CONTAINERS


@CONTAINERS.rule(
    id="pytorch-too-old",
    severity=Severity.WARNING,
    summary="Image's PyTorch is older than its command or its GPUs",
    when=names_a_torch_release,
)
def pytorch_too_old(role: Role) -> Iterator[Finding]:
    """torchrun came with PyTorch 1.10, and its flags with dashes with 2.0. A build for an earlier CUDA has no kernels
    for later GPUs: Ampere needs 11.0, Hopper 11.8 and Blackwell 12.8. The releases are read from the image's tag.

    Source: https://github.com/kubeflow/trainer/issues/1991; https://github.com/pytorch/pytorch/pull/94505;
    NVIDIA/nccl makefiles/common.mk@v2.30.7-1. None was read for which GPU or machine is of which generation

    Example:
          # base: batch-job at spec.template.spec.containers[0]
          image: pytorch/pytorch:1.13.1-cuda11.6-cudnn8-runtime
        - command: [torchrun, --nproc-per-node=1, train.py]
        + command: [torchrun, --nproc_per_node=1, train.py]
    """
    container = role.main_container
    if container and torch_release(container) and (finding := _launcher(role, container) or _kernels(role, container)):
        yield finding


def _launcher(role: Role, container: Container) -> Finding | None:
    release, image = torch_release(container), container.field["image"]
    if release is None or HAS_DASHED_FLAGS.holds(release):
        return None
    name = f"PyTorch {release}"
    for run in launches_in(role):
        if not isinstance(run, Torchrun) or run.container is not container or run.container_mentions("install"):
            continue
        if run.name == "torchrun" and not HAS_TORCHRUN.holds(release):
            at = Label(run.word.place, "use python -m torch.distributed.launch")
            return Finding(f"{name} has no torchrun, so the container fails", at, [Label(image)])
        if word := next((word for word in run.own_words if re.match(r"--[a-z]+-[a-z]", word.spelling)), None):
            message = f"{name} has no flag --{word.flag_name}, so {run.name} stops at start"
            return Finding(message, Label(word.place, "write _ for the dashes in its name"), [Label(image)])
    return None


def _kernels(role: Role, container: Container) -> Finding | None:
    cuda = cuda_release(container) if container.gpus else None
    if not cuda or not (selected := generation_of(role)):
        return None
    fitting, value = selected[0].cuda, selected[1]
    if fitting is None or fitting.holds(cuda):
        return None
    message = f"{value.text} needs CUDA {fitting.first}, so this PyTorch has no kernels for it"
    return Finding.between(message, Label(container.field["image"], "use a later build"), Label(value))

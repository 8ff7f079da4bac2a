"""Pods that cannot play their part in a distributed run."""

import re
from collections.abc import Iterator

from trainlint.kinds.job import Job, Role
from trainlint.kinds.kubernetes import BatchJob
from trainlint.launch.launchers import NodeLauncher, trainer_of
from trainlint.lint import Finding, Fix, Label, SetValue, Severity
from trainlint.lint.premises.commands import may_train_without_gpus
from trainlint.policies.topics import LAUNCHERS
from trainlint.util.text import pluralize

_NCCL = r"--(?:dist[-_]|ddp[-_])?backend[= ]nccl\b"
_INDEX = r"\$[({]?JOB_COMPLETION_INDEX\b(?!:?[-=])"


@LAUNCHERS.rule(
    id="rank-without-gpu",
    severity=Severity.WARNING,
    summary="Pod that trains on GPUs asks for none",
    replaces=("missing-gpu-request",),
    when=may_train_without_gpus,
)
def rank_without_gpu(job: Job) -> Iterator[Finding]:
    """A PyTorchJob's Master is no coordinator: it is rank 0, and trains as the Workers do. NCCL needs a GPU in each.

    Reported for a role of any kind of job that is among the ranks, and names the nccl backend or runs the command of a
    role with GPUs.

    Source: kubeflow/trainer pkg/controller.v1/pytorch/envvar.go@v1.9.4; PyTorch's torch.distributed documentation

    Example:
          # base: pytorch-job at spec.pytorchReplicaSpecs.Master
          replicas: 1
          template:
            spec:
              containers:
                - name: pytorch
                  args: [--backend, nccl]
        +         resources: {limits: {nvidia.com/gpu: 1}}
    """
    equipped = {box.command_line: role for role in job.roles if (box := role.main_container) and box.gpus}
    for role in job.roles:
        container = role.main_container
        if container is None or not role.count or container.may_have_devices:
            continue
        line = container.command_line
        peer = equipped.get(line) if line and "gloo" not in line else None
        if re.search(_NCCL, line):
            effect = "uses NCCL but asks for no GPU, so it stops at start"
        elif peer:
            each = pluralize(peer.pod.gpus or 0, "GPU")
            effect = f"trains with the command of {peer.name}, but has no GPU where each of those has {each}"
        else:
            continue
        if job.IS_ONE_WORLD or _is_a_rank(role):
            yield Finding(f"{role.name} {effect}", Label(container.field["resources"]["limits"], "ask for GPUs here"))


def _is_a_rank(role: Role) -> bool:
    run = trainer_of(role)
    return role.job.is_fully_known and isinstance(run, NodeLauncher) and run.spans_pods


@LAUNCHERS.rule(
    id="index-without-indexed-job",
    severity=Severity.ERROR,
    summary="Command reads the index of a Job that has none",
    silences=("variable-not-injected",),
    affects="spec",
)
def index_without_indexed_job(job: BatchJob) -> Iterator[Finding]:
    """A Job's pods get `JOB_COMPLETION_INDEX` only with `completionMode: Indexed`.

    Source: kubernetes/api batch/v1/types.go (JobSpec.CompletionMode)

    Example:
          # base: batch-job
          spec:
            completions: 4
        +   completionMode: Indexed
            template:
              spec:
                containers: [{name: main, image: "train:1.0", args: [--shard=$(JOB_COMPLETION_INDEX)]}]
    """
    mode, name = job.spec["completionMode"], "JOB_COMPLETION_INDEX"
    if mode.value not in (None, "NonIndexed"):
        return
    for container in job.pods[0].containers:
        if name in container.env or container.field["envFrom"] or f"{name}=" in container.command_line:
            continue
        if word := next((word for word in container.argv if re.search(_INDEX, word.string or "")), None):
            yield Finding.between(
                f"the Job is not Indexed, so its pods get no {name} and cannot tell their ranks",
                Label(word, "has no value"),
                *([Label(mode)] if mode else []),
                fix=Fix("make the Job Indexed", [SetValue(mode, "Indexed")]) if job.spec["completions"] else None,
            )

"""The GPUs, nodes and parallel sizes that a program is told of, against those of its job."""

import re
from collections.abc import Iterator
from math import prod

from trainlint.kinds.job import Job
from trainlint.launch.launchers import NodeLauncher, PlainPython, launches_in
from trainlint.launch.model import launch_of
from trainlint.launch.options import Options, options_of
from trainlint.lint import Finding, Severity
from trainlint.lint.premises.commands import has_training_options
from trainlint.policies._words import label
from trainlint.policies.launchers._jobs import gpu_labels
from trainlint.policies.topics import LAUNCHERS
from trainlint.source.words import Word
from trainlint.util.text import pluralize

_TENSOR = r"tensor_(?:model_)?parallel_(?:size|degree|dim)|tp(?:_size)?"
_PIPELINE = r"pipeline_(?:model_)?parallel_(?:size|degree)|pp(?:_size)?"
_CONTEXT = r"context_parallel_(?:size|degree)|(?:ulysses_)?sequence_parallel_(?:size|degree)"
_DATA = r"data_parallel_(?:size|(?:shard|replicate)_(?:degree|dim))"
_EXPERT = r"expert_model_parallel_size"
_GPUS_OF_A_POD = r"(?:n_|num_)?gpus_per_node|nproc_per_node"
_GPUS = r"num_gpus|n_?gpus?|gpus"
_UNEVEN_STAGES = r"(?=.*(?:pipe|layer)).*(?:layout|first|last|account_for|split|list).*|standalone_embedding_stage"


@LAUNCHERS.rule(
    id="sizes-differ-from-gpus",
    severity=Severity.WARNING,
    summary="Program's sizes do not fit the job's GPUs",
    when=has_training_options,
)
def sizes_differ_from_gpus(job: Job) -> Iterator[Finding]:
    """Megatron, NeMo, torchtitan, verl, vLLM and the like are told how to split a model, and do not follow when the job
    is resized. The tensor, pipeline and context sizes multiply, and must divide the ranks. The global batch must be a
    multiple of the micro batch times the copies of the model. A program that asks Ray for more GPUs than the job has
    fails or waits.

    The sizes are read from the usual flags, from Hydra's overrides and from mounted config files.

    Source: NVIDIA/Megatron-LM megatron/training/arguments.py and
    megatron/core/{num_microbatches_calculator,transformer/transformer_config}.py;
    https://github.com/verl-project/verl/issues/347, https://github.com/kserve/kserve/issues/4946

    Example:
          # base: batch-job at spec.template.spec.containers[0]
        - command: [torchrun, --nproc_per_node=4, pretrain_gpt.py, --tensor-model-parallel-size=8]
        + command: [torchrun, --nproc_per_node=4, pretrain_gpt.py, --tensor-model-parallel-size=4]
          resources: {limits: {nvidia.com/gpu: 4}}
    """
    if not job.gpus or not job.has_settled_size or not job.is_fully_known:
        return
    for options in options_of(job):
        is_sized = any(mark in name for name in options.all for mark in ("gpu", "parallel", "tp", "pp", "batch", "npr"))
        if not is_sized or options.command.is_conditional or _reaches_other_gpus(job, options):
            continue
        if finding := _counts(job, options) or _splits(job, options) or _layers(options):
            yield finding._replace(related=[*finding.related, *gpu_labels(job)])
            return


def _reaches_other_gpus(job: Job, options: Options) -> bool:
    if any(container.may_see_all_gpus for pod in job.pods for container in pod.containers):
        return True
    nodes = options.get("nnodes|num_nodes|num_machines")
    is_larger = nodes is not None and (nodes.integer is None or nodes.integer > (job.pod_count or 0))
    return not job.IS_SELF_CONTAINED and is_larger and len(job.cluster.all(type(job.owner or job))) > 1


def _counts(job: Job, options: Options) -> Finding | None:
    """A launcher's own flags have rules of their own."""
    run = next((run for role in job.roles for run in launches_in(role) if run.command is options.command), None)
    own = ("nproc_per_node",) if isinstance(run, PlainPython) else ("nproc_per_node", "num_gpus")
    gpus, most = job.gpus or 0, max(role.pod.gpus or 0 for role in job.roles)
    for name, word in options.named(f"{_GPUS_OF_A_POD}|{_GPUS}").items():
        if (name in own and isinstance(run, NodeLauncher)) or options.command.program == "ray":
            continue
        listed = re.fullmatch(r"[0-9]+(?:,[0-9]+)+", word.text or "")
        asked, is_for_a_pod = listed[0].count(",") + 1 if listed else word.integer or 0, name.endswith("node") or listed
        if asked > (most if is_for_a_pod else gpus):
            has = f"a pod has {most}" if is_for_a_pod else f"the job has {gpus}"
            return Finding(f"{name} asks for {asked} GPUs, but {has}, so training fails or waits", label(word))
    if finding := _asked_of_ray(job, options) if job.LAUNCHER else None:
        return finding
    nodes, each = options.all.get("trainer.nnodes"), options.all.get("trainer.n_gpus_per_node")
    if nodes and each and nodes.integer and each.integer and (asked := nodes.integer * each.integer) != gpus:
        if asked < gpus and len(options.named("n_gpus_per_node")) > 1:  # rollouts may have their own
            return None
        effect = "training fails or waits" if asked > gpus else f"{gpus - asked} will idle"
        message = f"the trainer asks for {pluralize(asked, 'GPU')}, but the job has {gpus}, so {effect}"
        words = (nodes, each) if each.integer == most else (each, nodes)
        return Finding(message, label(words[0]), [label(words[1])])
    return None


def _asked_of_ray(job: Job, options: Options) -> Finding | None:
    """Ray Train gives each worker a GPU. NeMo RL and OpenRLHF count nodes."""
    workers = options.arguments.get("num_workers") if options.set_to("use_gpu", "true") else None
    counts = [(workers, workers.integer or 0)] if workers else []
    for name, nodes in options.named(r"\w*num_nodes").items():
        section = name.removesuffix("num_nodes")
        each = options.all.get(f"{section}num_gpus_per_node") or options.all.get(f"{section}gpus_per_node")
        counts += [(nodes, (nodes.integer or 0) * (each.integer or 0))] if each else []
    for word, asked in counts:
        if asked > (job.gpus or 0):
            return Finding(f"this asks Ray for {asked} GPUs, but the job has {job.gpus}, so it waits", label(word))
    return None


def _ranks(job: Job, options: Options) -> int | None:
    """Returns the size of the group that a launcher starts with this command, if each GPU has a rank."""
    first = options.command.words[0]
    for world in launch_of(job).groups:
        runs = [member.launch for member in world.members if not isinstance(member.launch, PlainPython)]
        starts = [run.command.words[0] for run in runs]
        if any((word.field.path, word.start) == (first.field.path, first.start) for word in starts):
            return world.size if world.size and world.size * world.copies == job.gpus else None
    return None


def _splits(job: Job, options: Options) -> Finding | None:
    sections: dict[str, list[Word]] = {}
    for pattern in (_TENSOR, _PIPELINE, _CONTEXT, _DATA):
        by_section = {name.rpartition(".")[0]: word for name, word in options.named(pattern).items()}
        for section, word in by_section.items():
            sections.setdefault(section, []).append(word)
    splits = [*sections.values(), *([word] for word in options.named(_EXPERT).values())]
    gpus, ranks = job.gpus or 0, _ranks(job, options)
    for words in splits:
        known = sorted((word for word in words if (word.integer or 0) > 1), key=lambda word: -(word.integer or 0))
        size = prod(word.integer or 1 for word in known)
        if size > gpus or (ranks and ranks % size):
            factors = " times ".join(word.spelling for word in known)
            return Finding.between(
                f"the model is split over {factors} GPUs, which does not divide the job's {gpus}, so it cannot start",
                *(label(word) for word in known),
            )
    sizes = [word.integer or 0 for words in sections.values() for word in words]
    is_known = len(sections) < 2 and all(size > 0 for size in sizes) and not options.get(_DATA)
    is_megatron = options.get("tensor_model_parallel_size|pipeline_model_parallel_size|num_layers")
    return _batch(options, ranks // prod(sizes)) if ranks and is_known and is_megatron else None


def _batch(options: Options, copies: int) -> Finding | None:
    whole, micro = options.get("global_batch_size"), options.get("micro_batch_size")
    is_hidden = any(word.text is None for word in options.command.words) or not options.get(_TENSOR)
    if not whole or not micro or not whole.integer or not micro.integer or is_hidden or options.get("decrease_batch.*"):
        return None
    is_all = any(name.startswith(("tensor_", "micro_")) for name in options.arguments) or options.configs
    if not is_all or whole.integer % (micro.integer * copies) == 0:
        return None
    return Finding(
        f"the global batch of {whole.integer} is no multiple of the micro batch of {micro.integer} times "
        f"{pluralize(copies, 'copy', 'copies')} of the model, so training stops at start",
        label(whole, f"must be a multiple of {micro.integer * copies}"),
        [label(micro)],
    )


def _layers(options: Options) -> Finding | None:
    for count, split, parts in (("num_attention_heads", _TENSOR, "heads"), ("num_layers", _PIPELINE, "layers")):
        whole, size = options.get(count), options.get(split)
        if parts == "layers" and options.get(_UNEVEN_STAGES):
            continue
        if whole and size and whole.integer and size.integer and size.integer > 0 and whole.integer % size.integer:
            message = f"{whole.integer} {parts} cannot be split over {size.integer} GPUs, so training stops at start"
            return Finding(message, label(size, f"must divide {whole.integer}"), [label(whole, parts)])
    return None

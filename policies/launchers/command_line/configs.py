"""The scripts and config files that a training reads from the project, and options that cannot go together."""

import re
from collections.abc import Iterator
from functools import lru_cache

from trainlint.kinds.gpu_generations import generation_of
from trainlint.kinds.job import Job, Role
from trainlint.launch.launchers import Accelerate, NodeLauncher, PlainPython, launches, launches_in
from trainlint.launch.launchers.configs import Config
from trainlint.launch.model import hosts_of
from trainlint.launch.mounts import Text
from trainlint.launch.options import Options, options_in, submitted_options
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.commands import has_training_options
from trainlint.policies._words import label
from trainlint.policies.topics import LAUNCHERS
from trainlint.source.placeholders import has_placeholder
from trainlint.source.words import Word
from trainlint.util.suggest import nearest

_LONGEST_FILE = 100_000
_IN_DEEPSPEED = {
    "fp16": "fp16.enabled",
    "bf16": "bf16.enabled",
    "gradient_accumulation_steps": "gradient_accumulation_steps",
    "per_device_train_batch_size": "train_micro_batch_size_per_gpu",
    "max_grad_norm": "gradient_clipping",
    "learning_rate": "optimizer.params.lr",
    "weight_decay": "optimizer.params.weight_decay",
}
"""The arguments of Hugging Face's Trainer that it compares with a DeepSpeed config."""
_IN_ITS_OWN_FILE = (
    *("mixed_precision", "deepspeed_config.zero_stage", "deepspeed_config.gradient_accumulation_steps"),
    *("deepspeed_config.gradient_clipping", "deepspeed_config.offload_optimizer_device"),
)


@LAUNCHERS.rule(
    id="invalid-mounted-file",
    severity=Severity.WARNING,
    summary="Mounted script or config does not parse",
    when=has_training_options,
)
def invalid_mounted_file(role: Role) -> Iterator[Finding]:
    """Nothing checks the text inside a ConfigMap. The pod gets its GPUs, and then stops at a wrong indent in a script,
    at a comma too many in a JSON file, or at a key that accelerate does not know. DeepSpeed itself reads JSON with
    comments and spare commas, but Hugging Face's Trainer does not.

    Source: huggingface/accelerate src/accelerate/commands/config/config_args.py and
    src/accelerate/utils/deepspeed.py

    Example:
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: config}
        - data: {run.json: '{"epochs": 3,}'}
        + data: {run.json: '{"epochs": 3}'}
          ---
          # base: batch-job at spec.template.spec
          volumes: [{name: config, configMap: {name: config}}]
          containers:
            - name: main
              command: [python, train.py, --config=/config/run.json]
              volumeMounts: [{name: config, mountPath: /config}]
    """
    for options in options_in(role) if role.pod.spec["volumes"] else ():
        for path in sorted(text for text in options.texts if text.endswith((".py", ".json", ".yaml", ".yml"))):
            source = options.command.read(path)
            is_lenient = "deepspeed_config" in options.arguments and path.endswith(".json")
            if source and source.variables is None and not is_lenient and (finding := _syntax_error(path, source)):
                yield finding
    for run in launches_in(role):
        for key, word in run.unknown_config_keys if isinstance(run, Accelerate) else ():
            meant = nearest(key, Accelerate.CONFIG_KEYS)
            yield Finding(
                f"accelerate's config has no key {key}, so it stops at start",
                label(word, f"did you mean {meant}?" if meant else ""),
            )


def _yaml_error(text: str) -> tuple[int, str] | None:
    import yaml

    try:
        for _ in yaml.parse(text, yaml.CSafeLoader):
            pass
    except yaml.MarkedYAMLError as error:
        return (error.problem_mark.line + 1 if error.problem_mark else 1), error.problem or ""
    except yaml.YAMLError:
        return None
    return None


def _syntax_error(path: str, source: Text) -> Finding | None:
    is_python = path.endswith(".py")
    if len(source.text) > _LONGEST_FILE or "{{" in source.text or (not is_python and has_placeholder(source.text)):
        return None
    if not (error := _parse(source.text, path.rpartition(".")[2])):
        return None
    lines = source.text.splitlines(keepends=True)
    before, line = "".join(lines[: error[0] - 1]), "".join(lines[error[0] - 1 : error[0]])
    word = source.word(line.strip(), len(before) + len(line) - len(line.lstrip()))
    return Finding(f"{path} does not parse, so the training stops at start", Label(word.place, error[1]))


@lru_cache(maxsize=64)
def _parse(text: str, suffix: str) -> tuple[int, str] | None:
    """Returns the line and the cause of an error that any release of Python has."""
    import ast
    import json
    import warnings

    if suffix in ("yaml", "yml"):
        return _yaml_error(text)
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(text) if suffix == "py" else json.loads(text)
    except json.JSONDecodeError as error:
        return None if error.msg == "Extra data" else (error.lineno, error.msg)
    except SyntaxError as error:
        is_certain = isinstance(error, IndentationError) or re.search("never closed|unmatched|expected ':'", error.msg)
        return (error.lineno or 1, error.msg) if is_certain and "f-string" not in error.msg else None
    except (ValueError, RecursionError, MemoryError):
        return None
    return None


@LAUNCHERS.rule(
    id="conflicting-options",
    severity=Severity.WARNING,
    summary="Training options that cannot go together",
    when=has_training_options,
)
def conflicting_options(job: Job) -> Iterator[Finding]:
    """A training takes `fp16` or `bf16`, and GPUs before Ampere, such as the T4 and the V100, have no `bf16`. Hugging
    Face's Trainer stops where its arguments and the DeepSpeed config differ: write `auto` in the config. FSDP and
    DeepSpeed need a launcher, and `device_map=auto` needs none.

    Source: huggingface/transformers src/transformers/{training_args,trainer,integrations/deepspeed}.py;
    deepspeedai/DeepSpeed deepspeed/runtime/config.py; pytorch/pytorch torch/cuda/__init__.py, is_bf16_supported

    Example:
          # base: batch-job at spec.template.spec
          nodeSelector: {cloud.google.com/gke-accelerator: nvidia-tesla-t4}
        - containers: [{name: main, image: "train:1.0", command: [python, train.py, --bf16]}]
        + containers: [{name: main, image: "train:1.0", command: [python, train.py, --fp16]}]
    """
    for role in job.roles:
        for options in options_in(role):
            if finding := _precision(role, options) or _against_deepspeed(options) or _sharding(role, options):
                yield finding
    for options in submitted_options(job):
        if finding := _precision(job.roles[-1], options) or _against_deepspeed(options):
            yield finding
    for run in launches(job, Accelerate):
        if run.config and run.config.get("deepspeed_config", "deepspeed_config_file"):
            repeated = (run.config.get(*key.split(".")) for key in _IN_ITS_OWN_FILE)
            if word := next(filter(None, repeated), None):
                yield Finding("with a DeepSpeed config file, accelerate stops at this", label(word, "move it there"))


def _precision(role: Role, options: Options) -> Finding | None:
    for suffix in ("", ".enabled"):
        half, brain = options.all.get(f"fp16{suffix}"), options.all.get(f"bf16{suffix}")
        if half and brain and _value(half) is True and _value(brain) is True:
            message = "both fp16 and bf16 are on, so the training stops at start"
            return Finding.between(message, label(half, "turn one off"), label(brain))
    generation, old = generation_of((hosts_of(role.job) or [role])[-1]) or (None, None)
    if generation is None or old is None or generation.has_bf16:
        return None
    word = options.set_to(r"bf16(?:\.enabled)?", "true") or options.set_to(
        r"(?:mixed_)?precision|(?:torch_)?dtype", "bf16", "bfloat16", "bf16-mixed", "bf16-true"
    )
    message = f"{old.value} has no bf16, so the training stops at start or emulates it slowly"
    return word and Finding(message, label(word, "use fp16"), [Label(old, "older than Ampere")])


def _against_deepspeed(options: Options) -> Finding | None:
    path = options.arguments.get("deepspeed")
    config = Config.read(options.command.read(path.text)) if path else None
    if config is None:
        return None
    for name, key in _IN_DEEPSPEED.items():
        given, written = options.arguments.get(name), config.get(*key.split("."))
        if given and written and None not in (_value(given), _value(written)) and _value(given) != _value(written):
            return Finding(
                f"--{name} is {given.text}, but the DeepSpeed config says {written.text}, so Trainer stops at start",
                label(written, "write auto"),
                [label(given)],
            )
    half, brain = config.get("fp16", "enabled"), options.arguments.get("bf16")
    if half and brain and _value(half) is True and _value(brain) is True:
        message = "the DeepSpeed config has fp16 and the command bf16, so Trainer stops at start"
        return Finding(message, label(half, "write auto"), [label(brain)])
    return None


def _sharding(role: Role, options: Options) -> Finding | None:
    sharded, zero = options.arguments.get("fsdp"), options.arguments.get("deepspeed")
    sharded = sharded if sharded and sharded.text and sharded.text.lower() != "false" else None
    run = next((run for run in launches_in(role) if run.command is options.command), None)
    if sharded and zero and zero.spelling.endswith(".json"):
        return Finding("Trainer takes FSDP or DeepSpeed, and stops at both", label(sharded), [label(zero)])
    if type(run) is PlainPython and (word := sharded or zero) and (run.container.gpus or 0) > 1:
        is_alone = not any(name in run.command.variables for name in ("RANK", "PET_NNODES")) and not run.may_spawn
        if is_alone and not run.command.variables.is_open:
            message = "sharding needs a process for each GPU, but plain python starts one"
            return Finding(message, label(run.word, "start it with torchrun"), [label(word)])
    spread = options.set_to("device_map", "auto", "balanced")
    if spread and isinstance(run, NodeLauncher) and not isinstance(run, PlainPython) and (run.processes or 0) > 1:
        return Finding("each rank spreads its model over all GPUs, which DDP rejects", label(spread, "remove it"))
    return None


def _value(word: Word) -> float | bool | None:
    """Returns None for `auto`, and for what is unknown."""
    text = (word.text or word.written).lower()
    if text in ("true", "false"):
        return text == "true"
    return float(text) if re.fullmatch(r"[0-9]*\.?[0-9]+(?:e-?[0-9]{1,3})?", text) else None

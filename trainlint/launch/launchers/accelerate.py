"""`accelerate launch` (huggingface/accelerate src/accelerate/commands/launch.py and utils/launch.py)."""

from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar

from trainlint.source.words import Word

from .base import NodeLauncher, Reason, names
from .configs import Config
from .torchrun import pet_variable

_MODES = {
    "multi-gpu": "MULTI_GPU",
    "use-deepspeed": "DEEPSPEED",
    "use-fsdp": "FSDP",
    "use-megatron-lm": "MEGATRON_LM",
    "tpu": "XLA",
}
_ONE_PROCESS = "NO"
_MAKES_A_CONFIG = ("accelerate config", "default_config", "write_basic_config")


class Accelerate(NodeLauncher):
    """It hands its settings to torchrun's parser, which fills the rest in from the `PET_` variables."""

    FAMILY = "accelerate"
    SWITCHES = names(
        "q quiet cpu multi-gpu tpu enable-cpu-affinity dynamo-use-fullgraph dynamo-use-dynamic use-deepspeed use-fsdp "
        "dynamo-use-regional-compilation use-parallelism-config use-megatron-lm same-network m module no-python "
        "tpu-cluster no-tpu-cluster tpu-use-sudo downcast-bf16 fp8-use-autocast-during-eval debug ipex use-xpu"
    )
    FLAGS = SWITCHES | names(
        "config-file mixed-precision num-processes num-machines num-cpu-threads-per-process gpu-ids machine-rank tee "
        "main-process-ip main-process-port log-dir role rdzv-backend rdzv-conf max-restarts monitor-interval vm env "
        "main-training-function gradient-accumulation-steps gradient-clipping help"
    )
    _FAMILIES = ("dynamo", "deepspeed-", "zero", "offload", "fsdp", "megatron", "fp8", "aws", "mpirun", "parallelism")
    CONFIG_KEYS = names(
        "compute_environment distributed_type mixed_precision use_cpu debug num_processes machine_rank num_machines "
        "gpu_ids main_process_ip main_process_port rdzv_backend same_network main_training_function downcast_bf16 "
        "enable_cpu_affinity command_file commands fp16 dynamo_backend"
    )
    SPELLING: ClassVar = {
        "nnodes": "--num_machines",
        "node-rank": "--machine_rank",
        "master-addr": "--main_process_ip",
        "master-port": "--main_process_port",
        "rdzv-endpoint": "--main_process_ip",
    }

    def _arguments(self, words: Sequence[Word]) -> Sequence[Word]:
        return words[1:] if self.name == "accelerate" and words[0].text else words

    @cached_property
    def config(self) -> Config | None:
        if path := self.flag("config-file"):
            return Config.read(self.command.read(path.text))
        return None if self.flag("cpu") else Config.read(self.command.read(self._default_path))

    def lacks_flag(self, name: str) -> bool:
        return name not in self.FLAGS and not name.startswith(self._FAMILIES)

    @property
    def has_mounted_config(self) -> bool:
        """Whether its config file reaches it as it is written, and not through a shell."""
        return self.config is not None and self.config.is_literal

    @property
    def unknown_config_keys(self) -> list[tuple[str, Word]]:
        entries = self.config.entries() if self.config and not self.config.get("image_uri") else ()
        unknown = ((key, word) for key, word in entries if "." not in key and key not in self.CONFIG_KEYS)
        return [(key, word) for key, word in unknown if not key.startswith("tpu_") and not key.endswith("_config")]

    @property
    def _default_path(self) -> str:
        variables = self.command.variables
        cache = variables["XDG_CACHE_HOME"].spelling if "XDG_CACHE_HOME" in variables else "~/.cache"
        home = variables["HF_HOME"].spelling if "HF_HOME" in variables else f"{cache}/huggingface"
        return f"{home}/accelerate/default_config.yaml"

    @cached_property
    def _hides_options(self) -> bool:
        """A default config is taken to be absent unless the container names one. One in an image cannot fit a job."""
        if not self.shows_all_flags or self.config:
            return not self.shows_all_flags
        return bool(self.flag("config-file")) or any(map(self.container_mentions, _MAKES_A_CONFIG))

    @property
    def device_mask(self) -> Word | None:
        chosen = self.option("gpu-ids")
        return chosen if chosen and chosen.text and chosen.text[0].isdigit() else super().device_mask

    def option(self, name: str) -> Word | None:
        """Returns a flag, else the config file's entry."""
        if flag := self.flag(name):
            return flag
        if self._hides_options:
            return self.unknown
        key = name.replace("-", "_")
        return (self.config.get(key) or self.config.get("deepspeed_config", key)) if self.config else None

    @cached_property
    def _mode(self) -> str | None:
        """The `distributed_type` that holds, or None if it is unknown."""
        if self.flag("cpu"):
            return None
        if chosen := next((mode for flag, mode in _MODES.items() if self.flag(flag)), None):
            return chosen
        if self._hides_options and self.shows_all_flags and self.flag("num-machines") and self.flag("machine-rank"):
            return "MULTI_GPU"  # no type under which these flags work starts its processes in another way
        if written := self.option("distributed-type"):
            return written.text and written.text.upper()
        asked = self.flag("num-processes")
        if not self.gpus or (asked and asked.integer is None):
            return None
        return "MULTI_GPU" if self.gpus > 1 and (not asked or asked.integer != 1) else _ONE_PROCESS

    @property
    def _machines(self) -> int | None:
        word = self.option("num-machines")
        return word.integer if word else 1

    @cached_property
    def _is_followed(self) -> bool:
        """False on CPUs and TPUs, and where DeepSpeed logs in to the hosts of a file."""
        if self._mode == _ONE_PROCESS:
            return "LOCAL_RANK" not in self.command.variables
        if self._mode in (None, "MULTI_CPU", "XLA") or self._machines is None:
            return False
        return not self._uses_deepspeeds_launcher or self.option("deepspeed-hostfile") is None

    @property
    def _uses_deepspeeds_launcher(self) -> bool:
        launcher = self.option("deepspeed-multinode-launcher")
        return self._mode == "DEEPSPEED" and self._machines != 1 and (not launcher or launcher.text != "standard")

    @property
    def isolation(self) -> Reason | None:
        if not self._is_followed:
            return None
        if self._mode == _ONE_PROCESS:
            cause = "without --multi_gpu or another distributed type, accelerate starts one process that joins no group"
            return Reason(self.option("distributed-type") or self.word, cause)
        launcher = self.option("deepspeed-multinode-launcher")
        if self._uses_deepspeeds_launcher and (not launcher or launcher.text):
            cause = "deepspeed_multinode_launcher is not standard, and without a hostfile DeepSpeed keeps to its pod"
            return Reason(launcher or self.flag("use-deepspeed") or self.option("distributed-type") or self.word, cause)
        return None

    def setting(self, name: str) -> Word | None:
        if not self._is_followed:
            return self.unknown
        if name == "nproc-per-node":
            return self._processes_word
        if self._mode == _ONE_PROCESS:
            return None
        if name == "master-port":
            return self.option("main-process-port") or self.default(29500)
        if self._machines == 1 or name == "rdzv-id":
            return pet_variable(self, name)
        if name == "rdzv-endpoint":
            return self._endpoint_word
        own = {"nnodes": "num-machines", "node-rank": "machine-rank", "master-addr": "main-process-ip"}
        return self.option(own[name]) if name in own else self.flag(name)

    @property
    def _endpoint_word(self) -> Word | None:
        if (switch := self.option("same-network")) and (switch.text or "").lower() != "false":
            return pet_variable(self, "rdzv-endpoint")
        host, port = self.option("main-process-ip"), self.setting("master-port")
        return host and host._replace(text=host.text and port and port.text and f"{host.text}:{port.text}")

    @property
    def _processes_word(self) -> Word:
        """`num_processes` counts the processes of all machines."""
        if self._mode == _ONE_PROCESS:
            return (self.option("distributed-type") or self.flag("num-processes") or self.word)._replace(
                text="1", variable=None
            )
        word = self.option("num-processes") or self.default(None if self.config else self.gpus)
        if self._machines == 1 and (word.variable or word).written:
            return word
        each = None if word.integer is None or not self._machines else str(word.integer // self._machines)
        return word._replace(text=each, variable=None)

    @property
    def backend(self) -> str | None:
        """The config file's `rdzv_backend` never holds, since the flag has a default."""
        flag = self.flag("rdzv-backend")
        return flag.text if flag else "static" if self.shows_all_flags else None

    @property
    def rejection(self) -> Reason | None:
        asked, machines = self.flag("num-processes"), self.option("num-machines")
        modes = [word for name in ("cpu", "multi-gpu", "tpu", "use-deepspeed", "use-fsdp") if (word := self.flag(name))]
        if len(modes) > 1:
            return Reason(modes[0], f"it takes only one of {modes[0].text} and {modes[1].text}")
        if self.flag("multi-gpu") and asked and asked.integer in (0, 1):
            return Reason(asked, "--multi_gpu needs at least 2 processes")
        if not self._is_followed or not machines or self._machines == 1:
            return None
        if self._mode == _ONE_PROCESS:
            is_told = self.option("main-process-ip") and self.option("main-process-port")
            return None if is_told else Reason(machines, "several machines need --main_process_ip and its port")
        if self.processes == 0:
            return Reason(self._processes_word, "num_processes counts all machines, and here leaves none for each")
        if not self.config and not self.option("machine-rank"):
            return Reason(machines, "several machines need --machine_rank")
        return None

"""The commands of fine-tuning frameworks, which start torchrun themselves or work like it."""

from collections.abc import Sequence
from typing import ClassVar

from trainlint.source.words import Word

from .base import NodeLauncher, Reason, names
from .torchrun import Torchrun, pet_variable


class Torchtune(NodeLauncher):
    """`tune run`, which takes torchrun's flags (pytorch/torchtune torchtune/_cli/run.py)."""

    FAMILY = "torchtune"
    IS_SURE = False
    SWITCHES = Torchrun.SWITCHES

    def _arguments(self, words: Sequence[Word]) -> Sequence[Word]:
        return words[1:]

    @property
    def _is_followed(self) -> bool:
        return bool(self.flags) and not self.role.job.rewrites_command(self.container)

    def setting(self, name: str) -> Word | None:
        return self.flag(name) or pet_variable(self, name) if self._is_followed else self.unknown

    @property
    def backend(self) -> str | None:
        setting = self.setting("rdzv-backend")
        return setting.text if setting else "static"

    @property
    def isolation(self) -> Reason | None:
        cause = "without --rdzv_endpoint, tune keeps the rendezvous inside each pod"
        return None if self.setting("rdzv-endpoint") else Reason(self.word, cause)


class Swift(NodeLauncher):
    """It turns variables into torchrun's flags (modelscope/ms-swift swift/cli/main.py)."""

    IS_SURE = False
    SPELLING: ClassVar = {
        "nnodes": "NNODES",
        "nproc-per-node": "NPROC_PER_NODE",
        "node-rank": "NODE_RANK",
        "master-addr": "MASTER_ADDR",
        "master-port": "MASTER_PORT",
    }

    @property
    def _starts_torchrun(self) -> bool:
        return "NNODES" in self.command.variables or "NPROC_PER_NODE" in self.command.variables

    def setting(self, name: str) -> Word | None:
        if not self._starts_torchrun:
            return self.unknown
        return self.command.variables.get(self.SPELLING.get(name, "")) or self._default(name)

    def _default(self, name: str) -> Word | None:
        return pet_variable(self, name)


class LlamaFactory(Swift):
    """It gives torchrun every static flag, so no `PET_` variable counts (hiyouga/LLaMA-Factory launcher.py)."""

    @property
    def _starts_torchrun(self) -> bool:
        variables = self.command.variables
        is_other = "USE_RAY" in variables or "RDZV_ID" in variables
        return not is_other and ("FORCE_TORCHRUN" in variables or (self.gpus or 0) > 1)

    def _default(self, name: str) -> Word | None:
        if name.startswith("rdzv"):
            return None
        if self.command.variables.is_open or not self.starts_the_command or name == "master-port":
            return self.unknown
        return self.default(self.gpus) if name == "nproc-per-node" else None


class TorchrunVariant(NodeLauncher):
    """A launcher with torchrun's flags. What they leave open may come from a controller of its own."""

    IS_SURE = False
    SWITCHES = Torchrun.SWITCHES | names("network-check auto-config auto-tunning exclude-straggler save-at-breakpoint")

    def setting(self, name: str) -> Word | None:
        return self.flag(name) or self.unknown

    @property
    def backend(self) -> None:
        return None


class Composer(NodeLauncher):
    """It counts the ranks of all nodes, and not the nodes (mosaicml/composer composer/cli/launcher.py)."""

    IS_SURE = False
    SWITCHES = names("v verbose m module-mode c command-mode")

    def _option(self, name: str, variable: str = "") -> Word | None:
        variables = self.command.variables
        is_hidden = variables.is_open or not self.shows_all_flags
        given = self.flag(name) or variables.get(variable or name.upper().replace("-", "_"))
        return given or (self.unknown if is_hidden else None)

    def setting(self, name: str) -> Word | None:
        each = self.flag("n") or self._option("nproc", "LOCAL_WORLD_SIZE") or self.default(self.gpus or None)
        if name == "nproc-per-node":
            return each
        if name == "nnodes" and (size := self._option("world-size")):
            is_even = size.integer and each.integer and size.integer % each.integer == 0
            return self.default((size.integer or 0) // (each.integer or 1) if is_even else None)
        if name == "node-rank" and self._option("base-rank"):
            return self._option(name) or self.unknown
        return self._option(name) if name in ("node-rank", "master-addr", "master-port") else None

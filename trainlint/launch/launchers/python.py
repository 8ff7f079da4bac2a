"""A Python script that is started with no launcher. Its code is not read, so it is taken to follow the conventions."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar

from trainlint.source.words import Flag, Word, named_values
from trainlint.util.cache import cached_on_owner

from ..interpreters import python_program
from ..mounts import Text
from .base import NodeLauncher

_CHORES = re.compile(
    r"pip|venv|ensurepip|json\.tool|http\.server|tensorboard.*|wandb|nltk.*|spacy|compileall|jupyter.*"
)
SPAWNS = re.compile(
    r"(?i)devices|gpus|strategy|spawn|multiprocessing|nproc|num.proc|parallel|lightning|world.size|launch|torchelastic"
)
_TAKES_ALL_GPUS = re.compile(
    r"(?i)device.map|num.gpu|n.?gpu|gpu.?(?:ids?|num)|[tp]p.size|\b(?:jax|flax|tensorflow|keras|vllm|sglang|ray|nemo)"
    r"|xla|trainer\b|subprocess|os\.system|cuda:[1-9{]|device.count|maxtext|deepspeed|accelerate|mirrored|\bverl"
)
_SHARES_OUT_GPUS = r"(?i)gpus|nproc|num.gpu|n.?gpu\b|(?<!tokenizers_)parallel"
_NEEDS_A_LAUNCHER = r"--(?:tensor-model-parallel-size|enable_fsdp|fsdp[ =]\S*shard|deepspeed[ =]\S+\.json)"
"""Options of Megatron, llama-cookbook and Transformers, whose scripts are one rank each."""
_OWN_RENDEZVOUS = re.compile(
    r"(?i)--(?!lora|local)(?:\w+[-_])?(?:rank|dist.url|init.method|master.(?:addr|ip)|world.size|n?nodes)\b"
)


class PlainPython(NodeLauncher):
    """One process, which joins a group if it finds `WORLD_SIZE`, `RANK` and `MASTER_ADDR`."""

    FAMILY = "python"
    IS_SURE = False
    SPELLING: ClassVar = {
        "nnodes": "WORLD_SIZE",
        "node-rank": "RANK",
        "master-addr": "MASTER_ADDR",
        "master-port": "MASTER_PORT",
    }

    def _read(self, words: Sequence[Word]) -> tuple[list[Flag], Sequence[Word]]:
        option, index = python_program([word.spelling for word in words])
        return [Flag(option[1:], [words[index - 1]])] if option else [], words[index:]

    @cached_property
    def script(self) -> str:
        """The file's or the module's name. Empty for a tool such as pip, and for inline code that joins no group."""
        if self._inline_code:
            return "-c"
        name = self.program[0].spelling if self.program and not self.flag("c", "") else ""
        return "" if self.flag("m") and _CHORES.fullmatch(name) else name.rpartition("/")[2]

    @property
    def arguments(self) -> Sequence[Word]:
        return self.program[1:]

    @cached_property
    def code(self) -> Text | None:
        """The script's text, if the project holds it."""
        return self._inline_code or (self.command.read(self.program[0].text) if self.program else None)

    @cached_property
    def _inline_code(self) -> Text | None:
        """The operand of `-c` or a here-document, if it joins a group."""
        position, word, code = self.command.position, next(iter(self.program), None), None
        if word and self.flag("c") and not position:
            code = Text.of(word.field)
        elif word and self.flag("c") and re.fullmatch(r"""'[^']*'|"[^"]*\"""", word.written):
            code = Text(word.field, word.written[1:-1], word.start + 1)
        elif position and position.step.document and (not word or self.flag("")):
            body = position.script.source.word(*position.step.document)
            code = Text(body.field, body.written, body.start)
        return code if code and "init_process_group" in code.text else None

    def argument(self, pattern: str) -> Word | None:
        """Returns the value of the last `--name value`, `--name=value` or `name=value` whose name matches."""
        values = [word for name, word in named_values(self.arguments) if re.fullmatch(pattern, name)]
        return values[-1] if values else None

    @cached_property
    def process_count(self) -> Word | None:
        """The argument with which a script is its own launcher."""
        return self.argument("nproc.per.node")

    @cached_property
    def needs_a_launcher(self) -> bool:
        line = self.command.line
        return bool(re.search(_NEEDS_A_LAUNCHER, line)) and not re.search(r"(?i)devices|gpus|spawn|nproc|launch", line)

    @cached_property
    def may_spawn(self) -> bool:
        """Whether its arguments or its code speak of starting processes."""
        if self.needs_a_launcher:
            return False
        code = re.sub(r"(?i)Distributed\w*Parallel|world.size|nn\.parallel", "", self.code.text) if self.code else ""
        words = self.arguments if self._inline_code else self.program
        return any(SPAWNS.search(text) for text in (code, *(word.spelling for word in words)))

    @property
    def may_take_all_gpus(self) -> bool:
        """Whether anything shows that its one process, or those that it starts, may drive several GPUs."""
        if self.needs_a_launcher:
            return False
        texts = [word.spelling for word in self.program] + [self.code.text if self.code else ""]
        image = self.container.field["image"].string or ""
        is_told = any(re.search(_SHARES_OUT_GPUS, name) for name in self.container.env)
        return self.may_spawn or is_told or any(map(_TAKES_ALL_GPUS.search, (*texts, image)))

    @cached_property
    def _has_own_rendezvous(self) -> bool:
        return any(_OWN_RENDEZVOUS.match(word.spelling) for word in self.arguments)

    @cached_property
    def _own_settings(self) -> dict[str, Word]:
        """Its flags for the rendezvous, if it has all three. With fewer, the variables may win over them."""
        size = self.argument("world.size")
        is_in_pods = size and (self.container.gpus in (0, 1) or size.integer == self.role.job.pod_count)
        nodes = self.argument("nnodes|num.nodes") or (size if is_in_pods else None)
        rank = self.argument("node.rank|machine.rank") or (self.argument("rank") if size else None)
        address = self.argument("dist.url|init.method|dist.init.addr|master.(?:addr|ip)")
        if not nodes or not rank or not address or re.match("env:|file:|auto", address.spelling) or rank.integer == -1:
            return {}
        address = address._replace(text=address.text and address.text.removeprefix("tcp://"))
        port = self.argument("master.port") or self.unknown
        return {"nnodes": nodes, "node-rank": rank, "master-addr": address, "master-port": port}

    @cached_on_owner
    def setting(self, name: str) -> Word | None:
        variables = self.command.variables
        if name.startswith("rdzv"):
            return None
        if name == "nproc-per-node":
            return self.process_count or (self.unknown if self.may_spawn and self.gpus != 1 else None)
        if self._has_own_rendezvous:
            return self._own_settings.get(name) or self.unknown
        size = variables.get("WORLD_SIZE")
        if size is None:
            has_address = "MASTER_ADDR" in variables or "LWS_LEADER_ADDRESS" in variables
            return self.unknown if variables.is_open or has_address or self.may_spawn else None
        # A script that starts a process for each GPU counts those in WORLD_SIZE.
        may_count_gpus = self.may_spawn or self.container.gpus not in (0, 1)
        if may_count_gpus and size.integer != self.role.job.pod_count:
            return self.unknown
        return variables.get(self.SPELLING[name]) or self.unknown


class Jax(PlainPython):
    """One process for all GPUs of its pod, which meets the others at JAX's coordinator."""

    FAMILY = "jax"
    SPELLING: ClassVar = {
        "nnodes": "NUM_PROCESSES",
        "node-rank": "PROCESS_ID",
        "master-addr": "COORDINATOR_ADDRESS",
        "master-port": "COORDINATOR_PORT",
    }

    _OF_MAXTEXT: ClassVar = {"nnodes": "NNODES", "node-rank": "NODE_RANK", "master-addr": "JAX_COORDINATOR_IP"}
    """What MaxText reads on GPUs (AI-Hypercomputer/maxtext, `initialize_jax_for_gpu`)."""

    @staticmethod
    def shows_in(script: PlainPython) -> bool:
        variables = script.command.variables
        is_set = any(re.fullmatch("(?:JAX_)?COORDINATOR_ADDRESS|JAX_COORDINATOR_IP", name) for name in variables)
        return is_set or script.argument("coordinator.address") is not None

    def setting(self, name: str) -> Word | None:
        if name not in self.SPELLING:
            return None
        variable, variables = self.SPELLING[name], self.command.variables
        word = self.argument(variable.lower().replace("_", ".")) or variables.get(f"JAX_{variable}")
        other = self._OF_MAXTEXT.get(name, "") if "JAX_COORDINATOR_IP" in variables else ""
        return word or variables.get(variable) or variables.get(other) or self.unknown

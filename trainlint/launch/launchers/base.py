"""What all launchers have in common: flags, a program to start, and a way to reach other pods."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar, NamedTuple

from trainlint.kinds.job import Role
from trainlint.kinds.pod import Container
from trainlint.source.words import Flag, Word, read_flags
from trainlint.util.cache import cached_on_owner

from ..argv import commands_of, visible_gpus
from ..command import Command, program_name, scripts_of
from ..environment import known_part
from ..interpreters import is_python
from .hostfiles import HostList

VISIBLE_DEVICES = ("CUDA_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES", "ZE_AFFINITY_MASK")
_NAMES_A_PROGRAM = r"(?is).*\.py|[^\s(]*/[\w.-]+|\$[({]?\w*(?:script|entry_?point|program|target|_py)(?:_path)?[)}]?"


def names(text: str) -> frozenset[str]:
    return frozenset(text.split())


@cached_on_owner
def _all_text(role: Role, container: Container) -> str:
    scripts = scripts_of(commands_of(role, container))
    return "\n".join([container.command_line, *(script.source.text for script in scripts)])


class Reason(NamedTuple):
    """A word of a command, and what it leads to."""

    word: Word
    text: str


class Spread(NamedTuple):
    """The ranks that one launcher starts, by logging in to their hosts."""

    ranks: int | None
    hosts: int | None = None
    each: int | None = None
    """The ranks on each host, if all get as many."""
    is_local: bool = False
    """It has no list of hosts, and keeps to its own pod."""


class Launch:
    """One start of a launcher. This class stands for those whose flags are not read, such as colossalai."""

    FAMILY: ClassVar[str] = ""
    """Its usual name, if it goes by several."""
    SWITCHES: ClassVar[frozenset[str]] = frozenset()
    """The flags without a value. Names have no leading dashes, and `-` for `_`."""
    PAIRS: ClassVar[frozenset[str]] = frozenset()
    """The flags with two values."""
    FLAGS: ClassVar[frozenset[str]] = frozenset()
    """All of its long flags. Empty if they are not known."""

    def __init__(self, role: Role, container: Container, command: Command, index: int) -> None:
        self.role = role
        self.container = container
        self.command = command
        self.word = command.words[index]
        self.name = program_name(self.word)
        self.flags: dict[str, list[Word]] = {}
        """The values of each flag; for a switch, the switch itself."""
        flags, self.program = self._read(command.words[index:])
        """What it starts, with that program's arguments."""
        for name, values in flags:
            self.flags.setdefault(self._full_name(name), []).extend(values)

    def _read(self, words: Sequence[Word]) -> tuple[list[Flag], Sequence[Word]]:
        return read_flags(self._arguments(words[1:]), self._value_count)

    def _arguments(self, words: Sequence[Word]) -> Sequence[Word]:
        """Returns the words after its subcommand."""
        return words

    def _value_count(self, name: str, following: Word | None) -> int:
        """Takes a flag that stands before another flag for a switch, even if it is not a known one."""
        name = self._full_name(name)
        precedes_flag = following is not None and re.fullmatch(r"--?[A-Za-z][\w-]*(?:=\S*)?", following.spelling)
        return 0 if not name or name in self.SWITCHES or precedes_flag else 2 if name in self.PAIRS else 1

    def _full_name(self, name: str) -> str:
        return name.replace("_", "-")

    def flag(self, *names: str) -> Word | None:
        return next((values[-1] for name in names if (values := self.flags.get(name))), None)

    def lacks_flag(self, name: str) -> bool:
        """Returns whether its parser surely rejects a flag. argparse also takes the start of one."""
        return bool(self.FLAGS) and not any(known.startswith(name) for known in self.FLAGS)

    def mentions(self, *texts: str) -> bool:
        """Returns whether a word of its command or the name of a variable holds one of the texts, in any case."""
        words = (word.text or word.written for word in self.command.words)
        searched = "\n".join((*words, *self.command.variables)).lower()
        return any(text.lower() in searched for text in texts)

    def container_mentions(self, *texts: str) -> bool:
        """Returns whether the container's command, or a script that it runs, holds one of the texts."""
        return any(text in _all_text(self.role, self.container) for text in texts)

    def container_expands(self, variable: str) -> bool:
        return self.container_mentions(f"${variable}", f"${{{variable}")

    @property
    def steps(self) -> list[Command]:
        """All that its container runs."""
        return commands_of(self.role, self.container)

    @property
    def own_words(self) -> Sequence[Word]:
        """The words of its command before the program."""
        return self.command.words[: len(self.command.words) - len(self.program)]

    @property
    def starts_the_command(self) -> bool:
        """Returns whether no wrapper of the user's stands before it."""
        return self.word is self.command.words[0] or is_python(self.command.program)

    @property
    def takes_the_controllers_count(self) -> bool:
        """Returns whether it starts as many processes in a pod as the controller's variables or hostfile say."""
        return False

    @property
    def shows_all_flags(self) -> bool:
        """Returns False if a word that cannot be read, such as `$ARGS`, may hold more of them."""
        first = self.program[0] if self.program else None
        if first is None or first.written.startswith("\\ "):
            return False
        return first.text is not None or re.fullmatch(_NAMES_A_PROGRAM, first.spelling) is not None

    @property
    def unknown(self) -> Word:
        return Word(None, self.word.field)

    def default(self, value: object) -> Word:
        """Returns a value that is written nowhere, at the launcher's own place. None stays unknown."""
        return self.word._replace(text=None if value is None else str(value), variable=None)

    @property
    def device_mask(self) -> Word | None:
        return next(filter(None, map(self.command.variables.get, VISIBLE_DEVICES)), None)

    @property
    def gpus(self) -> int | None:
        """The GPUs that it finds. None if that is unknown."""
        container, mask = self.container, self.device_mask
        if visible_gpus(container) is None or (not container.gpus and container.may_have_devices):
            return None
        if mask is None or not container.gpus:
            return container.gpus
        is_list = re.fullmatch(r"[0-9]{1,3}(?:,[0-9]{1,3})*", mask.text or "")
        return sum(int(number) < container.gpus for number in is_list[0].split(",")) if is_list else None

    @property
    def hosts(self) -> HostList | None:
        """The hosts that it is given, or None if they are unknown."""
        return None

    @property
    def spread(self) -> Spread | None:
        """None for a launcher that every pod starts for itself."""
        return None

    @property
    def is_remote(self) -> bool:
        """Whether it may start ranks in other pods."""
        return self.spread is not None and not self.spread.is_local

    @property
    def is_local(self) -> bool:
        """Whether it could start ranks in other pods, but has no list of them."""
        return self.spread is not None and self.spread.is_local

    @property
    def rejection(self) -> Reason | None:
        """Why it stops at start."""
        return None


class NodeLauncher(Launch):
    """A launcher that every pod starts, and that finds the others at an address. Its settings have torchrun's names."""

    SPELLING: ClassVar[dict[str, str]] = {}
    """How the user writes a setting, where that is not `--name`."""
    IS_SURE: ClassVar[bool] = True
    """False if the program's own code may change what the settings say."""

    def setting(self, name: str) -> Word | None:
        """Returns a setting, or None if it has its default. The word's text is None if it is unknown."""
        raise NotImplementedError

    def spelled(self, name: str) -> str:
        return self.SPELLING.get(name, f"--{name.replace('-', '_')}")

    @property
    def isolation(self) -> Reason | None:
        """Why its processes meet only each other, whatever its settings say."""
        return None

    @cached_property
    def nodes(self) -> tuple[int, int] | None:
        """The fewest and the most nodes that it accepts, or None if that is unknown."""
        setting = self.setting("nnodes")
        found = re.fullmatch(r"([0-9]{1,9})(?::([0-9]{1,9}))?", setting.text or "" if setting else "1")
        return (int(found[1]), int(found[2] or found[1])) if found else None

    @property
    def spans_pods(self) -> bool:
        """Whether it surely waits for other nodes."""
        return self.nodes is not None and self.nodes[0] > 1

    @property
    def processes(self) -> int | None:
        """How many it starts in its pod."""
        setting = self.setting("nproc-per-node")
        if setting and setting.text in ("auto", "gpu", "xpu"):
            return self.gpus or None
        return setting.integer if setting else 1

    @property
    def rank(self) -> int | None:
        setting = self.setting("node-rank")
        return setting.integer if setting else 0

    @property
    def backend(self) -> str | None:
        """`static` if each pod is told its rank, else the rendezvous that hands ranks out."""
        return "static"

    @property
    def address(self) -> Word | None:
        """The setting that names the pod to meet at, perhaps with a port."""
        endpoint = self.setting("rdzv-endpoint")
        if endpoint and endpoint.text != "":
            return endpoint
        return self.setting("master-addr") if self.backend in ("static", None) else None

    @property
    def static_port(self) -> Word | None:
        """The master port, if that is where the pods meet."""
        return self.setting("master-port") if self.backend == "static" and not self.setting("rdzv-endpoint") else None

    @property
    def endpoint(self) -> tuple[str | None, str | None]:
        """The host and the port at which it looks for the others. A part that is unknown is None."""
        address, port = self.address, self.setting("master-port")
        text = address.text if address else "localhost"
        if found := re.fullmatch(r"(.*[^:]):([0-9]+)", text or ""):
            return found[1], found[2]
        if address and text is None:
            found = re.fullmatch(r"([\w.-]+)(?::([0-9]+))?", known_part(address, self.command.variables))
            if found and (found[2] or self.setting("rdzv-endpoint")):
                return found[1], found[2]
            text = found[1] if found else None
        if self.backend != "static":
            return text, "29400"
        return text, port.text if port else "29500"

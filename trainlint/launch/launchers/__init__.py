"""The programs that start training processes, one module each, and how to find them in a command."""

import re
from collections.abc import Iterator
from typing import TypeVar

from trainlint.kinds.job import Job, Role
from trainlint.kinds.pod import Container
from trainlint.source.words import Word
from trainlint.util.cache import cached_on_owner

from ..argv import commands_of, main_commands, submitted_to
from ..command import Command, program_name
from ..interpreters import is_python
from ..tracing import follow
from .accelerate import Accelerate
from .base import Launch, NodeLauncher, names
from .deepspeed import Deepspeed
from .frameworks import Composer, LlamaFactory, Swift, TorchrunVariant, Torchtune
from .lightning import FabricRun, Lightning
from .mpirun import Horovodrun, Mpirun
from .python import Jax, PlainPython
from .ray import Ray
from .torchrun import Torchrun

__all__ = [
    "Accelerate", "Deepspeed", "Horovodrun", "Jax", "Launch", "Lightning", "Mpirun", "NodeLauncher", "PlainPython",
    "Ray", "Torchrun", "commands_of", "inner_launch", "is_python", "launches", "launches_in",
    "leading_launch", "submitted_launches", "surely_runs", "surely_trains", "trainer_of", "ways_to_train",
]  # fmt: skip

L = TypeVar("L", bound=Launch)

_LAUNCHERS: dict[str, type[Launch]] = {
    **dict.fromkeys(("torchrun", "torch.distributed.run", "torch.distributed.launch"), Torchrun),
    **dict.fromkeys(("mpirun", "mpiexec", "mpiexec.hydra", "mpirun.openmpi", "orterun"), Mpirun),
    **dict.fromkeys(("accelerate", "accelerate-launch", "accelerate.commands.launch"), Accelerate),
    **dict.fromkeys(("deepspeed", "deepspeed.launcher.runner"), Deepspeed),
    "horovodrun": Horovodrun,
    **dict.fromkeys(("fabric", "lightning"), FabricRun),
    "ray": Ray,
    "tune": Torchtune,
    "llamafactory-cli": LlamaFactory,
    "swift": Swift,
    "composer": Composer,
    **dict.fromkeys(("dlrover-run", "ft_launcher", "hyperpodrun"), TorchrunVariant),
    **dict.fromkeys(
        names("deepspeed.launcher.launch colossalai bpslaunch paddle.distributed.launch fleetrun xpk srun"), Launch
    ),
}
_SUBCOMMANDS = {
    "accelerate": ("launch",),
    "fabric": ("run",),
    "lightning": ("run",),
    "ray": ("start", "job"),
    "tune": ("run",),
    "llamafactory-cli": ("train",),
    "swift": ("sft", "pt", "rlhf"),
}
_ONLY_NAME_PROGRAMS = (
    r"echo|printf|which|command|type|man|ls|cat|grep|pkill|pgrep|chmod|cp|ln|mv|pip3?|apt.*|yum|cd|rm|mkdir|git|uv"
    r"|conda|sed|find|tar|wget|curl"
)
_RUN_PYTHON = ("nsys", "numactl", "taskset", "conda", "micromamba")
"""Profilers, binders and environments, which start the Python among their arguments."""
_TRAINS = re.compile(r"(?i)train|tun(?:e|ing)|\bfit|sft|dpo|grpo|main|run_")
_NAMED_AS_TRAINING = re.compile(r"(?i)(?<![a-z])(?:(?:pre|re)?train(?:ing|er)?|fine.?tun(?:e|ing)|fit)(?![a-z])")
_CHORES = re.compile(r"(?i)download|upload|prep|convert|merge|setup|export|token|wait|check|eval")


def _launcher_index(command: Command) -> int | None:
    """A launcher may stand behind a wrapper of any name, as in `/entrypoint.sh mpirun` or `nsys profile torchrun`."""
    words = command.words
    index = next((index for index, word in enumerate(words) if program_name(word) in _LAUNCHERS), None)
    if index is None:
        return None
    subcommands = _SUBCOMMANDS.get(program_name(words[index]))
    if subcommands and not any(word.text in (*subcommands, None) for word in words[index + 1 : index + 2]):
        return None
    if not index:
        return index
    before = words[index - 1].written
    if is_python(command.program):
        return index if before == "-m" and not any(word.spelling.endswith(".py") for word in words[:index]) else None
    is_runner = command.program in ("uv", "conda") and words[1].text == "run"
    is_operand = before == "install" or (re.fullmatch(_ONLY_NAME_PROGRAMS, command.program) and not is_runner)
    return None if is_operand or index == len(words) - 1 else index


def _launch(role: Role, container: Container, command: Command) -> Launch | None:
    if command.program == "ds":  # DeepSpeed's short name, which as an operand is kubectl's for a DaemonSet
        return Deepspeed(role, container, command, 0)
    if (index := _launcher_index(command)) is not None:
        return _LAUNCHERS[program_name(command.words[index])](role, container, command, index)
    words = command.words if command.program in _RUN_PYTHON else command.words[:1]
    index = next((index for index, word in enumerate(words) if is_python(program_name(word))), None)
    if index is None or "install" in (word.text for word in words[:index]):
        return None
    if not (script := PlainPython(role, container, command, index)).script:
        return None
    kind = Lightning if Lightning.shows_in(script) else Jax if Jax.shows_in(script) else None
    return kind(role, container, command, index) if kind else script


def launches_in(role: Role, index: int | None = None) -> list[Launch]:
    """Returns what one pod starts, plain Python scripts included. See `commands_of` for `index`."""
    return _launches_in(role, None if role.count == 1 else index)


@cached_on_owner
def _launches_in(role: Role, index: int | None) -> list[Launch]:
    steps = ((box, command) for box in role.pod.containers for command in commands_of(role, box, index))
    return [launch for container, command in steps if (launch := _launch(role, container, command))]


@cached_on_owner
def submitted_launches(role: Role) -> list[Launch]:
    """Returns what the job's entrypoint starts in a role's pod. It runs once, so it says nothing of the job's ranks."""
    steps = ((box, command) for box in role.pod.containers for command in submitted_to(role, box))
    return [launch for container, command in steps if (launch := _launch(role, container, command))]


def launches(job: Job, kind: type[L]) -> list[L]:
    """Returns every start of a launcher of this class in the job's containers. A plain script is no launcher."""
    return [launch for launch in _launchers(job) if isinstance(launch, kind)]


@cached_on_owner
def _launchers(job: Job) -> list[Launch]:
    return [launch for role in job.roles for launch in launches_in(role) if not isinstance(launch, PlainPython)]


@cached_on_owner
def trainer_of(role: Role, index: int | None = None) -> Launch | None:
    """Returns the launch that trains: a pod's last launcher, else the script that is most likely to."""
    found = launches_in(role, index)
    if launchers := [launch for launch in found if not isinstance(launch, PlainPython)]:
        working = [launch for launch in launchers if not _only_probes(launch)] or launchers
        return next((launch for launch in launchers if isinstance(launch, Ray)), working[-1])
    scripts = [
        launch for launch in found if isinstance(launch, PlainPython) and launch.container is role.main_container
    ]
    named = [launch for launch in scripts if _TRAINS.search(launch.script) and not _CHORES.search(launch.script)]
    others = [launch for launch in scripts if not _CHORES.search(launch.script)]
    is_all = len(scripts) == 1 and scripts[0].command is commands_of(role, scripts[0].container, index)[-1]
    return next(reversed(named or (scripts if is_all else others)), None)


def surely_trains(role: Role) -> bool:
    """Returns whether its pods start a launcher, or a script that is named as a training."""
    run = trainer_of(role)
    if isinstance(run, PlainPython):
        return bool(_NAMED_AS_TRAINING.search(run.script)) and not _CHORES.search(run.script)
    return run is not None and not isinstance(run, Ray)


def _only_probes(launch: Launch) -> bool:
    """mpirun also serves to see that the hosts are up, and to tell them that it is done."""
    line = " ".join(word.spelling for word in launch.program)
    return re.match(r"(?:(?:ba)?sh -c )?(?:hostname|nvidia-smi|touch|true|echo|mkdir|pkill|date)\b", line) is not None


def leading_launch(role: Role) -> Launch | None:
    """Returns the launcher that only a role's first pod starts, while its other pods wait for their ranks."""
    first = trainer_of(role, 0) if (role.count or 0) > 1 else None
    is_leading = first and first.is_remote and not trainer_of(role, 1) and not trainer_of(role, (role.count or 0) - 1)
    return first if is_leading else None


def surely_runs(launch: Launch) -> bool:
    """One in a loop, or alike in several branches, is meant to run if every pod has it and nothing else trains."""
    if not launch.command.is_conditional:
        return True
    role = launch.role
    if not isinstance(launch, NodeLauncher) or isinstance(launch, PlainPython) or not _trains_in_one_way(role):
        return False
    blocks, position = set(), launch.command.position
    while position:
        blocks.add(position.step.block)
        position = position.outer
    is_in_a_loop = blocks & {"loop", "if", "branch", "function"} == {"loop"}
    has_twin = any(other.name == launch.name and other.word.start != launch.word.start for other in launches_in(role))
    # One pod of several may start a launcher for a task of its own.
    return (is_in_a_loop or has_twin) and (launch.spans_pods or role.job.pod_count == 1)


@cached_on_owner
def _trains_in_one_way(role: Role) -> bool:
    if any(step.is_conditional and re.match(r"(?:\w*sh )?\S+\.sh\b", step.line) for step in main_commands(role)):
        return False  # a script of the image may train instead
    return all(len(ways_to_train(role, index)) == 1 for index in (0, max((role.count or 1) - 1, 0)))


@cached_on_owner
def ways_to_train(role: Role, index: int | None = None) -> set[tuple[str, ...]]:
    """Returns each launcher of a pod with its flags, and each script that may train instead."""
    return {
        tuple(word.spelling for word in launch.own_words)
        for launch in launches_in(role, index)
        if not isinstance(launch, PlainPython) or (launch.command.is_conditional and _TRAINS.search(launch.script))
    }


def inner_launch(outer: Launch, role: Role | None = None, **variables: str) -> Launch | None:
    """Returns the launcher that each process of another one starts, in a pod of `role` and with further variables."""
    if isinstance(outer, PlainPython | Lightning | Ray) or not outer.program:
        return None
    role = role or outer.role
    container = role.main_container if role is not outer.role else outer.container
    if isinstance(outer, NodeLauncher):
        variables["LOCAL_RANK"] = "0"
    given = outer.command.variables.updated({name: Word(text, outer.word.field) for name, text in variables.items()})
    found = list(_started(outer, outer.command._replace(variables=given), role, container)) if container else []
    return found[-1] if found else None


def _started(outer: Launch, command: Command, role: Role, container: Container) -> Iterator[Launch]:
    words = list(outer.program)
    if isinstance(outer, NodeLauncher) and not outer.flag("no-python"):
        before = ("python", "-m") if outer.flag("m", "module") else ("python",)
        words[:0] = [outer.word._replace(text=text, written=text) for text in before]
    for step in follow(command._replace(words=words), container.gpus):
        launch = _launch(role, container, step)
        if launch and not isinstance(launch, PlainPython):
            yield launch

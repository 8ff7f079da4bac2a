"""What a container runs: its command, followed through shells and scripts, with variables filled in."""

from collections.abc import Mapping

from trainlint.kinds.facts import Identity
from trainlint.kinds.job import Job, Role
from trainlint.kinds.pod import Container
from trainlint.source.field import Field
from trainlint.source.words import Word
from trainlint.util.cache import cached_on_owner

from .command import Command, Script, program_name
from .environment import environment, expanded
from .interpreters import SHELLS
from .mounts import Files, Text
from .tracing import WRAPPERS, follow, follow_script, shell_options
from .variables import Variables

_GPUS_OF_A_NODE = 8


def commands(container: Container) -> list[Command]:
    """Returns what a container runs by its template alone, but for its image's entry point."""
    return _commands(container, environment(container, {}, None), Files(None)) if container.argv else []


def commands_of(role: Role, container: Container, index: int | None = None) -> list[Command]:
    """Returns what one pod of a role runs. Without `index`, a value that differs between its pods is unknown."""
    return _commands_in_pod(role, container, None if role.count == 1 else index) if container.argv else []


def main_commands(role: Role) -> list[Command]:
    """Returns what the container that trains runs."""
    return commands_of(role, role.main_container) if role.main_container else []


@cached_on_owner
def _commands_in_pod(role: Role, container: Container, index: int | None) -> list[Command]:
    identity = role.job.identity(role, container, index or 0)
    if index is None and role.count != 1:
        last = role.job.identity(role, container, max((role.count or 2) - 1, 1))
        identity = Identity(None, _common(identity.variables, last.variables), _common(identity.labels, last.labels))
    variables = environment(container, role.injected(container), identity, role.job.is_fully_known)
    return _commands(container, variables, Files(container))


def _common(first: Mapping[str, str | None], last: Mapping[str, str | None]) -> dict[str, str | None]:
    return {name: value if last.get(name) == value else None for name, value in first.items()}


def _commands(container: Container, variables: Variables, files: Files) -> list[Command]:
    if container.is_generated:
        return []
    words = [expanded(field, variables) for field in container.argv]
    return follow(Command(words, variables, files, container.field["workingDir"].text), visible_gpus(container))


def visible_gpus(container: Container) -> int | None:
    """One that may see all GPUs of its node is taken to find no more than the eight that it asks for."""
    return None if container.may_see_all_gpus and container.gpus != _GPUS_OF_A_NODE else container.gpus


@cached_on_owner
def entrypoint_commands(job: Job) -> list[Command]:
    """Returns what the controller has a shell run in the first pod once all are up, as for a RayJob."""
    line, head = job.entrypoint, job.roles[0].main_container if job.roles else None
    if not line or line.string is None or not head:
        return []
    return follow_script(
        Script(Text.of(line), "bash", True), environment(head, {}, None, is_complete=False), Files(head)
    )


def submitted_to(role: Role, container: Container) -> list[Command]:
    """Returns the commands of the job's entrypoint, for the container that runs them."""
    return entrypoint_commands(role.job) if role is role.job.roles[0] and container is role.main_container else []


def all_commands_of(role: Role, container: Container) -> list[Command]:
    """Returns a container's own commands and those submitted to it, which say nothing of when the pod ends."""
    return [*commands_of(role, container), *submitted_to(role, container)]


def script_of(container: Container) -> Field | None:
    """Returns the operand of `-c`, if the container starts a shell with one."""
    words = [Word.of(field) for field in container.argv]
    words = words[next((index for index, word in enumerate(words) if program_name(word) not in WRAPPERS), 0) :]
    if not words or program_name(words[0]) not in SHELLS:
        return None
    options, operands = shell_options(words[1:], frozenset())
    return operands[0].field if "c" in options and operands else None

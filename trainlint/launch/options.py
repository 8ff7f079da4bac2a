"""The options that a training program gets, from its arguments and from the config files that those name."""

import re

from trainlint.kinds.job import Job, Role
from trainlint.source.words import Word, named_values
from trainlint.util.cache import cached_on_owner

from .argv import commands_of, entrypoint_commands
from .command import Command
from .interpreters import is_python
from .launchers import Launch, launches_in
from .launchers.configs import Config
from .trainings import unread_launch

_CONFIG_FILES = (".yaml", ".yml", ".json")
_PROGRAMS = ("vllm", "axolotl", "trl", "megatron", "automodel", "fairseq-train", "yolo")
"""Those that train or generate, and are neither Python nor a launcher."""


class Options:
    """`--a-b 1`, `--a_b=1` and Hydra's `a_b=1` are all named `a_b`. A switch has the text `true`."""

    def __init__(self, command: Command) -> None:
        self.command = command
        self.arguments = {_normal(name): word for name, word in named_values(command.words[1:])}
        values = (*command.words, *self.arguments.values())
        self.texts = list({word.text: None for word in values if word.text})
        """Its words and the values in them, any of which may be a path."""
        paths = (text for text in self.texts if text.endswith(_CONFIG_FILES))
        self.configs = list(filter(None, (Config.read(command.read(path)) for path in paths)))
        in_files = {_normal(name): word for config in self.configs for name, word in config.entries()}
        self.all = in_files | self.arguments

    def named(self, pattern: str) -> dict[str, Word]:
        """Returns the options whose name matches, in any section."""
        matches = re.compile(rf"(?:.*\.)?(?:{pattern})").fullmatch
        return {name: word for name, word in self.all.items() if matches(name)}

    def get(self, pattern: str) -> Word | None:
        return next(reversed(self.named(pattern).values()), None)

    def set_to(self, pattern: str, *texts: str) -> Word | None:
        """Returns an option if it has one of these lower-case values."""
        word = self.get(pattern)
        return word if word and (word.text or "").lower() in texts else None


def _normal(name: str) -> str:
    return name.replace("-", "_").lower()


@cached_on_owner
def options_for(launch: Launch) -> Options:
    return Options(launch.command)


@cached_on_owner
def options_in(role: Role) -> list[Options]:
    """Returns the options of each command of a role that may train."""
    steps = (step for container in role.pod.containers for step in commands_of(role, container))
    found = [*map(options_for, launches_in(role)), *(Options(step) for step in steps if step.program in _PROGRAMS)]
    return found or [options_for(run) for run in [unread_launch(role)] if run]


@cached_on_owner
def submitted_options(job: Job) -> list[Options]:
    """Returns the options of what the controller submits to the job's pods."""
    return [Options(step) for step in entrypoint_commands(job) if is_python(step.program) or step.program in _PROGRAMS]


def options_of(job: Job) -> list[Options]:
    return [*(options for role in job.roles if role.count for options in options_in(role)), *submitted_options(job)]

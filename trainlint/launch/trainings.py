"""The program that trains in a role's pods, whichever pod starts it and even if only its arguments are shown."""

from trainlint.kinds.facts import Identity
from trainlint.kinds.job import Role
from trainlint.source.words import Word
from trainlint.util.cache import cached_on_owner

from .argv import commands_of
from .command import Command
from .environment import environment, expanded
from .launchers import Launch, launches, launches_in, submitted_launches, trainer_of
from .model import hosts_of
from .mounts import Files


@cached_on_owner
def training_in(role: Role) -> Launch | None:
    """Returns the job's entrypoint, else the role's own launch, else that of a launcher which logs in to its pods."""
    job = role.job
    if job.entrypoint and (submitted := submitted_launches(job.roles[0])):
        return submitted[-1]
    remote = [run for run in launches(job, Launch) if run.is_remote and run.role is not role]
    return trainer_of(role) or (remote[-1] if remote and role in hosts_of(job) else unread_launch(role))


@cached_on_owner
def unread_launch(role: Role) -> Launch | None:
    """Returns the image's entry point with its flags, or a lone program such as `./train.sh`."""
    container = role.main_container
    if container is None or launches_in(role) or role.job.LAUNCHER or role.never_exits:
        return None
    if not container.field["command"] and all((word.string or "").startswith("--") for word in container.argv[:1]):
        variables = environment(container, role.injected(container), Identity())
        program = Word("the image's program", container.field["image"])
        words = [program, *(expanded(arg, variables) for arg in container.argv)]
        command = Command(words, variables, Files(container), container.field["workingDir"].text)
        return Launch(role, container, command, 0)
    steps = commands_of(role, container)
    is_training = len(steps) == 1 and any("train" in word.spelling for word in steps[0].words[:2])
    return Launch(role, container, steps[0], 0) if is_training else None

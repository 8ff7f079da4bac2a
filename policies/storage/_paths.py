"""The paths that a training is given."""

from trainlint.kinds.job import Role
from trainlint.launch.mounts import absolute
from trainlint.launch.options import options_for
from trainlint.launch.trainings import training_in
from trainlint.source.words import Word
from trainlint.util.cache import cached_on_owner


@cached_on_owner
def paths_of(role: Role) -> list[tuple[str, Word]]:
    """Returns those that its pods open, with scripts and variables followed. Only the program may be relative."""
    run = training_in(role)
    if not run or run.command.is_conditional:
        return []
    is_here = run.is_remote if run.role is not role else not run.is_remote and run.container is role.main_container
    if not is_here:
        return []
    variables = run.command.variables.values() if run.role is role else ()
    paths = [(absolute(word.text, None), word) for word in (*run.program, *options_for(run).all.values(), *variables)]
    scripts = (word for word in run.program[:1] if word.spelling.endswith(".py"))
    paths += [(absolute(word.text, run.command.folder), word) for word in scripts]
    return [(path, word) for path, word in paths if path and path.startswith("/")]

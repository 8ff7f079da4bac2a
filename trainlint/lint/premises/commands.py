"""Premises on the commands and variables of containers."""

import re

from trainlint.launch.interpreters import is_python
from trainlint.util.cache import cached_on_owner

from .contents import Contents
from .jobs import has_entrypoint
from .pods import may_use_fabric

_RANK_WORD = re.compile(
    r"rank|world|master|node|coordinator|proc|trainer|gpus|devices|parallel|deepspeed|cuda| -m "
    r"|task|tf_config|mpi|file:"
)
_LIBRARY_WORD = re.compile(
    r"cuda|torch|master|world|rank|wandb|tf_config|_proxy|(?:nvidia|omp|ld|hf|pet|python|xla|ucx|s3|aws)_"
)
_SIZE_WORD = re.compile(r"gpu|(?<![a-z])[tp]p(?![a-z])|f(?:p|loat)?16|rdzv|fsdp|python\S* --|[\u2010-\u2015\u2212]")
_CACHE_WORD = re.compile(r"_offline|triton_")
_OUTPUT_WORD = re.compile(r"dir|path|folder|file|save|hf_")


def may_show_code(contents: Contents) -> bool:
    """A pod may get a script from a ConfigMap or a here-document, or have it in its command."""
    return contents.mentions("configmap", "<<", "init_process_group")


def may_have_setup_steps(contents: Contents) -> bool:
    return runs_a_shell(contents) or contents.mentions("readonlyroot", "runasuser")


def may_misuse_python(contents: Contents) -> bool:
    """A command is something other than Python and a script."""
    operands = (box.argv[1:2] for box in contents.containers if box.argv)
    return runs_a_shell(contents) or not all(first and (first[0].string or "").endswith(".py") for first in operands)


def may_call_api_server(contents: Contents) -> bool:
    return contents.mentions("kubectl", "jax.distributed", "configmap")


def runs_kubectl(contents: Contents) -> bool:
    return contents.mentions("kubectl")


@cached_on_owner
def runs_a_shell(contents: Contents) -> bool:
    """A container's command may be more than one program and its arguments."""
    return not all(is_python((box.argv[0].string or "").rpartition("/")[2]) for box in contents.containers if box.argv)


@cached_on_owner
def runs_a_script(contents: Contents) -> bool:
    """A container's command or a job's entrypoint may be more than one program and its arguments."""
    lines = (job.entrypoint.string or "" for job in contents.jobs if job.entrypoint)
    return runs_a_shell(contents) or not all(re.fullmatch(r"python3? [-\w./= ]+\n?", line) for line in lines)


@cached_on_owner
def sets_up_ranks(contents: Contents) -> bool:
    """A job may have a say in its ranks. One that only runs a Python script leaves them to its controller."""
    may_lack_ranks = contents.mentions("backend") and not all(job.IS_ONE_WORLD for job in contents.jobs)
    return may_lack_ranks or _commands_may_have(contents, _RANK_WORD)


def sets_library_variables(contents: Contents) -> bool:
    """A pod may set a variable of PyTorch, CUDA, NCCL or the like."""
    return may_use_fabric(contents) or _commands_may_have(contents, _LIBRARY_WORD)


def uses_variables(contents: Contents) -> bool:
    roles = (role for job in contents.jobs if job.LAUNCHER for role in job.roles)
    is_in_flags = any("$" in (flag.string or "") for role in roles for _, flag in role.start_flags.entries())
    return is_in_flags or runs_a_shell(contents) or contents.mentions("$", "master_addr", "vllm", "configmapref")


def has_training_options(contents: Contents) -> bool:
    """A command may say how many GPUs to use, or in what precision."""
    return _commands_may_have(contents, _SIZE_WORD) or sets_up_ranks(contents) or has_entrypoint(contents)


def roles_may_differ(contents: Contents) -> bool:
    return sets_up_ranks(contents) or may_use_fabric(contents)


def may_train_without_gpus(contents: Contents) -> bool:
    """A container without devices may use NCCL, or have the command of one that has them."""
    equipped = {box.command_line for box in contents.containers if box.argv and box.may_have_devices}
    lines = (box.command_line for box in contents.containers if not box.may_have_devices)
    return any(line in equipped or "nccl" in line.lower() for line in lines)


def may_name_outputs(contents: Contents) -> bool:
    """A command may say where its results go."""
    return _commands_may_have(contents, _OUTPUT_WORD) or contents.mentions("readonlyroot") or has_entrypoint(contents)


def may_use_caches(contents: Contents) -> bool:
    """A pod may have no home for a cache, or a variable may move one."""
    return contents.mentions("readonlyroot", "runasuser") or _commands_may_have(contents, _CACHE_WORD)


def has_many_gpus(contents: Contents) -> bool:
    """A job may start fewer processes than it has GPUs."""
    may_be_many = (box.claims or (box.gpus or 0) > 1 for box in contents.containers)  # each unit has its own claims
    return sets_up_ranks(contents) or any(may_be_many)


@cached_on_owner
def has_launcher(contents: Contents) -> bool:
    """A job starts its processes through torchrun, mpirun or the like."""
    if not sets_up_ranks(contents):
        return False
    from trainlint.launch.launchers import PlainPython, launches_in

    runs = (run for job in contents.jobs for role in job.roles for run in launches_in(role))
    return any(not isinstance(run, PlainPython) or run.process_count for run in runs)


def may_use_mpi(contents: Contents) -> bool:
    has_hosts = any(job.hostfile or job.ssh_hosts for job in contents.jobs)
    return has_hosts or contents.mentions("ssh") or has_launcher(contents)


def _commands_may_have(contents: Contents, word: re.Pattern[str]) -> bool:
    text = _text_of_commands(contents)
    return text is None or word.search(text) is not None


@cached_on_owner
def _text_of_commands(contents: Contents) -> str | None:
    """Returns the commands and the names of the variables, or None if a script or a variable may add to them."""
    text = " ".join(word for box in contents.containers for word in (box.command_line, *box.env)).lower()
    return None if "$" in text or runs_a_shell(contents) or contents.mentions("configmap") else text

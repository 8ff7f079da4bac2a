"""Commands that start no training: an interpreter with the wrong operand, or a base image without the program."""

import posixpath
import re
from collections.abc import Iterator

from trainlint.kinds.base_images import base_image_of
from trainlint.kinds.job import Role
from trainlint.kinds.pod import Container
from trainlint.launch.argv import commands_of
from trainlint.launch.command import Command, program_name
from trainlint.launch.interpreters import SHELLS, is_python
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.commands import may_misuse_python
from trainlint.lint.premises.pods import may_use_base_image
from trainlint.policies.topics import CONTAINERS

_SETS_UP_SSHD = r"set|cd|echo|mkdir|cp|cat|chmod|chown|sed|touch|ulimit|ssh-keygen"


def _has_own_command(role: Role, container: Container) -> bool:
    job = role.job
    is_meant_for_a_login = container.field["tty"].value or container.field["stdin"].value
    return job.is_fully_known and not job.rewrites_command(container) and not is_meant_for_a_login


@CONTAINERS.rule(
    id="wrong-interpreter-operand",
    severity=Severity.WARNING,
    summary="python or sh is not given a script that it can run",
    when=may_misuse_python,
)
def wrong_interpreter_operand(role: Role) -> Iterator[Finding]:
    """Python takes a file, a module's name after `-m`, or code after `-c`. With none of them it reads its empty input
    and succeeds at once, as a shell does. `args` follow `command`, so they must not name the program again.

    Source: Python's documentation, Command line and environment

    Example:
          # base: batch-job at spec.template.spec.containers[0]
          command: [python]
        - args: [python, train.py]
        + args: [train.py]
    """
    for container in role.pod.containers:
        steps = commands_of(role, container) if container.field["command"] and _has_own_command(role, container) else ()
        yield from list(filter(None, map(_wrong_operand, steps)))[:1]


def _wrong_operand(step: Command) -> Finding | None:
    program, *operands = step.words
    if not is_python(step.program) and step.program not in SHELLS:
        return None
    if not operands:
        message = f"{step.program} gets no script, so the container ends at once"
        return None if step.in_shell else Finding(message, Label(program.place, "add the script"))
    first, *rest = [word for word in operands if word.text != "-u"] or operands
    text, value = first.text or "", rest[0].text or "" if rest else ""
    if " " in text:
        return None  # command-in-one-word reports it
    if step.program in SHELLS:
        hint = "start it with python" if text.endswith(".py") else None
    elif text == "-m" and re.fullmatch(r"\S*(?:/\S*|\.py)", value):
        return Finding(f"{value} is no module's name, so python stops", Label(rest[0].place, "leave -m out"))
    elif text == "-c" and re.fullmatch(r"[\w./-]+\.py(?: .*)?", value):
        return Finding(f"python takes {value[:60]!r} for code, and stops", Label(first.place, "leave -c out"))
    elif text.endswith(".sh"):
        hint = "start it with bash"
    else:
        is_a_program = is_python(program_name(first)) or text in ("torchrun", "mpirun", "horovodrun", *SHELLS)
        hint = "name the program once" if is_a_program else None
    return Finding(f"{step.program} cannot run {text}", Label(first.place, hint)) if hint else None


@CONTAINERS.rule(
    id="base-image-lacks-program",
    severity=Severity.WARNING,
    summary="Public base image cannot run this",
    when=may_use_base_image,
)
def base_image_lacks_program(role: Role) -> Iterator[Finding]:
    """The images of Python, PyTorch, TensorFlow and CUDA start no training of their own, so `args` must begin with a
    program. Ubuntu, Debian and CUDA on Ubuntu have no Python, and BusyBox and Alpine have no bash. Most lack sshd.

    Source: pytorch/pytorch Dockerfile; tensorflow/build tensorflow_runtime_dockerfiles; the Dockerfiles of
    docker-library/python and docker-library/busybox. None was read for NVIDIA's images, or for what an image lacks;
    https://github.com/NVIDIA/cloudai/issues/720

    Example:
          # base: batch-job at spec.template.spec.containers[0]
        - image: nvidia/cuda:12.8.1-runtime-ubuntu24.04
        + image: pytorch/pytorch:2.7.1-cuda12.8-cudnn9-runtime
          command: [python, train.py]
    """
    for container in role.pod.all_containers:
        image, base = container.field["image"], base_image_of(container)
        if base and "sshd" in base.lacks and _needs_the_images_sshd(role, container):
            yield Finding(f"{base.name} has no sshd, so nothing can log in", Label(image, "use an image with sshd"))
        if not base or base.has_entry_point or not container.argv or not _has_own_command(role, container):
            continue
        first, name = container.argv[0], base.name
        text = first.text or ""
        if not container.field["command"] and re.match(r"-|\S+ \S|\S+\.py$", text) and not _may_run(container, text):
            message = f"{name} has no entry point, so the container takes {text[:60]!r} for a program"
            yield Finding(message, Label(first, "add a command"), [Label(image)])
        elif text.rpartition("/")[2] == "bash" and "bash" in base.lacks:
            yield Finding(f"{name} has no bash, so the container cannot start", Label(first, "use sh"), [Label(image)])
        elif "python" in base.lacks and (step := _first_python(role, container)):
            message = f"{name} has no {step.program}, so the container fails"
            yield Finding(message, Label(image, "use an image with Python"), [Label(step.words[0].place)])


def _may_run(container: Container, path: str) -> bool:
    """A script from a ConfigMap can have an execute bit, which `script-not-executable` checks."""
    mount = container.mount_above(posixpath.normpath(posixpath.join(container.field["workingDir"].text or "", path)))
    return mount is not None and bool(mount.volume["configMap"] or mount.volume["projected"])


def _first_python(role: Role, container: Container) -> Command | None:
    """Returns a start of Python or its tools, unless an earlier step or a volume may have supplied it."""
    steps = commands_of(role, container) if "PATH" not in container.env and not container.field["envFrom"] else ()
    step = next((step for step in steps if step.program not in ("set", "cd", "echo", "mkdir", "nvidia-smi")), None)
    name = step.words[0].text or "" if step else ""
    return step if is_python(name) or name in ("pip", "pip3", "torchrun") else None


def _needs_the_images_sshd(role: Role, container: Container) -> bool:
    """Returns whether the controller starts it, or the command does before any step that may install it."""
    if not container.argv:
        return role.job.STARTS_SSHD and role in role.job.ssh_hosts and container is role.pod.containers[0]
    steps = (step for step in commands_of(role, container) if not re.fullmatch(_SETS_UP_SSHD, step.program))
    first = next(steps, None)
    is_started = first is not None and re.match(r"(?:/usr/sbin/)?sshd\b|service ssh |/etc/init\.d/ssh ", first.line)
    return bool(is_started) and not any(mount.path.startswith("/usr") for mount in container.mounts)

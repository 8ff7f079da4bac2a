"""Containers that never end."""

import re
from typing import TYPE_CHECKING

from trainlint.kinds.job import Role
from trainlint.kinds.pod import Container

if TYPE_CHECKING:
    from .command import Command

_ARGUMENTS = {
    "sshd": r"(?:^| )-[a-z]*D",
    "sleep": r"^(?:inf|\d{2,}d)",
    "tail": r"-[fF] /dev/null",
    "tensorboard": r"--logdir",
}
_SERVERS = {
    "ray": r"^start .*--block",
    "vllm": "^serve ",
    "trl": "^vllm-serve ",
    "jupyter": "^(?:lab|notebook)",
    "nvidia-smi": r"^(?!.* -c)(?:[dp]mon|(?:.* )?(?:-l|-lms|--loop\S*)(?: |$))",
}
_SERVING_IMAGES = ("/pathways/server", "/pathways/proxy_server")
"""Their entry point is a server, whatever its arguments."""
_DAEMONS = (
    r"\b(?:tensorboard|fluent-?bit|fluentd|filebeat|promtail|cloud-?sql-?proxy|gce-proxy|envoy|proxyv2|nginx|redis"
    r"|dcgm-exporter|node-exporter|otelcol|opentelemetry-collector|jupyter|sshd|http\.server"
    r"|sssd|munged|rsyslogd|dockerd|tailscaled"
    r"|sleep +(?:inf|infinity|[0-9]+d)|tail +(?:-n *\S+ +)?-[fF]|while +(?:true|sleep))\b"
)
_KUBERAYS_START = r"(?:eval )?\$\{?KUBERAY_GEN_RAY_START_CMD\}?"
"""KubeRay gives it `--block`, whatever `rayStartParams` say."""
_WAYS_OUT = r"\b(?:exit|break|kill|pkill|timeout|quitquitquit)\b|--pid|(?<![&>])&(?![&>0-9])"


def starts_ray_for_kuberay(step: "Command") -> bool:
    return "KUBERAY" in step.line and re.fullmatch(_KUBERAYS_START, step.line.replace('"', "")) is not None


def never_returns(step: "Command") -> bool:
    pattern = _ARGUMENTS.get(step.program) or _SERVERS.get(step.program)
    arguments = " ".join(word.spelling for word in step.words[1:])
    return re.search(pattern, arguments) is not None if pattern else starts_ray_for_kuberay(step)


def only_waits(step: "Command") -> bool:
    """Returns whether a step does no more than a worker needs to wait for its launcher."""
    return step.program in ("sshd", "ssh-keygen", "service", "mkdir", "set", "echo", "sleep", "tail")


def sshd_in(role: Role) -> "Command | None":
    """Returns the last start of sshd in a role's main container."""
    if not role.main_container or "ssh" not in role.main_container.command_line:
        return None
    from .argv import main_commands

    return next((step for step in reversed(main_commands(role)) if step.program == "sshd"), None)


def serves_forever(container: Container) -> bool:
    """Returns whether the last command never exits. A script may start a server before its real work."""
    if _starts_a_server(container):
        return True
    line = container.command_line.rstrip()
    if not any(program in line for program in _ARGUMENTS) or line.endswith("&"):
        return False
    from .argv import commands

    if not (found := commands(container)) or found[-1].program not in _ARGUMENTS:
        return False
    last = found[-1]
    is_fallback = re.search(rf"\|\|[^;\n]*{last.program}[^;\n]*$|\b(?:fi|esac|done)\W*$", line)
    return not is_fallback and never_returns(last)


def looks_like_daemon(container: Container) -> bool:
    """Returns whether it has a probe or names a well-known daemon, and shows no way to end. That is a guess."""
    field, line = container.field, container.command_line
    if re.search(_WAYS_OUT, line):
        return False
    image = "" if field["command"] else (field["image"].string or "").rpartition("/")[2]
    is_probed = bool(field["livenessProbe"] or field["readinessProbe"])
    return is_probed or _starts_a_server(container) or re.search(_DAEMONS, f"{image} {line}") is not None


def _starts_a_server(container: Container) -> bool:
    image = container.field["image"].string or ""
    return not container.field["command"] and any(name in image for name in _SERVING_IMAGES)

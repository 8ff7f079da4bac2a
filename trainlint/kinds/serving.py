"""Commands that are known never to end."""

import re

from .command import commands
from .pod import Container

_ARGUMENTS = {
    "sshd": r"(?:^| )-[a-z]*D",
    "sleep": r"^(?:inf|\d{2,}d)",
    "tail": r"-[fF] /dev/null",
    "tensorboard": r"--logdir",
}


def serves_for_ever(container: Container) -> bool:
    """Judged by the last command, as a script may start a server before its real work."""
    line = " ".join(word.string or "" for word in container.argv).rstrip()
    if not any(program in line for program in _ARGUMENTS) or line.endswith("&"):
        return False
    if not (found := commands(container)) or found[-1].program not in _ARGUMENTS:
        return False
    last, words = found[-1], " ".join(word.text or word.written for word in found[-1].words[1:])
    is_fallback = re.search(rf"\|\|[^;\n]*{last.program}[^;\n]*$|\b(?:fi|esac|done)\W*$", line)
    return not is_fallback and re.search(_ARGUMENTS[last.program], words) is not None

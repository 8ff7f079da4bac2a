"""Commands and variables that reach the process as they were written, past the kubelet and a shell."""

import re
import shlex
from collections.abc import Callable, Sequence
from itertools import takewhile
from posixpath import basename

REFERENCE = re.compile(r"\$\(([A-Za-z_][A-Za-z0-9_.-]*)\)")
"""Kubernetes' reference to a variable."""
WRAPPERS = re.compile(
    r"exec|env|time|timeout|nohup|nice|stdbuf|numactl|taskset|tini|dumb-init|xvfb-run|nsys|ncu|rocprof\w*|py-spy"
    r"|uvx?|poetry|pixi|pdm|pipenv|hatch|conda|(?:micro)?mamba|sudo|gosu|setsid|ionice|flock|.*\.sh"
)
"""Programs that start the rest of their arguments."""

# What other tools fill in before a shell sees it.
_FILLED_IN = re.compile(rf"{REFERENCE.pattern}|\$\{{trialParameters\.[\w-]+\}}")
_QUOTED = re.compile(r"""\\.|'[^']*'|"((?:[^"\\]|\\.)*)\"""", re.DOTALL)
_EXPANSION = re.compile(r"\$[\w{(@*#?$!-]|`")
_SHELL_SYNTAX = re.compile(r"[|&;<>()]|(?:^|\s)#|^\w+=")
_SHELL = re.compile(r"(?:/.*/)?(?:ba|da|a)?sh")
_SHELL_OPTION = re.compile(r"[-+][a-z]+|--(?:login|noprofile|norc)?|pipefail|errexit|nounset|xtrace")
# The kubelet reads `$$` as `$`, and passes over all that stands between `$(` and `)`.
_MISREAD = re.compile(rf"(?!{REFERENCE.pattern})(?:\$(?=\$|\([^)$]*\$)|(?<=\$)\$)")


def split_command(text: str) -> list[str]:
    """Returns the argv for a command that is written as a string. Raises ValueError if a quote is left open."""
    line = _FILLED_IN.sub("x", text.strip())
    bare = _QUOTED.sub(lambda quoted: "$x" if _EXPANSION.search(quoted[1] or "") else '"', line)
    if "\n" in line or _EXPANSION.search(bare) or _SHELL_SYNTAX.search(bare):
        return ["sh", "-c", text.strip()]
    return shlex.split(text) if re.search(r"""['"\\]|[^ -~]""", text) else text.split()


def script_of(argv: Sequence[str]) -> str | None:
    return argv[2] if len(argv) == 3 and argv[0] == "sh" and argv[1] == "-c" else None


def shell_index(argv: Sequence[str]) -> int | None:
    """Returns where a shell stands, first or behind a wrapper."""
    candidates = argv if argv and WRAPPERS.fullmatch(basename(argv[0])) else argv[:1]
    return next((index for index, word in enumerate(candidates) if _SHELL.fullmatch(word)), None)


def script_index(argv: Sequence[str]) -> int | None:
    """Returns where the script stands, also under a shell that the user chose, such as `env bash -euo pipefail -c`."""
    if (shell := shell_index(argv)) is None:
        return None
    options = list(takewhile(_SHELL_OPTION.fullmatch, argv[shell + 1 :]))
    index = shell + 1 + len(options)
    has_script = index < len(argv) and any(re.fullmatch(r"-[a-z]*c[a-z]*", option) for option in options)
    return index if has_script else None


def shell_script(argv: Sequence[str]) -> str | None:
    index = script_index(argv)
    return None if index is None else argv[index]


def for_kubelet(text: str) -> str:
    """Escapes all that the kubelet would change, but for references."""
    return _MISREAD.sub("$$", text) if "$" in text else text


def shell_line(argv: Sequence[str], is_variable: Callable[[str], bool]) -> str:
    """Quotes the words. The shell fills in each reference that `is_variable`, so its value stays one word."""

    def quoted(word: str) -> str:
        text, start = "", 0
        for found in REFERENCE.finditer(word):
            if found[1].isidentifier() and is_variable(found[1]):
                if before := word[start : found.start()]:
                    text += shlex.quote(before)
                text += f'"${{{found[1]}}}"'
                start = found.end()
        rest = word[start:]
        return text + shlex.quote(rest) if rest or not text else text

    line = " ".join(map(quoted, argv))
    return re.sub(r"^(\w+)=", r"\1\\=", line)  # a program's name is never an assignment

"""Command lines that are written for a shell which is not there, or is not given them."""

import re
import shlex
from collections.abc import Iterator

from trainlint.kinds.job import Job
from trainlint.kinds.pod import Container
from trainlint.launch.interpreters import LAUNCHERS, SHELLS
from trainlint.lint import Finding, Fix, Label, SetValue, Severity
from trainlint.policies.topics import CONTAINERS
from trainlint.source.field import Field

_FLAG = r"--[\w.-]+|-(?:np?|m|x|H|bind-to|map-by|mca|hostfile)\b"
_FRAMEWORKS = ("tune", "llamafactory-cli", "swift", "axolotl", "trl", "litgpt")
_TRAINERS = "|".join((r"python[\d.]*", *LAUNCHERS, *_FRAMEWORKS))
_MISREAD_LAUNCH = ("wrong-launcher-program", "flag-after-script", "processes-leave-gpus")


def _own_argv(container: Container) -> list[Field]:
    """Returns the command line, or nothing where the image's entry point comes first or the owner may rewrite it."""
    is_rewritten = container.pod.owner.rewrites_command(container)
    return container.argv if container.field["command"].value and not is_rewritten else []


def _program(field: Field) -> str:
    return (field.string or "").rpartition("/")[2]


@CONTAINERS.rule(
    id="command-in-one-word",
    severity=Severity.WARNING,
    summary="Several words in one item of a command",
    silences=_MISREAD_LAUNCH,
    affects="spec",
)
def command_in_one_word(container: Container) -> Iterator[Finding]:
    """No shell splits `command` and `args`. `["python train.py"]` names a program with a space in it, which does not
    exist, and `["--epochs 3"]` is one argument, which the program does not know.

    Source: kubernetes/api core/v1/types.go, Container.Command; the outcome is inferred

    Example:
          # base: pod
          metadata: {name: train}
          spec:
        -   containers: [{name: main, image: "train:1.0", command: ["python train.py"]}]
        +   containers: [{name: main, image: "train:1.0", command: [python, train.py]}]
    """
    argv = _own_argv(container)
    if not container.field["command"] and not container.pod.owner.rewrites_command(container):
        yield from _joined_flags(container.argv)
    for index, field in enumerate(argv):
        text = field.string or ""
        if " " not in text or not (field.text or (index == 0 and text[0].isalpha())):
            continue
        if index == 0:
            message = f"there is no program called {text.strip()[:60]!r}, so the container cannot start"
        elif index == 1 and _program(argv[0]) in SHELLS and re.match(rf"(?:{_TRAINERS}|cd|set|echo|pip3?) ", text):
            message = f"without -c, {_program(argv[0])} takes this for the name of a file"
            yield Finding(message, Label(field, "put -c before it"))
            return
        elif _is_joined_argument(argv, index):
            message = f"{_program(argv[0])} gets {text[:60]!r} as one argument, and will not understand it"
        else:
            continue
        yield Finding(message, Label(field, "make each word an item of the list"), fix=_split(field))
        return


def _is_joined_argument(argv: list[Field], index: int) -> bool:
    text, before = argv[index].string or "", argv[index - 1].string or ""
    if not re.fullmatch(_TRAINERS, _program(argv[0])) or any(_program(field) in ("-c", *SHELLS) for field in argv):
        return False
    if before.lstrip("-") == "mca":  # it takes a name and a value
        return True
    is_a_value = before.startswith("-") and "=" not in before and not re.match(_FLAG, text)
    return not is_a_value and re.match(rf"(?:{_FLAG}|[\w./-]+\.py) +\S", text) is not None


def _joined_flags(args: list[Field]) -> Iterator[Finding]:
    """The image's entry point is unknown, but one that takes a list of flags does not split them."""
    joined = [field for field in args if re.fullmatch(r"--[\w.-]+ +[^\s-]\S*", field.text or "")]
    if joined and len(args) > 1 and all((field.string or "").startswith("--") for field in args):
        message = f"the entry point gets {joined[0].value[:60]!r} as one argument, and will not understand it"
        yield Finding(message, Label(joined[0], "make each word an item of the list"), fix=_split(joined[0]))


def _split(field: Field) -> Fix | None:
    text, holder = field.string or "", field.parent
    if holder is None or not isinstance(field.key, int) or re.search(r"[$&|;<>*`\n\\'\"]|^\s*$", text):
        return None
    words = [*holder.value[: field.key], *shlex.split(text), *holder.value[field.key + 1 :]]
    return Fix("split it into words", [SetValue(holder, words)])


@CONTAINERS.rule(id="command-without-program", severity=Severity.WARNING, summary="Command names nothing to run")
def command_without_program(container: Container) -> Iterator[Finding]:
    """`command` replaces the image's entry point, and its first item is the program. An empty item does not reset it,
    as it does in Docker, and flags for the entry point belong in `args`. `sh -c` needs a script.

    Source: kubernetes/api core/v1/types.go, Container.Command; https://github.com/kubeflow/mpi-operator/issues/240

    Example:
          # base: pod
          metadata: {name: train}
          spec:
        -   containers: [{name: main, image: "train:1.0", command: [--epochs=3]}]
        +   containers: [{name: main, image: "train:1.0", args: [--epochs=3]}]
    """
    argv = _own_argv(container)
    first = argv[0].text if argv else None
    if first == "" and len(container.field["command"].value) == 1:  # a chart may leave the shell to its user
        yield Finding("the program's name is empty, so the container cannot start", Label(argv[0], "leave command out"))
    elif first and first.startswith("-"):
        message = f"there is no program called {first[:60]!r}, so the container cannot start"
        yield Finding(message, Label(argv[0], "put the program first, or write args instead of command"))
    elif (
        len(argv) == 2 and argv[1].value == "-c" and _program(argv[0]) in SHELLS and not container.field["args"].string
    ):
        owner = container.pod.owner
        if isinstance(owner, Job) and not owner.PARTIAL_PODS and owner.is_fully_known:
            yield Finding(f"{first} -c gets no script, so the container fails at start", Label(argv[1], "add args"))


@CONTAINERS.rule(id="script-in-pieces", severity=Severity.WARNING, summary="Words after the script of `sh -c`")
def script_in_pieces(container: Container) -> Iterator[Finding]:
    """`sh -c` runs one string. Further items become `$0`, `$1` and so on, and are lost unless the script uses those.

    So `[sh, -c, python, train.py]` starts a bare `python`, and flags in `args` never reach the training.

    Source: POSIX, the `sh` utility

    Example:
          # base: pod
          metadata: {name: train}
          spec:
        -   containers: [{name: main, image: "train:1.0", command: [sh, -c, python train.py], args: [--epochs=3]}]
        +   containers: [{name: main, image: "train:1.0", command: [sh, -c, python train.py --epochs=3]}]
    """
    argv = _own_argv(container)
    if len(argv) < 4 or _program(argv[0]) not in SHELLS or not re.fullmatch(r"-[a-z]*c[a-z]*", argv[1].string or ""):
        return
    script, rest = argv[2].string, argv[3:]
    if not script or script.startswith("-") or re.search(r"\$\{?[0-9@*]", script):
        return
    if len(rest) > 1 or _program(rest[0]) not in ("", "--", "_", *SHELLS):
        yield Finding(
            f"{_program(argv[0])} -c runs only the item after -c, so this item and any after it are lost",
            Label(rest[0], "put it into the script"),
            [Label(argv[2], "the whole script")],
        )


@CONTAINERS.rule(
    id="shell-syntax-without-shell",
    severity=Severity.WARNING,
    summary="`&&`, `|` or `>` with no shell",
    silences=_MISREAD_LAUNCH,
    affects="spec",
)
def shell_syntax_without_shell(container: Container) -> Iterator[Finding]:
    """Without `sh -c`, an operator is one more argument of the first program, and the second program never runs.
    Quotes and backslashes stay in the arguments, and `source` or `NAME=value` is taken for a program.

    Source: kubernetes/api core/v1/types.go, Container.Command

    Example:
          # base: pod
          metadata: {name: train}
          spec:
        -   containers: [{name: main, image: "train:1.0", command: [python, fit.py, "&&", python, score.py]}]
        +   containers: [{name: main, image: "train:1.0", command: [sh, -c, python fit.py && python score.py]}]
    """
    argv = _own_argv(container)
    first = argv[0].string or "" if argv else ""
    if first in ("source", "export", "cd", "exec", "ulimit") or re.match(r"[A-Z_]+=\S*$", first):
        yield Finding(f"only a shell knows {first}, so the container cannot start", Label(argv[0], "use `sh -c`"))
        return
    if argv and re.fullmatch(_TRAINERS, _program(argv[0])) and not any(_program(f) in ("-c", *SHELLS) for f in argv):
        for field in argv:
            if re.fullmatch(r"""--[\w.-]+=(["'])[^"']*\1|.*(?<!\S)\\|--[\w.-]+(?:=[\w.]+)?[,\n]""", field.string or ""):
                what = {"\\": "backslash", ",": "comma", "\n": "line break"}.get(field.value[-1], "quotes")
                yield Finding(f"no shell removes the {what}, so the program gets {field.value[:60]!r}", Label(field))
                return
    operator = next((field for field in argv if field.string in ("&&", "||", "|", ">", ">>", "2>&1", ";")), None)
    if operator and re.fullmatch(rf"{_TRAINERS}|cd|pip3?", _program(argv[0])):
        yield Finding(
            f"no shell runs this command, so {_program(argv[0])} gets {operator.value} as an argument",
            Label(operator, "run the line with `sh -c`"),
        )


@CONTAINERS.rule(id="variable-used-too-early", severity=Severity.WARNING, summary="`$(NAME)` is used before it is set")
def variable_used_too_early(container: Container) -> Iterator[Finding]:
    """In an `env` value the kubelet fills in only the variables that stand above it. A later one stays as text.

    Source: kubernetes/api core/v1/types.go, EnvVar.Value

    Example:
          # base: pod
          metadata: {name: train}
          spec:
            containers:
              - name: main
        -       env: [{name: OUT, value: /ckpt/$(RUN)}, {name: RUN, value: first}]
        +       env: [{name: RUN, value: first}, {name: OUT, value: /ckpt/$(RUN)}]
    """
    if container.field["envFrom"]:
        return
    above: set[str | None] = set()
    for entry in container.field["env"]:
        value, own_name = entry["value"].string or "", entry["name"].string
        if "$(" in value:
            for name in re.findall(r"\$\$|\$\(([\w.-]+)\)", value):
                if name in container.env and name not in above and name != own_name:
                    yield Finding(
                        f"{name} is set further down, so {own_name} keeps the text $({name})",
                        Label(entry["value"], f"move it below {name}"),
                        [Label(container.env[name]["name"], "set here")],
                    )
        above.add(own_name)

"""The programs that run scripts and trainings. A check of a plain job needs only these names of a launch."""

from collections.abc import Sequence

SHELLS = frozenset(("sh", "bash", "dash", "ash", "zsh"))
LAUNCHERS = ("torchrun", "accelerate", "deepspeed", "mpirun", "mpiexec", "horovodrun")
ONLY_IN_BASH = ("source", "[[", "((", "declare", "typeset", "pushd", "popd", "let", "shopt", "mapfile", "readarray")
IMPORTS_LIGHTNING = r"(?m)^(?:import|from) (?:pytorch_)?lightning"


def is_python(program: str) -> bool:
    return program.startswith("python") and not program.removeprefix("python").strip("0123456789.")


def may_train(program: str) -> bool:
    return program in LAUNCHERS or is_python(program)


def python_program(argv: Sequence[str]) -> tuple[str, int]:
    """Returns what Python's own options end with (`-c`, `-m` or `-`, else nothing), and the index after them."""
    index = 1
    while index < len(argv) and (option := argv[index]).startswith("-"):
        if option == "-" or (option[-1] in "cm" and option[1:].isalpha() and option[1] not in "WX"):
            return f"-{option[1:][-1:]}", index + 1
        index += 2 if option in ("-W", "-X") else 1
    return "", index


def module_index(argv: Sequence[str]) -> int | None:
    """Returns where the module of `python -m` stands."""
    option, index = python_program(argv)
    return index if option == "-m" else None

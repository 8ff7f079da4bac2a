"""One line for each finding, as editors and grep read it."""

from trainlint.lint.result import Result

from .summary import summary
from .terminal import printable


def render(result: Result) -> str:
    lines = (f"{one.at.span}: {one.severity}[{one.rule}] {one.message}" for one in result.diagnostics)
    return "".join(printable(line) + "\n" for line in lines) + summary(result)

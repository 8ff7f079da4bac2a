"""What `--check` prints for generated files that are stale."""

from collections.abc import Iterable

import click

from trainlint.gen.output import Change, diff_lines
from trainlint.report.terminal import printable

from .console import show

_COLOURS = {"+": "green", "-": "red", "@": "cyan"}


def show_diff(changes: Iterable[Change]) -> None:
    show("".join(click.style(printable(line), fg=_COLOURS.get(line[:1])) + "\n" for line in diff_lines(changes)))

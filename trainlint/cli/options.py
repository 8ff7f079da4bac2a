"""Options that several commands share."""

import sys
from collections.abc import Sequence

import click

from trainlint.config.config import Config
from trainlint.config.root import find_root
from trainlint.kinds.targets import KNOWN, Targets, Version, parse_target
from trainlint.render.project import Project
from trainlint.source.files import MAX_BYTES, STDIN, Files


def _targets(context: click.Context, parameter: click.Parameter, pairs: tuple[str, ...]) -> Targets:
    chosen = {}
    for pair in pairs:
        component, equals, version = pair.partition("=")
        if not equals:
            raise click.BadParameter(f"write NAME=VERSION, such as volcano=1.12, not {pair!r}")
        try:
            chosen[component] = parse_target(component, version)
        except ValueError as error:
            raise click.BadParameter(str(error)) from None
    return Targets(chosen)


def _complete_target(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    newest = (f"{component}={Version(*releases.last)}" for component, releases in KNOWN.items())
    return [pair for pair in newest if pair.startswith(typed)]


def _colour(context: click.Context, parameter: click.Parameter, choice: str) -> None:
    context.color = context.find_root().color = {"always": True, "never": False}.get(choice)


target_option = click.option(
    "--target",
    "targets",
    metavar="NAME=VERSION",
    multiple=True,
    callback=_targets,
    shell_complete=_complete_target,
    help="A version that the cluster runs; it wins over the config.",
)
colour_option = click.option(
    "--color",
    type=click.Choice(["auto", "always", "never"]),
    default="auto",
    callback=_colour,
    expose_value=False,
    help="Whether to use colour; auto follows FORCE_COLOR, NO_COLOR and the terminal.",
)


def open_project(targets: Targets | None = None, paths: Sequence[str] = ()) -> Project:
    """What `paths` name is read even if it is ignored; `-` is stdin."""
    files = Files(find_root(), {STDIN: sys.stdin.buffer.read(MAX_BYTES + 1)} if STDIN in paths else None)
    return Project(files, Config.read(files), targets, [files.name(path) for path in paths if path != STDIN])

import sys
from importlib import import_module

import click

from trainlint.kinds.targets import Targets

from .console import FINDINGS, show
from .options import colour_option, open_project, target_option


@click.command("plan")
@click.argument("ref", required=False)
@click.option("--format", "form", type=click.Choice(["text", "json", "markdown"]), default="text", show_default=True)
@click.option(
    "--fail-on",
    type=click.Choice(["kill", "refused", "rerun"]),
    multiple=True,
    help="Exit 1 if the plan has this action. It may be given more than once.",
)
@target_option
@colour_option
def command(ref: str | None, form: str, fail_on: tuple[str, ...], targets: Targets) -> None:
    """Show what going from REF to the working tree starts, kills and keeps on the cluster.

    REF is a commit, by default the merge base with the default branch. Nothing is written, and no cluster is asked.

    \b
    Example:
      trainlint plan origin/main --format markdown --fail-on kill
    """
    from trainlint.plan.planner import make_plan

    plan = make_plan(open_project(targets), ref)
    show(import_module(f"trainlint.plan.formats.{form}").render(plan))
    if any(effect.action in fail_on for effect in plan.effects):
        sys.exit(FINDINGS)

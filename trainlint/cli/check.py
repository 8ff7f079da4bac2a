import sys

import click

from trainlint.kinds.targets import Targets
from trainlint.lint.engine import check
from trainlint.lint.finding import Severity
from trainlint.lint.registry import all_rules
from trainlint.report import json, text

from .console import CANNOT_RUN, FINDINGS, note, show
from .options import colour_option, open_project, target_option


@click.command("check")
@click.argument("paths", nargs=-1, type=click.Path(exists=True))
@target_option
@click.option("--format", "output_format", type=click.Choice(["text", "json"]), default="text")
@colour_option
def command(paths: tuple[str, ...], targets: Targets, output_format: str) -> None:
    """Render, validate and lint manifests.

    \b
    Example:
      trainlint check overlays/ --target volcano=1.12
    """
    project = open_project(targets)
    units = project.select([project.files.name(path) for path in paths]) if paths else project.units
    result = check(project, units, all_rules().values())
    show((json if output_format == "json" else text).render(result))
    for crash in result.crashes:
        note(f"error: {crash}")
    failed = any(diagnostic.severity is Severity.ERROR for diagnostic in result.diagnostics)
    sys.exit(CANNOT_RUN if result.crashes else FINDINGS if failed else 0)

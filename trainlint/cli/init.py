import os

import click

from trainlint.config.config import Config
from trainlint.config.root import CONFIG_NAME
from trainlint.gen import scaffold
from trainlint.gen.argocd.pipelines import pipeline_files
from trainlint.gen.spec.library import Library
from trainlint.kinds.argocd import without_credentials
from trainlint.kinds.targets import Targets
from trainlint.render.git import Git
from trainlint.render.project import Project
from trainlint.source.saving import save

from .console import note, show
from .options import open_project


@click.command("init")
@click.option("--ci", type=click.Choice(["github", "gitlab"]), help="Also write a CI pipeline.")
def command(ci: str | None) -> None:
    """Start a project: a config, a first spec, and the schemas that editors check them with.

    No file is overwritten, so it can run again to add what is missing. In a repo that holds the install manifests of
    an operator, the config gets that version as a target.

    \b
    Example:
      trainlint init --ci github
    """
    project = open_project()
    files, config = project.files, project.config
    is_new = not files.is_file(CONFIG_NAME)
    origin = Git(files.root).remotes.get("origin")
    targets = _detected(project) if is_new else config.targets()
    wanted = scaffold.config_files(without_credentials(origin) if origin else scaffold.EXAMPLE_REPO, targets)
    if not Library(files, Config()).names:
        wanted |= scaffold.first_spec(targets, is_new or {"dev", "prod"} <= config.environments.keys())
    wanted |= scaffold.schema_files() | (pipeline_files(ci) if ci else {})
    for name, text in wanted.items():
        exists = os.path.lexists(files.path(name))
        if not exists:
            save(files.path(name), text.encode())
        show(f"{'kept' if exists else 'wrote'} {os.path.relpath(files.path(name))}\n")
    if is_new and not origin:
        note(f"There is no Git remote `origin`, so set argocd.repo in {CONFIG_NAME}.")
    note("Next: trainlint gen && trainlint check && trainlint argocd")


def _detected(project: Project) -> Targets:
    return Targets({component: found.version for component, found in project.detected_targets.items()})

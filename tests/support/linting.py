"""Runs rules through the real loader."""

import tempfile
from pathlib import Path

from support.repos import write
from trainlint.config.config import Config
from trainlint.kinds.targets import Targets, parse_target
from trainlint.lint.engine import check
from trainlint.lint.registry import all_rules
from trainlint.render.project import Project
from trainlint.source.files import Files


def open_project(root, **targets):
    """Targets are written as `training_operator="1.8"`."""
    chosen = {name.replace("_", "-"): version for name, version in targets.items()}
    files = Files(str(root))
    return Project(files, Config.read(files), Targets({name: parse_target(name, chosen[name]) for name in chosen}))


def lint(content, *rules, **targets):
    """The diagnostics of some rules, or of all, on a repo; see `as_files`."""
    with tempfile.TemporaryDirectory() as root:
        project = open_project(write(Path(root), content), **targets)
        result = check(project, project.units, rules or all_rules().values())
    assert not result.crashes
    return result.diagnostics


def paths(content, *rules, **targets):
    """The dotted path of each finding."""
    return [diagnostic.path for diagnostic in lint(content, *rules, **targets)]

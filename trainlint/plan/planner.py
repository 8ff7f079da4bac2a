"""Compares a commit with the working tree."""

import os
import posixpath
import tempfile
from collections.abc import Iterator, Set
from typing import NamedTuple

from trainlint.config.root import folder_in_repository
from trainlint.render.changes import changed_files
from trainlint.render.output import Unchecked
from trainlint.render.project import Project

from .caveats import notes, unchecked
from .delivery import Delivery
from .effects import Action, Effect
from .history import History
from .outcomes import Outcomes
from .queues import Demand, demands
from .snapshot import ExportedFiles, export
from .state import State, twins_of


class Plan(NamedTuple):
    commit: str | None
    """The old state. None before the first commit."""
    effects: list[Effect]
    queues: list[Demand]
    unchecked: list[Unchecked]
    notes: list[str]

    def of(self, action: Action) -> list[Effect]:
        return [effect for effect in self.effects if effect.action is action]


def make_plan(project: Project, ref: str | None = None) -> Plan:
    """Raises GitError."""
    changed = set(changed_files(project.files.root, ref))
    history = History(project.git, ref)
    if not changed:
        history.require_depth()
        return _compare(project, project, changed, history)
    with tempfile.TemporaryDirectory(prefix="trainlint-") as top:
        if history.commit:
            export(project.git, history.commit, top)
        root = os.path.normpath(os.path.join(top, folder_in_repository(project.files.root)))
        os.makedirs(root, exist_ok=True)
        # Today's config holds for both: what it newly excludes has not left the cluster.
        files = ExportedFiles(root, project.files)
        old = Project(files, project.config, project.forced_targets, exported=project.repository.checkout)
        return _compare(old, project, changed, history)


def _compare(earlier: Project, project: Project, changed: Set[str], history: History) -> Plan:
    twins = twins_of(earlier, project, changed)
    old, new = State(earlier, twins), State(project)
    branches = {*history.branches, project.config.document["argocd"]["revision"].as_written}
    delivery = Delivery(old, new, set(_from_the_top(project, changed)), branches)
    outcomes = Outcomes(old, new, delivery, history.ran_before)
    order = list(Action)
    effects = sorted(outcomes.effects(), key=lambda one: (order.index(one.action), one.run.unit.name, one.run.name))
    remarks = list(notes(old, new, changed))
    if not outcomes.has_applications and effects:
        remarks.append("No Application delivers these jobs, so each is taken to be applied and pruned at the merge.")
    queues = demands(outcomes.before, outcomes.after, effects, changed)
    return Plan(history.commit, effects, queues, list(dict.fromkeys(unchecked(old, new, delivery, changed))), remarks)


def _from_the_top(project: Project, names: Set[str]) -> Iterator[str]:
    folder = folder_in_repository(project.files.root)
    return (posixpath.normpath(folder + name) for name in names)

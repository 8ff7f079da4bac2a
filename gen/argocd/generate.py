"""Lays Argo CD's objects out under `argocd/`."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from trainlint.render.project import Project
from trainlint.source.generated import Header
from trainlint.source.wording import count
from trainlint.source.writer import dump

from .. import output
from . import objects
from .delivery import DEFAULT_NAMESPACE, Delivery, by_name, repo_path
from .health import settings_patch
from .selection import select
from .settings import Settings

COMMAND = "argocd"
FOLDER = "argocd"
ROOT = f"{FOLDER}/root.yaml"
PATCH = f"{FOLDER}/patches/argocd-cm.yaml"
_APPLICATIONS = "applications"
_PROJECT = "project.yaml"
_EVERYTHING = "the overlays"


class Generated(NamedTuple):
    files: dict[str, str]
    """The text of each, by name. None at all if there is nothing to deliver."""
    overlays: int
    notes: list[str]


def owns(header: Header) -> bool:
    return header.command == COMMAND


def generate(project: Project) -> Generated:
    """Raises InputError for overlays that do not build, and CannotRunError if the repo's URL is not known."""
    settings = Settings.of(project)
    # What an earlier run wrote has no say: an Application of its own would keep a folder an overlay for ever.
    earlier = output.compare(project.files, FOLDER, {}, owns)
    project = project.with_contents({change.name: b"" for change in earlier})
    overlays, skipped = select(project)
    notes = [f"skipped {path}: {reason}" for path, reason in skipped]
    if not overlays and not earlier:
        return Generated({}, 0, notes)
    deliveries = by_name([Delivery(unit) for unit in overlays], settings.project)
    root = objects.root_application(settings, repo_path(project, FOLDER), f"{{{_PROJECT},{_APPLICATIONS}/*}}")
    apply_patch = (
        f"kubectl patch configmap argocd-cm --namespace {settings.namespace} --type merge --patch-file {PATCH}"
    )
    files = {
        f"{FOLDER}/{_PROJECT}": _text(objects.app_project(settings, deliveries.values())),
        **{f"{FOLDER}/{_APPLICATIONS}/{name}.yaml": text for name, text in _applications(settings, deliveries)},
        PATCH: _text(
            settings_patch(settings.namespace), "the job kinds", f"A patch, not a whole argocd-cm: {apply_patch}"
        ),
        ROOT: _text(root, comment=f"Apply it once: kubectl apply --filename {ROOT}"),
    }
    homeless = [one.unit.name for one in deliveries.values() if one.namespace == DEFAULT_NAMESPACE and not one.wave]
    if homeless:
        notes.append(
            f"the jobs of {count(len(homeless), 'overlay')}, such as {homeless[0]}, go to the namespace `default`"
        )
    return Generated(files, len(overlays), notes)


def _applications(settings: Settings, deliveries: Mapping[str, Delivery]) -> Iterator[tuple[str, str]]:
    members: dict[bool, dict[str, Delivery]] = {}
    for name, delivery in deliveries.items():
        if settings.application_set and objects.fits_a_set(delivery):
            members.setdefault(delivery.prunes, {})[name] = delivery
        else:
            yield name, _text(objects.application(settings, name, delivery), _one_line(delivery.unit.name))
    for prunes, group in members.items():
        name = settings.project + ("" if prunes else "-unpruned")
        yield f"{name}.set", _text(objects.application_set(settings, name, group, prunes))


def _text(manifest: objects.Manifest, made_from: str = _EVERYTHING, comment: str = "") -> str:
    return str(Header(COMMAND, made_from)) + (comment and f"# {comment}\n") + dump(manifest)


def _one_line(name: str) -> str:
    return name if name.isprintable() else ascii(name)

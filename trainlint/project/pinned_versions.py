"""Finds the releases at which a project pins the remote charts and manifests of components."""

import re
from collections.abc import Iterator
from contextlib import suppress

from trainlint.kinds.components import COMPONENTS
from trainlint.kinds.resource import Resource
from trainlint.kinds.targets import Version
from trainlint.render.file_names import CHART
from trainlint.source.field import Field
from trainlint.source.files import folders_above
from trainlint.source.problems import InputError
from trainlint.source.scalars import Dialect

from .unit import UnitOwner

Pin = tuple[str, Version, Field]
"""A component, its release, and the field that says so."""

_PLACEHOLDER_VERSION = "0.1.0"
"""`helm create` writes it, and several charts kept it through many releases."""
_GITHUB = r"github(?:usercontent)?\.com[/:]([\w-]+/[\w-]+)(?:\.git)?(.*)"
_INSTALLS = r"/(?:install|config/|manifests|deploy|releases/download/|(?:helm-)?charts?/)"
_INSTALLS_NO_OPERATOR = r"example|sample|ray-cluster|apiserver|prometheus|kueueviz"
_TAG = r"(?:[?&](?:ref|version)=|/)(v[0-9]+\.[0-9]+\.[0-9][\w.-]*)"


def pinned_by(resource: Resource) -> Iterator[Pin]:
    """Yields what a resource of Flux or Argo CD installs."""
    spec = resource.spec
    if resource.group == "argoproj.io":
        spec = spec["template"]["spec"] if resource.kind == "ApplicationSet" else spec
        for source in spec["sources"] if spec["sources"].value else [spec["source"]]:
            url, revision = source["repoURL"].text or "", source["targetRevision"]
            if source["chart"] or url.startswith("oci://"):
                yield from _chart(source["chart"].text or url, revision)
            else:
                yield from _remote(f"{url}/{source['path'].text or ''}/?ref={revision.text}", revision)
    elif resource.kind == "OCIRepository":
        yield from _chart(spec["url"].text, spec["ref"]["semver"] or spec["ref"]["tag"])
    elif resource.kind in ("HelmRelease", "HelmChart"):
        chart = spec["chart"]["spec"] if resource.kind == "HelmRelease" else spec
        if chart["sourceRef"]["kind"].value == "HelmRepository":  # Flux ignores the version of a chart in Git
            yield from _chart(chart["chart"].text, chart["version"])


def pinned_in(project: UnitOwner, name: str) -> Iterator[Pin]:
    """Yields what a kustomization or a Chart.yaml installs."""
    with suppress(InputError):  # its unit reports that
        for document in project.files.load(name, Dialect.KUBECTL).documents:
            charts, url_key = ("dependencies", "repository") if name.endswith(CHART) else ("helmCharts", "repo")
            for chart in document[charts]:
                if not (chart[url_key].text or "file:").startswith("file:"):
                    yield from _chart(chart["name"].text, chart["version"])
            for entry in (*document["resources"], *document["bases"]):
                yield from _remote(entry.text or "", entry)


def is_for_one_sample(project: UnitOwner, name: str) -> bool:
    """A pin in a folder that holds some of the jobs says nothing of the cluster of the others."""
    texts = project.search.texts
    files = project.search.holding(kind for component in COMPONENTS.values() for kind in component.jobs) - {name}
    jobs = [file for file in files if re.search(rb"containers|runtimeRef", texts[file]) and b"/hook" not in texts[file]]
    return any(0 < sum(job.startswith(f"{folder}/") for job in jobs) < len(jobs) for folder in folders_above(name))


def _chart(name: str | None, field: Field) -> Iterator[Pin]:
    """A range counts if it stays within one minor release, as `1.2.x` and `~1.2.0` do."""
    text = re.sub(r"^[~=] ?|\.[xX*]$", "", field.text or "")
    version = None if text == _PLACEHOLDER_VERSION else Version.parse(text)
    if version and field.as_written.startswith("~"):
        version = Version(*version)  # any later patch
    for component in COMPONENTS.values():
        if version and (name or "").rstrip("/").rpartition("/")[2] in component.charts:
            yield component.name, version, field


def _remote(url: str, field: Field) -> Iterator[Pin]:
    found = re.search(_GITHUB, url)
    if not found or not re.search(_INSTALLS, found[2]) or re.search(_INSTALLS_NO_OPERATOR, found[2]):
        return
    tag = re.search(_TAG, found[2])
    version = Version.parse(tag[1]) if tag else None
    for component in COMPONENTS.values():
        tags = component.repositories.get(found[1].lower())
        if version and tags and tags.holds(version):
            yield component.name, version, field

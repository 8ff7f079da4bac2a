"""Renders a chart with `helm template`, offline."""

import json
import os
import posixpath
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from trainlint.kinds.argocd import Application
from trainlint.source.field import Field
from trainlint.source.files import MAX_BYTES, Files, inside
from trainlint.source.loader import load
from trainlint.source.problems import InputError, Problem
from trainlint.source.scalars import Dialect
from trainlint.source.text import Rendered, Source

from .discovery.listing import CHART
from .manifests import manifests_in
from .output import Output, Unchecked

if TYPE_CHECKING:
    from .project import Project

SECONDS = 20

_NO_SOURCE = Field(None)
_ITS_OWN_FAULT = ("parse error", "YAML parse error", "Chart.yaml", "chart.metadata", "cannot load values.yaml")


def render_chart(
    project: "Project", folder: str, application: Application | None = None, source: Field = _NO_SOURCE
) -> Output:
    files = project.files
    values = list(value_files(project, folder, application, source)) if application else []
    read = {inside(folder, CHART), *(name for _, name in values if name)}
    if reason := _obstacle(source, values):
        return Output(files=read, unchecked=[Unchecked(folder, reason)])
    missing = [(entry, name) for entry, name in values if name and not files.is_file(name)]
    if missing and source["helm"]["ignoreMissingValueFiles"].value is not True:
        problems = [
            Problem("helm-failure", f"helm fails: {name} does not exist", entry.span) for entry, name in missing
        ]
        return Output(files=read, problems=problems)
    with tempfile.TemporaryDirectory() as scratch:
        paths = [files.path(name) for _, name in values if name and files.is_file(name)]
        arguments = _arguments(
            project, folder, application, source["helm"], [*paths, *_inline(source["helm"], scratch)]
        )
        try:
            done = subprocess.run(
                ["helm", "template", *arguments], capture_output=True, env=_environment(scratch), timeout=SECONDS
            )
        except (subprocess.TimeoutExpired, OSError, ValueError) as error:
            is_slow = isinstance(error, subprocess.TimeoutExpired)
            reason = f"helm took more than {SECONDS} s" if is_slow else f"helm cannot be run: {error}"
            return Output(files=read, unchecked=[Unchecked(folder, reason)])
    if done.returncode:
        return _failure(files, folder, done.stderr.decode(errors="replace"), source)._replace(files=read)
    if len(done.stdout) > MAX_BYTES:
        message = f"this chart renders to more than {MAX_BYTES >> 20} MiB, the most that trainlint reads"
        return Output(
            files=read, problems=[Problem("input-too-large", message, _source(files, inside(folder, CHART)).span(0, 0))]
        )
    parts = list(_parts(files, folder, done.stdout.decode(errors="replace")))
    return Output(
        [document for part in parts for document in part.documents],
        read.union(*(part.files for part in parts)),
        [problem for part in parts for problem in part.problems],
        [entry for part in parts for entry in part.unchecked],
    )


def value_files(
    project: "Project", folder: str, application: Application, source: Field
) -> Iterator[tuple[Field, str | None]]:
    """Each entry of `valueFiles`, with its name; None if that is not in this repo."""
    repository = project.repository
    urls = {f"${other['ref'].string}": other["repoURL"].string or "" for other in application.sources}
    for entry in source["helm"]["valueFiles"]:
        first, _, rest = (entry.string or "").partition("/")
        if first in urls:
            name = repository.name_of(rest)
            is_here = repository.has_url(urls[first]) or (name and project.files.is_file(name))
            yield entry, name if is_here else None
        elif not entry.text or ":" in first or "*" in entry.text:
            yield entry, None
        elif first:
            name = posixpath.normpath(f"{folder}/{entry.text}")
            yield (
                entry,
                None if name.startswith(posixpath.join(repository.checkout.top, "../").removeprefix("./")) else name,
            )
        else:
            yield entry, repository.name_of(rest)


def _obstacle(source: Field, values: list[tuple[Field, str | None]]) -> str | None:
    if not shutil.which("helm"):
        return "it is a Helm chart, and helm is not on PATH"
    if source["plugin"].exists:
        return "a plugin renders it"
    if source["helm"]["fileParameters"].value:
        return "its Application sets `fileParameters`"
    return next((f"its values file {entry.value} is not in this repo" for entry, name in values if not name), None)


def _inline(helm: Field, scratch: str) -> list[str]:
    text = json.dumps(helm["valuesObject"].value) if helm["valuesObject"].is_map else helm["values"].string
    if not text:
        return []
    with open(path := os.path.join(scratch, "values.yaml"), "w", encoding="utf-8") as file:
        file.write(text)
    return [path]


def _arguments(
    project: "Project", folder: str, application: Application | None, helm: Field, values: list[str]
) -> list[str]:
    release = helm["releaseName"].text or (application and application.name) or "release"
    namespace = helm["namespace"].text or (application and application.destination["namespace"].text)
    kubernetes = project.stated_targets(project.config.environment_of(folder))["kubernetes"]
    arguments = [f"--kube-version={helm['kubeVersion'].text or f'{kubernetes}.0'}"]
    arguments += [f"--namespace={namespace}"] if namespace else []
    arguments += ['--values="{}"'.format(path.replace('"', '""')) for path in values]  # helm reads the flag as CSV
    arguments += [f"--api-versions={entry.text}" for entry in helm["apiVersions"] if entry.text]
    for parameter in helm["parameters"]:
        flag = "--set-string" if parameter["forceString"].value is True else "--set"
        value = parameter["value"].as_written
        value = value if value.startswith("{") and value.endswith("}") else re.sub(r"(?<!\\),", r"\\,", value)
        arguments.append(f"{flag}={parameter['name'].string}={value}")
    arguments += [] if helm["skipCrds"].value is True else ["--include-crds"]
    if helm["skipSchemaValidation"].value is True or _may_fetch_a_schema(project.files, folder):
        arguments.append("--skip-schema-validation")
    return [*arguments, "--", release[:53].rstrip("-."), os.path.abspath(project.files.path(folder))]


def _may_fetch_a_schema(files: Files, folder: str) -> bool:
    """helm follows a URL in `values.schema.json`, also in that of a subchart."""
    if files.is_folder(inside(folder, "charts")):
        return True
    text = _source(files, inside(folder, "values.schema.json")).text
    text = re.sub(r'"\$schema"\s*:\s*"https?://json-schema\.org/draft[^"]*"', "", text)
    return re.search(r'"\$(schema|\w*[rR]ef)"\s*:\s*"[^#]|\\u00[2-7]', text) is not None


def _environment(scratch: str) -> dict[str, str]:
    """No plugin, no repository and no cluster."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("HELM_")}
    homes = ("HELM_PLUGINS", "HELM_CACHE_HOME", "HELM_CONFIG_HOME", "HELM_DATA_HOME", "KUBECONFIG")
    return kept | dict.fromkeys(homes, os.path.join(scratch, "none"))


def _failure(files: Files, folder: str, stderr: str, source: Field) -> Output:
    error = stderr.partition("Error: ")[2] or stderr
    reason = " ".join(error.partition("\n\nUse --debug")[0].split())[:400]
    if "library chart" in reason:
        return Output()
    if "missing in charts/" in reason:
        return Output(unchecked=[Unchecked(folder, "its dependencies are missing; run `helm dependency build`")])
    # With no Application to give the values, a chart may rightly ask for some.
    if not source and (not any(fault in reason for fault in _ITS_OWN_FAULT) or "kubeVersion" in reason):
        return Output(unchecked=[Unchecked(folder, f"helm cannot render it with its default values: {reason}")])
    span = source["path"].span if source else _source(files, inside(folder, CHART)).span(0, 0)
    if place := re.search(r"[^\s/(]+/((?:charts|templates)/[^\s:]+)(?::([0-9]+))?", reason):
        template = _source(files, inside(folder, place[1]))
        start = template.line_starts[max(0, min(int(place[2] or 1), len(template.line_starts)) - 1)]
        span = template.span(start, len(template.text)) if template.text else span
    return Output(problems=[Problem("helm-failure", f"helm fails: {reason}", span)])


def _parts(files: Files, folder: str, text: str) -> Iterator[Output]:
    _, *pieces = re.split(r"(?m)^---\n# Source: (.+)\n", text)
    for path, body in zip(pieces[::2], pieces[1::2], strict=True):
        name = inside(folder, path if path.startswith("crds/") else path.partition("/")[2])
        try:
            loaded = load(Rendered(body, _source(files, name)), Dialect.KUBECTL)
        except InputError as error:
            yield Output(problems=error.problems)
        else:
            yield manifests_in(loaded, name)


def _source(files: Files, name: str) -> Source:
    """Empty for a file in a packed subchart."""
    with suppress(InputError):
        return files.source(name)
    return Source(name, "")

"""The files of mounted ConfigMaps and Secrets, against the paths at which a container looks for them."""

import posixpath
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from trainlint.kinds.job import Job, Role
from trainlint.kinds.kubernetes import ConfigMap, Secret
from trainlint.kinds.pod import Container, Workload
from trainlint.lint import Finding, Fix, Label, Rename, SetValue, Severity
from trainlint.lint.premises.pods import has_volumes
from trainlint.policies._fixes import correct_to
from trainlint.policies._neighbours import is_beside, job_pods
from trainlint.policies.topics import STORAGE
from trainlint.project.unit import unit_of
from trainlint.source.field import Field
from trainlint.source.text import Span
from trainlint.util.cache import cached_on_owner
from trainlint.util.suggest import nearest
from trainlint.util.text import join_words

from ._paths import paths_of

_SOURCES = (("configMap", "name", ConfigMap), ("secret", "secretName", Secret))
_MAY_BE_ABSENT = r"\[\[? +!? *-[efrsx] |\btest -[efrsx] "
_STARTS_A_COMMAND = r"(?m)(?:^|&&|;)\s*(?:exec\s+)?"


class _Mounted(NamedTuple):
    container: Container
    mount: Field
    path: str
    source: Field
    """The `configMap` or `secret` of its volume."""
    files: list[str] | None
    """None if the project does not show them."""

    @property
    def roles(self) -> list[Role]:
        job = self.container.pod.owner
        return [role for role in job.roles if role.main_container is self.container] if isinstance(job, Job) else []

    @property
    def texts(self) -> list[Field]:
        """Where its container may name a path."""
        return [*self.container.texts, *(line for role in self.roles for line in role.job.commands_sent_to(role))]


@cached_on_owner
def _mounted(workload: Workload) -> list[_Mounted]:
    return [
        _Mounted(container, mount, path, volume[key], _files(workload, volume[key], name, kind))
        for pod in job_pods(workload)
        for container in pod.all_containers
        for mount, volume, path in container.mounts
        for key, name, kind in _SOURCES
        if volume[key].is_map and path and not mount["subPathExpr"]
    ]


def _files(workload: Workload, source: Field, name: str, kind: type[ConfigMap | Secret]) -> list[str] | None:
    """Only what is deployed with the job counts. One with no data may be filled on the cluster."""
    if source["items"].value:
        paths = [item["path"].text for item in source["items"]]
        return list(filter(None, paths)) if all(paths) else None
    found = workload.cluster.find(kind, source[name].text or "", workload.namespace) if source[name].text else ()
    if len(found) != 1 or not is_beside(found[0], unit_of(workload)):
        return None
    keys = [key for part in ("data", "stringData", "binaryData") for key, _ in found[0].field[part].entries()]
    return keys if keys and all(re.fullmatch(r"[\w.-]+", key) for key in keys) else None


@STORAGE.rule(
    id="missing-mounted-file",
    severity=Severity.WARNING,
    summary="ConfigMap or Secret has no such file",
    when=has_volumes,
)
def missing_mounted_file(workload: Workload) -> Iterator[Finding]:
    """A ConfigMap or a Secret is mounted as a folder with a file for each key, which hides what the image has there.
    So a `mountPath` that ends in the file's name needs a `subPath`, and a `subPath` that is no key gives an empty
    folder. A path in the folder that is no key is not found.

    Source: kubernetes/kubernetes pkg/volume/configmap/configmap.go, MakePayload, and pkg/kubelet/kubelet_pods.go

    Example:
          # base: config-map
          data: {train.py: "print(1)"}
          ---
          # base: batch-job at spec.template.spec
          containers:
        -   - command: [python, /code/main.py]
        +   - command: [python, /code/train.py]
              volumeMounts: [{name: code, mountPath: /code}]
          volumes: [{name: code, configMap: {name: settings}}]
    """
    for mounted in _mounted(workload):
        if not mounted.files:
            continue
        names, part = [name.partition("/")[0] for name in mounted.files], mounted.mount["subPath"]
        holds = f"it has {join_words(names[:5])}"
        if part.text and "$(" not in part.text and posixpath.normpath(part.text).partition("/")[0] not in (*names, "."):
            yield Finding(
                f"the volume has no file {part.text}, so {mounted.path} is an empty folder",
                Label(part, holds),
                fix=correct_to(part, nearest(part.text, names)),
            )
        elif not part.value and _is_taken_for_a_file(mounted):
            name = posixpath.basename(mounted.path)
            yield Finding(
                f"without a subPath, {mounted.path} is a folder that holds the file {name}",
                Label(mounted.mount["mountPath"], f"add subPath: {name}"),
                fix=Fix("mount only the file", [SetValue(part, name)]),
            )
        elif not part.value and (absent := next(_absent_files(mounted, names), None)):
            place, name = absent
            yield Finding(
                f"the volume at {mounted.path} has no file {name}, so the container does not find it",
                Label(place, holds),
                [Label(mounted.mount["mountPath"], "hides all else in this folder")],
            )


def _is_taken_for_a_file(mounted: _Mounted) -> bool:
    name = posixpath.basename(mounted.path)
    is_read_as_folder = any(f"{mounted.path}/" in (text.string or "") for text in mounted.texts)
    return "." in name[1:] and name in (mounted.files or ()) and not is_read_as_folder


def _absent_files(mounted: _Mounted, names: list[str]) -> Iterator[tuple[Field | Span, str]]:
    """Yields the files right in the folder that a text names and that no other mount supplies."""
    others = [mount.path for mount in mounted.container.mounts]
    for text in mounted.texts:
        written = text.string or ""
        if f"{mounted.path}/" not in written or re.search(_MAY_BE_ABSENT, written):
            continue
        code = re.sub(r"(?m)^\s*(?:#|echo ).*", "", written)
        for name in re.findall(rf"(?<![\w./:}}-]){re.escape(mounted.path)}/([\w-][\w.-]*\.\w+)(?![^\s\"';)])", code):
            if name not in names and f"{mounted.path}/{name}" not in others:
                yield text, name
    for path, word in (found for role in mounted.roles for found in paths_of(role)):
        folder, name = posixpath.split(path)
        is_file = folder == mounted.path and re.fullmatch(r"[\w-][\w.-]*\.\w+", name)
        if is_file and name not in names and path not in others:
            yield word.source.place, name


@STORAGE.rule(
    id="script-not-executable",
    severity=Severity.ERROR,
    summary="Mounted script lacks its execute bit",
    when=has_volumes,
)
def script_not_executable(workload: Workload) -> Iterator[Finding]:
    """The files of a ConfigMap or a Secret have the mode 0644, and the mount is read-only, so `chmod` fails too. Not
    even root can start one as a program. Set `defaultMode: 0755`, or pass the script to its interpreter.

    Source: kubernetes/api core/v1/types.go, ConfigMapVolumeSource

    Example:
          # base: batch-job at spec.template.spec
          containers: [{command: [/code/run.sh], volumeMounts: [{name: code, mountPath: /code}]}]
        - volumes: [{name: code, configMap: {name: scripts}}]
        + volumes: [{name: code, configMap: {name: scripts, defaultMode: 0755}}]
    """
    for mounted in _mounted(workload):
        mode, container = mounted.source["defaultMode"], mounted.container
        if mounted.path not in container.command_line or any(item["mode"] for item in mounted.source["items"]):
            continue
        bits = mode.integer_or(0o644)
        if bits is None or bits & 0o111 or not (started := next(_started_files(mounted), None)):
            continue
        yield Finding(
            f"{started[1]} is mounted with the mode {bits:04o}, so starting it fails with permission denied",
            Label(mode, "set defaultMode to 0755"),
            [Label(started[0], "starts it")],
            Fix("make it executable", [SetValue(mode, 0o755)]),
            None if started[0] is container.argv[0] else Severity.WARNING,
        )


def _started_files(mounted: _Mounted) -> Iterator[tuple[Field, str]]:
    container = mounted.container
    others = {mount.path for mount in container.mounts} - {mounted.path}
    path = re.escape(mounted.path) + ("" if mounted.mount["subPath"].value else r"/[\w.-]+")
    places = [(container.argv[0], f"^({path})$")] if container.field["command"].value else []
    for option, word in pairwise(container.argv):
        if re.fullmatch(r"-[a-z]*c", option.string or ""):
            places.append((word, rf"{_STARTS_A_COMMAND}({path})(?![^\s;])"))
    for word, pattern in places:
        found = re.search(pattern, (word.string or "").replace("\\\n", " "))
        if found and found[1] not in others:
            yield word, found[1]


@STORAGE.rule(
    id="variable-in-sub-path", severity=Severity.WARNING, summary="subPath holds a variable", when=has_volumes
)
def variable_in_sub_path(container: Container) -> Iterator[Finding]:
    """Only `subPathExpr` is expanded. With `subPath`, all pods share one folder that has the variable as its name.

    Source: kubernetes/api core/v1/types.go, VolumeMount

    Example:
          # base: batch-job at spec.template.spec
          containers:
            - env: [{name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]
        -     volumeMounts: [{name: logs, mountPath: /logs, subPath: $(POD)}]
        +     volumeMounts: [{name: logs, mountPath: /logs, subPathExpr: $(POD)}]
          volumes: [{name: logs, persistentVolumeClaim: {claimName: logs}}]
    """
    for mount in container.field["volumeMounts"]:
        part = mount["subPath"]
        if part.string and any(f"$({name})" in part.string for name in container.env):
            yield Finding(
                f"subPath is not expanded, so the folder is called {part.string}",
                Label(part, "write subPathExpr", on_key=True),
                fix=None if mount["subPathExpr"].exists else Fix("write subPathExpr", [Rename(part, "subPathExpr")]),
            )

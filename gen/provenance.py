"""From a finding in a generated file to the line of the spec, or of the config, that caused it."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from trainlint.config.config import Config
from trainlint.lint.diagnostic import Diagnostic, Mark
from trainlint.source.field import Field, Key
from trainlint.source.files import Files
from trainlint.source.generated import header_of
from trainlint.source.problems import InputError

from .generate import COMMAND, run_of
from .objects import objects_of
from .run import Role, Run
from .spec.job import JobSpec
from .spec.layers import first_entry
from .spec.library import Library

Path = tuple[Key, ...]

_SIZE = ("nodes", "elastic", "roles")
_PROCESSES = ("processesPerNode", "gpus", "devices")
_CAUSES = {
    **{key: (key,) for key in ("image", "workingDir", "nodeSelector", "tolerations", "hostNetwork", "cleanPodPolicy")},
    **{key: (key,) for key in ("cpu", "memory", "namespace", "queue")},
    **dict.fromkeys(("command", "args"), ("command", "args")),
    **dict.fromkeys(("replicas", "numNodes", "minAvailable"), _SIZE),
    **dict.fromkeys(("nprocPerNode", "numProcPerNode", "slotsPerWorker"), _PROCESSES),
    **dict.fromkeys(("backoffLimit", "maxRetry", "maxRestarts", "restartPolicy"), ("retries",)),
    **dict.fromkeys(("priorityClassName", "priorityClass"), ("priority",)),
    **dict.fromkeys(("resources", "resourcesPerNode"), ("gpus", "devices", "memory", "cpu")),
    **dict.fromkeys(("volumes", "volumeMounts"), ("mounts", "files", "sharedMemory")),
    **dict.fromkeys(("kueue.x-k8s.io/queue-name", "scheduling.volcano.sh/queue-name", "podGroupPolicy"), ("queue",)),
    "sizeLimit": ("sharedMemory",),
    "envFrom": ("secrets", "configMaps"),
    "imagePullSecrets": ("pullSecrets",),
    "serviceAccountName": ("serviceAccount",),
    "activeDeadlineSeconds": ("timeout",),
    "elasticPolicy": ("elastic",),
    "runtimeRef": ("backend",),
    "data": ("files",),
}
"""For a field of a manifest, the keys that it is made from, the likeliest first."""
_TUNING = {"maxTrialCount": "trials", "parallelTrialCount": "parallel", "maxFailedTrialCount": "maxFailed"}


def with_spec_lines(files: Files, config: Config, diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Adds a related mark to each finding in a file of `gen`. Any other passes through."""
    library = Library(files, config)
    runs: dict[str, list[Run]] = {}
    result = []
    for diagnostic in diagnostics:
        header = header_of(diagnostic.at.span.source.text)
        if header and header.command == COMMAND and header.made_from in library.names:
            if header.made_from not in runs:
                runs[header.made_from] = list(_runs(library, header.made_from))
            if mark := _mark(diagnostic, runs[header.made_from]):
                diagnostic = diagnostic._replace(related=[*diagnostic.related, mark])
        result.append(diagnostic)
    return result


def _runs(library: Library, name: str) -> Iterator[Run]:
    with suppress(InputError):
        spec = JobSpec(library, name)
        for environment in spec.environments:
            yield from (run_of(spec, environment, variant) for variant in spec.variants(environment))


def _mark(diagnostic: Diagnostic, runs: list[Run]) -> Mark | None:
    name = diagnostic.resource.name.removesuffix("-files") if diagnostic.resource else ""
    folders = {unit.split("/")[-1] for unit in diagnostic.units}
    run = min(runs, key=lambda run: (run.name != name, run.environment not in folders), default=None)
    if run is None:
        return None
    manifest = Field(None)
    with suppress(InputError):
        kind = diagnostic.resource and diagnostic.resource.kind
        manifest = Field(next((one for one in objects_of(run).values() if one["kind"] == kind), None))
    field = manifest.at(*_path(diagnostic.path))
    for path in _candidates(run, field):
        if (cause := run.settings.find(*path)) is not None:
            return Mark(cause.span, "generated from this")
    return Mark(first_entry(run.settings.spec).origin.key_span, "generated from this spec")


def _path(dotted: str) -> Path:
    steps = re.findall(r'\[(\d+)\]|\["(.*?)"\]|([\w-]+)', dotted)
    return tuple(int(index) if index else quoted or word for index, quoted, word in steps)


def _candidates(run: Run, field: Field) -> Iterator[Path]:
    """The places in the run's values that may have caused a field, the surest first."""
    path = field.path
    inner = path[path.index("trialSpec") + 1 :] if "trialSpec" in path else path
    yield from _patches(run, path, inner)
    if path[:1] == ("spec",) and run.get("tune") and inner is path:
        name = field.parent and next((step["name"].string for step in _ancestors(field) if step["name"]), None)
        yield from [("tune", "parameters", name)] if name and "parameters" in path else ()
        yield from (("tune", _TUNING.get(str(step), step)) for step in path[1:2])
        yield ("tune",)
    role = _role(run, field)
    for own in _own_paths(run, field, inner):
        yield from [("roles", role.name, *own)] if role else ()
        yield own
    yield from [("roles", role.name)] if role else ()
    yield from ((key,) for key in ("backend", "framework") if not role)
    yield from ((key,) for key in _SIZE if role)


def _patches(run: Run, path: Path, inner: Path) -> Iterator[Path]:
    for index, patch in reversed(list(enumerate(run.get("patches", ())))):
        steps = [step.replace("~1", "/").replace("~0", "~") for step in patch["path"].split("/")[1:]]
        reached = path if patch.get("target") == "experiment" else inner
        if len(reached) >= len(steps) - (patch["op"] == "remove") and patch["op"] != "test":
            if all(step in ("-", str(key)) for step, key in zip(steps, reached, strict=False)):
                yield "patches", index


def _own_paths(run: Run, field: Field, inner: Path) -> Iterator[Path]:
    """Those under the job's keys or a role's."""
    if inner[:1] == ("metadata",) and len(inner) > 1:
        yield inner[1:]
    for step in _ancestors(field):
        rest, parent = field.path[len(step.path) :], step.parent
        holder = parent.key if parent is not None else ""
        if holder == "env":
            yield "env", step["name"].string or ""
        elif holder in ("labels", "annotations") and inner[0] != "metadata":
            yield f"pod{str(holder).title()}", step.key
        elif holder in ("requests", "limits"):
            yield "container", "resources", holder, step.key
            yield from (("devices", step.key), *((key,) for key in ("gpuResource", "gpus") if "/" in str(step.key)))
        elif holder == "volumeMounts":
            yield "mounts", step["mountPath"].string or ""
        elif holder == "initContainers":
            yield from _namesakes(run, step, rest)
        elif holder == "containers" and rest:
            yield "container", *rest
        elif step.key == "spec" and step["containers"] and rest:
            yield from (("pod", *rest[:length]) for length in range(len(rest), 0, -1))
        if "initContainers" not in field.path[:-1] or step.key == "initContainers":
            if step.key == "replicas":
                yield ("replicas",)
            for key in _CAUSES.get(str(step.key), ()):
                yield from ((key, *rest), (key,))


def _namesakes(run: Run, container: Field, rest: Path) -> Iterator[Path]:
    for key in ("initContainers", "sidecars"):
        if (item := Field(run.get(key)).named(container["name"].string or "")) is not None:
            yield from ((key, item.key, *rest), (key, item.key))


def _ancestors(field: Field) -> Iterator[Field]:
    """The field first."""
    step: Field | None = field
    while step is not None and step.parent is not None:
        yield step
        step = step.parent


def _role(run: Run, field: Field) -> Role | None:
    for step in _ancestors(field):
        holder = str(step.parent.key) if step.parent is not None else ""
        if holder.endswith("ReplicaSpecs") or holder in ("tasks", "replicatedJobs"):
            return run.role(str(step["name"].string or step.key).lower()) or run.nodes[-1]
    return None

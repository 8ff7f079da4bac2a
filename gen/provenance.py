"""From a finding in a generated file to the line of the spec, or of the config, that caused it."""

import re
from collections.abc import Iterable, Iterator, Sequence

from trainlint.kinds.role_paths import enclosing_role
from trainlint.lint.diagnostic import Diagnostic, Mark
from trainlint.project.git import GitError
from trainlint.project.project import Project
from trainlint.render.kustomize import Kustomizer
from trainlint.source.field import Field, FieldPath
from trainlint.source.files import Files
from trainlint.source.generated import header_of
from trainlint.source.problems import InputError
from trainlint.source.text import Source, Span
from trainlint.util.cache import cached_on_owner

from .backends.pytorchjob import WAITER
from .generate import COMMAND, Expansion, expand
from .lock.frozen import FrozenRun
from .lock.written import innermost_first
from .overlays import Placed
from .patching import steps_of
from .run import RoleSpec, Run
from .spec.job import JobSpec
from .spec.layers import first_entry
from .spec.library import Library

_CAUSE = "generated from this"
_STALE = "this spec no longer gives that file: run `trainlint gen`"
_SIZE = ("nodes", "elastic", "tpu", "roles")
_PROCESSES = ("processesPerNode", "gpus", "devices")
_CAUSES = {
    **{key: (key,) for key in ("image", "workingDir", "nodeSelector", "tolerations", "hostNetwork", "cleanPodPolicy")},
    **{key: (key,) for key in ("cpu", "memory", "namespace", "queue")},
    **dict.fromkeys(("command", "args", "entrypoint"), ("command", "args")),
    **dict.fromkeys(("replicas", "numNodes", "minAvailable", "parallelism", "completions", "minMember"), _SIZE),
    **dict.fromkeys(("nprocPerNode", "numProcPerNode", "slotsPerWorker"), _PROCESSES),
    **dict.fromkeys(("backoffLimit", "maxRetry", "maxRestarts", "restartPolicy"), ("retries",)),
    **dict.fromkeys(("priorityClassName", "priorityClass"), ("priority",)),
    **dict.fromkeys(("resources", "resourcesPerNode"), ("gpus", "devices", "memory", "cpu")),
    **dict.fromkeys(("volumes", "volumeMounts"), ("mounts", "files", "sharedMemory")),
    **dict.fromkeys(("kueue.x-k8s.io/queue-name", "scheduling.volcano.sh/queue-name", "podGroupPolicy"), ("queue",)),
    "volcano.sh/queue-name": ("queue",),
    "resourceClaims": ("gpuClass",),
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
_KEYS_TO_ADD = {"tolerations": "tolerations", "serviceAccountName": "serviceAccount", "annotations": "podAnnotations"}
"""For a field that a pod lacks, the key that writes it."""
_TUNING = {"maxTrialCount": "trials", "parallelTrialCount": "parallel", "maxFailedTrialCount": "maxFailed"}


def with_spec_lines(project: Project, diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """A generated file is not edited, so a finding there loses its fix and points at the spec. Any other stays."""
    by_mistake: dict[object, Diagnostic] = {}
    for index, diagnostic in enumerate(diagnostics):
        traced = _traced(_library(project), diagnostic)
        # One value of a spec is copied into every role, and is still one mistake.
        causes = [mark.span for mark in traced.related if mark.text.startswith(_CAUSE)]
        by_mistake.setdefault((traced.rule, traced.message, *causes) if causes else index, traced)
    return list(by_mistake.values())


@cached_on_owner
def _library(project: Project) -> Library:
    return Library(project.files, project.config)


@cached_on_owner
def _expansion(library: Library, name: str) -> Expansion:
    try:
        return expand(JobSpec(library, name))
    except (InputError, GitError):
        return Expansion([], {})


def _traced(library: Library, diagnostic: Diagnostic) -> Diagnostic:
    header = header_of(diagnostic.at.span.source.text)
    if header is None:
        return diagnostic
    has_spec = header.command == COMMAND and library.has(header.made_from)
    marks = _marks(library, header.made_from, diagnostic) if has_spec else []
    return diagnostic._replace(fix=None, related=[*diagnostic.related, *marks], spec=next(iter(marks), None))


def _marks(library: Library, spec: str, diagnostic: Diagnostic) -> list[Mark]:
    """Returns the place in the spec, and then any in a file that the spec mounts."""
    expansion, source = _expansion(library, spec), diagnostic.at.span.source
    if not expansion.runs:
        return [Mark(_source(library.files, spec).span(0, 0), _STALE)]
    placed = min(expansion.runs, key=lambda placed: _distance(placed, diagnostic))
    top = first_entry(placed.run.settings.spec).origin.key_span
    if expansion.files.get(source.name) != source.text.replace("\r\n", "\n"):
        return [Mark(top, _STALE)]
    if isinstance(placed.run, FrozenRun):
        return [Mark(placed.run.settings.place("frozen").span, "this keeps the run as it was written")]
    fields = (field for document in _rendered(library, placed.folder) for field in innermost_first(document))
    field = next((field for field in fields if _is_at(field, diagnostic.at.span)), None)
    cause = None if field is None else _cause_of(placed.run, field.at(*_path(diagnostic.lacks)))
    if placed.lock and placed.lock.is_outdated and cause is None:
        return [Mark(top, "written by another trainlint from this spec; `trainlint gen --refresh` rewrites it")]
    if field is None or cause is None:
        return [Mark(top, "generated from this spec")]
    if key := _key_to_add(field.at(*_path(diagnostic.lacks))):
        return [Mark(_place_to_add(placed.run, field, key, cause).span, f"{_CAUSE} spec: set it with `{key}`")]
    return [Mark(cause.span, _CAUSE), *_in_mounted_file(library.files, placed.run, field, diagnostic.at.span)]


def _key_to_add(field: Field) -> str | None:
    """Returns the key for a pod's field that is not written."""
    if field.exists or "metadata" in field.path[:1]:
        return None
    return next((_KEYS_TO_ADD[str(step)] for step in field.path[-2:] if step in _KEYS_TO_ADD), None)


def _place_to_add(run: Run, field: Field, key: str, otherwise: Field) -> Field:
    """Returns that key, or the selector of the nodes that ask for it. In a queue, its flavors choose the nodes."""
    keys = (key,) if key == "serviceAccount" or run.get("queue") else (key, "nodeSelector")
    holders = [("roles", role.name), ()] if (role := _role(run, field)) else [()]
    found = (run.settings.find(*holder, name) for name in keys for holder in holders)
    return next((place for place in found if place is not None), otherwise)


def _in_mounted_file(files: Files, run: Run, field: Field, caret: Span) -> Iterator[Mark]:
    """A ConfigMap holds a file as an indented block, so lines count from its `|` and columns from their end."""
    name = run.file_names.get((field.string or "").encode(errors="replace")) if field.path[:1] == ("data",) else None
    source, number = _source(files, name) if name else None, caret.line - field.origin.key_span.line
    if source and 0 < number <= len(source.line_starts):
        line, copy = source.line(number), caret.source.line(caret.line)
        column = caret.column - 1 - (len(copy) - len(line))
        if copy.endswith(line) and column >= 0:
            start = source.line_starts[number - 1] + column
            yield Mark(source.span(start, start + caret.width), "copied from here")


@cached_on_owner
def _rendered(library: Library, folder: str) -> Sequence[Field]:
    return Kustomizer(library.files).render(folder).documents


def _is_at(field: Field, caret: Span) -> bool:
    spans = (field.span, field.origin.key_span)
    return any(span.start <= caret.start < span.end and span.file == caret.file for span in spans)


def _source(files: Files, name: str) -> Source:
    try:
        return files.source(name)
    except InputError:
        return Source(name, "")


def _distance(placed: Placed, diagnostic: Diagnostic) -> tuple[bool, bool]:
    """Ranks the run that has the finding's resource first, then those in its unit."""
    names = [manifest["metadata"]["name"] for manifest in placed.objects.values()]
    has_resource = diagnostic.resource is not None and diagnostic.resource.name in names
    return not has_resource, placed.environment_folder not in diagnostic.units


def _path(dotted: str) -> FieldPath:
    steps = re.findall(r'\[(\d+)\]|\["(.*?)"\]|([\w-]+)', dotted)
    return tuple(int(index) if index else quoted or word for index, quoted, word in steps)


def _cause_of(run: Run, field: Field) -> Field | None:
    """Returns the value of the run from which a field of its objects was made."""
    found = (run.settings.find(*path) for path in _candidates(run, field))
    return next((cause for cause in found if cause is not None), None)


def _candidates(run: Run, field: Field) -> Iterator[FieldPath]:
    """Yields the places in the run's values that may have caused a field, the surest first."""
    path = field.path
    in_job = path[path.index("trialSpec") + 1 :] if "trialSpec" in path else path
    yield from _patches(run, path, in_job)
    if run.get("tune") and path[:1] == ("spec",) and "trialSpec" not in path:
        yield from _in_tune(field)
    role = _role(run, field)
    for own in _own_paths(run, field, in_job):
        if role:
            yield "roles", role.name, *own
        yield own
    if role:
        yield "roles", role.name
    yield from ((key,) for key in (_SIZE if role else ("backend", "framework")))


def _in_tune(field: Field) -> Iterator[FieldPath]:
    section = str(field.path[1]) if len(field.path) > 1 else ""
    if section == "parameters":
        yield from (("tune", section, step["name"].value) for step in _ancestors(field) if step["name"].string)
    yield "tune", _TUNING.get(section, section)
    yield ("tune",)


def _patches(run: Run, path: FieldPath, in_job: FieldPath) -> Iterator[FieldPath]:
    for index, patch in reversed(list(enumerate(run.get("patches", ())))):
        steps, reached = steps_of(patch["path"]), path if patch.get("target") == "experiment" else in_job
        is_deep_enough = len(reached) >= len(steps) - (patch["op"] == "remove")
        is_on_the_way = all(step in ("-", str(key)) for step, key in zip(steps, reached, strict=False))
        if patch["op"] != "test" and is_deep_enough and is_on_the_way:
            yield "patches", index


def _own_paths(run: Run, field: Field, in_job: FieldPath) -> Iterator[FieldPath]:
    """Yields the candidates under the keys of the job or of a role."""
    if in_job[:1] == ("metadata",) and len(in_job) > 1:
        yield in_job[1:]
    is_in_helper = any(_is_helper(step) for step in _ancestors(field))
    for step in _ancestors(field):
        rest = field.path[len(step.path) :]
        yield from _by_holder(run, step, rest)
        if step.key == "spec" and step["containers"]:
            yield from (("pod", *rest[:length]) for length in range(len(rest), 0, -1))
        if step.key == "replicas":
            yield ("replicas",)
        for key in () if is_in_helper else _CAUSES.get(str(step.key), ()):
            yield from ((key, *rest), (key,))


def _by_holder(run: Run, step: Field, rest: FieldPath) -> Iterator[FieldPath]:
    """Yields the candidates for an entry that the spec fills. `rest` leads on from there to the field."""
    match step.path[-2:-1]:
        case ("env",):
            yield "env", step["name"].string or ""
        case ("labels",):
            yield "podLabels", step.key
        case ("annotations",):
            yield "podAnnotations", step.key
        case ("requests" | "limits" as holder,):
            yield from (("container", "resources", holder, step.key), ("devices", step.key))
            if "/" in str(step.key):
                yield from (("gpuResource",), ("gpus",))
        case ("volumeMounts",):
            yield "mounts", step["mountPath"].string or ""
        case ("initContainers",) if _is_helper(step):
            yield from _same_name(run, step, rest)
        case ("containers" | "initContainers",) if rest:
            yield "container", *rest


def _is_helper(step: Field) -> bool:
    """The container that waits for the master has its values from the one that trains."""
    return step.path[-2:-1] == ("initContainers",) and step["name"].value != WAITER


def _same_name(run: Run, container: Field, rest: FieldPath) -> Iterator[FieldPath]:
    for key in ("initContainers", "sidecars"):
        if (item := Field(run.get(key)).named(container["name"].string or "")) is not None:
            yield from ((key, item.key, *rest), (key, item.key))


def _ancestors(field: Field) -> Iterator[Field]:
    """Yields the field, then each field around it."""
    step: Field | None = field
    while step is not None and step.parent is not None:
        yield step
        step = step.parent


def _role(run: Run, field: Field) -> RoleSpec | None:
    role = enclosing_role(field)
    if role is None:
        return None
    return run.role(str(role["name"].string or role.key).lower().removesuffix("groupspec")) or run.nodes[-1]

"""All that one run puts on the cluster."""

import base64

from trainlint.kinds.argocd import KEEP, SYNC_OPTIONS, SYNC_WAVE
from trainlint.kinds.flux.markers import NO_PRUNING, NO_SUBSTITUTION
from trainlint.source.field import Field

from . import backends
from .backends.common import Built
from .checkout import as_text
from .claims import claim_templates
from .deadlines import with_pod_deadlines
from .labels import RUN
from .naming import HASH_LENGTH
from .patching import PatchError, patched
from .pausing import check_resume, suspended
from .run import Run
from .spec.values import Values, lost_characters
from .volumes import file_key, files_name

Objects = dict[str, Values]
"""By the name of the file that holds each, without `.yaml`."""

KEEP_MARKS = {**KEEP, NO_PRUNING.key: NO_PRUNING.value}
"""The annotations by which Argo CD and Flux leave an object on the cluster once it has left Git."""

_LARGEST_FOR_CLIENT_SIDE_APPLY = 40_000
"""Such an apply copies the object, as JSON, into an annotation of at most 256 KiB. A byte can take six there."""


def objects_of(run: Run) -> Objects:
    """Raises InputError where nothing can be built. Other mistakes go to the run's settings."""
    built = backends.build(run)
    job = with_pod_deadlines(run, _patched(run, built.job, "job"))
    built = built._replace(job=job, runtime=_patched(run, built.runtime, "runtime") or None)
    if run.get("tune"):
        from .backends import katib

        built = katib.wrap(run, built)
        built = built._replace(job=_patched(run, built.job, "experiment"))
    else:
        _patched(run, None, "experiment")
    built = built._replace(job=suspended(run, built.job))
    check_resume(run)
    _check_name(run, built)
    kept = KEEP_MARKS if run.get("onChange", "keep") == "keep" else {}
    labels = dict(sorted((run.labels | {RUN: run.name} | run.get("labels", {})).items()))
    annotations = _joined(dict(sorted(run.get("annotations", {}).items())), dict(built.annotations))
    objects = {"job": _marked(built.job, labels, _joined(annotations, kept))}
    # What the job needs comes in an earlier wave, and stays as long as the job does.
    if built.runtime:
        objects["runtime"] = _marked(built.runtime, labels, {SYNC_WAVE: "-1", **kept})
    for slot, needed in {**built.needs, **claim_templates(run)}.items():
        objects[slot] = _marked(needed, labels, {SYNC_WAVE: "-1", **kept})
    if files := _files(run):
        is_large = sum(map(len, run.file_contents.values())) > _LARGEST_FOR_CLIENT_SIDE_APPLY
        options = {SYNC_OPTIONS: "ServerSideApply=true"} if is_large else {}
        objects["files"] = _marked(files, labels, _joined({SYNC_WAVE: "-1", **options}, kept))
    return {slot: _safe_from_substitution(manifest) for slot, manifest in objects.items()}


def _safe_from_substitution(manifest: Values) -> Values:
    """Flux's `postBuild` would take the `${...}` and `$$` of a script, a mounted file or a trial for its own."""
    found = Field(manifest).strings(lambda text: "${" in text or "$$" in text)
    if any(not {"command", "args", "data", "trialTemplate"}.isdisjoint(field.path) for field in found):
        return _marked(manifest, {}, {NO_SUBSTITUTION.key: NO_SUBSTITUTION.value})
    return manifest


def _patched(run: Run, manifest: Values | None, target: str) -> Values:
    for index, patch in enumerate(run.get("patches", ())):
        if patch.get("target", "job") != target:
            continue
        if manifest is None:
            having = "backend trainer" if target == "runtime" else "tune"
            run.reject(("patches", index, "target"), f"this job has no {target} to patch; {having} makes one")
            continue
        try:
            manifest = patched(manifest, patch)
        except PatchError as error:
            run.settings.give_up(
                ("patches", index, error.key), f"this patch does not fit the {manifest['kind']}: {error}"
            )
    return manifest or {}


def _check_name(run: Run, built: Built) -> None:
    if len(run.job) > (longest := built.longest_name - len("-") - HASH_LENGTH):
        message = f"the name {run.job} has {len(run.job)} characters, and this job has room for {longest}"
        run.reject("name", message, "the run's hash and its pods' suffixes take the rest")


def _joined(own: dict[str, str], added: dict[str, str]) -> dict[str, str]:
    """Argo CD's annotations are lists with commas."""
    lists = (key for key in added if key in own and key != NO_PRUNING.key)
    both = {key: ",".join(dict.fromkeys(f"{own[key]},{added[key]}".split(","))) for key in lists}
    return own | added | both


def _marked(manifest: Values, labels: dict[str, str], annotations: dict[str, str]) -> Values:
    metadata = dict(manifest["metadata"])
    for key, entries in (("labels", labels), ("annotations", annotations)):
        if entries:
            metadata[key] = entries | metadata.get(key, {})
    return manifest | {"metadata": metadata}


def _files(run: Run) -> Values | None:
    digests = {
        file_key(path, digest): digest for role in run.roles for path, digest in role.values.get("files", {}).items()
    }
    if not digests:
        return None
    config_map: Values = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": files_name(run)}}
    for key, digest in sorted(digests.items()):
        content = run.file_contents[digest]
        if (text := as_text(content)) is None or any(lost_characters(text)):
            config_map.setdefault("binaryData", {})[key] = base64.b64encode(content).decode()
        else:
            config_map.setdefault("data", {})[key] = text
    return config_map

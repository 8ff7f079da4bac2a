"""One job to one spec. The spec is built as `gen` would build it, and what the result lacks becomes a patch."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from trainlint.config.config import Config
from trainlint.kinds.argocd import COMPARE_OPTIONS
from trainlint.kinds.changes import Line
from trainlint.kinds.job import Job
from trainlint.kinds.kubeflow import KubeflowJob
from trainlint.kinds.kueue import QUEUE_LABEL
from trainlint.kinds.mpijob import MPIJobV1, MPIJobV2
from trainlint.kinds.resource import Resource
from trainlint.kinds.trainer import TrainJob
from trainlint.kinds.volcano import VolcanoJob
from trainlint.source.field import Field
from trainlint.source.files import Files
from trainlint.source.problems import InputError, Problem
from trainlint.source.wording import listing

from ..generate import expand
from ..overlays import Placed
from ..patching import patched
from ..spec.job import JobSpec
from ..spec.library import FOLDER, Library
from ..spec.values import Values
from . import kubeflow, trainer, volcano
from .comparing import differences
from .draft import Draft, refuse
from .patches import patches_for
from .roles import role_keys
from .tidying import draft_of
from .writing import spec_text

Importable = KubeflowJob | VolcanoJob | TrainJob

_LONGEST_NAME = 36
"""Every backend has room for it, beside the hash and the suffixes of pods."""
_MAY_BE_A_PATCH = ("processesPerNode", "elastic", "queue", "timeout")
_MAY_BE_THE_DEFAULT = ("processesPerNode", "retries", "cleanPodPolicy", "nodes", "sharedMemory")


class Imported(NamedTuple):
    text: str
    runs: list[Placed]
    differences: list[Line]
    notes: list[str]


def name_for(job: Resource) -> str:
    written = job.metadata["name"].string or job.metadata["generateName"].string or ""
    name = re.sub(r"[^a-z0-9]+", "-", written.lower()).strip("-") or "job"
    return (name if name[0].isalpha() else f"job-{name}")[:_LONGEST_NAME].rstrip("-")


def import_job(job: Importable, name: str, config: Config, framework: str | None = None) -> Imported:
    """`framework` is for a Volcano Job. Raises InputError."""
    if not job.roles or not job.spec.is_map:
        refuse(job.spec, f"this {job.kind} has no pods")
    draft = draft_of(job)
    if isinstance(job, KubeflowJob):
        kubeflow.read(job, draft)
    elif isinstance(job, VolcanoJob):
        volcano.read(job, draft, framework)
    else:
        trainer.read(job, draft)
    _read_metadata(job, draft)
    spec = role_keys(draft) | draft.keys
    try:
        spec, built = _buildable(name, spec, _bare(job))
        patches = patches_for(draft, built)
        spec |= ({"patches": patches} if patches else {}) | _environments(job, config)
        spec = _shortest(name, spec, config)
        runs = _runs(name, spec, config)
    except InputError as error:
        messages = dict.fromkeys(problem.message for problem in error.problems)
        refuse(job.field["kind"], f"no spec can give this {job.kind}: {'; '.join(messages)}")
    notes = [*draft.notes, *_advice(job, spec, runs)]
    return Imported(spec_text(spec), runs, differences(_renamed(draft), runs[0].objects["job"]), notes)


def _read_metadata(job: Job, draft: Draft) -> None:
    metadata = Field(draft.manifest)["metadata"]
    if metadata["namespace"] and not draft.offer("namespace", metadata["namespace"].value):
        draft.notes.append(f"The namespace {metadata['namespace'].value} is left out: it is not a valid name.")
    draft.manifest["metadata"].pop("namespace", None)
    labels = {key: value.value for key, value in metadata["labels"].entries()}
    if QUEUE_LABEL in labels and "kueue" in job.targets and draft.offer("queue", labels[QUEUE_LABEL]):
        del labels[QUEUE_LABEL]
    draft.offer("labels", labels or None)
    draft.offer("annotations", metadata["annotations"].value or None)
    suspend = Field(draft.manifest["spec"]).at(*job.SUSPEND or ("suspend",))
    is_kueues = bool(metadata["labels"][QUEUE_LABEL])
    if suspend and suspend.parent is not None and (is_kueues or suspend.value is False):
        del suspend.parent.value[suspend.key]
        draft.notes += ["suspend is left out: Kueue sets it, and a sync would put it back."] * is_kueues


def _bare(job: Job) -> Config:
    """The targets alone, so that a patch never undoes what the config sets."""
    targets = {component: str(version) for component, version in job.targets.chosen.items()}
    if isinstance(job, MPIJobV2):
        targets["mpi-operator"] = str(job.release)
    elif isinstance(job, MPIJobV1):
        targets.pop("mpi-operator", None)
    return Config(Field({"targets": targets}))


def _runs(name: str, spec: Values, config: Config) -> list[Placed]:
    """Raises InputError."""
    file = f"{FOLDER}/{name}.yaml"
    return expand(JobSpec(Library(Files("", {file: spec_text(spec).encode()}), config), file)).runs


def _buildable(name: str, spec: Values, config: Config) -> tuple[Values, Values]:
    """The spec without the keys that `gen` refuses for this job, and its manifest. Raises InputError."""
    try:
        return spec, _runs(name, spec, config)[0].objects["job"]
    except InputError as error:
        if not (refused := set(map(_key_of, error.problems)) & spec.keys() & {*_MAY_BE_A_PATCH}):
            raise
        return _buildable(name, {key: value for key, value in spec.items() if key not in refused}, config)


def _key_of(problem: Problem) -> str:
    lines = problem.span.source.text.split("\n")[: problem.span.line]
    return next((line.partition(":")[0] for line in reversed(lines) if line[:1].isalpha()), "")


def _environments(job: Job, config: Config) -> Values:
    """The one whose namespace the job is in, if the config has one."""
    namespace = job.metadata["namespace"].string
    found = [name for name, one in config.environments.items() if namespace and one["namespace"].value == namespace]
    return {"environments": found[:1]} if found else {}


def _shortest(name: str, spec: Values, config: Config) -> Values:
    """Without the keys that change nothing. Raises InputError."""

    def output(spec: Values) -> list[str]:
        return [
            repr((one.run.get("namespace"), one.objects)).replace(one.run.name, "") for one in _runs(name, spec, config)
        ]

    wanted = output(spec)
    for key in (key for key in (*_MAY_BE_THE_DEFAULT, "namespace") if key in spec):
        shorter = {other: value for other, value in spec.items() if other != key}
        try:
            spec = shorter if output(shorter) == wanted else spec
        except InputError:
            continue
    return spec


def _renamed(draft: Draft) -> Values:
    """The manifest, with its roles under the names that they had."""
    manifest = draft.manifest
    for patch in (patch for patch in draft.last_patches if patch["op"] == "move"):
        manifest = patched(manifest, patch)
    return manifest


def _advice(job: Job, spec: Values, runs: list[Placed]) -> Iterator[str]:
    namespace, built = job.metadata["namespace"].string, runs[0].objects["job"]
    if isinstance(job, MPIJobV2) and built["apiVersion"] != job.api_version:
        yield f'Add `mpi-operator: "{job.release}"` to the targets in trainlint.yaml, or gen writes a v1 MPIJob.'
    if Field(built)["metadata"]["annotations"][COMPARE_OPTIONS].value != job.annotations[COMPARE_OPTIONS].value:
        yield "It gets the annotations with which Argo CD keeps an old run; `onChange: replace` leaves them out."
    if len(runs) > 1:
        names = [one.run.environment for one in runs]
        yield f"It runs in {listing(names)}. To choose, add `environments: [{names[0]}]`."
    if namespace and any(one.run.get("namespace") not in (None, namespace) for one in runs):
        yield f"The namespace of the config's environment wins over {namespace}."
    if spec.get("patches"):
        yield "Its patches fit only this kind of job: go through them if you change the backend."

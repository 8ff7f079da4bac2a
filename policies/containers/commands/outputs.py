"""Where a training writes its results, against the volumes that outlive its pods."""

import posixpath
import re
from collections.abc import Iterator

from trainlint.kinds.job import Job, Role
from trainlint.kinds.pod import SHARED_VOLUMES, Container
from trainlint.launch.launchers import Launch, NodeLauncher, trainer_of
from trainlint.launch.mounts import absolute
from trainlint.launch.options import options_for
from trainlint.launch.trainings import training_in
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.commands import may_name_outputs
from trainlint.policies._words import label
from trainlint.policies.topics import CONTAINERS
from trainlint.source.field import Field
from trainlint.source.words import Word

from ._mounts import read_only

_OUTPUT = re.compile(
    r"(?!checkpointer\.checkpoint_dir)(?:\w+\.)*(?:(?:output|out|save|export|checkpoints?|ckpt)_(?:dir|directory|folder)"
    r"|checkpoint_file|save_path|default_(?:root|local)_dir|exp_dir)|save"
)
_USUAL_MOUNTS = r"/(?:mnt|fsx|efs|nfs|pvc|gcs|shared|checkpoints?|ckpts?)(?:/|$)"
_OUTPUT_VARIABLES = ("OUTPUT_DIR", "CHECKPOINT_DIR", "CKPT_DIR")
_CACHES = ("HF_HOME", "HF_DATASETS_CACHE", "TRITON_CACHE_DIR", "WANDB_DIR", "TMPDIR")
_OF_TENSORFLOW = ("train_dir", "model_dir")
"""Other frameworks take these for their input."""
_MAY_KEEP_RESULTS = re.compile(r"(?i)\b(?:s3|gs|hdfs|az)://|push.to.hub|upload|\bln -|\bmount |save.strategy\W+no\b")
_CHANGES = r"\$\(date\b[^)]*%[SsTMN]|\$\{?RANDOM|\$\((?:uuidgen|mktemp)"
_BENCHMARK = re.compile(r"(?i)bench|synthetic|\btest|smoke")


@CONTAINERS.rule(
    id="checkpoints-on-pod-disk",
    severity=Severity.WARNING,
    summary="Results go to the pod's own disk",
    when=may_name_outputs,
)
def checkpoints_on_pod_disk(job: Job) -> Iterator[Finding]:
    """What a training writes outside its volumes is gone with the container, so a restart begins anew and the model is
    lost at the end. TensorFlow's parameter servers each write a shard, and saving fails unless they share the folder.

    The folder is read from the usual flags, such as `--output_dir` and `--checkpoint-dir`, or from a mounted config.
    This is reported if the container has a shared volume to write to, if the folder is an `emptyDir` or lies under a
    usual mount point such as `/mnt`, or if the job has parameter servers. Tests and benchmarks are left alone, as is a
    command that goes on after the training or speaks of an upload.

    Source: https://github.com/kubeflow/trainer/issues/1638, https://github.com/tensorflow/ecosystem/issues/28

    Example:
          # base: batch-job at spec.template.spec
          containers:
            - name: main
        -     command: [python, train.py, --output_dir=/run/bert]
        +     command: [python, train.py, --output_dir=/runs/bert]
              volumeMounts: [{name: runs, mountPath: /runs}]
          volumes: [{name: runs, persistentVolumeClaim: {claimName: runs}}]
    """
    if not job.has_known_mounts or job.is_trial or _BENCHMARK.search(job.name or ""):
        return
    has_servers = any(role.name.lower() == "ps" and role.count for role in job.roles)
    for role in job.roles:
        run = training_in(role)
        if run is None or run.role is not role or not (outputs := _outputs(run, has_servers)) or _may_keep_results(run):
            continue
        container = _writer(run)
        shared = next(_writable_mounts(container), None)
        is_on_volume = any(container.mount_above(word.text or "") for word in outputs)
        is_meant_for_a_volume = all(re.match(_USUAL_MOUNTS, word.text or "") for word in outputs)
        if not (shared or has_servers or is_meant_for_a_volume or (is_on_volume and job.gpus)):
            continue
        # With one of them on a volume, the others may be for scratch files.
        if all(_is_on_own_disk(container, word.text or "") for word in outputs):
            effect = "the parameter servers cannot save together" if has_servers else "it is lost with the pod"
            yield Finding(
                f"{outputs[0].text} is on the pod's own disk, so {effect}",
                label(outputs[0], "use a folder on a shared volume"),
                [Label(shared["mountPath"], "outlives the pod")] if shared else [],
            )
            return


def _may_keep_results(run: Launch) -> bool:
    texts = (*run.container.texts, *run.role.job.commands_sent_to(run.role))
    lines = [*(step.line for step in run.steps), *(field.string or "" for field in texts)]
    goes_on = any(step is run.command for step in run.steps[:-1]) or bool(run.container.field["lifecycle"])
    return goes_on or any(map(_MAY_KEEP_RESULTS.search, lines))


def _outputs(run: Launch, is_tensorflow: bool = False) -> list[Word]:
    return [word for _, word in _named_outputs(run, is_tensorflow)]


def _sure_outputs(run: Launch) -> list[Word]:
    """Beside another output, a folder of checkpoints may be the model to start from, as in LitGPT."""
    return [word for name, word in _named_outputs(run) if not re.search("checkpoint|ckpt", name)] or _outputs(run)


def _named_outputs(run: Launch, is_tensorflow: bool = False) -> list[tuple[str, Word]]:
    options, variables = options_for(run).all, run.command.variables
    named = [*options.items(), *((name.lower(), variables[name]) for name in _OUTPUT_VARIABLES if name in variables)]
    return [
        (name, _from_folder(word, run.command.folder or ""))
        for name, word in named
        if _OUTPUT.fullmatch(name) or (is_tensorflow and name in _OF_TENSORFLOW)
    ]


def _from_folder(word: Word, folder: str) -> Word:
    is_path = folder.startswith("/") and word.text and word.text != "true" and "://" not in word.text
    return word._replace(text=absolute(word.text, folder)) if is_path else word


def _writer(run: Launch) -> Container:
    """Returns the container in which the ranks run."""
    hosts = [role for role in run.role.job.roles if role is not run.role and role.count] if run.is_remote else []
    return (hosts[-1].main_container if hosts else None) or run.container


@CONTAINERS.rule(
    id="output-not-writable",
    severity=Severity.WARNING,
    summary="Training writes to a read-only folder",
    when=may_name_outputs,
)
def output_not_writable(role: Role) -> Iterator[Finding]:
    """A mount with `readOnly`, a ConfigMap and a Secret take no files, and with `readOnlyRootFilesystem` only volumes
    do. The training fails at its first checkpoint, which may be hours in. Hugging Face's cache takes lock files even
    for what it already holds.

    Source: https://github.com/pytorch/torchtitan/pull/4006, https://github.com/kubeflow/mcp-server/issues/33

    Example:
          # base: batch-job at spec.template.spec
          containers:
            - name: main
              command: [python, train.py, --output_dir=/runs/bert]
        -     volumeMounts: [{name: runs, mountPath: /runs, readOnly: true}]
        +     volumeMounts: [{name: runs, mountPath: /runs}]
          volumes: [{name: runs, persistentVolumeClaim: {claimName: runs}}]
    """
    run = training_in(role) if role.job.has_known_mounts else None
    if run is None or run.role is not role:
        return
    container, variables = _writer(run), run.command.variables
    caches = [variables[name] for name in _CACHES if name in variables and "HF_HUB_OFFLINE" not in variables]
    for word in (*_sure_outputs(run), *caches):
        if word.text and word.text.startswith("/") and (cause := read_only(container, word.text)):
            message = f"{word.text} is read-only, so the training fails when it writes there"
            yield Finding(message, Label(cause, "makes it read-only"), [label(word)])
            return
    root = container.field["securityContext"]["readOnlyRootFilesystem"]
    if root.value is True and "TMPDIR" not in variables and not container.mount_above("/tmp"):
        yield Finding("Python finds no writable /tmp, so the training stops", Label(root, "mount an emptyDir at /tmp"))


def _writable_mounts(container: Container) -> Iterator[Field]:
    for mount in container.mounts:
        source = next(filter(None, (mount.volume[key] for key in SHARED_VOLUMES)), None)
        if source and not source["readOnly"].value and not mount.field["readOnly"].value:
            yield mount.field


def _is_on_own_disk(container: Container, path: str) -> bool:
    """An emptyDir counts too, unless a sidecar may copy from it. A relative path depends on the image."""
    if not path.startswith("/"):
        return False
    folder, pod = posixpath.normpath(path) + "/", container.pod
    has_sidecar = len(pod.containers) > 1 or any(box.is_native_sidecar for box in pod.init_containers)
    for mount in container.mounts:
        overlaps = folder.startswith(f"{mount.path}/") or mount.path.startswith(folder)
        if overlaps and (has_sidecar or not mount.volume["emptyDir"].is_map):
            return False
    return True


@CONTAINERS.rule(
    id="output-differs-by-pod",
    severity=Severity.WARNING,
    summary="Each pod saves to a folder of its own",
    when=may_name_outputs,
)
def output_differs_by_pod(role: Role) -> Iterator[Finding]:
    """Every pod runs the script for itself, so a folder named after the time differs between them. The shards of a
    checkpoint then land in several folders, and a restarted job finds none.

    Source: https://github.com/TensorAuto/OpenTau/pull/396

    Example:
          # base: pytorch-job at spec.pytorchReplicaSpecs
          Master:
            replicas: 1
            template: &pod
              spec:
        -       containers: [{name: pytorch, command: [sh, -c, torchrun a.py --output_dir=/runs/$(date +%s)]}]
        +       containers: [{name: pytorch, command: [sh, -c, torchrun a.py --output_dir=/runs/first]}]
          Worker: {replicas: 1, template: *pod}
    """
    run = trainer_of(role) if (role.job.pod_count or 0) > 1 else None
    if not isinstance(run, NodeLauncher) or not run.command.in_shell or not run.nodes or run.nodes[1] < 2:
        return
    for word in _outputs(run):
        if source := run.command.variables.origin_of(word, _CHANGES):
            message = "each pod works this folder out for itself, so the ranks save to different ones"
            yield Finding(message, Label(source.place, "use a name that all pods share"))
            return

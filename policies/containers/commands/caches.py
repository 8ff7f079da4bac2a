"""Where Hugging Face and Triton keep their caches, against what a pod offers there."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from trainlint.kinds.job import Role
from trainlint.kinds.kubernetes import PersistentVolumeClaim
from trainlint.launch.launchers import Launch
from trainlint.launch.options import options_for
from trainlint.launch.trainings import training_in
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.commands import may_use_caches
from trainlint.policies._words import label
from trainlint.policies.topics import CONTAINERS
from trainlint.source.words import Word

_MODEL_OPTION = r"(?:pretrained_)?model(?:_name(?:_or_path)?|_id)?|base_model"
_ON_THE_HUB = r"(?!(?:models?|data|checkpoints?|outputs?)/)[A-Za-z][\w-]*/[A-Za-z][\w.-]*"
_FIRST_OPENSHIFT_USER = 1_000_000_000
_OFFLINE = ("HF_HUB_OFFLINE", "TRANSFORMERS_OFFLINE")


class _Use(NamedTuple):
    """A sign that a training writes to a cache under its home."""

    word: Word
    library: str
    variable: str


@CONTAINERS.rule(
    id="unusable-cache", severity=Severity.WARNING, summary="Training cannot use its cache", when=may_use_caches
)
def unusable_cache(role: Role) -> Iterator[Finding]:
    """Hugging Face and Triton write under the user's home unless a variable names another folder. That fails with
    `readOnlyRootFilesystem`, and for one of OpenShift's users, whom the image does not know. An `emptyDir` starts
    empty, so an offline run finds no model in it. Pods that compile into one folder on NFS replace each other's files.

    The image may set these variables too. A model counts as fetched if an option such as `--model_id` names one.

    Source: https://github.com/kubeflow/mcp-server/issues/33; deepspeedai/DeepSpeed
    deepspeed/ops/transformer/inference/triton/matmul_ext.py

    Example:
          # base: batch-job at spec.template.spec
          containers:
            - name: main
              image: train:1.0
              command: [python, train.py, --model_name_or_path=Qwen/Qwen3-8B]
              securityContext: {readOnlyRootFilesystem: true}
              volumeMounts: [{name: scratch, mountPath: /tmp}]
        +     env: [{name: HF_HOME, value: /tmp/hub}]
          volumes: [{name: scratch, emptyDir: {}}]
    """
    run = training_in(role) if role.job.has_known_mounts else None
    if not run or run.role is not role or run.is_remote or run.command.variables.is_open:
        return
    if finding := _without_a_home(run) or _empty_and_offline(run) or _shared_over_nfs(run):
        yield finding


def _without_a_home(run: Launch) -> Finding | None:
    container = run.container
    root, user = container.field["securityContext"]["readOnlyRootFilesystem"], container.security("runAsUser")
    cause = root if root.value is True else user if (user.integer or 0) >= _FIRST_OPENSHIFT_USER else None
    has_home = any(re.search(r"^/(?:root|home|opt/app-root)|/\.(?:cache|triton)", it.path) for it in container.mounts)
    if not cause or has_home or "HOME" in run.command.variables or not (use := next(_uses_of_home(run), None)):
        return None
    message = f"the pod has no home that it may write to, so {use.library} cannot create its cache"
    return Finding(message, Label(cause, f"set {use.variable} to a volume"), [label(use.word)])


def _uses_of_home(run: Launch) -> Iterator[_Use]:
    variables, options = run.command.variables, options_for(run).all
    is_moved = any(re.fullmatch(r"HF_HOME|(?:HF_HUB|TRANSFORMERS)_CACHE|XDG_CACHE_HOME", name) for name in variables)
    if not is_moved and "cache_dir" not in options and not any(name in variables for name in _OFFLINE):
        for name, word in options.items():
            if re.fullmatch(_MODEL_OPTION, name) and re.fullmatch(_ON_THE_HUB, word.text or ""):
                yield _Use(word, "Hugging Face", "HF_HOME")
    if not any(name in variables for name in ("TRITON_CACHE_DIR", "TRITON_HOME")):
        for word in run.program[1:]:
            if re.search(r"(?i)(?:triton(?!.*(?:server|url))|liger)(?!.*false)", word.spelling):
                yield _Use(word, "Triton", "TRITON_CACHE_DIR")


def _empty_and_offline(run: Launch) -> Finding | None:
    variables, container = run.command.variables, run.container
    offline = next((variables[name] for name in _OFFLINE if name in variables and variables[name].text == "1"), None)
    home = variables.get("HF_HUB_CACHE") or variables.get("HF_HOME")
    mount = container.mount_above(home.text) if offline and home and home.text else None
    may_be_filled = len(run.role.pod.all_containers) > 1 or len(run.steps) > 1 or container.field["lifecycle"]
    has_other_source = any(not other.volume["emptyDir"].is_map for other in container.mounts)
    if not offline or not mount or not mount.volume["emptyDir"].is_map or may_be_filled or has_other_source:
        return None
    settings = (*options_for(run).all.items(), *variables.items())
    if any("model" in name.lower() and word.spelling.startswith(("/", ".")) for name, word in settings):
        return None  # the image has the model outside the cache
    message = "the hub's cache is an empty volume and the hub is offline, so no model can be loaded"
    return Finding(message, Label(mount.field["mountPath"], "hides what the image has"), [label(offline)])


def _shared_over_nfs(run: Launch) -> Finding | None:
    folder, job = run.command.variables.get("TRITON_CACHE_DIR"), run.role.job
    is_shared = folder and "$" not in folder.written and (job.pod_count or 0) > 1
    mount = run.container.mount_above(folder.text) if is_shared and folder and folder.text else None
    if not folder or not mount or mount.field["subPathExpr"]:
        return None
    claim = job.lookup(PersistentVolumeClaim, mount.volume["persistentVolumeClaim"]["claimName"].text)
    storage = claim.spec["storageClassName"].text if claim else None
    if not mount.volume["nfs"] and not re.search(r"nfs|efs|filestore", storage or ""):
        return None
    message = "all pods compile into one folder on NFS, so a rank may die of a stale file handle"
    return Finding(message, label(folder, "use a folder of the pod's own"), [Label(mount.field["mountPath"])])

"""Variables of NCCL, Gloo and libfabric with a wrong name or a value in the wrong form."""

import re
from collections.abc import Iterator
from functools import lru_cache

from trainlint.kinds.job import Job
from trainlint.kinds.pod import Container
from trainlint.launch.launchers import Launch, launches
from trainlint.launch.mounts import config_map_data
from trainlint.lint import Finding, Fix, Label, SetValue, Severity
from trainlint.lint.premises.commands import sets_library_variables
from trainlint.policies._fixes import correct_to
from trainlint.policies._words import label
from trainlint.policies.topics import FABRIC
from trainlint.source.words import Word
from trainlint.util.suggest import misspelt

from ._ranks import trainers_of, variables_of, variables_sent
from ._variables import FORMS, NAMES, Fault

_FAMILY = re.compile(
    r"(TORCH_)?(N[CL]{2,4}|GLO+|FI|CUDA|NVIDIA|OMP|PYTORCH|TORCH|MASTER|WORLD|LD|WANDB|HF|PET|PYTHON)[_-]",
    re.IGNORECASE,
)
"""Other vendors' libraries have the same variables under RCCL_, HCCL_ and the like."""
_OVER_GRPC = ("TF_CONFIG", "COORDINATOR_ADDRESS", "JAX_COORDINATOR_ADDRESS")
_OF_SCRIPTS = ("PYTHON_PATH",)
"""Usual names for a script's own variables, here for the interpreter."""
_POD_NAME = "metadata.name"
_MISREMEMBERED = {
    "NCCL_IFNAME": "NCCL_SOCKET_IFNAME",
    "NCCL_SOCKET_NAME": "NCCL_SOCKET_IFNAME",
    "NCCL_SOCKET_INTERFACE": "NCCL_SOCKET_IFNAME",
    "NCCL_DEBUG_LEVEL": "NCCL_DEBUG",
    "NCCL_LOG_LEVEL": "NCCL_DEBUG",
    "CUDA_DEVICES": "CUDA_VISIBLE_DEVICES",
    "GLOO_IFNAME": "GLOO_SOCKET_IFNAME",
}


def _variables(job: Job) -> Iterator[tuple[Container, str, Word]]:
    for role in job.roles:
        for container in role.pod.containers:
            for name, word in variables_of(role, container).items():
                yield container, name, word
    if head := job.roles[0].main_container if job.roles else None:
        yield from ((head, name, word) for name, word in variables_sent(job).items())


@FABRIC.rule(
    id="invalid-fabric-variable",
    severity=Severity.WARNING,
    summary="Library misreads this variable",
    when=sets_library_variables,
)
def invalid_fabric_variable(job: Job) -> Iterator[Finding]:
    """NCCL reads `true` as 0 and `8M` as 8. Its lists hold prefixes with commas between, and one `^` at the start
    negates the whole list. Gloo knows none of that syntax, and takes only full names. Quotes inside a value in `env`
    are part of the value. The common variables of PyTorch, CUDA, UCX, XLA, TensorFlow and S3 are checked too.

    Source: NVIDIA/nccl src/misc/{param,utils}.cc and src/graph/{paths,tuning}.cc@v2.30.7-1;
    https://github.com/aws-samples/aws-do-eks/pull/51

    Example:
          # base: batch-job at spec.template.spec.containers[0]
        - env: [{name: NCCL_P2P_DISABLE, value: "true"}]
        + env: [{name: NCCL_P2P_DISABLE, value: "1"}]
    """
    for container, name, word in _variables(job):
        if name in ("RANK", "NODE_RANK", "PET_NODE_RANK") and _stays_the_pods_name(job, container, name, word):
            yield Finding(f"{name} is the pod's name, which is no number", label(word, "use the pod's index"))
        if name == "TF_CONFIG" and (finding := _same_task(job, container, word)):
            yield finding
        if name in FORMS and word.text and "$" not in word.text and (fault := _fault(name, word.text)):
            source = word.source
            text = source.rewritten(fault.meant) if fault.meant and source.text == word.text else None
            yield Finding(
                f"{name} is {word.text}, {fault.effect}",
                label(word, f"write {fault.meant}" if fault.meant else ""),
                fix=Fix(f"write {fault.meant}", [SetValue(source.field, text)]) if text else None,
            )


def _stays_the_pods_name(job: Job, container: Container, name: str, word: Word) -> bool:
    """A script may cut the index out of the name, and a launcher's flag has a rule of its own."""
    if word.field["fieldRef"]["fieldPath"].value != _POD_NAME:
        return False
    is_handled = launches(job, Launch) or re.search(rf"\$\{{{name}[#%]", container.command_line)
    return not (is_handled and _refers_to(container, name))


def _refers_to(container: Container, name: str) -> bool:
    return any(re.search(rf"\$[({{]?{re.escape(name)}\b", text.value) for text in container.texts)


def _same_task(job: Job, container: Container, word: Word) -> Finding | None:
    pods = next((role.count or 0 for role in job.roles if role.pod is container.pod), 0)
    if pods < 2 or not word.written or not re.search(r'"index" *: *"?[0-9]', word.written):
        return None
    return Finding(f"all {pods} pods have the same index in TF_CONFIG, so the other tasks never start", label(word))


def _fault(name: str, value: str) -> Fault | None:
    if name.endswith(("IFNAME", "HCA", "ADDR", "PROVIDER")) and value.strip() not in (value, ""):
        return Fault("and the white space around it is part of the value", value.strip())
    bare = value.strip("\"'")
    if bare != value and bare not in ("", "0"):
        return Fault("and the quotes are part of the value, so it is not understood", bare)
    return FORMS[name](bare) if bare else None


@FABRIC.rule(
    id="unknown-fabric-variable",
    severity=Severity.WARNING,
    summary="Typo in a library's variable",
    when=sets_library_variables,
)
def unknown_fabric_variable(job: Job) -> Iterator[Finding]:
    """NCCL, CUDA, PyTorch and the like ignore a variable that they do not know. Only near misses of common names are
    reported, as plugins and scripts have variables of their own.

    Source: NVIDIA/nccl src/misc/param.cc@v2.30.7-1

    Example:
          # base: batch-job at spec.template.spec.containers[0]
        - env: [{name: NCCL_IB_DISABLED, value: "1"}]
        + env: [{name: NCCL_IB_DISABLE, value: "1"}]
    """
    for container, name, word in _variables(job):
        meant = _meant(name)
        if not meant or _refers_to(container, name):
            continue
        entry = container.env.get(name)
        yield Finding(
            f"nothing reads {name}, so the setting has no effect",
            Label(entry["name"] if entry else word.place, f"did you mean {meant}?"),
            fix=correct_to(entry["name"], meant) if entry and meant not in container.env else None,
        )


@lru_cache(maxsize=4096)
def _meant(name: str) -> str | None:
    # In lower case it is most likely a script's own variable.
    if name in (*NAMES, *_OF_SCRIPTS) or not name.isupper() or not _FAMILY.match(name):
        return None
    words = sorted(name.split("_"))
    reordered = (known for known in NAMES if sorted(known.split("_")) == words)
    return _MISREMEMBERED.get(name) or misspelt(name, NAMES) or next(reordered, None)


@FABRIC.rule(
    id="debug-variable-left-on",
    severity=Severity.WARNING,
    summary="Variable for debugging slows each step",
    when=sets_library_variables,
)
def debug_variable_left_on(job: Job) -> Iterator[Finding]:
    """`CUDA_LAUNCH_BLOCKING=1` waits for each kernel, so nothing overlaps. With both `NCCL_P2P_DISABLE` and
    `NCCL_SHM_DISABLE`, the GPUs of one pod talk through the network stack.

    Source: NVIDIA's CUDA programming guide; NVIDIA/nccl src/transport/{p2p,shm}.cc@v2.30.7-1

    Example:
          # base: batch-job at spec.template.spec.containers[0]
        - env: [{name: CUDA_LAUNCH_BLOCKING, value: "1"}]
          resources: {limits: {nvidia.com/gpu: 1}}
    """
    for trainer in trainers_of(job):
        gpus = trainer.container.gpus or 0
        if gpus and (word := trainer.setting("CUDA_LAUNCH_BLOCKING", "1")):
            yield Finding("CUDA waits for each kernel, so the GPUs train far slower", label(word, "remove it"))
        elif (
            gpus > 1 and trainer.setting("NCCL_SHM_DISABLE", "1") and (word := trainer.setting("NCCL_P2P_DISABLE", "1"))
        ):
            yield Finding("the GPUs of a pod talk through the network stack", label(word, "remove it"))


@FABRIC.rule(
    id="proxy-between-ranks",
    severity=Severity.WARNING,
    summary="Ranks call each other through a proxy",
    when=sets_library_variables,
)
def proxy_between_ranks(job: Job) -> Iterator[Finding]:
    """TensorFlow, JAX and Ray connect over gRPC, which sends every call to `http_proxy` unless `no_proxy` lists the
    host. The proxy does not know the pods, so they wait for each other.

    Source: grpc/grpc doc/environment_variables.md

    Example:
          # base: tf-job at spec.tfReplicaSpecs.Worker
          replicas: 2
          template:
            spec:
              containers:
                - name: tensorflow
                  env:
                    - {name: https_proxy, value: "http://proxy:3128"}
        +           - {name: no_proxy, value: .svc}
    """
    for role in job.roles if (job.pod_count or 0) > 1 else ():
        container = role.main_container
        variables = variables_of(role, container) if container and not _may_get_others(container) else {}
        proxy = variables.get("https_proxy") or variables.get("http_proxy")
        if not container or not proxy or proxy.text == "" or {"no_proxy", "no_grpc_proxy"} & variables.keys():
            continue
        if job.LAUNCHER or any(name in variables or name in role.injected(container) for name in _OVER_GRPC):
            yield Finding("gRPC sends the ranks' calls to the proxy, so they never meet", label(proxy, "set no_proxy"))
            return


def _may_get_others(container: Container) -> bool:
    return any(
        not config_map_data(container, source["configMapRef"]["name"].text) for source in container.field["envFrom"]
    )

"""Containers that hold accelerators and cannot use them, or that need some and ask for none."""

import re
from collections.abc import Iterator

from trainlint.kinds.devices import GKE_ACCELERATOR_LABEL, GPU_RESOURCES
from trainlint.kinds.facts import Identity
from trainlint.kinds.job import Role
from trainlint.kinds.machines import INSTANCE_TYPE_LABELS, capacity_of
from trainlint.kinds.nodes import node_label
from trainlint.kinds.pod import Container
from trainlint.kinds.quantity import parse_quantity
from trainlint.launch.environment import environment
from trainlint.launch.launchers import Accelerate, Launch, launches_in, trainer_of
from trainlint.launch.options import options_for
from trainlint.launch.trainings import training_in, unread_launch
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.pods import names_devices
from trainlint.policies._words import label
from trainlint.policies.fabric._ranks import Trainer
from trainlint.policies.topics import CONTAINERS
from trainlint.source.field import Field
from trainlint.source.words import Word

_PREPARES = r"(?i)(?:prep|process|tokeniz|convert|merge|export|upload|data)[^/]{0,60}$"
_HIDING_VALUES = {
    "CUDA_VISIBLE_DEVICES": r"|-1",
    "NVIDIA_VISIBLE_DEVICES": r"|none|void",
    "NVIDIA_DRIVER_CAPABILITIES": r"(?!.*(?:compute|all)).+",
    "JAX_PLATFORMS": "cpu",
    "JAX_PLATFORM_NAME": "cpu",
    "PJRT_DEVICE": "CPU",
    "ACCELERATE_USE_CPU": "(?i:true|1)",
}
_DEVICE_OPTIONS = ("device", "accelerator", "trainer.accelerator", "device_type")
_CPU_OPTIONS = {**dict.fromkeys(_DEVICE_OPTIONS, "cpu"), "no_cuda": "true", "use_cpu": "true"}
_BACKEND_OPTIONS = ("backend", "dist_backend", "ddp_backend", "distributed_backend")
_FOR_CPUS = r".*/whl/cpu/?|tensorflow-cpu.*|jax\[cpu\].*|torch==\S+\+cpu"
_IMAGES = {
    "CPUs": r"(?:^|[-_:/.])cpu(?:$|[-_:.])|^(?:docker\.io/)?tensorflow/tensorflow:(?!.*gpu)",
    "nvidia.com": r"nvcr\.io/nvidia/|cuda|[-_:]cu1[0-9]{2}\b",
    "amd.com": r"rocm",
}
"""By the devices that an image is built for."""


def _switch_to_cpu(role: Role) -> tuple[str, Word] | None:
    container, run = role.main_container, training_in(role)
    if container is None or (run and run.role is role and run.container is not container):
        return None
    variables = run.command.variables if run and run.role is role else Trainer(role, container).variables
    for name, values in _HIDING_VALUES.items():
        word = variables.get(name)
        if word and word.text is not None and re.fullmatch(values, word.text):
            return name, word
    if run is None:
        return None
    if isinstance(run, Accelerate) and (word := run.flag("cpu") or run.option("use-cpu")):
        return ("this option", word) if word.spelling.lower() in ("--cpu", "true") else None
    has_plugin = run.container_mentions("jax[", "libtpu", "jaxlib", "jax-cuda")
    for word in (word for step in run.steps if step.is_pip_install and run.role is role for word in step.words):
        if re.fullmatch(_FOR_CPUS, word.spelling) or (word.text == "jax" and not has_plugin):
            return "this build", word
    for name, value in _CPU_OPTIONS.items():
        if (word := options_for(run).all.get(name)) and word.spelling.lower() == value:
            return "this option", word
    return None


@CONTAINERS.rule(
    id="accelerator-switched-off",
    severity=Severity.WARNING,
    summary="Training is told to use the CPU",
    when=names_devices,
)
def accelerator_switched_off(role: Role) -> Iterator[Finding]:
    """`--no-cuda`, `--device cpu`, `JAX_PLATFORMS=cpu` and an empty `CUDA_VISIBLE_DEVICES` are often left over from a
    test. The pod then holds its accelerators and trains on the CPU. `NVIDIA_DRIVER_CAPABILITIES` without `compute`
    leaves CUDA out of the container. `pip install jax` without `[cuda12]` or `[tpu]` installs the build for CPUs.

    Source: NVIDIA's guide to the Container Toolkit; huggingface/accelerate src/accelerate/commands/launch.py

    Example:
          # base: batch-job at spec.template.spec.containers[0]
        - command: [python, train.py, --no-cuda]
        + command: [python, train.py]
          resources: {limits: {nvidia.com/gpu: 1}}
    """
    if role.count != 0 and role.pod.has_accelerators and (found := _switch_to_cpu(role)):
        name, word = found
        is_about_gpus = name.startswith(("CUDA", "NVIDIA"))
        if not is_about_gpus or (role.main_container and role.main_container.gpus):
            message = f"{name} keeps the training off the pod's accelerators, so they idle"
            yield Finding(message, label(word, "remove it"))


@CONTAINERS.rule(
    id="image-for-other-device",
    severity=Severity.WARNING,
    summary="Image cannot use the pod's GPUs",
    when=names_devices,
)
def image_for_other_device(role: Role) -> Iterator[Finding]:
    """A framework that is built for CPUs, for CUDA or for ROCm finds no GPU of another vendor, and fails or trains on
    the CPU. The build is read from the image's name. TensorFlow's own images need a `-gpu` tag.

    Source: tensorflow/build tensorflow_runtime_dockerfiles; https://github.com/Azure/kubeflow-labs/issues/26. None
    was read for the names of other images

    Example:
          # base: batch-job at spec.template.spec.containers[0]
        - image: tensorflow/tensorflow:2.16.1
        + image: tensorflow/tensorflow:2.16.1-gpu
          resources: {limits: {nvidia.com/gpu: 1}}
    """
    container = role.main_container
    if container is None or not container.gpus or not container.gpu_limits or role.count == 0:
        return
    image, amount = container.field["image"], container.gpu_limits[0]
    builds = [device for device, pattern in _IMAGES.items() if re.search(pattern, image.text or "")]
    vendor = str(amount.key).partition("/")[0]
    if len(builds) == 1 and vendor in _IMAGES and builds != [vendor] and not _installs_its_own(container):
        yield Finding.between(
            f"the image is built for {'CPUs' if builds == ['CPUs'] else f'the GPUs of {builds[0]}'}, so it cannot use "
            f"{amount.key}",
            Label(image),
            Label(amount, on_key=True),
        )


def _installs_its_own(container: Container) -> bool:
    return re.search(r"install .*(?:cuda|rocm|gpu|torch\b)", container.command_line) is not None


@CONTAINERS.rule(
    id="visible-devices-overridden", severity=Severity.WARNING, summary="Pod picks its own GPUs", when=names_devices
)
def visible_devices_overridden(role: Role) -> Iterator[Finding]:
    """The device plugin tells the runtime which GPUs a container got through `NVIDIA_VISIBLE_DEVICES`. A value in `env`
    replaces that, so two pods on a node use the same GPUs. A pod with 8 GPUs is taken to have its node to itself.
    A privileged container sees all GPUs in the same way, which matters where a job has several pods of one GPU.

    Source: https://github.com/NVIDIA/nvidia-docker/issues/900

    Example:
          # base: batch-job at spec.template.spec.containers[0]
        - env: [{name: NVIDIA_VISIBLE_DEVICES, value: all}]
          resources: {limits: {nvidia.com/gpu: 1}}
    """
    for container in role.pod.containers:
        has_some = 0 < (container.gpus or 0) < 8
        word = environment(container, {}, Identity()).get("NVIDIA_VISIBLE_DEVICES") if has_some else None
        if word and re.fullmatch(r"all|[0-9,]+", word.text or ""):
            yield Finding(
                "this replaces the GPUs that the pod was given, so it may use those of other pods",
                label(word, "remove the variable"),
                [Label(container.gpu_fields[0])],
            )
        elif (privileged := container.field["securityContext"]["privileged"]).value is True and _may_share_a_node(role):
            message = "a privileged container sees every GPU of its node, so it may use those of other pods"
            yield Finding(message, Label(privileged, "add only the capabilities that it needs"))
            return


def _may_share_a_node(role: Role) -> bool:
    spec, job = role.pod.spec, role.job
    is_placed = any(spec[key] for key in ("nodeSelector", "affinity", "nodeName", "topologySpreadConstraints"))
    return role.pod.gpus == 1 and (job.pod_count or 0) > 1 and job.is_fully_known and not is_placed


@CONTAINERS.rule(
    id="several-gpu-slices", severity=Severity.WARNING, summary="Slices of a GPU are taken for GPUs", when=names_devices
)
def several_gpu_slices(role: Role) -> Iterator[Finding]:
    """A CUDA process sees one MIG slice, however many its container has, and NCCL takes two slices of a card for one
    GPU. Several time-sliced shares may be of one card too, and give no more of it.

    Source: https://github.com/pytorch/pytorch/issues/130181, https://github.com/NVIDIA/k8s-device-plugin/issues/446

    Example:
          # base: batch-job at spec.template.spec.containers[0]
        - resources: {limits: {nvidia.com/mig-1g.10gb: 2}}
        + resources: {limits: {nvidia.com/mig-2g.20gb: 1}}
    """
    for container in role.pod.containers:
        for name, amount in container.requests.items():
            is_slice = name.startswith("nvidia.com/mig-") or name == "nvidia.com/gpu.shared"
            is_picked = is_slice and "CUDA_VISIBLE_DEVICES" in container.command_line
            if is_slice and not is_picked and (parse_quantity(amount.value) or 0) > 1:
                message = f"training cannot span {amount.value} of {name}, so it fails or uses only one"
                yield Finding(message, Label(amount, "ask for one larger slice, or for whole GPUs"))


@CONTAINERS.rule(
    id="missing-gpu-request",
    severity=Severity.WARNING,
    summary="Training needs a GPU, and asks for none",
    when=names_devices,
)
def missing_gpu_request(role: Role) -> Iterator[Finding]:
    """A container sees a GPU only if it asks for one itself: a GPU node, or a sidecar's GPU, is not enough.

    Reported where the command names CUDA or NCCL or the job selects GPU nodes, unless the pod may get a GPU in another
    way.

    Source: Kubernetes' documentation, Schedule GPUs; https://github.com/NVIDIA/aicr/issues/2280

    Example:
          # base: batch-job at spec.template.spec.containers[0]
          command: [python, train.py, --device=cuda]
        + resources: {limits: {nvidia.com/gpu: 1}}
    """
    job, pod = role.job, role.pod
    if role.count == 0 or job.LAUNCHER or not job.is_fully_known or pod.spec["runtimeClassName"] or job.is_trial:
        return
    for run in launches_in(role) or filter(None, [unread_launch(role)]):
        if run.container.may_have_devices or run.is_remote or run.command.is_conditional or role.name.lower() == "ps":
            continue
        on_gpu = map(options_for(run).all.get, (*_DEVICE_OPTIONS, *_BACKEND_OPTIONS))
        words = [word for word in on_gpu if word and re.fullmatch(r"cuda(?::[0-9])?|gpu|nccl", word.text or "")]
        others = [box for box in pod.containers if box.gpus]
        is_misplaced = others and all(other.container is run.container for other in launches_in(role))
        if is_misplaced and run.FLAGS:
            yield Finding(
                f"{run.name} runs in {run.container.name}, but the GPUs are in {others[0].name}",
                Label(others[0].gpu_fields[0], "move this to the container that trains"),
            )
        elif word := run.flag("multi-gpu") or next(iter(words), None):
            yield Finding(
                f"{run.name} is told to use {word.text}, but the container asks for no GPU, so it stops at start",
                Label(run.container.field["resources"]["limits"], "ask for GPUs here"),
                [label(word)],
            )
            return
        elif (job.IS_ONE_WORLD or _is_training(run)) and (sign := _meant_for_gpus(role)):
            message = f"no container that runs asks for a GPU, so {run.name} finds none and fails or trains on the CPU"
            at = Label(run.container.field["resources"]["limits"], "ask for GPUs here")
            yield Finding(message, at, [Label(sign, "meant for GPUs")])


def _is_training(run: Launch) -> bool:
    """Where all nodes have GPUs, the jobs that prepare data select them too."""
    return run is trainer_of(run.role) and not any(re.search(_PREPARES, word.spelling) for word in run.program[:1])


def _meant_for_gpus(role: Role) -> Field | None:
    """Returns a sign that a job without any devices should have GPUs: its nodes, or an init container with some."""
    if any(box.may_have_devices for pod in role.job.pods for box in pod.containers):
        return None
    keys = (GKE_ACCELERATOR_LABEL, "nvidia.com/gpu.product", "nvidia.com/gpu.present")
    signs = [node_label(role, key) for key in keys]
    machines = (node_label(role, key) for key in INSTANCE_TYPE_LABELS)
    signs += [machine for machine in machines if capacity_of(machine.text or "").get(GPU_RESOURCES[0])]
    signs += [field for step in role.pod.init_containers if step.gpus for field in step.gpu_fields]
    return next((sign for sign in signs if sign.value not in (None, "false")), None)

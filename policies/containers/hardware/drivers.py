"""Whether a container's programs find the GPU driver of their node."""

from collections.abc import Iterator

from trainlint.kinds.base_images import base_image_of
from trainlint.kinds.devices import GKE_ACCELERATOR_LABEL
from trainlint.kinds.job import Job
from trainlint.kinds.nodes import node_label
from trainlint.launch.launchers import trainer_of
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.pods import shows_nodes
from trainlint.policies._words import label
from trainlint.policies.topics import CONTAINERS

_GKE_DRIVER = "/usr/local/nvidia/lib64"
_LIBRARY_PATH = "LD_LIBRARY_PATH"


@CONTAINERS.rule(
    id="driver-not-on-library-path",
    severity=Severity.WARNING,
    summary="Training misses GKE's driver",
    when=shows_nodes,
)
def driver_not_on_library_path(job: Job) -> Iterator[Finding]:
    """GKE mounts the GPU driver at `/usr/local/nvidia/lib64` and leaves it to the container to look there. CUDA's
    images do so through `LD_LIBRARY_PATH`. Those of CUDA 12.8.1 to 12.9 and a plain Python image do not, and a value in
    `env` replaces the image's. The framework then finds no CUDA, and fails or trains on the CPU.

    Nodes whose driver comes from NVIDIA's GPU Operator do not need the path.

    Source: https://github.com/keras-team/kinetic/issues/269,
    https://github.com/GoogleCloudPlatform/community/issues/2227,
    https://github.com/GoogleCloudPlatform/compute-gpu-installation/issues/46

    Example:
          # base: batch-job at spec.template.spec
          nodeSelector: {cloud.google.com/gke-accelerator: nvidia-l4}
          containers:
            - name: main
              command: [python, train.py]
        -     env: [{name: LD_LIBRARY_PATH, value: /opt/lib}]
        +     env: [{name: LD_LIBRARY_PATH, value: "/opt/lib:/usr/local/nvidia/lib64"}]
              resources: {limits: {nvidia.com/gpu: 1}}
    """
    for role in job.roles:
        selector = node_label(role, GKE_ACCELERATOR_LABEL)
        run = trainer_of(role) if selector and job.is_fully_known else None
        if run is None or not run.container.gpus or not run.container.field["command"] or not run.starts_the_command:
            continue
        if run.command.variables.is_open or run.container_mentions("ldconfig") or run.container_expands(_LIBRARY_PATH):
            continue
        path, image = run.command.variables.get(_LIBRARY_PATH), run.container.field["image"]
        if path is None and (base := base_image_of(run.container)) and base.is_plain_linux:
            at = Label(image, f"does not put it on {_LIBRARY_PATH}")
        elif path and path.text is not None and "nvidia" not in path.text:
            at = label(path, "replaces the image's value")
        else:
            continue
        yield Finding(
            f"{_LIBRARY_PATH} lacks {_GKE_DRIVER}, where GKE mounts the driver, so the training finds no GPU",
            at,
            [Label(selector, "runs on GKE")],
        )

"""The public images that jobs often run as they are. All of them run as root.

Source: pytorch/pytorch Dockerfile; tensorflow/build tensorflow_runtime_dockerfiles; horovod/horovod
docker/horovod/Dockerfile@v0.28.1; the Dockerfiles of docker-library/python and docker-library/busybox. For the other
images, and for the programs that an image lacks, no source was read, so no rule makes an error of this table.
"""

import re
from typing import NamedTuple

from .images import ImageName
from .pod import Container

_RED_HAT_FAMILY = r"ubi[0-9-]|rhel|centos|rocky|fedora|amazonlinux|amzn|aws-cli|modh|opendatahub|rhoai|redhat"
_CUDA_WITHOUT_DRIVER_PATH = r"12\.(?:8\.[1-9]|9\.)"
"""Reported for 12.8.1 and 12.9.1, in NVIDIA/dcgm-exporter#484 and OpenDroneMap/ODM#2003. CUDA 13 was not checked."""


class BaseImage(NamedTuple):
    name: str
    lacks: tuple[str, ...] = ()
    """Which of `bash`, `python` and `sshd` it does not have."""
    has_entry_point: bool = False
    """Whether `args` alone may start something. NVIDIA's own entry point only runs its arguments."""
    is_plain_linux: bool = False
    """Whether it could run a training, and sets no `LD_LIBRARY_PATH` for a GPU's driver."""
    may_have_efa_plugin: bool = False
    """Whether NCCL may find libfabric and aws-ofi-nccl in it."""


_IMAGES = {
    image.name: image
    for image in (
        *(BaseImage(name, ("bash", "python")) for name in ("busybox", "alpine")),
        *(BaseImage(name, ("python", "sshd"), is_plain_linux=True) for name in ("ubuntu", "debian")),
        BaseImage("python", ("sshd",), is_plain_linux=True),
        BaseImage("nvidia/cuda", ("python", "sshd")),
        *(BaseImage(name, ("sshd",)) for name in ("pytorch/pytorch", "tensorflow/tensorflow")),
        BaseImage("nvidia/pytorch", ("sshd",), may_have_efa_plugin=True),
        BaseImage("nvidia/tensorflow", may_have_efa_plugin=True),
        *(
            BaseImage(name, has_entry_point=True, may_have_efa_plugin=True)
            for name in ("bash", "horovod/horovod", "vllm/vllm-openai", "rocm/pytorch", "nvidia/nemo")
        ),
    )
}


def base_image_of(container: Container) -> BaseImage | None:
    image = ImageName.parse(container.field["image"].text or "")
    found = _IMAGES.get(re.sub(r"^(?:docker\.io/|nvcr\.io/)?(?:library/)?", "", image.repository))
    if found and found.name == "nvidia/cuda" and re.match(_CUDA_WITHOUT_DRIVER_PATH, image.tag):
        found = found._replace(is_plain_linux=True)
    # Red Hat's package manager is written in Python.
    return found._replace(lacks=()) if found and re.search(_RED_HAT_FAMILY, image.tag) else found


def may_have_dash(container: Container) -> bool:
    """Returns whether its `sh` may be dash, as on Debian and Ubuntu."""
    return not re.search(f"alpine|busybox|{_RED_HAT_FAMILY}", container.field["image"].string or "")

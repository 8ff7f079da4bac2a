"""Where a container may not write."""

from trainlint.kinds.pod import SHARED_VOLUMES, Container
from trainlint.policies._neighbours import csi_mount
from trainlint.source.field import Field


def read_only(container: Container, path: str) -> Field | None:
    """Returns the setting that keeps the container from writing to a path."""
    mount = container.mount_above(path)
    if mount is None:
        switches = [container.field["securityContext"]["readOnlyRootFilesystem"]] if not path.startswith("/dev") else []
    else:
        volume = mount.volume
        if any(volume[key] for key in ("configMap", "secret", "projected")):
            return mount.field["mountPath"]
        csi, options = csi_mount(container.pod, volume)
        if option := options.get("ro") or options.get("read-only"):
            return option
        switches = [mount.field["readOnly"], csi["readOnly"], *(volume[key]["readOnly"] for key in SHARED_VOLUMES)]
    return next((switch for switch in switches if switch.value is True), None)

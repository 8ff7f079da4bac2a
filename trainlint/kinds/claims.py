"""Dynamic Resource Allocation: the devices that a pod gets through `resourceClaims`."""

import re

from trainlint.source.field import Field

from .releases import Releases
from .resource import Kind, Resource

GPU_CLASSES = ("gpu.nvidia.com", "mig.nvidia.com", "gpu.amd.com", "gpu.intel.com", "gaudi.intel.com")
"""The DeviceClasses that the vendors' drivers install."""
QUOTA_SUFFIX = ".deviceclass.resource.k8s.io/devices"
"""A ResourceQuota limits the devices of a class under its name and this."""

_SERVED = {"v1": Releases((1, 34)), "v1beta2": Releases((1, 33)), "v1beta1": Releases((1, 32))}
_NVLINK = r"compute-?domain|imex|channel"
_NETWORK = r"rdma|(?<!p)roce|efa\b|\bnics?\b|\b(dra)?net|sriov|infiniband"


class ResourceClaim(Resource):
    KIND = Kind("resource.k8s.io", "ResourceClaim", "kubernetes", _SERVED)


class ResourceClaimTemplate(Resource):
    KIND = Kind("resource.k8s.io", "ResourceClaimTemplate", "kubernetes", _SERVED)


class DeviceRequest:
    """An item of a claim's `devices.requests`."""

    def __init__(self, field: Field) -> None:
        self.field = field
        self.terms = field["exactly"] or field
        """Before v1beta2 the class and the count are in the item itself."""
        self.device_class = self.terms["deviceClassName"].text

    @property
    def count(self) -> int | None:
        """None if the scheduler decides it, as for all devices of a node or the first of several choices."""
        is_exact = self.device_class and self.terms["allocationMode"].text_or("ExactCount") == "ExactCount"
        return self.terms["count"].integer_or(1) if is_exact else None

    @property
    def gpus(self) -> int | None:
        if self.device_class in GPU_CLASSES:
            return self.count
        return 0 if _is_no_gpu(self.device_class or "") else None


class PodClaim:
    """An entry of a pod's `resourceClaims`."""

    def __init__(self, field: Field, owner: Resource) -> None:
        self.field = field
        self.name = field["name"].string
        self.template_name = field["resourceClaimTemplateName"]
        self.shared_name = field["resourceClaimName"]
        """All pods that name a claim get the same devices. A template gives each pod its own."""
        template = owner.lookup(ResourceClaimTemplate, self.template_name.text)
        shared = owner.lookup(ResourceClaim, self.shared_name.text)
        spec = template.spec["spec"] if template else shared.spec if shared else Field(None)
        self.requests = [DeviceRequest(item) for item in spec["devices"]["requests"]]
        """Empty if the project does not hold the claim."""

    @property
    def _names(self) -> str:
        return f"{self.name} {self.template_name.string or self.shared_name.string}"

    @property
    def has_gpus(self) -> bool:
        return any(request.device_class in GPU_CLASSES for request in self.requests)

    @property
    def is_nvlink_channel(self) -> bool:
        """NVIDIA's driver makes the template of a ComputeDomain on the cluster, so only its name can tell."""
        return not self.requests and re.search(_NVLINK, self._names) is not None

    @property
    def may_be_nvlink_channel(self) -> bool:
        classes = [request.device_class for request in self.requests]
        return not classes or any(name is None or re.search(_NVLINK, name) for name in classes)

    def gpus(self, request_name: str | None = None) -> int | None:
        """Returns the GPUs that each pod gets for itself, of one request or of all. None if that is unknown."""
        if not self.requests:
            return 0 if _is_no_gpu(self._names) else None
        counts = [request.gpus for request in self.requests if request_name in (None, request.field["name"].string)]
        known = sum(max(count or 0, 0) for count in counts)
        return None if None in counts or (known and self.shared_name) else known


def _is_no_gpu(name: str) -> bool:
    return "gpu" not in name and bool(re.search(_NVLINK, name) or re.search(_NETWORK, name))

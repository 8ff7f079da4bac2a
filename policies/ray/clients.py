"""Pods that connect to a Ray cluster by the name of its head's Service."""

import re
from collections.abc import Iterator

from trainlint.kinds.kuberay.cluster import RayCluster
from trainlint.kinds.kubernetes import Service
from trainlint.kinds.pod import Workload
from trainlint.lint import Finding, Label, Severity
from trainlint.lint.premises.pods import names_a_ray_head
from trainlint.policies._neighbours import neighbours
from trainlint.policies.topics import RAY

_ADDRESS = r"\b(http|ray)://([-a-z0-9]+)(?:\.[-a-z0-9]+(?:\.svc[-a-z0-9.]*)?)?:([0-9]+)"
_OTHER_PORTS = {"http": {"10001": "8265", "6379": "8265"}, "ray": {"8265": "10001", "6379": "10001"}}


@RAY.rule(
    id="wrong-ray-address", severity=Severity.WARNING, summary="Client misses the Ray cluster", when=names_a_ray_head
)
def wrong_ray_address(workload: Workload) -> Iterator[Finding]:
    """A head is `<cluster>-head-svc`. It takes jobs at `http://` on port 8265 and Ray Client at `ray://` on port 10001.
    A name is reported only if the one RayCluster beside the client has another.

    Source: ray-project/kuberay ray-operator/controllers/ray/utils/constant.go and util.go@v1.7.0

    Example:
          # base: batch-job at spec.template.spec.containers[0]
        - env: [{name: RAY_ADDRESS, value: "http://lab-head-svc:10001"}]
        + env: [{name: RAY_ADDRESS, value: "http://lab-head-svc:8265"}]
    """
    for text in (text for pod in workload.pods for container in pod.all_containers for text in container.texts):
        for scheme, host, port in re.findall(_ADDRESS, text.value):
            is_head = host.endswith("-head-svc")
            if is_head and (meant := _OTHER_PORTS[scheme].get(port)):
                yield Finding(f"a head serves {scheme}:// on port {meant}, so the client cannot connect", Label(text))
            elif (is_head or port in ("8265", "10001")) and (other := _other_cluster(workload, host)):
                message = f"the head's Service is {other.name}-head-svc, so {host} does not resolve"
                yield Finding(message, Label(text), [Label(other.metadata["name"])])


def _other_cluster(client: Workload, host: str) -> RayCluster | None:
    """Returns the one cluster beside the client, if the host is meant for a head and is not the name of one."""
    beside, name = neighbours(client, RayCluster), host.removesuffix("-head-svc")
    is_there = bool(name != host and client.cluster.find(RayCluster, name)) or bool(client.cluster.find(Service, host))
    if len(beside) != 1 or is_there or beside[0].spec["headGroupSpec"]["headService"] or not beside[0].name:
        return None
    return beside[0] if name != host or host.startswith(beside[0].name) else None

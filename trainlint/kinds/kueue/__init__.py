"""Kueue's kinds, and the jobs that it manages."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property

from trainlint.source.field import Field

from ..index import grouped
from ..quantity import parse_quantity
from ..resource import Kind, Resource
from ..targets import Releases

PREFIX = "kueue.x-k8s.io/"
MULTIKUEUE = "kueue.x-k8s.io/multikueue"
QUEUE_LABEL = f"{PREFIX}queue-name"
PRIORITY_LABEL = f"{PREFIX}priority-class"
TIME_LIMIT_LABEL = f"{PREFIX}max-exec-time-seconds"
ELASTIC_ANNOTATION = f"{PREFIX}elastic-job"
MIN_PARALLELISM_ANNOTATION = f"{PREFIX}job-min-parallelism"
TOPOLOGY_ANNOTATIONS = tuple(f"{PREFIX}podset-{mode}-topology" for mode in ("required", "preferred", "unconstrained"))


TRAINER_RELEASES = {
    (2, 0): Releases((0, 14), (0, 14)),
    (2, 1): Releases((0, 15), (0, 16)),
    (2, 2): Releases((0, 17)),
    (2, 3): Releases((0, 17)),
}
"""The Kueue releases that write to the field which each of Trainer's has for them."""


def parse_count(text: str | None) -> int | None:
    """Returns the number in an annotation, as Go reads it."""
    return int(text) if text and re.fullmatch(r"[-+]?[0-9]{1,9}", text) else None


def _kind(name: str, beta: tuple[int, int] = (0, 0), alpha: Releases | None = None, namespaced: bool = False) -> Kind:
    served = {"v1beta2": Releases((0, 15)), "v1beta1": Releases(beta), **({"v1alpha1": alpha} if alpha else {})}
    return Kind("kueue.x-k8s.io", name, "kueue", served, cluster_scoped=not namespaced)


class KueueResource(Resource):
    """Any of Kueue's kinds."""


class QuotaHolder(KueueResource):
    """A ClusterQueue or a Cohort."""

    @property
    def cohort(self) -> Field:
        """Where it names the cohort that it shares quota with."""
        return self.spec["parent" if self.version == "v1alpha1" else "parentName"]

    @property
    def flavors(self) -> list[Field]:
        """The names of the flavors of all its resource groups."""
        return [flavor["name"] for group in self.spec["resourceGroups"] for flavor in group["flavors"]]

    @cached_property
    def quotas(self) -> dict[tuple[str, str], Field]:
        """The entry with `nominalQuota` for each flavor and resource."""
        return {
            (flavor["name"].string or "", entry["name"].string or ""): entry
            for group in self.spec["resourceGroups"]
            for flavor in group["flavors"]
            for entry in flavor["resources"]
        }


class ClusterQueue(QuotaHolder):
    KIND = _kind("ClusterQueue")

    @property
    def quantity_rewriter(self) -> str | None:
        return "Kueue"

    @property
    def cohort(self) -> Field:
        """Where this API version names the cohort; or the other version's field, if only that is written."""
        own, other = ("cohort", "cohortName") if self.version == "v1beta1" else ("cohortName", "cohort")
        return self.spec[other] if self.spec[other] and not self.spec[own] else self.spec[own]

    @property
    def admission_checks(self) -> list[Field]:
        rules = self.spec["admissionChecksStrategy"]["admissionChecks"]
        return [*self.spec["admissionChecks"], *(rule["name"] for rule in rules)]

    @property
    def local_queues(self) -> Sequence["LocalQueue"]:
        return grouped(self.cluster, LocalQueue, _cluster_queue_name).get(self.name, ())

    def capacity(self, resource: str) -> Decimal | None:
        """Returns its own quota over all flavors, borrowing aside."""
        entries = [entry for (_, name), entry in self.quotas.items() if name == resource]
        amounts = [parse_quantity(entry["nominalQuota"].value) for entry in entries]
        return sum(filter(None, amounts), Decimal()) if amounts and None not in amounts else None


class Cohort(QuotaHolder):
    KIND = _kind("Cohort", beta=(0, 13), alpha=Releases((0, 9), (0, 12)))


class LocalQueue(KueueResource):
    KIND = _kind("LocalQueue", namespaced=True)

    @property
    def cluster_queue(self) -> ClusterQueue | None:
        return self.lookup(ClusterQueue, self.spec["clusterQueue"].text)


def _cluster_queue_name(queue: LocalQueue) -> list[str | None]:
    return [queue.spec["clusterQueue"].text]


class ResourceFlavor(KueueResource):
    KIND = _kind("ResourceFlavor")


class AdmissionCheck(KueueResource):
    KIND = _kind("AdmissionCheck")


class WorkloadPriorityClass(KueueResource):
    KIND = _kind("WorkloadPriorityClass")


class Topology(KueueResource):
    KIND = _kind("Topology", beta=(0, 14), alpha=Releases((0, 9), (0, 13)))


class ProvisioningRequestConfig(KueueResource):
    KIND = _kind("ProvisioningRequestConfig")


class MultiKueueCluster(KueueResource):
    KIND = _kind("MultiKueueCluster", beta=(0, 9), alpha=Releases(last=(0, 8)))


class MultiKueueConfig(KueueResource):
    KIND = _kind("MultiKueueConfig", beta=(0, 9), alpha=Releases(last=(0, 8)))


class KueueWorkload(KueueResource):
    KIND = _kind("Workload", namespaced=True)

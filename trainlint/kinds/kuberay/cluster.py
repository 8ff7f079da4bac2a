"""What a RayCluster and the cluster of a RayJob have in common."""

from collections.abc import Set
from functools import cached_property
from typing import ClassVar

from trainlint.source.field import Field, FieldPath

from ..facts import Manager, NameLimit
from ..gang import Gang
from ..job import Role, total
from ..pod import Container
from ..releases import Releases
from ..resource import Kind
from ..runnable import CRD, Immutable, KueueIntegration, is_under
from ..status import Phase, Readiness
from .features import GROUP_PRIORITY, NAME_VALIDATED, RESUMES_ONLY_ON_FALSE
from .group import RayGroup, RayNodes

SERVED = {"v1": Releases(), "v1alpha1": Releases()}
AUTOSCALER_V2 = "RAY_enable_autoscaler_v2"
_VOLCANO_QUEUE = "volcano.sh/queue-name"
_IN_EVERY_NODE = ("RAY_CLUSTER_NAME", "RAY_CLOUD_INSTANCE_ID", "RAY_NODE_TYPE_NAME", "KUBERAY_GEN_RAY_START_CMD")
_HEAD_ADDRESS = ("FQ_RAY_IP", "RAY_IP")
_UNLESS_SET = ("RAY_ADDRESS", "RAY_PORT")


class RayWorkload(RayNodes):
    BAD_POD = "the API server rejects the pods and the Ray cluster never comes up"
    HAS_FIXED_ROLES = True
    LAUNCHER = "ray"
    IMMUTABLE = (Immutable(("managedBy",), CRD, once_set=True),)
    SUSPEND = ("suspend",)
    LONGEST_NAME: ClassVar[int]

    @cached_property
    def roles(self) -> list[RayGroup]:
        fields = (self.cluster_spec["headGroupSpec"], *self.cluster_spec["workerGroupSpecs"])
        return [RayGroup(field, self) for field in fields if field.is_map]

    @property
    def head(self) -> RayGroup | None:
        return next((group for group in self.roles if group.is_head), None)

    @property
    def workers(self) -> list[RayGroup]:
        return [group for group in self.roles if not group.is_head]

    @property
    def default_in_atomic_list(self) -> Field | None:
        keys = ["replicas", "minReplicas", "maxReplicas"]
        if self.version == "v1":
            keys += ["numOfHosts", "priority"] if self.has(GROUP_PRIORITY) else ["numOfHosts"]
        return next((group.field[key] for group in self.workers for key in keys if not group.field[key]), None)

    @property
    def head_variables(self) -> dict[str, Field]:
        container = self.head.main_container if self.head else None
        return container.env if container else {}

    @property
    def autoscaling(self) -> Field:
        return self.cluster_spec["enableInTreeAutoscaling"]

    @property
    def has_settled_size(self) -> bool:
        return not self.may_autoscale

    @property
    def operator(self) -> str:
        return "KubeRay"

    @property
    def managers(self) -> list[Manager]:
        specs = {spec.path: spec for spec in (self.spec, self.cluster_spec)}
        return [Manager(spec["managedBy"], "ray.io/kuberay-operator") for spec in specs.values()]

    def injected(self, role: RayGroup, container: Container) -> dict[str, str | None]:
        if container.is_init:
            return dict.fromkeys(_HEAD_ADDRESS)
        if container is not role.main_container:
            return {}
        unset = [name for name in _UNLESS_SET if name not in container.env]
        return dict.fromkeys((*_IN_EVERY_NODE, *unset, *(() if role.is_head else _HEAD_ADDRESS)))

    def _group_run_by(self, container: Container) -> RayGroup | None:
        return next((group for group in self.roles if group.main_container is container), None)

    def rewrites_command(self, container: Container) -> bool:
        group = self._group_run_by(container)
        return group is not None and not group.has_own_command

    def supplies_shared_memory(self, container: Container) -> bool:
        return self._group_run_by(container) is not None

    @property
    def bare_container(self) -> str | None:
        is_bare = self.autoscaling.value is True and not self.cluster_spec["autoscalerOptions"]["securityContext"]
        return "the autoscaler, unless autoscalerOptions has one" if is_bare else None

    @property
    def supplied_volumes(self) -> Set[str]:
        has_sidecar = self.may_autoscale or self.cluster_spec["historyServerOptions"]
        has_token = self.cluster_spec["authOptions"]["enableK8sTokenAuth"].value
        volumes = {"shared-mem": True, "ray-logs": has_sidecar, "ray-token": has_token}
        return {name for name, is_added in volumes.items() if is_added}

    @property
    def addresses(self) -> None:
        """Pods have random names. Only the head has a Service."""
        return None

    def needs_cluster_dns(self, role: Role) -> bool:
        return role in self.workers and not role.field["rayStartParams"]["address"]

    @property
    def name_limit(self) -> NameLimit | None:
        return NameLimit(self.LONGEST_NAME, self.rejection) if self.has(NAME_VALIDATED) else None

    @property
    def non_service_name_effect(self) -> str | None:
        return self.rejection if self.has(NAME_VALIDATED) else None

    @property
    def gang(self) -> Gang | None:
        """The operator's own flag may also choose Volcano, but only the labels show here."""
        queue = self.labels[_VOLCANO_QUEUE]
        if not queue and self.labels["ray.io/scheduler-name"].value != "volcano":
            return None
        size = total(group.minimum_pods for group in self.roles) if self.may_autoscale else self.pod_count
        return Gang(size, queue=queue, default_queue="default", scheduler="volcano")


class RayCluster(RayWorkload):
    KIND = Kind("ray.io", "RayCluster", "kuberay", SERVED)
    ROLE_PATHS = ("headGroupSpec", "workerGroupSpecs.*")
    KUEUE = KueueIntegration("ray.io/raycluster", is_elastic=True)
    STATUS = Readiness(Phase(("state",), succeeded=("ready",), failed=("failed",), suspended=("suspended",)))
    LONGEST_NAME = 53

    @property
    def cluster_spec(self) -> Field:
        return self.spec

    @property
    def resumes(self) -> bool:
        return self.spec["suspend"].value is False if self.has(RESUMES_ONLY_ON_FALSE) else super().resumes

    def restarts_on_edit(self, path: FieldPath) -> bool:
        is_template = is_under(path, "headGroupSpec.template") or is_under(path, "workerGroupSpecs.*.template")
        return is_template and self.spec["upgradeStrategy"]["type"].value == "Recreate"

    def effect_of_edit(self, resizes: bool) -> str:
        return ": the cluster is resized" if resizes else ": pods that exist stay as they are until they are deleted"

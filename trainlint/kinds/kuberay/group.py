"""The head of a Ray cluster, or one of its groups of workers."""

from trainlint.source.field import Field
from trainlint.util.text import pluralize

from ..facts import Replica
from ..failures import RESTARTS_IN_PLACE, Failures
from ..job import Job, Role
from ..pod import Container

HEAD = "head"
START_COMMAND = "KUBERAY_GEN_RAY_START_CMD"
_UNBOUNDED = 2**31 - 1
_OVERWRITE_COMMAND = "ray.io/overwrite-container-cmd"


class RayNodes(Job):
    """What a group asks of the resource that holds it."""

    @property
    def cluster_spec(self) -> Field:
        raise NotImplementedError

    @property
    def autoscaling(self) -> Field:
        raise NotImplementedError

    @property
    def entrypoint(self) -> Field:
        return self.spec["entrypoint"]

    @property
    def may_autoscale(self) -> bool:
        return self.autoscaling.value not in (None, False)

    @property
    def rejection(self) -> str:
        """The API server stores a spec that the controller's validation fails, so no apply shows the mistake."""
        return f"KubeRay rejects the {self.kind} after the apply and starts no pod"


class RayGroup(Role):
    job: RayNodes

    def __init__(self, field: Field, job: RayNodes) -> None:
        self.is_head = field.key == "headGroupSpec"
        self.params = field["rayStartParams"]
        """The flags of `ray start`, without their dashes."""
        self.fewest = field["minReplicas"].integer_or(0)
        self.most = field["maxReplicas"].integer_or(_UNBOUNDED)
        name = HEAD if self.is_head else field["groupName"].string or ""
        count = 1 if self.is_head else self._pods(field, field["replicas"].integer_or(0))
        super().__init__(field, job, name, field["replicas"], count, field["template"])

    def _pods(self, field: Field, replicas: int | None) -> int | None:
        """KubeRay moves `replicas` into its bounds. Each replica has `numOfHosts` pods."""
        hosts = field["numOfHosts"].integer_or(1)
        if field["suspend"].value is True:
            return 0
        if replicas is None or hosts is None or self.fewest is None or self.most is None or self.fewest > self.most:
            return None
        return min(max(replicas, self.fewest), self.most) * hosts

    @property
    def replica(self) -> Replica | None:
        return None if self.is_head else Replica(self.field["numOfHosts"].integer_or(1), self.field["numOfHosts"])

    @property
    def minimum_pods(self) -> int | None:
        return 1 if self.is_head else self._pods(self.field, 0)

    @property
    def autoscaled_pods(self) -> int | None:
        """The most pods that the autoscaler may make, if it is on and has a bound."""
        is_bounded = self.job.may_autoscale and self.field["maxReplicas"] and self.most != _UNBOUNDED
        return self._pods(self.field, self.most) if is_bounded else None

    @property
    def main_container(self) -> Container | None:
        """Ray runs in the first container, whatever its name."""
        return next(iter(self.pod.containers), None)

    @property
    def start_flags(self) -> Field:
        """The `rayStartParams`, unless the container runs a `ray start` of its own."""
        container = self.main_container
        is_used = container is not None and (not self.has_own_command or START_COMMAND in container.command_line)
        return self.params if is_used else Field(None)

    @property
    def has_own_command(self) -> bool:
        """Whether KubeRay leaves the command alone. Otherwise it joins the words and appends `ray start`."""
        switches = (metadata["annotations"][_OVERWRITE_COMMAND] for metadata in (self.job.metadata, self.pod.metadata))
        if any((switch.string or "").lower() == "true" for switch in switches):
            return True
        return self.main_container is not None and "ray start" in self.main_container.command_line

    @property
    def failures(self) -> Failures:
        if self.is_head:
            is_annotated = (self.job.annotations["ray.io/ft-enabled"].string or "").lower() == "true"
            is_kept = is_annotated or self.job.cluster_spec["gcsFaultToleranceOptions"].is_map
            state = "a new head reads the cluster's stored state" if is_kept else "the cluster's state is lost"
            loss = f"{state}, and a driver that ran on the head ends"
            retries = self.job.spec["backoffLimit"].integer
            then = f"starts a new cluster, at most {pluralize(retries, 'time')}" if retries else "fails the job"
            return Failures(f"{loss}; a failed driver {then}" if self.job.ends else loss, loss)
        restart_policy = self.pod.spec["restartPolicy"].text_or("Always")
        if restart_policy is None:
            return Failures()
        replaced = "KubeRay creates the pod again, alone"
        return Failures(replaced if restart_policy == "Never" else RESTARTS_IN_PLACE, replaced)

    @property
    def decides_success(self) -> bool:
        return False

    @property
    def never_exits(self) -> bool:
        return True

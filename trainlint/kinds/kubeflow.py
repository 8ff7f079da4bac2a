"""The Training Operator's jobs."""

from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar

from .job import Job, Role
from .pod import Container
from .resource import Kind
from .targets import Releases


def operator_kind(name: str, releases: Releases = Releases()) -> Kind:  # noqa: B008
    return Kind("kubeflow.org", name, "training-operator", {"v1": releases})


class Replicas(Role):
    """One entry of a job's map of roles."""

    job: "KubeflowJob"

    @property
    def main_container(self) -> Container | None:
        named = (container for container in self.pod.containers if self.job.CONTAINER in (None, container.name))
        return next(named, None)


class KubeflowJob(Job):
    TTL = ("runPolicy", "ttlSecondsAfterFinished")
    SUSPEND = ("runPolicy", "suspend")
    DEADLINE = ("runPolicy", "activeDeadlineSeconds")

    ROLES_KEY: ClassVar[str]
    ROLES: ClassVar[tuple[str, ...]]
    CONTAINER: ClassVar[str | None]
    PORT: ClassVar[tuple[str, int] | None]
    RESTART_POLICY: ClassVar[str] = "Never"

    @cached_property
    def roles(self) -> Sequence[Replicas]:
        """A role's name has the case that the controller gives it."""
        spelling = {name.lower(): name for name in self.ROLES}
        return [
            Replicas(
                field,
                self,
                spelling.get(key.lower(), key),
                field["replicas"],
                field["replicas"].integer_or(1),
                field["template"],
            )
            for key, field in self.spec[self.ROLES_KEY].entries()
            if field.is_map
        ]


class PyTorchJob(KubeflowJob):
    KIND = operator_kind("PyTorchJob")
    ROLES_KEY = "pytorchReplicaSpecs"
    ROLES = ("Master", "Worker")
    CONTAINER = "pytorch"
    PORT = ("pytorchjob-port", 23456)
    RESTART_POLICY = "OnFailure"


class TFJob(KubeflowJob):
    KIND = operator_kind("TFJob")
    ROLES_KEY = "tfReplicaSpecs"
    ROLES = ("Chief", "Master", "PS", "Worker", "Evaluator")
    CONTAINER = "tensorflow"
    PORT = ("tfjob-port", 2222)


class MXJob(KubeflowJob):
    KIND = operator_kind("MXJob", Releases(last=(1, 8)))
    ROLES_KEY = "mxReplicaSpecs"
    ROLES = ("Scheduler", "Server", "Worker", "TunerTracker", "TunerServer", "Tuner")
    CONTAINER = "mxnet"
    PORT = ("mxjob-port", 9091)


class XGBoostJob(KubeflowJob):
    KIND = operator_kind("XGBoostJob")
    ROLES_KEY = "xgbReplicaSpecs"
    ROLES = ("Master", "Worker")
    CONTAINER = "xgboost"
    PORT = ("xgboostjob-port", 9999)


class PaddleJob(KubeflowJob):
    KIND = operator_kind("PaddleJob", Releases(first=(1, 6)))
    ROLES_KEY = "paddleReplicaSpecs"
    ROLES = ("Master", "Worker")
    CONTAINER = "paddle"
    PORT = ("master", 36543)
    RESTART_POLICY = "OnFailure"


class JAXJob(KubeflowJob):
    KIND = operator_kind("JAXJob", Releases(first=(1, 9)))
    ROLES_KEY = "jaxReplicaSpecs"
    ROLES = ("Worker",)
    CONTAINER = "jax"
    PORT = ("jaxjob-port", 6666)

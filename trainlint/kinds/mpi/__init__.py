"""The two kinds named MPIJob: the Training Operator's v1, and mpi-operator's v2beta1."""

from trainlint.kinds.facts import Hostfile, NameLimit
from trainlint.kinds.failures import RESTARTS_IN_PLACE, Failures, of_batch_job
from trainlint.kinds.gang import Wait
from trainlint.kinds.kubeflow.features import MPI_REPLICAS_DEFAULTED
from trainlint.source.field import Field

from ..kubeflow import LABEL_PREFIX, KubeflowJob, Replicas, operator_kind
from ..kueue import QUEUE_LABEL
from ..names import MAX_LABEL_LENGTH
from ..pod import Container
from ..resource import Kind
from ..runnable import KueueIntegration
from ..targets import Releases
from .features import SERVICE_HAS_JOB_NAME

_MOST_LISTED = 64


class MPIJob(KubeflowJob):
    """What both have in common: a Launcher that starts ranks on Workers, which only wait."""

    ROLES_KEY = "mpiReplicaSpecs"
    ROLES = ("Launcher", "Worker")
    DECIDING_ROLES = ("Launcher",)
    SERVING_ROLES = ("Worker",)
    ROLE_OUTSIDE_COLLECTIVE = "Launcher"
    CONTAINER = None
    PORT = None
    HAS_WEBHOOK = False
    HOSTFILE = "/etc/mpi/hostfile"
    WRITES_HOSTFILE = True
    SINGLE_ROLES = ("Launcher",)
    CASE_SENSITIVE_ROLES = ROLES
    WITHOUT_DECIDER = None
    BACKOFF_COUNTS_RESTARTS = False

    @classmethod
    def default_replicas(cls, role: str) -> int:
        return 0 if role == "Worker" else 1

    @property
    def is_validated(self) -> bool:
        return True

    @property
    def slots_per_worker(self) -> int | None:
        return self.spec["slotsPerWorker"].integer_or(1)

    @property
    def launcher_is_worker(self) -> bool:
        """Whether the Launcher is in the hostfile."""
        raise NotImplementedError

    def injected(self, role: Replicas, container: Container) -> dict[str, str | None]:
        """The ranks get their variables from mpirun, not from the operator."""
        return {}

    def supplied_mounts(self, role: Replicas) -> dict[str, str]:
        return {"/etc/mpi": "the hostfile"}

    @property
    def hosts(self) -> int | None:
        """How many the hostfile lists."""
        workers = self.role("Worker")
        count = workers.count if workers else 0
        return None if count is None else count + self.launcher_is_worker

    @property
    def hostfile(self) -> Hostfile:
        roles = ["Launcher", "Worker"] if self.launcher_is_worker else ["Worker"]
        return Hostfile(self.HOSTFILE, self.hosts, self.slots_per_worker, roles)

    def supplied_file(self, path: str) -> str | None:
        hosts, slots = self.hosts or 0, self.slots_per_worker
        is_plain = self.name and slots and not self.launcher_is_worker and self.mpi_implementation in (None, "OpenMPI")
        if path != self.HOSTFILE or not is_plain or not 0 < hosts <= _MOST_LISTED:
            return None
        domain = f".{self.name}.{self.namespace or 'default'}.svc" if self.ssh_hosts else ""
        return "".join(f"{self.name}-worker-{index}{domain} slots={slots}\n" for index in range(hosts))

    @property
    def has_known_variables(self) -> bool:
        return False

    def failures_of(self, role: Replicas) -> Failures:
        if role.name != "Worker" or role.restart_policy is None:
            return super().failures_of(role)
        pod = "the pod is not replaced" if role.restart_policy == "Never" else RESTARTS_IN_PLACE
        return Failures(f"{pod}, and the launcher loses its ranks", "the launcher loses the pod's ranks")


class MPIJobV1(MPIJob):
    """Starts its ranks with `kubectl exec`."""

    KIND = operator_kind("MPIJob")
    KUEUE = None
    MAKES_SERVICES = False
    BACKOFF_COUNTS_RESTARTS = True
    HAS_TOP_LEVEL_CLEAN_POD_POLICY = True

    @property
    def launcher_is_worker(self) -> bool:
        launcher = self.role("Launcher")
        containers = launcher.pod.containers if launcher else []
        limits = (container.field["resources"]["limits"] for container in containers)
        return any("gpu" in name for amounts in limits for name, _ in amounts.entries())

    @property
    def supplied_volumes(self) -> frozenset[str]:
        return frozenset(("mpi-job-config", "mpi-job-kubectl"))

    def appended_volumes(self, role: Replicas) -> list[str]:
        return sorted(self.supplied_volumes) if role.name == "Launcher" else ["mpi-job-config"]

    @property
    def clean_pod_policy_field(self) -> Field:
        usual = super().clean_pod_policy_field
        return usual or self.spec["cleanPodPolicy"] or usual

    @property
    def longest_name(self) -> int:
        """It makes no Services, but its name is the value of a label."""
        return MAX_LABEL_LENGTH

    def has_master_label(self, role: Replicas, index: int) -> bool:
        return role.name == "Launcher"

    @property
    def name_limit(self) -> NameLimit:
        return NameLimit(self.longest_name, "the API server rejects its pods, which carry the name as a label")

    @property
    def bare_container(self) -> str:
        return "the Launcher's kubectl-delivery"

    @property
    def made_objects(self) -> dict[str, str]:
        return {"ConfigMap": "-config", "Role": "-launcher", "RoleBinding": "-launcher"}

    @property
    def crashes_without_replicas(self) -> bool:
        return not self.has(MPI_REPLICAS_DEFAULTED)


class MPIJobV2(MPIJob):
    """Starts its ranks over ssh, from a Launcher that is a batch Job."""

    KIND = Kind("kubeflow.org", "MPIJob", "mpi-operator", {"v2beta1": Releases()})
    KUEUE = KueueIntegration("kubeflow.org/mpijob")
    IMMUTABLE = ()
    TTL = None
    """`ttlSecondsAfterFinished` deletes only the Launcher's Job."""
    CHECKS_ROLE_NAMES = False
    RESTART_POLICIES = ("Never", "OnFailure")
    ROOT_SSH_PATH = "/root/.ssh"
    STARTS_SSHD = True
    SETS_IN_PODS = ("hostname", "subdomain")
    IGNORES_UNKNOWN_ROLES = True
    VALIDATES_VALUES = True
    HAS_DEFAULT_BACKOFF = True

    @classmethod
    def default_restart_policy(cls, role: str) -> str:
        return "OnFailure" if role == "Launcher" else "Never"

    @property
    def launcher_is_worker(self) -> bool:
        return self.spec["runLauncherAsWorker"].value is True

    @property
    def supplied_volumes(self) -> frozenset[str]:
        return frozenset(("mpi-job-config", "ssh-auth"))

    def appended_volumes(self, role: Replicas) -> list[str]:
        return sorted(self.supplied_volumes) if role.name == "Launcher" else ["ssh-auth"]

    @property
    def ssh_path(self) -> str | None:
        """Where the operator mounts the keys."""
        return self.spec["sshAuthMountPath"].text_or(self.ROOT_SSH_PATH)

    def supplied_mounts(self, role: Replicas) -> dict[str, str]:
        hostfile = super().supplied_mounts(role) if role.name == "Launcher" else {}
        return hostfile | ({self.ssh_path: "the ssh keys"} if self.ssh_path else {})

    @property
    def launcher_waits_for_workers(self) -> bool:
        return bool(self.spec["launcherCreationPolicy"].value == "WaitForWorkersReady")

    def wait_of(self, role: Replicas) -> Wait | None:
        """A job that starts suspended, as under Kueue, has no workers to wait for when its launcher is created."""
        is_held = role.name == "Launcher" and self.launcher_waits_for_workers
        is_held = is_held and not (self.is_suspended or self.labels[QUEUE_LABEL])
        return Wait(self.spec["launcherCreationPolicy"], ["Worker"]) if is_held else None

    @property
    def longest_name(self) -> int:
        workers = self.role("Worker")
        return MAX_LABEL_LENGTH - len(f"-worker-{max((workers and workers.count) or 1, 1) - 1}")

    def operator_labels(self, role: Replicas, index: int) -> dict[str, str | None]:
        labels = {"job-name": self.name, "operator-name": "mpi-operator", "job-role": role.name.lower()}
        if role.name == "Worker" or self.launcher_is_worker:
            labels["replica-index"] = str(index + (role.name == "Worker" and self.launcher_is_worker))
        return {LABEL_PREFIX + key: value for key, value in labels.items()}

    @property
    def name_limit(self) -> NameLimit:
        return NameLimit(self.longest_name, self.rejection)

    @property
    def made_objects(self) -> dict[str, str]:
        service = "" if self.has(SERVICE_HAS_JOB_NAME) else "-worker"
        return {"ConfigMap": "-config", "Secret": "-ssh", "Job": "-launcher", "Service": service}

    @property
    def ssh_hosts(self) -> list[Replicas]:
        return [role for role in self.roles if role.name == "Worker"]

    @property
    def mpi_implementation(self) -> str:
        return self.spec["mpiImplementation"].string or "OpenMPI"

    def failures_of(self, role: Replicas) -> Failures:
        is_launcher = role.name == "Launcher"
        return of_batch_job(self.run_policy, role.restart_policy) if is_launcher else super().failures_of(role)

    @property
    def leftovers(self) -> str | None:
        deleted = "the workers are deleted, and the launcher stays with its logs"
        return super().leftovers if self.clean_pod_policy in (None, "None") else deleted

"""One view of a training job, whatever its kind: roles, pods and GPUs."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar

from trainlint.source.field import Field
from trainlint.util.cache import cached_on_owner

from .addresses import Addresses
from .facts import Hostfile, Identity, JobTemplate, Manager, NameLimit, Prerequisite, ProcessCount, Replica, Restart
from .failures import Failures
from .gang import Gang, Wait
from .names import MAX_LABEL_LENGTH, is_dns_subdomain
from .pod import Container, Pod
from .resource import ClusterContext, Resource, View
from .runnable import PodCount, Runnable


class Role(View):
    """Pods that share a template: a replica spec, a Volcano task, a replicated job."""

    def __init__(
        self, field: Field, job: "Job", name: str, replicas: Field, count: int | None, template: Field
    ) -> None:
        super().__init__(field)
        self.job = job
        self.name = name
        self.replicas = replicas
        """Where the count is, or would be, written."""
        self.count = count
        """How many pods run, defaults included. None if unknown."""
        self.pod = Pod(template, job)

    @cached_property
    def main_container(self) -> Container | None:
        """The container that trains."""
        containers = self.pod.containers
        return next((container for container in containers if container.gpus), containers[0] if containers else None)

    @cached_on_owner
    def injected(self, container: Container) -> dict[str, str | None]:
        return self.job.injected(self, container)

    @property
    def subdomain(self) -> Field:
        """Where it names the Service under which its pods are published, in a kind whose controller makes none."""
        return self.pod.spec["subdomain"]

    @property
    def start_flags(self) -> Field:
        """The map of flags that the controller writes into the shell line which starts its main container."""
        return Field(None)

    @property
    def supplied_mounts(self) -> dict[str, str]:
        """The paths at which the controller mounts a volume in its first container, and what each holds."""
        return {}

    @property
    def appended_volumes(self) -> Sequence[str]:
        """The names of the volumes that the controller appends to its pods, whatever is there already."""
        return ()

    @property
    def decides_success(self) -> bool:
        """Whether the job waits for its pods to succeed."""
        return True

    @property
    def never_exits(self) -> bool:
        """Whether its pods serve until they are deleted."""
        return False

    @property
    def needs_torchrun(self) -> bool:
        """Whether its pods are told of their peers only in the variables that torchrun reads."""
        injected = self.injected(self.main_container) if self.main_container else {}
        if "RANK" in injected or "PET_NODE_RANK" not in injected:
            return False
        count = self.job.processes
        return injected.get("PET_NNODES") not in (None, "1") or (count is not None and count.asked > 1)

    @property
    def wait(self) -> Wait | None:
        return None

    @property
    def starts_late(self) -> bool:
        """Whether its pods come after the job's gang, as they are created only once those of another role run."""
        return False

    @property
    def autoscaled_pods(self) -> int | None:
        """The most pods that an autoscaler may make, if it has one with a bound."""
        return None

    @property
    def batch_spec(self) -> Field | None:
        """The `spec` of the batch Job that runs its pods, in a kind that lets the user write it."""
        return None

    @property
    def replica(self) -> Replica | None:
        if (spec := self.batch_spec) is None:
            return None
        parallelism = spec["parallelism"].integer_or(1)
        completions = spec["completions"].integer_or(parallelism or 0)
        is_capped = parallelism and completions and completions < parallelism
        return Replica(completions, spec["completions"]) if is_capped else Replica(parallelism, spec["parallelism"])

    @property
    def gang_minimum(self) -> int:
        """How many of its pods the job's gang must include."""
        return 0

    @property
    def gpus(self) -> int | None:
        """The GPUs of all its pods."""
        return None if self.count is None or self.pod.gpus is None else max(self.count, 0) * self.pod.gpus

    @property
    def is_in_collective(self) -> bool:
        """False for a role that the others do not wait for, such as TensorFlow's evaluator."""
        return True

    @property
    def restart(self) -> Restart | None:
        """How its pods restart. None if the kind does not let them restart after a success."""
        return None

    @property
    def failures(self) -> Failures:
        return Failures()

    @property
    def longest_seconds(self) -> int | None:
        """How long its pods can run in all, by a limit of their own. Here a pod that reaches it ends the job."""
        return self.pod.spec["activeDeadlineSeconds"].integer


class Job(JobTemplate, Runnable):
    """A resource whose pods train together. Most kinds run to completion: see `ends`."""

    REQUIRED = (*Runnable.REQUIRED, "ROLE_PATHS", "roles", "injected", "addresses")

    ROLE_PATHS: ClassVar[tuple[str, ...]]
    """Where its roles are written under `spec`. `*` is each entry of a list or a map, and "" is `spec` itself."""
    TTL: ClassVar[tuple[str, ...] | None] = None
    """The path under `spec` of the time after which the finished job is deleted."""
    DEADLINE: ClassVar[tuple[str, ...] | None] = None
    APPENDS_ITS_VARIABLES: ClassVar[bool] = False
    """Whether an `env` entry with the name of an injected variable surely has no other effect."""
    PREPENDS_ITS_VARIABLES: ClassVar[bool] = False
    """Whether the injected variables come first, so that an `env` value can refer to them."""
    STARTS_SSHD: ClassVar[bool] = False
    """Whether the controller starts sshd in one of `ssh_hosts` that has no command."""
    WRITES_HOSTFILE: ClassVar[bool] = False
    """Whether the controller gives mpirun a hostfile of the job's other pods."""
    HAS_FIXED_ROLES: ClassVar[bool] = False
    """Whether the kind, and not the user, says what each role is for."""
    IS_ONE_WORLD: ClassVar[bool] = False
    """Whether all of its pods are surely meant to form one torchrun group."""
    LAUNCHER: ClassVar[str | None] = None
    """The launcher that the controller itself starts in the pods, whatever their commands are."""
    NAME_TAKEN: ClassVar[str] = "the job does not start"
    """What becomes of the job if another object has the name of one of `made_objects`."""
    IS_SELF_CONTAINED: ClassVar[bool] = True
    """False if several jobs of the kind are commonly the parts of one training."""

    @property
    def roles(self) -> Sequence[Role]:
        raise NotImplementedError

    def injected(self, role: Any, container: Container) -> dict[str, str | None]:
        """Returns the variables that the controller sets on a container of one of `roles`. An unknown value is None."""
        raise NotImplementedError

    def identity(self, role: Any, container: Container, index: int) -> Identity:
        """Returns what tells one pod of a role from the others."""
        addresses = self.addresses
        return Identity(addresses.host(self.name, role.name, index) if addresses and self.name else None)

    def commands_sent_to(self, role: Role) -> list[Field]:
        """Returns the command lines outside a role's template that run in its pods."""
        return []

    @property
    def variables_sent(self) -> Field | None:
        """A YAML text whose `env_vars` the controller gives to the training's processes in every pod."""
        return None

    @property
    def has_default_submitter(self) -> bool:
        """Whether its controller adds a pod that has the image of the first role, and asks for CPU and memory."""
        return False

    @property
    def hostfile(self) -> Hostfile | None:
        return None

    def supplied_file(self, path: str) -> str | None:
        """Returns the text of a file that the controller mounts in its pods, if that is known."""
        return None

    @property
    def gang(self) -> Gang | None:
        """The PodGroup that its controller can create. None if it creates none."""
        return None

    @property
    def collective_size(self) -> int | None:
        """How many pods the controller connects and training needs at once: 0 if unknown, None if it connects none."""
        return None

    @property
    def named_schedulers(self) -> list[Field]:
        """The `schedulerName` of each pod template that has one."""
        return [pod.spec["schedulerName"] for pod in self.pods if pod.spec["schedulerName"].text]

    @property
    def priority_class(self) -> Field:
        """Where it names the PriorityClass of its gang, which may be missing."""
        return self.spec["priorityClassName"] or self.spec["runPolicy"]["schedulingPolicy"]["priorityClass"]

    def prints_metrics(self, role: Role) -> bool:
        """Returns whether the output of the training script appears in a role's pods."""
        return True

    @property
    def ttl(self) -> Field | None:
        """The field at `TTL`, or None unless it is written."""
        return (self.spec.at(*self.TTL) or None) if self.TTL else None

    @property
    def deadline(self) -> Field | None:
        """The field at `DEADLINE`, which may be missing. None if the kind has none in this release."""
        return self.spec.at(*self.DEADLINE) if self.DEADLINE else None

    def role(self, name: str) -> Role | None:
        return next((role for role in self.roles if role.name == name), None)

    @property
    def pods(self) -> list[Pod]:
        return [role.pod for role in self.roles]

    def parts(self) -> Iterable[View]:
        return [*self.roles, *super().parts()]

    @cached_property
    def pod_count(self) -> int | None:
        return total(role.count for role in self.roles)

    @cached_property
    def gpus(self) -> int | None:
        return total(role.gpus for role in self.roles)

    @property
    def pod_counts(self) -> Sequence[PodCount] | None:
        return self.in_all_copies([PodCount(role.pod, role.count) for role in self.roles])

    @property
    def operator(self) -> str:
        """The name of its controller, for messages."""
        return f"the {self.kind} controller"

    @property
    def has_known_variables(self) -> bool:
        """Whether `injected` lists every variable that its containers get from outside the template."""
        return self.is_fully_known

    @property
    def has_known_mounts(self) -> bool:
        """Whether its templates show all that its pods mount. Volcano adds the job's own `volumes` to each."""
        return self.is_fully_known and not self.spec["volumes"]

    def rejects_variable(self, name: str) -> bool:
        """Returns whether a webhook rejects the job for setting this injected variable itself."""
        return False

    @property
    def is_plain_pod(self) -> bool:
        """Whether it is a Pod that only its command shows to be a job."""
        return self.owner is not None and self.owner.field is self.field

    @property
    def is_trial(self) -> bool:
        """Whether it is one of the runs of a search, of which only the metrics count."""
        return self.owner is not None and self.owner.component == "katib"

    @property
    def is_wrapped_in_shell(self) -> bool:
        """Whether its owner may run its commands through a shell, as Katib does."""
        return self.owner is not None and self.owner.REWRITES_COMMANDS

    @property
    def addresses(self) -> Addresses | None:
        """The names of its pods. None if they are unknown, or are not made of a role's name and an index."""
        raise NotImplementedError

    @property
    def headless_service(self) -> str | None:
        """The Service that gives its pods their names, if the controller creates it only where there is none."""
        return None

    @property
    def made_objects(self) -> Mapping[str, str]:
        """The kinds that its controller creates and must own, each with what it appends to the job's name."""
        return {}

    @property
    def has_service_per_pod(self) -> bool:
        return False

    @property
    def final_name(self) -> str | None:
        """Its name, or one as `generateName` gives it. None if that is unknown, or invalid for any kind."""
        prefix = self.metadata["generateName"].text
        name = self.name or (prefix and prefix[: MAX_LABEL_LENGTH - len("xxxxx")] + "xxxxx")
        return name if name and is_dns_subdomain(name) else None

    @property
    def name_limit(self) -> NameLimit | None:
        return None

    @property
    def non_service_name_effect(self) -> str | None:
        """What a name with a dot or a leading digit leads to. None if the kind takes one."""
        return None

    @property
    def ends_early(self) -> bool:
        """Whether it can complete while pods of a deciding role still run."""
        return False

    @property
    def processes(self) -> ProcessCount | None:
        return None

    @property
    def ssh_hosts(self) -> Sequence[Role]:
        """The roles that a launcher logs in to."""
        return ()

    @property
    def managers(self) -> Sequence[Manager]:
        """Each `managedBy` that it can have, written or not."""
        specs = (role.batch_spec for role in self.roles)
        return [Manager(spec["managedBy"], "kubernetes.io/job-controller") for spec in specs if spec is not None]

    @property
    def prerequisites(self) -> Sequence[Prerequisite]:
        return ()

    @property
    def has_stray_roles(self) -> bool:
        """Whether a role is unknown or repeated, so that the shape which was meant is unknown."""
        return False

    @property
    def has_settled_size(self) -> bool:
        """False if its count of pods is itself a mistake, or an autoscaler changes it."""
        return not self.has_stray_roles

    @property
    def missing_leader(self) -> Field | None:
        """The place for the role without which its pods get no ranks, if it lacks that role."""
        return None

    @property
    def entrypoint(self) -> Field | None:
        """The command line that the controller submits once the pods are up."""
        return None

    @property
    def mpi_implementation(self) -> str | None:
        return None

    def needs_cluster_dns(self, role: Role) -> bool:
        """Returns whether the role's pods look their peers up by name, with the `dnsPolicy` of their template."""
        return self.addresses is not None

    @property
    def leftovers(self) -> str | None:
        """What stays once it has ended, in words for `describe`."""
        return None if self.ends else "it never ends, and keeps its pods until it is deleted"

    @property
    def longest_seconds(self) -> int | None:
        """How long it can run over all its retries, by a limit on the whole job."""
        return self.deadline.integer if self.deadline else None


class Scheduled(Job):
    """Makes a job kind the view of a CronJob's `jobTemplate`, which has no kind and no name."""

    def __init__(self, field: Field, cluster: ClusterContext, owner: Resource) -> None:
        super().__init__(field, cluster, owner)
        self.kind, self.api_version, self.group, self.version = "Job", owner.api_version, owner.group, owner.version
        self.name = owner.name and f"{owner.name}-29000000"  # the scheduled time, in minutes since 1970


def job_of(resource: Resource) -> Job | None:
    """Returns the resource if it is a job, else the job that it holds as a template."""
    return next((view for view in (resource, *resource.parts()) if isinstance(view, Job)), None)


def total(counts: Iterable[int | None]) -> int | None:
    """Returns the sum, unless a part is unknown."""
    parts = list(counts)
    return None if None in parts else sum(part or 0 for part in parts)

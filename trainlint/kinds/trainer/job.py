"""A TrainJob, resolved against its runtime as the controller does it (pkg/runtime/core/trainingruntime.go)."""

from collections.abc import Sequence, Set
from functools import cached_property

from trainlint.kinds.job import Job, Role, total
from trainlint.kinds.jobset import JOB_NAME_LABEL, POD_INDEX_LABEL, ReplicatedJob, longest_jobset_name
from trainlint.kinds.pod import Container, Pod
from trainlint.source.field import Field

from .merging import Assembled, merged, moved, upserted, with_entries
from .patches import Patch, patches_in
from .processes import mpi_slots, torch_processes
from .runtime import (
    INITIALIZERS,
    LAUNCHER,
    NODE,
    POLICIES,
    QUEUE_ANNOTATION,
    ClusterTrainingRuntime,
    Runtime,
    TrainingRuntime,
    step_of,
    trainer_kind,
)
from .shipped import SHIPPED, Shipped


def num_nodes_for(pods: int, launcher_is_node: bool = False) -> int | None:
    """The `numNodes` that gives just that many training pods. None if no value does."""
    return pods if pods >= (2 if launcher_is_node else 1) else None


class TrainRole(Role):
    """A job of the runtime, with the TrainJob's count and settings."""

    job: "TrainJob"

    def __init__(self, job: "TrainJob", source: ReplicatedJob) -> None:
        self.job = job
        self.source = source
        self.step = step_of(source)
        self.is_trainer = self.step == "trainer"
        """Whether it takes the image, command and args. With MPI, that is the launcher."""
        replicas, self.completions = self._size()
        copies = 1 if self.step else source.replicas.integer_or(1)
        count = None if self.completions is None or copies is None else self.completions * copies
        field = source.field if job.runtime_is_in_project else job.trainer
        super().__init__(field, job, source.name or "", replicas, count, self._template())
        if not job.runtime and (container := self.main_container) and not self._states_gpus(container):
            container.gpus = None

    @cached_property
    def main_container(self) -> Container | None:
        return next((one for one in self.pod.containers if one.name == NODE), None) or super().main_container

    @property
    def takes_resources(self) -> bool:
        """Whether `trainer.resourcesPerNode` and `trainer.env` reach it."""
        is_mpi_node = self.source.name == NODE and self.job.outline.launcher_is_node
        return self.is_trainer or (is_mpi_node and self.job.release >= (2, 1))

    @property
    def decides_success(self) -> bool:
        return self.job.outline.jobset.decides_success(self.name)

    def injected(self, container: Container) -> dict[str, str | None]:
        return self.job.injected(self, container)

    def labels(self, index: int = 0) -> dict[str, str | None]:
        """Those of one of its pods that tell it from the others."""
        return self.pod.labels | {JOB_NAME_LABEL: self.name, POD_INDEX_LABEL: str(index)}

    def _size(self) -> tuple[Field, int | None]:
        job, runtime = self.job, self.job.outline
        wanted = job.trainer["numNodes"]
        is_scaled = self.source.name == NODE if runtime.policy == "mpi" else self.source in runtime.trainer_jobs[:1]
        if is_scaled and (wanted or not job.runtime):
            nodes = wanted.integer
            return wanted, max(nodes - 1, 1) if nodes is not None and runtime.launcher_is_node else nodes
        default = runtime.ml_policy["numNodes"] if self.is_trainer and runtime.ml_policy else None
        default = self.source.spec["parallelism"] if default is None else default
        return wanted if is_scaled and not default else default, default.integer_or(1)

    def _template(self) -> Field:
        job, template = self.job, self.source.template
        if not job.runtime_is_in_project:
            template = moved(template, job.trainer)
        for patch in job.patches:
            if patch.target.value == self.source.name:
                template = merged(template, self._without_strangers(patch.template, template))
        containers = template["spec"]["containers"]
        if not containers.is_list:
            return template
        containers = Assembled(containers, [self._configured(container) for container in containers])
        return with_entries(template, spec=with_entries(template["spec"], containers=containers))

    def _without_strangers(self, patch: Field, template: Field) -> Field:
        """A container that the runtime lacks is one mistake, not also a container without an image."""
        if not self.job.runtime or not patch["spec"].is_map:
            return patch
        known = {
            key: Assembled(items, [one for one in items if template["spec"][key].named(one["name"].string or "")])
            for key in ("containers", "initContainers")
            if (items := patch["spec"][key]).is_list
        }
        return with_entries(patch, spec=with_entries(patch["spec"], **known))

    def _configured(self, container: Field) -> Field:
        job, name = self.job, container["name"].value
        for key, step in INITIALIZERS.items():
            if name == step == self.step and (env := job.spec["initializer"][key]["env"]).is_list:
                return with_entries(container, env=upserted(container["env"], env))
        if name != NODE or not self.takes_resources:
            return container
        trainer = job.trainer
        settings = {key: trainer[key] for key in ("image", "command", "args") if self.is_trainer and trainer[key]}
        if trainer["env"].is_list:
            settings["env"] = upserted(container["env"], trainer["env"])
        resources, own = container["resources"], trainer["resourcesPerNode"]
        if not resources or (own.value and job.release < (2, 3)):
            return with_entries(container, **settings, resources=own)
        return with_entries(container, **settings, resources=merged(resources, own))

    def _states_gpus(self, container: Container) -> bool:
        replaces_all = self.job.release < (2, 3) and self.job.trainer["resourcesPerNode"].value
        return bool(container.gpu_fields or replaces_all)


class TrainJob(Job):
    KIND = trainer_kind("TrainJob")
    SUSPEND = ("suspend",)
    DEADLINE = ("activeDeadlineSeconds",)
    """From 2.2."""
    BAD_POD = "the TrainJob is accepted, but the API server refuses the Job behind it"
    PARTIAL_PODS = True
    """Its runtime may be unknown. The rules for TrainJobs look for what is missing where it is known."""

    @property
    def supplied_volumes(self) -> Set[str]:
        mpi = {"mpi-ssh-auth", "mpi-hostfile"} if self.policy == "mpi" else set()
        workspace = {"initializer"} if self.shipped and self.shipped.has_workspace else set()
        return self.outline.jobset.claimed_volumes | mpi | workspace

    @property
    def trainer(self) -> Field:
        return self.spec["trainer"]

    @property
    def runtime_ref(self) -> Field:
        return self.spec["runtimeRef"]

    @property
    def runtime_class(self) -> type[Runtime] | None:
        classes = {"ClusterTrainingRuntime": ClusterTrainingRuntime, "TrainingRuntime": TrainingRuntime}
        return classes.get(self.runtime_ref["kind"].text_or("ClusterTrainingRuntime") or "")

    @cached_property
    def shipped(self) -> Shipped | None:
        """The stock runtime that it names, unless the project has its own of that name."""
        name = self.runtime_ref["name"].text or ""
        if name not in SHIPPED or self.runtime_class is not ClusterTrainingRuntime:
            return None
        return None if self.cluster.find(ClusterTrainingRuntime, name) else SHIPPED[name]

    @cached_property
    def runtime(self) -> Runtime | None:
        """The project's, else the outline of a shipped one. None if it is unknown."""
        if self.shipped:
            return self._outlined(self.shipped)
        return self.lookup(self.runtime_class, self.runtime_ref["name"].text) if self.runtime_class else None

    @property
    def is_fully_known(self) -> bool:
        return self.runtime is not None

    @property
    def runtime_is_in_project(self) -> bool:
        return self.runtime is not None and not self.shipped

    @cached_property
    def outline(self) -> Runtime:
        """The runtime, or for an unknown one the least that any has: a trainer job."""
        return self.runtime or self._outlined(Shipped("plain"))

    def _outlined(self, shipped: Shipped) -> Runtime:
        """Its values have no text of their own, so they are shown at the runtime's name."""
        name = self.runtime_ref["name"]
        document = {"metadata": {"name": name.value}, "spec": shipped.outline()}
        return ClusterTrainingRuntime(Field(document, name.parent, name.key), self.cluster)

    @property
    def policy(self) -> str | None:
        """`torch`, `mpi`, `plain` and so on. None if the runtime is unknown."""
        return self.runtime.policy if self.runtime else None

    @cached_property
    def patches(self) -> list[Patch]:
        return list(patches_in(self.spec))

    @cached_property
    def roles(self) -> Sequence[TrainRole]:
        return [TrainRole(self, source) for source in self.outline.jobset.jobs]

    def role(self, name: str) -> TrainRole | None:
        return next((role for role in self.roles if role.name == name), None)

    @cached_property
    def pods(self) -> list[Pod]:
        """With an unknown runtime, also the patches for jobs that it may have."""
        others = [] if self.runtime else [patch for patch in self.patches if patch.target.value != NODE]
        return [*(role.pod for role in self.roles), *(Pod(patch.template, self) for patch in others)]

    @property
    def trainer_role(self) -> TrainRole | None:
        return next((role for role in self.roles if role.is_trainer), None)

    @property
    def node_roles(self) -> list[TrainRole]:
        """Those whose pods train: with MPI, the hosts of the hostfile."""
        if self.policy != "mpi":
            return [role for role in self.roles if role.is_trainer][:1]
        names = (LAUNCHER, NODE) if self.outline.launcher_is_node else (NODE,)
        return [role for role in self.roles if role.name in names]

    @property
    def nodes(self) -> int | None:
        """How many pods train."""
        return total(role.count for role in self.node_roles) if self.node_roles else None

    @cached_property
    def processes_per_node(self) -> int | None:
        """What torchrun starts by default, or the slots of an MPI host. None if unknown, or for another policy."""
        if self.policy == "torch":
            return torch_processes(self)
        return mpi_slots(self) if self.policy == "mpi" else None

    @property
    def validates_torch(self) -> bool:
        """Up to 2.1 the webhook skips its checks for torch unless `numProcPerNode` is set."""
        return self.release >= (2, 2) or bool(self.trainer["numProcPerNode"])

    def injected(self, role: TrainRole, container: Container) -> dict[str, str | None]:
        """The variables that Trainer sets on a container. An unknown value is None."""
        is_configured = self.trainer or self.policy == "mpi"
        if self.policy not in POLICIES or not is_configured or not role.is_trainer or container.name != NODE:
            return {}
        counts = {"PET_NNODES": self.nodes, "PET_NPROC_PER_NODE": self.processes_per_node}
        known = {name: str(count) for name, count in counts.items() if count is not None}
        return {name: known.get(name) for name in POLICIES[self.policy].variables}

    @property
    def longest_name(self) -> int:
        """How long its name may be before JobSet refuses the names of the pods."""
        limits = [longest_jobset_name(role.name, 1, role.completions or 1) for role in self.roles]
        return min(limits, default=longest_jobset_name(NODE, 1, 1))

    @property
    def volcano_queue(self) -> Field | None:
        """The annotation that counts, which may be missing. None unless the runtime has the Volcano policy."""
        if not self.outline.spec["podGroupPolicy"]["volcano"]:
            return None
        templates = [
            self.outline.spec["template"],
            *(patch["trainingRuntimeSpec"]["template"] for patch in self.spec["runtimePatches"]),
        ]
        places = [*(template["metadata"]["annotations"] for template in templates), self.spec["annotations"]]
        queues = [annotations[QUEUE_ANNOTATION] for annotations in places]
        return next(filter(None, reversed(queues)), queues[0])

"""PyTorchJob, fixed and elastic."""

from trainlint.kinds.facts import (
    Change,
    ProcessCount,
)
from trainlint.kinds.pod import Container
from trainlint.source.field import Field
from trainlint.source.words import Word

from .base import KubeflowJob, Replicas, kueue_integration, operator_kind
from .features import (
    ELASTIC_JOB_ENDS_WITH_ANY_WORKER,
    MASTER_LABEL_ON_FIRST_WORKER,
    PASSES_PROCESSES_WITHOUT_MASTER,
    PERMANENT_EXIT_CODE_FAILS_JOB,
    PYTORCH_REPLICAS_VALIDATED,
    SETS_UP_TORCHRUN,
)

_ELASTIC_VARIABLES = {"rdzvId": "PET_RDZV_ID", "rdzvConf": "PET_RDZV_CONF", "maxRestarts": "PET_MAX_RESTARTS"}


class PyTorchJob(KubeflowJob):
    KIND = operator_kind("PyTorchJob")
    KUEUE = kueue_integration("pytorchjob")
    ROLES_KEY = "pytorchReplicaSpecs"
    ROLES = ("Master", "Worker")
    CONTAINER = "pytorch"
    PORT = ("pytorchjob-port", 23456)
    RESTART_POLICY = "OnFailure"
    SINGLE_ROLES = ("Master",)
    IS_ONE_WORLD = True
    SETS_UP_TORCHRUN = SETS_UP_TORCHRUN.since

    @property
    def added_requests(self) -> dict[str, str]:
        return {"cpu": "50m", "memory": "10Mi"} if self.bare_container else {}

    @property
    def bare_container(self) -> str | None:
        return "the Workers' init-pytorch" if self.role("Master") and self.role("Worker") else None

    @property
    def elastic_policy(self) -> Field:
        return self.spec["elasticPolicy"]

    @property
    def elastic_bounds(self) -> tuple[int | None, int | None] | None:
        if not self.elastic_policy.is_map:
            return None
        fewest, most = self.elastic_policy["minReplicas"], self.elastic_policy["maxReplicas"]
        if fewest or most:
            return (fewest or most).integer, (most or fewest).integer
        workers = self.role("Worker")
        return (workers.count, workers.count) if workers else (None, None)

    @property
    def processes_field(self) -> Field:
        """Where the processes for each pod are, or would be, written."""
        older = self.elastic_policy["nProcPerNode"]
        return older if older or not self.has(SETS_UP_TORCHRUN) else self.spec["nprocPerNode"]

    @property
    def needs_torchrun(self) -> bool:
        return self.elastic_policy.is_map and self.role("Master") is None

    @property
    def waits_for_all(self) -> bool:
        return (
            not (self.elastic_policy and self.has(ELASTIC_JOB_ENDS_WITH_ANY_WORKER)) or self.role("Master") is not None
        )

    def has_master_label(self, role: Replicas, index: int) -> bool:
        return role.decides_success and index == 0 if self.has(MASTER_LABEL_ON_FIRST_WORKER) else role.name == "Master"

    def injected(self, role: Replicas, container: Container) -> dict[str, str | None]:
        variables: dict[str, str | None] = self.python_buffering
        sets_up_torchrun = self.has(SETS_UP_TORCHRUN)
        if master := self.role("Master"):
            address = {"MASTER_ADDR": master.host() if self.name else None, "MASTER_PORT": _text(master.port)}
            rank = "0" if role is master else "1" if role.count == 1 else None
            variables |= address | {"RANK": rank, "WORLD_SIZE": _text(self._world_size)}
            if sets_up_torchrun:
                variables |= {f"PET_{name}": value for name, value in address.items()} | {"PET_NODE_RANK": rank}
        if sets_up_torchrun:
            variables["PET_NNODES"] = _text(self.pod_count)
        passes_processes = sets_up_torchrun and (master or self.has(PASSES_PROCESSES_WITHOUT_MASTER))
        if (processes := self.processes_field) and (passes_processes or self.elastic_policy["nProcPerNode"]):
            variables["PET_NPROC_PER_NODE"] = processes.text or _text(processes.integer)
        elif passes_processes:
            variables["PET_NPROC_PER_NODE"] = "auto"
        if bounds := self.elastic_bounds:
            variables["PET_NNODES"] = None if None in bounds else f"{bounds[0]}:{bounds[1]}"
            variables["PET_RDZV_BACKEND"] = self.elastic_policy["rdzvBackend"].text_or("c10d")
            variables["PET_RDZV_ENDPOINT"] = self._rendezvous_endpoint
            settings = {name: self.elastic_policy[key] for key, name in _ELASTIC_VARIABLES.items()}
            variables |= {name: field.text or _text(field.integer) for name, field in settings.items() if field}
        return variables

    def variables_of_pod(self, role: Replicas, index: int) -> dict[str, str | None]:
        variables: dict[str, str | None] = {}
        if master := self.role("Master"):
            names = ("RANK", "PET_NODE_RANK") if self.has(SETS_UP_TORCHRUN) else ("RANK",)
            variables |= dict.fromkeys(names, str(index + (role is not master)))
        if self.elastic_bounds and self.name and self.role("Worker"):
            variables["PET_RDZV_ENDPOINT"] = self._rendezvous_endpoint
            if self.elastic_policy["rdzvId"]:
                variables["PET_RDZV_ID"] = self.elastic_policy["rdzvId"].text
        return variables

    @property
    def _rendezvous_endpoint(self) -> str | None:
        if not self.name or not (workers := self.role("Worker")):
            return None
        host = self.elastic_policy["rdzvHost"].text_or(workers.host())
        port = self.elastic_policy["rdzvPort"].integer_or(workers.port or 0)
        return f"{host}:{port}" if host and port else None

    @property
    def _world_size(self) -> int | None:
        processes = self.spec["nprocPerNode"].text_or("auto") if self.has(SETS_UP_TORCHRUN) else "auto"
        if processes is None or self.pod_count is None:
            return None
        return self.pod_count * (int(processes) if processes.isdecimal() and len(processes) < 10 else 1)

    @property
    def processes(self) -> ProcessCount:
        field = self.processes_field

        def fit(number: int) -> Change | None:
            change = Change(f"set the processes to {number}", field, number if field.integer else str(number))
            return change if len({role.pod.gpus for role in self.roles}) == 1 else None

        return ProcessCount(field.integer or Word.of(field).integer, field, fit)

    @property
    def rejects_empty_roles(self) -> bool:
        return self.has(PYTORCH_REPLICAS_VALIDATED)

    @property
    def fails_on_permanent_exit_code(self) -> bool:
        return self.has(PERMANENT_EXIT_CODE_FAILS_JOB)

    @property
    def has_settled_size(self) -> bool:
        master = self.role("Master")
        return super().has_settled_size and not self.elastic_policy["metrics"] and (not master or master.count == 1)

    @property
    def missing_leader(self) -> Field | None:
        """Where a patch removed the Master, else the roles."""
        roles = self.spec[self.ROLES_KEY]
        removed = next((field for field in (roles["Master"], self.elastic_policy) if field.own_origin), roles)
        return None if self.role("Master") else removed


def _text(number: int | None) -> str | None:
    return None if number is None else str(number)

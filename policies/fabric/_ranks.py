"""The containers that train, with their network devices and the variables that their processes get."""

from collections.abc import Mapping
from functools import cached_property

from trainlint.kinds.devices import EFA_RESOURCE, is_accelerator, is_rdma
from trainlint.kinds.facts import Identity
from trainlint.kinds.job import Job, Role
from trainlint.kinds.pod import Container
from trainlint.launch.environment import environment
from trainlint.launch.launchers import Launch, Mpirun, commands_of, launches
from trainlint.launch.launchers.configs import Config
from trainlint.launch.mounts import Text
from trainlint.source.field import Field
from trainlint.source.words import Word
from trainlint.util.cache import cached_on_owner

NETWORKS = "k8s.v1.cni.cncf.io/networks"
_ATTACHMENTS = (
    NETWORKS,
    "v1.multus-cni.io/",
    "networking.gke.io/",
    "devices.gke.io/",
    "cdi.k8s.io/",
)
"""The annotations through which a pod gets further interfaces or devices."""


class Trainer:
    """The main container of a role that has accelerators, or that mpirun starts ranks in."""

    def __init__(self, role: Role, container: Container) -> None:
        self.role = role
        self.container = container
        self.pod = role.pod
        self.devices = {
            name: amount for name, amount in container.requests.items() if "/" in name and amount.value not in (0, "0")
        }
        self.efa = self.devices.get(EFA_RESOURCE)
        self.rdma = next((amount for name, amount in self.devices.items() if is_rdma(name)), None)

    @cached_property
    def variables(self) -> Mapping[str, Word]:
        """Its own variables, and those that mpirun or the controller passes to the ranks."""
        variables = {**variables_of(self.role, self.container), **variables_sent(self.role.job)}
        for run in launches(self.role.job, Mpirun):
            variables |= run.passed_variables
        return variables

    def setting(self, name: str, *values: str) -> Word | None:
        """Returns a variable if it has one of these lower-case values."""
        word = self.variables.get(name)
        return word if word and word.text is not None and word.text.lower() in values else None

    @property
    def is_on_host_network(self) -> bool:
        return self.pod.spec["hostNetwork"].value not in (None, False)

    @property
    def may_have_attachments(self) -> bool:
        """Whether a claim, an annotation or an unknown device may give it interfaces or adapters."""
        annotations = (key for key, _ in self.pod.metadata["annotations"].entries())
        return (
            any(not is_accelerator(name) and name != EFA_RESOURCE for name in self.devices)
            or any(not claim.has_gpus or len(claim.requests) > 1 for claim in self.pod.claims)
            or any(key.startswith(_ATTACHMENTS) for key in annotations)
        )

    @property
    def may_have_adapter(self) -> bool:
        """Whether it has a network adapter, or may reach the node's without asking for it."""
        paths = filter(None, (volume["hostPath"]["path"].string for volume in self.pod.spec["volumes"]))
        return (
            self.efa is not None
            or self.may_have_attachments
            or self.container.field["securityContext"]["privileged"].value not in (None, False)
            or any(path.rstrip("/") in ("", "/dev") or path.startswith("/dev/infiniband") for path in paths)
            or "NVIDIA_MOFED" in self.variables
        )

    @property
    def limits(self) -> Field:
        resources = self.container.field["resources"]
        return resources["limits"] or resources


@cached_on_owner
def trainers_of(job: Job) -> list[Trainer]:
    return [
        Trainer(role, container)
        for role in job.roles
        if role.count != 0 and (container := role.main_container) and _trains(role, container)
    ]


def _trains(role: Role, container: Container) -> bool:
    is_asked = any(is_accelerator(name) and amount.value not in (0, "0") for name, amount in container.requests.items())
    return is_asked or container.gpus != 0 or role in role.job.ssh_hosts


def spans_pods(job: Job) -> bool:
    """Returns whether several pods may train together."""
    return sum(trainer.role.count or 0 for trainer in trainers_of(job)) > 1


@cached_on_owner
def variables_of(role: Role, container: Container) -> Mapping[str, Word]:
    """Returns the variables with which a container starts its launcher, or else its last command or its image."""
    runs = [run for run in launches(role.job, Launch) if run.container is container]
    if runs:
        return {**runs[-1].command.variables, **(runs[-1].passed_variables if isinstance(runs[-1], Mpirun) else {})}
    if commands := commands_of(role, container):
        return dict(commands[-1].variables)
    return dict(environment(container, {}, Identity()))


@cached_on_owner
def variables_sent(job: Job) -> dict[str, Word]:
    text = job.variables_sent
    config = Config.read(Text.of(text)) if text and text.string else None
    return {key.removeprefix("env_vars."): word for key, word in config.entries("env_vars")} if config else {}

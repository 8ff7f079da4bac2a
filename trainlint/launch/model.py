"""The launch of a whole job: what each pod starts, which groups form, and what could not be worked out."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from trainlint.kinds.job import Job, Role
from trainlint.kinds.tpu import TOPOLOGY_LABEL, TPU_RESOURCE, TYPE_LABEL, slices_of
from trainlint.util.cache import cached_on_owner
from trainlint.util.text import join_words

from .daemons import serves_forever
from .hosts import Target, resolve
from .launchers import (
    Launch,
    Lightning,
    Mpirun,
    NodeLauncher,
    PlainPython,
    Ray,
    inner_launch,
    launches,
    launches_in,
    leading_launch,
    trainer_of,
)
from .ray_clusters import ray_clusters
from .worlds import Fault, Member, Problem, World, members_of, rendezvous

_FRAMEWORKS = {
    "TF_CONFIG": "TensorFlow's cluster",
    "DMLC_ROLE": "a scheduler",
    "DMLC_TRACKER_URI": "a tracker",
    "WORKER_ADDRS": "a tracker",
    "PADDLE_MASTER": "Paddle's master",
}
_TPUS = "the TPU runtime"
_MOST_WORLDS = 100_000
_MOST_RESOLVED = 64
_UP_TO_THE_PROGRAM = "the program decides how many ranks it asks Ray for"


class JobLaunch(NamedTuple):
    launcher: str | None
    """The usual name of the outermost launcher, or `python`. None if no command shows one."""
    processes: Mapping[str, int | None]
    """The training processes in each pod, by the name of its role."""
    groups: Sequence[World]
    unknowns: Sequence[str]
    """What keeps the groups from being known."""

    @property
    def worlds(self) -> list[int] | None:
        """The size of each group that forms, the largest first. None if any is unknown, or they are too many."""
        if self.unknowns or sum(group.copies for group in self.groups) > _MOST_WORLDS:
            return None
        return sorted((group.size for group in self.groups if group.size for _ in range(group.copies)), reverse=True)

    @property
    def faults(self) -> list[Fault]:
        return [group.fault for group in self.groups if group.fault]


@cached_on_owner
def launch_of(job: Job) -> JobLaunch:
    if job.LAUNCHER:
        return JobLaunch(job.LAUNCHER, dict.fromkeys(role.name for role in job.roles), [], [_UP_TO_THE_PROGRAM])
    roles = [role for role in job.roles if role.count != 0]
    read = {role: _members(role) for role in roles}
    members = [it for found in read.values() for it in found or () if not works_beside_the_ranks(it.launch)]
    remote = [member for member in members if member.launch.spread]
    processes: dict[str, int | None] = {role.name: None for role in job.roles}
    if remote:
        groups = [world for member in remote for world in _from_one_pod(job, member, processes)]
        unread = [role for role in roles if role.count is None and not _filled_by(job, remote[0].launch)]
    else:
        unread = [role for role in roles if role.count is None or (read[role] is None and not _only_serves(role))]
        may_have_others = bool(unread) or (not job.IS_SELF_CONTAINED and _has_siblings(job, members))
        groups = _of_framework(job, members) or ray_clusters(job, members)
        groups = groups or [_checked(world) for world in rendezvous(job, members, may_have_others)]
        processes |= {role.name: 0 for role in roles if read[role] is None and role not in unread}
        processes |= {m.role.name: m.launch.processes for m in members if isinstance(m.launch, NodeLauncher)}
    unknowns = [_why_unread(role) for role in unread if not members or not _prepares(job, role)]
    unknowns += [_why_unknown(group) for group in groups if group.size is None]
    started = [member.launch for member in (*remote, *members)] or list(filter(None, map(trainer_of, roles)))
    first = min(started, key=lambda launch: isinstance(launch, PlainPython), default=None)
    unknowns = list(dict.fromkeys(unknowns if groups or unknowns else ["no command shows a training"]))
    return JobLaunch((first.FAMILY or first.name) if first else None, processes, groups, unknowns)


def _members(role: Role) -> list[Member] | None:
    if leader := leading_launch(role):
        return [Member(role, 0, 1, leader, leader)]
    return members_of(role, role.count or 1, partial(trainer_of, role))


def works_beside_the_ranks(launch: Launch) -> bool:
    """A script with no GPU and no rank is a helper of roles that have ranks, though its pod gets their address too."""
    if type(launch) is not PlainPython or launch.role.pod.gpus != 0 or "RANK" in launch.command.variables:
        return False
    others = filter(None, map(trainer_of, launch.role.job.roles))
    return any(type(other) is PlainPython and "RANK" in other.command.variables for other in others)


def _only_serves(role: Role) -> bool:
    container = role.main_container
    return not launches_in(role) and (role.never_exits or (container is not None and serves_forever(container)))


def _prepares(job: Job, role: Role) -> bool:
    """Returns whether a role works beside the training, as one that downloads data does."""
    return bool(job.gpus) and role.pod.gpus == 0 and not job.IS_ONE_WORLD and not launches_in(role)


def _has_siblings(job: Job, members: Sequence[Member]) -> bool:
    """Returns whether the job waits for more pods than it has, and the project holds others that may be those."""
    wanted = [m.launch.nodes[0] for m in members if isinstance(m.launch, NodeLauncher) and m.launch.nodes]
    return max(wanted, default=0) > (job.pod_count or 0) and len(job.cluster.all(type(job.owner or job))) > 1


def _of_framework(job: Job, members: Sequence[Member]) -> list[World]:
    """Returns the group that a framework other than PyTorch makes from its controller's variables."""
    if not members or not all(type(member.launch) is PlainPython for member in members):
        return []
    injected = members[0].role.injected(members[0].launch.container)
    over = next((over for name, over in _FRAMEWORKS.items() if name in injected), None)
    if over:
        return [World(job.collective_size or None, members, over=over)]
    is_on_tpus = all(TPU_RESOURCE in member.launch.container.requests for member in members)
    has_variables = any("WORLD_SIZE" in member.launch.command.variables for member in members)
    if not is_on_tpus or job.pod_count == 1 or has_variables:
        return []
    return [World(job.pod_count if _is_jax_on_one_slice(job, members[0].launch) else None, members, over=_TPUS)]


def _is_jax_on_one_slice(job: Job, launch: Launch) -> bool:
    """JAX is one process on each host. PyTorch starts one for each chip."""
    selector = launch.role.pod.spec["nodeSelector"]
    slices = slices_of(selector[TYPE_LABEL].text or "", selector[TOPOLOGY_LABEL].text or "")
    return any(shape.hosts == job.pod_count for shape in slices) and launch.mentions("jax", "maxtext", "maxdiffusion")


def _checked(world: World) -> World:
    """A launcher under each process makes groups of its own. Lightning only checks the size that it is given."""
    inner = inner_launch(world.members[0].launch)
    if not isinstance(inner, Lightning):
        return world if inner is None else world._replace(size=None)
    devices, nodes = inner.devices.integer, inner.num_nodes.integer
    if not world.size or not devices or not nodes or devices * nodes == world.size or inner.kubeflow_plugin:
        return world
    cause = f"Lightning's devices times num_nodes is {devices * nodes}, but there are {world.size} ranks"
    word = inner.devices if nodes * world.copies == inner.role.job.pod_count else inner.num_nodes
    return world._replace(size=0, fault=Fault(Problem.REJECTED, cause, inner, word))


@cached_on_owner
def ssh_hosts_of(job: Job) -> Sequence[Role]:
    """Returns the roles that a launcher logs in to: those that the kind knows, else those that a host list names."""
    if job.ssh_hosts or job.hostfile or len(job.roles) < 2:
        return job.ssh_hosts
    runs = [run for run in launches(job, Launch) if run.spread and run.hosts and not run.mentions("rsh_agent")]
    targets = [(run, resolve(job, name)) for run in runs if run.hosts for name in run.hosts.names[:_MOST_RESOLVED]]
    return list(
        {found.role: None for run, found in targets if isinstance(found, Target) and found.role is not run.role}
    )


def hosts_of(job: Job) -> list[Role]:
    """Returns the roles in whose pods a launcher starts ranks, over ssh or in another way."""
    hostfile = job.hostfile
    return [role for role in job.roles if role.name in hostfile.roles] if hostfile else list(ssh_hosts_of(job))


def _filled_by(job: Job, launch: Launch) -> list[Role]:
    """Returns the roles whose pods a launcher logs in to, if they are as many as its hosts."""
    roles, spread = [launch.role] if leading_launch(launch.role) else hosts_of(job), launch.spread
    is_all = spread and not spread.is_local and spread.hosts == sum(role.count or 0 for role in roles)
    return roles if is_all else []


def _from_one_pod(job: Job, member: Member, processes: dict[str, int | None]) -> list[World]:
    launch, spread = member.launch, member.launch.spread
    if rejection := launch.rejection:
        return [World(0, [member], fault=Fault(Problem.REJECTED, rejection.text, launch, rejection.word))]
    if spread is None or (member.role.count != 1 and not spread.is_local and not leading_launch(member.role)):
        return [World(None, [member])]
    hosts = [member.role] if spread.is_local else _filled_by(job, launch)
    processes |= {member.role.name: 0} if hosts else {}
    if spread.is_local and job.hostfile:
        processes |= dict.fromkeys(job.hostfile.roles, 0)
    processes |= {role.name: spread.each for role in hosts}
    inner = inner_launch(launch, hosts[-1] if hosts else None)
    if inner is None or isinstance(inner, Lightning):
        others = [Member(role, 0, role.count or 0, launch, launch) for role in hosts if role is not member.role]
        over = "loopback" if spread.is_local else "ssh" if job.ssh_hosts or not job.hostfile else "kubectl exec"
        return [World(spread.ranks, [member, *others], member.pods, over=over)]
    if not isinstance(launch, Mpirun) or len(hosts) != 1 or not spread.ranks or spread.each != 1 or spread.is_local:
        processes |= {role.name: None for role in hosts}
        return [World(None, [member])]
    processes[hosts[0].name] = inner.processes if isinstance(inner, NodeLauncher) else None

    def started_at(rank: int) -> Launch | None:
        return inner_launch(launch, hosts[0], OMPI_COMM_WORLD_RANK=str(rank), OMPI_COMM_WORLD_SIZE=str(spread.ranks))

    members = members_of(hosts[0], spread.ranks, started_at)
    return rendezvous(job, members, may_have_others=False) if members else [World(None, [member])]


def _why_unread(role: Role) -> str:
    if role.count is None:
        return f"the number of {role.name} pods is unknown"
    if launches_in(role) and not trainer_of(role):
        return f"no step in the {role.name} pods looks like training"
    if launches_in(role):
        return f"what the {role.name} pods start depends on a condition"
    has_command = role.main_container and role.main_container.field["command"]
    if role.job.PARTIAL_PODS and not has_command:
        return f"the project shows no command for {role.name}"
    return f"{role.name} runs {'a program that is not followed' if has_command else 'the entry point of its image'}"


def _why_unknown(world: World) -> str:
    launch = world.members[-1].launch
    if world.fault:
        return f"{launch.name}: {world.fault.cause}"
    if isinstance(launch, Ray):
        return _UP_TO_THE_PROGRAM
    if world.over == _TPUS:
        return "the TPU runtime joins the hosts of a slice, by variables that the cluster sets"
    is_told = isinstance(launch, NodeLauncher) and launch.nodes and launch.processes and launch.rank is not None
    if is_told and world.meets_at and not inner_launch(launch):
        return f"the project does not show which pods {launch.name} meets at {world.meets_at}"
    name = launch.FAMILY or launch.name
    if isinstance(launch, NodeLauncher) and not launch.spread:
        values = {"node count": launch.nodes, "process count": launch.processes, "node rank": launch.rank}
        if missing := [what for what, value in (values | {"address": launch.endpoint[0]}).items() if value is None]:
            return f"the project does not show the {join_words(missing)} of {name} in {launch.role.name}"
    return f"not all settings of {name} in {launch.role.name} are known"
